"""The examples in the manual run, and give what it says."""

import doctest
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import netcore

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


@pytest.mark.parametrize("job", range(3))
def test_each_job_of_the_guide(cli, job):
    for line in blocks("guide.md", "sh")[job].splitlines():
        outcome = cli(*shlex.split(line)[1:])
        assert outcome.status == 0, outcome.err
