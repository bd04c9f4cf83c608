"""A book's first two pages: the cover and the rules."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from netcore._formats.pictures import geometry
from netcore._formats.pictures.geometry import PAPER, RED, SOFT, WHITE, Box
from netcore._formats.pictures.layout import GUTTER, Area, Puzzle
from netcore._formats.pictures.sheet import MM, Sheet, width_of, wrapped
from netcore._formats.pictures.words import Words
from netcore._net.board import Board
from netcore._net.grade import GRADES

COVER = "7x6:949add23de81989ebe81caa2b7d32a1e8b81617634"  # all but solved
EXAMPLE = "4x4:cba15a3cacb26231"
EXAMPLE_SOLVED = "4x4:9d54aa9ca3e23434"
EXAMPLE_FIRST = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (2, 0))  # the border alone decides these


def cover(sheet: Sheet, title: str, puzzles: Sequence[Puzzle], words: Words) -> None:
    left, art = 26 * MM, Board.parse(COVER)
    width = sheet.width - 2 * left
    tile = width / art.width
    art_top = sheet.height - left - tile * art.height
    sheet.boxes([Box(0, 0, sheet.width, sheet.height, PAPER)])
    sheet.picture(geometry.as_played(art), left, art_top, tile)

    size, lines = _fitted(title, width, art_top - 78 * MM)
    y = (art_top - 24 * MM - 1.12 * size * len(lines)) / 2 + 4 * MM
    sheet.boxes([Box(left, y - 7 * MM, 18 * MM, 2 * MM, RED, MM)])
    for line in lines:
        y += 1.12 * size
        sheet.text(left, y - 0.12 * size, line, size, bold=True)
    sheet.text(left, y + 12 * MM, _contents(puzzles, words), 16, bold=True)
    sheet.text(left, y + 20 * MM, words.tagline, 14, colour=SOFT)


def rules(sheet: Sheet, area: Area, puzzles: Sequence[Puzzle], words: Words) -> None:
    heading(sheet, area, words.how_to_play)
    y = sheet.paragraph(area.x, area.y + 17 * MM, area.width, words.aim, 12)
    y = _pieces(sheet, area._replace(y=y + 6 * MM), words)
    y = _example(sheet, area._replace(y=y + 8 * MM), words)
    notes = [*words.rules, *(words.features[name] for name in _features(puzzles))]
    width = (area.width - GUTTER) / 2
    ends = [y + 6 * MM] * 2
    for number, (name, text) in enumerate(notes):
        column = number % 2
        if not column:
            ends = [max(ends)] * 2
        x = area.x + column * (width + GUTTER)
        sheet.text(x, ends[column] + 11, name, 11, bold=True)
        ends[column] = sheet.paragraph(x, ends[column] + 15, width, text, 10) + 3.5 * MM


def heading(sheet: Sheet, area: Area, text: str) -> None:
    sheet.chapter(text)
    sheet.text(area.x, area.y + 8 * MM, text, 26, bold=True)
    sheet.boxes([Box(area.x, area.y + 11.5 * MM, 12 * MM, 1.2 * MM, RED, 0.6 * MM)])


def _fitted(title: str, width: float, height: float) -> tuple[float, list[str]]:
    """The largest type in which the title fits, and its lines."""
    size = 64.0
    while True:
        lines = wrapped(title, width, size, True)
        widest = max(width_of(line, size, True) for line in lines)
        if widest <= width and 1.12 * size * len(lines) <= height:
            return size, lines
        size *= 0.95


def _contents(puzzles: Sequence[Puzzle], words: Words) -> str:
    shapes = sorted({(puzzle.board.width, puzzle.board.height) for puzzle in puzzles}, key=np.prod)
    grades = sorted({puzzle.grade for puzzle in puzzles}, key=GRADES.index)
    sizes = _span([f"{width}×{height}" for width, height in shapes])
    levels = _span([words.grades[grade] for grade in grades])
    return f"{words.counted(len(puzzles))}  ·  {sizes}  ·  {levels}"


def _span(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} – {names[-1]}"


def _features(puzzles: Sequence[Puzzle]) -> list[str]:
    used = {
        "wrap": any(puzzle.board.wrap for puzzle in puzzles),
        "walls": any(puzzle.board.walls.any() for puzzle in puzzles),
        "holes": not all(puzzle.board.tiles.all() for puzzle in puzzles),
    }
    return [name for name in used if used[name]]


def _pieces(sheet: Sheet, area: Area, words: Words) -> float:
    tile, step = 12 * MM, area.width / len(words.pieces)
    sheet.boxes([Box(area.x, area.y, area.width, tile + 13 * MM, PAPER, 3 * MM)])
    glyphs = [geometry.piece(value, ground=WHITE) for value in (1, 5, 9, 13)]
    glyphs.append(geometry.piece(5, server=True))
    for place, (glyph, name) in enumerate(zip(glyphs, words.pieces, strict=True)):
        middle = area.x + (place + 0.5) * step
        sheet.boxes([Box(0, 0, 1, 1, WHITE), *glyph], middle - tile / 2, area.y + 4 * MM, tile)
        sheet.text(middle, area.y + tile + 9.5 * MM, name, 10, align="centre")
    return area.y + tile + 13 * MM


def _example(sheet: Sheet, area: Area, words: Words) -> float:
    board = Board.parse(EXAMPLE)
    blank = geometry.to_draw_in(board)
    solved = geometry.as_played(board, Board.parse(EXAMPLE_SOLVED).tiles, WHITE)
    drawn = [stamp for stamp in solved.stamps if stamp[1:] in EXAMPLE_FIRST]
    empty = [stamp for stamp in blank.stamps if stamp[1:] not in EXAMPLE_FIRST]
    begun = blank._replace(stamps=empty + drawn)
    side, gap = 46 * MM, (area.width - 3 * 46 * MM - 2 * MM) / 2
    for place, picture in enumerate((blank, begun, solved)):
        x = area.x + MM + place * (side + gap)
        sheet.picture(picture, x, area.y, side / board.width)
        caption = words.example[place]
        sheet.text(x + side / 2, area.y + side + 6 * MM, caption, 10, colour=SOFT, align="centre")
    return area.y + side + 6 * MM
