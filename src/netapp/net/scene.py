"""What each tile is to look like, packed for the shader in board.glsl."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from netapp.net.rules import Tile
from netcore import Position

# Eight bytes a tile, which the shader reads as two texels:
#   0  cables, walls << 4        4  ANGLE  128 + 48 for each clockwise quarter turn
#   1  loops, barred sides << 4  5  LIT
#   2  the flags below           6  GLOW
#   3  unused                    7  SHIFT  128 + 255 for each tile's width
ANGLE, LIT, GLOW, SHIFT = 4, 5, 6, 7
LOCKED, ISLAND, SERVER, GHOST, SHADED, FOCUS, ALARM = (1 << bit for bit in range(7))
AT_REST, QUARTER = 128, 48

Texels = NDArray[np.uint8]


@dataclass(frozen=True)
class Highlight:
    """What a hint, a lesson or a warning lays over the board."""

    focus: Iterable[Tile] = ()  # ringed
    shaded: Iterable[Tile] = ()
    alarm: Iterable[Tile] = ()  # ringed with dashes, in the colour of a fault
    ghosts: Mapping[Tile, int] = field(default_factory=dict)  # shown in a supposed position
    barred: Mapping[Tile, int] = field(default_factory=dict)  # sides that are crossed out


NOTHING = Highlight()


def texels(position: Position, marks: str = "off", highlight: Highlight = NOTHING) -> Texels:
    """Of shape (height, width, 8). `marks` is the setting for loops and islands."""
    board = position.board
    cells = np.zeros((board.height, board.width, 8), np.uint8)
    shapes, sides, flags = cells[..., 0], cells[..., 1], cells[..., 2]
    shapes[:] = position.tiles | board.walls << 4
    cells[..., ANGLE] = cells[..., SHIFT] = AT_REST
    if not highlight.ghosts:  # a what-if is easier to follow with no ink beside it
        cells[..., LIT] = position.lit * np.uint8(255)
    if not position.solved:
        flags[:] = position.locks * np.uint8(LOCKED)
    if marks == "always" or (marks == "locked" and position.locks.any()):
        sides[:] = position.loops(locked_only=marks == "locked")
        flags |= _islands(position, locked_only=marks == "locked") * np.uint8(ISLAND)
    flagged = {
        SERVER: [board.server],
        GHOST: highlight.ghosts,
        SHADED: highlight.shaded,
        FOCUS: highlight.focus,
        ALARM: highlight.alarm,
    }
    for flag, tiles in flagged.items():
        for x, y in tiles:
            flags[y, x] |= flag
    for (x, y), tile in highlight.ghosts.items():
        shapes[y, x] = shapes[y, x] & 0xF0 | int(tile)
    for (x, y), barred in highlight.barred.items():
        sides[y, x] |= int(barred) << 4
    return cells


def _islands(position: Position, *, locked_only: bool) -> NDArray[np.bool_]:
    """When the server is sealed in with most of the board, it is the rest that is cut off."""
    islands, (x, y) = position.islands(locked_only=locked_only), position.board.server
    if not islands[y, x]:
        return islands
    dark: NDArray[np.bool_] = (position.tiles != 0) & ~position.lit
    return dark if dark.sum() < position.lit.sum() else islands
