"""The store's schema, and opening its file without doing harm."""

import hashlib
import itertools
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

# Entry n takes a store from version n to n + 1. Add to the end; never change one.
_MIGRATIONS = [
    (
        "CREATE TABLE documents (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, slot TEXT NOT NULL, place INTEGER NOT NULL,
            current INTEGER NOT NULL, board TEXT NOT NULL, category TEXT NOT NULL,
            details TEXT NOT NULL)""",
        "CREATE INDEX games_by_slot ON games (slot)",
        """CREATE TABLE progress (
            game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, cursor INTEGER NOT NULL,
            seconds REAL NOT NULL, started INTEGER NOT NULL, helped INTEGER NOT NULL,
            repeat INTEGER NOT NULL, stamp TEXT NOT NULL) WITHOUT ROWID""",
        """CREATE TABLE moves (
            game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, move TEXT NOT NULL,
            PRIMARY KEY (game, number)) WITHOUT ROWID""",
        "CREATE TABLE begun (board TEXT PRIMARY KEY) WITHOUT ROWID",
        """CREATE TABLE records (
            game TEXT PRIMARY KEY, category TEXT NOT NULL, slot TEXT NOT NULL, board TEXT NOT NULL,
            seconds REAL NOT NULL, moves INTEGER NOT NULL, par INTEGER, day TEXT NOT NULL,
            helped INTEGER NOT NULL, repeat INTEGER NOT NULL)""",
    ),
    (  # From here on a move of Net may be a mark or a what-if, which version 1 cannot replay.
        "ALTER TABLE moves ADD COLUMN seconds REAL",
        "ALTER TABLE progress ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE progress ADD COLUMN view TEXT NOT NULL DEFAULT '[]'",
    ),
    (
        "ALTER TABLE progress ADD COLUMN played_at REAL NOT NULL DEFAULT 0",
        "ALTER TABLE records ADD COLUMN restarted INTEGER NOT NULL DEFAULT 0",
        # A board from elsewhere may have come all but solved, so it sets no best time for its size.
        "UPDATE games SET category = 'net/brought' WHERE slot GLOB 'net/board/*'",
        "UPDATE records SET category = 'net/brought' WHERE slot GLOB 'net/board/*'",
        # The grade of new boards is now the level of free play.
        """INSERT INTO documents SELECT 'net/free', '{"level": ' || value || '}' FROM documents
            WHERE key = 'settings/grade' AND value IN ('"easy"', '"medium"', '"hard"')""",
        # Every document gets the form that the arcade's had.
        """UPDATE documents SET value = '{"version": 1, "content": ' || value || '}'
            WHERE key GLOB 'settings/*' OR key GLOB 'net/*'""",
        """UPDATE documents SET value = replace(value, '"packs": ', '"content": ')
            WHERE key = 'packs'""",
    ),
    (  # From here on the moves of Fifteen include each Undo and Redo.
        "ALTER TABLE records ADD COLUMN finished INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE records ADD COLUMN ended_at REAL NOT NULL DEFAULT 0",
        """CREATE TABLE solves (
            game TEXT PRIMARY KEY, board TEXT NOT NULL, log TEXT NOT NULL, times TEXT NOT NULL)""",
        # Imported documents that differ from ours wait here for the code that can merge them.
        "CREATE TABLE imported (key TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (key, value))",
        "ALTER TABLE begun ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0",
        """REPLACE INTO begun SELECT fingerprint(CAST(board AS BLOB)), 1
            FROM games JOIN progress ON game = id WHERE revealed""",
        # One switch now serves both games. Whoever had silenced either one still gets silence.
        """REPLACE INTO documents SELECT 'settings/sounds', value FROM documents
            WHERE key = 'settings/effects' AND value GLOB '*false*'""",
        "DELETE FROM documents WHERE key = 'settings/effects'",
        # Positions of Fifteen from elsewhere are ranked by size, which only their games tell.
        """UPDATE games SET category = 'fifteen/brought/' || substr(board, 1, instr(board, ':') - 1)
            WHERE slot GLOB 'fifteen/board/*'""",
        """UPDATE records SET category = coalesce(
            (SELECT category FROM games WHERE games.slot = records.slot), '')
            WHERE slot GLOB 'fifteen/board/*' AND category != ''""",
    ),
]
VERSION = len(_MIGRATIONS)
LAST_PLAUSIBLE_VERSION = 50  # a higher number in a file's header is damage, and no later release

_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR

# An error about a damaged schema quotes it, and Python then fails to decode the message.
FAILURES = sqlite3.Error, OSError, UnicodeDecodeError


class NewerError(Exception):
    pass


class DamagedError(Exception):
    pass


def fingerprint(text: str | bytes) -> str:
    """A short name for a board, by which the records know it."""
    return hashlib.sha256(text.encode() if isinstance(text, str) else text).hexdigest()[:32]


def open_file(path: Path) -> sqlite3.Connection:
    """Raises for a newer or a damaged file before a byte of it is changed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        _inspect(path)
    db = connect(path.as_uri())
    try:
        # A commit is then one append and no sync, and a kill or a power cut corrupts nothing.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def in_memory(original: sqlite3.Connection | Path | None = None) -> sqlite3.Connection:
    """A copy of a store that is open, or of a file; an empty store if that cannot be read."""
    if isinstance(original, Path):
        # A full disk has no room for the shared index, which an exclusive reader does without.
        for way in "mode=rw", "immutable=1":
            with suppress(*FAILURES), closing(connect(f"{original.as_uri()}?{way}")) as db:
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
                db.execute("SELECT * FROM sqlite_master").fetchall()
                return in_memory(db)
    elif original:
        with suppress(*FAILURES, NewerError, DamagedError):
            copy = connect(":memory:")
            original.backup(copy, progress=_give_up_if_busy)
            _check_whole(copy)
            return migrate(copy)
    return empty()


def check_version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if VERSION < version <= LAST_PLAUSIBLE_VERSION:
        raise NewerError
    return version


def empty(version: int = VERSION) -> sqlite3.Connection:
    """A new store in memory."""
    return migrate(connect(":memory:"), version)


def tables(db: sqlite3.Connection) -> list[str]:
    """The names of the tables, in the order of their making."""
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def suggests_damage(error: Exception) -> bool:
    return isinstance(error, UnicodeDecodeError) or _code(error) in _DAMAGE


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(uri: str) -> sqlite3.Connection:
    """A store in memory may be made on one thread and handed to another."""
    db = sqlite3.connect(uri, uri=True, timeout=0.5, check_same_thread=uri != ":memory:")
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def _inspect(path: Path) -> None:
    has_log, has_journal = (Path(f"{path}-{kind}").exists() for kind in ("wal", "journal"))
    try:
        if not (has_log or has_journal):  # any other reader would leave its files beside it
            with closing(connect(f"{path.as_uri()}?immutable=1")) as db, suppress(*FAILURES):
                check_version(db)
        # Only a connection that may write can roll a journal back.
        with closing(connect(f"{path.as_uri()}?mode={'rw' if has_journal else 'ro'}")) as db:
            db.execute("BEGIN")
            _check_whole(db)
    except FAILURES as error:
        if suggests_damage(error):
            raise DamagedError from error
        raise


def _check_whole(db: sqlite3.Connection) -> None:
    version = check_version(db)
    if not 0 <= version <= VERSION:
        raise DamagedError
    with closing(empty(version)) as model:
        if _schema(model) != _schema(db):
            raise DamagedError
    if db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise DamagedError


def _schema(db: sqlite3.Connection) -> set[tuple[str, ...]]:
    rows = db.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    return {tuple(sql.split()) for (sql,) in rows}


def migrate(db: sqlite3.Connection, version: int = VERSION) -> sqlite3.Connection:
    db.execute("PRAGMA foreign_keys = ON")
    if check_version(db) < version:
        db.create_function("fingerprint", 1, fingerprint)
        with db:
            db.execute("BEGIN IMMEDIATE")  # and look again: another window may have been first
            for statement in itertools.chain(*_MIGRATIONS[check_version(db) : version]):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {version}")
    return db


def _give_up_if_busy(status: int, _remaining: int, _total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("the store is locked")  # or the copy would wait for ever
