"""Recipes: what a build holds, what leaves it unchanged, and how a bad one is refused."""

import csv
import json
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from threading import Event

import jsonschema
import numpy as np
import pandas
import pytest

import netcore

SCHEMA = Path(__file__).parents[3] / "docs" / "levels.schema.json"
TANGLES = """\
title = "Tangles"
author = "Rainy Day Press"
seed = 7
unlike = 0.7

[[section]]
name = "Sunrise"
text = "Begin at the edges."
count = 20
size = ["5x5", "hexagonal-4x5"]
level = "easy"

[[section]]
name = "Nightfall"
count = 6
size = "9x9"
shape = "heart"
rating = "150..900"
"""


def recipe(*sections, **keys):
    return {"section": [{"size": 5, "count": 6} | section for section in sections], **keys}


def week(count, **keys):
    days = [{"name": f"Day {day}", "size": 4, "count": count} for day in range(7)]
    return recipe(*days, first_day=date(2027, 1, 4), unlike=0.75, **keys)


@pytest.fixture
def tangles(cli):
    Path("tangles.toml").write_text(TANGLES)
    return "tangles.toml"


def test_each_section_has_its_boards_in_equal_shares_and_rising_order(tangles):
    pack = netcore.build(tangles)
    assert (pack.title, pack.author) == ("Tangles", "Rainy Day Press")
    assert pack.texts == {"Sunrise": "Begin at the edges.", "Nightfall": ""}
    assert pack.sections.tolist() == ["Sunrise"] * 20 + ["Nightfall"] * 6
    first, second = pack[:20], pack[20:]
    assert (first.sizes, set(first.levels)) == ({"5x5": 10, "hexagonal-4x5": 10}, {"easy"})
    assert all(np.array_equal(board.tiles != 0, netcore.shape(9, "heart")) for board in second)
    ratings = [netcore.rate(board).rating for board in pack]
    assert ratings == sorted(ratings[:20]) + sorted(ratings[20:])
    assert 150 <= ratings[20] < ratings[-1] <= 900
    assert len(pack.select(unlike=0.7)) == len(pack)


def test_a_section_rises_by_one_factor():
    ratings = netcore.build(recipe({"size": 9, "count": 50, "level": "medium"})).ratings
    assert np.allclose(ratings, np.geomspace(ratings[0], ratings[-1], 50), rtol=0.08)


@pytest.mark.parametrize("keys", [{}, {"first_day": date(2027, 1, 1)}])
def test_sizes_and_levels_have_equal_shares_at_once(keys):
    pack = netcore.build(recipe({"size": [6, 7], "level": "easy,medium", "count": 8}, **keys))
    kinds = Counter((board.width, level) for board, level in zip(pack, pack.levels, strict=True))
    assert list(kinds.values()) == [2, 2, 2, 2]


def test_a_section_takes_the_options_of_a_request(cli):
    Path("maker").mkdir()
    Path("maker/hook.txt").write_text("#####\n#####\n##...\n##...\n")
    tables = ['size = "5x4"\nshape = "hook.txt"', 'size = 7\nneeds = "loop"\nbranching = 0.5']
    tables += ['size = "6w"\nwalls = 0.3\ngrade = "easy"', "size = 7\ndepth = [1, 2]\nbudget = 2"]
    Path("maker/a.toml").write_text("".join(f"[[section]]\ncount = 1\n{t}\n" for t in tables))
    hook, loop, walled, deep = netcore.build("maker/a.toml")
    assert np.count_nonzero(hook.tiles) == 14
    assert "loop" in netcore.needs(loop)
    assert (walled.wrap, walled.walls.any(), netcore.solve(walled).grade) == (True, True, "easy")
    assert netcore.rate(deep).depth in (1, 2)


def test_a_shape_may_be_drawn_in_the_recipe():
    (board,) = netcore.build(recipe({"size": 3, "count": 1, "shape": "###\n#..\n###\n"}))
    assert (board.tiles != 0).tolist() == [[1, 1, 1], [1, 0, 0], [1, 1, 1]]


def test_no_solution_comes_twice_or_from_an_excluded_file(cli):
    last_year = netcore.build(recipe({"size": 3, "count": 5}))
    last_year.save("last-year.csv")
    pack = netcore.build(recipe(*[{"size": 3, "count": 4}] * 3, exclude=["last-year.csv"]))
    assert len((pack + last_year).select(distinct=True)) == 17


@pytest.mark.parametrize("name", ["a.npz", "a.json", "a.parquet", "a.csv", "a.pdf"])
def test_a_recipe_gives_the_same_bytes_with_any_threads(cli, tangles, name):
    assert cli("build", tangles, "-o", name, "--threads", 1).status == 0
    assert cli("build", tangles, "-o", f"other-{name}", "--threads", 3).status == 0
    assert Path(name).read_bytes() == Path(f"other-{name}").read_bytes()


def test_a_changed_section_leaves_those_before_it_alone():
    before = netcore.build(recipe({}, {}, {}, unlike=0.6)).ids
    for change in ({"count": 9}, {"seed": 1}, {"level": "medium"}):
        after = netcore.build(recipe({}, change, {}, unlike=0.6)).ids
        assert after[:6] == before[:6]
        assert after[6:12] != before[6:12]


def test_a_calendar_takes_turns_and_grows_without_changing_a_day():
    short, long = netcore.build(week(3)), netcore.build(week(8))
    assert long.ids[:21] == short.ids
    assert long.dates.tolist() == [date(2027, 1, 4) + timedelta(day) for day in range(56)]
    assert long.sections.tolist() == [f"Day {day.weekday()}" for day in long.dates.tolist()]
    assert len(long.select(unlike=0.75)) == 56


def test_a_short_section_leaves_its_days_empty_and_the_command_says_so(cli):
    Path("a.toml").write_text(
        "first_day = 2027-01-01\n[[section]]\nsize=5\ncount=3\n[[section]]\nsize=6\ncount=1\n"
    )
    assert "no board on 1 day, the first 2027-01-04" in cli("build", "a.toml", "-o", "a.npz").err
    assert [day.day for day in netcore.load("a.npz").dates.tolist()] == [1, 2, 3, 5]


def test_tables_with_one_name_are_one_section():
    pack = netcore.build(recipe({"name": "A"}, {"name": "A", "text": "Hello", "size": 6}))
    assert (pack.texts, set(pack.sections)) == ({"A": "Hello"}, {"A"})


NAMES = ['=1+1, "so"', "Ё; <b>#1</b> \\", "'quoted"]


@pytest.fixture
def named(cli):
    sections = [{"name": name, "text": f"{name}\n", "size": [4, "cube-3"]} for name in NAMES]
    return netcore.build(recipe(*sections, first_day=date(2027, 1, 1), author="Ё"))


@pytest.mark.parametrize("name", ["a.npz", "a.json", "a.parquet", "a.csv", "a.tsv", "a.jsonl"])
def test_sections_and_dates_travel_through_every_format_and_selection(cli, named, name):
    named.save(name)
    assert cli("verify", name).status == 0
    assert cli("convert", name, "--shuffle", 1, "--take", 12, "-o", "b.npz").status == 0
    back = netcore.load("b.npz")
    places = [named.ids.index(each) for each in back.ids]
    assert back.sections.tolist() == named.sections[places].tolist()
    assert back.dates.tolist() == named.dates[places].tolist()
    if name.endswith(("npz", "json", "parquet")):
        assert (back.texts, back.author) == (named.texts, "Ё")


def test_other_programs_read_a_name_as_text(named):
    for name in ("a.json", "a.parquet", "a.jsonl", "a.csv"):
        named.save(name)
    document = json.loads(Path("a.json").read_bytes())
    jsonschema.validate(document, json.loads(SCHEMA.read_text()))
    assert [level["section"] for level in document["levels"][:3]] == NAMES
    assert document["levels"][3]["date"] == "2027-01-04"
    assert pandas.read_parquet("a.parquet").section[:3].tolist() == NAMES
    assert pandas.read_json("a.jsonl", lines=True).section[:3].tolist() == NAMES
    with Path("a.csv").open(encoding="utf-8", newline="") as file:
        cells = [row["section"] for row in csv.DictReader(file)]
    assert cells[:3] == [f"'{NAMES[0]}", NAMES[1], f"'{NAMES[2]}"]  # so that no formula is run


def test_a_client_can_solve_every_tiling_from_the_levels_alone(cli):
    sizes = [f"{tiling}-3{wrap}" for tiling in netcore.TILINGS for wrap in ("", "w")]
    netcore.build(recipe({"size": sizes, "count": len(sizes)})).save("a.json")
    document = json.loads(Path("a.json").read_bytes())
    for level in document["levels"]:
        grid, par = document["grids"][level["size"]], 0
        shifts = [np.zeros(2)]
        if level["wrap"]:
            shifts = [np.dot((a, b), grid["periods"]) for a in (-1, 0, 1) for b in (-1, 0, 1)]
        for cell, tile, goal in zip(grid["cells"], level["tiles"], level["solution"], strict=True):
            sides, corners = cell["sides"], np.array(cell["polygon"])
            cables = [bool(tile & side["bit"]) for side in sides]
            turns = [
                min(turn, len(sides) - turn)
                for turn in range(len(sides))
                if np.roll(cables, turn).tolist() == [bool(goal & side["bit"]) for side in sides]
            ]
            par += min(turns)
            ends = np.array([side["end"] for side in sides])
            assert np.allclose(ends, (corners + np.roll(corners, -1, axis=0)) / 2, atol=1e-3)
            (x0, y0), (x1, y1) = ends[:2] - cell["centre"]
            assert x0 * y1 - x1 * y0 > 0  # clockwise, with y downwards
            for side in (side for side in sides if goal & side["bit"]):
                assert level["solution"][side["neighbour"]] & side["back"]
                beyond = grid["cells"][side["neighbour"]]["sides"]
                (met,) = [other["end"] for other in beyond if other["bit"] == side["back"]]
                assert any(np.allclose(met + shift, side["end"], atol=1e-3) for shift in shifts)
        assert par == level["par"]


def test_a_recipe_reads_as_people_save_it(cli, tangles):
    wanted = cli("build", tangles).out
    typed = TANGLES.replace("count", "Count").replace("[[section]]", "[[Section]]")
    for encoding in ("utf-8-sig", "utf-16"):
        Path("b.toml").write_text(typed.replace("easy", "EASY"), encoding, newline="\r\n")
        assert cli("build", "b.toml").out == wanted


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count = 6", "cuont = 6", "section 2 ('Nightfall'): 'cuont' is not a key here: did you"),
        ("count = 6", "unlike = 0.5", "belongs above the first [[section]]"),
        ("count = 6", "", "section 2 ('Nightfall'): count: it is missing"),
        ("count = 6", 'count = "6"', "count: write a whole number"),
        ("count = 6", "count = true", "count: write a whole number"),
        ("count = 6", "count = 0", "count: it must be 1 or more"),
        ("count = 6", "count = 100000", "at most 100,000 boards"),
        ("count = 6", "count = 10000", "unlike: it compares at most 10,000"),
        ("count = 6", "count = 6\nwalls = 3", "section 2 ('Nightfall'): walls: "),
        ('"easy"', '"esay"', "section 1 ('Sunrise'): level: there is no level 'esay'"),
        ('"5x5"', '"5y5"', "section 1 ('Sunrise'): size: "),
        ('"5x5"', "5.5", "section 1 ('Sunrise'): size: "),
        ('"5x5"', '"2x2"', "section 1 ('Sunrise'): count: only 1 of the 10 boards of 2x2"),
        ('"heart"', '"gone.png"', "section 2 ('Nightfall'): shape: cannot read 'gone.png'"),
        ('"heart"', '"hart"', "section 2 ('Nightfall'): shape: "),
        ('"150..900"', '"900..150"', "rating: the rating 900..150 is an empty range"),
        ('"Sunrise"', '"Sun\\u001brise"', "name: it cannot hold a line break or a control code"),
        ("seed = 7", "seed = -7", "seed: the seed must be from 0"),
        ("seed = 7", "level = 7", "belongs in a [[section]]"),
        ("seed = 7", "seed = ", "not valid TOML: Invalid value (at line 3"),
        ("seed = 7", 'first_day = "Monday"', "first_day: write a date without quotes"),
        ("seed = 7", "first_day = 9999-12-30", "past the year 9999"),
        ("seed = 7", 'isbn = "978-3-16-148410-1"', "isbn: "),
        ("seed = 7", 'exclude = "gone.npz"', "exclude: "),
        ("unlike = 0.7", "unlike = 70", "unlike: it is a share"),
        (TANGLES, "", "it has no section"),
    ],
)
def test_a_bad_recipe_names_its_section_and_key_and_leaves_the_old_output(cli, old, new, message):
    Path("a.toml").write_text(TANGLES.replace(old, new))
    Path("a.json").write_text("old")
    status, _, said = cli("build", "a.toml", "-o", "a.json")
    assert (status, Path("a.json").read_text()) == (2, "old")
    assert said.startswith("netcore: a.toml: ")
    assert message in said


def test_a_build_never_replaces_a_file_that_it_reads(cli):
    netcore.generate(5, 3, seed=1).save("last.npz")
    before = Path("last.npz").read_bytes()
    Path("a.txt").write_text(f'exclude = "last.npz"\n{TANGLES}')
    assert cli("build", "a.txt", "-o", "last.npz").status == 2
    assert cli("build", "a.txt", "-o", "a.txt").status == 2
    assert Path("last.npz").read_bytes() == before


def test_a_build_never_replaces_its_shape(cli):
    Path("ring.txt").write_text("####\n#..#\n####\n####\n")
    Path("r.toml").write_text('[[section]]\nsize = 4\ncount = 1\nshape = "ring.txt"')
    assert "both an input and the output" in cli("build", "r.toml", "-o", "ring.txt").err
    assert Path("ring.txt").read_text() == "####\n#..#\n####\n####\n"


def test_a_build_can_be_cancelled():
    (cancel := Event()).set()
    with pytest.raises(netcore.CancelledError):
        netcore.build(recipe({}), cancel=cancel)
