"""The general solver and the sieve, held to the oracle."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import example, given, settings

import netcore
from netcore import Board
from netcore._net.model.batch import Batch
from netcore._net.model.board import size_of
from netcore._net.model.grade import GRADES
from netcore._net.model.size import Size
from netcore._net.solve.solver import Solver
from netcore._net.solve.verdict import any_solution, judge
from tests.netcore.net import oracle
from tests.netcore.net.trees import boards, random_board


def as_answer(verdict):
    solution = None if verdict.solution is None else verdict.solution.ravel().tolist()
    return oracle.Answer(verdict.grade, verdict.par, solution)


def batch_of(some):
    cells = np.stack([board.tiles for board in some])
    walls = np.stack([board.walls & 9 for board in some])
    blank = np.zeros(len(some), np.int32), np.zeros(len(some), np.uint8)
    return Batch(size_of(some[0]), cells, walls if walls.any() else None, *blank)


def answers(batch):
    return [
        oracle.Answer(
            GRADES[grade], *((par, (cells >> 4).ravel().tolist()) if par >= 0 else 2 * [None])
        )
        for cells, par, grade in zip(batch.cells, batch.par, batch.grades, strict=True)
    ]


@settings(max_examples=600)
@given(boards())
def test_any_board_gets_the_oracles_verdict(board):
    assert as_answer(netcore.solve(board)) == oracle.answer(board)


@pytest.mark.parametrize(
    ("game_id", "grade"),
    [
        ("2x1:11", "easy"),
        ("3x3:0101f1010", "easy"),  # a cross among holes
        ("1x1:0", "impossible"),
        ("1x1w:5", "impossible"),  # its cable would meet itself
        ("1x2w:1v1", "ambiguous"),  # a tile with one free end can face itself
        ("2x1w:14", "ambiguous"),  # two edges between the same tiles
        ("2x1:1v1", "impossible"),
        ("4x2:33103310", "impossible"),  # the sides all match, as a loop and an island
    ],
)
def test_odd_boards(game_id, grade):
    verdict = netcore.solve(game_id)
    assert verdict.grade == grade
    assert as_answer(verdict) == oracle.answer(Board.parse(game_id))


@settings(max_examples=200)
@given(boards())
@example(Board.parse("3x3w:661d8415b"))  # impossible, which the direct rules do not show
def test_the_search_alone_finds_what_the_what_ifs_find(board):
    """A real `guess` board is too rare to draw, but without what-ifs each hard one is a guess."""
    cells, par = board.tiles.flatten(), np.zeros(1, np.int32)
    grades = np.array([GRADES.index("unknown")], np.uint8)
    solver = Solver(size_of(board).graph, 500, hardest=GRADES.index("medium"))
    solver.judge_unknown(cells, board.walls.tobytes(), par, grades)
    expected = oracle.answer(board)
    if expected.grade == "hard":
        expected = expected._replace(grade="guess")
    assert answers(Batch(size_of(board), cells[None], None, par, grades)) == [expected]


@cache
def mixed_boards(width, height, wrap, walls):
    """More than a strand of them: most sound, some with holes, some spoilt."""
    some = [
        random_board(seed, width, height, wrap, walls, 0.1 * (seed % 7 == 0), seed % 5 == 0)
        for seed in range(90)
    ]
    return some, [oracle.answer(board) for board in some]


@pytest.mark.parametrize(
    "kind",
    [(2, 2, False, 0), (7, 6, False, 0), (8, 3, False, 0.2), (3, 3, True, 0.3), (5, 6, True, 0.1),
     (2, 5, True, 0.4), (1, 6, False, 0)],
)  # fmt: skip
def test_a_batch_gets_the_oracles_verdicts(path, kind):
    some, expected = mixed_boards(*kind)
    assert answers(judge(batch_of(some * 3))) == expected * 3


@pytest.mark.parametrize("size", ["3x3", "4x4w", "6x5"])
def test_the_sieve_agrees_with_the_solver_on_shuffled_tiles(path, size):
    """These have the right number of cable ends, so only the rules can find them out."""
    pack = netcore.generate(size, 1500, seed=1)
    tiles = np.random.default_rng(1).permuted(pack.solutions.reshape(len(pack), -1), axis=1)
    some = [Board(row.reshape(pack.tiles.shape[1:]), wrap="w" in size) for row in tiles]
    assert answers(judge(batch_of(some))) == [as_answer(netcore.solve(board)) for board in some]


def test_a_cable_as_long_as_the_board_needs_no_stack():
    tiles = np.full((400, 400), 5, np.uint8)
    tiles[:, 0] = tiles[:, -1] = 3
    tiles[0, 0] = tiles[-1, 0] = 1
    assert netcore.solve(Board(tiles)).grade == "easy"


@cache
def large_torus():
    """Enough work that the solver looks at the clock several times."""
    return random_board(1, 200, 200, wrap=True)


def test_time_runs_out():
    board = large_torus()
    assert as_answer(netcore.solve(board, timeout=1e-9)) == ("unknown", None, None)
    assert netcore.solve(board, timeout=500).grade == "ambiguous"


def test_long_work_can_be_interrupted():
    def interrupt():
        raise KeyboardInterrupt

    cells = bytearray(large_torus().tiles.tobytes())
    unknown = bytearray([GRADES.index("unknown")])
    with pytest.raises(KeyboardInterrupt):
        Solver(Size(200, 200, True).graph, 500, interrupt).judge_unknown(
            cells, None, np.zeros(1, np.int32), unknown
        )


def test_an_ambiguous_board_has_some_solution():
    board = random_board(3, 30, 30)
    grade, solution = any_solution(Size(30, 30), board.tiles, board.walls, timeout=500)
    assert grade == "ambiguous"
    assert netcore.Position(Board(solution)).solved
    assert all(
        s in oracle.positions(t) for t, s in zip(board.tiles.flat, solution.flat, strict=True)
    )
    none = Board.parse("2x1:15")
    assert any_solution(Size(2, 1), none.tiles, none.walls, timeout=500) == ("impossible", None)


def test_arrays_of_any_stride_are_solved_and_left_alone(path):
    some, expected = mixed_boards(8, 3, False, 0.2)
    batch = batch_of(some)
    strided = replace(batch, cells=np.asfortranarray(batch.cells)[::-1], walls=batch.walls[::-1])
    assert answers(judge(strided)) == expected[::-1]
    assert strided.cells.max() < 16
    assert len(judge(replace(batch, cells=batch.cells[:0], walls=None))) == 0


@pytest.mark.parametrize("field", ["cells", "walls"])
@pytest.mark.parametrize(
    "spoil", [lambda a: a.astype(np.int64), lambda a: a[:, 1:], lambda a: a.swapaxes(1, 2)]
)
def test_wrong_arrays_never_reach_a_kernel(field, spoil):
    batch = batch_of(mixed_boards(8, 3, False, 0.2)[0])
    with pytest.raises(ValueError, match="expected uint8 of shape"):
        judge(replace(batch, **{field: spoil(getattr(batch, field))}))


@pytest.mark.parametrize("timeout", [0, -1, float("nan")])
def test_a_timeout_must_be_positive(timeout):
    with pytest.raises(netcore.RequestError, match="timeout"):
        netcore.solve("2x1:11", timeout=timeout)


def test_verdicts_compare_by_value():
    assert len({netcore.solve("2x1:11"), netcore.solve("2x1:44"), netcore.solve("2x1:14")}) == 2
