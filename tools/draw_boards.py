"""Makes the manual's pictures of boards: the nine tilings, the styles of printing, the deepest.

python -m tools.draw_boards
"""

import re
from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import netcore
from netcore._render import images, pencil, screen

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
    with (files(images.__package__) / "fonts" / "Roboto-Bold.ttf").open("rb") as file:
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


if __name__ == "__main__":
    save("tilings", list(tilings()), screen.GROUND)
    save("styles", list(styles()), pencil.WHITE)
    save("deepest", list(deepest()), pencil.WHITE)
