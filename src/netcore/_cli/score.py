"""`netcore score`, which marks replies to the prompts of `netcore show`."""

from collections import Counter

import click

from netcore._cli import inputs, marks, outputs
from netcore._cli.console import progress
from netcore._net.model.levels import LEVELS
from netcore._packs.answers import marked

SCORE_COLUMNS = ("id", "mark", "right", "reward")


@click.command("score")
@click.argument("argument", metavar="ANSWERS")
@inputs.timeout_option
@outputs.threads_option
@marks.format_option("tsv", "csv", "jsonl")
def command(argument: str, timeout: float, threads: int | None, form: str) -> None:
    """Mark replies as solved, wrong or unreadable.

    ANSWERS is a table or JSON Lines with `id` and `answer`. The first grid after the last "Answer:"
    counts, or else the last grid. A grid is the solution's digits, an ID or a box drawing.

    Prints each board's ID, the mark, how many tiles are right, a reward of 1 or 0, and the
    record's other fields.
    """
    problems, rows = inputs.Problems(), marks.Rows(form)
    tally: Counter[tuple[str, str]] = Counter()
    with (
        inputs.open_source(argument) as source,
        progress(source.count, "answers", printing=True) as advance,
    ):
        for scored in marked(source, problems, timeout, threads):
            rows.write(marks.row(score, SCORE_COLUMNS, fields) for score, fields in scored)
            tally.update((score.level or "unrated", score.mark) for score, _ in scored)
            advance(len(scored))
    marks.summarise("level", (*LEVELS, "unrated"), tally)
    problems.exit_if_any()
