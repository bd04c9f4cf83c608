"""One JSON document that a game's client loads as it is. docs/levels.schema.json describes it.

We write a level a line, so that a file of any length is written and read as a stream.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from netcore._io import columns, jsontext
from netcore._io.about import About, stored_about
from netcore._io.tables import LEVEL_KEYS
from netcore._net.model.batch import Batch, Chunk
from netcore._shared import text
from netcore._shared.errors import FormatError

VERSION = 1
COLUMN_OF = {key: key for key in LEVEL_KEYS} | {"solution": "solution_tiles"}

_ENCODER = json.JSONEncoder(separators=(",", ":"), default=list)
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OUR_TOP = re.compile(
    rf'(\{{"title":{_STRING},"version":[0-9]+,"levels":\[)\n(?=\{{"id":|\Z)'.encode()
)
_LEVELS_KEY = re.compile(rf'\{{(?:(?!"id")(?:{_STRING}|[^"]))*?"levels"\s*:\s*\[', re.IGNORECASE)


def render(chunk: Chunk) -> bytes:
    return ",\n".join(chunk.listed(_levels)).encode()


def write(file: BinaryIO, rendered: Iterable[bytes], title: str) -> None:
    file.write(f'{{"title":{json.dumps(title)},"version":{VERSION},"levels":['.encode())
    for number, lines in enumerate(filter(None, rendered)):
        file.writelines([b",\n" if number else b"\n", lines])
    file.write(b"\n]}\n")


def is_levels(top: str) -> bool:
    return bool(_LEVELS_KEY.match(top))


def read(runs: Iterator[bytes]) -> tuple[About, Iterable[bytes], bool]:
    """Its title, its levels as JSON Lines, and whether those are all that it holds."""
    first = next(runs)
    if top := _OUR_TOP.match(first):
        about = _about(jsontext.loads(f"{text.to_str(top[1])}]}}"))
        return about, _lines(chain([first[top.end() :]], runs)), True
    document = jsontext.loads(text.unwrapped(text.document(chain([first], runs))))
    about, levels = _about(document), document.get("levels")
    if not isinstance(levels, list):
        raise FormatError('its "levels" is missing, or is not a list', code="bad-json")
    lines = "".join(f"{_ENCODER.encode(level)}\n" for level in levels).encode()
    return about, [lines] if lines else [], document.keys() <= {"title", "version", "levels"}


def _levels(batch: Batch) -> list[str]:
    rows = zip(*(columns.values(name, batch) for name in COLUMN_OF.values()), strict=True)
    return [_ENCODER.encode(dict(zip(COLUMN_OF, row, strict=True))) for row in rows]


def _about(document: dict[str, Any]) -> About:
    return stored_about("the levels file", document, VERSION)


def _lines(runs: Iterable[bytes]) -> Iterator[bytes]:
    """A file that was cut at the end of a line must not pass for a whole one."""
    closed = False
    for run in runs:
        if closed and run.strip():
            raise FormatError("the levels file goes on after its end", code="damaged")
        above, _, last = run.rstrip().rpartition(b"\n")
        if last.strip() == b"]}":
            run, closed = above + b"\n", True
        if run.strip():
            yield run.replace(b"},\n", b"}\n")
    if not closed:
        raise FormatError("the levels file is damaged: it is cut short", code="damaged")
