"""What a source says beside its boards: whether it is true, and whether a rewrite would lose it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from netcore._formats import jsontext, rows, tables
from netcore._formats.lines import Parsed
from netcore._net.batch import Batch, Chunk
from netcore._net.grade import GRADES, Grade
from netcore._net.solve import judge
from netcore._shared.errors import FormatError
from netcore._shared.table import Table, is_remark
from netcore._shared.text import excerpt, to_str

Claims = dict[str, str]  # those of grade, par and solution that are given, as TSV spells them

VERDICT_COLUMNS = ("grade", "par", "solution")

_VERDICT = re.compile(r"([a-z]+|-) [0-9]+ [0-9a-f]{4,}")
_UNKNOWN = GRADES.index(Grade.UNKNOWN)
_DECIMAL_COMMA = re.compile(r'(?<=[\t;|"])([0-9]+),0+(?=[\t;|"]|$)')
_ID, _GRADE = rb"[a-z0-9-]++:[0-9a-fvh]++", "|".join(GRADES).encode()
_AS_WE_WRITE = re.compile(
    rb"(?:%b(?:[\t,](?:%b)[\t,][0-9-]*+[\t,][0-9a-f-]*+)?\n" % (_ID, _GRADE)
    + rb'|\{"id":"%b","grade":"\w++","par":\w++,"solution":[\w"]++\}\n)*+' % _ID
)


class Checker:
    """Records each difference as one of a part's faults, and which columns it has met."""

    def __init__(self, timeout: float, *, lanes: bool = True) -> None:
        self._judge = partial(judge, timeout=timeout, sieve=lanes)
        self.checked: set[str] = set()
        self.unchecked: set[str] = set()

    def __call__(self, part: Parsed) -> Chunk:
        """Gives the boards as solved now."""
        fresh = part.chunk.map(self._judge)
        if part.rows:
            self.unchecked.update(_other_columns(part.rows.table))
        for index, claims in self._claims(part, fresh) if len(fresh) else ():
            self.checked.update(claims)
            timed_out = claims.get("grade") == Grade.UNKNOWN
            if not timed_out and (difference := _difference(claims, _spelt(fresh, index))):
                part.fault(index, difference)
        return fresh

    def _claims(self, part: Parsed, fresh: Chunk) -> Iterator[tuple[int, Claims]]:
        """Those of each board that a comparison in bulk does not clear."""
        if part.rows is None or part.places is None:
            self.checked.update(VERDICT_COLUMNS)
            solved = {batch.size: batch for batch in fresh.batches}
            differs = part.chunk.column(lambda batch: _differs(batch, solved[batch.size]))
            for index in np.flatnonzero(differs).tolist():
                yield index, _spelt(part.chunk, index)
            return
        text = bytes(part.rows.text)
        if not any((batch.grades == _UNKNOWN).any() for batch in fresh.batches):
            for form in tables.TEXT_FORMATS:
                if text == tables.render_chunk(form, fresh):
                    self.checked.update(() if form == "ids" else VERDICT_COLUMNS)
                    return
        lines = to_str(text).lower().split("\n")
        for index, place in enumerate(part.places.tolist()):
            line = lines[place]
            if line.lstrip().startswith("{"):
                self.unchecked.update(_other_keys(line))
            yield index, _written(line, part.rows.table)


def surplus(part: Parsed) -> str | None:
    """The first thing in a part's text that writing its boards again would not bring back."""
    if part.rows is None or part.places is None or _AS_WE_WRITE.fullmatch(part.rows.text):
        return None
    table, with_boards = part.rows.table, set(part.places.tolist())
    if others := _other_columns(table):
        return f"its column {excerpt(others[0])}"
    if any(problem.code == "heading" for _, problem in part.problems):
        return "its headings and totals"
    for number, line in enumerate(to_str(part.rows.text).split("\n")):
        if number not in with_boards:
            if is_remark(line) and rows.SIGNS.data(line) and line.strip("─━ "):
                return f"the board in the comment {excerpt(line)}"
        elif others := _other_keys(line) if "{" in line else _other_cells(line, table):
            return f"the {excerpt(others[0])} beside a board"
    return None


def _other_columns(table: Table) -> list[str]:
    own = (*VERDICT_COLUMNS, "", "id" if table.column is None else table.names[table.column])
    return [name for name in table.names if name not in own and len(table.names) > 1]


def _other_keys(line: str) -> list[str]:
    try:
        return sorted(jsontext.other_keys(jsontext.loads(line.strip().removesuffix(","))))
    except FormatError:
        return [line]


def _other_cells(line: str, table: Table) -> list[str]:
    line = _DECIMAL_COMMA.sub(r"\1", line)
    cells = table.cells(line)
    if table.column is not None and len(cells) == len(table.names):
        return [cell for name, cell in zip(table.names, cells, strict=True) if cell and not name]
    if rows.looks_like_board(line) and not rows.looks_like_id(line):
        return []  # a task, or the top of a drawing
    fields = (field.strip("\"' \ufeff>") for field in re.split(r"[\t,;|]", line))
    others = [word for field in fields if not rows.is_one_id(field) for word in field.split()]
    others = [word for word in others if not rows.SIGNS.both(word) or ":" not in word]
    is_verdict = others and others[0].lower() in GRADES
    if is_verdict and all(re.fullmatch(r"[0-9a-fA-F.-]+", word) for word in others[1:3]):
        return others[3:]
    return others


def _difference(claims: Claims, truth: Claims) -> str | None:
    if truth["grade"] == Grade.UNKNOWN:
        return "the solver ran out of time, so nothing is confirmed"
    for name, found in truth.items():
        said = re.sub(r"[.,]0+$", "", claims.get(name, found))  # as pandas and Excel write 13
        if said != found:
            what = "is wrong" if name == "solution" else f"is given as {said[:20]}, but is {found}"
            return f"its {name} {what}"
    return None


def _differs(stored: Batch, fresh: Batch) -> NDArray[np.bool_]:
    differs: NDArray[np.bool_] = (stored.grades != fresh.grades) | (stored.par != fresh.par)
    if not np.array_equal(stored.cells, fresh.cells):
        differs |= (stored.cells != fresh.cells).reshape(len(fresh), -1).any(axis=1)
    return differs


def _spelt(chunk: Chunk, index: int) -> Claims:
    batch, row = chunk.locate(index)
    fields = tables.render("tsv", batch[row : row + 1]).decode().split()
    return dict(zip(VERDICT_COLUMNS, fields[1:], strict=True))


def _written(line: str, table: Table) -> Claims:
    """What a row says of its board. A bare game ID claims nothing."""
    if line.lstrip().startswith("{"):
        try:
            record = jsontext.loads(line.strip().removesuffix(","))
        except FormatError as error:
            return {"grade": str(error)}
        given = (name for name in VERDICT_COLUMNS if name in record)
        return {name: "-" if record[name] is None else str(record[name]) for name in given}
    line = _DECIMAL_COMMA.sub(r"\1", line)
    return _under_header(line, table) or _in_our_order(line)


def _under_header(line: str, table: Table) -> Claims:
    cells = table.cells(line)
    if len(cells) != len(table.names):  # files that were joined may differ in their columns
        return {}
    named = zip(table.names, cells, strict=True)
    return {name: cell or "-" for name, cell in named if name in VERDICT_COLUMNS}


def _in_our_order(line: str) -> Claims:
    """From the grade on. A misspelt one is known by the par and the solution that follow it."""
    fields = [field.strip("\"' ") or "-" for field in re.split(r" *[\t,;|] *| +", line.strip())]
    for at, field in enumerate(fields):
        given = fields[at : at + len(VERDICT_COLUMNS)]
        if field in GRADES or _VERDICT.fullmatch(" ".join(given)):
            return dict(zip(VERDICT_COLUMNS, given, strict=False))
    return {}
