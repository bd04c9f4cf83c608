"""JSON in the store. A document is `{"version": N, "content": …}`, whoever keeps it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from netapp.store.store import Store

Value = TypeVar("Value")

_NONSENSE = ValueError, LookupError, TypeError, AttributeError, OverflowError


@dataclass(frozen=True)
class Document(Generic[Value]):
    """`parse` turns the content into a value, and raises for content that makes no sense.

    To change the content's form, add an upgrade: entry n takes it from version n + 1 to n + 2.
    A document of a later version than ours reads as absent, and is never written over.
    """

    key: str
    parse: Callable[[Any], Value]
    upgrades: Sequence[Callable[[Any], Any]] = ()

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def read(self, store: Store) -> Value | None:
        """None if there is none, or if it makes no sense and has been set aside."""
        stored = store.get(self.key)
        if stored is None or self._is_later(stored):
            return None
        try:
            content = stored["content"]
            for upgrade in self.upgrades[checked(stored["version"], int, 1) - 1 :]:
                content = upgrade(content)
            return self.parse(content)
        except _NONSENSE:
            store.discard_damaged("DELETE FROM documents WHERE key = ?", self.key)
            return None

    def write(self, store: Store, content: object) -> None:
        if not self._is_later(store.get(self.key)):
            store.put(self.key, {"version": self.version, "content": content})

    def delete(self, store: Store) -> None:
        if not self._is_later(store.get(self.key)):
            store.delete(self.key)

    def _is_later(self, stored: object) -> bool:
        version = stored.get("version") if isinstance(stored, dict) else None
        return isinstance(version, int) and version > self.version


def checked(value: Any, kind: type[Value], least: int = 0, most: int = 10**9) -> Value:
    """For a `parse`: the value, if it is of just that type and, for a number, in that range."""
    if type(value) is not kind or (isinstance(value, int) and not least <= value <= most):
        raise ValueError(f"{value!r} is out of place")
    return value
