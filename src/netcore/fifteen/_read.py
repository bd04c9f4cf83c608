"""Positions from files and pasted text, in lists as people keep them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase, BytesIO
from itertools import chain, islice, pairwise
from pathlib import Path

from netcore._shared import savefile, table, text, workbook
from netcore._shared.errors import FormatError
from netcore._shared.text import TIMES
from netcore.fifteen._notation import MAX_SIDE, MAX_TEXT, is_row, no_position, numbers
from netcore.fifteen._position import Position
from netcore.fifteen._savedgame import SavedGame, saved_game

Entry = tuple[int, Position | FormatError]  # with the number of the line where it starts
Line = tuple[int, str | FormatError]

# An ID among other columns ends where its own separator, whichever that is, stops coming.
_ID = re.compile(
    rf"(?<![0-9m])(?:[0-9]+ *{TIMES} *)?[0-9]+ *: *[0-9_.]+"
    r"(?:( *, *|[;|\t ])(?:[0-9_.]+(?:\1|, *))*)[0-9_.]+(?![\w.])",
    re.IGNORECASE,
)
_LIKE_AN_ID = re.compile(
    rf"[0-9] *{TIMES} *[0-9]+\w{{0,9}} *(:|#|%3a)|^\W*[0-9]+:[0-9_.]+,", re.IGNORECASE
)
_START_OF_ID = re.compile(rf"(?<![0-9])[0-9]+{TIMES}[0-9]+ *:", re.IGNORECASE)
_OPEN_ID = re.compile(
    rf"(?<![0-9])([0-9]{{1,2}}){TIMES}([0-9]{{1,2}}):([0-9_., ]*)$", re.IGNORECASE
)
_REST_OF_ID = re.compile(r"[> ]*[0-9_., ]*,[0-9_., ]*|[> ]*[0-9_.]+")
_SIDE = re.compile(r"[\s,;]*([2-9]|10)[\s,;]*")


def load(path: str | os.PathLike[str]) -> list[Position]:
    """Every position in a list, or the current one of a save file. A bad line is an error."""
    with Path(path).open("rb") as file:
        return [_accepted(entry) for entry in entries(file)]


def read_game(source: str | bytes | os.PathLike[str]) -> SavedGame:
    """The game in pasted text, in a file's bytes or at a path; of a list, its first position."""
    if isinstance(source, str):
        if not savefile.is_save_file(source):
            with suppress(FormatError):  # an ID that a mail has wrapped is not a list
                return SavedGame(Position.parse(source))
        whole = text.document(text.pasted_runs(source))
    else:
        with BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            whole = text.document(_runs(file))
    if savefile.is_save_file(whole):
        return saved_game(whole)
    found = islice(_listed(text.pasted_runs(whole)), table.TITLE_LINES)  # words may come first
    first = next(found)
    good = (entry for entry in chain([first], found) if isinstance(entry[1], Position))
    return SavedGame(_accepted(next(good, first)))


def entries(
    stream: BufferedIOBase, mention: Callable[[Entry], None] | None = None
) -> Iterator[Entry]:
    """The stream's positions as they arrive, with an error in the place of each bad one.

    `mention` is told of each title and heading.
    """
    runs = _runs(stream)
    first = next(runs, b"")
    top = text.to_str(first[:MAX_TEXT])
    if b"\0" in first and not _ID.search(top):
        raise _unknown_format()
    runs = chain([first] if first else [], runs)
    if savefile.is_save_file(top):
        yield 1, saved_game(text.document(runs)).position
    else:
        yield from _listed(runs, mention)


def _runs(stream: BufferedIOBase) -> Iterator[bytes]:
    stream, head = text.peeked(stream, len(workbook.ZIP_MAGIC))
    if head != workbook.ZIP_MAGIC:
        return text.runs(stream)
    whole = BytesIO(stream.read(workbook.MAX_UNPACKED))
    if not workbook.is_workbook(whole):
        raise _unknown_format()
    return workbook.runs(whole, _SIGNS)


def _unknown_format() -> FormatError:
    message = "not a file that we read: expected a list of positions or a save file"
    return FormatError(message, code="unknown-format")


def _accepted(entry: Entry) -> Position:
    line, found = entry
    if isinstance(found, FormatError):
        raise found.within(f"line {line}", line=line)
    return found


def _listed(
    runs: Iterable[bytes], mention: Callable[[Entry], None] | None = None
) -> Iterator[Entry]:
    empty = True
    for number, written in _written_positions(_rejoined(_lines(runs))):
        if not isinstance(written, table.Skipped):
            empty = False
            yield number, _parsed(written) if isinstance(written, str) else written
        elif mention:
            mention((number, written))
    if empty:
        yield 1, no_position()


def _parsed(written: str) -> Position | FormatError:
    try:
        return Position.parse(written)
    except FormatError as error:
        return error


def _is_position(written: str) -> bool:
    return isinstance(_parsed(written), Position)


def _is_board(cell: str) -> bool:
    if _LIKE_AN_ID.search(cell[:MAX_TEXT]):
        return True
    return len(cell) > 6 and (bool(re.search(r"[0-9] [0-9_.]+/", cell)) or _is_position(cell))


def _is_data(line: str) -> bool:
    """Whether it is a position or a row of one, whole or damaged, and no title."""
    words = re.findall(r"[^\s,;/|]+", line[:MAX_TEXT])
    mostly_numbers = 2 * sum(map(str.isdigit, words)) > len(words)
    return mostly_numbers or _is_board(line) or _is_grid_row(line)


_SIGNS = table.Signs(_is_board, _is_data)


def _lines(runs: Iterable[bytes]) -> Iterator[Line]:
    """Of each line, the text that holds its positions, or why it has none."""
    number = 0
    for rows in table.read(runs, _SIGNS):
        for line in text.to_str(rows.text).split("\n")[:-1]:
            number += 1
            try:
                yield number, _whole_cell(line, rows.table)
            except FormatError as error:
                yield number, error


def _whole_cell(line: str, under: table.Table) -> str:
    """The commas of an ID that nobody quoted have cut it into cells."""
    cell = under.boards_in(line)
    cut = under.separator == "," and under.column is not None and _OPEN_ID.search(cell[-20:])
    if cut and re.fullmatch("[0-9_.]+", cut[3]):
        cells = under.cells(line)[under.column :]
        own = cells[: int(cut[1]) * int(cut[2])]
        return ",".join(cells if ":" in own[-1] else own)
    return cell


def _rejoined(lines: Iterable[Line]) -> Iterator[Line]:
    """Joins an ID that a mail broke over lines."""
    start, held = 0, ""
    for number, line in lines:
        if held and isinstance(line, str) and _REST_OF_ID.fullmatch(line[:MAX_TEXT]):
            number, line = start, held + line.lstrip("> ")
        elif held:
            yield start, held
        start, held = number, line if isinstance(line, str) and _is_short_id(line) else ""
        if not held:
            yield number, line
    if held:
        yield start, held


def _is_short_id(line: str) -> bool:
    found = len(line) <= MAX_TEXT and _OPEN_ID.search(line)
    if not found:
        return False
    return len(re.findall(r"[0-9_.]+", found[3])) < int(found[1]) * int(found[2])


def _written_positions(lines: Iterable[Line]) -> Iterator[Line]:
    """Each position's text and first line. A grid ends at other text, or whole at a blank line."""
    grid: dict[int, str] = {}  # by line
    for number, line in lines:
        if isinstance(line, str) and _is_grid_row(line):
            if len(grid) > 2 and _SIDE.fullmatch(line) and _SIDE.fullmatch(grid[min(grid)]):
                yield from _emptied(grid)
            grid[number] = line
            if len(grid) > MAX_SIDE:
                yield from _emptied(grid)
        elif isinstance(line, FormatError):
            yield from _emptied(grid)
            yield number, line
        elif line.strip(" \t[]"):
            yield from _emptied(grid)
            yield from ((number, column) for column in _position_columns(line.strip(" ")))
        elif grid and not _wants_more_rows(grid):
            yield from _emptied(grid)
    yield from _emptied(grid)


def _emptied(grid: dict[int, str]) -> list[Line]:
    """Lines that are each a whole small position are not rows."""
    lines = list(grid.items())
    grid.clear()
    together = "\n".join(line for _, line in lines)
    whole = sum(_is_position(line) for _, line in lines)
    if not lines or (2 * whole > len(lines) and not _is_position(together)):
        return [*lines]
    return [(lines[0][0], together)]


def _is_grid_row(line: str) -> bool:
    return ":" not in line and len(line) <= MAX_TEXT and is_row(line)


def _wants_more_rows(grid: dict[int, str]) -> bool:
    """A grid may be double-spaced."""
    lines = list(grid.values())
    if max(grid) - min(grid) < len(grid) > 1 and _is_position("\n".join(lines)):
        return False
    try:
        tiles = numbers(" ".join(lines[bool(_SIDE.fullmatch(lines[0])) :]))
    except FormatError:
        return False
    return not tiles or len(set(tiles)) == len(tiles) <= max(tiles) < MAX_SIDE**2


def _position_columns(line: str) -> list[str]:
    """Each different ID on a line, or its column of rows."""
    if len(line) > MAX_TEXT or text.links_to_lookalike(line):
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
