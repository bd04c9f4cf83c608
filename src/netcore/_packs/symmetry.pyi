from typing import Any

import numpy as np
from numpy.typing import NDArray

from netcore._net.model.neighbours import Graph

class TreeHasher:
    def __init__(self, graph: Graph) -> None: ...
    def fingerprint(self, cells: NDArray[np.uint8], prints: NDArray[np.uint64], salt: int) -> None:
        """As `fingerprint_rectangles`, of the flat bytes of any boards."""

def fingerprint_rectangles(
    cells: NDArray[np.unsignedinteger[Any]], prints: NDArray[np.uint64]
) -> None:
    """Fills `prints` from the solutions in `cells`. No fingerprint is 0."""

def remember(
    slots: NDArray[np.uint64], prints: NDArray[np.uint64], fresh: NDArray[np.uint8] | None
) -> None:
    """Adds `prints` to the hash table `slots`, and flags those that it lacked, and every 0."""

def is_like_any(
    solution: NDArray[np.uint8],
    cells: NDArray[np.int16],
    readings: NDArray[np.int32],
    table: NDArray[np.uint8],
    kept: NDArray[np.uint8],
    allowed: int,
) -> bool:
    """Whether an image of the solution differs from a row of `kept` in at most `allowed` tiles.

    Image i has `table[readings[i] + solution[cells[i]]]`. A hole in it differs from nothing. The
    rows of `kept` are padded with zeros to a multiple of 32.
    """
