"""Makes the manual's pictures of the tilings, the styles, the deepest board and the web page.

The page is photographed in Chromium, as the tests play it.

python -m tools.draw_boards
"""

import io
import re
import tempfile
from datetime import date, timedelta
from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import netcore
from netcore._render import images, pencil, screen
from tests.netcore.render.browser import PHONE, Phone

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SIZES = {
    "square": "6x6",
    "hexagonal": "6x7",
    "octagonal": "4x4",
    "triangular": "5x6",
    "etrat": "6x3",
    "snubsquare": "3x3",
    "cube": "4x4",
    "trihexagonal": "3x3",
    "rhombitrihexagonal": "3x3",
}
COLUMNS = 3
PANEL, BOARD, CAPTION, EDGE = 400, 330, 36, 16  # pixels
FONTS = files(images.__package__) / "fonts"
SECTIONS = [
    {"name": "Sunrise", "text": "Begin at the edges.", "count": 6, "size": "5x5"},
    {"name": "Honeycomb", "count": 6, "size": "hexagonal-6x11"},
    {"name": "Nightfall", "count": 6, "size": "hexagonal-11x13", "shape": "heart"},
]


def tilings():
    for tiling in netcore.TILINGS:
        (board,) = netcore.generate(f"{tiling}-{SIZES[tiling]}", 1, seed=3)
        yield tiling, screen.as_played(netcore.Position(board, netcore.solve(board).solution))


def styles():
    (board,) = netcore.generate("hexagonal-4x4w", 1, seed=3)
    solution = netcore.solve(board).solution
    yield "game", screen.as_played(netcore.Position(board))
    yield "pencil", pencil.to_draw_in(board)
    yield "pencil, solved", pencil.solved(board, solution)


def deepest():
    page = (PICTURES.parent / "difficulty.md").read_text(encoding="utf-8")
    board = netcore.Board.parse(re.search(r"^9x9:\w+", page, re.MULTILINE)[0])
    yield f"depth {netcore.rate(board).depth}", screen.as_played(netcore.Position(board))
    yield "to solve on paper", pencil.to_draw_in(board)
    yield "solved", screen.as_played(netcore.Position(board, netcore.solve(board).solution))


def save(name, panels, paper):
    rows = -(-len(panels) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * PANEL + 2 * EDGE, rows * PANEL + 2 * EDGE), paper)
    with (FONTS / "Roboto-Bold.ttf").open("rb") as file:
        font = ImageFont.truetype(file, 22)
    for number, (caption, picture) in enumerate(panels):
        top, left = (EDGE + PANEL * place for place in divmod(number, COLUMNS))
        tile = int(BOARD / max(picture.width, picture.height))
        board = images.raster(picture, tile)
        corner = left + (PANEL - board.width) // 2, top + (PANEL - CAPTION - board.height) // 2
        sheet.paste(board, corner)
        middle = left + PANEL / 2, top + PANEL - 0.7 * CAPTION
        ImageDraw.Draw(sheet).text(middle, caption, screen.INK, font, anchor="mm")
    sheet.quantize(96, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)


def page_screens(phone, folder):
    """Screenshots of the list of levels, a game, a win and a calendar."""

    def play(path, pack, number, share=1):
        board = pack[number - 1]
        steps = netcore.Position(board).quarters_to(netcore.solve(board).solution).ravel().tolist()
        phone.open(path, number)
        phone.script(
            """act(() => arguments[0].forEach((steps, cell) => {
                for (let turn = 0; turn < Math.abs(steps); turn++) {
                    game.play("turn", cell, Math.sign(steps));
                }
                if (cell < arguments[1]) game.play("lock", cell);
                game.milliseconds += 1700;
            }))""",
            steps[: int(share * len(steps))],
            0 if share == 1 else len(steps) // 4,
        )

    def screenshot():
        for weight, name in ((400, "Regular"), (700, "Bold")):  # Roboto, as a phone has it
            phone.script(
                """const [bytes, weight] = arguments;
                document.fonts.add(new FontFace("Roboto", new Uint8Array(bytes), {weight}))""",
                list((FONTS / f"Roboto-{name}.ttf").read_bytes()),
                weight,
            )
        return Image.open(io.BytesIO(phone.driver.get_screenshot_as_png()))

    levels, daily = folder / "levels.html", folder / "daily.html"
    pack = netcore.build({"title": "Tangles", "author": "Rainy Day Press", "section": SECTIONS})
    pack.save(levels)
    for number in (1, 2, 3, 4):
        play(levels, pack, number)
    phone.open(levels)
    yield screenshot()
    for number, share in ((7, 0.65), (13, 1)):
        play(levels, pack, number, share)
        yield screenshot()

    days = [
        {"name": name, "count": 20, "size": size}
        for name, size in (("Squares", "6x6"), ("Cubes", "cube-4x4"), ("Hexagons", "hexagonal-6"))
    ]
    first_day = date.today() - timedelta(31)
    pack = netcore.build({"title": "Daily Net", "first_day": first_day, "section": days})
    pack.save(daily)
    for number in (2, 3, 4, 5, 7, 8, 9, 12, 13):
        play(daily, pack, number)
    phone.open(daily)
    yield screenshot()


def save_page():
    with tempfile.TemporaryDirectory() as folder:
        phone = Phone(Path(folder, "profile"))
        try:
            screens = list(page_screens(phone, Path(folder)))
        finally:
            phone.driver.quit()
    sheet = Image.new("RGB", (len(screens) * (PHONE[0] + EDGE) - EDGE, PHONE[1]), pencil.WHITE)
    for number, shot in enumerate(screens):
        sheet.paste(shot, (number * (PHONE[0] + EDGE), 0))
    sheet = sheet.resize((1200, round(1200 * sheet.height / sheet.width)), Image.Resampling.LANCZOS)
    palette = sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    palette.save(PICTURES / "page.png", optimize=True)


if __name__ == "__main__":
    save("tilings", list(tilings()), screen.GROUND)
    save("styles", list(styles()), pencil.WHITE)
    save("deepest", list(deepest()), pencil.WHITE)
    save_page()
