"""Verdicts on boards: the grade, and the solution where there is exactly one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from netcore._net.model.batch import NO_PAR, Batch, cell_type
from netcore._net.model.board import Board, Grid, as_board
from netcore._net.model.grade import GRADES, Grade
from netcore._net.model.size import Size
from netcore._net.solve.judging import DEFAULT_TIMEOUT as DEFAULT_TIMEOUT
from netcore._net.solve.judging import judge_in_place
from netcore._net.solve.solver import Solver
from netcore._shared.arrays import read_only
from netcore._shared.checks import checked_timeout


@dataclass(frozen=True, slots=True, eq=False)
class Verdict:
    """`par` and `solution` are None unless the board has exactly one solution, or any will do."""

    grade: Grade
    par: int | None
    solution: Grid | None

    def __reduce__(self) -> tuple[Callable[..., Verdict], tuple[object, ...]]:
        return _unpickled, (self.grade, self.par, self.solution)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Verdict) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        if self.solution is None:
            return (self.grade,)
        return self.grade, self.par, self.solution.shape, self.solution.tobytes()


def _unpickled(grade: Grade, par: int | None, solution: Grid | None) -> Verdict:
    return Verdict(grade, par, None if solution is None else read_only(solution))


def solve(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT, any: bool = False) -> Verdict:
    """Grade a board or a game ID. The grade is `unknown` if that takes over `timeout` seconds.

    With `any`, an ambiguous board gets one of its solutions, and the par of that one.
    """
    return _solve_one(Batch.from_board(as_board(board)), timeout, any)[0]


def solutions(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Grid]:
    """Each solution in turn. Raises TimeoutError if the next one takes over `timeout` seconds."""
    board = as_board(board)
    verdict, solver = _solve_one(Batch.from_board(board), timeout, any_will_do=True)
    if verdict.solution is not None:
        yield verdict.solution
    found = solver.further_solutions() if verdict.grade is Grade.AMBIGUOUS else iter(())
    for tiles in [None] if verdict.grade is Grade.UNKNOWN else found:
        if tiles is None:
            raise TimeoutError(f"the search for a solution took over {timeout:g} seconds")
        yield np.frombuffer(tiles, np.uint8).reshape(board.tiles.shape)


def any_solution(size: Size, tiles: Grid, walls: Grid, timeout: float) -> tuple[Grade, Grid | None]:
    """The grade, and one solution even if there are several. Walls may be on any tiling here."""
    verdict, _ = _solve_one(Batch.unsolved(size, tiles.copy(), walls), timeout, any_will_do=True)
    return verdict.grade, verdict.solution


def judge(
    batch: Batch, timeout: float = DEFAULT_TIMEOUT, *, sieve: bool = True, any_will_do: bool = False
) -> Batch:
    """The same boards, with the solutions, par and grades that solving them gives."""
    judged = _unjudged(batch)
    judge_in_place(
        batch.size, *_flat(judged), timeout=timeout, sieve=sieve, any_will_do=any_will_do
    )
    return judged


def verdict_of(batch: Batch, row: int) -> Verdict:
    """Of one board in a batch that is solved."""
    grade, par = GRADES[batch.grades[row]], int(batch.par[row])
    if par == NO_PAR:
        return Verdict(grade, None, None)
    return Verdict(grade, par, read_only(batch[row:][:1].solutions[0]))


def _solve_one(batch: Batch, timeout: float, any_will_do: bool) -> tuple[Verdict, Solver]:
    solver = Solver(batch.size.graph, checked_timeout(timeout))
    solver.any_will_do = any_will_do
    solver.judge_unknown(*_flat(batch))
    return verdict_of(batch, 0), solver


def _unjudged(batch: Batch) -> Batch:
    """A copy that the kernels can trust and write into."""
    grid = (len(batch), *batch.size.array_shape)
    for array, kind in ((batch.cells, cell_type(batch.size)), (batch.walls, np.dtype(np.uint8))):
        if array is not None and (array.dtype != kind or array.shape != grid):
            raise ValueError(f"expected {kind} of shape {grid}, not {array.dtype} of {array.shape}")
    walls = None if batch.walls is None else np.ascontiguousarray(batch.walls)
    copy = Batch.unsolved(batch.size, np.array(batch.cells, order="C"), walls)
    return replace(copy, labels=batch.labels)


def _flat(batch: Batch) -> tuple[memoryview, memoryview | None, memoryview, memoryview]:
    walls = None if batch.walls is None else batch.walls.reshape(-1).data
    return batch.cells.reshape(-1).view(np.uint8).data, walls, batch.par.data, batch.grades.data
