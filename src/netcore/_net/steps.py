"""The steps of a proof, read from the kernel's tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from netcore._net.board import Board
from netcore._net.kernel.proof import prove
from netcore._net.position import Position
from netcore._net.tile import OFFSETS, Side

Place = tuple[int, int]
Rule = Literal["side", "loop", "island", "what-if"]


# By the kernel's Kind: the rule, and the reason unless that depends on the facts used.
_KINDS: tuple[tuple[Rule, str], ...] = (
    ("side", ""),
    ("island", "two-computers"),
    ("loop", "loop"),
    ("island", "island"),
    ("what-if", "what-if"),
    ("what-if", "suppose"),
)


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction about one tile. Tiles are named (x, y), from (0, 0) at the top left."""

    tile: Place
    rule: Rule
    reason: str  # finer than the rule: see docs/proofs.md
    positions: tuple[int, ...]  # the tile values still possible; none in a contradiction
    rests_on: tuple[Place, ...]  # the other tiles whose earlier steps it uses
    cables: Side  # the sides on which it uses that a cable arrives
    gaps: Side  # and those on which it uses that none can
    recalls: bool  # whether it uses the same tile's step before it
    barred: Side  # the sides on which a cable would make the loop or the island
    chain: tuple[Step, ...]  # of a what-if: the supposition, what follows, the contradiction


class Outcome(IntEnum):
    SOLVED = 1
    CONTRADICTION = 2
    MISCOUNT = 3  # too many or too few cable ends for a network without loops
    STUCK = 4
    TOO_LONG = 5
    HINTED = 6


class _Row(NamedTuple):  # the kernel's struct Step
    tile: int
    kind: int
    options: int
    barred: int
    cables: int
    gaps: int
    recalls: int
    previous: int
    first_ground: int
    end_ground: int
    first_move: int
    end_move: int
    needed: int


class Deduction(Sequence[Step]):
    """The steps that a conclusion needs. A `Step` is made when asked for: there may be a million.

    Given a position, it stops at the first tile that it proves to be wrongly turned.
    """

    def __init__(self, start: Board | Position, near: Place = (0, 0)) -> None:
        board = start if isinstance(start, Board) else start.board
        locks = None if isinstance(start, Board) else start.locks.astype(np.uint8, order="C")
        outcome, self.effort, steps, moves, grounds = prove(
            start.tiles, board.walls, board.wrap, locks, near[1] * board.width + near[0]
        )
        self.outcome = Outcome(outcome)
        self._board = board
        self._steps, self._moves = (_table(rows, len(_Row._fields)) for rows in (steps, moves))
        self._grounds = _table(grounds, 2)
        self._needed = np.flatnonzero(self._steps[:, -1])

    def __len__(self) -> int:
        return len(self._needed)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        return self._step(self._row(self._needed[index]))

    def __repr__(self) -> str:
        return f"<{len(self)} steps>"

    def rules(self) -> set[Rule]:
        return {_KINDS[kind][0] for kind in np.unique(self._steps[self._needed, 1])}

    def unfixed(self) -> tuple[Place, ...]:
        """The tiles that no step leaves with one position."""
        tiles, options = self._steps[:, 0], self._steps[:, 2]
        left = self._board.tiles.ravel() != 0
        left[tiles[options & (options - 1) == 0]] = False
        return tuple(map(self._place, np.flatnonzero(left).tolist()))

    def lead_up(self) -> Iterator[Step]:
        """The last step and, latest first, the half-way steps behind it: those that narrow a tile
        without fixing it, and so leave nothing to see on the board."""
        wanted = {len(self._steps) - 1}
        while wanted:
            index = max(wanted)
            wanted.remove(index)
            row = self._row(index)
            yield self._step(row)
            cited = self._grounds[row.first_ground : row.end_ground, 1].tolist()
            wanted |= {i for i in cited if 0 <= i < index and self._row(i).options.bit_count() > 1}

    def _row(self, index: int) -> _Row:
        return _Row(*self._steps[index].tolist())

    def _place(self, number: int) -> Place:
        y, x = divmod(number, self._board.width)
        return x, y

    def _step(self, row: _Row) -> Step:
        moves = [_Row(*move) for move in self._moves[row.first_move : row.end_move].tolist()]
        cited = self._grounds[row.first_ground : row.end_ground, 0].tolist()
        others = {*cited, *(move.tile for move in moves)} - {row.tile}
        rule, reason = _KINDS[row.kind]
        return Step(
            self._place(row.tile),
            rule,
            reason or self._side_reason(row),
            tuple(value for value in range(16) if row.options >> value & 1),
            tuple(map(self._place, sorted(others))),
            Side(row.cables),
            Side(row.gaps),
            bool(row.recalls),
            Side(row.barred),
            tuple(map(self._step, moves)),
        )

    def _side_reason(self, row: _Row) -> str:
        if not row.options:
            return "dead-end"
        gaps = {obstacle(self._board, self._place(row.tile), side) for side in Side(row.gaps)}
        if row.cables:
            return "neighbours" if None in gaps else "cable"
        if None in gaps:
            return "no-cable"
        return next((name for name in ("hole", "wall", "border") if name in gaps), "shape")


def neighbour(board: Board, tile: Place, side: Side) -> Place | None:
    """The tile beyond a side, wall or no wall; None at the border."""
    x, y = tile[0] + OFFSETS[side][0], tile[1] + OFFSETS[side][1]
    inside = board.wrap or (0 <= x < board.width and 0 <= y < board.height)
    return (x % board.width, y % board.height) if inside else None


def obstacle(board: Board, tile: Place, side: Side) -> str | None:
    """What no cable can pass on that side: "border", "wall", "hole" or nothing."""
    beyond = neighbour(board, tile, side)
    if beyond is None:
        return "border"
    if board.walls.item(tile[::-1]) & side.value:
        return "wall"
    return None if board.tiles.item(beyond[::-1]) else "hole"


def _table(rows: bytes, columns: int) -> NDArray[np.int32]:
    return np.frombuffer(rows, np.int32).reshape(-1, columns)
