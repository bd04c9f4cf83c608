"""Peak memory and CPU time, for the benchmarks that start a process."""

import subprocess
import sys

from netcore._bench.processes import OURS


def peak_megabytes(*arguments):
    return usage(*arguments)[0]


def usage(*arguments):
    """Of a `netcore` process. A small parent starts it, as a child inherits its parent's peak."""
    parent = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_maxrss, used.ru_utime + used.ru_stime)"
    )
    command = [sys.executable, "-c", parent, *OURS, *map(str, arguments)]
    peak, seconds = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return int(peak) / 1e6 * (1 if sys.platform == "darwin" else 1024), float(seconds)
