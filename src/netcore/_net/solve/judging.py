"""Solves boards in flat buffers. It needs no numpy, whose import is half of a short `solve`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from netcore._net import lanes
from netcore._net.solve.solver import Solver
from netcore._shared.checks import checked_timeout
from netcore._shared.parallel import stop_if_abandoned

if TYPE_CHECKING:
    from netcore._net.model.size import Size

    Buffer = bytearray | memoryview

DEFAULT_TIMEOUT = 10.0
SIEVE_FROM_COUNT = 24  # fewer boards would leave too many lanes empty


def judge_in_place(
    size: Size,
    cells: Buffer,
    walls: Buffer | None,
    par: memoryview,
    grades: Buffer,
    *,
    timeout: float,
    sieve: bool = True,
    any_will_do: bool = False,
) -> None:
    """Fills in the solutions, par and grades of unsolved boards, which are laid out as in a Block.

    The sieve settles most boards in lanes first. It changes the speed, and never a verdict.
    """
    solver = Solver(size.graph, checked_timeout(timeout), stop_if_abandoned)
    solver.any_will_do = any_will_do
    if sieve and len(grades) >= SIEVE_FROM_COUNT and lanes.can_sift(size):
        lanes.build().Sieve(size.graph).judge_direct(cells, walls, par, grades)
    solver.judge_unknown(cells, walls, par, grades)
