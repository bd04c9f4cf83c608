"""Lists and tables as people keep them, for both games: in which text each row has its boards.

    My boards              a title: mentioned
    level,id,note          the header: boards are in its `id` column, and nowhere else
    #1,2x2:8c23,"two       a row, since it has a board there
    lines"
    # saved today          a comment
    Total,1,               a heading: mentioned

With no header, boards may be anywhere on a line, and the game knows them by their look.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from netcore._shared.errors import FormatError
from netcore._shared.scan import irregular_lines, unpaired_quotes
from netcore._shared.text import CHUNK, MAX_LINE, excerpt, to_str

SEPARATORS = "\t,;|"
TITLE_LINES = 20  # how many lines of words may stand above the first board
TOP_LINES = 1000  # and how many in all, with blank rows and comments
TOP_WIDTH = 1000  # what a line is shows in so many characters
MAX_QUOTED = 1 << 17  # a quote that is open for longer is a stray one

_BLANK = re.compile(r"[\s,;|\"'\-=+:─━\u200b\ufeff\x1a\0]*|\s*```[a-zA-Z]*\s*")  # rules, fences
_COMMENT = re.compile(r'[\s\ufeff]*"*(#|//|sep=)', re.IGNORECASE)  # the last is Excel's
_SPREADSHEET_ERROR = re.compile(r'"?#(N/A|Н/Д|NAME\?|[^\W\d]+(/0)?!)', re.IGNORECASE)  # noqa: RUF001
BOARDS_COLUMN = re.compile(r"(game|board|puzzle)?[ _-]?id|board|puzzle|position|task")
_COLUMN_NAMES = re.compile(r"[^\d]*\w[\"' ]*([\t;|]|,(?! ))[\"' ]*\w[^\d]*")
_TOTAL = re.compile(
    r"\W*((grand |sub-?)?totals?|sum|average|mean|итого|всего)\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\W*[^\W\d_]{3,} ([0-9]+|[IVX]+)\b[^\t;|]*?\W*")
# It runs to the end of the text if a quoted cell is still open there.
_ROW = re.compile(rb'(?:(?<![^\n\t,;|]) *+"(?:[^"]++|"")*+(?:"(?= *+[\n\t,;|])|(\Z))|[^\n])*+')

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))  # one cell holds the largest board


class Skipped(FormatError):  # noqa: N818
    """Not a fault. A title might have been a bad line, though, so a command mentions it."""


class Signs(NamedTuple):
    """How a game knows what is its own, whole or damaged."""

    board: Callable[[str], bool]  # whether a cell may be meant as a board
    data: Callable[[str], bool]  # whether a text must never be passed over as mere words

    def both(self, cell: str) -> bool:
        return self.board(cell) and self.data(cell)


class Table(NamedTuple):
    signs: Signs
    titles: frozenset[str] = frozenset()
    names: tuple[str, ...] = ()  # the header's, in lower case
    separator: str = ""
    column: int | None = None  # the one with the boards

    def cells(self, line: str) -> list[str]:
        return _cells(line, self.separator)

    def boards_in(self, line: str) -> str:
        """A row's ID cell, or with no such column the line. A row with no board gives "".

        Raises Skipped for a title or a heading, and FormatError for a row that lost its board.
        """
        if self.titles and line[:TOP_WIDTH] in self.titles:
            raise skipped(line, "title")
        cells, cell = self.cells(line), None
        if self.column is not None and self.column < len(cells) and not line.startswith("{"):
            cell = cells[self.column]
            if self.signs.both(cell) and not _COMMENT.match(cell):
                return cell
        is_row = cell is not None and _SPREADSHEET_ERROR.match(line)
        if (is_remark(line) and not is_row) or _header(line, self.signs):
            return ""
        if self._is_heading(line, cells):
            raise skipped(line, "heading")
        if cell and self.signs.board(cell):
            return cell
        # Files that were joined may differ in their columns.
        if cell is not None and (len(cells) == len(self.names) or not cell or is_row):
            name = self.names[self.column or 0]
            found = f"{excerpt(cell)} is not a board" if cell else "there is no board"
            raise FormatError(f"{found} in the {name} column", code="no-board-in-row")
        return line

    def irregular(self, text: bytes | memoryview) -> list[tuple[int, int]]:
        """The number and start of each line in which an ID may stand outside the boards' column."""
        if self.column is None:
            return []
        return irregular_lines(text, ord(self.separator), self.column)

    def _is_heading(self, line: str, cells: list[str]) -> bool:
        if _TOTAL.match(line):
            return not any(map(self.signs.both, cells))
        if len(line) > TOP_WIDTH or self.signs.data(line):
            return False
        filled = list(filter(None, cells))
        if len(filled) != 1:
            return False
        return bool(_NUMBERED.fullmatch(filled[0]) or (self.names and _is_title(filled[0])))


class Rows(NamedTuple):
    """Whole lines under one header. Each row is on one line, and blank ones keep the numbering."""

    text: bytes | memoryview
    table: Table
    regular: bool = True  # whether `table.irregular(text)` is known to be empty


def read(runs: Iterable[bytes], signs: Signs) -> Iterator[Rows]:
    """Takes the runs of `text.runs`, and gives each on as soon as its rows are whole."""
    runs = _with_rows_joined(runs)
    if not (first := opening(runs, signs)):
        return
    table = _table(_top(first), signs)
    for run in chain([first], runs):
        irregular, start = table.irregular(run), 0
        for _, at in irregular:
            line = to_str(run[at : run.index(b"\n", at)])
            header = line not in table.titles and _header(line, signs)
            if header and header != (table.names, table.separator):
                if at > start:
                    yield Rows(run[start:at], table, False)
                below = _top(run[at : at + CHUNK])[1:]
                table, start = _with_column(Table(signs, table.titles, *header), below), at
        yield Rows(run[start:], table, not irregular)


def opening(runs: Iterator[bytes], signs: Signs) -> bytes:
    """Takes runs while they hold only what may stand above the boards: what follows decides."""
    first = b""
    for run in runs:
        first += run
        top = _top(run)
        has_data = any(signs.data(line) for line in top if not line.startswith(("# ", "//")))
        if len(first) >= CHUNK or has_data or not _may_be_on_top(top[-1], signs):
            break
    return first


def is_remark(line: str) -> bool:
    """A blank row or a comment."""
    return bool(_COMMENT.match(line) or _BLANK.fullmatch(line))


def skipped(line: str, kind: str) -> Skipped:
    return Skipped(f"took {excerpt(line.strip())} for a {kind}", code=kind)


def _cells(line: str, separator: str) -> list[str]:
    if not separator or separator not in line:
        return [line.strip()]
    try:
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line.strip()]
    return [cell.strip().strip("'\ufeff") for cell in row]


def _top(run: bytes) -> list[str]:
    lines = to_str(run[: 1 << 16]).removesuffix("\n").split("\n", TOP_LINES)
    return [line[:TOP_WIDTH] for line in lines[:TOP_LINES]]


def _may_be_on_top(line: str, signs: Signs) -> bool:
    is_header = _COLUMN_NAMES.fullmatch(line) or _header(line, signs)
    return is_remark(line) or _is_title(line) or bool(is_header)


def _is_title(line: str) -> bool:
    """Words that start with a capital, or end with a colon."""
    words = line.strip("\"' \t,;").split()
    return bool(words) and (words[-1].endswith(":") or (len(words) > 1 and words[0][0].isupper()))


def _header(line: str, signs: Signs) -> tuple[tuple[str, ...], str] | None:
    """Its names and separator, if the line names the boards' column or most of our own."""
    line = line[:TOP_WIDTH].lower()
    if not re.search("id|board|puzzle|position|task|grade", line):
        return None
    if signs.board(line) or signs.data(line):
        return None
    separators = sorted(filter(line.count, SEPARATORS), key=line.count, reverse=True) or [""]
    splits = [(tuple(name.strip('"') for name in _cells(line, s)), s) for s in separators]
    for names, separator in splits:
        if any(map(BOARDS_COLUMN.fullmatch, names)):
            return names, separator
    ours = set(re.findall(r"[a-z]+", line)) & {"id", "grade", "par", "solution"}
    return splits[0] if len(ours) >= 3 else None


def _table(top: list[str], signs: Signs) -> Table:
    """All words above a header are titles. Without one, those that look it, if a board follows."""
    above: list[tuple[int, str]] = []
    boards_follow = False
    written = (
        (n, line) for n, line in enumerate(top) if not is_remark(line) or _is_numbering(line)
    )
    for number, line in islice(written, TITLE_LINES + 1):
        if not _COMMENT.match(line) and (boards_follow := signs.data(line)):
            break
        above.append((number, line))
    for place, (number, line) in reversed(list(enumerate(above))):
        if header := _header(line, signs):
            titles = frozenset(title for _, title in above[:place]) - {line}
            return _with_column(Table(signs, titles, *header), top[number + 1 :])
    lines = [line for _, line in above if boards_follow and not is_remark(line)]
    named = max((n for n, line in enumerate(lines) if _COLUMN_NAMES.fullmatch(line)), default=-1)
    titles = frozenset(line for n, line in enumerate(lines) if n <= named or _is_title(line))
    return Table(signs, titles)


def _is_numbering(line: str) -> bool:
    """A header may call its first column `#`."""
    return bool(re.match(r'"?#"?[\t,;|]', line))


def _with_column(table: Table, below: list[str]) -> Table:
    """An `id` column may hold serial numbers, so the first rows have a say."""
    rows = [table.cells(line) for line in islice(filter(None, below), TITLE_LINES)]

    def cells_of(column: int) -> list[str]:
        return [row[column] for row in rows if column < len(row) and row[column]]

    def promise(column: int) -> int:
        cells = filter(table.signs.board, cells_of(column))
        return max((1 + table.signs.data(cell) * (1 + (":" in cell)) for cell in cells), default=0)

    columns = range(len(table.names))
    named = [column for column in columns if BOARDS_COLUMN.fullmatch(table.names[column])]
    if not named or not table.separator:
        return table
    best = max(named, key=lambda column: (promise(column), table.names[column].endswith("id")))
    if promise(best) >= max(1, *map(promise, columns)) or not cells_of(best):
        return table._replace(column=best)
    return table


def _with_rows_joined(runs: Iterable[bytes]) -> Iterator[bytes]:
    """A line break in a quoted cell becomes a carriage return, and moves to the end of its row."""
    held = b""
    for run in runs:
        text, held = held + run, b""
        if b'"' not in text or text.startswith(b"{"):
            yield text
            continue
        parts, done = [], 0
        for start in unpaired_quotes(text):
            row = start >= done and not text.startswith((b"# ", b"//"), start)
            if not (found := row and _ROW.match(text, start)):
                continue
            if found[1] is None:
                breaks = b"\n" * found[0].count(b"\n")
                parts += [text[done:start], found[0].replace(b"\n", b"\r"), breaks]
                done = found.end()
            elif len(text) - start < MAX_QUOTED:
                text, held = text[:start], text[start:]
                break
        if joined := b"".join([*parts, text[done:]]):
            yield joined
    if held:
        yield held
