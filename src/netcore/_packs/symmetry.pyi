import numpy as np
from numpy.typing import NDArray

from netcore._net.model.neighbours import Graph

class TreeHasher:
    def __init__(self, graph: Graph) -> None: ...
    def fingerprint(self, cells: NDArray[np.uint8], prints: NDArray[np.uint64], salt: int) -> None:
        """As `fingerprint_rectangles`, of the flat bytes of any boards."""

def fingerprint_rectangles(cells: NDArray[np.uint8], prints: NDArray[np.uint64]) -> None:
    """Fills `prints` from the solutions in `cells`. No fingerprint is 0."""

def remember(
    slots: NDArray[np.uint64], prints: NDArray[np.uint64], fresh: NDArray[np.uint8] | None
) -> None:
    """Adds `prints` to the hash table `slots`, and flags those that it lacked, and every 0."""
