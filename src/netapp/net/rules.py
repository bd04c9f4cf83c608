"""Net's moves as text, and what they make of a position, a what-if and the count of turns.

A move is one action, or several joined by ";" that are undone together:

    Cx,y  Ax,y  Fx,y  Tx,y,n   turn by 1, -1, 2 or n steps clockwise
    Lx,y                       lock or unlock
    Mx,y,s  Nx,y,s  Ux,y,s     mark side s as a cable, as no cable, or unmark it
    ?  back  keep              set a checkpoint, go back to it, keep what came after it
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore import Board, Position, Topology

Tile = tuple[int, int]

SUPPOSE, GO_BACK, KEEP = "?", "back", "keep"
_STEPS = {"C": 1, "A": -1, "F": 2, "L": 0}
_MARKS = {"M": True, "N": False, "U": None}
_ACTION = re.compile(r"([CAFL])([0-9]+),([0-9]+)()|([TMNU])([0-9]+),([0-9]+),(-?[0-9]+)")


class TurnsInARow(NamedTuple):
    """Consecutive turns of one tile, which count as their shortest equivalent."""

    tile: Tile
    began_as: int
    turns_before: int


class WhatIf(NamedTuple):
    checkpoint: NetState
    first: Tile | None = None  # the tile that was played first, and so is supposed
    side: int = 0  # of that tile, if it is a mark that is supposed


@dataclass(frozen=True)
class NetState:
    position: Position
    turns: int = 0
    run: TurnsInARow | None = None
    what_if: WhatIf | None = None
    failed: tuple[tuple[Tile, int], ...] = ()  # the positions that what-ifs ruled out, in order

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def solved(self) -> bool:
        return self.position.solved

    def cell(self, tile: Tile) -> int:
        return self.board.topology.cell(*tile)

    def cables(self, tile: Tile) -> int:
        """As the tile lies now; 0 in a hole."""
        return int(self.position.tiles.item(self.cell(tile)))

    def locked(self, tile: Tile) -> bool:
        return bool(self.position.locks.item(self.cell(tile)))

    def marked(self, tile: Tile, side: int) -> bool | None:
        cell = self.cell(tile)
        if self.position.marked_cables.item(cell) & side:
            return True
        return False if self.position.marked_gaps.item(cell) & side else None

    def positions(self, tile: Tile) -> dict[int, int]:
        """Each way that the tile can lie, with the shortest clockwise turn to it, nearest first."""
        return _positions(self.board.topology, self.cell(tile), self.cables(tile))


def turn(tile: Tile, steps: int) -> str:
    """No steps at all is a lock, as in a save file."""
    letter = next((letter for letter, its in _STEPS.items() if its == steps), None)
    return f"{letter}{tile[0]},{tile[1]}" if letter else f"T{tile[0]},{tile[1]},{steps}"


def toggle_lock(tile: Tile) -> str:
    return f"L{tile[0]},{tile[1]}"


def mark(tile: Tile, side: int, cable: bool | None) -> str:
    letter = next(letter for letter, its in _MARKS.items() if its is cable)
    return f"{letter}{tile[0]},{tile[1]},{side}"


def turns_to(state: NetState, goal: NDArray[np.uint8]) -> list[tuple[Tile, int]]:
    """Each tile that lies otherwise than in `goal`, with its shortest turn."""
    steps, place = state.position.quarters_to(goal).ravel(), state.board.topology.place
    return [(place(cell), int(steps[cell])) for cell in np.flatnonzero(steps).tolist()]


def tiles_changed(before: NetState, after: NetState, most: int = 32) -> list[Tile]:
    """Those that are turned, locked or marked otherwise; none if there are more than `most`."""
    one, other = before.position, after.position
    changed = (one.tiles != other.tiles) | (one.locks != other.locks)
    changed |= (one.marked_cables != other.marked_cables) | (one.marked_gaps != other.marked_gaps)
    cells = np.flatnonzero(changed).tolist()
    return list(map(after.board.topology.place, cells)) if len(cells) <= most else []


def tiles_of(move: str) -> Iterator[Tile]:
    for action in move.split(";"):
        if _ACTION.fullmatch(action):
            yield _parsed(action)[1]


class NetRules:
    _last: tuple[NetState, str, NetState] | None = None  # a move's cost is asked right after it

    def start(self, board: str) -> NetState:
        return NetState(Position(Board.parse(board)))

    def apply(self, state: NetState, move: str) -> NetState:
        after = _applied(state, move)
        self._last = state, move, after
        return after

    def cost(self, state: NetState, move: str) -> int:
        """Less than 0 for a turn back, and for going back from a what-if."""
        last = self._last
        known = last and last[0] is state and last[1] == move
        return (last[2] if last and known else _applied(state, move)).turns - state.turns

    def solved(self, state: NetState) -> bool:
        return state.solved


RULES = NetRules()


def _applied(state: NetState, move: str) -> NetState:
    return reduce(_act, move.split(";"), state)


def _parsed(action: str) -> tuple[str, Tile, int]:
    if not (match := _ACTION.fullmatch(action)):
        raise ValueError(f"not a move: {action!r}")
    letter, x, y, number = (group for group in match.groups() if group is not None)
    return letter, (int(x), int(y)), int(number or _STEPS.get(letter, 0))


def _act(state: NetState, action: str) -> NetState:
    what_if = state.what_if
    if action == SUPPOSE and not what_if:
        checkpoint = replace(state, run=None)
        return replace(checkpoint, what_if=WhatIf(checkpoint))
    if action == KEEP and what_if:
        return replace(state, what_if=None)
    if action == GO_BACK and what_if:
        return _gone_back(state, what_if)
    letter, tile, number = _parsed(action)
    if what_if and not what_if.first:
        side = number if letter in _MARKS else 0
        state = replace(state, what_if=WhatIf(what_if.checkpoint, tile, side))
    if letter in _MARKS:
        return replace(state, position=state.position.mark(*tile, number, _MARKS[letter]))
    if letter == "L":
        run = None if state.run and state.run.tile == tile else state.run
        return replace(state, position=state.position.lock(*tile, not state.locked(tile)), run=run)
    return _turned(state, tile, number)


def _turned(state: NetState, tile: Tile, steps: int) -> NetState:
    position, run, cell = state.position, state.run, state.cell(tile)
    if state.locked(tile):  # only a save file or the shown solution asks for this
        position = position.lock(*tile, False).turn(*tile, steps).lock(*tile)
    else:
        position = position.turn(*tile, steps)
    if not run or run.tile != tile:
        run = TurnsInARow(tile, state.cables(tile), state.turns)
    ways = _positions(state.board.topology, cell, run.began_as)
    turns = run.turns_before + abs(ways[position.tiles.item(cell)])
    return NetState(position, turns, run, state.what_if, state.failed)


def _gone_back(state: NetState, what_if: WhatIf) -> NetState:
    """What was supposed has failed: a position is noted, and a mark becomes its opposite."""
    checkpoint, first, side = what_if
    if first and not side:
        return replace(checkpoint, failed=(*checkpoint.failed, (first, state.cables(first))))
    if first and (cable := state.marked(first, side)) is not None:
        return replace(checkpoint, position=checkpoint.position.mark(*first, side, not cable))
    return checkpoint


def _positions(topology: Topology, cell: int, cables: int) -> dict[int, int]:
    count = len(topology.sides(cell))
    found: dict[int, int] = {}
    for steps in sorted(range(count // 2, -count // 2, -1), key=abs):
        found.setdefault(topology.turned(cell, cables, -steps), steps)
    return found
