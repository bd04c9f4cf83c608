"""Solutions: the shortest on boards of up to 16 cells; a short one or a system's on any."""

import threading
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal, get_args

from netcore._shared.checks import checked_timeout
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map, thread_count
from netcore.fifteen._optimal import Attempt
from netcore.fifteen._position import Convention, Given, as_position
from netcore.fifteen._short import MOST_BUDGET, short_moves
from netcore.fifteen._stages import staged_moves
from netcore.fifteen._system import System, parse_stages
from netcore.fifteen._tables import raise_if_cancelled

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
    method: Method | None = None,
    system: System | str | None = None,
    budget: float = 1,
    timeout: float | None = TIMEOUT,
    cancel: threading.Event | None = None,
    small_tables: bool = False,
    progress: Callable[[float], object] | None = None,
    goal: str = "last",
    notation: str = "tile",
) -> Solution | None:
    """The moves that solve the position, or None if it is unsolvable.

    The method is "optimal" unless a `system` is given. There a board of more than 16 cells gets a
    short solution. The first search on a size builds its tables, and tells `progress` the share
    that is done; `timeout` leaves that time out. "short" needs no tables and has no time limit:
    it takes under a second, times the `budget`.
    With `goal="first"` the gap ends at the top left; with `notation="gap"` moves are the gap's.
    Raises TimeoutError, or CancelledError once `cancel` is set.
    """
    check_options(method, system, budget, timeout, goal, notation)
    raise_if_cancelled(cancel)
    convention = Convention(goal, notation)
    position, spelt = convention.position(as_position(position)), convention.moves
    if system is not None:
        system = system_for(system, position.size, goal)
    if not position.solvable:
        return None
    if method == "ahrens" or system is not None:
        return Solution(spelt(staged_moves(position, system)), shortest=False)
    if method == "short" or len(position.tiles) > MAX_OPTIMAL_CELLS:
        return Solution(spelt(short_moves(position, cancel, budget)), shortest=False)
    attempt = Attempt(timeout, cancel, progress)
    return Solution(spelt(attempt.shortest(position, small_tables)), True, attempt.nodes)


def solve_many(
    positions: Iterable[Given],
    *,
    method: Method | None = None,
    system: System | str | None = None,
    budget: float = 1,
    timeout: float | None = TIMEOUT,
    cancel: threading.Event | None = None,
    threads: int | None = None,
    goal: str = "last",
    notation: str = "tile",
) -> Generator[Solution | None, None, None]:
    """`solve` for each position, in order, on all cores. The timeout is for each one."""
    check_options(method, system, budget, timeout, goal, notation)
    stop = _Stop(cancel)
    work = partial(solve, method=method, system=system, budget=budget, timeout=timeout)
    work = partial(work, cancel=stop, goal=goal, notation=notation)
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


@lru_cache(16)
def system_for(system: System | str, size: str, goal: str) -> System:
    """Checking a system takes longer than playing it, so a list of positions does it once."""
    if isinstance(system, str):
        return System(system, size, goal=goal)
    return system


def check_options(
    method: str | None,
    system: System | str | None,
    budget: float,
    timeout: float | None,
    goal: str,
    notation: str,
) -> None:
    if goal not in ("last", "first"):
        raise RequestError(f"the goal is 'last' or 'first', not {goal!r}")
    if notation not in ("tile", "gap"):
        raise RequestError(f"the notation is 'tile' or 'gap', not {notation!r}")
    if method not in (None, *METHODS):
        raise RequestError(f"the method is 'optimal', 'short' or 'ahrens', not {method!r}")
    if method and system is not None:
        raise RequestError(f"a system is a method of its own, so leave out the method {method!r}")
    if isinstance(system, str):
        parse_stages(system)
    if not 0 < budget <= MOST_BUDGET:
        raise RequestError(f"the budget must be above 0 and at most {MOST_BUDGET}, not {budget}")
    if timeout is not None:
        checked_timeout(timeout)
