"""What speed must not cost: memory, the use of a second core, and the look of the boards."""

import numpy as np
import pytest

import netcore
from benchmarks.memory import peak_megabytes, usage
from netcore._bench.processes import OURS, seconds
from netcore._shared.parallel import thread_count

TILES_IN_A_SAMPLE = 81_000_000
# Per cent of the tiles, from 5x5 to 100x100, with a margin of two points.
USUAL_SHARES = {"ends": (24, 36), "straights": (8, 15), "corners": (28, 37), "tees": (24, 30)}


@pytest.mark.skipif(thread_count(None) < 2, reason="needs two cores")
@pytest.mark.parametrize("grades", ["easy,medium,hard", "easy,medium"])
def test_two_threads(benchmark, grades):
    command, alone = [*OURS, "generate", "9", f"--grade={grades}", "--count=10000000"], []
    benchmark.pedantic(
        lambda: seconds([*command, "--threads=2"]),
        setup=lambda: alone.append(seconds([*command, "--threads=1"])),
        rounds=3,
    )
    benchmark.extra_info["speed_up"] = speed_up = min(alone) / benchmark.stats["min"]
    assert speed_up > 1.3


def test_largest_board(benchmark):
    """A board of a million tiles costs little more for each than one of a tenth the area."""
    peak, large = benchmark.pedantic(usage, ("generate", 1000, "--seed=1"))
    _, middling = usage("generate", 316, "--count=10", "--seed=1")
    benchmark.extra_info.update(peak_mb=peak, cost_of_a_tile_against_316=large / middling)
    assert large / middling < 5
    assert peak < 300


def test_memory_while_printing(benchmark, request):
    boards = 100_000_000 if request.config.getoption("--full") else 10_000_000
    peak = benchmark.pedantic(peak_megabytes, ("generate", 9, "--count", boards, "--threads=2"))
    benchmark.extra_info.update(boards=boards, peak_mb=peak)
    assert peak < 60  # the IDs that it prints are 860 MB or more


@pytest.mark.parametrize(
    "size", ["5x5", "9x9", "13x13", "25x25", "40x40", "41x41", "100x100", "9x9w", "25x25w"]
)
def test_mix_and_variety(benchmark, size):
    """Speed is not to be bought with dull boards."""
    count = min(TILES_IN_A_SAMPLE // netcore.generate(size).tiles.size, 10**6)
    pack = benchmark.pedantic(netcore.generate, (size, count), {"seed": 1})
    solved = pack.solutions
    share = np.bincount(solved.ravel(), minlength=16) * 100 / solved.size
    in_line = np.sum((solved[:, :, 1:] == 5) & (solved[:, :, :-1] == 5))
    in_line += np.sum((solved[:, 1:] == 10) & (solved[:, :-1] == 10))
    figures = benchmark.extra_info
    figures.update(
        boards=len(pack),
        different=len({solution.tobytes() for solution in solved}),
        ends=share[[1, 2, 4, 8]].sum(),
        straights=share[[5, 10]].sum(),
        corners=share[[3, 6, 9, 12]].sum(),
        tees=share[[7, 11, 13, 14]].sum(),
        straight_pairs=in_line / len(pack),
        **{grade: np.mean(pack.grades == grade) * 100 for grade in ("easy", "medium", "hard")},
    )
    assert figures["different"] >= len(pack) * (0.9 if size == "5x5" else 0.9999)
    for piece, (least, most) in USUAL_SHARES.items():
        assert least < figures[piece] < most, piece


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
