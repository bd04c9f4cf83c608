from xml.etree import ElementTree

import numpy as np

import netcore
from netcore import Board, Position
from netcore._render import notebook, screen

SVG = "{http://www.w3.org/2000/svg}"


def test_a_position_shows_its_turns_and_locks():
    board = Board.parse("2x1:22")
    start = Position(board)
    assert notebook.svg(start) == notebook.svg(board) != notebook.svg(start.turn(0, 0))
    assert screen.HATCH in notebook.svg(start.lock(0, 0))
    assert screen.HATCH not in notebook.svg(start)


def test_a_picture_fits_a_notebook_and_a_huge_board_has_none():
    picture = ElementTree.fromstring(notebook.svg(Board(np.full((10, 40), 5))))
    assert float(picture.get("width")) == notebook.BOARD_PIXELS
    assert notebook.svg(Board(np.full((51, 50), 5))) is None


def test_a_summary_keeps_names_as_text_and_its_pictures_apart():
    pack = [netcore.generate(f"{tiling}-3", 1, seed=1)[0] for tiling in netcore.TILINGS]
    counts = {"Sections": {"<i>&": 9}, "Levels": {}}
    summary = ElementTree.fromstring(notebook.pack_html("<b>R&D", 9, counts, pack.__getitem__))
    assert "".join(summary.find("p").itertext()) == "<b>R&D · 9 boards"
    assert [cell.text for cell in summary.iter("td")] == ["<i>&: 9"]
    captions = [caption.text for caption in summary.iter("small")]
    assert (captions[0], captions[-1]) == ("[0] 3x3", "[8] rhombitrihexagonal-3x3")
    glyphs = {}
    for glyph in summary.iterfind(f".//{SVG}defs/{SVG}g"):
        marks = [mark.attrib for mark in glyph]
        assert glyphs.setdefault(glyph.get("id"), marks) == marks
    assert "0 boards" in notebook.pack_html("", 0, {}, pack.__getitem__)
