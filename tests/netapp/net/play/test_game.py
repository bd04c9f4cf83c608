"""A game from its first board to its record."""

import gc
import sqlite3
from contextlib import closing

import pytest

import netcore
from netapp.net import names
from netapp.net.board.looks import look_of
from netapp.store.database import VERSION
from netapp.store.store import FILE_NAME
from netapp.ui import theme
from tests.netapp.boards import made, play_out

SOLVED = netcore.Position(netcore.Board.parse("4x4:9d542bc88ab63634"))


def begun(launch, name="5 × 5", **options):
    d = launch(reduced_motion=True, **options)
    d.press(name)
    d.wait(lambda: hasattr(d.screen, "game"))
    d.screen.turn((0, 0), 1)
    d.frames()
    return d


def colours_in(driver, tile):
    x, y = driver.screen.board.point_of(tile)
    image, reach = driver.image(), driver.screen.viewport.scale * 0.46
    box = x - reach, image.height - y - reach, x + reach, image.height - y + reach
    seen = {colour for _, colour in image.crop(box).getcolors(1 << 16)}
    palette = look_of(driver.screen.hue)._asdict().items()
    return {name for name, rgba in palette if tuple(round(255 * v) for v in rgba[:3]) in seen}


def test_the_first_start_teaches_the_tap_the_lock_and_the_flick(launch):
    d = launch(taught=False, reduced_motion=True)
    at = d.screen.board.point_of
    assert d.shows("Tap to turn")
    d.tap(at((1, 1)))
    d.tap(at((0, 2)))
    assert (d.shows("Hold to lock"), d.shows("Keep your finger")) == (True, True)
    finger = d.finger(at((0, 2)))
    d.wait(lambda: d.shows("Flick to turn back"))
    finger.lift()
    d.tap(at((2, 2)))
    assert d.screen.game.history.cursor == 2, "a tap is not the flick that it asks for"
    d.drag(at((2, 2)), at((1, 2)))
    for tile in (0, 0), (0, 0), (2, 1):
        d.tap(at(tile))
    d.press("On to the journey")
    assert d.shows("The edge 1")
    d.restart()
    assert d.shows("Daily boards")


def test_what_is_joined_is_inked_and_faults_are_marked_as_the_setting_says(play):
    looped = SOLVED.turn(1, 3).turn(2, 3, -1).turn(0, 1, 2).turn(0, 2, 2)
    d = play(netcore.Board(looped.tiles))
    assert {"ink", "lamp"} <= colours_in(d, (3, 0))
    assert not {"ink", "lamp"} & colours_in(d, (3, 3))
    assert "red" in colours_in(d, (2, 2))

    def marked():
        return ["alarm" in colours_in(d, tile) for tile in ((1, 2), (0, 1))]

    assert marked() == [False, False]
    d.screen.play.move("L0,1;L0,2")
    assert marked() == [False, True]
    for setting, expected in ("always", True), ("off", False):
        d.app.change(faults=setting)
        d.screen.refresh()
        assert marked() == [expected] * 2


def test_a_board_that_looks_finished_says_why_it_is_not(play):
    d = play("4x3:9c941d7c1742")
    assert d.shows("Every computer is online, but the marked tiles are not joined")
    assert ["alarm" in colours_in(d, (x, 0)) for x in range(3)] == [True, True, False]


def test_a_win_glows_then_shows_the_record_and_next_deals_again(launch):
    d = launch()
    d.key("5")
    d.wait(lambda: hasattr(d.screen, "game"))
    first = d.screen.game
    d.app.toast("A tip")
    play_out(d.screen)
    assert (d.screen.play.celebrating, d.shows("A tip")) == (True, False)
    assert not first.clock.running
    d.press("Undo")
    d.key("r", "n", "z")
    assert (d.screen.game is first, first.solved, d.screen.play.menu()) == (True, True, [])
    d.wait(lambda: d.shows("A new best time"))
    assert d.shows(f"{first.par} turns, par {first.par}")
    d.choose("Restart")
    play_out(d.screen)
    d.wait(lambda: d.shows("A second go, so not ranked"))
    d.press("Next")
    d.wait(lambda: d.screen.game.board != first.board)
    d.screen.slot.mark_helped()
    play_out(d.screen)
    d.wait(lambda: d.shows("With a hint, so not ranked"))
    d.key("escape")
    d.press("Records")
    d.press(names.table_name(first.category).title)
    assert d.shows("second go")


def test_neither_new_nor_back_nor_a_turned_screen_nor_a_restart_costs_a_game(launch):
    d = begun(launch)
    d.screen.toggle_lock((1, 0))
    state = d.screen.game.state
    d.choose("New board")
    d.wait(lambda: d.screen.game.state.board != state.board)
    d.press("Undo")
    d.choose("Restart")
    assert not d.screen.game.state.position.locks.any()
    d.press("Undo")
    d.resize((915, 412))
    assert d.screen.game.state == state
    d.key("escape", "7")
    d.wait(lambda: d.shows("Net 7 × 7"))
    d.restart()
    assert d.shows("Continue")
    d.press("5 × 5")
    assert (d.screen.game.state, d.screen.game.clock.running) == (state, True)


@pytest.mark.parametrize("away", ["on_minimize", "on_hide", "android"])
def test_the_clock_stands_and_the_board_is_covered_while_the_app_is_away(launch, away):
    d = begun(launch)
    clock, board = d.screen.game.clock, d.screen.board
    finger = d.finger(board.point_of((1, 1)))
    if away == "android":
        assert d.app.dispatch("on_pause")
        d.app.dispatch("on_resume")
    else:
        d.window_event(away)
        d.window_event("on_restore")
    finger.lift()
    d.frames()
    assert (clock.running, board in d.widgets(), d.screen.game.history.count) == (False, False, 1)
    d.press("Paused")
    assert (clock.running, board in d.widgets()) == (True, True)


def test_a_game_that_is_left_alone_pauses_itself(launch):
    from netapp.ui.screens.play import IDLE_SECONDS

    d = begun(launch)
    clock = d.screen.game.clock
    clock.stop_at(8 * 3600)
    clock.start()
    d.wait(lambda: d.shows("Paused"))
    assert clock.seconds == pytest.approx(IDLE_SECONDS, abs=30)


def test_nothing_is_redrawn_while_nothing_changes(launch):
    d = begun(launch, show_clock=False)
    assert not d.shows("0:0")
    assert d.frames_drawn_in(1.2) == 0


def test_settings_take_effect_at_once_and_are_kept(launch):
    d = launch()
    d.press("Settings")
    for name in "Long press +", "Show the clock", "dark", "Русский":
        d.press(name)
    assert d.shows("Настройки")
    d.restart()
    assert (d.app.settings.hold_ms, theme.colours) == (400, theme.DARK)
    d.press("7 × 7")
    d.wait(lambda: d.shows("Сеть 7 × 7"))
    assert not d.shows("0:0")


def test_the_system_gives_the_first_language_the_theme_and_the_cut_outs(launch, monkeypatch):
    from netapp import platform

    device, left = platform.current(), []
    monkeypatch.setattr(device, "language", lambda: "ru")
    monkeypatch.setattr(device, "prefers_dark", lambda: True)
    monkeypatch.setattr(device, "insets", lambda: platform.Insets(30, 40, 0, 20))
    monkeypatch.setattr(device, "leave", lambda: left.append(True))
    d = launch(language="system", theme="system")
    view = d.app.navigator.view
    assert (d.shows("Поля дня"), theme.colours) == (True, theme.DARK)
    assert (view.x, view.y, view.right, view.top) == (30, 20, 412, 875)
    d.key("escape")
    assert left


def test_a_page_scrolls_under_a_finger_without_pressing_what_it_began_on(launch):
    d = launch(size=(360, 640))
    d.press("Settings")
    x, y = d.button("always").to_window(*d.button("always").center)
    d.drag((x, y), (x, y + 20), (x, y + 120))
    assert (d.screen.scroller.offset >= 100, d.app.settings.faults) == (True, "locked")


@pytest.mark.parametrize("notice", ["damaged-1.sqlite", "a newer Net", "cannot be saved"])
def test_the_player_is_told_of_trouble_with_the_store_and_plays_on(launch, tmp_path, notice):
    file = tmp_path / "home" / FILE_NAME
    if notice == "cannot be saved":
        file.mkdir(parents=True)
    else:
        file.parent.mkdir()
        with closing(sqlite3.connect(file)) as db:
            newer = f"PRAGMA user_version = {VERSION + 1}"
            db.execute(newer if "newer" in notice else "CREATE TABLE t (x)")
    d = launch()
    assert d.shows(notice)
    d.key("enter")
    d.press("9 × 9")
    d.wait(lambda: d.shows("Net 9 × 9"))


def test_all_is_drawn_again_after_a_phone_takes_the_graphics_context_away(launch):
    d = begun(launch, show_clock=False)
    from kivy.graphics.context import get_context

    for _screen in "the board", "home":
        before = d.image()
        gc.collect()
        get_context().reload()
        d.frames()
        assert d.image() == before
        d.key("escape")


@pytest.mark.parametrize("size", [(360, 640), (412, 915)])
def test_a_tip_that_goes_away_by_itself_leaves_the_board_where_it_is(play, size):
    d = play(made("7x7w"), size=size)
    assert d.shows("No border")
    before = d.screen.board.drawn
    for _move in range(2):
        d.key("e")
        d.let_pass(1.4)
        assert (d.shows("No border"), d.screen.board.drawn) == (False, before)
