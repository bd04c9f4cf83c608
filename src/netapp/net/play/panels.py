"""The widgets round the board: its switches, the card that speaks, and a large board's map."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.net.board.viewport import Viewport
from netapp.net.play.advice import Remark
from netapp.ui import theme
from netapp.ui.gestures import Point
from netapp.ui.theme import Colour, faded
from netapp.ui.widgets.buttons import FINGERTIP, Action, Pressable, is_cancelled, is_primary
from netapp.ui.widgets.icons import Glyph, Icon, arc, glyph
from netapp.ui.widgets.layout import Card, Column, Row
from netapp.ui.widgets.text import Text, paragraph
from netcore import Position

MARKS = glyph((4, 20, 5, 15.5, 16, 4.5, 19.5, 8, 8.5, 19, 4, 20), (13.5, 7, 17, 10.5))
WHAT_IF = glyph((6, 21, 6, 3.5, 19, 8.5, 6, 13.5))
SOLUTION = glyph(arc(12, 19, 12, 216, 324), arc(12, 5, 12, 36, 144), arc(12, 12, 2.2))

_WIDEST_SWITCH = 86  # dp
_LINE = 21  # dp, of a card's text
_MAP_PIXELS = 96
_SHADES = 5


class Switch(NamedTuple):
    icon: str | Glyph
    label: str
    action: Action
    fill: Colour | None = None  # while it is on
    enabled: bool = True
    span: int = 1  # its width, in buttons


class Switches(Row):
    """A row of buttons with their names, in the middle of the room, or sharing all of it."""

    def __init__(self) -> None:
        super().__init__(spacing=0)
        self._shown: list[Switch] = []
        self._made: dict[object, Pressable] = {}  # by their faces: a new one costs milliseconds
        self.bind(width=lambda *_: self._arrange())

    def show(self, switches: list[Switch]) -> None:
        if switches != self._shown:
            self._shown = switches
            self._arrange()

    def _arrange(self) -> None:
        """Those at the end are left out if a finger could not hit them."""
        switches = self._shown[: int(self.width / dp(FINGERTIP))]
        places = sum(switch.span for switch in switches)
        share = min(self.width / max(places, 1), dp(_WIDEST_SWITCH))
        gap = int(min(dp(6 if share > dp(70) else 2), share - dp(FINGERTIP)))
        self.spacing = gap
        self.padding = int(self.width - int(share) * places + gap) // 2, 0
        buttons = [self._button(switch, int(share) * switch.span - gap) for switch in switches]
        if buttons != self.children[::-1]:
            self.clear_widgets()
            self.add(*buttons)

    def _button(self, switch: Switch, width: int) -> Pressable:
        face = switch.icon, switch.label, switch.fill
        button = self._made[face] = self._made.get(face) or _switch_button(switch)
        button.action, button.enabled = switch.action, switch.enabled
        button.size_hint_x, button.width = None, width
        return button


def _switch_button(switch: Switch) -> Pressable:
    colours = theme.colours
    icon = Icon(switch.icon, 22, colours.paper if switch.fill else colours.ink)
    label = Text(switch.label, 12, colours.paper if switch.fill else colours.soft, align="center")
    face = Column(icon, label, spacing=2)
    return Pressable(
        switch.action, face, name=switch.label, padding=(2, 6), fill=switch.fill, card=True
    )


class RemarkCard(Card):
    """A title with buttons beside it, over a sentence or two, and perhaps a wide button."""

    def __init__(
        self, remark: Remark, *buttons: Widget, below: Widget | None = None, lines: int = 0
    ) -> None:
        """It keeps room for so many `lines`, so that turning its pages does not move the board."""
        colour = theme.colours.server if remark.alarming else theme.colours.hint
        head = Row(Text(remark.title, 16, colour, bold=True, wrap=True), *buttons, spacing=0)
        head.at_least(40)
        foot = Row(below, padding=(0, 8, 12, 0)) if below else None
        text = Row(paragraph(remark.text, 15), padding=(0, 0, 10, 0))
        text.children[0].pos_hint = {"top": 1}
        text.at_least(_LINE * lines)
        super().__init__(head, text, foot, spacing=0, padding=(16, 0 if buttons else 4, 4, 10))


class Overview(Widget):
    """A map of what is locked and lit, with the part in view. A touch on it goes there."""

    def __init__(self, viewport: Viewport, side: float, go_to: Callable[[Point], None]) -> None:
        super().__init__(size_hint=(None, None), pos_hint={"center_y": 0.5})
        self._viewport, self._go_to = viewport, go_to
        left, top, width, height = viewport.geometry.box
        scale = _MAP_PIXELS / max(width, height)
        columns, rows = max(round(width * scale), 1), max(round(height * scale), 1)
        self.size = dp(side), dp(side)
        self._xs = left + (np.arange(columns, dtype=np.float32) + 0.5) / scale
        self._ys = top + (np.arange(rows, dtype=np.float32)[:, None] + 0.5) / scale
        self._cells = self._nearest_cells(scale)
        self._shades = np.zeros(self._cells.shape, np.uint8)
        self._line = 2.5 / scale
        colours = theme.colours
        dark = theme.mixed(colours.lines, colours.hatch, 0.5)
        locked = theme.mixed(colours.soft, dark, 0.4)
        plain = [
            faded(colours.paper, 0),
            dark,
            colours.glow,
            locked,
            colours.server,
        ]  # a hole first
        dimmed = [faded(colour, 0.6 * colour[3]) for colour in plain]
        self._palette = (np.array([*dimmed, *[colours.ink] * _SHADES, *plain]) * 255).astype(
            np.uint8
        )
        self._texture = Texture.create(size=(columns, rows), colorfmt="rgba")
        self._texture.flip_vertical()
        self._texture.add_reload_observer(self._reloaded)
        with self.canvas:
            Color(1, 1, 1, 1)
            size = [dp(side) * count / _MAP_PIXELS for count in (columns, rows)]
            self._image = Rectangle(texture=self._texture, size=size)
        self.bind(pos=self._follow)

    def show(self, position: Position) -> None:
        locked = position.locks & (not position.solved)
        shades = np.append(np.where(locked, 3, 1 + position.lit), 0).astype(np.uint8)
        shades[position.board.topology.cell(*position.board.server)] = 4
        self._shades = shades[self._cells]
        self.show_view()

    def show_view(self) -> None:
        viewport = self._viewport
        _, _, across, down = viewport.window
        dx, dy = self._xs - viewport.centre[0], self._ys - viewport.centre[1]
        if viewport.wrap:
            (width, _), (slide, height) = viewport.geometry.topology.periods.tolist()
            laps = np.round(dy / height)
            dx, dy = dx - laps * slide, dy - laps * height
            dx -= np.round(dx / width) * width
        within = np.minimum(across / 2 - abs(dx), down / 2 - abs(dy))
        zones = (within > 0).view(np.uint8) + (within > self._line) if viewport.zoomed_in else 2
        pixels = self._palette.take(self._shades + _SHADES * zones, axis=0)
        self._texture.blit_buffer(pixels.tobytes(), colorfmt="rgba")
        self.canvas.ask_update()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        taken = self.collide_point(*touch.pos) and is_primary(touch)
        if taken:
            touch.grab(self)
        return taken

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is self and not is_cancelled(touch):
            left, top, width, height = self._viewport.geometry.box
            x, y = np.clip(
                np.subtract(touch.pos, self._image.pos) / self._image.size, 0, 1
            ).tolist()
            self._go_to((left + x * width, top + (1 - y) * height))
        return False

    def on_touch_up(self, touch: MotionEvent) -> bool:
        self.on_touch_move(touch)
        if touch.grab_current is self:
            touch.ungrab(self)
        return False

    def _nearest_cells(self, scale: float) -> np.ndarray:
        """For each pixel; -1 in a hole. Each tile stamps a disc, from its rim inwards."""
        geometry = self._viewport.geometry
        cells, centres = geometry.within(geometry.box)
        x, y = np.floor((centres - geometry.box[:2]) * scale).astype(int).T
        found = np.full((len(self._ys), len(self._xs)), -1)
        radius = 0.75 * scale + 0.5
        square = range(-int(radius), int(radius) + 1)
        disc = [complex(dx, dy) for dx in square for dy in square if dx**2 + dy**2 <= radius**2]
        for offset in sorted(disc, key=abs, reverse=True):
            column, row = x + int(offset.real), y + int(offset.imag)
            on = (column >= 0) & (column < len(self._xs)) & (row >= 0) & (row < len(self._ys))
            found[row[on], column[on]] = cells[on]
        return found

    def _reloaded(self, _texture: Texture) -> None:
        self.show_view()

    def _follow(self, *_: object) -> None:
        spare = np.subtract(self.size, self._image.size) / 2
        self._image.pos = np.round(self.pos + spare).tolist()
