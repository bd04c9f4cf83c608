"""Usage: python -m benchmarks.app_sessions SESSION HOME. Prints its peak memory, in kB."""

import os
import re
import sys
import time
from itertools import chain
from pathlib import Path

from netapp.__main__ import configure_kivy

SIZE = 412, 915  # dp


def empty(_home):
    """Kivy's window with one label: what any Kivy app holds."""
    from kivy.app import App
    from kivy.base import EventLoop
    from kivy.uix.label import Label

    app = App()
    app.root = Label(text="Net")
    app._run_prepare()
    for _ in range(5):
        EventLoop.idle()


def net(home):
    """Home, three boards, and then 2,000 taps on the largest."""
    from kivy.metrics import dp

    import netcore
    from netapp.shell import sources
    from tests.netapp.driver import Driver

    driver = Driver(home, size=SIZE)
    for side, taps in (5, 20), (7, 20), (9, 20), (100, 2000):
        sources.open_argument(driver.app, netcore.generate(side, seed=1)[0].id)
        driver.wait(lambda: hasattr(driver.screen, "game"))
        x, y = driver.screen.board.center
        for tap in range(taps):
            driver.finger((x + dp(tap % 9 * 20 - 80), y + dp(tap % 7 * 20 - 60))).lift()
            driver.frames(tap % 100 == 0)
        assert driver.screen.game.history.count > taps / 2
        go_home(driver)


def whole(home):
    """A board of Net, the starter pack, a hint in Fifteen, and an arcade level with sound."""
    from netapp.net.modes.packs.screen import open_pack
    from netapp.net.modes.packs.shelf import STARTER
    from tests.netapp.driver import Driver
    from tests.netapp.fifteen.playing import shortest

    driver = Driver(home, size=SIZE)
    driver.key("9")
    driver.wait(lambda: hasattr(driver.screen, "game"))
    go_home(driver)
    open_pack(driver.app, STARTER)
    go_home(driver)
    driver.app.visit("fifteen/classic")
    driver.key("h")
    driver.wait(lambda: driver.screen.guide.advice)
    go_home(driver)
    driver.app.visit("fifteen/arcade")
    for button in "New run", "Start":
        linger(driver)
        driver.press(button)
    screen, run = driver.screen, driver.screen.arcade
    driver.wait(lambda: screen.player.tune in screen.player.sounds)
    for move in shortest(run.position):
        screen.push(run.position.play(move).gap)
    linger(driver)
    driver.press("Next level")
    assert run.standing.level == 2
    go_home(driver)


def tour(home):
    """Every screen of both games, once."""
    from tests.netapp import scenes
    from tests.netapp.driver import Driver
    from tests.netapp.fifteen import playing

    driver = Driver(home, size=SIZE)
    for _name in chain(scenes.scenes(driver), scenes.ways(driver), playing.tour(driver)):
        linger(driver)


def linger(driver):
    """A player is slower than a script, which leaves time to collect what is no longer shown."""
    until = time.monotonic() + 0.6
    driver.wait(lambda: time.monotonic() > until)


def go_home(driver):
    linger(driver)
    while len(driver.app.navigator.stack) > 1:
        driver.key("escape")
    linger(driver)


if __name__ == "__main__":
    density = float(os.environ["KIVY_METRICS_DENSITY"])
    configure_kivy((round(SIZE[0] * density), round(SIZE[1] * density)))
    import kivy.core.window  # noqa: F401 (now, before the driver asks for a larger one)

    {"empty": empty, "net": net, "whole": whole, "tour": tour}[sys.argv[1]](Path(sys.argv[2]))
    print(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
