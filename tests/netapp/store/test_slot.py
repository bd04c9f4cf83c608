from datetime import date, timedelta

import pytest

from netapp.store.records import Records, fingerprint, streak
from netapp.store.saves import Saves
from netapp.store.store import Store
from tests.netapp.store.counting import RULES


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


@pytest.fixture
def slot(store):
    slot = Saves(store).slot("sums", RULES)
    slot.deal("0", "sums", par=1)
    return slot


def solve(slot, board, seconds, helped=False):
    slot.deal(str(board), "sums", par=1)
    slot.game.clock.stop_at(seconds)
    if helped:
        slot.mark_helped()
    slot.play(str(100 - board))


def test_the_clock_starts_at_the_first_move_of_any_kind_and_stops_at_the_last(slot):
    slot.resume()
    assert not slot.game.clock.running
    slot.play("0")
    slot.undo()
    assert slot.game.clock.running
    slot.play("100")
    slot.resume()
    assert not slot.game.clock.running
    assert not slot.can_undo


def test_a_restart_keeps_the_clock_and_can_be_undone(slot):
    slot.game.clock.stop_at(30)
    slot.play("7")
    slot.restart()
    assert (slot.game.state, slot.game.history.count, slot.can_restart) == (0, 0, False)
    assert slot.game.clock.seconds >= 30
    slot.undo()
    assert (slot.game.state, slot.game.history.count) == (7, 1)


def test_no_number_of_slips_onto_new_costs_a_game(store, slot):
    slot.play("7")
    for board in range(20, 50):
        slot.deal(str(board), "sums")
    slot = Saves(store).slot("sums", RULES)
    slot.undo()
    assert slot.game.state == 48
    slot.undo()
    assert slot.game.state == 7
    slot.redo()
    assert Saves(store).slot("sums", RULES).game.state == 48
    slot.play("1")
    assert not slot.can_redo


def test_finished_games_do_not_pile_up(store, slot):
    for board in range(30):
        solve(slot, board, 1)
    assert store.read("SELECT count(*) FROM games") == [(1,)]
    assert store.read("SELECT count(*) FROM moves") == [(1,)]


def test_only_a_first_unhelped_go_is_ranked(store, slot):
    solve(slot, 1, 50)
    solve(slot, 2, 10, helped=True)
    solve(slot, 3, 40)
    slot.restart()
    slot.play("97")
    slot.deal("4", "sums")
    slot.play("1")
    solve(slot, 4, 5)
    table = Records(store).table("sums")
    assert [record.ranked for record in table.records] == [True, False, True, False, False]
    assert [int(record.seconds) for record in table.ranking] == [40, 50]
    assert (table.best.moves, table.best.par, table.best.day) == (1, 1, date.today())
    assert Records(store).solved_boards() == {fingerprint(board) for board in "1234"}


def test_averages_take_the_latest_ranked_games(store, slot):
    for board, seconds in enumerate((900, 100, 200, 300, 400, 500), 1):
        solve(slot, board, seconds)
    solve(slot, 9, 1, helped=True)
    table = Records(store).table("sums")
    assert table.average(5) == pytest.approx(300, abs=5)
    assert table.average(12) is None


@pytest.mark.parametrize(
    ("days_ago", "length"), [((), 0), ((0, 1, 2, 4), 3), ((1, 2), 2), ((2, 3), 0)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, length):
    today = date(2026, 3, 1)
    assert streak([today - timedelta(n) for n in days_ago], today) == length


def test_stars_are_for_finishing_no_hints_and_par_without_a_restart(store, slot):
    for moves, helped in ("1", True), ("2 -1", False), ("0 restart 1", False), ("1", False):
        slot.deal("99", "sums", par=1)
        if helped:
            slot.mark_helped()
        for move in moves.split():
            slot.play(move)
    assert [record.stars for record in Records(store).in_slots("sums")] == [1, 2, 2, 3]


def test_a_deleted_record_leaves_its_table_for_good_and_its_board_solved(store, slot):
    records = Records(store)
    solve(slot, 1, 30)
    records.delete(records.table("sums").best)
    slot.save()
    assert (records.table("sums").records, records.categories()) == ([], [])
    assert records.solved_boards() == {fingerprint("1")}
