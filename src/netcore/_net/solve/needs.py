"""Which of the loop and island rules the direct rules cannot finish a board without."""

from __future__ import annotations

from math import inf

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.batch import Batch
from netcore._net.model.board import Board, as_board
from netcore._net.model.levels import NEEDS
from netcore._net.solve.ladder import Ladder
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, judge
from netcore._shared.parallel import stop_if_abandoned


def needs(board: Board | str, *, timeout: float = DEFAULT_TIMEOUT) -> tuple[str, ...]:
    """The rules, of "loop" and "island", that a board or a game ID cannot be finished without.

    Only a medium board needs any, and one that either rule would finish needs neither.
    """
    bits = needs_of(judge(Batch.from_board(as_board(board)), timeout))[0]
    return tuple(rule for place, rule in enumerate(NEEDS) if bits >> place & 1)


def needs_of(batch: Batch) -> NDArray[np.uint8]:
    """A byte for each board of a solved batch: 1 if it needs loop, plus 2 if it needs island."""
    found = Ladder(batch.size.graph, inf, stop_if_abandoned, in_lanes=False).find_needs(
        batch.cells.ravel().view(np.uint8).data,
        None if batch.walls is None else batch.walls.ravel().data,
        batch.grades.ravel().data,
    )
    return np.frombuffer(found, np.uint8)
