"""The root widget: a stack of screens, of which the top one shows, and what lies over it."""

import gc

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.platform import Insets
from netapp.screens import focus
from netapp.screens.keys import Key
from netapp.screens.screen import Screen
from netapp.widgets.buttons import Action
from netapp.widgets.sheet import Sheet, Toast
from netapp.widgets.text import font_pixels, text_width

_FADE = 0.14  # seconds


def _collect(_seconds: float) -> None:
    gc.collect()


class Navigator(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.stack: list[Screen] = []
        self.view: Widget | None = None
        self.sheet: Sheet | None = None
        self.toast: Toast | None = None
        self.insets = Insets()
        self.animated = True
        self._on_close: Action | None = None
        self._built_for = False, False
        # Widgets refer to each other, so a view that is gone keeps its textures until a collection.
        # The later one is for a view that an animation or an errand still held.
        self._collections = [Clock.create_trigger(_collect, delay) for delay in (2 * _FADE, 3)]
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
    def fading(self) -> bool:
        return bool(self._veil.a)

    def go(self, stack: list[Screen]) -> None:
        self.close_sheet()
        if self.screen and self.view:
            self.screen.leave()
            self._fade_in()
        self.stack = stack
        self.rebuild()
        stack[-1].enter()

    def rebuild(self) -> None:
        if self.view:
            for collection in self._collections:
                collection.cancel()  # one that is already due would come too early for this view
                collection()
        self._remove(self.view)
        self._built_for = self.wide, self.tall
        self.view = self.stack[-1].build()
        self.add_widget(self.view, index=len(self.children))
        self.arrange()

    def open_sheet(self, title: str, *content: Widget | None, on_close: Action | None) -> None:
        self.close_sheet()
        self.sheet, self._on_close = Sheet(title, *content, close=self.close_sheet), on_close
        self.add_widget(self.sheet)
        self.arrange()
        self.stack[-1].overlaid(True)

    def close_sheet(self) -> None:
        if self.sheet:
            self._remove(self.sheet)
            self.sheet = None
            self.stack[-1].overlaid(False)
            if self._on_close:
                self._on_close()

    def show_toast(self, text: str) -> None:
        self._drop_toast()
        self.toast = Toast(text)
        self.add_widget(self.toast)
        self.arrange()
        Clock.schedule_once(self._drop_toast, 2 + len(text) / 25)

    def key(self, key: Key) -> None:
        layer = self.sheet or self.view
        if focus.typing_into(layer):
            return
        presses = key.name in ("enter", "space") and focus.focused_in(layer)
        if self.sheet or presses or not self.stack[-1].key(key):
            focus.steer(layer, key)
        elif key.step:  # the keyboard has gone back to the board
            focus.drop(layer)

    def arrange(self, *_: object) -> None:
        if self.view and self._built_for != (self.wide, self.tall):
            self.rebuild()
        left, top, right, bottom = self.insets
        width, height = self.width - left - right, self.height - top - bottom
        for layer in filter(None, (self.view, self.sheet)):
            layer.pos, layer.size = (left, bottom), (width, height)
        if self.toast:
            wanted = text_width(self.toast.label.text, font_pixels(15)) + dp(48)
            self.toast.width = min(wanted, width - dp(32), dp(420))
            self.toast.pos = left + (width - self.toast.width) // 2, bottom + dp(84)

    def _remove(self, layer: Widget | None) -> None:
        if layer:
            for field in focus.typing_into(layer):
                field.focus = False
            self.remove_widget(layer)

    def _drop_toast(self, _seconds: float = 0) -> None:
        Clock.unschedule(self._drop_toast)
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
