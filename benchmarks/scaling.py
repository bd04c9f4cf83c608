"""Prints how the bulk commands speed up with threads: `python -m benchmarks.scaling [JOB...]`.

Each figure is from one whole process. Its count is twice what the run before it did in SECONDS,
so a job that stops scaling does not take ever longer, and all of them end within two minutes.
"""

import os
import shlex
import subprocess
import sys
from tempfile import TemporaryDirectory

from netcore._bench.processes import OURS
from netcore._shared.parallel import thread_count

SECONDS = 1.2
NETCORE = shlex.join(OURS)
GENERATE = "generate 9 --seed 1 --count {count} --threads {threads}"
JOBS = {  # the count for one thread, and the arguments
    "nowhere": (3_000_000, GENERATE),
    "pipe": (3_000_000, f"{GENERATE} | cat"),
    "pack": (2_000_000, f"{GENERATE} --output boards.npz"),
    "parquet": (200_000, f"{GENERATE} --output boards.parquet"),
    "solve": (1_000_000, "solve boards.txt --threads {threads}"),
    "rate": (300_000, "rate boards.txt --threads {threads}"),
    "master": (50, f"{GENERATE} --level master"),
}


def run(arguments, folder):
    """The seconds that it takes, and the user and the system time of all its threads."""
    before = os.times()
    command = f"{NETCORE} {arguments}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(command, shell=True, cwd=folder, check=True, **quiet)
    _, _, user, system, seconds = (b - a for a, b in zip(before, os.times(), strict=True))
    return seconds, user, system


def measure(name):
    count, arguments = JOBS[name]
    alone = None
    for threads in (1 << power for power in range(thread_count(None).bit_length())):
        with TemporaryDirectory() as folder:
            if "boards.txt" in arguments:
                run(f"generate 9 --seed 1 --count {count} --output boards.txt", folder)
            seconds, user, system = run(arguments.format(count=count, threads=threads), folder)
        rate = count / seconds
        alone = alone or rate
        print(
            f"{name:8}{threads:8}{rate:13,.0f}{rate / alone:10.1f}{seconds:9.1f}"
            f"{(user + system) / seconds:12.1f}{system / (user + system):8.0%}",
            flush=True,
        )
        count = round(2 * rate * SECONDS)


if __name__ == "__main__":
    print("job      threads     boards/s  speed-up  seconds  cores busy  system")
    for job in sys.argv[1:] or JOBS:
        measure(job)
