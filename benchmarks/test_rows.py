"""The rows of `netcore bench`, each of which fails if it falls under its floor.

They are timed in CPU seconds, so that a busy machine does not break a floor.
"""

import pytest

import netcore
from netcore._bench.processes import OURS, cpu_clock, find_peer, seconds
from netcore._bench.rows import ROWS
from netcore._bench.trial import Trial

CHECKED_SHARE = 100  # of the timed boards, one in so many is checked, from the start


def case(row):
    def cpu_seconds_a_board():
        return cpu_clock() / row.amount

    mark = pytest.mark.benchmark(group=row.name, timer=cpu_seconds_a_board)
    return pytest.param(row, id=row.name, marks=mark)


def check_boards(row, folder):
    """Outside the timed part, the general solver must find what the generator claims."""
    count, path = max(row.amount // CHECKED_SHARE, 1), folder / "sample.npz"
    seconds([*row.command(count, folder), "--output", str(path)])
    seconds([*OURS, "verify", str(path), "--no-lanes"])
    pack, words = netcore.load(path), row.job.split()
    assert len(pack) == count
    if "--level" in words:
        levels = netcore.Pack(pack[:1000]).levels  # rated afresh
        assert set(levels) == {words[words.index("--level") + 1]}


@pytest.mark.parametrize("row", list(map(case, ROWS)))
def test_row(benchmark, tmp_path, row):
    assert find_peer(), "the floors need sgt-net, from Debian's sgt-puzzles"
    if row.job.startswith("generate"):
        check_boards(row, tmp_path)
    trial = Trial(row, tmp_path, clock=cpu_clock)
    trial.prepare()
    benchmark.pedantic(trial.run, setup=trial.run_peer, rounds=3)
    for file in tmp_path.iterdir():
        file.unlink()
    benchmark.extra_info.update(figures := trial.figures())
    assert figures["ratio" if row.peer else "per_peer_9x9"] >= row.floor
