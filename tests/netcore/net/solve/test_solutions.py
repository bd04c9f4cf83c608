"""Every solution of a board, held to a search that knows only how cables meet."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netcore
from netcore import Board
from tests.netcore.net import oracle
from tests.netcore.net.trees import boards, random_board, tiled_boards


def every_solution(board):
    plain = oracle.Oracle(board)

    def search(state):
        if (state := plain.side_rule(state)) is None or not all(state) or not plain.groups(state):
            return
        cell = next((at for at, options in enumerate(state) if len(options) > 1), None)
        if cell is None:
            yield [min(options) for options in state]
        else:
            for position in state[cell]:
                yield from search([*state[:cell], {position}, *state[cell + 1 :]])

    return sorted(search(plain.start()))


def ambiguous():
    made = (random_board(seed, 8, 8, True, 0.0, 0.0, 0) for seed in range(1000))
    return next(board for board in made if len([*islice(netcore.solutions(board), 3)]) == 3)


@settings(max_examples=150)
@given(st.one_of(boards(), tiled_boards()))
def test_each_solution_comes_once(board):
    if board.tiles.any():
        found = [tiles.ravel().tolist() for tiles in netcore.solutions(board)]
        assert sorted(found) == every_solution(board)


def test_a_board_with_several_gives_all_of_them():
    found = [tiles.ravel().tolist() for tiles in netcore.solutions(ambiguous())]
    assert sorted(found) == every_solution(ambiguous())


def test_any_gives_an_ambiguous_board_a_solution_and_its_par():
    board = ambiguous()
    assert netcore.solve(board).solution is None
    verdict = netcore.solve(board, any=True)
    solution = verdict.solution.ravel().tolist()
    assert (verdict.grade, solution in every_solution(board)) == ("ambiguous", True)
    assert verdict.par == oracle.par(board.tiles.ravel().tolist(), solution)


def test_a_search_that_takes_too_long_is_not_taken_for_the_end():
    board = Board(random_board(1, 200, 200, True, 0.0, 0.0, 0).tiles, wrap=True)
    with pytest.raises(TimeoutError):
        list(netcore.solutions(board, timeout=1e-9))
