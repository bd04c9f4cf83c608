"""Gymnasium's two interfaces, for one environment and for many, over the same `Games`."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, Space
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from netcore._render.images import raster
from netcore._shared.errors import RequestError
from netcore.envs._games import Flags, Games, Grids

Info = dict[str, Any]

RENDER_MODES = ["ansi", "rgb_array"]
FRAME_SIDE = 512  # pixels, whatever the board, because a video needs frames of one size


class Env(gymnasium.Env[Grids, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012
    game: Callable[..., Games]

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        self.games, self.render_mode = self.game(1, **options), _checked_mode(render_mode)
        self.observation_space, self.action_space = _spaces(self.games)
        self._seeded = self._playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Grids, Info]:
        super().reset(seed=seed)
        if seed is not None or not self._seeded:
            self.games.reseed(_drawn_seed(self.np_random) if seed is None else seed)
        self.games.deal(np.arange(1))
        self._seeded = self._playing = True
        return self.games.grids[0].copy(), {"id": self.games.ids[0], **self._info()}

    def step(self, action: ArrayLike) -> tuple[Grids, float, bool, bool, Info]:
        if not self._playing:
            raise ResetNeeded("no episode is under way: call reset()")
        rewards, solved, cut_off = self.games.step(np.ravel(action))
        terminated, truncated = solved.item(), cut_off.item()
        self._playing = not (terminated or truncated)
        return self.games.grids[0].copy(), rewards.item(), terminated, truncated, self._info()

    def render(self) -> Any:
        return _frame(self.games, 0, self.render_mode)

    def _info(self) -> Info:
        return {key: values[0] for key, values in self.games.info().items()}


class VectorEnv(gymnasium.vector.VectorEnv[Grids, NDArray[np.int64], NDArray[Any]]):
    """The step after an episode's last one ignores its action, and gives a fresh board."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    game: Callable[..., Games]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        """`max_episode_steps` is a second limit, as it is in `gymnasium.make`."""
        self.games = games = self.game(num_envs, **options)
        games.max_steps = min(games.max_steps, max_episode_steps or games.max_steps)
        self.num_envs, self.render_mode = num_envs, _checked_mode(render_mode)
        self.single_observation_space, self.single_action_space = _spaces(games)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._ended: Flags | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Grids, Info]:
        if options:
            raise RequestError('reset options need make_vec(..., vectorization_mode="sync")')
        super().reset(seed=seed)
        if seed is not None or self._ended is None:
            self.games.reseed(_drawn_seed(self.np_random) if seed is None else seed)
        self._ended = np.zeros(self.num_envs, bool)
        dealt = self._deal(~self._ended)
        return self.games.grids.copy(), dealt | self._info()

    def step(self, actions: ArrayLike) -> tuple[Grids, NDArray[np.float64], Flags, Flags, Info]:
        if (ended := self._ended) is None:
            raise ResetNeeded("no episode is under way: call reset()")
        rewards, terminated, truncated = self.games.step(actions)
        dealt = {}
        if np.count_nonzero(ended):
            dealt = self._deal(ended)
            rewards[ended] = terminated[ended] = truncated[ended] = 0
        self._ended = terminated | truncated
        return self.games.grids.copy(), rewards, terminated, truncated, dealt | self._info()

    def render(self) -> tuple[Any, ...]:
        return tuple(_frame(self.games, game, self.render_mode) for game in range(self.num_envs))

    def _deal(self, chosen: Flags) -> Info:
        self.games.deal(np.flatnonzero(chosen))
        return {"id": np.where(chosen, self.games.ids, np.array(None)), "_id": chosen}

    def _info(self) -> Info:
        """Gymnasium wants a mask `_key` beside each key, for the environments that have it."""
        info = self.games.info()
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}


def _spaces(games: Games) -> tuple[Space[Any], Space[Any]]:
    observations = Box(np.zeros_like(games.highest), games.highest, dtype=np.uint8)
    return observations, Discrete(games.rules.actions)


def _drawn_seed(random: np.random.Generator) -> int:
    return int(random.integers(1 << 63))


def _checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise RequestError(f"render_mode is 'ansi' or 'rgb_array', not {mode!r}")
    return mode


def _frame(games: Games, game: int, mode: str | None) -> str | NDArray[np.uint8] | None:
    if games.ids[game] is None:
        raise ResetNeeded("there is no board to draw yet: call reset()")
    if mode != "rgb_array":
        return games.text(game) if mode else None
    picture = games.picture(game)
    pixels = raster(picture, ceil(FRAME_SIDE / max(picture.width, picture.height)))
    from PIL import ImageOps  # if it is missing, `raster` has said so

    return np.array(ImageOps.pad(pixels, (FRAME_SIDE, FRAME_SIDE), color=picture.paper))
