import numpy as np
from numpy.typing import NDArray

from netcore._net.model.size import Size

EPISODE_FIELDS: int

class Rules:
    actions: int
    def start(
        self, grids: NDArray[np.uint8], episodes: NDArray[np.int32], games: NDArray[np.intp]
    ) -> None: ...
    def step(
        self,
        grids: NDArray[np.uint8],
        episodes: NDArray[np.int32],
        actions: NDArray[np.int64],
        max_steps: int,
        shaping: float,
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]: ...

class NetRules(Rules):
    def __init__(self, size: Size) -> None: ...

class FifteenRules(Rules):
    def __init__(self, width: int, height: int) -> None: ...
    def masks(self, episodes: NDArray[np.int32]) -> NDArray[np.int8]: ...
