"""Short solutions on any board, by beam search. A position always gets the same one."""

import re
import threading
from array import array

from netcore.fifteen._ahrens import ahrens_moves, stages
from netcore.fifteen._beam import Beam
from netcore.fifteen._notation import spell_route
from netcore.fifteen._position import MIRRORED_MOVES, Position, mirrored, unchecked
from netcore.fifteen._tables import heed

WHOLE_CELLS = 36  # on a larger board the beam gets stuck, so that is solved a row at a time
PATIENCE = 40  # moves that bring nothing cheaper, after which Ahrens' method finishes the row

_THERE_AND_BACK = re.compile("UD|DU|LR|RL")


def short_moves(position: Position, cancel: threading.Event | None, breadth: int = 0) -> str:
    cells = len(position.tiles)
    breadth = breadth or min(cells**3, 36_000_000 // (cells * (cells + 95)))  # under a second
    moves, undone = _solve(position, breadth, cancel), 1
    while undone:  # where two searches meet
        moves, undone = _THERE_AND_BACK.subn("", moves)
    return min(moves, ahrens_moves(position), key=len)


def _solve(position: Position, breadth: int, cancel: threading.Event | None) -> str:
    width, height = position.width, position.height
    if position.solved:
        return ""
    if width > height:
        return _solve(mirrored(position), breadth, cancel).translate(MIRRORED_MOVES)
    moves = _search(position, breadth, cancel)
    position = position.play(moves)
    if height == 2:
        return moves + ahrens_moves(position)
    for stage in stages(position):
        if stage.tiles[0] > width:
            break
        moves, position = moves + stage.moves, position.play(stage.moves)
    rest = unchecked(width, (tile and tile - width for tile in position.tiles[width:]))
    return moves + _solve(rest, breadth, cancel)


def _search(position: Position, breadth: int, cancel: threading.Event | None) -> str:
    """To the goal, or on a large board until the top row is home, or else as near as it gets."""
    width, cells = position.width, len(position.tiles)
    urgent = range(1, width + 1) if cells > WHOLE_CELLS else range(0)
    beam = Beam(bytes(position.tiles), width, breadth, *_costs(width, cells, urgent))
    while beam.best_cost and beam.idle < PATIENCE:
        heed(cancel)
        if (urgent and beam.best_tiles.startswith(bytes(urgent))) or not beam.step():
            break
    return spell_route([position.gap, *beam.route()], width)


def _costs(width: int, cells: int, urgent: range) -> tuple["array[int]", "array[int]"]:
    """A tile costs about the square of its distance, so that none is left far behind."""
    costs, conflicts = array("i"), array("i")
    for tile in range(cells):
        home_y, home_x = divmod(tile - 1, width)
        extra = 4 * (tile in urgent)
        away = (abs(cell // width - home_y) + abs(cell % width - home_x) for cell in range(cells))
        costs.extend(distance * (distance + 1 + extra) for distance in away)
        conflicts.append(4 + extra)
    return costs, conflicts
