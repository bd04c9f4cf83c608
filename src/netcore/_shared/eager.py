"""How `parallel.ordered_map` takes jobs from someone who may wait for the results."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def eager_map(
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int, ahead: int
) -> Generator[Result, None, None]:
    """A thread of its own waits for the next job, so a result never has to."""
    pool, room = ThreadPoolExecutor(threads), Semaphore(ahead)
    pending: SimpleQueue[Future[Result] | Exception | None] = SimpleQueue()

    def feed() -> None:
        try:
            for job in jobs:
                room.acquire()
                pending.put(pool.submit(work, job))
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
        pool.shutdown(wait=False, cancel_futures=True)
        room.release()
