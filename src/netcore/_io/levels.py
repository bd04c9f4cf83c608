"""One JSON document that a game's client loads as it is. docs/levels.schema.json describes it.

We write a level a line, so that a file of any length is written and read as a stream.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

import numpy as np

from netcore._io import columns
from netcore._io.about import About
from netcore._io.tables import LEVEL_KEYS
from netcore._net.model.batch import Batch, Chunk
from netcore._net.model.size import Size
from netcore._net.model.topology import Topology

VERSION = 2
DECIMALS = 4  # of a point, where a cell is about 1 across
COLUMN_OF = {key: key for key in LEVEL_KEYS} | {"solution": "solution_tiles"}

_ENCODER = json.JSONEncoder(separators=(",", ":"), default=list)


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


def _levels(batch: Batch) -> list[str]:
    keys = COLUMN_OF if np.isnat(batch.dates).all() else COLUMN_OF | {"date": "date"}
    rows = zip(*(columns.values(name, batch) for name in keys.values()), strict=True)
    return [_ENCODER.encode(dict(zip(keys, row, strict=True))) for row in rows]
