"""A bar for work whose length is not known."""

import math
import time

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.widgets.paint import Rounded, backdrop


class Busy(Widget):
    def __init__(self, *, still: bool) -> None:
        super().__init__(size_hint_y=None, height=dp(6))
        self._still = still
        backdrop(self, theme.colours.lines, 3)
        self._runner = Rounded(theme.colours.server, 3)
        self.canvas.add(self._runner)

    def advance(self) -> None:
        share = 0.5 if self._still else 0.5 + 0.5 * math.sin(4 * time.monotonic())
        self._runner.place(self.x + 0.7 * share * self.width, self.y, 0.3 * self.width, self.height)
