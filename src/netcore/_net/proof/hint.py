"""The next thing that a player can prove, from where they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from netcore._net.model.board import Grid, size_of
from netcore._net.model.grade import Grade
from netcore._net.model.network import Mask
from netcore._net.model.position import Position
from netcore._net.model.topology import Place, all_sides, places
from netcore._net.proof.steps import Outcome, Step, deduce
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, any_solution
from netcore._shared.checks import checked_timeout

_WEIGHT = {"side": 0, "island": 1, "loop": 1, "what-if": 2}


@dataclass(frozen=True, slots=True)
class Hint:
    """A tile to turn, or a wrong lock or mark to undo, and why. Tiles are named (x, y)."""

    tile: Place
    goal: int  # the position in which it belongs
    quarters: int  # the shortest turn to there, as `Position.turn` takes it
    reason: str  # see docs/proofs.md
    because: tuple[Place, ...]  # the other tiles behind the reason
    step: Step | None  # the deduction that the reason names, which may be about a tile nearby
    marks: int = 0  # for "wrong-mark": the sides of the tile that are marked wrongly
    # The steps that prove it, from the border and the right locks and marks. The tile's is last.
    steps: Sequence[Step] = field(default=(), compare=False)


def hint(
    position: Position, *, near: Place | None = None, timeout: float = DEFAULT_TIMEOUT
) -> Hint | None:
    """A wrong lock or mark, or else the first tile that the proof shows to lie wrong.

    The proof goes by the ladder, takes right locks and marks as known, and passes over the tiles
    that lie right already. Among equally simple steps it takes the one closest to `near`.
    None if the position is solved, or no solution is found within `timeout` seconds a search.
    """
    if not isinstance(position, Position):
        raise TypeError(f"hint takes a Position, not {type(position).__name__}")
    topology = position.board.topology
    near = topology.place(topology.cell(*((0, 0) if near is None else near)))
    checked_timeout(timeout)
    if position.solved:
        return None
    solution, unique = _solution_with(position, position.locks, timeout)
    if solution is None:
        return _wrong_lock(position, near, timeout)
    # Marks that differ from one of several solutions may suit another, so they are just not used.
    wrong = position.marked_cables & ~solution | position.marked_gaps & solution
    if unique and wrong.any():
        tile = _nearest_first(position, wrong != 0, near)[0]
        sides = wrong.item(topology.cell(*tile))
        return replace(_hint(position, solution, tile, "wrong-mark"), quarters=0, marks=sides)
    cables, gaps = position.marked_cables & ~wrong, position.marked_gaps & ~wrong
    position = Position(
        position.board, position.tiles, position.locks, marked_cables=cables, marked_gaps=gaps
    )
    deduction = deduce(position, timeout, near=near)
    if deduction.outcome == Outcome.TIMED_OUT:
        return None
    if deduction.outcome != Outcome.HINTED:
        tile = _nearest_first(position, position.tiles != solution, near)[0]
        return _hint(position, solution, tile, "choice")
    return replace(_proved(position, solution, list(deduction.lead_up())), steps=deduction)


def _proved(position: Position, solution: Grid, steps: list[Step]) -> Hint:
    """The last step comes first. The reason given is the hardest that the player cannot see."""
    tile = steps[0].tile
    key = max(steps, key=lambda step: _WEIGHT[step.rule])
    # On squares the side rule narrows only corners without fixing them, and so names this reason.
    on_a_corner = key.rule == "side" and any(step.tile != tile for step in steps)
    told = steps[:1] if on_a_corner else steps[: steps.index(key) + 1]
    because = {place for step in told for place in (step.tile, *step.rests_on)} - {tile}
    reason = "corner" if on_a_corner else key.reason
    return _hint(position, solution, tile, reason, tuple(sorted(because)), key)


def _wrong_lock(position: Position, near: Place, timeout: float) -> Hint | None:
    """A lock that no solution shares with the locks that are right.

    Where a board has several solutions, a lock that differs from one of them may suit another.
    """
    if not position.locks.any():
        return None
    solution, _ = _solution_with(position, np.zeros_like(position.locks), timeout)
    if solution is None:
        return None
    kept = position.locks & (position.tiles == solution)
    for tile in _nearest_first(position, position.locks & ~kept, near):
        cell = position.board.topology.cell(*tile)
        kept.flat[cell] = True
        if solution.flat[cell] != position.tiles.flat[cell]:
            other, certain = _solution_with(position, kept, timeout)
            if other is None:
                return _hint(position, solution, tile, "wrong-lock") if certain else None
            solution = other
    return None


def _solution_with(position: Position, pins: Mask, timeout: float) -> tuple[Grid | None, bool]:
    """One that leaves those tiles as they lie, and whether there is certainly no other."""
    board = position.board
    gaps = all_sides(board.topology).reshape(pins.shape) & ~position.tiles
    grade, solution = any_solution(
        size_of(board), position.tiles, board.walls | gaps * pins, timeout
    )
    return solution, grade not in (Grade.AMBIGUOUS, Grade.UNKNOWN)


def _nearest_first(position: Position, tiles: Mask, near: Place) -> tuple[Place, ...]:
    topology, cells = position.board.topology, np.flatnonzero(tiles)
    distances = abs(topology.centres[cells] - topology.centres[topology.cell(*near)]).sum(axis=1)
    return places(topology, cells[np.argsort(distances, kind="stable")])


def _hint(
    position: Position,
    solution: Grid,
    tile: Place,
    reason: str,
    because: tuple[Place, ...] = (),
    step: Step | None = None,
) -> Hint:
    cell = position.board.topology.cell(*tile)
    quarters = position.quarters_to(solution).item(cell)
    return Hint(tile, solution.item(cell), quarters, reason, because, step)
