"""Keys by their place, whatever the layout and Caps Lock, and working buttons with them."""

from collections.abc import Collection
from string import ascii_lowercase
from typing import NamedTuple

from kivy.uix.widget import Widget

from netapp.ui.widgets.buttons import Pressable
from netapp.ui.widgets.scroll import Scroller
from netapp.ui.widgets.sheet import Sheet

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
_WAYS = {"tab": 1, "down": 1, "right": 1, "up": -1, "left": -1}
_PAGES = {"pagedown": 0.85, "pageup": -0.85}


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


def steer(root: Widget, key: Key) -> None:
    """Tab and the arrows move the focus, Enter and Space press, and the page keys scroll."""
    widgets = list(root.walk(restrict=True))
    buttons = [widget for widget in widgets if isinstance(widget, Pressable)]
    scrollers = [widget for widget in widgets if isinstance(widget, Scroller)]
    focused = focused_in(root)
    if key.name in ("enter", "space") and focused and focused.enabled:
        focused.action()
    elif key.name == "enter" and isinstance(root, Sheet) and len(buttons) == 1:
        buttons[0].action()
    elif key.name in _PAGES and scrollers:
        scrollers[0].scroll_by(_PAGES[key.name] * scrollers[0].height)
    elif key.name in _WAYS and buttons:
        way = -1 if key.shift else _WAYS[key.name]
        chosen = buttons[(buttons.index(focused) + way) % len(buttons) if focused else min(way, 0)]
        for button in buttons:
            button.focused = button is chosen
        for scroller in scrollers:
            if chosen in scroller.walk(restrict=True):
                scroller.reveal(chosen)


def focused_in(root: Widget) -> Pressable | None:
    buttons = (widget for widget in root.walk(restrict=True) if isinstance(widget, Pressable))
    return next((button for button in buttons if button.focused), None)


def drop_focus(root: Widget) -> None:
    if button := focused_in(root):
        button.focused = False


def typing_into(root: Widget) -> list[Widget]:
    """The text inputs that hold the keyboard."""
    return [widget for widget in root.walk(restrict=True) if getattr(widget, "focus", False)]
