"""JSON: our own records, hexapipes puzzles, game IDs as strings, and lists of any of these."""

import json
from typing import Any

from netcore._formats import hexapipes
from netcore._net.gameid import respell
from netcore._shared.errors import FormatError

_ID_KEYS = ("id", "game_id", "gameid", "board")


def loads(text: str) -> Any:
    """Keys come back in lower case."""
    try:
        return json.loads(text, object_pairs_hook=_folded)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " * ("\n" in text) + f"column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise FormatError(f"not valid JSON at {place}: {cause}") from None
    except (RecursionError, ValueError):
        raise FormatError("this JSON is nested too deeply, or has too long a number") from None


def game_ids(value: Any) -> list[str]:
    if not isinstance(value, list):
        return [_game_id(value)]
    found = []
    for number, item in enumerate(value, 1):
        try:
            found.append(_game_id(item))
        except FormatError as error:
            raise FormatError(f"item {number}: {error}") from None
    return found


def _game_id(item: Any) -> str:
    if isinstance(item, dict):
        named = [item[key] for key in _ID_KEYS if isinstance(item.get(key), str)]
        if "grid" in item or not named:
            return hexapipes.board(item).id
        item = named[0]
    if not isinstance(item, str):
        raise FormatError("this JSON is neither a game ID nor an object")
    return respell(item)[1]


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in pairs}
