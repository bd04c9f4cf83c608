"""What a phone does to the game and a desktop never does: its own swipes, its keyboard, a kill."""

import subprocess
import sys
from pathlib import Path

import pytest

from netapp.platform import Insets

EDGE = 30
LANDSCAPE = 915, 412


@pytest.fixture
def game(launch, monkeypatch):
    driver = launch(reduced_motion=True)
    monkeypatch.setattr(driver.app.device, "swipe_edges", lambda: Insets(EDGE, EDGE, EDGE, EDGE))
    return driver


def cover_with(game, widget):
    widget.pos, widget.size = (0, 0), game.app.navigator.size
    game.app.navigator.add_widget(widget)
    game.frames()


def surface(acts):
    from netapp.ui.widgets.touch import TouchSurface

    widget = TouchSurface()
    widget.gesture = acts.append
    return widget


def button(acts):
    from netapp.ui.widgets.buttons import Button

    widget = Button("Wide", lambda: acts.append("pressed"))
    widget.at_least(915)
    return widget


@pytest.mark.parametrize("make", [surface, button])
@pytest.mark.parametrize(
    ("start", "end", "counts"),
    [
        ((20, 400), (27, 401), False),
        ((20, 400), (60, 410), False),
        ((392, 400), (385, 400), False),
        ((200, 20), (200, 28), False),
        ((200, 895), (200, 887), False),
        ((20, 400), (22, 401), True),  # a tap that wobbles
        ((20, 400), (20, 440), True),  # along the edge
        ((20, 400), (2, 400), True),  # outwards
        ((40, 400), (80, 400), True),
    ],
)
def test_a_swipe_in_from_an_edge_is_the_system_s(game, make, start, end, counts):
    acts = []
    cover_with(game, make(acts))
    game.drag(start, end)
    assert len(acts) == counts


def test_a_back_swipe_leaves_a_sheet_for_the_back_key_to_close(game):
    game.app.notice("Title", "Text")
    game.frames()
    game.drag((20, 800), (28, 800))
    assert game.app.navigator.sheet
    game.tap((20, 800))
    assert not game.app.navigator.sheet


def test_the_keyboard_is_told_where_the_field_is_once_laid_out(game, monkeypatch):
    from kivy.core.window import Window

    from netapp.ui.widgets.field import Field
    from netapp.ui.widgets.text import paragraph

    def place():
        return field.input.to_window(*field.input.pos), tuple(field.input.size)

    def request_keyboard(*arguments, **options):
        told.append(place())
        return original(*arguments, **options)

    told, original = [], Window.request_keyboard
    monkeypatch.setattr(Window, "request_keyboard", request_keyboard)
    field = Field()
    game.app.sheet("Your name", paragraph("Many words. " * 80), field)
    field.focus()
    game.frames()
    assert told == [place()]
    game.resize(LANDSCAPE)
    game.frames()
    assert told[1:] == [place()]
    assert 0 <= place()[0][1] <= LANDSCAPE[1] - field.height


@pytest.mark.screen
def test_the_game_is_played_through_kivy_s_android_branch(tmp_path):
    top = Path(__file__).parents[3]
    command = (
        sys.executable,
        "-m",
        "tests.netapp.platform.phone_trial",
        tmp_path,
        top / "android/app/main.py",
    )
    trial = subprocess.run(command, cwd=top, capture_output=True, text=True)
    assert trial.returncode == 0, trial.stderr[-4000:]
    assert "Start application main loop" in trial.stderr  # android/start-on-device waits for it
