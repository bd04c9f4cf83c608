"""A level's picture as a widget, and pieces of it as tiles."""

from functools import lru_cache

import numpy as np
from kivy.clock import Clock
from kivy.graphics import BorderImage, Color, InstructionGroup, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.fifteen.pictures.album import scene_of
from netapp.fifteen.pictures.easel import Easel
from netapp.widgets.paint import mask, pixel_centres


@lru_cache(maxsize=16)
def _corners(radius: int) -> Texture:
    x, y = (np.maximum(abs(axis - radius - 1) - 1, 0) for axis in pixel_centres(2 * radius + 2))
    return mask(radius - np.hypot(x, y))


def rounded_image(texture: Texture, x: float, y: float, side: int, radius: int) -> InstructionGroup:
    """The corners are painted over in the colour of the page."""
    group, place = InstructionGroup(), {"pos": (x, y), "size": (side, side)}
    group.add(Color(1, 1, 1, 1))
    group.add(Rectangle(texture=texture, **place))
    group.add(Color(*theme.colours.paper))
    group.add(BorderImage(texture=_corners(radius), border=(radius,) * 4, **place))
    return group


class PictureView(Widget):
    """The largest square that fits, which moves while `alive` is on."""

    def __init__(self, level: int) -> None:
        super().__init__(size=(0, 0))
        self.level, self.alive = level, False
        self.easel: Easel | None = None
        self.drawn = (0, 0, 0, 0)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def animate(self, alive: bool) -> None:
        self.alive = alive
        if self.easel:
            self.easel.animate(alive)

    def _draw(self, _seconds: float) -> None:
        side = int(min(self.size))
        if side < dp(24):  # not laid out yet
            return
        if not self.easel or side != self.drawn[2]:
            if self.easel:
                self.easel.animate(False)
            self.easel = Easel(scene_of(self.level), side)
            self.easel.animate(self.alive)
        x, y = (round(middle - side / 2) for middle in self.center)
        self.drawn = x, y, side, side
        self.canvas.clear()
        self.canvas.add(self.easel.fbo)
        self.canvas.add(rounded_image(self.easel.fbo.texture, x, y, side, round(dp(16))))
