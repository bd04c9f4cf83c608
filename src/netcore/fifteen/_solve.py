"""Solutions: the shortest on boards of up to 16 cells; a short one or Ahrens' on any."""

import threading
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

from netcore._shared.checks import checked_timeout
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map, thread_count
from netcore.fifteen._ahrens import ahrens_moves
from netcore.fifteen._optimal import Attempt
from netcore.fifteen._position import Convention, Given, as_position
from netcore.fifteen._short import short_moves
from netcore.fifteen._tables import heed

Method = Literal["optimal", "short", "ahrens"]
METHODS = get_args(Method)

MAX_OPTIMAL_CELLS = 16
TIMEOUT = 120.0
SEARCHES_AHEAD = 128  # for each thread: one search may take as long as the next hundred


@dataclass(frozen=True)
class Solution:
    moves: str  # a letter a tile
    shortest: bool  # whether a search proved that none is shorter
    nodes: int = 0  # how many positions that search looked at


def solve(
    position: Given,
    *,
    method: Method = "optimal",
    timeout: float | None = TIMEOUT,
    cancel: threading.Event | None = None,
    small_tables: bool = False,
    progress: Callable[[float], object] | None = None,
    goal: str = "last",
    notation: str = "tile",
) -> Solution | None:
    """The moves that solve the position, or None if it is unsolvable.

    With "optimal", a board of more than 16 cells gets Ahrens' method. The first search on a size
    builds its tables, and tells `progress` the share that is done; `timeout` leaves that time out.
    "short" needs no tables, and takes a second or so on any board, so it has no time limit.
    With `goal="first"` the gap ends at the top left; with `notation="gap"` moves are the gap's.
    Raises TimeoutError, or CancelledError once `cancel` is set.
    """
    _check_options(method, timeout, goal, notation)
    heed(cancel)
    convention = Convention(goal, notation)
    position, told = convention.position(as_position(position)), convention.moves
    if not position.solvable:
        return None
    if method == "short":
        return Solution(told(short_moves(position, cancel)), shortest=False)
    if method == "ahrens" or len(position.tiles) > MAX_OPTIMAL_CELLS:
        return Solution(told(ahrens_moves(position)), shortest=False)
    attempt = Attempt(timeout, cancel, progress)
    return Solution(told(attempt.shortest(position, small_tables)), True, attempt.nodes)


def solve_many(
    positions: Iterable[Given],
    *,
    method: Method = "optimal",
    timeout: float | None = TIMEOUT,
    cancel: threading.Event | None = None,
    threads: int | None = None,
    goal: str = "last",
    notation: str = "tile",
) -> Generator[Solution | None, None, None]:
    """`solve` for each position, in order, on all cores. The timeout is for each one."""
    _check_options(method, timeout, goal, notation)
    stop = _Stop(cancel)
    work = partial(solve, method=method, timeout=timeout, cancel=stop, goal=goal, notation=notation)
    return _solve_each(work, positions, stop, thread_count(threads))


class _Stop(threading.Event):
    """Set by the caller's event too, so that stopping our threads need not set theirs."""

    def __init__(self, cancel: threading.Event | None) -> None:
        super().__init__()
        self._cancel = cancel

    def is_set(self) -> bool:
        return super().is_set() or (self._cancel is not None and self._cancel.is_set())


def _solve_each(
    work: Callable[[Given], Solution | None], positions: Iterable[Given], stop: _Stop, threads: int
) -> Generator[Solution | None, None, None]:
    try:
        yield from ordered_map(work, positions, threads, ahead=SEARCHES_AHEAD)
    finally:
        stop.set()


def _check_options(method: str, timeout: float | None, goal: str, notation: str) -> None:
    if goal not in ("last", "first"):
        raise RequestError(f"the goal is 'last' or 'first', not {goal!r}")
    if notation not in ("tile", "gap"):
        raise RequestError(f"the notation is 'tile' or 'gap', not {notation!r}")
    if method not in METHODS:
        raise RequestError(f"the method is 'optimal', 'short' or 'ahrens', not {method!r}")
    if timeout is not None:
        checked_timeout(timeout)
