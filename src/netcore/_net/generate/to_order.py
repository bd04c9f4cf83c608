"""Boards of a given difficulty: picked out of the plain stream, or searched for if they are rare.

As in the plain stream, a board depends on what was asked, the seed and its number, and on nothing
else. The budget decides only when to give up.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import count as counting
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from netcore._net.generate import stream
from netcore._net.generate.request import Request
from netcore._net.generate.search import Search
from netcore._net.generate.stream import Block
from netcore._net.model.grade import GRADES, PROVEN, Grade
from netcore._net.model.levels import HARD_LEVELS_FROM, HIGHEST, Target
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
FIRST_TRIES = 16  # for each board that is wanted
RARE_DRAW = 768  # a search starts from one of so many:
RARE_RATED = 16  # the best of the first few that have a right grade
COMMON_SHARE = 1 / 16
SELDOM_HARD = "triangular", "etrat"  # the stream takes longer to grow a hard one than a search
PATIENCE = 30_000  # steps with no new best, after which a search starts anew


class Commission(NamedTuple):
    request: Request  # with just the grades that can meet the target
    target: Target
    budget: float


class _Wanted(NamedTuple):
    """A request's grades and its target, as a Search takes them."""

    grades: int
    depths: list[bool]
    depth: tuple[int, int]
    stalls: tuple[int, int]
    rating: tuple[int, int]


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
    return ordered_map(work, stream.jobs(size, start, start + count, cancel), threads, executor)


def _run(
    commission: Commission,
    common: bool,
    seed: int,
    finish: Callable[[Block], T],
    cancel: Event | None,
    job: stream.Job,
) -> T:
    return finish(_make(commission, common, seed, job, partial(stream.heed, cancel)))


@lru_cache(64)
def _is_common(request: Request, target: Target) -> bool:
    """By a sample that is the same for every seed."""
    if _wanted(request, target).depth[0] >= HARD_LEVELS_FROM[-1]:
        return False
    size = request.size
    if size.tiling in SELDOM_HARD and not size.wrap and request.grades == (Grade.HARD,):
        return False
    count = _scaled(SAMPLE, request)
    search = Search(size.graph, count, *_wanted(request, target), None)
    with suppress(RequestError):  # a grade that the stream cannot grow may yet be annealed
        _sift(search, stream.first_boards(request, 0, count, lambda: None), count)
    return search.found >= COMMON_SHARE * count


def _make(commission: Commission, common: bool, seed: int, job: stream.Job, watch: Watch) -> Block:
    """A search yields one board only, so that no two are near twins."""
    request, target, budget = commission
    count = job.skip + job.take
    search = Search(request.size.graph, count, *_wanted(request, target), watch)
    draw = _scaled(COMMON_DRAW if common else RARE_DRAW, request)
    # To anneal any board into a hard one is quicker than to wait for a hard one.
    any_grade = not common and Grade.HARD in request.grades
    source = request._replace(grades=PROVEN) if any_grade else request
    steps_left = allowed = max(1, int(budget * _scaled(STEPS, request)))
    for attempt in counting():
        watch()
        named = f"{seed} {target} {job.block} {attempt}".encode()
        key, found = int.from_bytes(blake2b(named, digest_size=8).digest()), search.found
        if common:
            _pick_out(search, count, source, key, draw, watch)
        else:
            _sift(search, stream.first_boards(source, key, draw, watch), RARE_RATED)
        steps_left = allowed if search.found > found else steps_left - draw
        if not common:
            steps_left -= search.anneal(key, steps_left, PATIENCE)
        if search.found == count:
            break
        if steps_left <= 0:
            raise _not_found(commission, search, allowed)
    cells, walls, par, grades, ratings = (
        column[len(column) // count * job.skip :] for column in search.boards
    )
    return Block(request.size, cells, walls if request.wall_count else None, par, grades, ratings)


def _pick_out(
    search: Search, count: int, source: Request, seed: int, draw: int, watch: Watch
) -> None:
    """A few are tried first, since a stream may be slow. The same boards are picked either way."""
    few = FIRST_TRIES * (count - search.found)
    for start, stop in pairwise((0, few, draw) if 4 * few < draw else (0, draw)):
        if search.found < count:
            _sift(search, stream.first_boards(source, seed, stop, watch, start), stop)


def _not_found(commission: Commission, search: Search, steps: int) -> RequestError:
    request, target, _ = commission
    if search.deepest < _wanted(request, target).depth[0]:
        reached = f"the deepest that it reached had depth {search.deepest}"
    else:
        reached = "the nearest had depth {}, stalls {} and rating {}".format(*search.nearest)
    return RequestError(
        f"found no {request.size} board with {target} in {steps:,} steps; {reached}. "
        "Try a larger budget, or another size",
        code="not-found",
        deepest=search.deepest,
    )


@lru_cache(64)
def _wanted(request: Request, target: Target) -> _Wanted:
    depths = {depth for grade in request.grades for depth in target.depths(grade)}
    deepest = max(depths) if max(depths) < HARD_LEVELS_FROM[-1] else HIGHEST
    return _Wanted(
        sum(1 << GRADES.index(grade) for grade in request.grades),
        [depth in depths for depth in range(HARD_LEVELS_FROM[-1] + 1)],
        (max(min(depths), target.depth.least), min(deepest, target.depth.most)),
        target.stalls,
        target.rating,
    )


def _sift(search: Search, block: Block, most: int) -> None:
    search.sift(block.cells, block.walls, memoryview(block.par).cast("i"), block.grades, most)


def _scaled(count: int, request: Request) -> int:
    return max(1, count * SMALL_AREA // max(request.size.area, SMALL_AREA))
