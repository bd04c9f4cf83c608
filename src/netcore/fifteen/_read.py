"""Positions from files and pasted text, in lists as people keep them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase, BytesIO
from itertools import chain, islice, pairwise
from pathlib import Path

from netcore._shared import savefile, text
from netcore._shared.errors import FormatError
from netcore.fifteen._notation import MAX_SIDE, MAX_TEXT, numbers
from netcore.fifteen._position import Position
from netcore.fifteen._savedgame import Game, saved_game

Entry = tuple[int, Position | FormatError]  # with the number of the line where it starts
TitleHook = Callable[[int, str], None]  # is told each title, with the number of its line

# An ID among other columns ends where its own separator, whichever that is, stops coming.
_ID = re.compile(
    r"(?<![0-9])(?:[0-9]+ *[x×] *)?[0-9]+ *: *[0-9_.]+(?:( *, *|[;|\t ])(?:[0-9_.]+(?:\1|, *))*)"
    r"[0-9_.]+(?![\w.])",
    re.IGNORECASE,
)
_LIKE_AN_ID = re.compile(r"[0-9] *[x×] *[0-9]+\w? *(:|#|%3a)|^\W*[0-9]+:[0-9_.]+,", re.IGNORECASE)
_COLUMN_NAMES = re.compile(r"[^\d]*\w[\"' ]*([\t;|]|,(?! ))[\"' ]*\w[^\d]*")
_OUR_COLUMN = re.compile(r"(^|[\t,;|])[\"' ]*(id|position)[\"' ]*($|[\t,;|])", re.IGNORECASE)
_START_OF_ID = re.compile(r"(?<![0-9])[0-9]+[x×][0-9]+ *:", re.IGNORECASE)
_OPEN_ID = re.compile(r"(?<![0-9])([0-9]{1,2})[x×]([0-9]{1,2}):([0-9_., ]*)$", re.IGNORECASE)
_REST_OF_ID = re.compile(r"[> ]*[0-9_., ]*,[0-9_., ]*|[> ]*[0-9_.]+")


def load(path: str | os.PathLike[str]) -> list[Position]:
    """Every position in a list, or the current one of a save file. A bad line is an error."""
    with Path(path).open("rb") as file:
        return [_accepted(entry) for entry in entries(file)]


def read_game(source: str | bytes | os.PathLike[str]) -> Game:
    """The game in pasted text, in a file's bytes or at a path; of a list, its first position."""
    if isinstance(source, str):
        if not savefile.is_save_file(source):
            with suppress(FormatError):  # an ID that a mail has wrapped is not a list
                return Game(Position.parse(source))
        source = source.encode(errors="replace")
    with BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
        whole = text.document(text.chunks(file))
    if savefile.is_save_file(whole):
        return saved_game(whole)
    found = islice(_listed(whole.split("\n")), text.TITLE_LINES)  # a message may start with words
    first = next(found)
    good = (entry for entry in chain([first], found) if isinstance(entry[1], Position))
    return Game(_accepted(next(good, first)))


def entries(stream: BufferedIOBase, on_title: TitleHook | None = None) -> Iterator[Entry]:
    """The stream's positions as they arrive, with an error in the place of each bad one."""
    runs = text.chunks(stream)
    first = next(runs, b"")
    if b"\0" in first and not _ID.search(text.to_str(first[:MAX_TEXT])):
        raise FormatError("not a file that we read: expected a list of positions or a save file")
    if savefile.is_save_file(text.to_str(first)):
        yield 1, saved_game(text.document(chain([first], runs))).position
    else:
        lines = (line for run in chain([first], runs) for line in run.splitlines())
        yield from _listed(map(text.to_str, lines), on_title)


def _accepted(entry: Entry) -> Position:
    line, found = entry
    if isinstance(found, FormatError):
        raise FormatError(f"line {line}: {found}")
    return found


def _listed(lines: Iterable[str], on_title: TitleHook | None = None) -> Iterator[Entry]:
    """A header, the words above it, and titles above the first position are not errors."""
    written = _written_positions(_rejoined(lines))
    above: list[tuple[int, str]] = []
    for first in written:
        if len(above) == text.TITLE_LINES or not _is_words(first[1]):
            break
        above.append((first[0], first[1][:1000]))
    else:
        none = (1, FormatError("there is no position in the text"))
        yield from [_entry(*line) for line in above if not _OUR_COLUMN.search(line[1])] or [none]
        return
    header = max((number for number, line in above if _is_header(line)), default=0)
    for number, line in above:
        if number > header and not text.is_worded_like_a_title(line):
            yield _entry(number, line)
        elif on_title and not _OUR_COLUMN.search(line):
            on_title(number, line)
    for number, line in chain([first], written):
        yield _entry(number, line)


def _entry(number: int, written: str) -> Entry:
    try:
        return number, Position.parse(written)
    except FormatError as error:
        return number, error


def _is_header(line: str) -> bool:
    return bool(_OUR_COLUMN.search(line) or _COLUMN_NAMES.fullmatch(line))


def _is_words(line: str) -> bool:
    """Whether it could be a title or a header, and not a position, whole or damaged."""
    words = re.findall(r"[^\s,;/|]+", line[:MAX_TEXT])
    if _LIKE_AN_ID.search(line[:MAX_TEXT]) or 2 * sum(map(str.isdigit, words)) > len(words):
        return False
    return isinstance(_entry(0, line)[1], FormatError)


def _rejoined(lines: Iterable[str]) -> Iterator[str]:
    """Joins an ID that a mail broke over lines. Blank ones follow it, to keep the numbering."""
    held: list[str] = []
    for line in lines:
        if held and not _REST_OF_ID.fullmatch(line[:MAX_TEXT]):
            yield from _as_one(held)
            held = []
        held.append(line.lstrip("> ") if held else line)
        if not _is_short_id("".join(held)):
            yield from _as_one(held)
            held = []
    yield from _as_one(held)


def _as_one(lines: list[str]) -> list[str]:
    return ["".join(lines), *[""] * (len(lines) - 1)] if lines else []


def _is_short_id(line: str) -> bool:
    found = len(line) <= MAX_TEXT and _OPEN_ID.search(line)
    if not found:
        return False
    return len(re.findall(r"[0-9_.]+", found[3])) < int(found[1]) * int(found[2])


def _written_positions(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each position's text and first line. A grid ends at other text, or whole at a blank line."""
    grid: dict[int, list[int]] = {}  # by line
    for number, line in enumerate(map(str.strip, lines), 1):
        row = _grid_row(line)
        if row:
            grid[number] = row
        ended = row is None or len(grid) > MAX_SIDE or (not row and not _wants_more_rows(grid))
        if grid and ended:
            yield from _written_grid(grid)
            grid = {}
        if row is None and not line.lstrip('"').startswith(("#", "```")):
            yield from ((number, column) for column in _position_columns(line))
    yield from _written_grid(grid)


def _written_grid(grid: dict[int, list[int]]) -> Iterator[tuple[int, str]]:
    """Lines that each hold every number once are whole small positions, not rows."""
    lines = {number: " ".join(map(str, row)) for number, row in grid.items()}
    if all(sorted(row) == list(range(len(row))) for row in grid.values()):
        yield from lines.items()
    else:
        yield min(lines), "\n".join(lines.values())


def _grid_row(line: str) -> list[int] | None:
    """The numbers of a line that may be one row of a grid: none if it is blank."""
    if ":" in line or len(line) > MAX_TEXT:
        return None
    try:
        row = numbers(line)
    except FormatError:
        return None
    return row if len(row) <= MAX_SIDE else None


def _wants_more_rows(grid: dict[int, list[int]]) -> bool:
    tiles = list(chain(*grid.values()))
    return len(set(tiles)) == len(tiles) <= max(tiles, default=0)


def _position_columns(line: str) -> list[str]:
    """Each different ID on a line, or its column of rows."""
    if len(line) > MAX_TEXT:
        return [line]
    starts = [found.start() for found in _START_OF_ID.finditer(line)][1:]
    if starts:
        parts = (line[start:end] for start, end in pairwise([0, *starts, len(line)]))
        return list(dict.fromkeys(map(_position_column, parts)))
    return [_position_column(line)]


def _position_column(line: str) -> str:
    if _LIKE_AN_ID.search(line) and (found := _ID.search(line)):
        rest = line[found.end() :]
        if not re.match(r" *, *[^,\s]", rest):
            return found[0]
    columns = [column for column in re.split(r'[\t"]', line) if "/" in column]
    return columns[0] if len(columns) == 1 and " " in columns[0].strip() else line
