"""What the README shows can be typed, and every link in the manual leads somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from netcore._cli import run

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
COMMANDS = re.findall(r"^netcore (.+)", README.read_text(encoding="utf-8"), re.MULTILINE)


def test_the_python_example():
    outcome = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command(command, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("NETCORE_CACHE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    words = shlex.split(command, comments=True)
    assert run(words) == 0
    assert Path(words[-1]).read_bytes() if "--output" in words else capfd.readouterr().out


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links():
    for page in [README, *(ROOT / "docs").glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"\s]+)', text):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            assert not anchor or anchor in anchors(target), (page.name, link)
