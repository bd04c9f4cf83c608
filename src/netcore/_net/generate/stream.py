"""The numbered boards of a request and a seed, made in blocks.

A board depends on the request, the seed and its number, and on nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from netcore._net.generate import plain
from netcore._net.generate.plain import HEAD_BLOCK, Job, Watch
from netcore._net.generate.request import Request
from netcore._net.model.block import Block
from netcore._shared.errors import CancelledError
from netcore._shared.parallel import ordered_map, stop_if_abandoned, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

Result = TypeVar("Result")

# This goes up in each release that changes which boards a seed gives. Every constant in this
# package and in the lanes has a say in that, so the tests pin the outcome with hashes.
STREAM = 3


class Workers(NamedTuple):
    """Where the work is done, and the event that stops it."""

    threads: int | None = None
    executor: Executor | None = None
    cancel: Event | None = None


def blocks(
    request: Request,
    seed: int,
    numbers: range,
    finish: Callable[[Block], Result],
    workers: Workers,
) -> Generator[Result, None, None]:
    """The boards with those numbers, in order. `finish` runs in the worker that made each block."""
    threads, executor, cancel = workers
    threads = thread_count(threads)
    jobs = _jobs(request, numbers, partial(raise_if_cancelled, cancel))
    first_jobs = list(islice(jobs, 2))
    if executor is None and len(first_jobs) < 2:
        threads = 1  # one job needs no pool
    # An event cannot be sent to another process, so there it is seen only between blocks.
    watch = partial(raise_if_cancelled, cancel if executor is None else None)
    work = partial(_run, request, seed, finish, watch)
    return ordered_map(work, chain(first_jobs, jobs), threads, executor)


def raise_if_cancelled(cancel: Event | None) -> None:
    stop_if_abandoned()
    if cancel is not None and cancel.is_set():
        raise CancelledError("generation was cancelled")


def _jobs(request: Request, numbers: range, watch: Watch) -> Iterator[Job]:
    head = 0 if request.target else plain.head(request)
    if early := range(numbers.start, min(head, numbers.stop)):
        watch()
        yield Job(HEAD_BLOCK, early.start, len(early))
    start, stop = max(numbers.start - head, 0), numbers.stop - head
    size = _block_size(request, watch) if start < stop else 0
    while start < stop:
        watch()
        block, skip = divmod(start, size)
        take = min(size - skip, stop - start)
        yield Job(block, skip, take)
        start += take


def _block_size(request: Request, watch: Watch) -> int:
    shares = request.shares
    if len(shares) > 1:
        return len(shares) * min(_block_size(share, watch) for share in shares)
    if not shares[0].target:
        return plain.block_size(shares[0])
    from netcore._net.generate import to_order

    return to_order.block_size(shares[0], watch)


def _run(
    request: Request, seed: int, finish: Callable[[Block], Result], watch: Watch, job: Job
) -> Result:
    return finish(_make(request, seed, job, watch))


def _make(request: Request, seed: int, job: Job, watch: Watch) -> Block:
    shares = request.shares
    if len(shares) > 1:
        return _make_in_turns(shares, seed, job, watch)
    if not shares[0].target:
        return plain.make(shares[0], seed, job, watch)
    from netcore._net.generate import to_order

    return to_order.make(shares[0], seed, job, watch)


def _make_in_turns(shares: list[Request], seed: int, job: Job, watch: Watch) -> Block:
    """Board i of the block is board i // n of the same block of share i % n."""
    import numpy as np

    turns, parts = len(shares), []
    for row in range(min(turns, job.take)):
        skip, turn = divmod(job.skip + row, turns)
        take = len(range(row, job.take, turns))
        parts.append(_make(shares[turn], seed, Job(job.block, skip, take), watch))

    def interleaved(column: str) -> bytearray:
        width = len(getattr(parts[0], column)) // len(parts[0].grades)
        whole = bytearray(job.take * width)
        for row, part in enumerate(parts):
            np.frombuffer(whole, f"V{width}")[row::turns] = np.frombuffer(
                getattr(part, column), f"V{width}"
            )
        return whole

    walls = None if parts[0].walls is None else interleaved("walls")
    cells, par, grades = map(interleaved, ("cells", "par", "grades"))
    return Block(parts[0].size, cells, walls, par, grades)
