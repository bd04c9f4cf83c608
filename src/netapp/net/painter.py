"""Feeds the board's shaders, for the live board and for still pictures."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import numpy as np
from kivy.graphics import (
    Canvas,
    ClearBuffers,
    ClearColor,
    Fbo,
    InstructionGroup,
    Mesh,
    RenderContext,
)
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget
from numpy.typing import NDArray

from netapp import theme
from netapp.net.geometry import Box, Cells, Geometry, Kind, Points, geometry_of
from netapp.net.looks import LOOKS, Look
from netapp.net.rules import NetState
from netapp.net.scene import NOTHING, Highlight, Texels, texels
from netapp.net.viewport import Viewport
from netapp.theme import Colour
from netapp.widgets.layout import Picture
from netapp.widgets.paint import texture_of
from netcore import Board, Position

_FORMAT = [
    (name, size, "float")
    for name, size in {
        b"vCentre": 2,
        b"vOffset": 2,
        b"vCorner": 2,
        b"vAddress": 2,
        b"vShape": 4,
    }.items()
]
_TILES_A_MESH = 3500  # an octagon takes 18 of a mesh's 65,535 indices
_TILES_A_ROW = 128  # 512 texels: a float of 16 bits still finds the middle of each
_STROKE = 0.042  # tiles
_TINY = 14  # pixels a tile, below which a cable is too thin to be hollow
_CUBE_SHADES = 0.3, 0.0, 0.15


def shaders() -> dict[str, str]:
    """As `RenderContext` takes them."""
    names = {"vs": "board.vert", "fs": "board.frag"}
    return {
        key: files(__package__).joinpath(name).read_text("utf-8") for key, name in names.items()
    }


def look_named(name: str) -> Look:
    return LOOKS[name][theme.colours is theme.DARK]


class Painter:
    """A mesh holds the polygons round the window. What the tiles show is all in one texture, so a
    move changes no mesh, and a pan only once in many frames."""

    def __init__(self, context: RenderContext) -> None:
        if not context.shader.success:
            raise RuntimeError("the graphics driver could not compile the board's shader")
        self.context = context
        self._meshes = InstructionGroup()
        context.add(self._meshes)
        self._texture: Texture | None = None
        self._rows = np.zeros((0, 16), np.uint8)
        self._meshed: tuple[Geometry, Texture | None, Box] | None = None
        self._look = LOOKS["ink"][0]
        self.holder: Canvas | None = None

    def claim(self, canvas: Canvas) -> None:
        """From now on it draws there, and nowhere else."""
        if self.holder is not None:
            self.holder.remove(self.context)
        self.holder = canvas
        canvas.add(self.context)
        self._meshes.clear()
        self._meshed = None

    def use(self, look: Look, backdrop: Colour) -> None:
        self._look = look
        self._set(**look._asdict(), backdrop=backdrop, red=theme.colours.server)

    def load(self, cells: Texels) -> None:
        height = 1 << ((len(cells) - 1) // _TILES_A_ROW).bit_length()  # old phones need powers of 2
        if self._texture is None or self._texture.height != height:
            self._texture = Texture.create(size=(4 * _TILES_A_ROW, height), colorfmt="rgba")
            self._texture.min_filter = self._texture.mag_filter = "nearest"
            self._texture.add_reload_observer(self._upload)
            self._rows = np.zeros((height * _TILES_A_ROW, 16), np.uint8)
        self._rows[: len(cells)] = cells
        self._upload(self._texture)
        self.context.ask_update()

    def aim(self, viewport: Viewport) -> None:
        (x, y, width, height), (left, top, _, _) = viewport.frame, viewport.window
        scale, look = viewport.scale, self._look
        origin = self._cover(viewport)
        hair = max(1, round(viewport.density))
        cable = 2 * scale * look.cable * min(3 * viewport.geometry.least_apothem, 1)
        if scale > 16:  # both edges of a cable on squares then fall between pixels
            cable = scale - 2 * round((scale - cable) / 2)
        stroke = max(hair, round(scale * _STROKE + 0.1))
        tiny = scale < _TINY or cable < 2 * stroke + 1
        self._set(
            origin=(x + (origin[0] - left) * scale, y + height - (origin[1] - top) * scale),
            scale=scale,
            fade=viewport.fade or 0.5,
            spread=(viewport.border + 1) / scale,
            texel=0.25 / _TILES_A_ROW,
            pixel=1 / scale,
            hair=hair / scale,
            border=viewport.border / scale,
            cable=cable / 2 / scale,
            stroke=stroke / scale,
            case_off=look.tiny_off if tiny else look.case_off,
            core_off=look.tiny_off if tiny else look.core_off,
            case_on=look.core_on if tiny else look.case_on,
        )
        self.context["frame"] = float(x), float(y), float(x + width), float(y + height)

    def _set(self, **uniforms: float | tuple[float, ...]) -> None:
        for name, value in uniforms.items():
            if isinstance(value, tuple):
                self.context[name] = tuple(map(float, value[:3]))
            else:
                self.context[name] = float(value)

    def _cover(self, viewport: Viewport) -> Box:
        """The part of the board that the meshes hold, made anew if the window has left it."""
        geometry, (left, top, across, down) = viewport.geometry, viewport.window
        if self._meshed and self._meshed[:2] == (geometry, self._texture):
            x, y, width, height = box = self._meshed[2]
            holds = x <= left <= x + width - across and y <= top <= y + height - down
            if holds and width < 4 * across + 20:
                return box
        spare = viewport.pans * (4 + min(across, down) / 4) + 1
        box = left - spare, top - spare, across + 2 * spare, down + 2 * spare
        self._meshed = geometry, self._texture, box
        self._meshes.clear()
        for vertices, indices in _meshes(geometry, box, len(self._rows) // _TILES_A_ROW):
            mesh = Mesh(vertices=vertices, indices=indices, fmt=_FORMAT, mode="triangles")
            mesh.texture = self._texture
            self._meshes.add(mesh)
        return box

    def _upload(self, texture: Texture) -> None:
        if self._texture is texture is not None:
            texture.blit_buffer(self._rows.tobytes(), colorfmt="rgba")


def _meshes(
    geometry: Geometry, box: Box, rows: int
) -> Iterator[tuple[NDArray[np.float32], NDArray[np.uint16]]]:
    """First the tiles on the board's outline, to be grown into its border; then all of them."""
    cells, centres = geometry.within(box)
    kinds, outer = geometry.topology.kinds[cells], geometry.outer_sides[cells] != 0
    for is_border in True, False:
        for number, kind in enumerate(geometry.kinds):
            shade = _CUBE_SHADES[number] if geometry.topology.tiling == "cube" else 0
            chosen = np.flatnonzero((kinds == number) & (outer | (not is_border)))
            for start in range(0, len(chosen), _TILES_A_MESH):
                some = chosen[start : start + _TILES_A_MESH]
                vertices = _vertices(kind, cells[some], centres[some] - box[:2], rows)
                vertices[..., 10:] = shade, is_border
                count = len(kind.sides)
                fan = [corner for k in range(1, count - 1) for corner in (0, k, k + 1)]
                indices = count * np.arange(len(some))[:, None] + fan
                yield vertices.ravel(), indices.astype(np.uint16).ravel()


def _vertices(kind: Kind, cells: Cells, centres: Points, rows: int) -> NDArray[np.float32]:
    """[tile, corner]: the attributes of board.vert."""
    count = len(kind.sides)
    angles = (np.arange(count) - 0.5) * 2 * np.pi / count
    regular = np.stack([np.cos(angles), np.sin(angles)], 1) * kind.apothem / np.cos(np.pi / count)
    row, column = np.divmod(cells[:, None], _TILES_A_ROW)
    vertices = np.empty((len(cells), count, 12), np.float32)
    vertices[..., :2], vertices[..., 2:4], vertices[..., 4:6] = (
        centres[:, None],
        kind.corners,
        regular,
    )
    vertices[..., 6], vertices[..., 7] = (column + 1 / 8) / _TILES_A_ROW, (row + 0.5) / rows
    vertices[..., 8:10] = count, kind.apothem
    return vertices


@cache
def live_painter() -> Painter:
    """One board is played at a time, so its shader is compiled only once."""
    return Painter(
        RenderContext(use_parent_projection=True, use_parent_modelview=True, **shaders())
    )


@cache
def _still_painter() -> tuple[Painter, ClearColor]:
    context = Fbo(size=(1, 1), **shaders())
    with context:
        clearing = ClearColor(0, 0, 0, 1)
        ClearBuffers()
    return Painter(context), clearing


def picture(
    shown: Board | Position | NetState,
    side: float,
    backdrop: Colour | None = None,
    *,
    look: str = "ink",
    faults: str = "off",
    highlight: Highlight = NOTHING,
) -> Widget:
    """A still of all of the board, of at most `side` dp, to lie on a card or on `backdrop`."""
    shown = Position(shown) if isinstance(shown, Board) else shown
    state = NetState(shown) if isinstance(shown, Position) else shown
    viewport = Viewport(geometry_of(state.board), dp(1), still=True)
    viewport.resize((0, 0, round(dp(side)), round(dp(side))))
    _, _, width, height = viewport.frame
    viewport.shrink_room()
    painter, clearing = _still_painter()
    painter.context.size = width, height
    clearing.rgba = backdrop = backdrop or theme.colours.card
    style = look_named(look)
    painter.use(style._replace(rim=theme.mixed(style.rim, backdrop, 0.35)), backdrop)
    painter.load(texels(state, highlight, faults=faults))
    painter.aim(viewport)
    painter.context.draw()
    pixels = np.frombuffer(painter.context.pixels, np.uint8).reshape(int(height), int(width), 4)
    return Picture(texture_of(pixels[::-1]))
