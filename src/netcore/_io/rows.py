"""Net's boards in a cell or on a line, known by their look. The text kernel leaves these to us.

Two notations come with no size: a task of puzzle-pipes.com, and a drawing in box characters.
"""

import re
from contextlib import suppress
from math import isqrt
from textwrap import dedent

import numpy as np

from netcore._io import jsontext
from netcore._net.model.board import Board
from netcore._net.model.gameid import not_an_id, respell
from netcore._net.model.grade import GRADES, Grade
from netcore._net.model.size import Size
from netcore._net.solve.verdict import solve
from netcore._shared.errors import FormatError
from netcore._shared.table import Signs
from netcore._shared.text import TIMES

_SEPARATORS = re.compile(r"[\t,;|]")
_SIZED = re.compile(rf"[0-9] ?{TIMES} ?[0-9]++[wab0-9. ]{{0,20}}(:|#|%3a|%23)", re.IGNORECASE)
_ID_LIKE = re.compile(r"[0-9][wab. ]{0,4}(:|#|%3a|%23)|sgtpuzzles:|puzzle-pipes\.", re.IGNORECASE)
_GRADE_FIELD = re.compile(rf"[\t,;|][\"' ]*({'|'.join(GRADES)})[\"' ]*[\t,;|]")
_TILES = re.compile(r"[0-9]w? ?(:|%3a) ?[0-9a-fvh]{4}|\b[0-9a-f][0-9a-fvh]{8}", re.IGNORECASE)
_CONTINUATION = re.compile(r"[\s>]*[0-9a-fvh][0-9a-fvh\s]*", re.IGNORECASE)
_GLYPHS = (" ╶╵└╴─┘┴╷┌│├┐┬┤┼", " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋", " ╶╵╰╴─╯┴╷╭│├╮┬┤┼")  # by tile
TILE_OF = {glyph: tile for glyphs in _GLYPHS for tile, glyph in enumerate(glyphs)}
_DRAWN = re.compile(f"[{''.join(TILE_OF)}\r]+")
_ENDS = re.compile("[╶╵╴╷╺╹╸╻]")
_TASK = re.compile(r"(?:(?:var )?task\b)?[\W_]{0,9}([0-9a-f]{16,})[\W_]{0,9}", re.IGNORECASE)


def looks_like_id(text: str) -> bool:
    return bool(_ID_LIKE.search(text))


def looks_like_board(text: str) -> bool:
    return looks_like_id(text) or is_task(text) or is_drawn(text)


def is_one_id(text: str) -> bool:
    with suppress(FormatError):
        return bool(respell(text))
    return False


def is_continuation(line: str) -> bool:
    """Whether it could be the rest of an ID that a mail program broke."""
    return bool(_CONTINUATION.fullmatch(line))


def is_data(line: str) -> bool:
    """Whether it holds a board, or is a row that lost its ID."""
    if any(sign.search(line) for sign in (_SIZED, _TILES, _GRADE_FIELD)):
        return True
    return line.lstrip().startswith("{") or (is_drawn(line) and len(set(line)) > 1)


SIGNS = Signs(looks_like_board, is_data)


def game_ids(written: str) -> list[str]:
    """The different boards in it, in the spelling that the text kernel reads."""
    if is_drawn(written):
        return [drawing_id(written)]
    line = written.lstrip("\ufeff").strip()
    if line.startswith(("{", '["', "[{", "[]")):
        return jsontext.game_ids(jsontext.loads(line.removesuffix(",")))
    if is_task(line):
        return [task_id(line)]
    candidates = _candidates(_SEPARATORS.split(line), likeliest=slice(1))
    if len(candidates) == 1 and re.fullmatch(r"[^,]*:[0-9]+(,[0-9]+){3,}", line):
        candidates = [line]  # Fifteen's commas are no separators; this gets the error that says so
    if not candidates:
        raise not_an_id(line)
    return list(dict.fromkeys(found for field in candidates for found in _ids_in(field)))


def _candidates(parts: list[str], likeliest: slice) -> list[str]:
    """Those with a size; or else one that is at all like an ID."""
    different = dict.fromkeys(parts)
    sized = list(filter(_SIZED.search, different))
    return sized or list(filter(looks_like_id, different))[likeliest]


def _ids_in(field: str) -> list[str]:
    """Spaces may be inside one ID, or between IDs and other words."""
    try:
        return [respell(field)[1]]
    except FormatError as whole:
        words = field.split()
        candidates = _candidates(words, likeliest=slice(-1, None))
        if len(words) == 1 or not candidates:
            raise
        if len(candidates) == 1:
            with suppress(FormatError):  # a label, then an ID with spaces in it
                return [respell("".join(words[words.index(candidates[0]) :]))[1]]
        try:
            return [respell(word)[1] for word in candidates]
        except FormatError:
            if candidates == words[:1] and all(map(is_continuation, words[1:])):
                raise whole from None
            raise


def is_task(text: str) -> bool:
    found = _TASK.fullmatch(text)
    return bool(found and isqrt(len(found[1])) ** 2 == len(found[1]))


def task_id(text: str) -> str:
    found = _TASK.fullmatch(text)
    tiles = [int(digit, 16) for digit in (found[1] if found else "")]
    return _id(tiles, isqrt(len(tiles)))


def is_drawn(line: str) -> bool:
    return not line.isspace() and bool(_DRAWN.fullmatch(line))


def drawing_id(drawing: str) -> str:
    """A character a tile, and a space for a hole."""
    if not _ENDS.search(drawing):
        raise FormatError("this drawing has no computer, so it is no board", code="not-an-id")
    rows = dedent("\n".join(drawing.splitlines())).split("\n")
    width = max(len(row.rstrip()) for row in rows)
    for number, row in enumerate(rows, 1):
        if len(row) < width:
            raise FormatError(
                f"row {number} of the drawing has {len(row)} tiles, but another has {width}",
                code="uneven-rows",
                row=number,
            )
    return _id([TILE_OF[glyph] for row in rows for glyph in row[:width]], width)


def _id(tiles: list[int], width: int) -> str:
    """Neither says whether it wraps. It does if it has no solution otherwise."""
    size = Size(width, len(tiles) // width).checked()
    grid = np.array(tiles, np.uint8).reshape(size.array_shape)
    bounded = Board(grid)
    return (Board(grid, wrap=True) if solve(bounded).grade is Grade.IMPOSSIBLE else bounded).id
