"""`netcore score`, which marks replies to the prompts of `netcore show`."""

import sys
from collections import Counter

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import note, progress
from netcore._cli.solve import table_format_option
from netcore._io import tables
from netcore._net.model.levels import LEVELS
from netcore._packs.answers import MARKS, marked

SCORE_COLUMNS = ("id", "mark", "right")


@click.command("score")
@click.argument("argument", metavar="ANSWERS")
@inputs.timeout_option
@outputs.threads_option
@table_format_option
def command(argument: str, timeout: float, threads: int | None, form: str) -> None:
    """Mark answers as solved, wrong or unreadable.

    ANSWERS is a table or JSON Lines with `id` and `answer`. An answer is the solution's digits, an
    ID or a box drawing, bare or as the last of them in a longer text. Prints each board's ID, the
    mark, and how many tiles are right.
    """
    problems = inputs.Problems()
    tally: Counter[tuple[str | None, str]] = Counter()
    sys.stdout.buffer.write(tables.header(form, SCORE_COLUMNS))
    with (
        inputs.open_source(argument) as source,
        progress(source.count, "answers", printing=True) as advance,
    ):
        for scores in marked(source, problems, timeout, threads):
            table = [[getattr(one, name) for one in scores] for name in SCORE_COLUMNS]
            sys.stdout.buffer.write("".join(tables.rows(form, SCORE_COLUMNS, table)).encode())
            sys.stdout.buffer.flush()
            tally.update((name, one.mark) for one in scores for name in (one.level, "all"))
            advance(len(scores))
    if tally:
        note(" ".join([f"{'level':<8}", *(f"{name:>10}" for name in ("answers", *MARKS))]))
    for level in (*LEVELS, None, "all"):
        if total := sum(counts := [tally[level, mark] for mark in MARKS]):
            cells = " ".join(f"{count:>10,}" for count in (total, *counts))
            note(f"{level or 'unrated':<8} {cells}  {counts[0] / total:6.1%} solved")
    problems.exit_if_any()
