"""Each control, through the window's own dispatch of touches and keys."""

import pytest

import netcore
from tests.netapp.boards import made, turns_left

TILE = 1, 1


def moves(driver):
    history = driver.screen.game.history
    return history.moves[: history.cursor]


def at(driver, tile=TILE, dx=0, dy=0):
    x, y = driver.screen.board.point_of(tile)
    return x + dx, y + dy


def hold(driver, tile=TILE):
    finger, count = driver.finger(at(driver, tile)), len(moves(driver))
    driver.wait(lambda: len(moves(driver)) > count)
    return finger


def test_taps_flicks_and_the_three_buttons(play):
    d = play()
    d.tap(at(d))
    d.drag(at(d), at(d, dx=5, dy=-5))
    d.drag(at(d), at(d, dx=-60))
    d.drag(at(d), at(d, dy=60))
    d.drag(at(d), at(d, dy=-60))
    for button in "left", "right", "scrollup", "scrolldown", "middle":
        d.tap(at(d), button)
    assert moves(d) == ["C1,1", "C1,1", "A1,1", "F1,1", "C1,1", "A1,1", "L1,1"]
    assert d.screen.game.history.count == 1, "one run of turns counts as its shortest equivalent"


def test_fast_taps_all_count_while_a_tile_is_still_turning(play):
    d = play(reduced_motion=False)
    for _ in range(7):
        d.finger(at(d)).lift()
    assert d.screen.board.moving
    assert moves(d) == ["C1,1"] * 7


def test_a_long_press_locks_while_down_and_a_drag_locks_more(play, monkeypatch):
    d, buzzes = play(), []
    monkeypatch.setattr(d.app.device, "vibrate", lambda: buzzes.append(1))
    d.tap(at(d, (2, 1)), "middle")
    finger = hold(d)
    finger.slide(at(d, (4, 1)))
    finger.slide(at(d))
    finger.lift()
    assert moves(d) == ["L2,1", "L1,1", "L3,1", "L4,1"]
    assert len(buzzes) == 3
    d.tap(at(d))
    assert len(moves(d)) == 4, "a locked tile does not turn"
    hold(d).lift()
    assert not d.screen.game.state.position.locks[1, 1]
    assert d.screen.game.clock.running, "a lock starts the clock"


def test_a_second_finger_cancels_the_tap_and_the_lock(play):
    d = play(hold_ms=200)
    fingers = d.finger(at(d)), d.finger(at(d, (3, 3)))
    d.let_pass(0.3)
    for finger in fingers:
        finger.lift()
    assert moves(d) == []


def test_a_setting_reverses_the_tap_and_a_button_makes_it_lock(play):
    d = play(tap_clockwise=False)
    d.tap(at(d))
    d.tap(at(d), "right")
    d.press("Lock")
    d.drag(at(d), at(d, (3, 1)))
    d.drag(at(d), at(d, dx=-20))
    d.tap(at(d, (0, 0)))
    assert moves(d) == ["A1,1", "C1,1", "L1,1", "L2,1", "L3,1", "L1,1", "L0,0"]


def test_a_new_board_and_a_new_start_of_the_game_are_in_turn_mode(play):
    d = play()
    d.press("Lock")
    d.screen.play.act(lambda: d.screen.slot.deal(made(5, seed=2).id, "any"))
    d.frames()
    d.tap(at(d))
    assert moves(d) == ["C1,1"]
    d.press("Lock")
    d.restart(made(5, seed=3).id)
    d.wait(lambda: hasattr(d.screen, "game"))
    d.tap(at(d))
    assert moves(d) == ["C1,1"]


def test_every_key(play):
    d = play()
    d.key("space", "w", "enter", "a", "e", "s", "q", "d", "shift+space", "up", "up", "up", "l")
    played = ["C2,2", "C2,1", "C1,1", "A1,2", "A2,2", "L2,0"]
    assert moves(d) == played
    d.key("z", "ctrl+z", "y")
    assert moves(d) == played[:-1]
    d.key("ctrl+shift+z", "r")
    assert moves(d) == [*played, "restart"]
    d.key("p", "e", "z", "h")
    assert d.shows("Paused")
    assert (moves(d)[-1], d.screen.game.helped) == ("restart", False)
    d.key("p", "f1", "escape")
    assert d.shows("Daily boards")
    d.key("escape")
    assert d.shows("Daily boards")


def test_buttons_can_be_reached_by_keys(launch):
    d = launch()
    d.key(*["tab"] * 4, "enter")  # past Records, How to play and Settings
    assert (d.shows("Daily board"), type(d.screen).__name__) == (True, "Calendar")


@pytest.mark.parametrize("size", ["25x25w", "30x30"])
def test_a_drag_pans_and_a_pinch_zooms_and_neither_turns(play, size):
    d = play(made(size))
    tile, viewport = d.screen.controls.cursor, d.screen.viewport
    d.screen.show_tile(tile, centred=True)
    before, scale = at(d, tile), viewport.scale
    d.drag(before, at(d, tile, dx=-40), at(d, tile, dx=-100, dy=30))
    assert at(d, tile) == pytest.approx((before[0] - 100, before[1] + 30), abs=1)
    fingers = d.finger(at(d, tile)), d.finger(at(d, tile, dx=100))
    fingers[1].slide(at(d, tile, dx=150))
    for finger in fingers:
        finger.lift()
    assert viewport.scale == pytest.approx(1.5 * scale)
    d.tap(at(d, tile), "scrollup")
    assert viewport.scale == pytest.approx(1.2 * scale)
    assert moves(d) == []
    d.let_pass(0.4)  # or the flick would be more of the pan
    d.drag(at(d, tile), at(d, tile, dx=-30))
    assert moves(d) == ["A{},{}".format(*tile)]


def test_the_menu_finds_the_last_wrong_tile_of_a_huge_board(play):
    board = made(100)
    nearly = netcore.Position(board, netcore.solve(board).solution).turn(3, 96)
    d = play(netcore.Board(nearly.tiles))
    for _ in range(4):
        d.choose("Find a loose end")
        assert d.screen.game.state.position.loose_ends[d.screen.controls.cursor[::-1]]
    for tile, quarters in turns_left(d.screen.game.state):
        for _ in range(quarters % 4):
            d.tap(at(d, tile))
    assert d.shows("Perfect!")


@pytest.mark.parametrize("phone", [True, False])
def test_a_finger_on_tiny_tiles_zooms_in_where_a_mouse_turns_one(play, monkeypatch, phone):
    d = play(made(25), size=(360, 640))
    monkeypatch.setattr(d.app.device, "is_phone", phone)
    d.choose("See the whole board")
    d.tap(d.screen.viewport.point_of((20, 3)))
    d.frames()
    viewport = d.screen.viewport
    assert (len(moves(d)), viewport.too_small) == ((0, False) if phone else (1, True))
    assert viewport.shows(viewport.point_of((20, 3)))
