"""A slider, for a range that is too long to step through."""

from collections.abc import Callable, Sequence

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.widgets.buttons import FINGERTIP, is_cancelled, is_primary
from netapp.widgets.layout import Unstyled
from netapp.widgets.paint import Rounded, middle


class Slider(Unstyled, Widget):
    """Its `values` are spread evenly along it. An upward or downward drag is left to the page."""

    def __init__(
        self, values: Sequence[int], value: int, on_change: Callable[[int], object]
    ) -> None:
        super().__init__(size_hint_y=None, height=dp(FINGERTIP))
        self._values, self._value, self._on_change = values, value, on_change
        colours = theme.colours
        self._parts = Rounded(colours.lines, 3), Rounded(colours.ink, 3), Rounded(colours.ink, 11)
        for part in self._parts:
            self.canvas.add(part)
        self.bind(pos=self._draw, size=self._draw)

    def show(self, value: int) -> None:
        self._value = value
        self._draw()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.collide_point(*touch.pos) and is_primary(touch):
            touch.grab(self)
        return False

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and abs(touch.x - touch.ox) > abs(touch.y - touch.oy):
            self._slide(touch)
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self:
            touch.ungrab(self)
            self._slide(touch)
        return False

    def _slide(self, touch: MotionEvent) -> None:
        left, length = self._track()
        share = min(max((touch.x - left) / length, 0), 1)
        value = self._values[round(share * (len(self._values) - 1))]
        if value != self._value and not (touch.ud.get("scrolled") or is_cancelled(touch)):
            self.show(value)
            self._on_change(value)

    def _track(self) -> tuple[float, float]:
        return self.x + dp(27), max(self.width - dp(54), 1)

    def _draw(self, *_: object) -> None:
        left, length = self._track()
        below = sum(value < self._value for value in self._values)
        filled = length * below / (len(self._values) - 1)
        y = middle(self)[1]
        track, fill, knob = self._parts
        track.place(left, y - dp(3), length, dp(6))
        fill.place(left, y - dp(3), filled, dp(6))
        knob.place(left + filled - dp(11), y - dp(11), dp(22), dp(22))
