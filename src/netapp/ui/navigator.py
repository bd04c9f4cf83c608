"""The root widget: a stack of screens, of which the top one shows, and what lies over it."""

import logging
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.platform import Insets
from netapp.ui import theme
from netapp.ui.keys import Key, drop_focus, focused_in, steer, typing_into
from netapp.ui.widgets.buttons import Action
from netapp.ui.widgets.layout import Picture
from netapp.ui.widgets.sheet import Sheet, Toast

_FADE = 0.14  # seconds
_log = logging.getLogger(__name__)


class Sight(Enum):
    """How much the player sees of a screen."""

    CLEAR = auto()
    UNDER_SHEET = auto()
    HIDDEN = auto()  # the window is minimised, or the phone shows another app
    AWAY = auto()  # it is not the top screen


class Stackable(Protocol):
    """What the navigator asks of `netapp.ui.app.Screen`."""

    def build(self) -> Widget: ...

    def enter(self) -> None: ...

    def leave(self) -> None: ...

    def seen(self, sight: Sight) -> None: ...

    def key(self, key: Key) -> bool: ...


Screen = TypeVar("Screen", bound=Stackable)


class Navigator(Widget, Generic[Screen]):
    def __init__(self) -> None:
        super().__init__()
        self.stack: list[Screen] = []
        self.view: Widget | None = None
        self.sheet: Sheet | None = None
        self.toast: Toast | None = None
        self.insets = Insets()
        self.animated = True
        self._hidden = False
        self._on_close: Action | None = None
        self._built_for: tuple[object, ...] = ()
        with self.canvas.after:
            self._veil = Color(0, 0, 0, 0)
            self._veil_shape = Rectangle(size=(0, 0))
        self.bind(size=self.arrange)

    @property
    def screen(self) -> Screen | None:
        return self.stack[-1] if self.stack else None

    @property
    def wide(self) -> bool:
        """Whether there is room for things side by side, rather than one under another."""
        return bool(self.width > 1.15 * self.height and self.width >= dp(560))

    @property
    def tall(self) -> bool:
        """Whether there is height to spare for wider gaps and larger pictures."""
        height = self.height - self.insets.top - self.insets.bottom
        return bool(height >= dp(640 if self.wide else 800))

    @property
    def tablet(self) -> bool:
        return bool(min(self.size) >= dp(600))

    @property
    def _format(self) -> tuple[object, ...]:
        """A screen is built anew when this changes, so it may choose a layout by hundreds of dp."""
        return self.wide, self.tall, self.width // dp(100), self.height // dp(100)

    @property
    def fading(self) -> bool:
        return bool(self._veil.a)

    def go(self, stack: list[Screen]) -> None:
        self.close_sheet()
        self.drop_toast()
        replacing = self.view is not None
        if replacing:
            self.leave()
        self.stack = stack
        self.rebuild()
        if replacing:
            self._fade_in()
        self.hide(False)
        stack[-1].enter()

    def leave(self) -> None:
        self.stack[-1].seen(Sight.AWAY)
        self.stack[-1].leave()

    def hide(self, hidden: bool) -> None:
        """The window has gone out of sight, or is back."""
        self._hidden = hidden
        self._tell_sight()

    def rebuild(self) -> None:
        self._remove(self.view)
        self.view, self._built_for = None, self._format
        # android/start-on-device reads this line, to see where a key has led.
        _log.info("Screens: %s", " > ".join(type(screen).__name__ for screen in self.stack))
        self.view = self.stack[-1].build()
        Window.clearcolor = theme.colours.paper  # the screen may have a palette of its own
        self.add_widget(self.view, index=len(self.children))
        self.arrange()

    def open_sheet(self, title: str, *content: Widget | None, on_close: Action | None) -> None:
        self.close_sheet()
        self.sheet, self._on_close = Sheet(title, *content, close=self.close_sheet), on_close
        self.add_widget(self.sheet)
        self.arrange()
        self._tell_sight()

    def close_sheet(self) -> None:
        if self.sheet:
            self._remove(self.sheet)
            self.sheet = None
            self._tell_sight()
            if self._on_close:
                self._on_close()

    def show_toast(self, text: str) -> None:
        self.drop_toast()
        self.toast = Toast(text)
        self.add_widget(self.toast)
        self.arrange()
        Clock.schedule_once(self.drop_toast, 2 + len(text) / 25)

    @property
    def typing(self) -> bool:
        """Whether a text field holds the keyboard."""
        return bool(typing_into(self.sheet or self.view))

    def key(self, key: Key) -> None:
        layer = self.sheet or self.view
        presses = key.name in ("enter", "space") and focused_in(layer)
        if self.sheet or presses or not self.stack[-1].key(key):
            steer(layer, key)
        elif key.step:  # the keyboard has gone back to the board
            drop_focus(layer)

    def arrange(self, *_: object) -> None:
        if self.view and self._built_for != self._format:
            self.rebuild()
        left, top, right, bottom = self.insets
        width, height = self.width - left - right, self.height - top - bottom
        for layer in filter(None, (self.view, self.sheet)):
            layer.pos, layer.size = (left, bottom), (width, height)
        if self.toast and self.view:
            self.toast.lie_over(self.view)

    def _tell_sight(self) -> None:
        shown = Sight.UNDER_SHEET if self.sheet else Sight.CLEAR
        self.stack[-1].seen(Sight.HIDDEN if self._hidden else shown)

    def _remove(self, layer: Widget | None) -> None:
        if layer:
            for field in typing_into(layer):
                field.focus = False
            self.remove_widget(layer)
            for widget in layer.walk(restrict=True):
                if isinstance(widget, Picture):
                    widget.discard()

    def drop_toast(self, _seconds: float = 0) -> None:
        Clock.unschedule(self.drop_toast)
        self._remove(self.toast)
        self.toast = None

    def _fade_in(self) -> None:
        if self.animated:
            Animation.cancel_all(self._veil)
            self._veil.rgba, self._veil_shape.size = (
                theme.faded(theme.colours.paper, 0.8),
                self.size,
            )
            fade = Animation(a=0, duration=_FADE)
            fade.bind(on_complete=lambda *_: setattr(self._veil_shape, "size", (0, 0)))
            fade.start(self._veil)
