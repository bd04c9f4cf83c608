"""What outlasts a run: the two tables of high scores, and the gallery."""

from datetime import date
from typing import Any, NamedTuple

from netapp.fifteen.arcade import saves
from netapp.fifteen.arcade.levels import LEVELS
from netapp.fifteen.arcade.saves import checked
from netapp.play.store import Store

PLACES = 10
LONGEST_NAME = 16


class Score(NamedTuple):
    run: str
    name: str
    points: int
    level: int
    day: str

    @classmethod
    def today(cls, run: str, name: str, points: int, level: int) -> "Score":
        return cls(run, name, points, level, date.today().isoformat())


def tidy_name(typed: str) -> str:
    return "".join(filter(str.isprintable, " ".join(typed.split())))[:LONGEST_NAME].strip()


def table(store: Store, harsh: bool) -> list[Score]:
    """The best first. The limits of 1996 have a table of their own."""
    return saves.read(store, _table_name(harsh), lambda rows: list(map(_score, rows))) or []


def place(store: Store, harsh: bool, points: int) -> int | None:
    """Of equal scores the earlier stays ahead."""
    ahead = sum(score.points >= points for score in table(store, harsh))
    return ahead + 1 if points and ahead < PLACES else None


def add(store: Store, harsh: bool, score: Score) -> None:
    """A run that is added twice, as after a kill, is listed once."""
    others = [other for other in table(store, harsh) if other.run != score.run]
    best = sorted([*others, score], key=lambda score: -score.points)[:PLACES]
    saves.write(store, _table_name(harsh), best)


def gallery(store: Store) -> set[int]:
    """The levels whose pictures have been completed."""
    found = saves.read(store, "gallery", lambda rows: {checked(n, int, 1, LEVELS) for n in rows})
    return found or set()


def add_to_gallery(store: Store, level: int) -> None:
    saves.write(store, "gallery", sorted({*gallery(store), level}))


def _table_name(harsh: bool) -> str:
    return "scores-1996" if harsh else "scores"


def _score(row: Any) -> Score:
    kinds = str, str, int, int, str
    score = Score(*(checked(value, kind) for value, kind in zip(row, kinds, strict=True)))
    date.fromisoformat(score.day)
    return score
