"""Positions from files and pasted text: what the shared reader needs to know of Fifteen."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice, pairwise
from pathlib import Path

from netcore._shared import records, savefile
from netcore._shared.errors import FormatError
from netcore._shared.records import Record, Skipped
from netcore._shared.stream import Text
from netcore._shared.text import TIMES, links_to_lookalike
from netcore.fifteen._notation import MAX_SIDE, MAX_TEXT
from netcore.fifteen._position import Position
from netcore.fifteen._savedgame import SavedGame, saved_game
from netcore.fifteen._tokens import is_run_together, is_tile, no_position, tile_of, words_of

_MOST_LINES = 2 * MAX_SIDE**2  # of one position, which may have a line for each number
# An ID among other columns ends where its own separator, whichever that is, stops coming.
_ID = re.compile(
    rf"(?<![0-9m])(?:[0-9]+ *{TIMES} *)?[0-9]+ *: *[0-9_.]+"
    r"(?:( *, *|[;|\t ])(?:[0-9_.]+(?:\1|, *))*)[0-9_.]+(?![\w.])",
    re.IGNORECASE,
)
_LIKE_AN_ID = re.compile(
    rf"[0-9] *{TIMES} *[0-9]+\w{{0,9}} *(:|#|%3a)|^\W*[0-9]+:[0-9_.]+,", re.IGNORECASE
)
_START_OF_ID = re.compile(rf"(?<![0-9])([0-9]{{1,9}}){TIMES}([0-9]{{1,9}}) *:", re.IGNORECASE)


def load(path: str | os.PathLike[str]) -> list[Position]:
    """Every position in a list, or the current one of a save file. A bad line is an error."""
    with Path(path).open("rb") as file:
        reader = records.Reader(records.text_of(file, NOTATION), NOTATION)
        found = (record for record in positions(reader) if not isinstance(record.board, Skipped))
        return [_accepted(record, reader.unit) for record in found]


def read_game(source: str | bytes | os.PathLike[str]) -> SavedGame:
    """The game in pasted text, in a file's bytes or at a path; of a list, its first position."""
    if isinstance(source, str):
        if not savefile.is_save_file(source):
            with suppress(FormatError):  # an ID that a mail has wrapped is not a list
                return SavedGame(Position.parse(source))
        return _first_game(Text.of(source))
    with BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
        return _first_game(records.text_of(file, NOTATION))


def positions(reader: records.Reader[Position]) -> Iterator[Record[Position]]:
    """The reader's records as they arrive. A text with nothing in it gets one, of an error."""
    if reader.save_file:
        yield Record(1, saved_game(reader.save_file).position, {})
        return
    empty = True
    for record in reader:
        empty &= isinstance(record.board, Skipped)
        yield record
    if empty:
        yield Record(1, no_position(), {})


def _first_game(text: Text) -> SavedGame:
    reader = records.Reader(text, NOTATION)
    if reader.save_file:
        return saved_game(reader.save_file)
    errors = []
    for record in islice(positions(reader), 2 * records.MOST_TITLES):  # words may come first
        if isinstance(record.board, Position):
            return SavedGame(record.board)
        errors.append(record)
    return SavedGame(
        _accepted(min(errors, key=lambda e: isinstance(e.board, Skipped)), reader.unit)
    )


def _accepted(record: Record[Position], unit: str) -> Position:
    if isinstance(record.board, FormatError):
        raise record.board.within(f"{unit} {record.line}", **{unit: record.line})
    return record.board


def _positions_on(line: str) -> list[Position]:
    """Each different ID on a line, or the position in its column of rows."""
    starts = []
    if len(line) <= MAX_TEXT and not links_to_lookalike(line):
        starts = [0, *(found.start() for found in islice(_START_OF_ID.finditer(line), 1, None))]
    parts = [_column(line[start:end]) for start, end in pairwise([*starts, len(line)])]
    return list(dict.fromkeys(map(Position.parse, parts or [line])))


def _column(line: str) -> str:
    found = _LIKE_AN_ID.search(line) and _ID.search(line)
    if found and not re.match(r" *, *[^,\s]", line[found.end() :]):
        return found[0]
    columns = [column for column in re.split(r'[\t"]', line) if "/" in column]
    return columns[0] if len(columns) == 1 and " " in columns[0].strip() else line


def _parsed(written: str) -> Position | FormatError:
    try:
        return Position.parse(written)
    except FormatError as error:
        return error


def _resembles(text: str) -> bool:
    """Whether it is meant as a position, whole or damaged."""
    if _LIKE_AN_ID.search(text[:MAX_TEXT]):
        return True
    words = words_of(text[:MAX_TEXT])
    if len(words) == 1 and is_run_together(words[0]):  # with or without its gap
        return len(set(words[0])) == len(words[0]) in (8, 9, 15, 16)
    return len(words) > 2 and 2 * sum(map(is_tile, words)) > len(words)


def _is_grid_row(line: str) -> bool:
    """Whether it has only tiles, or only the brackets of a list of them."""
    if len(line) > MAX_TEXT or "/" in line or not re.search(r"[0-9\[\]]|null", line):
        return False  # a line of dashes is a rule, not a row of gaps
    words = words_of(line)
    is_one_word = len(words) == 1 and is_run_together(words[0]) and not re.search("[a-fA-F]", line)
    return is_one_word or all(map(is_tile, words))


def _grids(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, Position | FormatError]]:
    """Cuts a run of rows into positions. A grid may be double-spaced, or touch the next one."""
    grid: dict[int, str] = {}  # by line

    def emptied() -> tuple[int, Position | FormatError]:
        first, written = min(grid), "\n".join(grid.values())
        grid.clear()
        return first, _parsed(written)

    for number, line in lines:
        if not line:
            if len(grid) > 1 and max(grid) - 1 in grid:
                yield emptied()
            continue
        if grid and _ends_before(list(grid.values()), line):
            yield emptied()
        grid[number] = line
        # A line too long for a row is a whole board, and its writer may be waiting for our answer.
        if len(words_of(line)) > MAX_SIDE and not _is_open(line):
            yield emptied()
    if grid:
        yield emptied()


def _ends_before(lines: list[str], line: str) -> bool:
    """The next position begins with a heading, or with a number that this one has already."""
    written, words = "\n".join(lines), words_of(line)
    if len(lines) > _MOST_LINES:
        return True
    rows = [row for row in map(words_of, lines) if len(row) > 1]
    if len(words) < 2 or not rows:
        goes_on = _is_open(written) or (words and _is_position(f"{written}\n{line}"))
        return not goes_on and _is_position(written)
    known = {tile_of(word) for row in rows for word in row}
    if known.isdisjoint(map(tile_of, words)):
        return False
    # Until this position is whole, a number that comes again is rather a slip in it.
    if len(rows) == 1:
        return _is_position(line) or (len(words) > 4 and _is_position(written))
    return len(rows) >= max(map(len, rows)) or (0 in known and _is_position(written))


def _is_open(written: str) -> bool:
    return written.count("[") > written.count("]")


def _is_position(written: str) -> bool:
    return isinstance(_parsed(written), Position)


def _span(cell: str) -> int:
    """The commas of an ID that nobody quoted have cut it into so many cells."""
    found = _START_OF_ID.search(cell[:MAX_TEXT])
    is_cut = found and is_tile(cell[found.end() :])
    return min(int(found[1]) * int(found[2]), MAX_SIDE**2) if found and is_cut else 1


NOTATION = records.Notation(
    _positions_on,
    _resembles,
    _is_grid_row,
    _grids,
    names=("id", "board", "puzzle", "position", "state", "tiles"),
    span=_span,
)
