"""A board as SVG or PNG."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from html import escape
from importlib.resources import files
from math import ceil, floor, inf
from typing import TYPE_CHECKING

from netcore._net.model.board import Board, Grid
from netcore._net.model.position import Position
from netcore._render import check_picture_size, pencil, screen
from netcore._render.geometry import Box, Glyph, Letter, Line, Mark, Patch, Picture, Point
from netcore._shared.errors import missing_extra

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw

MARGIN = 0.25  # of paper round the cells
SVG_TILE = 64  # the file is in pixels, not tiles: some converters round small shapes away
PNG_TILE = 96  # pixels, or fewer where the board would take more than WIDEST
WIDEST = 4000
PRINT_DPI = 300  # at which a tile is 8 mm
SMOOTHING = 3  # Pillow draws hard edges, so glyphs are drawn this much larger and then reduced


def image(
    form: str, board: Board, tiles: Grid | None = None, style: str | None = None, title: str = ""
) -> bytes:
    """The board with its tiles turned as `tiles`, or as it starts."""
    size = board.topology.size
    check_picture_size(size)
    if style != "pencil":
        picture = screen.as_played(Position(board, tiles))
    else:
        picture = pencil.to_draw_in(board) if tiles is None else pencil.solved(board, tiles)
    if form == "svg":
        return svg(picture, f"{title}: Net {size}" if title else f"Net {size}").encode()
    file = io.BytesIO()
    pixels = raster(picture, min(PNG_TILE, floor(WIDEST / max(picture.width, picture.height))))
    if style == "pencil":
        pixels.convert("L").save(file, "PNG", dpi=(PRINT_DPI, PRINT_DPI))
    else:
        pixels.save(file, "PNG")
    return file.getvalue()


def svg(picture: Picture, title: str, longest: float = inf) -> str:
    """The picture is shown smaller if a side of it would have more than `longest` pixels."""
    margin = max(MARGIN, picture.overhang)
    width, height = picture.width + 2 * margin, picture.height + 2 * margin
    zoom = min(1, longest / SVG_TILE / max(width, height))
    glyphs = dict.fromkeys(glyph for glyph, _, _ in picture.stamps)
    markup = {glyph: "".join(map(_element, glyph)) for glyph in glyphs}
    # A glyph is named by its content, since the pictures in one web page share their IDs.
    names = {glyph: blake2b(markup[glyph].encode(), digest_size=6).hexdigest() for glyph in glyphs}
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{_px(zoom * width)}" height="{_px(zoom * height)}"'
        f' viewBox="0 0 {_px(width)} {_px(height)}">',
        f"<title>{escape(''.join(filter(str.isprintable, title)))}</title>",
        "<defs>",
        *dict.fromkeys(f'<g id="t{names[glyph]}">{markup[glyph]}</g>' for glyph in glyphs),
        "</defs>",
        f'<g transform="translate({_px(margin)} {_px(margin)})"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        _element(Box(-margin, -margin, width, height, picture.paper)),
        *(
            f'<use xlink:href="#t{names[glyph]}" x="{_px(x)}" y="{_px(y)}"/>'
            for glyph, x, y in picture.stamps
        ),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(mark: Mark) -> str:
    match mark:
        case Box(x, y, width, height, colour, radius):
            return (
                f'<rect x="{_px(x)}" y="{_px(y)}" width="{_px(width)}" height="{_px(height)}"'
                f' rx="{_px(radius)}" ry="{_px(radius)}" fill="{colour}"/>'
            )
        case Patch(points, colour):
            return f'<polygon points="{_points(points)}" fill="{colour}"/>'
        case Line(points, width, colour):
            return (
                f'<polyline points="{_points(points)}" fill="none"'
                f' stroke="{colour}" stroke-width="{_px(width)}"/>'
            )
        case Letter(text, size, colour):
            return (
                f'<text x="0" y="{_px(0.3 * size)}" font-family="Roboto, sans-serif"'
                f' font-size="{_px(size)}" text-anchor="middle" fill="{colour}">{text}</text>'
            )


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_px(x)},{_px(y)}" for x, y in points)


def _px(length: float) -> str:
    return f"{round(length * SVG_TILE, 2) + 0:.8g}"


def raster(picture: Picture, tile: int) -> Image:
    """The picture with `tile` pixels to a tile."""
    try:
        from PIL import Image, ImageDraw
    except ImportError:
        raise missing_extra("a PNG picture", "Pillow", "print") from None

    @cache
    def stamp(glyph: Glyph, half_x: int, half_y: int) -> tuple[Image.Image, int, int]:
        """The glyph, moved by half a pixel or not, and the way from its centre to its corner."""
        xs, ys = zip(*(point for mark in glyph for point in _extent(mark)), strict=True)
        left, top = floor(min(xs) * tile) - 1, floor(min(ys) * tile) - 1
        width, height = ceil(max(xs) * tile) + 2 - left, ceil(max(ys) * tile) + 2 - top
        large = Image.new("RGBA", (width * SMOOTHING, height * SMOOTHING))
        centre = (half_x / 2 - left) * SMOOTHING, (half_y / 2 - top) * SMOOTHING
        for mark in glyph:
            _paint(ImageDraw.Draw(large), mark, centre, tile * SMOOTHING)
        return large.reduce(SMOOTHING), left, top

    margin = ceil(max(MARGIN, picture.overhang) * tile)
    size = round(picture.width * tile) + 2 * margin, round(picture.height * tile) + 2 * margin
    pixels = Image.new("RGB", size, picture.paper)
    for glyph, x, y in picture.stamps:
        column, half_x = divmod(round(2 * x * tile), 2)
        row, half_y = divmod(round(2 * y * tile), 2)
        small, left, top = stamp(glyph, half_x, half_y)
        pixels.paste(small, (margin + column + left, margin + row + top), small)
    return pixels


def _extent(mark: Mark) -> Iterable[Point]:
    """Points whose bounding box holds the mark."""
    match mark:
        case Box(x, y, width, height):
            return (x, y), (x + width, y + height)
        case Patch(points):
            return points
        case Line(points, width):
            return [(x + past, y + past) for x, y in points for past in (-width / 2, width / 2)]
        case Letter(_, size):
            return (-size, -size), (size, size)


def _paint(draw: ImageDraw, mark: Mark, centre: Point, scale: int) -> None:
    def at(x: float, y: float) -> tuple[int, int]:
        return floor(centre[0] + x * scale), floor(centre[1] + y * scale)

    match mark:
        case Box(x, y, width, height, colour, radius):
            (left, top), (right, bottom) = at(x, y), at(x + width, y + height)
            most = (min(right - left, bottom - top) - 1) // 2
            corner = max(0, min(int(radius * scale), most))
            draw.rounded_rectangle((left, top, right, bottom), corner, colour)
        case Patch(points, colour):
            draw.polygon([at(*point) for point in points], colour)
        case Line(points, width, colour):
            draw.line([at(*point) for point in points], colour, max(1, round(width * scale)))
            half = max(0, width - 1 / scale) / 2
            for x, y in points:
                draw.ellipse((*at(x - half, y - half), *at(x + half, y + half)), colour)
        case Letter(text, size, colour):
            from PIL import ImageFont

            roboto = (files(__package__) / "fonts" / "Roboto-Regular.ttf").read_bytes()
            font = ImageFont.truetype(io.BytesIO(roboto), ceil(size * scale))
            draw.text(at(0, 0.3 * size), text, colour, font, anchor="ms")
