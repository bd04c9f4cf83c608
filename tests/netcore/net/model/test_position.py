"""The rules of play, held to a plain search over sets of cables."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from netcore import Board, FormatError, Position

STEPS = {1: (1, 0, 4), 2: (0, -1, 8), 4: (-1, 0, 1), 8: (0, 1, 2)}


@st.composite
def positions(draw):
    shape = draw(st.tuples(st.integers(1, 5), st.integers(1, 5)))
    dense = st.one_of(st.integers(0, 15), st.sampled_from([15, 7, 11, 13, 14]))
    tiles = draw(arrays(np.uint8, shape, elements=dense))
    walls = draw(arrays(np.uint8, shape, elements=st.sampled_from([0, 0, 0, 0, 1, 8])))
    board = Board(tiles, wrap=draw(st.booleans()), walls=walls)
    return Position(board, locks=draw(arrays(bool, shape)))


def cables(position, locked_only):
    """{(x, y, side): (x, y, side) of the end that meets it}"""
    board, found = position.board, {}
    counted = position.tiles * position.locks if locked_only else position.tiles
    for (y, x), tile in np.ndenumerate(counted):
        for side, (dx, dy, back) in STEPS.items():
            u, v = (x + dx) % board.width, (y + dy) % board.height
            open_side = (board.wrap or (u, v) == (x + dx, y + dy)) and not board.walls[y, x] & side
            if open_side and tile & side and counted[v, u] & back:
                found[x, y, side] = u, v, back
    return found


def reach(start, joined):
    seen = {start}
    while more := {there[:2] for here, there in joined.items() if here[:2] in seen} - seen:
        seen |= more
    return seen


@settings(max_examples=300)
@given(positions(), st.booleans())
def test_lights_loops_and_islands_match_a_plain_search(position, locked_only):
    joined, every = cables(position, locked_only), cables(position, False)
    cabled = {(x, y) for (y, x), tile in np.ndenumerate(position.tiles) if tile}
    lit = reach(position.board.server, every) & cabled
    loops = np.zeros_like(position.tiles)
    for here, there in joined.items():
        others = {a: b for a, b in joined.items() if a not in (here, there)}
        if there[:2] in reach(here[:2], others):
            loops[here[1], here[0]] |= here[2]

    def loose(x, y, among):
        return sum(s for s in STEPS if position.tiles[y, x] & s and (x, y, s) not in among)

    assert np.array_equal(position.loops(locked_only=locked_only), loops)
    for (y, x), is_island in np.ndenumerate(position.islands(locked_only=locked_only)):
        group = reach((x, y), joined)
        sealed = not any(loose(*tile, joined) for tile in group)
        assert is_island == ((x, y) in cabled and sealed and group != cabled)
        assert position.lit[y, x] == ((x, y) in lit) == (position.distances[y, x] >= 0)
        assert position.loose_ends[y, x] == loose(x, y, every)


def test_turning_to_the_solution_solves_it():
    solution = Position(Board([[1, 13, 4], [8, 10, 8], [3, 7, 6]]))
    assert solution.solved
    assert solution.distances.tolist() == [[2, 1, 2], [3, 0, 3], [2, 1, 2]]
    start = solution.turn(0, 0).turn(1, 1, -1).turn(2, 2, 2)
    assert not start.solved
    assert start.tiles[0, 0] == 8, "east turns clockwise to south"
    assert start.quarters_to(solution.tiles).tolist() == [[-1, 0, 0], [0, 1, 0], [0, 0, 2]]


def test_a_joined_board_with_a_loop_is_not_solved():
    ring = Position(Board([[9, 12], [3, 6]]))
    assert ring.lit.all()
    assert not ring.solved


def test_a_locked_tile_does_not_turn_and_no_move_changes_the_old_position():
    start = Position(Board([[1, 4]]))
    locked = start.lock(0, 0)
    assert locked.turn(0, 0) == locked != start
    assert locked.lock(0, 0, False) == start == start.turn(1, 0).turn(1, 0, -1)
    assert pickle.loads(pickle.dumps(locked)) == locked
    with pytest.raises(ValueError, match="read-only"):
        locked.tiles[0, 0] = 2


def test_bad_grids_and_places_are_refused():
    board = Board([[1, 4]])
    with pytest.raises(FormatError, match=r"tile \(1, 0\) is not a turn"):
        Position(board, [[2, 5]])
    with pytest.raises(FormatError, match="shape"):
        Position(board, [[1], [4]])
    with pytest.raises(FormatError, match="shape"):
        Position(board, locks=[True])
    with pytest.raises(IndexError, match=r"no tile \(-1, 0\)"):
        Position(board).turn(-1, 0)
