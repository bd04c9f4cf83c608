"""Reads ID lists, TSV, CSV and JSON Lines, in pieces that threads can take one each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from netcore._formats import rows
from netcore._net.batch import Batch
from netcore._net.chunk import Chunk, Indices, grouped
from netcore._net.gameid import MAX_ID, ShortIdError, size_of_code
from netcore._net.kernel.text import count_lines, read_lines
from netcore._shared.errors import FormatError
from netcore._shared.text import TITLE_LINES, is_worded_like_a_title, to_str

SMALLEST_PIECE, LARGEST_PIECE = 512, 1 << 18

_REST_OF_ID = re.compile(rb"(?:[0-9a-fvhA-FVH> ]+\n){1,100000}")


class Problem(NamedTuple):
    line: int  # from 0, within the piece
    message: str


class Reading(NamedTuple):
    chunk: Chunk
    problems: list[Problem]
    places: Indices  # the line of each board
    line_count: int


class Top(NamedTuple):
    """What stands above the first board."""

    titles: tuple[tuple[int, str], ...] = ()  # each with its line's number, from 1
    header: str = ""


def is_all_top(run: bytes) -> bool:
    """Whether only titles and remarks have come so far, so that what follows decides."""
    if run.count(b"\n") >= TITLE_LINES:
        return run.isspace()
    texts = (to_str(line[:1000]) for line in run.split(b"\n"))
    return all(
        rows.is_remark(text) or (is_worded_like_a_title(text) and not rows.is_data(text))
        for text in texts
    )


def take_top(run: bytes) -> tuple[Top, bytes]:
    """A text's titles and header, and its first run with the titles made blank.

    All words above a header are titles. Without one, only those that look it, if a board follows.
    """
    *top, rest = run.split(b"\n", TITLE_LINES)
    above: list[tuple[int, str]] = []
    for number, text in enumerate((to_str(line[:1000]) for line in top), 1):
        if rows.is_remark(text):
            continue
        if rows.is_header(text):
            found = Top(tuple(above), text)
            break
        if rows.is_data(text):
            found = Top(tuple(line for line in above if is_worded_like_a_title(line[1])))
            break
        above.append((number, text))
    else:
        return Top(), run
    for number, _ in found.titles:
        top[number - 1] = b""
    return found, b"\n".join([*top, rest])


def pieces(runs: Iterable[bytes], *, live: bool) -> Iterator[memoryview]:
    """They start small and grow, so that a short list of slow boards is shared out too.

    An ID that was broken over lines stays in one piece, so a run's end waits for the next run. That
    of a `live` stream cannot, because its writer may be waiting for our answer.
    """
    seen, held = 0, b""
    for run in runs:
        text, start = held + run, 0
        while start < len(text):
            size = min(max(seen // 16, SMALLEST_PIECE), LARGEST_PIECE)
            end = text.index(b"\n", min(start + size, len(text) - 1)) + 1
            if rest := _REST_OF_ID.match(text, end, start + MAX_ID):
                end = rest.end()
            if end == len(text) and not live and end - start < MAX_ID:
                break
            yield memoryview(text)[start:end]
            seen, start = seen + end - start, end
        held = text[start:]
    if held:
        yield memoryview(held)


def read(text: bytes | memoryview) -> Reading:
    """The boards of whole lines, not yet solved."""
    cells, walls, sizes = _scan(text)
    places, line_count = np.arange(len(sizes)), len(sizes)
    problems: list[Problem] = []
    if not sizes.all():
        lines = bytes(text).split(b"\n")[:-1]
        counts, problems = _respell(lines, np.flatnonzero(sizes == 0).tolist())
        places = np.repeat(places, counts)
        if not len(places):
            return Reading(Chunk(), problems, places, line_count)
        cells, walls, sizes = _scan(b"\n".join([*filter(None, lines), b""]))
    return Reading(_by_size(cells, walls, sizes), problems, places, line_count)


def _scan(
    text: bytes | memoryview,
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.uint32]]:
    cells, walls = np.empty(len(text), np.uint8), np.zeros(len(text), np.uint8)
    sizes = np.empty(count_lines(text), np.uint32)
    filled = read_lines(text, cells, walls, sizes)
    return cells[:filled], walls[:filled], sizes


def _respell(lines: list[bytes], odd: list[int]) -> tuple[Indices, list[Problem]]:
    """Rewrites the odd lines for the kernel, and counts the boards that each line now has."""
    counts, problems = np.ones(len(lines), np.intp), []
    for number in odd:
        try:
            found = _game_ids(lines, number) if lines[number] else []
        except FormatError as error:
            found = []
            problems.append(Problem(number, str(error)))
        lines[number], counts[number] = "\n".join(found).encode(), len(found)
    return counts, problems


def _game_ids(lines: list[bytes], number: int) -> list[str]:
    try:
        return rows.game_ids(to_str(lines[number]))
    except ShortIdError:
        stop = number + 1
        while stop < len(lines) and rows.is_continuation(to_str(lines[stop])):
            stop += 1
        if stop == number + 1:
            raise
        whole = b"".join(
            [lines[number], *(line.lstrip(b"> ") for line in lines[number + 1 : stop])]
        )
        lines[number + 1 : stop] = [b""] * (stop - number - 1)
        return rows.game_ids(to_str(whole))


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
