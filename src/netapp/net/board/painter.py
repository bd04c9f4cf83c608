"""Feeds the board's shaders, for the live board and for still pictures."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from kivy.graphics import Canvas, ClearBuffers, ClearColor, Fbo, Mesh, RenderContext
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget
from numpy.typing import NDArray

from netapp.net.board.geometry import Box, Cells, Geometry, Kind, Points, geometry_of
from netapp.net.board.looks import LOOKS, Look
from netapp.net.board.scene import NOTHING, Highlight, Texels, has_signs, texels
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
_STROKE = 0.042  # tiles
_TINY = 14  # pixels a tile, below which a cable is too thin to be hollow
_CUBE_SHADES = 0.22, 0.0, 0.11


def look_named(name: str) -> Look:
    return LOOKS[name][theme.colours is theme.DARK]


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


class Painter:
    """Meshes hold the polygons round the window. What the tiles show is all in one texture, so a
    turn changes no mesh, and a pan only once in many frames."""

    def __init__(self) -> None:
        self._layers = self._tiles, self._border, self._signs = [
            _Layer(name) for name in ("tile", "border", "signs")
        ]
        self._texture: Texture | None = None
        self._rows = np.zeros((0, 16), np.uint8)
        self._patch: _Patch | None = None
        self._signed: NDArray[np.bool_] | None = None  # of the patch's tiles
        self._look = LOOKS["ink"][0]
        self.holder: Canvas | None = None

    def claim(self, canvas: Canvas) -> None:
        """From now on it draws there, and nowhere else."""
        for layer in self._layers:
            if self.holder is not None:
                self.holder.remove(layer)
            layer.clear()
            canvas.add(layer)
        self.holder, self._patch = canvas, None

    def use(self, look: Look, backdrop: Colour) -> None:
        self._look = look
        colours = {name: v[:3] if isinstance(v, tuple) else v for name, v in look._asdict().items()}
        self._set(**colours, backdrop=backdrop[:3], red=theme.colours.server[:3])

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
        cable = 2 * scale * look.cable * min(3 * geometry.least_apothem, 1)
        if scale > 16:  # both edges of a cable on squares then fall between pixels
            cable = scale - 2 * round((scale - cable) / 2)
        stroke = max(hair, round(scale * _STROKE + 0.1))
        tiny = scale < _TINY or cable < 2 * stroke + 1
        slants = geometry.topology.tiling != "square"
        lengths = {
            "pixel": 1,
            "hair": hair,
            "border": viewport.border,
            "inset": 0.5 * slants,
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
            grid=theme.mixed(look.grid, look.rim, 0.22 * slants)[:3],  # those are harder to guess
            case_off=(look.tiny_off if tiny else look.case_off)[:3],
            core_off=(look.tiny_off if tiny else look.core_off)[:3],
            case_on=(look.core_on if tiny else look.case_on)[:3],
        )
        self._border["spread"] = float((viewport.border + 1) / scale)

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
        self._border.cover(patch, geometry.outer_sides[cells] != 0)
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
    painter, canvas, clearing = _offscreen()
    painter.claim(canvas)
    canvas.size = width, height
    clearing.rgba = backdrop = backdrop or theme.colours.card
    style = look_named(look)
    painter.use(style._replace(rim=theme.mixed(style.rim, backdrop, 0.35)), backdrop)
    painter.load(texels(state, highlight, faults=faults))
    painter.aim(viewport)
    canvas.draw()
    pixels = np.frombuffer(canvas.pixels, np.uint8).reshape(int(height), int(width), 4)
    return Picture(texture_of(pixels[::-1]))
