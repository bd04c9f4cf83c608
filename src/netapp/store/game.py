"""One go at one board, and its rows in the store."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from typing import Any, Generic

from netapp.store.clock import Clock, today
from netapp.store.history import History, Rules, State
from netapp.store.records import checked_seconds, fingerprint
from netapp.store.store import Store


class TimedGame(Generic[State]):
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
        self.history = History(rules, board, moves, cursor)
        self.clock = Clock()
        # The clock at each move; None for one that was made elsewhere, or in a store of version 1.
        self.move_times: list[float | None] = [None] * len(self.history.moves)
        self.started = self.helped = self.repeat = False
        self.revealed = False  # it was ended by showing the solution, and leaves no record
        self.view: list[float] = []  # where the player was looking, in the game's own terms
        self.place = 0  # among the games of its slot
        self._rules = rules
        self._saved_stamp: str | None = None
        self._saved_moves = 0
        self._saved_details = ""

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
        self._saved_moves = min(self._saved_moves, self.history.cursor)
        self.history.play(move)
        self.move_times[self.history.cursor - 1 :] = [self.clock.seconds]

    @classmethod
    def load(cls, store: Store, rules: Rules[State], game_id: str) -> "TimedGame[State] | None":
        """Checked whole. None if it is gone, or was damaged and has been set aside."""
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
            moves = [str(row[1]) for row in rows[1:]]
            game = cls(rules, str(board), str(category), dict(json.loads(details)), moves, cursor)
            game.clock.stop_at(checked_seconds(seconds))
            game.move_times = [row[2] and checked_seconds(row[2]) for row in rows[1:]]
            game.view = [float(number) for number in json.loads(view)]
            game.id, game.place = game_id, int(place)
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            store.discard_damaged("DELETE FROM games WHERE id = ?", game_id)
            return None
        game.started, game.helped, game.repeat, game.revealed = map(bool, flags)
        game._saved_stamp, game._saved_moves = stamp, len(moves)
        return game

    def save(self, store: Store, slot: str) -> None:
        """Makes it the slot's current game. A solved one gets its record in the same transaction.

        Only new moves are written, as long as the row bears the stamp of our own last save. If it
        does not, another window has written there or that save failed, and all are written again.
        """
        moves, saved_moves = tuple(self.history.moves), self._saved_moves
        times = tuple(self.move_times)
        old_stamp, stamp = self._saved_stamp, secrets.token_hex(4)
        details = json.dumps(self.details)
        details_changed = details != self._saved_details
        head = self.id, slot, self.place, self.board, self.category, details
        flags = self.started, self.helped, self.repeat
        progress = self.id, self.history.cursor, self.clock.seconds, *flags, stamp
        more = self.revealed, json.dumps(self.view), time.time()
        record = self._record(slot) if self.solved and self.started and not self.revealed else None

        def change(db: sqlite3.Connection) -> None:
            found = db.execute("SELECT stamp FROM progress WHERE game = ?", (self.id,)).fetchone()
            ours = found == (old_stamp,)
            if details_changed or not ours:
                db.execute(_SAVE_HEAD, head)
            db.execute(_MAKE_CURRENT, (self.id, slot))
            db.execute(_SAVE_PROGRESS, progress + more)
            first = saved_moves if ours else 0
            db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (self.id, first))
            rows = ((self.id, n, moves[n], times[n]) for n in range(first, len(moves)))
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)
            if record:
                db.execute(_SAVE_RECORD, record)

        store.write(change, ("game", self.id))
        self._saved_stamp, self._saved_moves, self._saved_details = stamp, len(moves), details

    def _record(self, slot: str) -> tuple[object, ...]:
        result = self.clock.seconds, self.history.count, self.par, today().isoformat()
        flags = self.helped, self.repeat, self.history.restarted
        return self.id, self.category, slot, fingerprint(self.board), *result, *flags


_SAVE_HEAD = """INSERT INTO games VALUES (?, ?, ?, 1, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET details = excluded.details"""
_SAVE_PROGRESS = "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_MAKE_CURRENT = "UPDATE games SET current = (id = ?1) WHERE slot = ?2 AND current != (id = ?1)"
# The first result stands, but a par that was worked out late is still taken.
_SAVE_RECORD = """INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (game) DO UPDATE SET par = excluded.par"""
