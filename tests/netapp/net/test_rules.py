"""Marks, what-ifs, the count of turns and the chores, with no screen."""

import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netapp.net import rules
from netapp.net.play.assists import last_sound_cursor, steps_to_point, with_chores
from netapp.net.rules import RULES
from netapp.store.history import History
from netapp.store.settings import Settings
from netcore import Side
from tests.netapp.boards import made, turns_left

# Solved but for its last tile.
BOARD = "4x4:9d542bc88ab63631"
CORNER, TEE, STRAIGHT, COMPUTER = (0, 0), (1, 0), (2, 0), (3, 0)


def after(*moves, board=BOARD):
    return History(RULES, board, moves)


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("C0,0 C0,0 C0,0", 1),
        ("C0,0 C0,0 C0,0 C0,0", 0),
        ("C0,0 A0,0", 0),
        ("C2,0 C2,0", 0),  # a straight
        ("C0,0 C0,0 C1,0 C0,0", 4),
        ("C0,0 C0,0 L1,0 M1,1,1 C0,0", 1),
        ("C0,0 C0,0 L0,0 L0,0 C0,0", 3),
        ("C0,0 ? C0,0 C1,0 back", 1),
        ("C0,0 ? C1,0 keep", 2),
    ],
)
def test_consecutive_turns_of_a_tile_count_as_their_shortest_equivalent(moves, count):
    assert after(*moves.split()).count == count


@pytest.mark.parametrize("tiling", netcore.TILINGS)
def test_one_who_taps_one_way_only_makes_par(tiling):
    pack = netcore.generate(f"{tiling}-3x3", seed=1)
    history = after(board=pack[0].id)
    for tile, _steps in turns_left(history.state):
        while history.state.cables(tile) != pack.solutions[0].item(history.state.cell(tile)):
            history.play(rules.turn(tile, 1))
    assert (history.state.solved, history.count) == (True, pack.par[0])


def test_a_mark_reads_from_both_tiles_and_is_undone():
    history = after("M0,0,1", "N1,0,4", "U0,0,1")
    seen = [state.marked(TEE, Side.WEST) for _cursor, state in history.backwards()]
    assert seen == [None, False, True, None]


def test_going_back_restores_the_checkpoint_and_notes_how_the_first_tile_lay():
    before = after("L3,3", "M0,0,1").state
    history = after("L3,3", "M0,0,1", "?", "C1,1", "C1,1", "L1,1", "C2,2", "N0,0,1", "L3,3")
    assert history.state.what_if.first == (1, 1)
    failed = history.state.cables((1, 1))
    history.play(rules.GO_BACK)
    state = history.state
    assert (state.position, state.what_if) == (before.position, None)
    assert state.failed == (((1, 1), failed),)
    history.undo()
    assert (history.state.failed, history.state.locked((1, 1))) == ((), True)


def test_a_supposed_mark_that_fails_becomes_its_opposite_and_blames_no_tile():
    state = after("?", "M1,1,1", "C2,1", "back").state
    assert (state.marked((1, 1), 1), state.failed) == (False, ())
    assert after("?", "back").state == after().state


def test_keeping_makes_it_all_firm():
    state = after("?", "C1,1", "L1,1", "keep").state
    assert (state.position, state.what_if) == (after("C1,1", "L1,1").state.position, None)


@pytest.mark.parametrize("moves", ["back", "keep", "? ?", "M0,0,3", "M0,0", "C0,0,1", "C4,0", ""])
def test_what_is_no_move_is_refused(moves):
    with pytest.raises((ValueError, LookupError)):
        after(*moves.split(" "))


def test_a_save_file_may_turn_a_locked_tile_which_stays_locked():
    assert after("L1,1", "C1,1").state.position == after("C1,1", "L1,1").state.position


def test_a_move_costs_by_the_state_that_it_is_made_from():
    fresh, later = after().state, after("F0,0", "C1,0").state
    RULES.apply(fresh, "C0,0")
    assert (RULES.cost(fresh, "C0,0"), RULES.cost(later, "C0,0")) == (1, 1)


def chores(moves, move, board=BOARD, **wanted):
    return with_chores(after(*moves.split(), board=board).state, move, Settings(**wanted))


def test_a_turned_tile_is_locked_on_leaving_it_unless_the_player_has_unlocked_it():
    assert chores("C1,1", "C2,2") == "C2,2"
    assert chores("C1,1", "C2,2", lock_on_leaving=True) == "L1,1;C2,2"
    for moves, move in ("C1,1", "C1,1"), ("C1,1", "L1,1"), ("C1,1 L1,1 L1,1", "C2,2"):
        assert chores(moves, move, lock_on_leaving=True) == move
    assert chores("L1,1 C1,1", "C2,2", lock_on_leaving=True) == "C2,2"
    assert chores("C1,1 ?", "C2,2", lock_on_leaving=True) == "C2,2", "or it would be supposed"


def test_a_neighbour_that_locks_and_marks_leave_one_position_is_turned():
    assert chores("C3,0", "L2,0") == "L2,0"
    assert chores("C3,0", "L2,0", turn_forced=True) == "L2,0;A3,0"
    assert chores("C3,0", "N3,0,8", turn_forced=True) == "N3,0,8;A3,0"
    assert chores("C3,0 L3,0", "L2,0", turn_forced=True) == "L2,0"
    assert chores("C1,1", "M1,1,1", turn_forced=True) == "M1,1,1", "a tee still has three"


@pytest.mark.parametrize(
    "board",
    [
        netcore.Board([[1, 4, 0], [0, 0, 0]], wrap=True),
        netcore.Board([[1, 4, 1], [1, 1, 1]], wrap=True, walls=[[10, 11, 4], [10, 10, 0]]),
    ],
)
def test_holes_and_walls_help_to_force_a_turn(board):
    assert chores("C1,0", "N1,0,2", board.id, turn_forced=True) == "N1,0,2;A1,0"


def test_the_chores_never_undo_the_turn_that_they_go_with_nor_end_its_run():
    both = {"lock_on_leaving": True, "turn_forced": True}
    assert chores("F3,0 C2,0 C2,0", "C3,0", **both) == "L2,0;C3,0"
    assert chores("C3,0 C2,0 C2,0", "C2,2", **both) == "L2,0;A3,0;C2,2"


@settings(max_examples=40)
@given(st.sampled_from(netcore.TILINGS), st.booleans(), st.integers(0, 9), st.randoms())
def test_right_locks_never_force_a_wrong_turn(tiling, wrap, seed, rng):
    pack = netcore.generate(f"{tiling}-4x4{'w' * wrap}", seed=seed, holes=0.1)
    state, goal = RULES.start(pack[0].id), pack.solutions[0]
    for tile, _steps in rng.sample(turns_left(state), 4):
        steps = state.positions(tile)[goal.item(state.cell(tile))]
        state = RULES.apply(state, rules.turn(tile, steps)) if steps else state
        move = with_chores(state, rules.toggle_lock(tile), Settings(turn_forced=True))
        state = RULES.apply(state, move)
        assert all(state.cables(one) == goal.item(state.cell(one)) for one in rules.tiles_of(move))


@pytest.mark.parametrize(
    ("tile", "towards", "cables"),
    [
        (COMPUTER, (3, -10), Side.NORTH),
        (TEE, (-10, 2), Side.NORTH | Side.WEST | Side.SOUTH),
        (STRAIGHT, (1, 9), Side.NORTH | Side.SOUTH),
        (STRAIGHT, (-9, 1), Side.EAST | Side.WEST),
        (CORNER, (-5, -6), Side.NORTH | Side.WEST),
    ],
)
def test_a_stroke_points_a_tile(tile, towards, cables):
    state = after().state
    assert (
        state.position.turn(*tile, steps_to_point(state, tile, towards)).tiles[tile[::-1]] == cables
    )


@pytest.mark.parametrize(
    ("moves", "cursor"),
    [
        ("L0,0 M0,0,1 C1,1", 3),
        ("L0,0 C1,1 L1,1 L1,0 C2,2 L2,2", 2),
        ("C1,1 L1,1 L1,1 L0,0 N0,0,1 C2,2", 4),
        ("M1,1,4", 0),
    ],
)
def test_the_check_finds_the_last_moment_with_no_wrong_lock_or_mark(moves, cursor):
    assert last_sound_cursor(after(*moves.split()), threading.Event()) == cursor


def test_on_a_board_with_several_solutions_a_lock_that_suits_any_is_sound():
    for moves in ["L0,0"], ["C0,0", "L0,0"], ["F0,0", "L0,0"], ["A0,0", "L0,0"]:
        history = after(*moves, board="2x1w:22")
        sound = history.state.cables((0, 0)) in (Side.EAST, Side.WEST)
        assert last_sound_cursor(history, threading.Event()) == len(moves) - (not sound)


def test_any_turn_has_a_text():
    start = RULES.start(made("octagonal-2x2").id)
    for steps in -3, -2, -1, 1, 2, 3, 4:
        turned = RULES.apply(start, rules.turn((0, 0), steps)).position
        assert turned == start.position.turn(0, 0, steps)
