"""Filters, sorts and cuts a stream of solved chunks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from netcore._formats.sinks import PIECE_BYTES
from netcore._net.batch import Batch, Chunk, joined
from netcore._net.grade import BY_DIFFICULTY, GRADES, Grade

Keys = NDArray[np.int32]

SORT_KEYS = ("effort", "par", "grade", "size")
_RANKS = np.array([BY_DIFFICULTY.index(grade) for grade in GRADES], np.int32)


def of_grades(chunk: Chunk, grades: Iterable[Grade]) -> Chunk:
    if not len(chunk):
        return chunk
    wanted = np.isin(chunk.column(lambda batch: batch.grades), [GRADES.index(g) for g in grades])
    return chunk.take(np.flatnonzero(wanted))


def window(chunks: Iterable[Chunk], skip: int, take: int | None) -> Iterator[Chunk]:
    """Stops reading as soon as it has enough."""
    if take == 0:
        return
    for chunk in chunks:
        part = chunk.take(slice(skip, None if take is None else skip + take))
        skip = max(0, skip - len(chunk))
        yield part
        if take is not None and not (take := take - len(part)):
            return


def sort_keys(chunk: Chunk, names: Iterable[str], timeout: float) -> list[Keys]:
    return [chunk.column(_key(name, timeout)) for name in names]


def in_order(keyed: Iterable[tuple[Chunk, list[Keys]]], *, reverse: bool) -> Iterator[Chunk]:
    """Holds every board in memory. Boards whose keys are equal keep their order."""
    rows: list[list[Keys]] = []

    def noting_keys() -> Iterator[Chunk]:
        for chunk, keys in keyed:
            rows.append(keys)
            yield chunk

    whole = joined(noting_keys())
    if not len(whole):
        return
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    rows.clear()
    places = np.lexsort([-column if reverse else column for column in reversed(columns)])
    step = max(1, PIECE_BYTES * len(whole) // whole.nbytes)
    for start in range(0, len(places), step):
        yield whole.take(places[start : start + step])


def _key(name: str, timeout: float) -> Callable[[Batch], Keys]:
    if name == "effort":
        from netcore._net.proof import efforts

        return lambda batch: efforts(batch, timeout)
    if name == "par":
        return lambda batch: batch.par
    if name == "grade":
        return lambda batch: _RANKS[batch.grades]
    return lambda batch: np.full(len(batch), 2 * batch.size.area + batch.size.wrap, np.int32)
