"""Which part of a board shows, and where. Pixels have y upwards; tiles count from the top left."""

import math

from netapp.net.rules import Tile
from netapp.play.gestures import Point

Box = tuple[float, float, float, float]  # x, y, width, height

# A tile's side, in dp.
_LARGEST, _ZOOMED_IN, _COMFORTABLE, _TOO_SMALL = 112, 96, 40, 24
_BORDER = 2  # dp
_TORUS_FRINGE = 0.5  # tiles: how much of the far side shows beyond each edge


class Viewport:
    def __init__(
        self, width: int, height: int, wrap: bool, density: float = 1, *, still: bool = False
    ) -> None:
        """A `still` is a picture, which shows all of the board however small that makes it."""
        self.width, self.height, self.wrap, self.density = width, height, wrap, density
        self.border = 0 if wrap else max(1, round(density * (1 if still else _BORDER)))
        self._still = still
        self.centre = [width / 2, height / 2]  # the point of the board in the middle of the frame
        self._zoomed_to: float | None = None  # None until the player zooms
        self.resize((0, 0, 1, 1))

    def resize(self, room: Box) -> None:
        self._room = room
        fringe = 2 * _TORUS_FRINGE * self.wrap
        width, height = (side - 2 * self.border for side in room[2:])
        exact = min(width / (self.width + fringe), height / (self.height + fringe))
        # Whole pixels make sharp lines, where rounding down does not waste too much.
        fit = math.floor(exact) if exact > (20 if self._still else 4) else max(exact, 0.1)
        self.fit: float = min(fit, self._pixels(_LARGEST))  # the scale at which all of it shows
        self._rescale()
        self.pan((0, 0))

    def _rescale(self) -> None:
        if self._zoomed_to is not None and self.zooms:
            self.scale: float = max(self._zoomed_to, self.fit)  # pixels a tile
        else:
            playable = self._still or self.fit >= self._pixels(_TOO_SMALL)
            self.scale = self.fit if playable else self._pixels(_COMFORTABLE)

    @property
    def zooms(self) -> bool:
        return (
            self.wrap or max(self.width, self.height) > 9 or self.fit < self._pixels(_COMFORTABLE)
        )

    @property
    def pans(self) -> bool:
        return self.wrap or self.scale > self.fit

    @property
    def can_zoom_in(self) -> bool:
        return self.zooms and self.scale < self._pixels(_ZOOMED_IN)

    @property
    def frame(self) -> Box:
        """What is drawn: the board with its border or fringe, cut to the room."""
        x, y, room_width, room_height = self._room
        scale = self.scale
        rim = 2 * (round(_TORUS_FRINGE * scale) if self.wrap else self.border)
        width = max(round(min(self.width * scale + rim, room_width)), 1)
        height = max(round(min(self.height * scale + rim, room_height)), 1)
        return (
            round(x + (room_width - width) / 2),
            round(y + (room_height - height) / 2),
            width,
            height,
        )

    @property
    def window(self) -> Box:
        """The frame, in tiles from the board's top left. It begins on a whole pixel."""
        scale, (_, _, width, height) = self.scale, self.frame
        left, top = self.centre[0] * scale - width / 2, self.centre[1] * scale - height / 2
        return round(left) / scale, round(top) / scale, width / scale, height / scale

    def tile_at(self, point: Point) -> Tile | None:
        x, y, width, height = self.frame
        if not (x <= point[0] < x + width and y <= point[1] < y + height):
            return None
        column, row = map(math.floor, self._on_board(point))
        if self.wrap or (0 <= column < self.width and 0 <= row < self.height):
            return column % self.width, row % self.height
        return None

    def point_of(self, tile: Tile) -> Point:
        """The middle of the tile; on a torus, of its copy nearest to the middle of the frame."""
        (x, y, _, height), (left, top, _, _) = self.frame, self.window
        column, row = (self.centre[axis] + self._offset(tile, axis) for axis in (0, 1))
        return x + (column - left) * self.scale, y + height - (row - top) * self.scale

    def pan(self, by: Point) -> None:
        scale, frame = self.scale, self.frame
        for axis, tiles, step in (0, self.width, -by[0]), (1, self.height, by[1]):
            wanted = self.centre[axis] + step / scale
            reach = min((frame[2 + axis] / 2 - self.border) / scale, tiles / 2)
            kept = wanted % tiles if self.wrap else min(max(wanted, reach), tiles - reach)
            self.centre[axis] = kept

    def zoom(self, factor: float, around: Point | None = None) -> None:
        if not self.zooms:
            return
        x, y, width, height = self._room
        dx, dy = (around[0] - x - width / 2, around[1] - y - height / 2) if around else (0, 0)
        before = self.scale
        wanted = min(before * factor, self._pixels(_ZOOMED_IN))
        self._zoomed_to = wanted if wanted > self.fit else 0  # 0 stays fitted in any later room
        self._rescale()
        growth = self.scale / before - 1
        self.pan((-dx * growth, -dy * growth))

    def reveal(self, tile: Tile, *, centred: bool = False) -> None:
        """Pans as far as it takes to show the tile and its neighbours."""
        if self.scale <= self.fit and not (centred and self.wrap):
            return
        shift = []
        for axis in 0, 1:
            slack = 0 if centred else max(self.window[2 + axis] / 2 - 1.5, 0)
            offset = self._offset(tile, axis)
            shift.append(math.copysign(max(abs(offset) - slack, 0), offset) * self.scale)
        self.pan((-shift[0], shift[1]))

    def _offset(self, tile: Tile, axis: int) -> float:
        tiles = (self.width, self.height)[axis]
        offset = tile[axis] + 0.5 - self.centre[axis]
        return (offset + tiles / 2) % tiles - tiles / 2 if self.wrap else offset

    def _on_board(self, point: Point) -> Point:
        (x, y, _, height), (left, top, _, _) = self.frame, self.window
        return left + (point[0] - x) / self.scale, top + (y + height - point[1]) / self.scale

    def _pixels(self, length: float) -> int:
        return round(length * self.density)
