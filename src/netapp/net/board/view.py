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
from netapp.net.board.looks import look_of
from netapp.net.board.motion import Motion
from netapp.net.board.painter import live_painter
from netapp.net.board.scene import Texels, texels, won_texels
from netapp.net.board.viewport import Viewport
from netapp.net.rules import NetState, Tile
from netapp.store.settings import Settings
from netapp.ui import theme
from netapp.ui.gestures import Fling, Gesture, Pan, Point, Zoom
from netapp.ui.widgets.scroll import WHEEL
from netapp.ui.widgets.touch import TouchSurface

_COAST_SECONDS = 0.3  # in which a flung board loses two thirds of its speed
_SLOWEST, _FASTEST = 40, 4000  # dp a second
_GLIDE_SECONDS = 0.25  # in which the board makes room for a card or for the result
_PINCH = 1.25  # fingers that spread less than this on a torus that fits only scroll it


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
        *,
        hue: int | None = None,
        won: bool = False,
    ) -> None:
        """`on_view` is told of each pan and zoom. A board that is `won` glows, with no cards."""
        super().__init__(settings.hold_ms / 1000)
        self.state, self.viewport = state, viewport
        self._listener, self._on_view, self._won = listener, on_view, won
        self._animated = not settings.reduced_motion
        self._scene = won_texels(state) if won else texels(state)
        self._motion = Motion(viewport.geometry, self._scene, won=won)
        self._on_dusk: Callable[[float], None] | None = None
        self._after_motion: Callable[[], None] | None = None
        self._glide: tuple[Box, float] | None = None  # the room that it is leaving, and since when
        self._spread = 1.0  # of the fingers that scroll a torus, since they came down
        self._pinch_soon = Clock.create_trigger(self._pinch, -1)
        self._speed: Point = 0, 0
        self._made_at = Clock.frames
        self._revealed: Tile | None = None  # until the player next touches the board
        self._painter = live_painter()
        self._painter.use(look_of(hue), theme.colours.paper)
        if won:
            self._painter.darken(1, state.position.distances.max())
        self._painter.load(self._scene)
        self._painter.claim(self.canvas)
        self._fit_soon = Clock.create_trigger(self._fit, -1)
        self.bind(pos=self._fit_soon, size=self._fit_soon)

    @property
    def drawn(self) -> Box:
        return self.viewport.frame

    @property
    def moving(self) -> bool:
        return self._motion.busy(time.monotonic()) or any(self._speed) or bool(self._glide)

    def point_of(self, tile: Tile) -> Point:
        return self.viewport.point_of(tile)

    def show(self, state: NetState, scene: Texels, spin: tuple[Tile, int] | None = None) -> None:
        """`spin` is a tile and the steps just turned, which its two positions may not tell."""
        before, self.state = self.state, state
        if self._won or np.array_equal(scene, self._scene):
            return
        self._scene = scene
        if self._animated and self.parent:
            steps = before.position.quarters_to(state.position.tiles).ravel()
            if spin and steps[state.cell(spin[0])]:
                steps[state.cell(spin[0])] = spin[1]
            self._motion.change(scene, steps, state.position.distances.ravel(), time.monotonic())
        else:
            self._motion = Motion(self.viewport.geometry, scene)
        self._set_moving()

    def shake(self, tile: Tile) -> None:
        if self._animated:
            self._motion.shake(self.state.cell(tile), time.monotonic())
            self._set_moving()

    def win(self, on_dusk: Callable[[float], None], then: Callable[[], None]) -> None:
        """Fades the cards, telling `on_dusk` how far, and sends light along the cables."""
        if not self._animated:
            then()
            return
        distances = self.state.position.distances.ravel()
        self._motion.win(won_texels(self.state), distances, time.monotonic())
        self._on_dusk, self._after_motion, self._won = on_dusk, then, True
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
        self._revealed, self._spread = None, 1.0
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
            case Zoom(_, factor) if self.viewport.wrap and not self.viewport.zoomed_in:
                self._spread *= factor
                self._pinch_soon()  # when both fingers have made this frame's moves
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

    def _pinch(self, _seconds: float) -> None:
        if self._spread > _PINCH:
            self.zoom(self._spread)
            self._spread = 1.0

    def _fit(self, _seconds: float) -> None:
        """If only the height of its room has changed, the board glides there."""
        room = self.viewport.room
        settled = self._won or Clock.frames > self._made_at + 2
        if self._animated and settled and room[2] == self.width and room[3] != self.height:
            self._glide = room, time.monotonic()
            Clock.unschedule(self._glide_on)
            Clock.schedule_interval(self._glide_on, 0)
            self._aim()
        else:
            self._glide = None
            self._move_into((*self.pos, *self.size))

    def _glide_on(self, _seconds: float) -> bool:
        if self._glide and self._painter.holder is self.canvas:
            start, began = self._glide
            left = max(1 - (time.monotonic() - began) / _GLIDE_SECONDS, 0) ** 3
            self._glide = self._glide if left else None
            y, height = (
                self.y + (start[1] - self.y) * left,
                self.height + (start[3] - self.height) * left,
            )
            self._move_into((self.x, y, self.width, height))
            return bool(left)
        return False

    def _move_into(self, room: Box) -> None:
        """A card moves the tiles as little as it can, and never hides the one it is about."""
        steady = Clock.frames > self._made_at + 2 and not self._won
        self.viewport.resize(room, steady=steady, gliding=bool(self._glide))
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
        if self._on_dusk:
            night = self._motion.night(now)
            self._painter.darken(night, self.state.position.distances.max())
            self._on_dusk(night)
        if self._motion.busy(now):
            return True
        then, self._after_motion = self._after_motion, None
        if then:
            then()
        return False
