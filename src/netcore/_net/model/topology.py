"""The cells of a size: who borders whom, how their tiles turn, and where to draw them."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import product
from math import floor
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.model.size import Size
from netcore._net.model.tilings import BY_NAME, Cell
from netcore._shared.arrays import read_only

Place = tuple[int, int]
Points = NDArray[np.float64]
Tiles = NDArray[np.uint8]
Cells = TypeVar("Cells", int, NDArray[np.intp])

NO_TURN = 127  # in `steps_between`: the second tile is no turn of the first


class Topology:
    """Get one from `Topology.of("hexagonal-7x7")` or `board.topology`. Its arrays are read-only.

    A cell is a number: its place in the game ID. A side is its bit in a tile. Points are (x, y)
    with y downwards, on a scale where a cell's area is 1 on average.
    """

    def __init__(self, size: Size) -> None:
        self._size, self._graph, self._tiling = size, size.graph, BY_NAME[size.tiling]
        self._kinds = len(self._tiling.cells)

    @staticmethod
    def of(size: str | int | Size) -> Topology:
        return _topology(size if isinstance(size, Size) else Size.parse(size))

    @property
    def size(self) -> Size:
        """`str` gives it as an ID has it."""
        return self._size

    @property
    def tiling(self) -> str:
        return self._size.tiling

    @property
    def width(self) -> int:
        """In units."""
        return self._size.width

    @property
    def height(self) -> int:
        return self._size.height

    @property
    def wrap(self) -> bool:
        return self._size.wrap

    @cached_property
    def server(self) -> int:
        """Its cell, on a board without holes."""
        return self._graph.server()

    def __len__(self) -> int:
        return self._graph.area

    def __repr__(self) -> str:
        return f"Topology.of({str(self._size)!r})"

    def __eq__(self, other: object) -> bool:
        return self._size == other._size if isinstance(other, Topology) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._size)

    def __reduce__(self) -> tuple[Callable[[str], Topology], tuple[str]]:
        return Topology.of, (str(self._size),)

    def cell(self, x: int, y: int) -> int:
        """At a place: y is the row of units, and x counts cells along that row."""
        x, y = operator.index(x), operator.index(y)
        if not (0 <= x < self.width * self._kinds and 0 <= y < self.height):
            raise IndexError(f"there is no tile ({x}, {y}) on a {self._size} board")
        if not self._tiling.kind_by_kind:
            return y * self.width * self._kinds + x
        column, kind = divmod(x, self._kinds)
        return (kind * self.height + y) * self.width + column

    def place(self, cell: int) -> Place:
        """The way back from `cell`."""
        cell = operator.index(cell)
        if not 0 <= cell < len(self):
            raise IndexError(f"there is no cell {cell} on a {self._size} board")
        return _place(self._size, cell)

    # Who borders whom

    @cached_property
    def kinds(self) -> Tiles:
        """Each cell's place in its unit. Cells of one kind have the same polygon and sides."""
        return read_only(np.frombuffer(self._graph.kind, np.uint8))

    def sides(self, cell: int) -> tuple[int, ...]:
        """Their bits, going anticlockwise."""
        return self._cell(cell).sides

    @cached_property
    def neighbours(self) -> NDArray[np.int32]:
        """[cell, n]: the cell beyond the side whose bit is 2**n, or -1."""
        return read_only(np.where(self._leads_on, self._ends >> 3, np.int32(-1)))

    @cached_property
    def backs(self) -> Tiles:
        """[cell, n]: the bit that the same side has in that neighbour, or 0."""
        return read_only((self._leads_on << (self._ends & 7)).astype(np.uint8))

    def turned(self, cell: int, tile: int, steps: int = 1) -> int:
        """A tile in that cell after so many steps anticlockwise; clockwise if negative."""
        return _turned(self.sides(cell), int(tile), int(steps))

    def positions(self, cell: int, tile: int) -> tuple[int, ...]:
        """All the different values that turning gives a tile in that cell, in ascending order."""
        return _positions(self.sides(cell), int(tile))

    @cached_property
    def _ends(self) -> NDArray[np.int32]:
        return np.frombuffer(self._graph.across, np.int32).reshape(len(self), -1)

    @cached_property
    def _leads_on(self) -> NDArray[np.bool_]:
        inner = all_sides(self) & ~np.frombuffer(self._graph.border, np.uint8)
        return np.unpackbits(inner[:, None], 1, self._graph.ways, "little").view(np.bool_)

    # Where things are

    @cached_property
    def centres(self) -> Points:
        """[cell]: its (x, y)."""
        return read_only(self._unplaced_centres - self._origin)

    def polygon(self, cell: int) -> Points:
        """Its corners. Side k of `sides` runs from corner k to corner k + 1."""
        corners: Points = self.centres[cell] + self._outlines[self.kinds[cell]]
        return corners

    def midpoints(self, cell: int) -> Points:
        """Of its sides, where its cables end."""
        corners = self.polygon(cell)
        return (corners + np.roll(corners, -1, axis=0)) / 2

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom. The first two are 0."""
        right, bottom = (self._extremes[1] - self._origin).tolist()
        return 0.0, 0.0, right, bottom

    @cached_property
    def periods(self) -> Points:
        """The two vectors by which a wrapping board repeats: to the right, and downwards."""
        slide, _ = self._graph.layout()
        right = self._tiling.point(0, 0, 2 * self.width)
        return read_only(_points([right, self._tiling.point(0, self.height, slide)]))

    def cell_at(self, x: float, y: float) -> int | None:
        """The cell under a point. None off a bounded board; a wrapping one has no end."""
        tiling, point = self._tiling, complex(x, y) + complex(*self._origin)
        pitch = tiling.point(0, 1, 2)
        rows, columns = floor(point.imag / pitch.imag + 0.5), floor(point.real / pitch.real + 0.5)
        for row, column in product(range(rows - 1, rows + 2), range(columns - 1, columns + 2)):
            across = 2 * column + (row % 2 if tiling.slide else 0)
            for kind, cell in enumerate(tiling.cells):
                if _holds([tiling.point(corner, row, across) - point for corner in cell.corners]):
                    found = self._graph.find(row, across, kind)
                    if found >= 0 or self.wrap:
                        return max(found, ~found)
        return None

    def _cell(self, cell: int) -> Cell:
        return self._tiling.cells[self.kinds.item(cell)]

    @cached_property
    def _outlines(self) -> list[Points]:
        point, cells = self._tiling.point, self._tiling.cells
        return [_points([point(corner - c.centre) for corner in c.corners]) for c in cells]

    @cached_property
    def _unplaced_centres(self) -> Points:
        tiling = self._tiling
        pitch = tiling.point(0, 1, 1)
        across = 2 * np.arange(self.width)[:, None] + np.array(self._graph.layout()[1])[:, None]
        down = np.arange(self.height)[:, None, None]
        inside = np.array([tiling.point(cell.centre) for cell in tiling.cells])
        centres = across * pitch.real + 1j * down * pitch.imag + inside  # [row, column, kind]
        return _points(centres.transpose(2, 0, 1) if tiling.kind_by_kind else centres)

    @cached_property
    def _extremes(self) -> Points:
        ends: list[Points] = []
        for kind, outline in enumerate(self._outlines):
            centres = self._unplaced_centres[self.kinds == kind]
            ends += centres.min(0) + outline.min(0), centres.max(0) + outline.max(0)
        return np.array([np.min(ends, 0), np.max(ends, 0)])

    @property
    def _origin(self) -> Points:
        origin: Points = self._extremes[0]
        return origin


_topology = lru_cache(8)(Topology)


def places(topology: Topology, cells: ArrayLike) -> tuple[Place, ...]:
    """`Topology.place` of many cells at once."""
    x, y = _place(topology.size, np.asarray(cells, np.intp))
    return tuple(zip(x.tolist(), y.tolist(), strict=True))


def _place(size: Size, cell: Cells) -> tuple[Cells, Cells]:
    tiling = BY_NAME[size.tiling]
    kinds, units = len(tiling.cells), size.width * size.height
    if tiling.kind_by_kind:
        cell = cell % units * kinds + cell // units
    return cell % (size.width * kinds), cell // (size.width * kinds)


def all_sides(topology: Topology) -> Tiles:
    """For each cell, the sum of its sides' bits."""
    cells = BY_NAME[topology.tiling].cells
    return np.array([sum(cell.sides) for cell in cells], np.uint8)[topology.kinds]


def from_beyond(topology: Topology, sides: Tiles) -> Tiles:
    """The same sides as the cells beyond them have them. The last axis counts cells."""
    facing = np.zeros_like(sides)
    for way, (cells, backs) in enumerate(zip(topology.neighbours.T, topology.backs.T, strict=True)):
        facing |= (sides[..., cells] & backs != 0).view(np.uint8) << np.uint8(way)
    return facing


def steps_between(topology: Topology, tiles: Tiles, goals: Tiles) -> NDArray[np.int8]:
    """For each cell the shortest clockwise turn, negative for anticlockwise, or NO_TURN.

    It takes one board, or a stack of flat ones.
    """
    kinds = topology.kinds.reshape(tiles.shape) if tiles.size == len(topology) else topology.kinds
    return _steps(topology.tiling)[kinds, tiles, goals]


@cache
def _steps(tiling: str) -> NDArray[np.int8]:
    cells = BY_NAME[tiling].cells
    table = np.full((len(cells), 256, 256), NO_TURN, np.int8)
    for kind, (sides, _) in enumerate(cells):
        tiles = [tile for tile in range(256) if not tile & ~sum(sides)]
        for far in range(len(sides) // 2, -1, -1):  # the shortest is written last
            for steps in (-far, far):
                table[kind, tiles, [_turned(sides, tile, -steps) for tile in tiles]] = steps
    return table


@cache
def _positions(sides: tuple[int, ...], tile: int) -> tuple[int, ...]:
    return tuple(sorted({_turned(sides, tile, steps) for steps in range(len(sides))}))


def _turned(sides: tuple[int, ...], tile: int, steps: int) -> int:
    return sum(sides[(k + steps) % len(sides)] for k, bit in enumerate(sides) if tile & bit)


def _holds(corners: list[complex]) -> bool:
    """Whether 0 lies in a convex polygon that runs anticlockwise as it is drawn."""
    return all((corners[k - 1].conjugate() * end).imag < 1e-9 for k, end in enumerate(corners))


def _points(points: object) -> Points:
    """Rounded, so that squares' corners are exactly whole numbers."""
    return np.ascontiguousarray(points, complex).view(np.float64).reshape(-1, 2).round(12)
