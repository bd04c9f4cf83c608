import pytest

import netcore
from netapp import i18n
from netapp.net.board import scene
from netapp.net.play import advice
from netapp.net.rules import RULES
from tests.netapp.boards import WHAT_IF, made, turns_left
from tests.netapp.scenes import hints_before


def ask(driver):
    driver.press("Hint")
    return driver.wait(lambda: driver.screen.coach.shown_hint)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_hint_has_its_sentences(monkeypatch, language):
    monkeypatch.setattr(i18n, "language", language)
    boards = [*netcore.generate(7, 8, seed=1, grades="hard"), made("6x6w", walls=0.3)]
    boards += [made(f"{tiling}-3x3", holes=0.1) for tiling in netcore.TILINGS]
    boards += [netcore.Board.parse("2x1w:22")]
    reasons = set()
    for board in boards:
        state = RULES.start(board.id)
        while hint := netcore.hint(state.position, teach=True):
            reasons.add(hint.reason)
            for remark in advice.hint_pages(state, hint):
                assert remark.text.endswith((".", "?"))
                assert remark.title.isascii() == (language == "en")
            state = RULES.apply(state, advice.hinted_move(state, hint))
        assert state.solved
    assert {"border", "wall", "cable", "loop", "two-computers", "what-if"} <= reasons


def test_hints_alone_solve_a_hard_board_in_par_but_not_perfectly(play):
    d = play(made(5, grades="hard"), size=(360, 640))
    d.draws = False
    while not d.screen.game.solved:
        ask(d)
        d.key("h", "h", "h")
    assert d.screen.game.history.count == d.screen.game.par
    assert (d.screen.game.helped, d.shows("Solved!"), d.shows("Perfect!")) == (True, True, False)


def test_three_taps_say_where_then_which_rule_then_the_move_which_is_turned_and_locked(play):
    d = play()
    hint, coach = ask(d), d.screen.coach
    assert d.shows("Where to look")
    assert (coach.remark.highlight.focus, coach.remark.highlight.ghosts) == ([hint.tile], {})
    d.press("Hint")
    assert d.shows("No cable points off the board")
    assert not coach.remark.highlight.ghosts
    d.press("Hint")
    assert (d.shows("Play it"), coach.remark.highlight.ghosts) == (True, {hint.tile: hint.goal})
    assert (d.screen.game.history.moves, d.faults()) == ([], [])
    assert d.button("Direction").enabled, "the card hides no button"
    d.press("Hint")
    assert (d.screen.state.cables(hint.tile), d.screen.state.locked(hint.tile)) == (hint.goal, True)


def test_the_card_is_put_away_by_its_button_and_by_back(play):
    d = play()
    for dismiss in lambda: d.press("Close"), lambda: d.key("escape"):
        ask(d)
        dismiss()
        assert (d.screen.coach.remark, d.shows("Where to look")) == (None, False)


def test_a_hint_is_not_carried_over_to_another_board(play):
    d = play("2x1:24")
    ask(d)
    d.screen.play.act(lambda: d.screen.slot.deal("2x2:3333", "any"))
    d.frames()
    assert (d.screen.coach.shown_hint, d.shows("Where to look")) == (None, False)


def test_a_wrong_lock_comes_first(play):
    d = play()
    tile, _ = turns_left(d.screen.state)[-1]
    d.screen.toggle_lock(tile)
    assert ask(d).tile == tile
    assert d.shows("locked in the wrong position")
    d.key("h")
    assert not d.screen.state.position.locks.any()


def test_a_wrong_mark_is_pointed_out_and_mended(play):
    d = play("4x4:9d542bc88ab63631")
    d.screen.mark((0, 0), 1, False)
    assert (ask(d).reason, d.shows("A wrong mark")) == ("wrong-mark", True)
    d.key("h")
    assert d.screen.state.marked((0, 0), 1) is True


def test_a_hint_that_asks_for_marks_brings_their_button_even_on_an_easy_board(play):
    d = play(made("hexagonal-5x5", grades="easy"))
    d.draws = False
    assert not d.shows("Marks")
    while not ask(d).marks:
        d.key("h", "h", "h")
    assert d.button("Marks")
    d.key("h", "h", "h")
    assert d.button("Marks"), "so that they can be rubbed out"


def test_turning_the_pages_of_a_hint_does_not_move_the_board_on_a_small_phone(play):
    d = play(WHAT_IF, size=(360, 640))
    d.screen.play.move(hints_before("what-if", d.screen.state.position))
    ask(d)
    frames = set()
    for _page in d.screen.coach.pages[1:]:
        frames.add(d.screen.viewport.frame)
        d.key("pagedown", frames=4)
    assert len(frames) == 1


def pages_for(reason, board):
    state = RULES.start(board.id)
    state = RULES.apply(state, hints_before(reason, state.position))
    return state, advice.hint_pages(
        state, netcore.hint(state.position, near=board.server, teach=True)
    )


def test_the_hint_about_two_computers_marks_those_two():
    state, pages = pages_for("two-computers", WHAT_IF)
    marked = [*pages[-1].highlight.focus, *pages[-1].highlight.reasons]
    assert [state.cables(tile).bit_count() for tile in marked] == [1, 1]


def test_the_loop_that_a_what_if_meets_is_drawn_closed():
    board = netcore.Board.parse(
        "9x9:13238c4832a3e1dc45bdecbc197a4ac34ee9a3d5ced34847bea37c2abdcdc25853e35d2485a6123a8"
    )
    state, pages = pages_for("what-if", board)
    drawn = scene.texels(state, pages[-2].highlight).reshape(9, 9, -1)
    shown = netcore.Position(board, drawn[..., scene.CABLES])
    loop = drawn[..., scene.LOOPS]
    assert (loop.any(), (loop & ~shown.loops()).any()) == (True, False)


def test_a_hint_stays_while_only_its_tile_is_turned(play):
    d = play()
    hint = ask(d)
    assert not hint.marks
    d.screen.turn(hint.tile, 1)
    assert d.screen.coach.shown_hint is hint
    d.screen.turn((hint.tile[0] - 1 if hint.tile[0] else 1, hint.tile[1]), 1)
    assert d.screen.coach.shown_hint is None


@pytest.mark.parametrize("more_taps", [0, 2])
def test_in_lock_mode_taps_on_a_hinted_tile_lock_it_only_as_it_should_lie(play, more_taps):
    d = play(tap_locks=True)
    while (hint := ask(d)).quarters == 0:
        d.key("h", "h", "h")
    d.key(*"h" * more_taps)
    for _ in range(4):
        if not d.screen.state.locked(hint.tile):
            d.tap(d.screen.board.point_of(hint.tile))
    assert (d.screen.state.locked(hint.tile), d.screen.state.cables(hint.tile)) == (True, hint.goal)


def test_a_what_if_is_shown_wave_by_wave_and_moves_nothing(play):
    d = play(WHAT_IF)
    d.screen.play.move(hints_before("what-if", d.screen.state.position))
    state, count = d.screen.state, len(advice.waves(ask(d).step))
    d.key("h", "h")
    (supposed,) = d.screen.coach.remark.highlight.ghosts
    if d.screen.coach.disguises(supposed):
        d.screen.toggle_lock(supposed)
    pictures = set()
    for number in range(1, count + 1):
        assert d.shows(f"What if? {number} of {count}")
        pictures.add(d.image().crop((0, 150, 412, 620)).tobytes())
        d.press("Step on")
    assert (len(pictures), d.screen.state) == (count, state)
    assert d.shows("ruled out")


def test_on_a_short_screen_the_board_stays_under_the_finger_that_ends_a_hint(play):
    d = play(made(7), size=(360, 640))
    usual, hint = d.screen.viewport.frame, ask(d)
    x, y = next(tile for tile in [(3, 5), (2, 5)] if tile != hint.tile)
    at = d.screen.viewport.point_of((x, y))
    for _ in range(3):
        d.tap(at)
        d.frames()
    assert (d.screen.game.history.moves, d.shows("Where to look")) == ([f"C{x},{y}"] * 3, False)
    d.wait(lambda: d.shows("turns"))
    assert (d.screen.viewport.frame, d.faults()) == (usual, [])


def test_a_computer_among_several_is_told_of_each_cross():
    state = RULES.start(made("9x9w").id)
    said = {}
    while hint := netcore.hint(state.position, teach=True):
        if hint.reason == "two-computers":
            said[int(hint.step.barred).bit_count() > 1] = advice.hint_pages(state, hint)[-1].text
        state = RULES.apply(state, advice.hinted_move(state, hint))
    assert "each cross" in said[True] and "the cross" in said[False]
