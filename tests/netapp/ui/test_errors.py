"""An error that nobody expected is shown each time, and ends the game only if it never stops."""

import pytest


@pytest.fixture
def guarded(launch):
    """The app, with the handler that the command gives it. Timers hand it their errors."""
    d = launch()
    from kivy.base import ExceptionManager

    from netapp.ui.screens.errors import Reporter

    ExceptionManager.add_handler(reporter := Reporter())
    yield d
    ExceptionManager.remove_handler(reporter)


@pytest.mark.parametrize("part", ["__init__", "build"])
def test_each_retry_of_a_screen_that_cannot_open_is_told_why(guarded, monkeypatch, part):
    from kivy.clock import Clock

    d, home = guarded, guarded.screen
    monkeypatch.setattr(f"netapp.net.modes.practice.Practice.{part}", lambda *_: 1 / 0)
    for _try in range(3):
        Clock.schedule_once(lambda _seconds: d.app.visit("practice"))
        d.wait(lambda: d.app.navigator.sheet)
        assert d.shows("ZeroDivisionError")
        d.press("OK")
        d.frames(10)
        assert (d.screen, d.shows("Daily boards")) == (home, True)


def test_an_error_in_every_frame_ends_the_game(guarded, monkeypatch):
    from kivy.clock import Clock

    monkeypatch.setattr(guarded.screen, "build", lambda: 1 / 0)
    Clock.schedule_once(lambda _seconds: guarded.screen.rebuild())
    with pytest.raises(ZeroDivisionError):
        guarded.frames(30)
