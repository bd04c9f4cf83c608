from itertools import combinations, permutations
from math import factorial

import pytest

from netcore import FormatError, RequestError, fifteen
from netcore.fifteen import Position, System
from tests.netcore.fifteen import oracle

AHRENS = "1 / 2 / 3 4 / 5 / 6 / 7 8 / 9 13"


def test_ahrens_method_is_one_system():
    assert (str(System.ahrens()), System.ahrens()) == (AHRENS, System(AHRENS))
    assert System.ahrens().stages[-1] == (10, 11, 12, 14, 15)
    for position in map(Position, fifteen.deal_many(4, 5, seed=1)):
        assert fifteen.solve(position, system=AHRENS) == fifteen.solve(position, method="ahrens")


@pytest.mark.parametrize(
    "text",
    ["1/2/4,3/5/6/7 8/13 9/", f" {AHRENS} / 10 11 12 14 15\r\n", AHRENS.replace(" / ", "\n\n")],
)
def test_a_system_is_read_as_people_type_it(text):
    system = System(text)
    assert (system, str(system), eval(repr(system))) == (System.ahrens(), AHRENS, system)


@pytest.mark.parametrize(
    ("text", "code", "fields"),
    [
        ("1 / 2 / 3", "walled-in", {"stage": 3, "tile": 4}),
        ("2 5", "walled-in", {"stage": 1, "tile": 1}),
        ("12", "walled-in", {"stage": 1, "tile": 0}),
        ("1 2 / 3 4 / 5 / 9 13 / 11", "ring", {"stage": 5}),
        ("1 2 3 4 5 6", "stage-too-large", {"stage": 1, "most": 5}),
        ("1 2 3 4", "stage-too-large", {"stage": 2, "most": 6}),
        ("1 / 16", "no-such-tile", {"tile": 16, "highest": 15}),
        ("0", "no-such-tile", {"tile": 0, "highest": 15}),
        ("1 / 2 1", "tile-twice", {"tile": 1}),
    ],
)
def test_a_system_that_cannot_work_is_refused_with_the_reason(text, code, fields):
    with pytest.raises(RequestError) as caught:
        fifteen.solve(Position.goal(), system=text)
    assert (caught.value.code, caught.value.fields) == (code, fields)


def test_what_is_no_system_or_is_for_another_size_is_refused():
    with pytest.raises(FormatError, match="'1-4' is not a tile's number"):
        fifteen.solve_many([], system="1-4")
    with pytest.raises(RequestError, match="for 4x4 boards, not for 3x3"):
        fifteen.solve(Position.goal(3), system=System.ahrens(4))


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 2)])
def test_a_stage_is_refused_just_when_it_leaves_an_order_that_cannot_be_reached(width, height):
    cells = width * height
    for count in range(1, cells):
        for placed in combinations(range(1, cells), count):

            def untouched(tiles, placed=placed):
                return all(tiles[tile - 1] == tile for tile in placed)

            reached = sum(1 for _ in oracle.spread(oracle.goal(cells), width, untouched))
            works = reached == max(factorial(cells - count) // 2, cells - count)
            try:
                System(" ".join(map(str, placed)), f"{width}x{height}")
            except RequestError:
                assert not works, placed
            else:
                assert works, placed


def test_every_system_that_is_accepted_solves_every_position():
    positions = [Position(oracle.rows(tiles, 3)) for tiles in list(oracle.distances(3, 2))[::7]]
    accepted = 0
    for order in permutations("12345"):
        try:
            system = System("{} {} / {} / {}".format(*order), "3x2")
        except RequestError:
            continue
        accepted += 1
        assert all(oracle.solves(p, fifteen.solve(p, system=system).moves) for p in positions)
    assert accepted


def test_a_system_of_one_stage_gives_the_shortest_way():
    for tiles, distance in oracle.distances(3, 2).items():
        assert len(fifteen.solve(oracle.rows(tiles, 3), system="").moves) == distance


def test_with_the_gap_first_a_system_names_the_users_tiles():
    start = Position.parse("8 6 7/2 5 4/3 0 1")
    moves = fifteen.solve(start, system="6 7 8", goal="first").moves
    bottoms = [start.play(moves[:n]).tiles[6:] == (6, 7, 8) for n in range(len(moves) + 1)]
    assert bottoms == sorted(bottoms)  # once it is placed it stays
    assert start.play(moves).tiles == tuple(range(9))


@pytest.mark.parametrize(
    "text", ["1 2 3 4 / 5 9 13", "1 / 5 / 9 13 / 2 / 6 / 10 14 / 3 4", "13 / 4 / 1 / 2 3 / 5 9"]
)
def test_the_lessons_of_any_system_lead_to_the_goal(text):
    system = System(text)
    for position in map(Position, fifteen.deal_many(4, 4, seed=1)):
        numbers = []
        while lesson := fifteen.lesson(position, system):
            placed = [tile for stage in system.stages[: lesson.number - 1] for tile in stage]
            for move in lesson.moves:
                position = position.play(move)
                assert all(position.tiles[tile - 1] == tile for tile in placed)
            numbers.append(lesson.number)
            assert (lesson.stages, numbers.count(lesson.number) <= 4) == (len(system.stages), True)
        assert (position.solved, numbers) == (True, sorted(numbers))
