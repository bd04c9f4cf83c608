"""Bringing two versions of the player's progress together, so that neither loses anything."""

import sqlite3
from collections.abc import Sequence

from netapp.store.database import fingerprint

_PLAIN_TABLES = "games", "progress", "moves", "solves", "imported"


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> None:
    """Adds all of their progress to ours. Doing it again changes nothing.

    `theirs` is a copy in memory, which is changed on the way.
    """
    with theirs:
        for (game_id,) in theirs.execute("SELECT id FROM games").fetchall():
            _reconcile(ours, theirs, game_id)
    for table in _PLAIN_TABLES:
        _copy(ours, theirs, table, "DO NOTHING")
    finished = theirs.execute("SELECT game FROM records WHERE finished")
    ours.executemany("DELETE FROM records WHERE game = ? AND NOT finished", finished)
    _copy(ours, theirs, "records", "DO NOTHING")
    _copy(ours, theirs, "begun", "(board) DO UPDATE SET revealed = revealed OR excluded.revealed")
    _copy(ours, theirs, "documents", "DO NOTHING")
    ours.executemany(_KEEP_DIFFERENT_DOCUMENT, theirs.execute("SELECT * FROM documents"))
    ours.execute(_ONE_CURRENT_GAME_A_SLOT)


def _reconcile(ours: sqlite3.Connection, theirs: sqlite3.Connection, game_id: str) -> None:
    """Of two versions of a game the longer stays. If they have parted ways, both do."""
    helped = "SELECT helped FROM progress WHERE game = ?"
    here = ours.execute(helped, (game_id,)).fetchone()
    finished = "SELECT 1 FROM records WHERE game = ? AND finished"
    finished_here = ours.execute(finished, (game_id,)).fetchone()
    if not (here or finished_here):
        return
    our_log, their_log = _log(ours, game_id), _log(theirs, game_id)
    if here:
        if here[0] or theirs.execute(f"{helped} AND helped", (game_id,)).fetchone():
            for db in ours, theirs:
                db.execute(_MARK_HELPED, (game_id,))
        goes_further = len(their_log) > len(our_log) and their_log[: len(our_log)] == our_log
        if goes_further and not finished_here:
            ours.execute("DELETE FROM games WHERE id = ?", (game_id,))
            return
        keep_unseen_moves(theirs, game_id, our_log)
    theirs.execute("DELETE FROM games WHERE id = ?", (game_id,))


def _copy(
    ours: sqlite3.Connection, theirs: sqlite3.Connection, table: str, on_conflict: str
) -> None:
    rows = theirs.execute(f"SELECT * FROM {table}")
    places = ", ".join("?" * len(rows.description))
    ours.executemany(f"INSERT INTO {table} VALUES ({places}) ON CONFLICT {on_conflict}", rows)


def _log(db: sqlite3.Connection, game_id: str) -> list[str]:
    query = "SELECT move FROM moves WHERE game = ? ORDER BY number"
    return [move for (move,) in db.execute(query, (game_id,))]


def keep_unseen_moves(db: sqlite3.Connection, game_id: str, log: Sequence[str]) -> None:
    """Copies a stored game if writing `log` over it would lose moves. The copy is pushed aside."""
    stored = _log(db, game_id)
    if stored == list(log[: len(stored)]):
        return
    names = {"old": game_id, "new": fingerprint(f"{game_id} {stored}")[:16]}
    for statement in (
        """INSERT OR IGNORE INTO games
            SELECT :new, slot, place - 1, 0, board, category, details FROM games WHERE id = :old""",
        """INSERT OR IGNORE INTO progress SELECT :new, cursor, seconds, started, helped, repeat,
            stamp, revealed, view, played_at FROM progress WHERE game = :old""",
        """INSERT OR IGNORE INTO moves
            SELECT :new, number, move, seconds FROM moves WHERE game = :old""",
        "UPDATE OR IGNORE records SET game = :new WHERE game = :old",
        "UPDATE OR IGNORE solves SET game = :new WHERE game = :old",
    ):
        db.execute(statement, names)


# The new stamp makes a slot that holds the game load it again.
_MARK_HELPED = "UPDATE progress SET helped = 1, stamp = stamp || '+' WHERE game = ? AND NOT helped"
# A setting that was chosen here stands. `Document.merge` takes the others in when they are read.
_KEEP_DIFFERENT_DOCUMENT = """INSERT OR IGNORE INTO imported SELECT key, ?2 FROM documents
    WHERE key = ?1 AND value != ?2 AND key NOT GLOB 'settings/*'"""
# A game that was begun comes before a board that was only dealt, and then the later one wins.
_ONE_CURRENT_GAME_A_SLOT = """UPDATE games SET current = 0 WHERE current AND id IS NOT (
    SELECT id FROM games AS rival JOIN progress ON game = id WHERE slot = games.slot AND current
    ORDER BY started DESC, played_at DESC, id LIMIT 1)"""
