import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcore import Board, Position, explain, generate, hint, solve
from tests.netcore.net import oracle
from tests.netcore.net.proof.replay import Replay
from tests.netcore.net.trees import boards, random_board, tiled_boards

with_tiles = boards().filter(lambda board: board.tiles.any())


def follow(position, *, locking):
    """Plays hints, and nothing else, until there are no more."""
    hints = []
    while found := hint(position, near=hints[-1].tile if hints else None):
        assert len(hints) < 3 * position.tiles.size
        x, y = found.tile
        assert position.tiles[y, x] != found.goal
        assert position.locks[y, x] == (found.reason == "wrong-lock")
        assert found.tile not in found.because
        position = position.lock(x, y, False).turn(x, y, found.quarters).lock(x, y, locking)
        assert position.tiles[y, x] == found.goal
        hints.append(found)
    return position, hints


@settings(max_examples=120)
@given(with_tiles, st.booleans(), st.integers(0, 2**32), st.sampled_from([0, 0.2]))
def test_hints_alone_solve_any_board_that_can_be_solved(board, locking, seed, locked_share):
    locks = np.random.default_rng(seed).random(board.tiles.shape) < locked_share
    position, hints = follow(Position(board, locks=locks), locking=locking)
    grade = oracle.answer(board).grade
    assert position.solved == (grade != "impossible")
    if grade in ("easy", "medium", "hard"):
        reasons = {found.reason for found in hints}
        assert "choice" not in reasons
        assert grade == "hard" or "what-if" not in reasons
        assert grade != "easy" or not reasons & {"loop", "island", "two-computers"}


def test_every_reason_occurs_and_comes_with_its_tiles():
    kinds = [(True, 0.0, 0.0), (False, 0.1, 0.1)]
    some = [random_board(seed, 6, 6, *kind) for seed in range(25) for kind in kinds]
    hints = [found for board in some for found in follow(Position(board), locking=True)[1]]
    alone = {"border", "wall", "hole", "choice"}
    together = {"cable", "no-cable", "neighbours", "corner"}
    harder = {"loop", "island", "two-computers", "what-if"}
    assert {found.reason for found in hints} == alone | together | harder
    for found in hints:
        assert bool(found.because) == (found.reason not in alone)
        assert (found.step is None) == (found.reason == "choice")
        if found.reason in harder:
            assert {found.step.tile, *found.step.rests_on} <= {found.tile, *found.because}
            assert bool(found.step.chain) == (found.reason == "what-if")
            assert bool(found.step.barred) == (found.reason != "what-if")


def test_a_wrong_lock_comes_first():
    position = Position(Board.parse("3x2:1249ec")).lock(2, 0)
    found = hint(position)
    assert (found.tile, found.reason, found.goal, found.quarters) == ((2, 0), "wrong-lock", 8, -1)


def test_a_right_lock_is_built_on():
    board = next(b for s in range(99) if solve(b := random_board(s, 5, 5, True)).grade == "hard")
    tile = next(step.tile for step in explain(board).steps if step.chain)
    tiles, locks = solve(board).solution.copy(), np.ones((5, 5), bool)
    locks[tile[::-1]] = False
    found = hint(Position(board, tiles, locks).turn(*tile))
    assert (found.tile, found.step.rule) == (tile, "side")


def test_the_hint_is_near_the_player():
    position = Position(Board.parse("3x2:1249ec"))
    assert hint(position, near=(0, 0)).tile == (0, 1)
    assert hint(position, near=(2, 0)).tile == (2, 1)


@pytest.mark.parametrize("tile", [1, 4])
def test_on_an_ambiguous_board_a_lock_from_either_solution_stands(tile):
    position = Position(Board.parse("2x1w:11"), [[tile, 2]], [[True, False]])
    found = hint(position)
    assert (found.tile, found.reason, found.goal) == ((1, 0), "cable", 5 - tile)


def test_bad_arguments_are_named():
    board = Board.parse("3x2:1249ec")
    with pytest.raises(TypeError, match="not Board"):
        hint(board)
    with pytest.raises(IndexError, match=r"\(3, 0\)"):
        hint(Position(board), near=(3, 0))


def test_tiles_that_lie_right_are_passed_over_though_none_is_locked():
    board = generate(9, seed=3, grades="hard")[0]
    last = explain(board).steps[-1].tile
    found = hint(Position(board, solve(board).solution).turn(*last))
    assert (found.tile, found.steps[-1].tile, found.quarters != 0) == (last, last, True)


@settings(max_examples=60)
@given(with_tiles | tiled_boards().filter(lambda board: board.tiles.any()))
def test_a_hint_rests_on_steps_that_lead_back_to_the_border_over_tiles_that_lie_right(board):
    position = Position(board)
    while (found := hint(position)) and found.reason != "choice":
        *earlier, last = steps = list(found.steps)
        Replay(board).run(steps, in_order=False)
        assert (last.tile, last.positions) == (found.tile, (found.goal,))
        for step in earlier:
            if len(step.positions) == 1:
                assert position.tiles.item(board.topology.cell(*step.tile)) == step.positions[0]
        position = position.turn(*found.tile, found.quarters)
    assert position.solved or oracle.answer(board).grade not in ("easy", "medium", "hard")


def test_a_mark_is_built_on_and_a_wrong_one_comes_first():
    position = Position(Board.parse("3x2:1249ec"))
    found = hint(position.mark(0, 0, 8, True))
    assert (found.tile, found.reason, found.because) == ((0, 0), "cable", ())
    found = hint(position.mark(1, 0, 4, True), near=(1, 0))
    assert (found.tile, found.reason, found.marks) == ((1, 0), "wrong-mark", 4)


def test_near_may_be_of_any_integer_type():
    position = Position(random_board(1, 30, 30, walls=0.5))
    assert hint(position, near=tuple(np.uint8([25, 25]))) == hint(position, near=(25, 25))
