"""Reads the tiles of a drawing in box characters."""

import re
from textwrap import dedent

from netcore._net.model.size import Size
from netcore._net.model.tilings import Side

EAST, NORTH, WEST, SOUTH = map(int, Side)
# Other programs draw a tile as one character, and a hole as a space.
GLYPHS = (" ╶╵└╴─┘┴╷┌│├┐┬┤┼", " ╺╹┗╸━┛┻╻┏┃┣┓┳┫╋", " ╶╵╰╴─╯┴╷╭│├╮┬┤┼")  # by tile
TILE_OF = {glyph: tile for glyphs in GLYPHS for tile, glyph in enumerate(glyphs)}
GLYPH_ROW = re.compile(f"[{''.join(TILE_OF)}]+")


def is_glyph_row(line: str) -> bool:
    return bool(GLYPH_ROW.fullmatch(line)) and not line.isspace()


def trimmed(rows: list[str]) -> list[str]:
    """A drawing without its margins. A row that is too short stays so."""
    rows = dedent("\n".join(rows)).split("\n")
    width = max(len(row.rstrip()) for row in rows)
    return [row[:width] for row in rows]


def read_tiles(rows: list[str], size: Size) -> bytes | None:
    """The tiles of a drawing of squares, or None if it is no drawing of that size.

    It has a character a tile, with or without one between tiles, or it is framed as we print it.
    """
    rows = trimmed(rows)
    width = max(map(len, rows))
    rows = [row.ljust(width) for row in rows]
    if (width, len(rows)) == (4 * size.width + 1, 2 * size.height + 1):
        # A tile's centre may be a computer or the server, so it is read from the cables around it.
        return bytes(
            (rows[y][x + 1] in "─━") * EAST
            | (rows[y - 1][x] in "╷╻│┃┬┰╤╪") * NORTH
            | (rows[y][x - 1] in "─━") * WEST
            | (rows[y + 1][x] in "╵╹│┃┴┸╧╪") * SOUTH
            for y in range(1, 2 * size.height, 2)
            for x in range(2, 4 * size.width, 4)
        )
    if len(rows) != size.height or width not in (size.width, 2 * size.width - 1):
        return None
    glyphs = "".join(row[:: 1 if width == size.width else 2] for row in rows)
    return bytes(map(TILE_OF.__getitem__, glyphs)) if is_glyph_row(glyphs) else None
