"""Marks replies to Net's prompts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from netcore._io import columns
from netcore._io.sources import Part, Source, named
from netcore._net.model.batch import NO_PAR, Batch, Chunk
from netcore._net.model.board import Board, as_board
from netcore._net.model.position import Position
from netcore._net.model.topology import NO_TURN, Topology, steps_between
from netcore._net.solve.difficulty import rated
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, any_solution, judge
from netcore._packs.grids import grids_in
from netcore._packs.reading import Report, read
from netcore._shared.errors import FormatError
from netcore._shared.records import Fields
from netcore._shared.replies import COLUMNS, SOLVED, UNREADABLE, WRONG, answer_in, check_fields


class Score(NamedTuple):
    id: str  # the board's
    mark: str  # "solved", "wrong" or "unreadable"
    right: int  # the tiles that lie as in the solution
    level: str | None  # the board's

    @property
    def reward(self) -> int:
        """1 if the board is solved, and else 0."""
        return int(self.mark == SOLVED)


def score(board: Board | str, answer: object, *, timeout: float = DEFAULT_TIMEOUT) -> Score:
    """Marks the first grid after the reply's last "Answer:", or else its last grid.

    The answer may also be the tiles, as a list or an array. A missing one is unreadable.
    """
    return _scores(Chunk([Batch.from_board(as_board(board))]), [answer], timeout)[0]


def marked(
    source: Source, report: Report, timeout: float, threads: int | None
) -> Iterator[list[tuple[Score, Fields]]]:
    """The marks of a table or JSON with `id` and `answer`, each with its record's fields."""

    def has_no_column() -> bool:
        if source.reader:
            return "answer" not in source.reader.header.names
        return not (source.parquet and "answer" in source.parquet.others)

    def finish(part: Part) -> list[tuple[Score, Fields]]:
        answered = {}
        for index, (_, _, fields) in enumerate(part.records):
            if "answer" not in fields and has_no_column():
                raise named(source.name, FormatError("it has no `answer` column"))
            try:
                check_fields(fields)
                answered[index] = fields
            except FormatError as error:
                part.fault(index, str(error))
        boards = part.chunk.take(np.array(list(answered), np.intp))
        scores = _scores(boards, [fields["answer"] for fields in answered.values()], timeout)
        return list(zip(scores, answered.values(), strict=True))

    return read(source, finish, report, threads, columns=COLUMNS, fields="all")


def _scores(boards: Chunk, answers: list[object], timeout: float) -> list[Score]:
    solved = boards.map(lambda batch: rated(judge(batch, timeout), timeout))
    ids, levels = (solved.listed(partial(columns.values, name)) for name in ("id", "level"))
    return [
        Score(ids[index], *_mark(*solved.locate(index), answer, timeout), levels[index])
        for index, answer in enumerate(answers)
    ]


def _mark(batch: Batch, row: int, answer: object, timeout: float) -> tuple[str, int]:
    size, one = batch.size, batch[row : row + 1]
    found = answer_in(answer, partial(grids_in, size), puzzle=one.tiles.tobytes())
    if found is None:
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
