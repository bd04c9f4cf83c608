"""Bringing two versions of the player's progress together, so that neither loses anything."""

import sqlite3
from collections.abc import Sequence

from netapp.store.database import fingerprint


def keep_unseen_moves(db: sqlite3.Connection, game_id: str, log: Sequence[str]) -> None:
    """Copies a stored game if writing `log` over it would lose moves. The copy is pushed aside."""
    query = "SELECT move FROM moves WHERE game = ? ORDER BY number"
    stored = [move for (move,) in db.execute(query, (game_id,))]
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
