"""Spreads work over threads or any executor, in order and in bounded memory."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from threading import Event, Semaphore, Thread, local
from typing import TYPE_CHECKING, TypeVar

from netcore._shared.errors import CancelledError, RequestError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_THREADS = 1024
JOBS_AHEAD = 2  # per thread: one being worked on, one waiting

_worker = local()


def thread_count(threads: int | None) -> int:
    """The number asked for, or that of the cores which this process may use."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not 1 <= threads <= MAX_THREADS:
        raise RequestError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
    return threads


def stop_if_abandoned() -> None:
    """For long work to call now and then. It ends a job of `ordered_map` whose reader has left."""
    abandoned = getattr(_worker, "abandoned", None)
    if abandoned and abandoned.is_set():
        raise CancelledError("nobody is waiting for this work")


def ordered_map(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    threads: int | None = None,
    executor: Executor | None = None,
    *,
    ahead: int = JOBS_AHEAD,
    live: bool = False,
) -> Generator[Result, None, None]:
    """Like `map`, but only `ahead` jobs a thread before the reader, so `jobs` may be endless.

    One thread means the caller's own. With an executor, `threads` says how many workers it has.
    `live` jobs come from someone who may wait for each answer before sending more.
    """
    workers = thread_count(threads)
    if executor is not None:
        yield from _submit_ahead(work, jobs, executor, workers * ahead)
    elif workers == 1:
        yield from map(work, jobs)
    else:
        submit = _submit_as_they_come if live else _submit_ahead
        with _pool(workers) as pool:
            yield from submit(work, jobs, pool, workers * ahead)


def feed_all(
    readers: Sequence[Callable[[Iterator[Job]], None]], groups: Iterable[Sequence[Job]]
) -> None:
    """Each reader, on a thread of its own, gets its entry of every group. Any error ends all."""
    from concurrent.futures import ThreadPoolExecutor
    from queue import Queue

    queues: list[Queue[tuple[Job] | None]] = [Queue(JOBS_AHEAD) for _ in readers]
    errors: list[BaseException] = []

    def entries(wrapped: Iterator[tuple[Job] | None]) -> Iterator[Job]:
        yield from (entry[0] for entry in wrapped if entry and not errors)
        if errors:
            raise CancelledError("nobody is waiting for this work")

    def run(reader: Callable[[Iterator[Job]], None], queue: Queue[tuple[Job] | None]) -> None:
        wrapped = iter(queue.get, None)
        try:
            reader(entries(wrapped))
        except BaseException as error:
            errors.append(error)
        deque(wrapped, 0)  # the feeder must never wait for a reader that has left

    with ThreadPoolExecutor(len(readers)) as pool:
        pool.map(run, readers, queues)
        try:
            for group in takewhile(lambda _: not errors, groups):
                for queue, entry in zip(queues, group, strict=True):
                    queue.put((entry,))
        except BaseException as error:
            errors.insert(0, error)
        for queue in queues:
            queue.put(None)
    if errors:
        raise errors[0]


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    from concurrent.futures import ThreadPoolExecutor

    abandoned = Event()
    pool = ThreadPoolExecutor(workers, initializer=lambda: setattr(_worker, "abandoned", abandoned))
    try:
        yield pool
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _submit_ahead(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor, ahead: int
) -> Generator[Result, None, None]:
    pending: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            pending.append(executor.submit(work, job))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _submit_as_they_come(
    work: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor, ahead: int
) -> Generator[Result, None, None]:
    """A thread of its own waits for the next job, so a result never has to."""
    from queue import SimpleQueue

    room = Semaphore(ahead)
    pending: SimpleQueue[Future[Result] | Exception | None] = SimpleQueue()

    def feed() -> None:
        try:
            for job in jobs:
                room.acquire()
                pending.put(executor.submit(work, job))
            pending.put(None)
        except Exception as error:  # also how this ends once the pool is shut down
            pending.put(error)

    Thread(target=feed, daemon=True).start()
    try:
        while (entry := pending.get()) is not None:
            if isinstance(entry, Exception):
                raise entry
            yield entry.result()
            room.release()
    finally:
        room.release(2)  # for a job that is submitted before the pool shuts, and the one after
