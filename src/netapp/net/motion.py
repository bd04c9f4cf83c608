"""How a board gets from one scene to the next: turning, filling with ink, shaking, the wave."""

import math

import numpy as np
from numpy.typing import NDArray

from netapp.net.rules import Tile
from netapp.net.scene import ANGLE, AT_REST, GLOW, LIT, QUARTER, SHIFT, Texels

TURN_SECONDS, SHAKE_SECONDS, WAVE_SECONDS = 0.11, 0.25, 1.1


class Motion:
    def __init__(self, scene: Texels) -> None:
        self._scene = scene
        self._angles = np.zeros(scene.shape[:2], np.float32)  # both as they were at `_changed_at`
        self._lit = scene[..., LIT].astype(np.float32)
        self._changed_at = self._shaken_at = self._waved_at = -math.inf
        self._shaken: Tile = (0, 0)
        self._depths = self._angles

    def change(self, scene: Texels, quarters: NDArray[np.int8], now: float) -> None:
        """Tiles go on from where they are, so a tap during a turn adds to that turn."""
        angles, self._lit = self._blend(now)
        self._angles = np.clip(angles - quarters, -2.6, 2.6)
        self._scene, self._changed_at = scene, now

    def shake(self, tile: Tile, now: float) -> None:
        self._shaken, self._shaken_at = tile, now

    def wave(self, distances: NDArray[np.int32], now: float) -> None:
        self._depths = (distances / max(distances.max(), 1)).astype(np.float32)
        self._waved_at = now + TURN_SECONDS

    def busy(self, now: float) -> bool:
        ends = self._changed_at + TURN_SECONDS, self._shaken_at + SHAKE_SECONDS
        return now < max(*ends, self._waved_at + WAVE_SECONDS)

    def at(self, now: float) -> Texels:
        cells = self._scene.copy()
        angles, lit = self._blend(now)
        cells[..., ANGLE], cells[..., LIT] = AT_REST + 0.5 + QUARTER * angles, lit
        if (shake := (now - self._shaken_at) / SHAKE_SECONDS) < 1:
            x, y = self._shaken
            cells[y, x, SHIFT] = AT_REST + round(18 * (1 - shake) * math.sin(5 * math.pi * shake))
        if 0 <= (wave := (now - self._waved_at) / WAVE_SECONDS) < 1:
            crest = 1.7 * wave - 0.35
            cells[..., GLOW] = 255 * np.clip(1.75 - abs(self._depths - crest) / 0.2, 0, 1)
        return cells

    def _blend(self, now: float) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        left = np.float32(max(1 - (now - self._changed_at) / TURN_SECONDS, 0) ** 2)
        lit = self._scene[..., LIT].astype(np.float32)
        lit += (self._lit - lit) * left
        return (self._angles * left).astype(np.float32), lit
