"""Takes a source through the threads, and reports its bad lines with their numbers."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from operator import itemgetter
from typing import TypeVar

from netcore._io import lines
from netcore._io.lines import Parsed
from netcore._io.sinks import PIECE_BYTES
from netcore._io.sources import Source, located
from netcore._net.model.batch import Chunk
from netcore._shared.errors import FormatError
from netcore._shared.parallel import ordered_map
from netcore._shared.table import Rows, Skipped
from netcore._shared.text import encodable

Result = TypeVar("Result")
Report = Callable[[FormatError], None]
Done = tuple[Result, list[tuple[int, FormatError]], int]  # with a Parsed's problems and length


def refuse(problem: FormatError) -> None:
    """A `Report` that stops at the first problem."""
    raise problem


def read(
    source: Source, finish: Callable[[Parsed], Result], report: Report, threads: int | None = None
) -> Generator[Result, None, None]:
    """`finish` of each part in order. It runs in a worker, as the parsing does."""

    def work(job: Chunk | Rows) -> Done[Result]:
        part = Parsed(job, len(job)) if isinstance(job, Chunk) else lines.read(job)
        return finish(part), part.problems, part.length

    return work_through(source, work, report, threads)


def work_through(
    source: Source,
    work: Callable[[Chunk | Rows], Done[Result]],
    report: Report,
    threads: int | None,
) -> Generator[Result, None, None]:
    at = 0 if source.unit == "board" else 1
    with closing(ordered_map(work, _jobs(source), threads, live=source.live)) as results:
        for result, problems, length in results:
            for place, problem in sorted(problems, key=itemgetter(0)):
                tell = source.mention if isinstance(problem, Skipped) else report
                if tell:
                    tell(_placed(problem, source.name, source.unit, at + place))
            yield result
            at += length


def _jobs(source: Source) -> Iterable[Chunk | Rows]:
    with located(source.name):
        yield from source.pieces
        for chunk in source.pack or ():
            yield from chunk.split(PIECE_BYTES)


def _placed(problem: FormatError, name: str, unit: str, number: int) -> FormatError:
    if name:
        return problem.within(f"{encodable(name)}, {unit} {number}", source=name, **{unit: number})
    if (unit, number) == ("line", 1):  # pasted text is mostly one line
        return problem
    return problem.within(f"{unit} {number}", **{unit: number})
