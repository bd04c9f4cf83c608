"""Where everything in a picture of a board goes, and in which colour.

A picture is made of one shape only, the filled box with rounded corners, so a format has little to
do. A tile is 1 by 1, and y runs down. Tiles that look alike share a glyph, which a format defines
once and then stamps.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from netcore._formats.pictures import MAX_PICTURE_SIDE
from netcore._net.board import Board, Grid
from netcore._net.position import Position
from netcore._net.tile import OFFSETS, Side
from netcore._shared.errors import RequestError

PAPER = "#F6F1E7"
CARD = "#FFFDF8"
INK = "#1C2230"
SOFT = "#636977"
LINES = "#DDD5C4"
HATCH = "#CFC6B2"
RED = "#D2342A"
WHITE = "#FFFFFF"

MARGIN = 0.25  # round the tiles, for the border or the marks of a board that wraps
CABLE = 0.24
OUTLINE = 0.04
OVERLAP = 0.004  # a cable reaches this far into the next tile, or viewers would show a seam


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0.0


Glyph = tuple[Box, ...]


class Picture(NamedTuple):
    """To be drawn in this order, on a sheet that reaches MARGIN past the tiles."""

    width: int
    height: int
    under: list[Box]
    stamps: list[tuple[Glyph, int, int]]
    over: list[Box]


def as_played(board: Board, tiles: Grid | None = None, ground: str = CARD) -> Picture:
    """The board as the game shows it: inked where it is joined to the server, else hollow."""
    if max(board.width, board.height) > MAX_PICTURE_SIDE:
        raise RequestError(
            f"a picture's board has sides up to {MAX_PICTURE_SIDE},"
            f" not {board.width}x{board.height}"
        )
    position = Position(board, tiles)
    server = board.server
    stamps = [
        (piece(int(tile), position.lit.item(y, x), (x, y) == server, ground), x, y)
        for (y, x), tile in np.ndenumerate(position.tiles)
    ]
    under = _grid(board, ground, LINES, 0.025)
    return Picture(board.width, board.height, under, stamps, [*_edge(board), *_walls(board)])


def to_draw_in(board: Board) -> Picture:
    """The board for a pencil: each piece is small, in a corner of its square."""
    server = board.server
    stamps = [
        (_blank(int(tile), (x, y) == server), x, y) for (y, x), tile in np.ndenumerate(board.tiles)
    ]
    under = _grid(board, WHITE, HATCH, 0.022)
    return Picture(board.width, board.height, under, stamps, [*_edge(board), *_walls(board)])


@cache
def piece(tile: int, lit: bool = True, server: bool = False, ground: str = CARD) -> Glyph:
    if not tile:
        return (Box(0, 0, 1, 1, HATCH),)
    boxes = [*_cable(tile, CABLE, INK, OVERLAP)]
    if not lit:
        boxes += _cable(tile, CABLE - 2 * OUTLINE, ground, 5 * OVERLAP)
    if server:
        return (*boxes, *_server())
    return (*boxes, *_computer(lit, ground)) if tile.bit_count() == 1 else tuple(boxes)


@cache
def _blank(tile: int, server: bool) -> Glyph:
    if not tile:
        return piece(tile)
    small = [*_cable(tile, 0.26, INK, 0)]
    if tile.bit_count() == 1:
        small += _centred(0.66, 0.66, INK, 0.14), _centred(0.32, 0.32, WHITE, 0.04)
    centre = [_centred(0.06, 0.06, HATCH, 0.03)]
    if server:
        centre = [_scaled(box, 0.48, 0.33) for box in _server()]
    return (*centre, *(_scaled(box, 0.34, 0.085) for box in small))


def _cable(tile: int, width: float, colour: str, overlap: float) -> Iterator[Box]:
    yield _centred(width, width, colour, width / 2)
    length, edge = 0.5 + overlap, 0.5 - width / 2
    for side in Side(tile):
        start = 0.5 if sum(OFFSETS[side]) > 0 else -overlap
        across = side in Side.EAST | Side.WEST
        yield Box(
            *((start, edge, length, width) if across else (edge, start, width, length)), colour
        )


def _computer(lit: bool, ground: str) -> Iterator[Box]:
    yield _centred(0.58, 0.5, INK, 0.1)
    if not lit:
        yield _centred(0.58 - 2 * OUTLINE, 0.5 - 2 * OUTLINE, ground, 0.1 - OUTLINE)
        yield _centred(0.36, 0.28, INK, 0.04)
    yield _centred(0.36, 0.28, ground, 0.04) if lit else _centred(0.31, 0.23, ground, 0.02)


def _server() -> Iterator[Box]:
    yield _centred(0.6, 0.68, INK, 0.11)
    yield _centred(0.54, 0.62, RED, 0.085)
    for y in (0.33, 0.475, 0.62):
        yield Box(0.32, y, 0.24, 0.05, WHITE, 0.025)
        yield Box(0.615, y - 0.01, 0.07, 0.07, WHITE, 0.035)


def _grid(board: Board, ground: str, colour: str, line: float) -> list[Box]:
    """The lines of a board that wraps run on past its edge."""
    width, height, past = board.width, board.height, 0.8 * MARGIN * board.wrap
    return [
        Box(0, 0, width, height, ground),
        *(Box(x - line / 2, -past, line, height + 2 * past, colour) for x in range(width + 1)),
        *(Box(-past, y - line / 2, width + 2 * past, line, colour) for y in range(height + 1)),
    ]


def _edge(board: Board) -> Iterator[Box]:
    """A solid border, or dashes with a gap for each cable if the board wraps."""
    width, height, line = board.width, board.height, 0.06
    if not board.wrap:
        yield from (Box(x, -line, line, height + 2 * line, INK) for x in (-line, width))
        yield from (Box(-line, y, width + 2 * line, line, INK) for y in (-line, height))
        return
    dash, line = 0.4, 0.04
    for x in range(width + 1):
        left, right = max(x - dash / 2, -line / 2), min(x + dash / 2, width + line / 2)
        yield from (Box(left, y - line / 2, right - left, line, SOFT) for y in (0, height))
    for y in range(height + 1):
        top, bottom = max(y - dash / 2, -line / 2), min(y + dash / 2, height + line / 2)
        yield from (Box(x - line / 2, top, line, bottom - top, SOFT) for x in (0, width))


def _walls(board: Board) -> Iterator[Box]:
    """A wall on the seam of a board that wraps shows on both edges."""
    half, walls = 0.055, board.walls
    upright = np.hstack([walls & Side.WEST.value, walls[:, -1:] & Side.EAST.value])
    level = np.vstack([walls & Side.NORTH.value, walls[-1:] & Side.SOUTH.value])
    for y, x in np.argwhere(upright).tolist():
        yield Box(x - half, y - half, 2 * half, 1 + 2 * half, SOFT, half)
    for y, x in np.argwhere(level).tolist():
        yield Box(x - half, y - half, 1 + 2 * half, 2 * half, SOFT, half)


def _centred(width: float, height: float, colour: str, radius: float) -> Box:
    return Box((1 - width) / 2, (1 - height) / 2, width, height, colour, radius)


def _scaled(box: Box, scale: float, shift: float) -> Box:
    x, y, width, height, colour, radius = box
    return Box(
        x * scale + shift, y * scale + shift, width * scale, height * scale, colour, radius * scale
    )
