"""A board as SVG."""

from __future__ import annotations

from netcore._formats.pictures.geometry import MARGIN, PAPER, Box, as_played
from netcore._net.board import Board, Grid, size_of

TILE = 64  # the file is in pixels, not tiles: some converters round small shapes away


def svg(board: Board, tiles: Grid | None = None) -> str:
    """The board with its tiles turned as `tiles`, or as it starts."""
    picture = as_played(board, tiles)
    sheet = Box(-MARGIN, -MARGIN, board.width + 2 * MARGIN, board.height + 2 * MARGIN, PAPER)
    width, height, margin = sheet.width * TILE, sheet.height * TILE, MARGIN * TILE
    glyphs = dict.fromkeys(glyph for glyph, _, _ in picture.stamps)
    names = {glyph: f"tile{number}" for number, glyph in enumerate(glyphs)}
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}">',
        f"<title>Net {size_of(board)}</title>",
        "<defs>",
        *(f'<g id="{name}">{"".join(map(_rect, glyph))}</g>' for glyph, name in names.items()),
        "</defs>",
        f'<g transform="translate({margin:g} {margin:g})" stroke="none">',
        *map(_rect, [sheet, *picture.under]),
        *(
            f'<use xlink:href="#{names[glyph]}" x="{x * TILE}" y="{y * TILE}"/>'
            for glyph, x, y in picture.stamps
        ),
        *map(_rect, picture.over),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


def _rect(box: Box) -> str:
    x, y, width, height, radius = (f"{size * TILE:g}" for size in (*box[:4], box.radius))
    rounded = f' rx="{radius}" ry="{radius}"' if box.radius else ""
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}"{rounded} fill="{box.colour}"/>'
