"""Undo and redo for any game: a board, its moves, and how many of them are in force."""

from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

State = TypeVar("State")

RESTART = "restart"  # the one move that every game has
_STRIDE = 256  # a state is kept this often: one for each move would fill a phone on a large board


class Rules(Protocol[State]):
    """A game, in which boards and moves are text and states are immutable.

    `start` and `apply` raise ValueError or LookupError for what makes no sense.
    """

    def start(self, board: str) -> State: ...

    def apply(self, state: State, move: str) -> State: ...

    def cost(self, state: State, move: str) -> int:
        """What the move, made from that state, adds to the count that is shown beside par."""

    def solved(self, state: State) -> bool: ...


class History(Generic[State]):
    def __init__(
        self, rules: Rules[State], board: str, moves: Iterable[str] = (), cursor: int | None = None
    ) -> None:
        """Replays all of `moves`, so that a bad one is found now and not at some later redo."""
        self._rules = rules
        self.start = self.state = rules.start(board)
        self.moves: list[str] = []
        self.cursor = self.count = 0
        self._kept = [(self.start, 0)]
        for move in moves:
            self.play(move)
        if cursor is not None:
            if not 0 <= cursor <= len(self.moves):
                raise ValueError(f"there is no move {cursor}")
            self._seek(cursor)

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    def play(self, move: str) -> None:
        self._advance(move)
        self.moves[self.cursor - 1 :] = [move]
        del self._kept[(self.cursor - 1) // _STRIDE + 1 :]
        if self.cursor % _STRIDE == 0:
            self._kept.append((self.state, self.count))

    def undo(self) -> None:
        if self.can_undo:
            self._seek(self.cursor - 1)

    def redo(self) -> None:
        if self.can_redo:
            self._advance(self.moves[self.cursor])

    def _seek(self, cursor: int) -> None:
        self.state, self.count = self._kept[cursor // _STRIDE]
        self.cursor = cursor - cursor % _STRIDE
        for move in self.moves[self.cursor : cursor]:
            self._advance(move)

    def _advance(self, move: str) -> None:
        if move == RESTART:
            self.state, self.count = self.start, 0
        else:
            after = self._rules.apply(self.state, move)
            self.state, self.count = after, self.count + self._rules.cost(self.state, move)
        self.cursor += 1
