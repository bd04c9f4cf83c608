"""Boards of any shapes, in order. Those of one shape are kept together, as the kernels need them.

boards    a b c d e        5x5 7x7 5x5 5x5 7x7
batches   (a c d), (b e)
order     0 1 0 0 1
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from netcore._net.batch import Batch
from netcore._net.shape import Shape

Value = TypeVar("Value", bound=np.generic)
Indices = NDArray[np.intp]
Order = NDArray[np.uint32]

BYTES_BESIDE_TILES = 5  # a board's par and grade


class Chunk:
    """`batches` are sorted by shape, one for each. With fewer than two, `order` is None."""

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
        """The boards in order, a new batch wherever the shape changes."""
        changes = [] if self.order is None else (np.flatnonzero(np.diff(self.order)) + 1).tolist()
        for start, stop in zip([0, *changes], [*changes, len(self)], strict=True):
            if stop > start:
                batch, row = self.locate(start)
                yield batch[row : row + stop - start]

    def split(self, size: int) -> Iterator[Chunk]:
        """Parts of about `size` bytes, or of one board where that is larger."""
        count = len(self)
        step = max(1, size * count // max(1, self.nbytes))
        return (self.take(slice(at, at + step)) for at in range(0, count, step))

    @property
    def nbytes(self) -> int:
        """Walls are not counted."""
        return sum(len(batch) * board_bytes(batch.shape) for batch in self.batches)

    @cached_property
    def _rows(self) -> Indices:
        return self.column(lambda batch: np.arange(len(batch)))


def board_bytes(shape: Shape) -> int:
    return shape.area + BYTES_BESIDE_TILES


def grouped(keys: NDArray[np.uint32]) -> tuple[list[int], list[Indices], Order]:
    """The different keys, where each one occurs, and for every entry which of them it is."""
    different, order, counts = np.unique(keys, return_inverse=True, return_counts=True)
    places = np.split(np.argsort(order, kind="stable"), np.cumsum(counts))[:-1]
    return different.tolist(), places, order.astype(np.uint32)


def regrouped(chunks: Sequence[Chunk]) -> tuple[list[list[Batch]], Order | None]:
    """What `joined` would make, with each batch still in its parts."""
    parts: dict[Shape, list[Batch]] = {}
    for batch in (batch for chunk in chunks for batch in chunk.batches if len(batch)):
        parts.setdefault(batch.shape, []).append(batch)
    numbers = {shape: number for number, shape in enumerate(sorted(parts))}
    order = None
    if len(parts) > 1:

        def numbered(batch: Batch) -> Order:
            return np.full(len(batch), numbers[batch.shape], np.uint32)

        order = np.concatenate([chunk.column(numbered) for chunk in chunks if len(chunk)])
    return [parts[shape] for shape in numbers], order


def joined(chunks: Iterable[Chunk]) -> Chunk:
    groups, order = regrouped(list(chunks))
    return Chunk(map(_joined_batches, groups), order)


def _joined_batches(parts: list[Batch]) -> Batch:
    """Empties `parts` as it copies them, so that the boards are not in memory twice."""
    if len(parts) == 1:
        return parts[0]
    stop = sum(map(len, parts))
    whole = blank(parts[0].shape, stop, walled=any(part.walls is not None for part in parts))
    while parts:
        part = parts.pop()
        stop -= len(part)
        fill(whole, stop, part)
    return whole


def blank(shape: Shape, count: int, *, walled: bool) -> Batch:
    grid = (count, shape.height, shape.width)
    walls = np.zeros(grid, np.uint8) if walled else None
    return Batch(
        shape, np.empty(grid, np.uint8), walls, np.empty(count, np.int32), np.empty(count, np.uint8)
    )


def fill(whole: Batch, start: int, part: Batch) -> None:
    rows = slice(start, start + len(part))
    whole.cells[rows], whole.par[rows], whole.grades[rows] = part.cells, part.par, part.grades
    if whole.walls is not None and part.walls is not None:
        whole.walls[rows] = part.walls
