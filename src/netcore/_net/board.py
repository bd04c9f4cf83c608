"""One board in its starting position."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.gameid import respell
from netcore._net.kernel.text import read_lines, write_ids
from netcore._net.size import MAX_SIDE, Size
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
            raise FormatError(f"walls have size {given.shape}, but tiles {self._tiles.shape}")
        self._walls = on_both_sides(given, self._wrap)
        self._tiles.flags.writeable = self._walls.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> Board:
        """The board of a game ID, however it was typed, pasted or linked to."""
        if not isinstance(text, str):
            raise TypeError(f"a game ID is a str, not {type(text).__name__}")
        size, clean = respell(text)
        line = f"{clean}\n".encode()
        tiles, walls = np.zeros((2, len(line)), np.uint8)
        read_lines(line, tiles, walls, np.empty(1, np.uint32))
        grid = size.height, size.width
        return cls(
            tiles[: size.area].reshape(grid),
            wrap=size.wrap,
            walls=walls[: size.area].reshape(grid),
        )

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
        head = f"{size_of(self)}:".encode()
        line = write_ids(self._tiles.ravel(), self._walls.ravel(), self._tiles.size, head)
        return line[:-1].decode()

    def __str__(self) -> str:
        from netcore._net.position import Position  # which needs this module

        return str(Position(self))

    def __reduce__(self) -> tuple[Callable[[str], Board], tuple[str]]:
        return Board.parse, (self.id,)  # an unpickled array would be writeable

    def __repr__(self) -> str:
        return f"Board.parse({self.id!r})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Size, bytes, bytes]:
        return size_of(self), self._tiles.tobytes(), self._walls.tobytes()


def as_board(given: Board | str) -> Board:
    if isinstance(given, str):
        return Board.parse(given)
    if not isinstance(given, Board):
        raise TypeError(f"expected a Board or a game ID, not {type(given).__name__}")
    return given


def size_of(board: Board) -> Size:
    return Size(board.width, board.height, board.wrap)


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


def on_both_sides(walls: Grid, wrap: bool) -> Grid:
    """Of one board's walls, or of a stack of them."""
    if not walls.any():
        return walls
    east = (walls | np.roll(walls, -1, axis=-1) >> 2) & 1
    south = (walls >> 3 | np.roll(walls, -1, axis=-2) >> 1) & 1
    if not wrap:
        east[..., -1] = south[..., -1, :] = 0
    both = east | np.roll(south, 1, axis=-2) << 1 | np.roll(east, 1, axis=-1) << 2 | south << 3
    return np.asarray(both, np.uint8)
