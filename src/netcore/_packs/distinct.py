"""Twins, and the fingerprints by which `--distinct`, `--exclude` and `--split` know them.

Two boards are twins if one is the other turned, mirrored, shifted or padded with holes. Boards with
one solution are compared by it, and any others by the kinds of their tiles and by their walls.
Users' splits rest on the fingerprints, so that of a solution can never change.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from netcore._io.sinks import Sink
from netcore._net.model.batch import NO_PAR, Batch, Cells, Chunk, Indices, grouped
from netcore._net.model.size import Size
from netcore._net.model.tilings import BY_NAME, TILINGS
from netcore._net.model.topology import Topology
from netcore._packs.symmetry import TreeHasher, fingerprint_rectangles, remember
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

Prints = NDArray[np.uint64]

FULLEST = 0.75  # the share of a hash table's slots that may be in use
PUZZLE_ROUNDS = 8  # how far around each tile the hash of an unsolved board looks
MOST_PARTS = 16
SPLIT = "{split}"  # in a path, it stands for a part's name

_CABLES = np.array([tile.bit_count() for tile in range(256)], np.uint64)


def fingerprints(batch: Batch) -> Prints:
    """Twins have equal ones. None is 0."""
    prints = _of_solutions(batch)
    if len(unsolved := np.flatnonzero(batch.par == NO_PAR)):
        prints[unsolved] = _of_puzzles(batch[unsolved])
    return prints


def exclusion_marks(batch: Batch) -> Prints:
    """For each board its fingerprint and a hash of its ID, which a timeout cannot change."""
    size = batch.size
    values = batch.tiles.reshape(-1, size.area).astype(np.uint64)
    if batch.walls is not None:
        values |= batch.walls.reshape(-1, size.area).astype(np.uint64) << np.uint64(8)
    weights = mixed(np.arange(size.area, dtype=np.uint64) + np.uint64(crc32(str(size).encode())))
    return np.column_stack([fingerprints(batch), values @ weights])


def mixed(words: Prints) -> Prints:
    """SplitMix64's output for each of those counters. No two give the same."""
    words = (words + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words = (words ^ words >> np.uint64(shift)) * np.uint64(factor)
    return words ^ words >> np.uint64(31)


def _of_solutions(batch: Batch) -> Prints:
    """A padded board gets the fingerprint that it would have without its padding."""
    size, prints = batch.size, np.empty(len(batch), np.uint64)
    cells = np.ascontiguousarray(batch.cells)
    if size.square and not size.wrap:
        fingerprint_rectangles(cells, prints)
    else:
        prints = _of_trees(size, cells, wrap=size.wrap)
    for boards, rows, columns in _padded(batch):
        if size.square:
            cropped = np.empty(len(boards), np.uint64)
            fingerprint_rectangles(cells[np.ix_(boards, rows, columns)], cropped)
            prints[boards] = cropped
        elif size.wrap:
            prints[boards] = _of_trees(size, cells[boards], wrap=False)
    return prints


def _of_trees(size: Size, cells: Cells, *, wrap: bool) -> Prints:
    prints, salt = np.empty(len(cells), np.uint64), TILINGS.index(size.tiling) << 1 | wrap
    TreeHasher(size.graph).fingerprint(cells.view(np.uint8).reshape(-1), prints, salt)
    return prints


def _padded(batch: Batch) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Groups of boards that have a margin of holes, with the rows and columns of units inside it.

    A wrapping board needs one both ways, and is then a bounded one in disguise.
    """
    if batch.cells.all():
        return
    size, tiled = batch.size, batch.tiles != 0
    if BY_NAME[size.tiling].kind_by_kind:
        units = tiled.reshape(len(batch), -1, size.height, size.width).any(axis=1)
    else:
        units = tiled.reshape(len(batch), size.height, size.width, -1).any(axis=3)
    rows, columns = units.any(axis=2), units.any(axis=1)
    if size.wrap:
        has_margin = ~rows.all(axis=1) & ~columns.all(axis=1)
    else:
        has_margin = ~(rows[:, 0] & rows[:, -1] & columns[:, 0] & columns[:, -1])
    boards = np.flatnonzero(has_margin & rows.any(axis=1))
    frames, which = np.unique(np.hstack([rows, columns])[boards], axis=0, return_inverse=True)
    for frame, places in zip(frames, grouped(which.ravel().astype(np.uint32))[1], strict=True):
        used_rows, used_columns = frame[: size.height], frame[size.height :]
        yield boards[places], _inside(used_rows, size.wrap), _inside(used_columns, size.wrap)


def _inside(used: NDArray[np.bool_], wrap: bool) -> Indices:
    """The places from the first that is used to the last. Round a torus they start after a gap."""
    places = np.roll(np.arange(len(used)), -int(np.argmin(used)) if wrap else 0)
    first, last = np.flatnonzero(used[places])[[0, -1]]
    return places[first : last + 1]


def _of_puzzles(batch: Batch) -> Prints:
    """The Weisfeiler-Lehman hash of the graph of tiles, each labelled by its kind.

    In each round a tile mixes in the hashes of its neighbours, less those behind a wall. Their sum
    has no order, so it does not depend on how the board lies.
    """
    topology, area = Topology.of(batch.size), batch.size.area
    tiles, walls = batch.tiles.reshape(-1, area), batch.walls_on_both_sides.reshape(-1, area)
    hashes, tiled = _tile_kinds(batch.size.tiling)[topology.kinds, tiles], tiles != 0
    ways = [
        (beyond, (beyond >= 0) & tiled[:, beyond] & (walls >> way & 1 == 0))
        for way, beyond in enumerate(topology.neighbours.T)
    ]
    for _ in range(PUZZLE_ROUNDS):
        around = sum(hashes[:, beyond] * is_open for beyond, is_open in ways)
        hashes = mixed(hashes * np.uint64(31) + around)
    return np.asarray((hashes * tiled).sum(axis=1, dtype=np.uint64) | np.uint64(1))


@cache
def _tile_kinds(tiling: str) -> Prints:
    """[cell's kind, tile]: a hash that is the same however the tile is turned or mirrored."""
    codes = []
    for cell in BY_NAME[tiling].cells:
        for tile in range(256):
            ring = "".join("1" if tile & side else "0" for side in cell.sides)
            turns = (way[at:] + way[:at] for way in (ring, ring[::-1]) for at in range(len(ring)))
            codes.append(crc32(f"{tiling} {min(turns)}".encode()))
    return mixed(np.array(codes, np.uint64)).reshape(-1, 256)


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
    """A board with no single solution goes by how many cells it has with each number of cables."""
    lots, rows = _of_solutions(batch), np.flatnonzero(batch.par == NO_PAR)
    unsolved, size, hashes = batch[rows], batch.size, mixed(_CABLES)
    sums = hashes[unsolved.tiles.reshape(-1, size.area)].sum(axis=1)
    for boards, ys, xs in _padded(unsolved):
        padding = size.area - len(ys) * len(xs) * len(BY_NAME[size.tiling].cells)
        sums[boards] -= hashes[:1] * np.uint64(padding)
    lots[rows] = mixed(sums)
    return lots


def _share(name: str, text: str) -> Fraction:
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise RequestError(f"{excerpt(name)} cannot name a part: use letters, digits, _ and -")
    if re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,30}(e-[0-9]{1,2}|%)?|[0-9]{1,9}/[1-9][0-9]{0,8}", text):
        share = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if share > 0:
            return share
    wanted = f"the part {excerpt(name)} needs a share above 0, as in train=0.9,test=0.1"
    raise RequestError(f"{wanted}, not {excerpt(text)}" if text else wanted)
