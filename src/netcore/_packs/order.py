"""An order for boards, checked, and the stream that fills it. Printing it needs no numpy."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from netcore._io.about import Origin
from netcore._net.generate import stream
from netcore._net.generate.request import Request
from netcore._net.model.grade import Grade
from netcore._net.model.levels import Target, checked_budget
from netcore._shared.checks import checked_seed, checked_whole
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

    from numpy.typing import ArrayLike

    from netcore._net.generate.stream import Block
    from netcore._net.model.batch import Batch
    from netcore._packs.distinct import Prints

Result = TypeVar("Result")

MAX_INDEX = 1 << 62
# A size has run out after this many repeats in a row, and so many more for each board found. Some
# solutions come once in 100,000 boards, which only a request that is quick to fill can wait for.
QUICK_PATIENCE, SLOW_PATIENCE, PATIENCE_PER_BOARD = 500_000, 5000, 50


class Workers(NamedTuple):
    threads: int | None = None
    executor: Executor | None = None
    cancel: Event | None = None


class Order(NamedTuple):
    request: Request
    seed: int
    start: int
    total: int
    distinct: bool
    target: Target = Target()
    budget: float = 1.0

    @classmethod
    def parse(
        cls,
        size: str | int,
        count: int,
        seed: int | None,
        start: int,
        grades: Iterable[str] | str | None,
        walls: float,
        distinct: bool,
        shape: str | os.PathLike[str] | ArrayLike | None = None,
        holes: float = 0.0,
        target: Target = Target(),  # noqa: B008
        budget: float = 1.0,
    ) -> Order:
        request = Request.parse(size, grades, walls, _drawn_or_named(shape), holes, target)
        seed = checked_seed(seed)
        start = checked_whole("the start", start, MAX_INDEX)
        count = checked_whole("the count", count, MAX_INDEX)
        if distinct and start:
            raise RequestError(
                "distinct boards cannot be made from a start: a shard does not know the boards "
                "before it. Merge the shards with `netcore convert --distinct`"
            )
        return cls(request, seed, start, count, bool(distinct), target, checked_budget(budget))

    @property
    def origin(self) -> Origin:
        request = self.request
        return Origin(
            str(request.size),
            tuple(map(str, request.grades)),
            request.walls,
            self.distinct,
            self.seed,
            self.start,
            stream.STREAM,
            request.shape.name if request.shape else None,
            request.holes,
            **self.target.options,
        )

    def blocks(
        self, finish: Callable[[Block], Result], workers: Workers
    ) -> Generator[Result, None, None]:
        """`finish` of every block, repeats and all."""
        request, seed, start, count, _, target, budget = self
        if target:
            from netcore._net.generate import to_order

            commission = to_order.Commission(request, target, budget)
            return to_order.blocks(commission, seed, start, count, finish, **workers._asdict())
        return stream.blocks(request, seed, start, count, finish, **workers._asdict())

    def batches(self, workers: Workers) -> Generator[Batch, None, None]:
        from netcore._net.model.batch import Batch

        return self._distinct(workers) if self.distinct else self.blocks(Batch.from_block, workers)

    def _distinct(self, workers: Workers) -> Generator[Batch, None, None]:
        """Counts in boards, never in blocks, so that the outcome is the same on every machine."""
        from netcore._packs.distinct import Seen

        seen, found, tried, repeats = Seen(), 0, 0, 0
        while found < self.total:
            more = self._replace(start=tried, total=max(self.total - found, repeats, tried // 8))
            with closing(more.blocks(_with_fingerprints, workers)) as blocks:
                for batch, prints in blocks:
                    fresh = seen.add(prints)[: self.total - found]
                    if end := self._running_out(fresh.tolist(), len(batch), found, repeats):
                        yield batch[fresh[: end[0] - found]]
                        raise self._ran_out(*end)
                    yield batch[fresh]
                    found, tried = found + len(fresh), tried + len(batch)
                    repeats = (
                        len(batch) - 1 - int(fresh[-1]) if len(fresh) else repeats + len(batch)
                    )
                    if found == self.total:
                        return

    def _running_out(
        self, fresh: list[int], length: int, found: int, repeats: int
    ) -> tuple[int, int] | None:
        """If patience ends in this block: how many boards were found, and the repeats since."""
        size, grades, walls, *_ = self.request
        plain = size.square and not (size.wrap or walls or self.request.has_holes)
        least = QUICK_PATIENCE if plain and Grade.EASY in grades else SLOW_PATIENCE
        if repeats + length - len(fresh) < least + PATIENCE_PER_BOARD * found:
            return None
        previous = -1 - repeats
        for so_far, place in enumerate([*fresh, length], found):
            patience = least + PATIENCE_PER_BOARD * so_far
            if so_far < self.total and place - previous > patience:
                return so_far, patience
            previous = place
        return None

    def _ran_out(self, found: int, repeats: int) -> RequestError:
        return RequestError(
            f"ran out of distinct boards: found {found:,} of the {self.total:,} asked for "
            f"({self.request}), and then {repeats:,} repeats in a row. "
            f"A count of {found} with seed {self.seed} gives those",
            code="ran-out",
            found=found,
        )


def _drawn_or_named(shape: str | os.PathLike[str] | ArrayLike | None) -> str | ArrayLike | None:
    if not isinstance(shape, str | os.PathLike):
        return shape
    from netcore._io import shapefile

    return shapefile.drawn_or_named(shape)


def _with_fingerprints(block: Block) -> tuple[Batch, Prints]:
    from netcore._net.model.batch import Batch
    from netcore._packs.distinct import fingerprints

    batch = Batch.from_block(block)
    return batch, fingerprints(batch)
