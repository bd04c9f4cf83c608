"""New starting positions, so that a network which was drawn by hand becomes a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.batch import NO_PAR, Batch, Chunk
from netcore._net.model.topology import Topology, steps_between
from netcore._packs.distinct import Prints, mixed

TURNS = 24  # a multiple of every cell's number of sides, so that each turn is equally likely
MOST_TRIES = 64  # only a board whose tiles cannot be turned out of place is still solved after that


def scrambled(chunks: Iterable[Chunk], seed: int) -> Iterator[Chunk]:
    """Of solved boards. A board's turns depend on the seed and on its place in the stream alone."""
    first = int(mixed(np.array([seed], np.uint64))[0] >> np.uint64(1))
    for chunk in filter(len, chunks):
        keys = mixed(np.arange(first, first + len(chunk), dtype=np.uint64))
        first += len(chunk)
        batches = (
            _scrambled(batch, keys if chunk.order is None else keys[chunk.order == number])
            for number, batch in enumerate(chunk.batches)
        )
        yield Chunk(batches, chunk.order)


def _scrambled(batch: Batch, keys: Prints) -> Batch:
    topology, grid = Topology.of(batch.size), (-1, *batch.size.array_shape)
    tiles, solutions = (grids.reshape(len(batch), -1) for grids in (batch.tiles, batch.solutions))
    result = replace(batch, cells=batch.cells.copy(), par=batch.par.copy())
    rows, cells = np.arange(len(batch)), np.arange(len(topology), dtype=np.uint64)
    for _ in range(MOST_TRIES):
        keys = mixed(keys)
        turns = mixed(np.add(keys[rows, None], cells)) % TURNS
        turned = _turns(batch.size.tiling)[topology.kinds, turns, tiles[rows]]
        result.cells[rows] += (turned.astype(batch.cells.dtype) - tiles[rows]).reshape(grid)
        tiles[rows] = turned
        par = np.abs(steps_between(topology, turned, solutions[rows])).sum(axis=1)
        result.par[rows] = np.where(batch.par[rows] == NO_PAR, NO_PAR, par)
        if not len(rows := rows[result[rows].starts_solved]):
            break
    return result


@cache
def _turns(tiling: str) -> NDArray[np.uint8]:
    """By a cell's kind, a number of turns and a tile: that tile after those turns."""
    unit = Topology.of(f"{tiling}-1")
    table = np.zeros((len(unit), TURNS, 256), np.uint8)
    for cell, kind in enumerate(unit.kinds):
        once = np.array([unit.turned(cell, tile) for tile in range(256)], np.uint8)
        table[kind, 0] = np.arange(256)
        for turns in range(1, TURNS):
            table[kind, turns] = once[table[kind, turns - 1]]
    return table
