"""Finished games, and what is worked out from them."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Any, Generic

from netapp.store.database import fingerprint as fingerprint
from netapp.store.history import Rules, SpeedHistory, State
from netapp.store.store import NONSENSE, Store

_IN_ORDER = "ORDER BY ended_at, day, rowid"  # before store version 4, only the day was kept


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
    finished: bool = True  # False for a game under `SpeedRules` that was abandoned

    @property
    def ranked(self) -> bool:
        return self.finished and not (self.helped or self.repeat)

    @property
    def stars(self) -> int:
        """One for finishing, one for no hints, and one more for par without a restart."""
        on_par = self.par is not None and self.moves <= self.par and not self.restarted
        return 1 if self.helped else 2 + on_par


@dataclass(frozen=True)
class Solve(Generic[State]):
    """A finished solve as it was played."""

    board: str
    log: list[str]  # each move, and each RESTART, UNDO and REDO
    times: list[float | None]  # the clock at each entry of the log
    states: list[State]  # the start, and then the state after each entry


class Table:
    """The records of one category, oldest first."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        ranked = [record for record in records if record.ranked]
        self.ranking = sorted(ranked, key=lambda record: record.seconds)
        attempts = [record for record in records if not (record.helped or record.repeat)]
        self._times = [record.seconds if record.finished else math.inf for record in attempts]

    @property
    def best(self) -> Record | None:
        return self.ranking[0] if self.ranking else None

    def rank(self, game: str) -> int | None:
        """From 1; None for a game that is not ranked."""
        return next((n for n, record in enumerate(self.ranking, 1) if record.game == game), None)

    def average(self, last: int, *, trimmed: bool = False) -> float | None:
        """The mean time of the last so many first goes without help, once there are that many.

        A `trimmed` one leaves out the best and the worst twentieth, rounded up, as speed-solvers
        do. An abandoned game is the worst of all, and makes the mean infinite if it is left in.
        """
        return _mean(self._times[-last:], trimmed) if len(self._times) >= last else None

    def best_average(self, last: int, *, trimmed: bool = False) -> float | None:
        """The lowest that `average` has ever been."""
        ends = range(last, len(self._times) + 1)
        return min((_mean(self._times[end - last : end], trimmed) for end in ends), default=None)


def _mean(times: list[float], trimmed: bool) -> float:
    cut = math.ceil(len(times) / 20) if trimmed else 0
    return fmean(sorted(times)[cut : len(times) - cut])


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store

    def categories(self) -> list[str]:
        rows = self._store.read("SELECT DISTINCT category FROM records ORDER BY category")
        return [str(category) for (category,) in rows if category]

    def table(self, category: str) -> Table:
        rows = self._store.read(f"SELECT * FROM records WHERE category = ? {_IN_ORDER}", category)
        return Table([record for row in rows if (record := self._checked(row))])

    def in_slots(self, pattern: str) -> list[Record]:
        """The finished games of the slots that match a GLOB pattern, oldest first."""
        query = f"SELECT * FROM records WHERE slot GLOB ? AND finished {_IN_ORDER}"
        rows = self._store.read(query, pattern)
        return [record for row in rows if (record := self._checked(row))]

    def solve(self, game_id: str, rules: Rules[State]) -> Solve[State] | None:
        """Returns None for a game that was abandoned, or finished before moves were kept."""
        query = "SELECT board, log, times FROM solves WHERE game = ?"
        for board, log, times in self._store.read(query, game_id):
            try:
                history = SpeedHistory(rules, board)
                solve = Solve(board, history.log, [], [history.start])
                for entry, seconds in zip(json.loads(log), json.loads(times), strict=True):
                    history.play(entry)
                    solve.times.append(seconds and checked_seconds(seconds))
                    solve.states.append(history.state)
                return solve
            except NONSENSE:
                self._store.discard_damaged("DELETE FROM solves WHERE game = ?", game_id)
        return None

    def delete(self, record: Record) -> None:
        """Takes it out of its table. The board stays solved, so no star or streak is lost."""
        self._store.execute("UPDATE records SET category = '' WHERE game = ?", record.game)

    def solved_boards(self) -> set[str]:
        """The `fingerprint` of each board that was ever solved."""
        return {board for (board,) in self._store.read("SELECT board FROM records WHERE finished")}

    def _checked(self, row: tuple[Any, ...]) -> Record | None:
        try:
            game, category, slot, board, seconds, moves, par, day, *flags, _ended_at = row
            counts = checked_seconds(seconds), int(moves), None if par is None else int(par)
            helped, repeat, restarted, finished = map(bool, flags)
            place, when = (game, category, str(slot), board), date.fromisoformat(day)
            return Record(*place, *counts, when, helped, repeat, restarted, finished)
        except NONSENSE:
            self._store.discard_damaged("DELETE FROM records WHERE game = ?", row[0])
            return None


def checked_seconds(seconds: float) -> float:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"{seconds} is not a time")
    return seconds


def streak(days: Iterable[date], today: date) -> int:
    """Days in a row up to today, or up to yesterday while today is still to be played."""
    played = set(days)
    last = today if today in played else today - timedelta(1)
    return next(n for n in range(len(played) + 1) if last - timedelta(n) not in played)
