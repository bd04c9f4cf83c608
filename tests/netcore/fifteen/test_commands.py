import doctest
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from netcore import fifteen
from netcore._cli import run
from netcore.fifteen import Position
from tests.netcore.fifteen import oracle

EIGHT = "3x3:8,2,0,4,6,1,3,7,5"


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        status = run(["fifteen", *map(str, arguments)])
        out, err = capsys.readouterr()
        return status, [line.split("\t") for line in out.splitlines()], err

    return call


@pytest.mark.parametrize("size", ["4", "2x3", "10x10"])
def test_generate_prints_what_python_deals(cli, size):
    status, lines, err = cli("generate", size, "--count", 3000, "--seed", 7, "--start", 2)
    dealt = fifteen.deal_many(size, 3000, seed=7, start=2).tolist()
    assert (status, lines) == (0, [[Position(grid).id] for grid in dealt])
    assert "seed 7" in err


def test_check_gives_verdict_and_inversions(cli):
    assert cli("check", "8 2 _/4 6 1/3 7 5", "2x2:2,1,3,0") == (
        0,
        [[EIGHT, "solvable", "12"], ["2x2:2,1,3,0", "unsolvable", "1"]],
        "",
    )


@pytest.mark.parametrize("method", ["optimal", "short", "ahrens"])
def test_solve_does_the_good_lines_in_order_and_names_the_bad(cli, tmp_path, method):
    path = tmp_path / "list.txt"
    path.write_text(f"{EIGHT}\n2x2:1,1,3,0\n2x2:2,1,3,0\n2x2:1,2,3,0\n")
    status, lines, err = cli("solve", path, "--method", method, "--threads", 2)
    assert (status, lines[1:]) == (1, [["2x2:2,1,3,0", "-", "-"], ["2x2:1,2,3,0", "0", ""]])
    assert int(lines[0][1]) == len(lines[0][2])
    assert oracle.solves(Position.parse(lines[0][0]), lines[0][2])
    bad, unsolvable = sorted(err.splitlines(), reverse=True)
    assert bad == f"netcore: {path}, line 2: 1 is repeated; 2 is missing"
    assert unsolvable.startswith(f"{path}, line 3: unsolvable: ")
    assert "is 1. That is odd" in unsolvable


def test_a_large_board_is_told_once_that_it_is_not_the_shortest(cli):
    status, lines, err = cli("solve", *[fifteen.deal(5, seed=seed).id for seed in (1, 2)])
    assert (status, len(lines), err.count("not be the shortest")) == (0, 2, 1)


def test_a_timeout_is_reported_and_the_rest_is_done(cli):
    far = "0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1"
    status, lines, err = cli("solve", far, EIGHT, "--timeout", 0.001)
    assert (status, [line[0] for line in lines]) == (1, [EIGHT])
    assert "--timeout" in err


def test_show_plays_moves_and_names_the_stages(cli):
    _, lines, _ = cli("show", EIGHT, "--moves", "R2", "--stages")
    text = [line[0] for line in lines]
    assert text[:2] == ["3x3:0,8,2,4,6,1,3,7,5", ". 8 2"]
    assert any(line.startswith("place 2 and 3 together: ") for line in text)
    assert text[-1] == "7 8 ."


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["generate", "11"], 2, "sizes are from"),
        (["generate", "4", "--seed", "-1"], 2, "seed"),
        (["generate", "2", "--distance", "7"], 2, "from 1 to 6"),
        (["solve", EIGHT, "--system", "1", "--method", "short"], 2, "a method of its own"),
        (["solve", EIGHT, "--system", "1 / two"], 1, "'two' is not a tile's number"),
        (["solve", EIGHT, "--system", "1 / 2"], 1, "walls in the home of 3"),
        (["show", EIGHT, "--system", "9"], 2, "tiles 1 to 8"),
        (["solve", EIGHT, "--budget", "0"], 2, "budget"),
        (["solve", EIGHT, "--threads", "0"], 2, "threads"),
        (["check", "absent.txt"], 1, "absent.txt: no such file"),
        (["check", "4x4:48225b3556d73a64"], 1, "a game of Net"),
        (["check", "2x2:1,1,3,0", "2x2:1,2"], 1, "argument 2: a 2x2 board"),
        (["check", "at 12:30.txt"], 1, "no such file"),
        (["check", "3", "1", "0", "2"], 1, "in quotes"),
        (["show", EIGHT, "--moves", "D"], 1, "move 1"),
    ],
)
def test_errors(cli, arguments, status, message):
    found, lines, err = cli(*arguments)
    assert (found, lines) == (status, [])
    assert message in err


def test_a_system_solves_the_sizes_that_it_suits_and_names_each_other_size_once(cli):
    status, lines, err = cli("solve", "3 1/0 2", EIGHT, "1 2/0 3", "--system", "1 4 7")
    moves = fifteen.solve(EIGHT, system="1 4 7").moves
    assert (status, lines) == (1, [[EIGHT, str(len(moves)), moves]])
    assert err.count("\n") == err.count("no 2x2 board is solved: the system names 4") == 1
    shown = [line[0] for line in cli("show", EIGHT, "--system", "1 4 7")[1]]
    assert any(line.startswith("place 1, 4 and 7 together: ") for line in shown)


def test_generate_deals_at_a_distance(cli):
    _, lines, _ = cli("generate", 4, "--distance", 9, "-n", 70, "--seed", 1, "--goal", "last")
    assert lines == [[Position(grid).id] for grid in fifteen.deal_many(4, 70, seed=1, distance=9)]
    [[turned]] = cli("generate", 3, "--distance", 9, "--goal", "first")[1]
    assert cli("solve", turned, "--goal", "first")[1][0][1] == "9"


def test_stdin():
    command = [sys.executable, "-m", "netcore", "fifteen", "check", "-"]
    done = subprocess.run(command, input="8 2 0\n4 6 1\n3 7 5\n", text=True, capture_output=True)
    assert (done.returncode, done.stdout) == (0, f"{EIGHT}\tsolvable\t12\n")


def test_a_closed_stdin_is_named(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert cli("check", "-") == (1, [], "netcore: stdin: it is closed\n")


def test_solve_answers_each_line_of_a_pipe_as_it_comes():
    command = [sys.executable, "-m", "netcore", "fifteen", "solve", "-", "--threads", "2"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as solver:
        watchdog = threading.Timer(120, solver.kill)
        watchdog.start()
        print("2x2:1,2,0,3", file=solver.stdin, flush=True)
        answer = solver.stdout.readline()
        watchdog.cancel()
    assert answer == "2x2:1,2,0,3\t1\tL\n"


@pytest.mark.parametrize(
    ("top", "status", "said"),
    [
        ("Oops bad line", 0, "line 1: took 'Oops bad line' for a title"),
        ("name;moves", 0, "line 1: took 'name;moves' for a title"),
        ("saved today\nid\tlength", 0, "line 1: took 'saved today' for a title"),
        ("Mine", 0, "line 1: took 'Mine' for a title"),
        ("8 2 0/4 6 1/3 7 S", 1, "line 1: 'S'"),
    ],
)
def test_no_first_line_vanishes(cli, tmp_path, top, status, said):
    (tmp_path / "list").write_text(f"{top}\n{EIGHT}\n")
    found, lines, err = cli("check", tmp_path / "list")
    assert (found, lines, err.count("\n")) == (status, [[EIGHT, "solvable", "12"]], 1)
    assert said in err


def test_the_manuals_example_runs():
    manual = Path(__file__).parents[3] / "docs" / "fifteen.md"
    results = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, manual.read_text("utf-8").count(">>>"))


def test_the_goal_may_have_the_gap_first_and_the_moves_may_be_the_gaps(cli):
    assert cli("solve", "1 4 2/3 0 5", "--goal", "first")[1] == [["3x2:1,4,2,3,0,5", "2", "DR"]]
    assert cli("solve", "1 4 2/3 0 5", "--goal=first", "--notation=gap")[1][0][2] == "UL"
    assert cli("solve", "1 2/0 3", "--notation", "gap")[1][0][2] == "R"
    assert cli("show", "1 2/0 3", "--notation=gap", "--moves=r")[1][0] == ["2x2:1,2,3,0"]
    assert cli("check", "0 1/2 3", "--goal=first")[1] == [["2x2:0,1,2,3", "solvable", "0"]]
    assert "so does --goal first" in cli("solve", "0 1/2 3")[2]
    assert cli("show", EIGHT, "--goal=first", "--stages")[1][-3:] == [
        [". 1 2"],
        ["3 4 5"],
        ["6 7 8"],
    ]
    dealt = [line[0] for line in cli("generate", 4, "-n", 9, "--goal=first")[1]]
    assert {line[1] for line in cli("check", *dealt, "--goal=first")[1]} == {"solvable"}
