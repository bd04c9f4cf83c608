"""Leaves out boards whose solution is that of an earlier one, turned, mirrored or shifted."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from netcore._net.batch import NO_PAR, Batch, Chunk, Indices
from netcore._net.kernel.symmetry import TreeHasher, fingerprint_rectangles, remember
from netcore._net.tilings import TILINGS

Prints = NDArray[np.uint64]

FULLEST = 0.75


def fingerprints(batch: Batch) -> Prints:
    """0 for a board with no single solution, which repeats nothing."""
    size, prints = batch.size, np.empty(len(batch), np.uint64)
    cells = np.ascontiguousarray(batch.cells).view(np.uint8)
    if size.square and not size.wrap:
        fingerprint_rectangles(cells, prints)
    else:
        salt = TILINGS.index(size.tiling) << 1 | size.wrap
        TreeHasher(size.graph).fingerprint(cells.reshape(-1), prints, salt)
    prints[batch.par == NO_PAR] = 0
    return prints


class Seen:
    """A set of 64-bit fingerprints. A collision can drop a new board, but never keeps a repeat."""

    def __init__(self) -> None:
        self._slots = np.zeros(1024, np.uint64)
        self._count = 0

    def add(self, prints: Prints) -> Indices:
        """Gives the places of those that are new."""
        self._make_room(self._count + len(prints))
        fresh = np.empty(len(prints), np.uint8)
        remember(self._slots, prints, fresh)
        places = np.flatnonzero(fresh)
        self._count += len(places)
        return places

    def sift(self, chunk: Chunk) -> Chunk:
        return chunk.take(self.add(chunk.column(fingerprints))) if len(chunk) else chunk

    def _make_room(self, count: int) -> None:
        size = len(self._slots)
        while count > size * FULLEST:
            size *= 2
        if size > len(self._slots):
            old, self._slots = self._slots, np.zeros(size, np.uint64)
            remember(self._slots, old, None)
