"""Smooth shapes: white textures, worked out at the size they are shown and tinted when drawn."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from kivy.graphics import BorderImage, Color, InstructionGroup
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget
from numpy.typing import NDArray

from netapp.ui.theme import Colour

Floats = NDArray[np.floating]


def pixel_centres(side: int) -> tuple[Floats, Floats]:
    """The x and y of each pixel of a square, with y downwards."""
    centres = np.arange(side, dtype=np.float32) + 0.5
    return centres[None, :], centres[:, None]


def texture_of(pixels: NDArray[np.uint8]) -> Texture:
    """From RGBA rows, the top one first."""
    data = pixels[::-1].tobytes()

    def fill(texture: Texture) -> None:
        texture.blit_buffer(data, colorfmt="rgba")

    texture = Texture.create(size=pixels.shape[1::-1], colorfmt="rgba")
    texture.add_reload_observer(fill)  # a phone may take the graphics context away
    fill(texture)
    return texture


def white_texture(size: tuple[int, int], alpha: Callable[[], NDArray[np.uint8]]) -> Texture:
    """Of two bytes a pixel. `alpha` gives the rows, the top one first, once they are drawn."""

    def fill(texture: Texture) -> None:
        pixels = np.full((size[1], size[0], 2), 255, np.uint8)
        pixels[..., 1] = alpha()[::-1]
        texture.blit_buffer(pixels.tobytes(), colorfmt="luminance_alpha")

    texture = Texture.create(size=size, colorfmt="luminance_alpha", callback=fill)
    texture.add_reload_observer(fill)
    return texture


def mask(distance: Floats) -> Texture:
    """The shape in which that distance, in pixels, is negative."""
    alpha = (np.clip(0.5 - distance, 0, 1) * 255).astype(np.uint8)
    return white_texture((alpha.shape[1], alpha.shape[0]), lambda: alpha)


@lru_cache(maxsize=128)
def _rounded(radius: int, stroke: int) -> Texture:
    x, y = (np.maximum(abs(axis - radius - 1) - 1, 0) for axis in pixel_centres(2 * radius + 2))
    outside = np.hypot(x, y) - radius
    return mask(np.maximum(outside, -outside - stroke) if stroke else outside)


class Rounded(InstructionGroup):
    """A rounded rectangle, filled or with a `stroke`. `place` takes pixels."""

    def __init__(self, colour: Colour, radius: float, stroke: float = 0) -> None:
        super().__init__()
        self.colour = Color(*colour)
        self._radius, self._stroke = dp(radius), math.floor(dp(stroke) + 0.5)
        self._image = BorderImage(size=(0, 0), border=(0, 0, 0, 0))
        self._shown_radius = -1
        self.add(self.colour)
        self.add(self._image)

    def place(self, x: float, y: float, width: float, height: float) -> None:
        radius = max(0, int(min(self._radius, width / 2, height / 2)))
        if radius != self._shown_radius:
            self._shown_radius = radius
            self._image.texture = _rounded(radius, self._stroke)
            self._image.border = (radius,) * 4
        self._image.pos, self._image.size = (round(x), round(y)), (round(width), round(height))


def middle(widget: Widget) -> tuple[float, float]:
    """Kivy's own `center`, `top` and `right` are stale while `pos` or `size` reports a change."""
    return widget.x + widget.width / 2, widget.y + widget.height / 2


def backdrop(widget: Widget, colour: Colour, radius: float, stroke: float = 0) -> Rounded:
    """A rounded rectangle that stays behind the widget."""
    shape = Rounded(colour, radius, stroke)
    widget.canvas.before.add(shape)

    def follow(*_: object) -> None:
        shape.place(*widget.pos, *widget.size)

    widget.bind(pos=follow, size=follow)
    follow()
    return shape
