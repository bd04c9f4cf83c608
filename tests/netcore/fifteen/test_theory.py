import hashlib
import pickle
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from netcore import FormatError, RequestError, fifteen
from netcore.fifteen import Position
from tests.netcore.fifteen import oracle

SIZES = [(width, height) for width in range(2, 11) for height in range(2, 11)]


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (2, 3)])
def test_solvable_means_that_the_goal_can_be_reached(width, height):
    reachable = oracle.distances(width, height)
    for tiles in permutations(range(width * height)):
        assert Position(oracle.rows(tiles, width)).solvable == (tiles in reachable)


@pytest.mark.parametrize(
    ("text", "inversions"),
    [
        ("1 3 4/2 5 0", 2),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", 1),
        ("0 1/3 2", 0),  # right, then down
        ("0 3/2 1", 2),
        ("8 7 6/5 4 3/2 1 0", 28),
    ],
)
def test_inversions_are_counted_with_the_gap_in_its_corner(text, inversions):
    assert Position.parse(text).inversions == inversions


def test_the_inverted_pairs_are_listed():
    assert Position.parse("1 3 4/2 5 0").inverted_pairs == [(3, 2), (4, 2)]


def test_a_slide_moves_every_tile_between():
    start = Position.goal(3)
    assert start.moves_to(6) == "RR"
    assert start.slide(6) == Position.parse("1 2 3/4 5 6/0 7 8")
    assert start.slide(2) == Position.parse("1 2 0/4 5 3/7 8 6")
    assert start.slide(4) == start.slide(8) == start
    with pytest.raises(IndexError):
        start.slide(-1)


def test_a_position_is_a_value():
    position = fifteen.deal("5x3", seed=1)
    assert (position.width, position.height) == (5, 3)
    assert len({position, Position.parse(position.id), Position.parse(str(position))}) == 1
    assert pickle.loads(pickle.dumps(position)) == eval(repr(position)) == position
    assert Position.goal("2x3") != Position.goal("3x2")


@pytest.mark.parametrize("rows", [[], [[0, 1]], [[1.0, 2], [3, 0]], [[1, 2], [0]], 5, ["12", "30"]])
def test_rows_are_checked(rows):
    with pytest.raises(FormatError):
        Position(rows)


def test_every_size_is_dealt_solvable_and_unsolved():
    for width, height in SIZES:
        for grid in fifteen.deal_many(f"{width}x{height}", 20, seed=3):
            position = Position(grid)
            assert (position.width, position.height) == (width, height)
            assert position.solvable
            assert not position.solved


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (2, 3)])
def test_dealing_is_even(width, height):
    wanted = set(oracle.distances(width, height)) - {oracle.goal(width * height)}
    dealt = fifteen.deal_many(f"{width}x{height}", 200 * len(wanted), seed=5)
    counts = Counter(map(tuple, dealt.reshape(len(dealt), -1).tolist()))
    assert set(counts) == wanted
    chi_squared, freedom = sum((n - 200) ** 2 / 200 for n in counts.values()), len(wanted) - 1
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


def test_a_seed_deals_the_same_everywhere_and_in_any_pieces():
    whole = fifteen.deal_many(4, 1000, seed=1)
    assert hashlib.sha256(whole.tobytes()).hexdigest()[:16] == "6ebe6eaf9437ce86"
    assert np.array_equal(fifteen.deal_many(4, 10, seed=1, start=990), whole[990:])
    assert fifteen.deal(seed=1) == Position(whole[0])
    assert fifteen.deal(10) != fifteen.deal(10)
    assert fifteen.deal_many(4, 0).shape == (0, 4, 4)


@pytest.mark.parametrize(
    ("size", "count", "seed"),
    [
        ("1x5", 1, 0),
        (11, 1, 0),
        ("big", 1, 0),
        (4, -1, 0),
        (4, 1, -1),
        (4, 1, 2**64),
        (4, 2**62, 0),
    ],
)
def test_a_deal_past_a_limit_is_refused(size, count, seed):
    with pytest.raises(RequestError):
        fifteen.deal_many(size, count, seed=seed)


@pytest.mark.parametrize(("width", "height", "most"), [(2, 2, 6), (3, 2, 21), (2, 4, 30)])
def test_a_position_at_a_distance_is_just_that_far_from_the_goal(width, height, most):
    distances, size = oracle.distances(width, height), f"{width}x{height}"
    for distance in range(1, most + 1):
        dealt = fifteen.deal_many(size, 3, seed=1, distance=distance).reshape(3, -1).tolist()
        assert [distances[tuple(tiles)] for tiles in dealt] == [distance] * 3
    for distance in (0, most + 1):
        with pytest.raises(RequestError, match=f"from 1 to {most}"):
            fifteen.deal(size, distance=distance)


@pytest.mark.parametrize("size", ["4", "10x7"])
def test_a_distance_holds_on_larger_boards_and_in_any_pieces(size):
    whole = fifteen.deal_many(size, 100, seed=2, distance=12)
    assert {oracle.shortest(p.tiles, p.width) for p in map(Position, whole)} == {12}
    assert np.array_equal(fifteen.deal_many(size, 30, seed=2, start=70, distance=12), whole[70:])
    assert fifteen.deal(size, seed=2, distance=12) == Position(whole[0])


def test_every_position_at_a_distance_can_be_dealt():
    wanted = {tiles for tiles, distance in oracle.distances(3, 2).items() if distance == 8}
    dealt = fifteen.deal_many("3x2", 500, seed=1, distance=8).reshape(500, -1)
    assert set(map(tuple, dealt.tolist())) == wanted


def test_ahrens_stages_on_the_fifteen():
    assert [(stage.kind, stage.name) for stage in fifteen.stages(fifteen.deal(seed=1))] == [
        ("tile", "place 1"),
        ("tile", "place 2"),
        ("row", "place 3 and 4 together"),
        ("tile", "place 5"),
        ("tile", "place 6"),
        ("row", "place 7 and 8 together"),
        ("column", "place 9 and 13 together"),
        ("block", "the last block: 10, 11, 12, 14 and 15"),
    ]


def test_ahrens_solves_every_size_and_never_moves_what_is_placed():
    for width, height in SIZES:
        start = fifteen.deal(f"{width}x{height}", seed=2)
        tiles, placed = start.tiles, set()
        for stage in fifteen.stages(start):
            for move in stage.moves:
                gap, tiles = tiles.index(0), oracle.moved(tiles, width, move)
                assert tiles[gap] not in placed
            placed.update(stage.tiles)
            assert all(tiles[tile - 1] == tile for tile in placed)
        assert tiles == oracle.goal(width * height)


@pytest.mark.parametrize(
    ("seed", "system"), [(0, None), (1, None), (2, None), (3, "13 / 1 / 5 9 / 4 / 2 3 / 6 7 8")]
)
def test_each_stage_takes_the_fewest_moves(seed, system):
    position, placed = fifteen.deal(seed=seed), ()
    for stage in fifteen.stages(position, system):
        kept = (0, *placed, *stage.tiles)
        blurred = tuple(tile if tile in kept else -1 for tile in position.tiles)

        def home(tiles, numbers=placed):
            return all(tiles[tile - 1] == tile for tile in numbers)

        reached = oracle.spread(blurred, 4, home)
        assert len(stage.moves) == next(n for tiles, n in reached if home(tiles, stage.tiles))
        position, placed = position.play(stage.moves), (*placed, *stage.tiles)


def test_ahrens_takes_about_95_moves():
    dealt = map(Position, fifteen.deal_many(4, 200, seed=1))
    lengths = [len(fifteen.solve(position, method="ahrens").moves) for position in dealt]
    assert 90 < np.mean(lengths) < 100


def test_an_unsolvable_position_has_no_stages():
    with pytest.raises(RequestError, match="cannot be solved"):
        fifteen.stages(Position.parse("2 1/3 0"))


@pytest.mark.parametrize("size", ["2x2", "3x2", "2x4", "4x4", "5x3", "6x2"])
def test_lessons_lead_to_the_goal_and_leave_what_is_placed_alone(size):
    for grid in fifteen.deal_many(size, 8, seed=1):
        position, numbers = Position(grid), []
        while lesson := fifteen.lesson(position):
            earlier = list(fifteen.stages(position))[: lesson.number - 1]
            placed = [tile for stage in earlier for tile in stage.tiles]
            for move in lesson.moves:
                position = position.play(move)
                assert all(position.tiles[tile - 1] == tile for tile in placed)
            assert all(position.tiles[lesson.spots[tile]] == tile for tile in lesson.tiles)
            numbers.append(lesson.number)
            assert numbers.count(lesson.number) <= 4
        assert (position.solved, numbers) == (True, sorted(numbers))


def test_a_pair_that_is_on_its_way_in_is_not_parked_again():
    parked = Position.parse("1 2 0 3/11 6 14 4/13 5 8 10/9 15 12 7")
    parked = parked if parked.solvable else Position.parse("1 2 0 3/11 6 14 4/13 5 8 10/9 15 7 12")
    steps = [fifteen.lesson(position) for position in (parked, parked.play("L"))]
    assert [(lesson.step, lesson.moves) for lesson in steps] == [("wind", "LU"), ("wind", "U")]
