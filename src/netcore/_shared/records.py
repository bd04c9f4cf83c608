"""The one reader of text, for both games. It gives each board with its line and its other fields.

    My boards               a title, since it stands above the first board: mentioned
    level,id,note           a header, since it names the column of the boards
    #1,2x2:8c23,"two        a row, since it has a board in that column
    lines"
    # saved today           a comment
    Total,1,                a total: mentioned
    {"id": "2x2:8c23"}      JSON: a record, a list of them, or a document with "levels"
    Error 404               anything else is an error, and the reading goes on

With no header, the boards may be anywhere on a line, or on a grid of several lines. How they are
spelt is the game's `Notation`. docs/formats.md has the grammar for users.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec, module_from_spec
from io import BytesIO
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

from netcore._shared import jsonstream, savefile, workbook
from netcore._shared.errors import FormatError
from netcore._shared.stream import MAX_LINE, Text, peeked
from netcore._shared.text import encodable, excerpt

Board = TypeVar("Board")
Fields = dict[str, Any]

MOST_TITLES = 20  # more lines than that above the first board are errors
MOST_WITHOUT_BOARD = 1000  # a text that starts with so many is something else than a list
GLANCE = 1000  # the characters of a line that show what kind of line it is
NOT_BOARDS = ("solution", "answer", "prompt", "goal")  # columns whose cells can pass for boards

_BLANK = re.compile(r"[\s,;|\"'\-=+:─━\u200b\ufeff\x1a\0]*|\s*```[a-zA-Z]*\s*")  # rules, fences
# `sep=;` is a note to Excel. Its error values, such as #N/A and #REF!, are no comments.
_COMMENT = re.compile(r'[\s\ufeff]*"*(#(?!N/A|Н/Д|[A-ZА-Я/0]+[!?])|//|(?i:sep=))')  # noqa: RUF001
_TOTAL = re.compile(r"\W*((grand |sub-?)?totals?|sum|average|mean|итого|всего)\b", re.I)
_JSON = re.compile(r'[\s\ufeff]*(\{|\[(?=\s*["{\]]))')  # a list of numbers is a grid instead
_OTHER_FORMAT = re.compile(r"\s*(%PDF|<\?xml|<svg|<!doctype|<html)", re.I)
_QUOTED = re.compile(r'"[^"]*"?')


class Skipped(FormatError):  # noqa: N818
    """Something that was passed over, such as a title. It is no fault, but we mention it."""


class Record(NamedTuple, Generic[Board]):
    line: int  # where it starts, or its number in a JSON list
    board: Board | FormatError
    fields: Fields  # by their names in lower case; one under no header by its number, from "1"


@dataclass(frozen=True)
class Notation(Generic[Board]):
    """How a game's boards are spelt. `boards` and `from_object` raise FormatError."""

    boards: Callable[[str], list[Board]]  # those in a cell, or on a line that is under no header
    resembles: Callable[[str], bool]  # whether a text is meant as a board, whole or damaged
    is_grid_row: Callable[[str], bool]
    # It takes a run of grid rows with their numbers, in which a blank line or a comment is "".
    grids: Callable[[Iterator[tuple[int, str]]], Iterable[tuple[int, Board | FormatError]]]
    names: tuple[str, ...] = ("id", "board", "puzzle", "position", "task")  # of a column or a key
    # How many cells a board takes that starts with this one, if nobody put its commas in quotes.
    span: Callable[[str], int] = lambda _cell: 1
    from_object: Callable[[Fields], Board | None] = lambda _fields: None  # another program's JSON

    def is_name(self, name: str) -> bool:
        """Whether we look for boards in a column or under a key that is called so."""
        name = name[:GLANCE].lower().strip('"')
        return name in self.names or bool(re.fullmatch(r"(game|board|puzzle)[ _-]?id", name))


class Header(NamedTuple):
    names: tuple[str, ...] = ()
    separator: str = ""  # "" stands for any
    column: int | None = None  # of the boards, once a row has shown it


class Reader(Generic[Board]):
    """Iterating gives the records. Only an error that ends the reading is raised."""

    def __init__(self, text: Text, notation: Notation[Board], header: Header | None = None) -> None:
        """A `header` says that the text is the middle of a table, where no title can stand."""
        self.text, self._notation, self.header = text, notation, header or Header()
        self.unit = "line"  # what a record's `line` counts
        self.items_read = 0  # where the whole text is a JSON list, or a document with one
        self.save_file: str | None = None  # its text, if that is what this is
        self.document: Fields = {}  # the other keys of a JSON document with "levels"
        self._items: Iterable[Any] = ()
        self._titles: list[tuple[int, str]] | None = None if header is not None else []
        self._single_lines_until = 0
        if header is None:
            self._open()

    @property
    def has_begun(self) -> bool:
        """Whether the titles are over."""
        return self._titles is None

    def assume(self, names: Iterable[str]) -> None:
        """Names the columns of a table that has no header of its own."""
        self.header = Header(tuple(names))

    def __iter__(self) -> Iterator[Record[Board]]:
        return chain.from_iterable(self.rows())

    def rows(self) -> Iterator[Iterable[Record[Board]]]:
        """The records of each row, grid or JSON value. In between, the caller may move `text`."""
        for item in self._items:
            self.items_read += 1
            yield [self._item(self.items_read, item)]
        while start := self.text.peek(GLANCE):
            yield self._row(start)
        yield self._end_of_titles(found_board=False)

    def _open(self) -> None:
        """Tells the formats that are not read by the line."""
        text = self.text
        while (start := text.peek(GLANCE)).endswith("\n") and self._is_remark(start[:-1]):
            text.skip_lines()
        top, opening = text.buffer[text.at : text.at + GLANCE], self._json_opening(start)
        if savefile.is_save_file(start):
            self.save_file = re.sub(r"(?m)^(```[a-z]*|//.*)$", "", text.rest("a save file"))
        elif _OTHER_FORMAT.match(start) or ("\0" in top and not self._notation.resembles(top)):
            raise unknown_format()
        elif opening == "[":
            self.unit, self._items, self._titles = "item", jsonstream.items(text), None
        elif opening and (found := jsonstream.levels(text)):
            self.unit, (self.document, self._items), self._titles = "level", found, None

    def _row(self, start: str) -> Iterable[Record[Board]]:
        text, number = self.text, self.text.line
        if start.startswith(workbook.NEW_SHEET):
            text.at += 1
            untitled = self._end_of_titles(found_board=False)
            self._titles, self.header = [], Header()
            return untitled
        if opening := self._json_opening(start):
            return chain(self._end_of_titles(), self._json(opening, start))
        line = text.next_line()
        if self._is_grid_row(line):
            grids = self._notation.grids(self._grid_rows())
            return chain(self._end_of_titles(), (Record(*grid, {}) for grid in grids))
        if self._is_remark(line):
            text.skip_lines()
            return ()
        separator = self._separator(line)
        cells = self._read_cells(line, separator)
        if text.line > number + 1:  # its first line is not all of it
            line = "\t".join(cell for cell in cells if "\n" not in cell) or cells[0]
        if not any(map(self._notation.resembles, [line, *cells])):
            if self._named(cells):
                self.header = _header(cells, separator)
                return self._end_of_titles() if self.header.names else ()
            if self._titles is None and _TOTAL.match(line):
                return [_skipped(number, line, "total")]
            if self._titles is not None and not self._parses(line):
                self._titles.append((number, line[:GLANCE]))
                if len(self._titles) > MOST_WITHOUT_BOARD:
                    raise unknown_format()
                return ()
        if self._titles:  # a header may call its boards anything, if it fits the first row
            names = _split(self._titles[-1][1], separator)
            if len(names) == len(cells) > 1 and all(names[1:]):
                self._titles.pop()
                self.header = _header(names, separator)
        return [*self._end_of_titles(), *self._records(number, line, cells, separator)]

    def _is_remark(self, line: str) -> bool:
        """Whether it is blank or a comment. A table's header or row may start with # too."""
        if not _COMMENT.match(line):
            return bool(_BLANK.fullmatch(line)) and not self._is_grid_row(line)
        cells = _split(line, self._separator(line))
        if len(cells) != len(self.header.names):
            return not (cells[0] == "#" and self._named(cells))
        columns = filter(None, [self.header.column, *self._named(self.header.names)])
        return not any(self._notation.resembles(cells[column]) for column in columns)

    def _end_of_titles(self, *, found_board: bool = True) -> list[Record[Board]]:
        """Lines are titles only if a board or a header follows them soon."""
        titles, self._titles = self._titles or [], None
        if len(titles) <= MOST_TITLES and found_board:
            return [_skipped(number, line, "title") for number, line in titles]
        if len(titles) > MOST_TITLES and not found_board:
            raise unknown_format()
        return [record for number, line in titles for record in self._parsed(number, line, {})]

    # Tables

    def _separator(self, line: str) -> str:
        """The header's, or a tab, or else the first mark that stands outside quotes."""
        if (known := self.header.separator) and known in line:
            return known
        bare = _QUOTED.sub("", line)
        if "\t" in bare:
            return "\t"
        # No mark is seen if the first cell is quoted and goes on to the next line.
        return min(filter(bare.count, ",;|"), key=bare.find, default=known or ",")

    def _read_cells(self, line: str, separator: str) -> list[str]:
        """Reads a row, with any line breaks in its quoted cells. A stray quote ends at its line."""
        text = self.text
        if '"' in line and text.line >= self._single_lines_until:
            lines = text.lines_ahead(f"the quoted cell that starts on line {text.line}")
            rows = _csv().reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells = [cell.strip() for cell in next(rows)]
            except _csv().Error:
                self._single_lines_until = text.line + rows.line_num - 1  # or it would be quadratic
            else:
                text.skip_lines(rows.line_num)
                return cells
        text.skip_lines()
        return _split(line, separator)

    def _records(
        self, number: int, line: str, cells: list[str], separator: str
    ) -> list[Record[Board]]:
        names, column = self.header.names, None
        # Files that were joined may differ in their separators.
        if names and len(cells) > 1 and self.header.separator in (separator, ""):
            column = self._column(cells)
        if column is None:
            numbered = {str(place): cell for place, cell in enumerate(cells, 1)}
            return self._parsed(number, line, numbered if len(cells) > 1 or " " in line else {})
        written = cells[column] if column < len(cells) else ""
        span = self._notation.span(written) if separator == "," else 1
        written, cells[column : column + span] = ",".join(cells[column : column + span]), [""]
        fields: Fields = {}
        for place, cell in enumerate(cells):
            name = names[place] if place < len(names) else str(place + 1)
            if place != column and (cell or (name and place < len(names))):
                key = name if name and name not in fields else f"unnamed: {place}"  # as in pandas
                fields[key] = _unescaped(cell)
        if not self._notation.resembles(written) and not self._parses(written):
            found = f"{excerpt(written)} is not a board" if written else "there is no board"
            message = f"{found} in the column {excerpt(names[column])}"
            return [Record(number, FormatError(message, code="no-board-in-row"), fields)]
        return self._parsed(number, written, fields)

    def _column(self, cells: list[str]) -> int | None:
        """The column of the boards, which the first row with a board decides."""
        if self.header.column is None:
            named = self._named(self.header.names)
            if named and not any(cells[place] for place in named if place < len(cells)):
                return named[0]
            column = self._likeliest(self.header.names, cells)
            if column is None:
                return named[0] if named else None
            is_board = ":" in cells[column] or self._parses(cells[column])
            if named and column not in named and not is_board:
                return named[0]
            self.header = self.header._replace(column=column)
        return self.header.column

    def _likeliest(self, names: Sequence[str], cells: Sequence[str]) -> int | None:
        """Which cell has the board. An `id` may be a serial number, so a game ID comes first."""

        def rank(place: int) -> tuple[bool, ...]:
            is_named = self._notation.is_name(names[place])
            is_game_id = ":" in cells[place] and (is_named or self._parses(cells[place]))
            return is_game_id, is_named, names[place].endswith("id")

        places = (place for place, name in enumerate(names[: len(cells)]) if name not in NOT_BOARDS)
        likely = [place for place in places if self._notation.resembles(cells[place])]
        return max(likely, key=rank, default=None)

    def _named(self, names: Iterable[str]) -> list[int]:
        return [place for place, name in enumerate(names) if self._notation.is_name(name)]

    def _parses(self, written: str) -> bool:
        return not isinstance(self._parsed(0, written, {})[0].board, FormatError)

    def _parsed(self, number: int, written: str, fields: Fields) -> list[Record[Board]]:
        try:
            return [Record(number, board, fields) for board in self._notation.boards(written)]
        except FormatError as error:
            return [Record(number, error.with_traceback(None), fields)]

    # Grids

    def _is_grid_row(self, line: str) -> bool:
        in_table = self.header.separator and self.header.separator in line
        return not in_table and self._notation.is_grid_row(line)

    def _grid_rows(self) -> Iterator[tuple[int, str]]:
        text = self.text
        while text.peek(1) not in ("", workbook.NEW_SHEET):
            is_row = self._is_grid_row(line := text.next_line())
            if not (is_row or self._is_remark(line)):
                return
            text.skip_lines()
            yield text.line - 1, line if is_row else ""

    # JSON

    def _json_opening(self, start: str) -> str | None:
        """The bracket or brace that opens JSON on the line that starts so."""
        if start.strip() == "[":
            start = "".join(islice(filter(str.strip, self.text.lines_ahead("a blank stretch")), 2))
        found = _JSON.match(start)
        return found and found[1]

    def _json(self, opening: str, start: str) -> Iterator[Record[Board]]:
        """A bad line of JSON Lines is one error. After a bad longer value, no line makes sense."""
        text, number = self.text, self.text.line
        if opening == "[":
            yield from (self._item(text.line, item) for item in jsonstream.items(text))
            return
        try:
            value = jsonstream.value(text)
        except FormatError as error:
            if start.strip() == "{":
                raise
            text.next_line()
            text.skip_lines()
            yield Record(number, error, {})
            return
        if text.peek(3) in ("\n", ",\n"):
            text.skip_lines()
        levels = value.get("levels")  # of documents that were joined
        for item in levels if isinstance(levels, list) else [value]:
            yield self._item(number, item)

    def _item(self, number: int, item: Any) -> Record[Board]:
        fields = jsonstream.lowered(item) if isinstance(item, dict) else {"id": item}
        try:
            key = "id"
            if isinstance(item, dict) and ":" not in str(fields.get("id")):
                keys = [key for key in fields if isinstance(fields[key], str | list)]
                keys = list(filter(self._notation.is_name, keys))
                place = self._likeliest(keys, [_as_text(fields[key]) for key in keys])
                if place is None and (board := self._notation.from_object(fields)) is not None:
                    return Record(number, board, fields)
                if not keys:
                    wanted = ", ".join(map(json.dumps, self._notation.names))
                    message = f"this JSON record has no board under any of the keys {wanted}"
                    raise FormatError(message, code="bad-json")
                key = keys[place or 0]
            board, *others = self._notation.boards(_as_text(fields.pop(key)))
            if others:
                raise FormatError("this JSON value holds more than one board", code="bad-json")
            return Record(number, board, fields)
        except FormatError as error:
            return Record(number, error.with_traceback(None), fields)


def text_of(stream: Any, notation: Notation[Any]) -> Text:
    """The text of a binary stream, or that of the tables in a workbook."""
    stream, head = peeked(stream, len(workbook.ZIP_MAGIC))
    if head != workbook.ZIP_MAGIC:
        return Text.decoded(stream)
    whole = stream if stream.seekable() else BytesIO(stream.read(workbook.MAX_UNPACKED))
    if not workbook.is_workbook(whole):
        raise unknown_format()
    return Text(workbook.sheets(whole, notation.resembles))


def placed(problem: FormatError, name: str, unit: str, number: int) -> FormatError:
    """The problem, said of that line of the source. A pasted text has no name."""
    if name:
        return problem.within(f"{encodable(name)}, {unit} {number}", source=name, **{unit: number})
    if (unit, number) == ("line", 1):  # pasted text is mostly one line
        return problem
    return problem.within(f"{unit} {number}", **{unit: number})


def unknown_format() -> FormatError:
    return FormatError(
        "not a file that we read: expected a list or table of boards in UTF-8 or UTF-16, JSON, "
        "a workbook or a save file",
        code="unknown-format",
    )


def _skipped(number: int, line: str, kind: str) -> Record[Any]:
    return Record(number, Skipped(f"took {excerpt(line.strip())} for a {kind}", code=kind), {})


def _header(cells: list[str], separator: str) -> Header:
    """A name by itself stands over a plain list."""
    names = tuple(cell.lower().strip('"') for cell in cells)
    return Header(names, separator) if len(names) > 1 else Header()


def _unescaped(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:2] in "=+-@\t\n'" else cell


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _split(line: str, separator: str) -> list[str]:
    """The cells of one line."""
    cells = next(_csv().reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


@cache
def _csv() -> Any:
    """Our own instance of the csv module's core, since its limit on a cell is a shared setting."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2 * MAX_LINE)
    return module
