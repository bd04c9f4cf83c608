"""The boards that ship with the game, held to what their recipes and the game promise."""

import hashlib
import tomllib
from collections import Counter
from datetime import date, timedelta

import numpy as np
import pytest

import netcore
from netapp.net.modes.chapters import chapter_text, chapters, stages
from netapp.net.modes.days import FIRST_DAY, Daily
from netapp.net.modes.puzzles import BOARDS, shipped
from tests.netcore.net.oracle import Oracle

# When a calendar grows, add its new length here. A hash that is listed never changes.
PINNED = {("small", 1092): "4067092008341b3b", ("large", 1092): "7c5f22753b108d34"}
RECIPES = "journey", "small", "large", "months"


@pytest.mark.parametrize(("size", "days"), PINNED)
def test_no_day_ever_changes_its_board(size, days):
    ids = "\n".join(Daily(FIRST_DAY + timedelta(n), size).puzzle.id for n in range(days))
    assert hashlib.sha256(ids.encode()).hexdigest()[:16] == PINNED[size, days]
    assert (size, len(shipped(size))) in PINNED


@pytest.mark.parametrize("name", RECIPES)
def test_the_boards_are_what_their_recipe_asks_for(name):
    recipe = tomllib.loads((BOARDS / f"{name}.toml").read_text("utf-8"))
    asked, sizes = Counter(), set()
    for section in recipe["section"]:
        asked[section["name"]] += section["count"]
        sizes |= {(section["name"], size) for size in np.ravel(section["size"]).tolist()}
    assert Counter(section for section, _puzzle in shipped(name)) == asked
    assert {(section, puzzle.id.split(":")[0]) for section, puzzle in shipped(name)} == sizes
    assert recipe.get("first_day", FIRST_DAY) == FIRST_DAY
    puzzles = [puzzle for _section, puzzle in shipped(name)]
    pack = netcore.Pack(puzzle.id for puzzle in puzzles)
    assert list(zip(pack.levels, pack.par, strict=True)) == [one[1:] for one in puzzles]
    assert len(pack.select(distinct=True)) == len(pack)
    assert pack.par.min() > 2


def test_the_small_daily_is_gentle_and_the_large_one_rises_through_the_week():
    levels = "easy", "medium", "medium", "hard", "hard", "expert", "master"
    days = [FIRST_DAY + timedelta(n) for n in range(len(shipped("large")))]
    for day in *days, date(2026, 11, 29), date(2099, 1, 4):
        small = Daily(day, "small").puzzle
        assert Daily(day, "large").puzzle.level == levels[day.weekday()]
        assert small.level in ("easy", "medium")
        assert np.count_nonzero(small.board.tiles) <= 54


def test_the_journey_is_short_chapters_that_each_end_with_a_shape():
    assert len(stages()) >= 200
    assert {stage.puzzle.board.tiling for stage in stages()} == set(netcore.TILINGS)
    assert (stages()[0].puzzle.id[:4], stages()[-1].puzzle.level) == ("3x3:", "master")
    assert all(chapters()[name][0].place < 60 for name in ("island", "loop", "wrap", "what-if"))
    for name, (*rising, last) in chapters().items():
        ratings = [netcore.rate(stage.puzzle.id).rating for stage in rising]
        assert (len(rising), ratings) == (7, sorted(ratings))
        assert not last.puzzle.board.tiles.all()
        assert all(chapter_text(name))


def finished_without(rule, board):
    """Whether the plain solver's other direct rules finish the board."""
    oracle = Oracle(board)
    state = oracle.side_rule(oracle.start())
    while True:
        groups = oracle.groups(state)
        barred = [
            (cell, side)
            for cell, side in oracle.barred_sides(state, groups)
            if (groups[cell][0] is groups[oracle.links[cell][side]][0]) != (rule == "loop")
        ]
        if not barred:
            return all(len(options) == 1 for options in state)
        for cell, side in barred:
            state[cell] = {tile for tile in state[cell] if not tile & side}
        state = oracle.side_rule(state)


def test_every_board_of_a_chapter_about_a_rule_needs_that_rule():
    def boards(*names):
        return [stage.puzzle.board for name in names for stage in chapters()[name]]

    for rule in "loop", "island":
        assert not any(finished_without(rule, board) for board in boards(rule, "both"))
    for board in boards("wrap", "hexagonal-wrap", "wrap-what-if"):
        bounded = netcore.Board(board.tiles, size=str(board.topology.size).removesuffix("w"))
        assert not netcore.Position(bounded, netcore.solve(board).solution).solved
    assert {netcore.rate(board).depth for board in boards("what-if")} == {1}
    assert {netcore.rate(board).depth for board in boards("two-steps")} == {2}


def width_across(polygon):
    """The least distance between two parallel lines that hold it."""
    edges = np.roll(polygon, -1, 0) - polygon
    normals = edges[:, ::-1] * (1, -1) / np.hypot(*edges.T)[:, None]
    return np.ptp(polygon @ normals.T, axis=0).min()


def test_most_boards_are_upright_and_every_tile_fits_a_finger_on_a_phone(launch):
    from netapp.net.play.opening import board_screen

    d = launch(reduced_motion=True)
    puzzles = [puzzle for name in ("journey", "small", "large") for _, puzzle in shipped(name)]
    counts, upright = Counter(puzzle.id.split(":")[0] for puzzle in puzzles), 0
    for size, puzzle in {puzzle.id.split(":")[0]: puzzle for puzzle in puzzles}.items():
        d.app.navigator.go([d.app.navigator.stack[0], board_screen(d.app, puzzle.board)])
        d.frames()
        topology, viewport = puzzle.board.topology, d.screen.viewport
        cells = np.unique(topology.kinds, return_index=True)[1]
        least = min(width_across(topology.polygon(cell)) for cell in cells)
        unit = np.hypot(*np.subtract(*map(viewport.point_of, map(topology.place, (0, 1)))))
        scale = unit / np.hypot(*(topology.centres[0] - topology.centres[1]))
        assert least * scale >= 30 and not viewport.zoomed_in, size
        upright += counts[size] * (topology.bounds[3] > 1.3 * topology.bounds[2])
    assert upright > 0.7 * len(puzzles)
