"""Free play, custom boards, their records, and taking a game up again."""

import threading
from dataclasses import replace

import pytest

import netcore
from netapp.net.modes.puzzles import Recipe
from tests.netapp.boards import play_out, turns_left


def opened(driver):
    driver.wait(lambda: hasattr(driver.screen, "game"))
    return driver.screen.game


def stocked(driver):
    from netapp.net.modes.dealer import STOCK

    return STOCK.read(driver.app.store) or {}


def one_turn(driver):
    driver.screen.turn(*turns_left(driver.screen.game.state)[0])


def test_a_side_gives_about_as_many_cells_on_every_tiling():
    for tiling in netcore.TILINGS:
        for side in 5, 7, 9, 11, 15, 25:
            assert 0.8 < len(Recipe.about(side, tiling).topology) / side**2 < 1.25


def test_the_sizes_that_name_the_tables_of_records_stay():
    sizes = [Recipe.about(side, tiling).size for tiling in netcore.TILINGS for side in (7, 25)]
    assert " ".join(size.split("-")[-1] for size in sizes) == (
        "7x7 25x25 7x7 23x27 5x5 18x18 4x6 16x20 6x3 19x11 3x3 10x10 4x4 13x16 4x4 13x16 3x3 9x11"
    )


@pytest.mark.parametrize(
    "nonsense",
    [{"width": 1}, {"width": "9"}, {"level": "x"}, {"tiling": "x"}, {"shape": "x"}, {"walls": 101}],
)
def test_a_stored_recipe_that_cannot_be_made_is_refused(nonsense):
    with pytest.raises(ValueError):
        Recipe.read(nonsense)


def test_the_choices_are_remembered_and_each_has_its_own_game_and_records(launch):
    d = launch(reduced_motion=True)
    for name in "Free play", "5", "medium", "Hexagons", "Play":
        d.press(name)
    first = opened(d).state.board
    assert (first.tiling, netcore.rate(first).level) == ("hexagonal", "medium")
    one_turn(d)
    d.key("escape")
    for name in "Wrap", "Play":
        d.press(name)
    assert opened(d).state.board.wrap
    play_out(d.screen)
    d.key("escape")
    d.press("Wrap")
    d.restart()
    d.press("5 × 5")
    assert opened(d).state.board == first
    d.key("escape")
    d.press("Records")
    d.press(f"{first.tiles.size} tiles · medium · wraps")
    for name in "0:00", "Delete":
        d.press(name)
    assert d.shows("No record yet")


def test_a_tall_screen_shows_an_example_of_the_choices_or_the_game_under_way(launch):
    d = launch()
    for name in "Free play", "Cubes":
        d.press(name)
    d.wait(lambda: d.screen.previewed and d.screen.previewed.board.tiling == "cube")
    assert d.screen.previewed.solved
    d.press("Play")
    opened(d)
    one_turn(d)
    state = d.screen.game.state
    d.key("escape")
    assert d.screen.previewed == state


def test_a_level_out_of_reach_is_greyed_with_its_reason_and_comes_back(launch):
    d = launch()
    for name in "Free play", "Wrap":
        d.press(name)
    assert (d.button("easy").enabled, d.shows("never easy")) == (False, True)
    for name in "Wrap", "9", "master", "5":
        d.press(name)
    assert (d.button("master").enabled, d.shows("Master: only with 64 tiles")) == (False, True)
    d.press("Play")
    assert opened(d).details["level"] != "master"
    d.key("escape")
    d.press("9")
    assert d.screen.choices.recipe.level == "master"
    d.press("Hexagons")
    assert not d.button("master").enabled
    assert sum(text.count("Master: on this tiling, only with Wrap") for text in d.texts()) == 1
    for name in "Triangles", "7":
        d.press(name)
    assert d.shows("Hard, expert, master: only with 84 tiles or more.")


def test_the_next_board_is_made_ahead_and_outlives_the_app(launch, monkeypatch):
    d = launch()
    d.press("5 × 5")
    first = opened(d).board
    (ahead,) = d.wait(lambda: stocked(d)).values()
    monkeypatch.setattr(Recipe, "make", lambda _recipe, cancel: cancel.wait(60))
    d.restart()
    d.press("5 × 5")
    d.press("New")
    assert (d.screen.game.board, stocked(d)) == (ahead.id, {})
    assert ahead.id != first


def test_making_a_board_leaves_the_screen_alive_and_can_be_cancelled(launch, monkeypatch):
    d, cancelled = launch(), threading.Event()

    def endless(_recipe, cancel):
        assert cancel.wait(60)
        cancelled.set()
        raise netcore.CancelledError

    d.press("Custom")
    monkeypatch.setattr(Recipe, "make", endless)
    d.press("Play")
    d.press("Cancel")
    d.wait(cancelled.is_set)
    d.let_pass(0.1)
    assert d.shows("Custom board")


def test_a_custom_board_is_made_to_order_and_is_continued_from_home(launch):
    d = launch()
    for name in "Custom", "Width −", "Height +", "Wrap", "Walls +", "Walls +", "medium", "Play":
        d.press(name)
    board = opened(d).state.board
    assert (board.width, board.height, board.wrap, board.walls.any()) == (12, 14, True, True)
    assert (d.shows("medium · wraps"), d.screen.game.category) == (True, "net/12x14w/medium/walls")
    one_turn(d)
    d.restart()
    d.press("Continue")
    assert opened(d).state.board == board
    d.press("New")
    d.wait(lambda: d.screen.game.state.board != board)
    assert d.screen.game.state.board.walls.any()


def test_a_tiling_and_a_shape_are_picked_from_pictures(launch):
    d = launch()
    for name in "Custom", "Walls +", "Hexagons", "Heart", "Play":
        d.press(name)
    assert ((opened(d).state.board.tiles > 0) == netcore.shape("hexagonal-13x13", "heart")).all()


def test_what_cannot_be_made_is_refused_with_the_reason(launch):
    d = launch()
    d.press("Custom")
    d.screen.recipe = replace(d.screen.recipe, width=2, height=2, wrap=True)
    d.press("Play")
    d.wait(lambda: d.shows("always has several solutions"))


def test_a_slider_sets_a_side_within_the_tilings_limit(launch):
    d = launch(size=(1280, 800))
    from netapp.ui.widgets.controls import Slider

    d.press("Custom")
    slider = d.widgets(Slider)[0]
    x, y = slider.to_window(*slider.center)
    d.drag((x, y), (x + 300, y + 5))
    assert (d.screen.recipe.width, d.shows("100")) == (100, True)
    d.press("Flowers")
    assert d.screen.recipe.width == 40


def test_continue_is_the_game_last_played_and_a_pack_goes_on_from_it(launch):
    d = launch(reduced_motion=True)
    for name in "Packs", "Starter pack", "Play board 1":
        d.wait(lambda name=name: d.shows(name))
        d.press(name)
    one_turn(d)
    d.restart()
    d.press("Journey")
    one_turn(d)
    d.key("escape")
    for name in "Unfinished games", "Board 1":
        d.press(name)
    d.restart()
    d.press("Continue")
    assert d.shows("Board 1")
    play_out(d.screen)
    d.wait(lambda: d.shows("1 of 100 solved"))
    d.press("Next")
    d.wait(lambda: d.shows("Board 2"))


@pytest.mark.parametrize("first_tile", "93")
def test_a_board_that_comes_solved_or_nearly_sets_no_best_time(launch, first_tile):
    d = launch(f"5x5:{first_tile}5c9c217e215d7489e8836376", reduced_motion=True)
    opened(d)
    play_out(d.screen)
    d.wait(lambda: d.shows("Done"))
    assert (d.shows("best"), d.shows("Perfect!")) == (False, first_tile == "3")
    assert set(d.app.records.categories()) <= {"net/brought"}
