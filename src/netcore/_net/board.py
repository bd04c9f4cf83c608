"""One board in its starting position."""

from __future__ import annotations

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.shape import MAX_SIDE, Shape
from netcore._net.tile import Side
from netcore._shared.errors import FormatError

Grid = NDArray[np.uint8]


class Board:
    """An immutable grid of tiles, each a sum of `Side` bits.

    `walls` is a grid of `Side` bits too. A wall may be given on either of the two tiles that it
    parts, and reads back on both. One on the border of a board that does not wrap is dropped.
    """

    __slots__ = ("_tiles", "_walls", "_wrap")

    def __init__(
        self, tiles: ArrayLike, *, wrap: bool = False, walls: ArrayLike | None = None
    ) -> None:
        self._wrap = bool(wrap)
        self._tiles = _checked_grid(tiles, "tiles")
        given = np.zeros_like(self._tiles) if walls is None else _checked_grid(walls, "walls")
        if given.shape != self._tiles.shape:
            raise FormatError(f"walls have shape {given.shape}, but tiles {self._tiles.shape}")
        self._walls = _on_both_sides(given, self._wrap)
        self._tiles.flags.writeable = self._walls.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> Board:
        """The board of a game ID."""
        head = re.fullmatch(r"(\d+)x(\d+)(w?):((?:[0-9a-f][hv]*)+)", text.strip())
        if not head:
            raise FormatError(f"not a Net game ID: {text[:40]!r}")
        cells = re.findall(r"([0-9a-f])([hv]*)", head[4])
        grid = int(head[2]), int(head[1])
        if len(cells) != grid[0] * grid[1]:
            raise FormatError(f"{len(cells)} tiles on a {head[1]}x{head[2]} board")
        tiles = [int(digit, 16) for digit, _ in cells]
        walls = [("v" in marks) * Side.EAST + ("h" in marks) * Side.SOUTH for _, marks in cells]
        return cls(np.reshape(tiles, grid), wrap=bool(head[3]), walls=np.reshape(walls, grid))

    @property
    def tiles(self) -> Grid:
        """Read-only, of shape (height, width)."""
        return self._tiles

    @property
    def walls(self) -> Grid:
        """Read-only, of shape (height, width): the sides on which each tile has a wall."""
        return self._walls

    @property
    def wrap(self) -> bool:
        return self._wrap

    @property
    def width(self) -> int:
        return int(self._tiles.shape[1])

    @property
    def height(self) -> int:
        return int(self._tiles.shape[0])

    @property
    def server(self) -> tuple[int, int]:
        """Its (x, y): the centre, or the nearest tile where that is a hole."""
        x, y = self.width // 2, self.height // 2
        if self._tiles[y, x] or not self._tiles.any():
            return x, y
        rows, columns = np.nonzero(self._tiles)
        nearest = np.argmin(abs(columns - x) + abs(rows - y))
        return int(columns[nearest]), int(rows[nearest])

    @property
    def id(self) -> str:
        """The game ID, in our own spelling."""
        cells = (
            f"{tile:x}{'v' * (walls & 1)}{'h' * (walls >> 3)}"
            for tile, walls in zip(self._tiles.tobytes(), self._walls.tobytes(), strict=True)
        )
        return f"{shape_of(self)}:{''.join(cells)}"

    def __repr__(self) -> str:
        return f"Board.parse({self.id!r})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Shape, bytes, bytes]:
        return shape_of(self), self._tiles.tobytes(), self._walls.tobytes()


def shape_of(board: Board) -> Shape:
    return Shape(board.width, board.height, board.wrap)


def _checked_grid(values: ArrayLike, name: str) -> Grid:
    try:
        grid = np.asarray(values)
    except ValueError:
        raise FormatError(f"{name} must be rows of equal length") from None
    if grid.ndim != 2 or not all(1 <= side <= MAX_SIDE for side in grid.shape):
        raise FormatError(
            f"{name} must be a grid with sides from 1 to {MAX_SIDE}, not of shape {grid.shape}"
        )
    if grid.dtype.kind not in "iu" or grid.min() < 0 or grid.max() > 15:
        raise FormatError(f"{name} must be whole numbers from 0 to 15")
    return np.array(grid, np.uint8, order="C")


def _on_both_sides(walls: Grid, wrap: bool) -> Grid:
    east = (walls | np.roll(walls, -1, axis=1) >> 2) & 1
    south = (walls >> 3 | np.roll(walls, -1, axis=0) >> 1) & 1
    if not wrap:
        east[:, -1] = south[-1, :] = 0
    both: Grid = east | np.roll(south, 1, axis=0) << 1 | np.roll(east, 1, axis=1) << 2 | south << 3
    return both
