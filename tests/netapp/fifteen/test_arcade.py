import gc
import weakref

import numpy as np
import pytest

from netapp.fifteen.modes.arcade import scores
from netapp.fifteen.modes.arcade.run import Run
from netapp.fifteen.modes.arcade.saved import Phase
from netapp.fifteen.modes.arcade.scores import League
from netcore import fifteen
from tests.netapp.fifteen.playing import KEYS, shortest, spend_on_screen, surprise, tap_moves, visit


def start(driver, level=1):
    visit(driver, "arcade")
    if level > 1:
        scores.add_to_gallery(driver.app.store, level - 1)
        driver.screen.rebuild()
        driver.frames()
    for button in ["New run"] if level == 1 else ["From a level", str(level)]:
        driver.press(button)
    surprise(driver.screen.arcade, "none")
    driver.press("Start")
    return driver.screen.arcade


def run_out(driver):
    spend_on_screen(driver, driver.screen.arcade.terms.limit - 0.05)
    driver.wait(lambda: driver.shows("Time is up") or driver.shows("The run is over"))


def test_a_run_through_a_win_a_lost_life_a_restart_and_a_high_score(launch):
    driver = launch()
    run = start(driver)
    tap_moves(driver, shortest(run.position))
    assert {"Morning sail", "+1,000"} <= set(driver.texts())
    still = driver.image().tobytes()
    driver.wait(lambda: driver.image().tobytes() != still)
    score = run.standing.score
    assert score > 1000

    driver.press("Next level")
    driver.press("Start")
    run_out(driver)
    assert driver.shows("You have 2 lives left")
    driver.press("Try again")
    driver.key(*(KEYS[move] for move in shortest(run.position)[:2]))
    position = run.position

    driver.restart()
    left = run.seconds_left
    visit(driver, "arcade")
    assert driver.shows("Level 2 · 2 lives")
    driver.press("Continue")
    run = driver.screen.arcade
    assert driver.shows("Paused")
    assert (run.position, run.history.count, run.seconds_left) == (position, 2, left)
    assert run.standing.score == score
    driver.press("Paused")
    run_out(driver)
    driver.press("Try again")
    run_out(driver)

    driver.press("Enter your name")
    driver.type("[b]Ada")
    driver.press("Save")
    driver.restart()
    visit(driver, "arcade")
    assert {"[b]Ada", f"{score:,}", "New run"} <= set(driver.texts())
    driver.press("Gallery")
    driver.press("Morning sail")
    driver.wait(lambda: driver.screen.picture.easel.time > 0)


def test_pausing_or_hiding_covers_the_board_and_stops_the_countdown_and_the_music(launch):
    driver = launch()
    run, screen = start(driver), driver.screen
    driver.wait(lambda: "stroll" in screen.player.sounds)
    music = screen.player.sounds["stroll"]
    assert music.length == pytest.approx(33.1, abs=0.1)
    for pause in (lambda: driver.key("p"), lambda: driver.window_event("on_minimize")):
        assert (run.clock.running, music.state) == (True, "play")
        pause()
        driver.window_event("on_restore")
        driver.key("up", "down", "left")
        assert screen.board not in driver.widgets()
        assert (run.clock.running, music.state, run.history.count) == (False, "stop", 0)
        driver.press("Paused")


def test_music_has_a_switch_and_the_one_for_sounds_silences_all(launch, monkeypatch):
    driver = launch()
    run, heard = start(driver), []
    monkeypatch.setattr(driver.screen.player, "effect", heard.append)
    flips = [("Music", None, 1), ("Sounds", None, 1), ("Music", None, 1), ("Sounds", "stroll", 2)]
    for switch, tune, effects in flips:
        for button in ("More", "Settings", switch):
            driver.press(button)
        driver.key("escape")
        tap_moves(driver, shortest(run.position)[0])
        assert (driver.screen.player.tune, len(heard)) == (tune, effects)


def test_a_computer_that_slept_costs_no_life(launch):
    driver = launch()
    run = start(driver)
    run.clock.stop_at(8 * 3600)
    run.clock.start()
    driver.wait(lambda: driver.shows("Paused"))
    assert (run.standing.lives, run.phase) == (3, Phase.PLAYING)
    assert run.seconds_left > 30


def test_the_coach_asks_first_and_makes_it_a_practice_run(launch):
    driver = launch()
    run = start(driver)
    driver.press("Coach")
    driver.press("Not now")
    assert run.ranked
    driver.press("Coach")
    driver.press("Call")
    driver.wait(lambda: driver.shows("Stage "))
    driver.press("Play the move")
    assert (run.history.count, Run.load(driver.app.saves).ranked) == (1, False)
    assert driver.shows("practice")
    driver.press("Undo")
    assert (run.position, run.history.count) == (run.history.start, 2)


def test_the_switches_shape_the_next_run_and_a_run_can_be_ended(launch):
    driver = launch()
    visit(driver, "arcade")
    for button in ("Hard", "Immortal", "New run", "Start"):
        driver.press(button)
    assert driver.shows("arcade · hard · immortal")
    spend_on_screen(driver, 44.9)
    driver.wait(lambda: driver.shows("an immortal plays on"))
    tap_moves(driver, shortest(driver.screen.arcade.position))
    for button in ("Back", "End the run", "End it", "Enter your name", "Save"):
        driver.press(button)
    assert (driver.shows("A mock table of winners"), driver.shows("Player")) == (True, True)
    assert scores.table(driver.app.store, League.HARD) == []


def test_fog_comes_unannounced_and_hides_all_but_the_tiles_beside_the_gap(launch):
    driver = launch()
    run = start(driver, 3)
    surprise(run, "fog", 16, 20)
    for seconds, foggy in (15.9, False), (20, False), (16, True):
        run.clock.stop_at(seconds)
        driver.screen.refresh()
        assert driver.shows("Fog") == any(t.look.blank for t in driver.screen.board.tiles) == foggy
    clear = [tile.cell for tile in driver.screen.board.tiles if not tile.look.blank]
    assert len(clear) >= 2
    assert all(len(run.position.moves_to(cell)) == 1 for cell in clear)


def test_only_levels_that_were_reached_can_be_continued_from(launch):
    driver = launch()
    run = start(driver, 4)
    assert (run.standing.level, run.ranked, driver.shows("practice")) == (4, False, True)
    surprise(run, "life", until=40)
    spend_on_screen(driver, 4.9)
    driver.wait(lambda: run.gift_tile)
    run.clock.stop_at(7)
    driver.screen.refresh()
    assert driver.shows(f"Bring {run.gift_tile} home in 0:33 to win a life")
    for button in ("Back", "End the run", "End it", "From a level"):
        driver.press(button)
    assert [driver.button(str(level)).enabled for level in (1, 4, 5)] == [True, True, False]


def test_the_last_seconds_are_red_and_hurried_until_more_are_won(launch):
    from netapp.ui import theme

    driver = launch()
    run, screen = start(driver, 5), driver.screen
    surprise(run, "time", until=60)

    def alarm():
        red = screen.time_bar.left.colour.rgba == pytest.approx(theme.colours.server)
        return red, screen.player.tune

    assert alarm() == (False, "hopscotch")
    spend_on_screen(driver, run.terms.limit - 10.01)
    driver.wait(lambda: alarm() == (True, "hopscotch-hurried"))
    for move in fifteen.solve(run.position, method="ahrens").moves:
        if not run.terms.gift_taken:
            screen.push(run.position.play(move).gap)
    assert (driver.shows("10 seconds won!"), screen.player.tune) == (True, "hopscotch")


def test_a_screen_that_is_gone_lets_go_of_its_picture(launch):
    driver = launch()
    start(driver)
    board = weakref.ref(driver.screen.board)
    driver.press("Back")
    gc.collect()
    assert board() is None


def test_the_twelve_pictures_differ_and_each_moves(launch):
    launch()
    from netapp.fifteen.board.pictures.easel import Easel, scene_of, title_of

    def pixels(easel):
        easel.fbo.draw()
        return np.frombuffer(easel.fbo.pixels, np.uint32)

    stills = []
    for level in range(1, 13):
        easel = Easel(scene_of(level), 64)
        stills.append(pixels(easel))
        easel.advance(0)
        assert np.mean(pixels(easel) != stills[-1]) < 0.002, "it jumps as it comes alive"
        easel.advance(0.9)
        assert np.mean(pixels(easel) != stills[-1]) > 0.02
    assert len({still.tobytes() for still in stills}) == 12
    assert len({title_of(level) for level in range(1, 13)}) == 12


def test_news_leaves_the_board_where_it_is(launch):
    driver = launch(size=(360, 640))
    run = start(driver)
    driver.app.change(language="ru")
    driver.frames()
    before = driver.screen.board.y
    surprise(run, "time", until=50)
    spend_on_screen(driver, 12)
    driver.wait(lambda: run.gift_tile)
    assert driver.screen.board.y == before
