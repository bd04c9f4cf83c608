import pytest

from netapp.net.modes.chapters import chapters
from tests.netapp.boards import play_out, touch_out, turns_left


def stars_shown(driver):
    from netapp.ui.widgets.progress import Podium

    return driver.wait(lambda: driver.widgets(Podium))[0].count


def again(driver):
    driver.press("More")
    driver.press("Restart")


def open_boards(driver, title):
    return [n for n in range(1, 9) if driver.button(f"{title} {n}").enabled]


def test_stars_are_won_by_touch_and_the_best_are_kept(launch):
    d = launch(reduced_motion=True)
    d.press("Journey")
    assert d.shows("The edge 1") and d.shows("No cable may point off the board")
    touch_out(d)
    assert stars_shown(d) == 3
    again(d)
    d.screen.slot.mark_helped()
    play_out(d.screen)
    assert stars_shown(d) == 1
    d.press("Next")
    assert d.shows("The edge 2") and not d.shows("No cable may point")
    d.screen.turn(*turns_left(d.screen.game.state)[0])
    again(d)
    play_out(d.screen)
    assert (stars_shown(d), d.shows("A restart costs")) == (2, True)
    d.restart()
    d.press("Chapters")
    assert d.shows("5 of 24") and d.shows("Play The edge 3")


def test_after_the_solution_is_shown_a_board_never_gives_more_than_one_star(launch):
    d = launch(reduced_motion=True)
    for name in "Journey", "More", "Show the solution", "Show it":
        d.press(name)
    for _go in range(2):
        d.restart()
        d.app.visit("stage", chapters()["edge"][0])
        play_out(d.screen)
        assert stars_shown(d) == 1


def test_a_win_opens_two_more_boards_so_a_hard_one_can_be_passed_over(launch):
    d = launch(reduced_motion=True)
    for name in "Chapters", "The edge":
        d.press(name)
    assert open_boards(d, "The edge") == [1, 8]
    d.press("The edge 1")
    play_out(d.screen)
    d.key("escape")
    assert open_boards(d, "The edge") == [1, 2, 3, 8]


def test_an_old_hand_wins_a_chapters_last_board_and_goes_on_from_there(launch):
    d = launch(reduced_motion=True)
    for name in "Chapters", "What if?", "What if? 8":
        d.press(name)
    play_out(d.screen)
    d.wait(lambda: d.shows("The picture is yours"))
    d.press("Next: Triangles")
    assert d.shows("Triangles 1")
    d.key("escape")
    assert open_boards(d, "What if?") == [*range(1, 9)]
    d.restart()
    assert d.shows("Triangles 1")


def test_a_chapter_is_played_through_to_its_picture(launch):
    d = launch(reduced_motion=True)
    d.press("Journey")
    for _board in range(7):
        play_out(d.screen)
        d.press("Next")
    play_out(d.screen)
    assert d.shows("Chapter complete") and d.shows("Next: Step by step")
    d.key("escape")
    d.press("Chapters")
    assert d.shows("24 of 24")


def test_the_gallery_opens_at_the_chapter_that_is_due(launch):
    d = launch(reduced_motion=True)
    d.app.visit("stage", chapters()["holes"][0])
    play_out(d.screen)
    d.key("escape")
    d.press("Chapters")
    card = d.button("Holes")
    assert card.to_window(*card.center)[1] == pytest.approx(d.screen.scroller.center_y, abs=2)
