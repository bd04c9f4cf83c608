"""A game of Net from one of Simon Tatham's save files, with its moves and locks."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from netcore._net.model.board import Board
from netcore._net.model.position import Position
from netcore._shared import savefile
from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt

SHARED_MOVES = 1 << 15  # a long game repeats its moves, which are then kept once

_ACTION = re.compile(r"([ACFL])([0-9]{1,9}),([0-9]{1,9})")
_CLOCKWISE = {"A": -1, "C": 1, "F": 2, "L": 0}


class Action(NamedTuple):
    """Turns a tile clockwise, even a locked one, or toggles its lock."""

    x: int
    y: int
    quarters: int  # -1, 1 or 2, and 0 for a lock
    lock: bool


@dataclass(frozen=True, slots=True)
class Game:
    """A board and what was played on it. Each move is one step of undo."""

    board: Board
    moves: tuple[tuple[Action, ...], ...] = ()
    played: int = 0  # the moves after these were undone, and can be redone
    assisted: bool = False  # whether a played move was the solver's
    count: int = 1  # how many boards the source holds; `board` is the first

    @property
    def position(self) -> Position:
        """Where the played moves lead."""
        changes, topology = _Changes(), self.board.topology
        for move in self.moves[: self.played]:
            changes.apply(move)
        tiles, locks = self.board.tiles.copy(), np.zeros(self.board.tiles.shape, np.bool_)
        for (x, y), quarters in changes.turns.items():
            tiles[y, x] = topology.turned(topology.cell(x, y), int(tiles[y, x]), -quarters)
        for x, y in changes.locks:
            locks[y, x] = True
        return Position(self.board, tiles, locks)


class _Changes:
    """How a position differs from the start."""

    def __init__(self) -> None:
        self.turns: dict[tuple[int, int], int] = {}
        self.locks: set[tuple[int, int]] = set()

    def apply(self, move: tuple[Action, ...]) -> None:
        for x, y, quarters, lock in move:
            if lock:
                self.locks ^= {(x, y)}
            elif total := (self.turns.pop((x, y), 0) + quarters) % 4:
                self.turns[x, y] = total

    def undoing(self) -> tuple[Action, ...]:
        unlocks = [Action(x, y, 0, True) for x, y in sorted(self.locks)]
        turns = [Action(x, y, (1 - by) % 4 - 1, False) for (x, y), by in self.turns.items()]
        return (*unlocks, *turns)


def parse(text: str) -> Game:
    saved = savefile.parse(text, "Net")
    board = Board.parse(saved.game_id)

    @lru_cache(SHARED_MOVES)
    def action_of(written: str) -> Action:
        found = _ACTION.fullmatch(written)
        if not found:
            raise savefile.bad_save(f"{excerpt(written)} is not a move in Net")
        x, y = int(found[2]), int(found[3])
        if x >= board.width or y >= board.height:
            raise savefile.bad_save(f"the move {written} is off the board")
        return Action(x, y, _CLOCKWISE[found[1]], found[1] == "L")

    @lru_cache(SHARED_MOVES)
    def move_of(written: str) -> tuple[Action, ...]:
        parts = re.finditer("[^;]+", re.sub("^[JS]", "", written.upper()))
        return tuple(action_of(part[0]) for part in parts)

    moves: list[tuple[Action, ...]] = []
    changes, assisted = _Changes(), False
    for key, value, line in saved.states:
        assisted |= len(moves) < saved.played and (key == "SOLVE" or value.startswith("S"))
        if key == "RESTART":
            move, changes = changes.undoing(), _Changes()
        else:
            try:
                move = move_of(value)
            except FormatError as error:
                raise error.within(f"line {line}", line=line) from None
            changes.apply(move)
        moves.append(move)
    return Game(board, tuple(moves), saved.played, assisted)
