"""Takes a source through the threads, and reports its bad lines with their numbers."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from netcore._formats import lines
from netcore._formats.sinks import PIECE_BYTES
from netcore._formats.sources import Source, located
from netcore._net.chunk import Chunk, Indices
from netcore._net.solve import judge
from netcore._shared.errors import FormatError
from netcore._shared.parallel import ordered_map

Result = TypeVar("Result")
Report = Callable[[str], None]


@dataclass
class Part:
    """Some of a source's boards. Only a pack's come with their verdicts."""

    chunk: Chunk
    text: bytes | memoryview | None = None
    places: Indices | None = None  # each board's line in `text`
    problems: list[lines.Problem] = field(default_factory=list)

    def solved(self, timeout: float) -> Chunk:
        return self.chunk if self.text is None else self.solved_afresh(timeout)

    def solved_afresh(self, timeout: float) -> Chunk:
        return self.chunk.map(partial(judge, timeout=timeout))

    def fault(self, index: int, message: str) -> None:
        """Has a problem with one of the boards reported, like a bad line."""
        place = index if self.places is None else int(self.places[index])
        self.problems.append(lines.Problem(place, message))


def refuse(problem: str) -> None:
    """A `Report` that stops at the first problem."""
    raise FormatError(problem)


def read(
    source: Source, finish: Callable[[Part], Result], report: Report, threads: int | None = None
) -> Generator[Result, None, None]:
    """`finish` of each part in order. It runs in a worker, as the parsing does."""

    def work(job: Chunk | bytes | memoryview) -> tuple[Result, list[lines.Problem], int]:
        if isinstance(job, Chunk):
            part, length = Part(job), len(job)
        else:
            chunk, problems, places, length = lines.read(job)
            part = Part(chunk, job, places, problems)
        return finish(part), part.problems, length

    results = ordered_map(work, _jobs(source), threads, live=source.live)
    unit, at = ("board", 0) if source.pack else ("line", 1)
    with closing(results):
        for result, problems, length in results:
            for place, message in sorted(problems):
                report(_where(source, f"{unit} {at + place}") + message)
            yield result
            at += length


def _jobs(source: Source) -> Iterable[Chunk | bytes | memoryview]:
    with located(source.name):
        yield from source.pieces
        for chunk in source.pack or ():
            yield from chunk.split(PIECE_BYTES)


def _where(source: Source, place: str) -> str:
    if source.name:
        return f"{source.name}, {place}: "
    return "" if place == "line 1" else f"{place}: "  # pasted text is mostly one line
