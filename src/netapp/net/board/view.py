"""The live board: shows a scene, scrolls and zooms, and passes every other gesture on."""

import math
import time
from collections.abc import Callable
from typing import Protocol

import numpy as np
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.net.board.geometry import Box
from netapp.net.board.painter import live_painter, look_named
from netapp.net.board.scene import Motion, Texels, texels
from netapp.net.board.viewport import Viewport
from netapp.net.rules import NetState, Tile
from netapp.store.settings import Settings
from netapp.ui import theme
from netapp.ui.gestures import Fling, Gesture, Pan, Point, Zoom
from netapp.ui.widgets.scroll import WHEEL
from netapp.ui.widgets.touch import TouchSurface

_COAST_SECONDS = 0.3  # in which a flung board loses two thirds of its speed
_SLOWEST, _FASTEST = 40, 4000  # dp a second


class Listener(Protocol):
    """Who is told of the touches."""

    def gesture(self, gesture: Gesture) -> None: ...

    def click(self, button: str, at: Point) -> None: ...


class BoardView(TouchSurface):
    def __init__(
        self,
        listener: Listener,
        state: NetState,
        viewport: Viewport,
        settings: Settings,
        on_view: Callable[[], None],
    ) -> None:
        super().__init__(settings.hold_ms / 1000)
        self.state, self.viewport = state, viewport
        self._listener, self._on_view = listener, on_view
        self._animated = not settings.reduced_motion
        self._scene = texels(state)
        self._motion = Motion(self._scene)
        self._after_motion: Callable[[], None] | None = None
        self._speed: Point = 0, 0
        self._made_at = Clock.frames
        self._revealed: Tile | None = None  # until the player next touches the board
        self._painter = live_painter()
        self._painter.use(look_named(settings.look), theme.colours.paper)
        self._painter.load(self._scene)
        self._painter.claim(self.canvas)
        self._fit_soon = Clock.create_trigger(self._fit, -1)
        self.bind(pos=self._fit_soon, size=self._fit_soon)

    @property
    def drawn(self) -> Box:
        return self.viewport.frame

    @property
    def moving(self) -> bool:
        return self._motion.busy(time.monotonic()) or any(self._speed)

    def point_of(self, tile: Tile) -> Point:
        return self.viewport.point_of(tile)

    def show(self, state: NetState, scene: Texels, spin: tuple[Tile, int] | None = None) -> None:
        """`spin` is a tile and the steps just turned, which its two positions may not tell."""
        before, self.state = self.state, state
        if np.array_equal(scene, self._scene):
            return
        self._scene = scene
        if self._animated and self.parent:
            steps = before.position.quarters_to(state.position.tiles).ravel()
            if spin and steps[state.cell(spin[0])]:
                steps[state.cell(spin[0])] = spin[1]
            self._motion.change(scene, steps, time.monotonic())
        else:
            self._motion = Motion(scene)
        self._set_moving()

    def shake(self, tile: Tile) -> None:
        if self._animated:
            self._motion.shake(self.state.cell(tile), time.monotonic())
            self._set_moving()

    def wave(self, then: Callable[[], None]) -> None:
        if not self._animated:
            then()
            return
        self._motion.wave(self.state.position.distances, time.monotonic())
        self._after_motion = then
        self._set_moving()

    def reveal(self, tile: Tile, *, centred: bool = False) -> None:
        self.halt()
        self.viewport.reveal(tile, centred=centred)
        self._revealed = tile
        self._aim()

    def look_at(self, point: Point) -> None:
        self.halt()
        self.viewport.look_at(point)
        self._aim()

    def zoom(self, factor: float, around: Point | None = None) -> None:
        self.viewport.zoom(factor, around)
        self._aim()

    def halt(self) -> bool:
        coasting, self._speed = math.hypot(*self._speed) > 2 * dp(_SLOWEST), (0, 0)
        self._revealed = None
        Clock.unschedule(self._coast)
        return bool(coasting)

    def can_hold(self, at: Point) -> bool:
        return not self.state.solved and self.viewport.tile_at(at) is not None

    def click(self, button: str, at: Point) -> None:
        if button in WHEEL:
            self.zoom(1.25 ** -WHEEL[button], at)
        else:
            self._listener.click(button, at)

    def gesture(self, gesture: Gesture) -> None:
        match gesture:
            case Pan(by):
                self.viewport.pan(by)
                self._aim()
            case Zoom(around, factor):
                self.zoom(factor, around)
            case Fling((dx, dy)) if self._animated:
                share = min(dp(_FASTEST) / math.hypot(dx, dy), 1)
                self._speed = dx * share, dy * share
                Clock.schedule_interval(self._coast, 0)
            case _:
                self._listener.gesture(gesture)

    def on_parent(self, widget: Widget, parent: Widget | None) -> None:
        super().on_parent(widget, parent)
        self.halt()
        self._fit_soon()

    def _coast(self, seconds: float) -> None:
        (dx, dy), before = self._speed, list(self.viewport.centre)
        left = math.exp(-seconds / _COAST_SECONDS)
        gone = _COAST_SECONDS * (1 - left)
        self.viewport.pan((dx * gone, dy * gone))
        self._speed = dx * left, dy * left
        if math.hypot(*self._speed) < dp(_SLOWEST) or self.viewport.centre == before:
            self.halt()
        self._aim()

    def _fit(self, _seconds: float) -> None:
        """A card that comes or goes under the board moves no tile, but must not hide its own."""
        self.viewport.resize((*self.pos, *self.size), steady=Clock.frames > self._made_at + 2)
        if self._revealed:
            self.viewport.reveal(self._revealed)
        self._aim()

    def _aim(self) -> None:
        if self._painter.holder is self.canvas:
            self._painter.aim(self.viewport)
            self._on_view()

    def _set_moving(self) -> None:
        Clock.unschedule(self._animate)
        if self._animate():
            Clock.schedule_interval(self._animate, 0)

    def _animate(self, _seconds: float = 0) -> bool:
        if self._painter.holder is not self.canvas:  # a newer board has taken over
            return False
        now = time.monotonic()
        self._painter.load(self._motion.at(now))
        if self._motion.busy(now):
            return True
        then, self._after_motion = self._after_motion, None
        if then:
            then()
        return False
