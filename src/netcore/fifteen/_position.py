"""Where the tiles stand, how they slide, and whether they can be put in order."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from operator import index
from typing import NamedTuple

from netcore._shared.errors import FormatError
from netcore.fifteen import _notation
from netcore.fifteen._notation import MAX_SIDE, MIN_SIDE, SIZES, SOURCES


class Position:
    """An immutable board, made from its rows of numbers, with 0 for the gap.

    A cell is numbered in reading order from 0, so tile n belongs on cell n - 1.
    """

    __slots__ = ("_tiles", "_width")

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        try:
            grid = [[index(tile) for tile in row] for row in rows]
        except TypeError:
            raise FormatError("a position is rows of whole numbers") from None
        width, height = len(grid[0]) if grid else 0, len(grid)
        for number, row in enumerate(grid, 1):
            if len(row) != width:
                raise FormatError(
                    f"row {number} has {len(row)} numbers, but row 1 has {width}",
                    code="uneven-rows",
                    row=number,
                )
        if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
            raise FormatError(f"the board is {width}x{height}, but {SIZES}", **_notation.SIDE_RANGE)
        tiles = [tile for row in grid for tile in row]
        if sorted(tiles) != list(range(len(tiles))):
            misfit = _notation.misfits(tiles, len(tiles))
            raise FormatError(_notation.in_words(misfit), code="wrong-numbers", **misfit)
        self._width, self._tiles = width, tuple(tiles)

    @classmethod
    def parse(cls, text: str) -> Position:
        """The position of an ID, `2x2:3,1,0,2`, or of rows, `3 1/_ 2`."""
        if not isinstance(text, str):
            raise TypeError(f"a position's text is a str, not {type(text).__name__}")
        return cls(_notation.parse_rows(text))

    @classmethod
    def goal(cls, size: str | int = 4) -> Position:
        """The solved position of a size such as `4` or `"5x3"`."""
        width, height = _notation.parse_size(size)
        return unchecked(width, [*range(1, width * height), 0])

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return len(self._tiles) // self._width

    @property
    def size(self) -> str:
        """The width and height, such as `5x3`."""
        return f"{self.width}x{self.height}"

    @property
    def tiles(self) -> tuple[int, ...]:
        """The number on each cell."""
        return self._tiles

    @property
    def gap(self) -> int:
        """The cell that is empty."""
        return self._tiles.index(0)

    @property
    def id(self) -> str:
        return f"{self.size}:{','.join(map(str, self._tiles))}"

    @property
    def solved(self) -> bool:
        return self._tiles[:-1] == tuple(range(1, len(self._tiles)))

    @property
    def inversions(self) -> int:
        return len(self.inverted_pairs)

    @property
    def inverted_pairs(self) -> list[tuple[int, int]]:
        """Those with the larger number first, once the gap has gone right and then down."""
        row_end = self.gap - self.gap % self._width + self._width - 1
        cornered = self.slide(row_end).slide(len(self._tiles) - 1)
        return [pair for pair in combinations(cornered.tiles[:-1], 2) if pair[0] > pair[1]]

    @property
    def solvable(self) -> bool:
        return self.inversions % 2 == 0

    def moves_to(self, cell: int) -> str:
        """The moves that bring the gap to a cell in its row or column; none for any other."""
        if not 0 <= cell < len(self._tiles):
            raise IndexError(f"there is no cell {cell} on a {self.size} board")
        (y, x), (gap_y, gap_x) = divmod(cell, self._width), divmod(self.gap, self._width)
        if y == gap_y:
            return "L" * (x - gap_x) + "R" * (gap_x - x)
        return "U" * (y - gap_y) + "D" * (gap_y - y) if x == gap_x else ""

    def slide(self, cell: int) -> Position:
        """The position after that cell's tile is pushed towards the gap, if it is in line."""
        moves = self.moves_to(cell)
        return self.play(moves) if moves else self

    def play(self, moves: str) -> Position:
        """The position after moves such as `RRRDDL` or `R3D2L`, each the way that a tile goes."""
        tiles, width, height = list(self._tiles), self.width, self.height
        y, x = divmod(self.gap, width)
        for number, move in enumerate(_notation.expand_moves(moves), 1):
            gap = y * width + x
            x, y = x + SOURCES[move][0], y + SOURCES[move][1]
            if not (0 <= x < width and 0 <= y < height):
                raise FormatError(f"move {number} is {move}, but no tile can go that way")
            tiles[gap], tiles[y * width + x] = tiles[y * width + x], 0
        return unchecked(width, tiles)

    def __str__(self) -> str:
        digits = len(str(len(self._tiles) - 1))
        cells = [f"{tile or '.':>{digits}}" for tile in self._tiles]
        starts = range(0, len(cells), self._width)
        return "\n".join(" ".join(cells[start : start + self._width]) for start in starts)

    def __repr__(self) -> str:
        return f"Position.parse({self.id!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self._width, self._tiles) == (other._width, other._tiles)

    def __hash__(self) -> int:
        return hash((self._width, self._tiles))


Given = Position | str | Iterable[Iterable[int]]


def as_position(given: Given) -> Position:
    """Of a position, its text, or its rows, such as one board of `deal_many`."""
    if isinstance(given, Position):
        return given
    return Position.parse(given) if isinstance(given, str) else Position(given)


def unchecked(width: int, tiles: Iterable[int]) -> Position:
    """A position of tiles that are known to be right."""
    position = Position.__new__(Position)
    position._width, position._tiles = width, tuple(tiles)
    return position


MIRRORED_MOVES = str.maketrans("UDLR", "LRUD")


def mirrored(position: Position) -> Position:
    """Rows become columns, and the tiles are numbered anew so that the goal stays the goal."""
    width, height = position.width, position.height
    cells = [y * width + x for x in range(width) for y in range(height)]
    renumbered = {cell + 1: new + 1 for new, cell in enumerate(cells)}
    return unchecked(height, (renumbered.get(position.tiles[cell], 0) for cell in cells))


class Convention(NamedTuple):
    """Translates between the user's goal and moves and the engine's, the same in either direction.

    A board with the gap first is one with the gap last, turned half round and numbered backwards.
    """

    goal: str
    notation: str = "tile"

    def tiles(self, tiles: Iterable[int], cells: int) -> tuple[int, ...]:
        return tuple(-tile % cells if self.goal == "first" else tile for tile in tiles)

    def position(self, position: Position) -> Position:
        if self.goal == "last":
            return position
        return unchecked(position.width, self.tiles(position.tiles[::-1], len(position.tiles)))

    def moves(self, moves: str) -> str:
        opposite = (self.goal == "first") != (self.notation == "gap")
        return moves.translate(str.maketrans("UDLR", "DURL")) if opposite else moves
