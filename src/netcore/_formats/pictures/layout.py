"""Which puzzles share a page of the book, and where each goes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from netcore._formats.pictures.sheet import MM
from netcore._net.board import Board, Grid
from netcore._net.grade import Grade

SIDE_MARGIN, TOP_MARGIN, FOOT_MARGIN = 17 * MM, 18 * MM, 24 * MM
GUTTER = 9 * MM

PUZZLE_GRIDS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}  # puzzles a page: columns, rows
SOLUTION_GRIDS = ((3, 4), (2, 3), (1, 2), (1, 1))


class Puzzle(NamedTuple):
    number: int
    board: Board
    solution: Grid
    grade: Grade
    par: int


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Style(NamedTuple):
    """A kind of page."""

    grids: Sequence[tuple[int, int]]  # fullest first
    smallest: float  # tiles smaller than this go on to the next grid, while there is one
    largest: float
    above: float  # room over a board, and under it
    below: float


class Placed(NamedTuple):
    puzzle: Puzzle
    area: Area  # of its tiles
    tile: float


def body(width: float, height: float) -> Area:
    """A page less its margins."""
    return Area(SIDE_MARGIN, TOP_MARGIN, width - 2 * SIDE_MARGIN, height - TOP_MARGIN - FOOT_MARGIN)


def paginate(puzzles: Sequence[Puzzle], area: Area, style: Style) -> Iterator[list[Placed]]:
    """Keeps the puzzles in order, and gives each page the fullest grid that they all fit."""
    done = 0
    while done < len(puzzles):
        for columns, rows in style.grids:
            slots = _slots(area, columns, rows)
            some = puzzles[done : done + len(slots)]
            page = [_place(puzzle, slot, style) for puzzle, slot in zip(some, slots, strict=False)]
            if all(placed.tile >= style.smallest for placed in page):
                break
        yield page
        done += len(page)


def _slots(area: Area, columns: int, rows: int) -> list[Area]:
    across, down = (area.width + GUTTER) / columns, (area.height + GUTTER / 2) / rows
    return [
        Area(area.x + column * across, area.y + row * down, across - GUTTER, down - GUTTER / 2)
        for row in range(rows)
        for column in range(columns)
    ]


def _place(puzzle: Puzzle, slot: Area, style: Style) -> Placed:
    board, room = puzzle.board, slot.height - style.above - style.below
    tile = min(slot.width / board.width, room / board.height, style.largest)
    width, height = tile * board.width, tile * board.height
    x, y = slot.x + (slot.width - width) / 2, slot.y + style.above + (room - height) / 2
    return Placed(puzzle, Area(x, y, width, height), tile)
