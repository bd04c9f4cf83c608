"""How far along something is: bars and stars."""

import math
import time

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.widgets.icons import ICONS, icon_texture
from netapp.ui.widgets.paint import Rounded, backdrop


class Bar(Widget):
    """How much is done. Anything at all shows, however large the pack."""

    def __init__(self, share: float) -> None:
        super().__init__(size_hint_y=None, height=dp(6))
        self._share, self._done = share, Rounded(theme.colours.server, 3)
        backdrop(self, theme.colours.lines, 3)
        if share:
            self.canvas.add(self._done)
        self.bind(pos=self._follow, size=self._follow)

    def _follow(self, *_: object) -> None:
        self._done.place(self.x, self.y, max(self.width * self._share, self.height), self.height)


class Stars(Widget):
    """So many of three."""

    def __init__(self, count: int, size: float) -> None:
        side, colours = round(dp(size)), theme.colours
        super().__init__(size_hint=(None, None), size=(3 * side, side))
        self.pos_hint = {"center_x": 0.5, "center_y": 0.5}
        self.count, self._stars = count, []
        with self.canvas:
            for place in range(3):
                Color(*(colours.glow if place < count else colours.lines))
                self._stars.append(
                    Rectangle(texture=icon_texture(ICONS["star"], side), size=(side, side))
                )
        self.bind(pos=self._follow)

    def _follow(self, *_: object) -> None:
        for place, star in enumerate(self._stars):
            star.pos = round(self.x + place * self.height), round(self.y)


class Busy(Widget):
    """For work whose length is not known."""

    def __init__(self, *, still: bool) -> None:
        super().__init__(size_hint_y=None, height=dp(6))
        self._still = still
        backdrop(self, theme.colours.lines, 3)
        self._runner = Rounded(theme.colours.server, 3)
        self.canvas.add(self._runner)

    def advance(self) -> None:
        share = 0.5 if self._still else 0.5 + 0.5 * math.sin(4 * time.monotonic())
        self._runner.place(self.x + 0.7 * share * self.width, self.y, 0.3 * self.width, self.height)
