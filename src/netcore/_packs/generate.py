"""New boards, in memory."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from netcore._io.about import About
from netcore._net.generate.stream import Workers
from netcore._net.model.batch import Batch, Chunk, board_bytes, cell_type
from netcore._net.model.levels import SpanLike
from netcore._packs.order import Order
from netcore._packs.pack import Pack, in_memory
from netcore._shared.checks import check_fits

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike
    from threading import Event

    from numpy.typing import ArrayLike


def generate(
    size: str | int,
    count: int = 1,
    *,
    seed: int | None = None,
    start: int = 0,
    grades: Iterable[str] | str | None = None,
    walls: float = 0.0,
    shape: str | PathLike[str] | ArrayLike | None = None,
    holes: float = 0.0,
    branching: float = 1.0,
    level: Iterable[str] | str | None = None,
    depth: SpanLike | None = None,
    stalls: SpanLike | None = None,
    rating: SpanLike | None = None,
    needs: Iterable[str] | str | None = None,
    budget: float = 1.0,
    distinct: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    cancel: Event | None = None,
) -> Pack:
    """Boards `start` to `start + count` of a seed, each proven to have exactly one solution.

    `size` is like 9, "9x9", "13x11", "9x9w" (wrapping) or "hexagonal-7x7", and `walls` a density
    from 0 to 1. `shape` is one of SHAPES, a text or PNG file, or an array that is true for tiles.
    `holes` is the share of the cells that each board leaves empty, at random. `branching` goes
    from 1 for bushy networks down to 0 for long winding cables.

    `level` is one or more of LEVELS, and several take turns. `depth`, `stalls` and `rating` are
    each like 3, (3, 5) or (3, None). `needs` is "loop" or "island", for medium boards that cannot
    be finished without that rule. Rare boards are searched for, and `budget` multiplies the steps
    allowed for each.

    `distinct` skips boards whose solution is an earlier one's, turned or mirrored. The work goes to
    `executor` if one is given, and `threads` then says how many workers to keep busy.

    Raises RequestError if the boards cannot be made, and CancelledError once `cancel` is set.
    """
    order = Order.parse(
        size,
        count,
        seed=seed,
        start=start,
        distinct=distinct,
        grades=grades,
        walls=walls,
        shape=shape,
        holes=holes,
        branching=branching,
        level=level,
        depth=depth,
        stalls=stalls,
        rating=rating,
        needs=needs,
        budget=budget,
    )
    made, walled = order.request.size, order.request.wall_count > 0
    check_fits(
        order.count * (board_bytes(made) + walled * made.area),
        f"{order.count:,} boards of {made}",
        "make them in shards, or stream them to a file with `netcore generate --output`",
    )
    return in_memory(
        Chunk([_filled(order, Workers(threads, executor, cancel))]), About("", order.options)
    )


def _filled(order: Order, workers: Workers) -> Batch:
    """The count is known, so each block is copied once, to its place."""
    size, count = order.request.size, order.count
    cells = np.empty((count, *size.array_shape), cell_type(size))
    walls = np.zeros_like(cells, np.uint8) if order.request.wall_count else None
    par, grades = np.empty(count, np.int32), np.empty(count, np.uint8)
    ratings = np.empty((count, 3), np.int64) if order.request.target else None
    rows = slice(0, 0)
    for batch in order.batches(workers):
        rows = slice(rows.stop, rows.stop + len(batch))
        cells[rows], par[rows], grades[rows] = batch.cells, batch.par, batch.grades
        if walls is not None and batch.walls is not None:
            walls[rows] = batch.walls
        if batch.ratings is None:
            ratings = None
        elif ratings is not None:
            ratings[rows] = batch.ratings
    return Batch(size, cells, walls, par, grades, ratings)
