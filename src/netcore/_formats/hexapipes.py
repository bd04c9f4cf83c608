"""A board as hexapipes keeps it in JSON. Its square tiles have the same bits as ours."""

from typing import Any

import numpy as np

from netcore._net.board import Board
from netcore._net.size import MAX_SIDE
from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt


def board(puzzle: dict[str, Any]) -> Board:
    grid = puzzle.get("grid")
    if not isinstance(grid, str):
        raise FormatError('this JSON has neither an "id" nor a hexapipes "grid"')
    if grid.strip().lower() != "square":
        raise FormatError(f"this hexapipes puzzle has a {excerpt(grid)} grid; we read only square")
    width, height = _side(puzzle, "width"), _side(puzzle, "height")
    wrap, tiles = puzzle.get("wrap") or False, puzzle.get("tiles")
    if wrap not in (True, False):
        raise FormatError('"wrap" must be true or false')
    if not isinstance(tiles, list) or not all(_whole(tile, 0, 15) for tile in tiles):
        raise FormatError('"tiles" must be a list of whole numbers from 0 to 15')
    if len(tiles) != width * height:
        raise FormatError(
            f"a {width}x{height} board has {width * height} tiles, but this one has {len(tiles)}"
        )
    return Board(np.array(tiles, np.uint8).reshape(height, width), wrap=wrap)


def _side(puzzle: dict[str, Any], name: str) -> int:
    if not _whole(puzzle.get(name), 1, MAX_SIDE):
        raise FormatError(f'"{name}" must be a whole number from 1 to {MAX_SIDE}')
    return int(puzzle[name])


def _whole(value: Any, least: int, most: int) -> bool:
    return type(value) in (int, float) and least <= value <= most and value == int(value)
