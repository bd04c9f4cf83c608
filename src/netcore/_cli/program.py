"""Finds the subcommand, and turns every way in which it can end into an exit status."""

import errno
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from netcore import __version__
from netcore._cli.console import CLOSED_PIPE, DONE, FAILED, WRONG_USAGE, complain, describe
from netcore._shared.errors import FormatError, RequestError

COMMANDS = (
    "build",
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
IN_SOLVE = ("solve", "rate")  # each of the others has a file of its own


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
        except OSError as error:
            if not _is_closed_pipe(error):
                raise
            ctx.exit(CLOSED_PIPE)  # click would give it the status of unreadable input


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as EINVAL, and so a bad path too, which it names."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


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
