"""Takes the screenshots of the store's listing, by playing the game on an offscreen window.

python -m tools.listing
"""

import os
import shutil
from pathlib import Path

from tools.pictures import panels

LISTING = Path(__file__).parents[1] / "fastlane/metadata/android"
LANGUAGES = {"en": "en-US", "ru": "ru-RU"}
PHONE, DENSITY = (432, 768), 2.5  # 1080 × 1920 pixels, as Google Play asks
# Each is a scene and a theme, in the order in which a store shows them.
SHOTS = [
    "hexagonal light",
    "won dark",
    "hint light",
    "home light",
    "journey light",
    "15-coach dark",
]

if __name__ == "__main__":
    os.environ["KIVY_METRICS_DENSITY"] = str(DENSITY)
    for language, locale in LANGUAGES.items():
        images = panels(PHONE, SHOTS, language)
        folder = LISTING / locale / "images/phoneScreenshots"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for number, image in enumerate(images, 1):
            image.save(folder / f"{number}.png", optimize=True)
