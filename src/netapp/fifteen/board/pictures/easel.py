"""Draws a level's picture into a texture, still or moving."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from kivy.clock import Clock
from kivy.graphics import (
    BorderImage,
    Color,
    Fbo,
    InstructionGroup,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Scale,
    Translate,
)
from kivy.graphics.tesselator import WINDING_NONZERO, Tesselator
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.pictures import land, night, water
from netapp.fifteen.board.pictures.shapes import Part, Scene, Shape, Thing, flat
from netapp.fifteen.words import _
from netapp.ui import theme
from netapp.ui.widgets.paint import mask, pixel_centres, texture_of

_LARGEST = 2048  # pixels: what every phone's textures can hold
_FRAME = 1 / 60
_CORNERS = 32  # of a convex piece: Kivy's default takes a quarter of a megabyte for each piece
_SCENES = (
    *(water.sailing, land.balloons, night.cat, land.windmill, water.reef, land.train),
    *(night.owl, water.whale, land.snowman, water.lighthouse, night.robot, night.rocket),
)


@cache
def scene_of(level: int) -> Scene:
    return _SCENES[level - 1]()


def title_of(level: int) -> str:
    return (
        _("Morning sail"),
        _("Up and away"),
        _("The window seat"),
        _("Tulip time"),
        _("The reef"),
        _("The mountain line"),
        _("Night watch"),
        _("A big splash"),
        _("First snow"),
        _("The way home"),
        _("Robot disco"),
        _("To the stars"),
    )[level - 1]


class Easel:
    """Add `fbo` to a canvas and show `fbo.texture`."""

    def __init__(self, scene: Scene, pixels: int) -> None:
        # Twice the size smooths the edges. A phone's pixels are too fine to need that, and there it
        # would take 16 MB.
        side = min(pixels if dp(1) > 2 else 2 * pixels, _LARGEST)
        self.fbo = Fbo(size=(side, side))
        self.fbo.add_reload_observer(self._redraw)
        self.time = 0.0
        self._joints: list[tuple[Part, Translate, Rotate, Scale]] = []
        top, bottom = (np.frombuffer(_rgba(colour), np.uint8) for colour in scene.sky)
        sky = np.linspace(top, bottom, 64).astype(np.uint8)[:, None]
        with self.fbo:
            Color(1, 1, 1, 1)
            Rectangle(texture=texture_of(sky), size=(side, side))
            PushMatrix()
            Translate(0, side)
            Scale(side / 100, -side / 100, 1)
            self._draw(scene.things)
            PopMatrix()

    def animate(self, alive: bool) -> None:
        Clock.unschedule(self.advance)
        if alive:
            Clock.schedule_interval(self.advance, _FRAME)

    def advance(self, seconds: float) -> None:
        self.time += seconds
        for part, shift, turn, stretch in self._joints:
            pose = part.pose(self.time)
            shift.xy = part.pivot[0] + pose.x, part.pivot[1] + pose.y
            turn.angle, stretch.xyz = pose.turn, (1 + pose.wider, 1 + pose.taller, 1)

    def _redraw(self, *_context: object) -> None:
        self.fbo.ask_update()

    def _draw(self, things: Iterable[Thing]) -> None:
        for thing in flat(things):
            if isinstance(thing, Shape):
                _fill(thing)
                continue
            PushMatrix()
            self._joints.append(
                (thing, Translate(*thing.pivot), Rotate(0, 0, 0, 1), Scale(1, 1, 1))
            )
            Translate(-thing.pivot[0], -thing.pivot[1])
            self._draw(thing.things)
            PopMatrix()


def _rgba(colour: str) -> bytes:
    return bytes.fromhex(colour.ljust(8, "F"))


def _fill(shape: Shape) -> None:
    """As one mesh of triangles, so that a shape is one call to the graphics card."""
    pieces = Tesselator()
    pieces.add_contour([value for point in shape.outline for value in point])
    pieces.tesselate(WINDING_NONZERO, polysize=_CORNERS)
    vertices: list[float] = []
    indices: list[int] = []
    for corners, _indices in pieces.meshes:
        first, count = len(vertices) // 4, len(corners) // 4
        indices += (first + n for fan in range(1, count - 1) for n in (0, fan, fan + 1))
        vertices += corners
    Color(*(channel / 255 for channel in _rgba(shape.colour)))
    Mesh(vertices=vertices, indices=indices, mode="triangles")


@lru_cache(maxsize=16)
def _corners(radius: int) -> Texture:
    x, y = (np.maximum(abs(axis - radius - 1) - 1, 0) for axis in pixel_centres(2 * radius + 2))
    return mask(radius - np.hypot(x, y))


def rounded_image(texture: Texture, x: float, y: float, side: int, radius: int) -> InstructionGroup:
    """The corners are painted over in the colour of the page."""
    group, place = InstructionGroup(), {"pos": (x, y), "size": (side, side)}
    group.add(Color(1, 1, 1, 1))
    group.add(Rectangle(texture=texture, **place))
    group.add(Color(*theme.colours.paper))
    group.add(BorderImage(texture=_corners(radius), border=(radius,) * 4, **place))
    return group


class PictureView(Widget):
    """The largest square that fits, which moves while `alive` is on."""

    def __init__(self, level: int) -> None:
        super().__init__(size=(0, 0))
        self.level, self.alive = level, False
        self.easel: Easel | None = None
        self.drawn = (0, 0, 0, 0)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def animate(self, alive: bool) -> None:
        self.alive = alive
        if self.easel:
            self.easel.animate(alive)

    def _draw(self, _seconds: float) -> None:
        side = int(min(self.size))
        if side < dp(24):  # not laid out yet
            return
        if not self.easel or side != self.drawn[2]:
            if self.easel:
                self.easel.animate(False)
            self.easel = Easel(scene_of(self.level), side)
            self.easel.animate(self.alive)
        x, y = (round(middle - side / 2) for middle in self.center)
        self.drawn = x, y, side, side
        self.canvas.clear()
        self.canvas.add(self.easel.fbo)
        self.canvas.add(rounded_image(self.easel.fbo.texture, x, y, side, round(dp(16))))
