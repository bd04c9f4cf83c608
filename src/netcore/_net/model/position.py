"""The rules of play: a board as a player has turned and locked it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.model.board import Board, Grid, checked_sides, drawn, on_both_sides, size_of
from netcore._net.model.network import Mask, Network
from netcore._net.model.topology import NO_TURN, steps_between
from netcore._shared.arrays import read_only
from netcore._shared.errors import FormatError


class Position:
    """An immutable state of play. Its arrays are read-only, and shaped as the board's tiles are.

    A mark is the player's note that a side has a cable, or has none. It reads back at both ends.
    """

    def __init__(
        self,
        board: Board,
        tiles: ArrayLike | None = None,
        locks: ArrayLike | None = None,
        *,
        marked_cables: ArrayLike | None = None,
        marked_gaps: ArrayLike | None = None,
    ) -> None:
        self._board = board
        self._tiles = board.tiles if tiles is None else _turns_of(board, tiles)
        shape = board.tiles.shape
        self._locks = read_only(np.zeros(shape, bool) if locks is None else np.array(locks, bool))
        if self._locks.shape != shape:
            raise FormatError(f"locks have shape {self._locks.shape}, but the board {shape}")
        self._cables, self._gaps = _marks(board, marked_cables), _marks(board, marked_gaps)
        if (self._cables & self._gaps).any():
            raise FormatError("a side is marked both as a cable and as a gap")

    @property
    def board(self) -> Board:
        return self._board

    @property
    def tiles(self) -> Grid:
        return self._tiles

    @property
    def locks(self) -> Mask:
        return self._locks

    @property
    def marked_cables(self) -> Grid:
        return self._cables

    @property
    def marked_gaps(self) -> Grid:
        return self._gaps

    def turn(self, x: int, y: int, quarters: int = 1) -> Position:
        """With that tile so many steps clockwise, or back if negative. A locked tile stays."""
        topology = self._board.topology
        cell = topology.cell(x, y)
        if self._locks.flat[cell]:
            return self
        tiles = self._tiles.copy()
        tiles.flat[cell] = topology.turned(cell, tiles.item(cell), -int(quarters))
        return self._with(_tiles=tiles)

    def lock(self, x: int, y: int, locked: bool = True) -> Position:
        """With that tile locked, or unlocked."""
        locks = self._locks.copy()
        locks.flat[self._board.topology.cell(x, y)] = locked
        return self._with(_locks=locks)

    def mark(self, x: int, y: int, side: int, cable: bool | None) -> Position:
        """With that side noted as having a cable or none, or unmarked. The border takes no mark."""
        topology = self._board.topology
        cell, side = topology.cell(x, y), int(side)
        if side not in topology.sides(cell):
            raise IndexError(f"tile ({x}, {y}) has no side {side}")
        end = cell, side.bit_length() - 1
        if topology.neighbours[end] < 0:
            return self
        cables, gaps = self._cables.copy(), self._gaps.copy()
        for at, bit in ((cell, side), (topology.neighbours[end], topology.backs[end])):
            cables.flat[at] &= ~np.uint8(bit)
            gaps.flat[at] &= ~np.uint8(bit)
            if cable is not None:
                (cables if cable else gaps).flat[at] |= np.uint8(bit)
        return self._with(_cables=cables, _gaps=gaps)

    def quarters_to(self, tiles: ArrayLike) -> NDArray[np.int8]:
        """For each tile, the shortest turn to its place in `tiles`, as `turn` takes it."""
        return steps_between(self._board.topology, self._tiles, _turns_of(self._board, tiles))

    @property
    def lit(self) -> Mask:
        """The tiles that are joined to the server."""
        return self._network.lit

    @property
    def groups(self) -> NDArray[np.int32]:
        """Joined tiles share a number: the server's cell, or else the first of their cells."""
        return self._network.groups

    @property
    def distances(self) -> NDArray[np.int32]:
        """How many cables lead from the server to each tile, by any one way; -1 if it is dark."""
        return read_only(np.where(self.lit, self._network.depths, np.int32(-1)))

    @cached_property
    def loose_ends(self) -> Grid:
        """The sides of the cables that meet no other."""
        return read_only(self._tiles & ~self._network.links)

    @cached_property
    def solved(self) -> bool:
        """Every tile is joined to the server, with no loose end and no loop."""
        all_lit = np.array_equal(self.lit, self._tiles != 0) and bool(self.lit.any())
        return all_lit and not self.loose_ends.any() and not self.loops().any()

    def loops(self, *, locked_only: bool = False) -> Grid:
        """The sides of the cables that lie on a loop, or on a loop of locked tiles."""
        return (self._locked_network if locked_only else self._network).loops

    def islands(self, *, locked_only: bool = False) -> Mask:
        """The tiles of groups with no loose end, unless that group is the whole board."""
        network = self._locked_network if locked_only else self._network
        has_way_out = np.zeros(self._tiles.size, bool)
        has_way_out[network.groups[self._tiles != network.links]] = True
        cabled = self._tiles != 0
        several_groups = not np.array_equal(self.lit, cabled)
        return read_only(~has_way_out[network.groups] & cabled & several_groups)

    def __str__(self) -> str:
        return drawn(self._board, self._tiles)

    def _repr_svg_(self) -> str | None:
        """A notebook shows this picture in place of the text."""
        from netcore._render.notebook import svg

        return svg(self)

    def __repr__(self) -> str:
        marks = {"marked_cables": self._cables, "marked_gaps": self._gaps}
        more = "".join(f", {name}={sides.tolist()}" for name, sides in marks.items() if sides.any())
        return f"Position({self._board!r}, {self._tiles.tolist()}, {self._locks.tolist()}{more})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Callable[..., Position], tuple[object, ...]]:
        return _unpickled, (self._board, self._tiles, self._locks, self._cables, self._gaps)

    def _key(self) -> tuple[object, ...]:
        arrays = self._tiles, self._locks, self._cables, self._gaps
        return self._board, *(array.tobytes() for array in arrays)

    def _with(self, **changed: NDArray[np.generic]) -> Position:
        after = Position.__new__(Position)  # a move needs none of the checks
        after._board, after._tiles, after._locks = self._board, self._tiles, self._locks
        after._cables, after._gaps = self._cables, self._gaps
        vars(after).update({name: read_only(array) for name, array in changed.items()})
        return after

    @cached_property
    def _network(self) -> Network:
        return self._trace(self._tiles)

    @cached_property
    def _locked_network(self) -> Network:
        return self._trace(self._tiles * self._locks)

    def _trace(self, counted: Grid) -> Network:
        board = self._board
        return Network.of(board.topology, counted, board.walls, board.server)


def _unpickled(board: Board, tiles: Grid, locks: Mask, cables: Grid, gaps: Grid) -> Position:
    return Position(board, tiles, locks, marked_cables=cables, marked_gaps=gaps)


def _marks(board: Board, sides: ArrayLike | None) -> Grid:
    if sides is None:
        return read_only(np.zeros_like(board.tiles))
    return read_only(on_both_sides(checked_sides(size_of(board), sides, "marks"), size_of(board)))


def _turns_of(board: Board, tiles: ArrayLike) -> Grid:
    grid = checked_sides(size_of(board), tiles, "tiles")
    for cell in np.flatnonzero(steps_between(board.topology, board.tiles, grid) == NO_TURN)[:1]:
        place = board.topology.place(int(cell))
        raise FormatError(f"tile {place} is not a turn of the board's tile there")
    return read_only(grid)
