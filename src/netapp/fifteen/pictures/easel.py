"""Draws a scene into a texture, still or moving."""

from collections.abc import Iterable

import numpy as np
from kivy.clock import Clock
from kivy.graphics import (
    Color,
    Fbo,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Scale,
    Translate,
)
from kivy.graphics.tesselator import WINDING_NONZERO, Tesselator
from kivy.metrics import dp

from netapp.fifteen.pictures.shapes import Part, Scene, Shape, Thing, flat
from netapp.widgets.paint import texture_of

_LARGEST = 2048  # pixels: what every phone's textures can hold
_FRAME = 1 / 60
_CORNERS = 32  # of a convex piece: Kivy's default takes a quarter of a megabyte for each piece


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

    def _redraw(self, *_: object) -> None:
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
    for corners, _ in pieces.meshes:
        first, count = len(vertices) // 4, len(corners) // 4
        indices += (first + n for fan in range(1, count - 1) for n in (0, fan, fan + 1))
        vertices += corners
    Color(*(channel / 255 for channel in _rgba(shape.colour)))
    Mesh(vertices=vertices, indices=indices, mode="triangles")
