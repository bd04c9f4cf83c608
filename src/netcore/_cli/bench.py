"""`netcore bench`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from netcore._bench.report import Report
from netcore._shared.errors import RequestError


@click.command("bench")
@click.option(
    "--scale", type=float, default=1.0, metavar="X", help="Times every count.  [default: 1]"
)
@click.option(
    "--repeats",
    type=click.IntRange(1, 100),
    default=1,
    metavar="N",
    help="Take the best of N runs.",
)
def command(scale: float, repeats: int) -> None:
    """Measure this machine, beside sgt-net where that is installed.

    It takes a few minutes, and 600 MB of temporary files. With a smaller scale it takes less of
    both, and the time to start a process weighs more.
    """
    if not 0 < scale <= 100:
        raise RequestError(f"the scale must be above 0 and at most 100, not {scale}")
    with TemporaryDirectory(prefix="netcore-bench-") as folder:
        for line in Report(scale, repeats, Path(folder)).lines():
            click.echo(line)
