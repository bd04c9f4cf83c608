"""The numbered boards of a request and a seed, made in blocks.

A board depends on the request, the seed and its number, and on nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from zlib import crc32

from netcore._net.block import Block
from netcore._net.grade import GRADES, Grade
from netcore._net.kernel import lanes
from netcore._net.request import Request
from netcore._net.tilings import TILINGS
from netcore._shared.errors import CancelledError, RequestError
from netcore._shared.parallel import ordered_map, stop_if_abandoned, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

T = TypeVar("T")

# Goes up in each release that changes which boards a seed gives. Every constant below, and those
# of the kernels, has a say in that; the tests pin the outcome with hashes.
STREAM = 1

LANES_MAX_EASY_AREA = 150  # beyond it, the side rule seldom gets as far as the server
LANES_MIN_TORUS_SIDE = 5  # smaller ones need what-ifs that the lanes do not have
LANES_PATIENCE = 1 << 25  # in barren strands, times area, times width plus height
MENDER_PATIENCE = 1 << 24  # in tiles of work for one board


class _Job(NamedTuple):
    block: int
    skip: int
    take: int


def blocks(
    request: Request,
    seed: int,
    start: int,
    count: int,
    finish: Callable[[Block], T],
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    cancel: Event | None = None,
) -> Generator[T, None, None]:
    """Boards `start` to `start + count`, in order. `finish` runs in the worker that made them.

    The caller has checked the numbers.
    """
    size, threads = _block_size(request), thread_count(threads)
    if executor is None and start // size == (start + count - 1) // size:
        threads = 1  # one job needs no pool
    # An event cannot be sent to another process, so there it is heeded only between blocks.
    work = partial(_run, request, seed, finish, cancel if executor is None else None)
    return ordered_map(work, _jobs(size, start, start + count, cancel), threads, executor)


def _uses_lanes(request: Request) -> bool:
    size = request.size
    return not (
        request.wall_count
        or request.has_holes
        or not lanes.can_hold(size)
        or (size.wrap and min(size.width, size.height) < LANES_MIN_TORUS_SIDE)
        or (request.grades == (Grade.EASY,) and size.area > LANES_MAX_EASY_AREA)
    )


def _block_size(request: Request) -> int:
    """A few milliseconds of work: little to skip for a start, yet worth a job's overhead."""
    if not _uses_lanes(request):
        return max(1, min(2**18 // request.size.area, 256))
    plenty = min(2**20 // request.size.area, 2**14)
    return max(plenty // 16, 512) if request.grades == (Grade.HARD,) else max(plenty, 2048)


def _jobs(size: int, start: int, stop: int, cancel: Event | None) -> Iterator[_Job]:
    while start < stop:
        _heed(cancel)
        block, skip = divmod(start, size)
        count = min(size - skip, stop - start)
        yield _Job(block, skip, count)
        start += count


def _heed(cancel: Event | None) -> None:
    stop_if_abandoned()
    if cancel is not None and cancel.is_set():
        raise CancelledError("generation was cancelled")


def _run(
    request: Request, seed: int, finish: Callable[[Block], T], cancel: Event | None, job: _Job
) -> T:
    make = _make_in_lanes if _uses_lanes(request) else _make_one_by_one
    block = make(request, seed, job, partial(_heed, cancel))
    if block is None:
        raise RequestError(
            f"found no {request} in the attempts allowed: there are none, or hardly any; "
            "try another grade, size, shape or wall density",
            code="not-found",
        )
    return finish(block)


def _make_in_lanes(
    request: Request, seed: int, job: _Job, watch: Callable[[], None]
) -> Block | None:
    size = request.size
    generator = lanes.generator_class()(*size[:3], _wanted(request), watch)
    patience = LANES_PATIENCE // (size.area * (size.width + size.height))
    made = generator.make(_key(request, seed), job.block, job.skip + job.take, patience)
    if made is None:
        return None
    cells, par, grades = made
    del cells[: job.skip * size.area], par[: job.skip * 4], grades[: job.skip]
    return Block(size, cells, None, par, grades)


def _make_one_by_one(
    request: Request, seed: int, job: _Job, watch: Callable[[], None]
) -> Block | None:
    from netcore._net.kernel.mender import Mender

    shape = request.shape.cells if request.shape else None
    graph, holes = request.size.graph, request.hole_count
    mender = Mender(graph, _wanted(request), shape, holes, request.walls, watch)
    first = job.block * _block_size(request) + job.skip
    made = mender.make(_key(request, seed), first, job.take, MENDER_PATIENCE)
    if made is None:
        return None
    cells, walls, par, grades = made
    return Block(request.size, cells, walls if request.wall_count else None, par, grades)


def _wanted(request: Request) -> int:
    return sum(1 << GRADES.index(grade) for grade in request.grades)


def _key(request: Request, seed: int) -> int:
    """Different requests share no boards, even with the same seed."""
    width, height, wrap, tiling = request.size
    asked = width | height << 10 | wrap << 20 | _wanted(request) << 21 | request.wall_count << 24
    asked ^= TILINGS.index(tiling) << 59 ^ request.hole_count << 44
    if request.shape:
        asked ^= crc32(request.shape.cells) << 27
    return (seed ^ asked * 0x9E3779B97F4A7C15) % 2**64
