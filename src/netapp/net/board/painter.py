"""Feeds the board's shaders, for the live board and for still pictures."""

from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import numpy as np
from kivy.graphics import Canvas, ClearBuffers, ClearColor, Fbo, Mesh, RenderContext
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget
from numpy.typing import NDArray

from netapp.net.board.geometry import Box, Cells, Geometry, Kind, Points, geometry_of
from netapp.net.board.looks import SAND, Look, look_of
from netapp.net.board.scene import (
    CABLES,
    FLAGS,
    NOTHING,
    Highlight,
    Texels,
    has_signs,
    texels,
    won_texels,
)
from netapp.net.board.viewport import Viewport
from netapp.net.rules import NetState
from netapp.ui import theme
from netapp.ui.theme import Colour
from netapp.ui.widgets.layout import Picture
from netapp.ui.widgets.paint import texture_of
from netcore import Board, Position

_ATTRIBUTES = {b"vCentre": 2, b"vCorner": 2, b"vAxes": 4, b"vAddress": 2, b"vShape": 3}
_FORMAT = [(name, size, "float") for name, size in _ATTRIBUTES.items()]
_TILES_A_MESH = 3500  # an octagon takes 18 of a mesh's 65,535 indices
_TILES_A_ROW = 128  # 512 texels: a float of 16 bits still finds the middle of each
# In sides of a square tile: half a cable, its rim, and half the gap between two cards.
_CABLE, _STROKE, _GAP = 0.11, 0.036, 0.026
_TINY = 14  # pixels a tile, below which a cable is too thin to be hollow
_WASH = 0.13  # of a won board's light, which stays on its cards if they make a picture
_CUBE_SHADES = 0.3, 0.0, 0.15

Style = Literal["play", "won", "ghost", "heat"]


class _Patch(NamedTuple):
    """The part of a board that the meshes hold."""

    geometry: Geometry
    texture: Texture
    box: Box
    cells: Cells
    centres: Points  # from the box's corner


class _Layer(RenderContext):
    """One fragment shader, over those tiles of a patch that need it."""

    def __init__(self, name: str) -> None:
        def source(file: str) -> str:
            return files(__package__).joinpath("shaders", file).read_text("utf-8")

        super().__init__(
            vs=source("board.vert"),
            fs=source("common.frag") + source(f"{name}.frag"),
            use_parent_projection=True,
            use_parent_modelview=True,
        )
        if not self.shader.success:
            raise RuntimeError("the graphics driver could not compile the board's shader")

    def cover(self, patch: _Patch, wanted: NDArray[np.bool_] | bool) -> None:
        self.clear()
        geometry = patch.geometry
        kinds = geometry.topology.kinds[patch.cells]
        for number, kind in enumerate(geometry.kinds):
            count = len(kind.sides)
            fan = [corner for k in range(1, count - 1) for corner in (0, k, k + 1)]
            shade = _CUBE_SHADES[number] if geometry.topology.tiling == "cube" else 0
            chosen = np.flatnonzero((kinds == number) & wanted)
            for start in range(0, len(chosen), _TILES_A_MESH):
                some = chosen[start : start + _TILES_A_MESH]
                indices = (count * np.arange(len(some))[:, None] + fan).astype(np.uint16).ravel()
                vertices = _vertices(patch, some, kind, shade).ravel()
                mesh = Mesh(vertices=vertices, indices=indices, fmt=_FORMAT, mode="triangles")
                mesh.texture = patch.texture
                self.add(mesh)


def _vertices(patch: _Patch, some: Cells, kind: Kind, shade: float) -> NDArray[np.float32]:
    """[tile, corner]: the attributes of board.vert."""
    count = len(kind.sides)
    angles = (np.arange(count) - 0.5) * 2 * np.pi / count
    radius = kind.apothem / np.cos(np.pi / count)
    row, column = np.divmod(patch.cells[some, None], _TILES_A_ROW)
    vertices = np.empty((len(some), count, sum(_ATTRIBUTES.values())), np.float32)
    vertices[..., 0:2] = patch.centres[some, None]
    vertices[..., 2:4] = regular = radius * np.stack((np.cos(angles), np.sin(angles)), 1)
    vertices[..., 4:8] = (2 * regular.T @ kind.corners / (count * radius**2)).ravel()
    vertices[..., 8] = (column + 1 / 8) / _TILES_A_ROW
    vertices[..., 9] = (row + 0.5) / patch.texture.height
    vertices[..., 10:] = count, kind.apothem, shade
    return vertices


def _halo(geometry: Geometry) -> float:
    """Each tile draws only its own glow, which must therefore die away before another's begins."""
    half_sides = (np.hypot(*(kind.corners[0] - kind.corners[1])) / 2 for kind in geometry.kinds)
    return float(min(0.95 * geometry.least_apothem, 1.3 * min(half_sides)))


class Painter:
    """Meshes hold the polygons round the window. What the tiles show is all in one texture, so a
    turn changes no mesh, and a pan only once in many frames."""

    def __init__(self) -> None:
        self._layers = self._tray, self._tiles, self._signs = [
            _Layer(name) for name in ("tray", "tile", "signs")
        ]
        self._texture: Texture | None = None
        self._rows = np.zeros((0, 16), np.uint8)
        self._patch: _Patch | None = None
        self._signed: NDArray[np.bool_] | None = None  # of the patch's tiles
        self._look = look_of(None)
        self._glows = True
        self.holder: Canvas | None = None

    def claim(self, canvas: Canvas) -> None:
        """From now on it draws there, and nowhere else."""
        for layer in self._layers:
            if self.holder is not None:
                self.holder.remove(layer)
            layer.clear()
            canvas.add(layer)
        self.holder, self._patch = canvas, None

    def use(self, look: Look, backdrop: Colour, *, glows: bool = True) -> None:
        self._look, self._glows = look, glows
        colours = {name: colour[:3] for name, colour in look._asdict().items()}
        self._set(**colours, backdrop=backdrop[:3], night=0)

    def darken(self, night: float, farthest: int) -> None:
        """Fades the cards of a won board, whose last tile is that many cables from the server."""
        self._set(night=night, climb=1 / max(farthest, 1))

    def load(self, cells: Texels) -> None:
        height = 1 << ((len(cells) - 1) // _TILES_A_ROW).bit_length()  # old phones need powers of 2
        if self._texture is None or self._texture.height != height:
            self._texture = Texture.create(size=(4 * _TILES_A_ROW, height), colorfmt="rgba")
            self._texture.min_filter = self._texture.mag_filter = "nearest"
            self._texture.add_reload_observer(self._upload)
            self._rows, self._patch = np.zeros((height * _TILES_A_ROW, 16), np.uint8), None
        self._rows[: len(cells)] = cells
        self._upload(self._texture)
        self._place_signs()
        self._tiles.ask_update()

    def aim(self, viewport: Viewport) -> None:
        (x, y, width, height), (left, top, _, _) = viewport.frame, viewport.window
        scale, look, geometry = viewport.scale, self._look, viewport.geometry
        origin = self._cover(viewport)
        hair = max(1, round(viewport.density))
        cable = 2 * scale * _CABLE * min(2.6 * geometry.least_apothem, 1)
        if scale > 16:  # both edges of a cable on squares then fall between pixels
            cable = scale - 2 * round((scale - cable) / 2)
        stroke = max(hair, round(2 * scale * _STROKE) / 2)
        tiny = scale < _TINY or cable < 2 * stroke + 1
        lengths = {
            "pixel": 1,
            "hair": hair,
            "border": viewport.border,
            "gap": max(round(scale * _GAP), 1) if scale > 20 else scale * _GAP,
            "cable": cable / 2,
            "stroke": stroke,
        }
        self._set(
            **{name: pixels / scale for name, pixels in lengths.items()},
            origin=(x + (origin[0] - left) * scale, y + height - (origin[1] - top) * scale),
            frame=(x, y, x + width, y + height),
            scale=scale,
            fade=viewport.fade or 0.5,
            texel=0.25 / _TILES_A_ROW,
            halo=_halo(geometry) if self._glows else 0.01,
            wash=_WASH if geometry.shaped else 0,
            core=(look.rim if tiny else look.core)[:3],
        )
        self._tray["spread"] = float((viewport.border + 1) / scale)

    def _set(self, **uniforms: float | tuple[float, ...]) -> None:
        for name, value in uniforms.items():
            exact = tuple(map(float, value)) if isinstance(value, tuple) else float(value)
            for layer in self._layers:
                layer[name] = exact

    def _cover(self, viewport: Viewport) -> Box:
        """The patch's box. The patch is made anew if the window has left it."""
        geometry, (left, top, across, down) = viewport.geometry, viewport.window
        if self._patch and self._patch.geometry is geometry:
            x, y, width, height = self._patch.box
            holds = x <= left <= x + width - across and y <= top <= y + height - down
            if holds and width < 4 * across + 20:
                return self._patch.box
        spare = viewport.pans * (4 + min(across, down) / 4) + 1
        box = left - spare, top - spare, across + 2 * spare, down + 2 * spare
        cells, centres = geometry.within(box)
        self._patch = patch = _Patch(geometry, self._texture, box, cells, centres - box[:2])
        self._tiles.cover(patch, True)
        self._tray.cover(patch, geometry.outer_sides[cells] != 0)
        self._signed = None
        self._place_signs()
        return box

    def _place_signs(self) -> None:
        if self._patch:
            signed = has_signs(self._rows)[self._patch.cells]
            if self._signed is None or not np.array_equal(signed, self._signed):
                self._signed = signed
                self._signs.cover(self._patch, signed)

    def _upload(self, texture: Texture) -> None:
        if texture.height * _TILES_A_ROW == len(self._rows):
            texture.blit_buffer(self._rows.tobytes(), colorfmt="rgba")


live_painter = cache(Painter)  # one board is played at a time, so its shaders are compiled once


@cache
def _offscreen() -> tuple[Painter, Fbo, ClearColor]:
    painter, canvas = Painter(), Fbo(size=(1, 1))
    with canvas:
        clearing = ClearColor(0, 0, 0, 1)
        ClearBuffers()
    return painter, canvas, clearing


def picture(
    shown: Board | Position | NetState,
    side: float | tuple[float, float],
    backdrop: Colour | None = None,
    *,
    style: Style = "play",
    hue: int | None = None,
    faults: str = "off",
    highlight: Highlight = NOTHING,
) -> Widget:
    """A still of all of the board, in a square or a rectangle of at most `side` dp.

    In the style "won" it glows on the deep colour of its hue, and as a "ghost" it is that network
    in one pale colour. For "heat" it is the cards alone, as the highlight colours them.
    """
    pixels = picture_pixels(
        shown, side, backdrop, style=style, hue=hue, faults=faults, highlight=highlight
    )
    return Picture(texture_of(pixels))


def picture_pixels(
    shown: Board | Position | NetState,
    side: float | tuple[float, float],
    backdrop: Colour | None = None,
    *,
    style: Style = "play",
    hue: int | None = None,
    faults: str = "off",
    highlight: Highlight = NOTHING,
) -> NDArray[np.uint8]:
    """The RGBA rows of a `picture`, the top one first."""
    shown = Position(shown) if isinstance(shown, Board) else shown
    state = NetState(shown) if isinstance(shown, Position) else shown
    viewport = Viewport(geometry_of(state.board), dp(1), still=True)
    room = side if isinstance(side, tuple) else (side, side)
    viewport.resize((0, 0, round(dp(room[0])), round(dp(room[1]))))
    _, _, width, height = viewport.frame
    viewport.shrink_room()
    painter, canvas, clearing = _offscreen()
    painter.claim(canvas)
    canvas.size = width, height
    deep = theme.night(SAND if hue is None else hue).paper
    clearing.rgba = backdrop = backdrop or (deep if style == "won" else theme.colours.card)
    look, at_night = look_of(hue), style in ("won", "ghost")
    if style == "ghost":
        pale = theme.mixed(backdrop, look.rim, 0.5)
        look = look._replace(dim=pale, near=pale, far=pale, screen=pale, red=pale)
    cells = won_texels(state) if at_night else texels(state, highlight, faults=faults)
    if style == "heat":
        cells[:, [CABLES, FLAGS]] = 0
    painter.use(look, backdrop, glows=style == "won")
    painter.darken(at_night, state.position.distances.max())
    painter.load(cells)
    painter.aim(viewport)
    canvas.draw()
    return np.frombuffer(canvas.pixels, np.uint8).reshape(int(height), int(width), 4)[::-1]
