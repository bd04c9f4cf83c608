"""Reads ID lists, TSV, CSV and JSON Lines, in pieces that threads can take one each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from netcore._io import rows
from netcore._net.model.batch import Batch, Chunk, Indices, grouped
from netcore._net.model.gameid import MAX_ID, ShortIdError, size_of_code
from netcore._net.model.idtext import count_lines, read_lines
from netcore._net.solve.verdict import judge
from netcore._shared.errors import FormatError
from netcore._shared.table import Rows, Table, is_remark, skipped
from netcore._shared.text import to_str

SMALLEST_PIECE, LARGEST_PIECE = 512, 1 << 18

_DRAWN = rb"(?:\xe2[\x94\x95].| )++\n"
_REST_OF_BOARD = re.compile(rb"(?:[0-9a-fvhA-FVH> ]++\n|%b){1,100000}" % _DRAWN)
_DRAWING_AT_END = re.compile(rb"\xe2[\x94\x95]. *\n\Z")


@dataclass
class Parsed:
    """What a piece of a source gave: its boards, where each stood, and what was wrong there."""

    chunk: Chunk  # solved only if it comes from a pack
    length: int  # in lines of text, or in boards of a pack
    rows: Rows | None = None
    places: Indices | None = None  # each board's line in `rows`
    problems: list[tuple[int, FormatError]] = field(default_factory=list)  # each with its place

    def solved(self, timeout: float) -> Chunk:
        return self.solved_afresh(timeout) if self.rows else self.chunk

    def solved_afresh(self, timeout: float) -> Chunk:
        return self.chunk.map(partial(judge, timeout=timeout))

    def fault(self, index: int, message: str) -> None:
        """Has a problem with one of the boards reported, like a bad line."""
        place = index if self.places is None else int(self.places[index])
        self.problems.append((place, FormatError(message)))


def listed(ids: Iterable[str]) -> Rows:
    return Rows("".join(f"{game_id}\n" for game_id in ids).encode(), Table(rows.SIGNS))


def pieces(runs: Iterable[Rows], *, live: bool) -> Iterator[Rows]:
    """They start small and grow, so that a short list of slow boards is shared out too.

    A board of several lines stays in one piece, so a run's end waits for the next run. That of a
    `live` stream cannot, because its writer may be waiting for our answer; only a drawing does.
    """
    seen, held = 0, None
    for run in runs:
        if held and (held.table != run.table or not _REST_OF_BOARD.match(run.text, 0, MAX_ID)):
            yield held
        elif held:
            run = Rows(b"".join([held.text, run.text]), run.table, held.regular and run.regular)
        text, start, held = bytes(run.text), 0, None
        may_wait = not live or _DRAWING_AT_END.search(text[-100:])
        while start < len(text):
            size = min(max(seen // 16, SMALLEST_PIECE), LARGEST_PIECE)
            end = text.index(b"\n", min(start + size, len(text) - 1)) + 1
            if rest := _REST_OF_BOARD.match(text, end, start + MAX_ID):
                end = rest.end()
            piece = run._replace(text=memoryview(text)[start:end])
            if end == len(text) and may_wait and end - start < MAX_ID:
                held = piece
            else:
                yield piece
                seen += end - start
            start = end
    if held:
        yield held


def read(piece: Rows) -> Parsed:
    """The boards of whole lines, not yet solved."""
    if not piece.text:
        return Parsed(Chunk(), 0, piece, np.arange(0))
    cells, walls, sizes = _scan(piece.text)
    if not piece.regular:
        sizes[[number for number, _ in piece.table.irregular(piece.text)]] = 0
    places, length = np.arange(len(sizes)), len(sizes)
    problems: list[tuple[int, FormatError]] = []
    if not sizes.all():
        lines = to_str(piece.text).split("\n")[:-1]
        counts, problems = _respell(lines, np.flatnonzero(sizes == 0).tolist(), piece.table)
        places = np.repeat(places, counts)
        if not len(places):
            return Parsed(Chunk(), length, piece, places, problems)
        cells, walls, sizes = _scan("\n".join([*filter(None, lines), ""]).encode())
    return Parsed(_by_size(cells, walls, sizes), length, piece, places, problems)


def _scan(
    text: bytes | memoryview,
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.uint32]]:
    cells, walls = np.empty(len(text), np.uint8), np.zeros(len(text), np.uint8)
    sizes = np.empty(count_lines(text), np.uint32)
    filled = read_lines(text, cells, walls, sizes)
    return cells[:filled], walls[:filled], sizes


def _respell(
    lines: list[str], odd: list[int], table: Table
) -> tuple[Indices, list[tuple[int, FormatError]]]:
    """Rewrites the odd lines for the kernel, and counts the boards that each line now has."""
    counts, problems = np.ones(len(lines), np.intp), []
    for number in odd:
        try:
            found = _game_ids(lines, number, table) if lines[number] else []
        except FormatError as error:
            found = []
            problems.append((number, error.with_traceback(None)))
        lines[number], counts[number] = "\n".join(found), len(found)
    return counts, problems


def _game_ids(lines: list[str], number: int, table: Table) -> list[str]:
    """Those that start on that line. The further lines that they take are made blank."""
    line = lines[number]

    def below() -> Iterator[str]:
        return map(lines.__getitem__, range(number + 1, len(lines)))

    def taken(rest: list[str]) -> list[str]:
        lines[number + 1 : number + 1 + len(rest)] = [""] * len(rest)
        return rest

    if rows.is_drawn(line):
        drawing = [line, *taken(list(takewhile(rows.is_drawn, below())))]
        return [] if all(map(is_remark, drawing)) else [rows.drawing_id("\n".join(drawing))]
    try:
        written = table.boards_in(line)
        return rows.game_ids(written) if written else []
    except ShortIdError:
        if not (rest := taken(list(takewhile(rows.is_continuation, below())))):
            raise
        return rows.game_ids("".join([written, *(more.lstrip("> ") for more in rest)]))
    except FormatError:
        if rows.is_drawn(next(below(), "")) and not rows.is_data(line):
            raise skipped(line, "title") from None
        raise


def _by_size(
    cells: NDArray[np.uint8], walls: NDArray[np.uint8], codes: NDArray[np.uint32]
) -> Chunk:
    if (codes == codes[0]).all():
        return Chunk([Batch.unsolved(size_of_code(int(codes[0])), cells, walls)])
    different, places, order = grouped(codes)
    areas = np.array([size_of_code(code).area for code in different])[order]
    starts = np.cumsum(areas) - areas
    batches = []
    for size, at in zip(map(size_of_code, different), places, strict=True):
        tiles, marks = (sliding_window_view(flat, size.area)[starts[at]] for flat in (cells, walls))
        batches.append(Batch.unsolved(size, tiles, marks))
    return Chunk(batches, order)
