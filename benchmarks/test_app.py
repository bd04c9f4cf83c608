"""The game: its first frame, the cost of a tap and of a pan, and what it draws at rest.

"Our own code" is the CPU time of the UI thread from the touch to the finished drawing commands, the
save included. What the GPU then does is left out: here a software renderer stands in for it.
"""

import itertools
import os
import statistics
import subprocess
import sys
import time

import numpy as np
import pytest

import netcore
from netapp.store.settings import Settings
from netapp.store.store import Store
from tests.system import needs

pytestmark = [pytest.mark.screen, needs("libGL", "libEGL_mesa")]

FIRST_FRAME = """
import os, sys
from netapp.__main__ import configure_kivy, main
configure_kivy()
from kivy.core.window import Window
from kivy.graphics.opengl import glFinish

def report(_window):
    glFinish()
    screen = sys.modules["kivy.app"].App.get_running_app().screen
    print(type(screen).__name__, flush=True)
    os._exit(0)

Window.bind(on_flip=report)
main(sys.argv[1:])
"""


@pytest.fixture
def playing(tmp_path, monkeypatch):
    from tests.netapp.driver import Driver

    monkeypatch.setenv("NETAPP_HOME", str(tmp_path))
    drivers = []

    def start(size, **settings):
        drivers.append(Driver(tmp_path, netcore.generate(size, seed=1)[0].id, **settings))
        driver = drivers[-1]
        driver.wait(lambda: hasattr(driver.screen, "game") and not driver.app.navigator.fading)
        return driver

    yield start
    for driver in drivers:
        driver.close()


def time_with_its_frame(benchmark, act, rounds, prepare=lambda: None):
    from kivy.base import EventLoop
    from kivy.clock import Clock
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    own, drawing = [], []

    def step():
        began = time.thread_time()
        act()
        Clock.tick()
        Clock.tick_draw()
        own.append(time.thread_time() - began)
        Window.dispatch("on_draw")
        drawing.append(time.thread_time() - began)

    def settle():
        prepare()
        EventLoop.idle()
        glFinish()

    benchmark.pedantic(step, setup=settle, rounds=rounds)
    benchmark.extra_info |= {
        "own_ms": round(1000 * statistics.median(own), 2),
        "own_ms_99th": round(1000 * statistics.quantiles(own, n=100)[-1], 2),
        "with_gl_calls_ms": round(1000 * statistics.median(drawing), 2),
    }


def run(program, home, *arguments, taught=True):
    store = Store(home)
    Settings().changed(store, taught=taught)
    store.close()
    drivers = {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    environment = os.environ | drivers | {"NETAPP_HOME": str(home), "LANGUAGE": "en"}
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.check_output(command, env=environment, text=True).split()


@pytest.mark.parametrize("screen", ["Home", "Lesson", "NetScreen"])
def test_first_frame(benchmark, tmp_path, screen):
    source = [netcore.generate(9, seed=1)[0].id] * (screen == "NetScreen")
    options = {"taught": screen == "Home"}
    said = benchmark.pedantic(run, [FIRST_FRAME, tmp_path, *source], options, rounds=3)
    assert said == ["Home" if screen == "Home" else "NetScreen"]
    benchmark.extra_info["seconds"] = benchmark.stats.stats.median


CHORES = {"lock_on_leaving": True, "turn_forced": True, "tint_groups": True, "faults": "always"}


@pytest.mark.parametrize(
    "size", [9, 40, "40x40 with chores", "hexagonal-40x40", "rhombitrihexagonal-16x16", 100]
)
def test_tap(benchmark, playing, size):
    size, *chores = str(size).split()
    driver = playing(size, **(CHORES if chores else {}))
    screen, topology = driver.screen, driver.screen.state.board.topology
    server = screen.state.board.server
    screen.toggle_lock(server)  # a lock makes it look for faults
    away = np.hypot(*(topology.centres - topology.centres[screen.state.cell(server)]).T)
    tiles = itertools.cycle(map(topology.place, away.argsort()[1:25]))
    tile, locks = None, 1

    def aim():
        nonlocal tile, locks
        if screen.state.locked(tile := next(tiles)):  # on leaving it
            screen.toggle_lock(tile)
            locks += 1

    def tap():
        driver.finger(screen.board.point_of(tile)).lift()

    time_with_its_frame(benchmark, tap, 200, aim)
    ((saved,),) = driver.app.store.read("SELECT count(*) FROM moves")
    assert saved == 200 + locks


def test_pan_100x100(benchmark, playing):
    driver = playing("100x100w")
    x, y = driver.screen.board.center
    finger, steps = driver.finger((x, y)), itertools.count(20)
    before = list(driver.screen.viewport.centre)
    time_with_its_frame(benchmark, lambda: finger.slide((x, y + next(steps))), 200)
    assert driver.screen.viewport.centre[1] == pytest.approx(before[1] + 219 / 40, abs=0.1)
    finger.lift()


@pytest.mark.parametrize("clock", ["hidden", "shown"])
def test_at_rest(benchmark, playing, clock):
    driver = playing(9, show_clock=clock == "shown")
    driver.key("e")
    driver.let_pass(0.3)
    frames = benchmark.pedantic(driver.frames_drawn_in, [3], rounds=1)
    assert frames == 0 if clock == "hidden" else frames >= 2
    benchmark.extra_info["frames_in_3_s"] = frames
