"""The widgets round the board: the card that speaks, a win's backdrop, and a large board's map."""

from collections.abc import Callable, Sequence
from functools import cache
from heapq import nlargest

import numpy as np
from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.net.board.viewport import Viewport
from netapp.net.play.reasons import Remark
from netapp.ui import theme
from netapp.ui.gestures import Point
from netapp.ui.theme import Palette, faded, mixed
from netapp.ui.widgets.buttons import Action, Pressable, is_cancelled, is_primary
from netapp.ui.widgets.icons import arc, glyph
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.paint import backdrop, middle, pixel_centres, white_texture
from netapp.ui.widgets.text import Text, paragraph, wrapped_height
from netcore import Position

MARKS = glyph((4, 20, 5, 15.5, 16, 4.5, 19.5, 8, 8.5, 19, 4, 20), (13.5, 7, 17, 10.5))
WHAT_IF = glyph((6, 21, 6, 3.5, 19, 8.5, 6, 13.5))
SOLUTION = glyph(arc(12, 19, 12, 216, 324), arc(12, 5, 12, 36, 144), arc(12, 12, 2.2))

_MAP_PIXELS = 96
_SHADES = 6


def pill(text: str, action: Action) -> Pressable:
    """The button of a hint's card. It is slimmer than the room that takes its touches."""
    label = Text(text, 15, theme.colours.card, bold=True).snug()
    face = Row(label, padding=(16, 8)).snug()
    backdrop(face, theme.colours.hint, 18)
    button = Pressable(action, face, name=text, radius=18)
    return button.snug()


class RemarkCard(Column):
    """A title with buttons beside it, over a sentence or two, and perhaps a wide button."""

    def __init__(
        self,
        remark: Remark,
        *buttons: Widget,
        below: Widget | None = None,
        among: Sequence[Remark] = (),
    ) -> None:
        """It has room for any page that it is `among`, so that the next does not move the board."""
        colours = theme.colours
        colour = colours.server if remark.alarming else colours.hint
        head = Row(Text(remark.title, 16, colour, bold=True, wrap=True), *buttons, spacing=0)
        head.at_least(40)
        footnote = paragraph(remark.footnote, 13, soft=True) if remark.footnote else None
        words = Column(paragraph(remark.text, 15), footnote, spacing=2)
        words.pos_hint = {"top": 1}
        text = Row(words, padding=(0, 0, 10, 0))
        if among:
            words.bind(width=lambda _words, width: text.at_least(_tallest(among, width) / dp(1)))
        foot = Row(below, padding=(0, 8, 12, 0)) if below else None
        super().__init__(head, text, foot, spacing=0, padding=(16, 2 if buttons else 4, 4, 10))
        backdrop(self, colours.card, 23)


def _tallest(pages: Sequence[Remark], width: float) -> float:
    def height(page: Remark) -> float:
        footnote = wrapped_height(page.footnote, 13, width) + dp(2) if page.footnote else 0
        return wrapped_height(page.text, 15, width) + footnote

    return max(map(height, nlargest(3, pages, lambda page: len(page.text + page.footnote))))


@cache
def _pool_of_light() -> Texture:
    side = 96
    x, y = (2 * axis / side - 1 for axis in pixel_centres(side))
    alpha = (255 * np.maximum(1 - x * x - y * y, 0) ** 2).astype(np.uint8)
    return white_texture((side, side), lambda: alpha)


class Dusk(InstructionGroup):
    """The deep colour behind a won board, a little lighter round the board."""

    def __init__(self, frame: Widget, board: Widget, night: Palette) -> None:
        super().__init__()
        self._frame, self._board = frame, board
        self._tints = Color(*faded(night.paper, 0)), Color(*faded(night.card, 0))
        self._shapes = Rectangle(size=(0, 0)), Rectangle(texture=_pool_of_light(), size=(0, 0))
        for tint, shape in zip(self._tints, self._shapes, strict=True):
            self.add(tint)
            self.add(shape)
        frame.canvas.before.add(self)
        board.bind(pos=self._follow, size=self._follow)

    def show(self, share: float) -> None:
        self._tints[0].a, self._tints[1].a = share, 0.7 * share
        self._follow()

    def _follow(self, *_: object) -> None:
        if self._tints[0].a:
            (x, y), (width, height), (deep, pool) = self._frame.pos, self._frame.size, self._shapes
            deep.pos, deep.size = (x - width, y - height), (3 * width, 3 * height)  # insets too
            pool.size = 1.7 * self._board.width, 1.5 * self._board.height
            pool.pos = np.subtract(middle(self._board), np.divide(pool.size, 2)).tolist()


class Overview(Widget):
    """A map of what is joined, lit and locked, and of the part in view. A touch goes there."""

    def __init__(self, viewport: Viewport, side: float, go_to: Callable[[Point], None]) -> None:
        super().__init__(size_hint=(None, None), pos_hint={"center_y": 0.5})
        self._viewport, self._go_to = viewport, go_to
        left, top, width, height = viewport.geometry.box
        scale = _MAP_PIXELS / max(width, height)
        columns, rows = max(round(width * scale), 1), max(round(height * scale), 1)
        self.size = dp(side), dp(side)
        pixels = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1)
        self._points = (pixels + 0.5) / scale + (left, top)  # on the board
        self._cells = self._nearest_cells(scale)
        self._shades = np.zeros(self._cells.shape, np.uint8)
        self._line = 1.6 * _MAP_PIXELS / side / scale
        colours = theme.colours
        loose, tidy = (mixed(colours.core, colours.rim, share) for share in (0.3, 0.8))
        # A hole, a tile near a loose end, one that is not, a lit one, a locked one, the server.
        shades = [faded(colours.card, 0), loose, tidy, colours.ink, colours.soft, colours.server]
        in_view = [mixed(shade, colours.card, 0.55) for shade in shades]
        zones = [*shades, *[colours.hint] * _SHADES, *in_view]
        self._palette = (np.array(zones) * 255).astype(np.uint8)
        self._texture = Texture.create(size=(columns, rows), colorfmt="rgba")
        self._texture.flip_vertical()
        self._texture.add_reload_observer(self._reloaded)
        with self.canvas:
            Color(1, 1, 1, 1)
            size = [dp(side) * count / _MAP_PIXELS for count in (columns, rows)]
            self._image = Rectangle(texture=self._texture, size=size)
        self.bind(pos=self._follow)

    def show(self, position: Position) -> None:
        topology = position.board.topology
        loose = np.append(position.loose_ends != 0, False)
        tidy = ~loose[:-1]
        for beyond in topology.neighbours.T:  # a scramble is full of tiles that fit by chance
            tidy &= ~loose[beyond]
        shades = np.where(position.locks.ravel(), 4, np.where(position.lit.ravel(), 3, 1 + tidy))
        self._shades = np.append(shades, 0).astype(np.uint8)[self._cells]
        server = self._viewport.geometry.seen(
            topology.centres[topology.cell(*position.board.server)]
        )
        self._shades[((self._points - server) ** 2).sum(2) < (1.6 * self._line) ** 2] = 5
        self.show_view()

    def show_view(self) -> None:
        viewport = self._viewport
        _, _, across, down = viewport.window
        offsets = viewport.geometry.shortest(self._points - viewport.centre)
        within = np.minimum(across / 2 - abs(offsets[..., 0]), down / 2 - abs(offsets[..., 1]))
        zones = (within > -self._line).view(np.uint8) + (within > 0) if viewport.zoomed_in else 0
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
        rows, columns, _ = self._points.shape
        found = np.full((rows, columns), -1)
        radius = 0.75 * scale + 0.5
        square = range(-int(radius), int(radius) + 1)
        disc = [complex(dx, dy) for dx in square for dy in square if dx**2 + dy**2 <= radius**2]
        for offset in sorted(disc, key=abs, reverse=True):
            column, row = x + int(offset.real), y + int(offset.imag)
            on = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
            found[row[on], column[on]] = cells[on]
        return found

    def _reloaded(self, _texture: Texture) -> None:
        self.show_view()

    def _follow(self, *_: object) -> None:
        spare = np.subtract(self.size, self._image.size) / 2
        self._image.pos = np.round(self.pos + spare).tolist()
