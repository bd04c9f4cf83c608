"""What a generator is asked for, and what it hands over."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from netcore._net.model.size import Size

Watch = Callable[[], None]  # long work calls it now and then, and it may raise


class Job(NamedTuple):
    """Some boards of one block. A block is the unit that a generator makes from its start."""

    block: int
    skip: int
    take: int


class Block(NamedTuple):
    """The arrays of a Batch as flat bytes, so that boards are printed without loading numpy."""

    size: Size
    cells: bytearray  # `size.digits` bytes a tile: its starting position, then its solution
    walls: bytearray | None  # a byte a tile: EAST and SOUTH bits only, as in a game ID
    par: bytearray  # a native int32 a board
    grades: bytearray  # a code a board
    ratings: bytearray | None = None  # depth, stalls and rating, a native int64 each
