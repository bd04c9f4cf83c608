"""The pages of a book that hold no puzzle: front matter, rules, chapter openings and notes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from netcore._net.model.board import Board, Grid, on_both_sides
from netcore._net.model.position import Position
from netcore._net.model.tilings import Side
from netcore._net.model.topology import Topology, all_sides
from netcore._net.solve.verdict import solve
from netcore._render import MM, Matter, pencil, screen
from netcore._render.geometry import Box, Glyph, Line, Picture, Plan
from netcore._render.sheet import LEADING, Figure, Page, Text, width_of, wrapped
from netcore._render.words import Words

COVER = "7x6:949add23de81989ebe81caa2b7d32a1e8b81617634"  # all but solved
# An easy board of each tiling, to be worked through.
EXAMPLES = (
    "4x4:cba15a3cacb26231",
    "hexagonal-4x4:022c320508060c0a2016152801012104",
    "octagonal-2x2:c04340a508802080",
    "triangular-3x3:0c020d050c060d010c0601070c0104070403",
    "etrat-3x2:010e02080705080507040e020d0b04050504",
    "snubsquare-2x2:0906090b070105050103060d0306090806080d01080c0708",
    "cube-2x2:0d0304060807040704090508",
    "trihexagonal-2x2:0e2015292004152001300214",
    "rhombitrihexagonal-2x2:30154288a008ab14088884a8081442288020820548088022",
)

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


class Palette(NamedTuple):
    ink: str
    soft: str
    rule: str
    accent: str


COLOUR = Palette(screen.INK, "#565C6A", "#D6CCB6", screen.SERVER)
GREY = Palette(pencil.BLACK, "#555555", pencil.GRID, pencil.BLACK)


class Design(NamedTuple):
    """What the pages of one book share. Width and height are inside the margins."""

    width: float
    height: float
    palette: Palette
    words: Words

    @property
    def type_size(self) -> float:
        return 11 if self.width > 150 * MM else 10


class Flow:
    """Fills pages from the top down. The first has a heading, unless another start is given."""

    def __init__(self, design: Design, name: str, start: tuple[Page, float] | None = None) -> None:
        self._design, self._name = design, name
        first, self._y = start or (Page([*heading(design, name)], name, name), HEADING_HEIGHT)
        self.pages = [first]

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
        """Adds a short paragraph under its name, and keeps the two on one page."""
        lines = _note(self._design, name, text, self._design.width)
        self.add(*_moved(lines, 0, self.take(lines[-1].baseline, 4 * MM)))

    def prose(self, text: str) -> None:
        """Adds a maker's text of any length. Each of its lines is a paragraph."""
        design, size = self._design, self._design.type_size + 0.5
        for paragraph in text.splitlines():
            for line in wrapped(paragraph, min(design.width, 36 * size), size):
                top = self.take(LEADING * size)
                self.add(Text(0, top + size, line, size, design.palette.ink))
            self._y += 0.7 * size


def heading(design: Design, name: str) -> tuple[Text, Box]:
    return (
        Text(0, 7 * MM, name, 22, design.palette.ink, bold=True),
        Box(0, 10.5 * MM, 12 * MM, 1.2 * MM, design.palette.accent, 0.6 * MM),
    )


def cover(design: Design, matter: Matter, summary: str) -> Page:
    art, inset = Board.parse(COVER), 0.05 * design.width
    tile = min((design.width - 2 * inset) / art.width, 0.53 * design.height / art.height)
    top = design.height - tile * art.height
    bleed = 50 * MM  # more than any margin
    paper = Box(-bleed, -bleed, design.width + 2 * bleed, design.height + 2 * bleed, screen.GROUND)
    title, _ = _title(design, matter.title, _byline(design, matter, summary), top - 4 * MM, 64)
    figure = Figure(inset, top, tile, partial(screen.as_played, Position(art)))
    return Page([paper, figure, *(item._replace(x=item.x + inset) for item in title)])


def title_page(design: Design, matter: Matter, summary: str, tiling: str) -> Page:
    title, _ = _title(
        design, matter.title, _byline(design, matter, summary), 0.7 * design.height, 44
    )
    return Page([*title, _ornament(tiling, 0.72 * design.height, 0.24 * design.height)])


def _byline(design: Design, matter: Matter, summary: str) -> tuple[str, str]:
    return (matter.author, summary) if matter.author else (summary, design.words.tagline)


def copyright_page(design: Design, matter: Matter) -> Page:
    """It gives no year, so that the same boards make the same file on any day."""
    words, lines, y = design.words, list[Text](), 0.0
    notes = [(matter.title, f"© {matter.author}" if matter.author else "")]
    notes += [("", words.rights)] if matter.author else []
    notes += [("", f"ISBN {matter.isbn}")] if matter.isbn else []
    for name, text in (*notes, ("", words.guarantee)):
        lines += _moved(_note(design, name, text, design.width, 8.5), 0, y)
        y = lines[-1].baseline + 3 * MM
    return Page([*_moved(lines, 0, design.height - y)])


def introduction(design: Design, text: str) -> list[Page]:
    flow = Flow(design, design.words.introduction)
    flow.prose(text)
    return flow.pages


def opening(
    design: Design, number: int, name: str, summary: str, text: str, tilings: Sequence[str]
) -> list[Page]:
    """A chapter's first page, with a worked example for each of the `tilings` that it brings in."""
    title, bottom = _title(design, name, ("", summary), 0.45 * design.height, 32)
    bar, label = title[0], design.words.chapter.format(number)
    assert isinstance(bar, Box)
    above = Text(bar.width + 3 * MM, bar.y + bar.height + 1, label, 10, design.palette.ink, True)
    flow = Flow(design, name, (Page([*title, above], name), bottom + 8 * MM))
    flow.prose(text)
    for tiling in tilings:
        flow.take(0, 6 * MM)
        _example(design, flow, tiling)
    return flow.pages


def notes(design: Design) -> Page:
    """A page of dots to try things out on."""
    step, name = 7 * MM, design.words.notes
    xs = np.arange(0.5, design.width - 1, step).tolist()
    ys = np.arange(HEADING_HEIGHT + step / 2, design.height, step).tolist()
    dots = (Box(x, y, 1.25, 1.25, pencil.PIECE, 0.625) for x in xs for y in ys)
    return Page([*heading(design, name), *dots], foot=name)


def _title(
    design: Design, title: str, under: tuple[str, str], height: float, size: float
) -> tuple[list[Text | Box], float]:
    """Sets a title in the middle of that height, and gives its items and their bottom.

    The type is the largest up to `size` that fits, with the words whole if they can be.
    """
    palette, width = design.palette, 0.9 * design.width
    small, notes = design.type_size * (1.4 if width > 135 * MM else 1.2), list[Text]()
    while not notes or (notes[-1].baseline > height / 3 and small > 7):
        notes, small = _note(design, *under, width, small, palette.soft), 0.95 * small
    room = height - notes[-1].baseline - 12 * MM
    while size > 9:
        fits = 1.15 * size * len(wrapped(title, width, size, True)) <= room
        whole = all(width_of(word, size, True) <= width for word in title.split())
        if fits and (whole or size < 18):
            break
        size *= 0.95
    lines = wrapped(title, width, size, True)
    top = 6 * MM + max(0, room - 1.15 * size * len(lines)) / 2
    notes = _moved(notes, 0, top + 1.15 * size * len(lines) + 4 * MM)
    items: list[Text | Box] = [Box(0, top - 6 * MM, 16 * MM, 1.6 * MM, palette.accent, 0.8 * MM)]
    for number, line in enumerate(lines):
        items.append(Text(0, top + (1.15 * number + 0.9) * size, line, size, palette.ink, True))
    return [*items, *notes], notes[-1].baseline


def _ornament(tiling: str, top: float, height: float) -> Figure:
    network = screen.as_played(Position(*example(tiling)), cards=False)
    return Figure(0, top, min(height / network.height, 11 * MM), lambda: network)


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
            Line(((0, y + 2 * MM), (design.width, y + 2 * MM)), 0, palette.rule),
        )
    return flow.pages


def rules(design: Design, tilings: Sequence[str], features: Iterable[str]) -> list[Page]:
    """`tilings` get a worked example each, and `features` are keys of `Words.features`."""
    words, flow = design.words, Flow(design, design.words.how_to_play)
    flow.note("", words.aim)
    for tiling in tilings:
        _example(design, flow, tiling)
    flow.note(*words.side_rule)
    if "square" in tilings:
        flow.note("", words.lessons)
        _lessons(design, flow)
        flow.take(0, 2 * MM)
    for feature in features:
        flow.note(*words.features[feature])
    return flow.pages


def example(tiling: str) -> tuple[Board, Grid]:
    """A small easy board of that tiling, and its solution."""
    board = next(board for board in map(Board.parse, EXAMPLES) if board.tiling == tiling)
    solution = solve(board).solution
    assert solution is not None
    return board, solution


def first_steps(board: Board) -> tuple[Grid, Grid]:
    """The cables and the gaps that the side rule finds in one pass over a board's upper part.

    Each is known at both of its ends, so a cable is drawn from one cell's middle to the next.
    """
    topology, sides = board.topology, all_sides(board.topology)
    border = sides & ~on_both_sides(sides, topology.size)
    cables, gaps = np.zeros((2, len(topology)), np.uint8)
    in_reading_order = np.lexsort(topology.centres.T.round(3)).tolist()
    for cell in in_reading_order[: len(topology) * 2 // 5]:
        known = cables[cell] | gaps[cell] | border[cell]
        positions = topology.positions(cell, board.tiles.item(cell))
        fitting = [tile for tile in positions if tile & known == cables[cell]]
        cables[cell], gaps[cell] = reduce(and_, fitting), sides[cell] ^ reduce(or_, fitting)
        cables, gaps = on_both_sides(cables, topology.size), on_both_sides(gaps, topology.size)
    return cables, gaps


def _example(design: Design, flow: Flow, tiling: str) -> None:
    board, solution = example(tiling)
    pictures = (
        partial(pencil.to_draw_in, board),
        partial(pencil.to_draw_in, board, *first_steps(board)),
        partial(pencil.solved, board, solution),
    )
    plan, width = Plan(board.topology), min(48 * MM, (design.width - 10 * MM) / 3)
    tile = width / plan.width
    step, height = (design.width - width - MM) / 2, tile * plan.height
    top = flow.take(height + 8 * MM, 3 * MM) + 2 * MM
    for place, (picture, caption) in enumerate(zip(pictures, design.words.example, strict=True)):
        x, baseline = MM / 2 + place * step, top + height + 5 * MM
        flow.add(
            Figure(x, top, tile, picture),
            Text(x + width / 2, baseline, caption, 8.5, design.palette.soft, align="centre"),
        )


def _lessons(design: Design, flow: Flow) -> None:
    """For each piece: its picture, its words, and its two lessons."""
    columns, tile, step = (2 if design.width > 170 * MM else 1), 10 * MM, 14 * MM
    width, pieces = (design.width + 8 * MM) / columns, design.words.pieces
    ((_, square, _, _),) = Plan(Topology.of("1x1")).cells()

    def cell(x: float, y: float, *glyphs: Glyph) -> Figure:
        stamps = [(glyph, 0.5, 0.5) for glyph in (pencil.outline(square), *glyphs)]
        return Figure(x, y, tile, lambda: Picture(1, 1, 0, pencil.WHITE, stamps))

    for first in range(0, len(pieces), columns):
        notes = [
            _note(design, *piece, width - 3 * step - 8 * MM, 9)
            for piece in pieces[first : first + columns]
        ]
        top = flow.take(max(tile + 2 * MM, *(note[-1].baseline for note in notes)), 3 * MM)
        for column, note in enumerate(notes):
            left, lessons = column * width + MM / 2, LESSONS[2 * (first + column) :][:2]
            flow.add(cell(left, top + MM, pencil.piece(square, lessons[0].tile)))
            flow.add(*_moved(note, left + step, top))
            for place, lesson in enumerate(lessons, -2):
                known = pencil.pencilled(square, lesson.known_cables, lesson.known_gaps, "#888888")
                found = pencil.pencilled(square, lesson.cables, lesson.gaps, pencil.BLACK)
                flow.add(cell(left + width - 6 * MM + place * step, top + MM, known, found))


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
