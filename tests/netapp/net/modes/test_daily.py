from datetime import date, timedelta
from io import BytesIO

import numpy as np
from PIL import Image

from netapp.net import rules
from netapp.net.modes.days import Daily
from netapp.store.saves import Saves
from tests.netapp.boards import play_out, touch_out, turns_left

MONDAY = date(2027, 1, 4)


def solve(driver, name):
    driver.press(name)
    play_out(driver.screen)
    driver.frames()


def move_to(driver, on_day, day):
    driver.window_event("on_minimize")
    on_day(day)
    driver.window_event("on_restore")


def test_either_board_keeps_the_streak_and_a_result_is_shared(launch, on_day, monkeypatch):
    on_day(MONDAY - timedelta(1))
    d, shared = launch(reduced_motion=True), []
    monkeypatch.setattr(d.app.device, "share_picture", lambda *its: shared.append(its) or True)
    solve(d, "Large daily")
    assert d.shows("1 day in a row")
    d.press("Done")
    move_to(d, on_day, MONDAY)
    d.press("Small daily")
    puzzle = Daily(MONDAY, "small").puzzle
    assert d.screen.game.board == puzzle.id
    touch_out(d)
    d.press("Share")
    ((png, name, text, _title),) = shared
    title, day, result, streak = text.splitlines()
    assert (title, day, streak) == ("Net · Small daily", "2027-01-04 · easy", "2 days in a row")
    assert result.startswith("★★★ 0:") and result.endswith(f" turns, par {puzzle.par}")
    picture = Image.open(BytesIO(png))
    assert (name, picture.size) == ("net-2027-01-04-small.png", (864, 1080))
    board = np.asarray(picture.convert("L"))[180:830]
    assert board.min() > 80 and len(np.unique(board)) > 20, "cards, and no inked cable"


def test_home_offers_yesterdays_board_while_it_would_save_the_streak(launch, on_day):
    on_day(MONDAY)
    d = launch(reduced_motion=True)
    solve(d, "Small daily")
    d.press("Done")
    move_to(d, on_day, MONDAY + timedelta(1))
    assert not d.shows("Save your streak")
    move_to(d, on_day, MONDAY + timedelta(2))
    assert d.shows("1 day in a row")
    solve(d, "Save your streak")
    assert d.shows("5 January")
    solve(d, "Today’s board")
    assert d.shows("3 days in a row")
    d.press("Done")
    assert not d.shows("Save your streak")
    d.press("Calendar")
    assert d.shows("Play today’s large board")
    d.key("escape")
    move_to(d, on_day, MONDAY + timedelta(5))
    assert not (d.shows("Save your streak") or d.shows("in a row"))


def test_past_days_finish_a_month_for_its_picture_but_mend_no_streak(launch, on_day):
    on_day(date(2027, 3, 2))
    d = launch(reduced_motion=True)
    d.press("Calendar")
    assert [d.button(name).enabled for name in ("2 March", "3 March")] == [True, False]
    assert not d.button("Next month").enabled
    d.press("Previous month")
    for day in range(1, 28):
        slot = Daily(date(2027, 2, day), "small").slot(d.app.saves)
        slot.play(solving_move(slot.game.state))
    d.screen.rebuild()
    d.frames()
    assert d.shows("Solve 1 more day to win")
    d.press("28 February")
    solve(d, "Large daily")
    assert d.shows("Solved after its day") and d.shows("This month’s picture is yours")
    d.press("Done")
    texts = d.texts()
    figures = [texts[texts.index(name) - 1] for name in ("streak", "best streak", "days solved")]
    assert (figures, d.shows("to win")) == (["0", "0", "28"], False)


def test_the_calendar_begins_on_the_first_of_december(launch, on_day):
    on_day(date(2026, 12, 30))
    d = launch()
    d.press("Calendar")
    assert (d.button("1 December").enabled, d.button("Previous month").enabled) == (True, False)


def solving_move(state):
    return ";".join(rules.turn(*turn) for turn in turns_left(state))


def test_discarding_one_go_at_a_day_keeps_another_that_came_with_an_import(store):
    saves, daily = Saves(store), Daily(MONDAY, "small")
    slot, goes = daily.slot(saves), []
    for _go in range(2):
        daily.puzzle.deal(slot, "net/small/easy")
        slot.play(rules.turn(*turns_left(slot.game.state)[0]))
        goes.append(slot.game.id)
    slot.discard(goes[1])
    assert daily.slot(saves).game.board == daily.puzzle.id
    assert saves.unfinished_ids("net/*") == [(slot.key, goes[0])]


def test_home_rolls_over_at_midnight_while_it_shows(launch, on_day):
    on_day(MONDAY)
    d = launch(reduced_motion=True)
    assert d.texts()[d.texts().index("Large") + 1] == "easy"
    on_day(MONDAY + timedelta(1))
    d.wait(lambda: d.texts()[d.texts().index("Large") + 1] == "medium")
