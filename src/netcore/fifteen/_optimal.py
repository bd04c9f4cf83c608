"""Shortest solutions: which views of the tables a search gets, and for how long it runs."""

import threading
from time import monotonic

from netcore.fifteen._notation import spell_route
from netcore.fifteen._patterns import Layout
from netcore.fifteen._position import MIRRORED_MOVES, Position, mirrored
from netcore.fifteen._search import Search
from netcore.fifteen._short import short_moves
from netcore.fifteen._tables import Plan, Progress, Table, raise_if_cancelled, tables, zeros

NODES_A_SLICE = 100_000  # some milliseconds: `cancel` and the clock are looked at in between
EASY_NODES = 5_000_000  # enough for all but one random 4x4 in some thousands
# How many positions a search remembers. Clearing more would cost an easy one more than it saves.
EASY_MEMORY, HARD_MEMORY, HARD_MEMORY_SMALL = 1 << 14, 1 << 22, 1 << 20
TRIAL_SHORT_OF = 4  # moves: a trial that stops this short of a search costs a thirtieth as much
BUDGET = 2  # of the short solution that a hard search has to beat
NEAR = 6  # moves: with more between the bounds, a search just under the upper one may wander

View = list[tuple[Layout, bytes, memoryview, bytes]]


class Attempt:
    """One position's search. Its clock leaves out the time that tables take to build."""

    def __init__(
        self, timeout: float | None, cancel: threading.Event | None, progress: Progress | None
    ) -> None:
        self._timeout, self._cancel, self._progress = timeout, cancel, progress
        self._seconds = 0.0
        self.nodes = 0

    def shortest(self, position: Position, small_tables: bool) -> str:
        if position.width > position.height:  # it shares the tables of its mirror image
            return self.shortest(mirrored(position), small_tables).translate(MIRRORED_MOVES)
        plan, tiles = Plan(position.width, position.height, small_tables), bytes(position.tiles)
        views = views_of(plan, self._tables(plan))
        search = Search(tiles, views, zeros(EASY_MEMORY))
        route = self._run(search)
        while route is None and search.nodes < EASY_NODES:
            route = self._run(search)
        if route is not None:
            return spell_route([position.gap, *route], position.width)
        if plan == Plan(4, 4):
            views = self._best_views(tiles, search.limit - TRIAL_SHORT_OF)
        memory = HARD_MEMORY_SMALL if plan.small else HARD_MEMORY
        return self._improved(position, views, memory, search.limit)

    def _improved(self, position: Position, views: list[View], memory: int, least: int) -> str:
        """Improves on a short solution, given that none is shorter than `least`.

        The only search that must run to its end is the one that finds nothing better. The searches
        below its limit, and the one above it, are most of what rising from `least` would cost.
        """
        best = short_moves(position, self._cancel, BUDGET)
        while least < len(best):
            limit = len(best) - 2 if len(best) - least <= NEAR else least
            search, route = Search(bytes(position.tiles), views, zeros(memory), limit), None
            while route is None and search.limit == limit:
                route = self._run(search)
            if route is not None:
                best = min(best, spell_route([position.gap, *route], position.width), key=len)
            if search.limit > limit:
                least = search.limit
        return best

    def _best_views(self, tiles: bytes, limit: int) -> list[View]:
        """Each way to group the tiles has hard positions of its own, so a trial chooses."""
        plan = Plan(4, 4)
        usual, spare = self._tables(plan), self._tables(plan._replace(spare=True))
        choices = [views_of(plan, usual), views_of(plan, usual, flip=True), views_of(plan, spare)]
        trials = [Search(tiles, views, zeros(EASY_MEMORY)) for views in choices]
        while True:
            for views, trial in zip(choices, trials, strict=True):
                if self._run(trial, NODES_A_SLICE // 10) is not None or trial.limit > limit:
                    return views

    def _tables(self, plan: Plan) -> list[Table]:
        return tables(plan, self._cancel, self._progress)

    def _run(self, search: Search, nodes: int = NODES_A_SLICE) -> bytes | None:
        raise_if_cancelled(self._cancel)
        if self._timeout is not None and self._seconds > self._timeout:
            raise TimeoutError(f"no shortest solution was found in {self._timeout:g} s")
        started, before = monotonic(), search.nodes
        route = search.run(nodes)
        self._seconds += monotonic() - started
        self.nodes += search.nodes - before
        return route


def views_of(plan: Plan, groups: list[Table], *, flip: bool = False) -> list[View]:
    """The board as it is and, if it is square, in the mirror of its diagonal, which keeps the goal.

    With `flip`, all groups but the first see it with left and right swapped. That is sound for the
    usual 4x4 groups: theirs fill the top half, and end with the gap anywhere in the bottom half.
    """
    width, cells = plan.width, range(plan.width * plan.height)
    plain = bytes(cells)
    flipped = bytes(cell + width - 1 - 2 * (cell % width) for cell in cells) if flip else plain
    mirrors = [plain, *[flipped] * (len(groups) - 1)]
    diagonal = [c % width * width + c // width for c in cells] if width == plan.height else plain
    return [
        [(*group, bytes(seen[c] for c in way)) for group, seen in zip(groups, mirrors, strict=True)]
        for way in (plain, diagonal)
    ]
