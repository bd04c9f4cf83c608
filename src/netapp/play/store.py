"""The SQLite file that keeps everything, and what happens when it cannot be trusted or written.

No method raises for trouble with the file. Changes that the disk will not take are made to a copy
in memory, which answers all reads, and are offered to the disk again with each later change.
"""

import itertools
import json
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

FILE_NAME = "netapp.sqlite"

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
]
VERSION = len(_MIGRATIONS)

Change = Callable[[sqlite3.Connection], object]


class Trouble(Enum):
    DAMAGED = auto()  # the file was set aside, as `Store.set_aside`
    NEWER = auto()  # the file is left alone, and nothing is saved
    UNWRITABLE = auto()  # a full disk, most likely


class _NewerStoreError(Exception):
    pass


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.set_aside: Path | None = None
        self.troubles: list[Trouble] = []  # for the player to be told of; the teller removes them
        self.on_trouble: Callable[[], object] = lambda: None
        self._disk: sqlite3.Connection | None = None
        self._memory: sqlite3.Connection | None = None
        self._waiting: dict[Hashable, Change] = {}
        self._newer = self._failing = False
        self._flush()

    def get(self, key: str, default: Any = None) -> Any:
        """The JSON value that was `put` under that key."""
        for (text,) in self.read("SELECT value FROM documents WHERE key = ?", key):
            try:
                return json.loads(text)
            except (ValueError, TypeError, RecursionError):
                self.discard_damaged("DELETE FROM documents WHERE key = ?", key)
        return default

    def put(self, key: str, value: object) -> None:
        row = key, json.dumps(value)
        self.write(lambda db: db.execute("REPLACE INTO documents VALUES (?, ?)", row), key)

    def delete(self, key: str) -> None:
        self.write(lambda db: db.execute("DELETE FROM documents WHERE key = ?", (key,)), key)

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._reader().execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._recover(error)
            return []

    def write(self, change: Change, subject: Hashable = None) -> None:
        """Makes the change whole or not at all. It may be run again later, on another copy.

        It stands in for any earlier change with the same `subject` that still waits for the disk.
        """
        subject = subject or object()
        self._waiting.pop(subject, None)
        self._waiting[subject] = change
        if not self._flush():
            with self._copy_in_memory() as memory:
                change(memory)

    def discard_damaged(self, statement: str, *values: object) -> None:
        """Removes rows that make no sense, once a copy of the whole store has been set aside."""
        aside = self._free_name()
        with suppress(sqlite3.Error), closing(sqlite3.connect(aside)) as copy:
            self._reader().backup(copy)
            self.write(lambda db: db.execute(statement, values))
        self.set_aside = aside
        self._tell(Trouble.DAMAGED)

    def close(self) -> None:
        if self._waiting:
            self._flush()
        self._close_disk()
        self._drop_memory()

    def _reader(self) -> sqlite3.Connection:
        return self._memory or self._disk or self._copy_in_memory()

    def _flush(self, *, second_try: bool = False) -> bool:
        """Whether the disk now has every change."""
        if self._newer:
            self._waiting.clear()
            return False
        try:
            self._disk = self._disk or _open(self.path)
            with self._disk:
                self._disk.execute("BEGIN IMMEDIATE")
                _check_version(self._disk)  # a newer release may have been started beside us
                for change in self._waiting.values():
                    change(self._disk)
        except _NewerStoreError:
            self._newer = True
            self._close_disk()
            self._tell(Trouble.NEWER)
            return False
        except (sqlite3.Error, OSError) as error:
            return not second_try and self._recover(error) and self._flush(second_try=True)
        self._waiting.clear()
        self._failing = False
        self._drop_memory()
        return True

    def _recover(self, error: Exception) -> bool:
        """Whether the way is clear for a fresh store."""
        code = getattr(error, "sqlite_errorcode", None)
        kind = code and code & 0xFF
        if isinstance(error, sqlite3.Error) and kind in _DAMAGE and not self._newer:
            with suppress(OSError):
                self._move_aside()
                return True
        if not self._failing and kind != sqlite3.SQLITE_BUSY:
            self._failing = True
            self._tell(Trouble.UNWRITABLE)
        return False

    def _move_aside(self) -> None:
        self._close_disk()
        aside = self._free_name()
        self.path.rename(aside)
        for suffix in ("-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        self.set_aside = aside
        self._tell(Trouble.DAMAGED)

    def _free_name(self) -> Path:
        names = (self.path.with_name(f"damaged-{n}.sqlite") for n in itertools.count(1))
        return next(name for name in names if not name.exists())

    def _copy_in_memory(self) -> sqlite3.Connection:
        if self._memory is None:
            self._memory = sqlite3.connect(":memory:")
            if self._disk:
                with suppress(sqlite3.Error):
                    self._disk.backup(self._memory, progress=_give_up_if_busy)
            _migrate(self._memory)
        return self._memory

    def _drop_memory(self) -> None:
        if self._memory:
            self._memory.close()
        self._memory = None

    def _close_disk(self) -> None:
        if self._disk:
            self._disk.close()
        self._disk = None

    def _tell(self, trouble: Trouble) -> None:
        if trouble not in self.troubles:
            self.troubles.append(trouble)
            self.on_trouble()


# SQLITE_ERROR is a missing table or column; no code at all is a failed check, or text that is not.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        _inspect(path)
    db = sqlite3.connect(path, timeout=0.5)
    try:
        # A commit is then one append and no sync, and a kill or a power cut corrupts nothing.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def _inspect(path: Path) -> None:
    """Raises for a newer or a damaged store, without changing a byte of it."""
    if not any(Path(f"{path}{log}").exists() for log in ("-wal", "-journal")):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            _check_version(db)
    # Only a connection that may write can roll a journal back.
    mode = "rw" if Path(f"{path}-journal").exists() else "ro"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, timeout=0.5)) as db:
        if _check_version(db) < 0 or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the store fails its check")


def _check_version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise _NewerStoreError
    return version


def _migrate(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA foreign_keys = ON")
    if _check_version(db) == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for statement in itertools.chain(*_MIGRATIONS[_check_version(db) :]):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")


def _give_up_if_busy(status: int, _remaining: int, _total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("the store is locked")  # or the copy would wait for ever
