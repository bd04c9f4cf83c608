"""Which levels a size can reach, from what the search was seen to find."""

from __future__ import annotations

from netcore._net.request import Request
from netcore._shared.errors import RequestError

_FEWEST_TILES = {"medium": 16, "hard": 25, "expert": 36, "master": 64}


def levels_out_of_reach(size: str | int, walls: float = 0.0) -> dict[str, RequestError]:
    """The levels that `generate` cannot be relied on to make at that size, each with the reason."""
    request = Request.parse(size, None, walls)
    refusals = {
        level: RequestError(
            f"a {level} board needs {tiles} tiles",
            code="level-needs-more-tiles",
            level=level,
            tiles=tiles,
        )
        for level, tiles in _FEWEST_TILES.items()
        if request.size.area < tiles
    }
    if request.size.wrap and not request.wall_count:
        refusals["easy"] = RequestError("no border to start from", code="level-needs-a-border")
    return refusals
