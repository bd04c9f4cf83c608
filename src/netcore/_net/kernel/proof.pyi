import numpy as np
from numpy.typing import NDArray

def prove(
    tiles: NDArray[np.uint8],
    walls: NDArray[np.uint8],
    wrap: bool,
    locks: NDArray[np.uint8] | None = None,
    focus: int = 0,
) -> tuple[int, int, bytes, bytes, bytes]: ...
def measure(
    cells: NDArray[np.uint8],
    walls: NDArray[np.uint8] | None,
    wrap: bool,
    efforts: NDArray[np.int32],
) -> None: ...
