"""One board in its starting position."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.model.drawing import draw
from netcore._net.model.gameid import check_sides, no_walls, respell
from netcore._net.model.idtext import read_lines, write_ids
from netcore._net.model.network import Network
from netcore._net.model.size import MAX_SIDE, Size
from netcore._net.model.topology import Place, Topology, from_beyond
from netcore._shared.errors import FormatError

Grid = NDArray[np.uint8]


class Board:
    """An immutable grid of tiles, each a sum of its sides' bits.

    Squares are given as rows. Any other tiling needs its `size`, such as "hexagonal-7x7w", and its
    tiles are one flat list in the order of the game ID. A board's arrays have that same shape.

    Only squares have `walls`, a grid of `Side` bits. A wall may be given on either of the two tiles
    that it parts, and reads back on both. One on the border of a bounded board is dropped.
    """

    __slots__ = ("_size", "_tiles", "_walls")

    def __init__(
        self,
        tiles: ArrayLike,
        *,
        wrap: bool = False,
        walls: ArrayLike | None = None,
        size: str | Size | None = None,
    ) -> None:
        if size is None:
            self._tiles = _checked_rows(tiles, "tiles")
            self._size = Size(self._tiles.shape[1], self._tiles.shape[0], bool(wrap))
        else:
            named = size if isinstance(size, Size) else Size.parse(size)
            self._size = named._replace(wrap=named.wrap or bool(wrap))
            self._tiles = checked_sides(self._size, tiles, "tiles")
        self._walls = np.zeros_like(self._tiles)
        if walls is not None:
            self._walls = on_both_sides(checked_sides(self._size, walls, "walls"), self._size)
            if not self._size.square and np.any(walls):
                raise no_walls(self._size)
        self._tiles.flags.writeable = self._walls.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> Board:
        """The board of a game ID, however it was typed, pasted or linked to."""
        if not isinstance(text, str):
            raise TypeError(f"a game ID is a str, not {type(text).__name__}")
        size, clean = respell(text)
        _, tiles, walls, _ = read_lines(f"{clean}\n", 0, len(clean) + 1)
        return cls(tiles, walls=walls, size=size)

    @property
    def tiles(self) -> Grid:
        """Read-only, of shape (height, width) on squares, and otherwise flat."""
        return self._tiles

    @property
    def walls(self) -> Grid:
        """Like `tiles`: the sides on which each tile has a wall."""
        return self._walls

    @property
    def topology(self) -> Topology:
        return Topology.of(self._size)

    @property
    def tiling(self) -> str:
        return self._size.tiling

    @property
    def wrap(self) -> bool:
        return self._size.wrap

    @property
    def width(self) -> int:
        """In units of the tiling."""
        return self._size.width

    @property
    def height(self) -> int:
        return self._size.height

    @property
    def server(self) -> Place:
        """Its (x, y): the tile that is nearest to the middle."""
        return self.topology.place(self._size.graph.server(self._tiles.ravel().data))

    @property
    def id(self) -> str:
        """The game ID, in our own spelling."""
        size = self._size
        cells = self._tiles.astype(f"u{size.digits}").ravel().view(np.uint8)
        walls = self._walls.ravel() if size.square else None
        return write_ids(cells, walls, size, f"{size}:".encode())[:-1].decode()

    def __str__(self) -> str:
        return drawn(self, self._tiles)

    def __reduce__(self) -> tuple[Callable[[str], Board], tuple[str]]:
        return Board.parse, (self.id,)  # an unpickled array would be writeable

    def _repr_svg_(self) -> str | None:
        """A notebook shows this picture in place of the text."""
        from netcore._render.notebook import svg

        return svg(self)

    def __repr__(self) -> str:
        return f"Board.parse({self.id!r})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Size, bytes, bytes]:
        return self._size, self._tiles.tobytes(), self._walls.tobytes()


def as_board(given: Board | str) -> Board:
    if isinstance(given, str):
        return Board.parse(given)
    if not isinstance(given, Board):
        raise TypeError(f"expected a Board or a game ID, not {type(given).__name__}")
    return given


def size_of(board: Board) -> Size:
    return board._size


def drawn(board: Board, tiles: Grid) -> str:
    """The board as text, with its tiles turned so."""
    lit = Network.of(board.topology, tiles, board.walls, board.server).lit
    return draw(size_of(board), tiles, lit, board.walls, board.server)


def checked_sides(size: Size, values: ArrayLike, name: str) -> Grid:
    """A new array, of the size's shape, with a set of sides for each cell. It may come flat."""
    given = _as_array(values, name)
    if given.shape not in (size.array_shape, (size.area,)):
        raise FormatError(
            f"{name} have shape {given.shape}, but a {size} board has {size.array_shape}"
        )
    most = 16**size.digits - 1
    if given.dtype.kind not in "iu" or given.min() < 0 or given.max() > most:
        raise FormatError(f"{name} must be whole numbers from 0 to {most}")
    grid = np.array(given, np.uint8, order="C").reshape(size.array_shape)
    if not size.square:
        check_sides(size, grid.tobytes())
    return grid


def on_both_sides(sides: Grid, size: Size) -> Grid:
    """Each side at both its ends, less those on the border. Of one board, or of a stack of them."""
    if not sides.any():
        return sides
    topology, flat = Topology.of(size), sides.reshape(-1, size.area)
    facing = from_beyond(topology, flat)
    return np.asarray(facing | from_beyond(topology, facing)).reshape(sides.shape)


def _checked_rows(values: ArrayLike, name: str) -> Grid:
    grid = _as_array(values, name)
    if grid.ndim != 2 or not all(1 <= side <= MAX_SIDE for side in grid.shape):
        raise FormatError(
            f"{name} must be a grid with sides from 1 to {MAX_SIDE}, not of shape {grid.shape}"
        )
    return checked_sides(Size(grid.shape[1], grid.shape[0]), grid, name)


def _as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:
        raise FormatError(f"{name} must be rows of equal length") from None
