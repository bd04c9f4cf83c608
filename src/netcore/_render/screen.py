"""A board in the game's style: a card for each tile, with cables that are ink once they are lit.

page/board.js draws the same picture in a browser, with the same measures.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import ceil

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

GROUND, CARD, HATCH = "#EADFC9", "#FFFAF0", "#DCCFB2"
INK, RIM, CORE = "#1C2230", "#85795F", "#E9DEC6"
LAMP, SERVER, BARS = "#FFC845", "#E0372D", "#FFFFFF"

CABLE, RIM_WIDTH = 0.23, 0.04
HEAVIEST = 1.25  # lines and gaps grow by up to this factor on tilings with large cells
CARD_INSET, CARD_RADIUS = 0.033, 0.07
LOOSE_END = 0.075  # from the cap of a cable that meets nothing to its side
WALL, SEAM = 0.12, 0.05
HATCH_STEP = 0.22
BEND_SEGMENTS = 12
CENTRE = (0.0, 0.0)


def as_played(position: Position, *, cards: bool = True) -> Picture:
    """Without `cards`, only the network is drawn."""
    board = position.board
    plan, server = Plan(board.topology, board.tiles), board.topology.cell(*board.server)
    arrays = position.tiles, position.loose_ends, position.lit, position.locks, board.walls
    tiles, loose, lit, locks, walls = (array.ravel().tolist() for array in arrays)
    seams, weight = plan.seams(), round(min(plan.mean_area**0.25, HEAVIEST), 2)
    width = CABLE * weight

    # Every rim is drawn before any core, so that hollow cables join without a line across them.
    layers: list[list[Stamp]] = [[] for _ in range(5)]
    for cell, polygon, x, y in plan.cells():
        if not tiles[cell]:
            continue
        shape = polygon, tiles[cell], loose[cell], cell == server, width
        glyphs = (
            _card(polygon, locks[cell], weight) if cards else (),
            _edges(polygon, seams[cell], walls[cell]),
            _cables(*shape, 0, INK if lit[cell] else RIM),
            () if lit[cell] else _cables(*shape, RIM_WIDTH * weight, CORE),
            _server(polygon) if cell == server else _computer(polygon, tiles[cell], lit[cell]),
        )
        for layer, glyph in zip(layers, glyphs, strict=True):
            if glyph:
                layer.append((glyph, x, y))
    stamps = [stamp for layer in layers for stamp in layer]
    return Picture(plan.width, plan.height, width / 2, GROUND, stamps)


@cache
def _card(polygon: Polygon, locked: bool, weight: float) -> Glyph:
    """A thick stroke round a smaller polygon gives the card its round corners."""
    corners = _inset(polygon, CARD_INSET * weight + CARD_RADIUS).corners
    card = Patch(corners, CARD), Line((*corners, corners[0]), 2 * CARD_RADIUS, CARD)
    return (*card, *_hatching(_inset(polygon, 2.5 * CARD_INSET))) if locked else card


def _inset(polygon: Polygon, distance: float) -> Polygon:
    return polygon.scaled(1 - distance / polygon.inradius)


def _hatching(polygon: Polygon) -> Iterator[Line]:
    """The lines on which x + y is constant, each cut to the polygon."""
    count = ceil(max(abs(x + y) for x, y in polygon.corners) / HATCH_STEP)
    for level in (HATCH_STEP * (step + 0.5) for step in range(-count, count)):
        ends = tuple(
            between(start, end, (level - sum(start)) / (sum(end) - sum(start)))
            for start, end in polygon.sides()
            if (sum(start) < level) != (sum(end) < level)
        )
        if ends:
            yield Line(ends, 0.05, HATCH)


@cache
def _edges(polygon: Polygon, seams: int, walls: int) -> Glyph:
    barriers = (Line(side, WALL, RIM) for side in polygon.sides(walls))
    return *dashes(polygon, seams, SEAM, RIM), *barriers


@cache
def _cables(
    polygon: Polygon, tile: int, loose: int, server: bool, width: float, inset: float, colour: str
) -> Glyph:
    """Two cables make one bend, unless they start from the server. Others are straight spokes."""
    short = 1 - (width / 2 + LOOSE_END) / polygon.inradius
    ends = [
        between(CENTRE, midpoint, short if bit & loose else 1)
        for bit, midpoint in zip(polygon.bits, polygon.midpoints(), strict=True)
        if bit & tile
    ]
    paths = [_bend(*ends)] if len(ends) == 2 and not server else [(CENTRE, end) for end in ends]
    return tuple(Line(path, width - 2 * inset, colour) for path in paths)


def _bend(start: Point, end: Point) -> tuple[Point, ...]:
    """The quadratic Bézier curve whose control point is the centre."""
    if abs(start[0] * end[1] - start[1] * end[0]) < 1e-3:
        return start, end
    shares = (step / BEND_SEGMENTS for step in range(BEND_SEGMENTS + 1))
    return tuple(between(between(start, CENTRE, t), between(CENTRE, end, t), t) for t in shares)


def _icon_size(polygon: Polygon) -> float:
    return min(2 * polygon.inradius, 1.5)


@cache
def _computer(polygon: Polygon, tile: int, lit: bool) -> Glyph:
    if tile.bit_count() != 1:
        return ()
    size = _icon_size(polygon)
    width, height, radius = 0.46 * size, 0.4 * size, 0.12 * size
    rim = 0.06 * size if lit else RIM_WIDTH
    return (
        centred(width, height, INK if lit else RIM, radius),
        centred(width - 2 * rim, height - 2 * rim, LAMP if lit else CORE, radius - rim),
    )


@cache
def _server(polygon: Polygon) -> Glyph:
    size = _icon_size(polygon)
    bars = (((-0.11 * size, y), (0.11 * size, y)) for y in (-0.115 * size, 0, 0.115 * size))
    return (
        centred(0.48 * size, 0.48 * size, SERVER, 0.11 * size),
        *(Line(bar, 0.05 * size, BARS) for bar in bars),
    )
