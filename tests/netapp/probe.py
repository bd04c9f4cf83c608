"""`netapp` as it is, plus a file that says what it shows: for tests in another process.

    python -m tests.netapp.probe REPORT [netapp's arguments]

Input must come from outside, with one exception. A virtual X server has no touch screen, so lines
such as "down 1 0.5 0.5" on stdin go into the queue that Kivy fills with SDL's fingers on a phone.
"""

import json
import sys
import threading
from pathlib import Path

from netapp.__main__ import configure_kivy, main


def describe(app):
    from kivy.core.window import Window

    from netapp.ui.widgets.buttons import Pressable
    from netapp.ui.widgets.text import Text

    def from_top(point):
        return round(point[0]), round(Window.height - point[1])

    widgets = list(app.root.walk())
    buttons = (widget for widget in widgets if isinstance(widget, Pressable))
    report = {
        "size": list(Window.size),
        "texts": [widget.text for widget in widgets if isinstance(widget, Text)],
        "buttons": {b.name: from_top(b.to_window(*b.center)) for b in buttons},
    }
    if game := getattr(app.screen, "game", None):
        report |= {
            "board": game.board,
            "moves": game.history.moves,
            "cursor": game.history.cursor,
            "seconds": int(game.clock.seconds),
            "running": game.clock.running,
        }
    if view := getattr(app.screen, "viewport", None):  # a board of Net
        board = game.state.board
        rows = ([(x, y) for x in range(board.width)] for y in range(board.height))
        report["points"] = [[from_top(view.point_of(tile)) for tile in row] for row in rows]
        report["locks"] = int(game.state.position.locks.sum())
    elif centre_of := getattr(getattr(app.screen, "board", None), "centre_of", None):  # of Fifteen
        tiles = app.screen.board.position.tiles
        report |= {"tiles": tiles, "points": [from_top(centre_of(c)) for c in range(len(tiles))]}
    return report


def feed_fingers():
    from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

    for line in sys.stdin:
        action, finger, x, y = line.split()
        event = f"finger{action}", int(finger), float(x), float(y), 1.0
        SDL2MotionEventProvider.q.appendleft(event)


def watch(path):
    from kivy.app import App
    from kivy.base import ExceptionManager
    from kivy.clock import Clock

    ExceptionManager.add_handler = lambda _handler: None  # so that any error fails the test

    def write(_seconds):
        draft = path.with_suffix(".new")
        draft.write_text(json.dumps(describe(App.get_running_app())))
        draft.replace(path)

    def begin(_seconds):
        threading.Thread(target=feed_fingers, daemon=True).start()
        Clock.schedule_interval(write, 0.04)

    Clock.schedule_once(begin)


if __name__ == "__main__":
    configure_kivy()
    watch(Path(sys.argv[1]))
    main(sys.argv[2:])
