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
from typing import TYPE_CHECKING, Any, NamedTuple

from netcore._io import tables
from netcore._io.notation import NET
from netcore._net.model.block import Block
from netcore._net.model.gameid import size_of_code
from netcore._net.model.grade import CODES, Grade
from netcore._net.model.idtext import read_lines
from netcore._shared.errors import FormatError
from netcore._shared.records import Header, Reader, Record
from netcore._shared.stream import Text
from netcore._shared.text import encodable

if TYPE_CHECKING:
    from netcore._io.npz.reader import PackFile
    from netcore._net.model.batch import Chunk
    from netcore._net.model.size import Size

# In characters. Parts start small and grow, so that a short list of slow boards is shared out too.
SMALLEST_PART, LARGEST_PART = 512, 1 << 19
WORTH_A_PART = 2048  # fewer plain characters than that are quicker to read as records
MOST_RECORDS = 500  # in a part, since their fields may be large
MOST_BLOCKS = 4  # in a part: sizes that alternate more often are better sorted into batches
LABELS = ("section", "date")

_WRITTEN_LINE = re.compile(r"\s*+[^\n]++\n")
_SAME_SIZE = re.compile(rb"(....)\1*+", re.DOTALL)


class Unsorted(NamedTuple):
    """Boards of any sizes, as `read_lines` gives them."""

    tiles: bytearray
    walls: bytearray | None
    sizes: bytearray


@dataclass
class Part:
    """Some records of a source, with their boards, and its bad lines among them."""

    boards: Chunk | Unsorted
    lines: Sequence[int]  # of each board
    problems: list[tuple[int, FormatError]] = field(default_factory=list)  # each with its line
    stored: bool = False  # whether it comes from a pack, whose boards are solved
    parsed: list[Record[str]] | None = None
    header: Header = Header()  # noqa: RUF009
    skimmed: tuple[str, int, int] = ("", 0, 0)  # a text, and the range that the kernel read

    @property
    def chunk(self) -> Chunk:
        if isinstance(self.boards, Unsorted):
            self.boards = _by_size(*self.boards)
        return self.boards

    def blocks(self) -> list[Block] | None:
        """An unsolved copy of each run of one size, or None if `chunk` is the better form."""
        if not isinstance(self.boards, Unsorted):
            return None
        tiles, walls, sizes = self.boards
        runs, blocks, end = _SAME_SIZE.finditer(sizes), [], 0
        for run in islice(runs, MOST_BLOCKS):
            size = size_of_code(memoryview(run[1]).cast("I")[0])
            start, end = end, end + len(run[0]) // 4 * size.area
            blocks.append(_unsolved(size, tiles[start:end], walls and walls[start:end]))
        return None if next(runs, None) else blocks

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
    return _by_size(*_unsorted(ids))


def _unsorted(ids: Iterable[str]) -> Unsorted:
    text = "".join(f"{game_id}\n" for game_id in ids)
    return Unsorted(*read_lines(text, 0, len(text))[1:])


def _unsolved(size: Size, tiles: bytearray, walls: bytearray | None) -> Block:
    count, cells = len(tiles) // size.area, tiles
    if not size.square:  # a tile's solution has a byte of its own
        cells, walls = bytearray(2 * len(tiles)), None
        cells[::2] = tiles
    no_par, unknown = bytearray(b"\xff" * 4), bytearray([CODES[Grade.UNKNOWN]])
    return Block(size, cells, walls, no_par * count, unknown * count)


class _Skimmer:
    """The fast path: the kernel reads lines that have one ID in our spelling, and no quotes."""

    def __init__(self, reader: Reader[str]) -> None:
        self._reader, self._buffer, self._ascii = reader, "", ""

    def next_part(self, share: int) -> Part | None:
        text, header = self._reader.text, self._reader.header
        if not self._reader.has_begun or (header.names and header.column is None):
            return None
        if any(name in LABELS for name in header.names) or not text.peek(LARGEST_PART << 4):
            return None
        if self._buffer is not text.buffer:
            self._buffer = self._ascii = text.buffer
            if not text.buffer.isascii():
                self._ascii = text.buffer.encode("ascii", "replace").decode()
        first = text.at
        stop = text.buffer.find("\n", first + share) + 1 or text.buffer.rfind("\n") + 1
        separator = ord(header.separator or "\t") if header.names else 0
        stop, column = max(first, stop), header.column or 0
        length, cells, walls, sizes = read_lines(self._ascii, first, stop, separator, column)
        if not length or length < min(stop - first, WORTH_A_PART):
            return None
        boards = Unsorted(cells, walls, sizes)
        lines = range(text.line, text.line + len(sizes) // 4)
        text.at, text.line = first + length, lines.stop
        return Part(boards, lines, header=header, skimmed=(text.buffer, first, text.at))


def _gathered(records: list[Record[str]]) -> Part:
    good = [record for record in records if isinstance(record.board, str)]
    problems = [(line, board) for line, board, _ in records if isinstance(board, FormatError)]
    boards = _unsorted(str(record.board) for record in good)
    part = Part(boards, [record.line for record in good], problems, parsed=good)
    if any(record.fields.get(name) for record in good for name in LABELS):
        part.boards = _labelled(part.chunk, good)
    return part


def _labelled(chunk: Chunk, records: list[Record[str]]) -> Chunk:
    import numpy as np

    from netcore._net.model.batch import Chunk

    sections = np.array([_section(record.fields.get("section")) for record in records], object)
    dates = np.array([_date(record.fields.get("date")) for record in records], "M8[D]")
    order = np.zeros(len(records)) if chunk.order is None else chunk.order
    batches = (
        batch.labelled(sections[order == number], dates[order == number])
        for number, batch in enumerate(chunk.batches)
    )
    return Chunk(batches, chunk.order)


def _section(cell: Any) -> str:
    return "" if cell is None or cell == "-" else encodable(str(cell))


def _date(cell: Any) -> date | None:
    """Only YYYY-MM-DD is a day in a calendar. Any other spelling is a note of the maker's."""
    with suppress(ValueError):
        if found := re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", str(cell)):
            return date.fromisoformat(found[0])
    return None


def _by_size(tiles: bytearray, marks: bytearray | None, sizes: bytearray) -> Chunk:
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    from netcore._net.model.batch import Batch, Chunk, grouped

    cells, codes = np.frombuffer(tiles, np.uint8), np.frombuffer(sizes, np.uint32)
    walls = None if marks is None else np.frombuffer(marks, np.uint8)
    if not len(codes):
        return Chunk()
    if (codes == codes[0]).all():
        return Chunk([Batch.unsolved(size_of_code(int(codes[0])), cells, walls)])
    different, places, order = grouped(codes)
    areas = np.array([size_of_code(code).area for code in different])[order]
    starts = np.cumsum(areas) - areas
    batches = []
    for size, at in zip(map(size_of_code, different), places, strict=True):
        own_cells = sliding_window_view(cells, size.area)[starts[at]]
        own_walls = None if walls is None else sliding_window_view(walls, size.area)[starts[at]]
        batches.append(Batch.unsolved(size, own_cells, own_walls))
    return Chunk(batches, order)
