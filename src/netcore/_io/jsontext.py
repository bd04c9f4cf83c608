"""JSON: our own records, hexapipes puzzles, game IDs as strings, and lists of any of these."""

import json
from math import ceil, floor, sqrt
from typing import Any

from netcore._net.model.board import Board
from netcore._net.model.gameid import respell
from netcore._net.model.grade import Grade
from netcore._net.model.size import MAX_SIDE, Size
from netcore._net.solve.verdict import solve
from netcore._shared.errors import FormatError

_ID_KEYS = ("id", "game_id", "gameid", "board")
_OUR_KEYS = {"grade", "par", "solution"}
_HEXAPIPES_KEYS = {"grid", "width", "height", "wrap", "tiles"}

# A hexapipes puzzle has the width and height of a square board with about as many cells. These are
# the units that it has for each of those squares, on a bounded board and on a wrapping one.
_UNITS_PER_SQUARE = {
    "triangular": (sqrt(1 / 2), sqrt(1 / 2)),
    "cube": (0.67, 0.58),
    "trihexagonal": (sqrt(1 / 3), sqrt(1 / 3)),
    "snubsquare": (sqrt(1 / 6), sqrt(1 / 6)),
    "rhombitrihexagonal": (sqrt(1 / 6), sqrt(1 / 6)),
}


def loads(text: str) -> Any:
    """Keys come back in lower case."""
    try:
        return json.loads(text, object_pairs_hook=_folded)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " * ("\n" in text) + f"column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise FormatError(f"not valid JSON at {place}: {cause}", code="bad-json") from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply, or has too long a number"
        raise FormatError(message, code="bad-json") from None


def game_ids(value: Any) -> list[str]:
    if not isinstance(value, list):
        return [_game_id(value)]
    found = []
    for number, item in enumerate(value, 1):
        try:
            found.append(_game_id(item))
        except FormatError as error:
            raise error.within(f"item {number}", item=number) from None
    return found


def other_keys(value: Any) -> set[str]:
    """Those that say more than a board and its verdict."""
    records = [
        item for item in (value if isinstance(value, list) else [value]) if type(item) is dict
    ]
    others: set[str] = set()
    for record in records:
        boards = [key for key in _ID_KEYS if isinstance(record.get(key), str)][:1]
        board_keys = {*boards} if boards and "grid" not in record else _HEXAPIPES_KEYS
        others |= record.keys() - _OUR_KEYS - board_keys
    return others


def _game_id(item: Any) -> str:
    if isinstance(item, dict):
        named = [item[key] for key in _ID_KEYS if isinstance(item.get(key), str)]
        if "grid" in item or not named:
            return hexapipes_board(item).id
        item = named[0]
    if not isinstance(item, str):
        raise FormatError("this JSON is neither a game ID nor an object", code="not-an-id")
    return respell(item)[1]


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in pairs}


def hexapipes_board(puzzle: dict[str, Any]) -> Board:
    """Its tiles have our order and bits. By default it is hexagonal, and wraps only if it must."""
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
