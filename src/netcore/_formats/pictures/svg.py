"""A board as SVG."""

from __future__ import annotations

from netcore._formats.pictures.geometry import MARGIN, PAPER, Box, as_played
from netcore._net.board import Board, Grid, shape_of

TILE = 48  # pixels, until a viewer scales it


def svg(board: Board, tiles: Grid | None = None) -> str:
    """The board with its tiles turned as `tiles`, or as it starts."""
    picture = as_played(board, tiles)
    sheet = Box(-MARGIN, -MARGIN, board.width + 2 * MARGIN, board.height + 2 * MARGIN, PAPER)
    glyphs = dict.fromkeys(glyph for glyph, _, _ in picture.stamps)
    names = {glyph: f"net-tile-{number}" for number, glyph in enumerate(glyphs)}
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{sheet.width * TILE:g}" height="{sheet.height * TILE:g}"'
        f' viewBox="{" ".join(f"{number:g}" for number in sheet[:4])}">',
        f"<title>Net {shape_of(board)}</title>",
        "<defs>",
        *(f'<g id="{name}">{"".join(map(_rect, glyph))}</g>' for glyph, name in names.items()),
        "</defs>",
        *map(_rect, [sheet, *picture.under]),
        *(f'<use xlink:href="#{names[glyph]}" x="{x}" y="{y}"/>' for glyph, x, y in picture.stamps),
        *map(_rect, picture.over),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _rect(box: Box) -> str:
    rounded = f' rx="{box.radius:g}"' if box.radius else ""
    return (
        f'<rect x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
        f'{rounded} fill="{box.colour}"/>'
    )
