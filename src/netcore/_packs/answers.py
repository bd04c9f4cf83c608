"""Marks a solver's answers, which may stand at the end of any text."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from textwrap import dedent
from typing import Any, NamedTuple

import numpy as np

from netcore._io import columns, jsontext, lines, rows
from netcore._io.sources import Source, named
from netcore._net.model.batch import NO_PAR, Batch, Chunk
from netcore._net.model.board import Board, as_board, size_of
from netcore._net.model.position import Position
from netcore._net.model.size import Size
from netcore._net.model.topology import NO_TURN, Topology, steps_between
from netcore._net.solve.difficulty import rated
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, any_solution, judge
from netcore._packs.reading import Done, Report, work_through
from netcore._shared.errors import FormatError
from netcore._shared.table import Rows, Table
from netcore._shared.text import TIMES, to_str

MARKS = SOLVED, WRONG, UNREADABLE = "solved", "wrong", "unreadable"

Found = tuple[int, bytes]  # where an answer ends, and its tiles: none if they are another size's

_ID = re.compile(rf"(?<![a-z0-9])(?:[a-z]{{1,30}}-)?[0-9]{{1,4}}{TIMES}[0-9]{{1,4}}w?: ?\w++")
_BYTES = set(map(str, range(256)))
_BETWEEN = r"""(?:[\s,;/|\[\]"'`]|\\n)"""


class Score(NamedTuple):
    id: str  # the board's
    mark: str  # "solved", "wrong" or "unreadable"
    right: int  # the tiles that lie as in the solution
    level: str | None  # the board's


def score(board: Board | str, answer: object, *, timeout: float = DEFAULT_TIMEOUT) -> Score:
    """Marks the last thing in `answer` that is a board's digits, a game ID or a box drawing.

    The answer may also be the tiles, as a list or an array. A missing one is unreadable.
    """
    return _scores(Chunk([Batch.from_board(as_board(board))]), [_as_text(answer)], timeout)[0]


def marked(
    source: Source, report: Report, timeout: float, threads: int | None
) -> Iterator[list[Score]]:
    """Of a table or JSON with `id` and `answer`."""
    if source.parquet:
        if "answer" not in source.parquet.others:
            raise _no_answers(source.name)
        source.pieces = source.parquet.records("id", "answer")
    elif source.document is not None:
        records = source.document if isinstance(source.document, list) else [source.document]
        source.pieces, source.unit = [lines.listed(map(json.dumps, records))], "item"
    return work_through(source, partial(_mark_rows, source.name, timeout), report, threads)


def _mark_rows(name: str, timeout: float, job: Chunk | Rows) -> Done[list[Score]]:
    if isinstance(job, Chunk) or (job.table.names and "answer" not in job.table.names):
        raise _no_answers(name)
    written = to_str(job.text).split("\n")[:-1]
    ids, answers, problems = [], [], []
    for number, line in enumerate(written):
        try:
            if pair := _pair(line, job.table):
                ids.append(pair[0])
                answers.append(pair[1])
        except FormatError as error:
            problems.append((number, error.with_traceback(None)))
    return _scores(lines.read(lines.listed(ids)).chunk, answers, timeout), problems, len(written)


def _no_answers(name: str) -> FormatError:
    return named(name, FormatError("it has no `answer` column"))


def _pair(line: str, table: Table) -> tuple[str, str] | None:
    """A row's game ID and its answer. With no header, they are its two cells."""
    if line.lstrip().startswith("{"):
        record = jsontext.loads(line.strip().removesuffix(","))
        ids, answer = jsontext.game_ids(record), record.get("answer", ...)
    elif table.boards_in(line):
        names = table.names or ("id", "answer")
        try:
            separator = table.separator or re.findall(r"[\t,;|]|$", line)[0] or ","
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            raise FormatError("a quotation mark in this row is not closed") from None
        if len(cells) > len(names) and any(cells[len(names) :]):
            raise FormatError(f"it has {len(cells)} cells, not {len(names)}: quote the answer")
        record = dict(zip(names, cells, strict=False))
        ids = rows.game_ids(record.get("id" if table.column is None else names[table.column], ""))
        answer = record.get("answer", "" if table.names else ...)  # an editor trims an empty cell
    else:
        return None
    if answer is ... or len(ids) != 1:
        raise FormatError("a row needs one `id` and an `answer`")
    return ids[0], _as_text(answer)


def _as_text(answer: Any) -> str:
    """JSON and Parquet may give a list of tiles, which stays as it is written."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    return (
        answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False, default=str)
    )


def _scores(boards: Chunk, answers: list[str], timeout: float) -> list[Score]:
    solved = boards.map(lambda batch: rated(judge(batch, timeout), timeout))
    ids, levels = (solved.listed(partial(columns.values, name)) for name in ("id", "level"))
    return [
        Score(ids[index], *_mark(*solved.locate(index), answer, timeout), levels[index])
        for index, answer in enumerate(answers)
    ]


def _mark(batch: Batch, row: int, answer: str, timeout: float) -> tuple[str, int]:
    size, one = batch.size, batch[row : row + 1]
    if (found := _last_answer(size, answer)) is None:
        return UNREADABLE, 0
    if not found:
        return WRONG, 0
    tiles, solution = np.frombuffer(found, np.uint8).reshape(size.array_shape), one.solutions[0]
    if one.par[0] == NO_PAR:  # any of several solutions will do
        board = one.board(0)
        turns = (steps_between(Topology.of(size), board.tiles, tiles) != NO_TURN).all()
        if turns and Position(board, tiles).solved:
            return SOLVED, int(np.count_nonzero(tiles))
        other = any_solution(size, board.tiles, board.walls, timeout)[1]
        return WRONG, 0 if other is None else int(np.count_nonzero((tiles == other) & (other != 0)))
    right = int(np.count_nonzero((tiles == solution) & (solution != 0)))
    return SOLVED if np.array_equal(tiles, solution) else WRONG, right


def _last_answer(size: Size, answer: str) -> bytes | None:
    text = "\n".join(answer.lower().splitlines())
    found = [*_ids(size, text), *_digits(size, text), *_drawings(size, text)]
    return max(found, key=lambda one: one[0])[1] if found else None  # an ID before its own digits


def _ids(size: Size, text: str) -> Iterator[Found]:
    for match in reversed(list(_ID.finditer(text))):
        with suppress(FormatError):
            board = Board.parse(match[0])
            same = size_of(board)._replace(wrap=size.wrap) == size
            yield match.end(), board.tiles.tobytes() if same else b""
            return


def _digits(size: Size, text: str) -> Iterator[Found]:
    """Run together, or parted after each row or each tile; or the tiles as a list of numbers."""
    for length, count, pattern in _digit_patterns(size):
        for match in pattern.finditer(text):
            words = re.findall(rf"[0-9a-f]{{{length}}}", match[1])
            if len(words) % count == 0:
                digits = "".join(words[-count:])
                yield match.end(), bytes.fromhex("0" + "0".join(digits) if size.square else digits)
    for match in re.finditer(r"\[[\[\]0-9,\s]++", text):
        numbers = re.findall(r"[0-9]+", match[0].rpartition("]")[0])
        if len(numbers) == size.area and _BYTES.issuperset(numbers):
            yield match.end() + 1, bytes(map(int, numbers))


@lru_cache(64)
def _digit_patterns(size: Size) -> list[tuple[int, int, re.Pattern[str]]]:
    total = size.area * size.digits
    patterns = []
    for length in dict.fromkeys([total, total // size.height, size.digits]):
        word = rf"[0-9a-f]{{{length}}}(?![^\W_])"
        run = rf"(?:(?<![^\W_])|(?<=\\n))(?:0x)?({word}(?:{_BETWEEN}++{word})*+)"
        patterns.append((length, total // length, re.compile(run)))
    return patterns


def _drawings(size: Size, text: str) -> Iterator[Found]:
    """A character a tile, as in a file; or as `netcore show` draws, with a frame."""
    if not size.square or text.isascii():
        return
    end = 0
    for drawn, group in groupby(text.split("\n"), lambda line: bool(_drawn_part(line))):
        block = list(group)
        end += sum(map(len, block)) + len(block)
        if drawn and (tiles := _drawn_tiles(size, list(map(_drawn_part, block)))):
            caption = _ID.match(text, end) if "·" in "".join(block) else None  # `show` adds one
            yield caption.end() + 1 if caption else end - 1, tiles


def _drawn_part(line: str) -> str:
    """Less a label in front, such as "Answer:", and any marks of code around it."""
    part = line.rpartition(": ")[2].strip("`*")
    return part if re.fullmatch(r"[\s\u2500-\u25ff·]*+", part) and part.strip() else ""


def _drawn_tiles(size: Size, block: list[str]) -> bytes | None:
    grid = dedent("\n".join(block)).split("\n")
    width, height = max(len(line.rstrip()) for line in grid), len(grid)
    if (width, height) == (4 * size.width + 1, 2 * size.height + 1):
        return _framed_tiles(size, [line.ljust(width) for line in grid])
    step = 2 if width == 2 * size.width - 1 else 1  # with a space or a cable between tiles
    if (width + step - 1) // step != size.width or height != size.height:
        return None
    glyphs = "".join(line.ljust(width)[:width:step] for line in grid)
    return bytes(rows.TILE_OF[glyph] for glyph in glyphs) if rows.is_drawn(glyphs) else None


def _framed_tiles(size: Size, grid: list[str]) -> bytes:
    """A tile's centre may be a computer or the server, so it is read from the cables around it."""
    return bytes(
        (grid[y][x + 1] in "─━")
        | (grid[y - 1][x] in "╷╻│┃┬┰╤╪") << 1
        | (grid[y][x - 1] in "─━") << 2
        | (grid[y + 1][x] in "╵╹│┃┴┸╧╪") << 3
        for y in range(1, 2 * size.height, 2)
        for x in range(2, 4 * size.width, 4)
    )
