"""Uses the installed engine as a pack maker would. It needs nothing but a plain install."""

import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy

import netcore


def command(*arguments):
    line = [sys.executable, "-m", "netcore", *map(str, arguments)]
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True).stdout


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "nines.npz")
    command("generate", "9x9", "--count", 2000, "--seed", 1, "--output", path)
    command("verify", path)
    with numpy.load(path) as archive:
        assert archive.files
    printed = command("generate", "9x9", "--count", 2000, "--seed", 1).split()
    assert printed == [board.id for board in netcore.load(path)]

assert command("fifteen", "solve", "3x3:1,2,3,4,5,6,0,7,8").split()[1:] == ["2", "LL"]

print(
    f"The engine works on {platform.machine()}, with Python {platform.python_version()} "
    f"and numpy {numpy.__version__}, from {Path(netcore.__file__).parent}"
)
