"""Undo and redo for any game: a board, its moves, and how many of them are in force."""

from collections.abc import Iterable, Iterator
from typing import Generic, Protocol, TypeVar

State = TypeVar("State")

RESTART = "restart"  # the one move that every game has
UNDO, REDO = "undo", "redo"  # entries in the log of a `SpeedHistory`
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


class SpeedRules(Rules[State], Protocol[State]):
    """A game that inherits from this class is scored as speed-solvers score it.

    Every move counts, and so do Undo and Redo. A finished solve keeps its moves, and a game that
    is abandoned for a new board goes into the records as not finished.
    """


class History(Generic[State]):
    """The moves of a game in which a move that was undone does not count."""

    def __init__(
        self, rules: Rules[State], board: str, moves: Iterable[str] = (), cursor: int | None = None
    ) -> None:
        """Replays all of `moves`, so that a bad one is found now and not at some later redo."""
        self._rules = rules
        self.start = self.state = rules.start(board)
        self.moves: list[str] = []
        self.cursor = self._cost = 0
        self._kept = [(self.start, 0)]
        for move in moves:
            self.play(move)
        if cursor is not None:
            self.seek(cursor)

    @property
    def count(self) -> int:
        """The number that is shown beside par."""
        return self._cost

    @property
    def log(self) -> list[str]:
        """The entries that are saved. With the board and the cursor, they rebuild the history."""
        return self.moves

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
            self._kept.append((self.state, self._cost))

    def undo(self) -> None:
        if self.can_undo:
            self.seek(self.cursor - 1)

    def redo(self) -> None:
        if self.can_redo:
            self.seek(self.cursor + 1)

    def seek(self, cursor: int) -> None:
        """Undoes or redoes until that many moves are in force."""
        if not 0 <= cursor <= len(self.moves):
            raise ValueError(f"there is no move {cursor}")
        if not cursor - cursor % _STRIDE <= self.cursor <= cursor:
            self.state, self._cost = self._kept[cursor // _STRIDE]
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
        self._cost = 0 if move == RESTART else self._cost + self._rules.cost(self.state, move)
        self.state = after
        self.cursor += 1


class SpeedHistory(History[State]):
    """A history that forgets nothing: its log holds each Undo and Redo, and only ever grows."""

    def __init__(
        self, rules: Rules[State], board: str, moves: Iterable[str] = (), cursor: int | None = None
    ) -> None:
        self._log: list[str] = []
        self._spent = 0
        self._steps: list[tuple[State, int]] = []  # for each move, the state before it and its cost
        super().__init__(rules, board, moves, cursor)

    @property
    def count(self) -> int:
        return self._spent

    @property
    def log(self) -> list[str]:
        return self._log

    def play(self, move: str) -> None:
        """Takes any entry of a log."""
        if move in (UNDO, REDO):
            self.seek(self.cursor + (1 if move == REDO else -1))
            return
        before = self.state
        super().play(move)
        cost = 0 if move == RESTART else self._rules.cost(before, move)
        self._steps[self.cursor - 1 :] = [(before, cost)]
        self._note(move)

    def seek(self, cursor: int) -> None:
        if not 0 <= cursor <= len(self.moves):
            raise ValueError(f"there is no move {cursor}")
        while self.cursor > cursor:
            self.cursor -= 1
            self.state = self._steps[self.cursor][0]
            self._note(UNDO)
        while self.cursor < cursor:
            self._advance(self.moves[self.cursor])
            self._note(REDO)

    def _note(self, entry: str) -> None:
        self._log.append(entry)
        self._spent += self._steps[self.cursor if entry == UNDO else self.cursor - 1][1]


def history_of(
    rules: Rules[State], board: str, log: Iterable[str] = (), cursor: int | None = None
) -> History[State]:
    """Builds the kind of history that the rules call for."""
    kind = SpeedHistory if SpeedRules in type(rules).__mro__ else History
    return kind(rules, board, log, cursor)
