"""Large packs. `--full` takes 100 million boards, and 18 GB of the temporary folder."""

import os
import sys
from time import perf_counter

import numpy as np
import pytest

import netcore
from benchmarks.memory import peak_megabytes
from netcore._bench.processes import OURS, seconds

TEN_MILLION = 10_000_000
REQUEST = ("generate", "9x9", "--seed", "1")


def record_run(benchmark, count, *arguments):
    peak = benchmark.pedantic(peak_megabytes, arguments, rounds=1)
    benchmark.extra_info.update(boards=count, peak_mb=peak, per_s=count / benchmark.stats["min"])
    return peak


def ends_as_generated(path, count):
    pack = netcore.load(path)
    return len(pack) == count and pack[-1] == netcore.generate(9, seed=1, start=count - 1)[0]


def seconds_to_write(size, path):
    """What no generator can beat: writing so many ready-made bytes to a file."""
    piece = memoryview(bytes(1 << 20))
    with path.open("wb") as file:
        began = perf_counter()
        for start in range(0, size, len(piece)):
            file.write(piece[: size - start])
        return perf_counter() - began


@pytest.fixture(scope="module")
def count(request):
    return 10 * TEN_MILLION if request.config.getoption("--full") else TEN_MILLION


@pytest.fixture(scope="module")
def large(tmp_path_factory, count):
    path = tmp_path_factory.mktemp("packs") / "large.npz"
    yield path, peak_megabytes(*REQUEST, "--count", count, "--output", path)
    path.unlink()


@pytest.fixture
def scratch(tmp_path):
    yield tmp_path / "scratch.npz"
    (tmp_path / "scratch.npz").unlink(missing_ok=True)


@pytest.mark.parametrize("threads", sorted({1, os.cpu_count()}))
def test_writing_beside_generating_in_memory(benchmark, scratch, threads):
    count, in_memory = TEN_MILLION // 2, []
    script = f"import netcore; netcore.generate('9x9', {count}, seed=1, threads={threads})"
    command = [*OURS, *REQUEST, f"--count={count}", f"--threads={threads}", f"--output={scratch}"]

    def take_turns():
        scratch.unlink(missing_ok=True)
        in_memory.append(seconds([sys.executable, "-c", script]))

    benchmark.pedantic(lambda: seconds(command), setup=take_turns, rounds=3)
    assert ends_as_generated(scratch, count)
    size = scratch.stat().st_size
    scratch.unlink()
    benchmark.extra_info.update(
        per_s=count / benchmark.stats["min"],
        share_of_in_memory=min(in_memory) / benchmark.stats["min"],
        bytes_a_board=size / count,
        disk_alone_per_s=count / seconds_to_write(size, scratch),
    )


def test_opening_one_board(benchmark, large, count):
    path, writing_peak = large
    place = count * 9 // 10
    board = benchmark.pedantic(lambda: netcore.load(path)[place], rounds=20, warmup_rounds=1)
    assert board == netcore.generate(9, seed=1, start=place)[0]
    benchmark.extra_info.update(
        boards=count, ms=benchmark.stats["median"] * 1e3, peak_mb_to_write=writing_peak
    )


def test_verify(benchmark, large, count):
    record_run(benchmark, count, "verify", large[0])  # whose status is the answer


def test_convert(benchmark, large, count, scratch):
    record_run(benchmark, count, "convert", large[0], "--output", scratch)
    assert ends_as_generated(scratch, count)


@pytest.mark.parametrize("option", ["--distinct", "--sort=par"])
def test_convert_that_remembers(benchmark, tmp_path, scratch, option):
    count, source = TEN_MILLION // 2, tmp_path / "source.npz"
    seconds([*OURS, *REQUEST, f"--count={count}", f"--output={source}"])
    plain = peak_megabytes("convert", source, "--output", os.devnull, "--format=npz")
    peak = record_run(benchmark, count, "convert", source, option, "--output", scratch)
    source.unlink()
    par = netcore.load(scratch).par
    assert len(par) == count
    assert option == "--distinct" or (np.diff(par) >= 0).all()
    benchmark.extra_info["more_bytes_a_board"] = (peak - plain) * 1e6 / count
