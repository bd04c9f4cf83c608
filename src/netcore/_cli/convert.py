"""`netcore convert`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import perf_counter
from typing import Any

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import counted, named, note, pace, progress
from netcore._io import about
from netcore._io.sources import Part
from netcore._net.model.batch import Chunk
from netcore._net.model.levels import Target
from netcore._packs.distinct import SPLIT, Prints, Split, exclusion_marks
from netcore._packs.reading import read, refuse
from netcore._packs.selection import SORT_KEYS, Selection
from netcore._shared.errors import FormatError, RequestError

Finish = Callable[[Part], tuple[int, Chunk]]  # how many boards were read, and those that are kept


@click.command("convert")
@click.argument("arguments", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--grade", "grades", multiple=True, metavar="LIST", help="Keep only boards of these grades."
)
@outputs.target_options
@click.option(
    "--needs", multiple=True, metavar="RULE", help="Keep boards that need the loop or island rule."
)
@click.option(
    "--exclude", multiple=True, metavar="SOURCE", help="Drop the boards in it, and their twins."
)
@click.option("--distinct", is_flag=True, help="Drop twins: repeats, even turned or mirrored.")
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
    needs: tuple[str, ...],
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

    The steps are taken in the order of the options below. FILE may be one of the sources only if
    it is a pack and stays one: it is replaced at the end.
    """
    began, sink = perf_counter(), outputs.chosen_sink(output, threads, timeout, **writing)
    selection = Selection.parse(
        grades,
        Target.parse(
            ",".join(levels) if levels else None, depth, stalls, rating, ",".join(needs) or None
        ),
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
    kept = [
        argument
        for argument, preview in zip(arguments, previews, strict=True)
        if not (preview.is_pack and sink.form == "npz")
    ]
    outputs.refuse_inputs(paths, [*kept, *exclude])
    if exclude:
        selection = selection.excluding(_marks(exclude, timeout, threads))
    merged = about.merged([(preview.about, preview.boards or 0) for preview in previews])
    sink = sink._replace(
        about=merged._replace(
            title=merged.title if title is None else about.checked_title(title),
            origin=merged.origin if selection.keeps_the_start else None,
        )
    )
    needs_solving = sink.form != "ids" or parts or selection.needs_solutions

    def finish(part: Part) -> tuple[int, Chunk]:
        chunk = part.solved(timeout) if needs_solving else part.chunk
        return len(chunk), selection.filtered(chunk)

    printing = outputs.is_stdout(output)
    tally = _Tally(to_file=not printing)
    with progress(inputs.total(previews), printing=printing) as step:
        chunks = selection.arranged(tally.reading(arguments, finish, threads, step), threads, note)
        if parts and output:
            counts = parts.save(sink, output, tally.writing(chunks))
        else:
            outputs.write(output, sink, tally.writing(chunks))
            counts = [tally.written]
    written = (
        f"{count:,}" if printing else f"{count:,} to {path}"
        for count, path in zip(counts, paths, strict=True)
    )
    note(
        f"read {counted(tally.read)} {pace(tally.read, perf_counter() - began)}, "
        f"wrote {' and '.join(written)}"
    )
    tally.problems.exit_if_any()


def _marks(sources: Sequence[str], timeout: float, threads: int | None) -> Iterator[Prints]:
    """A bad line ends the command, since its board would slip through."""

    def finish(part: Part) -> list[Prints]:
        return list(map(exclusion_marks, part.solved(timeout).batches))

    for argument in sources:
        with inputs.open_source(argument, "--exclude") as source:
            for marks in read(source, finish, refuse, threads):
                yield from marks


class _Tally:
    """Counts the boards at both ends of the stream."""

    def __init__(self, *, to_file: bool) -> None:
        self._to_file = to_file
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
            with inputs.open_source(argument, name) as source:
                for count, chunk in read(source, finish, self.problems, threads):
                    self.read += count
                    advance(count)
                    yield chunk
        if not self.read:
            raise FormatError("no board could be read, so nothing is written")

    def writing(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            self.written += len(chunk)
            yield chunk
        if self._to_file and not self.written:
            raise FormatError("no board is left, so nothing is written", code="no-board")
