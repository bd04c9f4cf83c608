"""The packs that the player has opened, and how far each has got.

A board is solved if the records have it, wherever it was played. A pack remembers only which of its
boards have been met, so that it can be counted without reading millions of them.
"""

from __future__ import annotations

import contextlib
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from netapp.store.documents import Document
from netapp.store.records import fingerprint
from netapp.store.store import Store
from netcore import CancelledError, Pack

# Version 1 offered this pack. It stays on the shelf of a player who began it.
STARTER = Path(__file__).with_name("starter.npz")
_SEARCHED = 5000  # boards: a pack of so many is searched for solved ones in about 0.1 s


@dataclass
class Progress:
    key: str  # from the boards, so that it outlives a move of the file
    path: str  # empty for the starter pack
    title: str
    count: int
    place: int = 0  # the board last played
    met: dict[int, str] = field(default_factory=dict)  # fingerprints, by place

    @classmethod
    def read(cls, saved: dict[str, Any]) -> Progress:
        count, place = int(saved["count"]), int(saved["place"])
        met = {int(index): str(board) for index, board in saved["met"].items()}
        if not 0 <= place < count:
            raise ValueError(f"there is no board {place} among {count}")
        return cls(str(saved["key"]), str(saved["path"]), str(saved["title"]), count, place, met)

    @property
    def file(self) -> Path:
        return Path(self.path) if self.path else STARTER

    def solved(self, records: set[str]) -> set[int]:
        return {index for index, board in self.met.items() if board in records}

    def next_unsolved(self, records: set[str], start: int) -> int | None:
        """The first from `start` on, going round the end."""
        solved = self.solved(records)
        places = ((start + step) % self.count for step in range(self.count))
        return next((place for place in places if place not in solved), None)


def _merged(ours: list[dict[str, Any]], theirs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    packs = {one["key"]: one for one in ours}
    for other in theirs:
        one = packs.get(other["key"], other)
        packs[one["key"]] = one | {"met": other["met"] | one["met"]}
    return list(packs.values())


DOCUMENT = Document("packs", lambda packs: [Progress.read(one) for one in packs], merge=_merged)


class Shelf:
    """Each change reads the store afresh, so that two windows keep each other's packs."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.copies = store.path.parent / "packs"

    def all(self) -> list[Progress]:
        """The one last used comes first."""
        return DOCUMENT.read(self._store) or []

    def keep(self, progress: Progress) -> None:
        """It takes the place of any pack that its file held before."""
        others = [
            one for one in self.all() if one.key != progress.key and one.path != progress.path
        ]
        self._save([progress, *others])

    def forget(self, progress: Progress) -> None:
        self._save([one for one in self.all() if one.key != progress.key])
        if progress.file.parent == self.copies:
            with contextlib.suppress(OSError):
                progress.file.unlink()

    def adopt(self, pack: Pack, path: Path) -> Path:
        """Copies in a file that will not stay where it is, and says where it now lies."""
        if path == STARTER or path.parent == self.copies:
            return path
        self.copies.mkdir(exist_ok=True)
        copy, part = self.copies / key_of(pack), self.copies / "part"
        try:
            shutil.copyfile(path, part)
            return part.replace(copy)
        finally:
            part.unlink(missing_ok=True)

    def _save(self, packs: list[Progress]) -> None:
        DOCUMENT.write(self._store, list(map(vars, packs)))


def progress_of(
    pack: Pack,
    path: Path,
    name: str,
    shelved: list[Progress],
    solved: set[str],
    cancel: Event | None = None,
) -> Progress:
    """How far a pack has got, given the packs on the shelf and the boards that are `solved`.

    Its file may have moved, and its maker may have added, removed or reordered boards.
    """
    where = "" if path == STARTER else str(path.absolute())
    progress = Progress(key_of(pack), where, pack.title or name, len(pack))
    same = [one for one in shelved if (one.key, one.count) == (progress.key, progress.count)]
    for known in same:
        progress.place, progress.met = known.place, known.met
    editions = (one for one in shelved if one.path == where or one.title == progress.title)
    if len(pack) <= _SEARCHED or (not same and any(one.met for one in editions)):
        wanted, progress.met = solved | set(progress.met.values()), {}
        for place, board in enumerate(pack):
            if cancel and cancel.is_set():
                raise CancelledError
            if (met := fingerprint(board.id)) in wanted:
                progress.met[place] = met
    return progress


def key_of(pack: Pack) -> str:
    return fingerprint(f"{len(pack)} {pack[0].id} {pack[len(pack) // 2].id} {pack[-1].id}")
