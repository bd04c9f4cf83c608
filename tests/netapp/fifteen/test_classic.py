import threading

import pytest

from netcore import fifteen
from netcore.fifteen import Position
from tests.netapp.fifteen.playing import (
    KEYS,
    push_moves,
    shortest,
    solve_in,
    tap_cell,
    tap_moves,
    tour,
    visit,
)
from tests.netcore.fifteen.test_notation import EIGHT, MOVES, save_file

NEAR = Position.goal(4).play("R3D2LULDLU")


def opened(launch, source=NEAR.id, **settings):
    driver = launch(source, **settings)
    driver.wait(lambda: hasattr(driver.screen, "board"))
    return driver


@pytest.mark.parametrize("by", ["touch", "swipe", "keys"])
def test_a_board_is_solved_in_the_fewest_moves_and_recorded(launch, by):
    driver = launch(fifteen_size="3x3" if by == "swipe" else "4x4")
    visit(driver, "classic")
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


class TestHands:
    START = Position.parse("1 2 3 4/5 6 7 8/9 10 15 11/13 14 12 0")

    def begin(self, launch, **settings):
        driver = opened(launch, self.START.id, **settings)
        return driver, driver.screen.game, driver.screen.board.centre_of

    def test_a_tile_moves_as_it_is_pressed_and_a_slip_moves_no_other(self, launch):
        driver, game, at = self.begin(launch)
        x, y = at(14)
        edge = x - (x - at(13)[0]) / 2 + 4
        finger = driver.finger((edge, y))
        assert game.state == self.START.play("R")
        finger.slide((edge - 14, y))
        finger.lift()
        assert game.history.count == 1

    @pytest.mark.parametrize(("follows", "moves"), [("drag", "RRDDL"), ("press", "")])
    def test_the_gap_follows_a_drag(self, launch, follows, moves):
        driver, game, at = self.begin(launch, fifteen_follows=follows)
        driver.drag(at(15), at(13), at(5), at(6))
        assert game.state == self.START.play(moves)

    @pytest.mark.parametrize(("follows", "moves"), [("hover", "RD"), ("drag", "")])
    def test_the_gap_follows_a_hovering_mouse_while_the_game_runs(self, launch, follows, moves):
        from kivy.core.window import Window

        driver, game, at = self.begin(launch, fifteen_follows=follows)
        Window.mouse_pos, Window.mouse_pos = at(14), at(10)
        driver.key("p")
        Window.mouse_pos = at(9)
        assert game.state == self.START.play(moves)

    def test_a_swipe_of_the_system_from_the_edge_moves_nothing(self, launch, monkeypatch):
        from netapp import platform

        driver, game, at = self.begin(launch)
        edges = platform.current().swipe_edges()._replace(left=at(12)[0] + 5)
        monkeypatch.setattr(type(platform.current()), "swipe_edges", lambda _self: edges)
        driver.drag(at(12), at(13))
        assert game.state == self.START
        driver.tap(at(12))
        assert game.state == self.START.play("R3")


def test_a_move_that_is_undone_counts_and_so_does_its_undoing(launch):
    driver = opened(launch, reduced_motion=True)
    moves = shortest(NEAR)
    driver.wait(lambda: driver.screen.game.par)
    driver.key(*[KEYS[moves[0]], "z"] * 20, *(KEYS[move] for move in moves), frames=0)
    assert (driver.shows("Solved!"), driver.shows("Perfect!")) == (True, False)
    assert driver.app.records.table("fifteen/brought/4x4").best.moves == len(moves) + 40


def test_a_lesson_that_is_opened_over_itself_loses_no_move(launch):
    driver = launch()
    driver.draws = False
    visit(driver, "lesson")
    moves = shortest(driver.screen.game.state)
    push_moves(driver.screen, moves[0])
    driver.choose("How to play")
    driver.press("Take the lesson")
    push_moves(driver.screen, moves[1:31])
    position = driver.screen.board.position
    driver.key("escape", "escape")
    assert driver.screen.board.position == position
    driver.restart()
    visit(driver, "lesson")
    assert (driver.screen.game.state, driver.screen.game.history.count) == (position, 31)


def test_a_game_that_is_opened_over_itself_stays_helped(launch):
    from netapp.fifteen.entries import open_source

    driver = opened(launch)
    open_source(driver.app, NEAR.id)
    driver.key("h", "escape")
    solve_in(driver, 1)
    table = driver.app.records.table("fifteen/brought/4x4")
    assert (len(table.records), table.best) == (1, None)


def test_the_switch_for_sounds_in_settings_silences_fifteen(launch):
    driver, heard = opened(launch), []
    driver.screen.player.effect = heard.append
    for sounds in False, True:
        driver.app.change(sounds=sounds)
        tap_moves(driver, shortest(driver.screen.game.state)[0])
        assert len(heard) == sounds


def test_check_opens_on_the_board_in_play_and_its_solution_is_help(launch):
    driver = opened(launch)
    tap_moves(driver, "D")
    game = driver.screen.game
    driver.choose("Check a position")
    assert (driver.screen.board.position, game.helped) == (NEAR.play("D"), False)
    driver.press("Solve")
    driver.wait(lambda: driver.screen.solution)
    assert game.helped


@pytest.mark.parametrize(
    ("size", "colours", "groups"),
    [
        ("3x3", "rows", [{1, 2, 3}, {4, 5, 6}, {7, 8}]),
        ("3x3", "fringe", [{1, 2, 3, 4, 7}, {5, 6, 8}]),
        ("4x2", "fringe", [{1, 5}, {2, 6}, {3, 4, 7}]),
    ],
)
def test_tiles_are_coloured_by_row_or_by_fringe(launch, size, colours, groups):
    driver = opened(launch, fifteen.deal(size).id, fifteen_colours=colours)
    tiles = driver.screen.board.tiles
    hues = sorted({tile.look.hue for tile in tiles})
    assert [{tile.number for tile in tiles if tile.look.hue == hue} for hue in hues] == groups


def test_each_size_keeps_its_game_through_a_restart(launch):
    driver = launch()
    visit(driver, "classic")
    tap_moves(driver, shortest(driver.screen.game.state)[:3])
    position = driver.screen.game.state
    for button in ("More", "Board size", "Width +", "Height −", "OK"):
        driver.press(button)
    assert driver.shows("Fifteen 5 × 3")
    driver.restart()
    visit(driver, "classic")
    for button in ("More", "Board size", "4 × 4"):
        driver.press(button)
    assert (driver.screen.game.state, driver.screen.game.history.count) == (position, 3)
    driver.choose("New board")
    driver.press("Undo")
    assert driver.screen.game.state == position


def test_following_hints_is_a_shortest_way_and_is_not_ranked(launch):
    driver = launch()
    visit(driver, "classic")
    game, guide = driver.screen.game, driver.screen.guide
    while not game.solved:
        driver.press("Hint")
        hint = driver.wait(lambda: guide.advice)
        assert (hint.left, len(hint.moves)) == (len(shortest(game.state)), min(hint.left, 10))
        driver.press("Hint")
        tap_moves(driver, hint.moves[1:])
    assert game.history.count == game.par
    driver.wait(lambda: driver.shows("With a hint, so not ranked"))


class TestSearches:
    @pytest.fixture
    def searches(self, launch, monkeypatch):
        """Each is listed with its `cancel`, and ends when `searches.go` is set."""
        from netapp.fifteen.play import advice

        class Searches(list):
            go = threading.Event()

        def held(position, cancel, phone):
            made.append(cancel)
            while not (made.go.wait(0.005) or cancel.is_set()):
                pass
            return best_way(position, cancel, phone=phone)

        made, best_way = Searches(), advice.best_way
        monkeypatch.setattr(advice, "best_way", held)
        yield made
        made.go.set()

    def test_one_serves_the_par_and_every_hint_along_its_way(self, launch, searches):
        driver = opened(launch)
        driver.press("Hint")
        assert driver.shows("Thinking…")
        searches.go.set()
        hint = driver.wait(lambda: driver.screen.guide.advice and driver.screen.game.par)
        tap_moves(driver, driver.screen.guide.advice.moves[:2])
        driver.screen.guide.stop()
        driver.press("Hint")
        assert (driver.screen.guide.advice.left, len(searches)) == (hint - 2, 1)

    def test_a_move_calls_off_the_hints_but_not_the_pars(self, launch, searches):
        driver = opened(launch)
        tap_moves(driver, "D")
        driver.press("Hint")
        driver.wait(lambda: len(searches) == 2)
        tap_moves(driver, "U")
        assert [cancel.is_set() for cancel in searches] == [False, True]
        assert (driver.screen.guide.advice, driver.shows("Thinking…")) == (None, False)

    def test_a_short_way_is_shown_until_the_shortest_comes(self, launch, searches, monkeypatch):
        monkeypatch.setattr("netapp.fifteen.play.guide.HINT_SECONDS", 0)
        driver = opened(launch)
        driver.press("Hint")
        driver.wait(lambda: driver.shows("It may not be the shortest"))
        searches.go.set()
        driver.wait(lambda: driver.shows("Shortest way"))

    @pytest.mark.parametrize("far", ["0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1", 5])
    def test_one_that_is_out_of_reach_gives_a_short_way(self, launch, monkeypatch, far):
        from netapp.fifteen.play import advice

        monkeypatch.setattr(advice, "PATIENT_SECONDS", 0.001)
        far = fifteen.deal(far) if far == 5 else Position.parse(far)
        way = advice.best_way(far, threading.Event(), phone=True)
        assert way == fifteen.solve(far, method="short")


def test_the_lesson_names_marks_and_plays_each_stage_and_shows_where_to_park(launch):
    driver = launch()
    driver.draws = False
    visit(driver, "lesson")
    screen, said = driver.screen, {}
    while not screen.game.solved:
        lesson = driver.wait(lambda: screen.guide.advice).lesson
        assert {tile.number for tile in screen.board.tiles if tile.look.marked} == {*lesson.tiles}
        said[lesson.number, lesson.step, lesson.tiles] = driver.texts(), screen.board.marks.spots
        driver.press("Play the move")
    assert {number for number, *_rest in said} == set(range(1, 9))
    texts, spots = said[3, "park", (3, 4)]
    assert {
        "Stage 3 of 8: 3 and 4 together",
        "Now park 4 next to 3, in the ring with its number.",
    } <= set(texts)
    assert (spots, said[7, "park", (13,)][1]) == ({3: 3, 4: 7}, {13: 8, 9: 9})
    assert (screen.game.helped, driver.app.records.categories()) == (True, [])


def test_the_probe_describes_a_board_of_fifteen(launch):
    from tests.netapp.probe import describe

    driver = opened(launch)
    report = describe(driver.app)
    assert (report["board"], report["tiles"]) == (NEAR.id, NEAR.tiles)
    x, y = report["points"][NEAR.play("D").gap]
    driver.tap((x, report["size"][1] - y))
    assert describe(driver.app)["tiles"] == NEAR.play("D").tiles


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
    from netapp.ui.widgets.text import font_pixels, text_width

    visit(driver, "classic")
    tools = driver.screen.frame.tools.children
    assert len(tools) == 4
    assert [t.name for t in tools if text_width(t.name, font_pixels(13)) > t.label.width] == []
    assert driver.faults() == []


def test_a_typed_position_is_read_or_its_fault_is_named(launch):
    driver = launch()
    visit(driver, "classic")
    for button in ("More", "Check a position", "Type"):
        driver.press(button)
    driver.type("8 2 0/4 6 1/3 7")
    driver.press("OK")
    assert driver.shows("of one length, but row 3 differs")
    driver.key("escape")
    driver.press("Type")
    driver.type("8 2 0/4 6 1/3 7 5")
    driver.press("OK")
    assert driver.screen.board.position == EIGHT
    driver.press("Type")
    driver.type("1 3 4 2")
    driver.press("OK")
    assert driver.shows("Read as a 2 × 2 board, with 4 for the gap. 1 inversion")
    driver.press("Inversions")
    assert driver.shows("Here they read 1 3 2.")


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
    driver.draws = size == (360, 640)  # one size is enough to see that all can be drawn
    faults = {name: driver.faults() for name in tour(driver)}
    assert len(faults) == 42
    assert {name: found for name, found in faults.items() if found} == {}
