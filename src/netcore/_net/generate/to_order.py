"""Boards of a given difficulty: picked out of the plain ones, or searched for if they are rare.

As with plain boards, each depends on the request, the seed and its number, and on nothing else.
The budget decides only when to give up.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from itertools import count as counting
from itertools import pairwise

from netcore._net.generate import plain
from netcore._net.generate.plain import Job, Watch
from netcore._net.generate.request import Request
from netcore._net.generate.search import Search
from netcore._net.model.block import Block
from netcore._net.model.grade import PROVEN, Grade
from netcore._net.model.levels import HARD_LEVELS_FROM, HIGHEST
from netcore._shared.errors import RequestError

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
REMEMBERED = 64  # requests

_common: dict[Request, bool] = {}


def block_size(request: Request, watch: Watch) -> int:
    """A search yields one board only, so that no two are near twins."""
    if not _is_common(request, watch):
        return 1
    return (
        plain.block_size(request) if _needs_no_sifting(request) else _scaled(COMMON_BLOCK, request)
    )


def make(request: Request, seed: int, job: Job, watch: Watch) -> Block:
    count, common = job.skip + job.take, _is_common(request, watch)
    if common and _needs_no_sifting(request):
        return plain.make(request, seed, job, watch)
    search = _search(request, count, watch)
    draw = _scaled(COMMON_DRAW if common else RARE_DRAW, request)
    # To anneal any board into a hard one is quicker than to wait for a hard one.
    any_grade = not common and Grade.HARD in request.grades
    source = request._replace(grades=PROVEN) if any_grade else request
    for attempt in counting():
        watch()
        key = plain.key_for(request, seed, job.block, attempt)
        search.steps += draw
        if common:
            _pick_out(search, count, source, key, draw, watch)
        else:
            _sift(search, plain.first_boards(source, key, draw, watch), RARE_RATED)
            search.anneal(key, PATIENCE)
        if search.found == count:
            break
        if search.spent:
            raise _not_found(request, search)
    cells, walls, par, grades, ratings = (
        column[len(column) // count * job.skip :] for column in search.boards
    )
    return Block(request.size, cells, walls if request.wall_count else None, par, grades, ratings)


def _needs_no_sifting(request: Request) -> bool:
    """A generator can be held to what-ifs of depth 1 and 2, and then all its boards will do."""
    target = request.target
    shallow = not (target.stalls or target.rating) and _depth_span(request) == (1, 2)
    return not target.needs and (shallow or not target.takes_rating)


def _is_common(request: Request, watch: Watch) -> bool:
    """Whether the wanted boards are common, by a sample that is the same for every seed."""
    if (known := _common.get(request)) is None:
        if len(_common) >= REMEMBERED:
            _common.clear()
        known = _common[request] = _sample_has_enough(request, watch)
    return known


def _sample_has_enough(request: Request, watch: Watch) -> bool:
    size = request.size
    if _depth_span(request)[0] >= HARD_LEVELS_FROM[-1]:
        return False
    if size.tiling in SELDOM_HARD and not size.wrap and request.grades == (Grade.HARD,):
        return False
    count = _scaled(SAMPLE, request)
    search = _search(request, count, watch)
    with suppress(RequestError):  # a grade that is never grown may yet be annealed
        _sift(search, plain.first_boards(request, 0, count, watch), count)
    return search.found >= COMMON_SHARE * count


def _pick_out(
    search: Search, count: int, source: Request, seed: int, draw: int, watch: Watch
) -> None:
    """A few are tried first, since a stream may be slow. The same boards are picked either way."""
    few = FIRST_TRIES * (count - search.found)
    for start, stop in pairwise((0, few, draw) if 4 * few < draw else (0, draw)):
        if search.found < count:
            _sift(search, plain.first_boards(source, seed, stop, watch, start), stop)


def _not_found(request: Request, search: Search) -> RequestError:
    steps = min(search.steps, _budget(request))
    if search.deepest < _depth_span(request)[0]:
        reached = f"the deepest that it reached had depth {search.deepest}"
    else:
        reached = "the nearest had depth {}, stalls {} and rating {}".format(*search.nearest)
    return RequestError(
        f"found no {request.size} board with {request.target} in {steps:,} steps; {reached}. "
        "Try a larger budget, or another size",
        code="not-found",
        deepest=search.deepest,
    )


def _search(request: Request, count: int, watch: Watch) -> Search:
    target, depths = request.target, _depths(request)
    return Search(
        request.size.graph,
        count,
        _budget(request),
        request.grade_bits,
        [depth in depths for depth in range(HARD_LEVELS_FROM[-1] + 1)],
        _depth_span(request),
        target.stalls,
        target.rating,
        target.needs_bits,
        watch,
    )


def _budget(request: Request) -> int:
    return max(1, int(request.budget * _scaled(STEPS, request)))


@lru_cache(REMEMBERED)
def _depths(request: Request) -> set[int]:
    return {depth for grade in request.grades for depth in request.target.depths(grade)}


def _depth_span(request: Request) -> tuple[int, int]:
    """The least and the most depth that both the levels and the range of depths allow."""
    depths, asked = _depths(request), request.target.depth
    deepest = max(depths) if max(depths) < HARD_LEVELS_FROM[-1] else HIGHEST
    return max(min(depths), asked.least), min(deepest, asked.most)


def _sift(search: Search, block: Block, most: int) -> None:
    search.sift(block.cells, block.walls, memoryview(block.par).cast("i"), block.grades, most)


def _scaled(count: int, request: Request) -> int:
    return max(1, count * SMALL_AREA // max(request.size.area, SMALL_AREA))
