import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netapp.store import history
from netapp.store.clock import Clock, as_time
from netapp.store.history import RESTART, History
from tests.netapp.store.counting import RULES

ACTIONS = st.sampled_from(["1", "7", "0", RESTART, "undo", "undo", "redo"])


@settings(max_examples=200)
@given(st.lists(ACTIONS, max_size=60))
def test_it_behaves_as_a_plain_list_of_states(actions):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "_STRIDE", 3)
        real, states, cursor = History(RULES, "5"), [(5, 0)], 0
        for action in actions:
            if action in ("undo", "redo"):
                getattr(real, action)()
                cursor = min(max(cursor + (1 if action == "redo" else -1), 0), len(states) - 1)
            else:
                real.play(action)
                total, count = states[cursor]
                moved = action != RESTART and (total + int(action), count + (action != "0"))
                cursor += 1
                states[cursor:] = [moved or (5, 0)]
            assert (real.state, real.count) == states[cursor]
            assert (real.can_undo, real.can_redo) == (cursor > 0, cursor < len(states) - 1)
        assert list(real.backwards()) == [(n, states[n][0]) for n in range(cursor, -1, -1)]
        loaded = History(RULES, "5", real.moves, real.cursor)
        assert (loaded.state, loaded.count, loaded.moves) == (real.state, real.count, real.moves)


def test_a_restart_is_remembered_until_it_is_undone():
    game = History(RULES, "0", ["1", RESTART, "2"])
    assert game.restarted
    game.seek(1)
    assert not game.restarted


def test_a_bad_move_changes_nothing_and_a_bad_save_is_refused_whole():
    game = History(RULES, "0", ["1", "2"], 1)
    with pytest.raises(ValueError, match="x"):
        game.play("x")
    assert (game.state, game.moves, game.cursor) == (1, ["1", "2"], 1)
    with pytest.raises(ValueError, match="x"):
        History(RULES, "0", ["1", "x"], 1)
    with pytest.raises(ValueError, match="no move 3"):
        History(RULES, "0", ["1"], 3)


def test_the_clock_counts_only_while_it_runs():
    now = [100.0]
    clock = Clock(5, lambda: now[0])
    for step, seconds in (clock.stop, 5), (clock.start, 15), (clock.start, 25), (clock.stop, 25):
        step()
        now[0] += 10
        assert clock.seconds == seconds


def test_the_clock_ignores_the_time_of_day(monkeypatch):
    clock = Clock()
    clock.start()
    monkeypatch.setattr("time.time", lambda: 4e9)
    assert clock.seconds < 3600


def test_times_are_spelled_as_on_a_stopwatch():
    assert [as_time(t) for t in (0, 59.9, 84, 3723)] == ["0:00", "0:59", "1:24", "1:02:03"]
