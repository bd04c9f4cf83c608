"""Leaves out near twins: boards whose solutions have most tiles in common, turned or mirrored.

A walk starts on one side of one cell, goes round it one way or the other, and then round each cell
in the order in which it was met. Its record says only who was met where. Two regions have the same
shape if their least records are equal, and the walks with that record are all the ways to lay one
on the other. So one rule gives the turns, mirrors and shifts of every tiling and outline.
"""

from __future__ import annotations

from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.batch import NO_PAR, Batch, Chunk
from netcore._net.model.size import Size
from netcore._net.model.tilings import BY_NAME
from netcore._net.model.topology import Tiles, Topology
from netcore._packs.distinct import Seen, fingerprints
from netcore._packs.symmetry import is_like_any
from netcore._shared.errors import RequestError

MOST_KEPT = 10_000  # each new board is compared with all of them
MOST_CELLS, MOST_WRAPPING_CELLS = 2500, 400  # a wrapping board has images for every cell
STRETCH = 32  # the kernel compares so many tiles at a time
WAYS = 8


class Walks(NamedTuple):
    """The least ones of a region."""

    shape: tuple[str, bytes]  # the tiling and the record
    cells: NDArray[np.int16]  # [walk, step]
    readings: NDArray[np.int32]  # [walk, step]: where its cell's tiles start in `_tables`' readings


class Unlike:
    def __init__(self, share: float) -> None:
        self._share, self._count = share, 0
        self._kept: dict[tuple[str, bytes], tuple[Tiles, int]] = {}  # [board, step], and how many
        self._unsolved = Seen()

    def sift(self, chunk: Chunk) -> Chunk:
        kept = [self.keeps(*chunk.locate(index)) for index in range(len(chunk))]
        return chunk.take(np.flatnonzero(kept))

    def keeps(self, batch: Batch, row: int) -> bool:
        """Whether it is unlike all that were kept. With no single solution, only a twin is not."""
        board = batch[row : row + 1]
        if board.par[0] == NO_PAR:
            return bool(len(self._unsolved.add(fingerprints(board))))
        size, solution = batch.size, board.solutions.ravel()
        table = _tables(size.tiling).readings
        # Boards with holes can be laid frame on frame, and outline on outline.
        regions = {bytes([1]) * size.area, (solution != 0).tobytes()}
        layings = [walks for region in regions if (walks := _least_walks(size, region))]
        tiles = int(np.count_nonzero(solution))
        allowed = tiles - ceil(self._share * tiles - 1e-9)
        for shape, cells, readings in layings:
            if shape in self._kept:
                kept, count = self._kept[shape]
                if is_like_any(solution, cells, readings, table, kept[:count], allowed):
                    return False
        if self._count == MOST_KEPT:
            raise RequestError(
                f"--unlike keeps at most {MOST_KEPT:,} boards: choose fewer with --take or --curve"
            )
        self._count += 1
        for shape, cells, readings in layings:
            self._add(shape, table[readings[0] + solution[cells[0]]])
        return True

    def _add(self, shape: tuple[str, bytes], image: Tiles) -> None:
        padded = len(image) + -len(image) % STRETCH
        kept, count = self._kept.get(shape) or (np.zeros((1, padded), np.uint8), 0)
        if count == len(kept):
            kept = np.vstack([kept, kept])
        kept[count, : len(image)] = image
        self._kept[shape] = kept, count + 1


class _Tables(NamedTuple):
    """By a cell's kind, whether the walk goes clockwise, and the way by which it comes in."""

    rounds: NDArray[np.intp]  # [..., n]: the way of the nth side from there, or WAYS past the last
    readings: Tiles  # flat, [..., tile]: the tile with bit n for that nth side


@cache
def _tables(tiling: str) -> _Tables:
    cells = BY_NAME[tiling].cells
    rounds = np.full((len(cells), 2, WAYS, WAYS), WAYS)
    for kind, cell in enumerate(cells):
        anticlockwise = [bit.bit_length() - 1 for bit in cell.sides]
        for clockwise, ways in enumerate([anticlockwise, anticlockwise[::-1]]):
            for at, way in enumerate(ways):
                rounds[kind, clockwise, way, : len(ways)] = ways[at:] + ways[:at]
    bits = np.arange(256)[:, None] >> rounds[..., None, :] & 1
    return _Tables(rounds, np.packbits(bits, -1, "little").ravel())


@lru_cache(32)
def _least_walks(size: Size, region: bytes) -> Walks | None:
    """`region` has a byte a cell. None if it does not hang together. All walks go side by side."""
    most = MOST_WRAPPING_CELLS if size.wrap else MOST_CELLS
    if size.area > most:
        boards = "wrapping boards" if size.wrap else "boards"
        raise RequestError(
            f"--unlike takes {boards} of up to {most:,} cells, and {size} has {size.area:,}"
        )
    topology, rounds = Topology.of(size), _tables(size.tiling).rounds
    inside, kinds = np.append(np.frombuffer(region, bool), False), topology.kinds.astype(np.intp)
    beyond, back = np.full((size.area, WAYS + 1), -1), np.zeros((size.area, WAYS + 1), np.intp)
    ways = topology.neighbours.shape[1]
    beyond[:, :ways] = np.where(inside[topology.neighbours], topology.neighbours, -1)
    back[:, :ways] = np.log2(np.maximum(topology.backs, 1))

    # Walks start in the cells with the fewest neighbours: the corners, if there are any.
    neighbours = np.where(inside[:-1], (beyond >= 0).sum(1), WAYS + 1)
    has_side = rounds[kinds, :, :, 0] < WAYS
    first, clockwise, way = np.nonzero(has_side & (neighbours == neighbours.min())[:, None, None])
    walks, length = np.arange(len(first)), int(inside.sum())
    cells, entries = np.zeros((2, len(walks), length), np.int16)
    steps = np.full((len(walks), size.area + 1), -1, np.int16)  # at which each cell was met
    cells[:, 0], entries[:, 0], steps[walks, first] = first, way, 0
    record, met = [], 1
    for step in range(length):
        if step == met:
            return None
        for side in range(WAYS):
            here = cells[walks, step]
            way = rounds[kinds[here], clockwise[walks], entries[walks, step], side]
            there = beyond[here, way]
            known = steps[walks, there]
            # No such side, then no neighbour, then the step of one that was met, then a new one.
            said = np.where(there < 0, -1 - (way == WAYS), np.where(known < 0, met, known))
            record.append(least := int(said.min()))
            best = said == least
            walks = walks[best]
            if least == -2:
                break
            if least == met:
                cells[walks, met], entries[walks, met] = there[best], back[here, way][best]
                steps[walks, there[best]] = met
                met += 1
    at = kinds[cells[walks]], clockwise[walks, None], entries[walks]
    readings = 256 * np.ravel_multi_index(at, rounds.shape[:3])
    shape = size.tiling, np.array(record, np.int16).tobytes()
    return Walks(shape, cells[walks], readings.astype(np.int32))
