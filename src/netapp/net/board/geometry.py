"""Where a board's tiles lie, for drawing and for touch. A cell's mean area is 1, and y is down."""

import math
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore import Board

Box = tuple[float, float, float, float]  # x, y, width, height
Points = NDArray[np.float64]
Cells = NDArray[np.intp]

REACH = 1.3  # no corner of any tiling is farther from its cell's centre


class Kind(NamedTuple):
    """The polygon that the cells of one kind share, about its centre."""

    sides: tuple[int, ...]
    corners: Points
    normals: Points  # of the sides, outwards
    apothem: float  # the way from the centre to any side

    def depth(self, offset: Points) -> float:
        """How far inside a point is."""
        return float(self.apothem - (self.normals @ offset).max())


class Spot(NamedTuple):
    """One copy of a cell: a wrapping board has them without end."""

    cell: int
    centre: Points


class Geometry:
    def __init__(self, board: Board, *, turned: bool = False) -> None:
        """If it is `turned`, the board is seen a quarter turn clockwise. All points are as seen."""
        self.topology = topology = board.topology
        self.wrap, self.turned = board.wrap, turned
        self._turn = np.array([[0.0, 1.0], [-1.0, 0.0]]) if turned else np.eye(2)
        self._has_tile = board.tiles.ravel() != 0
        self.cells = np.flatnonzero(self._has_tile)  # holes are not drawn, and cannot be touched
        self.shaped = not self._has_tile.all()
        firsts = np.unique(topology.kinds, return_index=True)[1]
        self.kinds = [self._kind(cell) for cell in firsts.tolist()]
        self.least_apothem = min(kind.apothem for kind in self.kinds)

    def seen(self, points: ArrayLike) -> Points:
        """Points or directions of the engine's, as they are seen."""
        return np.asarray(np.matmul(points, self._turn), np.float64)

    def unturned(self, points: ArrayLike) -> Points:
        """The way back from `seen`."""
        return np.asarray(np.matmul(points, self._turn.T), np.float64)

    @cached_property
    def box(self) -> Box:
        """Round the tiles; of a wrapping board, a rectangle that holds each of them once."""
        topology = self.topology
        if self.wrap:
            span, bounds = topology.periods.diagonal(), np.array(topology.bounds[2:])
            low, high = np.sort(self.seen([(bounds - span) / 2, (bounds + span) / 2]), 0)
        else:
            centres, kinds = self.seen(topology.centres[self.cells]), topology.kinds[self.cells]
            low = (centres + np.array([kind.corners.min(0) for kind in self.kinds])[kinds]).min(0)
            high = (centres + np.array([kind.corners.max(0) for kind in self.kinds])[kinds]).max(0)
        return low[0], low[1], high[0] - low[0], high[1] - low[1]

    @cached_property
    def corner(self) -> Points:
        """The centre of the tile that is nearest to the top left."""
        centres = self.seen(self.topology.centres[self.cells])
        return np.array(centres[centres.sum(1).argmin()])

    @cached_property
    def outer_sides(self) -> NDArray[np.uint8]:
        """For each cell, the sides that face the border or a hole."""
        beyond = self.topology.neighbours
        inner = np.packbits((beyond >= 0) & self._has_tile[beyond], 1, "little")[:, 0]
        return np.array([sum(kind.sides) for kind in self.kinds], np.uint8)[self._kinds] & ~inner

    def joined(self, cables: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Those of each cell's cables that meet another. Both are `in_order`."""
        met = np.zeros_like(cables)
        for k, (beyond, backs) in enumerate(zip(*self._across, strict=True)):
            met |= (cables.take(beyond) & backs != 0).view(np.uint8) << k
        return cables & met

    def inlets(
        self, cells: Cells, joined: NDArray[np.uint8], distances: NDArray[np.int32]
    ) -> NDArray[np.uint8]:
        """For each of those cells, the side that leads to the server, `in_order`; or else 0."""
        inlets = np.zeros(len(cells), np.uint8)
        for k, beyond in enumerate(self._across[0]):
            nearer = distances[beyond[cells]] == distances[cells] - 1
            inlets[nearer & (joined[cells] >> k & 1 != 0)] = 1 << k
        return inlets

    def in_order(self, sides: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """[cell, any] side bits, which may skip values, as bit k for the polygon's side k."""
        return self._orders[self._kinds[:, None], sides]

    def kind_of(self, cell: int) -> Kind:
        return self.kinds[self._kinds.item(cell)]

    def within(self, box: Box) -> tuple[Cells, Points]:
        """The cell and the centre of each tile, and each copy of one, that may reach into it."""
        x, y, width, height = box
        low, high = np.sort(self.unturned([(x, y), (x + width, y + height)]), 0)
        low, high = low - REACH, high + REACH
        centres = self.topology.centres[self.cells]
        found = []
        for shift in self._shifts(low, high):
            inside = ((centres >= low - shift) & (centres <= high - shift)).all(1)
            found.append((self.cells[inside], centres[inside] + shift))
        cells, places = zip(*found, strict=True)
        return np.concatenate(cells), self.seen(np.concatenate(places))

    def centre_near(self, cell: int, point: ArrayLike) -> Points:
        """Of the cell's copy in the board-sized rectangle round that point."""
        near = np.asarray(point, np.float64)
        return self.shortest(self.seen(self.topology.centres[cell]) - near) + near

    def shortest(self, offsets: Points) -> Points:
        """Each offset, less the whole laps of a wrapping board that it holds."""
        if not self.wrap:
            return offsets
        (right, down), offsets = self.topology.periods, self.unturned(offsets)
        offsets = offsets - down * np.round(offsets[..., 1:] / down[1])
        return self.seen(offsets - right * np.round(offsets[..., :1] / right[0]))

    def spot_at(self, point: Points) -> Spot | None:
        """The tile whose polygon holds the point."""
        cell = self.topology.cell_at(*self.unturned(point))
        if cell is None or not self._has_tile[cell]:
            return None
        centre = self.centre_near(cell, point)
        if self.wrap:  # a torus of one or two rows is so small that the nearest is another copy
            laps = np.array(list(product((0, -1, 1), repeat=2))) @ self.seen(self.topology.periods)
            centre = max(centre + laps, key=lambda at: self.kind_of(cell).depth(point - at))
        return Spot(cell, centre)

    def touched(self, point: Points, finger: float) -> int | None:
        """The tile under a finger of that radius. One that is smaller than the finger also takes
        the touches that fall just beside it, on a larger neighbour or off the board."""
        spot = self.spot_at(point)
        least = self.kind_of(spot.cell).apothem if spot else math.inf
        if self.least_apothem < min(finger, 0.75 * least):
            for cell, centre in zip(*self.within((point[0], point[1], 0, 0)), strict=True):
                apothem = self.kind_of(cell).apothem
                reach = min(finger, 1.6 * apothem)
                if apothem < 0.75 * least and math.dist(centre, point) < reach:
                    return int(cell)
        return spot.cell if spot else None

    def side_between(self, one: Spot, other: Spot) -> int | None:
        """The side of `one` that they share, if they do."""
        kind, apart = self.kind_of(one.cell), other.centre - one.centre
        corners = self.kind_of(other.cell).corners + apart
        shared = abs(kind.corners[:, None] - corners).sum(2).min(1) < 1e-4
        both = shared & np.roll(shared, -1)
        return kind.sides[int(both.argmax())] if both.sum() == 1 else None

    @property
    def _kinds(self) -> NDArray[np.uint8]:
        return self.topology.kinds

    @cached_property
    def _orders(self) -> NDArray[np.uint8]:
        values = np.arange(256)
        orders = [
            sum((values & side != 0) << k for k, side in enumerate(kind.sides))
            for kind in self.kinds
        ]
        return np.array(orders, np.uint8)

    @cached_property
    def _across(self) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """[k, cell]: the cell beyond the polygon's side k, and that side's bit there, or 0."""
        shape = max(len(kind.sides) for kind in self.kinds), len(self._kinds)
        beyond, backs = np.zeros(shape, np.int32), np.zeros(shape, np.uint8)
        for number, kind in enumerate(self.kinds):
            its = self._kinds == number
            for k, side in enumerate(kind.sides):
                beyond[k, its] = self.topology.neighbours[its, side.bit_length() - 1]
                backs[k, its] = self.topology.backs[its, side.bit_length() - 1]
        return beyond, self._orders[self._kinds[beyond], backs]

    def _kind(self, cell: int) -> Kind:
        corners = self.seen(self.topology.polygon(cell) - self.topology.centres[cell])
        along = np.roll(corners, -1, 0) - corners
        normals = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
        return Kind(self.topology.sides(cell), corners, normals, float(normals[0] @ corners[0]))

    def _shifts(self, low: Points, high: Points) -> list[Points]:
        """By which the board is moved to cover a rectangle."""
        if not self.wrap:
            return [np.zeros(2)]
        right, down = self.topology.periods
        _, _, width, height = self.topology.bounds

        def laps(start: float, end: float, period: float) -> range:
            return range(math.ceil(start / period), math.floor(end / period) + 1)

        return [
            row * down + column * right
            for row in laps(low[1] - height, high[1], down[1])
            for column in laps(low[0] - width - row * down[0], high[0] - row * down[0], right[0])
        ]


geometry_of = lru_cache(maxsize=4)(Geometry)
