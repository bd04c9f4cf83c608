"""Starts the installed game on an offscreen window, plays it by key and by hint, and opens every
screen. Each of those loads something that has to be packaged: shaders, boards, translations.
"""

import os
import sys
import tempfile
import time

PATIENCE = 120  # seconds


def press(name):
    from kivy.core.window import Keyboard, Window

    from netapp.ui.keys import SCANCODES

    Window.dispatch("on_key_down", Keyboard.keycodes[name], SCANCODES[name], None, [])


def until(condition, key):
    """Presses the key in every frame until then. A script is a generator that yields each frame."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"try_game: still waiting at line {condition.__code__.co_firstlineno}")
        press(key)
        yield


def script():
    from kivy.app import App

    app = App.get_running_app()

    def at_home():
        return len(app.navigator.stack) == 1 and not app.navigator.sheet

    yield from until(at_home, "escape")
    press("5")
    yield from until(lambda: app.records.categories(), "h")
    app.change(language="ru")
    for route in app.routes:
        yield from until(at_home, "escape")
        app.visit(route, *["edge"] if route == "drill" else [])
        yield
    app.stop()


def main(home):
    os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
    os.environ.update(NETAPP_HOME=home, NETCORE_CACHE=home)
    import netapp.__main__
    from netapp import platform

    platform.current().prepare()
    from kivy import __version__
    from kivy.base import ExceptionManager
    from kivy.clock import Clock

    ExceptionManager.add_handler = lambda _handler: None  # so that any error fails the trial
    steps = script()
    Clock.schedule_interval(lambda _: next(steps, False), 0.02)
    netapp.__main__.main([])
    if steps.gi_frame:
        sys.exit("try_game: the game closed early")
    print(f"The game plays with Kivy {__version__}, from {platform.ICON.parents[1]}")


with tempfile.TemporaryDirectory() as folder:
    main(folder)
