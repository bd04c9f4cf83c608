"""A board as PNG."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import cache

from netcore._formats.pictures.geometry import MARGIN, PAPER, Box, Glyph, as_played
from netcore._net.board import Board, Grid
from netcore._shared.errors import missing_extra

try:
    from PIL import Image, ImageDraw
except ImportError:
    raise missing_extra("a PNG picture", "Pillow", "print") from None

TILE = 96  # pixels, or fewer where the tiles would take more than WIDEST
WIDEST = 4000
SMOOTHING = 4  # Pillow draws hard edges, so glyphs are drawn this much larger and then reduced


def png(board: Board, tiles: Grid | None = None) -> bytes:
    """The board with its tiles turned as `tiles`, or as it starts."""
    picture = as_played(board, tiles)
    tile = min(TILE, WIDEST // max(board.width, board.height))
    margin = round(MARGIN * tile)
    size = board.width * tile + 2 * margin, board.height * tile + 2 * margin
    image = Image.new("RGB", size, PAPER)

    @cache
    def stamp(glyph: Glyph) -> Image.Image:
        large = Image.new("RGBA", (tile * SMOOTHING, tile * SMOOTHING))
        _fill(large, glyph, tile * SMOOTHING, 0)
        return large.reduce(SMOOTHING)

    _fill(image, picture.under, tile, margin)
    for glyph, x, y in picture.stamps:
        image.paste(stamp(glyph), (margin + x * tile, margin + y * tile), stamp(glyph))
    _fill(image, picture.over, tile, margin)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _fill(image: Image.Image, boxes: Iterable[Box], scale: int, margin: int) -> None:
    draw = ImageDraw.Draw(image)
    for box in boxes:
        left, right = _pixels(box.x * scale + margin, box.width * scale)
        top, bottom = _pixels(box.y * scale + margin, box.height * scale)
        radius = min(int(box.radius * scale), (right - left - 1) // 2, (bottom - top - 1) // 2)
        draw.rounded_rectangle((left, top, right, bottom), max(radius, 0), box.colour)


def _pixels(start: float, length: float) -> tuple[int, int]:
    """The first and the last. A thin line gets at least one."""
    first = round(start)
    return first, max(first, round(start + length) - 1)
