"""How far along something is: bars and stars."""

import math
import time
from collections.abc import Callable

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.widgets.icons import ICONS, icon_texture
from netapp.ui.widgets.paint import Rounded, backdrop


class Bar(Widget):
    """How much is done. Anything at all shows, however large the pack."""

    def __init__(self, share: float, track: theme.Colour | None = None) -> None:
        super().__init__(size_hint_y=None, height=dp(6))
        self._share, self._done = share, Rounded(theme.colours.server, 3)
        backdrop(self, track or theme.colours.lines, 3)
        if share:
            self.canvas.add(self._done)
        self.bind(pos=self._follow, size=self._follow)

    def _follow(self, *_: object) -> None:
        self._done.place(self.x, self.y, max(self.width * self._share, self.height), self.height)


class Stars(Widget):
    """So many of three. `colours` are those of what they lie on, if that has its own."""

    def __init__(self, count: int, size: float, colours: theme.Palette | None = None) -> None:
        side, colours = round(dp(size)), colours or theme.colours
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


class Podium(Widget):
    """A result's three large stars. With `on_landing`, those that were won land one at a time."""

    _SIZES = 0.8, 1.0, 0.8
    _FALL, _APART = 0.3, 0.32  # seconds

    def __init__(
        self, count: int, size: float, on_landing: Callable[[int], object] | None = None
    ) -> None:
        side = round(dp(size))
        super().__init__(size_hint_y=None, height=side)
        self.count, self._on_landing = count, on_landing
        self._seconds = 0.0 if on_landing else math.inf
        self._landed = 0 if on_landing else count
        self._stars: list[tuple[int, Color, Rectangle]] = []  # the empty places come first
        with self.canvas:
            for places, colour in (3, theme.colours.lines), (count, theme.colours.glow):
                for place in range(places):
                    texture = icon_texture(ICONS["star"], round(side * self._SIZES[place]))
                    self._stars.append((place, Color(*colour), Rectangle(texture=texture)))
        self.bind(pos=self._draw, size=self._draw)
        if on_landing:
            Clock.schedule_interval(self._advance, 0)

    def _advance(self, seconds: float) -> bool:
        self._seconds += min(seconds, 0.05)  # a slow frame must not land two at once
        if self._on_landing and self._fallen(self._landed) == 1 and self._landed < self.count:
            self._on_landing(self._landed)
            self._landed += 1
        self._draw()
        return self._landed < self.count and self.get_root_window() is not None

    def _fallen(self, place: int) -> float:
        return min(max((self._seconds - (place + 0.5) * self._APART) / self._FALL, 0), 1)

    def _draw(self, *_: object) -> None:
        for number, (place, colour, star) in enumerate(self._stars):
            colour.a = fallen = 1 if number < 3 else self._fallen(place)
            resting = star.texture.width
            side = resting * (2.2 - 1.2 * fallen**2)
            x = self.x + self.width / 2 + (place - 1) * 1.05 * self.height
            star.size = side, side
            star.pos = round(x - side / 2), round(self.y + (resting - side) / 2)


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
