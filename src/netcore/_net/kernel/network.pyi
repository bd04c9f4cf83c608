import numpy as np
from numpy.typing import NDArray

def trace(
    links: NDArray[np.uint8], first: int
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint8]]: ...
