"""A Batch before numpy has looked at it. Importing numpy is a third of a short `generate`."""

from typing import NamedTuple

from netcore._net.model.size import Size


class Block(NamedTuple):
    """The arrays of a Batch as flat bytes, which is how the generator's kernels fill them."""

    size: Size
    cells: bytearray  # `size.digits` bytes a tile: its starting position, then its solution
    walls: bytearray | None  # a byte a tile: EAST and SOUTH bits only, as in a game ID
    par: bytearray  # a native int32 a board
    grades: bytearray  # a code a board
    ratings: bytearray | None = None  # depth, stalls and rating, a native int64 each
