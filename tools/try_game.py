"""Starts the installed game on an offscreen window, and plays it by key and by hint.

With --as-android it starts as the APK does, on a stand-in phone, and without the parts of the
standard library that the APK lacks. That runs under -OO, so nothing here is an `assert`.
"""

import importlib
import os
import pkgutil
import runpy
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

TOP = Path(__file__).parents[1]
NOT_IN_THE_APK = ("_bz2", "_curses", "_lzma", "_multiprocessing", "_tkinter", "grp", "readline")
BACK = 27, 270  # the key code and the scancode
PATIENCE = 120  # seconds


def press(name):
    from kivy.core.window import Window

    from netapp.keys import SCANCODES

    codes = BACK if name == "back" else (0, SCANCODES[name])
    Window.dispatch("on_key_down", *codes, None, [])


def texts_shown():
    from kivy.app import App

    return [part.text for part in App.get_running_app().root.walk() if hasattr(part, "text")]


def until(condition, meanwhile=lambda: None):
    """Lets frames pass. The scripts below are generators that yield once a frame."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            line = condition.__code__.co_firstlineno
            sys.exit(f"try_game: still waiting at line {line}, and showing {texts_shown()}")
        meanwhile()
        yield
    yield


def on_screen(app, name):
    return name in (kind.__name__ for kind in type(app.screen).__mro__)


def go_home(app):
    yield from until(lambda: len(app.navigator.stack) == 1, lambda: press("back"))


def solve_by_hints(app):
    yield from until(lambda: on_screen(app, "NetScreen"))
    yield from until(lambda: app.screen.game.solved, lambda: press("h"))
    yield from go_home(app)


def play_anywhere(app):
    from netapp.packs.screen import PacksScreen
    from netapp.pages import HelpScreen

    yield from go_home(app)
    press("5")
    yield from solve_by_hints(app)
    yield from until(lambda: app.records.categories())

    # Each of these loads something that has to be packaged: tables, sounds, the starter pack.
    app.visit("fifteen/classic")
    yield from until(lambda: app.screen.game.started, lambda: press("h"))
    yield from go_home(app)
    app.visit("fifteen/arcade")
    yield from go_home(app)
    app.change(language="ru")
    for screen in (PacksScreen, HelpScreen):
        app.open(screen(app))
        yield
        yield from until(lambda: not app.screen.title().isascii())
        yield from go_home(app)


def play_on(phone, app):
    import netcore
    from netapp import sources
    from netapp.screens.reasons import pick_file
    from tests.ship.fake_android import Document

    yield from play_anywhere(app)
    yield from until(lambda: app.navigator.insets.top == phone.cutout[1])

    pack = netcore.generate("5x5", count=3, seed=1)
    pack.save(phone.home / "three.npz")
    pick_file(app, partial(sources.open_source, app))
    app.dispatch("on_pause")
    phone.answer(Document("three.npz", (phone.home / "three.npz").read_bytes()))
    app.dispatch("on_resume")
    yield from until(lambda: on_screen(app, "GridScreen"))

    yield from until(lambda: phone.in_background, lambda: press("back"))
    yield from until(lambda: any((phone.home / "files" / "saves").iterdir()))


def become_android(home):
    sys.path.append(str(TOP))
    sys.modules.update(dict.fromkeys(NOT_IN_THE_APK))
    from netapp import platform
    from tests.ship.fake_android import Phone

    phone = Phone(home, cutout=(0, 40, 0, 0))
    sys.modules.update(phone.modules())
    os.environ["ANDROID_ARGUMENT"] = str(home)
    platform.current()
    del os.environ["ANDROID_ARGUMENT"]  # Kivy must go on taking this for Linux
    return phone


def import_everything(other_platform):
    import netapp

    for module in pkgutil.walk_packages(netapp.__path__, "netapp."):
        if module.name != f"netapp.platform.{other_platform}":
            importlib.import_module(module.name)


def main(home):
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    for name in ("NETAPP_HOME", "NETCORE_CACHE"):
        os.environ.pop(name, None)
    phone = become_android(home) if "--as-android" in sys.argv else None
    if not phone:
        os.environ.update(NETAPP_HOME=str(home), NETCORE_CACHE=str(home))

    from netapp import platform

    platform.current().prepare()
    from kivy import __version__
    from kivy.app import App
    from kivy.clock import Clock

    def script():
        app = App.get_running_app()
        yield from play_on(phone, app) if phone else play_anywhere(app)
        import_everything("desktop" if phone else "android")
        app.stop()

    steps = script()
    Clock.schedule_interval(lambda _: next(steps, False), 0.02)
    if phone:
        runpy.run_path(str(TOP / "android" / "app" / "main.py"))
    else:
        importlib.import_module("netapp.__main__").main([])
    if steps.gi_frame:
        sys.exit("try_game: the game closed early")
    print(f"The game plays with Kivy {__version__}, from {platform.ICON.parents[1]}")


with tempfile.TemporaryDirectory() as folder:
    main(Path(folder))
