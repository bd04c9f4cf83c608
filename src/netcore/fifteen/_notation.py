"""How sizes, positions and moves are written."""

import re
from collections.abc import Iterable
from itertools import pairwise
from math import isqrt
from typing import Any

from netcore._shared.errors import FormatError, RequestError
from netcore._shared.text import TIMES, bare_id, excerpt, other_game

MIN_SIDE, MAX_SIDE = 2, 10
SIZES = f"sizes are from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
SIDE_RANGE: dict[str, Any] = {"code": "side-range", "least": MIN_SIDE, "most": MAX_SIDE}
MAX_TEXT = 10_000  # characters in one position: twenty times what 10x10 needs

# Where the tile that moves is, as (x, y) from the gap.
SOURCES = {"U": (0, 1), "D": (0, -1), "L": (1, 0), "R": (-1, 0)}

Rows = list[list[int]]

_GAPS = ("_", "__", ".", "..", "x", "X", "-", "--", "–", "*", "\u0445", "\u0425")
_WORD = re.compile(r"[^\s,;|\[\]()\"'\u200b\ufeff]+")
_ROW_BREAK = re.compile(r"[/\r\n]|(?<=[\])]) *, *(?=[\[(])")
_RUN_TOGETHER = re.compile(r"[0-9_.xX*-]{2,9}")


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
    if re.search(r"[:#%]", text):
        return _rows_of_id(text)
    lines = _spelt_out([line for line in _ROW_BREAK.split(text) if _WORD.search(line)])
    if not lines:
        raise no_position()
    rows = [numbers(line) for line in lines]
    if len(rows) == 1:
        flat = _square(rows[0], lines[0])
        return _cut(flat, isqrt(len(flat))) if _is_square(len(flat)) else rows
    if _lacks_gap([tile for row in rows for tile in row]):
        return _with_gap(rows, lines)
    return rows


def no_position() -> FormatError:
    return FormatError("there is no position in the text", code="no-board")


def numbers(line: str) -> list[int]:
    """A row's tiles, with 0 for the gap."""
    return [_tile(word) for word in _WORD.findall(line)]


def is_row(line: str) -> bool:
    """Whether it may be one row of a grid."""
    words = _WORD.findall(_without_decimal_commas(line))
    if len(words) == 1 and _RUN_TOGETHER.fullmatch(words[0]):
        return True
    return 0 < len(words) <= MAX_SIDE and all(map(_is_tile, words))


def _is_tile(word: str) -> bool:
    return word in _GAPS or bool(re.fullmatch(r"[0-9]{1,9}(\.0*)?", word))


def _tile(word: str) -> int:
    if not _is_tile(word):
        message = f"{excerpt(word)} is neither a tile's number nor a gap (0, _ or .)"
        raise FormatError(message, code="not-a-position")
    return 0 if word in _GAPS else int(word.partition(".")[0])


def _without_decimal_commas(line: str) -> str:
    whole = re.sub(r"(?<=[0-9]),0+(?=[;\t]|$)", "", line)
    return whole if "," not in whole and re.search(r"[0-9],0+[;\t]", line) else line


def _spelt_out(lines: list[str]) -> list[str]:
    """Without the side on a line above, and with digits that were run together set apart."""
    lines = list(map(_without_decimal_commas, lines))
    words = [_WORD.findall(line) for line in lines]
    if len(lines) > 1:
        side = isqrt(len(words[1]) + 1) if len(lines) == 2 else len(lines) - 1
        if side >= MIN_SIDE and words[0] == [str(side)]:
            lines, words = lines[1:], words[1:]
    together = [row[0] for row in words if len(row) == 1 and _RUN_TOGETHER.fullmatch(row[0])]
    if len(together) == len(lines) and 4 <= len("".join(together)) <= 10:
        return [" ".join(digits) for digits in together]
    return lines


def _is_square(count: int) -> bool:
    return count > 1 and isqrt(count) ** 2 == count


def _lacks_gap(tiles: list[int]) -> bool:
    return sorted(tiles) == list(range(1, len(tiles) + 1))


def _square(flat: list[int], line: str) -> list[int]:
    """The tiles of a square board on one line, less a serial number and with its gap."""
    if _is_square(len(flat) - 1) and (
        _lacks_gap(flat[1:]) or sorted(flat[1:]) == list(range(len(flat) - 1))
    ):
        flat = flat[1:]
    if _lacks_gap(flat) and _is_square(len(flat)):
        return [tile % len(flat) for tile in flat]
    if _lacks_gap(flat) and _is_square(len(flat) + 1):
        cells = re.split(r" *[,;\t|] *| +", re.sub(" {3,}", ",,", line.strip(" |[]()\"'")))
        empty = [place for place, cell in enumerate(cells) if not _WORD.search(cell)]
        place = empty[0] if empty else len(flat)
        if len(empty) == 1 or (place == len(flat) and len(flat) > 3):
            return [*flat[:place], 0, *flat[place:]]
    return flat


def _with_gap(rows: Rows, lines: list[str]) -> Rows:
    """It is the highest number, or else the place that one short row leaves empty."""
    width = max(map(len, rows))
    short = [number for number, row in enumerate(rows) if len(row) < width]
    if not short:
        return [[tile % (width * len(rows)) for tile in row] for row in rows]
    row, line = rows[short[0]], lines[short[0]]
    full = [other for number, other in enumerate(lines) if number != short[0]]
    for places in (_cells_filled, _right_edges, _left_edges):
        columns = places(full[0])
        empty = set(columns) - set(places(line))
        in_line = all(places(other) == columns for other in full) and len(set(columns)) == width
        if in_line and len(empty) == 1 and len(row) == width - 1:
            row.insert(columns.index(empty.pop()), 0)
            break
    return rows


def _cells_filled(line: str) -> list[int]:
    return [place for place, cell in enumerate(re.split(r"[,;\t|]", line)) if _WORD.search(cell)]


def _right_edges(line: str) -> list[int]:
    return [word.end() for word in _WORD.finditer(line)]


def _left_edges(line: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(line)]


def _rows_of_id(text: str) -> Rows:
    if "," not in text and "%" not in text:  # then spaces or semicolons part the numbers
        text = re.sub(r"(?<=[0-9_.])[\s;|]+(?=[0-9_.])", ",", text)
    text = re.sub(r"(?<=[,:])\s*([_.]+|[xX*-])(?=\s*(,|$))", "0", text)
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
    flat = numbers(tiles)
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
    return _cut(flat, width)


def _cut(flat: list[int], width: int) -> Rows:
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
