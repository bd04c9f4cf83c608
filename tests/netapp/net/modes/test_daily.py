import hashlib
from datetime import date, timedelta

import pytest

import netcore
from netapp.net.modes.days import FIRST_DAY, puzzle_of
from netapp.net.modes.puzzles import listed
from tests.netapp.boards import play_out, touch_out
from tools import make_dailies

# When the calendar grows, add its new length here. A hash that is listed never changes.
PINNED = {1099: "89ec083398c920d8"}
MONDAY = date(2027, 1, 4)


@pytest.mark.parametrize("days", PINNED)
def test_no_day_ever_changes_its_board(days):
    ids = "\n".join(puzzle_of(FIRST_DAY + timedelta(n)).id for n in range(days))
    assert hashlib.sha256(ids.encode()).hexdigest()[:16] == PINNED[days]


def test_a_day_before_the_calendar_has_the_board_of_release_1():
    assert (
        puzzle_of(date(2026, 12, 26)).id == "7x7:1293814e1d31c79ab1bcb8cd3b6177473c9a7c37e4818ac91"
    )
    assert (
        puzzle_of(date(2026, 12, 31)).id == "7x7:296867149e478154b4de99bb7c14657dc3649967794c2d489"
    )


def test_each_day_has_its_weekdays_level_and_its_par():
    rows = listed("dailies.tsv")
    levels = "easy", "medium", "medium", "hard", "hard", "expert", "master"
    assert (len({row["id"] for row in rows}), len(rows) % 7) == (len(rows), 0)
    for number, row in enumerate(rows):
        day = FIRST_DAY + timedelta(number)
        assert (row["day"], netcore.rate(row["id"]).level) == (str(day), levels[day.weekday()])
        assert (row["level"], int(row["par"])) == (
            levels[day.weekday()],
            netcore.solve(row["id"]).par,
        )
    assert len(rows) == max(PINNED), "every day is pinned"
    assert puzzle_of(date(2099, 1, 4)).level == "master", "a Sunday after the list has ended"


def test_the_tilings_and_the_shapes_change():
    boards = [puzzle_of(FIRST_DAY + timedelta(n)).board for n in range(70)]
    assert {board.tiling for board in boards} == set(netcore.TILINGS)
    assert all(one.tiling != boards[n + 1].tiling for n, one in enumerate(boards[:-1]))
    assert 20 < sum(not board.tiles.all() for board in boards) < 50


def test_the_calendar_grows_without_changing_a_day(tmp_path, monkeypatch):
    file, lines = tmp_path / "days.tsv", make_dailies.DAILIES.read_text().splitlines()[:8]
    file.write_text("\n".join(lines) + "\n")
    monkeypatch.setattr(make_dailies, "WEEK", [("easy", 4, 0)] * 7)  # a deep board takes seconds
    make_dailies.extend(file, 1)
    longer = file.read_text().splitlines()
    assert (longer[:8], len(longer), longer[-1][:10]) == (lines, 15, "2027-01-14")


def test_a_day_is_played_by_touch_and_its_result_is_shared(launch, on_day, monkeypatch):
    on_day(MONDAY - timedelta(1))
    d, shared = launch(reduced_motion=True), []
    monkeypatch.setattr(d.app.device, "share", lambda text, _title: shared.append(text) or True)
    d.press("Daily board")
    play_out(d.screen)
    d.wait(lambda: d.shows("1 day in a row"))
    on_day(MONDAY)
    d.press("Done")
    d.press("Daily board")
    assert d.screen.game.board == puzzle_of(MONDAY).id
    touch_out(d)
    d.press("Share the result")
    par = puzzle_of(MONDAY).par
    title, result, streak = shared[0].splitlines()
    assert (title, streak) == ("Net · 2027-01-04 · easy", "2 days in a row")
    assert result.startswith("★★★ 0:") and result.endswith(f" · {par} turns, par {par}")


def test_any_past_day_can_be_played_but_only_yesterday_mends_the_streak(launch, on_day):
    on_day(date(2027, 2, 2))
    d = launch(reduced_motion=True)
    d.press("Calendar")
    assert [d.button(name).enabled for name in ("2 February", "3 February")] == [True, False]
    assert not d.button("Next month").enabled
    for name in "2 February", "1 February", "Previous month", "31 January":
        d.press(name)
        if hasattr(d.screen, "game"):
            play_out(d.screen)
            d.wait(lambda: d.shows("Done"))
            late = d.shows("Solved after its day")
            d.press("Done")
            assert late == (name == "31 January")
    assert (d.shows("2 days in a row"), d.button("Previous month").enabled) == (True, False)


def test_a_streak_that_yesterday_can_save_still_shows(launch, on_day):
    on_day(MONDAY)
    d = launch(reduced_motion=True)
    d.press("Daily board")
    play_out(d.screen)
    for later, alive in (2, True), (3, False):
        on_day(MONDAY + timedelta(later))
        d.restart()
        assert d.shows("1 day in a row") == alive
        d.press("Calendar")
        assert (d.shows("Yesterday’s keeps your streak"), d.faults()) == (alive, [])


def test_before_the_calendar_begins_the_months_days_are_open_and_the_streak_goes_on(launch, on_day):
    on_day(date(2026, 12, 26))
    d = launch(reduced_motion=True)
    d.press("Calendar")
    assert d.shows("The calendar begins on 1 January")
    assert [d.button(f"{n} December").enabled for n in (1, 26, 27)] == [True, True, False]
    assert not d.button("Previous month").enabled
    for day in (date(2026, 12, 26) + timedelta(n) for n in (0, 1, 2, 5, 6)):
        d.window_event("on_minimize")
        on_day(day)
        d.window_event("on_restore")
        d.press("Play today’s board")
        play_out(d.screen)
        d.key("escape")
    assert d.shows("January 2027")
    texts = d.texts()
    figures = [texts[texts.index(name) - 1] for name in ("streak", "best streak", "days solved")]
    assert figures == ["2", "3", "5"]
