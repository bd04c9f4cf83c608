"""A PDF book: the cover, the rules, the puzzles, and their solutions at the back."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import BinaryIO

from netcore._formats import pictures
from netcore._formats.pictures import front, geometry, layout
from netcore._formats.pictures.geometry import HATCH, LINES, RED, SOFT, WHITE, Box
from netcore._formats.pictures.layout import Area, Placed, Puzzle, Style
from netcore._formats.pictures.sheet import MM, Sheet, unprintable, width_of
from netcore._formats.pictures.words import WORDS, Words
from netcore._net.batch import NO_PAR, Batch
from netcore._net.grade import GRADES, PROVEN
from netcore._shared.errors import RequestError

COMFORTABLE_TILE, SMALLEST_TILE = 8 * MM, 5 * MM  # to draw in
FIRST_PUZZLE_PAGE = 3


def write_book(
    file: BinaryIO,
    batches: Iterable[Batch],
    *,
    title: str = "",
    paper: str = "a4",
    per_page: int | None = None,
    language: str | None = None,
) -> int:
    """Writes solved batches as a book, and returns the number of puzzles.

    By default a page takes as many puzzles as leave room to draw, and a title in Cyrillic makes
    the book Russian.
    """
    title = _checked_title(title)
    language = language or ("ru" if any("\u0400" <= c <= "\u04ff" for c in title) else "en")
    _check_choice("paper", paper, pictures.PAPERS)
    _check_choice("language", language, pictures.LANGUAGES)
    if per_page is not None:
        _check_choice("puzzles a page", per_page, pictures.PER_PAGE)
    puzzles, words = _puzzles(batches), WORDS[language]
    title = title or words.untitled
    _Book(Sheet(file, paper, title, language), title, words).write(puzzles, per_page)
    return len(puzzles)


class _Book:
    def __init__(self, sheet: Sheet, title: str, words: Words) -> None:
        self._sheet, self._title, self._words = sheet, title, words
        self._body = layout.body(sheet.width, sheet.height)

    def write(self, puzzles: list[Puzzle], per_page: int | None) -> None:
        sheet, words = self._sheet, self._words
        pages, back = self._puzzle_pages(puzzles, per_page), self._solution_pages(puzzles)
        first_solutions = FIRST_PUZZLE_PAGE + len(pages)
        solved_on = [number for number, page in enumerate(back, first_solutions) for _ in page]

        front.cover(sheet, self._title, puzzles, words)
        sheet.end_page()
        front.rules(sheet, self._body, puzzles, words)
        self._end_page(FIRST_PUZZLE_PAGE - 1)
        sheet.chapter(words.puzzles)
        for number, page in enumerate(pages, FIRST_PUZZLE_PAGE):
            for placed in page:
                self._puzzle(placed)
            found = sorted({solved_on[placed.puzzle.number - 1] for placed in page})
            self._end_page(number, words.solutions_on.format(", ".join(map(str, found))))
        front.heading(sheet, self._body, words.solutions)
        for number, page in enumerate(back, first_solutions):
            for placed in page:
                self._solution(placed)
            self._end_page(number, words.solutions)
        sheet.close()

    def _puzzle_pages(self, puzzles: list[Puzzle], per_page: int | None) -> list[list[Placed]]:
        grids = [grid for count, grid in layout.PUZZLE_GRIDS.items() if per_page in (None, count)]
        style = Style(grids, COMFORTABLE_TILE, 20 * MM, above=10 * MM, below=8 * MM)
        pages = list(layout.paginate(puzzles, self._body, style))
        for puzzle, _, tile in (placed for page in pages for placed in page):
            if tile < SMALLEST_TILE:
                raise RequestError(
                    f"at {per_page} a page, puzzle {puzzle.number} would have tiles of"
                    f" {tile / MM:.1f} mm, too small to draw in: put fewer on a page"
                )
        return pages

    def _solution_pages(self, puzzles: list[Puzzle]) -> list[list[Placed]]:
        x, y, width, height = self._body
        under_heading = Area(x, y + 15 * MM, width, height - 15 * MM)
        style = Style(layout.SOLUTION_GRIDS, 3.4 * MM, 12 * MM, above=7 * MM, below=0)
        return list(layout.paginate(puzzles, under_heading, style))

    def _puzzle(self, placed: Placed) -> None:
        sheet, words = self._sheet, self._words
        puzzle, area, tile = placed
        board, clear = puzzle.board, geometry.MARGIN * tile * puzzle.board.wrap
        sheet.picture(geometry.to_draw_in(board), area.x, area.y, tile)

        spread = max(0, 62 * MM - area.width) / 2  # a narrow board's lines are wider than it
        left, right = area.x - spread, area.x + area.width + spread
        above, below = area.y - max(3.2 * MM, clear), area.y + area.height + 6.5 * MM
        sheet.text(left, above, str(puzzle.number), 17, bold=True)
        grade = words.grades[puzzle.grade]
        sheet.text(right, above, grade, 10, bold=True, align="right")
        level = min(GRADES.index(puzzle.grade) + 1, len(PROVEN))
        pips = [Box(8 * pip, 0, 6, 6, RED if pip < level else LINES, 3) for pip in range(3)]
        sheet.boxes(pips, right - width_of(grade, 10, True) - 27, above - 6.2)

        notes = [f"{board.width}×{board.height}", *[words.wraps] * board.wrap]
        notes.append(words.par.format(puzzle.par))
        sheet.text(left, below, " · ".join(notes), 8.5, colour=SOFT)
        sheet.text(right - 14 * MM, below, words.time, 8.5, colour=SOFT, align="right")
        sheet.boxes([Box(right - 13 * MM, below, 13 * MM, 0.5, HATCH)])

    def _solution(self, placed: Placed) -> None:
        puzzle, area, tile = placed
        picture = geometry.as_played(puzzle.board, puzzle.solution, WHITE)
        self._sheet.picture(picture, area.x, area.y, tile)
        self._sheet.text(area.x, area.y - 2.4 * MM, str(puzzle.number), 11, bold=True)

    def _end_page(self, number: int, note: str = "") -> None:
        sheet, body, title = self._sheet, self._body, self._title
        baseline, middle = sheet.height - 12 * MM, body.x + body.width / 2
        while width_of(title, 8.5) > body.width / 2 - 10 * MM:
            title = title[:-2].rstrip() + "…"
        sheet.boxes([Box(body.x, baseline - 5 * MM, body.width, 0.5, LINES)])
        sheet.text(body.x, baseline, title, 8.5, colour=SOFT)
        sheet.text(middle, baseline, str(number), 10, bold=True, align="centre")
        sheet.text(body.x + body.width, baseline, note, 8.5, colour=SOFT, align="right")
        sheet.end_page()


def _checked_title(title: str) -> str:
    letters = unicodedata.normalize("NFC", " ".join(title.split()))
    title = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf").strip()
    if len(title) > pictures.MAX_BOOK_TITLE:
        raise RequestError(
            f"a title has at most {pictures.MAX_BOOK_TITLE} characters, not {len(title)}"
        )
    if letter := unprintable(title):
        raise RequestError(
            f"the book's font has no {letter!r} (U+{ord(letter):04X}):"
            " give a title in Latin, Cyrillic or Greek letters"
        )
    return title


def _check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise RequestError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")


def _puzzles(batches: Iterable[Batch]) -> list[Puzzle]:
    puzzles: list[Puzzle] = []
    for batch in batches:
        if len(puzzles) + len(batch) > pictures.MAX_PUZZLES:
            raise RequestError(f"a book holds at most {pictures.MAX_PUZZLES:,} puzzles")
        if max(batch.size.width, batch.size.height) > pictures.MAX_BOOK_SIDE:
            raise RequestError(
                f"a book's boards have sides up to {pictures.MAX_BOOK_SIDE},"
                f" but board {len(puzzles) + 1} is {batch.size}"
            )
        for index in range(len(batch)):
            number, par = len(puzzles) + 1, int(batch.par[index])
            grade = GRADES[batch.grades[index]]
            if par == NO_PAR:
                raise RequestError(
                    f"a book needs one solution a board, but board {number} is {grade}"
                )
            puzzles.append(Puzzle(number, batch.board(index), batch.cells[index] >> 4, grade, par))
    if not puzzles:
        raise RequestError("a book needs at least one puzzle")
    return puzzles
