"""A PDF book: which pages it has, and where the puzzles and their solutions go on them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import BinaryIO, NamedTuple

import numpy as np

from netcore import _render as pictures
from netcore._net.model.batch import NO_PAR, Batch
from netcore._net.model.board import Board, Grid
from netcore._net.model.grade import GRADES
from netcore._net.model.levels import LEVELS
from netcore._net.model.size import Size
from netcore._net.model.tilings import TILINGS
from netcore._net.model.topology import Topology
from netcore._net.solve.difficulty import levels_of, rated
from netcore._render import INCH, MM, Look, Matter, binding, front, pencil
from netcore._render.front import Design
from netcore._render.geometry import Box, Line, Plan
from netcore._render.sheet import Figure, Page, Sheet, Text, shortened, unprintable, width_of
from netcore._render.words import WORDS, Words, language_of
from netcore._shared.errors import RequestError

COMFORTABLE_TILE, SMALLEST_TILE = 9 * MM, 5 * MM  # to draw in
PUZZLE_GRIDS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}  # puzzles a page: columns, rows
SOLUTION_GRIDS = ((3, 4), (2, 3), (2, 2), (1, 2), (1, 1))
GAP = 9 * MM  # between two boards side by side; half that between rows
FOOT = 12 * MM  # from the lowest board to the page's number

PAST_GUTTER = 0.25 * INCH  # a pencil cannot reach into the fold
RANKS = (*LEVELS, "guess")  # a board that takes a guess has no level


class Puzzle(NamedTuple):
    number: int
    board: Board
    solution: Grid
    level: str
    plan: Plan
    section: str
    date: str  # as 2027-01-04, or empty


class Chapter(NamedTuple):
    name: str  # empty for the only part of a book without chapters
    text: str
    puzzles: list[Puzzle]


class Margins(NamedTuple):
    inner: float
    outer: float
    top: float
    bottom: float


class Grids(NamedTuple):
    """How boards share a kind of page."""

    choices: Sequence[tuple[int, int]]  # columns and rows, fullest first
    smallest: float  # tiles smaller than this go on to the next choice, while there is one
    largest: float
    above: float  # room over a board, and under it
    below: float


class Placed(NamedTuple):
    x: float  # of the cells' corner
    y: float
    tile: float
    room: float  # the width of its column


def write_book(file: BinaryIO, batches: Iterable[Batch], matter: Matter, look: Look) -> str:
    """Writes solved boards in a checked look, and gives what a maker must know of an interior."""
    matter, trim = _printable_matter(matter), pictures.trim_size(look.paper)
    language = look.language or language_of(matter.title)
    words = WORDS[language]
    matter = matter._replace(title=matter.title or words.untitled)
    chapters = _chapters(_puzzles(batches), look.chapters, matter, words)
    for most, gutter in binding.GUTTERS.items():  # a thicker book needs a wider inner margin
        margins = _margins(look, gutter)
        design = _design(look, margins, words)
        pages = _pages(design, matter, chapters, look)
        if len(pages) <= most or not look.interior:
            break
    padding = 0
    if look.interior:
        if len(pages) > binding.most_pages(trim):
            raise RequestError(
                f"a bound book of {look.paper} has at most {binding.most_pages(trim)} pages, but"
                f" this one needs {len(pages):,}: put more puzzles on a page, or fewer in the book"
            )
        padding = max(0, binding.FEWEST_PAGES - len(pages))
        pages += (front.notes(design) for _ in range(padding or len(pages) % 2))
    sheet = Sheet(file, trim, matter, language, bound=look.interior)
    for number, page in enumerate(pages, 1):
        left_hand = look.interior and number % 2 == 0
        if page.foot is not None:
            page.items += _foot(design, number, matter.title, page.foot, left_hand=left_hand)
        sheet.write(page, margins.outer if left_hand else margins.inner, margins.top)
    sheet.close()
    return binding.report(trim, len(pages), padding) if look.interior else ""


def check_fits(size: Size, look: Look) -> None:
    """Refuses a size whose tiles would be too small on even the roomiest such page."""
    design = _design(look, _margins(look, min(binding.GUTTERS.values())), WORDS["en"])
    (page,) = _paginate([Plan(Topology.of(size))], design, _puzzle_grids(look))
    _check_tile(page[0].tile, size, look)


def _margins(look: Look, gutter: float) -> Margins:
    if look.interior:
        return Margins(gutter * INCH + PAST_GUTTER, INCH / 2, INCH / 2, INCH / 2 + FOOT)
    side = min(17 * MM, 0.081 * pictures.trim_size(look.paper)[0])
    return Margins(side, side, side + MM, 12 * MM + FOOT)


def _design(look: Look, margins: Margins, words: Words) -> Design:
    width, height = pictures.trim_size(look.paper)
    palette = front.GREY if look.interior else front.COLOUR
    return Design(
        width - margins.inner - margins.outer, height - margins.top - margins.bottom, palette, words
    )


def _pages(design: Design, matter: Matter, chapters: list[Chapter], look: Look) -> list[Page]:
    words, pages, chaptered = design.words, list[Page](), bool(chapters[0].name)
    puzzles = [puzzle for chapter in chapters for puzzle in chapter.puzzles]
    held: list[tuple[Page, Sequence[Puzzle]]] = []

    def begin(part: Iterable[Page]) -> None:
        """Adds a part, which starts on a right-hand page if the book may be bound."""
        if (look.interior or chaptered) and len(pages) % 2:
            pages.append(Page())
        pages.extend(part)

    summary, taught = _summary(puzzles, words), _tilings(chapters[0].puzzles)
    if look.interior:
        pages.append(front.title_page(design, matter, summary, taught[0]))
    else:
        pages.append(front.cover(design, matter, summary))
    if look.interior or matter.author or matter.isbn:
        pages.append(front.copyright_page(design, matter))
    introduction = front.introduction(design, matter.introduction) if matter.introduction else []
    headings = [page.heading for page in introduction[:1]]
    headings += words.how_to_play, *(chapter.name for chapter in chapters), words.solutions
    contents = front.contents(design, [(name, 0) for name in headings]) if chaptered else []
    begin([*contents, *introduction, *front.rules(design, taught, _features(puzzles))])

    for number, chapter in enumerate(chapters, 1):
        filled = list(_puzzle_pages(design, chapter.puzzles, look))
        new = [tiling for tiling in _tilings(chapter.puzzles) if tiling not in taught]
        if chaptered:
            summary = _summary(chapter.puzzles, words)
            opening = front.opening(design, number, chapter.name, summary, chapter.text, new)
        else:
            opening, filled[0][0].heading = [], words.puzzles
        begin([*opening, *(page for page, _ in filled)])
        held += filled
        taught += new
    back = list(_solution_pages(design, puzzles))
    begin(page for page, _ in back)

    numbered = enumerate(back, len(pages) - len(back) + 1)
    solved_on = {puzzle.number: number for number, (_, some) in numbered for puzzle in some}
    for page, some in held:
        found = sorted({solved_on[some[0].number], solved_on[some[-1].number]})
        page.foot = words.solutions_on.format("–".join(map(str, found)))
    if contents:  # only now are the numbers known
        _, *starts = [(page.heading, n) for n, page in enumerate(pages, 1) if page.heading]
        for page, final in zip(contents, front.contents(design, starts), strict=True):
            page.items = final.items
    return pages


def _puzzle_grids(look: Look) -> Grids:
    choices = [grid for count, grid in PUZZLE_GRIDS.items() if look.per_page in (None, count)]
    return Grids(choices, COMFORTABLE_TILE, 20 * MM, above=9 * MM, below=7 * MM)


def _puzzle_pages(
    design: Design, puzzles: Sequence[Puzzle], look: Look
) -> Iterator[tuple[Page, Sequence[Puzzle]]]:
    waiting = iter(puzzles)
    for places in _paginate([puzzle.plan for puzzle in puzzles], design, _puzzle_grids(look)):
        page, some = Page(), [next(waiting) for _ in places]
        for puzzle, placed in zip(some, places, strict=True):
            _check_tile(placed.tile, puzzle.plan.topology.size, look)
            page.items.append(Figure(*placed[:3], partial(pencil.to_draw_in, puzzle.board)))
            page.items += _labels(design, puzzle, placed)
        yield page, some


def _check_tile(tile: float, size: Size, look: Look) -> None:
    if tile < SMALLEST_TILE:
        crowded = look.per_page not in (None, 1)
        raise RequestError(
            f"a puzzle of {size} would have tiles of {max(tile, 0) / MM:.1f} mm, too small to draw"
            f" in: {'put fewer on a page' if crowded else 'choose larger paper or smaller boards'}"
        )


def _labels(design: Design, puzzle: Puzzle, placed: Placed) -> Iterator[Text | Box | Line]:
    palette, words, plan = design.palette, design.words, puzzle.plan
    x, y, tile, room = placed
    spread = max(0, min(62 * MM, room) - plan.width * tile) / 2  # a narrow board's lines are wider
    left, right = x - spread, x + plan.width * tile + spread
    clear = pencil.overhang(plan.topology) * tile
    above, below = y - clear - 2.4 * MM, y + plan.height * tile + clear + 5.2 * MM

    number, level = str(puzzle.number), words.levels[puzzle.level]
    yield Text(left, above, number, 16, palette.ink, bold=True)
    yield Text(right, above, level, 9.5, palette.ink, bold=True, align="right")
    first = right - width_of(level, 9.5, True) - 7 * len(LEVELS) - 3
    if first > left + width_of(number, 16, True) + 4:
        for pip in range(len(LEVELS)):
            colour = palette.accent if pip <= RANKS.index(puzzle.level) else palette.rule
            yield Box(first + 7 * pip, above - 5.4, 5, 5, colour, 2.5)

    notes = " · ".join(filter(None, [puzzle.date, _size_name(plan.topology.size, words)]))
    yield Text(left, below, shortened(notes, right - left, 8.5), 8.5, palette.soft)
    if width_of(f"{notes}  {words.time}", 8.5) + 14 * MM < right - left:
        yield Text(right - 14 * MM, below, words.time, 8.5, palette.soft, align="right")
        yield Line(((right - 13 * MM, below), (right, below)), 0, palette.rule)


def _solution_pages(
    design: Design, puzzles: Sequence[Puzzle]
) -> Iterator[tuple[Page, Sequence[Puzzle]]]:
    name, waiting, top = design.words.solutions, iter(puzzles), front.HEADING_HEIGHT - 2 * MM
    grids = Grids(SOLUTION_GRIDS, 3.4 * MM, 12 * MM, above=6 * MM, below=0)
    under_heading = design._replace(height=design.height - top)
    page = Page([*front.heading(design, name)], name, name)
    for places in _paginate([puzzle.plan for puzzle in puzzles], under_heading, grids):
        some = [next(waiting) for _ in places]
        for puzzle, (x, y, tile, _) in zip(some, places, strict=True):
            picture = partial(pencil.solved, puzzle.board, puzzle.solution)
            number = Text(x, top + y - 2 * MM, str(puzzle.number), 10, design.palette.ink, True)
            page.items += Figure(x, top + y, tile, picture), number
        yield page, some
        page = Page(foot=name)


def _paginate(plans: Sequence[Plan], design: Design, grids: Grids) -> Iterator[list[Placed]]:
    """Keeps the boards in order, and gives each page the fullest grid that they all fit."""
    done = 0
    while done < len(plans):
        for columns, rows in grids.choices:
            across, down = (design.width + GAP) / columns, (design.height + GAP / 2) / rows
            width, height = across - GAP, down - GAP / 2 - grids.above - grids.below
            page = []
            for slot, plan in enumerate(plans[done : done + columns * rows]):
                past = 2 * pencil.overhang(plan.topology)
                tile = min(
                    width / (plan.width + past), height / (plan.height + past), grids.largest
                )
                tile = int(20 * tile) / 20  # boards at one scale share their glyphs in the file
                x = slot % columns * across + (width - tile * plan.width) / 2
                y = slot // columns * down + grids.above + (height - tile * plan.height) / 2
                page.append(Placed(x, y, tile, width))
            if all(placed.tile >= grids.smallest for placed in page):
                break
        yield page
        done += len(page)


def _foot(
    design: Design, number: int, title: str, note: str, *, left_hand: bool
) -> list[Text | Line]:
    """The page's number is at the outer edge."""
    width, palette, baseline = design.width, design.palette, design.height + FOOT
    title = shortened(title, width - width_of(note, 8.5) - 18 * MM, 8.5)
    rule = Line(((0, baseline - 5 * MM), (width, baseline - 5 * MM)), 0, palette.rule)
    if left_hand:
        return [
            rule,
            Text(0, baseline, str(number), 10, palette.ink, bold=True),
            Text(10 * MM, baseline, note, 8.5, palette.soft),
            Text(width, baseline, title, 8.5, palette.soft, align="right"),
        ]
    return [
        rule,
        Text(0, baseline, title, 8.5, palette.soft),
        Text(width - 10 * MM, baseline, note, 8.5, palette.soft, align="right"),
        Text(width, baseline, str(number), 10, palette.ink, bold=True, align="right"),
    ]


def _chapters(puzzles: list[Puzzle], by: str | None, matter: Matter, words: Words) -> list[Chapter]:
    """Groups puzzles as asked, or else by the maker's sections, and numbers them anew."""
    texts = dict(matter.sections)
    sections = list(dict.fromkeys([*texts, *(puzzle.section for puzzle in puzzles)]))
    unnamed = words.puzzles if any(puzzle.section for puzzle in puzzles) else ""

    def chapter(puzzle: Puzzle) -> tuple[int, str, str]:
        size, level, section = puzzle.plan.topology.size, puzzle.level, puzzle.section
        if by == "level":
            return RANKS.index(level), words.levels[level].capitalize(), words.advice[level]
        if by == "tiling":
            return list(TILINGS).index(size.tiling), words.tiling(size.tiling).capitalize(), ""
        if by == "size":
            return size.area, _size_name(size, words), ""
        return sections.index(section), section or unnamed, texts.get(section, "")

    ordered = [p._replace(number=n) for n, p in enumerate(sorted(puzzles, key=chapter), 1)]
    return [Chapter(name, text, list(some)) for (_, name, text), some in groupby(ordered, chapter)]


def _size_name(size: Size, words: Words) -> str:
    tiling = "" if size.tiling == "square" else f" {words.tiling(size.tiling)}"
    wraps = f" · {words.wraps}" if size.wrap else ""
    return f"{size.width}×{size.height}{tiling}{wraps}"


def _summary(puzzles: Sequence[Puzzle], words: Words) -> str:
    def span(names: list[str]) -> str:
        return names[0] if names[0] == names[-1] else f"{names[0]} – {names[-1]}"

    sizes = sorted({puzzle.plan.topology.size for puzzle in puzzles}, key=lambda s: (s.area, s))
    levels = sorted({puzzle.level for puzzle in puzzles}, key=RANKS.index)
    parts = [words.counted(len(puzzles)), span([words.levels[level] for level in levels])]
    if len({size.tiling for size in sizes}) == 1:  # sizes of different tilings do not compare
        parts.insert(1, span([f"{size.width}×{size.height}" for size in sizes]))
    return " · ".join(parts)


def _tilings(puzzles: Sequence[Puzzle]) -> list[str]:
    return list(dict.fromkeys(puzzle.board.tiling for puzzle in puzzles))


def _features(puzzles: Sequence[Puzzle]) -> list[str]:
    """The keys of `Words.features` whose rules these puzzles need."""
    boards, tilings = [puzzle.board for puzzle in puzzles], _tilings(puzzles)
    hardest = max(RANKS.index(puzzle.level) for puzzle in puzzles)
    used = {
        "loops": hardest >= RANKS.index("medium"),
        "what if": hardest >= RANKS.index("hard"),
        "tilings": tilings != ["square"],
        "cube": "cube" in tilings,
        "wrap": any(board.wrap for board in boards),
        "letters": any(pencil.is_lettered(board.topology) for board in boards),
        "walls": any(board.walls.any() for board in boards),
        "holes": any(puzzle.plan.has_holes(puzzle.board.tiles) for puzzle in puzzles),
    }
    return [name for name in used if used[name]]


def _printable_matter(matter: Matter) -> Matter:
    def paragraphs(what: str, text: str) -> str:
        """A blank line parts two paragraphs, each of which becomes one line."""
        parts = (_printable(what, part) for part in re.split(r"\n\s*\n", text))
        return "\n".join(filter(None, parts))

    return Matter(
        _name("title", matter.title),
        _name("author", matter.author),
        _name("ISBN", matter.isbn),
        paragraphs("introduction", matter.introduction),
        tuple(
            (_name("chapter name", name), paragraphs(f"text of {name!r}", text))
            for name, text in matter.sections
        ),
    )


def _name(what: str, text: str) -> str:
    name = _printable(what, text)
    if len(name) > pictures.MAX_BOOK_TITLE:
        raise RequestError(
            f"a book's {what} has at most {pictures.MAX_BOOK_TITLE} characters, not {len(name)}"
        )
    return name


def _printable(what: str, text: str) -> str:
    """The text on one line, without invisible characters. It is refused if the font lacks one."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    line = unicodedata.normalize("NFC", " ".join(visible.split()))
    if letter := unprintable(line):
        raise RequestError(
            f"the book's font has no {letter!r} (U+{ord(letter):04X}):"
            f" give the {what} in Latin, Cyrillic or Greek letters"
        )
    return line


def _puzzles(batches: Iterable[Batch]) -> list[Puzzle]:
    puzzles: list[Puzzle] = []
    for batch in batches:
        pictures.check_book_size(batch.size, len(puzzles) + 1, len(puzzles) + len(batch))
        levels = levels_of(batch.grades, rated(batch).known_ratings).tolist()
        for index, solution in enumerate(batch.solutions):
            number, par = len(puzzles) + 1, int(batch.par[index])
            grade, board = GRADES[batch.grades[index]], batch.board(index)
            if par == NO_PAR:
                raise RequestError(
                    f"a book needs one solution a board, but board {number} is {grade}"
                )
            name = LEVELS[levels[index]] if levels[index] >= 0 else str(grade)
            plan = Plan(board.topology, board.tiles)
            section, day = _name("chapter name", batch.sections[index]), batch.dates[index]
            date = "" if np.isnat(day) else str(day)
            puzzles.append(Puzzle(number, board, solution, name, plan, section, date))
    if not puzzles:
        raise RequestError("a book needs at least one puzzle")
    return puzzles
