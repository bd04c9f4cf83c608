"""Boards as the kernels hand them over: plain bytes, so that printing them needs no numpy."""

from typing import NamedTuple

from netcore._net.size import Size


class Block(NamedTuple):
    """Boards of one size. Every buffer is flat, and a block can be pickled."""

    size: Size
    cells: bytearray  # `size.digits` bytes a tile: its starting position, then its solution
    walls: bytearray | None  # a byte a tile: EAST and SOUTH bits only, as in a game ID
    par: bytearray  # a native int32 a board
    grades: bytearray  # a byte a board: its place in GRADES
    ratings: bytearray | None = (
        None  # if made to order: depth, stalls and rating, a native int64 each
    )
