"""Makes the pictures of the game in docs/pictures/, by playing it on an offscreen window.

python -m tools.pictures [NAME...]
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image, ImageDraw

import netcore
from netapp.ui import theme
from tests.netapp.boards import made, play_out, turns_left
from tests.netapp.fifteen import playing
from tests.netapp.scenes import half_play, show_hint, ways

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
DENSITY = 1.25
GAP, CORNER = 20, 30  # pixels
PHONE, SHORT_PHONE = (390, 820), (360, 640)  # dp
FRAME, LAST_FRAME = 0.04, 2.5  # seconds, in the animation

# The panels of each still. A panel is the name of a scene and a theme.
STILLS = {
    "app-phone": ["hexagonal light", "hint light", "octagonal dark", "won light"],
    "app-what-if": [f"what-if-{page} light" for page in range(1, 5)],
    "app-ways": ["home light", "journey light", "calendar dark", "drill light"],
    "app-fifteen": ["15-coach light", "15-replay dark", "15-system light", "15-time-won dark"],
}

BOARDS = {
    "hexagonal": made("hexagonal-6x13", seed=3),
    "octagonal": made("octagonal-4x8", seed=3),
    "hint": made("7x10", seed=7, grades="medium"),
    "heart": made("hexagonal-9x11", seed=6, shape="heart"),
    "what-if": netcore.Board.parse("6x6:24694854e7cd3797b59e632553ee18426951"),
}


def open_board(driver: Any, board: netcore.Board, chapter: int) -> Any:
    """Opens it in the palette of that chapter, and past the card that tells of a new tiling."""
    from netapp.net.play.opening import board_screen

    driver.app.open(board_screen(driver.app, board))
    driver.app.replace(board_screen(driver.app, board))
    driver.screen.hue = theme.nth_hue(chapter)
    driver.screen.rebuild()
    driver.frames(4)  # so that the board has its place before a card takes room from it
    return driver.screen


def boards(driver: Any) -> Iterator[str]:
    """A tour of the play screen. A tour yields the name of each scene while it shows."""
    for tiling, chapter in ("hexagonal", 6), ("octagonal", 1):
        open_board(driver, BOARDS[tiling], chapter)
        half_play(driver, 95)
        yield tiling
    open_board(driver, BOARDS["hint"], 0)
    show_hint(driver, "two-computers", 130)
    yield "hint"
    screen = open_board(driver, BOARDS["heart"], 7)
    screen.game.clock.stop_at(221)
    play_out(screen)
    yield "won"
    screen = open_board(driver, BOARDS["what-if"], 4)
    show_hint(driver, "what-if", 215)
    for page in range(1, len(screen.coach.pages)):
        yield f"what-if-{page}"
        driver.key("pagedown")


def fifteen(driver: Any) -> Iterator[str]:
    for scene in playing.tour(driver):
        yield f"15-{scene}"


@contextmanager
def game(size: tuple[int, int], **settings: object) -> Iterator[Any]:
    from tests.netapp.driver import Driver

    with TemporaryDirectory() as home, closing(Driver(Path(home), size=size, **settings)) as driver:
        driver.draws = False
        yield driver


def panels(size: tuple[int, int], wanted: list[str], language: str = "en") -> list[Image.Image]:
    """Takes a screenshot for each of those panels. The tours stop once all are taken."""
    themes, taken = dict(panel.split() for panel in wanted), dict[str, Image.Image]()
    tours: list[Callable[[Any], Any]] = [boards, ways, fifteen]
    while len(taken) < len(themes):
        if not tours:
            raise LookupError(f"no tour has the scenes {sorted({*themes} - {*taken})}")
        with (
            game(size, reduced_motion=True, language=language) as driver,
            closing(tours.pop(0)(driver)) as tour,
        ):
            for scene in tour:
                driver.frames()  # a tour goes on to press what it has just opened
                if scene not in themes:
                    continue
                driver.app.change(theme=themes[scene])
                driver.let_pass(0.5)  # the stills on a page arrive one by one
                taken[scene] = driver.image()
                if len(taken) == len(themes):
                    break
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


def winning() -> Iterator[Image.Image]:
    """The frames of a game's last taps and its win. Time moves only from one frame to the next."""
    with game(SHORT_PHONE) as driver:
        from kivy.clock import Clock

        board = BOARDS["heart"]
        screen = open_board(driver, board, 7)
        distances = netcore.Position(board, netcore.solve(board).solution).distances.ravel()
        one_tap = [tile for tile, steps in turns_left(screen.state) if steps == 1]
        last = sorted(one_tap, key=lambda tile: distances[screen.state.cell(tile)])[:4]
        for tile, steps in turns_left(screen.state):
            if tile not in last:
                screen.turn(tile, steps)
        driver.let_pass(1.5)
        passed, starts = 0.0, (time.monotonic(), Clock.time())

        def frames(seconds: float) -> Iterator[Image.Image]:
            nonlocal passed
            for _ in range(round(seconds / FRAME)):
                passed += FRAME
                if not screen.game.solved:
                    screen.game.clock.stop_at(218 + passed)
                    screen.show_figures()
                driver.frames(1)
                yield driver.image()

        with (
            patch.object(time, "monotonic", lambda: starts[0] + passed),
            patch.object(Clock, "time", lambda: starts[1] + passed),
        ):
            for tile in last:
                yield from frames(0.7)
                driver.finger(screen.board.point_of(tile)).lift()
            yield from frames(4)


def save_animation(path: Path) -> None:
    """All frames share one palette, so that the file holds only what changes between them."""
    frames = list(winning())
    sample = side_by_side([frame.copy() for frame in frames[::8]]).convert("RGB")
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [round(1000 * seconds) for seconds in [FRAME] * len(rest) + [LAST_FRAME]]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main(names: list[str]) -> None:
    os.environ["KIVY_METRICS_DENSITY"] = str(DENSITY)
    for name in names or ["app-win", *STILLS]:
        if name == "app-win":
            save_animation(PICTURES / "app-win.gif")
        else:
            size = SHORT_PHONE if name == "app-what-if" else PHONE
            side_by_side(panels(size, STILLS[name])).save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
