"""Practice in looking ahead, and a system of one's own."""

from statistics import fmean

import pytest

from netcore import fifteen
from netcore.fifteen import System
from tests.netapp.fifteen.playing import KEYS, shortest, tap_cell, tap_moves, visit


def hidden(driver):
    return {tile.look.blank for tile in driver.screen.board.tiles}


def test_numbers_are_hidden_at_the_first_move_and_the_distance_grows_to_twelve(launch):
    driver = launch()
    driver.draws = False
    visit(driver, "ahead")
    for distance in [*range(4, 13), 12]:
        moves = shortest(driver.screen.board.position)
        assert (len(moves), hidden(driver)) == (distance, {False})
        tap_moves(driver, moves[0])
        assert (hidden(driver), driver.shows("from memory")) == ({True}, True)
        driver.key(*(KEYS[move] for move in moves[1:]))
        assert driver.shows(f"your best: {distance}")
        driver.press("Next")
    assert driver.app.records.categories() == []


def test_a_miss_shows_the_numbers_and_a_restart_of_the_app_does_not(launch):
    driver = launch()
    visit(driver, "ahead")
    tap_moves(driver, shortest(driver.screen.board.position))
    driver.key("space")
    start = driver.screen.board.position
    tap_moves(driver, shortest(start)[0])
    driver.restart()
    visit(driver, "ahead")
    driver.key("space")
    assert (hidden(driver), driver.shows("1 / 5")) == ({True}, True)
    there = driver.screen.board.position.gap
    for cell in [start.gap, there] * 3:
        tap_cell(driver, cell)
    assert (hidden(driver), driver.shows("5 / 5"), driver.shows("Not this")) == (
        {False},
        True,
        True,
    )
    driver.press("Next")
    assert len(shortest(driver.screen.board.position)) == 4


def test_a_system_is_tapped_in_measured_kept_shared_and_taught(launch, monkeypatch):
    driver, shared = launch(fifteen_size="3x3"), []
    driver.draws = False
    visit(driver, "system")
    for tile in 1, 2:
        tap_cell(driver, tile - 1)
    assert driver.shows("Stage 1 walls in the home of 3")
    assert not driver.button("Coach").enabled
    tap_cell(driver, 2)
    driver.press("End stage")
    for tile in 4, 5, 5, 7:
        tap_cell(driver, tile - 1)

    driver.restart()
    monkeypatch.setattr(driver.app.device, "share", lambda text, _title: shared.append(text))
    visit(driver, "system")
    deals = fifteen.deal_many(3, 1000, seed=1)
    for system in "1 2 3 / 4 7", System.ahrens(3):
        mean = fmean(len(fifteen.solve(deal, system=system).moves) for deal in deals)
        driver.wait(lambda mean=mean: f"{mean:.1f}" in driver.texts())
    driver.press("Share")
    assert shared == ["1 2 3 / 4 7"]

    driver.press("Coach")
    screen, stages = driver.screen, []
    while not screen.game.solved:
        stages.append(driver.wait(lambda: screen.guide.advice).lesson.stage.tiles)
        driver.key("enter")
    assert list(dict.fromkeys(stages)) == [(1, 2, 3), (4, 7), (5, 6, 8)]
    driver.key("space")
    assert driver.wait(lambda: screen.guide.advice).lesson.stages == 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 / 2 / 3", "Stage 3 walls in the home of 4"),
        ("1 2 3 4", "Stage 2 is too large to search"),
        ("1 / 16", "tiles 1 to 15, and no 16"),
        ("1 / 1", "Tile 1 is named twice"),
        ("first the corners", "Write only numbers"),
    ],
)
def test_a_pasted_system_is_refused_with_the_reason_or_can_be_undone(
    launch, monkeypatch, text, reason
):
    driver, pasted = launch(), ["1 2 3 4 / 5 6 7 8 / 9 13\r\n", text]
    monkeypatch.setattr(driver.app.device, "paste", pasted.pop)
    visit(driver, "system")
    driver.choose("Start from Ahrens' method")
    driver.choose("Type or paste a system")
    driver.press("Paste")
    assert driver.shows(reason)
    driver.press("Paste")
    assert str(driver.screen.system) == "1 2 3 4 / 5 6 7 8 / 9 13"
    driver.press("Undo")
    assert driver.screen.system == System.ahrens()


@pytest.mark.parametrize("size", ["3x3", "4x4"])
def test_the_published_mean_of_shortest_ways_is_that_of_our_deals(launch, size):
    from netapp.fifteen.modes.system import SHORTEST

    lengths = [len(shortest(deal)) for deal in fifteen.deal_many(size, 100, seed=1)]
    assert fmean(lengths) == pytest.approx(SHORTEST[size], abs=1.2)


def test_no_stage_is_no_system_and_the_size_last_edited_opens_again(launch):
    driver = launch(fifteen_size="3x3")
    visit(driver, "system")
    assert (driver.screen.system, driver.shows("Tap the tiles of stage 1")) == (None, True)
    driver.choose("A system for 4 × 4")
    tap_cell(driver, 0)
    driver.restart()
    visit(driver, "system")
    assert (driver.screen.size, driver.screen.stages) == ("4x4", [[1]])
