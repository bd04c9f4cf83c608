"""JSON of any length. The `json` module reads a value at a time, so a list is never held whole."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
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
    """Reads the list at the cursor. Whenever an item is given, the cursor is at the next one."""
    text.skip(_SPACE)
    text.at += 1
    while text.skip(_SPACE) != "]":
        item, mark = value(text), text.skip(_SPACE)
        if mark not in (",", "]"):
            raise _invalid(text, text.at, "Expecting ',' or ']'") if mark else _cut_short()
        text.at += mark == ","
        text.skip(_SPACE)
        yield item
    text.at += 1


def levels(text: Text) -> tuple[dict[str, Any], Iterable[Any]] | None:
    """The other keys and the "levels" of the object at the cursor, or None if it has no such list.

    Keys below the list are added once it has been read. The title and version never wait for that.
    """

    def listed() -> Iterator[Any]:
        try:
            yield from items(text)
            text.buffer, text.at = '{"levels":[]' + text.buffer[text.at :], 0
            document.update(lowered(value(text)))
        except FormatError as error:
            raise error.within("the levels file is damaged") from None

    if (document := _above_levels(text)) is None:
        return None
    return document, listed() if document.keys() >= {"title", "version"} else list(listed())


def _above_levels(text: Text) -> Any:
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
