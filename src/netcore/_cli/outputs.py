"""Where results go, and the options that `generate` and `convert` share."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from netcore import _render as pictures
from netcore._cli.console import counted, note
from netcore._io import sinks, tables
from netcore._io.about import About
from netcore._shared.errors import RequestError
from netcore._shared.parallel import MAX_THREADS

if TYPE_CHECKING:
    from netcore._net.model.batch import Chunk

Command = TypeVar("Command", bound=Callable[..., Any])

threads_option = click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    metavar="T",
    help="How many to work with.  [default: one for each core]",
)


def _checked_paper(_context: click.Context, _option: click.Parameter, paper: str) -> str:
    pictures.trim_size(paper)
    return paper


columns_option = click.option(
    "--columns",
    multiple=True,
    metavar="LIST",
    help=f"Of a table, in any order: {', '.join(tables.COLUMNS)}.",
)

_OUTPUT_OPTIONS = [
    click.option("--output", "-o", metavar="FILE", help="Its extension names the format."),
    click.option(
        "--format",
        "form",
        type=click.Choice(list(sinks.FORMATS), case_sensitive=False),
        help="json is a game's levels, npz a pack, pdf a book, and html a page that plays them.  "
        "[default: by FILE, or ids]",
    ),
    columns_option,
    click.option("--title", metavar="TEXT", help="Of a pack, a book, levels or Parquet."),
    click.option("--solved", is_flag=True, help="In an SVG or a PNG, draw the solution."),
    click.option(
        "--style",
        type=click.Choice(pictures.STYLES, case_sensitive=False),
        help="Of an SVG or a PNG. For one file a board, put {number} in FILE.  [default: game]",
    ),
    click.option(
        "--paper",
        default="a4",
        callback=_checked_paper,
        metavar="SIZE",
        help="Of a book: a4, a5, letter, or a size such as 6x9in or 148x210mm.  [default: a4]",
    ),
    click.option("--interior", is_flag=True, help="A book for a printer: grey, with no cover."),
    click.option(
        "--chapters",
        type=click.Choice(pictures.CHAPTERS, case_sensitive=False),
        help="Group a book's puzzles.  [default: by section]",
    ),
    click.option(
        "--per-page",
        type=int,
        metavar=f"[{'|'.join(map(str, pictures.PER_PAGE))}]",
        help="Puzzles on a book's page.  [default: as many as fit]",
    ),
    click.option(
        "--language",
        type=click.Choice(pictures.LANGUAGES, case_sensitive=False),
        help="Of a book or a web page.  [default: by its title]",
    ),
]


def output_options(command: Command) -> Command:
    """Adds `output` and `title`, and the keywords of `chosen_sink`."""
    for option in reversed(_OUTPUT_OPTIONS):
        command = option(command)
    return command


def target_options(command: Command) -> Command:
    """Adds `levels`, `depth`, `stalls` and `rating`, which `Target.parse` reads."""
    options = [
        click.option(
            "--level",
            "levels",
            multiple=True,
            metavar="LIST",
            help="Of easy, medium, hard, expert and master.",
        ),
        click.option("--depth", metavar="RANGE", help="Waves to look ahead: 3, 3..5 or 3.."),
        click.option("--stalls", metavar="RANGE", help="How often a what-if is needed."),
        click.option("--rating", metavar="RANGE", help="What all the steps cost."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def is_stdout(output: str | None) -> bool:
    return output in (None, "-", "/dev/stdout")


def chosen_sink(
    output: str | None,
    threads: int | None = None,
    timeout: float | None = None,
    *,
    form: str | None = None,
    columns: tuple[str, ...] = (),
    **look: Any,
) -> sinks.Sink:
    if output == "":
        raise RequestError("--output needs a file's name")
    form = sinks.format_of(None if is_stdout(output) else output, form, table=bool(columns))
    if look.get("solved") and form == "ids":
        raise RequestError("--solved is for a picture: for solutions as text, use --format tsv")
    if is_stdout(output) and sinks.FORMATS[form].binary and sys.stdout.isatty():
        raise RequestError(f"{form} is not text for a terminal: name a file with --output")
    sink = sinks.Sink(form, About(), pictures.Look(**look), columns, threads, timeout, tell=note)
    return sink.checked(output)


def refuse_inputs(outputs: Sequence[str | None], inputs: Iterable[str]) -> None:
    """A command never writes over a file that it reads. "-" and None are stdin and stdout."""
    for argument in inputs:
        read = _regular_file(sys.stdin if argument == "-" else argument)
        for output in outputs:
            written = _regular_file(sys.stdout if is_stdout(output) else output)
            if read and written and os.path.samestat(read, written):
                name = "stdin" if argument == "-" else argument
                raise RequestError(
                    f"{name} is both an input and the output, so it is left as it was: "
                    "name another output",
                    code="output-is-input",
                )


def _regular_file(file: Any) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):
        status = os.stat(file if isinstance(file, str) else file.fileno())  # noqa: PTH116
        if stat.S_ISREG(status.st_mode):
            return status
    return None


def write(output: str | None, sink: sinks.Sink, chunks: Iterable[Chunk]) -> None:
    if output is None or is_stdout(output):
        with opened(output) as file:
            sink.write(file, chunks)
        return
    count = 0

    def counting() -> Iterator[Chunk]:
        nonlocal count
        for chunk in chunks:
            count += len(chunk)
            yield chunk

    sink.save(output, counting())
    numbers = range(sink.first_number, sink.first_number + count)
    if pictures.is_numbered(output) and (others := _numbered_otherwise(output, numbers)):
        note(
            f"{output} also names {counted(len(others), 'file')} that this run did not write, "
            f"such as {others[0]}"
        )


def _numbered_otherwise(pattern: str, numbers: range) -> list[str]:
    """The files that fit a path with `{number}`, however padded, but for those numbers' own."""
    from glob import escape, glob

    fixed = re.split(r"\{number[^}]*\}", os.path.normpath(pattern))
    shape = re.compile("([0-9]+)".join(map(re.escape, fixed)))
    own = {os.path.normpath(pictures.numbered(pattern, number)) for number in numbers}
    found = glob("[0-9]*".join(map(escape, fixed)))  # noqa: PTH207
    return sorted(path for path in found if shape.fullmatch(path) and path not in own)


@contextmanager
def opened(output: str | None) -> Iterator[BinaryIO]:
    if output is None or is_stdout(output):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    from netcore._shared.atomic import replacing

    with replacing(output) as file:
        yield file
