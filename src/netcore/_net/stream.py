"""The numbered boards of a request and a seed, made in blocks.

A board depends on the request, the seed and its number, and on nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from zlib import crc32

from netcore._net.grade import GRADES, Grade
from netcore._net.kernel import lanes
from netcore._net.request import Request
from netcore._net.tilings import TILINGS
from netcore._shared.errors import CancelledError, RequestError
from netcore._shared.parallel import ordered_map, stop_if_abandoned, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

    from netcore._net.size import Size

T = TypeVar("T")
Columns = tuple[bytearray, bytearray, bytearray, bytearray]  # cells, walls, par and grades

# Goes up in each release that changes which boards a seed gives. Every constant below, and those
# of the kernels, has a say in that; the tests pin the outcome with hashes.
STREAM = 2

# Plain squares of up to so many tiles give the boards of stream 1, by whatever made them then.
KEPT_AREA = 150
KEPT_TORUS_SIDE = 5  # or more
KEPT_LANES_SIDE = 40  # or less; thinner boards were the mender's

LANES_PATIENCE = 1 << 25  # in barren strands, times area, times width plus height
MENDER_PATIENCE = 1 << 24  # in tiles of work for one board
FEWEST_WHOLE_TREES = 12  # of a strand's; with fewer, the mender is as quick
STRAND = 64  # lanes
COHORT = 4  # strands in the widest word


class Block(NamedTuple):
    """What a generator hands over: a Batch as flat bytes, which can be printed without numpy."""

    size: Size
    cells: bytearray  # `size.digits` bytes a tile: its starting position, then its solution
    walls: bytearray | None  # a byte a tile: EAST and SOUTH bits only, as in a game ID
    par: bytearray  # a native int32 a board
    grades: bytearray  # a code a board
    ratings: bytearray | None = None  # depth, stalls and rating, a native int64 each


class Job(NamedTuple):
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
    return ordered_map(work, jobs(size, start, start + count, cancel), threads, executor)


def first_boards(
    request: Request, seed: int, count: int, watch: Callable[[], None], *, few: bool = False
) -> Block:
    """Made in the caller's thread. `watch` is called now and then, and may raise.

    A `few` are other boards, made one by one, because a word of lanes would be wasted on them.
    """
    return _make(request, seed, Job(0, 0, count), watch, few)


def _is_kept(request: Request) -> bool:
    size = request.size
    return (
        size.square
        and size.area <= KEPT_AREA
        and not (request.wall_count or request.has_holes)
        and request.grades != (Grade.HARD,)
        and not (size.wrap and min(size.width, size.height) < KEPT_TORUS_SIDE)
    )


def _uses_lanes(request: Request) -> bool:
    size = request.size
    if _is_kept(request):
        return max(size.width, size.height) <= KEPT_LANES_SIDE
    if not lanes.can_hold(size):
        return False
    return (size.square and not request.shape) or _trees_fit(size, _ordered(request)[1])


@lru_cache(16)
def _trees_fit(size: Size, shape: bytes | None) -> bool:
    """In the lanes, full tiles may shut a cell out of its tree: a ragged outline loses most."""
    sample = lanes.build().Regrafter(size.graph, 1, shape, 0, 0, 0, 0, lambda: None)
    return sample.whole_trees() >= FEWEST_WHOLE_TREES


def _block_size(request: Request) -> int:
    """A few milliseconds of work: little to skip for a start, yet worth a job's overhead."""
    area = request.size.area
    if not _uses_lanes(request):
        return max(1, min(2**18 // area, 256))
    if _is_kept(request):
        return min(2**20 // area, 2**14)
    word = COHORT * _enough(request)  # what one word gives at the least, as a rule
    tiles = 2**17 if request.grades == (Grade.HARD,) else 2**20
    return word * max(1, min(tiles // area, 2**13) // word)


def _enough(request: Request) -> int:
    """Of a strand's boards. Past it, to grow new ones costs less than to mend the rest."""
    return 32 if request.size.area <= KEPT_AREA or request.grades == (Grade.HARD,) else 56


def _daring(request: Request) -> int:
    """Of a strand's boards, how many may come out hard.

    The larger a board, the surer it is to have a hard spot. So fewer may keep theirs, and the share
    of hard boards stays as on small ones: a few in a hundred, or two in five on a torus.
    """
    if Grade.MEDIUM not in request.grades:
        return STRAND
    return min(STRAND, (26 if request.size.wrap else 2) + 3500 // request.size.area)


def jobs(size: int, start: int, stop: int, cancel: Event | None) -> Iterator[Job]:
    while start < stop:
        heed(cancel)
        block, skip = divmod(start, size)
        count = min(size - skip, stop - start)
        yield Job(block, skip, count)
        start += count


def heed(cancel: Event | None) -> None:
    stop_if_abandoned()
    if cancel is not None and cancel.is_set():
        raise CancelledError("generation was cancelled")


def _run(
    request: Request, seed: int, finish: Callable[[Block], T], cancel: Event | None, job: Job
) -> T:
    return finish(_make(request, seed, job, partial(heed, cancel)))


def _make(
    request: Request, seed: int, job: Job, watch: Callable[[], None], few: bool = False
) -> Block:
    make = _make_in_lanes if not few and _uses_lanes(request) else _make_one_by_one
    made = make(request, _key(request, seed), job, watch)
    if made is None:
        raise RequestError(
            f"found no {request} in the attempts allowed: there are none, or hardly any; "
            "try another grade, size, shape or wall density",
            code="not-found",
        )
    cells, walls, par, grades = made
    return Block(request.size, cells, walls if request.wall_count else None, par, grades)


def _make_in_lanes(
    request: Request, key: int, job: Job, watch: Callable[[], None]
) -> Columns | None:
    size, build = request.size, lanes.build()
    patience = LANES_PATIENCE // (size.area * (size.width + size.height))
    generator: lanes.path_portable.Generator
    if _is_kept(request):
        generator = build.Regrower(size.graph, _wanted(request), watch)
    else:
        mending = _daring(request), _enough(request)
        generator = build.Regrafter(size.graph, *_ordered(request), *mending, watch)
        patience = max(patience // 64, 2 * COHORT)  # its strands take many more rounds
    made = generator.make(key, job.block, job.skip + job.take, patience)
    for column in made or ():
        del column[: len(column) // (job.skip + job.take) * job.skip]
    return made


def _make_one_by_one(
    request: Request, key: int, job: Job, watch: Callable[[], None]
) -> Columns | None:
    from netcore._net.kernel.mender import Mender

    daring = STRAND if _is_kept(request) else _daring(request)
    mender = Mender(request.size.graph, *_ordered(request), daring, watch)
    return mender.make(key, job.block * _block_size(request) + job.skip, job.take, MENDER_PATIENCE)


def _ordered(request: Request) -> tuple[int, bytes | None, int, float]:
    """The grades, shape, holes and walls, as the kernels take them."""
    shape = request.shape.cells if request.shape else None
    return _wanted(request), shape, request.hole_count, request.walls if request.wall_count else 0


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
