"""A finished solve, a tile at a time: which of its moves were wasted, and how it is written."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from netapp.fifteen.rules import RULES
from netapp.fifteen.words import _, count_moves, fine_time, spaced
from netapp.store.history import SpeedHistory
from netcore.fifteen import Position, Solution


class Step(NamedTuple):
    position: Position  # after the move
    move: str  # empty for the start, and for the jump that Restart makes
    seconds: float | None  # on the clock, if that was saved


def steps_of(board: str, log: Iterable[str], times: Iterable[float | None]) -> list[Step]:
    """The start, and then every move that counted, those of Undo and Redo among them."""
    history = SpeedHistory(RULES, board)
    steps = [Step(history.start, "", 0)]
    for entry, seconds in zip(log, times, strict=True):
        before, count = history.state, history.count
        history.play(entry)
        for move in before.moves_to(history.state.gap) if history.count > count else [""]:
            after = steps[-1].position.play(move) if move else history.state
            steps.append(Step(after, move, seconds))
    return steps


def along(start: Position, moves: str) -> list[Position]:
    return list(accumulate(moves, Position.play, initial=start))


def wasted(steps: Sequence[Step], way: Callable[[Position], Solution] | None) -> list[int]:
    """The steps that only led back to an earlier position, or that led away from the goal.

    The second kind is found only with `way`, which should give a shortest solution.
    """
    kept: dict[Position, int] = {}  # the path so far, with its circles cut out
    for number, step in enumerate(steps):
        kept.setdefault(step.position, number)
        while next(reversed(kept)) != step.position:
            kept.popitem()
    useful = set(kept.values())
    if way:
        distances: dict[Position, int] = {}
        for position in kept:
            if position not in distances and (found := way(position)).shortest:
                path = along(position, found.moves)
                distances.update((on_it, left) for left, on_it in enumerate(reversed(path)))
        for before, after in pairwise(kept):
            if before in distances and distances.get(after, 0) > distances[before]:
                useful.remove(kept[after])
    return [number for number, step in enumerate(steps) if step.move and number not in useful]


def as_text(steps: Sequence[Step]) -> str:
    """The result, the position's ID, and the moves that solve it, without those of a Restart."""
    start, moves = steps[0].position, ""
    left_at: dict[Position, str] = {}  # Undo can jump back to where Restart was pressed
    for before, step in pairwise(steps):
        if step.move:
            moves += step.move
        else:
            left_at[before.position] = moves
            moves = "" if step.position == start else left_at[step.position]
    runs = ((move, len(list(run))) for move, run in groupby(moves))
    written = "".join(move if count == 1 else f"{move}{count}" for move, count in runs)
    title = _("Fifteen {size}").format(size=spaced(start.size))
    figures = [title, count_moves(sum(bool(step.move) for step in steps))]
    if seconds := steps[-1].seconds:
        figures.insert(1, fine_time(seconds))
    return "\n".join([" · ".join(figures), start.id, written])
