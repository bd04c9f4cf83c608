"""`netcore info`."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from netcore._cli import inputs, outputs
from netcore._cli.console import counted, progress
from netcore._formats.about import TARGET_OPTIONS, About, Origin
from netcore._net.grade import GRADES
from netcore._packs.reading import read
from netcore._packs.survey import Survey

BARS, BAR_LENGTH = 12, 40


@click.command("info")
@click.argument("argument", metavar="PACK")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for programs.")
@inputs.timeout_option
@outputs.threads_option
def command(argument: str, as_json: bool, timeout: float, threads: int | None) -> None:
    """Say what a pack, or any other source, holds.

    Effort counts the steps of a board's proof, and is taken from an even sample.
    """
    problems, survey = inputs.Problems(), Survey()
    with inputs.open_source(argument) as source, progress(source.count) as advance:
        for chunk in read(source, lambda part: part.solved(timeout), problems, threads):
            survey.add(chunk)
            advance(len(chunk))
    if as_json:
        click.echo(json.dumps(_fields(source.about, survey)))
    else:
        click.echo("\n".join(_lines(source.about, survey)))
    problems.exit_if_any()


def _fields(about: About, survey: Survey) -> dict[str, Any]:
    return {
        "title": about.title,
        "origin": about.origin._asdict() if about.origin else None,
        "count": survey.count,
        "sizes": {str(size): count for size, count in sorted(survey.sizes.items())},
        "walled": survey.walled,
        "grades": {grade: survey.grades[grade] for grade in GRADES if survey.grades[grade]},
        "par": dict(sorted(survey.par.items())),
        "effort_sample": dict(sorted(survey.efforts().items())),
    }


def _lines(about: About, survey: Survey) -> Iterator[str]:
    if about.title:
        yield f"Title    {_printable(about.title)}"
    walled = f", {survey.walled:,} with walls" if survey.walled else ""
    yield f"Boards   {survey.count:,}{walled}"
    if about.origin:
        yield f"Made by  {_printable(_recipe(about.origin, survey.count))}"
    fields = _fields(about, survey)
    yield from _chart("Sizes", fields["sizes"])
    yield from _chart("Grades", fields["grades"])
    yield from _histogram("Par", survey.par)
    efforts = Counter(fields["effort_sample"])
    yield from _histogram(f"Effort, in a sample of {counted(efforts.total())}", efforts)


def _printable(text: str) -> str:
    """A pack's text must not reach the terminal as control codes."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _recipe(origin: Origin, count: int) -> str:
    words = [
        f"netcore generate {origin.size} --count {count} --seed {origin.seed}",
        f"--start {origin.start}" * bool(origin.start),
        f"--grade {','.join(origin.grades)}",
        f"--walls {origin.walls}" * bool(origin.walls),
        *(f"--{name} {asked}" for name in TARGET_OPTIONS if (asked := getattr(origin, name))),
        "--distinct" * origin.distinct,
        f" (stream {origin.stream})",
    ]
    return " ".join(filter(None, words))


def _histogram(title: str, counts: Counter[int]) -> Iterator[str]:
    if not counts:
        return
    least, most = min(counts), max(counts)
    mean = sum(value * count for value, count in counts.items()) / counts.total()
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
