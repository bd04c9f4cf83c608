import numpy as np
from numpy.typing import NDArray

from netcore._net.model.neighbours import Graph

def trace(
    graph: Graph, links: NDArray[np.uint8], first: int
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint8]]: ...
