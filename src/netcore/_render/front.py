"""The pages of a book that hold no puzzle: cover, title, contents, rules and chapter openings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from netcore._net.model.board import Board
from netcore._net.model.tilings import Side
from netcore._net.model.topology import Topology
from netcore._render import MM, geometry
from netcore._render.geometry import PENCIL, Box, Line, Palette, Picture, Plan
from netcore._render.sheet import LEADING, Figure, Page, Text, width_of, wrapped
from netcore._render.words import Words

COVER = "7x6:949add23de81989ebe81caa2b7d32a1e8b81617634"  # all but solved
EXAMPLE = "4x4:cba15a3cacb26231"
EXAMPLE_SOLVED = "4x4:9d54aa9ca3e23434"
# The cables that the border alone decides, and sides that are then known to have none.
EXAMPLE_CABLES = "4x4:9d54aa00a2002400"
EXAMPLE_GAPS = "4x4:0080110010000000"

HEADING_HEIGHT = 16 * MM
EAST, NORTH, WEST, SOUTH = map(int, Side)


class Lesson(NamedTuple):
    """What is known of a piece's sides, and what follows."""

    tile: int
    known_cables: int
    known_gaps: int
    cables: int
    gaps: int


# Turned every way, these are all that the side rule can tell on squares. In `Words.pieces`' order.
LESSONS = (
    Lesson(1, WEST, 0, 0, NORTH | EAST | SOUTH),
    Lesson(1, 0, NORTH | WEST | SOUTH, EAST, 0),
    Lesson(5, WEST, 0, EAST, NORTH | SOUTH),
    Lesson(5, 0, WEST, NORTH | SOUTH, EAST),
    Lesson(3, WEST, 0, 0, EAST),
    Lesson(3, 0, WEST, EAST, 0),
    Lesson(7, NORTH | WEST | SOUTH, 0, 0, EAST),
    Lesson(7, 0, WEST, NORTH | EAST | SOUTH, 0),
)


class Design(NamedTuple):
    """What the pages of one book share. Width and height are inside the margins."""

    width: float
    height: float
    palette: Palette
    words: Words

    @property
    def on_white(self) -> Palette:
        """For solutions."""
        return geometry.GREY._replace(accent=self.palette.accent)

    @property
    def type_size(self) -> float:
        return 10.5 if self.width > 150 * MM else 9.5


class Flow:
    """Fills pages from the top down, under a heading."""

    def __init__(self, design: Design, name: str) -> None:
        self._design, self._name = design, name
        self.pages = [Page([*heading(design, name)], name, name)]
        self._y = HEADING_HEIGHT

    def take(self, height: float, gap: float = 0) -> float:
        """The top of a strip of that height, on a new page if this one has no room."""
        if self._y + height > self._design.height:
            self.pages.append(Page(foot=self._name))
            self._y = 0
        top, self._y = self._y, self._y + height + gap
        return top

    def add(self, *items: Text | Figure | Line) -> None:
        self.pages[-1].items += items

    def note(self, name: str, text: str) -> None:
        lines = _note(self._design, name, text, self._design.width)
        self.add(*_moved(lines, 0, self.take(lines[-1].baseline, 3.6 * MM)))


def heading(design: Design, name: str) -> tuple[Text, Box]:
    return (
        Text(0, 7 * MM, name, 22, design.palette.ink, bold=True),
        Box(0, 10.5 * MM, 12 * MM, 1.2 * MM, design.palette.accent, 0.6 * MM),
    )


def cover(design: Design, title: str, summary: str) -> Page:
    art, inset = Board.parse(COVER), 0.05 * design.width
    tile = min((design.width - 2 * inset) / art.width, 0.53 * design.height / art.height)
    top = design.height - tile * art.height
    bleed = 50 * MM  # more than any margin
    paper = Box(
        -bleed, -bleed, design.width + 2 * bleed, design.height + 2 * bleed, design.palette.paper
    )
    return Page(
        [
            paper,
            Figure(inset, top, tile, partial(geometry.as_played, art)),
            *_title(design, title, [summary, design.words.tagline], inset, top - 4 * MM, 64),
        ]
    )


def title_page(design: Design, title: str, summary: str) -> Page:
    lines = [summary, design.words.tagline]
    return Page([*_title(design, title, lines, 0, 0.8 * design.height, 40)])


def opening(design: Design, name: str, summary: str, advice: str) -> Page:
    lines = [summary, *[advice] * bool(advice)]
    return Page([*_title(design, name, lines, 0, 0.8 * design.height, 32)], name)


def _title(
    design: Design, title: str, under: Sequence[str], x: float, height: float, size: float
) -> list[Text | Box]:
    """In the largest type up to `size` that fits, with its words whole if they can be."""
    palette, width = design.palette, design.width - 2 * x
    small = design.type_size * (1.4 if height > 100 * MM and width > 150 * MM else 1.1)
    notes = _note(design, under[0], " ".join(under[1:]), width, small, palette.soft)
    room = height - notes[-1].baseline - 12 * MM
    while size > 9:
        fits = 1.15 * size * len(wrapped(title, width, size, True)) <= room
        if fits and (
            size < 18 or all(width_of(word, size, True) <= width for word in title.split())
        ):
            break
        size *= 0.95
    lines = wrapped(title, width, size, True)
    top = 6 * MM + max(0, room - 1.15 * size * len(lines)) / 2
    return [
        Box(x, top - 6 * MM, 16 * MM, 1.6 * MM, palette.accent, 0.8 * MM),
        *(
            Text(x, top + (1.15 * number + 0.9) * size, line, size, palette.ink, bold=True)
            for number, line in enumerate(lines)
        ),
        *_moved(notes, x, top + 1.15 * size * len(lines) + 4 * MM),
    ]


def contents(design: Design, entries: Iterable[tuple[str, int]]) -> list[Page]:
    flow, size, palette = Flow(design, design.words.contents), design.type_size + 1, design.palette
    for name, number in entries:
        lines = wrapped(name, design.width - 12 * MM, size)
        y = flow.take(LEADING * size * len(lines) + 4 * MM) + 2 * MM
        for line in lines:
            y += LEADING * size
            flow.add(Text(0, y - 0.4 * size, line, size, palette.ink))
        flow.add(
            Text(design.width, y - 0.4 * size, str(number), size, palette.ink, True, "right"),
            Line(((0, y + 2 * MM), (design.width, y + 2 * MM)), 0, palette.grid),
        )
    return flow.pages


def rules(design: Design, features: Iterable[str]) -> list[Page]:
    """`features` are the keys of `Words.features` that this book needs."""
    words, flow = design.words, Flow(design, design.words.how_to_play)
    flow.note("", words.aim)
    _example(design, flow)
    flow.note(*words.side_rule)
    _lessons(design, flow)
    for name, text in (*words.rules, *(words.features[feature] for feature in features)):
        flow.note(name, text)
    return flow.pages


def _example(design: Design, flow: Flow) -> None:
    board, solved, cables, gaps = map(
        Board.parse, (EXAMPLE, EXAMPLE_SOLVED, EXAMPLE_CABLES, EXAMPLE_GAPS)
    )
    pictures = (
        partial(geometry.to_draw_in, board),
        partial(geometry.to_draw_in, board, cables.tiles, gaps.tiles),
        partial(geometry.as_played, board, solved.tiles, design.on_white),
    )
    side = min(42 * MM, (design.width - 12 * MM) / 3)
    step, top = (design.width - side - MM) / 2, flow.take(side + 8 * MM, 3 * MM) + 2 * MM
    for place, (picture, caption) in enumerate(zip(pictures, design.words.example, strict=True)):
        x, baseline = MM / 2 + place * step, top + side + 5 * MM
        flow.add(
            Figure(x, top, side / board.width, picture),
            Text(x + side / 2, baseline, caption, 8.5, design.palette.soft, align="centre"),
        )


def _lessons(design: Design, flow: Flow) -> None:
    """For each piece, its two lessons and their words."""
    columns, tile, step = (2 if design.width > 150 * MM else 1), 11 * MM, 16 * MM
    width, pieces = (design.width + 6 * MM) / columns, design.words.pieces
    for first in range(0, len(pieces), columns):
        notes = [
            _note(design, *piece, width - 2 * step - 8 * MM, 9)
            for piece in pieces[first : first + columns]
        ]
        top = flow.take(max(tile + 2 * MM, *(note[-1].baseline for note in notes)), 3 * MM)
        for column, note in enumerate(notes):
            x, piece = column * width + 1.5 * MM, first + column
            for place, lesson in enumerate(LESSONS[2 * piece : 2 * piece + 2]):
                flow.add(Figure(x + place * step, top + MM, tile, partial(_lesson, lesson)))
            flow.add(*_moved(note, x + 2 * step, top))


def _lesson(lesson: Lesson) -> Picture:
    ((_, square, x, y),) = Plan(Topology.of("1x1")).cells()
    glyphs = (
        geometry.ground(square, False, geometry.GREY),
        geometry.pencilled(square, lesson.known_cables, lesson.known_gaps, "#8C8C8C"),
        geometry.pencilled(square, lesson.cables, lesson.gaps, PENCIL.ink),
        geometry.disc(square, lesson.tile),
    )
    return Picture(1, 1, 0, PENCIL.paper, [(glyph, x, y) for glyph in glyphs])


def _note(
    design: Design, name: str, text: str, width: float, size: float = 0, colour: str = ""
) -> list[Text]:
    """A bold name over a paragraph, from (0, 0) down."""
    size, ink = size or design.type_size, design.palette.ink
    lines = [(line, ink, True) for line in wrapped(name, width, size, True)]
    lines += [(line, colour or ink, False) for line in wrapped(text, width, size)]
    return [
        Text(0, (1 + LEADING * number) * size, line, size, shade, bold)
        for number, (line, shade, bold) in enumerate(lines)
    ]


def _moved(lines: Iterable[Text], x: float, y: float) -> list[Text]:
    return [line._replace(x=line.x + x, baseline=line.baseline + y) for line in lines]
