"""Finds the subcommand, and turns every way in which it can end into an exit status."""

import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from io import StringIO
from threading import Thread
from typing import Any, NoReturn

import click

from netcore import __version__
from netcore._cli.console import complain, describe
from netcore._shared.errors import FormatError, RequestError

COMMANDS = (
    "generate",
    "solve",
    "rate",
    "score",
    "show",
    "explain",
    "convert",
    "info",
    "verify",
    "bench",
    "fifteen",
)
IN_SOLVE = ("solve", "rate", "score")  # each of the others has a file of its own
DONE, FAILED, WRONG_USAGE, CLOSED_PIPE = 0, 1, 2, 141


class _LazyGroup(click.Group):
    """Imports only the subcommand that is run: most need numpy, which is slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        home, name = ("solve", cmd_name) if cmd_name in IN_SOLVE else (cmd_name, "command")
        command: click.Command = getattr(import_module(f"netcore._cli.{home}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # click would give this the status of unreadable input
            ctx.exit(CLOSED_PIPE)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="netcore")
def netcore() -> None:
    """Generate, solve and convert Net boards, each proven to need no guess.

    A SOURCE is a game ID, a file, or - for standard input.
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command line and gives its exit status."""
    try:
        return int(netcore.main(arguments, "netcore", standalone_mode=False) or DONE)
    except click.ClickException as error:
        if error.message.startswith("Usage:"):  # a group with no subcommand answers with its help
            error.show()
        else:
            complain(error.format_message())
        return error.exit_code
    except RequestError as error:
        complain(str(error))
        return WRONG_USAGE
    except (FormatError, OSError, ImportError, MemoryError) as error:
        complain(describe(error))
        return FAILED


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
    # Python's own stdout may be unbuffered, where a write can be cut short, and may refuse ╭.
    if not (sys.platform == "win32" and os.isatty(1)):
        sys.stdout = open(1, "w", 1, "utf-8", "replace", closefd=False)  # noqa: SIM115


def _die(number: int, _frame: object) -> None:
    from netcore._shared.atomic import discard_drafts

    discard_drafts()
    if os.isatty(2):
        os.write(2, b"\n")  # the prompt gets a line of its own, below any progress bar
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
