"""Verdicts on boards: the grade, and the solution where there is exactly one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from netcore._net.batch import NO_PAR, Batch
from netcore._net.board import Board, Grid, shape_of
from netcore._net.grade import GRADES, Grade
from netcore._net.kernel import lanes
from netcore._net.kernel.solver import Solver
from netcore._shared.errors import RequestError

DEFAULT_TIMEOUT = 10.0
SIEVE_FROM_COUNT = 24  # fewer boards would leave too many lanes empty


@dataclass(frozen=True, slots=True, eq=False)
class Verdict:
    """`par` and `solution` are None unless the board has exactly one solution."""

    grade: Grade
    par: int | None
    solution: Grid | None

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Verdict) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        if self.solution is None:
            return (self.grade,)
        return self.grade, self.par, self.solution.shape, self.solution.tobytes()


def solve(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT) -> Verdict:
    """Grade a board or a game ID. The grade is `unknown` if that takes over `timeout` seconds."""
    return _solve_one(board, timeout)[0]


def any_solution(board: Board, timeout: float = DEFAULT_TIMEOUT) -> Grid | None:
    """One solution, of an ambiguous board too; None if there is none, or time ran out."""
    verdict, solver = _solve_one(board, timeout)
    if verdict.grade is not Grade.AMBIGUOUS:
        return verdict.solution
    return np.frombuffer(solver.first_solution(), np.uint8).reshape(board.tiles.shape)


def judge(batch: Batch, timeout: float = DEFAULT_TIMEOUT, *, sieve: bool = True) -> Batch:
    """The same boards, with the solutions, par and grades that solving them gives.

    The sieve settles most boards in lanes first. It changes the speed, and never a verdict.
    """
    solver = Solver(*batch.shape, _checked_timeout(timeout))
    judged = _unjudged(batch)
    if sieve and len(batch) >= SIEVE_FROM_COUNT and lanes.can_hold(batch.shape):
        lanes.sieve_class()(*batch.shape).judge_direct(*_flat(judged))
    solver.judge_unknown(*_flat(judged))
    return judged


def _solve_one(board: Board | str, timeout: float) -> tuple[Verdict, Solver]:
    if isinstance(board, str):
        board = Board.parse(board)
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board or a game ID, not {type(board).__name__}")
    solver = Solver(*shape_of(board), _checked_timeout(timeout))
    cells = board.tiles.flatten()
    par, grades = _no_verdicts(1)
    solver.judge_unknown(cells.data, board.walls.tobytes(), par.data, grades.data)
    if par[0] == NO_PAR:
        return Verdict(GRADES[grades[0]], None, None), solver
    solution = (cells >> 4).astype(np.uint8).reshape(board.tiles.shape)
    solution.flags.writeable = False
    return Verdict(GRADES[grades[0]], int(par[0]), solution), solver


def _checked_timeout(timeout: float) -> float:
    if not timeout > 0:
        raise RequestError(f"the timeout must be more than 0 seconds, not {timeout}")
    return timeout


def _no_verdicts(count: int) -> tuple[np.typing.NDArray[np.int32], Grid]:
    return np.full(count, NO_PAR, np.int32), np.full(count, GRADES.index(Grade.UNKNOWN), np.uint8)


def _unjudged(batch: Batch) -> Batch:
    """A copy that the kernels can trust and write into."""
    grid = (len(batch), batch.shape.height, batch.shape.width)
    for array in (batch.cells, batch.walls):
        if array is not None and (array.dtype != np.uint8 or array.shape != grid):
            raise ValueError(f"expected uint8 of shape {grid}, not {array.dtype} of {array.shape}")
    walls = None if batch.walls is None else np.ascontiguousarray(batch.walls)
    return Batch(batch.shape, np.array(batch.cells, order="C"), walls, *_no_verdicts(len(batch)))


def _flat(batch: Batch) -> tuple[memoryview, memoryview | None, memoryview, memoryview]:
    walls = None if batch.walls is None else batch.walls.reshape(-1).data
    return batch.cells.reshape(-1).data, walls, batch.par.data, batch.grades.data
