"""A widget that turns touches into gestures."""

import math
import time

from kivy.clock import Clock
from kivy.graphics import Color, SmoothLine
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.gestures import Gesture, Gestures, Point
from netapp.ui.widgets.buttons import is_cancelled, is_primary

_RING_DELAY = 0.3  # the share of a long press that passes before its ring shows: taps show none

_kivy_move = MotionEvent.move


def _move_keeping_the_start(touch: MotionEvent, arguments: object) -> None:
    touch.dispatch_done()
    _kivy_move(touch, arguments)


# Until a touch has been dispatched, Kivy moves its starting point along with it. A flick that fits
# within one slow frame would then arrive as a tap on the next tile.
MotionEvent.move = _move_keeping_the_start


class TouchSurface(Widget):
    """A subclass overrides `gesture`. With `hold_seconds` it gets long presses too."""

    def __init__(self, hold_seconds: float | None = None) -> None:
        super().__init__()
        self.gestures = Gestures(slop=dp(12))
        self._hold_seconds = hold_seconds
        self._pressed_at = 0.0
        with self.canvas.after:
            self._ring_colour = Color(*theme.faded(theme.colours.hint, 0))
            self._ring = SmoothLine(width=dp(2.5), cap="round")

    def gesture(self, gesture: Gesture) -> None:
        raise NotImplementedError

    def click(self, button: str, at: Point) -> None:
        """A mouse button other than the left one, or the wheel."""

    def can_hold(self, at: Point) -> bool:
        return True

    def halt(self) -> bool:
        """Stops any coasting, and says whether there was some: that touch is then no tap."""
        return False

    def on_parent(self, _widget: Widget, _parent: Widget | None) -> None:
        self.gestures.cancel()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        # A quick touch may have moved on before its first event is handled: `opos` is its start.
        if not self.collide_point(*touch.opos):
            return False
        if touch.device == "mouse":  # Kivy forgets to release a button when a second is pressed
            self.gestures.cancel()
        if not is_primary(touch):
            self.click(touch.button, touch.opos)
            return True
        touch.grab(self)
        self._pressed_at = time.monotonic()
        self.gestures.down(touch.uid, touch.opos, self._pressed_at, catches=self.halt())
        if self._hold_seconds and self.can_hold(touch.opos):
            Clock.unschedule(self._watch_press)
            Clock.schedule_interval(self._watch_press, 0)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self:
            self._report(self.gestures.move(touch.uid, touch.pos, time.monotonic()))
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self:
            touch.ungrab(self)
            if is_cancelled(touch):
                self.gestures.cancel()
            self._report(self.gestures.up(touch.uid, touch.pos, time.monotonic()))
        return False

    def _report(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            if self.get_root_window():
                self.gesture(gesture)

    def _progress(self) -> float:
        return (time.monotonic() - self._pressed_at) / (self._hold_seconds or math.inf)

    def _watch_press(self, _seconds: float) -> bool:
        at, progress = self.gestures.resting_at, self._progress()
        if at and progress > _RING_DELAY:
            self._ring_colour.a = 0.9
            filled = min((progress - _RING_DELAY) / (1 - _RING_DELAY), 1)
            self._ring.circle = *at, dp(38), 0, max(360 * filled, 4)
        elif self._ring_colour.a:
            self._ring_colour.a = 0
        if at and progress >= 1:
            # A frame later: if a slow one has kept the release waiting, it was a tap.
            Clock.schedule_once(self._complete_hold)
        return at is not None

    def _complete_hold(self, _seconds: float) -> None:
        if self._progress() >= 1:
            self._report(self.gestures.hold())
