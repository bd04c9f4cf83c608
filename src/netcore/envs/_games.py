"""Many games of one kind in play at once, and the supply of boards for them."""

from __future__ import annotations

import math
import operator
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._render.geometry import Picture
from netcore._shared.checks import check_fits, checked_seed
from netcore._shared.errors import RequestError
from netcore.envs._rules import EPISODE_FIELDS, Rules

Grids = NDArray[np.uint8]
Flags = NDArray[np.bool_]

MOST_STEPS = 2**31 - 1
RESERVE_BYTES = 1 << 20  # enough boards at a time to hide the cost of asking for them


class Games(ABC):
    """A subclass says where one game's boards come from, and how they look."""

    def __init__(
        self, count: int, rules: Rules, highest: Grids, max_steps: int, shaping: float
    ) -> None:
        """`highest` has the shape of one observation, and the largest value of each entry."""
        if operator.index(count) < 1:
            raise RequestError(f"num_envs must be 1 or more, not {count}")
        if not 1 <= operator.index(max_steps) <= MOST_STEPS:
            raise RequestError(f"max_steps must be from 1 to {MOST_STEPS:,}, not {max_steps}")
        if not math.isfinite(shaping):
            raise RequestError(f"shaping must be a finite number, not {shaping}")
        check_fits(count * highest.size, f"{count:,} environments", "ask for fewer")
        self.rules, self.highest, self.max_steps, self.shaping = rules, highest, max_steps, shaping
        self.grids = np.zeros((count, *highest.shape), np.uint8)
        self.ids = np.full(count, None, object)
        self.episodes = np.zeros((count, EPISODE_FIELDS), np.int32)
        self.reseed(0)

    @abstractmethod
    def boards(self, seed: int, start: int, count: int) -> Grids:
        """The first observations of the seed's boards from number `start` on."""

    @abstractmethod
    def ids_of(self, grids: Grids) -> list[str]: ...

    @abstractmethod
    def text(self, game: int) -> str: ...

    @abstractmethod
    def picture(self, game: int) -> Picture: ...

    def info(self) -> dict[str, NDArray[Any]]:
        """What every reset and step tells of each game."""
        return {}

    def reseed(self, seed: int) -> None:
        self._seed, self._made, self._reserve = checked_seed(seed), 0, self.grids[:0]

    def deal(self, games: NDArray[np.intp]) -> None:
        """Starts those games on the seed's next boards."""
        if (lacking := len(games) - len(self._reserve)) > 0:
            # The reserve doubles, so that boards which are slow to make are not made in vain.
            count = max(lacking, min(self._made, RESERVE_BYTES // self.highest.size))
            more = self.boards(self._seed, self._made, count)
            self._reserve, self._made = np.concatenate([self._reserve, more]), self._made + count
        fresh, self._reserve = self._reserve[: len(games)], self._reserve[len(games) :]
        self.grids[games], self.ids[games] = fresh, self.ids_of(fresh)
        self.rules.start(self._rows, self.episodes, games)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], Flags, Flags]:
        """The rewards, and which games are solved and cut off. A wrong action changes no game."""
        given = np.asarray(actions)
        if given.shape != self.ids.shape:
            raise RequestError(
                f"a step takes one action for each environment, in shape {self.ids.shape}, "
                f"not {given.shape}"
            )
        if given.dtype.kind not in "iu":
            raise self._wrong_action(given.item(0))
        whole = np.ascontiguousarray(given, np.int64)
        try:
            return self.rules.step(self._rows, self.episodes, whole, self.max_steps, self.shaping)
        except IndexError as error:
            raise self._wrong_action(given.item(error.args[0])) from None

    @property
    def _rows(self) -> Grids:
        return self.grids.reshape(len(self.grids), -1)

    def _wrong_action(self, action: object) -> RequestError:
        last = self.rules.actions - 1
        return RequestError(f"an action is a whole number from 0 to {last}, not {action!r}")
