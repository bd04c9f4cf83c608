"""Vertical scrolling. Unlike Kivy's, it lets a button show its press at once, and a drag may begin
however long the finger has rested."""

import time
from collections import deque

from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Translate
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.widgets.buttons import is_primary
from netapp.ui.widgets.paint import Rounded

WHEEL = {"scrollup": 1, "scrolldown": -1}  # Kivy names them by the way that the content goes
_FRICTION = 0.05  # the share of a fling's speed that is left after a second


class _Shifted(Widget):
    """Moves its children without laying them out again."""

    def __init__(self) -> None:
        super().__init__()
        with self.canvas.before:
            PushMatrix()
            self.shift = Translate()
        with self.canvas.after:
            PopMatrix()

    def to_parent(self, x: float, y: float, relative: bool = False) -> tuple[float, float]:
        return x, y + self.shift.y

    def to_local(self, x: float, y: float, relative: bool = False) -> tuple[float, float]:
        return x, y - self.shift.y


class Scroller(StencilView):
    """Holds one widget that sets its own height, centred and at most `widest` dp wide."""

    def __init__(self, content: Widget, widest: float = 600, offset: float = 0) -> None:
        super().__init__()
        self.content, self._widest = content, dp(widest)
        self.centred = False  # when there is height to spare
        self._wanted = offset  # kept through the passes of a layout, in which heights come and go
        self._speed = 0.0
        self._trail: deque[tuple[float, float]] = deque(maxlen=5)
        self._holder = _Shifted()
        self._holder.add_widget(content)
        self.add_widget(self._holder)
        self._bar = Rounded(theme.faded(theme.colours.soft, 0.35), 2)
        self.canvas.add(self._bar)
        self.bind(pos=self._arrange, size=self._arrange)
        content.bind(height=self._arrange)

    @property
    def offset(self) -> float:
        return min(self._wanted, self._room)

    @property
    def _room(self) -> float:
        return float(max(self.content.height - self.height, 0))

    def scroll_by(self, pixels: float) -> None:
        self._wanted = min(max(self.offset + pixels, 0), self._room)
        self._holder.shift.y = round(self.offset)
        length = self.height**2 / self.content.height if self._room else 0
        y = self.y + (self.height - length) * (1 - self.offset / (self._room or 1))
        self._bar.place(self.x + self.width - dp(6), y, dp(3), length)

    def reveal(self, widget: Widget) -> None:
        """Scrolls just far enough to show a widget that lies inside."""
        above = widget.top + self.offset + dp(8) - self.top
        below = self.y - widget.y - self.offset + dp(8)
        self.scroll_by(-above if above > 0 else max(below, 0))

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if not is_primary(touch):
            self.scroll_by(WHEEL.get(touch.button, 0) * dp(64))
            return True
        touch.ud["scrolled"] = abs(self._speed) > dp(200)  # this touch only stops the fling
        self._speed = 0
        self._trail.clear()
        touch.grab(self)
        self._pass_on("on_touch_down", touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return self._pass_on("on_touch_move", touch)
        if self._room and abs(touch.y - touch.oy) > max(dp(10), abs(touch.x - touch.ox)):
            touch.ud["scrolled"] = True
        if touch.ud["scrolled"]:
            self.scroll_by(touch.y - (self._trail[-1][1] if self._trail else touch.oy))
            self._trail.append((time.monotonic(), touch.y))
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return self._pass_on("on_touch_up", touch)
        touch.ungrab(self)
        now = time.monotonic()
        recent = [(when, y) for when, y in self._trail if now - when < 0.12]
        if len(recent) > 1:
            self._speed = (touch.y - recent[0][1]) / max(now - recent[0][0], 0.016)
            Clock.unschedule(self._glide)
            Clock.schedule_interval(self._glide, 0)
        return True

    def _pass_on(self, event: str, touch: MotionEvent) -> bool:
        touch.push()
        touch.apply_transform_2d(self._holder.to_local)
        handled = self.content.dispatch(event, touch)
        touch.pop()
        return bool(handled)

    def _glide(self, seconds: float) -> bool:
        self.scroll_by(self._speed * seconds)
        self._speed *= _FRICTION**seconds
        if abs(self._speed) < dp(30) or self.offset in (0, self._room):
            self._speed = 0
        return bool(self._speed)

    def _arrange(self, *_: object) -> None:
        content, wanted = self.content, self._wanted
        content.width = min(self.width, self._widest)
        spare = max(self.height - content.height, 0) / 2 if self.centred else 0
        top = self.y + self.height - spare
        content.pos = int(self.x + (self.width - content.width) / 2), int(top - content.height)
        self.scroll_by(0)
        self._wanted = wanted
