"""What the player has chosen. Each setting is a document of its own in the store."""

from dataclasses import dataclass, fields, replace
from typing import Any

from netapp.store.documents import Document
from netapp.store.store import Store

HOLD_MS = tuple(range(200, 801, 50))
CHOICES: dict[str, tuple[object, ...]] = {
    "theme": ("system", "light", "dark"),
    "language": ("system", "en", "ru"),
    "faults": ("off", "locked", "always"),
    "hold_ms": HOLD_MS,
    "fifteen_follows": ("press", "drag", "hover"),
    "fifteen_colours": ("none", "rows", "fringe"),
}
_STORED_AS = {"faults": "marks", "arcade_hard": "arcade_1996"}  # as release 1 named them


@dataclass(frozen=True)
class Settings:
    theme: str = "system"
    language: str = "system"
    reduced_motion: bool = False
    show_clock: bool = True
    sounds: bool = True
    vibration: bool = True
    hold_ms: int = 350
    # Net
    faults: str = "locked"  # when loops and islands are shown
    tap_clockwise: bool = True
    point_to_turn: bool = False
    lock_on_leaving: bool = False
    turn_forced: bool = False
    tint_groups: bool = False
    thinking_tools: bool = False  # marks and what-ifs on every board, and not only the hard ones
    taught: bool = False
    # Fifteen
    music: bool = True
    arcade_hard: bool = False
    immortal: bool = False
    fifteen_size: str = "4x4"
    system_size: str = ""  # of the system that was last edited
    fifteen_follows: str = "drag"
    fifteen_colours: str = "none"
    player_name: str = ""

    @classmethod
    def load(cls, store: Store) -> "Settings":
        """A value that this release does not know reads as the default, and stays in the store."""
        known: dict[str, Any] = {}
        for field in fields(cls):
            value = _document(field.name).read(store)
            if type(value) is type(field.default) and value in CHOICES.get(field.name, [value]):
                known[field.name] = value
        return cls(**known)

    def changed(self, store: Store, **changes: Any) -> "Settings":
        settings = replace(self, **changes)
        for name, value in changes.items():
            _document(name).write(store, value)
        return settings


def _document(setting: str) -> Document[Any]:
    return Document(f"settings/{_STORED_AS.get(setting, setting)}", lambda value: value)
