"""The steps of `convert` and `Pack.select`: they filter, pick, order and cut a stream of chunks."""

from __future__ import annotations

import operator
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._io import columns, tables
from netcore._io.sinks import PIECE_BYTES
from netcore._net.model.batch import Batch, Chunk, Indices, joined
from netcore._net.model.grade import BY_DIFFICULTY, CODES, GRADES, Grade
from netcore._net.model.levels import Target
from netcore._net.solve.difficulty import UNRATED, meets
from netcore._packs.distinct import Prints, Seen, fingerprints, mixed
from netcore._packs.unlike import Unlike
from netcore._shared.checks import checked_seed, checked_timeout
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map

Keys = NDArray[np.integer[Any]]

SORT_KEYS = ("rating", "depth", "stalls", "level", "par", "grade", "size")
POOL_BYTES = 32 << 20  # of the boards that a curve picks from, with their numbers
POOL_BYTES_BESIDE = 64  # for each board: its ratings, and what sorting it takes
POOL_CHOICE = 4  # a pool has at least so many boards for each that is wanted
UNLIKE_BYTES = 1 << 14  # of boards at a time, so that `take` can end the comparing early

_RANKS = np.array([BY_DIFFICULTY.index(grade) for grade in GRADES], np.int32)


class Selection(NamedTuple):
    """In the order of the steps."""

    grades: tuple[Grade, ...]
    target: Target
    excluded: Prints | None  # sorted
    distinct: bool
    curve: int | None
    unlike: float | None
    sort: tuple[str, ...]
    reverse: bool
    shuffle: int | None
    skip: int
    take: int | None
    timeout: float

    @classmethod
    def parse(
        cls,
        grades: Iterable[str] | str | None,
        target: Target,
        *,
        distinct: bool,
        curve: int | None,
        unlike: float | None,
        sort: Iterable[str] | str | None,
        reverse: bool,
        shuffle: int | None,
        skip: int,
        take: int | None,
        timeout: float,
    ) -> Selection:
        keys = tables.chosen("sort key", sort, SORT_KEYS)
        if reverse and not keys:
            raise RequestError("--reverse needs --sort")
        if keys and shuffle is not None:
            raise RequestError("--sort and --shuffle would undo each other: give one of them")
        for name, number, least in (("curve", curve, 1), ("skip", skip, 0), ("take", take, 0)):
            if number is not None and operator.index(number) < least:
                raise RequestError(f"--{name} must be {least} or more, not {number}")
        if unlike is not None and not 0 < unlike <= 1:
            raise RequestError(f"--unlike takes a share above 0 and up to 1, not {unlike:g}")
        return cls(
            tuple(map(Grade, tables.chosen("grade", grades, GRADES))),
            target,
            None,
            bool(distinct),
            curve,
            unlike,
            keys,
            bool(reverse),
            None if shuffle is None else checked_seed(shuffle),
            skip,
            take,
            checked_timeout(timeout),
        )

    def excluding(self, prints: Iterable[Prints]) -> Selection:
        excluded = np.concatenate([np.zeros(1, np.uint64), *prints])
        excluded.sort()
        return self._replace(excluded=excluded)

    @property
    def needs_solutions(self) -> bool:
        steps = self.grades, self.target, self.distinct, self.curve, self.unlike, self.sort
        return any(steps) or self.excluded is not None

    @property
    def keeps_the_start(self) -> bool:
        """Whether the boards that it gives are the first of those that it gets."""
        return not (self.needs_solutions or self.skip) and self.shuffle is None

    def filtered(self, chunk: Chunk) -> Chunk:
        """The steps that look at one board at a time, which any thread may take."""
        if self.grades:
            chunk = _where(chunk, partial(_has_grade, self.grades))
        if self.target:  # the grade rules out most boards without their rating
            chunk = _where(chunk, partial(_has_grade, self.target.grades))
        if self.excluded is not None:
            chunk = _where(chunk, partial(_is_not_among, self.excluded))
        needed = ["rating"] if self.target or self.curve else self.sort
        chunk = tables.ready_for(needed, chunk, self.timeout)
        if self.target:
            chunk = _where(chunk, lambda b: meets(self.target, b.grades, b.known_ratings))
        return chunk

    def arranged(self, chunks: Iterable[Chunk], threads: int | None) -> Iterator[Chunk]:
        """The other steps, of chunks that are `filtered`."""
        chunks = filter(len, chunks)
        if self.distinct:
            chunks = map(Seen().sift, chunks)
        unlike = None if self.unlike is None else Unlike(self.unlike)
        if self.curve:
            chunks = _curve(chunks, self.curve, unlike)
        elif unlike:
            chunks = (unlike.sift(piece) for chunk in chunks for piece in chunk.split(UNLIKE_BYTES))
        if self.sort:
            keyed = ordered_map(self._keyed, filter(len, chunks), threads)
            chunks = _sorted(keyed, reverse=self.reverse)
        elif self.shuffle is not None:
            chunks = _shuffled(chunks, self.shuffle)
        return window(chunks, self.skip, self.take)

    def _keyed(self, chunk: Chunk) -> tuple[Chunk, list[Keys]]:
        return chunk, [chunk.column(partial(_key, name)) for name in self.sort]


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


def _where(chunk: Chunk, test: Callable[[Batch], NDArray[np.bool_]]) -> Chunk:
    return chunk.take(np.flatnonzero(chunk.column(test))) if len(chunk) else chunk


def _has_grade(grades: Iterable[Grade], batch: Batch) -> NDArray[np.bool_]:
    return np.isin(batch.grades, [CODES[grade] for grade in grades])


def _is_not_among(excluded: Prints, batch: Batch) -> NDArray[np.bool_]:
    prints = fingerprints(batch)
    found = excluded[np.searchsorted(excluded, prints, "right") - 1]  # the first is 0
    return np.asarray((found != prints) | (prints == 0))


# Orders. Each holds every board in memory.


def _key(name: str, batch: Batch) -> Keys:
    if name == "grade":
        return _RANKS[batch.grades]
    if name == "size":
        return np.full(len(batch), 2 * batch.size.area + batch.size.wrap, np.int32)
    return columns.codes(name, batch)


def _sorted(keyed: Iterable[tuple[Chunk, list[Keys]]], *, reverse: bool) -> Iterator[Chunk]:
    """Boards whose keys are equal keep their order."""
    rows: list[list[Keys]] = []

    def noting_keys() -> Iterator[Chunk]:
        for chunk, keys in keyed:
            rows.append([-key if reverse else key.copy() for key in keys])  # a view holds its base
            yield chunk

    if len(whole := joined(noting_keys())):
        keys = [np.concatenate(column) for column in zip(*rows, strict=True)]
        rows.clear()
        yield from _in_pieces(whole, np.lexsort(keys[::-1]))


def _shuffled(chunks: Iterable[Chunk], seed: int) -> Iterator[Chunk]:
    """By a hash of our own, since numpy may change its shuffle from one release to the next."""
    whole = joined(chunks)
    keys = mixed(np.arange(len(whole), dtype=np.uint64) + mixed(np.array([seed], np.uint64)))
    yield from _in_pieces(whole, np.argsort(keys))


def _in_pieces(whole: Chunk, places: Indices) -> Iterator[Chunk]:
    step = max(1, PIECE_BYTES * len(whole) // max(1, whole.nbytes))
    return (whole.take(places[start : start + step]) for start in range(0, len(places), step))


# The curve


def _curve(chunks: Iterable[Chunk], count: int, unlike: Unlike | None) -> Iterator[Chunk]:
    """For each of `count` ratings that rise by one factor, the nearest board that is left."""
    pool, on_hand = _pool(chunks, count)
    if on_hand < count:
        raise RequestError(
            f"a curve of {count:,} needs as many boards with a rating, and there are {on_hand:,}"
        )
    ratings = pool.column(_ratings)
    shelves = _Shelves(pool, ratings)
    lowest, *higher = np.geomspace(ratings.min(), ratings.max(), count).tolist()
    picked: list[int] = []
    # The ends go first. Hard boards are few, so they are not left to be the twins of easier ones.
    for goal in (*higher[-1:], lowest, *higher[-2::-1]):
        while (place := shelves.take_nearest(goal)) is not None:
            if unlike is None or unlike.keeps(*pool.locate(place)):
                picked.append(place)
                break
        else:
            tried = f"the {len(pool):,} that were tried" if len(pool) < on_hand else f"{on_hand:,}"
            raise RequestError(
                f"a curve of {count:,} needs as many boards that are unlike each other, and "
                f"{len(picked):,} of {tried} are: allow a larger share, or add larger boards"
            )
    places = np.sort(picked)
    yield from _in_pieces(pool, places[np.argsort(ratings[places], kind="stable")])


def _pool(chunks: Iterable[Chunk], count: int) -> tuple[Chunk, int]:
    """The first boards of each size and rating, as many as fit; and how many had a rating at all.

    It depends on the boards alone, and not on how they were cut into chunks.
    """
    held: list[Chunk] = []
    each, on_hand, room = 1 << 40, 0, 2 * POOL_BYTES
    for chunk in chunks:
        held.append(_where(chunk, lambda batch: _ratings(batch) != UNRATED))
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
