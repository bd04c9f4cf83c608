import threading

import pytest

from netapp.fifteen import advice
from netcore import fifteen
from netcore.fifteen import Position
from tests.app.fifteen.playing import KEYS, shortest, tap_cell, tap_moves, tour
from tests.fifteen.test_notation import EIGHT, MOVES, save_file

NEAR = Position.goal(4).play("R3D2LULDLU")


def opened(launch, source=NEAR.id, **settings):
    driver = launch(source, **settings)
    driver.wait(lambda: hasattr(driver.screen, "board"))
    return driver


@pytest.mark.parametrize("by", ["touch", "swipe", "keys"])
def test_a_board_is_solved_in_the_fewest_moves_and_recorded(launch, by):
    driver = launch(fifteen_size="3x3" if by == "swipe" else "4x4")
    driver.press("Classic")
    game, board = driver.screen.game, driver.screen.board
    moves = shortest(game.state)
    assert driver.wait(lambda: game.par) == len(moves)
    for move in moves:
        if by == "touch":
            tap_moves(driver, move)
        elif by == "swipe":
            driver.drag(board.centre_of(game.state.play(move).gap), board.centre_of(game.state.gap))
        else:
            driver.key(KEYS[move])
    driver.wait(lambda: driver.shows("Perfect!"))
    best = driver.app.records.table(game.category).best
    assert (best.moves, best.par) == (len(moves), len(moves))
    driver.press("Next")
    assert not driver.screen.game.solved


def test_what_slides_and_what_does_not(launch):
    start = Position.parse("1 2 3 4/5 6 7 8/9 10 15 11/13 14 12 0")
    driver = opened(launch, start.id)
    game, at = driver.screen.game, driver.screen.board.centre_of
    tap_cell(driver, 5)
    driver.drag(at(13), at(12))
    driver.tap(at(13), "right")
    driver.key("up", "left")
    assert game.state == start
    tap_cell(driver, 12)
    assert (game.state, game.history.count) == (start.play("R3"), 3)
    driver.key("s", "a")
    assert game.state == start.play("R3DL")
    driver.key("z", "z", "z")
    thumbs = [driver.finger(at(14)), driver.finger(at(10))]
    for thumb in thumbs:
        thumb.lift()
    assert game.state == start.play("RD")


def test_each_size_keeps_its_game_through_a_restart(launch):
    driver = launch()
    driver.press("Classic")
    tap_moves(driver, shortest(driver.screen.game.state)[:3])
    position = driver.screen.game.state
    for button in ("More", "Board size", "Width +", "Height −", "OK"):
        driver.press(button)
    assert driver.shows("Fifteen 5 × 3")
    driver.restart()
    for button in ("Classic", "More", "Board size", "4 × 4"):
        driver.press(button)
    assert (driver.screen.game.state, driver.screen.game.history.count) == (position, 3)
    driver.press("New")
    driver.press("Undo")
    assert driver.screen.game.state == position


def test_following_hints_is_a_shortest_way_and_is_not_ranked(launch):
    driver = launch()
    driver.press("Classic")
    game, guide = driver.screen.game, driver.screen.guide
    while not game.solved:
        driver.press("Hint")
        hint = driver.wait(lambda: guide.advice)
        assert (hint.left, len(hint.moves)) == (len(shortest(game.state)), min(hint.left, 10))
        driver.press("Hint")
        tap_moves(driver, hint.moves[1:])
    assert game.history.count == game.par
    driver.wait(lambda: driver.shows("With a hint, so not ranked"))


def test_the_game_goes_on_while_a_hint_is_sought_and_a_move_calls_it_off(launch, monkeypatch):
    driver = opened(launch)
    began, ended = threading.Event(), threading.Event()

    def endless(position, cancel, phone):
        began.set()
        cancel.wait()
        ended.set()
        return advice.Advice(position, "U")

    monkeypatch.setattr(advice, "hint", endless)
    driver.press("Hint")
    driver.wait(began.is_set)
    assert driver.shows("Thinking…")
    tap_moves(driver, "D")
    driver.wait(ended.is_set)
    assert (driver.screen.guide.advice, driver.shows("Thinking…")) == (None, False)


def test_a_search_that_takes_too_long_gives_way_to_ahrens(monkeypatch):
    monkeypatch.setattr(advice, "PATIENT_SECONDS", 0.001)
    far = Position.parse("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1")
    way = advice.best_way(far, threading.Event(), phone=True)
    assert (way.shortest, far.play(way.moves).solved) == (False, True)


def test_the_coach_names_marks_and_plays_each_stage(launch):
    start = fifteen.deal(seed=1)
    driver = opened(launch, start.id)
    screen = driver.screen
    driver.press("Coach")
    for number, stage in enumerate(fifteen.stages(start), 1):
        for _ in stage.moves:
            driver.wait(lambda: screen.guide.advice)
            assert driver.shows(f"Stage {number} of 8")
            assert {tile.number for tile in screen.board.tiles if tile.look.marked} == {
                *stage.tiles
            }
            driver.press("Play the move")
    assert (screen.game.solved, screen.game.helped) == (True, True)
    assert driver.app.records.categories() == ["fifteen/brought"]


def test_a_save_file_opens_with_its_history(launch, tmp_path):
    (tmp_path / "game.sav").write_text(save_file(MOVES, 3))
    driver = opened(launch, str(tmp_path / "game.sav"))
    assert driver.screen.game.state == EIGHT.play("R2U2")
    driver.press("Redo")
    driver.restart(str(tmp_path / "game.sav"))
    driver.wait(lambda: hasattr(driver.screen, "board"))
    assert driver.screen.game.state == EIGHT.play("R2U2L")


def test_checking_a_position_by_swaps_and_stepping_through_its_solution(launch):
    driver = opened(launch, "4x4:1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0")
    assert driver.shows("It cannot be solved")
    assert not driver.button("Solve").enabled
    driver.press("Inversions")
    assert driver.shows("15 before 14")
    driver.press("OK")
    tap_cell(driver, 10)
    tap_cell(driver, 11)
    assert driver.shows("2 inversions: an even number")
    start = driver.screen.position
    driver.press("Solve")
    driver.wait(lambda: driver.shows(f"Shortest way: {len(shortest(start))} moves"))
    while driver.button("Next").enabled:
        driver.press("Next")
    assert driver.screen.board.position.solved
    driver.press("Play it")
    assert (driver.screen.game.state, driver.screen.game.helped) == (start, True)


def test_the_tools_keep_their_names_at_full_size_on_a_small_phone(launch):
    driver = launch(size=(360, 640), language="ru")
    from netapp.widgets.text import font_pixels, text_width

    driver.press("Классика")
    tools = driver.screen.frame.tools.children
    assert len(tools) == 6
    assert [t.name for t in tools if text_width(t.name, font_pixels(13)) > t.label.width] == []
    assert driver.faults() == []


def test_a_typed_position_is_read_or_its_fault_is_named(launch):
    driver = launch()
    for button in ("Classic", "More", "Check a position", "Type"):
        driver.press(button)
    driver.type("8 2 0/4 6 1/3 7")
    driver.press("OK")
    assert driver.shows("row 3 has 2, but row 1 has 3")
    driver.key("escape")
    driver.press("Type")
    driver.type("8 2 0/4 6 1/3 7 5")
    driver.press("OK")
    assert driver.screen.board.position == EIGHT


@pytest.mark.parametrize(
    ("size", "language", "theme"),
    [
        ((360, 640), "ru", "dark"),
        ((412, 915), "en", "dark"),
        ((915, 412), "ru", "light"),
        ((1280, 800), "en", "light"),
    ],
)
def test_nothing_is_clipped_or_overlapping_on_any_screen(launch, size, language, theme):
    driver = launch(size=size, language=language, theme=theme, reduced_motion=True)
    faults = {name: driver.faults() for name in tour(driver)}
    assert len(faults) == 24
    assert {name: found for name, found in faults.items() if found} == {}
