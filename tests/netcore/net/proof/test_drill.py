"""Drills are held to the plain solver, which sees only what the player sees: locks and marks."""

from itertools import islice

import pytest

import netcore
from netcore._net.proof.drill import drills
from tests.netcore.net.oracle import Oracle, positions


def found(technique, size, count=3, **request):
    boards = netcore.generate(size, 12 if technique == "what-if" else 900, seed=1, **request)
    some = list(islice(drills(technique, boards, depth=request.get("depth", 1)), count))
    assert len(some) == count
    return some


def seen(drill):
    """The oracle, the state that the board shows, and the cell in question."""
    position, oracle = drill.position, Oracle(drill.position.board)
    cables, gaps = position.marked_cables.ravel().tolist(), position.marked_gaps.ravel().tolist()
    state = [
        {position.tiles.item(cell)}
        if position.locks.item(cell)
        else {p for p in options if p & cables[cell] == cables[cell] and not p & gaps[cell]}
        for cell, options in enumerate(oracle.start())
    ]
    cell = position.board.topology.cell(*drill.hint.tile)
    wrong = set(positions(drill.hint.goal, oracle.rings[cell])) - {drill.hint.goal}
    assert set(drill.objections) == wrong
    assert len(wrong) > 1
    assert position.tiles.item(cell) in wrong
    assert position.turn(*drill.hint.tile, drill.hint.quarters).tiles.item(cell) == drill.hint.goal
    solution = oracle.answer().solution
    assert all(tile in options for tile, options in zip(solution, state, strict=True))
    assert solution[cell] == drill.hint.goal
    return oracle, state, cell


def rule_of(oracle, groups, cell, side):
    here, there = groups[cell][0], groups[oracle.links[cell][side]][0]
    return "loop" if here is there else "two-computers" if len(here | there) == 2 else "island"


@pytest.mark.parametrize("size", ["6x7", "hexagonal-5x6"])
@pytest.mark.parametrize("technique", ["two-computers", "island", "loop"])
def test_no_other_direct_rule_helps_and_this_one_settles_the_tile(technique, size):
    for drill in found(technique, size, 2, level="medium"):
        oracle, state, cell = seen(drill)
        state = oracle.side_rule(state)
        locks = drill.position.locks.ravel().tolist()
        assert [len(options) == 1 for options in state] == locks
        groups = oracle.groups(state)
        barred = list(oracle.barred_sides(state, groups))
        assert {rule_of(oracle, groups, *end) for end in barred} == {technique}
        assert oracle.wave(state)[cell] == {drill.hint.goal}
        for tile in state[cell] - {drill.hint.goal}:
            name, sides = drill.objections[tile]
            assert name == technique
            assert sides == sum(side for at, side in barred if at == cell and tile & side)


@pytest.mark.parametrize(("size", "depth"), [("5x6", 1), ("6x6", 2), ("6x8", 3)])
def test_only_a_what_if_helps_and_it_is_as_deep_as_asked(size, depth):
    for drill in found("what-if", size, 1, depth=depth, stalls=1):
        oracle, state, cell = seen(drill)
        state = oracle.side_rule(state)
        assert oracle.wave(state) == state
        (wrong,) = state[cell] - {drill.hint.goal}
        assert oracle.suppose(state, cell, wrong) is None
        assert drill.hint.step.chain[0].positions == (wrong,)
        assert oracle.stall(state)[0] == drill.hint.step.chain[-1].wave == depth


def test_an_edge_drill_needs_nothing_but_the_edge():
    for drill in found("edge", "4x5", walls=0.2) + found("edge", "hexagonal-3x4"):
        oracle, _state, cell = seen(drill)
        assert oracle.start()[cell] == {drill.hint.goal}
        assert {name for name, _ in drill.objections.values()} == {"edge"}


def test_a_cable_drill_comes_once_the_edge_has_nothing_left_to_settle():
    for drill in found("cable", "4x5"):
        oracle, state, cell = seen(drill)
        assert [len(options) == 1 for options in state] == drill.position.locks.ravel().tolist()
        assert oracle.side_wave(state)[cell] == {drill.hint.goal}


def test_a_wrap_drill_is_stuck_without_the_sides_that_wrap():
    for drill in found("wrap", "4x5w", walls=0.3, level="easy"):
        oracle, state, cell = seen(drill)
        assert oracle.side_wave(state)[cell] == {drill.hint.goal}
        for at, links in enumerate(oracle.links):
            oracle.links[at] = {side: to for side, to in links.items() if abs(to - at) in (1, 4)}
        settled = [len(options) == 1 for options in oracle.side_rule(state)]
        assert settled == drill.position.locks.ravel().tolist()


def test_a_board_that_deduction_cannot_finish_has_none():
    assert list(drills("edge", [netcore.Board.parse("2x2:1111")])) == []


def test_an_unknown_technique_is_refused():
    with pytest.raises(netcore.RequestError, match="no technique 'luck': choose edge, cable"):
        drills("luck", [])


def test_the_tile_in_question_may_be_in_any_part_of_the_board():
    rows = [drill.hint.tile[1] for drill in found("edge", "4x6", 60)]
    assert 20 < sum(row < 3 for row in rows) < 40
