"""Solves boards again, and compares the outcome with what their source says of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from netcore._formats import records, tables
from netcore._net.batch import Batch
from netcore._net.chunk import Chunk
from netcore._net.grade import GRADES, Grade
from netcore._net.solve import judge
from netcore._packs.reading import Part
from netcore._shared.errors import FormatError
from netcore._shared.text import to_str

Claims = list[str]  # grade, par and solution, or the first of them, as TSV spells them

_NAMES = ("grade", "par", "solution")
_UNKNOWN = GRADES.index(Grade.UNKNOWN)


def check(part: Part, timeout: float, *, lanes: bool = True) -> Chunk:
    """Gives the boards as solved now, and records each difference as one of the part's faults."""
    fresh = part.chunk.map(partial(judge, timeout=timeout, sieve=lanes))
    for index, claims in _claims(part, fresh):
        truth = _spelt(fresh, index)
        if claims[:1] != [Grade.UNKNOWN] and (difference := _difference(claims, truth)):
            part.fault(index, difference)
    return fresh


def _difference(claims: Claims, truth: Claims) -> str | None:
    if truth[0] == Grade.UNKNOWN:
        return "the solver ran out of time, so nothing is confirmed"
    for name, said, found in zip(_NAMES, claims, truth, strict=False):
        if said != found:
            what = "is wrong" if name == "solution" else f"is given as {said[:20]}, but is {found}"
            return f"its {name} {what}"
    return None


def _claims(part: Part, fresh: Chunk) -> Iterator[tuple[int, Claims]]:
    """Those of each board that a comparison in bulk does not clear."""
    if not len(fresh):
        return
    if part.text is None or part.places is None:
        solved = {batch.shape: batch for batch in fresh.batches}
        differs = part.chunk.column(lambda batch: _differs(batch, solved[batch.shape]))
        for index in np.flatnonzero(differs).tolist():
            yield index, _spelt(part.chunk, index)
        return
    text = bytes(part.text)
    timed_out = any((batch.grades == _UNKNOWN).any() for batch in fresh.batches)
    if timed_out or text not in map(partial(tables.render_chunk, chunk=fresh), tables.TEXT_FORMATS):
        lines = text.split(b"\n")
        for index, place in enumerate(part.places.tolist()):
            yield index, _written(to_str(lines[place]).strip().lower())


def _differs(stored: Batch, fresh: Batch) -> NDArray[np.bool_]:
    differs: NDArray[np.bool_] = (stored.grades != fresh.grades) | (stored.par != fresh.par)
    if not np.array_equal(stored.cells, fresh.cells):
        differs |= (stored.cells != fresh.cells).any(axis=(1, 2))
    return differs


def _spelt(chunk: Chunk, index: int) -> Claims:
    batch, row = chunk.locate(index)
    return tables.render("tsv", batch[row : row + 1]).decode().split()[1:]


def _written(line: str) -> Claims:
    """What a row gives from its grade on. A bare game ID claims nothing."""
    if line.startswith("{"):
        try:
            record = records.loads(line.removesuffix(","))
        except FormatError as error:
            return [str(error)]
        given = [record[name] for name in takewhile(record.__contains__, _NAMES)]
        return ["-" if value is None else str(value) for value in given]
    fields = [field.strip("\"' ") or "-" for field in re.split(r" *[\t,;|] *| +", line)]
    start = next((at for at, field in enumerate(fields) if field in GRADES), len(fields))
    return fields[start : start + len(_NAMES)]
