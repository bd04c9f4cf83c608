"""The one tokeniser behind every spelling of a position, and the rules that make rows of it."""

import re
from math import isqrt
from typing import NamedTuple

from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt

_TOKEN = re.compile(
    r"""(?P<code>(\w+\.)?(array|tensor)(?=\()|,?\s*dtype=[\w.]+)
    | (?P<word>[^\s,;|/\[\]()"'\u200b\ufeff]+)
    | (?P<separator>[,;|\t])
    | (?P<opening>[\[(]) | (?P<closing>[\])]) | (?P<slash>/) | (?P<newline>[\r\n])""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"([0-9]{1,9})(\.0*)?")
_GAP = re.compile(r"__?|\.\.?|--?|[–*x\u0445]|none|null", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"[0-9a-f_.x*-]+", re.IGNORECASE)
_WIDE_SPACE = 3  # columns between two numbers on one line that stand for the gap


class Cell(NamedTuple):
    """A word, and where it stands in its row. That shows where a blank cell is."""

    word: str
    column: int  # how many separators come before it
    left: int
    right: int


Row = list[Cell]


def tokenise(text: str) -> list[Row]:
    """A row ends at a slash, a closing bracket, or a line break outside nested lists."""
    rows: list[Row] = [[]]
    start = column = depth = 0
    text = _without_decimal_commas(text)
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "word":
            rows[-1].append(Cell(token[0], column, token.start() - start, token.end() - start))
        elif kind == "separator":
            column += token[0] != "|" or bool(text[start : token.start()].strip())  # not a frame
        elif kind == "opening":
            depth, start, column = depth + 1, token.end(), 0
        elif kind in ("closing", "slash") or (kind == "newline" and depth < 2):
            depth -= kind == "closing"
            rows.append([])
            start, column = token.end(), 0
    return [row for row in rows if row]


def words_of(text: str) -> list[str]:
    return [cell.word for row in tokenise(text) for cell in row]


def is_tile(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word) or _GAP.fullmatch(word))


def is_run_together(word: str) -> bool:
    """Whether it may be a row or a whole board with a character for each cell."""
    return len(word) > 1 and bool(_RUN_TOGETHER.fullmatch(word))


def tile_of(word: str) -> int:
    """Its number, or 0 for the gap."""
    if number := _NUMBER.fullmatch(word):
        return int(number[1])
    if _GAP.fullmatch(word):
        return 0
    message = f"{excerpt(word)} is neither a tile's number nor a gap (0, _ or .)"
    raise FormatError(message, code="not-a-position")


def grid_of(text: str) -> list[list[int]]:
    """The numbers of a position that is no ID, by rows. `Position` says if they are wrong."""
    rows = tokenise(text)
    if not rows:
        raise no_position()
    if re.fullmatch(r"[^0-9[]*\[[^[]*", text) and (
        len(rows[0]) == 1 or len(rows[0]) != len(rows[-1])
    ):
        rows = tokenise(" ".join(text.split()))  # one list, which was wrapped or indented
    rows = _set_apart(_without_headings(rows), in_one_cell="/" in text)
    grid = [[tile_of(cell.word) for cell in row] for row in rows]
    if len(grid) == 1:
        return _folded(grid[0], rows[0])
    return _with_gap(grid, rows) if _lacks_gap([tile for row in grid for tile in row]) else grid


def no_position() -> FormatError:
    return FormatError("there is no position in the text", code="no-board")


def _without_decimal_commas(text: str) -> str:
    """A spreadsheet may write the row `8;2;0` as `8,0;2,0;0,0`."""
    whole = re.sub(r"(?<=[0-9]),0+(?=[;\t\r\n]|$)", "", text)
    return whole if "," not in whole and re.search(r"[0-9],0+[;\t]", text) else text


def _without_headings(rows: list[Row]) -> list[Row]:
    """A number by itself above the rows is the board's side, or a count of the boards."""
    words = [cell.word for row in rows for cell in row]
    if len(rows) < 2 or sorted(words) == sorted(map(str, range(1, len(words) + 1))):
        return rows  # every tile is there once, so a lone one shares its row with a blank
    first, last = rows[0], rows[-1]
    differs = len(last) > 1 or (len(first[0].word) == 1 and len(last[0].word) > 2)
    is_heading = len(first) == 1 and first[0].word.isdigit() and differs
    return _without_headings(rows[1:]) if is_heading else rows


def _set_apart(rows: list[Row], *, in_one_cell: bool) -> list[Row]:
    """Makes cells of characters that were run together. On 4x4 they are hexadecimal."""
    words = [row[0].word for row in rows if len(row) == 1 and _RUN_TOGETHER.fullmatch(row[0].word)]
    if len(words) != len(rows):
        return rows
    words = [re.sub(r"(?<=[1-9]{8})\.0+$", "", word) for word in words]
    whole = "".join(words)
    is_hexadecimal = bool(re.search("[a-fA-F]", whole))
    if len(whole) not in ((15, 16) if is_hexadecimal else range(3, 11)):
        return rows
    apart = [
        [Cell(str(int(c, 16)) if c in "abcdef" else c, 0, at, at) for at, c in enumerate(word)]
        for word in map(str.lower, words)
    ]
    short = min(words, key=len)
    has_room = _is_square(len(whole) + 1) if len(words) == 1 else len(set(map(len, words))) > 1
    tiles = [tile_of(cell.word) for row in apart for cell in row]
    if has_room and _lacks_gap(tiles) and short.isdigit() and not in_one_cell:
        raise FormatError(
            f"{short} is ambiguous: a spreadsheet drops the first digit of 0{short}, but the gap "
            f"may be last. Write 0{short} as text, or {short}0",
            code="ambiguous-number",
            number=short,
        )
    return apart


def _is_square(count: int) -> bool:
    return count > 1 and isqrt(count) ** 2 == count


def _lacks_gap(tiles: list[int]) -> bool:
    return sorted(tiles) == list(range(1, len(tiles) + 1))


def _folded(tiles: list[int], row: Row) -> list[list[int]]:
    """The square board that one line holds, after any serial number."""
    rest = tiles[1:]
    if _is_square(len(rest)) and (_lacks_gap(rest) or sorted(rest) == list(range(len(rest)))):
        tiles = rest
    if _lacks_gap(tiles) and _is_square(len(tiles)):
        tiles = [tile % len(tiles) for tile in tiles]
    elif _lacks_gap(tiles) and _is_square(len(tiles) + 1):
        blanks = [at for at in range(len(row)) if _follows_a_blank(row, at)]
        if len(blanks) == 1 or (not blanks and (len(tiles) > 3 or row[-1].column)):
            tiles.insert(blanks[0] if blanks else len(tiles), 0)
    if not _is_square(len(tiles)):
        return [tiles]
    side = isqrt(len(tiles))
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def _follows_a_blank(row: Row, place: int) -> bool:
    if row[-1].column:
        return row[place].column > (row[place - 1].column + 1 if place else 0)
    return place > 0 and row[place].left - row[place - 1].right >= _WIDE_SPACE


def _with_gap(grid: list[list[int]], rows: list[Row]) -> list[list[int]]:
    """The gap is the highest number, or the place that one short row leaves blank, or last."""
    width = max(map(len, grid))
    short = [number for number, row in enumerate(grid) if len(row) < width]
    if not short:
        return [[tile % (width * len(grid)) for tile in row] for row in grid]
    if len(short) > 1 or len(grid[short[0]]) < width - 1:
        return grid
    for measure in ("column", "right", "left"):
        places = [[getattr(cell, measure) for cell in row] for row in rows]
        taken = places.pop(short[0])
        blank = [at for at, place in enumerate(places[0]) if place not in taken]
        in_line = all(other == places[0] for other in places) and len(set(places[0])) == width
        if in_line and len(blank) == 1:
            grid[short[0]].insert(blank[0], 0)
            return grid
    if short[0] == len(grid) - 1:
        grid[-1].append(0)
    return grid
