"""Makes the boards of a recipe."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from netcore._net.generate.stream import Workers
from netcore._net.model.batch import Batch, Chunk, board_bytes, joined
from netcore._net.solve.difficulty import RATING, rated
from netcore._packs import curve
from netcore._packs.distinct import fingerprints
from netcore._packs.order import Order
from netcore._packs.pack import Pack, in_memory, load
from netcore._packs.recipe import Plan, Recipe, parse, read, within
from netcore._packs.unlike import Unlike
from netcore._shared.checks import check_fits
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from threading import Event

    from netcore._net.model.block import Block

# A curve needs boards to choose from. Those that must be searched for cost a hundred times more.
CHOICE, SEARCHED_CHOICE = 8, 2
MOST_SPARE = 10_000
# A section has run out once so many boards in a row were twins of those that the build has.
PATIENCE, SEARCHED_PATIENCE = 5000, 200


def build(
    recipe: str | os.PathLike[str] | Mapping[str, Any],
    *,
    threads: int | None = None,
    cancel: Event | None = None,
) -> Pack:
    """The boards of a recipe, which is a TOML file or a mapping with the same keys.

    Raises RequestError, which names the section and the key, and CancelledError once `cancel` is
    set.
    """
    checked = parse(recipe, Path()) if isinstance(recipe, Mapping) else read(recipe)
    return Builder(checked, Workers(threads, None, cancel)).pack()


class Builder:
    """Chooses each board once, and keeps what it needs to refuse that board's twins."""

    def __init__(self, recipe: Recipe, workers: Workers) -> None:
        self._recipe, self._workers = recipe, workers
        self._unlike = None if recipe.unlike is None else Unlike(recipe.unlike)
        self._used: set[int] = set()
        self._advance: Callable[[int], None] = lambda _boards: None

    @property
    def work(self) -> int:
        """How many boards will be made, with those that are only there to be chosen from."""
        return sum(
            self._first_draw(plan.orders[kind], share)
            for plan in self._recipe.plans
            for kind, share in _shares(plan).items()
        )

    def pack(self, advance: Callable[[int], None] | None = None) -> Pack:
        """`advance` is told of each amount of `work` that is done."""
        self._advance = advance or self._advance
        for path in self._recipe.exclude:
            with within("exclude"), load(path, threads=self._workers.threads) as excluded:
                self._used.update(excluded._column(fingerprints, np.uint64).tolist())
        if self._recipe.first_day:
            chunks = self._calendar(np.datetime64(self._recipe.first_day))
        else:
            chunks = (self._section(*numbered) for numbered in enumerate(self._recipe.plans))
        return in_memory(joined(chunks), self._recipe.about)

    def _section(self, number: int, plan: Plan) -> Chunk:
        """Each size and level gets a curve of its own, so that their shares stay equal."""
        with within(plan.place):
            whole = joined(
                part
                for kind, share in _shares(plan).items()
                for part in self._curves(_seeded(number, plan, kind), share)
            )
        ratings = whole.column(lambda batch: batch.known_ratings[:, RATING])
        rising = whole.take(np.argsort(ratings, kind="stable"))
        return rising.map(lambda batch: batch.labelled(plan.section.name))

    def _curves(self, order: Order, share: int) -> Iterator[Chunk]:
        """One curve is enough, unless twins used up its pool."""
        found = in_vain = 0
        for batch in self._draws(order, share):
            pool = Chunk([batch])
            places = curve.pick(pool, share - found, self._accepts)
            yield pool.take(places)
            found, in_vain = found + len(places), 0 if len(places) else in_vain + len(batch)
            if found == share:
                return
            self._check_patience(order, in_vain, found, share)

    def _calendar(self, first_day: np.datetime64) -> Iterator[Chunk]:
        """Boards are chosen day by day, so that no later day has a say in an earlier one."""
        plans = self._recipe.plans
        supplies = {
            (number, kind): self._in_order(_seeded(number, plan, kind), share)
            for number, plan in enumerate(plans)
            for kind, share in _shares(plan).items()
        }
        for turn in range(max(plan.total for plan in plans)):
            for number, plan in enumerate(plans):
                if turn < plan.total:
                    with within(plan.place):
                        board = next(supplies[number, plan.kind_of(turn)])
                    day = first_day + turn * len(plans) + number
                    yield Chunk([board.labelled(plan.section.name, day)])

    def _in_order(self, order: Order, share: int) -> Iterator[Batch]:
        found = in_vain = 0
        for batch in self._draws(order, share):
            for row in range(len(batch)):
                if self._accepts(batch, row):
                    found, in_vain = found + 1, 0
                    yield batch[row : row + 1]
                else:
                    self._check_patience(order, in_vain := in_vain + 1, found, share)

    def _draws(self, order: Order, share: int) -> Iterator[Batch]:
        """The order's boards, rated, in pools that double in size after the first."""
        start, count = 0, self._first_draw(order, share)
        size = order.request.size
        check_fits(count * board_bytes(size), f"{count:,} boards of {size}", "lower the count")
        while True:
            parts = []
            more = order._replace(start=start, count=count)
            with closing(more.blocks(_rated, self._workers)) as batches:
                for batch in batches:
                    parts.append(Chunk([batch]))
                    self._advance(0 if start else len(batch))
            yield joined(parts).batches[0]
            start, count = start + count, min(2 * count if start else 8, MOST_SPARE)

    def _first_draw(self, order: Order, share: int) -> int:
        if self._recipe.first_day:
            return share
        return min(share * (SEARCHED_CHOICE if _is_searched(order) else CHOICE), share + MOST_SPARE)

    def _accepts(self, batch: Batch, row: int) -> bool:
        """Takes the board into the build, unless it starts solved or has a twin there."""
        fingerprint = fingerprints(batch[row : row + 1]).item()
        if batch.par[row] == 0 or fingerprint in self._used:
            return False
        if self._unlike and not self._unlike.keeps(batch, row):
            return False
        self._used.add(fingerprint)
        return True

    def _check_patience(self, order: Order, in_vain: int, found: int, share: int) -> None:
        if in_vain >= (SEARCHED_PATIENCE if _is_searched(order) else PATIENCE):
            remedy = "raise unlike" if self._unlike else "lower the count"
            raise RequestError(
                f"count: only {found:,} of the {share:,} boards of {order.request.size} could be "
                f"found that are no twins of others: {remedy}, or choose a larger size",
                code="ran-out",
            )


def _shares(plan: Plan) -> Counter[tuple[int, int]]:
    return Counter(map(plan.kind_of, range(plan.total)))


def _seeded(number: int, plan: Plan, kind: tuple[int, int]) -> Order:
    """Each kind of each section has a stream of its own, which no other section can move."""
    digest = blake2b(f"{plan.seed} {number} {kind}".encode(), digest_size=6).digest()
    return plan.orders[kind]._replace(seed=int.from_bytes(digest))


def _is_searched(order: Order) -> bool:
    target = order.request.target
    return bool(
        target.depth or target.stalls or target.rating or {"expert", "master"} & {*target.levels}
    )


def _rated(block: Block) -> Batch:
    return rated(Batch.from_block(block), timeout=float("inf"))  # no clock may change the bytes
