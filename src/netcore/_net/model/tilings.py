"""The nine tilings, each as the polygons of one unit. Who borders whom follows from those.

A board is rows of identical units. The names, the order of a unit's cells and the bit of each side
are those of hexapipes. Points are complex numbers here, with y upwards and polygons' sides of 1.
"""

from __future__ import annotations

from cmath import rect
from enum import IntFlag
from functools import cached_property
from itertools import product
from math import pi, radians, sin, sqrt
from typing import NamedTuple


class Side(IntFlag):
    """The bits of a square tile, and of its walls."""

    EAST = 1
    NORTH = 2
    WEST = 4
    SOUTH = 8


class Cell(NamedTuple):
    """One kind of cell. Side k has the bit `sides[k]`, and runs from corner k anticlockwise."""

    sides: tuple[int, ...]
    corners: tuple[complex, ...]

    @property
    def centre(self) -> complex:
        return sum(self.corners) / len(self.corners)

    @property
    def midpoints(self) -> list[complex]:
        ends = (*self.corners[1:], self.corners[0])
        return [(start + end) / 2 for start, end in zip(self.corners, ends, strict=True)]


class Link(NamedTuple):
    """Where a side leads."""

    down: int  # rows of units
    across: int  # half columns, since rows may be indented
    kind: int
    back: int  # the bit of the same side in that cell


class Tiling:
    """`pitch` is the step from a unit to the one on its right (real) and to the next row (imag).

    Odd rows are indented by half a column if there is a `slide`: the half columns by which the copy
    below a wrapping board stands to the right, with an even and an odd number of rows.
    """

    def __init__(
        self,
        *cells: Cell,
        pitch: complex,
        slide: tuple[int, int] | None = None,
        leans: bool = False,  # a wrapping board is a parallelogram
        outdented: tuple[int, ...] = (),  # kinds that odd rows take from the unit on the left
        kind_by_kind: bool = False,  # an ID lists all cells of one kind, then those of the next
    ) -> None:
        self.cells, self.pitch, self.slide = cells, pitch, slide
        self.leans, self.outdented, self.kind_by_kind = leans, outdented, kind_by_kind
        self.scale = sqrt(len(cells) / (pitch.real * pitch.imag))  # to a mean area of 1 a cell

    def point(self, corner: complex, down: int = 0, across: int = 0) -> complex:
        """A point of a unit, as it is drawn: scaled, and with y downwards."""
        unit = complex(across * self.pitch.real / 2, down * self.pitch.imag)
        return (unit + corner.conjugate()) * self.scale

    @cached_property
    def links(self) -> list[list[Link]]:
        """By kind and side. Two cells border each other where their sides share a midpoint."""
        sharing: dict[complex, list[Link]] = {}
        for down, column, (kind, cell) in product((-1, 0, 1), (-1, 0, 1), enumerate(self.cells)):
            across = 2 * column + (down if self.slide else 0)
            for bit, middle in zip(cell.sides, cell.midpoints, strict=True):
                link = Link(down, across, kind, bit)
                sharing.setdefault(_rounded(self.point(middle, down, across)), []).append(link)
        return [
            [
                link
                for middle in cell.midpoints
                for link in sharing[_rounded(self.point(middle))]
                if link[:3] != (0, 0, kind)
            ]
            for kind, cell in enumerate(self.cells)
        ]


def _rounded(point: complex) -> complex:
    return complex(round(point.real, 3), round(point.imag, 3))


def _towards(degrees: float, distance: float = 1) -> complex:
    return rect(distance, radians(degrees))


def _regular(centre: complex, facing: float, *sides: int) -> Cell:
    """A regular polygon whose first side faces that many degrees anticlockwise from the right."""
    count = len(sides)
    radius = 1 / (2 * sin(pi / count))
    corners = (centre + _towards(facing + 360 * (k - 0.5) / count, radius) for k in range(count))
    return Cell(sides, tuple(corners))


def _face(turn: float) -> Cell:
    """A cube's right face, turned about the corner that is nearest to the eye."""
    return Cell((1, 2, 4, 8), (_towards(30 + turn), 0, _towards(270 + turn), _towards(330 + turn)))


_TALL = sqrt(3) / 2  # a triangle's height, and the way from a hexagon's centre to its side
_THIRD = _TALL / 3  # from a triangle's centre to its side
_OCTAGON = 1 + sqrt(2)
_RHOMBI = 1 + 2 * _TALL
_TWIST = 2, 1

BY_NAME = {
    "square": Tiling(_regular(0, 0, 1, 2, 4, 8), pitch=1 + 1j),
    "hexagonal": Tiling(
        _regular(0, 0, 1, 2, 4, 8, 16, 32), pitch=complex(2 * _TALL, 1.5), slide=_TWIST
    ),
    "octagonal": Tiling(
        _regular(0, 0, 1, 2, 4, 8, 16, 32, 64, 128),
        _regular(_OCTAGON * (1 - 1j) / 2, 45, 2, 8, 32, 128),
        pitch=_OCTAGON * (1 + 1j),
        kind_by_kind=True,
    ),
    "triangular": Tiling(
        _regular(-0.5j * _THIRD, 30, 1, 4, 8),
        _regular(0.5j * _THIRD - 0.5, -30, 1, 2, 4),
        pitch=complex(1, _TALL),
        slide=_TWIST,
        leans=True,
    ),
    "etrat": Tiling(
        _regular(_towards(90, 0.5 + _THIRD), 30, 1, 4, 8),
        _regular(0, 0, 1, 2, 4, 8),
        _regular(_towards(270, 0.5 + _THIRD), -30, 1, 2, 4),
        pitch=complex(1, 1 + _TALL),
        slide=_TWIST,
    ),
    "snubsquare": Tiling(
        _regular(_towards(150, sqrt(0.5)), 15, 1, 2, 4, 8),
        _regular(_towards(75, 2 * _THIRD), -45, 1, 2, 4),
        _regular(_towards(15, 2 * _THIRD), 15, 1, 4, 8),
        _regular(_towards(300, sqrt(0.5)), -15, 1, 2, 4, 8),
        _regular(_towards(225, 2 * _THIRD), -15, 1, 2, 4),
        _regular(_towards(225, 4 * _THIRD), 45, 1, 4, 8),
        pitch=sqrt(2 + sqrt(3)) * (1 + 1j),
    ),
    "cube": Tiling(_face(0), _face(120), _face(240), pitch=complex(2 * _TALL, 1.5), slide=_TWIST),
    "trihexagonal": Tiling(
        _regular(0, 30, 1, 2, 4, 8, 16, 32),
        _regular(_towards(30, _TALL + _THIRD), 90, 2, 8, 32),
        _regular(_towards(330, _TALL + _THIRD), 30, 1, 4, 16),
        pitch=complex(2, 2 * _TALL),
        slide=(0, -1),
        outdented=(1, 2),
    ),
    "rhombitrihexagonal": Tiling(
        _regular(0, 0, 1, 2, 8, 16, 32, 128),
        _regular(_towards(0, _RHOMBI / 2), 0, 1, 4, 16, 64),
        _regular(_towards(30, 1 + 2 * _THIRD), 30, 2, 8, 64),
        _regular(_towards(60, _RHOMBI / 2), 60, 2, 8, 32, 128),
        _regular(_towards(90, 1 + 2 * _THIRD), 90, 4, 32, 128),
        _regular(_towards(120, _RHOMBI / 2), 30, 2, 8, 32, 128),
        pitch=complex(_RHOMBI, _RHOMBI * _TALL),
        slide=_TWIST,
        leans=True,
    ),
}
TILINGS = tuple(BY_NAME)  # a new one goes last: its place here is mixed into every seed
