"""Text and pictures on PDF pages, measured in points from the top left."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import BinaryIO, Literal

from netcore._formats.pictures.geometry import INK, Box, Glyph, Picture
from netcore._shared.errors import missing_extra

try:
    from reportlab.lib.pagesizes import A4, LETTER
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas
except ImportError:
    raise missing_extra("a PDF book", "reportlab", "print") from None

MM = 72 / 25.4
SIZES = {"a4": A4, "letter": LETTER}


@cache
def _font(bold: bool) -> TTFont:
    """Our own file, which is embedded, so that a book looks the same on every machine."""
    weight = "Bold" if bold else "Regular"
    with (files(__package__) / "fonts" / f"Roboto-{weight}.ttf").open("rb") as file:
        font = TTFont(f"Net-{weight}", file)
    pdfmetrics.registerFont(font)
    return font


def unprintable(text: str) -> str:
    """The first character that the font lacks, if any."""
    return next((letter for letter in text if ord(letter) not in _font(True).face.charToGlyph), "")


def width_of(text: str, size: float, bold: bool = False) -> float:
    return _font(bold).stringWidth(text, size)


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Broken at spaces, so a line is too wide only if one word is."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Sheet:
    def __init__(self, file: BinaryIO, paper: str, title: str, language: str) -> None:
        self.width, self.height = SIZES[paper]
        self._glyphs: dict[Glyph, str] = {}
        self._canvas = Canvas(
            file,
            SIZES[paper],
            invariant=True,  # no date and no random ID: the same boards give the same file
            initialFontName=_font(False).fontName,  # type: ignore[arg-type]  # a slip in the stubs
            lang=language,
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("netcore")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        colour: str = INK,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """The text is set as it is: nothing in it is markup."""
        x -= width_of(text, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(_font(bold).fontName, size)
        self._canvas.setFillColor(colour)
        self._canvas.drawString(x, self.height - baseline, text)

    def paragraph(self, x: float, top: float, width: float, text: str, size: float) -> float:
        """Returns where it ends."""
        for line in wrapped(text, width, size):
            self.text(x, top + size, line, size)
            top += 1.42 * size
        return top

    def boxes(self, boxes: Iterable[Box], x: float = 0, y: float = 0, scale: float = 1) -> None:
        self._begin(x, y, scale)
        self._fill(boxes)
        self._canvas.restoreState()

    def picture(self, picture: Picture, x: float, y: float, tile: float) -> None:
        """(x, y) is the corner of its first tile."""
        canvas = self._canvas
        self._begin(x, y, tile)
        self._fill(picture.under)
        for glyph, column, row in picture.stamps:
            name = self._glyphs.get(glyph) or self._define(glyph)
            # Save, move, stamp, restore. The canvas's own calls for this are several times slower.
            canvas.addLiteral(f"q 1 0 0 1 {column} {row} cm")
            canvas.doForm(name)
            canvas.addLiteral("Q")
        self._fill(picture.over)
        canvas.restoreState()

    def chapter(self, name: str) -> None:
        """Lists this page in the viewer's outline."""
        self._canvas.bookmarkPage(name)
        self._canvas.addOutlineEntry(name, name)

    def end_page(self) -> None:
        self._canvas.showPage()

    def close(self) -> None:
        self._canvas.save()

    def _begin(self, x: float, y: float, scale: float) -> None:
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, -scale, x, self.height - y)

    def _define(self, glyph: Glyph) -> str:
        name = self._glyphs[glyph] = f"t{len(self._glyphs)}"
        self._canvas.beginForm(name, -1, -1, 2, 2)
        self._fill(glyph)
        self._canvas.endForm()
        return name

    def _fill(self, boxes: Iterable[Box]) -> None:
        colour = None
        for box in boxes:
            if box.colour != colour:
                self._canvas.setFillColor(colour := box.colour)
            if box.radius:
                self._canvas.roundRect(*box[:4], box.radius, stroke=0, fill=1)
            else:
                self._canvas.rect(*box[:4], stroke=0, fill=1)
