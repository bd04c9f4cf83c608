"""Fifteen as an environment: an action moves a tile up, down, left or right."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._render.geometry import Box, Glyph, Letter, Picture
from netcore._render.screen import CARD, GROUND, INK, SERVER
from netcore.envs._games import Games, Grids
from netcore.envs._gymnasium import Env, VectorEnv
from netcore.envs._rules import FifteenRules
from netcore.fifteen import Position, deal_many


class FifteenGames(Games):
    rules: FifteenRules

    def __init__(
        self,
        count: int,
        size: str | int = 4,
        *,
        distance: int | None = None,
        max_steps: int | None = None,
        shaping: float = 0.0,
    ) -> None:
        self._size, self._distance = size, distance
        height, width = self.boards(0, 0, 1)[0].shape  # a wrong request is refused now
        if max_steps is None:  # several times what Ahrens' method needs
            max_steps = 4 * width * height * (width + height) if distance is None else 10 * distance
        highest = np.full((height, width), width * height - 1, np.uint8)
        super().__init__(count, FifteenRules(width, height), highest, max_steps, shaping)

    def boards(self, seed: int, start: int, count: int) -> Grids:
        return deal_many(self._size, count, seed=seed, start=start, distance=self._distance)

    def ids_of(self, grids: Grids) -> list[str]:
        count, height, width = grids.shape
        positions = grids.reshape(count, -1).tolist()
        return [f"{width}x{height}:{','.join(map(str, tiles))}" for tiles in positions]

    def info(self) -> dict[str, NDArray[Any]]:
        return {"action_mask": self.rules.masks(self.episodes)}

    def text(self, game: int) -> str:
        return str(Position(self.grids[game]))

    def picture(self, game: int) -> Picture:
        height, width = self.grids[game].shape
        stamps = [
            (_tile(int(tile), at_home=tile == y * width + x + 1), x + 0.5, y + 0.5)
            for (y, x), tile in np.ndenumerate(self.grids[game])
            if tile
        ]
        return Picture(width, height, 0, GROUND, stamps)


def _tile(number: int, *, at_home: bool) -> Glyph:
    face = Box(-0.46, -0.46, 0.92, 0.92, SERVER if at_home else INK, 0.1)
    return face, Letter(str(number), 0.5, CARD)


class FifteenEnv(Env):
    game = FifteenGames

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` under the name that Stable-Baselines3's MaskablePPO asks for."""
        return np.array(self.games.info()["action_mask"][0], bool)


class FifteenVectorEnv(VectorEnv):
    game = FifteenGames
