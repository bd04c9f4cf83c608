"""`generate --cluster`, on a real Dask cluster on loopback."""

import os
import signal
import socket
import sys
import time

import pytest

from netcore._packs import cluster
from tests.netcore.samples import process

REQUEST = ("generate", "9", "--count", 600_000, "--seed", 5)


@pytest.fixture
def client(tmp_path):
    from distributed import Client, LocalCluster

    local = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path,
        silence_logs=50,
    )
    with local, Client(local) as connected:
        yield connected


def test_a_worker_killed_part_way_changes_no_board(client, cli):
    with process(*REQUEST, "--cluster", client.scheduler.address) as running:
        first = running.stdout.readline()  # the pipe is full now, and holds the rest back
        assert first, running.stderr.read()
        while not (holders := [worker for worker, keys in client.has_what().items() if keys]):
            time.sleep(0.05)
        os.kill(client.run(os.getpid, workers=holders[:1])[holders[0]], signal.SIGKILL)
        printed = first + running.stdout.read()
        assert running.wait() == 0, running.stderr.read()
    assert printed.decode().splitlines() == cli(*REQUEST).lines


def test_a_worker_lost_just_after_it_handed_a_block_over_changes_no_board(client, cli, monkeypatch):
    gather = type(client)._gather

    async def gather_and_lose(self, futures, *args, **options):
        results = await gather(self, futures, *args, **options)
        for future in futures:
            future._state.lose()
        return results

    monkeypatch.setattr(type(client), "_gather", gather_and_lose)
    request = "generate", 9, "--count", 5, "--seed", 5
    outcome = cli(*request, "--cluster", client.scheduler.address)
    assert (outcome.status, outcome.lines) == (0, cli(*request).lines)


def test_a_search_and_its_giving_up_are_as_on_one_machine(client, cli):
    there = "--cluster", client.scheduler.address
    request = "generate", 9, "--count", 5, "--seed", 5, "--level", "expert"
    assert cli(*request, *there).lines == cli(*request).lines != []
    hopeless = "generate", 5, "--seed", 5, "--depth", 9, "--budget", 0.01
    assert cli(*hopeless, *there) == cli(*hopeless)


def test_a_scheduler_that_is_not_there_is_named(cli, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        outcome = cli(*REQUEST, "--cluster", address)
    assert outcome == (1, "", f"netcore: no Dask scheduler answers at {address}\n")


def test_an_address_of_no_known_kind_is_wrong_usage(cli, tmp_path):
    outcome = cli("generate", 3, "--cluster", "nonsense://127.0.0.1:1")
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (2, "", [])
    assert "is not a cluster's address" in outcome.err


def test_without_dask_the_install_command_is_given(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = cli(*REQUEST, "--cluster", "tcp://127.0.0.1:1")
    assert outcome.status == 2
    assert 'pip install ".[cluster]"' in outcome.err


def test_workers_of_another_release_and_no_workers_are_refused(client, cli, monkeypatch):
    address = client.scheduler.address
    monkeypatch.setattr(cluster, "STREAM", cluster.STREAM + 1)
    assert "needs the same release of netcore" in cli(*REQUEST, "--cluster", address).err
    client.cluster.scale(0)
    while client.nthreads():
        time.sleep(0.05)
    monkeypatch.setattr(cluster, "PATIENCE", 2)
    assert "has no workers" in cli(*REQUEST, "--cluster", address).err
