"""Which board a day has, and which days have been solved. No Kivy here."""

from datetime import date, timedelta
from functools import cache

from netapp.modes.puzzles import Puzzle, listed, puzzle_in
from netapp.net.rules import RULES, NetState
from netapp.play.records import Record, Records, streak
from netapp.play.slot import Slot
from netapp.play.store import Store

FIRST_DAY = date(2027, 1, 1)
SLOTS = "net/daily/"  # and the day; its tables of records have a level there instead
GRACE = timedelta(1)  # a board that is solved by the end of the next day keeps the streak


@cache
def _listed() -> dict[date, Puzzle]:
    """The calendar, and before it the last days of 2026, with the boards of release 1."""
    return {date.fromisoformat(row["day"]): puzzle_in(row) for row in listed("dailies.tsv")}


def puzzle_of(day: date) -> Puzzle:
    """The list holds whole weeks, so when it begins again each weekday keeps its level."""
    puzzles = _listed()
    length = max(puzzles) - FIRST_DAY + timedelta(1)
    return puzzles.get(day) or puzzles[FIRST_DAY + (day - FIRST_DAY) % length]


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
        solved = records.in_slots(SLOTS + "*")
        self._first = {record.slot: record for record in reversed(solved)}

    def result(self, day: date) -> Record | None:
        return self._first.get(f"{SLOTS}{day}")

    def on_time(self, day: date) -> bool:
        record = self.result(day)
        return record is not None and record.day <= day + GRACE

    def streak(self, today: date) -> int:
        recent = (today - timedelta(back) for back in range(len(self._first) + 1))
        return streak(filter(self.on_time, recent), today)
