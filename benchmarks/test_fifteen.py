"""Fifteen's engine. With `--cases`, also Korf's 100 positions and one that needs 80 moves."""

import subprocess
import sys
import threading
from pathlib import Path
from time import perf_counter

import pytest

from netcore import CancelledError, fifteen
from netcore.fifteen import Position, _tables

PLAN = _tables.Plan(4, 4)
HALF_TURN = Position.parse("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1")
HARD = {
    "4x4:0,15,8,3,12,11,7,4,14,10,6,5,9,13,2,1": 70,
    "4x4:1,5,9,13,2,6,10,14,3,7,11,15,4,8,12,0": 72,
}


@pytest.fixture(scope="module", autouse=True)
def _built(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NETCORE_CACHE", str(tmp_path_factory.mktemp("tables")))
        _tables.load_or_build(PLAN)
        _tables.tables(PLAN)
        yield


@pytest.fixture
def published(request):
    folder = request.config.getoption("--cases")
    if not folder:
        pytest.skip("needs --cases DIR")

    def read(name):
        lines = Path(folder, name).read_text().splitlines()
        lengths = [int(line.split("\t")[1]) for line in lines if not line.startswith("#")]
        return fifteen.load(Path(folder, name)), lengths

    return read


def dealt(count, size=4):
    return [Position(grid) for grid in fifteen.deal_many(size, count, seed=1)]


def timed_solutions(benchmark, positions, rounds=3, **options):
    solutions = benchmark.pedantic(
        lambda: list(fifteen.solve_many(positions, **{"threads": 1, **options})), rounds=rounds
    )
    assert all(p.play(s.moves).solved for p, s in zip(positions, solutions, strict=True))
    benchmark.extra_info.update(
        seconds=benchmark.stats["min"],
        nodes=sum(solution.nodes for solution in solutions),
        mean_length=sum(len(solution.moves) for solution in solutions) / len(solutions),
    )
    return [len(solution.moves) for solution in solutions]


def beside_the_yardstick(benchmark, peer):
    yardstick = peer("--generate", "5000", "9x9")
    benchmark.extra_info.update(yardstick_s=yardstick, ratio=yardstick / benchmark.stats["min"])


def test_build_tables(benchmark):
    benchmark.pedantic(_tables.load_or_build, (PLAN,), setup=PLAN.path.unlink, rounds=2)
    megabytes = PLAN.path.stat().st_size / 1e6
    benchmark.extra_info.update(seconds=benchmark.stats["min"], megabytes=megabytes)
    assert megabytes < 40


def test_load_tables(benchmark):
    loaded = benchmark.pedantic(_tables.load_or_build, (PLAN,), rounds=10)
    assert [table.words for table in loaded] == [table.words for table in _tables.tables(PLAN)]
    benchmark.extra_info["milliseconds"] = benchmark.stats["min"] * 1e3


def test_100_random_positions(benchmark, peer):
    positions = dealt(100)
    lengths = timed_solutions(benchmark, positions)
    assert lengths == [len(fifteen.solve(p, small_tables=True).moves) for p in positions]
    beside_the_yardstick(benchmark, peer)


@pytest.mark.parametrize("threads", [1, 2])
def test_1000_random_positions(benchmark, threads):
    timed_solutions(benchmark, dealt(1000), rounds=1, threads=threads)


def test_korfs_100(benchmark, peer, published):
    positions, lengths = published("korf100.tsv")
    assert timed_solutions(benchmark, positions) == lengths
    assert benchmark.extra_info["nodes"] < 54e6
    beside_the_yardstick(benchmark, peer)


def test_korfs_100_as_a_whole_process(benchmark, peer, published):
    positions, lengths = published("korf100.tsv")
    command = [sys.executable, "-m", "netcore", "fifteen", "solve", "--threads", "1", "-"]
    ids = "\n".join(position.id for position in positions)
    out = benchmark.pedantic(
        lambda: subprocess.check_output(command, input=ids, text=True), rounds=3
    )
    assert [int(line.split("\t")[1]) for line in out.splitlines()] == lengths
    benchmark.extra_info["seconds"] = benchmark.stats["min"]
    beside_the_yardstick(benchmark, peer)


def test_eighty_moves(benchmark, published, request):
    positions, lengths = published("eighty.tsv")
    count = len(positions) if request.config.getoption("--full") else 1
    assert timed_solutions(benchmark, positions[:count], rounds=1) == lengths[:count]
    benchmark.extra_info["positions"] = count


@pytest.mark.parametrize(("text", "length"), HARD.items())
def test_hard_positions(benchmark, peer, text, length):
    _tables.tables(PLAN._replace(spare=True))
    assert timed_solutions(benchmark, [Position.parse(text)], rounds=1) == [length]
    beside_the_yardstick(benchmark, peer)


def test_short_on_korf_and_taylors_ten(benchmark, published):
    positions, lengths = published("twenty-four.tsv")
    excess = sum(timed_solutions(benchmark, positions, rounds=1, method="short")) / sum(lengths) - 1
    benchmark.extra_info["excess"] = excess
    assert excess < 0.2


@pytest.mark.parametrize("size", range(3, 11))
def test_short_beside_ahrens(benchmark, size):
    positions = dealt(10, size)
    short = timed_solutions(benchmark, positions, rounds=1, method="short")
    ahrens = [len(fifteen.solve(position, method="ahrens").moves) for position in positions]
    benchmark.extra_info["ahrens_length"] = sum(ahrens) / len(ahrens)
    assert sum(short) < sum(ahrens)


def test_cancelling_a_long_search(benchmark):
    delays = []

    def interrupted():
        cancel, asked = threading.Event(), []
        threading.Timer(0.05, lambda: (asked.append(perf_counter()), cancel.set())).start()
        with pytest.raises(CancelledError):
            fifteen.solve(HALF_TURN, cancel=cancel, small_tables=True)
        delays.append(perf_counter() - asked[0])

    fifteen.solve(Position.goal(4), small_tables=True)
    benchmark.pedantic(interrupted, rounds=10)
    benchmark.extra_info["worst_delay_ms"] = max(delays) * 1e3


@pytest.mark.parametrize(("size", "count"), [(4, 1000), (10, 10)])
def test_ahrens(benchmark, size, count):
    timed_solutions(benchmark, dealt(count, size), method="ahrens")


def test_dealing(benchmark):
    grids = benchmark.pedantic(fifteen.deal_many, (4, 10**6), {"seed": 1}, rounds=3)
    assert all(Position(grid).solvable for grid in grids[::1000])
    benchmark.extra_info["positions_a_second"] = 10**6 / benchmark.stats["min"]
