"""Fingerprints, which a solution keeps when it is turned, mirrored or shifted, and their uses.

Users' splits rest on them, so a fingerprint can never change.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from netcore._io.sinks import Sink
from netcore._net.model.batch import NO_PAR, Batch, Chunk, Indices
from netcore._net.model.size import Size
from netcore._net.model.tilings import TILINGS
from netcore._packs.symmetry import TreeHasher, fingerprint_rectangles, remember
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

Prints = NDArray[np.uint64]

FULLEST = 0.75
MOST_PARTS = 16
SPLIT = "{split}"  # in a path, it stands for a part's name

_CABLES = np.array([tile.bit_count() for tile in range(256)], np.uint64)


def fingerprints(batch: Batch) -> Prints:
    """0 for a board with no single solution, which repeats nothing."""
    size, prints = batch.size, np.empty(len(batch), np.uint64)
    cells = np.ascontiguousarray(batch.cells).view(np.uint8)
    if size.square and not size.wrap:
        fingerprint_rectangles(cells, prints)
        if not cells.all():  # a shape with an empty margin can be shifted in its frame
            edges = cells[:, 0], cells[:, -1], cells[:, :, 0], cells[:, :, -1]
            loose = ~np.all([edge.any(axis=1) for edge in edges], axis=0)
            prints[loose] = _of_trees(size, cells[loose])
    else:
        prints = _of_trees(size, cells)
    prints[batch.par == NO_PAR] = 0
    return prints


def mixed(words: Prints) -> Prints:
    """SplitMix64's output for each of those counters. No two give the same."""
    words = (words + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words = (words ^ words >> np.uint64(shift)) * np.uint64(factor)
    return words ^ words >> np.uint64(31)


def _of_trees(size: Size, cells: NDArray[np.uint8]) -> Prints:
    prints, salt = np.empty(len(cells), np.uint64), TILINGS.index(size.tiling) << 1 | size.wrap
    TreeHasher(size.graph).fingerprint(cells.reshape(-1), prints, salt)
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


class Split:
    """Named parts, each with its share of all fingerprints. The order of the names has no say."""

    def __init__(self, shares: Mapping[str, float | str] | str) -> None:
        if isinstance(shares, str):
            text = re.sub(r"\s*[=:]\s*", "=", shares)
            pairs = [entry.partition("=")[::2] for entry in re.findall(r"[^\s,;]+", text)]
        else:
            pairs = [(name, str(share)) for name, share in shares.items()]
        parsed = {name: _share(name, share) for name, share in pairs}
        if len({name.casefold() for name in parsed}) < len(pairs):
            raise RequestError("the split names a part twice")
        if len(parsed) > MOST_PARTS:
            raise RequestError(f"a split has at most {MOST_PARTS} parts, not {len(parsed)}")
        if abs((total := sum(parsed.values(), Fraction())) - 1) > 1e-9:
            raise RequestError(f"the shares of the split add up to {float(total):.10g}, not to 1")
        self.names = list(parsed)
        self._ranks = [sorted(parsed).index(name) for name in parsed]
        ends = list(accumulate(parsed[name] for name in sorted(parsed)))[:-1]
        self._ends = np.array([int(end / total * 2**64) for end in ends], np.uint64)

    def paths(self, pattern: str | None) -> list[str]:
        if pattern is None or SPLIT not in pattern:
            raise RequestError(f"a split needs {SPLIT} in the output's name: '{SPLIT}.parquet'")
        return [pattern.replace(SPLIT, name) for name in self.names]

    def save(self, sink: Sink, pattern: str, chunks: Iterable[Chunk]) -> list[int]:
        """A file for each part: all of them, or none. Gives their counts of boards."""
        counts = np.zeros(len(self.names), np.int64)

        def counted(parts: list[Chunk]) -> list[Chunk]:
            counts[:] += list(map(len, parts))
            return parts

        sink = sink._replace(about=sink.about._replace(origin=None))
        sink.save_all(self.paths(pattern), map(counted, sink.each(self.parts, chunks)))
        return list(map(int, counts))

    def parts(self, chunk: Chunk) -> list[Chunk]:
        """One for each name, of solved boards."""
        if not len(chunk):
            return [chunk] * len(self.names)
        ranks = np.searchsorted(self._ends, chunk.column(_lots), "right")
        return [chunk.take(np.flatnonzero(ranks == rank)) for rank in self._ranks]


def _lots(batch: Batch) -> Prints:
    """A board with no single solution goes by how many tiles it has with each number of cables."""
    lots, unsolved = fingerprints(batch), np.flatnonzero(batch.par == NO_PAR)
    tiles = batch[unsolved].tiles.reshape(-1, batch.size.area)
    lots[unsolved] = mixed(mixed(_CABLES)[tiles].sum(axis=1))
    return lots


def _share(name: str, text: str) -> Fraction:
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise RequestError(f"{excerpt(name)} cannot name a part: use letters, digits, _ and -")
    if re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,30}(e-[0-9]{1,2}|%)?|[0-9]{1,9}/[1-9][0-9]{0,8}", text):
        share = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if share > 0:
            return share
    raise RequestError(
        f"the part {excerpt(name)} needs a share above 0, as in train=0.9,test=0.1"
        + f", not {excerpt(text)}" * bool(text)
    )
