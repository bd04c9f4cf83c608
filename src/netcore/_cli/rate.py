"""`netcore rate`."""

import json

import click

from netcore._cli import inputs, outputs
from netcore._cli.solve import answer_each, table_format_option
from netcore._formats import tables
from netcore._formats.lines import Parsed
from netcore._net.batch import Chunk
from netcore._net.difficulty import UNRATED, levels_of, rate_batch
from netcore._net.levels import LEVELS

_ROWS = {
    "tsv": "{}\t{}\t{}\t{}\n",
    "csv": "{},{},{},{}\n",
    "jsonl": '{{"id":"{}","depth":{},"stalls":{},"rating":{},"level":{}}}\n',
}
_MISSING = {"tsv": "-", "csv": "", "jsonl": "null"}


@click.command("rate")
@click.argument("arguments", metavar="SOURCE...", nargs=-1, required=True)
@inputs.timeout_option
@outputs.threads_option
@table_format_option
def command(arguments: tuple[str, ...], timeout: float, threads: int | None, form: str) -> None:
    """Print each board's ID, depth, stalls and rating.

    Depth is how many waves ahead a player must look, stalls how often, and the rating what all the
    steps cost. Only easy, medium and hard boards have them.
    """

    def finish(part: Parsed) -> tuple[int, bytes]:
        return len(part.chunk), _rows(form, part.solved_afresh(timeout), timeout)

    answer_each(arguments, b"id,depth,stalls,rating\n" * (form == "csv"), finish, threads)


def _rows(form: str, chunk: Chunk, timeout: float) -> bytes:
    if not len(chunk):
        return b""
    ratings = chunk.column(lambda batch: rate_batch(batch, timeout))
    levels = levels_of(chunk.column(lambda batch: batch.grades), ratings).tolist()
    ids = tables.render_chunk("ids", chunk).decode().split()
    row, names, missing = _ROWS[form].format, [*map(json.dumps, LEVELS)], [_MISSING[form]] * 4
    return "".join(
        row(game_id, *missing) if level == UNRATED else row(game_id, *numbers, names[level])
        for game_id, numbers, level in zip(ids, ratings.tolist(), levels, strict=True)
    ).encode()
