"""The examples in the manual run, and give what it says."""

import doctest
import re
import shlex
from pathlib import Path

import numpy as np

import netcore
from tests.packs.samples import likeness

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 15) == (0, True)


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


def do_job(cli, number):
    """Each million is cut to a thousand."""
    for line in blocks("guide.md", "sh")[number].splitlines():
        outcome = cli(*shlex.split(line.replace("000000", "000"))[1:])
        assert outcome.status == 0, outcome.err


def test_the_guides_levels(cli):
    do_job(cli, 0)
    assert len(netcore.load("levels.jsonl")) == 500


def test_the_guides_book(cli):
    do_job(cli, 1)
    assert len(netcore.load("book.npz")) == 100
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


def test_the_guides_training_set(cli):
    do_job(cli, 2)
    exec(*blocks("guide.md", "python"), names := {})
    assert (names["inputs"].shape, len(names["test"])) == ((9000, 9, 9), 1000)
    assert not set(map(likeness, names["targets"])) & set(map(likeness, names["test"].solutions))


def test_the_guides_shards(cli):
    do_job(cli, 3)
    assert netcore.load("all.npz").seed == 3
