"""The next thing that a player can prove, from where they are."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from netcore._net.board import Board, Grid
from netcore._net.grade import Grade
from netcore._net.network import Mask
from netcore._net.position import Position
from netcore._net.solve import DEFAULT_TIMEOUT, any_solution, solve
from netcore._net.steps import Deduction, Outcome, Place, Step

_WEIGHT = {"side": 0, "island": 1, "loop": 1, "what-if": 2}


@dataclass(frozen=True, slots=True)
class Hint:
    """A tile that is turned wrongly, and why. Tiles are named (x, y)."""

    tile: Place
    goal: int  # the position in which it belongs
    quarters: int  # the shortest turn to there, as `Position.turn` takes it
    reason: str  # see docs/proofs.md
    because: tuple[Place, ...]  # the other tiles behind the reason
    step: Step | None  # the deduction that the reason names, which may be about a tile nearby


def hint(
    position: Position, *, near: Place | None = None, timeout: float = DEFAULT_TIMEOUT
) -> Hint | None:
    """A wrongly locked tile, or else the simplest tile to prove that is not yet right.

    Right locks count as known, and among equally simple tiles the one closest to `near` is chosen.
    None if the position is solved, or no solution is found within `timeout` seconds a search.
    """
    if not isinstance(position, Position):
        raise TypeError(f"hint takes a Position, not {type(position).__name__}")
    x, y = near = (0, 0) if near is None else near
    if not (0 <= x < position.board.width and 0 <= y < position.board.height):
        raise IndexError(f"there is no tile {near} on this board")
    if position.solved:
        return None
    solution = any_solution(_pinned(position, position.locks), timeout)
    if solution is None:
        return _wrong_lock(position, near, timeout)
    deduction = Deduction(position, near)
    if deduction.outcome == Outcome.HINTED:
        return _proved(position, solution, list(deduction.lead_up()))
    tile = _nearest_first(position.tiles != solution, near)[0]
    return _hint(position, solution, tile, "choice")


def _proved(position: Position, solution: Grid, steps: list[Step]) -> Hint:
    """The last step comes first. The reason given is the hardest that the player cannot see."""
    tile = steps[0].tile
    key = max(steps, key=lambda step: _WEIGHT[step.rule])
    reason = "corner" if key.rule == "side" and _on_a_corner(steps) else key.reason
    told = steps[: steps.index(key) + 1] if reason != "corner" else steps[:1]
    because = {place for step in told for place in (step.tile, *step.rests_on)} - {tile}
    return _hint(position, solution, tile, reason, tuple(sorted(because)), key)


def _on_a_corner(steps: list[Step]) -> bool:
    """The side rule narrows only corners without fixing them."""
    return any(step.tile != steps[0].tile for step in steps)


def _wrong_lock(position: Position, near: Place, timeout: float) -> Hint | None:
    """A lock that no solution shares with the locks that are right.

    Where a board has several solutions, a lock that differs from one of them may suit another.
    """
    solution = any_solution(position.board, timeout) if position.locks.any() else None
    if solution is None:
        return None
    kept = position.locks & (position.tiles == solution)
    for x, y in _nearest_first(position.locks & ~kept, near):
        kept[y, x] = True
        if solution[y, x] != position.tiles[y, x]:
            pinned = _pinned(position, kept)
            if solve(pinned, timeout=timeout).grade == Grade.IMPOSSIBLE:
                return _hint(position, solution, (x, y), "wrong-lock")
            if (solution := any_solution(pinned, timeout)) is None:
                break
    return None


def _pinned(position: Position, pins: Mask) -> Board:
    """The board with walls round those tiles, so that they fit only as they lie."""
    board = position.board
    walls = board.walls | np.where(pins, position.tiles ^ 15, 0)
    return Board(position.tiles, wrap=board.wrap, walls=walls)


def _nearest_first(tiles: Mask, near: Place) -> list[Place]:
    rows, columns = np.nonzero(tiles)
    order = np.argsort(abs(columns - near[0]) + abs(rows - near[1]), kind="stable")
    return list(zip(columns[order].tolist(), rows[order].tolist(), strict=True))


def _hint(
    position: Position,
    solution: Grid,
    tile: Place,
    reason: str,
    because: tuple[Place, ...] = (),
    step: Step | None = None,
) -> Hint:
    quarters = position.quarters_to(solution)[tile[::-1]]
    return Hint(tile, int(solution[tile[::-1]]), int(quarters), reason, because, step)
