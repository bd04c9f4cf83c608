"""The SQLite file that keeps everything, and what happens when it cannot be trusted or written.

No method raises for trouble with the file. Changes that the disk will not take are made to a copy
in memory, which answers all reads, and are offered to the disk again with each later change.
"""

import itertools
import json
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from netapp.store import database
from netapp.store.database import FAILURES, DamagedError, NewerError
from netapp.store.salvage import NotAStoreError, image_of, salvage

FILE_NAME = "netapp.sqlite"

Change = Callable[[sqlite3.Connection], object]

# What the code that reads a row or a document raises if its content makes no sense.
NONSENSE = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError


class Trouble(Enum):
    DAMAGED = auto()  # what could be read was kept, and the file set aside as `Store.set_aside`
    NEWER = auto()  # the file is left alone, and nothing is saved
    UNWRITABLE = auto()  # a full disk, most likely


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.set_aside: Path | None = None
        self.troubles: list[Trouble] = []  # for the player to be told of; the teller removes them
        self.on_trouble: Callable[[], object] = lambda: None
        self._disk: sqlite3.Connection | None = None
        self._memory: sqlite3.Connection | None = None
        self._waiting: dict[Hashable, Change] = {}
        self._held: list[Change] | None = None  # the changes of an open transaction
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
        for _attempt in range(2):
            with suppress(*FAILURES):
                return self._reader().execute(query, values).fetchall()
            self._close_disk()  # opening it again checks it, and salvages it if it is damaged
            self._flush()
        return []

    def write(self, change: Change, subject: Hashable = None) -> None:
        """Makes the change whole or not at all. It may be run again later, on another copy.

        It stands in for any earlier change with the same `subject` that still waits for the disk.
        """
        subject = subject or object()
        self._waiting.pop(subject, None)
        with self.transaction() as changes:
            self._waiting[subject] = change
            changes.append(change)

    def execute(self, statement: str, *values: object) -> None:
        """Writes a change that is one statement."""
        self.write(lambda db: db.execute(statement, values))

    @property
    def in_transaction(self) -> bool:
        return self._held is not None

    @contextmanager
    def transaction(self) -> Iterator[list[Change]]:
        """Saves the changes made within it all together. Reads see them only after its end."""
        if self._held is not None:
            yield self._held
            return
        changes = self._held = []
        try:
            yield changes
        finally:
            self._held = None
            if changes and not self._flush():
                with self._copy_in_memory() as memory:
                    for change in changes:
                        change(memory)

    def discard_damaged(self, statement: str, *values: object) -> None:
        """Removes rows that make no sense, once a copy of the whole store has been set aside."""
        aside = self._free_name()
        with suppress(*FAILURES), closing(sqlite3.connect(aside)) as copy:
            self._reader().backup(copy)
            self.execute(statement, *values)
        self.set_aside = aside
        self._tell(Trouble.DAMAGED)

    def image(self) -> bytes:
        """The whole store as the bytes of one file, with the changes that wait for the disk."""
        with closing(database.connect(":memory:")) as copy:
            self._reader().backup(copy)
            return copy.serialize()

    def checkpoint(self) -> None:
        """Moves the write-ahead log into the main file, so that a backup of that file is whole."""
        if self._disk:
            with suppress(*FAILURES):
                self._disk.execute("PRAGMA wal_checkpoint(TRUNCATE)")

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
            self._disk = self._disk or self._open()
            with self._disk:
                self._disk.execute("BEGIN IMMEDIATE")
                database.check_version(self._disk)  # a newer release may be running beside us
                for change in self._waiting.values():
                    change(self._disk)
        except NewerError:
            self._newer = True
            self._close_disk()
            self._tell(Trouble.NEWER)
            return False
        except (*FAILURES, DamagedError) as error:
            if database.suggests_damage(error) and not second_try:
                self._close_disk()
                return self._flush(second_try=True)
            if not self._failing and not database.is_busy(error):
                self._failing = True
                self._tell(Trouble.UNWRITABLE)
            return False
        self._waiting.clear()
        self._failing = False
        self._drop_memory()
        return True

    def _open(self) -> sqlite3.Connection:
        try:
            return database.open_file(self.path)
        except DamagedError:
            self._salvage()
            return database.open_file(self.path)

    def _salvage(self) -> None:
        """The damaged file is set aside only when its successor is complete."""
        successor, aside = self.path.with_name("salvaged.part"), self._free_name()
        try:
            rescued = salvage(image_of(self.path))
        except (NotAStoreError, NewerError, sqlite3.DatabaseError):
            rescued = database.empty()
        successor.unlink(missing_ok=True)
        with closing(rescued), closing(sqlite3.connect(successor)) as file:
            rescued.backup(file)
        self.path.rename(aside)
        for suffix in ("-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        successor.rename(self.path)
        self.set_aside = aside
        self._tell(Trouble.DAMAGED)

    def _free_name(self) -> Path:
        names = (self.path.with_name(f"damaged-{n}.sqlite") for n in itertools.count(1))
        return next(name for name in names if not name.exists())

    def _copy_in_memory(self) -> sqlite3.Connection:
        if self._memory is None:
            self._memory = database.in_memory(None if self._newer else self._disk or self.path)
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
