import io
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from netcore import Board, RequestError, solve
from netcore._formats.pictures import geometry
from netcore._formats.pictures.png import png
from netcore._formats.pictures.svg import TILE, svg
from tests.net.oracle import STEP
from tests.net.trees import random_board

BOARD = random_board(4, 7, 5, wrap=True, walls=0.3, holes=0.15)
SVG = "{http://www.w3.org/2000/svg}"


def png_reader(board, tiles=None):
    """The colour at a place given in tiles."""
    image = Image.open(io.BytesIO(png(board, tiles)))
    scale = image.width / (board.width + 2 * geometry.MARGIN)

    def colour(x, y):
        pixel = image.getpixel(tuple(int((v + geometry.MARGIN) * scale) for v in (x, y)))
        return "#{:02X}{:02X}{:02X}".format(*pixel)

    return colour


def svg_reader(board, tiles=None):
    defs, drawing = ElementTree.fromstring(svg(board, tiles))[1:]
    glyphs = {f"#{glyph.get('id')}": glyph for glyph in defs}

    def painted(parent, x, y):
        for shape in parent:
            across, down = x - float(shape.get("x")), y - float(shape.get("y"))
            if shape.tag == f"{SVG}use":
                glyph = glyphs[shape.get("{http://www.w3.org/1999/xlink}href")]
                yield from painted(glyph, across, down)
            elif 0 <= across < float(shape.get("width")) and 0 <= down < float(shape.get("height")):
                yield shape.get("fill")

    return lambda x, y: [*painted(drawing, x * TILE, y * TILE)][-1]


readers = pytest.mark.parametrize("reader", [png_reader, svg_reader])


@readers
def test_a_solution_can_be_read_back_from_its_picture(reader):
    solution = solve(BOARD).solution
    assert BOARD.walls.any()
    assert not solution.all()
    colour = reader(BOARD, solution)
    for (y, x), tile in np.ndenumerate(solution):
        assert (colour(x + 0.2, y + 0.2) == geometry.HATCH) == (tile == 0)
        for side, (dx, dy) in STEP.items():
            inked = colour(x + 0.5 + 0.4 * dx, y + 0.5 + 0.4 * dy) == geometry.INK
            walled = colour(x + 0.5 + 0.5 * dx, y + 0.5 + 0.5 * dy) == geometry.SOFT
            assert (inked, walled) == (bool(tile & side), bool(BOARD.walls[y, x] & side))
    assert colour(BOARD.server[0] + 0.5, BOARD.server[1] + 0.25) == geometry.RED


@readers
def test_cables_off_the_network_are_hollow(reader):
    colour = reader(Board.parse("3x1:551"))
    assert [colour(x, 0.5) for x in (0.5, 2.9)] == [geometry.INK, geometry.CARD]
    assert colour(2.9, 0.4) == geometry.INK


@readers
@pytest.mark.parametrize("wrap", [False, True])
def test_only_a_bounded_board_has_a_solid_border(reader, wrap):
    colour = reader(Board([[1, 4]], wrap=wrap))
    assert colour(0.5, -0.04) == (geometry.PAPER if wrap else geometry.INK)


def test_a_large_png_has_smaller_tiles():
    image = Image.open(io.BytesIO(png(Board(np.full((2, 250), 5)))))
    assert image.size == (4008, 40)
    assert image.getpixel((2000, 12)) != ImageColor.getrgb(geometry.PAPER)


@pytest.mark.parametrize("draw", [png, svg])
def test_a_board_past_the_limit_is_refused(draw):
    with pytest.raises(RequestError, match="up to 250, not 251x1"):
        draw(Board(np.ones((1, 251), int)))


@pytest.mark.parametrize(("name", "works"), [("a.svg", True), ("a.png", False), ("a.pdf", False)])
def test_a_missing_extra_gives_the_command_that_installs_it(tmp_path, name, works):
    program = (
        "import sys; sys.modules['PIL'] = sys.modules['reportlab'] = None\n"
        "from netcore._cli import run\n"
        f"sys.exit(run(['generate', '5', '--output', {name!r}]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode == 0, (tmp_path / name).exists()) == (works, works)
    assert works or 'pip install ".[print]"' in done.stderr
