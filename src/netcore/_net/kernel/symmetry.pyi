import numpy as np
from numpy.typing import NDArray

def fingerprint(cells: NDArray[np.uint8], prints: NDArray[np.uint64]) -> None:
    """Fills `prints` from the solutions in `cells`. No fingerprint is 0."""

def remember(
    slots: NDArray[np.uint64], prints: NDArray[np.uint64], fresh: NDArray[np.uint8] | None
) -> None:
    """Adds `prints` to the hash table `slots`, and flags those that it lacked, and every 0."""
