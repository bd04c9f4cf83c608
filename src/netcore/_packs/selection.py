"""The steps of `convert` and `Pack.select`: they filter, pick, order and cut a stream of chunks."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._io import columns, tables
from netcore._net.model.batch import PIECE_BYTES, Batch, Chunk, Indices, joined
from netcore._net.model.grade import BY_DIFFICULTY, CODES, GRADES, Grade
from netcore._net.model.levels import Target
from netcore._net.solve.difficulty import meeting
from netcore._packs import curve as curves
from netcore._packs.distinct import Prints, Seen, exclusion_marks, mixed
from netcore._packs.scramble import scrambled
from netcore._packs.unlike import Unlike
from netcore._shared.checks import checked_seed, checked_timeout
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map

Keys = NDArray[np.integer[Any]]

SORT_KEYS = ("rating", "depth", "stalls", "level", "par", "grade", "size")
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
    scramble: int | None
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
        scramble: int | None,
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
            None if scramble is None else checked_seed(scramble),
            checked_timeout(timeout),
        )

    def excluding(self, marks: Iterable[Prints]) -> Selection:
        """It takes the `exclusion_marks` of boards."""
        excluded = np.concatenate([np.zeros(1, np.uint64), *map(np.ravel, marks)])
        excluded.sort()
        return self._replace(excluded=excluded)

    @property
    def needs_solutions(self) -> bool:
        steps = self.grades, self.target, self.distinct, self.curve, self.unlike, self.sort
        return any(steps) or self.excluded is not None or self.scramble is not None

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
            chunk = _where(chunk, lambda batch: meeting(self.target, batch, self.timeout))
        return chunk

    def arranged(
        self,
        chunks: Iterable[Chunk],
        threads: int | None,
        tell: Callable[[str], None] | None = None,
    ) -> Iterator[Chunk]:
        """The other steps, of chunks that are `filtered`. `tell` hears what a curve reached."""
        chunks = filter(len, chunks)
        if self.distinct:
            chunks = map(Seen().sift, chunks)
        unlike = None if self.unlike is None else Unlike(self.unlike)
        if self.curve:
            chunks = _curve(chunks, self.curve, unlike, tell)
        elif unlike:
            chunks = (unlike.sift(piece) for chunk in chunks for piece in chunk.split(UNLIKE_BYTES))
        if self.sort:
            keyed = ordered_map(self._keyed, filter(len, chunks), threads)
            chunks = _sorted(keyed, reverse=self.reverse)
        elif self.shuffle is not None:
            chunks = _shuffled(chunks, self.shuffle)
        chunks = window(chunks, self.skip, self.take)
        return chunks if self.scramble is None else scrambled(chunks, self.scramble)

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
    marks = exclusion_marks(batch)
    found = excluded[np.searchsorted(excluded, marks, "right") - 1]  # the first is 0
    return np.asarray(((found != marks) | (marks == 0)).all(axis=1))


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


def _curve(
    chunks: Iterable[Chunk], count: int, unlike: Unlike | None, tell: Callable[[str], None] | None
) -> Iterator[Chunk]:
    curve = curves.of_stream(chunks, count, unlike)
    if tell:
        tell(curves.describe(curve))
    yield from curve.split(PIECE_BYTES)


def _in_pieces(whole: Chunk, places: Indices) -> Iterator[Chunk]:
    step = max(1, PIECE_BYTES * len(whole) // max(1, whole.nbytes))
    return (whole.take(places[start : start + step]) for start in range(0, len(places), step))
