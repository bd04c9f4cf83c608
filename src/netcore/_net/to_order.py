"""Boards of a given difficulty: picked out of the plain stream, or searched for if they are rare.

As in the plain stream, a board depends on what was asked, the seed and its number, and on nothing
else. The budget decides only when to give up.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import count as counting
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from netcore._net import stream
from netcore._net.block import Block
from netcore._net.grade import GRADES
from netcore._net.kernel.search import Search
from netcore._net.levels import HARD_LEVELS_FROM, HIGHEST, Target
from netcore._net.request import Request
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

T = TypeVar("T")
Watch = Callable[[], None]

# All these are for boards of up to SMALL_AREA cells. A larger one gets fewer, in proportion.
SMALL_AREA = 100
STEPS = 400_000  # the budget for a board; to rate one tree is a step
SAMPLE = 128  # boards that show whether the wanted ones are common
COMMON_BLOCK = 256
COMMON_DRAW = 1024
RARE_DRAW = 32  # a search starts from the best of so many
COMMON_SHARE = 1 / 16
PATIENCE = 30_000  # steps with no new best, after which a search starts anew


class Commission(NamedTuple):
    request: Request  # with just the grades that can meet the target
    target: Target
    budget: float


def blocks(
    commission: Commission,
    seed: int,
    start: int,
    count: int,
    finish: Callable[[Block], T],
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    cancel: Event | None = None,
) -> Generator[T, None, None]:
    """As `stream.blocks`, but each block has its ratings."""
    threads = thread_count(threads)
    common = _is_common(commission.request, commission.target)
    size = _scaled(COMMON_BLOCK, commission.request) if common else 1
    if executor is None and start // size == (start + count - 1) // size:
        threads = 1
    work = partial(_run, commission, common, seed, finish, cancel if executor is None else None)
    return ordered_map(work, stream._jobs(size, start, start + count, cancel), threads, executor)


def _run(commission, common, seed, finish, cancel, job):  # type: ignore[no-untyped-def]
    return finish(_make(commission, common, seed, job, partial(stream._heed, cancel)))


@lru_cache(64)
def _is_common(request: Request, target: Target) -> bool:
    """By a sample that is the same for every seed."""
    count = _scaled(SAMPLE, request)
    search = _new_search(request, target, count, None)
    _sift(search, stream.first_boards(request, 0, 0, count, lambda: None))
    return search.found >= COMMON_SHARE * count


def _make(commission: Commission, common: bool, seed: int, job: stream._Job, watch: Watch) -> Block:
    """A search yields one board only, so that no two are near twins."""
    request, target, budget = commission
    wanted = job.skip + job.take
    search = _new_search(request, target, wanted, watch)
    draw = _scaled(COMMON_DRAW if common else RARE_DRAW, request)
    steps_left = allowed = int(budget * _scaled(STEPS, request))
    for attempt in counting():
        watch()
        named = f"{seed} {target} {job.block} {attempt}".encode()
        key, found = int.from_bytes(blake2b(named, digest_size=8).digest()), search.found
        _sift(search, stream.first_boards(request, key, 0, draw, watch))
        steps_left = allowed if search.found > found else steps_left - draw
        if not common:
            steps_left -= search.anneal(key, steps_left, PATIENCE)
        if search.found == wanted:
            break
        if steps_left <= 0:
            raise RequestError(
                f"found no {request.size} board with {target} in {allowed:,} steps; the deepest "
                f"that it reached had depth {search.deepest}. Try a larger budget, or size",
                code="not-found",
                deepest=search.deepest,
            )
    for column in search.boards:
        del column[: len(column) // wanted * job.skip]
    cells, walls, par, grades, ratings = search.boards
    return Block(request.size, cells, walls if request.wall_count else None, par, grades, ratings)


def _new_search(request: Request, target: Target, count: int, watch: Watch | None) -> Search:
    depths = {depth for grade in request.grades for depth in target.depths(grade)}
    deepest = max(depths) if max(depths) < HARD_LEVELS_FROM[-1] else HIGHEST
    return Search(
        request.size.graph,
        count,
        sum(1 << GRADES.index(grade) for grade in request.grades),
        [depth in depths for depth in range(HARD_LEVELS_FROM[-1] + 1)],
        (max(min(depths), target.depth.least), min(deepest, target.depth.most)),
        target.stalls,
        target.rating,
        watch,
    )


def _sift(search: Search, block: Block) -> None:
    search.sift(block.cells, block.walls, memoryview(block.par).cast("i"))


def _scaled(count: int, request: Request) -> int:
    return max(1, count * SMALL_AREA // max(request.size.area, SMALL_AREA))
