"""A board in the game's style: a card for each tile, with cables that are ink once they are lit.

page/board.js draws the same picture in a browser, with the same measures.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from math import ceil, hypot
from typing import NamedTuple

from netcore._net.model.position import Position
from netcore._render.geometry import (
    Glyph,
    Line,
    Patch,
    Picture,
    Plan,
    Point,
    Polygon,
    Stamp,
    between,
    centred,
    dashes,
)

GROUND, TRAY, CARD, HATCH = "#E8DBC1", "#DACAAB", "#FDFAF3", "#D5C29C"
INK, RIM, CORE = "#1E2A47", "#746036", "#E5D4B1"
LAMP, SERVER = "#FFC94D", "#E5392F"
BARS = "#FFFFFF"  # in a grey book, an off-white would be too pale a tint to print
CUBE_FACES = "#F1E9D9", CARD, "#F7F2E6"

# These are the game's own measures, in sides of a square as large as the board's mean cell.
CABLE, RIM_WIDTH, GAP = 0.22, 0.036, 0.026
WALL, SEAM, HATCH_STEP, LARGEST_ICON = 0.1, 0.05, 0.2, 1.15
BEND_SEGMENTS = 12
CENTRE = (0.0, 0.0)


class Shape(NamedTuple):
    """A kind of cell. Each of the measures above is multiplied by `unit`."""

    polygon: Polygon
    unit: float
    cable: float  # the width of one

    @property
    def arm(self) -> float:
        """The distance from the centre to the middle of a side."""
        return hypot(*self.polygon.midpoints()[0])

    @property
    def icon(self) -> float:
        return min(2 * self.arm, LARGEST_ICON * self.unit)

    def desk(self, tile: int) -> Point:
        """Where a computer is. On a small tile it stands back, to show more of its cable."""
        cramped = min(max(12 * (0.49 - self.arm / self.unit), 0), 1)
        back = 0.36 if len(self.polygon.bits) == 3 else 0.2
        return between(CENTRE, self.polygon.midpoints(tile)[0], -back * cramped)


def as_played(position: Position, *, cards: bool = True) -> Picture:
    """The picture of a position. Without `cards`, only its network is drawn."""
    board = position.board
    plan, server = Plan(board.topology, board.tiles), board.topology.cell(*board.server)
    arrays = position.tiles, position.loose_ends, position.lit, position.locks, board.walls
    tiles, loose, lit, locks, walls = (array.ravel().tolist() for array in arrays)
    seams, unit = plan.seams(), round(plan.scale, 3)
    cable = CABLE * min(2.6 * min(polygon.inradius for polygon in plan.polygons), unit)
    faces = CUBE_FACES if board.tiling == "cube" else (CARD,)

    # Every rim is drawn before any core, so that hollow cables join without a line across them.
    layers: list[list[Stamp]] = [[] for _ in range(6)]
    for cell, polygon, x, y in plan.cells():
        if not tiles[cell]:
            continue
        shape = Shape(polygon, unit, cable)
        cables = partial(_cables, shape, tiles[cell], loose[cell], cell == server)
        glyphs = (
            _tray(shape) if cards else (),
            _card(shape, faces[cell % len(faces)], locks[cell]) if cards else (),
            _edges(shape, seams[cell], walls[cell]),
            cables(cable, INK if lit[cell] else RIM),
            () if lit[cell] else cables(cable - 2 * RIM_WIDTH * unit, CORE),
            _server(shape) if cell == server else _computer(shape, tiles[cell], lit[cell]),
        )
        for layer, glyph in zip(layers, glyphs, strict=True):
            if glyph:
                layer.append((glyph, x, y))
    stamps = [stamp for layer in layers for stamp in layer]
    return Picture(plan.width, plan.height, cable / 2, GROUND, stamps)


@cache
def _tray(shape: Shape) -> Glyph:
    """What lies under a card, and shows in the gaps."""
    return _rounded(shape.polygon, 0, GAP * shape.unit, TRAY)


@cache
def _card(shape: Shape, colour: str, locked: bool) -> Glyph:
    gap, radius = GAP * shape.unit, 0.2 * shape.polygon.inradius
    card = _rounded(shape.polygon, gap + radius, radius, colour)
    return (*card, *_hatching(_inset(shape.polygon, 3 * gap), shape.unit)) if locked else card


def _rounded(polygon: Polygon, inset: float, radius: float, colour: str) -> Glyph:
    """A thick stroke round a smaller polygon gives it round corners."""
    corners = _inset(polygon, inset).corners
    return Patch(corners, colour), Line((*corners, corners[0]), 2 * radius, colour)


def _inset(polygon: Polygon, distance: float) -> Polygon:
    return polygon.scaled(1 - distance / polygon.inradius)


def _hatching(polygon: Polygon, unit: float) -> Iterator[Line]:
    """The lines on which x + y is constant, each cut to the polygon."""
    step = HATCH_STEP * unit
    count = ceil(max(abs(x + y) for x, y in polygon.corners) / step)
    for level in (step * (number + 0.5) for number in range(-count, count)):
        ends = tuple(
            between(start, end, (level - sum(start)) / (sum(end) - sum(start)))
            for start, end in polygon.sides()
            if (sum(start) < level) != (sum(end) < level)
        )
        if ends:
            yield Line(ends, 0.042 * unit, HATCH)


@cache
def _edges(shape: Shape, seams: int, walls: int) -> Glyph:
    barriers = (
        Line((between(start, end, 0.15), between(start, end, 0.85)), WALL * shape.unit, INK)
        for start, end in shape.polygon.sides(walls)
    )
    return *dashes(shape.polygon, seams, SEAM * shape.unit, RIM), *barriers


@cache
def _cables(shape: Shape, tile: int, loose: int, server: bool, width: float, colour: str) -> Glyph:
    """Two cables make one bend, unless they start from the server. Others are straight spokes.

    A cable that meets nothing ends inside its card.
    """
    polygon, unit, arm = shape.polygon, shape.unit, shape.arm
    short = 1 - 0.14 * arm / unit - (GAP * unit + shape.cable / 2) / arm
    ends = [
        between(CENTRE, midpoint, short if bit & loose else 1)
        for bit, midpoint in zip(polygon.bits, polygon.midpoints(), strict=True)
        if bit & tile
    ]
    paths = [_bend(*ends)] if len(ends) == 2 and not server else [(CENTRE, end) for end in ends]
    return tuple(Line(path, width, colour) for path in paths)


def _bend(start: Point, end: Point) -> tuple[Point, ...]:
    """The quadratic Bézier curve whose control point is the centre."""
    if abs(start[0] * end[1] - start[1] * end[0]) < 1e-3:
        return start, end
    shares = (step / BEND_SEGMENTS for step in range(BEND_SEGMENTS + 1))
    return tuple(between(between(start, CENTRE, t), between(CENTRE, end, t), t) for t in shares)


@cache
def _computer(shape: Shape, tile: int, lit: bool) -> Glyph:
    if tile.bit_count() != 1:
        return ()
    size, desk = shape.icon, shape.desk(tile)
    width, height, radius = 0.45 * size, 0.4 * size, 0.11 * size
    rim = 0.062 * size if lit else RIM_WIDTH * shape.unit
    return (
        centred(width, height, INK if lit else RIM, radius, desk),
        centred(width - 2 * rim, height - 2 * rim, LAMP if lit else CORE, radius - rim, desk),
    )


@cache
def _server(shape: Shape) -> Glyph:
    size = shape.icon
    bars = (((-0.117 * size, y), (0.117 * size, y)) for y in (-0.125 * size, 0, 0.125 * size))
    return (
        centred(0.51 * size, 0.51 * size, SERVER, 0.1 * size),
        *(Line(bar, 0.056 * size, BARS) for bar in bars),
    )
