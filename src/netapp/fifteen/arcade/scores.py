"""What outlasts a run: the two tables of high scores, and the gallery."""

from datetime import date
from typing import Any, NamedTuple

from netapp.fifteen.arcade.levels import LEVELS
from netapp.fifteen.rules import SLOTS
from netapp.play.documents import Document, checked
from netapp.play.store import Store

PLACES = 10
LONGEST_NAME = 16
_GALLERY = Document(SLOTS + "gallery", lambda rows: {checked(n, int, 1, LEVELS) for n in rows})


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
    return _table(harsh).read(store) or []


def place(store: Store, harsh: bool, points: int) -> int | None:
    """Of equal scores the earlier stays ahead."""
    ahead = sum(score.points >= points for score in table(store, harsh))
    return ahead + 1 if points and ahead < PLACES else None


def add(store: Store, harsh: bool, score: Score) -> None:
    """A run that is added twice, as after a kill, is listed once."""
    others = [other for other in table(store, harsh) if other.run != score.run]
    best = sorted([*others, score], key=lambda score: -score.points)[:PLACES]
    _table(harsh).write(store, best)


def gallery(store: Store) -> set[int]:
    """The levels whose pictures have been completed."""
    return _GALLERY.read(store) or set()


def add_to_gallery(store: Store, level: int) -> None:
    _GALLERY.write(store, sorted({*gallery(store), level}))


def _table(harsh: bool) -> Document[list[Score]]:
    name = "scores-1996" if harsh else "scores"
    return Document(SLOTS + name, lambda rows: list(map(_score, rows)))


def _score(row: Any) -> Score:
    kinds = str, str, int, int, str
    score = Score(*(checked(value, kind) for value, kind in zip(row, kinds, strict=True)))
    date.fromisoformat(score.day)
    return score
