"""Takes a source through the threads, and reports its bad lines with their numbers."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from operator import itemgetter
from typing import TypeVar

from netcore._io.sources import Part, Source, Wanted
from netcore._shared.errors import FormatError
from netcore._shared.parallel import ordered_map
from netcore._shared.records import Skipped, placed

Result = TypeVar("Result")
Report = Callable[[FormatError], None]


def refuse(problem: FormatError) -> None:
    """A `Report` that stops at the first problem."""
    raise problem


def read(
    source: Source,
    finish: Callable[[Part], Result],
    report: Report,
    threads: int | None = None,
    *,
    columns: Iterable[str] = (),
    fields: Wanted = "labels",
) -> Generator[Result, None, None]:
    """`finish` of each part in order, which runs in a worker. A source with no board is a problem.

    `columns` are those of a table with no header. `fields` says which ones `finish` will look at.
    """

    def work(part: Part) -> tuple[Result, Part]:
        return finish(part), part

    is_empty, has_left_out_a_date = True, False
    parts = source.parts(columns, fields)
    with closing(ordered_map(work, parts, threads, live=source.live)) as results:
        for result, part in results:
            is_empty = is_empty and not part.lines
            for line, problem in sorted(part.problems, key=itemgetter(0)):
                if problem.code == "date" and has_left_out_a_date:  # once says it all
                    continue
                has_left_out_a_date |= problem.code == "date"
                is_fault = not isinstance(problem, Skipped)
                is_empty = is_empty and not is_fault
                (report if is_fault else source.mention)(
                    placed(problem, source.name, source.unit, line)
                )
            yield result
    if is_empty:
        report(source.no_board)
