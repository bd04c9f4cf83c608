"""Undo and redo for any game: a board, its moves, and how many of them are in force."""

from collections.abc import Iterable, Iterator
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
            self.seek(cursor)

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    @property
    def restarted(self) -> bool:
        return RESTART in self.moves[: self.cursor]

    def play(self, move: str) -> None:
        self._advance(move)
        self.moves[self.cursor - 1 :] = [move]
        del self._kept[(self.cursor - 1) // _STRIDE + 1 :]
        if self.cursor % _STRIDE == 0:
            self._kept.append((self.state, self.count))

    def undo(self) -> None:
        if self.can_undo:
            self.seek(self.cursor - 1)

    def redo(self) -> None:
        if self.can_redo:
            self._advance(self.moves[self.cursor])

    def seek(self, cursor: int) -> None:
        """Undoes or redoes until that many moves are in force."""
        if not 0 <= cursor <= len(self.moves):
            raise ValueError(f"there is no move {cursor}")
        self.state, self.count = self._kept[cursor // _STRIDE]
        self.cursor = cursor - cursor % _STRIDE
        for move in self.moves[self.cursor : cursor]:
            self._advance(move)

    def backwards(self) -> Iterator[tuple[int, State]]:
        """Each cursor from this one down to 0, with its state."""
        for first in range(self.cursor - self.cursor % _STRIDE, -1, -_STRIDE):
            states = [self._kept[first // _STRIDE][0]]
            for move in self.moves[first : min(first + _STRIDE - 1, self.cursor)]:
                states.append(self._after(states[-1], move))
            yield from reversed(list(enumerate(states, first)))

    def _after(self, state: State, move: str) -> State:
        return self.start if move == RESTART else self._rules.apply(state, move)

    def _advance(self, move: str) -> None:
        after = self._after(self.state, move)
        self.count = 0 if move == RESTART else self.count + self._rules.cost(self.state, move)
        self.state = after
        self.cursor += 1
