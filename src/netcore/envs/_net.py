"""Net as an environment: an action turns one cell's tile a step clockwise."""

from __future__ import annotations

from functools import lru_cache
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.board import Board
from netcore._net.model.idtext import write_ids
from netcore._net.model.position import Position
from netcore._net.model.size import Size
from netcore._net.model.tilings import Side
from netcore._net.model.topology import Topology, all_sides
from netcore._packs.generate import generate
from netcore._packs.pack import Pack, load
from netcore._render.geometry import Picture
from netcore._render.screen import as_played
from netcore._shared.errors import RequestError
from netcore.envs._games import Games, Grids
from netcore.envs._gymnasium import Env, VectorEnv
from netcore.envs._rules import NetRules

TILES, WALLS, LIT = range(3)  # the planes of an observation
DEFAULT_SIZE = 5
FULL_TURNS = 2  # of every tile, before an episode is cut off; less than one always solves a board


class NetGames(Games):
    def __init__(
        self,
        count: int,
        size: str | int | None = None,
        *,
        pack: Pack | str | PathLike[str] | None = None,
        max_steps: int | None = None,
        shaping: float = 0.0,
        **request: Any,
    ) -> None:
        """`request` has options of `netcore.generate`, such as `level`."""
        if chosen := sorted({"seed", "start", "distinct"} & request.keys()):
            raise RequestError(
                f"an environment takes no `{chosen[0]}`: reset(seed=...) picks its boards"
            )
        if pack is None:
            request.setdefault("threads", 1)  # the learner needs the other cores
            self._pack, self._request = None, request
            self._size = Size.parse(DEFAULT_SIZE if size is None else size)
            self._generated(0, 0, 0)  # a wrong request is refused now, not at the first reset
        elif size is not None or request:
            raise RequestError("give either a pack, or a size and the options of a request")
        else:
            self._pack = pack if isinstance(pack, Pack) else load(pack)
            self._size = _only_size(self._pack)
        sides = all_sides(Topology.of(self._size)).reshape(self._size.array_shape)
        if max_steps is None:
            max_steps = FULL_TURNS * int(np.unpackbits(sides).sum())
        highest = np.stack([sides, sides, np.ones_like(sides)])
        super().__init__(count, NetRules(self._size), highest, max_steps, shaping)

    def boards(self, seed: int, start: int, count: int) -> Grids:
        if self._pack is None:
            pack = self._generated(seed, start, count)
        else:
            pack = self._pack[_shuffled(len(self._pack), seed, start, count)]
        return np.stack([pack.tiles, pack.walls, np.zeros_like(pack.tiles)], axis=1)

    def ids_of(self, grids: Grids) -> list[str]:
        size = self._size
        cells = grids[:, TILES].astype(f"u{size.digits}").ravel().view(np.uint8)
        walls = (grids[:, WALLS] & np.uint8(Side.EAST | Side.SOUTH)).ravel()
        lines = write_ids(cells, walls if walls.any() else None, size, f"{size}:".encode())
        return lines.decode().split()

    def text(self, game: int) -> str:
        return str(self._position(game))

    def picture(self, game: int) -> Picture:
        return as_played(self._position(game))

    def _position(self, game: int) -> Position:
        return Position(Board.parse(self.ids[game]), self.grids[game, TILES])

    def _generated(self, seed: int, start: int, count: int) -> Pack:
        return generate(str(self._size), count, seed=seed, start=start, **self._request)


def _shuffled(length: int, seed: int, start: int, count: int) -> NDArray[np.int64]:
    """Places in a pack. Each pass through it has every board once, in an order of its own."""
    passes = range(start // length, (start + count - 1) // length + 1)
    places = np.concatenate([_order(length, seed, number) for number in passes])
    return places[start % length :][:count]


@lru_cache(2)
def _order(length: int, seed: int, pass_number: int) -> NDArray[np.int64]:
    return np.random.default_rng([seed, pass_number]).permutation(length)


def _only_size(pack: Pack) -> Size:
    if len(pack.sizes) != 1 or not len(pack):
        has = ", ".join(pack.sizes) if len(pack) else "no board"
        raise RequestError(
            f"an environment needs boards of one size, and this pack has {has}: "
            "pack.by_size() gives a pack for each size"
        )
    return Size.parse(next(iter(pack.sizes)))


class NetEnv(Env):
    game = NetGames


class NetVectorEnv(VectorEnv):
    game = NetGames
