"""One JSON document that a game's client loads as it is. docs/levels.schema.json describes it.

We write a level a line, so that a file of any length is written and read as a stream.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

import numpy as np

from netcore._io import columns, jsontext
from netcore._io.about import About, stored_about
from netcore._io.tables import LEVEL_KEYS
from netcore._net.model.batch import Batch, Chunk
from netcore._net.model.size import Size
from netcore._net.model.topology import Topology
from netcore._shared import text
from netcore._shared.errors import FormatError

VERSION = 2
DECIMALS = 4  # of a point, where a cell is about 1 across
COLUMN_OF = {key: key for key in LEVEL_KEYS} | {"solution": "solution_tiles"}

_ENCODER = json.JSONEncoder(separators=(",", ":"), default=list)
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OUR_TOP = re.compile(
    rf'(\{{"title":{_STRING},"version":[0-9]+,"levels":\[)\n(?=\{{"id":|\Z)'.encode()
)
_LEVELS_KEY = re.compile(
    rf'\{{\s*"grids"|\{{(?:(?!"id")(?:{_STRING}|[^"]))*?"levels"\s*:\s*\[', re.IGNORECASE
)


def render(chunk: Chunk) -> tuple[bytes, list[Size]]:
    """A line for each level, and the sizes whose grids those need."""
    sizes = [batch.size for batch in chunk.batches if len(batch)]
    return ",\n".join(chunk.listed(_levels)).encode(), sizes


def write(file: BinaryIO, rendered: Iterable[tuple[bytes, list[Size]]], about: About) -> None:
    """The grids come last, since a stream's sizes are known only at its end."""
    top = _ENCODER.encode({"title": about.title, "version": VERSION, **about.matter})
    file.write(f'{top[:-1]},"levels":['.encode())
    used: set[Size] = set()
    for lines, sizes in rendered:
        if lines:
            file.writelines([b",\n" if used else b"\n", lines])
            used.update(sizes)
    grids = {str(size): grid(Topology.of(size)) for size in sorted(used)}
    file.write(f'\n],"grids":{_ENCODER.encode(grids)}}}\n'.encode())


def grid(topology: Topology) -> dict[str, Any]:
    """All that a client needs to draw the cells of a size and to turn their tiles."""

    def rounded(points: Any) -> Any:
        return (np.round(points, DECIMALS) + 0.0).tolist()  # adding 0 turns -0 into 0

    def cell(number: int) -> dict[str, Any]:
        # The topology goes round a cell anticlockwise, and a client's turn is clockwise.
        bits, ends = topology.sides(number)[::-1], rounded(topology.midpoints(number)[::-1])
        beyond = [topology.neighbours.item(number, bit.bit_length() - 1) for bit in bits]
        return {
            "centre": rounded(topology.centres[number]),
            "polygon": rounded(np.roll(topology.polygon(number)[::-1], 1, axis=0)),
            "sides": [
                {
                    "bit": bit,
                    "neighbour": None if other < 0 else other,
                    "back": topology.backs.item(number, bit.bit_length() - 1) or None,
                    "end": end,
                }
                for bit, other, end in zip(bits, beyond, ends, strict=True)
            ],
        }

    return {
        "extent": rounded(topology.bounds[2:]),
        "periods": rounded(topology.periods) if topology.wrap else None,
        "cells": [cell(number) for number in range(len(topology))],
    }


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
    return (
        about,
        [lines] if lines else [],
        document.keys() <= {"title", "version", "levels", "grids"},
    )


def _levels(batch: Batch) -> list[str]:
    keys = COLUMN_OF if np.isnat(batch.dates).all() else COLUMN_OF | {"date": "date"}
    rows = zip(*(columns.values(name, batch) for name in keys.values()), strict=True)
    return [_ENCODER.encode(dict(zip(keys, row, strict=True))) for row in rows]


def _about(document: dict[str, Any]) -> About:
    return stored_about("the levels file", document, VERSION)


def _lines(runs: Iterable[bytes]) -> Iterator[bytes]:
    """A file that was cut at the end of a line must not pass for a whole one."""
    closed = False
    for run in runs:
        if closed and run.strip():
            raise FormatError("the levels file goes on after its end", code="damaged")
        above, _, last = run.rstrip().rpartition(b"\n")
        if last.strip() == b"]}" or (last.startswith(b'],"grids"') and last.endswith(b"}}")):
            run, closed = above + b"\n", True
        if run.strip():
            yield run.replace(b"},\n", b"}\n")
    if not closed:
        raise FormatError("the levels file is damaged: it is cut short", code="damaged")
