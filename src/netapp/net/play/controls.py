"""What each touch, click and key at the board means, in each mode."""

import math
from collections.abc import Iterator
from typing import Literal, Protocol

import numpy as np

from netapp.net.board.geometry import Spot
from netapp.net.board.viewport import Viewport
from netapp.net.play.assists import steps_to_point
from netapp.net.rules import NetState, Tile
from netapp.ui.app import NetApp
from netapp.ui.gestures import Flick, Gesture, Gestures, Hold, Point, Stroke, Sweep, Tap
from netapp.ui.keys import Key

Mode = Literal["turn", "lock", "mark"]

_TURN_KEYS = {"space": 1, "enter": 1, "e": 1, "q": -1}
_SIDE_KEYS = tuple("12345678")
_NEXT_MARK = {None: True, True: False, False: None}
_WELL_INSIDE = 0.1  # tiles: a stroke that only clips a corner has not entered that tile


class ControlsHost(Protocol):
    """The screen that makes the moves."""

    viewport: Viewport

    @property
    def state(self) -> NetState: ...

    @property
    def mode(self) -> Mode: ...

    def turn(self, tile: Tile, steps: int) -> None: ...

    def toggle_lock(self, tile: Tile) -> None: ...

    def takes_tap(self, tile: Tile) -> bool:
        """Whether a tap there has gone to a hint."""

    def tap_to_lock(self, tile: Tile) -> None: ...

    def mark(self, tile: Tile, side: int, cable: bool | None) -> None: ...

    def show_cursor(self) -> None: ...

    def show_closely(self, tile: Tile, *, centred: bool = False) -> None: ...


class Controls:
    def __init__(self, app: NetApp, host: ControlsHost, cursor: Tile) -> None:
        self._app, self._host = app, host
        self.cursor = cursor  # follows touches too, but shows only for keys
        self.cursor_shown = False
        self._locking: bool | None = None  # what the stroke does to locks, if it is about those
        self._in: Spot | None = None  # the tile that a marking stroke was last well inside
        self._marking: list[bool | None] = []  # what its first side became

    def tune(self, gestures: Gestures) -> None:
        """Says what a drag is to be in this mode. Two fingers always scroll."""
        mode, pans = self._host.mode, self._host.viewport.zoomed_in
        points = mode == "turn" and self._app.settings.point_to_turn
        gestures.draws = mode == "mark" or (mode == "lock" and not pans)
        gestures.pans = pans and not (points or gestures.draws)
        gestures.flicks = ["left", "down"] if mode == "turn" else []
        if points:
            gestures.flicks = ["left", "right", "up", "down"]

    def gesture(self, gesture: Gesture) -> None:
        host, tile_at = self._host, self._host.viewport.tile_at
        self.cursor_shown = False
        blind = self._app.device.is_phone and host.viewport.untouchable
        match gesture:
            case Tap(at) if blind and (tile := tile_at(at)):
                host.show_closely(tile)
            case Tap(at) if (tile := tile_at(at)) and host.takes_tap(tile):
                pass
            case Tap(at) if host.mode == "turn" and (tile := tile_at(at)):
                self._turn_as_tap(tile, 1)
            case Tap(at) if host.mode == "lock" and (tile := tile_at(at)):
                host.tap_to_lock(tile)
            case Flick(at, direction, (dx, dy)) if tile := tile_at(at):
                if self._app.settings.point_to_turn:
                    x, y = host.viewport.geometry.unturned((dx, -dy))
                    host.turn(tile, steps_to_point(host.state, tile, (x, y)))
                else:
                    self._turn_as_tap(tile, -1 if direction == "left" else self._half(tile))
            case Stroke(at) if host.mode == "mark":
                self._locking, self._marking = None, []
                self._in = host.viewport.geometry.spot_at(host.viewport.on_board(at))
            case Hold(at) | Stroke(at):
                tile = tile_at(at)
                self._locking = not (tile and host.state.locked(tile))
                self._sweep_locks(at, at)
            case Sweep(start, end) if self._locking is None:
                self._sweep_marks(start, end)
            case Sweep(start, end):
                self._sweep_locks(start, end)

    def click(self, button: str, at: Point) -> None:
        tile = self._host.viewport.tile_at(at)
        if tile and button == "right":
            self._turn_as_tap(tile, -1)
        elif tile and button == "middle":
            self._host.toggle_lock(tile)

    def key(self, key: Key) -> bool:
        if not (key.step or key.name in ("l", "f", *_TURN_KEYS, *_SIDE_KEYS)):
            return False
        host, self.cursor_shown = self._host, True
        if key.step and not key.shift:
            self.cursor = self._beside_cursor(*map(int, host.viewport.geometry.unturned(key.step)))
        host.show_cursor()
        tile, kind = self.cursor, host.viewport.geometry.kind_of(host.state.cell(self.cursor))
        if key.step and key.shift:
            self._cycle_mark(tile, kind.sides[int((kind.normals @ key.step).argmax())])
        elif key.name in _SIDE_KEYS[: len(kind.sides)]:  # clockwise from the top
            bearings = (np.arctan2(kind.normals[:, 0], -kind.normals[:, 1]) + 1e-6) % math.tau
            self._cycle_mark(tile, kind.sides[bearings.argsort()[int(key.name) - 1]])
        elif key.name == "l":
            host.toggle_lock(tile)
        elif key.name == "f":
            host.turn(tile, self._half(tile))
        elif key.name in _TURN_KEYS and not (key.name == "enter" and host.takes_tap(tile)):
            backwards = key.shift and key.name in ("space", "enter")
            host.turn(tile, -1 if backwards else _TURN_KEYS[key.name])
        return True

    def _turn_as_tap(self, tile: Tile, steps: int) -> None:
        self._host.turn(tile, steps if self._app.settings.tap_clockwise else -steps)

    def _half(self, tile: Tile) -> int:
        state = self._host.state
        return len(state.board.topology.sides(state.cell(tile))) // 2

    def _along(self, start: Point, end: Point) -> Iterator[Point]:
        """Points so close that no tile is missed between them."""
        steps = math.ceil(8 * math.dist(start, end) / self._host.viewport.scale)
        return filter(self._host.viewport.shows, np.linspace(end, start, steps + 1)[::-1].tolist())

    def _sweep_locks(self, start: Point, end: Point) -> None:
        """Each tile on the way is locked, or unlocked, as the first one was."""
        for tile in dict.fromkeys(map(self._host.viewport.tile_at, self._along(start, end))):
            if tile and self._host.state.locked(tile) != self._locking:
                self._app.vibrate()
                self._host.toggle_lock(tile)

    def _sweep_marks(self, start: Point, end: Point) -> None:
        """The first side that is crossed takes its next mark, and the others take the same."""
        viewport, geometry = self._host.viewport, self._host.viewport.geometry
        for point in map(viewport.on_board, self._along(start, end)):
            spot = geometry.spot_at(point)
            if spot and geometry.kind_of(spot.cell).depth(point - spot.centre) < _WELL_INSIDE:
                continue
            left, self._in = self._in, spot
            if left and spot and (side := geometry.side_between(left, spot)):
                tile = geometry.topology.place(left.cell)
                self._marking = self._marking or [_NEXT_MARK[self._host.state.marked(tile, side)]]
                self._host.mark(tile, side, self._marking[0])

    def _cycle_mark(self, tile: Tile, side: int) -> None:
        self._host.mark(tile, side, _NEXT_MARK[self._host.state.marked(tile, side)])

    def _beside_cursor(self, right: int, down: int) -> Tile:
        """Along the row of units from left to right, or the nearest tile of another row."""
        topology, state = self._host.viewport.geometry.topology, self._host.state
        across = len(topology) // topology.height

        def centre(tile: Tile) -> list[float]:
            return list(topology.centres[state.cell(tile)].round(3))

        def row(y: int) -> list[Tile]:
            return sorted(filter(state.cables, ((x, y) for x in range(across))), key=centre)

        if right:
            tiles = row(self.cursor[1])
            index = tiles.index(self.cursor) + right
            return tiles[
                index % len(tiles) if topology.wrap else min(max(index, 0), len(tiles) - 1)
            ]
        x = centre(self.cursor)[0]
        for y in range(self.cursor[1] + down, self.cursor[1] + down * topology.height, down):
            if (topology.wrap or 0 <= y < topology.height) and (tiles := row(y % topology.height)):
                return min(tiles, key=lambda tile: abs(centre(tile)[0] - x))
        return self.cursor
