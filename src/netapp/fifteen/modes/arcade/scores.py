"""What outlasts a run: the three tables of names, and the gallery."""

from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from netapp.fifteen.modes.arcade.levels import LEVELS
from netapp.fifteen.rules import SLOTS
from netapp.store.documents import Document, checked
from netapp.store.store import Store

PLACES = 10
LONGEST_NAME = 16
_GALLERY = Document(
    SLOTS + "gallery",
    lambda rows: {checked(level, int, 1, LEVELS) for level in rows},
    merge=lambda ours, theirs: sorted({*ours, *theirs}),
)


class League(StrEnum):
    """Each has a table, kept under this name."""

    USUAL = "scores"
    HARD = "scores-1996"
    IMMORTAL = "scores-immortal"  # it ranks nobody: the latest to sign comes first


class Score(NamedTuple):
    run: str
    name: str
    points: int
    level: int
    day: str
    finished: bool


def tidy_name(typed: str) -> str:
    return "".join(filter(str.isprintable, " ".join(typed.split())))[:LONGEST_NAME].strip()


def table(store: Store, league: League) -> list[Score]:
    return _table(league).read(store) or []


def place(store: Store, league: League, points: int) -> int | None:
    """Of equal scores the earlier stays ahead."""
    rivals = [] if league is League.IMMORTAL else table(store, league)
    ahead = sum(score.points >= points for score in rivals)
    return ahead + 1 if points and ahead < PLACES else None


def add(store: Store, league: League, score: Score) -> None:
    _table(league).write(store, _merged(league, table(store, league), [score]))


def gallery(store: Store) -> set[int]:
    """The levels whose pictures have been completed."""
    return _GALLERY.read(store) or set()


def add_to_gallery(store: Store, level: int) -> None:
    _GALLERY.write(store, sorted({*gallery(store), level}))


def reached(store: Store) -> int:
    """The highest level that any run has come to."""
    return min(max(gallery(store), default=0) + 1, LEVELS)


def _table(league: League) -> Document[list[Score]]:
    def parse(rows: Any) -> list[Score]:
        return list(map(_score, rows))

    def merge(ours: Any, theirs: Any) -> list[Score]:
        return _merged(league, parse(ours), parse(theirs))

    return Document(SLOTS + league, parse, [_nobody_finished], merge)


def _merged(league: League, earlier: list[Score], later: list[Score]) -> list[Score]:
    """A run that is in both lists, as after a kill, is listed once."""
    known = {score.run for score in earlier}
    new = [score for score in later if score.run not in known]
    if league is League.IMMORTAL:
        return sorted(new + earlier, key=lambda score: score.day, reverse=True)[:PLACES]
    return sorted(earlier + new, key=lambda score: -score.points)[:PLACES]


def _nobody_finished(rows: Any) -> Any:
    """Version 1 did not tell a run that won the last level from one that ended on it."""
    return [[*row, False] for row in rows]


def _score(row: Any) -> Score:
    kinds = str, str, int, int, str, bool
    score = Score(*(checked(value, kind) for value, kind in zip(row, kinds, strict=True)))
    date.fromisoformat(score.day)
    return score
