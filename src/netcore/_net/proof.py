"""A board's solution as a person would find it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from netcore._net import wording
from netcore._net.batch import Batch
from netcore._net.board import Board, as_board
from netcore._net.grade import Grade
from netcore._net.kernel.proof import measure
from netcore._net.solve import DEFAULT_TIMEOUT, solve
from netcore._net.steps import Deduction, Outcome, Place, Step


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """How far deduction gets on a board. `str` gives it in words, a step a line."""

    board: Board
    grade: Grade
    steps: Sequence[Step]
    effort: int  # the number of steps, with the moves inside what-ifs; no measure of time
    undecided: tuple[Place, ...]  # the tiles that the rules leave open, if they get stuck

    def __str__(self) -> str:
        return "\n".join([*wording.lines(self), wording.conclusion(self)])


def explain(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT) -> Proof:
    """The proof of a board or a game ID: the simplest rule first, near the step before.

    Where the rules get stuck, the steps go that far, and a search of at most `timeout` seconds
    gives the grade. Where they meet a contradiction, the steps are just those that lead to it.
    """
    board = as_board(board)
    steps = Deduction(board)
    if steps.outcome in (Outcome.STUCK, Outcome.TOO_LONG):
        grade = solve(board, timeout=timeout).grade
        return Proof(board, grade, steps, steps.effort, steps.unfixed())
    return Proof(board, _grade(steps), steps, steps.effort, ())


def efforts(batch: Batch) -> NDArray[np.int32]:
    """Each board's `Proof.effort`, found without the GIL."""
    cells = np.ascontiguousarray(batch.cells, np.uint8)
    walls = None if batch.walls is None else np.ascontiguousarray(batch.walls, np.uint8)
    if 0 in cells.shape[1:] or (walls is not None and walls.shape != cells.shape):
        raise ValueError("a batch's cells and walls must be grids of one shape")
    found = np.empty(len(cells), np.int32)
    measure(cells, walls, batch.size.wrap, found)
    return found


def _grade(steps: Deduction) -> Grade:
    if steps.outcome != Outcome.SOLVED:
        return Grade.IMPOSSIBLE
    rules = steps.rules()
    return Grade.HARD if "what-if" in rules else Grade.EASY if rules == {"side"} else Grade.MEDIUM
