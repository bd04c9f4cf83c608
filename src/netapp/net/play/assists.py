"""What the game works out for the player: the chores that go with a move, and wrong locks."""

import threading
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

import netcore
from netapp.net import rules
from netapp.net.rules import RULES, NetState, Tile
from netapp.store.history import History
from netapp.store.settings import Settings
from netapp.ui.gestures import Point
from netcore import Board, Position, Step


def with_chores(state: NetState, move: str, settings: Settings) -> str:
    """The player's turn, lock or mark with what the settings add, as one move.

    The save then holds what was done, and replays alike whatever the settings are later.
    """
    played, actions = set(rules.tiles_of(move)), [move]
    left = state.run.tile if state.run else None
    if settings.lock_on_leaving and left and left not in played and not state.locked(left):
        actions.insert(0, rules.toggle_lock(left))
    if settings.turn_forced:
        after = RULES.apply(state, ";".join(actions))
        forced = _forced_turns(state.position, after, spared=played if move[0] in "CAFT" else set())
        # Before the player's own turn, so that turning that tile again goes on with its run.
        where = -1 if move[0] in "CAFT" and ";" not in move else len(actions)
        actions[where:where] = forced
    return ";".join(actions)


def _forced_turns(before: Position, state: NetState, spared: set[Tile]) -> Iterator[str]:
    """Of the tiles beside a new lock or mark that now have one position."""
    now, topology = state.position, state.board.topology
    marked = (now.marked_cables & ~before.marked_cables) | (now.marked_gaps & ~before.marked_gaps)
    beside = topology.neighbours[(now.locks & ~before.locks).ravel()]
    for cell in np.union1d(beside[beside >= 0], np.flatnonzero(marked)).tolist():
        tile = topology.place(cell)
        if state.cables(tile) and not state.locked(tile) and tile not in spared:
            cables, gaps = _known_sides(now, cell)
            ways = state.positions(tile)
            fitting = [ways[way] for way in ways if way & cables == cables and not way & gaps]
            if len(fitting) == 1 and fitting[0]:
                yield rules.turn(tile, fitting[0])


def _known_sides(position: Position, cell: int) -> tuple[int, int]:
    """Those that must have a cable and those that cannot, by the border, locks and marks."""
    topology = position.board.topology
    cables = position.marked_cables.item(cell)
    gaps = position.marked_gaps.item(cell) | position.board.walls.item(cell)
    for side in topology.sides(cell):
        way = cell, side.bit_length() - 1
        beyond = topology.neighbours[way]
        if beyond < 0 or not position.tiles.item(beyond):
            gaps |= side
        elif position.locks.item(beyond) and position.tiles.item(beyond) & topology.backs[way]:
            cables |= side
        elif position.locks.item(beyond):
            gaps |= side
    return cables, gaps


def steps_to_point(state: NetState, tile: Tile, towards: Point) -> int:
    """The turn after which the tile leans most that way; y is downwards.

    A tile leans the way of the sum of its cables. If they cancel, as a straight's do, each leans.
    """
    topology, cell = state.board.topology, state.cell(tile)
    arms = topology.midpoints(cell) - topology.centres[cell]

    def leaning(cables: int) -> float:
        its = arms[[bool(cables & side) for side in topology.sides(cell)]]
        lean = its.sum(0)
        ways = its if np.hypot(*lean) < 1e-6 else lean[None]
        return round(float((ways @ towards / np.hypot(*ways.T)).max()), 6)

    ways = state.positions(tile)
    return ways[max(ways, key=leaning)]


def proved_by(board: Board, steps: Iterable[Step]) -> Position:
    """With the tiles that those steps fix turned right and locked."""
    tiles, locks = board.tiles.copy(), np.zeros(board.tiles.shape, bool)
    for step in steps:
        if len(step.positions) == 1:
            cell = board.topology.cell(*step.tile)
            tiles.flat[cell], locks.flat[cell] = step.positions[0], True
    return Position(board, tiles, locks)


def any_solution(board: Board, cancel: threading.Event) -> NDArray[np.uint8] | None:
    """Where there are several, hints choose among them. None if none is found in time."""
    verdict = netcore.solve(board)
    if verdict.grade != "ambiguous":
        return verdict.solution
    position = proved_by(board, netcore.explain(board).steps)
    while not cancel.is_set() and (hint := netcore.hint(position)):
        position = position.turn(*hint.tile, hint.quarters).lock(*hint.tile)
    return position.tiles if position.solved else None


def last_sound_cursor(history: History[NetState], cancel: threading.Event) -> int | None:
    """How many moves were in force when no lock or mark was wrong for the last time.

    None if the board's solution cannot be found in time.
    """
    board = history.start.board
    solution, several = netcore.solve(board).solution, False
    if solution is None:
        solution, several = any_solution(board, cancel), True
    if solution is None:
        return None
    for cursor, state in history.backwards():
        now = state.position
        wrong_marks = (now.marked_cables & ~solution) | (now.marked_gaps & solution)
        differs = wrong_marks.any() or (now.locks & (now.tiles != solution)).any()
        if not differs or cancel.is_set() or (several and not _suits_no_solution(now)):
            return cursor
    return 0


def _suits_no_solution(position: Position) -> bool:
    hint = netcore.hint(position)
    return hint is not None and hint.reason == "wrong-lock"
