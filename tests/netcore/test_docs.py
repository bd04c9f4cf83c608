"""The examples in the manual run, and give what it says."""

import doctest
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import netcore
from tests.netcore.samples import likeness

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 15) == (0, True)


@pytest.mark.parametrize("package", [netcore, netcore.fifteen])
def test_every_public_name_is_in_the_manual(package):
    manual = " ".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    assert set(package.__all__) - set(re.findall(r"\w+", code)) == set()


def test_the_five_lines_of_numpy_read_a_pack(tmp_path, monkeypatch, small_chunks):
    monkeypatch.chdir(tmp_path)
    pack, names = netcore.generate(9, 10), {}
    pack.save("nines.npz")
    exec(*blocks("formats.md", "python"), names)
    names["pack"].close()
    assert np.array_equal(names["tiles"], pack.tiles)
    assert np.array_equal(names["solutions"], pack.solutions)


def test_the_example_of_solve(cli):
    command, *printed = blocks("command-line.md", "console")[0].splitlines()
    assert cli(*command.split()[2:]).lines == printed


def do_job(cli, page, number):
    """Each million is cut to a thousand."""
    for line in blocks(page, "sh")[number].splitlines():
        command, _, file = line.replace("000000", "000").partition(" > ")
        outcome = cli(*shlex.split(command)[1:])
        assert outcome.status == 0, outcome.err
        if file:
            Path(file).write_text(outcome.out)


def save_recipe(number, name):
    Path(name).write_text(blocks("guide.md", "toml")[number], encoding="utf-8")


def test_the_guides_levels(cli):
    save_recipe(0, "tangles.toml")
    do_job(cli, "guide.md", 0)
    pack = netcore.load("levels.json")
    assert (len(pack), list(pack.texts)) == (50, ["Sunrise", "Nightfall"])
    assert all(game_id in Path("levels.html").read_text("utf-8") for game_id in pack.ids)


def test_the_guides_calendar(cli):
    save_recipe(1, "daily.toml")
    do_job(cli, "guide.md", 1)
    pack = netcore.load("daily.csv")
    assert (len(pack), str(pack.dates[-1]), pack.sections[-1]) == (364, "2028-01-02", "Tricky")


def test_the_guides_book(cli):
    save_recipe(2, "rainy-days.toml")
    do_job(cli, "guide.md", 2)
    assert len(netcore.load("book.npz")) == 100
    assert Path("interior.pdf").read_bytes().startswith(b"%PDF")


def test_the_guides_own_boards(cli):
    Path("drawn.txt").write_text(*blocks("guide.md", "text"), encoding="utf-8")
    do_job(cli, "guide.md", 3)
    assert netcore.load("mine.json").par[0] > 0


def test_the_guides_data_set(cli):
    do_job(cli, "guide.md", 4)
    exec(*blocks("guide.md", "python"), names := {})
    test, challenge = netcore.load("test.parquet"), netcore.load("challenge.parquet")
    assert (len(names["inputs"]) + len(test), 70 < len(test) < 130) == (1000, True)
    trained = {likeness(tiles.reshape(9, 9)) for tiles in names["targets"]}
    assert not trained & {*map(likeness, test.solutions)}
    assert challenge.levels.tolist() == ["medium", "expert"] * 10
    steps = map(json.loads, Path("steps.jsonl").read_text().splitlines())
    assert {step["id"] for step in steps} == set(challenge.ids)


def test_the_example_of_levels(cli):
    written = json.loads(cli("convert", "2x2:8c23", "--format=json").out)
    shown = json.loads(blocks("formats.md", "json")[0])
    assert (shown["version"], shown["levels"]) == (written["version"], written["levels"])


def test_the_example_of_shards(cli):
    do_job(cli, "command-line.md", 0)
    assert netcore.load("all.npz").seed == 3
