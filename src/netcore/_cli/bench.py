"""`netcore bench`, which times this engine or someone else's solver."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from netcore._bench import rows, saved, solver, tables
from netcore._bench.processes import Clock, cpu_clock, find_peer
from netcore._bench.saved import Json
from netcore._bench.suites import SUITES, Suite
from netcore._bench.trial import Trial
from netcore._cli import console
from netcore._cli.inputs import Problems
from netcore._shared.atomic import replacing
from netcore._shared.errors import RequestError

BY_NAME = {suite.name: suite for suite in SUITES}
SUITE_NAME = click.Choice(list(BY_NAME), case_sensitive=False)
ROW_WIDTHS = (max(len(row.name) for row in rows.ROWS), 18, 12, 8, 9, 8)
SOLVER_WIDTHS = (10, 8, 8, 12, 11, 8, 10)
MOST_SCALE, MOST_TIMEOUT = 100, 1_000_000


@click.command("bench")
@click.argument("names", metavar="[ROW]...", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="Name the rows and the suites.")
@click.option("--scale", default=1.0, metavar="X", help="Multiply each row's count by X.")
@click.option(
    "--repeats",
    type=click.IntRange(1, 100),
    default=3,
    metavar="N",
    help="Take the best of N runs.  [default: 3]",
)
@click.option("--cpu", is_flag=True, help="Count CPU seconds, which a busy machine disturbs less.")
@click.option("--output", "-o", metavar="FILE", help="Save the run as pytest-benchmark's JSON.")
@click.option("--solver", "theirs", metavar="COMMAND", help="Time this shell command instead.")
@click.option("--suite", "suites", type=SUITE_NAME, multiple=True, help="[default: all of them]")
@click.option(
    "--timeout", default=60.0, metavar="SECONDS", help="For a solver on a suite.  [default: 60]"
)
@click.option("--print-suite", type=SUITE_NAME, help="Print a suite's game IDs.")
def command(
    names: tuple[str, ...],
    listing: bool,
    scale: float,
    repeats: int,
    cpu: bool,
    output: str | None,
    theirs: str | None,
    suites: tuple[str, ...],
    timeout: float,
    print_suite: str | None,
) -> None:
    """Time this engine, or your own solver.

    With no ROW it runs them all, in about four minutes, beside sgt-net where that is installed.

    A solver reads game IDs from its standard input. For each it prints a line whose last
    tab-separated field is the solution's digits, or - if it has none.
    """
    if listing or print_suite:
        sys.stdout.write(BY_NAME[print_suite].text().decode() if print_suite else _listing())
        return
    for name, value, most in (("scale", scale, MOST_SCALE), ("timeout", timeout, MOST_TIMEOUT)):
        if not 0 < value <= most:
            raise RequestError(f"the {name} must be above 0 and at most {most:,}, not {value:g}")
    if theirs is None and suites:
        raise RequestError("--suite needs --solver. To time ours, give --solver 'netcore solve -'")
    if theirs is not None and (names or scale != 1):
        raise RequestError("a solver runs on whole suites: give --suite, and no ROW or --scale")
    chosen, clock = rows.named(names), cpu_clock if cpu else perf_counter
    problems = Problems()
    with ExitStack() as stack:
        file = stack.enter_context(replacing(output)) if output else None  # fails before the work
        scratch = TemporaryDirectory(prefix="netcore-bench-", ignore_cleanup_errors=True)
        folder = Path(stack.enter_context(scratch))
        stack.enter_context(console.when_stopped(solver.stop_all, scratch.cleanup))
        click.echo(_heading(repeats, cpu))
        if theirs is None:
            benchmarks = list(_time_rows(chosen, folder, scale, repeats, clock, problems))
        else:
            entered = [BY_NAME[name] for name in dict.fromkeys(suites or BY_NAME)]
            benchmarks = list(
                _time_solver(theirs, entered, folder, timeout, repeats, clock, problems)
            )
        if file:
            file.write(json.dumps(saved.whole_run(benchmarks), indent=1).encode() + b"\n")
    problems.exit_if_any()


def _time_rows(
    chosen: list[rows.Row], folder: Path, scale: float, repeats: int, clock: Clock, report: Problems
) -> Iterator[Json]:
    if find_peer() is None:
        console.note("For ratios, install Simon Tatham's Net (Debian's package is sgt-puzzles).")
    _print_cells(tables.ROW_HEADINGS, ROW_WIDTHS)
    for row in chosen:
        if row.extra and not find_spec(row.extra):
            console.note(f"{row.name} is left out, because {row.extra} is not installed")
            continue
        trial = Trial(row, folder, scale, clock)
        try:
            trial.prepare()
            for _ in range(repeats):
                trial.run_peer()
                trial.run()
        except ChildProcessError as error:  # the other rows are still worth having
            report(f"{row.name}: {error}")
            continue
        figures = trial.figures()
        timed = saved.benchmark(saved.ROWS_TEST, row.name, row.name, trial.times, figures, clock)
        _print_cells(tables.row_cells(timed), ROW_WIDTHS)
        yield timed


def _time_solver(
    theirs: str,
    suites: list[Suite],
    folder: Path,
    timeout: float,
    repeats: int,
    clock: Clock,
    report: Problems,
) -> Iterator[Json]:
    _print_cells(tables.SOLVER_HEADINGS, SOLVER_WIDTHS)
    for suite in suites:
        pair = solver.Contest(suite, folder, clock).against_ours(theirs, timeout, repeats)
        _print_cells(tables.solver_cells(*pair), SOLVER_WIDTHS)
        for whose, timed in zip(("the solver", "our own solver"), pair, strict=True):
            for fault in timed["extra_info"]["faults"]:
                report(f"{whose}, on {suite}: {fault}")
        yield from pair


def _heading(repeats: int, cpu: bool) -> str:
    machine, build = saved.machine(), saved.build()
    return (
        f"netcore {build['version']}, {build['vectors']} lanes, "
        f"Python {machine['python_version']}, {machine['cpu']['brand_raw']}\n"
        f"Whole processes, in {'CPU' if cpu else 'wall-clock'} time, best of {repeats}.\n"
    )


def _print_cells(cells: Sequence[str], widths: Sequence[int]) -> None:
    numbers = (f" {cell}".rjust(width) for cell, width in zip(cells[1:], widths[1:], strict=True))
    click.echo("".join([cells[0].ljust(widths[0]), *numbers]).rstrip())


def _listing() -> str:
    width = ROW_WIDTHS[0]
    lines = [
        "Rows, for `netcore bench ROW...`:",
        *(f"  {row.name:<{width}}  {row.description(row.amount)}" for row in rows.ROWS),
        "\nSuites, for `netcore bench --solver COMMAND --suite NAME`:",
        *(f"  {one.name:<{width}}  {one.boards} (version {one.version})" for one in SUITES),
        "\nTo get a suite as a file: netcore bench --print-suite nines > nines.txt\n",
    ]
    return "\n".join(lines)
