"""The command as a process: its signals and its streams."""

import os
import signal
import sys
import time
from contextlib import suppress
from io import StringIO
from threading import Thread
from typing import NoReturn

from netcore._cli.console import FAILED, cleanups, complain
from netcore._cli.program import run


def main() -> NoReturn:
    """The work runs on a thread of its own, so that Ctrl+C is heard in the middle of a kernel."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, _die)
    Thread(target=_run_and_exit, daemon=True).start()
    while True:
        time.sleep(0.1)  # an endless wait would not hear a signal that went to another thread


def _run_and_exit() -> NoReturn:
    status = FAILED
    try:
        _prepare_process()
        status = run()
        with suppress(OSError):  # a command that ended well has flushed, and heard of any failure
            sys.stdout.flush()
    except Exception as error:
        complain(f"{type(error).__name__}: {error}")
    finally:
        os._exit(status)  # at once: other threads may be in a kernel, or reading stdin


def _prepare_process() -> None:
    sys.stderr = sys.stderr or StringIO()  # it is None if our parent closed it
    # We do no linear algebra, and numpy loads faster without a pool of threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once it has freed a block this large, glibc reuses smaller ones instead of unmapping each.
    bytes(16 << 20)
    if sys.platform == "linux":
        import fcntl

        # A larger pipe wakes its reader less often, which is most of what writing to it costs.
        with suppress(OSError):
            fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)
    # Python's own stdout may be unbuffered, where a write can be cut short, and may refuse ╭.
    if not (sys.platform == "win32" and os.isatty(1)):
        sys.stdout = open(1, "w", 1, "utf-8", "replace", closefd=False)  # noqa: SIM115


def _die(number: int, _frame: object) -> None:
    from netcore._shared.atomic import discard_drafts

    for cleanup in (discard_drafts, *cleanups):
        cleanup()
    if os.isatty(2):
        os.write(2, b"\n")  # the prompt gets a line of its own, below any progress bar
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
