"""Feeds the board's shader, for the live board and for still pictures."""

from functools import cache
from importlib.resources import files

import numpy as np
from kivy.graphics import Canvas, Fbo, Rectangle, RenderContext
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.net.rules import Tile
from netapp.net.scene import NOTHING, Highlight, Texels, texels
from netapp.net.viewport import Viewport
from netapp.theme import Colour
from netapp.widgets.layout import Picture
from netapp.widgets.paint import texture_of
from netcore import Position

_CABLE, _STROKE = 0.24, 0.04  # thicknesses, in tiles


class Painter:
    def __init__(self, context: RenderContext) -> None:
        self.context = context
        context.shader.fs = files(__package__).joinpath("board.glsl").read_text("utf-8")
        if not context.shader.success:
            raise RuntimeError("the graphics driver could not compile the board's shader")
        self._shape = Rectangle(size=(0, 0))
        context.add(self._shape)
        self._texture: Texture | None = None
        self._cells: Texels | None = None
        self.holder: Canvas | None = None
        self.show_cursor(None)

    def claim(self, canvas: Canvas) -> None:
        """From now on it draws there, and nowhere else."""
        if self.holder is not None:
            self.holder.remove(self.context)
        self.holder = canvas
        canvas.add(self.context)

    def use_colours(self, backdrop: Colour, rim: Colour) -> None:
        for name, colour in (theme.colours._asdict() | {"backdrop": backdrop, "rim": rim}).items():
            self.context[name] = colour[:3]

    def load(self, cells: Texels) -> None:
        self._cells = cells
        height, width = cells.shape[:2]
        size = tuple(1 << (side - 1).bit_length() for side in (2 * width, height))
        if self._texture is None or self._texture.size != size:  # older phones need powers of two
            self._texture = Texture.create(size=size, colorfmt="rgba")
            self._texture.min_filter = self._texture.mag_filter = "nearest"
            self._texture.add_reload_observer(self._upload)
            corners = self._shape.tex_coords
            self._shape.texture, self._shape.tex_coords = self._texture, corners
            self.context["texel"] = 1 / size[0], 1 / size[1]
        self._upload(self._texture)
        self.context.ask_update()

    def aim(self, viewport: Viewport) -> None:
        x, y, width, height = viewport.frame
        left, top, across, down = viewport.window
        right, bottom, scale = left + across, top + down, viewport.scale
        self._shape.pos, self._shape.size = (x, y), (width, height)
        self._shape.tex_coords = left, bottom, right, bottom, right, top, left, top
        hair = max(1, int(viewport.density))
        # Both edges of a cable fall between pixels, where the tile is large enough to allow it.
        cable = scale - 2 * round(scale * (1 - _CABLE) / 2) if scale > 16 else scale * _CABLE
        lengths = {
            "pixel": 1,
            "hair": hair,
            "border": viewport.border,
            "cable": cable / 2,
            "stroke": max(1, round(scale * _STROKE + 0.1)),
        }
        for name, pixels in lengths.items():
            self.context[name] = pixels / scale
        self.context["board"] = float(viewport.width), float(viewport.height)
        self.context["wraps"] = float(viewport.wrap)
        self.context["window"] = left + across / 2, top + down / 2, across / 2, down / 2

    def show_cursor(self, tile: Tile | None) -> None:
        self.context["cursor"] = tuple(map(float, tile or (-1, -1)))

    def _upload(self, texture: Texture) -> None:
        if self._cells is not None:
            height, width = self._cells.shape[:2]
            texture.blit_buffer(self._cells.tobytes(), size=(2 * width, height), colorfmt="rgba")


@cache
def live_painter() -> Painter:
    """One board is played at a time, so its shader is compiled only once."""
    return Painter(RenderContext(use_parent_projection=True, use_parent_modelview=True))


@cache
def _still_painter() -> Painter:
    return Painter(Fbo(size=(1, 1)))


def picture(
    position: Position,
    side: float,
    backdrop: Colour | None = None,
    *,
    marks: str = "off",
    highlight: Highlight = NOTHING,
) -> Widget:
    """A still of all of the board, of at most `side` dp, to lie on a card or on `backdrop`."""
    board, painter = position.board, _still_painter()
    viewport = Viewport(board.width, board.height, board.wrap, dp(1), still=True)
    viewport.resize((0, 0, round(dp(side)), round(dp(side))))
    _, _, width, height = viewport.frame
    viewport.resize((0, 0, width, height))
    painter.context.size = width, height
    painter.use_colours(backdrop or theme.colours.card, theme.colours.hatch)
    painter.load(texels(position, marks, highlight))
    painter.aim(viewport)
    painter.context.draw()
    pixels = np.frombuffer(painter.context.pixels, np.uint8).reshape(int(height), int(width), 4)
    return Picture(texture_of(pixels[::-1]))
