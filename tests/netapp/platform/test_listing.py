"""The store's listing keeps to Google Play's limits."""

from pathlib import Path

import pytest
from PIL import Image

LISTING = Path(__file__).parents[3] / "fastlane/metadata/android"


@pytest.mark.parametrize("locale", ["en-US", "ru-RU"])
def test_the_texts_and_the_screenshots_fit(locale):
    for name, most in {"title": 30, "short_description": 80, "full_description": 4000}.items():
        assert 0 < len((LISTING / locale / f"{name}.txt").read_text("utf-8").strip()) <= most
    shots = list((LISTING / locale).glob("images/phoneScreenshots/*.png"))
    assert 4 <= len(shots) <= 8
    for shot in shots:
        with Image.open(shot) as image:
            assert (image.size, image.mode) == ((1080, 1920), "RGB")
