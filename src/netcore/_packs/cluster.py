"""A Dask cluster as an executor. Dask itself gives a lost worker's blocks to another."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from netcore._net.generate.stream import STREAM, Workers
from netcore._shared.errors import RequestError, missing_extra
from netcore._shared.parallel import MAX_THREADS

PATIENCE = 10  # seconds, for the scheduler to answer and for its first worker to join


class _Cluster(Executor):
    """Dask's own executor takes a result for an error if its worker is lost as it arrives."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, work: Any, /, *args: Any, **options: Any) -> Any:
        return self._client.submit(work, *args, pure=False, **options)


@contextmanager
def connected(address: str, threads: int | None = None) -> Iterator[Workers]:
    """`threads` is how many blocks to keep going: by default, one for each worker's thread."""
    distributed = _distributed()
    for name in ("distributed", "distributed.client"):  # we report each failure, in one line
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except ValueError as error:
        raise RequestError(f"{address!r} is not a cluster's address: {error}") from None
    except OSError:
        raise ConnectionError(f"no Dask scheduler answers at {address}") from None
    try:
        with client:
            _check_workers(client, address)
            threads = threads or min(sum(client.nthreads().values()) or 1, MAX_THREADS)
            yield Workers(threads, _Cluster(client))
    except distributed.KilledWorker:
        raise ConnectionError(f"one block after another kills the workers at {address}") from None
    except (CancelledError, distributed.client.ClosedClientError):
        raise ConnectionError(f"lost the Dask scheduler at {address}") from None


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise missing_extra("a cluster", "Dask", "cluster") from None
    return distributed


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise ConnectionError(f"the Dask scheduler at {address} has no workers") from None
    # A lambda travels by value, so it also runs where netcore is missing, and can say so.
    streams = client.run(
        lambda: __import__("netcore._net.generate.stream", fromlist=["STREAM"]).STREAM,
        on_error="return",
    )
    for worker, stream in streams.items():
        if stream != STREAM and not isinstance(stream, OSError):  # that worker has just left
            raise RequestError(f"the worker at {worker} needs the same release of netcore as here")
