"""Short solutions on any board, by beam search. A position and a budget always give the same."""

import re
import threading
from array import array

from netcore.fifteen._beam import Beam
from netcore.fifteen._notation import spell_route
from netcore.fifteen._position import Position
from netcore.fifteen._stages import staged_moves
from netcore.fifteen._tables import raise_if_cancelled

STEPS = 12_000_000  # the positions that a budget of 1 looks at, in a little under a second
MOST_BUDGET = 100
MOST_BREADTH = 1 << 21  # which takes about 600 MB on the largest board
CONFLICT = 42  # the cost of two tiles in the wrong order, tuned together with `_costs`
PATIENCE = 40  # moves that bring nothing cheaper, after which the beam counts as stuck
RETRIES = 5
FAR = 270  # a Manhattan distance that few shuffles of 7x7 reach, and nearly all of 8x8

_THERE_AND_BACK = re.compile("UD|DU|LR|RL")


def short_moves(position: Position, cancel: threading.Event | None, budget: float = 1) -> str:
    expected_length = 1.45 * _manhattan_distance(position) + 20
    # A small board is solved in the fewest moves long before the steps are used up.
    breadth = budget * min(STEPS / expected_length, 2 * len(position.tiles) ** 3)
    moves, undone = _solve(position, min(int(breadth) + 1, MOST_BREADTH), cancel), 1
    while undone:  # where two searches meet
        moves, undone = _THERE_AND_BACK.subn("", moves)
    return min(moves, staged_moves(position), key=len)


def _solve(position: Position, breadth: int, cancel: threading.Event | None) -> str:
    """A beam gets stuck when the gap goes home and leaves a few tiles astray, far away from it.

    To fetch them it would have to disturb many others. So it tries again, for a goal in which the
    gap has been slid to those tiles. Ahrens' method finishes whatever is left after that.
    """
    width, height = position.width, position.height
    moves, gap = "", len(position.tiles) - 1
    if _manhattan_distance(position) > FAR:  # from the middle, no tile is far away
        gap = height // 2 * width + width // 2
    for _ in range(1 + RETRIES):
        up, left = height - 1 - gap // width, width - 1 - gap % width
        goal = Position.goal(position.size).play("D" * up + "R" * left)
        found = _search(position, goal, breadth, cancel)
        moves, position = moves + found, position.play(found)
        if position == goal:
            return moves + "L" * left + "U" * up
        gap = next(cell for cell, tile in enumerate(position.tiles) if tile != goal.tiles[cell])
        breadth = breadth // 2 + 1
    return moves + staged_moves(position)


def _search(
    position: Position, goal: Position, breadth: int, cancel: threading.Event | None
) -> str:
    """The moves to that goal, or else to the cheapest position that the beam met."""
    width = position.width
    beam = Beam(bytes(position.tiles), bytes(goal.tiles), width, breadth, _costs(goal), CONFLICT)
    while beam.best_cost and beam.idle < PATIENCE:
        raise_if_cancelled(cancel)
        if not beam.step():
            break
    return spell_route([position.gap, *beam.route()], width)


def _costs(goal: Position) -> "array[int]":
    """What each tile costs on each cell.

    A tile costs about the square of its distance, so that none is left far behind, and a little
    more if its home is near the edge, where the gap has less room to work. The weights gave the
    shortest solutions on random 7x7 boards, of some thirty sets that were tried.
    """
    costs, cells, width, height = array("i"), len(goal.tiles), goal.width, goal.height
    for tile in range(cells):
        home_y, home_x = divmod(goal.tiles.index(tile), width)
        outwards = abs(home_x / (width - 1) - 0.5) + abs(home_y / (height - 1) - 0.5)
        for cell in range(cells):
            across, down = abs(cell % width - home_x), abs(cell // width - home_y)
            squared = across * across + across * down + down * down
            costs.append(4 * squared + round((4 + 8 * outwards) * (across + down)))
    return costs


def _manhattan_distance(position: Position) -> int:
    width = position.width
    return sum(
        abs(cell % width - (tile - 1) % width) + abs(cell // width - (tile - 1) // width)
        for cell, tile in enumerate(position.tiles)
        if tile
    )
