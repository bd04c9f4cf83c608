"""Spreads work over threads or any executor, in order and in bounded memory."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_THREADS = 1024
JOBS_AHEAD = 2  # per thread: one being worked on, one waiting


def thread_count(threads: int | None) -> int:
    """The number asked for, or that of the cores which this process may use."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not 1 <= threads <= MAX_THREADS:
        raise RequestError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
    return threads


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
    elif live:
        from netcore._shared.eager import eager_map

        yield from eager_map(work, jobs, workers, workers * ahead)
    else:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(workers)
        try:
            yield from _submit_ahead(work, jobs, pool, workers * ahead)
        finally:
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
