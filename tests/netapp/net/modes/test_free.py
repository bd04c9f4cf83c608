"""Free play, its records, and taking a game up again."""

import threading

import pytest

import netcore
from netapp.net.modes.puzzles import Setup
from tests.netapp.boards import play_out, turns_left

UNFOLD = "Free play", "More choices"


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
            assert 0.8 < len(Setup.about((side, side), tiling).topology) / side**2 < 1.25


def test_the_sizes_that_name_the_tables_of_records_stay():
    sizes = [
        Setup.about((side, side), tiling).size for tiling in netcore.TILINGS for side in (7, 25)
    ]
    assert " ".join(size.split("-")[-1] for size in sizes) == (
        "7x7 25x25 7x7 23x27 5x5 18x18 4x6 16x20 6x3 19x11 3x3 10x10 4x4 13x16 4x4 13x16 3x3 9x11"
    )


@pytest.mark.parametrize(
    "nonsense",
    [{"width": 1}, {"width": "9"}, {"level": "x"}, {"tiling": "x"}, {"shape": "x"}, {"walls": 101}],
)
def test_a_stored_setup_that_cannot_be_made_is_refused(nonsense):
    with pytest.raises(ValueError):
        Setup.read(nonsense)


def test_the_choices_are_remembered_and_each_has_its_own_game_and_records(launch):
    d = launch(reduced_motion=True)
    for name in "Free play", "5 × 5", "medium", "Hexagons", "Play":
        d.press(name)
    first = opened(d).state.board
    assert (first.tiling, netcore.rate(first).level) == ("hexagonal", "medium")
    one_turn(d)
    d.key("escape")
    for name in "More choices", "Wrap", "Play":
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


def test_an_upright_size_stays_upright_on_every_tiling(launch):
    d = launch()
    for name in "Free play", "7 × 11":
        d.press(name)
    for tiling in "Hexagons", "Flowers", "Houses", "Squares":
        d.press(tiling)
        _left, _top, width, height = d.screen.setup.topology.bounds
        assert height > 1.2 * width
    assert d.screen.setup.size == "7x11"


def test_a_level_out_of_reach_is_greyed_with_its_reason_and_comes_back(launch):
    d = launch()
    for name in "Free play", "More choices", "Wrap":
        d.press(name)
    assert (d.button("easy").enabled, d.shows("never easy")) == (False, True)
    for name in "Wrap", "9 × 9", "master", "5 × 5":
        d.press(name)
    assert (d.button("master").enabled, d.shows("Master: only with 64 tiles")) == (False, True)
    d.press("Play")
    assert opened(d).details["level"] != "master"
    d.key("escape")
    d.press("9 × 9")
    assert d.screen.setup.in_reach().level == "master"
    d.press("Hexagons")
    assert not d.button("master").enabled
    assert sum(text.count("Master: on this tiling, only with Wrap") for text in d.texts()) == 1
    for name in "Triangles", "7 × 7":
        d.press(name)
    assert d.shows("Hard, expert, master: only with 84 tiles or more.")


def test_the_next_board_is_made_ahead_and_outlives_the_app(launch, monkeypatch):
    d = launch()
    d.press("5 × 5")
    first = opened(d).board
    (ahead,) = d.wait(lambda: stocked(d)).values()
    monkeypatch.setattr(Setup, "make", lambda _setup, cancel: cancel.wait(60))
    d.restart()
    d.press("5 × 5")
    d.press("More")
    d.press("New board")
    assert (d.screen.game.board, stocked(d)) == (ahead.id, {})
    assert ahead.id != first


def test_making_a_board_leaves_the_screen_alive_and_can_be_cancelled(launch, monkeypatch):
    d, cancelled = launch(), threading.Event()

    def endless(_setup, cancel):
        assert cancel.wait(60)
        cancelled.set()
        raise netcore.CancelledError

    monkeypatch.setattr(Setup, "make", endless)
    d.press("Free play")
    d.press("Play")
    d.press("Cancel")
    d.wait(cancelled.is_set)
    d.let_pass(0.1)
    assert d.shows("More choices")


def test_a_custom_board_is_made_to_order_and_is_continued_from_home(launch):
    d = launch()
    for name in *UNFOLD, "Width −", "Height +", "Wrap", "Walls +", "Walls +", "medium", "Play":
        d.press(name)
    board = opened(d).state.board
    assert (board.width, board.height, board.wrap, board.walls.any()) == (6, 8, True, True)
    assert (d.shows("medium · wraps"), d.screen.game.category) == (True, "net/6x8w/medium/walls")
    one_turn(d)
    d.restart()
    d.press("Continue")
    assert opened(d).state.board == board
    d.press("More")
    d.press("New board")
    d.wait(lambda: d.screen.game.state.board != board)
    assert d.screen.game.state.board.walls.any()


def test_a_tiling_and_a_shape_are_picked_from_pictures(launch):
    d = launch()
    for name in *UNFOLD, "Walls +", "Hexagons", "Heart", "Play":
        d.press(name)
    assert ((opened(d).state.board.tiles > 0) == netcore.shape("hexagonal-7x7", "heart")).all()


def test_what_cannot_be_made_is_refused_with_the_reason(launch):
    d = launch()
    for name in *UNFOLD, "Wrap", *["Width −", "Height −"] * 5, "Play":
        d.press(name)
    d.wait(lambda: d.shows("always has several solutions"))


def test_a_slider_sets_a_side_within_the_tilings_limit(launch):
    d = launch(size=(1280, 800))
    from netapp.ui.widgets.controls import Slider

    for name in UNFOLD:
        d.press(name)
    slider = d.widgets(Slider)[0]
    x, y = slider.to_window(*slider.center)
    d.drag((x, y), (x + 300, y + 5))
    assert (d.screen.setup.width, d.shows("100")) == (100, True)
    d.press("Flowers")
    assert d.screen.setup.width == 40


def test_continue_is_the_game_last_played_and_a_pack_goes_on_from_it(launch, tmp_path):
    netcore.generate("5x5", 100, seed=1).save(tmp_path / "mine.npz")
    d = launch(str(tmp_path / "mine.npz"), reduced_motion=True)
    d.wait(lambda: d.shows("Play board 1"))
    d.press("Play board 1")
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


def test_a_game_that_new_pushed_aside_is_listed_until_it_is_finished_or_discarded(launch):
    d, boards = launch(reduced_motion=True), []
    d.press("5 × 5")
    for play in one_turn, one_turn, lambda d: play_out(d.screen):
        boards.append(opened(d).board)
        play(d)
        d.key("n")
        d.wait(lambda: d.screen.game.board != boards[-1])
    d.restart()
    for name in "Unfinished games", "Discard", "Discard", "Net 5 × 5":
        d.press(name)
    assert (d.screen.game.board, d.screen.game.history.count > 0) == (boards[0], True)
    play_out(d.screen)
    d.key("escape")
    assert d.shows("Every game that you began is finished")


def test_records_have_totals_and_a_chart_of_the_recent_times(launch):
    d = launch(reduced_motion=True)
    for seconds in 100, 3600, 47:
        d.press("5 × 5")
        opened(d).clock.stop_at(seconds)
        play_out(d.screen)
        d.key("escape")
    d.press("Records")
    texts = d.texts()
    totals = [texts[texts.index(name) - 1] for name in ("boards solved", "time played")]
    assert (totals, d.shows("fastest 0:47")) == (["3", "1 h 2 min"], True)


def test_home_names_the_level_that_will_be_dealt(launch):
    d = launch()
    for name in *UNFOLD, "Wrap", "Back":
        d.press(name)
    assert d.shows("medium · squares · wraps")
