import pytest

import netcore
from netapp import i18n
from netapp.net import advice
from netapp.net.rules import NetState
from tests.app.boards import WHAT_IF, made, turns_left
from tests.app.scenes import hints_before


def ask(driver):
    driver.press("Hint")
    return driver.wait(lambda: driver.screen.coach.shown_hint)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_hint_has_its_sentences(monkeypatch, language):
    monkeypatch.setattr(i18n, "language", language)
    boards = [*netcore.generate(7, 20, seed=1, grades="hard"), made("6x6w", walls=0.3)]
    boards += map(netcore.Board.parse, ["3x2:141860", "2x1w:22"])
    reasons = set()
    for board in boards:
        position = netcore.Position(board)
        while hint := netcore.hint(position):
            reasons.add(hint.reason)
            for remark in advice.hint_pages(NetState(position), hint):
                assert remark.text.endswith((".", "?"))
                assert remark.title.isascii() == (language == "en")
            position = position.turn(*hint.tile, hint.quarters)
    assert {"border", "wall", "cable", "loop", "two-computers", "what-if"} <= reasons


def test_hints_alone_solve_a_hard_board_in_par_and_leave_it_unranked(play):
    d = play(made(5, grades="hard"))
    d.draws = False
    while not d.screen.game.solved:
        ask(d)
        d.key("h", "h", "h")
    assert d.screen.game.history.count == d.screen.game.par
    assert d.shows("With a hint, so not ranked")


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


def test_a_wrong_lock_comes_first(play):
    d = play()
    tile, _ = turns_left(d.screen.state)[-1]
    d.screen.toggle_lock(tile)
    assert ask(d).tile == tile
    assert d.shows("locked in the wrong position")
    d.key("h")
    assert not d.screen.state.position.locks.any()


def test_a_hint_stays_while_only_its_tile_is_turned(play):
    d = play()
    hint = ask(d)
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
