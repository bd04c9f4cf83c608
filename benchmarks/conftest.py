"""Options, the peer, and a closing table of each benchmark's own figures."""

import os

import pytest

from netcore._bench import saved
from netcore._bench.processes import find_peer, seconds

FIGURES = pytest.StashKey[list]()

# An installed package has its bytecode. Without it, every timed process would compile ours anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--cases", metavar="DIR", help="a folder with the published test cases")
    parser.addoption("--full", action="store_true", help="add the runs of 100 million boards")


def pytest_benchmark_update_machine_info(machine_info):
    machine_info["netcore"] = saved.build()


@pytest.fixture
def peer():
    """`peer(*arguments)` runs sgt-net, and gives the best of three times in seconds."""
    program = find_peer()
    if program is None:
        pytest.skip("needs sgt-net, from Debian's sgt-puzzles")
    return lambda *arguments: min(seconds([program, *arguments]) for _ in range(3))


@pytest.fixture(autouse=True)
def _keep_figures(request, benchmark):
    yield
    request.config.stash.setdefault(FIGURES, []).append((request.node.name, benchmark.extra_info))


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("figures")
    for name, figures in config.stash.get(FIGURES, []):
        shown = (
            f"{key}={value:.4g}" if isinstance(value, float) else f"{key}={value}"
            for key, value in figures.items()
            if not isinstance(value, list)
        )
        terminalreporter.line(f"{name}: {', '.join(shown)}")
