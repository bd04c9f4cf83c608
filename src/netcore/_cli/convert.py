"""`netcore convert`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import counted, named, note, pace, progress
from netcore._io import about
from netcore._io.lines import Parsed
from netcore._io.sinks import Sink
from netcore._net.model.batch import Chunk
from netcore._net.model.levels import Target
from netcore._packs.distinct import SPLIT, Prints, Split, fingerprints
from netcore._packs.reading import read, refuse
from netcore._packs.selection import SORT_KEYS, Selection
from netcore._packs.verify import surplus
from netcore._shared.errors import FormatError, RequestError

Finish = Callable[[Parsed], tuple[int, Chunk]]  # how many boards were read, and those that are kept


@click.command("convert")
@click.argument("arguments", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--grade", "grades", multiple=True, metavar="LIST", help="Keep only boards of these grades."
)
@outputs.target_options
@click.option(
    "--exclude", multiple=True, metavar="SOURCE", help="Drop boards whose solution is in it."
)
@click.option("--distinct", is_flag=True, help="Drop repeats of a solution, turned or mirrored.")
@click.option("--curve", type=int, metavar="N", help="Pick N boards that get steadily harder.")
@click.option(
    "--unlike",
    type=float,
    metavar="SHARE",
    help="Drop a solution with this share of tiles in common with one that was kept.",
)
@click.option(
    "--sort",
    multiple=True,
    metavar="LIST",
    help=f"Least first, by any of {', '.join(SORT_KEYS)}; later ones break ties.",
)
@click.option("--reverse", is_flag=True, help="Sort the greatest first.")
@click.option("--shuffle", type=int, metavar="SEED", help="Put them in that seed's random order.")
@click.option("--skip", type=int, default=0, metavar="N", help="Drop the first N.")
@click.option("--take", type=int, metavar="N", help="Keep only the first N.")
@click.option("--scramble", type=int, metavar="SEED", help="Give each a new starting position.")
@click.option(
    "--split",
    multiple=True,
    metavar="SHARES",
    help="Such as train=0.9,test=0.1, with {split} in FILE. Twins fall on one side.",
)
@inputs.timeout_option
@outputs.threads_option
@outputs.output_options
def command(
    arguments: tuple[str, ...],
    grades: tuple[str, ...],
    levels: tuple[str, ...],
    depth: str | None,
    stalls: str | None,
    rating: str | None,
    exclude: tuple[str, ...],
    distinct: bool,
    curve: int | None,
    unlike: float | None,
    sort: tuple[str, ...],
    reverse: bool,
    shuffle: int | None,
    skip: int,
    take: int | None,
    scramble: int | None,
    split: tuple[str, ...],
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
    began, sink = perf_counter(), outputs.chosen_sink(output, threads, timeout, **writing)
    selection = Selection.parse(
        grades,
        Target.parse(",".join(levels) if levels else None, depth, stalls, rating),
        distinct=distinct,
        curve=curve,
        unlike=unlike,
        sort=sort,
        reverse=reverse,
        shuffle=shuffle,
        skip=skip,
        take=take,
        scramble=scramble,
        timeout=timeout,
    )
    parts = Split(",".join(split)) if split else None
    if output and SPLIT in output and not parts:
        raise RequestError(f"{SPLIT} in the output's name needs --split")
    if "-" in exclude and "-" in arguments:
        raise RequestError("stdin can be read once: as a source, or for --exclude")
    paths = parts.paths(output) if parts else [output]
    previews = [inputs.preview(argument, name) for argument, name in named(arguments)]
    if exclude:
        selection = selection.excluding(_fingerprints(exclude, timeout, threads))
    merged = about.merged([(said, count or 0) for said, count in previews])
    sink = sink._replace(
        about=merged._replace(
            title=merged.title if title is None else about.checked_title(title),
            origin=merged.origin if selection.keeps_the_start else None,
        )
    )
    needs_solving = sink.form != "ids" or parts or selection.needs_solutions

    def finish(parsed: Parsed) -> tuple[int, Chunk]:
        chunk = parsed.solved(timeout) if needs_solving else parsed.chunk
        return len(chunk), selection.filtered(chunk)

    tally, printing = _Tally(paths, sink), outputs.is_stdout(output)
    with progress(inputs.total([n for _, n in previews]), printing=printing) as step:
        chunks = selection.arranged(tally.reading(arguments, finish, threads, step), threads, note)
        if parts and output:
            counts = parts.save(sink, output, chunks)
        else:
            outputs.write(output, sink, tally.writing(chunks))
            counts = [tally.written]
    written = (f"{n:,}{f' to {to}' * (not printing)}" for n, to in zip(counts, paths, strict=True))
    note(
        f"read {counted(tally.read)} {pace(tally.read, perf_counter() - began)}, "
        f"wrote {' and '.join(written)}"
    )
    tally.problems.exit_if_any()


def _fingerprints(sources: Sequence[str], timeout: float, threads: int | None) -> Iterator[Prints]:
    """A bad line ends the command, since its board would slip through."""

    def finish(parsed: Parsed) -> list[Prints]:
        return list(map(fingerprints, parsed.solved(timeout).batches))

    for argument in sources:
        with inputs.open_source(argument, "--exclude") as source:
            for prints in read(source, finish, refuse, threads):
                yield from prints


def _same_file(argument: str, output: str | None) -> bool:
    try:
        return output is not None and os.path.samefile(argument, output)  # noqa: PTH121
    except (OSError, ValueError):
        return False


def _guarding(name: str, sink: Sink, finish: Finish, part: Parsed) -> tuple[int, Chunk]:
    if lost := surplus(part, sink.written_columns):
        raise _would_lose(name, lost)
    return finish(part)


def _would_lose(name: str, what: str) -> FormatError:
    return FormatError(
        f"{name} is left as it was, since replacing it would lose {what}: name another output"
    )


class _Tally:
    """Counts the boards at both ends of the stream."""

    def __init__(self, paths: Sequence[str | None], sink: Sink) -> None:
        self._paths, self._sink = paths, sink
        self.read = self.written = 0
        self.problems = inputs.Problems()

    def reading(
        self,
        arguments: Sequence[str],
        finish: Finish,
        threads: int | None,
        advance: Callable[[int], None],
    ) -> Iterator[Chunk]:
        for argument, name in named(arguments):
            before = self.problems.count
            in_place = any(_same_file(argument, path) for path in self._paths)
            with inputs.open_source(argument, name) as source:
                if in_place and not source.whole:
                    raise _would_lose(argument, "what it holds beside its boards")
                if in_place and "id" not in (self._sink.columns or ["id"]):
                    raise _would_lose(argument, "its boards, with no `id` among the columns")
                work = partial(_guarding, argument, self._sink, finish) if in_place else finish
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
