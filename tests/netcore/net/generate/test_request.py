"""One request: levels that take turns, the rules that a board needs, and winding cables."""

import numpy as np
import pytest

import netcore
from netcore import TILINGS, RequestError, Topology
from netcore._net.model.batch import Batch
from netcore._net.model.levels import Target
from netcore._net.solve.difficulty import meeting
from netcore._net.solve.needs import needs
from netcore._net.solve.verdict import judge
from netcore._packs.order import Order
from tests.netcore.net import oracle
from tests.netcore.net.generate.test_to_order import assert_sound


def size_of(tiling, tiles):
    return f"{tiling}-{round((tiles / len(Topology.of(f'{tiling}-1'))) ** 0.5)}"


def computers(pack):
    return np.isin(pack.solutions, [1 << way for way in range(8)]).mean()


@pytest.mark.parametrize("name", ["easy", "medium"])
def test_a_level_that_is_a_grade_gives_that_grades_boards(name):
    by_level = netcore.generate(9, 300, seed=3, level=name)
    assert list(by_level) == list(netcore.generate(9, 300, seed=3, grades=name))


@pytest.mark.parametrize(
    ("levels", "options"),
    [("easy,medium", {"walls": 0.1}), ("easy,hard", {}), ("easy,medium,expert", {})],
)
def test_several_levels_take_turns_whatever_the_count(levels, options):
    names = levels.split(",")
    pack = netcore.generate(8, 5 * len(names), seed=2, level=levels, **options)
    assert pack.levels.tolist() == 5 * names
    assert_sound(pack)
    for start, count in [(0, 1), (1, 1), (3, 4)]:
        part = netcore.generate(8, count, seed=2, start=start, level=levels, **options)
        assert list(part) == list(pack[start : start + count])


def test_a_level_that_no_board_has_is_refused_among_others():
    with pytest.raises(RequestError, match="nowhere to start"):
        netcore.generate("9w", level="easy,hard")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"level": "easy"},
        {"level": "easy,expert", "budget": 3},
        {"grades": "medium", "rating": "150..", "walls": 0.1},
        {"needs": "island", "branching": 0.5, "holes": 0.1, "shape": "heart"},
        {"shape": np.tri(8, dtype=bool), "distinct": True},
    ],
)
def test_an_orders_options_give_the_same_order(options):
    order = Order.parse(8, 3, **options)
    again = {name: value for name, value in order.options.items() if name != "stream"}
    assert Order.parse(count=3, **again) == order


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("rule", ["loop", "island"])
def test_every_tiling_has_boards_that_need_each_rule(tiling, rule):
    pack = netcore.generate(size_of(tiling, 90), 2, seed=1, needs=rule)
    assert all(rule in oracle.needs(board) for board in pack)
    assert_sound(pack)


@pytest.mark.parametrize("size", ["7x7", "5x5w", "hexagonal-5w", "octagonal-4"])
def test_what_a_board_needs_is_as_the_oracle_says(size):
    boards = [*netcore.generate(size, 40, seed=1), *netcore.generate(size, 8, seed=1, needs="loop")]
    for board in boards:
        expected = oracle.needs(board)
        assert needs(board) == expected
        solved = judge(Batch.from_board(board))
        assert meeting(Target.parse(needs="loop"), solved).tolist() == ["loop" in expected]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"needs": "side"}, "no rule 'side'"),
        ({"needs": "loop", "level": "hard"}, "only a medium board"),
        ({"needs": "loop", "grades": "easy"}, "leave out the grade"),
        ({"branching": 1.5}, "branching must be from 0 to 1"),
        ({"shape": "cells-ff"}, "does not spell the cells of 9x9"),
    ],
)
def test_wrong_options_are_refused(options, words):
    with pytest.raises(RequestError, match=words):
        netcore.generate(9, **options)


def test_less_branching_gives_fewer_computers():
    shares = [computers(netcore.generate(9, 500, seed=1, branching=b)) for b in (0, 0.3, 0.6, 1)]
    assert shares == sorted(shares)
    assert shares[0] <= 0.16


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_tiling_can_wind(tiling):
    """The gain is least on trihexagonal, where a third of the tiles are computers in any tree."""
    winding = netcore.generate(size_of(tiling, 80), 20, seed=1, branching=0)
    assert computers(winding) < 0.9 * computers(netcore.generate(size_of(tiling, 80), 20, seed=1))
    assert_sound(winding)


def test_help_groups_the_options(cli):
    text = cli("generate", "--help").out
    order = ["Which boards:", "--seed", "How hard they are:", "--needs", "Output:", "--output"]
    assert sorted(order, key=text.index) == order
