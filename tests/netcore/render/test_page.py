import base64
import io
import json
import re
import time
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import netcore
from netcore import TILINGS, Board, Pack, Position, RequestError
from tests.system import needs

in_browser = needs("chromium", "chromedriver")
SIZES = [
    *(f"{tiling}-{'3x3' if tiling in TILINGS[:2] else '2x2'}" for tiling in TILINGS),
    *("hexagonal-3x3w", "triangular-3x3w"),
]
CORNERS = Board.parse("2x2:3c14")
HOSTILE = '</script></title><img src=x onerror="document.title=1"> R&D {{page.css}} <!--'


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from tests.netcore.render.browser import Phone

    phone = Phone(tmp_path_factory.mktemp("profile"))
    yield phone
    phone.driver.quit()


@pytest.fixture
def phone(browser):
    yield browser
    errors = browser.errors()
    browser.script("game = null; localStorage.clear()")
    browser.emulate()
    assert not errors


@pytest.fixture
def opened(phone, tmp_path):
    """Opens a page of some boards at the first, and gives its path."""

    def open_page(*boards):
        Pack(boards).save(tmp_path / "levels.html")
        phone.open(tmp_path / "levels.html", 1)
        return tmp_path / "levels.html"

    return open_page


def one(size, **options):
    return netcore.generate(size, 1, seed=1, **options)[0]


def steps_to_solve(board):
    return Position(board).quarters_to(netcore.solve(board).solution).ravel().tolist()


def tiles(phone):
    return phone.script("return game.tiles")


def locked(phone):
    return np.flatnonzero(phone.script("return game.locks")).tolist()


@in_browser
@pytest.mark.parametrize(
    ("size", "options"), [*((size, {}) for size in SIZES), ("4x4w", {"walls": 0.3, "holes": 0.1})]
)
def test_every_tiling_is_won_by_touch_at_par(phone, opened, size, options):
    board = one(size, **options)
    opened(board)
    steps, position = steps_to_solve(board), Position(board)
    half = len(steps) // 2
    phone.turn(steps[:half])
    for cell in range(half):
        position = position.turn(*board.topology.place(cell), steps[cell])
    assert tiles(phone) == position.tiles.ravel().tolist()
    lit = phone.script("return [...game.lit.keys()]")
    assert sorted(lit) == np.flatnonzero(position.lit).tolist()
    phone.turn([0] * half + steps[half:])
    par = netcore.solve(board).par
    assert phone.text("#verdict") == "Solved at par"
    assert re.fullmatch(rf"0:\d\d · {par} turns · par {par}", phone.text("#figures"))


@in_browser
@pytest.mark.parametrize("size", ["14x7", "rhombitrihexagonal-3x5", "hexagonal-8x10w"])
def test_drawing_only_what_changed_gives_the_whole_picture(phone, opened, size):
    def pixels():
        phone.wait("!board.frame")
        png = base64.b64decode(phone.script("return $('board').toDataURL().split(',')[1]"))
        return np.array(Image.open(io.BytesIO(png)).convert("RGBa"), int)

    phone.emulate(motion=True)
    opened(one(size))
    start, at, server = pixels(), phone.points(), phone.script("return game.level.server")
    for cell in (server, server + 1, 0):
        phone.tap(at[cell])
    phone.hold(at[3])
    patched = pixels()
    phone.script("board.resize()")
    assert (abs(patched - pixels()) > 100).sum() == 0  # edges may be smoothed differently
    assert (abs(patched - start) > 100).sum() > 500


@in_browser
def test_the_board_comes_back_after_the_browser_has_dropped_its_canvas(phone, opened):
    opened(CORNERS)
    phone.wait("!board.frame")
    picture = phone.script("return $('board').toDataURL()")
    phone.script(
        """$("board").getContext("2d").reset();
        $("board").dispatchEvent(new Event("contextrestored"))"""
    )
    assert phone.script("return $('board').toDataURL()") == picture


@in_browser
def test_any_solution_of_an_ambiguous_board_wins(phone, opened):
    opened(Board.parse("2x1w:22"))
    phone.turn([-1, 1])
    assert phone.text("#verdict") == "Solved"
    assert phone.text("#figures").endswith(" · 2 turns")


@in_browser
def test_a_long_press_locks_and_a_locked_tile_stays(phone, opened):
    board = one("4x4")
    opened(board)
    at = phone.points()
    phone.hold(at[0], at[1], at[2])
    phone.tap(at[1])
    assert (locked(phone), tiles(phone)) == ([0, 1, 2], board.tiles.ravel().tolist())
    phone.hold(at[1])
    phone.press("#lock")
    phone.tap(at[5])
    assert locked(phone) == [0, 2, 5]
    assert phone.text("#turns").startswith("0 turns")


@in_browser
def test_undo_redo_and_restart_outlive_a_reload(phone, opened):
    path = opened(one("4x4"))
    start = tiles(phone)
    phone.turn([1, 1])
    moved = tiles(phone)
    phone.press("#restart")
    assert tiles(phone) == start != moved
    phone.open(path, 1)
    phone.press("#undo")
    assert tiles(phone) == moved
    phone.press("#undo")
    assert phone.text("#turns").startswith("1 turn ·")
    phone.press("#redo")
    assert tiles(phone) == moved


@in_browser
def test_a_save_of_version_1_opens(phone, opened):
    path = opened(CORNERS)
    save = {"moves": [["turn", 0, 1], ["lock", 1]], "played": 2, "milliseconds": 61e3, "stars": 0}
    phone.script("localStorage.setItem(...arguments)", f"net/1/{CORNERS.id}", json.dumps(save))
    phone.open(path, 1)
    assert (tiles(phone), locked(phone)) == ([9, 12, 1, 4], [1])
    assert phone.text("#clock").startswith("1:")


@in_browser
def test_the_mouse_and_the_keys_work_as_in_the_game(phone, opened):
    board = one("4x4")
    opened(board)
    x, y = phone.points()[0]
    for button in ("left", "right", "right", "middle"):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": button, "clickCount": 1}
            phone.send("Input.dispatchMouseEvent", event)
    for code in ("ArrowUp", "ArrowUp", "KeyA", "Space", "KeyQ", "KeyE", "KeyZ", "KeyY", "KeyL"):
        phone.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": "ж"})
    cell = board.topology.cell(*board.server) - 5
    assert phone.script("return game.moves") == [
        *(["turn", 0, 1], ["turn", 0, -1], ["turn", 0, -1], ["lock", 0]),
        *(["turn", cell, 1], ["turn", cell, -1], ["turn", cell, 1], ["lock", cell]),
    ]


@in_browser
def test_the_clock_stands_before_a_move_in_a_pause_and_in_a_hidden_tab(phone, opened):
    def runs():
        before = phone.script("return game.elapsed")
        time.sleep(0.02)
        return phone.script("return game.elapsed") > before

    opened(one("4x4"))
    assert not runs()
    phone.turn([1])
    assert runs()
    phone.press("#pause")
    assert not runs()
    phone.press("#resume")
    assert runs()
    phone.script(
        """window.readings = [];
        document.addEventListener("visibilitychange", () => readings.push(game.elapsed))"""
    )
    tab = phone.driver.current_window_handle
    phone.driver.switch_to.new_window("tab")
    time.sleep(0.3)
    phone.driver.close()
    phone.driver.switch_to.window(tab)
    phone.wait("readings.length === 2")
    hidden, shown = phone.script("return readings")
    assert shown - hidden < 150  # what it ran once the tab was back
    assert runs()


@in_browser
def test_two_fingers_zoom_and_scroll_a_torus_and_turn_nothing(phone, opened):
    opened(one("9x9w"))
    before = phone.points()
    phone.drag([(150, 400), (250, 400)], [(150, 400 + 60), (250, 400 + 60)])
    assert phone.points()[40][1] - before[40][1] == pytest.approx(60, abs=20)
    assert phone.points()[80][1] < before[40][1]  # the last row has come round to the top
    phone.drag([(170, 400), (230, 400)], [(140, 400), (260, 400)])
    assert phone.script("return board.zoom") > 1.8
    phone.drag([(300, 400)], [(200, 400)], [(100, 400)])
    assert phone.script("return game.moves") == []
    phone.tap(phone.points()[40])
    assert phone.script("return game.moves") == [["turn", 40, 1]]


@in_browser
def test_a_win_cannot_be_wiped_by_a_late_tap_and_then_nothing_is_drawn(phone, opened):
    phone.emulate(motion=True)
    opened(CORNERS, one("4x4"))
    phone.send("Animation.setPlaybackRate", {"playbackRate": 0})
    phone.turn(steps_to_solve(CORNERS))
    phone.tap((60, 875))
    phone.send("Animation.setPlaybackRate", {"playbackRate": 1})
    phone.wait("!board.frame && document.getAnimations().every((a) => a.playState !== 'running')")
    assert phone.script("return game.solved")
    phone.press("#next")
    phone.wait("location.hash === '#2' && !game.solved")
    phone.press("#back")
    phone.wait("!game")
    assert phone.text("section h2 small") == "1 of 2"
    assert phone.script("return document.querySelectorAll('.solved .earned').length") == 3


@in_browser
def test_a_calendar_offers_todays_board_and_the_makers_words_stay_text(phone, tmp_path):
    section = {"name": HOSTILE, "text": HOSTILE, "count": 2, "size": "4x4"}
    words = dict.fromkeys(["title", "author", "introduction"], HOSTILE)
    recipe = {**words, "seed": 1, "first_day": date.today() - timedelta(2)}
    pack = netcore.build({**recipe, "section": [section, {**section, "name": "Other"}]})
    pack += netcore.build({**words, "section": [section]})
    pack.save(tmp_path / "a.html")
    phone.open(tmp_path / "a.html")
    assert phone.driver.title == HOSTILE
    in_sections = ".latest b", ".latest p", ".legend div", "section:last-child h2"
    for selector in ("#title", "#author", "#introduction", *in_sections):
        assert phone.text(selector).startswith(HOSTILE)
    assert phone.script("return document.images.length") == 0
    assert phone.script("return document.documentElement.scrollWidth") == 412
    assert phone.text("#start").startswith("Today: ")
    phone.press("#start")
    phone.wait("game")
    assert phone.script("return game.level.id") == pack[2].id
    assert phone.text("#kind").startswith(HOSTILE)


@in_browser
@pytest.mark.parametrize(("begun", "open_days"), [(40, 41), (-3, 1), (100, 60)])
def test_a_calendar_opens_each_board_on_its_day(phone, tmp_path, begun, open_days):
    first_day = date.today() - timedelta(begun)
    pack = netcore.build({"first_day": first_day, "section": [{"count": 60, "size": "4x4"}]})
    pack.save(tmp_path / "a.html")
    phone.open(tmp_path / "a.html")
    links = phone.script(
        """return [...document.querySelectorAll(".month a")].map(({hash, innerText, parentNode}) =>
            [hash, [innerText, [...parentNode.parentNode.children].indexOf(parentNode) % 7]])"""
    )
    days = enumerate((first_day + timedelta(later) for later in range(open_days)), 1)
    assert dict(links) == {f"#{number}": [str(day.day), day.weekday()] for number, day in days}
    phone.press(".latest a")
    phone.wait("game")
    assert phone.script("return [location.hash, $('next').hash]") == [f"#{open_days}", ""]


@in_browser
def test_a_wide_board_turns_to_fill_an_upright_screen(phone, opened):
    opened(one("12x5"))
    at = phone.points()
    assert at[1][0] == pytest.approx(at[0][0])
    assert at[1][1] - at[0][1] > 55
    phone.tap(at[1])
    for code in ("ArrowUp", "ArrowDown"):
        phone.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code})
    assert phone.script("return game.moves") == [["turn", 1, 1]]
    assert phone.script("return board.cursor - game.level.server") == 1


@in_browser
def test_a_russian_title_gives_a_russian_page_with_every_word(phone, tmp_path):
    keys = []
    for title, undo in (("Сеть", "Отменить"), ("Net", "Undo")):
        Pack([CORNERS], title=title).save(tmp_path / "a.html")
        phone.open(tmp_path / "a.html", 1)
        assert phone.text("#undo") == undo
        keys.append(phone.script("return Object.keys(WORDS)"))
    assert keys[0] == keys[1]


def test_a_page_holds_the_levels_json_and_loads_nothing(cli):
    for name in ("a.html", "a.json"):
        assert cli("generate", "hexagonal-4", "-n", 3, "--seed", 1, "-o", name).status == 0
    page = Path("a.html").read_text("utf-8")
    assert Path("a.json").read_text("utf-8") in page
    assert not re.search(r'\bsrc=| href="(?!#|data:)|url\(|\{\{', page)


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ([], "at least one board"),
        ([CORNERS, "2x1:55"], "board 2 has no solution"),
        ([one("51x50")], "at most 2,500 cells"),
        ([CORNERS] * 5001, "at most 5,000 boards"),
    ],
)
def test_what_cannot_be_played_is_refused(tmp_path, boards, cause):
    with pytest.raises(RequestError, match=cause):
        Pack(boards).save(tmp_path / "a.html")
    assert not list(tmp_path.iterdir())
