"""Times our own command and Simon Tatham's Net in the same way."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter

OURS = (sys.executable, "-m", "netcore")


def find_peer() -> str | None:
    """Debian puts its games where root's PATH does not look."""
    return shutil.which("sgt-net") or shutil.which("sgt-net", path="/usr/games")


def seconds(command: Sequence[str], output: Path | None = None) -> float:
    """From start to exit. What it prints is thrown away, unless a file is named."""
    with (output or Path(os.devnull)).open("wb") as sink:
        began = perf_counter()
        done = subprocess.run(command, stdout=sink, stderr=subprocess.PIPE, check=False)
        taken = perf_counter() - began
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise OSError(f"`{' '.join(command)}` failed: {said or done.returncode}")
    return taken


def seconds_together(command: Sequence[str], copies: int) -> float:
    """Processes that share nothing show how far the machine itself scales."""
    with ThreadPoolExecutor(copies) as pool:
        return max(pool.map(seconds, [command] * copies))


def seconds_to_write(size: int, output: Path) -> float:
    """What no generator can beat: writing so many ready-made bytes to a file."""
    piece = memoryview(bytes(1 << 20))
    with output.open("wb") as file:
        began = perf_counter()
        for start in range(0, size, len(piece)):
            file.write(piece[: size - start])
        return perf_counter() - began
