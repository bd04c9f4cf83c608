"""Which generator makes the boards of a request, and how the lanes are set for them.

    Boards                                   Made by       Because
    over 16,384 cells, or 4,096 polygons     the mender    a word outgrows the cache
    a torus with a side of 2                 the mender    two tiles share two edges
    an outline that shuts most trees out     the mender    it can grow round a pocket
    all others                               the lanes

    Boards in the lanes                      Proof         Because
    polygons, or winding cables              full          the sweeps needed vary too widely
    small squares with a border              by grade      most finish at once, many of them easy
    small plain squares on a torus           by grade      four in ten need the commonest what-if
    large squares with a border              short         to mend is cheaper than to wait
    the rest: other tori, large easy boards  full          the proof moves along one long front

Every number here was chosen by timing, and has a say in which boards a seed gives.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from netcore._net import lanes
from netcore._net.generate.request import Request
from netcore._net.model.grade import Grade

STRAND = 64  # lanes; the shares below are out of so many
SMALL_AREA = 150  # up to here, most trees need no mending
SMALL_TORUS_SIDE = 5  # or more; on a thinner torus, short loops go round it and the lanes miss them
SHORT_HARD_AREA = 1000  # beyond it, a board is likelier to be hard if it is proved in full
MOST_POLYGONS = 4096
FEWEST_WHOLE_TREES = 12  # of a strand's; with fewer, the mender is as quick
SQUARE_BRANCHING = 55  # this gives squares the usual mix of tiles


class Sweeps(NamedTuple):
    """The length of a proof that is cut short. All are 0 for one that runs to its end."""

    side: int = 0  # with 0, the easy boards are told from the medium ones afterwards
    group: int = 0  # of all three direct rules
    what_if: int = 0  # of those with the commonest what-if


class Tuning(NamedTuple):
    branching: int  # the share of visits at which a tile that is not an end may grow a cable
    passes: int  # of growth, at most
    sweeps: Sweeps
    hard_share: int  # of lanes, that may come out hard
    solver_share: int  # of those that get stuck, that go to the general solver
    enough: int  # of a strand's boards; past it, to grow new ones is cheaper than to mend the rest


@lru_cache(64)
def lane_tuning(request: Request) -> Tuning | None:
    """The settings of the lanes, or None if the mender makes these boards."""
    size = request.size
    if not lanes.can_hold(size) or (not size.square and size.area > MOST_POLYGONS):
        return None
    if request.shape or not size.square:
        bushy = request._replace(branching=1.0)  # the quickest, and the likeliest to shut cells out
        sample = lanes.build().Generator(bushy, _tuning(bushy), lambda: None)
        if sample.whole_trees() < FEWEST_WHOLE_TREES:
            return None
    return _tuning(request)


def _tuning(request: Request) -> Tuning:
    size, branching, sweeps = request.size, _branching(request), _sweeps(request)
    if sweeps.group and size.area <= SMALL_AREA and not request.shape:
        passes = 3 + max(size.width, size.height) // 2  # the few trees that need more are dropped
    else:  # growth ends by itself long before this
        passes = (8 + 2 * (size.width + size.height)) * (STRAND // branching)
    solver_decides = sweeps.group and not sweeps.what_if
    return Tuning(
        branching,
        passes,
        sweeps,
        _short_hard_share(request) if solver_decides else hard_share(request),
        STRAND if solver_decides else _solver_share(request),
        26 if sweeps.side else 32 if size.area <= SMALL_AREA else 56,
    )


def hard_share(request: Request) -> int:
    """The larger a board, the surer it is to have a hard spot, so fewer may keep theirs.

    The share of hard boards then stays as on small ones: a few in a hundred, or about one in four
    on a torus. A winding torus is nearly always hard, and mending that away would make it bushy.
    """
    if Grade.MEDIUM not in request.grades or request.branching < 1:
        return STRAND
    area = request.size.area
    return min(STRAND, 15 + 80_000 // area if request.size.wrap else 2 + 3500 // area)


def _short_hard_share(request: Request) -> int:
    """A short proof mends most hard spots away, so about one in 16 of these lanes ends up hard."""
    if Grade.MEDIUM not in request.grades:
        return STRAND
    return min(STRAND, max(4500 // request.size.area, 22 + request.size.area.bit_length()))


def _branching(request: Request) -> int:
    """By the square, so that the share of computers moves about evenly with the option."""
    most = SQUARE_BRANCHING if request.size.square else STRAND
    return 1 + round((most - 1) * request.branching * request.branching)


def _sweeps(request: Request) -> Sweeps:
    """Each count is where all but a few lanes in a hundred have stopped changing."""
    size, grades = request.size, request.grades
    span, small = size.width + size.height, size.area <= SMALL_AREA
    if not size.square or request.branching < 1:
        return Sweeps()
    if size.wrap:
        plain = not (request.wall_count or request.has_holes)
        if small and plain and min(size.width, size.height) >= SMALL_TORUS_SIDE:
            return Sweeps(1, 1 + span * 7 // 8, 1 + span * 7 // 8)
        return Sweeps()
    if small and grades != (Grade.HARD,):
        return Sweeps(min(2 + span * 2 // 5, 20), max(span * 5 // 8 - 3, 3))
    if grades == (Grade.EASY,) or (Grade.MEDIUM not in grades and size.area > SHORT_HARD_AREA):
        return Sweeps()
    return Sweeps(0, max(3 * size.area.bit_length() - 10, 6))


def _solver_share(request: Request) -> int:
    """Where the lanes find hard boards by themselves, the solver adds only a few deeper ones."""
    if request.grades == (Grade.HARD,):
        return STRAND // 2
    return 1 if request.size.wrap else 16
