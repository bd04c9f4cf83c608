"""Solves boards again, and compares the outcome with what their source says of them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from functools import partial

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

Claims = dict[str, str]  # those of grade, par and solution that are given, as TSV spells them

_NAMES = ("grade", "par", "solution")
_VERDICT = re.compile(r"([a-z]+|-) [0-9]+ [0-9a-f]{4,}")
_UNKNOWN = GRADES.index(Grade.UNKNOWN)


def check(part: Part, timeout: float, *, lanes: bool = True, header: str = "") -> Chunk:
    """Gives the boards as solved now, and records each difference as one of the part's faults."""
    fresh = part.chunk.map(partial(judge, timeout=timeout, sieve=lanes))
    for index, claims in _claims(part, fresh, header):
        timed_out = claims.get("grade") == Grade.UNKNOWN
        if not timed_out and (difference := _difference(claims, _spelt(fresh, index))):
            part.fault(index, difference)
    return fresh


def _difference(claims: Claims, truth: Claims) -> str | None:
    if truth["grade"] == Grade.UNKNOWN:
        return "the solver ran out of time, so nothing is confirmed"
    for name, found in truth.items():
        said = claims.get(name, found).removesuffix(".0")  # pandas, in a column with blanks
        if said != found:
            what = "is wrong" if name == "solution" else f"is given as {said[:20]}, but is {found}"
            return f"its {name} {what}"
    return None


def _claims(part: Part, fresh: Chunk, header: str) -> Iterator[tuple[int, Claims]]:
    """Those of each board that a comparison in bulk does not clear."""
    if not len(fresh):
        return
    if part.text is None or part.places is None:
        solved = {batch.size: batch for batch in fresh.batches}
        differs = part.chunk.column(lambda batch: _differs(batch, solved[batch.size]))
        for index in np.flatnonzero(differs).tolist():
            yield index, _spelt(part.chunk, index)
        return
    text = bytes(part.text)
    timed_out = any((batch.grades == _UNKNOWN).any() for batch in fresh.batches)
    if timed_out or text not in map(partial(tables.render_chunk, chunk=fresh), tables.TEXT_FORMATS):
        lines = text.split(b"\n")
        for index, place in enumerate(part.places.tolist()):
            yield index, _written(to_str(lines[place]).lower(), header.lower())


def _differs(stored: Batch, fresh: Batch) -> NDArray[np.bool_]:
    differs: NDArray[np.bool_] = (stored.grades != fresh.grades) | (stored.par != fresh.par)
    if not np.array_equal(stored.cells, fresh.cells):
        differs |= (stored.cells != fresh.cells).reshape(len(fresh), -1).any(axis=1)
    return differs


def _spelt(chunk: Chunk, index: int) -> Claims:
    batch, row = chunk.locate(index)
    fields = tables.render("tsv", batch[row : row + 1]).decode().split()
    return dict(zip(_NAMES, fields[1:], strict=True))


def _written(line: str, header: str) -> Claims:
    """What a row says of its board. A bare game ID claims nothing."""
    if line.lstrip().startswith("{"):
        try:
            record = records.loads(line.strip().removesuffix(","))
        except FormatError as error:
            return {"grade": str(error)}
        return {n: "-" if record[n] is None else str(record[n]) for n in _NAMES if n in record}
    return _under_header(line, header) or _in_our_order(line)


def _under_header(line: str, header: str) -> Claims:
    separator = max("\t,;|", key=header.count)
    if separator not in header or separator not in line:
        return {}
    try:
        names, fields = (
            [field.strip("' ") or "-" for field in row]
            for text in (header, line)
            for row in csv.reader([text], delimiter=separator, skipinitialspace=True)
        )
    except csv.Error:  # such as the very long fields of a large board
        return {}
    row = dict(zip(names, fields, strict=False))
    aligned = len(fields) == len(names)  # files that were joined may differ in their columns
    return {name: row[name] for name in _NAMES if aligned and name in row}


def _in_our_order(line: str) -> Claims:
    """From the grade on. A misspelt one is known by the par and the solution that follow it."""
    fields = [field.strip("\"' ") or "-" for field in re.split(r" *[\t,;|] *| +", line.strip())]
    for at, field in enumerate(fields):
        given = fields[at : at + len(_NAMES)]
        if field in GRADES or _VERDICT.fullmatch(" ".join(given)):
            return dict(zip(_NAMES, given, strict=False))
    return {}
