"""`netcore convert`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

import click

from netcore._cli import inputs, outputs
from netcore._cli.arguments import named
from netcore._cli.console import counted, note, pace, progress
from netcore._formats import about
from netcore._formats.lines import Parsed
from netcore._net.batch import Chunk
from netcore._net.grade import GRADES, Grade
from netcore._packs import arrange
from netcore._packs.distinct import Seen
from netcore._packs.reading import read
from netcore._packs.verify import surplus
from netcore._shared.errors import FormatError
from netcore._shared.parallel import ordered_map


def _words(choices: Iterable[str]) -> Callable[..., list[str]]:
    """Reads an option that takes a list, and may be repeated."""

    def parse(_context: click.Context, _option: click.Parameter, given: list[str]) -> list[str]:
        words = [
            word for entry in given for word in re.split(r"[\s,;]+", entry.lower().strip(" ,"))
        ]
        if strangers := [word for word in words if word not in choices]:
            raise click.BadParameter(f"{strangers[0]!r} is not one of {', '.join(choices)}")
        return words

    return parse


@click.command("convert")
@click.argument("arguments", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--grade",
    "grades",
    multiple=True,
    callback=_words(GRADES),
    metavar="LIST",
    help="Keep only boards of these grades.",
)
@click.option("--distinct", is_flag=True, help="Drop repeats of a solution, turned or mirrored.")
@click.option(
    "--sort",
    multiple=True,
    callback=_words(arrange.SORT_KEYS),
    metavar="LIST",
    help="By effort, par, grade or size, least first; later ones break ties.",
)
@click.option("--reverse", is_flag=True, help="Sort the greatest first.")
@click.option("--skip", type=click.IntRange(0), default=0, metavar="N", help="Drop the first N.")
@click.option("--take", type=click.IntRange(0), metavar="N", help="Keep only the first N.")
@inputs.timeout_option
@outputs.threads_option
@outputs.output_options
def command(
    arguments: tuple[str, ...],
    grades: list[Grade],
    distinct: bool,
    sort: list[str],
    reverse: bool,
    skip: int,
    take: int | None,
    timeout: float,
    threads: int | None,
    output: str | None,
    title: str | None,
    **writing: Any,
) -> None:
    """Merge, filter and sort boards, and change their format.

    The steps are taken in the order of the options below. FILE may be one of the sources: it is
    replaced only at the end.
    """
    if reverse and not sort:
        raise click.UsageError("--reverse needs --sort")
    began, sink = perf_counter(), outputs.chosen_sink(output, threads, timeout, **writing)
    previews = [inputs.preview(argument, name) for argument, name in named(arguments)]
    merged = about.merged([(said, count or 0) for said, count in previews])
    label = about.About(
        merged.title if title is None else about.checked_title(title),
        None if grades or distinct or sort or skip else merged.origin,
    )
    needs_solving = sink.form != "ids" or grades or distinct or sort

    def finish(part: Parsed) -> tuple[int, Chunk]:
        chunk = part.solved(timeout) if needs_solving else part.chunk
        return len(chunk), arrange.of_grades(chunk, grades) if grades else chunk

    tally = _Tally(output)
    with (
        progress(
            inputs.total([n for _, n in previews]), printing=outputs.is_stdout(output)
        ) as step,
    ):
        chunks = tally.reading(arguments, finish, threads, step)
        if distinct:
            chunks = map(Seen().sift, chunks)
        if sort:
            keyed = ordered_map(partial(_keyed, sort, timeout), filter(len, chunks), threads)
            chunks = arrange.in_order(keyed, reverse=reverse)
        chunks = tally.writing(arrange.window(chunks, skip, take))
        outputs.write(output, sink._replace(about=label), chunks)
    note(
        f"read {counted(tally.read)} {pace(tally.read, perf_counter() - began)}, "
        f"wrote {tally.written:,}{'' if outputs.is_stdout(output) else f' to {output}'}"
    )
    tally.problems.exit_if_any()


def _keyed(names: list[str], timeout: float, chunk: Chunk) -> tuple[Chunk, list[arrange.Keys]]:
    return chunk, arrange.sort_keys(chunk, names, timeout)


def _same_file(argument: str, output: str | None) -> bool:
    try:
        return output is not None and os.path.samefile(argument, output)  # noqa: PTH121
    except (OSError, ValueError):
        return False


def _guarding(
    name: str, finish: Callable[[Parsed], tuple[int, Chunk]], part: Parsed
) -> tuple[int, Chunk]:
    if lost := surplus(part):
        raise _would_lose(name, lost)
    return finish(part)


def _would_lose(name: str, what: str) -> FormatError:
    return FormatError(
        f"{name} is left as it was, since replacing it would lose {what}: name another output"
    )


class _Tally:
    """Counts the boards at both ends of the stream."""

    def __init__(self, output: str | None) -> None:
        self._output = output
        self.read = self.written = 0
        self.problems = inputs.Problems()

    def reading(
        self,
        arguments: Sequence[str],
        finish: Callable[[Parsed], tuple[int, Chunk]],
        threads: int | None,
        advance: Callable[[int], None],
    ) -> Iterator[Chunk]:
        for argument, name in named(arguments):
            before, in_place = self.problems.count, _same_file(argument, self._output)
            with inputs.open_source(argument, name) as source:
                if in_place and not source.whole:
                    raise _would_lose(argument, "what it holds beside its boards")
                work = partial(_guarding, argument, finish) if in_place else finish
                for count, chunk in read(source, work, self.problems, threads):
                    if in_place and self.problems.count > before:
                        raise _would_lose(argument, "its bad lines")
                    self.read += count
                    advance(count)
                    yield chunk
        if self.problems.count and not self.read:
            raise FormatError("no board could be read, so nothing is written")

    def writing(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            self.written += len(chunk)
            yield chunk
