"""`netcore fifteen`: deals, checks, solves and plays positions of the sliding puzzle."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from os.path import lexists
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import click

from netcore._cli import console, marks
from netcore._cli.console import is_named_like_a_file, named, no_such_source, standard_input
from netcore._shared import records, replies
from netcore._shared.checks import checked_seed
from netcore._shared.errors import FormatError, RequestError
from netcore._shared.parallel import ordered_map
from netcore._shared.stream import Text
from netcore._shared.text import encodable
from netcore.fifteen import Position, Score, Solution, prompt, score, solve, stages
from netcore.fifteen._deal import MOST_DISTANCE, deal_lines
from netcore.fifteen._notation import expand_moves
from netcore.fifteen._position import Convention
from netcore.fifteen._read import NOTATION, positions
from netcore.fifteen._solve import (
    MAX_OPTIMAL_CELLS,
    METHODS,
    SEARCHES_AHEAD,
    TIMEOUT,
    Method,
    check_options,
    system_for,
)

sources_argument = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
goal_option = click.option(
    "--goal",
    type=click.Choice(["last", "first"], case_sensitive=False),
    default="last",
    show_default=True,
    help="Where the gap is in the solved position. Papers put it first.",
)
notation_option = click.option(
    "--notation",
    type=click.Choice(["tile", "gap"], case_sensitive=False),
    default="tile",
    show_default=True,
    help="Whose way a move names.",
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=TIMEOUT,
    show_default=True,
    help="Seconds for each shortest way.",
)
threads_option = click.option("--threads", type=int, help="[default: all cores]")
system_option = click.option(
    "--system",
    metavar="STAGES",
    help='Place the tiles in this order, such as "1 / 2 / 3 4 / 5 / 6 / 7 8 / 9 13".',
)


@click.group("fifteen")
def command() -> None:
    """The sliding puzzle: deal, check and solve.

    A SOURCE is a position (4x4:8,11,3,... or "8 2 0/4 6 1/3 7 5"), a list of them in a file, a save
    file of Simon Tatham's Fifteen, or - for stdin. A move is the way that the tile goes.
    """


@command.command()
@click.argument("size")
@click.option("--count", "-n", type=click.IntRange(0), default=1, help="How many.  [default: 1]")
@click.option("--seed", type=int, help="The same seed deals the same positions.  [default: random]")
@click.option("--start", type=click.IntRange(0), default=0, help="Skip the seed's first so many.")
@click.option(
    "--distance",
    type=int,
    metavar="MOVES",
    help=f"Make the shortest solution just so long, from 1 to {MOST_DISTANCE}.",
)
@goal_option
def generate(
    size: str, count: int, seed: int | None, start: int, distance: int | None, goal: str
) -> None:
    """Deal solvable positions, of a SIZE from 2x2 to 10x10."""
    seed, started = checked_seed(seed), monotonic()
    blocks = deal_lines(size, count, seed, start, distance=distance, gap_first=goal == "first")
    with console.progress(count, "positions", printing=True) as advance:
        for lines, block in blocks:
            sys.stdout.buffer.write(block)
            advance(lines)
    sys.stdout.buffer.flush()
    pace = console.pace(count, monotonic() - started)
    console.note(f"{console.counted(count, 'position')} {pace}, seed {seed}")


@command.command()
@sources_argument
@goal_option
@notation_option
def check(sources: tuple[str, ...], goal: str, notation: str) -> None:
    """Say whether positions can be solved, and count inversions."""
    reader = Reader(sources)
    for _, position in reader:
        inversions = Convention(goal, notation).position(position).inversions
        click.echo(f"{position.id}\t{'unsolvable' if inversions % 2 else 'solvable'}\t{inversions}")
    reader.finish()


@command.command("solve")
@sources_argument
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    help="The shortest way (the default, up to 16 cells), a short one, or the beginner's.",
)
@system_option
@click.option(
    "--budget", default=1.0, metavar="TIMES", help="Search so many times as long for a short way."
)
@threads_option
@timeout_option
@goal_option
@notation_option
def solve_all(
    sources: tuple[str, ...],
    method: Method | None,
    system: str | None,
    budget: float,
    threads: int | None,
    timeout: float,
    goal: str,
    notation: str,
) -> None:
    """Print each position with its solution's length and moves."""
    reader, convention = Reader(sources), Convention(goal, notation)
    check_options(method, system, budget, timeout, goal, notation)
    solved = partial(solve, method=method, system=system, budget=budget, timeout=timeout)
    building = TableProgress()

    def attempt(entry: tuple[str, Position]) -> tuple[str, Position, Solution | Exception | None]:
        try:
            return *entry, solved(entry[1], progress=building, goal=goal, notation=notation)
        except (TimeoutError, RequestError) as error:
            return *entry, error

    attempts = ordered_map(attempt, reader, threads, ahead=SEARCHES_AHEAD, live="-" in sources)
    unwarned = method in (None, "optimal") and system is None
    refused_sizes = set()
    with console.progress(None, "positions", printing=True) as advance:
        for place, position, found in attempts:
            if isinstance(found, RequestError):  # the system does not suit this size
                if position.size not in refused_sizes:
                    reader.complain(f"{place}no {position.size} board is solved: {found}")
                refused_sizes.add(position.size)
                continue
            if isinstance(found, Exception):
                reader.complain(f"{place}{found}: raise --timeout, or use --method short")
                continue
            if found and not found.shortest and unwarned:
                unwarned = False
                console.note(
                    f"boards of more than {MAX_OPTIMAL_CELLS} cells get a short solution, "
                    "which may not be the shortest: a larger --budget comes nearer"
                )
            if found is None:
                console.note(f"{place}{_why_unsolvable(position, convention)}")
            answer = f"{len(found.moves)}\t{found.moves}" if found else "-\t-"
            click.echo(f"{position.id}\t{answer}")
            advance(1)
    reader.finish()


@command.command()
@click.argument("source")
@click.option("--moves", default="", help="Play these first, such as R3D2L.")
@click.option("--stages", "staged", is_flag=True, help="Go on by Ahrens' method, stage by stage.")
@system_option
@goal_option
@notation_option
def show(
    source: str, moves: str, staged: bool, system: str | None, goal: str, notation: str
) -> None:
    """Draw a position."""
    reader, convention = Reader((source,)), Convention(goal, notation)
    staged = staged or system is not None
    for _, start in reader:
        chosen = None if system is None else system_for(system, start.size, goal)
        shown = start.play(Convention("last", notation).moves(expand_moves(moves)))
        click.echo(f"{shown.id}\n{shown}")
        position = convention.position(shown)
        if staged and not position.solvable:
            click.echo("\nunsolvable")
        elif staged:
            for stage in stages(position, chosen):
                position = position.play(stage.moves)
                name = replace(stage, tiles=convention.tiles(stage.tiles, len(shown.tiles))).name
                played = convention.moves(stage.moves) or "done already"
                click.echo(f"\n{name}: {played}\n{convention.position(position)}")
    reader.finish()


@command.command("prompt")
@sources_argument
@marks.format_option("text", "jsonl", "csv")
@goal_option
def ask(sources: tuple[str, ...], form: str, goal: str) -> None:
    """Word positions as questions for a language model."""
    reader, rows, convention = Reader(sources), marks.Rows(form), Convention(goal)
    rule = ""
    for place, position in reader:
        if not convention.position(position).solvable:
            reader.complain(f"{place}{_why_unsolvable(position, convention)}")
        elif form == "text":
            click.echo(f"{rule}{prompt(position, goal=goal)}")
            rule = "\n---\n\n"
        else:
            rows.write([{"id": position.id, "prompt": prompt(position, goal=goal)}])
    reader.finish()


@command.command("score")
@click.argument("source", metavar="ANSWERS")
@marks.format_option("tsv", "csv", "jsonl")
@threads_option
@timeout_option
@goal_option
def mark(source: str, form: str, threads: int | None, timeout: float, goal: str) -> None:
    """Mark replies as solved, wrong or unreadable.

    ANSWERS is a table or JSON Lines with `id` and `answer`. Prints each position, the mark, the
    answer's length and the shortest, a reward of 1 or 0, and the record's other fields.
    """
    reader, rows = Reader((source,), replies.COLUMNS), marks.Rows(form)
    tally: Counter[tuple[str, str]] = Counter()

    def answered() -> Iterator[Entry]:
        for entry in reader.entries():
            try:
                replies.check_fields(entry.fields)
                yield entry
            except FormatError as error:
                reader.complain(f"{entry.place}{error}")

    def marked(entry: Entry) -> tuple[Entry, Score]:
        return entry, score(entry.position, entry.fields["answer"], goal=goal, timeout=timeout)

    with console.progress(None, "answers", printing=True) as advance:
        for entry, scored in ordered_map(marked, answered(), threads, live=source == "-"):
            rows.write([marks.row(scored, (*Score._fields, "reward"), entry.fields)])
            tally[entry.position.size, scored.mark] += 1
            advance(1)
    marks.summarise("size", sorted({size for size, _ in tally}), tally)
    reader.finish()


def _why_unsolvable(position: Position, convention: Convention) -> str:
    pairs, cells = convention.position(position).inversions, len(position.tiles)
    other = "last" if convention.goal == "first" else "first"
    other_is_reached = Convention(other).position(position).solvable
    return (
        f"unsolvable: with the gap slid to its corner, the number of inversions (pairs of tiles in "
        f"the wrong order) is {pairs}. That is odd, and slides keep it odd, but the goal has 0. "
        f"Swapping two tiles, such as {cells - 2} and {cells - 1}, makes it solvable"
        + f", and so does --goal {other}"
        * other_is_reached
    )


class TableProgress:
    """Tells a terminal how far the tables have come. It is called from the thread that builds."""

    def __init__(self) -> None:
        self._due = monotonic() + console.PROGRESS_DELAY

    def __call__(self, share: float) -> None:
        if sys.stderr.isatty() and monotonic() >= self._due:
            line = f"Building the search tables, once: {share:.0%}"
            click.echo(f"\r{line if share < 1 else ' ' * len(line)}\r", nl=False, err=True)


class Entry(NamedTuple):
    place: str  # the start of a message about it
    position: Position
    fields: records.Fields


class Reader:
    """The sources' positions, each with its place. What is unreadable is reported and passed."""

    def __init__(self, sources: tuple[str, ...], columns: tuple[str, ...] = ()) -> None:
        """`columns` are those of a table that has no header."""
        self._sources, self._columns, self._failed = sources, columns, False

    def __iter__(self) -> Iterator[tuple[str, Position]]:
        return ((place, position) for place, position, _ in self.entries())

    def entries(self) -> Iterator[Entry]:
        for source, name in named(self._sources):
            if source == "-" or lexists(source):
                yield from self._filed(source)
            elif _is_written_out(source) and not is_named_like_a_file(source):
                yield from self._written(source, name)
            else:
                wanted = 'a position such as 2x2:3,1,0,2 or, in quotes, "3 1/0 2"'
                self.complain(no_such_source(source, wanted))

    def complain(self, message: str) -> None:
        console.complain(message)
        self._failed = True

    def finish(self) -> None:
        if self._failed:
            click.get_current_context().exit(1)

    def _written(self, source: str, name: str) -> Iterator[Entry]:
        place = f"{name}: " if name else ""
        try:
            yield Entry(place, Position.parse(source), {})
        except FormatError as error:
            if "\n" in source:  # it may be a list
                yield from self._listed(lambda: Text.of(source), name or "argument")
            else:
                self.complain(f"{place}{error}")

    def _filed(self, source: str) -> Iterator[Entry]:
        name = "stdin" if source == "-" else encodable(source)
        try:
            stream = nullcontext(standard_input()) if source == "-" else Path(source).open("rb")  # noqa: SIM115
            with stream as file:
                yield from self._listed(partial(records.text_of, file, NOTATION), name)
        except OSError as error:
            self.complain(console.describe(error))

    def _listed(self, text: Callable[[], Text], name: str) -> Iterator[Entry]:
        try:
            reader = records.Reader(text(), NOTATION)
            reader.header = records.Header(self._columns)
            for line, found, fields in positions(reader):
                place = f"{name}, {reader.unit} {line}: "
                if isinstance(found, records.Skipped):
                    console.note(f"{place}{found}")
                elif isinstance(found, FormatError):
                    self.complain(f"{place}{found}")
                else:
                    yield Entry(place, found, fields)
        except FormatError as error:
            self.complain(f"{name}: {error}")


def _is_written_out(source: str) -> bool:
    """Whether what names no file was meant as a position, so that the error fits the mistake."""
    numbers = r"(\w+\()?[\[(\s,;|]*([0-9_.xX*-]+|None)[\s,;|]+[0-9_.xXN*-]"
    run_together = r"(?=.*[0-9])[0-9a-fA-F_xX*/-]{4,19}$"
    return bool(
        re.search(r"[0-9]\s*(:|#|%3[aA]|\n)", source)
        or re.match(f"{numbers}|{run_together}", source)
    )
