"""`netcore info`."""

from __future__ import annotations

import json
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from netcore._cli import inputs, outputs
from netcore._cli.console import counted, progress
from netcore._io import columns, tables
from netcore._io.about import About
from netcore._io.sources import Part
from netcore._net.generate.stream import STREAM
from netcore._net.model.batch import Batch, Chunk, joined
from netcore._net.model.grade import GRADES, Grade
from netcore._net.model.levels import LEVELS
from netcore._net.model.size import Size
from netcore._packs.reading import read

BARS, BAR_LENGTH = 12, 40
SAMPLE_BOARDS = 2000
SAMPLE_BYTES = 1 << 18  # of large boards, the sample has fewer


@click.command("info")
@click.argument("argument", metavar="PACK")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for programs.")
@click.option("--rate-all", is_flag=True, help="Rate every board, and not just a sample.")
@inputs.timeout_option
@outputs.threads_option
def command(
    argument: str, as_json: bool, rate_all: bool, timeout: float, threads: int | None
) -> None:
    """Say what a pack, or any other source, holds.

    Level, depth, stalls and rating are taken from an even sample, unless the pack stores them or
    --rate-all is given.
    """

    def finish(part: Part) -> Chunk:
        return tables.ready_for(["rating"] if rate_all else [], part.solved(timeout), timeout)

    problems, survey = inputs.Problems(), Survey()
    with inputs.open_source(argument) as source, progress(source.count) as advance:
        for chunk in read(source, finish, problems, threads):
            survey.add(chunk)
            advance(len(chunk))
    fields = _fields(source.about, survey, timeout)
    click.echo(json.dumps(fields) if as_json else "\n".join(_lines(source.about, fields)))
    problems.exit_if_any()


@dataclass
class Survey:
    """Counts what a stream of solved chunks holds."""

    sizes: Counter[Size] = field(default_factory=Counter)
    grades: Counter[Grade] = field(default_factory=Counter)
    par: Counter[int] = field(default_factory=Counter)
    walled: int = 0
    rated: int = 0  # the boards that came with their ratings, which are counted by column here
    ratings: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    # Every `stride`-th board, which covers a sorted pack evenly without knowing its length.
    sample: Chunk = field(default_factory=Chunk)
    stride: int = 1

    def add(self, chunk: Chunk) -> None:
        picked = np.arange(-self.sizes.total() % self.stride, len(chunk), self.stride)
        if len(picked):
            self.sample = joined([self.sample, chunk.take(picked)])
        while len(self.sample) > 1 and (
            len(self.sample) > SAMPLE_BOARDS or self.sample.nbytes > SAMPLE_BYTES
        ):
            self.sample = self.sample.take(np.arange(0, len(self.sample), 2))
            self.stride *= 2
        for batch in filter(len, chunk.batches):
            self._count(batch)

    def _count(self, batch: Batch) -> None:
        self.sizes[batch.size] += len(batch)
        self.grades.update({GRADES[code]: n for code, n in _tally(batch.grades).items()})
        self.par.update(_tally(batch.par))
        if batch.walls is not None:
            self.walled += int(np.count_nonzero(batch.walls.any(axis=(1, 2))))
        if batch.ratings is not None:
            self.rated += len(batch)
            for name in tables.RATED_COLUMNS:
                self.ratings[name].update(_tally(columns.codes(name, batch)))


def _tally(values: NDArray[np.integer[Any]]) -> dict[int, int]:
    """Less the -1 of a board that has none."""
    present, counts = np.unique(values[values >= 0], return_counts=True)
    return dict(zip(present.tolist(), counts.tolist(), strict=True))


def _fields(about: About, survey: Survey, timeout: float) -> dict[str, Any]:
    count, rated = survey.sizes.total(), survey
    if survey.rated < count:
        rated = Survey()
        rated.add(tables.ready_for(["rating"], survey.sample, timeout))
    return {
        "title": about.title,
        "origin": about.origin,
        "count": count,
        "sizes": {str(size): count for size, count in sorted(survey.sizes.items())},
        "walled": survey.walled,
        "grades": {grade: survey.grades[grade] for grade in GRADES if survey.grades[grade]},
        "par": dict(sorted(survey.par.items())),
        "rated": rated.rated,
        "levels": {LEVELS[code]: n for code, n in sorted(rated.ratings["level"].items())},
        **{name: dict(sorted(rated.ratings[name].items())) for name in columns.RATED},
    }


def _lines(about: About, fields: dict[str, Any]) -> Iterator[str]:
    if about.title:
        yield f"Title    {_printable(about.title)}"
    walled = f", {fields['walled']:,} with walls" if fields["walled"] else ""
    yield f"Boards   {fields['count']:,}{walled}"
    if about.origin:
        yield f"Made by  {_printable(_command_line(about.origin, fields['count']))}"
        stream = about.origin["stream"]
        caveat = "" if stream == STREAM else "; this release gives other boards for that seed"
        yield f"         (stream {stream}{caveat})"
    yield from _chart("Sizes", fields["sizes"])
    yield from _chart("Grades", fields["grades"])
    yield from _histogram("Par", fields["par"])
    is_sample = fields["rated"] < fields["count"]
    among = f", in a sample of {counted(fields['rated'])}" if is_sample else ""
    yield from _chart(f"Levels{among}", fields["levels"])
    for name in columns.RATED:
        yield from _histogram(f"{name.title()}{among}", fields[name])


def _printable(text: str) -> str:
    """A pack's text must not reach the terminal as control codes."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _command_line(origin: dict[str, Any], count: int) -> str:
    words = ["netcore", "generate", origin["size"], "--count", str(count)]
    for name, value in origin.items():
        if name not in ("size", "stream"):
            option = "--grade" if name == "grades" else f"--{name}"
            words += [option] if value is True else [option, str(value)]
    return shlex.join(words)


def _histogram(title: str, counts: dict[int, int]) -> Iterator[str]:
    if not counts:
        return
    least, most = min(counts), max(counts)
    mean = sum(value * count for value, count in counts.items()) / sum(counts.values())
    width = (most - least) // BARS + 1
    bins = dict.fromkeys(range(least, most + 1, width), 0)
    for value, count in counts.items():
        bins[value - (value - least) % width] += count
    named = {f"{low}-{low + width - 1}" if width > 1 else str(low): n for low, n in bins.items()}
    yield from _chart(f"{title}: from {least} to {most}, mean {mean:.1f}", named)


def _chart(title: str, counts: dict[str, int]) -> Iterator[str]:
    if not counts:
        return
    total, most, width = sum(counts.values()), max(counts.values()), max(10, *map(len, counts))
    digits = len(f"{most:,}")
    yield f"\n{title}"
    for name, count in counts.items():
        bar = "█" * round(BAR_LENGTH * count / most)
        yield f"  {name:<{width}} {count:>{digits},} {count / total:>6.1%}  {bar}".rstrip()
