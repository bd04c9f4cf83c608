"""Fifteen as the shared history sees it: a board is an ID, and a move is the cell pushed."""

from contextlib import suppress

from netapp.store.history import SpeedRules
from netapp.store.saves import Saves
from netapp.store.slot import Slot
from netcore import RequestError
from netcore.fifteen import Position

SLOTS = "fifteen/"  # the start of each key in the store, and of each category of records
BROUGHT = SLOTS + "brought/"  # positions from elsewhere may be easy, so they are ranked apart
USUAL_SIZES = "3x3", "4x4", "5x5"


class Sliding(SpeedRules[Position]):
    def start(self, board: str) -> Position:
        position = Position.parse(board)
        if not position.solvable:
            raise ValueError(f"{board} cannot be solved")
        return position

    def apply(self, state: Position, move: str) -> Position:
        if not self.cost(state, move):
            raise ValueError(f"cell {move} is not in line with the gap")
        return state.slide(int(move))

    def cost(self, state: Position, move: str) -> int:
        return len(state.moves_to(int(move)))

    def solved(self, state: Position) -> bool:
        return state.solved


RULES = Sliding()


def chosen_slot(saves: Saves, chosen: str) -> tuple[str, Slot[Position]]:
    """The size that was last played, and the place where its game is kept."""
    size = "4x4"
    with suppress(RequestError):
        size = Position.goal(chosen).size
    return size, saves.slot(SLOTS + size, RULES)


def cell_pushed(position: Position, step: tuple[int, int]) -> int | None:
    """The cell of the tile that can go one step that way, with y downwards."""
    y, x = divmod(position.gap, position.width)
    x, y = x - step[0], y - step[1]
    return y * position.width + x if 0 <= x < position.width and 0 <= y < position.height else None
