"""A board's solution as a person would find it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from netcore._net.model.board import Board, as_board
from netcore._net.model.grade import Grade
from netcore._net.model.topology import Place
from netcore._net.proof import wording
from netcore._net.proof.steps import Deduction, Outcome, Step, deduce, grade_of
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, solve
from netcore._shared.checks import checked_timeout

LEAST_SEARCH = 0.01  # seconds, for a board whose proof has used up its time


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """How far deduction gets on a board. `str` gives it in words, a step a line."""

    board: Board
    grade: Grade
    steps: Sequence[Step]
    undecided: tuple[Place, ...]  # the tiles that the rules leave open, if they get stuck

    def __str__(self) -> str:
        width = len(str(len(self.steps)))
        lines = (
            f"{number:>{width}}. {wording.Sentence(self.board, step)}\n"
            for number, step in enumerate(self.steps, 1)
        )
        return "".join(lines) + conclusion(self)


def explain(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT) -> Proof:
    """The proof of a board or a game ID: the simplest rule first, near the step before.

    Where the rules get stuck or `timeout` seconds have passed, the steps go that far, and a search
    gives the grade. Where they meet a contradiction, the steps are just those that lead to it.
    What-ifs are followed in waves, and none is deeper than the board's depth.
    """
    board, deadline = as_board(board), monotonic() + checked_timeout(timeout)
    return concluded(board, deduce(board, timeout), deadline)


def concluded(board: Board, steps: Deduction, deadline: float) -> Proof:
    if steps.outcome == Outcome.SOLVED:
        return Proof(board, grade_of(steps.kinds), steps, ())
    if steps.outcome in (Outcome.CONTRADICTION, Outcome.MISCOUNT):
        return Proof(board, Grade.IMPOSSIBLE, steps, ())
    grade = solve(board, timeout=max(deadline - monotonic(), LEAST_SEARCH)).grade
    return Proof(board, grade, steps, steps.unfixed())


def conclusion(proof: Proof) -> str:
    if proof.undecided:
        return wording.unfinished(proof.grade, proof.undecided)
    if proof.grade != Grade.IMPOSSIBLE:
        return wording.solved(len(proof.steps), proof.grade)
    return "So the board has no solution." if proof.steps else wording.miscount(proof.board)
