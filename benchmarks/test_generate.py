"""The generator and the solver as whole processes, beside sgt-net in the same run."""

import subprocess

import numpy as np
import pytest

import netcore
from benchmarks.memory import peak_megabytes
from netcore._bench import races
from netcore._bench.processes import OURS, seconds

SAMPLE_TILES = 200_000


def best_seconds(benchmark, command):
    benchmark.pedantic(seconds, (command,), rounds=3)
    return benchmark.stats["min"]


def beside_the_peer(benchmark, rate, race, peer):
    peer_rate = race.peer_boards / peer(*race.peer_arguments(race.peer_boards))
    benchmark.extra_info.update(boards_per_s=rate, peer_per_s=peer_rate, ratio=rate / peer_rate)


def check_sample(race):
    """The first boards that the timed command prints, each put to the general solver."""
    area = netcore.generate(race.request.split()[0]).tiles.size
    count = min(race.boards, max(SAMPLE_TILES // area, 1))
    printed = subprocess.run(race.command(count), capture_output=True, text=True, check=True)
    grades = [netcore.solve(line).grade for line in printed.stdout.split()]
    assert len(grades) == count
    assert set(grades) <= {"easy", "medium", "hard"}


@pytest.mark.parametrize("race", races.RACES, ids=lambda race: race.name)
def test_generate(benchmark, peer, race):
    check_sample(race)
    rate = race.boards / best_seconds(benchmark, race.command(race.boards))
    beside_the_peer(benchmark, rate, race, peer)


@pytest.mark.parametrize(("verb", "name"), races.READERS)
def test_solve(benchmark, peer, tmp_path, verb, name):
    path = tmp_path / name
    seconds([*races.DEFAULT.command(races.SOLVED_BOARDS), "--output", str(path)])
    taken = best_seconds(benchmark, [*OURS, verb, str(path), "--threads", "1"])
    seconds([*OURS, "verify", str(path)])  # fails unless every board has its one solution
    path.unlink()
    beside_the_peer(benchmark, races.SOLVED_BOARDS / taken, races.DEFAULT, peer)


@pytest.mark.parametrize("race", [races.DEFAULT, races.DIRECT], ids=lambda race: race.name)
def test_two_threads(benchmark, race):
    boards = 2 * race.boards
    one = min(seconds(race.command(boards)) for _ in range(3))
    benchmark.extra_info["speed_up"] = one / best_seconds(benchmark, race.command(boards, 2))


def test_largest_board(benchmark):
    large, middling = races.area_race(1000), races.area_race(316)
    check_sample(large)
    taken = best_seconds(benchmark, large.command(large.boards)) / large.boards
    usual = min(seconds(middling.command(middling.boards)) for _ in range(3)) / middling.boards
    benchmark.extra_info.update(
        seconds=taken,
        cost_per_tile_against_316=taken / 1000**2 / (usual / 316**2),
        peak_mb=peak_megabytes("generate", "1000x1000"),
    )


def test_memory_while_printing(benchmark, request):
    boards = 100_000_000 if request.config.getoption("--full") else 10_000_000
    peak = benchmark.pedantic(peak_megabytes, ("generate", "9x9", "--count", boards))
    benchmark.extra_info.update(boards=boards, peak_mb=peak)


@pytest.mark.parametrize(
    "size", ["5x5", "9x9", "13x13", "25x25", "40x40", "41x41", "100x100", "9x9w", "25x25w"]
)
def test_mix_and_variety(benchmark, size):
    """Speed is not to be bought with dull boards."""
    count = min(81_000_000 // netcore.generate(size).tiles.size, 10**6)
    pack = benchmark.pedantic(netcore.generate, (size, count), {"seed": 1})
    solved = pack.solutions
    share = np.bincount(solved.ravel(), minlength=16) * 100 / solved.size
    in_line = np.sum((solved[:, :, 1:] == 5) & (solved[:, :, :-1] == 5))
    in_line += np.sum((solved[:, 1:] == 10) & (solved[:, :-1] == 10))
    benchmark.extra_info.update(
        boards=len(pack),
        different=len({solution.tobytes() for solution in solved}),
        ends=share[[1, 2, 4, 8]].sum(),
        straights=share[[5, 10]].sum(),
        corners=share[[3, 6, 9, 12]].sum(),
        tees=share[[7, 11, 13, 14]].sum(),
        straight_pairs=in_line / len(pack),
        **{grade: np.mean(pack.grades == grade) * 100 for grade in ("easy", "medium", "hard")},
    )


@pytest.mark.parametrize("depth", ["0..", "3..", "5.."])
def test_deep_boards_are_varied(benchmark, depth):
    """The mix of a thousand, and the most tiles that two share, turned or mirrored any way."""
    options = {"seed": 1, "depth": depth, "threads": 1}
    solutions = benchmark.pedantic(netcore.generate, (9, 1000), options, rounds=1).solutions
    pieces = {"ends": (1, 2, 4, 8), "straights": (5, 10), "corners": (3, 6, 9, 12)}
    for name, tiles in (pieces | {"tees": (7, 11, 13, 14)}).items():
        benchmark.extra_info[name] = 100 * np.isin(solutions, tiles).mean()
    turn = np.array([tile * 2 % 16 + tile // 8 for tile in range(16)], np.uint8)
    mirror = np.array([t & 10 | (t & 1) << 2 | (t & 4) >> 2 for t in range(16)], np.uint8)
    others, most = solutions, 0
    for step in range(8):
        others = turn[np.rot90(others, axes=(1, 2))] if step % 4 else mirror[others[:, :, ::-1]]
        shared = (solutions[:, None] == others).sum(axis=(2, 3))
        most = max(most, np.triu(shared, 1).max())
    benchmark.extra_info["most_shared"] = int(most)
    assert most < 81 * 2 / 3
