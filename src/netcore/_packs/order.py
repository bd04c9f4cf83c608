"""Which boards of a request to make, and the stream that makes them. It needs no numpy."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from netcore._net.generate import stream
from netcore._net.generate.request import DRAWN, Request
from netcore._net.generate.stream import Workers
from netcore._net.model.grade import Grade
from netcore._shared.checks import checked_seed, checked_whole
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from netcore._net.model.batch import Batch
    from netcore._net.model.block import Block
    from netcore._packs.distinct import Prints

Result = TypeVar("Result")

MAX_INDEX = 1 << 62
# A size has run out after this many repeats in a row, and so many more for each board found. Some
# solutions come once in 100,000 boards, which only a request that is quick to fill can wait for.
QUICK_PATIENCE, SLOW_PATIENCE, PATIENCE_PER_BOARD = 500_000, 5000, 50


class Order(NamedTuple):
    """Boards `start` to `start + count` of a request and a seed."""

    request: Request
    seed: int
    start: int
    count: int  # type: ignore[assignment]  # it hides tuple.count, which an order has no use for
    distinct: bool  # whether a board is skipped if its solution is an earlier one's

    @classmethod
    def parse(
        cls,
        size: str | int,
        count: int = 1,
        *,
        seed: int | None = None,
        start: int = 0,
        distinct: bool = False,
        shape: str | os.PathLike[str] | ArrayLike | None = None,
        **options: Any,
    ) -> Order:
        """Takes the options of `generate`. Those that it does not name go to `Request.parse`."""
        request = Request.parse(size, shape=_drawn_or_named(shape), **options)
        seed = checked_seed(seed)
        start = checked_whole("the start", start, MAX_INDEX)
        count = checked_whole("the count", count, MAX_INDEX)
        if distinct and start:
            raise RequestError(
                "distinct boards cannot be made from a start: a shard does not know the boards "
                "before it. Merge the shards with `netcore convert --distinct`"
            )
        return cls(request, seed, start, count, bool(distinct))

    @property
    def options(self) -> dict[str, str | float | bool]:
        """The keywords of `generate` that make these boards again, and the stream's number."""
        options: dict[str, str | float | bool] = {"distinct": True} if self.distinct else {}
        options |= {"seed": self.seed, "start": self.start, "stream": stream.STREAM}
        return self.request.options | options

    def blocks(
        self, finish: Callable[[Block], Result], workers: Workers
    ) -> Generator[Result, None, None]:
        """Gives `finish` of every block, even if the order is for distinct boards."""
        numbers = range(self.start, self.start + self.count)
        return stream.blocks(self.request, self.seed, numbers, finish, workers)

    def batches(self, workers: Workers) -> Generator[Batch, None, None]:
        from netcore._net.model.batch import Batch

        return self._distinct(workers) if self.distinct else self.blocks(Batch.from_block, workers)

    def _distinct(self, workers: Workers) -> Generator[Batch, None, None]:
        """Counts in boards, never in blocks, so that the outcome is the same on every machine."""
        from netcore._packs.distinct import Seen

        seen, found, tried, repeats = Seen(), 0, 0, 0
        while found < self.count:
            more = self._replace(start=tried, count=max(self.count - found, repeats, tried // 8))
            with closing(more.blocks(_with_fingerprints, workers)) as blocks:
                for batch, prints in blocks:
                    fresh = seen.add(prints)[: self.count - found]
                    if end := self._running_out(fresh.tolist(), len(batch), found, repeats):
                        yield batch[fresh[: end[0] - found]]
                        raise self._ran_out(*end)
                    yield batch[fresh]
                    found, tried = found + len(fresh), tried + len(batch)
                    repeats = (
                        len(batch) - 1 - int(fresh[-1]) if len(fresh) else repeats + len(batch)
                    )
                    if found == self.count:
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
            if so_far < self.count and place - previous > patience:
                return so_far, patience
            previous = place
        return None

    def _ran_out(self, found: int, repeats: int) -> RequestError:
        return RequestError(
            f"ran out of distinct boards: found {found:,} of the {self.count:,} asked for "
            f"({self.request}), and then {repeats:,} repeats in a row. "
            f"A count of {found} with seed {self.seed} gives those",
            code="ran-out",
            found=found,
        )


def _drawn_or_named(shape: str | os.PathLike[str] | ArrayLike | None) -> str | ArrayLike | None:
    if not isinstance(shape, str | os.PathLike):
        return shape
    if isinstance(shape, str) and re.fullmatch(f"{DRAWN}[0-9a-f]+", shape):
        return shape
    from netcore._io import shapefile

    return shapefile.drawn_or_named(shape)


def _with_fingerprints(block: Block) -> tuple[Batch, Prints]:
    from netcore._net.model.batch import Batch
    from netcore._packs.distinct import fingerprints

    batch = Batch.from_block(block)
    return batch, fingerprints(batch)
