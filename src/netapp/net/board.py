"""The live board: shows a position, and says which tile was touched and how."""

import math
import time
from collections.abc import Callable
from typing import Protocol

import numpy as np
from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp import theme
from netapp.net.motion import Motion
from netapp.net.painter import live_painter
from netapp.net.rules import Tile
from netapp.net.scene import Texels, texels
from netapp.net.viewport import Box, Viewport
from netapp.play.gestures import Flick, Gesture, Hold, Pan, Point, Sweep, Tap, Zoom
from netapp.play.settings import Settings
from netapp.widgets.scroll import WHEEL
from netapp.widgets.touch import TouchSurface
from netcore import Position, Side

_STRAIGHTS = Side.EAST | Side.WEST, Side.NORTH | Side.SOUTH


class Player(Protocol):
    """Who is told of the touches."""

    def tap(self, tile: Tile) -> None: ...

    def turn_as_tap(self, tile: Tile, way: int) -> None: ...

    def toggle_lock(self, tile: Tile) -> None: ...

    def view_changed(self) -> None: ...


class BoardView(TouchSurface):
    def __init__(
        self,
        player: Player,
        position: Position,
        viewport: Viewport,
        settings: Settings,
        vibrate: Callable[[], None],
    ) -> None:
        super().__init__(settings.hold_ms / 1000)
        self.position, self.viewport = position, viewport
        self._player, self._vibrate = player, vibrate
        self._animated = not settings.reduced_motion
        self._scene = texels(position)
        self._motion = Motion(self._scene)
        self._after_motion: Callable[[], None] | None = None
        self._sweep_locks = True
        self._painter = live_painter()
        self._painter.use_colours(theme.colours.paper, theme.colours.soft)
        self._painter.load(self._scene)
        self._painter.claim(self.canvas)
        self._fit_soon = Clock.create_trigger(self._fit, -1)
        self.bind(pos=self._fit_soon, size=self._fit_soon)

    @property
    def drawn(self) -> Box:
        return self.viewport.frame

    def point_of(self, tile: Tile) -> Point:
        return self.viewport.point_of(tile)

    def show(self, position: Position, scene: Texels, cursor: Tile | None, way: int = 1) -> None:
        """`way` is how straights are to spin: their two positions do not tell."""
        self._painter.show_cursor(cursor)
        if np.array_equal(scene, self._scene):
            self.position = position
            return
        quarters = self.position.quarters_to(position.tiles)
        for straight in _STRAIGHTS:
            quarters[position.tiles == int(straight)] *= way
        self.position, self._scene = position, scene
        if self._animated and self.parent:
            self._motion.change(scene, quarters, time.monotonic())
        else:
            self._motion = Motion(scene)
        self._set_moving()

    def shake(self, tile: Tile) -> None:
        if self._animated:
            self._motion.shake(tile, time.monotonic())
            self._set_moving()

    def wave(self, then: Callable[[], None]) -> None:
        if not self._animated:
            then()
            return
        self._motion.wave(self.position.distances, time.monotonic())
        self._after_motion = then
        self._set_moving()

    @property
    def moving(self) -> bool:
        return self._motion.busy(time.monotonic())

    def reveal(self, tile: Tile, *, centred: bool = False) -> None:
        self.viewport.reveal(tile, centred=centred)
        self._aim()

    def zoom(self, factor: float, around: Point | None = None) -> None:
        self.viewport.zoom(factor, around)
        self._aim()

    def can_hold(self, at: Point) -> bool:
        return not self.position.solved and self._tile_at(at) is not None

    def click(self, button: str, at: Point) -> None:
        tile = self._tile_at(at)
        if button in WHEEL:
            self.zoom(1.25 ** -WHEEL[button], at)
        elif tile and button == "right":
            self._player.turn_as_tap(tile, -1)
        elif tile and button == "middle":
            self._player.toggle_lock(tile)

    def gesture(self, gesture: Gesture) -> None:
        match gesture:
            case Pan(by):
                self.viewport.pan(by if self.viewport.pans else (0, 0))
                self._aim()
            case Zoom(around, factor):
                self.zoom(factor, around)
            case Sweep(start, end):
                self._sweep(start, end)
            case Tap(at) if tile := self._tile_at(at):
                self._player.tap(tile)
            case Flick(at, direction) if tile := self._tile_at(at):
                self._player.turn_as_tap(tile, -1 if direction == "left" else 1)
            case Hold(at) if tile := self._tile_at(at):
                self._sweep_locks = not self.position.locks[tile[::-1]]
                self._lock(tile)

    def _sweep(self, start: Point, end: Point) -> None:
        """Each tile on the way is locked, or unlocked, as the first one was."""
        steps = math.ceil(3 * math.dist(start, end) / self.viewport.scale)
        for x, y in np.linspace(start, end, steps + 1)[1:]:
            tile = self._tile_at((x, y))
            if tile and self.position.locks[tile[::-1]] != self._sweep_locks:
                self._lock(tile)

    def _lock(self, tile: Tile) -> None:
        self._vibrate()
        self._player.toggle_lock(tile)

    def _tile_at(self, at: Point) -> Tile | None:
        tile = self.viewport.tile_at(at)
        return tile if tile and self.position.tiles[tile[::-1]] else None

    def _fit(self, _seconds: float) -> None:
        self.viewport.resize((*self.pos, *self.size))
        self._aim()

    def _aim(self) -> None:
        if self._painter.holder is self.canvas:
            self._painter.aim(self.viewport)
            self.gestures.pans = self.viewport.pans
            self._player.view_changed()

    def on_parent(self, widget: Widget, parent: Widget | None) -> None:
        super().on_parent(widget, parent)
        self._fit_soon()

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
