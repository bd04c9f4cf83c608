"""Line icons on a grid of 24 by 24, with y downwards."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.theme import Colour
from netapp.ui.widgets.paint import mask, middle, pixel_centres

Stroke = tuple[float, ...]  # x, y, x, y...


class Glyph(NamedTuple):
    strokes: tuple[Stroke, ...]
    filled: bool = False


def glyph(*strokes: Stroke, filled: bool = False) -> Glyph:
    return Glyph(strokes, filled)


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Stroke:
    """Degrees run clockwise from the east."""
    angles = np.radians(np.linspace(start, end, 2 + int(abs(end - start)) // 15))
    return tuple(v for a in angles for v in (x + radius * math.cos(a), y + radius * math.sin(a)))


def box(left: float, top: float, right: float, bottom: float, radius: float = 2) -> Stroke:
    x, y, u, v = left + radius, top + radius, right - radius, bottom - radius
    corners = (u, v, 0), (x, v, 90), (x, y, 180), (u, y, 270)
    return (*(n for a, b, turn in corners for n in arc(a, b, radius, turn, turn + 90)), right, v)


def _dot(x: float, y: float, radius: float = 0.3) -> Stroke:
    return arc(x, y, radius)


def _mirrored(original: Glyph) -> Glyph:
    strokes = (tuple(v if n % 2 else 24 - v for n, v in enumerate(s)) for s in original.strokes)
    return glyph(*strokes)


_STAR = tuple(
    value
    for point in range(11)
    for value in arc(12, 12.6, 4.3 if point % 2 else 9, point * 36 - 90, point * 36 - 90)[:2]
)
_BACK = glyph((15, 4.5, 7.5, 12, 15, 19.5))
_UNDO = glyph((8.5, 4.5, 4, 9, 8.5, 13.5), (4, 9, *arc(14.5, 14.5, 5.5, -90, 90), 9, 20))
_CLOCKWISE = glyph((*arc(12, 12, 8, 20, 315), 20, 8.7), (20, 3.5, 20, 8.7, 14.8, 8.7))
_LENS = arc(10.5, 10.5, 7), (15.7, 15.7, 21, 21), (7.5, 10.5, 13.5, 10.5)

ICONS = {
    "anticlockwise": _mirrored(_CLOCKWISE),
    "back": _BACK,
    "calendar": glyph(box(4, 5, 20, 21), (4, 10.5, 20, 10.5), (8.5, 3, 8.5, 7), (15.5, 3, 15.5, 7)),
    "check": glyph((4.5, 12.5, 9.5, 17.5, 19.5, 6.5)),
    "clock": glyph(arc(12, 12, 9), (12, 7, 12, 12, 15.5, 14)),
    "clockwise": _CLOCKWISE,
    "close": glyph((6, 6, 18, 18), (18, 6, 6, 18)),
    "coach": glyph(
        (2, 9, 12, 4, 22, 9, 12, 14, 2, 9),
        (6, 11.5, 6, 17, 12, 19.5, 18, 17, 18, 11.5),
        (22, 9, 22, 15),
    ),
    "copy": glyph(
        box(9, 9, 21, 21), (5, 15, *arc(5, 13, 2, 90, 180), *arc(5, 5, 2, 180, 270), 15, 3)
    ),
    "down": glyph((12, 4, 12, 20), (5.5, 13.5, 12, 20, 18.5, 13.5)),
    "fog": glyph((4, 7, 16, 7), (8, 12, 21, 12), (3, 17, 13, 17), (17, 17, 19, 17)),
    "folder": glyph((3, 19, 3, 5, 9, 5, 11.5, 8, 21, 8, 21, 19, 3, 19)),
    "forward": _mirrored(_BACK),
    "grid": glyph(*(box(x, y, x + 7, y + 7, 1.5) for x in (3.5, 13.5) for y in (3.5, 13.5))),
    "heart": glyph(
        (12, 20, *arc(8, 9.5, 4.3, 135, 335), *arc(16, 9.5, 4.3, 205, 405), 12, 20), filled=True
    ),
    "help": glyph(arc(12, 12, 9.5), (*arc(12, 9.5, 2.8, 190, 420), 12, 13.3), _dot(12, 16.8)),
    "hint": glyph((9.3, 17, *arc(12, 9, 6.3, 128, 412), 14.7, 17, 9.3, 17), (10, 21, 14, 21)),
    "info": glyph(arc(12, 12, 9.5), (12, 11.3, 12, 16.5), _dot(12, 7.7)),
    "keyboard": glyph(
        box(2, 5, 22, 19), (8, 15, 16, 15), *((x, 10, x + 0.2, 10) for x in (6, 10, 14, 18))
    ),
    "left": glyph((20, 12, 4, 12), (10.5, 5.5, 4, 12, 10.5, 18.5)),
    "list": glyph(*((9, y, 20, y) for y in (6, 12, 18)), *(_dot(4.5, y) for y in (6, 12, 18))),
    "lock": glyph(box(5, 11, 19, 21), (8, 11, *arc(12, 7.5, 4, 180, 360), 16, 11)),
    "map": glyph(
        (3, 6, 9, 4, 15, 6, 21, 4, 21, 18, 15, 20, 9, 18, 3, 20, 3, 6),
        (9, 4, 9, 18),
        (15, 6, 15, 20),
    ),
    "minus": glyph((5, 12, 19, 12)),
    "more": glyph(*(_dot(12, y, 0.8) for y in (5, 12, 19))),
    "paste": glyph((8, 5, 5, 5, 5, 21, 19, 21, 19, 5, 16, 5), box(8.5, 3, 15.5, 7.5, 1)),
    "pause": glyph((8.5, 5, 8.5, 19), (15.5, 5, 15.5, 19)),
    "picture": glyph(box(3, 4, 21, 20), (3, 17, 9, 11, 17, 20), arc(15.5, 9, 1)),
    "play": glyph((8, 5, 19, 12, 8, 19, 8, 5), filled=True),
    "plus": glyph((5, 12, 19, 12), (12, 5, 12, 19)),
    "records": glyph((5, 20, 5, 13), (12, 20, 12, 4), (19, 20, 19, 9)),
    "redo": _mirrored(_UNDO),
    "restart": glyph((6, 5, 6, 19), (18, 5, 10.5, 12, 18, 19)),
    "right": glyph((4, 12, 20, 12), (13.5, 5.5, 20, 12, 13.5, 18.5)),
    "settings": glyph(
        *((3, 7, 6, 7), arc(9, 7, 2.8), (12, 7, 21, 7)),
        *((3, 17, 12, 17), arc(15, 17, 2.8), (18, 17, 21, 17)),
    ),
    "share": glyph((12, 15, 12, 3), (8, 7, 12, 3, 16, 7), (5, 12, 5, 21, 19, 21, 19, 12)),
    "size": glyph((14, 4, 20, 4, 20, 10), (10, 20, 4, 20, 4, 14), (20, 4, 4, 20)),
    "star": glyph(_STAR, filled=True),
    "swap": glyph((4, 8, 20, 8), (16, 4, 20, 8, 16, 12), (20, 16, 4, 16), (8, 12, 4, 16, 8, 20)),
    "target": glyph(
        *(arc(12, 12, 7), _dot(12, 12, 0.9), (12, 2, 12, 5)),
        *((12, 19, 12, 22), (2, 12, 5, 12), (19, 12, 22, 12)),
    ),
    "undo": _UNDO,
    "up": glyph((12, 20, 12, 4), (5.5, 10.5, 12, 4, 18.5, 10.5)),
    "zoom-in": glyph(*_LENS, (10.5, 7.5, 10.5, 13.5)),
    "zoom-out": glyph(*_LENS),
}


@lru_cache(maxsize=128)
def icon_texture(shape: Glyph, side: int) -> Texture:
    scale = side / 24
    x, y = (axis / scale for axis in pixel_centres(side))
    distance = np.full((side, side), 24.0)
    inside = np.zeros((side, side), bool)
    for stroke in shape.strokes:
        for (ax, ay), (bx, by) in pairwise(zip(stroke[::2], stroke[1::2], strict=True)):
            dx, dy = bx - ax, by - ay
            along = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
            distance = np.minimum(distance, np.hypot(x - ax - along * dx, y - ay - along * dy))
            if shape.filled and dy:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * dx / dy)
    return mask((np.where(inside, 0, distance) - 1) * scale)


class Icon(Widget):
    """Centred in whatever room it is given."""

    def __init__(self, icon: str | Glyph, size: float = 24, colour: Colour | None = None) -> None:
        self._side = round(dp(size))
        super().__init__(size_hint=(None, None), size=(self._side, self._side))
        self.pos_hint = {"center_x": 0.5, "center_y": 0.5}
        with self.canvas:
            self.colour = Color(*(colour or theme.colours.ink))
            self._image = Rectangle(size=self.size)
        self.show(icon)
        self.bind(pos=self._follow, size=self._follow)

    def show(self, icon: str | Glyph) -> None:
        shape = ICONS[icon] if isinstance(icon, str) else icon
        self._image.texture = icon_texture(shape, self._side)

    def _follow(self, *_: object) -> None:
        self._image.pos = [round(value - self._side / 2) for value in middle(self)]
