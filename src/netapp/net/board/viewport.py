"""Which part of a board shows, and where. Pixels have y upwards, and the board has it downwards."""

import math
from collections.abc import Sequence

import numpy as np

from netapp.net.board.geometry import Box, Geometry, Points
from netapp.net.rules import Tile
from netapp.ui.gestures import Point

# A square's side, in dp.
_LARGEST, _ZOOMED_IN, _COMFORTABLE, _FIDDLY, _TOO_SMALL = 112, 96, 40, 33, 24
_BORDER = 2  # dp of tray round the tiles
_FINGER = 16  # dp from the middle of a fingertip
_CUT_FADE, _TORUS_FADE = 8, 28  # dp over which the board fades where the frame cuts it
_TORUS_FRINGE = 0.35  # tiles: how much of the far side shows beyond each edge


def is_larger_turned(geometry: Geometry, width: float, height: float) -> bool:
    """Whether a quarter turn makes a board's tiles larger in that room, by enough to notice.

    A shaped board is a picture, so it takes a greater gain to lay it on its side.
    """
    _, _, across, down = geometry.box
    gain = min(width / down, height / across) / min(width / across, height / down)
    return bool(gain > (1.25 if geometry.shaped else 1.05))


class Viewport:
    def __init__(self, geometry: Geometry, density: float = 1, *, still: bool = False) -> None:
        """A `still` is a picture, which shows all of the board however small that makes it."""
        self.geometry, self.wrap, self.density = geometry, geometry.wrap, density
        self.border = max(1, round(density * (1 if still else _BORDER)))
        self._still = still
        left, top, *self._span = geometry.box
        self._middle = left + self._span[0] / 2, top + self._span[1] / 2
        # The point in the middle of the frame. A board that does not fit opens at a corner.
        self.centre = list(self._middle if self.wrap else geometry.corner.tolist())
        self._chosen = list(self.centre)  # kept through the passes of a layout, as rooms vary
        # A tiling with small cells among large ones is shown larger.
        self.roomy = math.sqrt(max(0.5 / geometry.least_apothem, 1))
        self._zoomed_to: float | None = None  # None until the player zooms
        self.room: Box = (0, 0, 1, 1)
        self._widest_room: Box = self.room  # with no card in the way
        self.fit = self._usual_fit = self.scale = 1.0

    @property
    def view(self) -> list[float]:
        """For the save: the centre, and the zoom in dp or else -1."""
        zoom = -1 if self._zoomed_to is None else self._zoomed_to / self.density
        return [*self.geometry.unturned(self.centre).tolist(), zoom]

    def restore(self, view: Sequence[float]) -> None:
        if len(view) == 3 and all(abs(number) < 1e9 for number in view):
            self.centre = self.geometry.seen(view[:2]).tolist()
            self._chosen = list(self.centre)
            self._zoomed_to = None if view[2] < 0 else min(view[2] * self.density, self._closest)

    def resize(self, room: Box, *, steady: bool = False, gliding: bool = False) -> None:
        """If `steady`, the board stays where it is on the screen as far as it can.

        While it is `gliding` to another room, its tiles need not be whole pixels.
        """
        rise = self.room[1] + self.room[3] / 2 - room[1] - room[3] / 2
        steady, self.room = steady and room[2] == self.room[2], room
        if not steady or room[3] > self._widest_room[3]:
            self._widest_room = room
        fringe, rim = (2 * _TORUS_FRINGE, 0) if self.wrap else (0, 2 * self.border)
        exact = min((room[2 + axis] - rim) / (self._span[axis] + fringe) for axis in (0, 1))
        # Whole pixels make sharp lines, where rounding down does not waste too much.
        fit = math.floor(exact) if exact > (20 if self._still else 8) else max(exact, 0.1)
        fit = max(min(exact, self.fit), fit) if gliding else fit
        self.fit = min(fit, self._pixels(_LARGEST))  # the scale at which all of it shows
        self._usual_fit = max(self.fit, self._usual_fit * steady)  # with no card in the way
        self._rescale()
        if steady:
            self.pan((0, rise if self.zoomed_in else 0))
        else:
            self._hold_within_board()

    def shrink_room(self) -> None:
        """To the frame, with its corner at (0, 0) and the scale as it is."""
        self.room = self._widest_room = 0, 0, *self.frame[2:]

    def _rescale(self) -> None:
        if self._zoomed_to is not None and self.zooms:
            self.scale = max(self._zoomed_to, self.fit)  # pixels a tile
        else:
            playable = self._still or self._usual_fit >= self._pixels(_TOO_SMALL)
            self.scale = self.fit if playable else self.comfortable

    @property
    def large(self) -> bool:
        """Whether it is a board that one can get lost on, whatever the screen."""
        return max(self._span) > 18 or self._span[0] * self._span[1] > 150

    @property
    def zooms(self) -> bool:
        return self.wrap or self.large or self._usual_fit < self._pixels(_FIDDLY)

    @property
    def zoomed_in(self) -> bool:
        return self.scale > self.fit

    @property
    def too_small(self) -> bool:
        """Whether the tiles are too small to play, or to show a hint on."""
        return self.scale < self._pixels(_TOO_SMALL)

    @property
    def untouchable(self) -> bool:
        """Whether a fingertip covers several tiles."""
        return self.scale < self._pixels(_FINGER)

    @property
    def pans(self) -> bool:
        """Whether it can scroll. One finger does that only while it is `zoomed_in`."""
        return self.wrap or self.zoomed_in

    @property
    def comfortable(self) -> int:
        """The scale at which a finger hits each tile with ease."""
        return self._pixels(_COMFORTABLE)

    @property
    def fade(self) -> float:
        """The pixels over which the board fades at the frame."""
        if self.wrap:
            return min(_TORUS_FRINGE * self.scale, _TORUS_FADE * self.density)
        return round(_CUT_FADE * self.density) if self.zoomed_in else 0

    @property
    def frame(self) -> Box:
        """What is drawn: the board with its border or fringe, cut to the room."""
        x, y, room_width, room_height = self.room
        rim = 2 * (round(_TORUS_FRINGE * self.scale) if self.wrap else self.border + self.fade)
        width = max(round(min(self._span[0] * self.scale + rim, room_width)), 1)
        height = max(round(min(self._span[1] * self.scale + rim, room_height)), 1)
        _, lowest, _, tallest = self.room if self.zoomed_in else self._widest_room
        bottom = min(max(lowest + (tallest - height) / 2, y), y + room_height - height)
        return round(x + (room_width - width) / 2), round(bottom), width, height

    @property
    def window(self) -> Box:
        """The frame, on the board. It begins on a whole pixel."""
        scale, (_, _, width, height) = self.scale, self.frame
        left, top = self.centre[0] * scale - width / 2, self.centre[1] * scale - height / 2
        return round(left) / scale, round(top) / scale, width / scale, height / scale

    def shows(self, point: Point) -> bool:
        x, y, width, height = self.frame
        return x <= point[0] < x + width and y <= point[1] < y + height

    def on_board(self, point: Point) -> Points:
        (x, y, _, height), (left, top, _, _) = self.frame, self.window
        across, down = point[0] - x, y + height - point[1]
        return np.array((left + across / self.scale, top + down / self.scale))

    def tile_at(self, point: Point) -> Tile | None:
        if not self.shows(point):
            return None
        cell = self.geometry.touched(self.on_board(point), _FINGER * self.density / self.scale)
        return None if cell is None else self.geometry.topology.place(cell)

    def point_of(self, tile: Tile) -> Point:
        """The middle of the tile; on a torus, of its copy nearest to the middle of the frame."""
        (x, y, _, height), (left, top, _, _) = self.frame, self.window
        across, down = self._centre_of(tile).tolist()
        return x + (across - left) * self.scale, y + height - (down - top) * self.scale

    def pan(self, by: Point) -> None:
        self._chosen = [self.centre[0] - by[0] / self.scale, self.centre[1] + by[1] / self.scale]
        self._hold_within_board()
        self._chosen = list(self.centre)

    def _hold_within_board(self) -> None:
        scale, frame, rim = self.scale, self.frame, self.border + self.fade
        for axis, (wanted, middle) in enumerate(zip(self._chosen, self._middle, strict=True)):
            play = max(self._span[axis] / 2 - (frame[2 + axis] / 2 - rim) / scale, 0)
            play = math.inf if self.wrap else play * self.zoomed_in
            self.centre[axis] = min(max(wanted, middle - play), middle + play)

    def look_at(self, point: Point) -> None:
        self.centre = list(point)
        self.pan((0, 0))

    def zoom(self, factor: float, around: Point | None = None) -> None:
        if not self.zooms:
            return
        x, y, width, height = self.room
        dx, dy = (around[0] - x - width / 2, around[1] - y - height / 2) if around else (0, 0)
        before = self.scale
        wanted = min(before * factor, self._closest)
        self._zoomed_to = wanted if wanted > self.fit else 0  # 0 stays fitted in any later room
        self._rescale()
        growth = self.scale / before - 1
        self.pan((-dx * growth, -dy * growth))

    def reveal(self, tile: Tile, *, centred: bool = False) -> None:
        """Pans as far as it takes to show the tile and its neighbours."""
        if not self.zoomed_in and not (centred and self.wrap):
            return
        offsets = self._centre_of(tile) - self.centre
        margin = 1.6 + self.fade / self.scale
        slack = 0 if centred else np.maximum(np.array(self.window[2:]) / 2 - margin, 0)
        dx, dy = (offsets - np.clip(offsets, -slack, slack)).tolist()
        self.pan((-dx * self.scale, dy * self.scale))

    @property
    def _closest(self) -> int:
        return self._pixels(_ZOOMED_IN)

    def _centre_of(self, tile: Tile) -> Points:
        return self.geometry.centre_near(self.geometry.topology.cell(*tile), self.centre)

    def _pixels(self, length: float) -> int:
        return round(length * self.density * self.roomy)
