"""How sizes, positions and moves are written."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from netcore._shared.errors import FormatError, RequestError
from netcore._shared.text import TIMES, bare_id, excerpt, other_game
from netcore.fifteen._tokens import grid_of, tile_of, words_of

MIN_SIDE, MAX_SIDE = 2, 10
SIZES = f"sizes are from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
SIDE_RANGE: dict[str, Any] = {"code": "side-range", "least": MIN_SIDE, "most": MAX_SIDE}
MAX_TEXT = 10_000  # characters in one position: twenty times what 10x10 needs

# Where the tile that moves is, as (x, y) from the gap.
SOURCES = {"U": (0, 1), "D": (0, -1), "L": (1, 0), "R": (-1, 0)}

Rows = list[list[int]]


def parse_size(size: str | int) -> tuple[int, int]:
    """The width and height of `4`, `"4"` or `"5x3"`."""
    found = re.fullmatch(
        rf"\s*([0-9]{{1,9}})(?:\s*{TIMES}\s*([0-9]{{1,9}}))?\s*", str(size).lower()
    )
    if not found:
        raise RequestError(
            f"{excerpt(str(size))} is not a size such as 4 or 5x3", code="not-a-size"
        )
    width, height = int(found[1]), int(found[2] or found[1])
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise RequestError(f"there is no {width}x{height} board: {SIZES}", **SIDE_RANGE)
    return width, height


def parse_rows(text: str) -> Rows:
    """The rows of a game ID, or of numbers with `/` or line breaks between the rows."""
    if len(text) > MAX_TEXT:
        message = f"{len(text):,} characters are too many for one position"
        raise FormatError(message, code="not-a-position")
    return _rows_of_id(text) if re.search(r"[:#%]", text) else grid_of(text)


def _rows_of_id(text: str) -> Rows:
    if "," not in text and "%" not in text:  # then spaces or semicolons part the numbers
        text = re.sub(r"(?<=[0-9_.])[\s;|]+(?=[0-9_.])", ",", text)
    text = re.sub(r"(?<=[,:])\s*[_.*]+\s*$", "0", text)  # or it would pass for punctuation
    size, colon, tiles = bare_id(text, "Fifteen").partition(":")
    if not colon:
        raise FormatError(
            f"{excerpt(text)} is not a Fifteen ID such as 2x2:3,1,0,2", code="not-a-position"
        )
    if (
        re.fullmatch(r"([a-z]+-)?[0-9x]+w?:[0-9a-fvh]{4,}", f"{size}:{tiles}")
        and not tiles.isdigit()
    ):
        raise other_game(f"{excerpt(text)} is a game of", "Net", "Fifteen")
    try:
        width, height = parse_size(size)
    except RequestError as error:
        raise FormatError(str(error), code=error.code, **error.fields) from None
    flat = list(map(tile_of, words_of(tiles)))
    if len(flat) != width * height:
        misfit = misfits(flat, width * height) if len(flat) > 1 else {}
        raise FormatError(
            f"a {width}x{height} board has {width * height} cells, but the ID has {len(flat)}"
            + (f": {in_words(misfit)}" if misfit else ""),
            code="tile-count",
            size=f"{width}x{height}",
            wanted=width * height,
            found=len(flat),
            **misfit,
        )
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def misfits(tiles: list[int], cells: int) -> dict[str, Any]:
    """The numbers that keep the tiles from being 0 to `cells` - 1, as the fields of a refusal."""
    present = set(tiles)
    return {
        "highest": cells - 1,
        "repeated": sorted(tile for tile in present if tiles.count(tile) > 1),
        "too_large": sorted(present - set(range(cells))),
        "missing": sorted(set(range(cells)) - present),
    }


def in_words(misfit: dict[str, Any]) -> str:
    faults = {
        "repeated": misfit["repeated"],
        f"not from 0 to {misfit['highest']}": misfit["too_large"],
        "missing": misfit["missing"],
    }
    return "; ".join(f"{_listed(found)} {fault}" for fault, found in faults.items() if found)


def _listed(tiles: list[int]) -> str:
    names = [str(tile) if tile else "the gap (0)" for tile in tiles[:8]]
    if len(tiles) > len(names):
        names.append(f"{len(tiles) - len(names)} more")
    return f"{names[0]} is" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} are"


def expand_moves(text: str) -> str:
    """`R3D2L` as `RRRDDL`."""
    letters = []
    for found in re.finditer(r"([UDLRudlr])\s*([0-9]*)|[^\s,]", text):
        if not found[1]:
            raise FormatError(f"{found[0]!r}, at place {found.start() + 1}, is not U, D, L or R")
        if len(found[2]) > 1 or found[2] == "0":
            raise FormatError(f"{excerpt(found[0])}: a move slides 1 to {MAX_SIDE - 1} tiles")
        letters.append(found[1].upper() * int(found[2] or 1))
    return "".join(letters)


def spell_route(cells: Iterable[int], width: int) -> str:
    """The moves that take the gap through those cells, starting on the first."""
    letters = {x + y * width: letter for letter, (x, y) in SOURCES.items()}
    return "".join(letters[after - before] for before, after in pairwise(cells))
