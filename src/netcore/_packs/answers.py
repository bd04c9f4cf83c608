"""Marks a solver's answers, which may stand at the end of any text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from netcore._io import columns
from netcore._io.sources import Part, Source, named
from netcore._net.model.batch import NO_PAR, Batch, Chunk
from netcore._net.model.board import Board, as_board, size_of
from netcore._net.model.drawing import read_tiles
from netcore._net.model.position import Position
from netcore._net.model.size import Size
from netcore._net.model.topology import NO_TURN, Topology, steps_between
from netcore._net.solve.difficulty import rated
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, any_solution, judge
from netcore._packs.reading import Report, read
from netcore._shared.errors import FormatError
from netcore._shared.text import TIMES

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

    def has_no_column() -> bool:
        if source.reader:
            return "answer" not in source.reader.header.names
        return not (source.parquet and "answer" in source.parquet.others)

    def finish(part: Part) -> list[Score]:
        answered = []
        for index, record in enumerate(part.records):
            if "answer" not in record.fields and has_no_column():
                raise named(source.name, FormatError("it has no `answer` column"))
            if extra := list(filter(str.isdigit, record.fields)):
                part.fault(index, f"it has {extra[-1]} cells, which is too many: quote the answer")
            elif "answer" not in record.fields:
                part.fault(index, "a row needs one `id` and an `answer`")
            else:
                answered.append(index)
        answers = [_as_text(part.records[index].fields["answer"]) for index in answered]
        return _scores(part.chunk.take(np.array(answered, np.intp)), answers, timeout)

    return read(source, finish, report, threads, columns=("id", "answer"), fields="all")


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
        if drawn and (tiles := read_tiles(list(map(_drawn_part, block)), size)):
            caption = _ID.match(text, end) if "·" in "".join(block) else None  # `show` adds one
            yield caption.end() + 1 if caption else end - 1, tiles


def _drawn_part(line: str) -> str:
    """Less a label in front, such as "Answer:", and any marks of code around it."""
    part = line.rpartition(": ")[2].strip("`*")
    return part if re.fullmatch(r"[\s\u2500-\u25ff·]*+", part) and part.strip() else ""
