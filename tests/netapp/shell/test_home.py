"""Home, and every screen of Net that it leads to."""

import pytest

from tests.netapp.boards import play_out

ROUTES = "journey", "calendar", "practice", "free", "unfinished", "records", "help"


@pytest.mark.parametrize(("language", "first"), [("ru", 0), ("en", 1)])
def test_nothing_is_cut_short_or_too_small_at_any_size(launch, monkeypatch, language, first):
    from netapp.net.modes.journey import ChapterScreen
    from tests.netapp.driver import SIZES, Driver

    monkeypatch.setattr(Driver, "draws", False)
    d = launch(language=language, reduced_motion=True)
    for route, left in ("daily", 0), ("stage", 0), ("stage", 2), ("daily", 2):
        d.app.visit(route)
        play_out(d.screen, leave=left)
        d.key("escape")
    for size in SIZES[first::2]:
        d.resize(size)
        assert d.faults() == []
        for route, *arguments in *([route] for route in ROUTES), ("drill", "two-computers"):
            d.app.visit(route, *arguments)
            assert d.faults() == [], (route, size)
            d.key("escape")
        d.app.open(ChapterScreen(d.app, "island"))
        assert d.faults() == []
        d.key("escape")
