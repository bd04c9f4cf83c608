"""`netcore bench` reports what its clock says. The clock is a stand-in, so nothing is timed."""

import json
from itertools import cycle
from pathlib import Path

import pytest
from pytest_benchmark.cli import main as pytest_benchmark
from pytest_benchmark.stats import Stats

import netcore
from netcore._bench import processes, rows, saved, trial
from netcore._cli import bench, run


@pytest.fixture
def commands(monkeypatch):
    """Our processes take 1.5, 1 and 1.25 seconds in turn, and every one of the peer's takes two."""
    ran, ours = [], cycle([1.5, 1, 1.25])

    def seconds(command, clock=None, output=None):
        ran.append(list(command))
        return 2 if command[0] == "sgt-net" else next(ours)

    monkeypatch.setattr(trial, "seconds", seconds)
    for module in (trial, bench):
        monkeypatch.setattr(module, "find_peer", lambda: "sgt-net")
    return ran


def test_a_row_shows_its_count_its_best_rate_its_spread_and_the_ratio(cli, commands):
    count, peer = rows.named(["9x9"])[0].amount // 2, 2500
    outcome = cli("bench", "9X9", "--scale", 0.5)
    cells = ["9x9", f"{count:,}", f"{count:,}", "50%", "1,250", f"{count // 1250:,}"]
    assert (outcome.status, outcome.lines[-1].split()) == (0, cells)
    assert commands[::2] == [["sgt-net", "--generate", str(peer), "9x9#1"]] * 3
    assert all(str(count) in command for command in commands[1::2])


def test_only_a_job_that_the_peer_can_do_gets_a_ratio(cli, commands):
    lines = cli("bench", "--repeats", 1).lines[4:]
    assert [line.split()[0] for line in lines] == [row.name for row in rows.ROWS]
    without = {line.split()[0] for line in lines if line.endswith(" -")}
    unlike = ("level", "grade", "hexagonal", "octagonal", "solve", "branching", "needs")
    assert {row.name for row in rows.ROWS if any(word in row.job for word in unlike)} <= without
    assert not {"9x9", "9x9w", "50x3", "100x100"} & without


def test_without_the_peer_it_names_the_package(cli, commands, monkeypatch):
    for module in (trial, bench):
        monkeypatch.setattr(module, "find_peer", lambda: None)
    outcome = cli("bench", "9x9")
    assert (outcome.status, "sgt-puzzles" in outcome.err) == (0, True)
    assert all(command[0] != "sgt-net" for command in commands)


def test_pytest_benchmark_compares_two_saved_runs_of_any_scale(cli, commands, monkeypatch, capsys):
    cli("bench", "9x9", "--output", "a.json")
    cli("bench", "9x9", "--output", "b.json", "--scale", 0.5)
    saved_run = json.loads(Path("a.json").read_text())
    assert saved_run["machine_info"]["netcore"]["version"] == netcore.__version__
    assert saved_run["machine_info"]["netcore"]["vectors"]
    assert saved_run["benchmarks"][0]["extra_info"]["peer_times"] == [2 / 5000] * 3
    monkeypatch.setattr("sys.argv", ["", "compare", "a.json", "b.json", "--columns=min"])
    pytest_benchmark()
    first, second = (line for line in capsys.readouterr().out.split("\n") if "[9x9]" in line)
    assert (first.split()[-1], second.split()[-1]) == ("(1.0)", "(2.00)")


@pytest.mark.parametrize("count", range(1, 10))
def test_the_statistics_are_those_of_pytest_benchmark(count):
    times, theirs = [3.0, 1.0, 40.0, 2.0, 2.5, 1.5, 4.0, 2.25, 0.5][:count], Stats()
    for time in times:
        theirs.update(time)
    ours, expected = saved.statistics(times), theirs.as_dict()
    assert ours.keys() == expected.keys()
    del ours["hd15iqr"], expected["hd15iqr"]  # for the whisker, it gives the first outlier
    assert ours == pytest.approx(expected)


@pytest.mark.parametrize("row", rows.ROWS, ids=lambda row: row.name)
def test_every_rows_command_is_one_that_we_take(row, tmp_path, capfdbinary):
    """With a count of 0, where a board would take long."""
    if row.job.startswith("python"):
        assert processes.seconds(row.command(300, tmp_path), processes.cpu_clock) > 0
    elif row.input:
        assert run(row.command(0, tmp_path, row.input[1])[3:]) == 0
    else:
        assert run(row.command(0, tmp_path)[3:]) == 0


def test_a_row_with_an_input_really_runs(cli):
    outcome = cli("bench", "verify", "--scale", 1e-5, "--repeats", 1, "--cpu")
    assert (outcome.status, outcome.lines[-1].split()[:2]) == (0, ["verify", "15"])


def test_a_row_that_fails_is_reported_and_the_rest_are_saved(cli, monkeypatch):
    monkeypatch.setattr(rows, "ROWS", [rows.Row(n, f"generate {n}", 1, 0) for n in ("nine", "9")])
    monkeypatch.setattr(trial, "find_peer", lambda: None)
    outcome = cli("bench", "--repeats=1", "--output=a.json")
    assert (outcome.status, "not a size" in outcome.err) == (1, True)
    assert [one["param"] for one in json.loads(Path("a.json").read_text())["benchmarks"]] == ["9"]


def test_the_list_names_every_row_and_suite_and_how_to_get_one(cli):
    listed = cli("bench", "--list").out
    assert all(f"  {name} " in listed for name in [*bench.BY_NAME, *(r.name for r in rows.ROWS)])
    command = listed.rpartition("netcore ")[2].partition(">")[0]
    assert len(cli(*command.split()).lines) == 10_000


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["--scale", "0"], 2, "scale must be above 0"),
        (["--scale", "nan"], 2, "scale must be above 0"),
        (
            ["9x9-easy"],
            2,
            "no row '9x9-easy': `netcore bench --list` names them. Did you mean 9x9-l",
        ),
        (["--suite", "nine", "--solver", "cat"], 2, "'nines', 'tori'"),
        (["--suite", "nines"], 2, "--suite needs --solver"),
        (["9x9", "--solver", "cat"], 2, "give --suite"),
        (["--solver", "cat", "--timeout", "0"], 2, "timeout must be above 0"),
        (["--output", "no/folder.json"], 1, "no/folder.json"),
    ],
)
def test_what_is_wrong_is_said_before_anything_is_timed(cli, commands, arguments, status, says):
    outcome = cli("bench", *arguments)
    assert (outcome.status, outcome.out, commands) == (status, "", [])
    assert says in outcome.err
