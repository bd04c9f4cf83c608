"""Boards as SVG and PNG pictures, as a PDF book, and as a web page that plays them.

This file has the choices and the limits. It loads with every command, so it imports little.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from netcore._net.model.size import Size

MM, INCH = 72 / 25.4, 72.0  # in points

IMAGES = ("svg", "png")
STYLES = ("game", "pencil")
PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
PER_PAGE = (1, 2, 4, 6)
LANGUAGES = ("en", "ru")
CHAPTERS = ("level", "size", "tiling")

MAX_PICTURE_SIDE = 250
MAX_BOOK_SIDE = 30  # on an A4 page of its own, such a board has tiles of 6 mm
MAX_PUZZLES = 2000
MAX_BOOK_TITLE = 120
MAX_PAGE_CELLS, MAX_PAGE_LEVELS = 2500, 5000  # a phone stays quick up to these
LEAST_PAPER_MM, MOST_PAPER_MM = 100, 450

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH}
_TRIM = r'(\d+(?:\.\d+)?)([a-z"]*?)[x×](\d+(?:\.\d+)?)([a-z"]+)'
_NUMBER = r"\{number(?::0?(\d)d?)?\}"


class Matter(NamedTuple):
    """The maker's own words in a book."""

    title: str = ""
    author: str = ""
    isbn: str = ""
    introduction: str = ""
    sections: tuple[tuple[str, str], ...] = ()  # a name and a text each


class Look(NamedTuple):
    """How pictures and books are drawn."""

    solved: bool = False
    style: str | None = None
    paper: str = "a4"
    per_page: int | None = None
    language: str | None = None
    interior: bool = False
    chapters: str | None = None

    def checked(self, form: str, path: str | None = None) -> Look:
        """The same look with its words in lower case. It refuses what the format cannot do."""
        look = self._replace(
            style=_chosen("style", self.style, STYLES),
            chapters=_chosen("chapters", self.chapters, CHAPTERS),
            language=_chosen("language", self.language, LANGUAGES),
        )
        if form == "pdf":
            trim_size(look.paper)
            if look.per_page not in (None, *PER_PAGE):
                raise RequestError(f"puzzles a page must be one of 1, 2, 4, 6, not {look.per_page}")
        elif look.interior or look.chapters:
            option = "interior" if look.interior else "chapters"
            raise RequestError(f"`{option}` is for a book: write a .pdf, not {form}")
        if look.style and form not in IMAGES and (form, look.style) != ("pdf", "pencil"):
            raise RequestError(f"the {look.style} style is for an .svg or a .png, not {form}")
        if is_numbered(path) and form not in IMAGES:
            raise RequestError(f"{{number}} names an .svg or a .png for each board, not {form}")
        return look


def trim_size(paper: str) -> tuple[float, float]:
    """A page's width and height, in points."""
    typed = "".join(paper.lower().split()).replace(",", ".")
    found = re.fullmatch(_TRIM, PAPERS.get(typed, typed))
    if not found or found[4] not in _UNITS or found[2] not in ("", found[4]):
        raise RequestError(
            f"paper must be one of {', '.join(PAPERS)}, or a size with its unit"
            f" such as 6x9in or 148x210mm, not {paper!r}"
        )
    width, height = (float(side) * _UNITS[found[4]] for side in found.group(1, 3))
    if not all(LEAST_PAPER_MM <= round(side / MM, 1) <= MOST_PAPER_MM for side in (width, height)):
        raise RequestError(
            f"paper has sides from {LEAST_PAPER_MM} to {MOST_PAPER_MM} mm,"
            f" but {paper} is {width / MM:.0f} by {height / MM:.0f}"
        )
    return width, height


def is_numbered(path: str | None) -> bool:
    """Whether it names one file a board."""
    return path is not None and re.search(_NUMBER, path) is not None


def numbered(path: str, number: int) -> str:
    """`{number:03}` pads to three digits."""
    return re.sub(_NUMBER, lambda found: str(number).zfill(int(found[1] or 0)), path)


def check_order(form: str, path: str | None, look: Look, size: Size, count: int) -> None:
    """Refuses boards that could not be drawn, before any is made."""
    look = look.checked(form, path)
    if form in IMAGES:
        check_picture_size(size)
        if count > 1 and not is_numbered(path):
            raise too_many_for(form)
    elif form == "html":
        check_page_size(size, count)
    elif form == "pdf":
        check_book_size(size, 1, count)
        from netcore._render.book import check_fits

        check_fits(size, look)


def check_picture_size(size: Size) -> None:
    if max(size.width, size.height) > MAX_PICTURE_SIDE:
        raise RequestError(f"a picture's board has sides up to {MAX_PICTURE_SIDE}, not {size}")
    if size.area > MAX_PICTURE_SIDE**2:
        raise RequestError(
            f"a picture has at most {MAX_PICTURE_SIDE**2:,} cells, but {size} has {size.area:,}"
        )


def check_book_size(size: Size, first: int, last: int) -> None:
    """Refuses the puzzles numbered `first` to `last` if a book cannot hold them."""
    if last > MAX_PUZZLES:
        raise RequestError(f"a book holds at most {MAX_PUZZLES:,} puzzles")
    if max(size.width, size.height) > MAX_BOOK_SIDE:
        raise RequestError(
            f"a book's boards have sides up to {MAX_BOOK_SIDE}, but board {first} is {size}"
        )


def check_page_size(size: Size, count: int) -> None:
    """Refuses a web page of `count` boards, one of which has that size."""
    if count > MAX_PAGE_LEVELS:
        raise RequestError(f"a web page holds at most {MAX_PAGE_LEVELS:,} boards")
    if size.area > MAX_PAGE_CELLS:
        raise RequestError(
            f"a web page's board has at most {MAX_PAGE_CELLS:,} cells, but {size} has {size.area:,}"
        )


def too_many_for(form: str) -> RequestError:
    return RequestError(
        f"{form.upper()} holds one board: pick one, name a file for each as in"
        f" 'boards/{{number}}.{form}', or write a PDF of them all"
    )


def _chosen(name: str, word: str | None, choices: tuple[str, ...]) -> str | None:
    if word is not None and word.lower() not in choices:
        raise RequestError(f"{name} must be one of {', '.join(choices)}, not {word!r}")
    return word and word.lower()
