"""Where the cells of a board lie on any tiling, and the marks that its pictures are made of.

A picture is a list of stamps. A stamp puts a glyph, a few marks round a cell's centre, at a place;
so a format defines each glyph once, and needs to draw four kinds of mark and nothing else. The
smallest cell of a tiling has an area of 1, so that tilings look alike at one scale. y runs down.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import dist, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.board import Grid
from netcore._net.model.topology import Topology, all_sides

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0.0


class Patch(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Line(NamedTuple):
    """A stroke with round ends and bends."""

    points: tuple[Point, ...]
    width: float
    colour: str


class Letter(NamedTuple):
    """A letter that is centred on its stamp's place."""

    text: str
    size: float
    colour: str


Mark = Box | Patch | Line | Letter
Glyph = tuple[Mark, ...]
Stamp = tuple[Glyph, float, float]


class Picture(NamedTuple):
    """The cells reach from (0, 0) to (width, height), and ink as far as `overhang` past that."""

    width: float
    height: float
    overhang: float
    paper: str
    stamps: list[Stamp]


class Polygon(NamedTuple):
    """A kind of cell, about its centre."""

    bits: tuple[int, ...]
    corners: tuple[Point, ...]

    def sides(self, among: int = 255) -> Iterator[tuple[Point, Point]]:
        ends = zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True)
        return (side for bit, side in zip(self.bits, ends, strict=True) if bit & among)

    def midpoints(self, among: int = 255) -> list[Point]:
        return [between(start, end, 0.5) for start, end in self.sides(among)]

    @property
    def area(self) -> float:
        return abs(sum(ax * by - ay * bx for (ax, ay), (bx, by) in self.sides())) / 2

    @property
    def inradius(self) -> float:
        return 2 * self.area / sum(dist(*side) for side in self.sides())

    def scaled(self, factor: float) -> Polygon:
        """The corners are rounded, so that equal cells of any board share their glyphs."""
        corners = tuple((round(x * factor, 5), round(y * factor, 5)) for x, y in self.corners)
        return self._replace(corners=corners)


class Plan:
    """Where the cells of a board lie. Holes that only shape its outline are left out."""

    def __init__(self, topology: Topology, tiles: Grid | None = None) -> None:
        self.topology = topology
        _, examples, self._kinds = np.unique(topology.kinds, True, True)
        self.polygons, self.scale = _polygons(topology, examples.tolist())
        self._shown = _inside(topology, tiles)

        centres = topology.centres * self.scale
        corners = [np.array(polygon.corners) for polygon in self.polygons]
        least = (centres + np.array([c.min(0) for c in corners])[self._kinds])[self._shown].min(0)
        most = (centres + np.array([c.max(0) for c in corners])[self._kinds])[self._shown].max(0)
        self._centres = centres - least
        self.width, self.height = (float(side) for side in (most - least).round(4))

    def cells(self) -> Iterator[tuple[int, Polygon, float, float]]:
        shown = np.flatnonzero(self._shown)
        columns = (
            shown.tolist(),
            self._kinds[shown].tolist(),
            self._centres[shown].round(4).tolist(),
        )
        for cell, kind, (x, y) in zip(*columns, strict=True):
            yield cell, self.polygons[kind], x, y

    def has_holes(self, tiles: Grid) -> bool:
        """Whether a picture shows a cell without a tile."""
        return not tiles.ravel()[self._shown].all()

    def borders(self, tiles: Grid) -> list[int]:
        """For each tile, its sides that have no tile beyond them."""
        filled = np.append(tiles.ravel() != 0, False)  # the neighbour -1 is the last
        empty = _as_bits(~filled[self.topology.neighbours] & filled[:-1, None])
        return list((empty & all_sides(self.topology)).tolist())

    def seams(self) -> list[int]:
        """For each cell, its sides that lead across a wrapping board."""
        neighbours = self.topology.neighbours
        if not self.topology.wrap:
            return [0] * len(neighbours)
        offsets = np.zeros((len(self.polygons), neighbours.shape[1], 2))
        for kind, polygon in enumerate(self.polygons):
            offsets[kind, [bit.bit_length() - 1 for bit in polygon.bits]] = polygon.midpoints()
        midpoints = self._centres[:, None] + offsets[self._kinds]
        backs = np.where(neighbours < 0, 0, np.log2(np.maximum(self.topology.backs, 1)).astype(int))
        apart = abs(midpoints - midpoints[neighbours, backs]).sum(2) > 0.01
        return list(_as_bits(apart & (neighbours >= 0)).tolist())


def _polygons(topology: Topology, examples: list[int]) -> tuple[list[Polygon], float]:
    """The polygons of those cells, and the scale from the topology's lengths to theirs."""
    polygons = []
    for cell in examples:
        bits, corners = topology.sides(cell), topology.polygon(cell) - topology.centres[cell]
        polygons.append(Polygon(bits, tuple(map(tuple, corners.tolist()))))
    scale = 1 / sqrt(min(polygon.area for polygon in polygons))
    return [polygon.scaled(scale) for polygon in polygons], scale


def _inside(topology: Topology, tiles: Grid | None) -> NDArray[np.bool_]:
    """All cells but the holes that can be reached from the edge through other holes."""
    inside = np.ones(len(topology), bool)
    if tiles is None or topology.wrap or tiles.all() or not tiles.any():
        return inside
    holes = set(np.flatnonzero(tiles.ravel() == 0).tolist())
    around = {hole: topology.neighbours[hole][topology.neighbours[hole] >= 0] for hole in holes}
    reached = [hole for hole in holes if len(around[hole]) < len(topology.sides(hole))]
    holes.difference_update(reached)
    for hole in reached:
        further = holes.intersection(around[hole].tolist())
        holes -= further
        reached += further
    inside[reached] = False
    return inside


def _as_bits(flags: NDArray[np.bool_]) -> Grid:
    return np.packbits(flags, axis=1, bitorder="little")[:, 0]


def centred(width: float, height: float, colour: str, radius: float, at: Point = (0, 0)) -> Box:
    return Box(at[0] - width / 2, at[1] - height / 2, width, height, colour, radius)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def dashes(polygon: Polygon, sides: int, width: float, colour: str) -> list[Line]:
    """The sign of a side that wraps: a dash from each corner, with a gap for the cable."""
    return [
        Line((start, between(start, end, 0.18)), width, colour)
        for side in polygon.sides(sides)
        for start, end in (side, side[::-1])
    ]
