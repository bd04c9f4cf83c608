"""Text that is never markup, and never runs out of its box."""

import re
from copy import copy
from functools import lru_cache, partial
from types import SimpleNamespace

import numpy as np
from kivy.core.image import ImageData
from kivy.core.text import Label
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import Metrics, dp
from kivy.properties import StringProperty
from kivy.uix.widget import Widget
from numpy.typing import NDArray

from netapp.ui import theme
from netapp.ui.theme import Colour
from netapp.ui.widgets.paint import white_texture

_LEAST_SCALE = 0.75  # a line that is too long shrinks this far, and is then cut short
_LONGEST_LINE = 200  # characters: more would overflow a texture, and is cut short anyway
# SDL takes no NUL, and no lone surrogate, such as Python makes of a file's name that is not UTF-8.
_UNDRAWABLE = re.compile("[\0\ud800-\udfff]")


def _drawable(text: str) -> str:
    return _UNDRAWABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def font_pixels(size: float) -> int:
    return round(float(dp(size) * min(Metrics.fontscale, 1.15)))


@lru_cache(maxsize=160)  # about a screen of them: each second and each move makes another
def text_texture(text: str, pixels: int, bold: bool = False) -> Texture:
    """One line in white, to be tinted."""
    return _rendered(text, pixels, bold, None, "left")


@lru_cache(maxsize=32)  # few, since paragraphs are large and a resized window makes many
def _rendered(text: str, pixels: int, bold: bool, width: int | None, align: str) -> Texture:
    label = Label(
        text=_drawable(text) or " ",
        font_size=pixels,
        bold=bold,
        text_size=(width, None),
        halign=align,
        line_height=1.15 if width else 1,
        font_hinting="light",
    )
    label.refresh()  # lays it out, and draws nothing yet
    blank, label.texture = label.texture, None
    return white_texture(blank.size, partial(_alpha, label)) if min(blank.size) > 1 else blank


def _alpha(label: Label) -> NDArray[np.uint8]:
    """Left to itself, a label keeps its pixels twice, in four bytes each."""
    images: list[ImageData] = []
    twin = copy(label)  # which takes SDL's surface away with it
    twin.texture = SimpleNamespace(blit_data=images.append)
    twin.render(real=True)
    (image,) = images
    return np.frombuffer(image.data, np.uint8)[3::4].reshape(image.height, image.width)


@lru_cache(maxsize=64)
def _ruler(pixels: int, bold: bool) -> Label:
    return Label(font_size=pixels, bold=bold, font_hinting="light")


def text_width(text: str, pixels: int, bold: bool = False) -> int:
    return int(_ruler(pixels, bold).get_extents(_drawable(text))[0])


def wrapped_height(text: str, size: float, width: float) -> int:
    """The pixels that a paragraph of that size takes in that width."""
    pixels = font_pixels(size)
    return int(_rendered(text, pixels, False, max(int(width), 4 * pixels), "left").height)


def _fitted(text: str, pixels: int, bold: bool, width: float) -> tuple[str, int]:
    text = " ".join(text[:_LONGEST_LINE].splitlines())
    least = round(pixels * _LEAST_SCALE)
    while pixels > least and text_width(text, pixels, bold) > width:
        pixels -= 1
    while len(text) > 1 and text_width(text, pixels, bold) > width:
        text = text[:-2] + "…"
    return text, pixels


class Text(Widget):
    """One line, or with `wrap` a paragraph. It takes the width it is given and sets its height."""

    text = StringProperty()
    size_hint_x: float | None

    def __init__(
        self,
        text: str = "",
        size: float = 16,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: str = "left",
        wrap: bool = False,
    ) -> None:
        self._pixels, self._bold, self._align, self._wrap = font_pixels(size), bold, align, wrap
        super().__init__(text=text, size_hint_y=None, size=(0, round(self._pixels * 1.25)))
        self.pos_hint = {"center_y": 0.5}
        self.shown = ""  # differs from `text` if that had to be cut short
        with self.canvas:
            self.colour = Color(*(colour or theme.colours.ink))
            self._image = Rectangle(size=(0, 0))
        self.bind(text=self._render, width=self._render, pos=self._follow, height=self._follow)

    def snug(self) -> "Text":
        """As wide as its text, and no wider."""
        self.size_hint_x = None
        self.width = text_width(self.text, self._pixels, self._bold)
        return self

    def _render(self, *_: object) -> None:
        if self.width < self._pixels / 4:  # not laid out yet
            return
        if self._wrap:
            self.shown, width = self.text, max(int(self.width), 4 * self._pixels)
            texture = _rendered(self.text, self._pixels, self._bold, width, self._align)
            self.height = texture.height if self.text else 0
        else:
            self.shown, pixels = _fitted(self.text, self._pixels, self._bold, self.width)
            texture = text_texture(self.shown, pixels, self._bold)
        self._image.texture, self._image.size = texture, texture.size
        self._follow()

    def _follow(self, *_: object) -> None:
        width, height = self._image.size
        share = {"left": 0, "center": 0.5, "right": 1}[self._align]
        x = self.x + (self.width - width) * share
        self._image.pos = round(x), round(self.y + (self.height - height) / 2)


def paragraph(text: str, size: float = 16, *, soft: bool = False, align: str = "left") -> Text:
    return Text(text, size, theme.colours.soft if soft else None, align=align, wrap=True)


def heading(text: str, size: float = 20) -> Text:
    return Text(text, size, bold=True, wrap=True)
