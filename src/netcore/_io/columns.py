"""All that a table or a level can say of a solved board, a column at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.batch import Batch
from netcore._net.model.grade import GRADES
from netcore._net.model.idtext import write_ids
from netcore._net.model.levels import LEVELS
from netcore._net.solve.difficulty import DEPTH, RATING, STALLS, levels_of, rated
from netcore._render.prompt import prompt

Values = list[Any]  # one a board: a word, a number, a tile a byte, or None if it has none
Codes = NDArray[np.signedinteger[Any]]  # -1 if it has none

WORDS = {"grade": tuple(map(str, GRADES)), "level": LEVELS}
RATED = {"depth": DEPTH, "stalls": STALLS, "rating": RATING}


def values(name: str, batch: Batch) -> Values:
    return _COLUMNS[name](batch)


def codes(name: str, batch: Batch) -> Codes:
    """A column of numbers, or the places in WORDS of a column of words."""
    if name == "par":
        return batch.par
    if name == "grade":
        return batch.grades.view(np.int8)
    ratings = rated(batch).known_ratings
    return levels_of(batch.grades, ratings) if name == "level" else ratings[:, RATED[name]]


def lines(name: str, batch: Batch) -> bytearray:
    """`id` or `solution` as text, a line a board."""
    size = batch.size
    if name == "solution":
        return write_ids(_flat(batch.cells >> np.uint8(4 * size.digits)), None, size, b"")
    walls = None if batch.walls is None else _flat(batch.walls)
    return write_ids(_flat(batch.cells), walls, size, f"{size}:".encode())


def _flat(array: NDArray[Any]) -> NDArray[np.uint8]:
    return array.ravel().view(np.uint8)


def _decoded(name: str, batch: Batch) -> Values:
    found, words = codes(name, batch).tolist(), WORDS.get(name)
    if not words and min(found, default=0) >= 0:
        return list(found)
    return [None if code < 0 else words[code] if words else code for code in found]


def _each(grids: NDArray[np.uint8]) -> Values:
    return [grid.tobytes() for grid in grids]


def _if_solved(batch: Batch, found: Values) -> Values:
    return [None if par < 0 else one for par, one in zip(batch.par.tolist(), found, strict=True)]


_COLUMNS: dict[str, Callable[[Batch], Values]] = {
    **{name: partial(_decoded, name) for name in ("par", *WORDS, *RATED)},
    "id": lambda batch: lines("id", batch).decode().split(),
    "solution": lambda batch: _if_solved(batch, lines("solution", batch).decode().split()),
    "tiles": lambda batch: _each(batch.tiles),
    "solution_tiles": lambda batch: _if_solved(batch, _each(batch.solutions)),
    "walls": lambda batch: _each(batch.walls_on_both_sides),
    "server": lambda batch: list(map(batch.size.graph.server, _each(batch.tiles))),
    "size": lambda batch: [str(batch.size)] * len(batch),
    "section": lambda batch: [name or None for name in batch.sections],
    "date": lambda batch: [day and day.isoformat() for day in batch.dates.tolist()],
    "prompt": lambda batch: [prompt(batch.board(row)) for row in range(len(batch))],
    "tiling": lambda batch: [batch.size.tiling] * len(batch),
    "width": lambda batch: [batch.size.width] * len(batch),
    "height": lambda batch: [batch.size.height] * len(batch),
    "wrap": lambda batch: [batch.size.wrap] * len(batch),
}
