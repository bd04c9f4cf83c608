"""`netcore solve` and `rate`, which print a row for each board that they read."""

import sys
from time import perf_counter

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import counted, describe, named, note, pace, progress
from netcore._io import tables
from netcore._io.sources import Part
from netcore._net.solve.judging import judge_in_place
from netcore._packs.reading import read
from netcore._shared.errors import FormatError

table_format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["tsv", "csv", "jsonl"], case_sensitive=False),
    default="tsv",
    show_default=True,
)


@click.command("solve")
@click.argument("arguments", metavar="SOURCE...", nargs=-1, required=True)
@inputs.timeout_option
@outputs.threads_option
@table_format_option
@outputs.columns_option
@click.option("--any", "any_will_do", is_flag=True, help="Give an ambiguous board a solution too.")
def solve(
    arguments: tuple[str, ...],
    timeout: float,
    threads: int | None,
    form: str,
    columns: tuple[str, ...],
    any_will_do: bool,
) -> None:
    """Print each board's ID, grade, par and solution.

    A SOURCE is a game ID, a file, or - for standard input, where each line is answered as it comes.
    """
    _print_columns(arguments, tables.checked_columns(columns), form, timeout, threads, any_will_do)


@click.command("rate")
@click.argument("arguments", metavar="SOURCE...", nargs=-1, required=True)
@inputs.timeout_option
@outputs.threads_option
@table_format_option
@outputs.columns_option
def rate(
    arguments: tuple[str, ...],
    timeout: float,
    threads: int | None,
    form: str,
    columns: tuple[str, ...],
) -> None:
    """Print each board's ID, depth, stalls and rating.

    Depth is how many waves ahead a player must look, stalls how often, and the rating what all the
    steps cost. Only easy, medium and hard boards have them.
    """
    default = ("id", "depth", "stalls", "rating", *(["level"] if form == "jsonl" else []))
    _print_columns(arguments, tables.checked_columns(columns or default), form, timeout, threads)


def _print_columns(
    arguments: tuple[str, ...],
    columns: tuple[str, ...],
    form: str,
    timeout: float,
    threads: int | None,
    any_will_do: bool = False,
) -> None:
    """Prints them as the boards come. A pack's boards are solved again."""

    def finish(part: Part) -> tuple[int, bytes | bytearray]:
        if columns in ((), tables.DEFAULT_COLUMNS) and isinstance(blocks := part.boards, list):
            for size, cells, walls, par, grades, _ in blocks:
                buffers = cells, walls, memoryview(par).cast("i"), grades
                judge_in_place(size, *buffers, timeout=timeout, any_will_do=any_will_do)
            return len(part.lines), b"".join(tables.render(form, block) for block in blocks)

        from netcore._net.solve.verdict import judge  # it needs numpy, and blocks do not

        chunk = part.chunk.map(lambda batch: judge(batch, timeout, any_will_do=any_will_do))
        chunk = tables.ready_for(columns, chunk, timeout)
        return len(chunk), tables.render_chunk(form, chunk, columns)

    began, problems, solved = perf_counter(), inputs.Problems(), 0
    sys.stdout.buffer.write(tables.header(form, columns))
    for argument, name in named(arguments):
        try:
            with (
                inputs.open_source(argument, name) as source,
                progress(source.count, printing=True) as advance,
            ):
                for count, text in read(source, finish, problems, threads):
                    sys.stdout.buffer.write(text)
                    sys.stdout.buffer.flush()
                    solved += count
                    advance(count)
        except (FormatError, FileNotFoundError, IsADirectoryError, PermissionError) as error:
            problems(describe(error))
    if solved > len(arguments):
        note(f"{counted(solved)} {pace(solved, perf_counter() - began)}")
    problems.exit_if_any()
