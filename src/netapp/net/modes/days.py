"""Which two boards a day has, and which of them have been solved."""

import calendar
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from netapp.net.modes.puzzles import Puzzle, shipped
from netapp.net.rules import RULES, NetState
from netapp.store.records import Record, Records, streak
from netapp.store.saves import Saves
from netapp.store.slot import Slot

FIRST_DAY = date(2026, 12, 1)
GRACE = timedelta(1)  # a board that is solved by the end of the next day keeps the streak
# A slot's key has the day after these, and a table of records the level. The large board took the
# place of the single daily board of version 1, and so has its keys.
PREFIXES = {"small": "net/small/", "large": "net/daily/"}


class Daily(NamedTuple):
    day: date
    size: str  # "small" or "large"

    @classmethod
    def in_slot(cls, key: str) -> "Daily | None":
        for size, prefix in PREFIXES.items():
            with suppress(ValueError):  # it is not this size's, or it is damaged
                return cls(date.fromisoformat(key.removeprefix(prefix)), size)
        return None

    @property
    def puzzle(self) -> Puzzle:
        """A calendar holds whole weeks, so when it begins again each weekday keeps its level."""
        boards = shipped(self.size)
        _weekday, puzzle = boards[(self.day - FIRST_DAY).days % len(boards)]
        return puzzle

    def slot(self, saves: Saves) -> Slot[NetState]:
        """With its board dealt. A day that was begun keeps the board that it had then."""
        slot, puzzle = saves.slot(f"{PREFIXES[self.size]}{self.day}", RULES), self.puzzle
        if not (slot.empty or slot.game.board == puzzle.id or _was_begun(saves, slot)):
            slot.discard(slot.game.id)  # another calendar's board, which was only looked at
        if slot.empty:
            puzzle.deal(slot, PREFIXES[self.size] + puzzle.level)
        return slot


def _was_begun(saves: Saves, slot: Slot[NetState]) -> bool:
    return bool(slot.game.history.moves or saves.records.in_slots(slot.key))


def dailies_of(day: date) -> list[Daily]:
    return [Daily(day, size) for size in PREFIXES]


def days_of(month: date) -> list[date]:
    return [
        month.replace(day=n + 1) for n in range(calendar.monthrange(month.year, month.month)[1])
    ]


class Diary:
    """The daily boards that have been solved. Either board of a day counts for that day."""

    def __init__(self, records: Records) -> None:
        self._first: dict[Daily, Record] = {}
        self._stars: dict[Daily, int] = {}
        for prefix in PREFIXES.values():
            for record in records.in_slots(prefix + "*"):
                if daily := Daily.in_slot(record.slot):
                    self._first.setdefault(daily, record)
                    self._stars[daily] = max(record.stars, self.stars(daily))
        self.solved = {daily.day for daily in self._first}
        self.on_time = {
            daily.day for daily, record in self._first.items() if record.day - daily.day <= GRACE
        }

    def first_result(self, daily: Daily) -> Record | None:
        return self._first.get(daily)

    def stars(self, daily: Daily) -> int:
        """The most that any go at it has won."""
        return self._stars.get(daily, 0)

    def days_left(self, month: date) -> int:
        """How many more must be solved to finish that month. Late ones count."""
        return sum(day not in self.solved for day in days_of(month))

    def streak(self, today: date) -> int:
        """It lasts for as long as yesterday's board can still save it."""
        return streak(self.on_time, today) or streak(self.on_time, today - GRACE)

    def hangs_on_yesterday(self, today: date) -> bool:
        return today - GRACE not in self.solved and today - 2 * GRACE in self.on_time

    @property
    def longest_streak(self) -> int:
        days = enumerate(sorted(self.on_time))
        runs = Counter(day.toordinal() - place for place, day in days)  # the same along a run
        return max(runs.values(), default=0)
