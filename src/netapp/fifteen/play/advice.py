"""Ways to the goal, sought off the UI thread, and what a hint and the coach make of them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from netapp.ui.screens.tasks import Task
from netcore import fifteen
from netcore.fifteen import Lesson, Position, Solution

LOOKAHEAD = 10
MOST_CELLS = 16  # of a board whose shortest way can be found
# The small tables are built at once and do for nearly every board. The large ones, which a phone
# is spared, are for the rest; and a search that outlasts those gives way to a short solution.
QUICK_SECONDS, PATIENT_SECONDS = 1, 60

Listener = Callable[[Solution], object]


def short_way(position: Position, cancel: Event) -> Solution:
    way = fifteen.solve(position, method="short", cancel=cancel)
    if way is None:
        raise ValueError(f"{position.id} cannot be solved")
    return way


def best_way(position: Position, cancel: Event, *, phone: bool) -> Solution:
    tries = [(True, QUICK_SECONDS), (False, PATIENT_SECONDS)]
    for small, seconds in [(True, PATIENT_SECONDS)] if phone else tries:
        with suppress(TimeoutError, MemoryError):
            if len(position.tiles) <= MOST_CELLS and (
                way := fifteen.solve(position, timeout=seconds, cancel=cancel, small_tables=small)
            ):
                return way
    return short_way(position, cancel)


class Ways:
    """One search serves all who ask about its position, and then every position along its way."""

    def __init__(self, *, phone: bool) -> None:
        self._phone = phone
        self._known: dict[Position, Solution] = {}
        self._searches: dict[Position, Task] = {}
        self._waiting: dict[Listener, Position] = {}

    def find(self, position: Position, listener: Listener) -> None:
        """It is told at once or later, and no more of any position that it asked about before."""
        self._waiting[listener] = position
        if position not in self._known and position not in self._searches:
            work = partial(best_way, position, phone=self._phone)
            self._searches[position] = Task()
            self._searches[position].start(work, partial(self._found, position))
        self._settle()

    def forget(self, listener: Listener) -> None:
        self._waiting.pop(listener, None)
        self._settle()

    def is_awaited_by(self, listener: Listener) -> bool:
        return listener in self._waiting

    def _found(self, position: Position, way: Solution) -> None:
        for done, move in enumerate(way.moves):
            if way.shortest or position not in self._known:
                self._known[position] = replace(way, moves=way.moves[done:])
            position = position.play(move)
        self._known[position] = replace(way, moves="")
        self._settle()

    def _settle(self) -> None:
        answered = {one: at for one, at in self._waiting.items() if at in self._known}
        for listener in answered:
            del self._waiting[listener]
        for position in self._searches.keys() - self._waiting.values():
            self._searches.pop(position).cancel()
        for listener, position in answered.items():
            listener(self._known[position])


@dataclass(frozen=True)
class Advice:
    position: Position
    moves: str
    left: int = 0  # of a hint: the moves to the end
    shortest: bool = False
    lesson: Lesson | None = None  # of the coach

    @classmethod
    def hint(cls, position: Position, way: Solution) -> "Advice":
        return cls(position, way.moves[:LOOKAHEAD], len(way.moves), way.shortest)

    @property
    def next_cell(self) -> int:
        return self.position.play(self.moves[0]).gap

    def steps(self) -> list[tuple[int, str]]:
        """Each move with the tile that makes it."""
        steps, position = [], self.position
        for move in self.moves:
            gap, position = position.gap, position.play(move)
            steps.append((position.tiles[gap], move))
        return steps

    def followed_to(self, position: Position) -> "Advice | None":
        """What is left of it, if the player has kept to it and it is not used up."""
        along = self.position
        for done, move in enumerate(self.moves):
            if along == position:
                return replace(self, position=along, moves=self.moves[done:], left=self.left - done)
            along = along.play(move)
        return None
