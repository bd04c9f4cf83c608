"""Checks what a source says beside its boards against what the solver finds."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._io import columns, levels, tables
from netcore._io.notation import NET
from netcore._io.npz.reader import ALTERED
from netcore._io.parts import LABELS
from netcore._io.sources import Part, Source, from_path, named
from netcore._net.model.batch import Batch, Chunk
from netcore._net.model.board import Board, size_of
from netcore._net.model.grade import CODES, GRADES, Grade
from netcore._net.model.levels import LEVELS
from netcore._net.model.position import Position
from netcore._net.model.size import Size
from netcore._net.model.topology import NO_TURN, Topology, steps_between
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, judge
from netcore._packs.reading import Report, read
from netcore._shared.checks import checked_timeout
from netcore._shared.errors import FormatError
from netcore._shared.records import Fields, Reader
from netcore._shared.stream import Text
from netcore._shared.text import excerpt

Solved = Callable[[Collection[str]], Chunk]  # the boards, with all that those columns need

VERDICT_COLUMNS = ("grade", "par", "solution")
RATE_COLUMNS = ("depth", "stalls", "rating")
OURS = (*tables.COLUMNS, *tables.ARRAY_COLUMNS, *tables.LEVEL_KEYS)
CHECKED = tuple(name for name in dict.fromkeys(OURS) if name not in ("id", *LABELS))

_NUMBER = r"(?:[0-9]+(?:[.,]0+)?|-)"
_ANY_GRADE = "|".join(GRADES)
# What the cells of a row with no header may be. A misspelt grade is known by what follows it.
_LAYOUTS = {
    ("level", *RATE_COLUMNS): rf"({'|'.join(LEVELS)}) {_NUMBER} [0-9]{{1,3}} {_NUMBER}(?![^ ])",
    VERDICT_COLUMNS: rf"({_ANY_GRADE})(?![^ ])|([a-z]+|-) {_NUMBER} [0-9a-f]{{4,}}(?![^ ])",
}
_AS_RATE_PRINTS = re.compile(rf"\S+ {_NUMBER} {_NUMBER} {_NUMBER}")


def verify(
    path: str | os.PathLike[str],
    *,
    columns: Iterable[str] | str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    threads: int | None = None,
) -> list[FormatError]:
    """Solves a file's boards again, and gives each bad line and each claim that is wrong.

    `columns` are those of a table with no header, if neither `solve` nor `rate` prints them.
    """
    problems: list[FormatError] = []
    checker = Checker(checked_timeout(timeout), named=columns)
    with from_path(path, even_if_altered=True) as source:
        checker.check(source, problems.append, threads)
    return problems


class Checker:
    """Compares what one source claims with the truth, and notes which columns it has met."""

    def __init__(
        self, timeout: float, *, lanes: bool = True, named: Iterable[str] | str | None = None
    ) -> None:
        """The `named` columns stand in for a missing header."""
        self._timeout, self._judge = timeout, partial(judge, timeout=timeout, sieve=lanes)
        self._named = tables.checked_columns(named)
        self.checked: set[str] = set()
        self.unchecked: set[str] = set()  # a cell with no name goes by its number

    def check(
        self,
        source: Source,
        report: Report,
        threads: int | None,
        advance: Callable[[int], None] = lambda _boards: None,
    ) -> dict[str, int]:
        """Gives how many boards there are of each grade."""
        counts, sound = np.zeros(len(GRADES), np.int64), True
        sizes: set[Size] = set()

        def fault(problem: FormatError) -> None:
            nonlocal sound
            sound = False
            report(problem)

        def damaged(message: str) -> None:
            fault(named(source.name, FormatError(message, code="damaged")))

        if source.parquet:
            self.unchecked.update(source.parquet.others)
        if source.pack and source.pack.altered:
            damaged(ALTERED)
        chunks = read(source, self._checked, fault, threads, columns=self._named, fields="ours")
        for chunk in chunks:
            for batch in chunk.batches:
                counts += np.bincount(batch.grades, minlength=len(GRADES))
                sizes.add(batch.size)
            advance(len(chunk))
        grades = {str(grade): n for grade, n in zip(GRADES, counts.tolist(), strict=True) if n}
        listed = source.pack.manifest.grades if source.pack else grades
        if sound and listed != grades and "unknown" not in listed:
            damaged("its manifest's counts of grades are not those of its boards")
        if source.reader and (grids := source.reader.document.get("grids")) is not None:
            self.checked.add("grids")
            for size in sorted(sizes):
                given = grids.get(str(size)) if isinstance(grids, dict) else None
                if not _is_close(given, levels.grid(Topology.of(size))):
                    damaged(f"its grid of {size} is missing or wrong")
        return grades

    def _checked(self, part: Part) -> Chunk:
        """Solves the boards again. Each difference is recorded as a fault of the part."""
        fresh = part.chunk.map(self._judge)
        rated = cache(lambda: tables.ready_for(["rating"], fresh, self._timeout))

        def solved(names: Collection[str]) -> Chunk:
            return fresh if set(names).isdisjoint(tables.RATED_COLUMNS) else rated()

        @cache
        def truth(name: str) -> list[Any]:
            return solved([name]).listed(partial(columns.values, name))

        if not len(fresh) or self._is_as_we_write(part, solved):
            return fresh
        if part.stored:
            claimed = self._stored_claims(part.chunk, solved)
        else:
            claimed = enumerate(self._claims(record.fields) for record in part.records)
        for index, claims in claimed:
            if truth("grade")[index] == Grade.AMBIGUOUS and not part.stored:
                batch, row = fresh.locate(index)
                _accept_any_solution(batch.board(row), claims, partial(part.fault, index))
            if difference := _difference(claims, truth, index):
                part.fault(index, difference)
        return fresh

    def _is_as_we_write(self, part: Part, solved: Solved) -> bool:
        """The fast path: writes the boards in the layout of the first line, and compares."""
        timed_out = (batch.grades == CODES[Grade.UNKNOWN] for batch in solved(()).batches)
        if not (plain := part.plain) or any(map(np.any, timed_out)):
            return False
        text, first = plain.encode(), plain[: plain.index("\n")]
        names = list(self._claims(next(iter(Reader(Text.of(first), NET, part.header))).fields))
        if first.endswith("},"):  # those of version 1 have no level, and are compared by their keys
            return "level" in names and text == levels.render(solved(names))[0] + b",\n"
        form = "jsonl" if first.startswith("{") else "tsv" if "\t" in first else "csv"
        if not names:
            return text == tables.render_chunk("ids", solved(()))
        names.insert(part.header.column or 0, "id")
        return text == tables.render_chunk(form, solved(names), tuple(names))

    def _claims(self, fields: Fields) -> Fields:
        if "1" in fields and all(map(str.isdigit, fields)):
            fields = _by_our_layouts(fields)
        claims = {name: value for name, value in fields.items() if name in CHECKED}
        if isinstance(claims.get("solution"), list):
            claims["solution_tiles"] = claims.pop("solution")
            self.checked.add("solution")
        self.checked.update(claims)
        self.unchecked.update(name for name in fields if name not in OURS)
        return claims

    def _stored_claims(self, stored: Chunk, solved: Solved) -> Iterator[tuple[int, Fields]]:
        """The claims of each board of a pack that a comparison in bulk does not clear."""
        places = stored.order if stored.order is not None else np.zeros(len(stored))
        for number, batch in enumerate(stored.batches):
            names = [*VERDICT_COLUMNS, *(() if batch.ratings is None else RATE_COLUMNS)]
            self.checked.update(names)
            for row in np.flatnonzero(_differs(batch, solved(names).batches[number])).tolist():
                index, one = int(np.flatnonzero(places == number)[row]), batch[row : row + 1]
                yield index, {name: columns.values(name, one)[0] for name in names}


def _by_our_layouts(numbered: Fields) -> Fields:
    """Names the cells of a row with no header, where they are as `solve` or `rate` prints them."""
    words = [word for cell in numbered.values() for word in str(cell).lower().split() or ["-"]]
    if _AS_RATE_PRINTS.fullmatch(" ".join(words)) and NET.resembles(words[0]):
        return dict(zip(RATE_COLUMNS, words[1:], strict=True))
    fields: Fields = {}
    place = 0
    while place < len(words):
        ahead = " ".join(words[place : place + 4])
        names = next((names for names, look in _LAYOUTS.items() if re.match(look, ahead)), None)
        if names and fields.keys().isdisjoint(names):
            fields.update(zip(names, words[place:], strict=False))
            place += len(names)
            continue
        if ":" not in words[place] and words[place] != "-":
            fields[str(place + 1)] = words[place]
        place += 1
    return fields


def _accept_any_solution(board: Board, claims: Fields, fault: Callable[[str], None]) -> None:
    """Checks an ambiguous board's solution and par, and takes them out of the claims."""
    given = [claims.pop(name, None) for name in ("solution", "solution_tiles")]
    solutions = [solution for solution in given if _spelt(solution) != "-"]
    par = claims.pop("par", None)
    if not solutions and _spelt(par) != "-":
        fault("its par cannot be checked: it has several solutions, and none is given")
    for solution in solutions:
        if (turns := _turns_to(board, solution)) is None:
            fault("its solution is wrong")
        elif _spelt(par) != "-" and not _agrees("par", par, turns):
            fault(f"its par is given as {excerpt(_spelt(par))}, but its solution takes {turns}")


def _turns_to(board: Board, solution: Any) -> int | None:
    """The turns that lead to those digits or that list of tiles, if they solve the board."""
    size, digits = size_of(board), _spelt(solution)
    try:
        if isinstance(solution, list):
            tiles = Board(list(map(int, solution)), size=size).tiles
        elif len(digits) == 2 * size.area:  # as on other tilings, and in Parquet's lists
            tiles = Board(list(bytes.fromhex(digits)), size=size).tiles
        else:
            tiles = Board.parse(f"{size}:{digits}").tiles
    except (ValueError, TypeError, OverflowError):
        return None
    steps = steps_between(board.topology, board.tiles, tiles)
    is_solved = (steps != NO_TURN).all() and Position(board, tiles).solved
    return int(np.abs(steps).sum()) if is_solved else None


def _difference(claims: Fields, truth: Callable[[str], list[Any]], index: int) -> str | None:
    if _spelt(claims.get("grade")) == Grade.UNKNOWN:  # it ran out of time, so a gap claims nothing
        claims = {name: said for name, said in claims.items() if _spelt(said) != "-"}
        del claims["grade"]
        if claims.keys().isdisjoint((*VERDICT_COLUMNS, *tables.RATED_COLUMNS, "solution_tiles")):
            return None
    if truth("grade")[index] == Grade.UNKNOWN:
        return "the solver ran out of time, so nothing is confirmed"
    wrong = [name for name, said in claims.items() if not _agrees(name, said, truth(name)[index])]
    if not wrong:
        return None
    name = "grade" if "grade" in wrong else wrong[0]  # a wrong grade explains the others
    if name.startswith("solution") or name == "prompt":
        return f"its {name.removesuffix('_tiles')} is wrong"
    if name in ("tiles", "walls"):
        return f"its {name} are not those of its ID"
    said = _spelt(claims[name])
    said = said if said.isalnum() and len(said) <= 20 else excerpt(said)
    return f"its {name} is given as {said}, but is {_spelt(truth(name)[index])}"


def _agrees(name: str, said: Any, found: Any) -> bool:
    if said == found:
        return True
    with suppress(TypeError, ValueError):
        if isinstance(found, bytes) and isinstance(said, list) and bytes(said) == found:
            return True
    if isinstance(found, bytes) and str(said).startswith("["):  # floats, or a list in a cell
        return re.findall(r"-?[0-9.]+", re.sub(r"\.0*\b", "", str(said))) == list(map(str, found))
    with suppress(ValueError):
        if type(found) is int:  # as a spreadsheet may show it
            return float(_spelt(said).replace(",", ".")) == found
        if name == "size":
            return str(Size.parse(_spelt(said))) == str(found)
    return _spelt(said) == _spelt(found)


def _spelt(value: Any) -> str:
    """As TSV has it, less what pandas and Excel add to a whole number."""
    text = " ".join(tables.spelt(value).lower().split())
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", text) or "-"


def _is_close(given: Any, wanted: Any) -> bool:
    """Whether two JSON values are equal, but for the last decimal of a point."""
    if given == wanted:
        return True
    if isinstance(wanted, dict) and isinstance(given, dict):
        return all(_is_close(given.get(key), entry) for key, entry in wanted.items())
    if isinstance(wanted, list) and isinstance(given, list):
        return len(given) == len(wanted) and all(map(_is_close, given, wanted))
    step = 2 * 10.0**-levels.DECIMALS
    is_number = isinstance(wanted, float) and isinstance(given, int | float)
    return is_number and wanted - step < given < wanted + step


def _differs(stored: Batch, fresh: Batch) -> NDArray[np.bool_]:
    differs: NDArray[np.bool_] = (stored.grades != fresh.grades) | (stored.par != fresh.par)
    if not np.array_equal(stored.cells, fresh.cells):
        differs |= (stored.cells != fresh.cells).reshape(len(fresh), -1).any(axis=1)
    if stored.ratings is not None:  # a rating that ran out of time claims nothing
        differs |= ((stored.ratings != fresh.ratings) & (stored.ratings >= 0)).any(axis=1)
    return differs
