"""A run as pytest-benchmark saves one, so that the tools for that format can read it."""

from __future__ import annotations

import platform
import re
import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

import netcore
from netcore._bench.processes import Clock
from netcore._net import lanes
from netcore._shared.parallel import thread_count

Json = dict[str, Any]

FORMAT_VERSION = "5.1.0"  # the release of pytest-benchmark whose layout this is
ROWS_TEST = "benchmarks/test_rows.py::test_row"  # the same names let runs of both kinds compare
SOLVERS_TEST = "netcore bench::solver"


def whole_run(benchmarks: list[Json]) -> Json:
    return {
        "machine_info": machine() | {"netcore": build()},
        "commit_info": _commit(),
        "benchmarks": benchmarks,
        "datetime": datetime.now(UTC).isoformat(),
        "version": FORMAT_VERSION,
    }


def benchmark(
    test: str, group: str, param: str, times: list[float], figures: Json, clock: Clock
) -> Json:
    """`times` are seconds for one of the `figures["count"]` boards of each round."""
    return {
        "group": group,
        "name": f"{test.partition('::')[2]}[{param}]",
        "fullname": f"{test}[{param}]",
        "params": {"name": param},
        "param": param,
        "extra_info": figures,
        "options": {"timer": clock.__name__, "min_rounds": len(times), "warmup": False},
        "stats": statistics(times) | {"data": times, "iterations": figures["count"]},
    }


def statistics(times: list[float]) -> Json:
    data = np.array(times)
    mean, deviation = data.mean(), data.std(ddof=1) if len(times) > 1 else 0.0
    q1, median, q3 = np.percentile(data, [25, 50, 75], method="hazen")
    usual = data[(q1 - 1.5 * (q3 - q1) <= data) & (data <= q3 + 1.5 * (q3 - q1))]
    far, strays = int(np.sum(abs(data - mean) > deviation)), len(data) - len(usual)
    seconds = {"min": data.min(), "max": data.max(), "mean": mean, "stddev": deviation}
    seconds |= {"median": median, "iqr": q3 - q1, "q1": q1, "q3": q3, "total": data.sum()}
    seconds |= {"ld15iqr": usual.min(), "hd15iqr": usual.max(), "ops": 1 / mean}
    return {name: float(value) for name, value in seconds.items()} | {
        "rounds": len(times),
        "iqr_outliers": strays,
        "stddev_outliers": far,
        "outliers": f"{far};{strays}",
    }


def machine() -> Json:
    """Without the machine's name, because runs are made to be shared."""
    return {
        "processor": platform.processor(),
        "machine": platform.machine(),
        "python_compiler": platform.python_compiler(),
        "python_implementation": platform.python_implementation(),
        "python_version": platform.python_version(),
        "release": platform.release(),
        "system": platform.system(),
        "cpu": {"brand_raw": _processor(), "count": thread_count(None)},
    }


def build() -> Json:
    return {"version": netcore.__version__, "vectors": lanes.build().instructions()}


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def _commit() -> Json:
    """Of our own source, if it is in a clone and not merely installed inside someone else's."""

    def git(*arguments: str) -> str:
        command = "git", "-C", str(Path(netcore.__file__).parent), *arguments
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    with suppress(OSError, subprocess.CalledProcessError):
        if git("ls-files", "__init__.py"):
            changed = git("status", "--porcelain", "--untracked-files=no")
            return {"id": git("rev-parse", "HEAD"), "dirty": bool(changed), "project": "netcore"}
    return {"id": "unversioned", "dirty": False, "project": "netcore"}
