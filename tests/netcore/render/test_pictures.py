import io
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

import netcore
from netcore import TILINGS, Board, Pack, RequestError, solve
from netcore._render import pencil, screen
from netcore._render.geometry import Letter, Plan
from netcore._render.images import MARGIN, PNG_TILE, SVG_TILE, image

SVG = "{http://www.w3.org/2000/svg}"
NAMED = {
    None: [screen.GROUND, *screen.CUBE_FACES, screen.INK, screen.RIM, screen.CORE, screen.SERVER],
    "pencil": [pencil.BLACK, pencil.WHITE, pencil.PIECE, pencil.HOLE, pencil.WALL],
}


def png_reader(board, tiles=None, style=None):
    """The colour at a point of the board's topology."""
    pixels = Image.open(io.BytesIO(image("png", board, tiles, style))).convert("RGB")
    scale = magnified(board) * PNG_TILE
    named = np.array([ImageColor.getrgb(name) for name in NAMED[style]])
    margin = (pixels.width - scale * board.topology.bounds[2]) / 2

    def colour(point):
        x, y = (np.array(point) * scale + margin).astype(int)
        return NAMED[style][abs(named - pixels.getpixel((x, y))).sum(1).argmin()]

    return colour


def svg_reader(board, tiles=None, style=None):
    _, defs, (sheet, *uses) = ElementTree.fromstring(image("svg", board, tiles, style))
    glyphs = {f"#{glyph.get('id')}": glyph for glyph in defs}
    places = np.array([complex(float(use.get("x")), float(use.get("y"))) for use in uses])
    scale = magnified(board) * SVG_TILE

    def colour(point):
        point = complex(*point) * scale
        for number in np.flatnonzero(abs(places - point) < 1.4 * SVG_TILE)[::-1]:
            for shape in glyphs[uses[number].get("{http://www.w3.org/1999/xlink}href")][::-1]:
                if covers(shape, point - places[number]):
                    return shape.get("stroke") or shape.get("fill")
        return sheet.get("fill")

    return colour


def covers(shape, point):
    if shape.tag == f"{SVG}text":
        return False
    if shape.tag == f"{SVG}rect":
        x, y, width, height, r = (float(shape.get(n)) for n in ("x", "y", "width", "height", "rx"))
        core = np.clip(point.real, x + r, x + width - r), np.clip(point.imag, y + r, y + height - r)
        return abs(point - complex(*core)) <= r
    ends = np.array([complex(*map(float, p.split(","))) for p in shape.get("points").split()])
    if shape.tag == f"{SVG}polygon":
        turns = ((ends - point).conjugate() * (np.roll(ends, -1) - point)).imag
        return (turns >= 0).all() or (turns <= 0).all()
    along = ((point - ends[:-1]) / np.diff(ends)).real.clip(0, 1)
    nearest = ends[:-1] + along * np.diff(ends)
    return abs(nearest - point).min() <= float(shape.get("stroke-width")) / 2


@cache
def magnified(board):
    return Plan(board.topology).width / board.topology.bounds[2]


def sides_of(board):
    """Each side's cell, bit, centre and midpoint."""
    topology = board.topology
    for cell, centre in enumerate(topology.centres):
        for bit, midpoint in zip(topology.sides(cell), topology.midpoints(cell), strict=True):
            yield cell, bit, centre, midpoint


def small(tiling, wrap=""):
    return netcore.generate(f"{tiling}-3x{3 if tiling in TILINGS[:3] else 2}{wrap}", 1, seed=2)[0]


readers = pytest.mark.parametrize("reader", [png_reader, svg_reader])


@readers
@pytest.mark.parametrize("wrap", ["", "w"])
@pytest.mark.parametrize("tiling", TILINGS)
def test_a_solution_can_be_read_from_the_picture(reader, tiling, wrap):
    board = small(tiling, wrap)
    solution = solve(board).solution
    colour, on_paper = reader(board, solution), reader(board, solution, "pencil")
    cards = screen.CUBE_FACES if tiling == "cube" else [screen.CARD]
    for cell, bit, centre, midpoint in sides_of(board):
        cable = bool(solution.item(cell) & bit)
        border = board.topology.neighbours[cell, bit.bit_length() - 1] < 0
        near, edge = (centre + share * (midpoint - centre) for share in (0.85, 0.99))
        assert colour(near) in ([screen.INK] if cable else cards)
        assert (colour(edge) == screen.INK) == cable
        assert on_paper(near) == (pencil.BLACK if cable else pencil.WHITE)
        assert (on_paper(edge) == pencil.BLACK) == (cable or border)
    server = board.topology.centres[board.topology.cell(*board.server)]
    assert colour(server + np.array([0, 0.06]) / magnified(board)) == screen.SERVER


@readers
@pytest.mark.parametrize("tiling", TILINGS)
def test_a_pencil_picture_shows_each_piece_and_leaves_its_cables_to_draw(reader, tiling):
    board = small(tiling)
    colour = reader(board, style="pencil")
    for cell, bit, centre, midpoint in sides_of(board):
        way = midpoint - centre
        arm = way * max(0.37, 0.17 / np.hypot(*way) / magnified(board))
        assert colour(centre + min(1, 0.34 / np.hypot(*arm) / magnified(board)) * arm) == (
            pencil.PIECE if board.tiles.item(cell) & bit else pencil.WHITE
        )
        assert colour(centre + 0.8 * way) == pencil.WHITE


@readers
def test_walls_show_on_both_edges_and_holes_have_no_card(reader):
    board = Board([[9, 4, 0], [3, 5, 4]], wrap=True, walls=[[4, 8, 0], [0, 0, 8]])
    colour, on_paper = reader(board), reader(board, style="pencil")
    for cell, bit, centre, midpoint in sides_of(board):
        wall, hole = bool(board.walls.item(cell) & bit), board.tiles.item(cell) == 0
        assert (on_paper(midpoint) == pencil.WALL) == wall
        beside_the_cable = midpoint + (midpoint - centre)[::-1] / 2
        assert hole or (colour(beside_the_cable) == screen.INK) == wall
        assert colour(centre + 0.35) == (screen.GROUND if hole else screen.CARD)
        assert on_paper(centre + 0.35) == (pencil.HOLE if hole else pencil.WHITE)


@readers
def test_only_holes_inside_a_shape_are_shaded(reader):
    colour = reader(Board([[9, 5, 12, 0], [10, 0, 10, 0], [3, 4, 3, 4]]), style="pencil")
    found = [colour(point) for point in [(1.5, 1.5), (3.5, 0.5), (3.5, 1.5)]]
    assert found == [pencil.HOLE, pencil.WHITE, pencil.WHITE]


def test_a_shape_is_cropped_to_its_tiles():
    padded = Board(np.pad([[1, 4]], 3))
    assert Image.open(io.BytesIO(image("png", padded))).size == (240, 144)


@readers
def test_unlit_cables_are_hollow_and_a_loose_one_ends_inside_its_tile(reader):
    colour = reader(Board.parse("5x1:55a55"))
    assert [colour((x, 0.5)) for x in (0.05, 0.5, 1, 1.95)] == [
        *(screen.CARD, screen.CORE, screen.CORE, screen.CARD)
    ]
    assert colour((1, 0.405)) == screen.RIM
    assert colour((2.5, 0.15)) == screen.INK


@pytest.mark.parametrize("tiling", TILINGS[1:])
def test_the_sides_that_meet_across_a_wrapping_board_have_one_letter(tiling):
    board = small(tiling, "w")
    topology = board.topology
    _, defs, (_, *uses) = ElementTree.fromstring(image("svg", board, style="pencil"))
    texts = {f"#{glyph.get('id')}": glyph[0] for glyph in defs if glyph[0].tag == f"{SVG}text"}
    sides = {(cell, bit): midpoint for cell, bit, _, midpoint in sides_of(board)}
    lettered = defaultdict(list)
    for use in uses:
        if (text := texts.get(use.get("{http://www.w3.org/1999/xlink}href"))) is not None:
            point = [float(use.get(axis)) + float(text.get(axis)) for axis in "xy"]
            point = np.array(point) / SVG_TILE / magnified(board)
            lettered[text.text].append(min(sides, key=lambda s: np.hypot(*(sides[s] - point))))

    def beyond(cell, bit):
        way = cell, bit.bit_length() - 1
        return topology.neighbours.item(way), topology.backs.item(way)

    seams = {side for side in sides if not np.allclose(sides[side], sides[beyond(*side)])}
    assert {side for pair in lettered.values() for side in pair} == seams
    assert all(beyond(*first) == second for first, second in lettered.values())


def test_a_letter_that_is_used_twice_is_on_another_edge():
    board = Board(np.ones(19 * 19, int), size="hexagonal-19x19w")
    places = defaultdict(list)
    for (mark, *_), x, y in pencil.to_draw_in(board).stamps:
        if isinstance(mark, Letter):
            places[mark.text].append(complex(x, y))
    assert max(map(len, places.values())) == 4
    for used in places.values():
        assert sum(place.real < 1 < place.imag < 16 for place in used) <= 1
        assert sum(place.imag < 0.1 for place in used) <= 1


def test_a_large_png_has_smaller_tiles():
    pixels = Image.open(io.BytesIO(image("png", Board(np.full((2, 250), 5)))))
    assert pixels.size == (4008, 40)
    assert pixels.getpixel((2004, 28)) == ImageColor.getrgb(screen.INK)


def test_a_title_stays_text_in_svg(tmp_path):
    title = '</title><script>"R&D"</script>'
    Pack(["2x1:14"]).save(tmp_path / "a.svg", title=f"{title}\x00")
    assert ElementTree.parse(tmp_path / "a.svg").find(f"{SVG}title").text == f"{title}: Net 2x1"


@pytest.mark.parametrize("form", ["svg", "png"])
def test_each_board_gets_a_file(cli, form):
    pack = netcore.generate(4, 3, seed=1)
    pack.save(f"python/{{number:03}}.{form}", style="PENCIL")
    command = "generate", 4, "-n", 3, "--seed", 1, "--style", "pencil", "-o"
    assert cli(*command, f"boards/{{number}}.{form}").status == 0
    assert cli(*command, f"key/{{number}}.{form}", "--solved").status == 0
    assert len(list(Path().glob("*/*"))) == 9
    for number, board in enumerate(pack, 1):
        blank = image(form, board, style="pencil")
        assert Path(f"boards/{number}.{form}").read_bytes() == blank
        assert Path(f"python/00{number}.{form}").read_bytes() == blank
        solved = image(form, board, solve(board).solution, "pencil")
        assert Path(f"key/{number}.{form}").read_bytes() == solved != blank


def test_a_shards_pictures_go_on_from_its_start(cli):
    assert cli("generate", 4, "-n", 2, "--seed", 1, "--start", 2, "-o", "{number}.svg").status == 0
    assert sorted(path.name for path in Path().iterdir()) == ["3.svg", "4.svg"]


def test_a_pencil_png_is_grey_and_prints_with_tiles_of_8_mm():
    pixels = Image.open(io.BytesIO(image("png", Board([[1, 4]]), style="pencil")))
    inches = pixels.width / pixels.info["dpi"][0]
    assert (pixels.mode, round(25.4 * inches / (2 + 2 * MARGIN))) == ("L", 8)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate 1000 -n 100 -o k.pdf", "sides up to 30, but board 1 is 1000x1000"),
        ("generate 9 -n 2001 -o k.pdf", "at most 2,000"),
        ("generate 30 --paper 6x9in -o k.pdf", "choose larger paper"),
        ("generate 20 --per-page 6 -o k.pdf", "put fewer on a page"),
        ("generate 9 --per-page 3 -o k.pdf", "one of 1, 2, 4, 6"),
        ("generate 251x2 -o k.png", "up to 250, not 251x2"),
        ("generate cube-200 -o k.svg", "at most 62,500 cells"),
        ("generate 9 -n 2 -o k.png", "{number}.png"),
        ("generate 9 -o {number}.pdf", "an .svg or a .png"),
        ("generate 9 -o {number}.txt", "an .svg or a .png"),
        ("generate 9 --interior -o k.png", "is for a book"),
        ("generate 9 --chapters size", "is for a book"),
        ("generate 9 --style pencil -o k.npz", "an .svg or a .png"),
        ("generate 9 --style game -o k.pdf", "an .svg or a .png"),
        ("generate 9 --paper b7", "such as 6x9in"),
        ("show 2x1:14 --style pencil", "with --output"),
        ("show 2x1:14 -o {number}.svg", "see `convert`"),
        ("show 2x1:14 --format prompt -o k.svg", "goes to stdout"),
    ],
)
def test_what_cannot_be_drawn_is_refused_before_a_board_is_made(cli, monkeypatch, command, cause):
    monkeypatch.setattr("netcore._cli.generate._workers", None)
    status, out, err = cli(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        ([], {}, "no board to draw"),
        (["2x1:14"] * 2, {}, "holds one board"),
        (["2x1w:11"], {"solved": True}, "board 1 has no single solution"),
        ([Board(np.ones((1, 251), int))], {}, "up to 250"),
        (["2x1:14"], {"style": "oil"}, "one of game, pencil"),
    ],
)
def test_a_refused_picture_leaves_the_old_file(tmp_path, boards, options, cause):
    (tmp_path / "a.svg").write_text("old")
    with pytest.raises(RequestError, match=cause):
        Pack(boards).save(tmp_path / "a.svg", **options)
    assert (tmp_path / "a.svg").read_text() == "old"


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
    assert done.stderr.count("\n") == 1
    assert works or 'pip install ".[print]"' in done.stderr
