"""The pattern databases: which tiles go together, and building and caching their tables.

A cache file is MAGIC, a CRC-32, and then the tables as they lie in memory. The checksum starts from
a description of the tables, so a file for other groups or another byte order fails it too.
"""

import mmap
import os
import sys
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from netcore._shared.atomic import replacing
from netcore._shared.errors import CancelledError
from netcore.fifteen._patterns import Builder, Layout

MAGIC = b"netcore fifteen tables 1\n"
POLL = 0.02  # seconds between looks at `cancel` while another thread builds

# The groups that left the fewest nodes on random positions, of those tried.
LARGE_4X4 = [(9, 10, 11, 12, 13, 14, 15), (1, 2, 3, 5, 6, 7, 8), (4,)]
SPARE_4X4 = [(1, 2, 3, 4, 5, 6, 9), (7, 8, 10, 11, 12, 14, 15), (13,)]
SMALL_4X4 = [(1, 5, 6, 9, 10, 13), (7, 8, 11, 12, 14, 15), (2, 3, 4)]

Progress = Callable[[float], object]


class Table(NamedTuple):
    layout: Layout
    homes: bytes  # the cells that its tiles belong on
    words: memoryview


class Plan(NamedTuple):
    """Names one set of tables. The board is never wider than it is high."""

    width: int
    height: int
    small: bool = False
    spare: bool = False  # a second set for 4x4, which only a hard position needs

    @property
    def groups(self) -> list[tuple[int, ...]]:
        if (self.width, self.height) == (4, 4):
            return SMALL_4X4 if self.small else SPARE_4X4 if self.spare else LARGE_4X4
        most, last = 6 if self.small else 7, self.width * self.height - 1
        return [tuple(range(max(top - most, 0) + 1, top + 1)) for top in range(last, 0, -most)]

    @property
    def path(self) -> Path:
        sizes = "-".join(str(len(group)) for group in self.groups) + "-spare" * self.spare
        return cache_folder() / f"fifteen-{self.width}x{self.height}-{sizes}.tables"


_ready: dict[Plan, list[Table]] = {}
_locks: dict[Plan, threading.Lock] = {}


def cache_folder() -> Path:
    if named := os.environ.get("NETCORE_CACHE"):
        return Path(named)
    from platformdirs import user_cache_path

    return user_cache_path("netcore")


def tables(
    plan: Plan, cancel: threading.Event | None = None, progress: Progress | None = None
) -> list[Table]:
    """The plan's tables, which then stay in memory. Only one thread builds them."""
    lock = _locks.setdefault(plan, threading.Lock())
    while not lock.acquire(timeout=POLL):
        raise_if_cancelled(cancel)
    try:
        if plan not in _ready:
            _ready[plan] = load_or_build(plan, cancel, progress)
        return _ready[plan]
    finally:
        lock.release()


def load_or_build(
    plan: Plan, cancel: threading.Event | None = None, progress: Progress | None = None
) -> list[Table]:
    memory, found = _allocate(plan)
    if _read(plan, memory):
        return found
    memory, found = _allocate(plan)  # a failed read may have left anything in it
    _build(found, cancel, progress)
    try:
        plan.path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(plan.path) as file:
            file.write(_header(plan, memory))
            file.write(memory)
    except OSError as error:
        import logging

        logging.getLogger("netcore").warning(
            "Fifteen's tables could not be cached, and will be built again next time: %s", error
        )
    return found


def raise_if_cancelled(cancel: threading.Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise CancelledError("the search was cancelled")


def _allocate(plan: Plan) -> tuple[memoryview, list[Table]]:
    layouts = {size: Layout(plan.width, plan.height, size) for size in set(map(len, plan.groups))}
    edges = [0, *accumulate(layouts[len(group)].words for group in plan.groups)]
    memory = zeros(edges[-1])
    return memory, [
        Table(layouts[len(group)], bytes(tile - 1 for tile in group), memory[start:end])
        for group, (start, end) in zip(plan.groups, pairwise(edges), strict=True)
    ]


def zeros(words: int) -> memoryview:
    """In huge pages where there are any: a search reads all over its tables."""
    if sys.platform != "linux":
        return memoryview(mmap.mmap(-1, 8 * words)).cast("Q")
    memory = mmap.mmap(-1, 8 * words, flags=mmap.MAP_PRIVATE)
    with suppress(OSError, AttributeError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast("Q")


def _header(plan: Plan, memory: memoryview) -> bytes:
    description = f"{plan.width}x{plan.height} {plan.groups} {sys.byteorder}"
    return MAGIC + zlib.crc32(memory, zlib.crc32(description.encode())).to_bytes(4)


def _read(plan: Plan, memory: memoryview) -> bool:
    try:
        with plan.path.open("rb") as file:
            header = file.read(len(MAGIC) + 4)
            whole = file.readinto(memory) == memory.nbytes and not file.read(1)
    except OSError:
        return False
    return whole and header == _header(plan, memory)


def _build(empty: list[Table], cancel: threading.Event | None, progress: Progress | None) -> None:
    total = sum(table.layout.sites * table.layout.orders for table in empty)
    done = 0
    for table in empty:
        builder = Builder(*table)
        while builder.step():
            raise_if_cancelled(cancel)
            if progress:
                progress((done + builder.reached) / total)
        done += table.layout.sites * table.layout.orders
    if progress:
        progress(1.0)
