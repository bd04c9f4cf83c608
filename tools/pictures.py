"""Makes the pictures of the game in docs/pictures/, by playing it on an offscreen window.

python -m tools.pictures
"""

import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.app.scenes import scenes

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
DENSITY = 1.5
GAP, CORNER = 24, 36  # pixels

# Each picture: the size of the screen, and a scene and a theme for each of its panels.
SHEETS = {
    "app-phone": (
        (390, 820),
        [("home", "light"), ("game", "light"), ("hint", "dark"), ("solved", "dark")],
    ),
    "app-boards": (
        (390, 820),
        [("what-if", "light"), ("wrap", "light"), ("custom", "dark"), ("strategy", "dark")],
    ),
    "app-tablet": ((1180, 740), [("large", "light")]),
}


def panels(size: tuple[int, int], wanted: list[tuple[str, str]]) -> list[Image.Image]:
    os.environ["KIVY_METRICS_DENSITY"] = str(DENSITY)
    from tests.app.driver import Driver

    themes, taken = dict(wanted), {}
    with tempfile.TemporaryDirectory() as home:
        driver = Driver(Path(home), size=size, reduced_motion=True)
        for scene in scenes(driver):
            if scene in themes:
                driver.app.change(theme=themes[scene])
                taken[scene] = driver.image()
        driver.close()
    return [taken[scene] for scene in themes]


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
    for name, (size, wanted) in SHEETS.items():
        side_by_side(panels(size, wanted)).save(PICTURES / f"{name}.png", optimize=True)
