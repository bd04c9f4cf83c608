"""Runs commands as whole processes, and has the two clocks that time them."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter

from netcore._shared.errors import RequestError

Clock = Callable[[], float]

OURS = (sys.executable, "-m", "netcore")


def find_peer() -> str | None:
    """Simon Tatham's Net. Debian puts its games where root's PATH does not look."""
    return shutil.which("sgt-net") or shutil.which("sgt-net", path="/usr/games")


def cpu_clock() -> float:
    """The user and system seconds of all the processes that we have started and waited for."""
    if sys.platform == "win32":
        raise RequestError("Windows does not report the CPU time of a command: leave out --cpu")
    import resource

    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def seconds(
    command: Sequence[str], clock: Clock = perf_counter, output: Path | None = None
) -> float:
    """From start to exit. What the command prints is thrown away, unless a file is named."""
    with (output or Path(os.devnull)).open("wb") as sink:
        began = clock()
        done = subprocess.run(command, stdout=sink, stderr=subprocess.PIPE, check=False)
        taken = clock() - began
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise ChildProcessError(f"`{' '.join(command)}` failed: {said or done.returncode}")
    return taken
