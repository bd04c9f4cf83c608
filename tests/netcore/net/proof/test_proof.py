import itertools

import numpy as np
import pytest
from hypothesis import example, given, settings

import netcore
from netcore import Board, Side, explain
from tests.netcore.net import oracle
from tests.netcore.net.proof.replay import Replay
from tests.netcore.net.trees import boards, random_board, tiled_boards

PROVEN = "easy", "medium", "hard"


def check(board):
    proof, answer = explain(board), oracle.answer(board)
    assert proof.grade == answer.grade
    replay = Replay(board)
    state = replay.run(proof.steps, in_order=answer.grade != "impossible")
    if answer.grade in PROVEN:
        assert state == [{tile} for tile in answer.solution]
        assert not proof.undecided
    elif proof.undecided:
        stuck = replay.oracle.what_ifs(replay.oracle.direct_rules(replay.start))
        still_open = [cell for cell, options in enumerate(stuck) if len(options) > 1]
        assert list(map(replay.cell, proof.undecided)) == still_open
    elif proof.steps:
        assert proof.steps[-1].positions == ()
    assert len(str(proof).splitlines()) == len(proof.steps) + 1
    return proof


@settings(max_examples=400)
@given(boards() | tiled_boards())
@example(Board.parse("1x8w:01000008"))  # tiles that are their own neighbours
def test_each_step_follows_from_the_tiles_that_it_names(board):
    check(board)


def test_wrapping_boards_which_use_every_rule():
    proofs = [check(random_board(seed, 7, 6, wrap=True)) for seed in range(60)]
    steps = [step for proof in proofs for step in proof.steps]
    assert {"loop", "island", "two-computers", "what-if"} <= {step.reason for step in steps}
    endings = {step.chain[-1].reason for step in steps if step.chain}
    assert {"dead-end", "loop", "island"} <= endings


def test_a_board_too_large_to_try_every_what_if_afresh():
    assert any(step.chain for step in check(random_board(3, 19, 17, wrap=True)).steps)


def test_a_large_board_is_proved_to_the_solution_of_the_solver():
    board = random_board(5, 100, 100, walls=1.0)
    fixed = {step.tile: step.positions for step in explain(board).steps}
    solution = netcore.solve(board).solution
    assert fixed == {(x, y): (solution[y, x],) for x in range(100) for y in range(100)}


def test_a_small_proof_in_words():
    assert str(explain(Board.parse("3x2:1249ec"))).splitlines() == [
        "1. The corner at r2c1 has the border below and on the left, so it points up and right.",
        "2. The computer at r1c1 meets a cable from r2c1, so it points down.",
        "3. The tee at r2c2 has the border below, so it points up, left and right.",
        "4. The computer at r1c2 meets a cable from r2c2, so it points down.",
        "5. The computer at r1c3 has the border above and on the right and gets no cable from r1c2,"
        " so it points down.",
        "6. The corner at r2c3 has the border below and on the right, so it points up and left.",
        "Solved in 6 steps: easy.",
    ]


def test_a_step_names_only_what_it_needs():
    first, second = explain(Board.parse("3x2:1249ec")).steps[:2]
    assert (first.reason, first.rests_on, first.gaps) == ("border", (), Side.WEST | Side.SOUTH)
    assert (second.reason, second.rests_on, second.cables) == ("cable", ((0, 1),), Side.SOUTH)
    assert not second.gaps


def test_a_board_made_to_defeat_what_ifs_is_given_up():
    straights = np.full((600, 600), 5)
    straights[0, 0] = straights[300, 200] = 1
    proof = explain(Board(straights, wrap=True), timeout=0.01)
    assert str(proof).startswith("The proof stops with 360,000 tiles (r1c1, ")


def test_most_steps_are_close_to_the_one_before():
    steps = explain(random_board(2, 30, 30, walls=0.1)).steps
    moves = [np.abs(np.subtract(a.tile, b.tile)).sum() for a, b in itertools.pairwise(steps)]
    assert np.median(moves) == 1
    assert np.mean(moves) < 3


@pytest.mark.parametrize(
    ("game_id", "ending"),
    [
        ("2x1:55", "a network of its tiles without a loop has 2 cable ends, and they have 4."),
        ("2x2:0000", "The board has no tiles, so it has no solution."),
        ("2x1:1v1", "so it has no position left.\nSo the board has no solution."),
        ("3x2:9c1361", "r2c2 would close a loop with r1c2.\nSo the board has no solution."),
        ("2x1w:11", "2 tiles (r1c1 and r1c2) open. The board has more than one solution."),
    ],
)
def test_an_unfinished_proof_says_why(game_id, ending):
    assert str(explain(Board.parse(game_id))).endswith(ending)


def test_only_a_board_is_explained():
    with pytest.raises(TypeError, match="not int"):
        explain(5)


def test_a_timeout_must_be_positive_and_stops_a_long_proof():
    with pytest.raises(netcore.RequestError, match="more than 0"):
        explain("3x2:1249ec", timeout=-1)
    pack = netcore.generate(300, seed=1, grades="easy")
    proof = explain(pack[0], timeout=1e-9)
    assert len(proof.steps) < 90_000
    assert proof.undecided


def test_a_loop_or_an_island_comes_with_its_cables():
    boards = [random_board(seed, 7, 6, wrap=True) for seed in range(20)]
    found = set()
    for board in boards:
        for step in (move for one in explain(board).steps for move in (one, *one.chain)):
            sides = dict(step.route)
            assert bool(sides) == bool(step.barred)
            if step.reason == "loop":
                assert all(ends.bit_count() == 2 for ends in sides.values())
            elif step.reason == "island":
                cables = {tile: int(board.tiles[tile[::-1]]).bit_count() for tile in sides}
                assert {tile: ends.bit_count() for tile, ends in sides.items()} == cables
            found.add(step.reason)
    assert {"loop", "island"} <= found


@pytest.mark.parametrize(
    "board",
    [
        # Here, what the proof knows by then would cost the deepest what-if a wave.
        "7x7w:97c35b2489d8966ad7358d197968427b2d1d7b6dc138b1444",
        # A tile must be woken when it has narrowed itself, when it holds the last free end of its
        # group, and at either end of a side that would now close a loop. Each of these boards
        # takes a wave longer without one of those four.
        "4x4w:926929e543ed2299",
        "5x5w:6b284179c3bde3114dc988cba",
        "8x8:45dd41c8892ec6d98c7ce34895319c7712c9ddb1a8e33cb16beb477919264c98",
        "8x8:4538c2314274b6b395e196dc88977779de3766918b6467719b84ebe21c389891",
        *(board.id for board in netcore.generate(7, 3, seed=1, depth=(3, None))),
    ],
)
def test_no_what_if_is_deeper_than_the_board(board):
    steps = check(Board.parse(board)).steps
    waves = [[move.wave for move in step.chain] for step in steps if step.chain]
    assert max(map(max, waves)) == netcore.rate(board).depth
    assert all(sorted(set(chain)) == list(range(chain[-1] + 1)) for chain in waves)


def test_the_tile_beside_the_last_free_end_of_a_group_is_woken():
    """If it sleeps, the island is barred from the other side, and the proof is a step longer."""
    assert len(check(Board.parse("5x5w:537881db1868bed4cced96248")).steps) == 29
