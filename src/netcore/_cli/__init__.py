"""The `netcore` command: arguments and printing. Each subcommand is a module with a `command`."""

from netcore._cli.process import main as main
from netcore._cli.program import run as run
