"""JSON in the store. A document is `{"version": N, "content": …}`, whoever keeps it."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from netapp.store.store import NONSENSE, Store

Value = TypeVar("Value")


@dataclass(frozen=True)
class Document(Generic[Value]):
    """`parse` turns the content into a value, and raises for content that makes no sense.

    To change the content's form, add an upgrade: entry n takes it from version n + 1 to n + 2.
    A document of a later version than ours reads as absent, and is never written over.

    `merge` takes our content and the content of an imported store, and returns one that holds the
    progress of both. Merging the same content again must change nothing. Without it, ours stands.
    """

    key: str
    parse: Callable[[Any], Value]
    upgrades: Sequence[Callable[[Any], Any]] = ()
    merge: Callable[[Any, Any], Any] | None = None

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def read(self, store: Store) -> Value | None:
        """None if there is none, or if it makes no sense and has been set aside."""
        stored = store.get(self.key)
        if stored is None or self._is_later(stored):
            return None
        try:
            return self.parse(self._with_imported(store, self._upgraded(stored)))
        except NONSENSE:
            store.discard_damaged("DELETE FROM documents WHERE key = ?", self.key)
            return None

    def write(self, store: Store, content: object) -> None:
        if not self._is_later(store.get(self.key)):
            store.put(self.key, {"version": self.version, "content": content})

    def delete(self, store: Store) -> None:
        if not self._is_later(store.get(self.key)):
            store.delete(self.key)

    def _upgraded(self, stored: Any) -> Any:
        content = stored["content"]
        for upgrade in self.upgrades[checked(stored["version"], int, 1, self.version) - 1 :]:
            content = upgrade(content)
        return content

    def _with_imported(self, store: Store, content: Any) -> Any:
        if not self.merge:
            return content
        for (text,) in store.read("SELECT value FROM imported WHERE key = ?", self.key):
            with suppress(*NONSENSE):  # a damaged import must not cost what is here already
                merged = json.loads(
                    json.dumps(self.merge(content, self._upgraded(json.loads(text))))
                )
                self.parse(merged)
                content = merged
            with store.transaction():
                self.write(store, content)
                store.execute("DELETE FROM imported WHERE key = ? AND value = ?", self.key, text)
        return content

    def _is_later(self, stored: object) -> bool:
        version = stored.get("version") if isinstance(stored, dict) else None
        return isinstance(version, int) and version > self.version


def checked(value: Any, kind: type[Value], least: int = 0, most: int = 10**9) -> Value:
    """For a `parse`: the value, if it is of just that type and, for a number, in that range."""
    if type(value) is not kind or (isinstance(value, int) and not least <= value <= most):
        raise ValueError(f"{value!r} is out of place")
    return value
