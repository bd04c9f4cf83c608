"""One go at one board, and its rows in the store."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from typing import Any, Generic

from netapp.store.clock import Clock, today
from netapp.store.database import fingerprint
from netapp.store.history import Rules, SpeedHistory, State, history_of
from netapp.store.merge import keep_unseen_moves
from netapp.store.records import checked_seconds
from netapp.store.store import NONSENSE, Store


class TimedGame(Generic[State]):
    """Screens read it, and change it only through its `Slot`."""

    def __init__(
        self,
        rules: Rules[State],
        board: str,
        category: str,
        details: dict[str, Any],
        moves: Iterable[str] = (),
        cursor: int | None = None,
    ) -> None:
        self.id = secrets.token_hex(8)
        self.board = board
        self.category = category  # the table of records that it goes into
        self.details = details  # JSON of the game's own; "par" goes into the record
        self.history = history_of(rules, board, moves, cursor)
        self.clock = Clock()
        # The clock at each entry of the log; None for one made elsewhere, or in store version 1.
        self.move_times: list[float | None] = [None] * len(self.history.log)
        self.started = self.helped = self.repeat = False
        self.revealed = False  # it was ended by showing the solution, and leaves no record
        self.view: list[float] = []  # where the player was looking, in the game's own terms
        self.place = 0  # among the games of its slot
        self.stamp = ""  # changes with each save that changes more than the clock and the view
        self._rules = rules
        self._saved_entries = 0  # how much of the log is in the store already
        self._saved: tuple[object, ...] = ()
        self._own_stamps: set[str] = set()

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def solved(self) -> bool:
        return self._rules.solved(self.state)

    @property
    def par(self) -> int | None:
        par = self.details.get("par")
        return par if isinstance(par, int) else None

    def play(self, move: str) -> None:
        self.history.play(move)
        last = len(self.history.log) - 1
        self.move_times[last:] = [self.clock.seconds]
        self._saved_entries = min(self._saved_entries, last)

    def seek(self, cursor: int) -> None:
        self.history.seek(cursor)
        self.move_times += [self.clock.seconds] * (len(self.history.log) - len(self.move_times))

    @classmethod
    def load(cls, store: Store, rules: Rules[State], game_id: str) -> "TimedGame[State] | None":
        """Returns None if the game is gone, or was damaged and has been set aside."""
        # One statement, so that another window cannot write between the game and its moves.
        rows = store.read(
            """SELECT -1, board, seconds, category, details, place, cursor, view, started, helped,
                repeat, revealed, stamp FROM games JOIN progress ON game = id WHERE id = ?1
            UNION ALL SELECT number, move, seconds, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
                FROM moves WHERE game = ?1
            ORDER BY 1""",
            game_id,
        )
        if not rows:
            return None
        try:
            _, board, seconds, category, details, place, cursor, view, *flags, stamp = rows[0]
            if [row[0] for row in rows] != list(range(-1, len(rows) - 1)):
                raise ValueError("a move is missing")
            log = [str(row[1]) for row in rows[1:]]
            game = cls(rules, str(board), str(category), dict(json.loads(details)), log, cursor)
            game.clock.stop_at(checked_seconds(seconds))
            game.move_times[: len(log)] = [row[2] and checked_seconds(row[2]) for row in rows[1:]]
            game.view = [float(number) for number in json.loads(view)]
            game.id, game.place = game_id, int(place)
        except NONSENSE:
            store.discard_damaged("DELETE FROM games WHERE id = ?", game_id)
            return None
        game.started, game.helped, game.repeat, game.revealed = map(bool, flags)
        game.stamp, game._saved_entries, game._saved = stamp, len(log), game._summary()
        game._own_stamps = {stamp}
        return game

    def save_clock(self, store: Store, slot: str) -> None:
        """Saves the clock and the view. If more than those has changed, it saves everything."""
        if self._saved != self._summary() or self._saved_entries != len(self.history.log):
            self.save(store, slot)
            return
        values = self.clock.seconds, json.dumps(self.view), time.time(), self.id, self.stamp
        store.write(lambda db: db.execute(_SAVE_CLOCK, values), ("clock", self.id))

    def save(self, store: Store, slot: str, *, abandoned: bool = False) -> None:
        """Makes it the slot's current game. A solved one gets its record in the same transaction.

        Only new moves are written, as long as the row bears the stamp of our last save. If it
        does not, that save failed or another window has written there, and all are written again.
        """
        log, times, saved = tuple(self.history.log), tuple(self.move_times), self._saved_entries
        old_stamp, stamp, summary = self.stamp, secrets.token_hex(4), self._summary()
        details_changed = summary[:1] != self._saved[:1]
        head = self.id, slot, self.place, self.board, self.category, summary[0]
        flags = self.started, self.helped, self.repeat
        progress = self.id, self.history.cursor, self.clock.seconds, *flags, stamp
        more = self.revealed, json.dumps(self.view), time.time()
        results = self._results(slot, abandoned)

        def change(db: sqlite3.Connection) -> None:
            row = db.execute("SELECT stamp FROM progress WHERE game = ?", (self.id,)).fetchone()
            up_to_date = row == (old_stamp,)
            if row and row[0] not in self._own_stamps:
                keep_unseen_moves(db, self.id, log)
            if details_changed or not up_to_date:
                db.execute(_SAVE_HEAD, head)
            db.execute(_MAKE_CURRENT, (self.id, slot))
            db.execute(_SAVE_PROGRESS, progress + more)
            first = saved if up_to_date else 0
            db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (self.id, first))
            rows = ((self.id, n, log[n], times[n]) for n in range(first, len(log)))
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
            # It is in play again, so it no longer counts as abandoned.
            db.execute("DELETE FROM records WHERE game = ? AND NOT finished", (self.id,))
            for statement, values in results:
                db.execute(statement, values)

        self._own_stamps.add(stamp)
        store.write(change, ("game", self.id))
        self.stamp, self._saved_entries, self._saved = stamp, len(log), summary

    def _summary(self) -> tuple[object, ...]:
        """All that can change, apart from the moves, the clock and the view."""
        return json.dumps(self.details), self.history.cursor, self.started, self.helped

    def _results(self, slot: str, abandoned: bool) -> list[tuple[str, tuple[object, ...]]]:
        """The statements that write its record and its solve, if it has them."""
        history, solved = self.history, self.solved
        for_speed = isinstance(history, SpeedHistory) and bool(self.category)
        if not self.started or self.revealed or not (solved or (abandoned and for_speed)):
            return []
        where = self.id, self.category, slot, fingerprint(self.board)
        result = self.clock.seconds, history.count, self.par, today().isoformat()
        flags = self.helped, self.repeat, history.restarted, solved
        record = _SAVE_RECORD, (*where, *result, *flags, time.time())
        if not (solved and for_speed):
            return [record]
        times = [seconds and round(seconds, 3) for seconds in self.move_times]
        lists = (json.dumps(one, separators=(",", ":")) for one in (history.log, times))
        return [record, (_SAVE_SOLVE, (self.id, self.board, *lists))]


_SAVE_HEAD = """INSERT INTO games VALUES (?, ?, ?, 1, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET details = excluded.details"""
_SAVE_PROGRESS = "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_SAVE_CLOCK = """UPDATE progress SET seconds = ?, view = ?, played_at = ?
    WHERE game = ? AND stamp = ?"""
_MAKE_CURRENT = "UPDATE games SET current = (id = ?1) WHERE slot = ?2 AND current != (id = ?1)"
# The first result stands, but a par that was worked out late is still taken.
_SAVE_RECORD = """INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (game) DO UPDATE SET par = excluded.par"""
_SAVE_SOLVE = "INSERT OR IGNORE INTO solves VALUES (?, ?, ?, ?)"
