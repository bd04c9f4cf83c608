"""JSON: our own records, hexapipes puzzles, game IDs as strings, and lists of any of these."""

import json
from typing import Any

from netcore._formats import hexapipes
from netcore._net.gameid import respell
from netcore._shared.errors import FormatError

_ID_KEYS = ("id", "game_id", "gameid", "board")
_OUR_KEYS = {"grade", "par", "solution"}
_HEXAPIPES_KEYS = {"grid", "width", "height", "wrap", "tiles"}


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
        others |= record.keys() - _OUR_KEYS - (_HEXAPIPES_KEYS if "tiles" in record else {*boards})
    return others


def _game_id(item: Any) -> str:
    if isinstance(item, dict):
        named = [item[key] for key in _ID_KEYS if isinstance(item.get(key), str)]
        if "grid" in item or not named:
            return hexapipes.board(item).id
        item = named[0]
    if not isinstance(item, str):
        raise FormatError("this JSON is neither a game ID nor an object", code="not-an-id")
    return respell(item)[1]


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in pairs}
