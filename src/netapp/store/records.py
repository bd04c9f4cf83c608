"""Finished games, and what is worked out from them."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Any

from netapp.store.store import Store


@dataclass(frozen=True)
class Record:
    """A row of the `records` table."""

    game: str
    category: str
    slot: str
    board: str  # its `fingerprint`
    seconds: float
    moves: int
    par: int | None
    day: date
    helped: bool
    repeat: bool
    restarted: bool

    @property
    def ranked(self) -> bool:
        return not (self.helped or self.repeat)

    @property
    def stars(self) -> int:
        """One for finishing, one for no hints, and one more for par without a restart."""
        on_par = self.par is not None and self.moves <= self.par and not self.restarted
        return 1 if self.helped else 2 + on_par


class Table:
    """The records of one category, oldest first."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self._ranked = [record for record in records if record.ranked]
        self.ranking = sorted(self._ranked, key=lambda record: record.seconds)

    @property
    def best(self) -> Record | None:
        return self.ranking[0] if self.ranking else None

    def rank(self, game: str) -> int | None:
        """From 1; None for a game that is not ranked."""
        return next((n for n, record in enumerate(self.ranking, 1) if record.game == game), None)

    def average(self, last: int, *, trimmed: bool = False) -> float | None:
        """The mean time of the last so many ranked games, once there are that many.

        A `trimmed` one leaves out the best and the worst of them, as speed-solvers do.
        """
        recent = sorted(record.seconds for record in self._ranked[-last:])
        return fmean(recent[1:-1] if trimmed else recent) if len(recent) == last else None


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store

    def categories(self) -> list[str]:
        rows = self._store.read("SELECT DISTINCT category FROM records ORDER BY category")
        return [str(category) for (category,) in rows if category]

    def table(self, category: str) -> Table:
        rows = self._store.read("SELECT * FROM records WHERE category = ? ORDER BY rowid", category)
        return Table([record for row in rows if (record := self._checked(row))])

    def in_slots(self, pattern: str) -> list[Record]:
        """Of the slots that match a GLOB pattern, oldest first."""
        rows = self._store.read("SELECT * FROM records WHERE slot GLOB ? ORDER BY rowid", pattern)
        return [record for row in rows if (record := self._checked(row))]

    def delete(self, record: Record) -> None:
        """From its table. The board stays solved, so no star, streak or tick is lost."""
        change = "UPDATE records SET category = '' WHERE game = ?"
        self._store.write(lambda db: db.execute(change, (record.game,)))

    def solved_boards(self) -> set[str]:
        """The `fingerprint` of each board that was ever solved."""
        return {board for (board,) in self._store.read("SELECT board FROM records")}

    def _checked(self, row: tuple[Any, ...]) -> Record | None:
        try:
            game, category, slot, board, seconds, moves, par, day, *flags = row
            counts = checked_seconds(seconds), int(moves), None if par is None else int(par)
            helped, repeat, restarted = map(bool, flags)
            place, when = (game, category, str(slot), board), date.fromisoformat(day)
            return Record(*place, *counts, when, helped, repeat, restarted)
        except (ValueError, TypeError, OverflowError):
            self._store.discard_damaged("DELETE FROM records WHERE game = ?", row[0])
            return None


def fingerprint(board: str) -> str:
    return hashlib.sha256(board.encode()).hexdigest()[:32]


def checked_seconds(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"{seconds} is not a time")
    return seconds


def streak(days: Iterable[date], today: date) -> int:
    """Days in a row up to today, or up to yesterday while today is still to be played."""
    played = set(days)
    last = today if today in played else today - timedelta(1)
    return next(n for n in range(len(played) + 1) if last - timedelta(n) not in played)
