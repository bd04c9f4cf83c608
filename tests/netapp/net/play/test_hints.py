import pytest

import netcore
from netapp import i18n
from netapp.net.board import scene
from netapp.net.board.geometry import geometry_of
from netapp.net.play import advice
from netapp.net.play.reasons import Reasoning
from netapp.net.rules import RULES, NetState
from tests.netapp.boards import LOOP, WHAT_IF, made, play_out, turns_left
from tests.netapp.scenes import hints_before

TWO_LOOPS = "9x9:c59c18c348cd71c7b62e1ec39384d2b362e22d319e9d647ee7e685271b2986d1b6a3de6a25c634321"
GREEN_CROSS = "7x7:49448c1c7dbdd6419b52ace37d3ac79a2254ed3cb78924c44"
DRAWN_AS = {
    "ringed": "focus",
    "amber": "reasons",
    "dotted": "narrowed",
    "dashed": "alarm",
    "striped": "loop",
    "red cross": "barred",
    "green disc": "cables",
    "green cross": "gaps",
    "blue": "ghosts",
    "like this": "ghosts",
}


def ask(driver):
    driver.press("Hint")
    return driver.wait(lambda: driver.screen.coach.shown_hint)


def all_hints(board):
    """Each hint that solves the board, with the state that it is given in."""
    state = RULES.start(board.id)
    while hint := netcore.hint(state.position):
        yield state, hint
        after = RULES.apply(state, advice.hinted_move(state, hint))
        assert state.cables(hint.tile) != after.cables(hint.tile) == hint.goal
        state = after
    assert state.solved


def various_boards():
    boards = [*netcore.generate(7, 6, seed=1, grades="hard"), made("6x6w", walls=0.3)]
    boards += [made(f"{tiling}-3x3", holes=0.1) for tiling in netcore.TILINGS]
    boards += [made("hexagonal-5x5w", grades="hard"), made(7, depth=(3, None))]
    return [*boards, *map(netcore.Board.parse, ("2x1w:22", TWO_LOOPS, GREEN_CROSS)), LOOP, WHAT_IF]


def test_every_hint_turns_a_tile_and_each_page_names_only_what_it_draws():
    reasons, named = set(), set()
    for board in various_boards():
        for state, hint in all_hints(board):
            reasons.add(hint.reason)
            pages = advice.hint_pages(state, hint)
            assert pages[-1].highlight.ghosts[hint.tile] == hint.goal
            assert len(pages) <= 2 or pages[0].title == "What if?"
            assert sum("Suppose that" in page.text for page in pages) == (len(pages) > 2)
            for page in pages:
                assert page.text.endswith(".")
                for word, field in DRAWN_AS.items():
                    if word in f"{page.text} {page.footnote}":
                        named.add(word)
                        assert getattr(page.highlight, field), (word, page.text)
    assert {"border", "wall", "cable", "loop", "two-computers", "what-if"} <= reasons
    assert named == set(DRAWN_AS)


def test_every_step_of_a_proof_can_be_told_in_russian(monkeypatch):
    monkeypatch.setattr(i18n, "language", "ru")
    for board in various_boards()[5:]:
        steps = netcore.explain(board).steps
        proof = Reasoning(RULES.start(board.id), geometry_of(board), steps, from_scratch=True)
        for number in range(len(steps)):
            for page in proof.pages(number):
                assert not any("a" <= letter <= "z" for letter in page.title + page.text)
                assert max(filter(None, page.grounds.values()), default=-1) < number


def test_hints_alone_solve_a_hard_board_in_par_but_not_perfectly(play):
    d = play(made(5, grades="hard"), size=(360, 640))
    d.draws = False
    while not d.screen.game.solved:
        ask(d)
        d.key("h", "h")
    assert d.screen.game.history.count == d.screen.game.par
    assert (d.screen.game.helped, d.shows("Solved!"), d.shows("Perfect!")) == (True, True, False)
    assert d.shows("Practise: ")


def test_two_taps_say_where_and_which_rule_and_then_the_move_with_its_reason(play):
    d = play("3x2:1249ec")
    d.screen.controls.cursor = 0, 0
    hint, coach = ask(d), d.screen.coach
    assert (hint.tile, d.shows("No cable points off the board")) == ((0, 1), True)
    assert (coach.remark.highlight.focus, coach.remark.highlight.ghosts) == ([hint.tile], {})
    d.press("Show me")
    assert d.shows("It cannot point down or left, off the board. So it points up and right.")
    assert (coach.remark.highlight.ghosts, d.faults()) == ({hint.tile: hint.goal}, [])
    d.press("Turn it")
    assert (d.screen.state.cables(hint.tile), coach.remark) == (hint.goal, None)


def test_a_turned_view_names_directions_as_they_are_seen(play):
    d = play(made("4x8"), size=(915, 412))
    at = d.screen.board.point_of
    assert at((0, 0))[0] > at((0, 7))[0], "the top row is on the right"
    state = RULES.start("3x2:1249ec")
    hint = netcore.hint(state.position)
    reasoning = Reasoning(state, geometry_of(state.board, turned=True), hint.steps)
    assert advice.hint_pages(state, hint, reasoning)[-1].text.endswith("points right and down.")


@pytest.mark.parametrize("lock", [False, True])
def test_with_a_few_tiles_left_a_hint_turns_one_and_its_grounds_lead_to_the_border(play, lock):
    d = play(made(9, grades="medium"))
    d.draws, screen = False, d.screen
    play_out(screen, leave=30, lock=lock)
    for tile, steps in turns_left(screen.state):
        if not (2 < tile[0] < 6 and 2 < tile[1] < 6):
            screen.turn(tile, steps)
    state, hint, coach = screen.state, ask(d), screen.coach
    assert hint.tile in dict(turns_left(state))
    while coach.remark.grounds:
        tile, depth = next(iter(coach.remark.grounds)), coach.depth
        d.tap(screen.board.point_of(tile))
        d.wait(lambda depth=depth: coach.depth > depth)
        assert coach.remark.highlight.focus == [tile]
    assert (coach.depth > 1, d.shows("off the board"), screen.state) == (True, True, state)
    for _why in range(coach.depth - 1):
        d.press("Step back")
    assert coach.remark.highlight.focus == [hint.tile]


def test_a_tile_that_counts_only_by_its_shape_is_not_called_the_players_own_work(play):
    board = netcore.Board.parse("7x7:82e5418a2b21aa395bdeb4777c6841be3e83d977e2231c131")
    state, hint, tile = next(
        (state, hint, tile)
        for state, hint in all_hints(board)
        for tile, step in advice.hint_pages(state, hint)[0].grounds.items()
        if step is None
    )
    d = play(netcore.Board(state.position.tiles))
    d.screen.controls.cursor = hint.tile
    ask(d)
    d.tap(d.screen.board.point_of(tile))
    assert d.shows("Only its shape matters here")


def test_the_card_is_put_away_by_its_button_and_by_back(play):
    d = play()
    for dismiss in lambda: d.press("Close"), lambda: d.key("escape"):
        ask(d)
        dismiss()
        assert (d.screen.coach.remark, d.shows("Show me")) == (None, False)


def test_a_hint_is_not_carried_over_to_another_board(play):
    d = play("2x1:24")
    ask(d)
    d.screen.play.act(lambda: d.screen.slot.deal("2x2:3333", "any"))
    d.frames()
    assert (d.screen.coach.shown_hint, d.shows("Show me")) == (None, False)


def test_a_wrong_lock_comes_first(play):
    d = play()
    tile, _ = turns_left(d.screen.state)[-1]
    d.screen.toggle_lock(tile)
    assert ask(d).tile == tile
    assert d.shows("locked in the wrong position")
    d.press("Unlock it")
    assert not d.screen.state.position.locks.any()


def test_a_wrong_mark_is_pointed_out_and_erased(play):
    d = play("4x4:9d542bc88ab63631")
    d.screen.mark((0, 0), 1, False)
    assert (ask(d).reason, d.shows("A wrong mark")) == ("wrong-mark", True)
    d.press("Erase it")
    assert d.screen.state.marked((0, 0), 1) is None


def test_turning_the_pages_of_a_hint_does_not_move_the_board_on_a_small_phone(play):
    d = play(WHAT_IF, size=(360, 640))
    d.screen.play.move(hints_before("what-if", d.screen.state.position))
    ask(d)
    frames = set()
    for _page in d.screen.coach.pages:
        frames.add(d.screen.viewport.frame)
        d.key("pagedown", frames=4)
    assert len(frames) == 1


def test_the_loop_that_a_what_if_meets_is_drawn_closed():
    board = netcore.Board.parse(TWO_LOOPS)
    closed = [
        scene.texels(state, page.highlight).reshape(9, 9, -1)
        for state, hint in all_hints(board)
        for page in advice.hint_pages(state, hint)
        if page.text.startswith("Here it breaks") and "striped" in page.text
    ]
    assert closed
    for drawn in closed:
        shown, loop = netcore.Position(board, drawn[..., scene.CABLES]), drawn[..., scene.LOOPS]
        assert (loop.any(), (loop & ~shown.loops()).any()) == (True, False)


def test_a_hint_stays_while_its_tile_is_turned_and_goes_when_that_is_right(play):
    d = play("2x1:44")
    hint = ask(d)
    d.screen.turn(hint.tile, 1)
    assert d.screen.coach.shown_hint is hint
    d.screen.turn((1, 0), 1)
    assert d.screen.coach.shown_hint is None


@pytest.mark.parametrize("more_taps", [0, 1])
def test_in_lock_mode_a_tap_on_a_hinted_tile_never_locks_it_as_it_wrongly_lies(play, more_taps):
    d = play()
    d.press("Lock")
    hint = ask(d)
    d.key(*"h" * more_taps)
    for _ in range(4):
        if not d.screen.state.locked(hint.tile):
            d.tap(d.screen.board.point_of(hint.tile))
    assert (d.screen.state.locked(hint.tile), d.screen.state.cables(hint.tile)) == (True, hint.goal)


def test_a_what_if_is_told_one_drawn_step_at_a_time_and_moves_nothing(play):
    d = play(WHAT_IF)
    d.screen.play.move(hints_before("what-if", d.screen.state.position))
    state, coach = d.screen.state, d.screen.coach
    ask(d)
    d.press("Show me")
    assert (d.shows("Suppose that it lay like this"), d.shows("Turn it")) == (True, True)
    pictures, story = set(), coach.pages[1:-1]
    for _page in story:
        pictures.add(d.image().crop((0, 100, 412, 660)).tobytes())
        d.press("Step on")
    assert (len(pictures), d.screen.state, d.shows("Turn it")) == (len(story), state, True)
    assert any(page.text.startswith("Here it breaks") for page in story)


def test_the_what_ifs_before_the_last_are_told_only_to_one_who_asks(play):
    d = play(WHAT_IF)
    d.screen.play.move(hints_before("what-if", d.screen.state.position))
    state, hint, coach = d.screen.state, ask(d), d.screen.coach
    assert sum(bool(step.chain) for step in hint.steps if step.tile == hint.tile) > 1
    d.press("Show me")
    assert d.shows("Tap it to see what ruled out the others")
    supposed = coach.remark.highlight.ghosts[hint.tile]
    d.tap(d.screen.board.point_of(hint.tile))
    assert (coach.depth, d.shows("Suppose that"), d.screen.state) == (2, True, state)
    assert coach.remark.highlight.ghosts[hint.tile] not in (supposed, hint.goal)


def test_on_a_short_screen_the_board_stays_under_the_finger_that_ends_a_hint(play):
    d = play(made("7x10"), size=(360, 640))
    usual, hint = d.screen.viewport.frame, ask(d)
    assert d.screen.viewport.frame != usual
    x, y = next(t for t in [(3, 5), (2, 5)] if t not in (hint.tile, *d.screen.coach.remark.grounds))
    at = d.screen.viewport.point_of((x, y))
    for _ in range(3):
        d.tap(at)
        d.frames()
    assert (d.screen.game.history.moves, d.shows("Show me")) == ([f"C{x},{y}"] * 3, False)
    d.wait(lambda: d.screen.viewport.frame == usual)
    assert d.faults() == []


def test_the_server_does_not_hide_the_position_that_a_hint_shows(play):
    play()
    from netapp.net.board.painter import picture_pixels

    state = NetState(netcore.Position(made(3)))
    server = state.board.server
    shown = scene.Highlight(focus=[server], ghosts={server: state.cables(server)})
    plain, hinted = (picture_pixels(state, 300, highlight=h) for h in (scene.NOTHING, shown))
    red = [((p[..., 0] > 200) & (p[..., 1] < 80)).sum() for p in (plain, hinted)]
    assert 0 < red[1] < red[0] / 2
