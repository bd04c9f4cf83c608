"""Where everything in a picture of a board goes, on any tiling, and in which colour.

A picture is a list of stamps. A stamp puts a glyph, a few marks round a cell's centre, at a place;
so a format defines each glyph once, and needs to draw four kinds of mark and nothing else. The
smallest cell of a tiling has an area of 1, so that tilings look alike at one scale. y runs down.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from math import dist, hypot, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.board import Board, Grid
from netcore._net.model.position import Position
from netcore._net.model.topology import Topology, all_sides

BLACK, WHITE = "#000000", "#FFFFFF"

CABLE = 0.24
OUTLINE = 0.04  # of a cable that is not joined to the server
OVERLAP = 0.006  # a cable reaches this far into the next cell, or viewers would show a seam
BORDER, WALL, GRID = 0.07, 0.13, 0.028
LETTER = 0.3
LETTERS = "abcdefghkmnpqrstuvxyz23456789ABDEFGHJLRT"  # none is easily taken for another

Point = tuple[float, float]


class Palette(NamedTuple):
    paper: str
    grounds: tuple[str, str, str]  # by a polygon's shade
    grid: str
    hole: str
    soft: str
    ink: str
    accent: str


COLOUR = Palette(
    paper="#F6F1E7",
    grounds=("#FFFDF8", "#F3EBD9", "#E9DFC8"),
    grid="#D6CCB6",
    hole="#BDB39C",
    soft="#636977",
    ink="#1C2230",
    accent="#D2342A",
)
GREY = Palette(WHITE, (WHITE, WHITE, WHITE), "#BBBBBB", "#C8C8C8", "#666666", BLACK, BLACK)
PENCIL = GREY._replace(grid="#888888")
DISC = "#E2E2E2"  # a press holds no tint under a tenth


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
    """With round ends and bends."""

    points: tuple[Point, ...]
    width: float
    colour: str


class Letter(NamedTuple):
    """Centred on its stamp's place."""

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
    shade: int = 0  # sets a tiling's kinds of cell apart

    def sides(self, among: int = 255) -> Iterator[tuple[Point, Point]]:
        ends = zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True)
        return (side for bit, side in zip(self.bits, ends, strict=True) if bit & among)

    def midpoints(self, among: int = 255) -> list[Point]:
        return [_between(start, end, 0.5) for start, end in self.sides(among)]

    @property
    def area(self) -> float:
        return abs(sum(ax * by - ay * bx for (ax, ay), (bx, by) in self.sides())) / 2

    @property
    def inradius(self) -> float:
        return 2 * self.area / sum(dist(*side) for side in self.sides())

    def scaled(self, factor: float) -> Polygon:
        """Rounded, so that equal cells of different boards share their glyphs."""
        corners = tuple((round(x * factor, 5), round(y * factor, 5)) for x, y in self.corners)
        return self._replace(corners=corners)


class Plan:
    """Where the cells of a board lie. Holes that only shape its outline are left out."""

    def __init__(self, topology: Topology, tiles: Grid | None = None) -> None:
        self.topology = topology
        _, examples, self._kinds = np.unique(topology.kinds, True, True)
        self._polygons, scale = _polygons(topology, examples.tolist())
        self._shown = _inside(topology, tiles)

        centres = topology.centres * scale
        corners = [np.array(polygon.corners) for polygon in self._polygons]
        least = (centres + np.array([c.min(0) for c in corners])[self._kinds])[self._shown].min(0)
        most = (centres + np.array([c.max(0) for c in corners])[self._kinds])[self._shown].max(0)
        self._centres = centres - least
        self.width, self.height = (float(side) for side in (most - least).round(4))
        # Only on squares is it plain which sides of a wrapping board meet.
        self.lettered = topology.wrap and topology.tiling != "square"
        self.overhang = 1.4 * LETTER if self.lettered else WALL / 2

    def cells(self) -> Iterator[tuple[int, Polygon, float, float]]:
        shown = np.flatnonzero(self._shown)
        columns = (
            shown.tolist(),
            self._kinds[shown].tolist(),
            self._centres[shown].round(4).tolist(),
        )
        for cell, kind, (x, y) in zip(*columns, strict=True):
            yield cell, self._polygons[kind], x, y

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
        offsets = np.zeros((len(self._polygons), neighbours.shape[1], 2))
        for kind, polygon in enumerate(self._polygons):
            offsets[kind, [bit.bit_length() - 1 for bit in polygon.bits]] = polygon.midpoints()
        midpoints = self._centres[:, None] + offsets[self._kinds]
        backs = np.where(neighbours < 0, 0, np.log2(np.maximum(self.topology.backs, 1)).astype(int))
        apart = abs(midpoints - midpoints[neighbours, backs]).sum(2) > 0.01
        return list(_as_bits(apart & (neighbours >= 0)).tolist())


def _polygons(topology: Topology, examples: list[int]) -> tuple[list[Polygon], float]:
    """Of those cells, and the scale from the topology's lengths to theirs."""
    counts = sorted({len(topology.sides(cell)) for cell in examples}, reverse=True)
    polygons = []
    for kind, cell in enumerate(examples):
        bits, corners = topology.sides(cell), topology.polygon(cell) - topology.centres[cell]
        shade = counts.index(len(bits)) if len(counts) > 1 else kind
        polygons.append(Polygon(bits, tuple(map(tuple, corners.tolist())), shade))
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


def as_played(board: Board, tiles: Grid | None = None, palette: Palette = COLOUR) -> Picture:
    """The board as the game shows it: inked where it is joined to the server, else hollow."""
    plan, position = Plan(board.topology, board.tiles), Position(board, tiles)
    turned, lit = position.tiles.ravel().tolist(), position.lit.ravel().tolist()
    server = board.topology.cell(*board.server)
    pieces = [
        (_piece(polygon, turned[cell], lit[cell], cell == server, palette), x, y)
        for cell, polygon, x, y in plan.cells()
        if turned[cell]
    ]
    stamps = [*_grounds(plan, board, palette), *pieces, *_edges(plan, board, palette)]
    return Picture(plan.width, plan.height, WALL / 2, palette.paper, stamps)


def to_draw_in(board: Board, cables: Grid | None = None, gaps: Grid | None = None) -> Picture:
    """The board for a pencil, with each piece small on a disc; and any sides already decided."""
    plan, tiles = Plan(board.topology, board.tiles), board.tiles.ravel().tolist()
    server = board.topology.cell(*board.server)
    stamps = [*_grounds(plan, board, PENCIL), *_edges(plan, board, PENCIL)]
    if cables is not None and gaps is not None:
        stamps += [
            (pencilled(polygon, cables.item(cell), gaps.item(cell), PENCIL.soft), x, y)
            for cell, polygon, x, y in plan.cells()
        ]
    stamps += [
        (disc(polygon, tiles[cell], cell == server), x, y)
        for cell, polygon, x, y in plan.cells()
        if tiles[cell]
    ]
    if plan.lettered:
        stamps += _letters(plan, board)
    return Picture(plan.width, plan.height, plan.overhang, PENCIL.paper, stamps)


def _grounds(plan: Plan, board: Board, palette: Palette) -> Iterator[Stamp]:
    holes = (board.tiles.ravel() == 0).tolist()
    return ((ground(polygon, holes[cell], palette), x, y) for cell, polygon, x, y in plan.cells())


def _edges(plan: Plan, board: Board, palette: Palette) -> Iterator[Stamp]:
    borders, seams, walls = plan.borders(board.tiles), plan.seams(), board.walls.ravel().tolist()
    for cell, polygon, x, y in plan.cells():
        if borders[cell] or seams[cell] or walls[cell]:
            yield _edge(polygon, borders[cell], seams[cell], walls[cell], palette), x, y


def _letters(plan: Plan, board: Board) -> Iterator[Stamp]:
    """The two sides that meet across a wrapping board get one letter.

    Letters run along the top and then down the side, so one that must be used again is far away.
    """
    topology, seams, borders = plan.topology, plan.seams(), plan.borders(board.tiles)
    places = {
        (cell, bit): np.add((x, y), _outside(polygon, bit)).round(4).tolist()
        for cell, polygon, x, y in plan.cells()
        for bit in polygon.bits
        if bit & seams[cell] & ~borders[cell] and board.tiles.item(cell)
    }
    pairs = []
    for (cell, bit), (x, y) in places.items():
        side = cell, bit.bit_length() - 1
        far_x, far_y = places[topology.neighbours.item(side), topology.backs.item(side)]
        if (y, x) < (far_y, far_x):
            sideways = far_y - y < plan.height / 2
            pairs.append((sideways, y if sideways else x, (x, y), (far_x, far_y)))
    for (_, _, *ends), letter in zip(sorted(pairs), cycle(LETTERS)):
        yield from (((Letter(letter, LETTER, BLACK),), x, y) for x, y in ends)


def _outside(polygon: Polygon, bit: int) -> Point:
    ((ax, ay), (bx, by)), (x, y) = next(polygon.sides(bit)), polygon.midpoints(bit)[0]
    step = 0.65 * LETTER / hypot(bx - ax, by - ay)
    return x - (by - ay) * step, y + (bx - ax) * step


@cache
def ground(polygon: Polygon, hole: bool, palette: Palette) -> Glyph:
    corners = polygon.corners
    fill = Patch(corners, palette.hole if hole else palette.grounds[polygon.shade])
    return fill, Line((*corners, corners[0]), GRID, palette.grid)


@cache
def _edge(polygon: Polygon, border: int, seams: int, walls: int, palette: Palette) -> Glyph:
    """A seam is a border with a gap for the cable."""
    stubs = [
        Line((start, _between(start, end, 0.18)), 0.8 * BORDER, palette.soft)
        for side in polygon.sides(seams & ~border)
        for start, end in (side, side[::-1])
    ]
    return (
        *stubs,
        *(Line(side, BORDER, palette.ink) for side in polygon.sides(border)),
        *(Line(side, WALL, palette.soft) for side in polygon.sides(walls)),
    )


@cache
def _piece(polygon: Polygon, tile: int, lit: bool, server: bool, palette: Palette) -> Glyph:
    marks = [*_cables(polygon, tile, CABLE, palette.ink, OVERLAP)]
    if not lit:
        marks += _cables(polygon, tile, CABLE - 2 * OUTLINE, palette.grounds[0], 4 * OVERLAP)
    size = min(2 * polygon.inradius, 1.45)
    if server:
        marks += _server(size, palette)
    elif tile.bit_count() == 1:
        marks += _computer(size, lit, palette)
    return tuple(marks)


def _cables(polygon: Polygon, tile: int, width: float, colour: str, past: float) -> Iterator[Mark]:
    """Each is cut along its side, so that two which meet at an angle join cleanly."""
    yield _centred(width, width, colour, width / 2)
    for (start, end), (x, y) in zip(polygon.sides(tile), polygon.midpoints(tile), strict=True):
        length = hypot(x, y)
        ahead_x, ahead_y = x / length, y / length
        across_x, across_y = -ahead_y * width / 2, ahead_x * width / 2
        side_x, side_y = end[0] - start[0], end[1] - start[1]
        slide = width / 2 / (side_y * ahead_x - side_x * ahead_y)
        x, y = x + ahead_x * past, y + ahead_y * past
        ends = (x + side_x * slide, y + side_y * slide), (x - side_x * slide, y - side_y * slide)
        yield Patch(((across_x, across_y), *ends, (-across_x, -across_y)), colour)


def _computer(size: float, lit: bool, palette: Palette) -> Iterator[Box]:
    width, height, ink, blank = 0.58 * size, 0.5 * size, palette.ink, palette.grounds[0]
    yield _centred(width, height, ink, 0.1 * size)
    width, height = width - 2 * OUTLINE, height - 2 * OUTLINE
    if lit:
        yield _centred(0.36 * size, 0.28 * size, blank, 0.04 * size)
        return
    yield _centred(width, height, blank, 0.1 * size - OUTLINE)
    yield _centred(0.36 * size, 0.28 * size, ink, 0.04 * size)
    yield _centred(0.31 * size, 0.23 * size, blank, 0.02 * size)


def _server(size: float, palette: Palette) -> Iterator[Mark]:
    yield _centred(0.6 * size, 0.68 * size, palette.ink, 0.11 * size)
    yield _centred(0.54 * size, 0.62 * size, palette.accent, 0.085 * size)
    for y in (-0.155 * size, 0, 0.155 * size):
        yield Line(((-0.15 * size, y), (0.15 * size, y)), 0.055 * size, WHITE)


@cache
def disc(polygon: Polygon, tile: int, server: bool = False) -> Glyph:
    """Its arms stop short of the rim, so that nobody takes them for cables already drawn."""
    radius = min(max(0.54 * polygon.inradius, 0.27), 0.5)
    fill, ink = (BLACK, WHITE) if server else (DISC, BLACK)
    marks: list[Mark] = [_centred(2 * radius, 2 * radius, fill, radius)]
    for x, y in polygon.midpoints(tile):
        reach = 0.7 * radius / hypot(x, y)
        marks.append(Line(((0, 0), (x * reach, y * reach)), min(0.24 * radius, 0.08), ink))
    if tile.bit_count() == 1:
        marks.append(_centred(0.66 * radius, 0.66 * radius, ink, 0.12 * radius))
    return tuple(marks)


def pencilled(polygon: Polygon, cables: int, gaps: int, colour: str) -> Glyph:
    """What a solver writes: a line for a cable, and a cross on a side that has none."""
    lines = [Line(((0, 0), end), 0.1, colour) for end in polygon.midpoints(cables)]
    for x, y in polygon.midpoints(gaps):
        lines += (Line(((x - 0.09, y - d), (x + 0.09, y + d)), 0.05, colour) for d in (0.09, -0.09))
    return tuple(lines)


def _centred(width: float, height: float, colour: str, radius: float) -> Box:
    return Box(-width / 2, -height / 2, width, height, colour, radius)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
