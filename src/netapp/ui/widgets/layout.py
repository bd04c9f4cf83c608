"""Rows, columns and cards, each as tall as what it holds."""

from collections.abc import Sequence
from typing import Self

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.theme import Colour
from netapp.ui.widgets.paint import backdrop

Padding = float | tuple[float, ...]  # all sides; sides and ends; or left, top, right, bottom
CARD_RADIUS = 18


class Unstyled:
    def apply_class_lang_rules(self, *_: object, **__: object) -> None:
        """Kivy would give its own grey look to any class that is named Button, Switch or Slider."""


class Row(Unstyled, BoxLayout):
    """Children share the width by their `size_hint_x`. None among them is passed over."""

    _orientation = "horizontal"
    size_hint_x: float | None

    def __init__(self, *children: Widget | None, spacing: float = 12, padding: Padding = 0) -> None:
        sides = padding if isinstance(padding, tuple) else (padding,)
        super().__init__(
            orientation=self._orientation,
            spacing=round(dp(spacing)),
            padding=[round(dp(side)) for side in sides],
            size_hint_y=None,
            size=(0, 0),
        )
        self.pos_hint = {"center_y": 0.5}
        self.least_height = 0.0
        self.bind(minimum_height=self._fit)
        self.add(*children)

    def add(self, *children: Widget | None) -> None:
        for child in children:
            if child is not None:
                self.add_widget(child)

    def at_least(self, height: float) -> None:
        self.least_height = dp(height)
        self._fit()

    def snug(self) -> Self:
        """As wide as what it holds, and no wider."""
        self.size_hint_x, self.pos_hint = None, {"center_x": 0.5, "center_y": 0.5}
        self.bind(minimum_width=self.setter("width"))
        return self

    def _fit(self, *_: object) -> None:
        self.height = max(self.minimum_height, self.least_height)


class Column(Row):
    _orientation = "vertical"


class Card(Column):
    def __init__(self, *children: Widget | None, spacing: float = 8, padding: Padding = 16) -> None:
        super().__init__(*children, spacing=spacing, padding=padding)
        as_card(self)


def as_card(widget: Widget) -> None:
    backdrop(widget, theme.colours.card, CARD_RADIUS)
    backdrop(widget, theme.colours.lines, CARD_RADIUS, stroke=1)


def gap(height: float) -> Widget:
    return Widget(size_hint_y=None, height=dp(height))


def stretch() -> Widget:
    """Takes up the spare width of a row."""
    return Widget(size_hint_y=None, height=0)


def grid(cells: Sequence[Widget], columns: int, spacing: float = 8) -> Column:
    """A short last row keeps its cells as wide as the others."""
    filled = [*cells, *(stretch() for _spare in range(-len(cells) % columns))]
    rows = (filled[at : at + columns] for at in range(0, len(filled), columns))
    return Column(*(Row(*row, spacing=spacing) for row in rows), spacing=spacing)


def divider() -> Widget:
    line = Widget(size_hint_y=None, height=max(1, round(dp(1))))
    with line.canvas:
        Color(*theme.colours.lines)
        shape = Rectangle()
    line.bind(pos=lambda _, pos: setattr(shape, "pos", [round(value) for value in pos]))
    line.bind(size=lambda _, size: setattr(shape, "size", size))
    return line


class Picture(Widget):
    """A texture, pixel for pixel, and perhaps tinted."""

    def __init__(self, texture: Texture, tint: Colour = (1, 1, 1, 1)) -> None:
        super().__init__(size_hint=(None, None), size=texture.size)
        self.pos_hint = {"center_x": 0.5, "center_y": 0.5}
        with self.canvas:
            Color(*tint)
            self._image = Rectangle(texture=texture, size=texture.size)
        self.bind(pos=self._follow)

    def discard(self) -> None:
        """Frees the pixels now. The widget itself lives on until the garbage is next collected."""
        self._image.texture = None

    def _follow(self, *_: object) -> None:
        self._image.pos = round(self.x), round(self.y)
