"""A shape as people draw it: a text picture, or a PNG whose dark pixels are the tiles."""

from __future__ import annotations

import os
import re
from pathlib import Path

import numpy as np

from netcore._net.model.network import Mask
from netcore._net.model.shapes import SHAPES
from netcore._shared.errors import FormatError, missing_extra
from netcore._shared.stream import Text
from netcore._shared.text import excerpt

MAX_PIXELS = 4096 * 4096
_TILES, _HOLES = "#xX*1█■", ". 0_·-\u00a0"
_SEPARATORS = re.compile(r"[\t,;]")


def drawn_or_named(shape: str | os.PathLike[str]) -> str | Mask:
    """The picture in a file or in lines of text. Any other word is left as the name of a shape."""
    if isinstance(shape, str) and "\n" in shape:
        return from_text(shape)
    if isinstance(shape, str) and (
        shape.strip().lower() in SHAPES or (shape.isalpha() and not Path(shape).exists())
    ):
        return shape
    return _read(shape)


def _read(path: str | os.PathLike[str]) -> Mask:
    try:
        if Path(path).suffix.lower() == ".png":
            return _dark_pixels(path)
        with Path(path).open("rb") as file:
            return from_text(Text.decoded(file).rest("a shape"))
    except FormatError as error:
        raise error.within(os.fspath(path)) from None


def from_text(text: str) -> Mask:
    """Lines above the first row are titles. A spreadsheet's cells may stand for the characters."""
    rows: list[list[bool]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if _SEPARATORS.search(line):
            line = "".join(cell.strip('" ') or "." for cell in _SEPARATORS.split(line))
        stray = line.strip(_TILES + _HOLES)
        if stray and (rows or not _is_title(line)):
            raise FormatError(
                f"line {number}: {excerpt(stray[0])} is neither # for a tile nor . for a hole"
            )
        if line.strip() and not stray:
            rows.append([character in _TILES for character in line.rstrip()])
    width = max(map(len, rows), default=0)
    if not any(map(any, rows)) or width * len(rows) > MAX_PIXELS:
        raise FormatError(f"a shape has a # for each tile, in at most {MAX_PIXELS:,} places")
    return np.array([row + [False] * (width - len(row)) for row in rows])


def _is_title(line: str) -> bool:
    """A line that is mostly tiles and holes is a row with a slip in it. "# Heart" is a title."""
    marks = line.replace(" ", "")
    return 2 * sum(mark in _TILES + _HOLES for mark in marks) < len(marks) or bool(
        re.search(r"(?![xXoO])[^\W\d_]{2}", line)
    )


def _dark_pixels(path: str | os.PathLike[str]) -> Mask:
    try:
        from PIL import Image
    except ImportError:
        raise missing_extra("a PNG shape", "Pillow", "print") from None
    with Path(path).open("rb") as file:
        try:
            image = Image.open(file)
            if image.width * image.height > MAX_PIXELS:
                raise FormatError(f"a shape has at most {MAX_PIXELS:,} pixels")
            grey, opacity = np.asarray(image.convert("RGBA").convert("LA")).transpose(2, 0, 1)
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise FormatError(f"this PNG cannot be read: {error}") from None
    return np.asarray((grey < 128) & (opacity >= 128))
