"""How a board gets from one scene to the next. Times are in seconds."""

import math

import numpy as np
from numpy.typing import NDArray

from netapp.net.board.geometry import Geometry
from netapp.net.board.scene import ANGLE, AT_REST, CABLES, INLET, JOINED, LIT, STEP, WALLS, Texels

Floats = NDArray[np.float32]

TURN = 0.2  # a tile is there after half of this, and then settles
MEETS = 0.1  # when its cables join their neighbours'
_OVERSHOOT = 1.2  # of the "ease out back" curve: the tile swings 5% too far
_INK_A_TILE, _LONGEST_INK, _DRAIN = 0.05, 0.5, 0.12
_SHAKE = 0.28
_DUSK = 0.5  # in which the cards fade
_LIGHT_A_TILE, _SHORTEST_LIGHT, _LONGEST_LIGHT = 0.07, 0.7, 1.5


class Motion:
    def __init__(self, geometry: Geometry, scene: Texels, *, won: bool = False) -> None:
        self._geometry, self._scene = geometry, scene
        self._changed_at = self._still_at = self._shaken_at = -math.inf
        self._shaken = 0
        # These hold for each tile, as it was at `_changed_at`.
        self._angles = np.zeros(len(scene), np.float32)
        self._lit = scene[:, LIT].astype(np.float32) / np.float32(255)
        self._joined = scene[:, JOINED]
        # When each tile begins to fill or to drain, how long that takes, and from which side.
        self._delays = self._spans = np.ones(len(scene), np.float32)
        self._inlets = scene[:, INLET]
        self._dusk_at = -math.inf if won else math.inf
        self._light = 0.0  # how long the light of a win takes to reach the last tile
        self._distances = self._angles

    def change(
        self, scene: Texels, steps: NDArray[np.int8], distances: NDArray[np.int32], now: float
    ) -> None:
        """Tiles go on from where they are, so a tap during a turn adds to that turn.

        `distances` are from the server, along the cables of the new scene.
        """
        self._angles = np.clip(self._angles_at(now) - steps, -4.2, 4.2).astype(np.float32)
        self._lit = self._lit_at(now)
        self._scene, self._changed_at = scene, now
        resting = scene[:, CABLES] & ~scene[:, WALLS] & (abs(self._angles) < 0.1) * np.uint8(255)
        self._joined = self._geometry.joined(resting)
        self._delays = np.zeros(len(scene), np.float32)
        self._spans = np.full(len(scene), _DRAIN, np.float32)
        self._inlets = np.zeros(len(scene), np.uint8)
        self._still_at = now + TURN
        filling = np.flatnonzero((scene[:, LIT] > 0) & (self._lit < 1))
        if filling.size:
            way = distances[filling] - distances[filling].min()
            pace = min(_INK_A_TILE, _LONGEST_INK / (way.max() + 1))
            self._delays[filling], self._spans[filling] = MEETS + way * pace, pace
            self._inlets[filling] = self._geometry.inlets(filling, scene[:, JOINED], distances)
            self._still_at = now + max(TURN, MEETS + (way.max() + 1) * pace)

    def shake(self, cell: int, now: float) -> None:
        self._shaken, self._shaken_at = cell, now

    def win(self, scene: Texels, distances: NDArray[np.int32], now: float) -> None:
        """Once the last ink has run, the cards fade and light flows out along that won scene."""
        self._scene, self._dusk_at = scene, max(now, self._still_at)
        self._distances = distances.astype(np.float32)
        self._light = min(max(_LIGHT_A_TILE * distances.max(), _SHORTEST_LIGHT), _LONGEST_LIGHT)

    def busy(self, now: float) -> bool:
        winning = self._light and now < self._dusk_at + _DUSK + self._light
        return bool(winning or now < max(self._still_at, self._shaken_at + _SHAKE))

    def night(self, now: float) -> float:
        """How far the cards have faded, from 0 to 1."""
        share = min(max((now - self._dusk_at) / _DUSK, 0), 1)
        return float(share * share * (3 - 2 * share))

    def at(self, now: float) -> Texels:
        if not self.busy(now):
            return self._scene
        cells = self._scene.copy()
        if now > self._dusk_at:
            flown = (now - self._dusk_at - 0.7 * _DUSK) / self._light * (self._distances.max() + 1)
            cells[:, LIT] = 255 * np.clip(flown - self._distances, 0, 1)
            return cells
        angles = self._angles_at(now)
        if (shake := (now - self._shaken_at) / _SHAKE) < 1:
            angles[self._shaken] += 0.16 * (1 - shake) * math.sin(5 * math.pi * shake)
        cells[:, ANGLE] = AT_REST + 0.5 + STEP * angles
        cells[:, LIT], cells[:, INLET] = 255 * self._lit_at(now), self._inlets
        if now < self._changed_at + MEETS:
            cells[:, JOINED] = self._joined
        return cells

    def _angles_at(self, now: float) -> Floats:
        left = max(1 - (now - self._changed_at) / TURN, 0)
        return self._angles * np.float32((_OVERSHOOT + 1) * left**3 - _OVERSHOOT * left**2)

    def _lit_at(self, now: float) -> Floats:
        goal = self._scene[:, LIT].astype(np.float32) / np.float32(255)
        if now >= self._still_at:
            return goal
        done = np.clip((now - self._changed_at - self._delays) / self._spans, 0, 1)
        return np.asarray(self._lit + (goal - self._lit) * done, np.float32)
