"""Runs a solver's command on a suite, and marks what it printed once the clock has stopped."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock, Timer
from time import perf_counter
from typing import IO, NamedTuple

from netcore._bench.processes import OURS, Clock
from netcore._bench.saved import SOLVERS_TEST, Json, benchmark
from netcore._bench.suites import Suite
from netcore._packs.pack import load
from netcore._shared.text import excerpt

Command = str | tuple[str, ...]  # a string goes to the shell

OUR_TIMEOUT = 600
OUR_SOLVER = (*OURS, "solve", "-", "--threads", "1")
DECLINED = ("", "-")  # a last field that says that the solver has no answer
MOST_OUTPUT = 64 << 20  # bytes: some fifty times the largest suite's solutions
KEPT_STDERR = 4096  # bytes, from its end

_running: set[subprocess.Popen[bytes]] = set()
_starting = Lock()


class Run(NamedTuple):
    seconds: float
    printed: bytes
    failure: str | None  # why it did not end well


class Marks(NamedTuple):
    solved: int
    wrong: int
    unanswered: int
    faults: list[str]


class Contest:
    """One suite, as a file for a solver's standard input, with the right answers."""

    def __init__(self, suite: Suite, folder: Path, clock: Clock) -> None:
        self._suite, self._path, self._clock = suite, folder / f"{suite}.txt", clock
        self._path.write_bytes(suite.text())
        load(self._path).save(key := folder / "key.csv", columns=["id", "solution"])
        self._right = [row.partition(",")[2] for row in key.read_text().split()[1:]]

    def against_ours(self, command: str, timeout: float, repeats: int) -> tuple[Json, Json]:
        """The saved benchmarks of that shell command and of our solver, which take turns.

        Every run is marked. A solver's first run with a fault is its last, and is the one reported.
        """
        runs: dict[Command, list[tuple[float, Marks]]] = {command: [], OUR_SOLVER: []}
        for _ in range(repeats):
            for (entrant, done), limit in zip(runs.items(), (timeout, OUR_TIMEOUT), strict=True):
                if not (done and done[-1][1].faults):
                    run = _run(entrant, self._path, limit, self._clock)
                    done.append((run.seconds, _marked(run, self._right)))
        theirs, ours = runs.values()
        return self._saved("solver", command, theirs), self._saved(
            "netcore", "netcore solve -", ours
        )

    def _saved(self, name: str, command: str, runs: list[tuple[float, Marks]]) -> Json:
        marks, count = runs[-1][1], len(self._right)
        times = [max(seconds, 1e-6) for seconds, same in runs if same == marks]
        figures = {"command": command, "count": count, **marks._asdict()}
        figures["per_second"] = marks.solved / min(times)
        # Declining a board must not look fast, and the format has no place for an endless time.
        each = [seconds / marks.solved if marks.solved else OUR_TIMEOUT for seconds in times]
        suite = str(self._suite)
        return benchmark(SOLVERS_TEST, suite, f"{suite}-{name}", each, figures, self._clock)


def stop_all() -> None:
    """For a process that is about to end. Ctrl+C does not reach a solver's process group."""
    _starting.acquire()  # and never released, so that no other solver starts
    for process in list(_running):
        _stop(process)


def _marked(run: Run, right: list[str]) -> Marks:
    lines = run.printed.decode("utf-8-sig", "replace").split("\n")
    if not lines[-1] or run.failure:  # a solver that was stopped may be in the middle of a line
        lines.pop()
    while len(lines) > len(right) and not lines[-1].strip():
        lines.pop()
    answers = [line.rpartition("\t")[2].strip().lower() for line in lines]
    given = [at for at, answer in enumerate(answers[: len(right)]) if answer not in DECLINED]
    wrong = [at for at in given if answers[at] != right[at]]
    faults = [run.failure] if run.failure else []
    if wrong:
        faults.append(_why_wrong(wrong[0] + 1, answers[wrong[0]], right[wrong[0]]))
    if len(lines) != len(right) and not run.failure:
        printed = f"{len(lines):,} line{'' if len(lines) == 1 else 's'}" if lines else "nothing"
        faults.append(
            f"it printed {printed} for {len(right):,} boards. It must print a line for each, "
            "and may give - as the answer"
        )
    return Marks(len(given) - len(wrong), len(wrong), len(right) - len(given), faults)


def _why_wrong(number: int, answer: str, right: str) -> str:
    if len(answer) != len(right) or answer.strip("0123456789abcdef"):
        return (
            f"line {number} ends in {excerpt(answer)}, but its last tab-separated field "
            f"must be the solution's {len(right):,} hexadecimal digits"
        )
    place = next(at for at, digit in enumerate(answer) if digit != right[at])
    return f"line {number} is wrong: digit {place + 1} is {answer[place]}, not {right[place]}"


def _run(command: Command, boards: Path, timeout: float, clock: Clock) -> Run:
    reasons: list[str] = []

    def stop(reason: str) -> None:
        reasons.append(f"it was stopped {reason}")
        _stop(process)

    def read_output(stream: IO[bytes]) -> bytes:
        printed = stream.read(MOST_OUTPUT)
        if len(printed) == MOST_OUTPUT:
            stop(f"after printing {MOST_OUTPUT >> 20} MB")
        return printed

    with boards.open("rb") as stdin, ThreadPoolExecutor(2) as readers:
        began, began_on_the_wall = clock(), perf_counter()
        with _start(command, stdin) as process:
            assert process.stdout and process.stderr
            alarm = Timer(timeout, stop, [f"after {timeout:g} s. Raise --timeout to wait longer"])
            try:
                alarm.start()
                output = readers.submit(read_output, process.stdout)
                errors = readers.submit(_last_line, process.stderr)
                status = process.wait()
                # No CPU time is reported for the processes of a shell that was stopped.
                taken = perf_counter() - began_on_the_wall if reasons else clock() - began
            finally:
                alarm.cancel()
                _stop(process)  # what it left running would keep the pipes open
                _running.discard(process)
            printed, said = output.result(), errors.result()
    if status and not reasons:
        how = f"by signal {-status}" if status < 0 else f"with status {status}"
        reasons.append(f"it ended {how}: {said!r}" if said else f"it ended {how}")
    return Run(taken, printed, reasons[0] if reasons else None)


def _start(command: Command, stdin: IO[bytes]) -> subprocess.Popen[bytes]:
    pipe, shell = subprocess.PIPE, isinstance(command, str)
    with _starting:
        process = subprocess.Popen(
            command, shell=shell, stdin=stdin, stdout=pipe, stderr=pipe, start_new_session=True
        )
        _running.add(process)
    return process


def _last_line(stream: IO[bytes]) -> str:
    end = b"".join(deque(iter(partial(stream.read, KEPT_STDERR), b""), maxlen=2))
    return end.decode(errors="replace").strip().rpartition("\n")[2][-200:]


def _stop(process: subprocess.Popen[bytes]) -> None:
    """With all that it has started, such as the stages of a pipeline."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        command = "taskkill", "/T", "/F", "/PID", str(process.pid)
        subprocess.run(command, capture_output=True, check=False)
