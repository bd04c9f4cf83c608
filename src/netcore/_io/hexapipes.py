"""The JSON puzzles of hexapipes. Their tiles have our order and our bits."""

from math import ceil, floor, sqrt
from typing import Any

from netcore._net.model.board import Board
from netcore._net.model.grade import Grade
from netcore._net.model.size import MAX_SIDE, Size
from netcore._net.solve.verdict import solve
from netcore._shared.errors import FormatError

# A hexapipes puzzle has the width and height of a square board with about as many cells. These are
# the units that it has for each of those squares, on a bounded board and on a wrapping one.
_UNITS_PER_SQUARE = {
    "triangular": (sqrt(1 / 2), sqrt(1 / 2)),
    "cube": (0.67, 0.58),
    "trihexagonal": (sqrt(1 / 3), sqrt(1 / 3)),
    "snubsquare": (sqrt(1 / 6), sqrt(1 / 6)),
    "rhombitrihexagonal": (sqrt(1 / 6), sqrt(1 / 6)),
}


def game_id(puzzle: dict[str, Any]) -> str | None:
    """Takes a puzzle's keys out of a JSON object, or gives None if it is no puzzle."""
    if "grid" not in puzzle and "tiles" not in puzzle:
        return None
    wrap, tiles = puzzle.pop("wrap", None), puzzle.pop("tiles", None)
    if wrap not in (True, False, None):
        raise FormatError('"wrap" must be true or false', code="bad-json")
    tiling = str(puzzle.pop("grid", None) or "hexagonal").strip().lower()
    sides = _side(puzzle, "width"), _side(puzzle, "height")
    size = _size(tiling, *sides, wrap=bool(wrap))
    most = 16**size.digits - 1
    if not isinstance(tiles, list) or not all(_whole(tile, 0, most) for tile in tiles):
        raise FormatError(
            f'"tiles" must be a list of whole numbers from 0 to {most}', code="bad-json"
        )
    if wrap is None and len(tiles) == (torus := _size(tiling, *sides, wrap=True)).area:
        bounded = _board(size if len(tiles) == size.area else torus, tiles)
        return wrapping_if_that_helps(bounded, _board(torus, tiles)).id
    return _board(size, tiles).id


def wrapping_if_that_helps(bounded: Board, wrapping: Board) -> Board:
    """A board that does not say whether it wraps does so only if that gives it a solution."""
    impossible = (solve(board).grade is Grade.IMPOSSIBLE for board in (bounded, wrapping))
    return wrapping if next(impossible) and not next(impossible) else bounded


def _board(size: Size, tiles: list[float]) -> Board:
    if len(tiles) != size.area:
        raise FormatError(
            f"a {size} board has {size.area} tiles, but this one has {len(tiles)}", code="bad-json"
        )
    return Board(list(map(int, tiles)), size=size)


def _size(tiling: str, width: int, height: int, *, wrap: bool) -> Size:
    scale = _UNITS_PER_SQUARE.get(tiling, (1, 1))[wrap]
    if tiling == "rhombitrihexagonal" and not wrap:  # with room for the rim that hexapipes trims
        rim = (width + height) / (4 * width * height)
        columns, rows = (ceil(side * (rim + sqrt(1 / 6 + rim**2))) for side in (width, height))
    else:
        extra = tiling == "triangular" and not wrap
        columns, rows = (floor(side * scale + extra + 0.5) for side in (width, height))
    return Size(columns, height // 2 + 1 if tiling == "etrat" else rows, wrap, tiling).checked()


def _side(puzzle: dict[str, Any], name: str) -> int:
    if not _whole(puzzle.get(name), 1, MAX_SIDE):
        raise FormatError(f'"{name}" must be a whole number from 1 to {MAX_SIDE}', code="bad-json")
    return int(puzzle.pop(name))


def _whole(value: Any, least: int, most: int) -> bool:
    return type(value) in (int, float) and least <= value <= most and value == int(value)
