"""Keys by their place on the keyboard, whatever the layout and Caps Lock."""

from collections.abc import Collection
from string import ascii_lowercase
from typing import NamedTuple

_ESCAPE = 27  # the key code that Kivy also gives to Android's Back

SCANCODES = {
    **{name: code for code, name in enumerate(ascii_lowercase + "1234567890", 4)},
    "enter": 40,
    "escape": 41,
    "backspace": 42,
    "tab": 43,
    "space": 44,
    "minus": 45,
    "plus": 46,
    "f1": 58,
    "pageup": 75,
    "pagedown": 78,
    "right": 79,
    "left": 80,
    "down": 81,
    "up": 82,
}
_NAMES = {code: name for name, code in SCANCODES.items()} | {86: "minus", 87: "plus", 88: "enter"}
_WASD = {"w": "up", "a": "left", "s": "down", "d": "right"}
_STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


class Key(NamedTuple):
    name: str  # one of SCANCODES, or ""
    ctrl: bool = False
    shift: bool = False

    @classmethod
    def of(cls, keycode: int, scancode: int, modifiers: Collection[str]) -> "Key":
        name = "escape" if keycode == _ESCAPE else _NAMES.get(scancode, "")
        if "alt" in modifiers:  # those belong to the window manager
            name = ""
        return cls(name, "ctrl" in modifiers or "meta" in modifiers, "shift" in modifiers)

    @property
    def step(self) -> tuple[int, int] | None:
        """For an arrow or one of W A S D: where it points, with y downwards."""
        return None if self.ctrl else _STEPS.get(_WASD.get(self.name, self.name))
