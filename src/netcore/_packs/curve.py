"""Picks boards that get steadily harder: each one's rating is the last one's times one factor."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._io import columns
from netcore._net.model.batch import Batch, Chunk, Indices, joined
from netcore._net.solve.difficulty import UNRATED
from netcore._packs.unlike import Unlike
from netcore._shared.errors import RequestError

Keys = NDArray[np.integer[Any]]

POOL_BYTES = 32 << 20  # of the boards that a curve picks from, with their numbers
POOL_BYTES_BESIDE = 64  # for each board: its ratings, and what sorting it takes
POOL_CHOICE = 4  # a pool has at least so many boards for each that is wanted
TOLERANCE = np.log(1.03)  # a board may miss its goal by 3%, which no player can feel
MOST_NARROWINGS = 200
STEEP = np.log(1.25)  # a step that is so much larger than the mean is reported


def of_stream(chunks: Iterable[Chunk], count: int, unlike: Unlike | None) -> Chunk:
    """`count` of the boards that have a rating, the easiest first."""
    pool, on_hand = _pool(chunks, count)
    if on_hand < count:
        raise RequestError(
            f"a curve of {count:,} needs as many boards with a rating, and there are {on_hand:,}"
        )
    places = pick(pool, count, unlike.keeps if unlike else lambda _batch, _row: True)
    if len(places) < count:
        tried = f"the {len(pool):,} that were tried" if len(pool) < on_hand else f"{on_hand:,}"
        raise RequestError(
            f"a curve of {count:,} needs as many boards that are unlike each other, and "
            f"{len(places):,} of {tried} are: allow a larger share, or add larger boards"
        )
    return pool.take(places)


def pick(pool: Chunk, count: int, accepts: Callable[[Batch, int], bool]) -> Indices:
    """For each goal, the nearest board that is accepted. There are fewer if the pool runs out."""
    ratings = pool.column(_ratings)
    shelves = _Shelves(pool, ratings)
    lowest, *higher = _goals(ratings, min(count, len(pool)))
    picked: list[int] = []
    # The ends go first. Hard boards are few, so they are not left to be the twins of easier ones.
    for goal in (*higher[-1:], lowest, *higher[-2::-1]):
        while (place := shelves.take_nearest(goal)) is not None:
            if accepts(*pool.locate(place)):
                picked.append(place)
                break
    places = np.sort(np.array(picked, np.intp))
    return places[np.argsort(ratings[places], kind="stable")]


def describe(curve: Chunk) -> str:
    """What a curve reached, with its steepest step if that stands out."""
    ratings = curve.column(_ratings)
    reached = f"the curve rises from a rating of {ratings[0]:,} to {ratings[-1]:,}"
    if len(ratings) < 2:
        return reached
    steps = np.diff(np.log(ratings))
    reached += f", by {np.expm1(steps.mean()):.2%} a board"
    at = int(steps.argmax())
    if steps[at] > steps.mean() + STEEP:
        reached += (
            f"; it jumps from {ratings[at]:,} to {ratings[at + 1]:,} at board {at + 2:,}, "
            "since the sources have too few boards between those"
        )
    return reached


def _goals(ratings: Keys, count: int) -> list[float]:
    """The widest range of ratings that the pool can fill, in `count` steps of one factor.

    Both ends of a pool are thin. A curve that ran to its hardest board would use up the hard ones
    in a few steps and be flat below them. So the top is lowered until the kth hardest board within
    the range is as hard as the kth goal from the top, for every k. The bottom rises likewise.
    """
    known = np.log(np.sort(ratings))
    low, high = known[0], known[-1]
    along = np.arange(count - 1) / max(1, count - 1)  # how far each goal is from its own end
    for _ in range(MOST_NARROWINGS):
        known = known[(low - TOLERANCE <= known) & (known <= high + TOLERANCE)]
        if len(known) < count:
            break
        hardest, easiest = known[::-1][: count - 1] + TOLERANCE, known[: count - 1] - TOLERANCE
        high = max(low, ((hardest - along * low) / (1 - along)).min(initial=high))
        low = min(high, ((easiest - along * high) / (1 - along)).max(initial=low))
    # Rounding keeps the last bits of a logarithm, which differ among machines, out of the choice.
    return list(np.exp(np.linspace(low, high, count)).round(4).tolist())


def _pool(chunks: Iterable[Chunk], count: int) -> tuple[Chunk, int]:
    """The first boards of each size and rating, as many as fit; and how many had a rating at all.

    It depends on the boards alone, and not on how they were cut into chunks.
    """
    held: list[Chunk] = []
    each, on_hand, room = 1 << 40, 0, 2 * POOL_BYTES
    for chunk in filter(len, chunks):
        held.append(chunk.take(np.flatnonzero(chunk.column(_ratings) != UNRATED)))
        on_hand += len(held[-1])
        if (room := room - _weight(held[-1])) < 0:
            pool, each = _thinned(held, each, count)
            held, room = [pool], max(POOL_BYTES, _weight(pool))
    return _thinned(held, each, count)[0] if on_hand else Chunk(), on_hand


def _thinned(held: list[Chunk], each: int, count: int) -> tuple[Chunk, int]:
    """`each` is the most boards of one size and rating. It is halved until they fit."""
    pool = joined(held.pop(0) for _ in range(len(held)))
    turns = pool.column(lambda batch: _earlier_equals(_ratings(batch)))
    weights = pool.column(lambda batch: np.full(len(batch), _weight(Chunk([batch[:1]])), np.int32))
    boards, total = np.cumsum(np.bincount(turns)), np.cumsum(np.bincount(turns, weights))
    while (
        each > 1
        and total[:each][-1] > POOL_BYTES
        and boards[: each // 2][-1] >= POOL_CHOICE * count
    ):
        each //= 2
    return pool.take(np.flatnonzero(turns < each)), each


def _earlier_equals(values: Keys) -> Indices:
    order = np.argsort(values, kind="stable")
    ascending, counts = values[order], np.empty_like(order)
    counts[order] = np.arange(len(order)) - np.searchsorted(ascending, ascending)
    return counts


def _weight(chunk: Chunk) -> int:
    return chunk.nbytes + POOL_BYTES_BESIDE * len(chunk)


def _ratings(batch: Batch) -> Keys:
    return columns.codes("rating", batch)


class _Shelves:
    """A pool's places by rating. Among boards of one rating, the sizes take turns."""

    def __init__(self, pool: Chunk, ratings: Keys) -> None:
        sizes = np.zeros(len(pool), np.uint32) if pool.order is None else pool.order
        order = np.lexsort([sizes, ratings])
        starts = np.flatnonzero(np.diff(ratings[order]) | np.diff(sizes[order])) + 1
        self._shelves: dict[int, dict[int, Indices]] = {}
        for places in np.split(order, starts):
            self._shelves.setdefault(ratings.item(places[0]), {})[sizes.item(places[0])] = places
        self._ratings = list(self._shelves)
        self._taken: Counter[int] = Counter()

    def take_nearest(self, goal: float) -> int | None:
        at = bisect_left(self._ratings, goal)
        if not (near := self._ratings[max(0, at - 1) : at + 1]):
            return None
        rating = near[0] if goal * goal <= near[0] * near[-1] else near[-1]
        shelf = self._shelves[rating]
        size = min(shelf, key=self._taken.__getitem__)
        place, shelf[size] = int(shelf[size][0]), shelf[size][1:]
        self._taken[size] += 1
        if not len(shelf[size]):
            del shelf[size]
        if not shelf:
            del self._ratings[bisect_left(self._ratings, rating)]
        return place
