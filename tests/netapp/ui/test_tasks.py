"""Work on another thread that raises is reported, and leaves no sign that it goes on."""

import threading

import pytest

import netcore


@pytest.mark.parametrize("slow", [False, True])
def test_a_hint_that_raises_is_shown_and_the_game_goes_on(play, monkeypatch, slow):
    d, released = play(), threading.Event()

    def broken(*_arguments, **_options):
        if slow:
            released.wait(60)
        raise MemoryError("no room")

    with monkeypatch.context() as patched:
        patched.setattr(netcore, "hint", broken)
        d.press("Hint")
        if slow:
            d.wait(lambda: d.shows("Thinking…"))
            released.set()
        d.wait(lambda: d.shows("MemoryError: no room"))
    d.press("OK")
    assert not d.shows("Thinking…")
    d.press("Hint")
    d.wait(lambda: d.screen.coach.shown_hint)


def test_a_task_that_raises_is_no_longer_busy_and_delivers_nothing(launch):
    d = launch()
    from netapp.ui.screens.tasks import Task

    task, calls = Task(), []
    task.start(lambda _cancel: 1 / 0, calls.append, lambda: calls.append("failed"))
    d.wait(lambda: d.shows("ZeroDivisionError"))
    assert (task.busy, calls) == (False, ["failed"])
