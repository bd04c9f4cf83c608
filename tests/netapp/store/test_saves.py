"""One owner of the saves, two windows, and what speed-solvers keep."""

import math
import random
import sqlite3
from contextlib import closing

import pytest

from tests.netapp.store.counting import RULES, SPEED_RULES


def begun(saves, *moves, board="0", key="sums", rules=RULES):
    slot = saves.slot(key, rules)
    slot.deal(board, "sums")
    for move in moves:
        slot.play(move)
    return slot


def left(saves):
    return [game.history.moves for _slot, game in saves.unfinished("*", RULES)]


def test_everyone_who_asks_for_a_slot_gets_the_same_one(window):
    saves = window()
    lower = begun(saves, "1")
    upper = saves.slot("sums", RULES)
    upper.mark_helped()
    for _ in range(30):
        upper.play("1")
    lower.rest()
    game = window().slot("sums", RULES).game
    assert (lower is upper, game.state, game.helped) == (True, 31, True)


def test_an_idle_window_s_clock_does_not_erase_the_other_s_moves(window):
    idle = begun(window(), "1")
    busy = window().slot("sums", RULES)
    for _ in range(5):
        idle.save()
        busy.play("2")
    idle.rest()
    assert left(window()) == [["1", *"22222"]]


def test_a_move_on_a_board_that_is_out_of_date_brings_the_new_one(window):
    saves, reloads = window(), []
    saves.on_reload = lambda: reloads.append(True)
    stale = begun(saves, "1")
    window().slot("sums", RULES).play("2")
    stale.play("7")
    assert (stale.game.history.moves, reloads) == (["1", "2"], [True])
    stale.play("7")
    assert left(window()) == [["1", "2", "7"]]


def test_moves_made_while_another_window_held_the_store_are_kept_beside_its_own(window):
    first, second = begun(window(), "1"), window().slot("sums", RULES)
    with closing(sqlite3.connect(window().store.path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        first.play("2")
    second.play("3")
    first.play("4")
    assert sorted(left(window())) == [["1", "2", "4"], ["1", "3"]]


def test_two_windows_never_lose_a_move_that_either_has_taken(window):
    slots, chance = [begun(window()), window().slot("sums", RULES)], random.Random(2)
    taken = []
    for number in range(1, 400):
        slot, roll = chance.choice(slots), chance.random()
        if roll < 0.05:
            slot.deal("0", "sums")
        elif roll < 0.4:
            slot.save()
        else:
            slot.play(str(-number))
            taken += [str(-number)] * (str(-number) in slot.game.history.moves)
    assert len(taken) > 100
    assert sorted(move for moves in left(window()) for move in moves) == sorted(taken)


def test_a_game_that_was_pushed_aside_stays_until_it_is_finished(window):
    saves = window()
    first = begun(saves, "7").game.id
    for board in range(20):
        slot = begun(saves, str(100 - board), board=str(board))
    assert left(saves) == [["7"]]
    slot.take_up(first)
    assert window().slot("sums", RULES).game.state == 7
    slot.play("93")
    assert left(saves) == []


def test_a_move_in_an_earlier_game_keeps_the_later_one_that_was_begun(window):
    saves = window()
    begun(saves, "7")
    slot = begun(saves, "8")
    slot.undo()
    slot.undo()
    slot.play("1")
    assert left(saves) == [["7", "1"], ["8"]]
    slot.discard(saves.unfinished_ids("*")[1][1])
    assert left(saves) == [["7", "1"]]


def test_every_go_after_a_shown_solution_is_helped(window):
    saves = window()
    slot = begun(saves)
    slot.reveal("100")
    for _ in range(3):
        slot.restart()
        slot.play("100")
    assert [record.stars for record in saves.records.in_slots("*")] == [1, 1, 1]


def test_for_speed_every_move_counts_and_the_solve_is_kept(window):
    slot = begun(window(), "5", rules=SPEED_RULES)
    for _ in range(20):
        slot.undo()
        slot.redo()
    slot.restart()
    saves = window()
    slot = saves.slot("sums", SPEED_RULES)
    slot.play("100")
    slot.deal("1", "sums")
    (record,) = saves.records.table("sums").records
    solve = saves.records.solve(record.game, SPEED_RULES)
    assert record.moves == 42
    assert solve.log == ["5", *["undo", "redo"] * 20, "restart", "100"]
    assert solve.states == [0, 5, *[0, 5] * 20, 0, 100]
    assert solve.times == sorted(solve.times)


def test_an_abandoned_game_is_not_finished_until_it_is_taken_up_again(window):
    saves = window()
    slot = begun(saves, "5", rules=SPEED_RULES)
    slot.deal("1", "sums")
    (record,) = saves.records.table("sums").records
    assert (record.finished, record.ranked, saves.records.solved_boards()) == (False, False, set())
    slot.undo()
    slot.play("95")
    assert [record.ranked for record in saves.records.table("sums").records] == [True]


def test_an_average_bears_one_abandoned_game_in_five_but_not_two(window):
    saves, averages = window(), []
    for board, seconds in enumerate([10, 20, 30, None, 40, None]):
        slot = begun(saves, "0", board=str(board), rules=SPEED_RULES)
        slot.game.clock.stop_at(seconds or 1)
        slot.play(str(100 - board)) if seconds else slot.deal("50", "sums")
        averages.append(saves.records.table("sums").average(5, trimmed=True))
    assert averages[3:] == [None, pytest.approx(30, abs=1), math.inf]
    assert saves.records.table("sums").best_average(5, trimmed=True) == averages[4]
