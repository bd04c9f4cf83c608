"""Pictures of the largest boards.

Usage: python -m tests.netapp.platform.far_corners FOLDER [--es]
"""

import os
import sys
import tempfile
from pathlib import Path

import netcore
from netapp import platform
from tests.netapp.platform import sdl

SIZES = ["100x100", "hexagonal-100x100w", "octagonal-70x70"]


def pinch(driver, start, end):
    x, y = driver.screen.board.center
    fingers = {way: driver.finger((x + way * start, y)) for way in (-1, 1)}
    for way, finger in fingers.items():
        finger.slide((x + way * end, y))
    for finger in fingers.values():
        finger.lift()


def views(driver):
    """Yields a name while each view is on show."""
    board = driver.screen.board
    for _ in range(3):
        pinch(driver, 150, 15)
    yield "whole"
    pinch(driver, 15, 180)
    for _ in range(8):  # to about the 90th tile, across and down
        driver.drag(
            (board.center_x + 125, board.center_y - 125),
            (board.center_x - 125, board.center_y + 125),
        )
    yield "far"


def main(folder, es):
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    platform.current().prepare()
    if es:
        sdl.use_opengl_es()
    from tests.netapp.driver import Driver

    assert sdl.opengl_version().startswith("OpenGL ES 2.0") == es
    Driver.draws = False
    for size in SIZES:
        with tempfile.TemporaryDirectory() as home:
            board = netcore.generate(size, count=1, seed=1)[0]
            driver = Driver(Path(home), board.id, reduced_motion=True)
            driver.wait(lambda driver=driver: hasattr(driver.screen, "game"))
            shown = driver.screen.board
            for view in views(driver):
                driver.wait(lambda shown=shown: not shown.moving)
                image = driver.image()
                box = shown.x, image.height - shown.top, shown.right, image.height - shown.y
                image.crop(box).save(folder / f"{size}-{view}.png")
            driver.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--es" in sys.argv)
