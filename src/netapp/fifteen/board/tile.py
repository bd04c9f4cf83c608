"""One tile on the screen: hollow while it is astray, and filled once it is home."""

from colorsys import hls_to_rgb
from typing import NamedTuple

from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Translate
from kivy.graphics.texture import Texture
from kivy.metrics import dp

from netapp.fifteen.board.pictures.easel import rounded_image
from netapp.ui import theme
from netapp.ui.theme import Colour
from netapp.ui.widgets.icons import ICONS, icon_texture
from netapp.ui.widgets.paint import Rounded
from netapp.ui.widgets.text import text_texture
from netcore.fifteen import Position

_HUE_RANGE = 0.78  # of the colour wheel: from red to violet


class Look(NamedTuple):
    home: bool = False
    blank: bool = False  # face down, or in the fog
    wasted: bool = False
    marked: bool = False
    due: bool = False  # to be moved next
    badge: str | None = None
    hue: float | None = None
    stage: int = 0  # of a system
    glow: Colour | None = None  # of a board that is won


def hue_of(number: int, position: Position, colours: str) -> float | None:
    """Tiles that are placed together share one: a row, or a fringe, which is a row and a column."""
    if colours == "none":
        return None
    width, height = position.width, position.height
    y, x = divmod(number - 1, width)
    if colours == "rows":
        return _HUE_RANGE * y / height
    # An oblong is cut down to a square first. The corner is the gap's, so it is no fringe.
    bands = max(width, height) - 1
    return _HUE_RANGE * (bands - max(width - 1 - x, height - 1 - y)) / bands


class Tile(InstructionGroup):
    def __init__(self, number: int, side: int, piece: Texture | None) -> None:
        """`piece` is what it shows of a picture, when it is home."""
        super().__init__()
        self.number, self._side, self._piece = number, side, piece
        self.look: Look | None = None
        self.cell = -1
        self.shift, self._face = Translate(), InstructionGroup()
        for instruction in (PushMatrix(), self.shift, self._face, PopMatrix()):
            self.add(instruction)

    def show(self, look: Look) -> None:
        if look == self.look:
            return
        self.look, colours = look, theme.colours
        self._face.clear()
        if look.blank:
            self._plate(theme.mixed(colours.hatch, colours.rim, 0.45))
            return
        if look.home and self._piece:
            self._picture(self._piece)
        else:
            self._numbered(look)
        if look.due:
            self._plate(colours.hint, stroke=max(dp(2), self._side / 20))
        if look.stage:
            self._tag(look.stage)
        if look.badge:
            colour = colours.paper if look.marked else colours.server
            self._stamp(icon_texture(ICONS[look.badge], round(self._side * 0.28)), colour, 0.8, 0.8)

    def _numbered(self, look: Look) -> None:
        colours, side = theme.colours, self._side
        ink = colours.ink
        if look.glow or look.wasted or look.marked:
            self._plate(look.glow or (colours.server if look.wasted else colours.hint))
            ink = colours.paper
        elif look.hue is not None:
            astray, home = (0.2, 0.33) if theme.is_dark else (0.87, 0.68)
            self._plate((*hls_to_rgb(look.hue, home if look.home else astray, 0.62), 1))
            if not look.home:
                self._plate((*hls_to_rgb(look.hue, 0.5, 0.55), 1), stroke=max(dp(1), side / 36))
        elif look.home:
            self._plate(colours.ink)
            ink = colours.paper
        else:
            self._plate(colours.card)
            self._plate(theme.faded(colours.rim, 0.55), stroke=max(dp(1), side / 64))
        digits = text_texture(
            str(self.number), round(side * (0.38 if side > dp(48) else 0.44)), True
        )
        self._stamp(digits, ink, 0.5, 0.5)

    def _picture(self, piece: Texture) -> None:
        self._face.add(rounded_image(piece, 0, 0, self._side, self._radius))
        self._tag(self.number)

    def _tag(self, number: int) -> None:
        """A small number in the top left corner."""
        side = self._side
        size = round(side * 0.29)
        label = Rounded(theme.faded(theme.colours.card, 0.88), size)
        label.place(side * 0.2 - size / 2, side * 0.8 - size / 2, size, size)
        self._face.add(label)
        digits = text_texture(str(number), round(side * 0.16), True)
        self._stamp(digits, theme.colours.ink, 0.2, 0.8)

    @property
    def _radius(self) -> int:
        return max(2, round(self._side * 0.13))

    def _plate(self, colour: Colour, stroke: float = 0) -> None:
        plate = Rounded(colour, self._radius / dp(1), stroke / dp(1))
        plate.place(0, 0, self._side, self._side)
        self._face.add(plate)

    def _stamp(self, texture: Texture, colour: Colour, x: float, y: float) -> None:
        """Centred on that share of the tile's width and height."""
        corner = (
            round(self._side * x - texture.width / 2),
            round(self._side * y - texture.height / 2),
        )
        self._face.add(Color(*colour))
        self._face.add(Rectangle(texture=texture, pos=corner, size=texture.size))
