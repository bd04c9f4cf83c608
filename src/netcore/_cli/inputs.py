"""SOURCE arguments: a game ID, a file, or `-`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from netcore._cli.console import (
    complain,
    counted,
    is_named_like_a_file,
    no_such_source,
    note,
    standard_input,
)
from netcore._io import notation, sources
from netcore._io.about import About, with_labels
from netcore._io.sources import Part
from netcore._net.solve.judging import DEFAULT_TIMEOUT
from netcore._packs.reading import read
from netcore._shared.errors import FormatError, RequestError

if TYPE_CHECKING:
    from netcore._net.model.batch import Chunk
    from netcore._net.model.board import Board

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    show_default=True,
    help="For each board; its grade is then `unknown`.",
)


class Problems:
    """Reports each one when it is called, so that the rest of the work can go on."""

    def __init__(self, most_shown: int = sys.maxsize) -> None:
        self.count, self._most_shown = 0, most_shown

    def __call__(self, problem: str | FormatError) -> None:
        self.count += 1
        if self.count <= self._most_shown:
            complain(str(problem))

    def exit_if_any(self) -> None:
        if self.count:
            click.get_current_context().exit(1)


def open_source(argument: str, name: str = "", *, even_if_altered: bool = False) -> sources.Source:
    """`name` is what errors call a pasted argument."""
    source = _open(argument, name, even_if_altered)
    source.mention = lambda skipped: note(str(skipped))
    return source


def _open(argument: str, name: str, even_if_altered: bool = False) -> sources.Source:
    if argument == "-":
        return sources.from_stream(standard_input(), "stdin", even_if_altered=even_if_altered)
    if os.path.lexists(argument):
        return sources.from_path(argument, even_if_altered=even_if_altered)
    if notation.could_be_pasted(argument) and not is_named_like_a_file(argument):
        return sources.from_pasted(argument, name)
    raise FormatError(no_such_source(argument, "a game ID such as 2x2:8c23"))


class Preview(NamedTuple):
    about: About = About()
    boards: int | None = None  # a guess, but for a pack
    is_pack: bool = False


def preview(argument: str, name: str) -> Preview:
    """What a source says of itself, if it can be opened twice."""
    if argument == "-" or (os.path.lexists(argument) and not Path(argument).is_file()):
        return Preview()
    with _open(argument, name) as source:
        about = source.about
        if not (source.pack or about.label_columns):
            # A table tells its sections only in its rows, but a writer needs them at its start.
            chunks = (part.chunk for part in source.parts() if part.lines)
            with suppress(FormatError):  # the real reading will report it
                for chunk in takewhile(lambda chunk: chunk.has_labels, chunks):
                    about = with_labels(about, [chunk])
        return Preview(about, source.count, source.pack is not None)


def total(previews: list[Preview]) -> int | None:
    counts = [preview.boards for preview in previews]
    return None if None in counts else sum(filter(None, counts))


def boards(argument: str, limit: int | None = None) -> Iterator[Board]:
    """Ends the command with status 1, after the last board, if a line was bad."""
    problems = Problems()
    with open_source(argument) as source:
        yield from boards_of(source, problems, 0, limit)
    problems.exit_if_any()


def boards_of(
    source: sources.Source, problems: Problems, skip: int, limit: int | None
) -> Iterator[Board]:
    for chunk in chunks_of(source, problems, skip, limit):
        yield from chunk.boards()


def chunks_of(
    source: sources.Source, problems: Problems, skip: int, limit: int | None
) -> Iterator[Chunk]:
    from netcore._packs.selection import window  # it needs numpy, and `solve` does not

    seen = 0

    def boards_in(part: Part) -> Chunk:
        nonlocal seen
        seen += len(part.chunk)
        return part.chunk

    yield from window(read(source, boards_in, problems, threads=1), skip, limit)
    if 0 < seen <= skip:
        raise no_such_board(skip, source, seen)


def no_such_board(index: int, source: sources.Source, count: int) -> RequestError:
    return RequestError(f"there is no board {index}: {source.name or 'it'} has {counted(count)}")
