"""Makes the pictures of the game in docs/pictures/, by playing it on an offscreen window.

python -m tools.pictures
"""

import os
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from tests.netapp.boards import made
from tests.netapp.fifteen import playing
from tests.netapp.scenes import half_play, scenes, ways

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
DENSITY = 1.5
GAP, CORNER = 24, 36  # pixels
PHONE, TABLET = (390, 820), (1180, 740)

# For each size of screen, its pictures. A panel is a scene, a theme and a look.
SHEETS = {
    PHONE: {
        "app-phone": ["home light ink", "game light ink", "hint dark ink", "solved dark ink"],
        "app-ways": ["journey light ink", "calendar dark ink", "free light ink", "custom dark ink"],
        "app-thinking": [
            "supposing light ink",
            "what-if dark ink",
            "large light ink",
            "tools dark ink",
        ],
        "app-tilings": [
            "hexagonal light ink",
            "octagonal light pipes",
            "cube dark circuit",
            "rhombitrihexagonal dark pipes",
        ],
        "app-fifteen": [
            "15-lesson light ink",
            "15-colours dark ink",
            "15-replay light ink",
            "15-time-won dark ink",
        ],
    },
    TABLET: {"app-tablet": ["large light ink"]},
}


def tilings(driver: Any) -> Iterator[str]:
    from netapp.net.play.opening import board_screen

    for size in "hexagonal-7x9", "octagonal-5x6", "cube-4x5", "rhombitrihexagonal-3x4":
        driver.app.open(board_screen(driver.app, made(size, seed=3)))
        half_play(driver, 95)
        yield size.partition("-")[0]


def fifteen(driver: Any) -> Iterator[str]:
    for scene in playing.tour(driver):
        driver.frames()
        yield f"15-{scene}"


def panels(size: tuple[int, int], wanted: list[str]) -> dict[str, Image.Image]:
    os.environ["KIVY_METRICS_DENSITY"] = str(DENSITY)
    from tests.netapp.driver import Driver

    taken = {}
    for tour in ways, scenes, tilings, fifteen:
        with tempfile.TemporaryDirectory() as home:
            driver = Driver(Path(home), size=size, reduced_motion=True)
            driver.draws = False
            for scene in tour(driver):
                for panel in wanted:
                    name, theme, look = panel.split()
                    if name == scene:
                        driver.app.change(theme=theme, look=look)
                        driver.screen.rebuild()
                        taken[panel] = driver.image()
            driver.close()
    return taken


def side_by_side(images: list[Image.Image]) -> Image.Image:
    width, height = images[0].size
    corners = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 4 * CORNER, fill=255)
    sheet = Image.new("RGBA", (len(images) * (width + GAP) - GAP, height))
    for number, image in enumerate(images):
        image.putalpha(corners.reduce(4))
        sheet.paste(image, (number * (width + GAP), 0))
    return sheet


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for size, sheets in SHEETS.items():
        taken = panels(size, list(chain(*sheets.values())))
        for name, wanted in sheets.items():
            sheet = side_by_side([taken[panel] for panel in wanted])
            sheet.save(PICTURES / f"{name}.png", optimize=True)
