"""The next thing that a player can prove, from where they are."""

from __future__ import annotations

from dataclasses import dataclass, replace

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
    """A tile to turn, and why. Tiles are named (x, y).

    A hint that teaches may also ask to lock a tile as it lies, or to mark some of its sides.
    """

    tile: Place
    goal: int  # the position in which it belongs
    quarters: int  # the shortest turn to there, as `Position.turn` takes it
    reason: str  # see docs/proofs.md
    because: tuple[Place, ...]  # the other tiles behind the reason
    step: Step | None  # the deduction that the reason names, which may be about a tile nearby
    marks: int = 0  # if not 0, it proves only these sides: each has a cable if `goal` has one


def hint(
    position: Position,
    *,
    near: Place | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    teach: bool = False,
) -> Hint | None:
    """A wrongly locked tile, or else the simplest tile to prove that is not yet right.

    Right locks count as known, and among equally simple tiles the one closest to `near` is chosen.
    None if the position is solved, or no solution is found within `timeout` seconds a search.

    To `teach`, it reads the marks too, and goes by the ladder. Its reason then rests only on the
    border, locks and marks: where the proof needs some other fact first, that fact is the hint.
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
    if teach and unique and wrong.any():
        tile = _nearest_first(position, wrong != 0, near)[0]
        sides = wrong.item(topology.cell(*tile))
        return replace(_hint(position, solution, tile, "wrong-mark"), quarters=0, marks=sides)
    used = ~wrong if teach else np.zeros_like(wrong)
    cables, gaps = position.marked_cables & used, position.marked_gaps & used
    position = Position(
        position.board, position.tiles, position.locks, marked_cables=cables, marked_gaps=gaps
    )
    deduction = deduce(position, timeout, ladder=teach, near=near)
    if deduction.outcome == Outcome.TIMED_OUT:
        return None
    if deduction.outcome != Outcome.HINTED:
        tile = _nearest_first(position, position.tiles != solution, near)[0]
        return _hint(position, solution, tile, "choice")
    if not teach:
        return _proved(position, solution, list(deduction.lead_up()))
    first, sides = deduction.first_to_show(position.locks)
    steps = list(deduction.lead_up(first))
    found = _proved(position, solution, steps)
    return found if len(steps[0].positions) == 1 else replace(found, quarters=0, marks=sides)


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
