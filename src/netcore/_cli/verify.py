"""`netcore verify`."""

from time import perf_counter

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import complain, counted, note, pace, progress
from netcore._packs.verify import CHECKED, Checker
from netcore._shared.text import excerpt

MOST_SHOWN = 50


@click.command("verify")
@click.argument("argument", metavar="PACK")
@click.option(
    "--no-lanes",
    is_flag=True,
    help="Use the general solver alone, without the generator's vector code. Slower.",
)
@click.option(
    "--columns",
    multiple=True,
    metavar="LIST",
    help="Those of a table with no header, if neither solve nor rate prints them.",
)
@inputs.timeout_option
@outputs.threads_option
def command(
    argument: str, no_lanes: bool, columns: tuple[str, ...], timeout: float, threads: int | None
) -> None:
    """Solve every board again, and compare.

    Checks the grades, par, solutions and ratings that it holds. The status is 1 if any differs.
    """
    began, problems = perf_counter(), inputs.Problems(MOST_SHOWN)
    checker = Checker(timeout, lanes=not no_lanes, named=columns)
    with (
        inputs.open_source(argument, even_if_altered=True) as source,
        progress(source.count) as advance,
    ):
        grades = checker.check(source, problems, threads, advance)
    total = sum(grades.values())
    note(f"solved {counted(total)} {pace(total, perf_counter() - began)}")
    if total:
        note(_coverage(checker))
    if problems.count:
        is_cut = problems.count > MOST_SHOWN
        hidden = f", of which the first {MOST_SHOWN} are shown" if is_cut else ""
        complain(f"verification failed: {counted(problems.count, 'problem')}{hidden}")
        problems.exit_if_any()
    mix = ", ".join(f"{count:,} {grade}" for grade, count in grades.items())
    click.echo(f"OK: {counted(total)}{f' ({mix})' if mix else ''}")


def _coverage(checker: Checker) -> str:
    checked = [name for name in (*CHECKED, "grids") if name in checker.checked]
    said = f"columns checked: {', '.join(['id', *checked])}"
    if not checked:
        said = "columns checked: only id, since none is named grade, par or solution"
    if named := sorted(name for name in checker.unchecked if not name.isdigit()):
        said += f"; not checked: {', '.join(map(excerpt, named[:MOST_SHOWN]))}"
    if len(named) < len(checker.unchecked):
        said += "; some cells have no header: if they are netcore's, name them all with --columns"
    return said
