"""A board as hexapipes keeps it in JSON. Its tiles have the same order and bits as ours."""

from math import ceil, floor, sqrt
from typing import Any

from netcore._net.board import Board
from netcore._net.grade import Grade
from netcore._net.size import MAX_SIDE, Size
from netcore._net.solve import solve
from netcore._shared.errors import FormatError

# A file's width and height are those of a square board with about as many cells. These are the
# units that it has for each of those squares, on a bounded board and on a wrapping one.
_UNITS_PER_SQUARE = {
    "triangular": (sqrt(1 / 2), sqrt(1 / 2)),
    "cube": (0.67, 0.58),
    "trihexagonal": (sqrt(1 / 3), sqrt(1 / 3)),
    "snubsquare": (sqrt(1 / 6), sqrt(1 / 6)),
    "rhombitrihexagonal": (sqrt(1 / 6), sqrt(1 / 6)),
}


def board(puzzle: dict[str, Any]) -> Board:
    """A puzzle that names no grid is hexagonal. One that does not say wraps only if it must."""
    if "grid" not in puzzle and "tiles" not in puzzle:
        raise FormatError(
            'this JSON has neither an "id" nor the "tiles" of a hexapipes puzzle', code="bad-json"
        )
    wrap, tiles = puzzle.get("wrap"), puzzle.get("tiles")
    if wrap not in (True, False, None):
        raise FormatError('"wrap" must be true or false', code="bad-json")
    size = _size(puzzle, bool(wrap))
    most = 16**size.digits - 1
    if not isinstance(tiles, list) or not all(_whole(tile, 0, most) for tile in tiles):
        raise FormatError(
            f'"tiles" must be a list of whole numbers from 0 to {most}', code="bad-json"
        )
    could_wrap = wrap is None and len(tiles) == _size(puzzle, True).area
    if could_wrap and (
        len(tiles) != size.area or solve(_board(size, tiles)).grade == Grade.IMPOSSIBLE
    ):
        size = _size(puzzle, True)
    return _board(size, tiles)


def _board(size: Size, tiles: list[float]) -> Board:
    if len(tiles) != size.area:
        raise FormatError(
            f"a {size} board has {size.area} tiles, but this one has {len(tiles)}", code="bad-json"
        )
    return Board(list(map(int, tiles)), size=size)


def _size(puzzle: dict[str, Any], wrap: bool) -> Size:
    tiling = str(puzzle.get("grid") or "hexagonal").strip().lower()
    width, height = _side(puzzle, "width"), _side(puzzle, "height")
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
    return int(puzzle[name])


def _whole(value: Any, least: int, most: int) -> bool:
    return type(value) in (int, float) and least <= value <= most and value == int(value)
