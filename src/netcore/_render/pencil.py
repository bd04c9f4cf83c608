"""A board for paper: a grid with each piece small and pale, and the lines that a solver adds."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from math import hypot

import numpy as np

from netcore._net.model.board import Board, Grid
from netcore._net.model.topology import Topology
from netcore._render.geometry import (
    Glyph,
    Letter,
    Line,
    Mark,
    Patch,
    Picture,
    Plan,
    Point,
    Polygon,
    Stamp,
    centred,
    dashes,
)

BLACK, WHITE = "#000000", "#FFFFFF"
PIECE, GRID, HOLE, WALL = "#999999", "#BBBBBB", "#DDDDDD", "#555555"

GRID_WIDTH, BORDER_WIDTH, WALL_WIDTH, CABLE_WIDTH = 0.02, 0.06, 0.13, 0.11
LETTER = 0.3
LETTERS = "abcdefghkmnpqrstuvxyz23456789ABDEFGHJLRT"  # none is easily taken for another


def is_lettered(topology: Topology) -> bool:
    """Only on squares is it plain which sides of a wrapping board meet."""
    return topology.wrap and topology.tiling != "square"


def overhang(topology: Topology) -> float:
    """How far the ink of a picture reaches past its cells."""
    return 1.4 * LETTER if is_lettered(topology) else WALL_WIDTH / 2


def to_draw_in(board: Board, cables: Grid | None = None, gaps: Grid | None = None) -> Picture:
    """The puzzle, with a line on each side in `cables` and a cross on each side in `gaps`."""
    plan, tiles = Plan(board.topology, board.tiles), board.tiles.ravel().tolist()
    server = board.topology.cell(*board.server)
    stamps = [
        *_grid(plan, board),
        *((piece(p, tiles[cell], cell == server), x, y) for cell, p, x, y in plan.cells()),
    ]
    if cables is not None and gaps is not None:
        stamps += [
            (pencilled(polygon, cables.item(cell), gaps.item(cell), BLACK), x, y)
            for cell, polygon, x, y in plan.cells()
        ]
    if is_lettered(board.topology):
        stamps += _letters(plan, board)
    return _picture(plan, stamps)


def solved(board: Board, solution: Grid) -> Picture:
    """The grid as a solver leaves it, without the given pieces."""
    plan, tiles = Plan(board.topology, board.tiles), solution.ravel().tolist()
    server = board.topology.cell(*board.server)
    cables = ((_drawn(p, tiles[cell], cell == server), x, y) for cell, p, x, y in plan.cells())
    return _picture(plan, [*_grid(plan, board), *cables])


def _picture(plan: Plan, stamps: list[Stamp]) -> Picture:
    inked = [stamp for stamp in stamps if stamp[0]]
    return Picture(plan.width, plan.height, overhang(plan.topology), WHITE, inked)


def _grid(plan: Plan, board: Board) -> Iterator[Stamp]:
    holes, walls = (board.tiles.ravel() == 0).tolist(), board.walls.ravel().tolist()
    borders, seams = plan.borders(board.tiles), plan.seams()
    for cell, polygon, x, y in plan.cells():
        yield outline(polygon, holes[cell]), x, y
    for cell, polygon, x, y in plan.cells():
        yield _edges(polygon, borders[cell], seams[cell], walls[cell]), x, y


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
def outline(polygon: Polygon, hole: bool = False) -> Glyph:
    line = Line((*polygon.corners, polygon.corners[0]), GRID_WIDTH, GRID)
    return (Patch(polygon.corners, HOLE), line) if hole else (line,)


@cache
def _edges(polygon: Polygon, border: int, seams: int, walls: int) -> Glyph:
    return (
        *dashes(polygon, seams & ~border, 0.8 * BORDER_WIDTH, WALL),
        *(Line(side, BORDER_WIDTH, BLACK) for side in polygon.sides(border)),
        *(Line(side, WALL_WIDTH, WALL) for side in polygon.sides(walls)),
    )


def _reach(polygon: Polygon) -> float:
    """The length of a given piece's arms. Those of a cell with many sides need more to be read."""
    return min(max(0.4 * polygon.inradius, 0.19), 0.36)


def _server_ring(polygon: Polygon) -> Glyph:
    outer = _reach(polygon) + 0.11
    inner = outer - 0.04
    return centred(2 * outer, 2 * outer, BLACK, outer), centred(2 * inner, 2 * inner, WHITE, inner)


@cache
def piece(polygon: Polygon, tile: int, server: bool = False) -> Glyph:
    """Its arms stop far short of the sides, so that nobody takes them for cables already drawn."""
    reach = _reach(polygon)
    marks: list[Mark] = [*_server_ring(polygon)] if server else []
    for x, y in polygon.midpoints(tile):
        share = reach / hypot(x, y)
        marks.append(Line(((0, 0), (x * share, y * share)), 0.06, PIECE))
    if tile.bit_count() == 1:
        marks.append(centred(reach, reach, PIECE, 0.2 * reach))
    return tuple(marks)


@cache
def _drawn(polygon: Polygon, tile: int, server: bool) -> Glyph:
    marks: list[Mark] = [*_server_ring(polygon)] if server else []
    marks += pencilled(polygon, tile, 0, BLACK)
    if tile.bit_count() == 1:
        side = 1.3 * _reach(polygon)
        marks.append(centred(side, side, BLACK, 0.2 * side))
    return tuple(marks)


def pencilled(polygon: Polygon, cables: int, gaps: int, colour: str) -> Glyph:
    """What a solver writes: a line for a cable, and a cross on a side that has none."""
    lines = [Line(((0, 0), end), CABLE_WIDTH, colour) for end in polygon.midpoints(cables)]
    for x, y in polygon.midpoints(gaps):
        lines += (Line(((x - 0.08, y - d), (x + 0.08, y + d)), 0.04, colour) for d in (0.08, -0.08))
    return tuple(lines)
