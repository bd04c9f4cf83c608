"""Solutions: the shortest on boards of up to 16 cells, and by Ahrens' method on any."""

import threading
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from netcore._shared.checks import checked_timeout
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map, thread_count
from netcore.fifteen._ahrens import stages
from netcore.fifteen._kernel.search import Search
from netcore.fifteen._notation import spell_route
from netcore.fifteen._position import Given, Position, as_position, unchecked
from netcore.fifteen._tables import Plan, heed, tables

Method = Literal["optimal", "ahrens"]

MAX_OPTIMAL_CELLS = 16
TIMEOUT = 120.0
SEARCHES_AHEAD = 128  # for each thread: one search may take as long as the next hundred
NODES_A_SLICE = 100_000  # some milliseconds: `cancel` and the clock are looked at in between

_MIRRORED_MOVES = str.maketrans("UDLR", "LRUD")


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
) -> Solution | None:
    """The moves that solve the position, or None if it is unsolvable.

    A board of more than 16 cells always gets Ahrens' method. The first search on a size builds its
    tables, and tells `progress` the share that is done; `timeout` leaves that time out.
    Raises TimeoutError, or CancelledError once `cancel` is set.
    """
    _check_options(method, timeout)
    heed(cancel)
    position = as_position(position)
    if not position.solvable:
        return None
    if method == "ahrens" or len(position.tiles) > MAX_OPTIMAL_CELLS:
        return Solution("".join(stage.moves for stage in stages(position)), shortest=False)
    wide = position.width > position.height  # it shares the tables of its mirror image
    upright = _mirrored(position) if wide else position
    plan = Plan(upright.width, upright.height, small_tables)
    search = Search(bytes(upright.tiles), tables(plan, cancel, progress))
    moves = spell_route([upright.gap, *_finish(search, timeout, cancel)], upright.width)
    return Solution(moves.translate(_MIRRORED_MOVES) if wide else moves, True, search.nodes)


def solve_many(
    positions: Iterable[Given],
    *,
    method: Method = "optimal",
    timeout: float | None = TIMEOUT,
    cancel: threading.Event | None = None,
    threads: int | None = None,
) -> Generator[Solution | None, None, None]:
    """`solve` for each position, in order, on all cores. The timeout is for each one."""
    _check_options(method, timeout)
    return _solve_each(positions, method, timeout, _Stop(cancel), thread_count(threads))


class _Stop(threading.Event):
    """Set by the caller's event too, so that stopping our threads need not set theirs."""

    def __init__(self, cancel: threading.Event | None) -> None:
        super().__init__()
        self._cancel = cancel

    def is_set(self) -> bool:
        return super().is_set() or (self._cancel is not None and self._cancel.is_set())


def _solve_each(
    positions: Iterable[Given], method: Method, timeout: float | None, stop: _Stop, threads: int
) -> Generator[Solution | None, None, None]:
    def work(position: Given) -> Solution | None:
        return solve(position, method=method, timeout=timeout, cancel=stop)

    try:
        yield from ordered_map(work, positions, threads, ahead=SEARCHES_AHEAD)
    finally:
        stop.set()


def _check_options(method: str, timeout: float | None) -> None:
    if method not in ("optimal", "ahrens"):
        raise RequestError(f"the method is 'optimal' or 'ahrens', not {method!r}")
    if timeout is not None:
        checked_timeout(timeout)


def _finish(search: Search, timeout: float | None, cancel: threading.Event | None) -> bytes:
    started = monotonic()
    while (route := search.run(NODES_A_SLICE)) is None:
        heed(cancel)
        if timeout is not None and monotonic() - started > timeout:
            raise TimeoutError(f"no shortest solution was found in {timeout:g} s")
    return route


def _mirrored(position: Position) -> Position:
    """Rows become columns, and the tiles are numbered anew so that the goal stays the goal."""
    width, height = position.width, position.height
    cells = [y * width + x for x in range(width) for y in range(height)]
    renumbered = {cell + 1: new + 1 for new, cell in enumerate(cells)}
    return unchecked(height, (renumbered.get(position.tiles[cell], 0) for cell in cells))
