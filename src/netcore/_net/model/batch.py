"""Boards in bulk, as numpy arrays. A Batch has one size, as the kernels need. A Chunk has any.

boards    a b c d e        5x5 7x7 5x5 5x5 7x7
batches   (a c d), (b e)
order     0 1 0 0 1
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._net.model.block import Block
from netcore._net.model.board import Board, on_both_sides, size_of
from netcore._net.model.grade import CODES, Grade
from netcore._net.model.position import Position
from netcore._net.model.size import Size
from netcore._net.model.tilings import Side

NO_PAR = -1
PIECE_BYTES = 1 << 19  # of the boards that a thread takes at a time
BYTES_BESIDE_TILES = 5  # a board's par and grade
# Where a board stands in a maker's product. "" is no section, and NaT is no date.
LABEL = np.dtype([("section", object), ("date", "datetime64[D]")])

Cells = NDArray[np.unsignedinteger[Any]]
Value = TypeVar("Value", bound=np.generic)
Item = TypeVar("Item")
Indices = NDArray[np.intp]
Order = NDArray[np.uint32]
Layout = tuple[dict[Size, int], Order | None]


def cell_type(size: Size) -> np.dtype[np.unsignedinteger[Any]]:
    """uint8 on squares, and uint16 on other tilings."""
    return np.dtype(f"u{size.digits}")


@dataclass(frozen=True, slots=True)
class Batch:
    """Where a board has no single solution, or is not yet solved, that is 0 and its par NO_PAR."""

    size: Size
    cells: Cells  # (count, *size.array_shape): the tile in the low half, its solution in the high
    walls: NDArray[np.uint8] | None  # of the same shape: EAST and SOUTH bits only
    par: NDArray[np.int32]
    grades: NDArray[np.uint8]  # their CODES
    ratings: NDArray[np.int64] | None = None  # (count, 3): depth, stalls and rating, if known
    labels: NDArray[np.void] | None = None  # a LABEL for each board

    @classmethod
    def from_block(cls, block: Block) -> Batch:
        grid = (-1, *block.size.array_shape)
        return cls(
            block.size,
            np.frombuffer(block.cells, cell_type(block.size)).reshape(grid),
            None if block.walls is None else np.frombuffer(block.walls, np.uint8).reshape(grid),
            np.frombuffer(block.par, np.int32),
            np.frombuffer(block.grades, np.uint8),
            None
            if block.ratings is None
            else np.frombuffer(block.ratings, np.int64).reshape(-1, 3),
        )

    @classmethod
    def unsolved(cls, size: Size, tiles: Cells, walls: NDArray[np.uint8] | None) -> Batch:
        grid = (-1, *size.array_shape)
        count = tiles.size // size.area
        return cls(
            size,
            tiles.astype(cell_type(size), copy=False).reshape(grid),
            None if walls is None or not walls.any() else walls.reshape(grid),
            np.full(count, NO_PAR, np.int32),
            np.full(count, CODES[Grade.UNKNOWN], np.uint8),
        )

    @classmethod
    def from_board(cls, board: Board) -> Batch:
        walls = board.walls & np.uint8(Side.EAST | Side.SOUTH)
        return cls.unsolved(size_of(board), board.tiles.copy(), walls)

    @property
    def tiles(self) -> NDArray[np.uint8]:
        return self.cells & np.uint8(15) if self.size.square else self.cells.astype(np.uint8)

    @property
    def solutions(self) -> NDArray[np.uint8]:
        return (self.cells >> np.uint8(4 * self.size.digits)).astype(np.uint8, copy=False)

    @property
    def walls_on_both_sides(self) -> NDArray[np.uint8]:
        """As `Board.walls` has them."""
        if self.walls is None:
            return np.zeros_like(self.cells, np.uint8)
        return on_both_sides(self.walls, self.size)

    @property
    def known_ratings(self) -> NDArray[np.int64]:
        if self.ratings is None:
            raise ValueError("these boards have not been rated")
        return self.ratings

    @property
    def starts_solved(self) -> NDArray[np.bool_]:
        """Of solved boards. An ambiguous one has no par to tell by, so its cables are followed."""
        solved: NDArray[np.bool_] = self.par == 0
        for row in np.flatnonzero(self.grades == CODES[Grade.AMBIGUOUS]).tolist():
            solved[row] = Position(self.board(row)).solved
        return solved

    @property
    def sections(self) -> NDArray[np.object_]:
        """Each board's section by name, or "" if it is in none."""
        return np.full(len(self), "", object) if self.labels is None else self.labels["section"]

    @property
    def dates(self) -> NDArray[np.datetime64]:
        """Each board's day in a calendar, or NaT if it has none."""
        return np.full(len(self), "NaT", "M8[D]") if self.labels is None else self.labels["date"]

    def labelled(self, sections: ArrayLike, dates: ArrayLike = "NaT") -> Batch:
        """The same boards in those sections and on those days: one for all, or one for each."""
        labels = np.empty(len(self), LABEL)
        labels["section"], labels["date"] = sections, dates
        return replace(self, labels=labels)

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> Batch:
        walls = None if self.walls is None else self.walls[rows]
        ratings = None if self.ratings is None else self.ratings[rows]
        labels = None if self.labels is None else self.labels[rows]
        cells, par, grades = self.cells[rows], self.par[rows], self.grades[rows]
        return Batch(self.size, cells, walls, par, grades, ratings, labels)

    def __len__(self) -> int:
        return len(self.cells)

    def board(self, index: int) -> Board:
        walls = None if self.walls is None else self.walls[index]
        return Board(self.cells[index] & (16**self.size.digits - 1), walls=walls, size=self.size)


class Chunk:
    """`batches` are sorted by size, one for each. With fewer than two, `order` is None."""

    def __init__(self, batches: Iterable[Batch] = (), order: Order | None = None) -> None:
        self.batches = tuple(batches)
        self.order = order if len(self.batches) > 1 else None

    def __len__(self) -> int:
        return sum(map(len, self.batches))

    def map(self, change: Callable[[Batch], Batch]) -> Chunk:
        return Chunk(map(change, self.batches), self.order)

    def column(self, read: Callable[[Batch], NDArray[Value]]) -> NDArray[Value]:
        """One value a board, in the boards' order. There must be a batch, if only an empty one."""
        if self.order is None:
            return read(self.batches[0])
        values = np.concatenate([read(batch) for batch in self.batches])
        ordered = np.empty_like(values)
        ordered[np.argsort(self.order, kind="stable")] = values
        return ordered

    def listed(self, read: Callable[[Batch], list[Item]]) -> list[Item]:
        """Like `column`, of Python's own values."""
        if self.order is None:
            return read(self.batches[0]) if len(self) else []
        each = [iter(read(batch)) for batch in self.batches]
        return [next(each[number]) for number in self.order.tolist()]

    def locate(self, index: int) -> tuple[Batch, int]:
        if self.order is None:
            return self.batches[0], index
        return self.batches[self.order[index]], int(self._rows[index])

    def take(self, picked: slice | Indices) -> Chunk:
        if self.order is None:
            return self.map(lambda batch: batch[picked])
        rows = self._rows[picked]
        kept, places, order = grouped(self.order[picked])
        batches = (self.batches[number][rows[at]] for number, at in zip(kept, places, strict=True))
        return Chunk(batches, order)

    def runs(self) -> Iterator[Batch]:
        """The boards in order, a new batch wherever the size changes."""
        changes = [] if self.order is None else (np.flatnonzero(np.diff(self.order)) + 1).tolist()
        for start, stop in zip([0, *changes], [*changes, len(self)], strict=True):
            if stop > start:
                batch, row = self.locate(start)
                yield batch[row : row + stop - start]

    def boards(self) -> Iterator[Board]:
        for batch in self.runs():
            yield from map(batch.board, range(len(batch)))

    def split(self, size: int) -> Iterator[Chunk]:
        """Parts of about `size` bytes, or of one board where that is larger."""
        count = len(self)
        step = max(1, size * count // max(1, self.nbytes))
        return (self.take(slice(at, at + step)) for at in range(0, count, step))

    @property
    def nbytes(self) -> int:
        """Walls and ratings are not counted."""
        return sum(len(batch) * board_bytes(batch.size) for batch in self.batches)

    @property
    def has_labels(self) -> bool:
        return any(batch.labels is not None for batch in self.batches)

    @property
    def layout(self) -> Layout:
        """The count of each size, and the order: all but the boards themselves."""
        return {batch.size: len(batch) for batch in self.batches}, self.order

    @cached_property
    def _rows(self) -> Indices:
        return self.column(lambda batch: np.arange(len(batch)))


def board_bytes(size: Size) -> int:
    return size.area * size.digits + BYTES_BESIDE_TILES


def grouped(keys: NDArray[np.uint32]) -> tuple[list[int], list[Indices], Order]:
    """The different keys, where each one occurs, and for every entry which of them it is."""
    different, order, counts = np.unique(keys, return_inverse=True, return_counts=True)
    places = np.split(np.argsort(order, kind="stable"), np.cumsum(counts))[:-1]
    return different.tolist(), places, order.astype(np.uint32)


def joined_order(layouts: Sequence[Layout]) -> Order | None:
    """The `order` of chunks with those layouts, one after another."""
    sizes = sorted({size for counts, _ in layouts for size in counts})
    if len(sizes) < 2:
        return None
    numbers, parts = {size: number for number, size in enumerate(sizes)}, []
    for counts, order in layouts:
        renumbered = np.array([numbers[size] for size in counts], np.uint32)
        parts.append(renumbered.repeat([*counts.values()]) if order is None else renumbered[order])
    return np.concatenate(parts)


def joined(chunks: Iterable[Chunk]) -> Chunk:
    """Lets go of each chunk as it comes, so that a stream's boards are not in memory twice.

    A size keeps its ratings only if all its boards have them.
    """
    blocks: dict[Size, Block] = {}
    labelled: dict[Size, list[tuple[int, NDArray[np.void]]]] = {}  # by the first board's row
    layouts = []
    for chunk in filter(len, chunks):
        layouts.append(chunk.layout)
        for batch in chunk.batches:
            empty = Block(batch.size, bytearray(), None, bytearray(), bytearray(), bytearray())
            block = blocks.get(batch.size, empty)
            if batch.labels is not None:
                labelled.setdefault(batch.size, []).append((len(block.grades), batch.labels))
            blocks[batch.size] = _extended(block, batch)
    batches = {size: Batch.from_block(blocks[size]) for size in sorted(blocks)}
    for size, parts in labelled.items():
        labels = np.full(len(batches[size]), np.array(("", "NaT"), LABEL))
        for row, part in parts:
            labels[row : row + len(part)] = part
        batches[size] = replace(batches[size], labels=labels)
    return Chunk(batches.values(), joined_order(layouts))


def _extended(block: Block, batch: Batch) -> Block:
    if block.walls is None and batch.walls is not None:
        block = block._replace(walls=bytearray(len(block.cells)))
    if block.walls is not None:
        block.walls.extend(
            bytes(batch.cells.size) if batch.walls is None else batch.walls.tobytes()
        )
    block.cells.extend(batch.cells.tobytes())
    block.par.extend(batch.par.tobytes())
    block.grades.extend(batch.grades.tobytes())
    if block.ratings is None or batch.ratings is None:
        return block._replace(ratings=None)
    block.ratings.extend(batch.ratings.tobytes())
    return block


def evenly(chunks: Iterable[Chunk], size: int) -> Iterator[list[Chunk]]:
    """The same boards in groups of as many as fit in `size` bytes, however they arrived."""
    parts: list[Chunk] = []
    room = size
    for chunk in (piece for whole in chunks for piece in whole.split(size)):
        while chunk.nbytes > room:
            fitting = _fitting(chunk, room) or int(not parts)
            yield [*parts, chunk.take(slice(fitting))]
            parts, room, chunk = [], size, chunk.take(slice(fitting, None))
        parts += [chunk] if len(chunk) else []
        room -= chunk.nbytes
    if parts:
        yield parts


def _fitting(chunk: Chunk, room: int) -> int:
    if chunk.order is None:
        return room // board_bytes(chunk.batches[0].size)
    sizes = np.array([board_bytes(batch.size) for batch in chunk.batches])
    return int(np.searchsorted(np.cumsum(sizes[chunk.order]), room, side="right"))
