"""`netcore verify`."""

from time import perf_counter

import click
import numpy as np

from netcore._cli import inputs, outputs
from netcore._cli.console import complain, counted, note, pace, progress
from netcore._formats import tables
from netcore._formats.npz.reader import ALTERED
from netcore._net.grade import GRADES
from netcore._packs.reading import read
from netcore._packs.verify import Checker
from netcore._shared.text import excerpt

MOST_SHOWN = 50


@click.command("verify")
@click.argument("argument", metavar="PACK")
@click.option(
    "--no-lanes",
    is_flag=True,
    help="Use the general solver alone, without the generator's vector code. Slower.",
)
@inputs.timeout_option
@outputs.threads_option
def command(argument: str, no_lanes: bool, timeout: float, threads: int | None) -> None:
    """Solve every board again, and compare.

    Checks the grades, par, solutions and ratings that it holds. The status is 1 if any differs.
    """
    began, problems = perf_counter(), inputs.Problems(MOST_SHOWN)
    counts = np.zeros(len(GRADES), np.int64)
    with (
        inputs.open_source(argument, even_if_altered=True) as source,
        progress(source.count) as advance,
    ):
        more = tables.LEVEL_KEYS if source.unit == "level" else ()
        if source.parquet:
            source.pieces, more = source.parquet.rows(claims=True), tables.TILE_LISTS
        checker = Checker(timeout, lanes=not no_lanes, more=more)
        checker.unchecked.update(source.parquet.others if source.parquet else ())
        if source.pack and source.pack.altered:
            problems(f"{source.name}: {ALTERED}")
        for chunk in read(source, checker, problems, threads):
            for batch in chunk.batches:
                counts += np.bincount(batch.grades, minlength=len(GRADES))
            advance(len(chunk))
    grades = {str(grade): n for grade, n in zip(GRADES, counts.tolist(), strict=True) if n}
    total = sum(grades.values())
    listed = source.pack.manifest.grades if source.pack else grades
    if listed != grades and "unknown" not in listed and not problems.count:
        problems(f"{source.name}: its manifest's counts of grades are not those of its boards")
    if not (total or source.pack or problems.count):
        problems(source.no_board)
    note(f"solved {counted(total)} {pace(total, perf_counter() - began)}")
    if total:
        note(_coverage(checker))
    if problems.count:
        hidden = f", of which the first {MOST_SHOWN} are shown" * (problems.count > MOST_SHOWN)
        complain(f"verification failed: {counted(problems.count, 'problem')}{hidden}")
        problems.exit_if_any()
    mix = ", ".join(f"{count:,} {grade}" for grade, count in grades.items())
    click.echo(f"OK: {counted(total)}{f' ({mix})' if mix else ''}")


def _coverage(checker: Checker) -> str:
    checked = ", ".join(name for name in checker.columns if name in checker.checked)
    unchecked = ", ".join(map(excerpt, sorted(checker.unchecked)[:MOST_SHOWN]))
    said = f"columns checked: id, {checked}"
    if not checked:
        said = "columns checked: only id, since none is named grade, par or solution"
    return f"{said}; not checked: {unchecked}" if unchecked else said
