"""Pages of text and pictures, and the PDF that they make.

A book is laid out whole before any of it is written, since its margins and its contents depend on
how many pages it has. Lengths are in points, from the top left of the area inside the margins.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import BinaryIO, Literal, NamedTuple

from netcore._render import Matter
from netcore._render.geometry import Box, Glyph, Letter, Line, Mark, Patch, Picture
from netcore._shared.errors import missing_extra

try:
    from reportlab.lib.colors import HexColor
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas
except ImportError:
    raise missing_extra("a PDF book", "reportlab", "print") from None

# A printer's preflight asks for 0.75 and 7 points. The rest allows for rounding in the file.
THINNEST_LINE, SMALLEST_TEXT = 0.76, 7.02
LEADING = 1.4
ROUND = 1  # PDF's number for round ends and bends


class Text(NamedTuple):
    """A line of text, which is set as it is: nothing in it is markup."""

    x: float
    baseline: float
    text: str
    size: float
    colour: str
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"


class Figure(NamedTuple):
    x: float
    y: float
    tile: float
    picture: Callable[[], Picture]  # made as its page is written, to spare memory


@dataclass
class Page:
    items: list[Text | Figure | Mark] = field(default_factory=list)
    heading: str = ""  # of the part that begins here, for the contents and the viewer's outline
    foot: str | None = None  # a note at the foot; None for a page with no foot at all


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
    """The text is broken at spaces, and inside a word only if that is wider than a line."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if width_of(lines[-1] + letter, size, bold) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def shortened(text: str, width: float, size: float) -> str:
    while len(text) > 1 and width_of(text, size) > width:
        text = text[:-2].rstrip() + "…"
    return text


class Sheet:
    """A PDF being written. One that is to be `bound` has only grey, and no bookmarks."""

    def __init__(
        self,
        file: BinaryIO,
        size: tuple[float, float],
        matter: Matter,
        language: str,
        *,
        bound: bool,
    ) -> None:
        self._height, self._bound = size[1], bound
        self._forms: dict[tuple[Glyph, float], str] = {}
        self._canvas = Canvas(
            file,
            size,
            invariant=True,  # no date and no random ID: the same boards give the same file
            initialFontName=_font(False).fontName,  # type: ignore[arg-type]  # a slip in the stubs
            lang=language,
            trimBox=(0, 0, *size),
        )
        self._canvas.setTitle(matter.title)
        self._canvas.setCreator("netcore")
        self._canvas.setAuthor(matter.author)
        self._canvas.setSubject("")

    def write(self, page: Page, left: float, top: float) -> None:
        canvas = self._canvas
        if page.heading and not self._bound:
            key = f"page{canvas.getPageNumber()}"
            canvas.bookmarkPage(key)
            canvas.addOutlineEntry(page.heading, key)
        canvas.translate(left, self._height - top)
        for item in page.items:
            if isinstance(item, Text):
                self._text(item)
            elif isinstance(item, Figure):
                self._figure(item)
            else:
                self._marks([item], 1)
        canvas.showPage()

    def close(self) -> None:
        self._canvas.save()

    def _text(self, item: Text) -> None:
        x, baseline, text, size, colour, bold, align = item
        size = max(size, SMALLEST_TEXT)
        x -= width_of(text, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(_font(bold).fontName, size)
        self._colour(colour)
        self._canvas.drawString(x, -baseline, text)

    def _figure(self, figure: Figure) -> None:
        canvas, tile = self._canvas, figure.tile
        for glyph, x, y in figure.picture().stamps:
            name = self._forms.get((glyph, tile)) or self._define(glyph, tile)
            # Save, move, stamp, restore. The canvas's own calls for this are several times slower.
            canvas.addLiteral(f"q 1 0 0 1 {figure.x + x * tile:.2f} {-figure.y - y * tile:.2f} cm")
            canvas.doForm(name)
            canvas.addLiteral("Q")

    def _define(self, glyph: Glyph, tile: float) -> str:
        """A form is drawn at its printed size, so that its lines have their true widths."""
        name = self._forms[glyph, tile] = f"t{len(self._forms)}"
        reach = round(2 * tile)
        self._canvas.beginForm(name, -reach, -reach, reach, reach)
        self._marks(glyph, tile)
        self._canvas.endForm()
        return name

    def _marks(self, marks: Iterable[Mark], scale: float) -> None:
        canvas = self._canvas
        for mark in marks:
            if isinstance(mark, Letter):
                size = max(mark.size * scale, SMALLEST_TEXT)
                self._text(Text(0, 0.3 * size, mark.text, size, mark.colour, align="centre"))
                continue
            path = canvas.beginPath()
            if isinstance(mark, Box):
                x, y, width, height, radius = (size * scale for size in (*mark[:4], mark.radius))
                if 2 * radius == width == height:
                    path.circle(x + radius, -y - radius, radius)
                else:
                    path.roundRect(x, -y - height, width, height, radius)
            else:
                for number, (x, y) in enumerate(mark.points):
                    (path.lineTo if number else path.moveTo)(x * scale, -y * scale)
            if isinstance(mark, Line):
                canvas.setLineWidth(max(mark.width * scale, THINNEST_LINE))
                canvas.setLineCap(ROUND)
                canvas.setLineJoin(ROUND)
            self._colour(mark.colour, stroke=isinstance(mark, Line))
            canvas.drawPath(path, stroke=isinstance(mark, Line), fill=isinstance(mark, Box | Patch))

    def _colour(self, name: str, *, stroke: bool = False) -> None:
        canvas, colour = self._canvas, HexColor(name)
        if self._bound:
            (canvas.setStrokeGray if stroke else canvas.setFillGray)(colour.green)
        else:
            (canvas.setStrokeColor if stroke else canvas.setFillColor)(colour)
