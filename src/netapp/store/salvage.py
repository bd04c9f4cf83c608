"""Reading every row that can still be read from a store's file, which may be damaged or foreign.

The first page of the file holds its header and its schema. It is replaced by a sound one of our
own making, so no damage there hides a table, and nothing that a stranger put there is ever run.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from netapp.store import database
from netapp.store.database import FAILURES, LAST_PLAUSIBLE_VERSION, VERSION, NewerError

_PAGE = 4096  # bytes: SQLite's default, which every store has
_HEADER = 100
_PAGE_COUNT, _USER_VERSION = slice(28, 32), slice(60, 64)  # within the header
_SMALLEST_ROW = 8  # bytes, by which a tree whose pages form a loop is cut short
_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float | int}


class NotAStoreError(ValueError):
    pass


def image_of(path: Path) -> bytes:
    """The bytes of a store's file, with the changes in its write-ahead log if those can be read."""
    logged = b""
    if Path(f"{path}-wal").exists():
        with suppress(*FAILURES), closing(database.connect(f"{path.as_uri()}?mode=ro")) as db:
            db.execute("PRAGMA writable_schema = ON")  # which overlooks a damaged schema
            logged = db.serialize()  # as many pages as the header claims, which may be too few
    return logged + path.read_bytes()[len(logged) :]


def salvage(image: bytes) -> sqlite3.Connection:
    """Returns a sound store in memory, of the current version, with the rows that were read."""
    claimed = int.from_bytes(image[_USER_VERSION])
    with closing(database.empty()) as model, closing(_open(model, _HEADER, image)) as damaged:
        schema = list(_rows(damaged, "sqlite_master", "rowid", len(image)))
    version = _version_of({row[4] for row in schema}, claimed)
    if VERSION < claimed <= LAST_PLAUSIBLE_VERSION:
        raise NewerError
    with closing(database.empty(version)) as model:
        model.execute("PRAGMA writable_schema = ON")
        with model:
            roots = [(row[3], row[1]) for row in schema if isinstance(row[3], int)]
            model.executemany("UPDATE sqlite_master SET rootpage = ? WHERE name = ?", roots)
        mended = _open(model, _PAGE, image)
    saved = database.empty(version)
    with closing(mended), saved:
        for table in database.tables(saved):  # games come before the rows that refer to them
            _copy(table, mended, saved, len(image))
    return database.migrate(saved)


def _version_of(statements: set[object], claimed: int) -> int:
    """The version whose schema differs least from what was found. The header breaks a tie."""
    differences = {}
    for version in range(1, VERSION + 1):
        with closing(database.empty(version)) as model:
            expected = {sql for (sql,) in model.execute("SELECT sql FROM sqlite_master") if sql}
        if expected & statements or (version == claimed and not statements):
            differences[version] = len(expected ^ statements), version != claimed
    if not differences:
        raise NotAStoreError
    return min(differences, key=differences.__getitem__)


def _open(model: sqlite3.Connection, length: int, image: bytes) -> sqlite3.Connection:
    """Opens the image with that many bytes at its start replaced by the model's."""
    mended = bytearray(model.serialize()[:length] + image[length:])
    mended += bytes(-len(mended) % _PAGE)
    mended[_PAGE_COUNT] = (len(mended) // _PAGE).to_bytes(4)
    db = database.connect(":memory:")
    db.deserialize(mended)
    db.execute("PRAGMA writable_schema = ON")
    return db


def _copy(table: str, source: sqlite3.Connection, target: sqlite3.Connection, size: int) -> None:
    columns = target.execute(f"PRAGMA table_info({table})").fetchall()
    types = [_TYPES[column[2]] | None for column in columns]
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    try:
        target.execute(f"SELECT rowid FROM {table}")
        key = "rowid"
    except sqlite3.OperationalError:
        key = ", ".join(column[1] for column in columns if column[5])
    for row in _rows(source, table, key, size):
        if all(map(isinstance, row, types)):
            with suppress(sqlite3.IntegrityError):  # the game that it belongs to is lost
                target.execute(insert, row)


def _rows(db: sqlite3.Connection, table: str, key: str, size: int) -> Iterator[tuple[Any, ...]]:
    """Reads forwards. If damage stops that, it reads by number, and then backwards from the end."""
    most = size // _SMALLEST_ROW
    rows, whole = _until_damage(db, f"SELECT * FROM {table} ORDER BY {key}", most)
    yield from rows
    if whole:
        return
    if key == "rowid":
        for number in range(len(rows), min(most, len(rows) + 50_000)):
            with suppress(*FAILURES):
                yield from db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,))
    backwards = f"SELECT * FROM {table} ORDER BY {key.replace(',', ' DESC,')} DESC"
    yield from reversed(_until_damage(db, backwards, most)[0])


def _until_damage(db: sqlite3.Connection, query: str, most: int) -> tuple[list[Any], bool]:
    """The rows that the query gives, and whether it came to its end."""
    rows: list[Any] = []
    with suppress(*FAILURES, MemoryError):  # a damaged row may claim any length
        rows.extend(db.execute(f"{query} LIMIT {most}"))
        return rows, True
    with suppress(*FAILURES, MemoryError):  # Python reads ahead, and so drops the last good row
        rows.extend(db.execute(f"{query} LIMIT 1 OFFSET {len(rows)}"))
    return rows, False
