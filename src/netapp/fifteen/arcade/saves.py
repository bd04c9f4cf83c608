"""The arcade's documents in the store. Each carries the version of its form."""

from collections.abc import Callable
from typing import Any, TypeVar

from netapp.fifteen.rules import SLOTS
from netapp.play.store import Store

VERSION = 1
Value = TypeVar("Value")


def write(store: Store, name: str, content: object) -> None:
    store.put(SLOTS + name, {"version": VERSION, "content": content})


def read(store: Store, name: str, parse: Callable[[Any], Value]) -> Value | None:
    """None if there is no such document, or if it makes no sense and has been set aside."""
    document = store.get(SLOTS + name)
    if document is None:
        return None
    try:
        if document["version"] != VERSION:
            raise ValueError("an unknown version")
        return parse(document["content"])
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        store.discard_damaged("DELETE FROM documents WHERE key = ?", SLOTS + name)
        return None


def delete(store: Store, name: str) -> None:
    store.delete(SLOTS + name)


def checked(value: Any, kind: type[Value], least: int = 0, most: int = 10**9) -> Value:
    if type(value) is not kind or (isinstance(value, int) and not least <= value <= most):
        raise ValueError(f"{value!r} is out of place")
    return value
