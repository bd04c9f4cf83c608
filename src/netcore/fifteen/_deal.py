"""Random positions: solvable, never solved, and all equally likely unless a distance is set."""

from __future__ import annotations

from collections.abc import Iterator
from operator import index
from typing import TYPE_CHECKING

from netcore._shared.checks import SEEDS, checked_seed
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map
from netcore.fifteen import _dealer as dealer
from netcore.fifteen._notation import parse_size
from netcore.fifteen._position import Position, unchecked

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BLOCK_CELLS = 1 << 18
BLOCK_AT_A_DISTANCE = 64  # positions: each needs searches, and Ctrl+C must not wait long
MOST_DISTANCE = 30
_FARTHEST = {4: 6, 6: 21}  # by the number of cells, where no position is MOST_DISTANCE away


def deal(size: str | int = 4, *, seed: int | None = None, distance: int | None = None) -> Position:
    """One position: the first of that seed, or of a random one.

    With a `distance`, its shortest solution has just so many moves.
    """
    width, height = parse_size(size)
    tiles = bytearray(width * height)
    dealer.deal(width, height, checked_seed(seed), 0, tiles, _checked(distance, width, height))
    return unchecked(width, tiles)


def deal_many(
    size: str | int,
    count: int,
    *,
    seed: int | None = None,
    start: int = 0,
    distance: int | None = None,
) -> NDArray[np.uint8]:
    """The seed's positions from number `start` on, in an array of shape (count, height, width)."""
    import numpy as np

    width, height = parse_size(size)
    _check_range(start, count)
    seed, moves = checked_seed(seed), _checked(distance, width, height)
    try:
        tiles = np.empty((count, height, width), np.uint8)
    except (MemoryError, ValueError):
        raise RequestError(f"{count:,} positions do not fit in memory") from None
    per_block = BLOCK_AT_A_DISTANCE if moves else BLOCK_CELLS
    for first in range(0, count, per_block):
        block = tiles[first : first + per_block].reshape(-1)
        dealer.deal(width, height, seed, start + first, block.data, moves)
    return tiles


def deal_lines(
    size: str,
    count: int,
    seed: int,
    start: int = 0,
    *,
    distance: int | None = None,
    gap_first: bool = False,
) -> Iterator[tuple[int, bytes]]:
    """The same positions as lines of IDs, a block at a time, each with its number of lines."""
    width, height = parse_size(size)
    _check_range(start, count)
    cells, stop, moves = width * height, start + count, _checked(distance, width, height)
    per_block = BLOCK_AT_A_DISTANCE if moves else BLOCK_CELLS // cells

    def block(first: int) -> tuple[int, bytes]:
        lines = min(per_block, stop - first)
        tiles = bytearray(lines * cells)
        dealer.deal(width, height, seed, first, tiles, moves)
        if gap_first:  # each board is turned half round, and numbered backwards
            turned = (tiles[at : at + cells][::-1] for at in range(0, len(tiles), cells))
            tiles = bytearray().join(turned).translate(bytes(-tile % cells for tile in range(256)))
        return lines, dealer.spell(f"{width}x{height}:".encode(), tiles, cells)

    return ordered_map(block, range(start, stop, per_block))


def _check_range(start: int, count: int) -> None:
    if index(start) < 0 or index(count) < 0 or start + count >= SEEDS:
        raise RequestError(f"start and count must be 0 or more, and add up to less than {SEEDS}")


def _checked(distance: int | None, width: int, height: int) -> int:
    """The distance as the dealer takes it, with 0 for none."""
    most = _FARTHEST.get(width * height, MOST_DISTANCE)
    if distance is not None and not 1 <= index(distance) <= most:
        raise RequestError(
            f"the distance on a {width}x{height} board must be from 1 to {most}, not {distance}"
        )
    return distance or 0
