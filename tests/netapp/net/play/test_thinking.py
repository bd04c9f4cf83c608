"""Marks, what-ifs, the check, the solution, the review and large boards, by touch."""

import numpy as np
import pytest

import netcore
from netapp.net.board import looks, scene
from netapp.net.play import review
from netapp.net.rules import RULES
from tests.netapp.boards import MASTER, WHAT_IF, made, play_out, turns_left
from tests.netapp.expert import Expert
from tests.netapp.net.play.test_controls import at, hold, moves


def flagged(driver, plane, flag):
    """The tiles that the shader is told to draw so."""
    cells = np.flatnonzero(driver.screen.board._scene[:, plane] & flag)
    return set(map(driver.screen.state.board.topology.place, cells))


def test_a_newcomer_has_no_thinking_tools_until_the_menu_shows_them(play):
    d = play(made(5, grades="easy"))
    assert not d.shows("What if")
    d.choose("Show marks and What if")
    assert d.button("What if")


def test_in_mark_mode_strokes_mark_and_nothing_else_happens(play):
    d = play(WHAT_IF)
    d.press("Marks")
    d.tap(at(d, (1, 1), dx=24))
    d.drag(at(d, (1, 1)), at(d, (1, 1), dx=-18))
    d.drag(at(d, (1, 1)), at(d, (2, 2)))  # through a corner
    d.drag(at(d, (1, 1), dx=6), at(d, (2, 2), dx=6))  # and just beside it
    d.drag(at(d, (0, 1)), at(d, (0, 1), dx=-40))  # across the border
    d.screen.controls.cursor = 0, 1
    d.key("shift+left")
    assert moves(d) == []
    for _ in range(3):
        d.drag(at(d, (1, 1), dx=15), at(d, (2, 1), dx=-15))
    d.drag(at(d, (3, 3)), at(d, (3, 4)), at(d, (4, 4)))
    assert moves(d) == ["M1,1,1", "N1,1,1", "U1,1,1", "M3,3,8", "M3,4,1"]
    assert d.screen.game.clock.running
    d.press("Marks")
    d.drag(at(d, (1, 1)), at(d, (2, 1)))
    assert (len(moves(d)), len(flagged(d, scene.MARKED_CABLES, 255))) == (5, 3)


def test_a_mark_between_two_locked_tiles_shows_only_if_they_belie_it():
    state = RULES.apply(RULES.start("4x4:9d542bc88ab63631"), "M0,0,1;N1,0,1;M0,0,8;L0,0;L1,0;L2,0")
    marks = scene.texels(state)[:3, [scene.MARKED_CABLES, scene.MARKED_GAPS]]
    assert marks.tolist() == [[8, 0], [0, 1], [0, 4]]


def test_a_what_if_looks_provisional_outlives_the_app_and_notes_what_failed(play):
    d = play(WHAT_IF)
    d.tap(at(d, (0, 0)))
    lock_button_at = tuple(d.button("Lock").pos)
    d.press("What if")
    assert tuple(d.button("Lock").pos) == lock_button_at
    d.tap(at(d, (1, 1)))
    d.tap(at(d, (2, 1)), "middle")
    d.restart(WHAT_IF.id)
    d.wait(lambda: d.shows("Go back"))
    assert flagged(d, scene.MORE_FLAGS, scene.PROVISIONAL) == {(1, 1), (2, 1)}
    assert flagged(d, scene.FLAGS, scene.SUPPOSED) == {(1, 1)}
    d.press("Go back")
    assert d.shows("Red dashes show")
    assert flagged(d, scene.MORE_FLAGS, scene.PROVISIONAL) == set()
    assert (flagged(d, scene.FAILED, 255), flagged(d, scene.FLAGS, scene.ALARM)) == (
        {(1, 1)},
        set(),
    )
    d.tap(at(d, (1, 1)))
    assert flagged(d, scene.FLAGS, scene.ALARM) == {(1, 1)}


def test_a_held_undo_repeats_and_stops_at_the_checkpoint(play):
    d = play(WHAT_IF)
    d.key("space", "i", "right", "space", "l", "down", "1", "shift+left", "f")
    assert moves(d)[1:] == ["?", "C4,3", "L4,3", "M4,4,2", "M4,4,4", "F4,4"]
    undo = d.button("Undo")
    finger = d.finger(undo.to_window(*undo.center))
    d.wait(lambda: len(moves(d)) == 2)
    d.let_pass(0.25)
    finger.lift()
    assert moves(d) == ["C3,3", "?"]
    d.press("Undo")
    assert moves(d) == ["C3,3"]


def test_point_to_turn_and_the_chores_work_by_touch(play):
    d = play("4x4:9d512bc88ab63631", point_to_turn=True, lock_on_leaving=True, tint_groups=True)
    d.drag(at(d, (3, 0)), at(d, (3, 0), dy=-90))
    d.tap(at(d, (2, 2)))
    assert moves(d) == ["C3,0", "L3,0;C2,2"]
    tints = d.screen.board._scene[:, scene.TINT].reshape(4, 4)
    position = d.screen.state.position
    assert tints[0, 0] == tints[0, 1] != 0
    assert not tints[position.lit].any()


def test_the_check_says_that_a_lock_is_wrong_and_then_goes_back_to_before_it(play):
    d = play()
    (right, steps), (wrong, _), (later, _) = turns_left(d.screen.state)[:3]
    d.screen.turn(right, steps)
    hold(d, right).lift()
    d.choose("Check my locks")
    assert (d.shows("No lock or mark is wrong"), d.screen.game.helped) == (True, True)
    d.screen.toggle_lock(wrong)
    d.screen.turn(later, 1)
    d.choose("Check my locks")
    assert d.shows("2 moves ago")
    d.press("Go back to before it")
    assert (len(moves(d)), d.screen.slot.can_redo) == (2, True)


def test_the_shown_solution_ends_the_game_with_no_record_even_past_a_wrong_lock(play):
    d = play(made("hexagonal-4x4"))
    d.screen.toggle_lock(turns_left(d.screen.state)[0][0])
    d.choose("Show the solution")
    d.press("Show it")
    d.wait(lambda: d.shows("It is not in your records"))
    assert (d.screen.game.solved, d.app.records.categories()) == (True, [])
    assert not d.shows("turns, par"), "the turns were not the player's"
    d.choose("Restart")
    play_out(d.screen)
    d.wait(lambda: d.shows("Solved!"))
    assert [record.stars for record in d.app.records.in_slots("*")] == [1]


def test_a_second_go_is_not_perfect(play):
    d = play()
    for title in "Perfect!", "Solved!":
        play_out(d.screen)
        d.wait(lambda: d.shows("Review"))
        assert d.shows(title)
        d.choose("Restart")


def test_the_review_shows_where_the_time_went_and_the_hardest_step(play):
    d = play(WHAT_IF)
    game, turns = d.screen.game, turns_left(d.screen.state)
    for turn, seconds in zip(turns, (0, 2, 92, 93), strict=False):
        game.clock.stop_at(seconds)
        d.screen.turn(*turn)
    play_out(d.screen)
    assert review.seconds_by_tile(game).most_common(1) == [(turns[2][0], 90)]
    d.frames()
    d.press("Review")
    d.wait(lambda: d.shows("The ringed one took 1:30"))
    d.press("Step on")
    assert d.shows("The hardest step")
    d.press("Step on")
    assert (d.shows("What if? 1 of"), d.faults()) == (True, [])
    d.press("Close")
    assert d.button("Review")


def test_a_large_board_has_a_map_and_keeps_its_view(play):
    board = made("hexagonal-30x30")
    d = play(board)
    d.press("Close")
    d.frames()
    assert d.screen.board.height > 750
    overview = d.screen._overview
    d.tap(overview.to_window(overview.x + 1, overview.y + 4))
    assert d.screen.viewport.shows(at(d, (0, 29)))
    d.key("plus")
    before = at(d, (3, 26)), d.screen.viewport.scale
    d.restart(board.id)
    d.wait(lambda: hasattr(d.screen, "game"))
    assert (at(d, (3, 26)), d.screen.viewport.scale) == before


def test_the_menu_shows_all_of_a_large_board_and_returns_to_the_last_tile(play):
    d = play(made(25), size=(360, 640))
    viewport, last = d.screen.viewport, (1, 23)
    d.screen.turn(last, 1)
    d.press("What if")
    d.choose("See the whole board")
    assert (viewport.shows(at(d, (0, 0))), viewport.shows(at(d, (24, 24)))) == (True, True)
    d.choose("Zoom in")
    assert (viewport.scale, viewport.shows(at(d, last)), d.faults()) == (40, True, [])


def test_an_undo_out_of_sight_is_brought_into_view(play):
    d = play(made(25))
    d.screen.turn((0, 0), 1)
    d.screen.show_tile((12, 12), centred=True)
    d.tap(at(d, (13, 12)))
    before = at(d, (12, 12))
    d.press("Undo")
    assert at(d, (12, 12)) == before
    d.press("Undo")
    assert d.screen.viewport.shows(at(d, (0, 0)))


def test_hints_and_the_hardest_step_are_shown_closely_and_the_time_on_the_whole_board(play):
    d = play(made(20, grades="medium"), size=(360, 640))
    d.draws, viewport = False, d.screen.viewport
    d.choose("See the whole board")
    d.press("Hint")
    tile = d.wait(lambda: d.screen.coach.shown_hint).tile
    assert (viewport.scale, viewport.shows(at(d, tile))) == (40, True)
    play_out(d.screen)
    d.frames()
    d.press("Review")
    d.wait(lambda: d.shows("Where the time went"))
    d.press("Step on")
    assert (d.shows("The hardest step"), viewport.scale) == (True, 40)
    d.press("Step back")
    assert not viewport.zoomed_in


def test_a_master_board_is_solved_by_touch_with_marks_and_what_ifs(play):
    d = play(MASTER)
    d.draws = False
    assert {"marked", "supposed"} <= set(Expert(d).play())
    assert (d.shows("Perfect!"), d.screen.game.helped) == (True, False)


def test_the_clock_starts_at_a_lock_and_a_restart_is_never_perfect(play):
    d = play()
    d.tap(at(d, (0, 0)), "middle")
    assert d.screen.game.clock.running
    d.choose("Restart")
    play_out(d.screen)
    d.frames()
    assert (d.shows("Solved!"), d.screen.game.history.count) == (True, d.screen.game.par)


def test_a_card_moves_no_tile_of_a_large_board(play):
    d = play(made(25))
    d.screen.show_tile((12, 12), centred=True)
    d.frames(3)
    before = at(d, (12, 12))
    d.key("c")
    assert (d.shows("All sound"), d.faults()) == (True, [])
    assert at(d, (12, 12)) == pytest.approx(before, abs=1)


def test_a_flung_board_coasts_and_the_touch_that_stops_it_turns_nothing(play):
    from netapp.ui.gestures import Fling

    d = play(made("25x25w"), reduced_motion=False)
    d.draws, board, start = False, d.screen.board, d.screen.viewport.centre[0]
    board.gesture(Fling((-1000, 0)))
    d.wait(lambda: not board.moving)
    assert d.screen.viewport.centre[0] - start == pytest.approx(300 / 40, abs=0.5)
    board.gesture(Fling((-1000, 0)))
    d.tap(board.center)
    assert (board.moving, moves(d)) == (False, [])


@pytest.mark.parametrize("size", ["7x7", "7x7w"])
def test_a_flick_of_any_length_turns_back_on_every_board_that_fits(play, size):
    d = play(made(size))
    for length in 20, 35, 50, 120:
        d.drag(at(d, (4, 4)), at(d, (4, 4), dx=-length))
    assert moves(d) == ["A4,4"] * 4


def test_two_fingers_scroll_a_torus_that_fits_and_do_not_zoom_it(play):
    d = play(made("7x7w"))
    before, scale = at(d, (3, 3)), d.screen.viewport.scale
    starts = (150, 400), (220, 410)
    fingers = [d.finger(start) for start in starts]
    for way in range(20, 101, 20):
        for finger, (x, y) in zip(fingers, starts, strict=True):
            finger.slide((x + way, y))
        d.frames(1)
    assert at(d, (3, 3)) == pytest.approx((before[0] + 100, before[1]), abs=1)
    assert (moves(d), d.screen.viewport.scale) == ([], scale)


def test_in_lock_mode_not_even_a_flick_turns_a_tile(play):
    d = play(made("25x25w"))
    d.press("Lock")
    d.drag(at(d, (12, 12)), at(d, (12, 12), dx=-25))
    assert moves(d) == []


def test_a_turn_a_lock_and_a_win_sound_unless_that_is_switched_off(play, monkeypatch):
    d, heard = play("2x1:24"), []
    monkeypatch.setattr(d.screen._sounds, "effect", heard.append)
    d.screen.toggle_lock((1, 0))
    d.app.change(sounds=False)
    d.screen.toggle_lock((1, 0))
    d.app.change(sounds=True)
    d.screen.turn((0, 0), 1)
    assert heard == ["net-lock", "net-turn", "net-win"]


def test_every_tiling_is_drawn_with_its_cables_on_their_sides_and_is_solved_by_taps(play):
    from netapp.net.play import opening

    d = play(size=(360, 640))
    d.draws = False
    for tiling in netcore.TILINGS:
        board = made(f"{tiling}-3x2", holes=0.1)
        d.app.replace(opening.board_screen(d.app, board))
        d.frames()
        for tile, steps in turns_left(d.screen.state):
            for _ in range(abs(steps)):
                d.finger(at(d, tile), "left" if steps > 0 else "right").lift()
        assert d.screen.game.solved, tiling
        d.frames(4)
        image, topology, scale = d.image().convert("L"), board.topology, d.screen.viewport.scale
        for cell in np.flatnonzero(board.tiles):
            tile = topology.place(cell)
            arms = 0.86 * scale * (topology.midpoints(cell) - topology.centres[cell])
            points = (at(d, tile, dx, -dy) for dx, dy in arms)
            inked = [image.getpixel((int(x), int(image.height - y))) > 120 for x, y in points]
            cables = d.screen.state.cables(tile)
            assert inked == [bool(cables & side) for side in topology.sides(cell)], (tiling, tile)


@pytest.mark.parametrize("tiling", ["octagonal", "cube", "triangular"])
def test_the_mark_for_no_cable_is_a_cross_and_never_a_plus(play, tiling):
    d = play(made(f"{tiling}-2x2w"), size=(800, 1000))
    for _idea in tiling, "wrap":
        d.press("Close")
    d.frames()
    topology, tile, scale = d.screen.state.board.topology, (0, 0), d.screen.viewport.scale
    d.screen.show_tile(tile, centred=True)
    for side in topology.sides(0):
        d.screen.mark(tile, side, False)
    image, pencil = d.image(), np.array(looks.look_of(d.screen.hue).mark[:3]) * 255
    for middle in d.screen.viewport.geometry.seen(topology.midpoints(0) - topology.centres[0]):
        for way, drawn in ((1, 1), True), ((-1, 1), True), ((1, 0), False), ((0, 1), False):
            dx, dy = scale * (middle + 0.07 * np.array(way))
            x, y = at(d, tile, dx, -dy)
            colour = image.getpixel((int(x), int(image.height - y)))
            assert (abs(pencil - colour).max() < 40) == drawn, (middle, way)


@pytest.mark.parametrize("size", ["octagonal-3x3", "snubsquare-3x2w", "7x7"])
def test_the_arrows_reach_every_tile_and_no_hole(play, size):
    d = play(made(size, holes=0.15))
    controls, state = d.screen.controls, d.screen.state
    reached, todo = set(), [controls.cursor]
    while todo:
        if (tile := todo.pop()) not in reached:
            reached.add(tile)
            controls.cursor = tile
            todo += [controls._beside_cursor(*way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    assert set(map(state.cell, reached)) == set(np.flatnonzero(state.board.tiles))
