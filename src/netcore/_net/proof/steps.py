"""The steps of a proof, read from the kernel's tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.batch import cell_type
from netcore._net.model.board import Board, size_of
from netcore._net.model.grade import Grade
from netcore._net.model.position import Position
from netcore._net.model.tilings import Side
from netcore._net.model.topology import Place, places
from netcore._net.proof.prover import Prover
from netcore._net.solve.difficulty import rate
from netcore._shared.parallel import stop_if_abandoned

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
    """One deduction about one tile. Tiles are named (x, y), from (0, 0) at the top left.

    A set of sides is the sum of their bits. Its names as a `Side` hold on squares only.
    """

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
    wave: int = 0  # of a move in a chain; the supposition is wave 0
    route: tuple[tuple[Place, int], ...] = ()  # that loop's or island's cables: tile and sides


class Outcome(IntEnum):
    SOLVED = 1
    CONTRADICTION = 2
    MISCOUNT = 3  # too many or too few cable ends for a network without loops
    STUCK = 4
    TOO_LONG = 5
    HINTED = 6
    TIMED_OUT = 7


class _Row(NamedTuple):  # the kernel's struct Step
    tile: int
    kind: int
    options: int
    barred: int
    cables: int
    gaps: int
    decided: int
    recalls: int
    previous: int
    wave: int
    horizon: int
    first_ground: int
    end_ground: int
    first_move: int
    end_move: int
    needed: int


class Deduction(Sequence[Step]):
    """The steps that a conclusion needs. A `Step` is made when asked for: there may be a million.

    They are those of the last board that the prover had. A loop may run through thousands of
    tiles, so one who needs no `route` or `rests_on` names those fields as `left_out`.
    """

    def __init__(self, board: Board, prover: Prover, left_out: tuple[str, ...] = ()) -> None:
        self._board, self._topology, self._left_out = board, board.topology, left_out
        self.outcome = Outcome(prover.outcome)
        steps, moves, grounds = prover.tables()
        self._steps, self._moves = (_table(rows, len(_Row._fields)) for rows in (steps, moves))
        self._grounds = _table(grounds, 3)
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

    @property
    def kinds(self) -> int:
        """Of its steps, a bit each."""
        return int(np.bitwise_or.reduce(1 << self._steps[self._needed, 1]))

    def unfixed(self) -> tuple[Place, ...]:
        """The tiles that no step leaves with one position."""
        tiles, options = self._steps[:, 0], self._steps[:, 2]
        left = self._board.tiles.ravel() != 0
        left[tiles[options & (options - 1) == 0]] = False
        return places(self._topology, np.flatnonzero(left))

    def lead_up(self) -> Iterator[Step]:
        """The last step and, latest first, the half-way steps behind it: those that narrow a tile
        without fixing it, and so leave nothing to see on the board."""
        wanted = {int(self._needed[-1])}
        while wanted:
            index = max(wanted)
            wanted.remove(index)
            row = self._row(index)
            yield self._step(row)
            cited = self._grounds[row.first_ground : row.end_ground, 1].tolist()
            wanted |= {i for i in cited if 0 <= i < index and self._row(i).options.bit_count() > 1}

    def _row(self, index: int) -> _Row:
        return _Row(*self._steps[index].tolist())

    def _step(self, row: _Row) -> Step:
        moves = [_Row(*move) for move in self._moves[row.first_move : row.end_move].tolist()]
        grounds = self._grounds[row.first_ground : row.end_ground]
        others: set[int] = set()
        if "rests_on" not in self._left_out:
            others = {*grounds[:, 0].tolist(), *(move.tile for move in moves)} - {row.tile}
        rule, reason = _KINDS[row.kind]
        positions = self._topology.positions(row.tile, self._board.tiles.item(row.tile))
        return Step(
            self._topology.place(row.tile),
            rule,
            reason or self._side_reason(row),
            tuple(tile for bit, tile in enumerate(positions) if row.options >> bit & 1),
            places(self._topology, sorted(others)),
            Side(row.cables),
            Side(row.gaps),
            bool(row.recalls),
            Side(row.barred),
            tuple(map(self._step, moves)),
            row.wave,
            self._route(row, grounds.tolist())
            if row.barred and "route" not in self._left_out
            else (),
        )

    def _route(self, row: _Row, grounds: list[list[int]]) -> tuple[tuple[Place, int], ...]:
        topology, sides = self._topology, dict[int, int]()
        ends = [(row.tile, side) for side in topology.sides(row.tile) if side & row.barred]
        for cell, side in [*ends, *((cell, side) for cell, _, side in grounds if side)]:
            end = cell, side.bit_length() - 1
            for at, bit in (
                (cell, side),
                (topology.neighbours.item(end), topology.backs.item(end)),
            ):
                sides[at] = sides.get(at, 0) | bit
        return tuple(
            zip(places(topology, sorted(sides)), map(sides.__getitem__, sorted(sides)), strict=True)
        )

    def _side_reason(self, row: _Row) -> str:
        if not row.options:
            return "dead-end"
        sides = self._topology.sides(row.tile)
        gaps = {obstacle(self._board, row.tile, side) for side in sides if side & row.gaps}
        if row.cables:
            return "neighbours" if None in gaps else "cable"
        if None in gaps:
            return "no-cable"
        return next((name for name in ("hole", "wall", "border") if name in gaps), "shape")


def deduce(start: Board | Position, timeout: float, *, near: Place = (0, 0)) -> Deduction:
    """From a position it takes the locks and marks as known, and stops at the first tile that it
    proves to be wrongly turned."""
    board = start if isinstance(start, Board) else start.board
    size = size_of(board)
    prover = Prover(size.graph, timeout, stop_if_abandoned)
    prover.depth = rate(board, timeout=timeout).depth or 0
    cells = start.tiles.astype(cell_type(size)).tobytes()
    if isinstance(start, Board):
        prover.prove_one(cells, board.walls.tobytes())
    else:
        gaps = (board.walls | start.marked_gaps).tobytes()
        locks, cables = start.locks.tobytes(), start.marked_cables.tobytes()
        prover.prove_one(cells, gaps, locks, cables, board.topology.cell(*near))
    return Deduction(board, prover)


@cache
def grade_of(kinds: int) -> Grade:
    """Of a board that a proof with those kinds of step solves."""
    rules = {rule for kind, (rule, _) in enumerate(_KINDS) if kinds >> kind & 1}
    return Grade.HARD if "what-if" in rules else Grade.EASY if rules == {"side"} else Grade.MEDIUM


def obstacle(board: Board, cell: int, side: int) -> str | None:
    """What no cable can pass on that side: "border", "wall", "hole" or nothing."""
    beyond = board.topology.neighbours.item(cell, side.bit_length() - 1)
    if beyond < 0:
        return "border"
    if board.walls.item(cell) & side:
        return "wall"
    return None if board.tiles.item(beyond) else "hole"


def _table(rows: bytes, columns: int) -> NDArray[np.int32]:
    return np.frombuffer(rows, np.int32).reshape(-1, columns)
