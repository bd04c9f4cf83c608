"""What a source says beside its boards: whether it is true, and whether a rewrite would lose it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._io import columns, jsontext, rows, tables
from netcore._io.lines import Parsed
from netcore._io.npz.reader import ALTERED
from netcore._io.sources import Source, from_path, named
from netcore._net.model.batch import Batch, Chunk
from netcore._net.model.grade import CODES, GRADES, Grade
from netcore._net.model.levels import LEVELS
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, judge
from netcore._packs.reading import Report, read
from netcore._shared.checks import checked_timeout
from netcore._shared.errors import FormatError
from netcore._shared.table import Table, is_remark
from netcore._shared.text import excerpt, to_str

Claims = dict[str, str]  # by column, as TSV spells them

VERDICT_COLUMNS = ("grade", "par", "solution")

_VERDICT = re.compile(r"([a-z]+|-) [0-9]+ [0-9a-f]{4,}")
_UNKNOWN = CODES[Grade.UNKNOWN]
_DECIMAL_COMMA = re.compile(r'(?<=[\t;|"])([0-9]+),0+(?=[\t;|"]|$)')
_ID, _GRADE = rb"[a-z0-9-]++:[0-9a-fvh]++", "|".join(GRADES).encode()
_AS_WE_WRITE = re.compile(
    rb"(?:%b(?:[\t,](?:%b)[\t,][0-9-]*+[\t,][0-9a-f-]*+)?\n" % (_ID, _GRADE)
    + rb'|\{"id":"%b","grade":"\w++","par":\w++,"solution":[\w"]++\}\n)*+' % _ID
)


def verify(
    path: str | os.PathLike[str],
    *,
    columns: Iterable[str] | str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    threads: int | None = None,
) -> list[FormatError]:
    """Solves a file's boards again, and gives each bad line and each claim that is wrong.

    `columns` are those of a table with no header, if they are not the default ones.
    """
    problems: list[FormatError] = []
    checker = Checker(checked_timeout(timeout), named=columns)
    with from_path(path, even_if_altered=True) as source:
        checker.check(source, problems.append, threads)
    return problems


class Checker:
    """Compares what one source claims with the truth, and notes which columns it has met.

    The `named` columns stand in for a missing header, and are known to be ours.
    """

    def __init__(
        self, timeout: float, *, lanes: bool = True, named: Iterable[str] | str | None = None
    ) -> None:
        self._timeout, self._judge = timeout, partial(judge, timeout=timeout, sieve=lanes)
        self._named = tables.checked_columns(named)
        self.columns = [name for name in tables.COLUMNS if name != "id"]
        self.checked: set[str] = set()
        self.unchecked: set[str] = set()
        self.guessed = False  # whether cells with no names were not all as we write by default

    def check(
        self,
        source: Source,
        report: Report,
        threads: int | None,
        advance: Callable[[int], None] = lambda _boards: None,
    ) -> dict[str, int]:
        """Gives how many boards there are of each grade."""
        counts, sound = np.zeros(len(GRADES), np.int64), True

        def fault(problem: FormatError) -> None:
            nonlocal sound
            sound = False
            report(problem)

        more = tables.LEVEL_KEYS if source.unit == "level" else ()
        if source.parquet:
            source.pieces, more = source.parquet.rows(claims=True), tables.TILE_LISTS
            self.unchecked.update(source.parquet.others)
        self.columns += [name for name in more if name not in tables.COLUMNS]
        if source.pack and source.pack.altered:
            fault(named(source.name, FormatError(ALTERED, code="damaged")))
        for chunk in read(source, self._solved_again, fault, threads):
            for batch in chunk.batches:
                counts += np.bincount(batch.grades, minlength=len(GRADES))
            advance(len(chunk))
        grades = {str(grade): n for grade, n in zip(GRADES, counts.tolist(), strict=True) if n}
        listed = source.pack.manifest.grades if source.pack else grades
        if sound and listed != grades and "unknown" not in listed:
            miscount = "its manifest's counts of grades are not those of its boards"
            report(named(source.name, FormatError(miscount, code="damaged")))
        elif sound and not (grades or source.pack):
            report(source.no_board)
        return grades

    def _solved_again(self, part: Parsed) -> Chunk:
        """Each difference is recorded as a fault of the part."""
        fresh = part.chunk.map(self._judge)
        rated = cache(lambda: tables.ready_for(["rating"], fresh, self._timeout))

        def fresh_for(names: Collection[str]) -> Chunk:
            return fresh if set(names).isdisjoint(tables.RATED_COLUMNS) else rated()

        @cache
        def truth(name: str) -> list[str]:
            return _spelt(name, fresh_for([name]))

        if part.rows:
            self.unchecked.update(_other_columns(part.rows.table, self.columns))
        for index, claims in self._claims(part, fresh_for) if len(fresh) else ():
            self.checked.update(name.removesuffix("_tiles") for name in claims)
            timed_out = claims.get("grade") == Grade.UNKNOWN
            if not timed_out and (difference := _difference(claims, truth, index)):
                part.fault(index, difference)
        return fresh

    def _claims(
        self, part: Parsed, fresh_for: Callable[[Collection[str]], Chunk]
    ) -> Iterator[tuple[int, Claims]]:
        """Those of each board that a comparison in bulk does not clear."""
        if part.rows is None or part.places is None:
            yield from self._stored_claims(part.chunk, fresh_for)
            return
        text, table = bytes(part.rows.text), part.rows.table
        if self._named and not table.names:
            table = table._replace(names=self._named, separator="\t" if b"\t" in text else ",")
        if not any((batch.grades == _UNKNOWN).any() for batch in fresh_for(()).batches):
            forms: dict[str, tuple[str, ...]] = {"ids": ("id",)}
            forms |= dict.fromkeys(tables.TABLE_FORMATS, tables.DEFAULT_COLUMNS)
            if table.names and set(table.names) <= {"id", *self.columns}:
                forms = {"tsv" if table.separator == "\t" else "csv": table.names}
            for form, names in forms.items():
                asked = () if form == "ids" else names
                if text == tables.render_chunk(form, fresh_for(names), asked):
                    self.checked.update(names)
                    return
        lines = to_str(text).lower().split("\n")
        for index, place in enumerate(part.places.tolist()):
            line = lines[place]
            if line.lstrip().startswith("{"):
                self.unchecked.update(_other_keys(line, ["id", *self.columns]))
            elif not table.names and "\t" in line.strip():
                self.guessed = True
            claims = _written(line, table, self.columns)
            for name in _makers_own(claims):
                if name not in self._named:
                    self.unchecked.add(name)
                    del claims[name]
            yield index, claims

    def _stored_claims(
        self, stored: Chunk, fresh_for: Callable[[Collection[str]], Chunk]
    ) -> Iterator[tuple[int, Claims]]:
        places = stored.order if stored.order is not None else np.zeros(len(stored))
        for number, batch in enumerate(stored.batches):
            names = [*VERDICT_COLUMNS, *(() if batch.ratings is None else columns.RATED)]
            self.checked.update(names)
            for row in np.flatnonzero(_differs(batch, fresh_for(names).batches[number])).tolist():
                one = Chunk([batch[row : row + 1]])
                index = int(np.flatnonzero(places == number)[row])
                yield index, {name: _spelt(name, one)[0] for name in names}


def _makers_own(claims: Claims) -> list[str]:
    """Makers number their levels and give stars, so those count only beside depth or stalls."""
    if "depth" not in claims and "stalls" not in claims:
        return [name for name in ("level", "rating") if name in claims]
    return [] if claims.get("level", "-") in (*LEVELS, "-") else ["level"]


def surplus(part: Parsed, written: Collection[str]) -> str | None:
    """The first thing in it that writing its boards with those columns would not bring back."""
    if part.rows is None or part.places is None or _AS_WE_WRITE.fullmatch(part.rows.text):
        return None
    table, with_boards = part.rows.table, set(part.places.tolist())
    if others := _other_columns(table, written):
        return f"its column {excerpt(others[0])}"
    if any(problem.code == "heading" for _, problem in part.problems):
        return "its headings and totals"
    for number, line in enumerate(to_str(part.rows.text).split("\n")):
        if number not in with_boards:
            if is_remark(line) and rows.SIGNS.data(line) and line.strip("─━ "):
                return f"the board in the comment {excerpt(line)}"
        elif others := _other_keys(line, written) if "{" in line else _other_cells(line, table):
            return f"the {excerpt(others[0])} beside a board"
    return None


def _other_columns(table: Table, known: Collection[str]) -> list[str]:
    boards = "id" if table.column is None else table.names[table.column]
    own = {*VERDICT_COLUMNS, *known} - {"id"} | {"", boards}
    return [name for name in table.names if name not in own and len(table.names) > 1]


def _other_keys(line: str, known: Collection[str]) -> list[str]:
    try:
        keys = jsontext.other_keys(jsontext.loads(line.strip().removesuffix(",")))
        return sorted(keys.difference(known))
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


def _difference(claims: Claims, truth: Callable[[str], list[str]], index: int) -> str | None:
    if truth("grade")[index] == Grade.UNKNOWN:
        return "the solver ran out of time, so nothing is confirmed"
    for name in sorted(claims, key=lambda name: name != "grade"):  # it explains the others
        said = re.sub(r"[.,]0+$", "", claims[name])  # as pandas and Excel write 13
        if said != (found := truth(name)[index]):
            if name.startswith("solution"):
                return "its solution is wrong"
            if name in ("tiles", "walls"):
                return f"its {name} are not those of its ID"
            return f"its {name} is given as {said[:20]}, but is {found}"
    return None


def _differs(stored: Batch, fresh: Batch) -> NDArray[np.bool_]:
    differs: NDArray[np.bool_] = (stored.grades != fresh.grades) | (stored.par != fresh.par)
    if not np.array_equal(stored.cells, fresh.cells):
        differs |= (stored.cells != fresh.cells).reshape(len(fresh), -1).any(axis=1)
    if stored.ratings is not None:  # a rating that ran out of time claims nothing
        differs |= ((stored.ratings != fresh.ratings) & (stored.ratings >= 0)).any(axis=1)
    return differs


def _spelt(name: str, chunk: Chunk) -> list[str]:
    return [tables.spelt(value).lower() for value in chunk.listed(partial(columns.values, name))]


def _written(line: str, table: Table, known: Collection[str]) -> Claims:
    """What a row says of its board. A bare game ID claims nothing."""
    if line.lstrip().startswith("{"):
        try:
            return _in_json(jsontext.loads(line.strip().removesuffix(",")), known)
        except FormatError as error:
            return {"grade": str(error)}
    line = _DECIMAL_COMMA.sub(r"\1", line)
    return _under_header(line, table, known) or _in_our_order(line)


def _in_json(record: dict[str, Any], known: Collection[str]) -> Claims:
    claims = {}
    for name in filter(record.__contains__, known):
        if isinstance(value := record[name], list):
            name = "solution_tiles" if name == "solution" else name
            with suppress(ValueError):  # then it equals no tiles
                value = bytes(int(re.sub(r"\.0$", "", str(tile))) for tile in value)
        claims[name] = tables.spelt(value).strip().lower()
    return claims


def _under_header(line: str, table: Table, known: Collection[str]) -> Claims:
    cells = table.cells(line)
    if len(cells) != len(table.names):  # files that were joined may differ in their columns
        return {}
    named = zip(table.names, cells, strict=True)
    return {name: cell or "-" for name, cell in named if name in known}


def _in_our_order(line: str) -> Claims:
    """From the grade on. A misspelt one is known by the par and the solution that follow it."""
    fields = [field.strip("\"' ") or "-" for field in re.split(r" *[\t,;|] *| +", line.strip())]
    for at, field in enumerate(fields):
        given = fields[at : at + len(VERDICT_COLUMNS)]
        if field in LEVELS and re.fullmatch(r"[0-9]+ [0-9]{1,3}", " ".join(given[1:])):
            break  # a level, with its depth and stalls
        if field in GRADES or _VERDICT.fullmatch(" ".join(given)):
            return dict(zip(VERDICT_COLUMNS, given, strict=False))
    return {}
