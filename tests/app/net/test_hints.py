import pytest

import netcore
from netapp import i18n
from netapp.net import advice
from tests.app.boards import WHAT_IF, made, turns_left
from tests.app.scenes import hints_before


def ask(driver):
    driver.press("Hint")
    return driver.wait(lambda: driver.screen.shown_hint)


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
            for remark in advice.remarks(hint):
                assert remark.text.endswith((".", "?"))
                assert remark.title.isascii() == (language == "en")
            position = position.turn(*hint.tile, hint.quarters)
    assert {"border", "wall", "cable", "loop", "two-computers", "what-if"} <= reasons


def test_hints_alone_solve_a_hard_board_in_par_and_leave_it_unranked(play):
    d = play(made(5, grades="hard"))
    while not d.screen.game.solved:
        ask(d)
        d.press("Hint")
    assert d.screen.game.history.count == d.screen.game.par
    assert d.shows("With a hint, so not ranked")


def test_a_wrong_lock_comes_first(play):
    d = play()
    tile, _ = turns_left(d.screen.game.state)[-1]
    d.screen.toggle_lock(tile)
    assert ask(d).tile == tile
    assert d.shows("locked in the wrong position")
    d.key("h")
    assert not d.screen.game.state.locks.any()


def test_a_hint_stays_until_its_tile_is_right_or_another_is_played(play):
    d = play()
    while (hint := ask(d)).quarters != 2:
        d.press("Hint")
    d.screen.turn(hint.tile, 1)
    assert d.screen.shown_hint is hint
    d.press("Hint")
    assert (d.screen.shown_hint, d.screen.game.state.tiles[hint.tile[::-1]]) == (None, hint.goal)
    hint = ask(d)
    d.screen.turn((hint.tile[0] - 1 if hint.tile[0] else 1, hint.tile[1]), 1)
    assert d.screen.shown_hint is None


def test_a_what_if_is_shown_move_by_move_and_moves_nothing(play):
    d = play(WHAT_IF)
    d.screen.play.move(hints_before("what-if", d.screen.game.state))
    state, count = d.screen.game.state, len(ask(d).step.chain) + 1
    pictures = set()
    for number in range(1, count + 1):
        assert d.shows(f"What if? {number} of {count}")
        pictures.add(d.image().crop((0, 150, 412, 650)).tobytes())
        d.press("Step on")
    assert (len(pictures), d.screen.game.state) == (count, state)
    assert d.shows("leaves this tile one position")
