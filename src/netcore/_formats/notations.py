"""Boards that come with no size: a task of puzzle-pipes.com, and a drawing in box characters."""

import re
from math import isqrt
from textwrap import dedent

import numpy as np

from netcore._net.board import Board
from netcore._net.grade import Grade
from netcore._net.size import Size
from netcore._net.solve import solve
from netcore._shared.errors import FormatError

_GLYPHS = (" ╶╵└╴─┘┴╷┌│├┐┬┤┼", " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋", " ╶╵╰╴─╯┴╷╭│├╮┬┤┼")  # by tile
_TILES = {glyph: tile for glyphs in _GLYPHS for tile, glyph in enumerate(glyphs)}
_DRAWN = re.compile(f"[{''.join(_TILES)}\r]+")
_ENDS = re.compile("[╶╵╴╷╺╹╸╻]")
_TASK = re.compile(r"(?:(?:var )?task\b)?[\W_]{0,9}([0-9a-f]{16,})[\W_]{0,9}", re.IGNORECASE)


def is_task(text: str) -> bool:
    found = _TASK.fullmatch(text)
    return bool(found and isqrt(len(found[1])) ** 2 == len(found[1]))


def task_id(text: str) -> str:
    found = _TASK.fullmatch(text)
    tiles = [int(digit, 16) for digit in (found[1] if found else "")]
    return _id(tiles, isqrt(len(tiles)))


def is_drawn(line: str) -> bool:
    return not line.isspace() and bool(_DRAWN.fullmatch(line))


def drawing_id(drawing: str) -> str:
    """A character a tile, and a space for a hole."""
    if not _ENDS.search(drawing):
        raise FormatError("this drawing has no computer, so it is no board", code="not-an-id")
    rows = dedent("\n".join(drawing.splitlines())).split("\n")
    width = max(len(row.rstrip()) for row in rows)
    for number, row in enumerate(rows, 1):
        if len(row) < width:
            raise FormatError(
                f"row {number} of the drawing has {len(row)} tiles, but another has {width}",
                code="uneven-rows",
                row=number,
            )
    return _id([_TILES[glyph] for row in rows for glyph in row[:width]], width)


def _id(tiles: list[int], width: int) -> str:
    """Neither says whether it wraps. It does if it has no solution otherwise."""
    size = Size(width, len(tiles) // width).checked()
    grid = np.array(tiles, np.uint8).reshape(size.array_shape)
    bounded = Board(grid)
    return (Board(grid, wrap=True) if solve(bounded).grade is Grade.IMPOSSIBLE else bounded).id
