"""A tile is four bits, one for each side on which it has a cable."""

from enum import IntFlag


class Side(IntFlag):
    """The bits of a tile, and of a tile's walls."""

    EAST = 1
    NORTH = 2
    WEST = 4
    SOUTH = 8


OFFSETS = {Side.EAST: (1, 0), Side.NORTH: (0, -1), Side.WEST: (-1, 0), Side.SOUTH: (0, 1)}


def turned(tile: int, quarters: int) -> int:
    """The tile after that many anticlockwise quarter turns; clockwise if negative."""
    quarters %= 4
    return (tile << quarters | tile >> (4 - quarters)) & 15
