"""The rules of play: a board as a player has turned and locked it."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.board import Board, Grid, size_of
from netcore._net.drawing import draw
from netcore._net.kernel.network import trace
from netcore._net.tile import turned
from netcore._shared.arrays import read_only
from netcore._shared.errors import FormatError

Mask = NDArray[np.bool_]

_NO_WAY = 3
# [now, wanted] -> clockwise quarters. The shortest way is written last.
_QUARTERS = np.full((16, 16), _NO_WAY, np.int8)
for _quarters in (2, -1, 1, 0):
    _QUARTERS[range(16), [turned(tile, -_quarters) for tile in range(16)]] = _quarters


class _Network(NamedTuple):
    groups: NDArray[np.int32]
    depths: NDArray[np.int32]
    loops: Grid
    loose_ends: Grid


class Position:
    """An immutable state of play. Its grids are read-only, of shape (height, width)."""

    def __init__(
        self, board: Board, tiles: ArrayLike | None = None, locks: ArrayLike | None = None
    ) -> None:
        self._board = board
        self._tiles = board.tiles if tiles is None else _turns_of(board, tiles)
        shape = board.tiles.shape
        self._locks = read_only(np.zeros(shape, bool) if locks is None else np.array(locks, bool))
        if self._locks.shape != shape:
            raise FormatError(f"locks have shape {self._locks.shape}, but the board {shape}")

    @property
    def board(self) -> Board:
        return self._board

    @property
    def tiles(self) -> Grid:
        return self._tiles

    @property
    def locks(self) -> Mask:
        return self._locks

    def turn(self, x: int, y: int, quarters: int = 1) -> Position:
        """With that tile turned clockwise, or anticlockwise if negative. A locked tile stays."""
        if self._locks[self._place(x, y)]:
            return self
        tiles = self._tiles.copy()
        tiles[y, x] = turned(int(tiles[y, x]), -quarters)
        return self._with(read_only(tiles), self._locks)

    def lock(self, x: int, y: int, locked: bool = True) -> Position:
        """With that tile locked, or unlocked."""
        locks = self._locks.copy()
        locks[self._place(x, y)] = locked
        return self._with(self._tiles, read_only(locks))

    def quarters_to(self, tiles: ArrayLike) -> NDArray[np.int8]:
        """For each tile, the shortest clockwise turn (-1, 0, 1 or 2) to its place in `tiles`."""
        return _QUARTERS[self._tiles, _turns_of(self._board, tiles)]

    @cached_property
    def lit(self) -> Mask:
        """The tiles that are joined to the server."""
        x, y = self._board.server
        groups = self._network.groups
        return read_only((groups == groups[y, x]) & (self._tiles != 0))

    @property
    def distances(self) -> NDArray[np.int32]:
        """How many cables lead from the server to each tile, by any one way; -1 if it is dark."""
        return read_only(np.where(self.lit, self._network.depths, np.int32(-1)))

    @property
    def loose_ends(self) -> Grid:
        """The `Side` bits of the cables that meet no other."""
        return self._network.loose_ends

    @cached_property
    def solved(self) -> bool:
        """Every tile is joined to the server, with no loose end and no loop."""
        all_lit = np.array_equal(self.lit, self._tiles != 0) and bool(self.lit.any())
        return all_lit and not self.loose_ends.any() and not self.loops().any()

    def loops(self, *, locked_only: bool = False) -> Grid:
        """The `Side` bits of the cables that lie on a loop, or on a loop of locked tiles."""
        return (self._locked_network if locked_only else self._network).loops

    def islands(self, *, locked_only: bool = False) -> Mask:
        """The tiles of groups with no loose end, unless that group is the whole board."""
        network = self._locked_network if locked_only else self._network
        has_way_out = np.zeros(self._tiles.size, bool)
        has_way_out[network.groups[network.loose_ends != 0]] = True
        cabled = self._tiles != 0
        several_groups = not np.array_equal(self.lit, cabled)
        return read_only(~has_way_out[network.groups] & cabled & several_groups)

    def __str__(self) -> str:
        board = self._board
        return draw(size_of(board), self._tiles, self.lit, board.walls, board.server)

    def __repr__(self) -> str:
        return f"Position({self._board!r}, {self._tiles.tolist()}, {self._locks.tolist()})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type[Position], tuple[Board, Grid, Mask]]:
        return Position, (self._board, self._tiles, self._locks)

    def _key(self) -> tuple[Board, bytes, bytes]:
        return self._board, self._tiles.tobytes(), self._locks.tobytes()

    def _place(self, x: int, y: int) -> tuple[int, int]:
        width, height = self._board.width, self._board.height
        if not (0 <= x < width and 0 <= y < height):
            raise IndexError(f"there is no tile ({x}, {y}) on a {width}x{height} board")
        return y, x

    def _with(self, tiles: Grid, locks: Mask) -> Position:
        after = Position.__new__(Position)  # a move needs none of the checks
        after._board, after._tiles, after._locks = self._board, tiles, locks
        return after

    @cached_property
    def _network(self) -> _Network:
        return self._trace(self._tiles)

    @cached_property
    def _locked_network(self) -> _Network:
        return self._trace(self._tiles * self._locks)

    def _trace(self, counted: Grid) -> _Network:
        board = self._board
        links = _links(counted & ~board.walls, board.wrap)
        x, y = board.server
        groups, depths, loops = trace(links, y * board.width + x)
        return _Network(groups, depths, read_only(loops), read_only(self._tiles & ~links))


def _links(cables: Grid, wrap: bool) -> Grid:
    """The cables that are met from the other side."""
    around = np.zeros((cables.shape[0] + 2, cables.shape[1] + 2), np.uint8)
    around[1:-1, 1:-1] = cables
    if wrap:
        around[0], around[-1] = around[-2], around[1]
        around[:, 0], around[:, -1] = around[:, -2], around[:, 1]
    east, west = around[1:-1, 2:] >> 2 & 1, (around[1:-1, :-2] & 1) << 2
    north, south = around[:-2, 1:-1] >> 2 & 2, (around[2:, 1:-1] & 2) << 2
    return np.asarray(cables & (east | north | west | south), np.uint8)


def _turns_of(board: Board, tiles: ArrayLike) -> Grid:
    grid = Board(tiles).tiles
    if grid.shape != board.tiles.shape:
        raise FormatError(f"tiles have shape {grid.shape}, but the board {board.tiles.shape}")
    for y, x in np.argwhere(_QUARTERS[board.tiles, grid] == _NO_WAY)[:1]:
        raise FormatError(f"tile ({x}, {y}) is not a turn of the board's tile there")
    return grid
