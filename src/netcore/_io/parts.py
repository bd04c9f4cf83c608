"""Records in bulk, so that each thread can take some. Plain lines go straight to the kernel.

Importing numpy is half of a short `solve`, so it waits until someone asks for a part's arrays.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Literal

from netcore._io import tables
from netcore._io.notation import NET
from netcore._net.model.block import Block
from netcore._net.model.gameid import size_of_code
from netcore._net.model.grade import CODES, Grade
from netcore._net.model.idtext import read_lines
from netcore._shared.errors import FormatError
from netcore._shared.records import Header, Reader, Record, Skipped
from netcore._shared.stream import Text
from netcore._shared.text import encodable, excerpt

if TYPE_CHECKING:
    from netcore._io.npz.reader import PackFile
    from netcore._net.model.batch import Chunk

# In characters. Parts start small and grow, so that a short list of slow boards is shared out too.
SMALLEST_PART, LARGEST_PART = 512, 1 << 21
WORTH_A_PART = 2048  # fewer plain characters than that are quicker to read as records
MOST_RECORDS = 500  # in a part, since their fields may be large
MOST_BLOCKS = 4  # in a part: sizes that alternate more often are better sorted into batches
LABELS = ("section", "date")

Wanted = Literal["labels", "ours", "all"]  # of a table's other columns, where that saves work

_WRITTEN_LINE = re.compile(r"\s*+[^\n]++\n")
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SAME_SIZE = re.compile(rb"(....)\1*+", re.DOTALL)


@dataclass
class Part:
    """Some records of a source, with their boards, and its bad lines among them."""

    boards: Chunk | list[Block]
    lines: Sequence[int]  # of each board
    problems: list[tuple[int, FormatError]] = field(default_factory=list)  # each with its line
    stored: bool = False  # whether it comes from a pack, whose boards are solved
    parsed: list[Record[str]] | None = None
    header: Header = Header()  # noqa: RUF009
    skimmed: tuple[str, int, int] = ("", 0, 0)  # a text, and the range that the kernel read

    @property
    def chunk(self) -> Chunk:
        self.boards = _as_chunk(self.boards)
        return self.boards

    @property
    def plain(self) -> str:
        """The lines themselves, if they took the fast path, or else nothing."""
        text, first, stop = self.skimmed
        return text[first:stop]

    @property
    def records(self) -> list[Record[str]]:
        """One for each board. Those of a pack have no fields."""
        if self.parsed is None:
            text = self.plain or tables.render_chunk("ids", self.chunk).decode()
            self.parsed = list(Reader(Text([text], self.lines[0]), NET, self.header))
        return self.parsed

    def solved(self, timeout: float) -> Chunk:
        from netcore._net.solve.verdict import judge

        return self.chunk if self.stored else self.chunk.map(partial(judge, timeout=timeout))

    def fault(self, index: int, message: str) -> None:
        """Has a problem with one of the boards reported, like a bad line."""
        self.problems.append((self.lines[index], FormatError(message)))


def stored(pack: PackFile) -> Iterator[Part]:
    from netcore._net.model.batch import PIECE_BYTES

    first = 0
    for piece in (piece for chunk in pack for piece in chunk.split(PIECE_BYTES)):
        yield Part(piece, range(first, first + len(piece)), stored=True)
        first += len(piece)


def read(reader: Reader[str], *, live: bool = False) -> Iterator[Part]:
    """The writer of a `live` text may wait for our answer, so nothing is held back from it."""
    text, skimmer = reader.text, _Skimmer(reader)
    held: list[Record[str]] = []
    held_length = seen = 0

    def share() -> int:
        return min(max(seen // 16, SMALLEST_PART), LARGEST_PART)

    def release() -> Iterator[Part]:
        nonlocal held, held_length, seen
        if held:
            yield _gathered(held)
            held, held_length, seen = [], 0, seen + held_length

    def may_wait() -> bool:
        return live and not _WRITTEN_LINE.match(text.buffer, text.at)

    try:
        for row in reader.rows():
            for record in row:
                held.append(record)
                held_length += len(record.board) if isinstance(record.board, str) else 0
                if held_length >= share() or len(held) >= MOST_RECORDS or may_wait():
                    yield from release()
            if may_wait():
                yield from release()
            while part := skimmer.next_part(share()):
                yield from release()
                yield part
                seen += part.skimmed[2] - part.skimmed[1]
    except FormatError:
        yield from release()  # the boards before the damage are still done
        raise
    yield from release()


def of_ids(ids: Iterable[str]) -> Chunk:
    """Unsolved boards, from IDs in our own spelling."""
    return _as_chunk(_parsed(ids))


class _Skimmer:
    """The fast path: the kernel reads lines that have one ID in our spelling, and no quotes."""

    def __init__(self, reader: Reader[str]) -> None:
        self._reader, self._buffer, self._ascii = reader, "", ""

    def next_part(self, share: int) -> Part | None:
        reader, text, header = self._reader, self._reader.text, self._reader.header
        if not reader.has_begun or (header.names and header.column is None):
            return None
        if any(name in LABELS for name in header.names) or not text.peek(LARGEST_PART << 2):
            return None
        if self._buffer is not text.buffer:
            self._buffer = self._ascii = text.buffer
            if not text.buffer.isascii():
                self._ascii = text.buffer.encode("ascii", "replace").decode()
        first, in_list = text.at, reader.unit != "line"
        stop = max(first, text.buffer.find("\n", first + share) + 1 or text.buffer.rfind("\n") + 1)
        separator = ord(header.separator or "\t") if header.names else 0
        separator, column = ord("[") if in_list else separator, header.column or 0
        length, tiles, walls, sizes = read_lines(self._ascii, first, stop, separator, column)
        if not length or length < min(stop - first, WORTH_A_PART):
            return None
        count, number = len(sizes) // 4, reader.items_read + 1 if in_list else text.line
        text.at, text.line = first + length, text.line + count
        reader.items_read += count
        lines, skimmed = range(number, number + count), (text.buffer, first, text.at)
        return Part(_unsolved(tiles, walls, sizes), lines, header=header, skimmed=skimmed)


def _gathered(records: list[Record[str]]) -> Part:
    good = [record for record in records if isinstance(record.board, str)]
    problems = [(line, board) for line, board, _ in records if isinstance(board, FormatError)]
    boards = _parsed(str(record.board) for record in good)
    part = Part(boards, [record.line for record in good], problems, parsed=good)
    if any(record.fields.get(name) for record in good for name in LABELS):
        _label(part)
    return part


def _label(part: Part) -> None:
    """Gives the boards the sections and dates of their records."""
    import numpy as np

    from netcore._net.model.batch import Chunk

    chunk = part.chunk
    sections, dates = np.empty(len(chunk), object), np.full(len(chunk), "NaT", "M8[D]")
    for place, (line, _, fields) in enumerate(part.records):
        section, day = (tables.spelt(fields.get(name)) for name in LABELS)
        sections[place] = "" if section == "-" else encodable(section)
        with suppress(ValueError):
            if _DAY.match(day):
                dates[place] = date.fromisoformat(day[:10])
        if np.isnat(dates[place]) and day not in ("", "-"):
            message = f"the date {excerpt(day)} is left out, like any that is not YYYY-MM-DD"
            part.problems.append((line, Skipped(message, code="date")))
    order = np.zeros(len(chunk)) if chunk.order is None else chunk.order
    batches = (
        batch.labelled(sections[order == number], dates[order == number])
        for number, batch in enumerate(chunk.batches)
    )
    part.boards = Chunk(batches, chunk.order)


def _parsed(ids: Iterable[str]) -> Chunk | list[Block]:
    text = "".join(f"{game_id}\n" for game_id in ids)
    return _unsolved(*read_lines(text, 0, len(text))[1:])


def _unsolved(tiles: bytearray, walls: bytearray | None, sizes: bytearray) -> Chunk | list[Block]:
    """The boards that `read_lines` gave: a block for each run of one size, if those are few."""
    runs = [bytes(sizes)]
    if not sizes or sizes[4:] != sizes[:-4]:  # the pattern is slow, and holds the GIL
        runs = [run[0] for run in islice(_SAME_SIZE.finditer(sizes), MOST_BLOCKS + 1)]
    if len(runs) > MOST_BLOCKS:
        return _by_size(tiles, walls, sizes)
    blocks, end = [], 0
    for run in runs:
        size, count = size_of_code(memoryview(run).cast("I")[0]), len(run) // 4
        start, end = end, end + count * size.area
        cells = tiles if len(runs) == 1 else tiles[start:end]
        if not size.square:  # a tile's solution has a byte of its own
            cells = bytearray(2 * len(cells))
            cells[::2] = tiles[start:end]
        own_walls = walls[start:end] if walls and walls[start:end].strip(b"\0") else None
        no_par, unknown = bytearray(b"\xff" * 4), bytearray([CODES[Grade.UNKNOWN]])
        blocks.append(Block(size, cells, own_walls, no_par * count, unknown * count))
    return blocks


def _as_chunk(boards: Chunk | list[Block]) -> Chunk:
    from netcore._net.model.batch import Batch, Chunk, joined

    if not isinstance(boards, list):
        return boards
    chunks = [Chunk([Batch.from_block(block)]) for block in boards]
    return chunks[0] if len(chunks) == 1 else joined(chunks)


def _by_size(tiles: bytearray, marks: bytearray | None, sizes: bytearray) -> Chunk:
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    from netcore._net.model.batch import Batch, Chunk, grouped

    cells = np.frombuffer(tiles, np.uint8)
    walls = None if marks is None else np.frombuffer(marks, np.uint8)
    different, places, order = grouped(np.frombuffer(sizes, np.uint32))
    areas = np.array([size_of_code(code).area for code in different])[order]
    starts = np.cumsum(areas) - areas
    batches = []
    for size, at in zip(map(size_of_code, different), places, strict=True):
        own_cells = sliding_window_view(cells, size.area)[starts[at]]
        own_walls = None if walls is None else sliding_window_view(walls, size.area)[starts[at]]
        batches.append(Batch.unsolved(size, own_cells, own_walls))
    return Chunk(batches, order)
