"""Which board a day has, and which days have been solved. No Kivy here."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from netapp.net.modes.puzzles import Puzzle, Recipe, listed, puzzle_in
from netapp.net.rules import RULES, NetState
from netapp.store.records import Record, Records, streak
from netapp.store.slot import Slot
from netapp.store.store import Store

FIRST_DAY = date(2027, 1, 1)
SLOTS = "net/daily/"  # and the day; its tables of records have a level there instead
GRACE = timedelta(1)  # a board that is solved by the end of the next day keeps the streak


@cache
def _calendar() -> list[dict[str, str]]:
    return listed("dailies.tsv")


def puzzle_of(day: date) -> Puzzle:
    """The calendar holds whole weeks, so when it begins again each weekday keeps its level."""
    if day < FIRST_DAY:  # as release 1 made it: the engine keeps these boards of a seed
        return Puzzle.of(Recipe(7, 7).generate(seed=int(f"{day:%Y%m%d}")))
    return puzzle_in(_calendar()[(day - FIRST_DAY).days % len(_calendar())])


def slot_of(store: Store, day: date) -> Slot[NetState]:
    """With its board dealt. A day that was played with release 1 keeps the board that it had."""
    slot, puzzle = Slot(store, f"{SLOTS}{day}", RULES), puzzle_of(day)
    if slot.empty or (slot.game.board != puzzle.id and not _was_played(store, slot)):
        slot.clear()
        puzzle.deal(slot, SLOTS + puzzle.level)
    return slot


def _was_played(store: Store, slot: Slot[NetState]) -> bool:
    return bool(slot.game.history.moves or Records(store).in_slots(slot.key))


def day_of(slot: str) -> date:
    return date.fromisoformat(slot.removeprefix(SLOTS))


class Diary:
    """The days that have been solved, each with its first result."""

    def __init__(self, records: Records) -> None:
        self._first: dict[date, Record] = {}
        for record in records.in_slots(SLOTS + "*"):
            with suppress(ValueError):  # a damaged slot names no day
                self._first.setdefault(day_of(record.slot), record)

    @property
    def solved(self) -> list[date]:
        return sorted(self._first)

    def result(self, day: date) -> Record | None:
        return self._first.get(day)

    def on_time(self, day: date) -> bool:
        record = self.result(day)
        return record is not None and record.day - day <= GRACE

    def streak(self, today: date) -> int:
        """It lasts while yesterday's board can still save it."""
        kept = list(filter(self.on_time, self._first))
        return streak(kept, today) or streak(kept, today - GRACE)

    def hangs_on_yesterday(self, today: date) -> bool:
        return self.result(today - GRACE) is None and self.on_time(today - 2 * GRACE)

    @property
    def longest_streak(self) -> int:
        days = enumerate(filter(self.on_time, self.solved))
        runs = Counter(day.toordinal() - place for place, day in days)  # the same along a run
        return max(runs.values(), default=0)
