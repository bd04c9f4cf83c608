"""`netcore generate`. Text comes straight from the workers' blocks, with no numpy in between."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, BinaryIO

import click
from click.core import ParameterSource

from netcore import _render as pictures
from netcore._cli import outputs
from netcore._cli.console import generated, note, progress
from netcore._io import tables
from netcore._io.about import About, checked_title
from netcore._net.generate.stream import Workers
from netcore._packs.order import Order
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from netcore._net.model.batch import Chunk

Advance = Callable[[int], None]

# The headings of --help, each with the option that it starts at.
HEADINGS = {
    "count": "Which boards",
    "levels": "How hard they are",
    "walls": "What they look like",
    "output": "Output",
    "threads": "Running it",
}


class _Grouped(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        heading = ""
        for option in self.get_params(ctx):
            heading = HEADINGS.get(str(option.name), heading)
            if heading and (record := option.get_help_record(ctx)):
                groups.setdefault(heading, []).append(record)
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records)


@click.command("generate", cls=_Grouped)
@click.argument("size")
@click.option("--count", "-n", type=int, default=1, metavar="N", help="How many.  [default: 1]")
@click.option("--seed", type=int, metavar="S", help="[default: a random one, which is reported]")
@click.option("--start", type=int, default=0, metavar="I", help="Begin at the seed's board I.")
@click.option("--distinct", is_flag=True, help="No two with one solution, turned or mirrored.")
@outputs.target_options
@click.option("--needs", multiple=True, metavar="RULE", help="The loop rule, or the island rule.")
@click.option(
    "--grade",
    "grades",
    multiple=True,
    metavar="LIST",
    help="Of easy, medium and hard, as they come.",
)
@click.option(
    "--budget", default=1.0, metavar="TIMES", help="Search so many times as long for each."
)
@click.option("--walls", type=float, default=0.0, metavar="DENSITY", help="From 0 to 1.")
@click.option("--shape", metavar="NAME|FILE", help="Such as heart; or a text or PNG picture.")
@click.option("--holes", type=float, default=0.0, metavar="SHARE", help="Of the cells, at random.")
@click.option(
    "--branching", default=1.0, metavar="SHARE", help="Down to 0 for winding cables.  [default: 1]"
)
@outputs.output_options
@outputs.threads_option
@click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
def command(
    size: str,
    count: int,
    seed: int | None,
    start: int,
    grades: tuple[str, ...],
    walls: float,
    shape: str | None,
    holes: float,
    branching: float,
    levels: tuple[str, ...],
    depth: str | None,
    stalls: str | None,
    rating: str | None,
    needs: tuple[str, ...],
    budget: float,
    distinct: bool,
    threads: int | None,
    cluster: str | None,
    output: str | None,
    title: str | None,
    **writing: Any,
) -> None:
    """Make boards that need no guess.

    SIZE is like 9, 9x9 or 13x11, or 9x9w for a board that wraps. It may name a tiling, as in
    hexagonal-7x7: square, hexagonal, octagonal, triangular, etrat, snubsquare, cube, trihexagonal
    or rhombitrihexagonal. A seed gives the same boards on every machine, so shards made with
    --start and --count merge into those of a single run. Several levels, as in --level
    easy,master, take turns and so get equal shares.
    """
    began = perf_counter()
    if distinct and _was_given("start"):
        raise click.UsageError(
            "--distinct cannot go with --start, because a shard does not know the other shards' "
            "boards: merge them with `netcore convert --distinct`"
        )
    order = Order.parse(
        size,
        count,
        seed=seed,
        start=start,
        distinct=distinct,
        grades=",".join(grades) if grades else None,
        walls=walls,
        shape=shape,
        holes=holes,
        branching=branching,
        level=",".join(levels) if levels else None,
        depth=depth,
        stalls=stalls,
        rating=rating,
        needs=",".join(needs) if needs else None,
        budget=budget,
    )
    outputs.refuse_inputs([output], [shape] if shape else [])
    sink = outputs.chosen_sink(output, threads, **writing)
    sink = sink._replace(
        about=About(checked_title(title or ""), order.options), first_number=start + 1
    )
    pictures.check_order(sink.form, output, sink.look, order.request.size, count)
    printing = outputs.is_stdout(output)
    may_run_out = order.request.target and not printing  # what is printed is not lost anyway
    ran_out: list[tuple[int, RequestError]] = []
    with (
        _workers(cluster, threads) as workers,
        progress(count, printing=printing) as advance,
    ):
        if sink.form in tables.TEXT_FORMATS and not (distinct or sink.columns or may_run_out):
            with outputs.opened(output) as file:
                file.write(tables.header(sink.form, file=not printing))
                _write_text(file, sink.form, order, workers, advance)
        else:
            chunks = _chunks(order, workers, advance, ran_out.append)
            outputs.write(output, sink, chunks)
    if ran_out:
        found, error = ran_out[0]
        if not printing:
            note(f"wrote the {found:,} that were found to {output}")
        raise error
    summary = generated(count, order.request.size, perf_counter() - began, order.seed)
    note(summary if printing else f"{summary}, written to {output}")


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def _workers(cluster: str | None, threads: int | None) -> AbstractContextManager[Workers]:
    if cluster is None:
        return nullcontext(Workers(threads))
    from netcore._packs.cluster import connected

    return connected(cluster, threads)


def _write_text(
    file: BinaryIO, form: str, order: Order, workers: Workers, advance: Advance
) -> None:
    for count, text in order.blocks(partial(tables.render_counted, form), workers):
        file.write(text)
        advance(count)


def _chunks(
    order: Order,
    workers: Workers,
    advance: Advance,
    ran_out: Callable[[tuple[int, RequestError]], None],
) -> Iterator[Chunk]:
    """Running out of distinct boards, or of budget, only ends them: those found are written."""
    from netcore._net.model.batch import Chunk

    found = 0
    try:
        for batch in order.batches(workers):
            yield Chunk([batch])
            found += len(batch)
            advance(len(batch))
    except RequestError as error:
        if not found or error.code not in ("ran-out", "not-found"):
            raise
        ran_out((found, error))
