"""How Net's boards are spelt, for the reader of records. It gives each as a clean game ID.

Two notations come with no size: a task of puzzle-pipes.com, and a drawing in box characters.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from math import isqrt

from netcore._io.drawings import is_glyph_row, read_tiles, trimmed
from netcore._net.model.gameid import BARE_ID, not_an_id, respell
from netcore._net.model.grade import GRADES
from netcore._net.model.size import MAX_SIDE, Size
from netcore._shared.errors import FormatError
from netcore._shared.records import Fields, Notation
from netcore._shared.text import TIMES

_SEPARATORS = re.compile(r"[\t,;|]")
_SIZED = rf"[0-9] ?{TIMES} ?[0-9]++[wab0-9. ]{{0,20}}(:|#|%3a|%23)"
_LINK = r"sgtpuzzles:|puzzle-pipes\."
_SIZED_ID = re.compile(_SIZED, re.IGNORECASE)
_ID_LIKE = re.compile(rf"[0-9][wab. ]{{0,4}}(:|#|%3a|%23)|{_LINK}", re.IGNORECASE)
_TILES = r"[0-9]w? ?(:|%3a) ?[0-9a-fvh]{4}|\b[0-9a-f][0-9a-fvh]{8}"
_LOST_ITS_ID = rf"(?-i:[\t,;|][\"' ]*({'|'.join(GRADES)})[\"' ]*[\t,;|])"
_RESEMBLES = re.compile("|".join([_SIZED, _TILES, _LINK, _LOST_ITS_ID]), re.IGNORECASE)
_MORE_TILES = re.compile(r"[0-9a-fvh]+", re.IGNORECASE)
_TASK = re.compile(r"(?:(?:var )?task\b)?[\W_]{0,9}([0-9a-f]{16,})[\W_]{0,9}", re.IGNORECASE)


def could_be_pasted(text: str) -> bool:
    """Whether an argument that names no file is meant as boards."""
    if "\n" in text or text.lstrip().startswith(("{", "[")):
        return True
    return bool(_ID_LIKE.search(text) or _task(text) or is_glyph_row(text))


def game_ids(written: str) -> list[str]:
    """The different boards in a cell or on a line."""
    if BARE_ID.fullmatch(written):
        return [respell(written)[1]]
    rows = written.strip("\n").split("\n")
    if all(map(is_glyph_row, rows)):
        return [_drawn(rows)]
    line = written.strip()
    if task := _task(line):
        return [_sizeless([int(digit, 16) for digit in task], isqrt(len(task)))]
    cells = _likely(_SEPARATORS.split(line), likeliest=slice(1))
    if len(cells) == 1 and re.fullmatch(r"[^,]*:[0-9]+(,[0-9]+){3,}", line):
        cells = [line]  # Fifteen's commas are no separators, and this gets the error that says so
    if not cells:
        raise not_an_id(line)
    return list(dict.fromkeys(found for cell in cells for found in _ids_in(cell)))


def _likely(parts: list[str], likeliest: slice) -> list[str]:
    """The parts that have a size, or else one that is at all like an ID."""
    different = dict.fromkeys(parts)
    sized = list(filter(_SIZED_ID.search, different))
    return sized or list(filter(_ID_LIKE.search, different))[likeliest]


def _ids_in(cell: str) -> list[str]:
    """Spaces may be inside one ID, or between IDs and other words."""
    try:
        return [respell(cell)[1]]
    except FormatError as whole:
        words = cell.split()
        ids = _likely(words, likeliest=slice(-1, None))
        if len(words) == 1 or not ids:
            raise
        if len(ids) == 1:
            with suppress(FormatError):  # a label, then an ID with spaces in it
                return [respell("".join(words[words.index(ids[0]) :]))[1]]
        try:
            return [respell(word)[1] for word in ids]
        except FormatError:
            if ids == words[:1] and all(map(_MORE_TILES.fullmatch, words[1:])):
                raise whole from None
            raise


def _task(text: str) -> str | None:
    found = _TASK.fullmatch(text)
    return found[1] if found and isqrt(len(found[1])) ** 2 == len(found[1]) else None


def _drawings(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str | FormatError]]:
    for is_drawing, group in groupby(lines, lambda line: bool(line[1])):
        numbers, rows = zip(*group, strict=True) if is_drawing else ((), ())
        if "".join(rows).strip("─━ "):  # or else it is a rule across the page
            try:
                yield numbers[0], _drawn(list(rows))
            except FormatError as error:
                yield numbers[0], error


def _drawn(rows: list[str]) -> str:
    from netcore._net.solve.verdict import solve

    rows = trimmed(rows[: MAX_SIDE + 1])
    width = max(map(len, rows))
    tiles = read_tiles(rows, Size(width, len(rows)).checked()) or b""
    if not any(tile.bit_count() == 1 for tile in tiles):
        raise FormatError("this drawing has no computer, so it is no board", code="not-an-id")
    game_id = _sizeless(list(tiles), width)
    # A short row ends in holes, whose spaces editors drop, unless the board then has no solution.
    short = [(number, len(row)) for number, row in enumerate(rows, 1) if len(row) < width]
    if short and solve(game_id).grade == "impossible":
        number, length = short[0]
        message = f"row {number} of the drawing has {length} tiles, but another has {width}"
        raise FormatError(message, code="uneven-rows", row=number)
    return game_id


def _sizeless(tiles: list[int], width: int) -> str:
    import numpy as np  # which a list of IDs is spared

    from netcore._io import hexapipes
    from netcore._net.model.board import Board

    size = Size(width, len(tiles) // width).checked()
    grid = np.array(tiles, np.uint8).reshape(size.array_shape)
    return hexapipes.wrapping_if_that_helps(Board(grid), Board(grid, wrap=True)).id


def _of_hexapipes(puzzle: Fields) -> str | None:
    from netcore._io import hexapipes

    return hexapipes.game_id(puzzle)


def _resembles(text: str) -> bool:
    return bool(_RESEMBLES.search(text)) or is_glyph_row(text.partition("\n")[0])


NET = Notation(game_ids, _resembles, is_glyph_row, _drawings, from_object=_of_hexapipes)
