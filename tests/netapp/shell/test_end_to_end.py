"""The `netapp` process, on a virtual X screen, under input from outside it."""

import pytest

import netcore
from netapp.net.rules import RULES
from tests.netapp.boards import made, turns_left
from tests.netapp.desktop import RemoteApp, virtual_screen, wait
from tests.system import needs

pytestmark = [pytest.mark.screen, needs("Xvfb", "xdotool", "openbox", "setxkbmap")]

BOARD = made(5, seed=7)
TURNS = turns_left(RULES.start(BOARD.id))
PAR = netcore.solve(BOARD).par


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    with virtual_screen(tmp_path_factory.mktemp("cache")) as environment:
        yield environment


@pytest.fixture
def start(screen, tmp_path):
    started = []

    def start_app(*arguments):
        started.append(RemoteApp(screen, tmp_path, *arguments))
        if arguments:
            wait(lambda: started[-1]["points"])
        return started[-1]

    yield start_app
    for app in started:
        if app.process.returncode is None:
            assert "Traceback" not in app.kill()


def point(app, tile):
    return app["points"][tile[1]][tile[0]]


def after_moves(app, count):
    wait(lambda: len(app["moves"]) == count)


def assert_solved_in_par(app):
    wait(lambda: app.shows("Perfect!"))
    assert app.shows(f"{PAR} turns, par {PAR}")


def test_by_touch_alone(start):
    app = start(BOARD.id)
    done = 0
    for tile, quarters in TURNS:
        x, y = point(app, tile)
        end = (x - 40, y) if quarters < 0 else (x + 3, y - 2)
        app.finger(*[("down", (x, y)), ("motion", end), ("up", end)] * abs(quarters))
        done += abs(quarters)
        if tile in (TURNS[0][0], TURNS[1][0]):
            after_moves(app, done)
            app.finger(("down", (x, y)))
            after_moves(app, done := done + 1)
            app.finger(("up", (x, y)))
    assert_solved_in_par(app)
    assert app["locks"] == 2


def test_by_mouse_alone(start):
    app = start(BOARD.id)
    for tile, quarters in TURNS:
        for _ in range(abs(quarters)):
            app.click(point(app, tile), 1 if quarters > 0 else 3)
        if tile == TURNS[0][0]:
            app.click(point(app, tile), 2)
            app.click(point(app, tile), 1)
        app.click(point(app, tile), 4)
    assert_solved_in_par(app)
    assert app["locks"] == 1


def test_by_keys_alone_from_the_first_start_under_a_russian_layout_with_caps_lock(start):
    # X's key codes name places on the keyboard, whatever is written there.
    code = {"five": 14, "q": 24, "w": 25, "e": 26, "a": 38, "s": 39, "d": 40, "caps": 66}
    app = start()
    app.run("setxkbmap", "ru")
    try:
        wait(lambda: app.shows("Your first board"))
        app.xdotool("key", code["caps"], "Escape")
        wait(lambda: app.shows("Free play"))
        app.xdotool("key", code["five"])
        wait(lambda: app.shows("Net 5 × 5"))
        board = netcore.Board.parse(app["board"])
        (x, y), keys = board.server, ""
        for (to_x, to_y), quarters in turns_left(RULES.start(board.id)):
            keys += "d" * (to_x - x) + "a" * (x - to_x) + "s" * (to_y - y) + "w" * (y - to_y)
            keys += "e" * quarters or "q"
            x, y = to_x, to_y
        app.xdotool("key", *(code[key] for key in keys))
        wait(lambda: app.shows("Perfect!"))
        assert app.shows("{0} turns, par {0}".format(netcore.solve(board).par))
    finally:
        app.xdotool("key", code["caps"])
        app.run("setxkbmap", "us")


def test_a_kill_in_mid_game_loses_nothing(start):
    app = start(BOARD.id)
    for tile, button in ((0, 0), 1), ((1, 0), 3), ((1, 0), 2), ((2, 0), 1):
        app.click(point(app, tile), button)
    after_moves(app, 4)
    app.xdotool("key", "z")
    wait(lambda: app["cursor"] == 3 and app["seconds"] >= 3)
    seconds = app["seconds"]
    assert app.kill() == ""
    app = start(BOARD.id)
    assert (app["moves"], app["cursor"]) == (["C0,0", "A1,0", "L1,0", "C2,0"], 3)
    assert (app["locks"], app["running"]) == (1, True)
    assert app["seconds"] >= seconds - 1


def test_a_long_click_locks_minimising_stops_the_clock_and_the_window_resizes(start):
    app = start(BOARD.id)
    app.click(point(app, (0, 0)))
    app.xdotool(*app.point(point(app, (1, 1))), "mousedown", 1)
    after_moves(app, 2)
    app.xdotool("mouseup", 1, "windowminimize", "--sync", app.window)
    wait(lambda: not app["running"])
    app.xdotool("windowactivate", "--sync", app.window, "windowsize", app.window, 915, 412)
    wait(lambda: app["size"] == [915, 412] and app["buttons"]["Paused"][1] == 412 // 2)
    app.click(app["buttons"]["Paused"])
    wait(lambda: app["running"] and point(app, (4, 4))[1] < 412)
    app.click(point(app, (4, 4)))
    after_moves(app, 3)
    assert app["moves"] == ["C0,0", "L1,1", "C4,4"]
    app.xdotool("key", "alt+F4")
    assert (app.process.communicate(timeout=90)[1], app.process.returncode) == ("", 0)
