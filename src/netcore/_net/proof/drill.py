"""Drills: positions in which one technique is the only way forward.

A board is worked through with the wanted technique held back. Wherever all the others are stuck
and that one settles a tile, the prover is asked for its hint, and a hint that agrees is a drill.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from netcore._net.model.board import Board, Grid
from netcore._net.model.position import Position
from netcore._net.proof.explain import explain
from netcore._net.proof.hint import Hint, hint
from netcore._net.solve.difficulty import rate
from netcore._net.solve.verdict import solve
from netcore._shared.errors import RequestError

TECHNIQUES = "edge", "cable", "two-computers", "island", "loop", "wrap", "what-if"
# These three are the side rule. Their drills are for newcomers, and so have locks but no marks.
_SIDE_RULE = "edge", "cable", "wrap"


@dataclass(frozen=True, slots=True)
class Drill:
    """A position whose locks and marks are all that the other techniques can find.

    `hint` has the tile to turn, its goal and the proof. `objections` says why each of that tile's
    other positions is wrong: by which technique, and on which sides (none for a what-if).
    """

    technique: str
    position: Position
    hint: Hint
    objections: Mapping[int, tuple[str, int]]


def drills(technique: str, boards: Iterable[Board], *, depth: int = 1) -> Iterator[Drill]:
    """Yields a drill from each of the boards that has one. `technique` is one of TECHNIQUES.

    A "what-if" drill looks `depth` waves ahead. The search is meant for boards of under 100 tiles.
    """
    if technique not in TECHNIQUES:
        raise RequestError(f"there is no technique {technique!r}: choose {', '.join(TECHNIQUES)}")
    firsts = (next(_drills_of(board, technique, depth), None) for board in boards)
    return filter(None, firsts)


class _Fact(NamedTuple):
    """That a side of a cell has a cable or has none, and the technique which shows it."""

    technique: str
    cell: int
    side: int
    cable: bool


class _Link(NamedTuple):
    """A side that two tiles share, as one of them sees it."""

    cell: int
    side: int
    neighbour: int
    back: int
    wraps: bool


class _Progress:
    """The positions that are left to each tile of a board, as the direct rules narrow them."""

    def __init__(self, board: Board) -> None:
        topology, tiles = board.topology, board.tiles.ravel().tolist()
        self.options: dict[int, tuple[int, ...]] = {}
        self._sure: dict[int, int] = {}  # the sides that have a cable in every option
        self._possible: dict[int, int] = {}  # the sides that have one in some option
        self.narrow({n: topology.positions(n, tile) for n, tile in enumerate(tiles) if tile})
        self.edges: list[_Fact] = []
        self.links: list[_Link] = []
        half_way_round = np.hypot(*topology.periods.T).min() / 2 if board.wrap else np.inf
        for cell in self.options:
            for side in topology.sides(cell):
                end = cell, side.bit_length() - 1
                neighbour = topology.neighbours.item(end)
                if neighbour not in self.options or board.walls.item(cell) & side:
                    self.edges.append(_Fact("edge", cell, side, False))
                    continue
                apart = np.hypot(*(topology.centres[cell] - topology.centres[neighbour]))
                back = topology.backs.item(end)
                self.links.append(_Link(cell, side, neighbour, back, bool(apart > half_way_round)))

    def narrow(self, left: dict[int, tuple[int, ...]]) -> None:
        self.options |= left
        for cell, options in left.items():
            self._sure[cell], self._possible[cell] = reduce(and_, options), reduce(or_, options)

    def known(self, cell: int, side: int) -> bool | None:
        """Whether that side has a cable, if all the positions that are left agree."""
        if self._sure[cell] & side:
            return True
        return None if self._possible[cell] & side else False

    def news(self, held_back: str) -> list[_Fact]:
        """The facts that rule out some position now. Loops and islands cost the most to find, so
        they are looked for only once the side rule has nothing but the `held_back` technique."""
        facts = [fact for fact in self.edges if self.known(fact.cell, fact.side) is None]
        cables, undecided = [], []
        for link in self.links:
            here, there = self.known(link.cell, link.side), self.known(link.neighbour, link.back)
            if here and there:
                cables.append(link)
            elif here is None and there is None:
                undecided.append(link)
            elif here is None and there is not None:
                facts.append(_Fact("wrap" if link.wraps else "cable", link.cell, link.side, there))
        if all(fact.technique == held_back for fact in facts):
            facts += self._loops_and_islands(cables, undecided)
        return facts

    def _loops_and_islands(self, cables: list[_Link], undecided: list[_Link]) -> Iterator[_Fact]:
        groups = {cell: frozenset([cell]) for cell in self.options}
        for link in cables:
            joined = groups[link.cell] | groups[link.neighbour]
            groups.update(dict.fromkeys(joined, joined))
        free_ends = Counter[frozenset[int]]()
        for cell, group in groups.items():
            free_ends[group] += self.options[cell][0].bit_count()
        free_ends.subtract(groups[link.cell] for link in cables)
        for link in undecided:
            one, other = groups[link.cell], groups[link.neighbour]
            size = len(one) + len(other)
            if one == other:
                yield _Fact("loop", link.cell, link.side, False)
            elif free_ends[one] == free_ends[other] == 1 and size < len(groups):
                technique = "two-computers" if size == 2 else "island"
                yield _Fact(technique, link.cell, link.side, False)

    def left_by(self, facts: list[_Fact]) -> dict[int, tuple[int, ...]]:
        """The positions that those facts leave to the tiles that they are about."""
        left: dict[int, tuple[int, ...]] = {}
        for _, cell, side, cable in facts:
            options = left.get(cell, self.options[cell])
            left[cell] = tuple(tile for tile in options if bool(tile & side) == cable)
        return left


def _drills_of(board: Board, technique: str, depth: int) -> Iterator[Drill]:
    solution, difficulty = solve(board).solution, rate(board)
    if solution is None or difficulty.depth is None:
        return
    # With several stalls, the first might yield to a shallower what-if than the one asked for.
    if technique == "what-if" and (difficulty.depth, difficulty.stalls) != (depth, 1):
        return
    progress = _Progress(board)
    while news := progress.news(technique):
        others = [fact for fact in news if fact.technique != technique]
        left = progress.left_by(others or news)
        if not others:
            settled = [cell for cell, options in left.items() if len(options) == 1]
            yield from _asked(technique, board, solution, progress, settled)
        progress.narrow(left)
    if technique == "what-if":
        # A later what-if may rest on an earlier one, which has left no trace on the board.
        first = next(step for step in explain(board).steps if step.chain)
        cell = board.topology.cell(*first.tile)
        if len(progress.options[cell]) == 2:
            yield from _asked(technique, board, solution, progress, [cell])


def _asked(
    technique: str, board: Board, solution: Grid, progress: _Progress, cells: list[int]
) -> Iterator[Drill]:
    """The drill, if the prover's hint settles one of those cells by the technique."""
    position = _shown(board, progress, solution, marked=technique not in _SIDE_RULE)
    # The board's own tiles pick the cell, or most drills would be in the top left corner.
    pick = int(board.tiles.sum())
    found = _hint_near(position, solution, cells[pick % len(cells)]) if cells else None
    if found and found.step and found.step.tile == found.tile:
        reason = technique if technique in _SIDE_RULE else found.step.reason
        if reason == technique and board.topology.cell(*found.tile) in cells:
            yield from _posed(technique, position, found, progress)


def _shown(board: Board, progress: _Progress, solution: Grid, *, marked: bool) -> Position:
    """The progress as a player would note it: as locks and, between open tiles, as marks."""
    locks = np.zeros(board.tiles.shape, bool)
    locks.flat[[cell for cell, options in progress.options.items() if len(options) == 1]] = True
    cables, gaps = np.zeros((2, *locks.shape), np.uint8)
    for cell, side, neighbour, _, _ in progress.links:
        cable = progress.known(cell, side)
        if marked and cable is not None and not (locks.item(cell) or locks.item(neighbour)):
            (cables if cable else gaps).flat[cell] |= side
    tiles = np.where(locks, solution, board.tiles)
    return Position(board, tiles, locks, marked_cables=cables, marked_gaps=gaps)


def _hint_near(position: Position, solution: Grid, cell: int) -> Hint | None:
    """The prover passes over tiles that lie right, so every open tile is first turned wrong."""
    topology = position.board.topology
    for right in np.flatnonzero((position.tiles == solution) & ~position.locks).tolist():
        position = position.turn(*topology.place(right))
    return hint(position, near=topology.place(cell))


def _posed(technique: str, position: Position, found: Hint, progress: _Progress) -> Iterator[Drill]:
    """The drill, if what is on the board makes a fair question of the hint's tile."""
    topology = position.board.topology
    cell = topology.cell(*found.tile)
    facts = [fact for fact in progress.edges if fact.cell == cell]
    for link in progress.links:
        cable = progress.known(link.neighbour, link.back)
        in_sight = technique not in _SIDE_RULE or position.locks.item(link.neighbour)
        if link.cell == cell and cable is not None and in_sight:
            facts.append(_Fact("wrap" if link.wraps else "cable", cell, link.side, cable))
    if technique not in _SIDE_RULE:
        facts += [fact for fact in progress.news(technique) if fact.cell == cell]
    facts.sort(key=lambda fact: fact.technique == technique)  # a plainer objection comes first
    wrong = [tile for tile in topology.positions(cell, found.goal) if tile != found.goal]
    objections = {tile: _objection(tile, facts) for tile in wrong}
    raised = {name for name, _ in objections.values()}
    if len(wrong) < 2 or technique not in raised or "what-if" in raised - {technique}:
        return  # a tile with one wrong position would be right after any turn
    # The tile starts in a position that is plainly wrong, which tells nothing of the answer.
    start = min(wrong, key=lambda tile: objections[tile][0] == technique)
    while position.tiles.item(cell) != start:
        position = position.turn(*found.tile)
    goal = position.tiles.copy()
    goal.flat[cell] = found.goal
    turn = position.quarters_to(goal).item(cell)
    yield Drill(technique, position, replace(found, quarters=turn), objections)


def _objection(tile: int, facts: list[_Fact]) -> tuple[str, int]:
    """The first technique whose facts that position breaks, and the sides on which it does."""
    broken = [fact for fact in facts if bool(tile & fact.side) != fact.cable]
    technique = broken[0].technique if broken else "what-if"
    return technique, reduce(or_, (fact.side for fact in broken if fact.technique == technique), 0)
