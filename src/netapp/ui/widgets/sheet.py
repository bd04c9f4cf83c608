"""What lies over a screen: a sheet that must be answered or dismissed, and a passing toast."""

from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.widgets.bars import TopBar
from netapp.ui.widgets.buttons import FINGERTIP, Action, is_cancelled, is_primary
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.scroll import Scroller
from netapp.ui.widgets.text import Text, heading


class Sheet(Widget):
    """Under the thumb on a phone, and in the middle of anything wider. A tap outside closes it."""

    def __init__(self, title: str, *content: Widget | None, close: Action) -> None:
        super().__init__()
        self._close = close
        with self.canvas.before:
            Color(0.04, 0.05, 0.08, 0.55)
            self._shade = Rectangle()
        column = Column(heading(title) if title else None, *content, padding=20 if title else 10)
        column.spacing = dp(12 if title else 0)
        self.scroller = Scroller(column)
        backdrop(self.scroller, theme.colours.paper, 24)
        backdrop(self.scroller, theme.colours.lines, 24, stroke=1)
        self.add_widget(self.scroller)
        self.bind(pos=self._arrange, size=self._arrange)
        column.bind(height=self._arrange)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not super().on_touch_down(touch) and is_primary(touch):
            touch.grab(self)
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_up(touch))
        touch.ungrab(self)
        if self.parent and not is_cancelled(touch):  # or one swipe would go back twice
            self._close()
        return True

    def _arrange(self, *_: object) -> None:
        self._shade.pos = self.x - self.width, self.y - self.height  # under the cut-outs too
        self._shade.size = 3 * self.width, 3 * self.height
        box, margin = self.scroller, dp(12)
        box.width = min(self.width - 2 * margin, dp(420))
        box.height = min(box.content.height, self.height - 2 * margin)
        y = margin if self.width < dp(600) else (self.height - box.height) / 2
        box.pos = round(self.x + (self.width - box.width) / 2), round(self.y + y)


class Toast(Row):
    """Takes the place of a screen's title, where it hides neither the board nor what is said."""

    def __init__(self, text: str) -> None:
        self.label = Text(text, 14, theme.colours.paper, align="center", wrap=True)
        super().__init__(self.label, padding=(10, 2))
        self.at_least(52)
        backdrop(self, theme.colours.ink, 16)

    def lie_over(self, view: Widget) -> None:
        bars = (part for part in view.walk(restrict=True) if isinstance(part, TopBar))
        self._bar = next(bars, view)
        self._bar.bind(pos=self._follow, size=self._follow)
        self.bind(height=self._follow)
        self._follow()

    def _follow(self, *_: object) -> None:
        left, top = self._bar.to_window(self._bar.x + dp(FINGERTIP + 4), self._bar.top - dp(4))
        self.width = self._bar.width - dp(FINGERTIP + 12)
        self.pos = round(left), round(top - self.height)
