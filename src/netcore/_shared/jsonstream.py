"""JSON of any length. The `json` module reads a value at a time, so a list is never held whole."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from netcore._shared.errors import FormatError
from netcore._shared.stream import Text
from netcore._shared.text import too_long

MAX_VALUE = 256 << 20  # room for the grid of a large board, indented

_SPACE = re.compile(r"[\s\ufeff]*")
_LEVELS = re.compile(r'"levels"\s*:\s*(?=\[)', re.IGNORECASE)
_REST_OF_NUMBER = re.compile(r"[0-9.eE+-]*\Z")
_DECODER = json.JSONDecoder()


def lowered(record: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): entry for key, entry in record.items()}


def value(text: Text) -> Any:
    """Reads the value at the cursor."""
    text.skip(_SPACE)
    while not (found := _decoded(text)):
        _more(text)
    text.move_to(found[1])
    return found[0]


def items(text: Text) -> Iterator[Any]:
    """Reads the list at the cursor, an item at a time."""
    text.skip(_SPACE)
    text.at += 1
    while text.skip(_SPACE) != "]":
        yield value(text)
        mark = text.skip(_SPACE)
        if mark not in (",", "]"):
            raise _invalid(text, text.at, "Expecting ',' or ']'") if mark else _cut_short()
        text.at += mark == ","
    text.at += 1


def keys_above_levels(text: Text) -> dict[str, Any] | None:
    """If the object at the cursor has a list of "levels", moves to it and gives the keys before."""
    text.skip(_SPACE)
    with suppress(FormatError):  # whoever reads the object will report it
        while True:
            for key in islice(_LEVELS.finditer(text.buffer, text.at), 100):
                # Only a key of the outermost object leaves so little to close.
                with suppress(ValueError, RecursionError):
                    above = json.loads(text.buffer[text.at : key.end()] + "[]}")
                    text.move_to(key.end())
                    return lowered(above)
            if _decoded(text):
                break
            _more(text)
    return None


def keys_below_levels(text: Text) -> dict[str, Any]:
    """Reads the rest of that object, once its list has been read."""
    text.buffer, text.at = '{"levels":[]' + text.buffer[text.at :], 0
    return lowered(value(text))


def _decoded(text: Text) -> tuple[Any, int] | None:
    """The value at the cursor and its end, or None if it has not all arrived."""
    try:
        found = _DECODER.raw_decode(text.buffer, text.at)
    except json.JSONDecodeError as error:
        if text.buffer.find("\n", error.pos) < 0:  # no word of JSON goes on past a line's end
            return None
        raise _invalid(text, error.pos, error.msg) from None
    except (RecursionError, ValueError):
        message = "this JSON is nested too deeply, or has too long a number"
        raise FormatError(message, code="bad-json") from None
    return None if _REST_OF_NUMBER.match(text.buffer, found[1]) else found


def _more(text: Text) -> None:
    if len(text.buffer) - text.at > MAX_VALUE:
        raise too_long("a JSON value", MAX_VALUE)
    if not text.more():
        raise _cut_short()


def _invalid(text: Text, at: int, cause: str) -> FormatError:
    if cause.startswith("Invalid control") and text.buffer[at] == "\n":
        cause = "a string is cut short"
    line = text.line + text.buffer.count("\n", text.at, at)
    message = f"not valid JSON on line {line}: {cause.removesuffix(' at')}"
    return FormatError(message, code="bad-json")


def _cut_short() -> FormatError:
    return FormatError("not valid JSON: it is cut short", code="bad-json")
