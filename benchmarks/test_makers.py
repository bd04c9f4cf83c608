"""A maker's jobs on ten million 9x9 boards, in CPU time. They need 4 GB of the temporary folder."""

import shutil
from time import process_time

import numpy as np
import pyarrow.parquet as pq
import pytest

import netcore
from benchmarks.memory import usage

COUNT = 10_000_000
MOST_MEGABYTES = 400


@pytest.fixture(scope="module")
def rated(tmp_path_factory):
    """The pack stores its ratings, so no job below spends time on them."""
    folder = tmp_path_factory.mktemp("makers")
    usage("generate", 9, "--count", COUNT, "--seed", 1, "--output", folder / "plain.npz")
    usage("convert", folder / "plain.npz", "--rating", "0..", "--output", folder / "rated.npz")
    (folder / "plain.npz").unlink()
    yield folder / "rated.npz"
    shutil.rmtree(folder)


@pytest.fixture
def scratch(tmp_path):
    yield tmp_path
    shutil.rmtree(tmp_path)


def record(benchmark, count, *arguments):
    peak, seconds = benchmark.pedantic(usage, arguments, rounds=1)
    benchmark.extra_info.update(peak_mb=peak, per_cpu_s=count / seconds)
    return peak, seconds


@pytest.mark.parametrize(
    "columns", [[], ["--columns=id,grade,par,depth,stalls,rating"]], ids=["all", "few"]
)
def test_parquet_beside_a_pack(benchmark, rated, scratch, columns):
    _, as_pack = usage("convert", rated, "--output", scratch / "a.npz")
    (scratch / "a.npz").unlink()
    path = scratch / "a.parquet"
    peak, seconds = record(benchmark, COUNT, "convert", rated, *columns, "--output", path)
    benchmark.extra_info.update(
        share_of_a_packs_rate=as_pack / seconds, bytes_a_board=path.stat().st_size / COUNT
    )
    assert pq.read_metadata(path).num_rows == COUNT
    assert peak < MOST_MEGABYTES


def test_curve(benchmark, rated, scratch):
    options = "--curve=500", "--unlike=0.6", "--output", scratch / "a.json"
    peak, _ = record(benchmark, COUNT, "convert", rated, *options)
    ratings, every = netcore.load(scratch / "a.json").ratings, netcore.load(rated).ratings
    assert (len(ratings), ratings[0], ratings[-1]) == (500, every.min(), every.max())
    assert peak < MOST_MEGABYTES


@pytest.mark.parametrize("form", ["npz", "parquet"])
def test_split(benchmark, rated, scratch, form):
    shares = ",".join(f"{name}=0.1" for name in ["test", *range(9)])
    options = f"--split={shares}", "--output", scratch / f"{{split}}.{form}"
    peak, _ = record(benchmark, COUNT, "convert", rated, *options)
    path = scratch / f"test.{form}"
    count = len(netcore.load(path)) if form == "npz" else pq.read_metadata(path).num_rows
    assert count == pytest.approx(COUNT / 10, rel=0.005)
    assert peak < MOST_MEGABYTES


def test_random_access(benchmark, rated):
    """The first time, each chunk that is touched is also checked whole."""
    pack, times = netcore.load(rated), []
    for seed in range(2):
        places, began = np.random.default_rng(seed).integers(COUNT, size=10_000), process_time()
        picked = benchmark.pedantic(pack.__getitem__, (places,), rounds=1) if seed else pack[places]
        times.append(process_time() - began)
        assert picked[-1] == netcore.generate(9, seed=1, start=places[-1])[0]
    benchmark.extra_info.update(first_cpu_s=times[0], later_cpu_s=times[1])


@pytest.mark.parametrize(("size", "count"), [("9x9", 10_000), ("9x9w", 1000)])
def test_unlike(benchmark, scratch, size, count):
    netcore.generate(size, count, seed=1).save(path := scratch / "a.npz")
    record(benchmark, count, "convert", path, "--unlike=0.8", "--output", path)
    assert len(netcore.load(path)) == count


def test_proofs_as_json(benchmark, scratch):
    netcore.generate(9, 100_000, seed=1).save(scratch / "a.npz")
    record(benchmark, 100_000, "explain", scratch / "a.npz", "--format=jsonl")


def test_score(benchmark, scratch):
    netcore.generate(9, 50_000, seed=1).save(path := scratch / "a.csv", columns="id,solution")
    path.write_text(path.read_text().replace("solution", "answer", 1))
    record(benchmark, 50_000, "score", path)
