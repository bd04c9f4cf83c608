"""Switches, choices, steppers and sliders. Each shows its own value and reports a change."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.theme import faded
from netapp.ui.widgets.buttons import (
    FINGERTIP,
    Entry,
    IconButton,
    Pressable,
    is_cancelled,
    is_primary,
)
from netapp.ui.widgets.layout import Card, Column, Row, Unstyled, divider
from netapp.ui.widgets.paint import Rounded, backdrop, middle
from netapp.ui.widgets.text import Text, paragraph

Value = TypeVar("Value")


class _Lever(Widget):
    def __init__(self) -> None:
        super().__init__(size_hint=(None, None), size=(dp(46), dp(28)), pos_hint={"center_y": 0.5})
        self.on = False
        self._track = backdrop(self, theme.colours.ink, 14)
        self._knob = Rounded(theme.colours.card, 14)
        self.canvas.add(self._knob)
        self.bind(pos=lambda *_: self.show(self.on))

    def show(self, on: bool) -> None:
        self.on, colours = on, theme.colours
        self._track.colour.rgba = colours.ink if on else colours.lines
        self._knob.colour.rgba = colours.card if on else colours.soft
        side = dp(22 if on else 16)
        x = self.x + dp(32 if on else 14) - side / 2
        self._knob.place(x, middle(self)[1] - side / 2, side, side)


class Switch(Entry):
    def __init__(
        self, title: str, value: bool, on_change: Callable[[bool], object], subtitle: str = ""
    ) -> None:
        self._lever, self._on_change = _Lever(), on_change
        super().__init__(title, self._flip, subtitle, end=self._lever, card=False)
        self._lever.show(value)

    def _flip(self) -> None:
        self._lever.show(not self._lever.on)
        self._on_change(self._lever.on)


class Choice(Column, Generic[Value]):
    """Segments, of which one is chosen. With a `title` it is a line for a `group`."""

    def __init__(
        self,
        options: Mapping[Value, str],
        value: Value,
        on_change: Callable[[Value], object],
        title: str = "",
        greyed: Container[Value] = (),
    ) -> None:
        super().__init__(spacing=8, padding=(16, 12, 16, 14) if title else 0)
        self._on_change = on_change
        self._segments: dict[Value, tuple[Pressable, Text]] = {}
        colours = theme.colours
        strip = Row(spacing=0)
        backdrop(strip, theme.mixed(colours.card, colours.lines, 0.45 if title else 0.6), 14)
        for option, name in options.items():
            label = Text(name, 15, align="center")
            choose = partial(self._choose, option)
            segment = Pressable(choose, label, name=name, padding=(4, 0), fill=colours.ink)
            segment.size_hint_x, segment.enabled = max(len(name), 2) + 6, option not in greyed
            self._segments[option] = segment, label
            strip.add(segment)
        self.add(paragraph(title) if title else None, strip)
        self._show(value)

    def _choose(self, value: Value) -> None:
        self._show(value)
        self._on_change(value)

    def _show(self, value: Value) -> None:
        colours = theme.colours
        for option, (segment, label) in self._segments.items():
            segment.fill.rgba = faded(colours.ink, option == value)
            label.colour.rgba = colours.paper if option == value else colours.ink


class Stepper(Row):
    """A line with minus and plus, which step through `values`."""

    def __init__(
        self,
        title: str,
        values: Sequence[int],
        value: int,
        on_change: Callable[[int], object],
        spelled: Callable[[int], str] = str,
    ) -> None:
        self._values, self._on_change, self._spelled = values, on_change, spelled
        self._label = Text("", 17, bold=True, align="center")
        self._label.size_hint_x, self._label.width = None, dp(68)
        self._less = IconButton("minus", partial(self._step, -1), f"{title} −")
        self._more = IconButton("plus", partial(self._step, 1), f"{title} +")
        parts = paragraph(title), self._less, self._label, self._more
        super().__init__(*parts, spacing=0, padding=(16, 4, 6, 4))
        self.show(value)

    def show(self, value: int) -> None:
        self.value, self._label.text = value, self._spelled(value)
        self._less.enabled, self._more.enabled = value > self._values[0], value < self._values[-1]

    def _step(self, way: int) -> None:
        beyond = [value for value in self._values if (value - self.value) * way > 0]
        self.show(beyond[0 if way > 0 else -1])
        self._on_change(self.value)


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


def group(*lines: Widget | None) -> Card:
    """A card of controls or entries, with a rule between each two."""
    card = Card(spacing=0, padding=0)
    for line in lines:
        if line is not None:
            card.add(Row(divider(), padding=(16, 0)) if card.children else None, line)
    return card
