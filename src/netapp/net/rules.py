"""Net's moves as text, for the history. What they do is up to `netcore.Position`."""

import re

from netcore import Board, Position

Tile = tuple[int, int]

_QUARTERS = {"C": 1, "A": -1, "F": 2, "L": 0}  # clockwise, anticlockwise, half a turn, lock
_LETTERS = {quarters: letter for letter, quarters in _QUARTERS.items()}
_ACTION = re.compile(r"([CAFL])([0-9]+),([0-9]+)")


def turn(tile: Tile, quarters: int) -> str:
    return f"{_LETTERS[quarters]}{tile[0]},{tile[1]}"


def toggle_lock(tile: Tile) -> str:
    return turn(tile, 0)


def actions(move: str) -> list[tuple[Tile, int]]:
    """Each tile and its clockwise quarters, 0 for a lock. A move from a save file may have many."""
    found = []
    for action in move.split(";"):
        if not (match := _ACTION.fullmatch(action)):
            raise ValueError(f"not a move: {action!r}")
        found.append(((int(match[2]), int(match[3])), _QUARTERS[match[1]]))
    return found


class NetRules:
    def start(self, board: str) -> Position:
        return Position(Board.parse(board))

    def apply(self, state: Position, move: str) -> Position:
        for (x, y), quarters in actions(move):
            locked = bool(state.locks[y, x])
            if not quarters:
                state = state.lock(x, y, not locked)
            elif locked:  # only a save file asks for this
                state = state.lock(x, y, False).turn(x, y, quarters).lock(x, y)
            else:
                state = state.turn(x, y, quarters)
        return state

    def cost(self, state: Position, move: str) -> int:
        return move.count("C") + move.count("A") + 2 * move.count("F")

    def solved(self, state: Position) -> bool:
        return state.solved


RULES = NetRules()
