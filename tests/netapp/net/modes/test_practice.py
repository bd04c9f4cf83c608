import pytest

import netcore
from tests.netapp.boards import play_out

NAMES = [*netcore.TECHNIQUES, "what-if-2", "what-if-3"]


def set_tile(driver, cables):
    screen, tile = driver.screen, driver.screen.drill.hint.tile
    while screen.position.tiles.item(screen.position.board.topology.cell(*tile)) != cables:
        driver.tap(screen.board.point_of(tile))


def read_on(driver):
    while driver.shows("Go on"):
        driver.press("Go on")


@pytest.mark.parametrize("name", NAMES)
def test_every_wrong_position_is_told_why_and_the_right_one_is_praised(launch, name):
    d = launch(reduced_motion=True)
    d.app.visit("drill", name)
    d.frames()
    drill = d.screen.drill
    assert name.startswith(drill.technique)
    for wrong in sorted(drill.objections, key=lambda way: drill.objections[way][0] in name):
        if d.shows("Check"):
            set_tile(d, wrong)
            d.press("Check")
            assert d.shows("Not that way")
    if d.shows("Check"):
        d.press("Show me")
    read_on(d)
    d.press("Next")
    assert (d.screen.results, d.shows("2 of 5")) == ([False], True)
    set_tile(d, d.screen.drill.hint.goal)
    d.press("Check")
    assert d.shows("Correct")
    assert d.shows("comes back in at the far side") == (name == "wrap")


def test_a_round_is_scored_kept_and_leads_to_the_next_drill(launch, monkeypatch):
    from netapp.net.modes import practice

    monkeypatch.setattr(practice, "_ready", {})
    d = launch(reduced_motion=True)
    for name in "Practice", "The edge", "Show me", "Next":
        d.press(name)
    for last in "Next", "Next", "Next", "Finish":
        set_tile(d, d.screen.drill.hint.goal)
        d.key("enter")
        d.press(last)
    assert d.shows("4 of 5 right at the first try")
    waiting = d.wait(lambda: practice._ready.get("cable"), seconds=20)
    d.press("Next drill")
    assert d.shows("Follow the cable") and d.screen.drill is waiting
    d.restart()
    d.press("Practice")
    assert d.shows("4 of 5")


def test_open_tiles_can_be_tried_out_and_settled_ones_cannot(launch):
    d = launch(reduced_motion=True)
    d.app.visit("drill", "what-if")
    d.frames()
    before, drill = d.screen.position, d.screen.drill
    for cell in range(before.tiles.size):
        d.tap(d.screen.board.point_of(before.board.topology.place(cell)))
    assert ((d.screen.position.tiles == before.tiles) == before.locks).all()
    assert d.shows("Hatched tiles are settled.")
    set_tile(d, drill.hint.goal)
    d.press("Check")
    assert d.shows("Correct")


def test_the_slowest_drill_is_found_while_the_list_shows(launch, monkeypatch):
    from netapp.net.modes import practice

    monkeypatch.setattr(practice, "_ready", ready := {})
    d = launch(reduced_motion=True)
    d.press("Practice")
    waiting = d.wait(lambda: ready.get("what-if-3"))
    d.press("What if? 3 steps ahead")
    assert d.screen.drill is waiting


def test_the_technique_that_needed_hints_is_offered_after_the_game(launch):
    d = launch(reduced_motion=True)
    d.press("Journey")
    d.screen.slot.annotate(hinted=["border", "loop", "cable", "wrong-lock", "loop", "no-cable"])
    play_out(d.screen)
    d.frames()
    d.press("Practise: No loops")
    assert d.screen.drill.technique == "loop"
