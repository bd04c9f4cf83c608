"""Working the buttons of a screen or a sheet from the keyboard."""

from kivy.uix.widget import Widget

from netapp.screens.keys import Key
from netapp.widgets.buttons import Pressable
from netapp.widgets.scroll import Scroller
from netapp.widgets.sheet import Sheet

_WAYS = {"tab": 1, "down": 1, "right": 1, "up": -1, "left": -1}
_PAGES = {"pagedown": 0.85, "pageup": -0.85}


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


def drop(root: Widget) -> None:
    if button := focused_in(root):
        button.focused = False


def typing_into(root: Widget) -> list[Widget]:
    """The text inputs that hold the keyboard."""
    return [widget for widget in root.walk(restrict=True) if getattr(widget, "focus", False)]
