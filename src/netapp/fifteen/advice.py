"""What a hint and the coach have to say. These take time, so they are called off the UI thread."""

from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event

from netapp.fifteen.rules import size_of
from netcore import fifteen
from netcore.fifteen import Position, Solution, Stage

LOOKAHEAD = 10
# The small tables are built at once and do for nearly every board. The large ones, which a phone
# is spared, are for the rest; and a search that outlasts those gives way to Ahrens' method.
QUICK_SECONDS, PATIENT_SECONDS = 3, 60


@dataclass(frozen=True)
class Advice:
    position: Position
    moves: str
    left: int = 0  # of a hint: the moves to the end
    shortest: bool = False
    stage: Stage | None = None  # of the coach
    number: int = 0
    stages: int = 0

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


def best_way(position: Position, cancel: Event, *, phone: bool) -> Solution:
    tries = (
        [(True, PATIENT_SECONDS)] if phone else [(True, QUICK_SECONDS), (False, PATIENT_SECONDS)]
    )
    found = None
    for small, seconds in tries:
        with suppress(TimeoutError, MemoryError):
            found = found or fifteen.solve(
                position, timeout=seconds, cancel=cancel, small_tables=small
            )
    return found or Solution("".join(stage.moves for stage in fifteen.stages(position)), False)


def hint(position: Position, cancel: Event, *, phone: bool) -> Advice:
    way = best_way(position, cancel, phone=phone)
    return Advice(position, way.moves[:LOOKAHEAD], len(way.moves), way.shortest)


def lesson(position: Position) -> Advice:
    """The first stage of Ahrens' method that is not done, on a board that is not solved."""
    count = len(list(fifteen.stages(Position.goal(size_of(position)))))
    numbered = enumerate(fifteen.stages(position), 1)
    number, stage = next((number, stage) for number, stage in numbered if stage.moves)
    return Advice(position, stage.moves, stage=stage, number=number, stages=count)
