"""Peak memory, for the benchmarks that start a process."""

import subprocess
import sys

from netcore._bench.processes import OURS


def peak_megabytes(*arguments):
    """Of a `netcore` process. A small parent starts it, as a child inherits its parent's peak."""
    parent = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", parent, *OURS, *map(str, arguments)]
    peak = int(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
