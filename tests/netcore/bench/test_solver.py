"""The suites never change, and a solver is marked fairly however it behaves."""

import hashlib
import json
import os
import signal
from pathlib import Path

import numpy as np
import pytest

import netcore
from netcore._bench import solver
from netcore._bench.suites import SUITES
from tests.netcore.samples import process

RELEASED = {
    "nines-1": "e9bdd5eef9f4c20a0ae87b20f36a7585",
    "tori-1": "1ab7f06714eeee6888674100a530a2ee",
    "large-1": "9eb5057a135f455e93d143069bdedddd",
    "deep-1": "ca82510f8d47417fd747c014a326be97",
    "hexagons-1": "bec7dc0f1d01c04a5c58bfdaf0f1f545",
}


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_a_suite_is_as_it_was_released_and_each_board_has_one_solution(suite):
    assert hashlib.sha256(suite.text()).hexdigest()[:32] == RELEASED[str(suite)]
    ids = suite.text().decode().split()
    pack = netcore.Pack(ids)
    assert f"{len(set(ids)):,} " in suite.boards
    assert set(pack.grades) <= {"easy", "medium", "hard"}
    for at in np.linspace(0, len(pack) - 1, 10, dtype=int):
        assert netcore.Position(pack[at], pack.verdict(at).solution).solved
    if suite.name == "deep":
        assert (set(pack.levels), pack.depths.max()) == ({"master"}, 20)


@pytest.fixture
def enter(cli, monkeypatch):
    """Enters a shell command for the ten boards of `large`. The file `key` has our answers."""
    Path("key").write_text(cli("solve", "-", stdin=cli("bench", "--print-suite=large").out).out)
    monkeypatch.setattr(solver, "OUR_SOLVER", ("cat", "key"))

    def entered(command, *options):
        outcome = cli("bench", "--solver", command, "--suite=large", *options)
        return outcome.status, tuple(map(int, outcome.lines[-1].split()[1:4])), outcome.err

    return entered


def test_our_own_command_is_a_solver_and_the_run_can_be_saved(cli):
    command = " ".join(f"'{word}'" for word in solver.OUR_SOLVER)
    outcome = cli("bench", "--solver", command, "--suite=hexagons", "--repeats=1", "-o", "a.json")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.lines[-1].split()[:4] == ["hexagons-1", "500", "0", "0"]
    theirs, ours = json.loads(Path("a.json").read_text())["benchmarks"]
    assert theirs["group"] == ours["group"] == "hexagons-1"
    assert theirs["extra_info"]["per_second"] == pytest.approx(theirs["stats"]["ops"])


@pytest.mark.parametrize(
    ("command", "marks"),
    [
        ("cut -f4 key | tr a-f A-F", (10, 0, 0)),
        (r"printf '\357\273\277'; cut -f4 key | sed 's/$/\r/'; echo; echo", (10, 0, 0)),
        ('printf %s "$(cat key)"; echo chatter >&2', (10, 0, 0)),
        ("head -7 key; echo -; echo; printf 'id\t-\n'", (7, 0, 3)),
        ("sleep 60 & cat key", (10, 0, 0)),
    ],
)
def test_a_solver_may_spell_freely_and_decline_a_board(enter, command, marks):
    assert enter(command) == (0, marks, "")


@pytest.mark.parametrize(
    ("command", "marks", "says"),
    [
        ("sed '3s/.$/f/' key", (9, 1, 0), "line 3 is wrong: digit 10000 is f, not"),
        ("cut -d: -f2", (0, 10, 0), "line 1 is wrong"),
        ("yes hello | head", (0, 10, 0), "line 1 ends in 'hello', but its last tab-separated"),
        (r"printf '\033[2J\377\n'", (0, 1, 9), r"ends in '\x1b[2j"),
        ("head -4 key", (4, 0, 6), "it printed 4 lines for 10 boards"),
        ("cat key; echo done", (10, 0, 0), "it printed 11 lines for 10 boards"),
        ("true", (0, 0, 10), "it printed nothing for 10 boards"),
        ("head -2 key; echo oops >&2; exit 3", (2, 0, 8), "it ended with status 3: 'oops'"),
        ("head -1 key; printf 12; kill -KILL $$", (1, 0, 9), "it ended by signal 9"),
        ("no-such-solver", (0, 0, 10), "not found"),
        ("if [ -e ran ]; then true; else touch ran; cat key; fi", (0, 0, 10), "printed nothing"),
    ],
)
def test_each_fault_is_named_and_gives_status_1(enter, command, marks, says):
    status, counted, said = enter(command)
    assert (status, counted) == (1, marks)
    assert says in said


def test_a_saved_run_counts_only_the_boards_that_were_solved(enter):
    def saved(command):
        enter(command, "--repeats=1", "-o", "a.json")
        theirs = json.loads(Path("a.json").read_text())["benchmarks"][0]
        return theirs["stats"]["ops"], theirs["extra_info"]["per_second"]

    ops, per_second = saved("sed '4,$s/.*/-/' key")
    assert ops == pytest.approx(per_second)
    assert saved("sed 's/.*/-/' key") == (pytest.approx(1 / 600), 0)


def test_a_solver_that_hangs_is_stopped_whole_and_keeps_its_answers(enter):
    status, counted, said = enter("head -3 key; sleep 600 | cat", "--timeout=1")
    assert (status, counted) == (1, (3, 0, 7))
    assert "it was stopped after 1 s" in said


def test_a_solver_that_prints_for_ever_is_stopped(enter, monkeypatch):
    monkeypatch.setattr(solver, "MOST_OUTPUT", 1 << 20)
    assert "it was stopped after printing 1 MB" in enter("yes")[2]


@pytest.mark.timeout(60)
def test_a_signal_ends_the_solver_too_and_leaves_no_file(tmp_path):
    os.mkfifo(alive := tmp_path / "alive")
    (scratch := tmp_path / "scratch").mkdir()
    options = "--solver", f"exec sleep 100 > '{alive}'", "--suite=large"
    with process("bench", *options, env=os.environ | {"TMPDIR": str(scratch)}) as running:
        with alive.open("rb") as held_open_by_the_solver:
            running.send_signal(signal.SIGTERM)
            assert held_open_by_the_solver.read() == b""
        assert running.wait() == -signal.SIGTERM
    assert not list(scratch.iterdir())
