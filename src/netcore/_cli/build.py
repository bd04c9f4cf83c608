"""`netcore build`."""

from __future__ import annotations

from time import perf_counter
from typing import Any

import click
import numpy as np

from netcore._cli import outputs
from netcore._cli.console import counted, note, progress
from netcore._io.about import checked_title
from netcore._net.generate.stream import Workers
from netcore._packs import recipe as recipes
from netcore._packs.build import Builder
from netcore._packs.pack import Pack
from netcore._shared.text import excerpt

MOST_SECTIONS_LISTED = 30


@click.command("build")
@click.argument("path", metavar="RECIPE")
@outputs.threads_option
@outputs.output_options
def command(
    path: str, threads: int | None, output: str | None, title: str | None, **writing: Any
) -> None:
    """Make a game's levels, a web page, a book or a calendar from a recipe.

    RECIPE is a TOML file such as this one:

    \b
      title = "Tangles"
      [[section]]
      name = "Sunrise"
      count = 20
      size = ["5x5", "hexagonal-4x5"]
      level = "easy"

    Above the sections go title, author, isbn, introduction, seed, unlike, exclude and first_day. A
    section has name, text, count, size and seed, and the options of `generate` that say what boards
    to make: level, grade, needs, depth, stalls, rating, shape, holes, walls, branching and budget.
    """
    began, sink = perf_counter(), outputs.chosen_sink(output, threads, **writing)
    recipe = recipes.read(path)
    outputs.refuse_inputs([output], [path, *recipe.inputs])
    about = recipe.about if title is None else recipe.about._replace(title=checked_title(title))
    builder = Builder(recipe, Workers(threads))
    with recipes.within(path), progress(builder.work) as advance:
        pack = builder.pack(advance)
    outputs.write(output, sink._replace(about=about), pack._chunks())
    for line in _summary(pack):
        note(line)
    written = "" if outputs.is_stdout(output) else f", written to {output}"
    note(f"{counted(len(pack))} in {perf_counter() - began:.2f} s{written}")


def _summary(pack: Pack) -> list[str]:
    lines = []
    for name in list(pack.texts)[:MOST_SECTIONS_LISTED]:
        ratings = pack.ratings[pack.sections == name]
        reached = f"rated {ratings.min():,} to {ratings.max():,}"
        lines.append(f"{excerpt(name)}: {counted(len(ratings))}, {reached}")
    if not np.isnat(first := pack.dates[0]):
        lines.append(f"from {first} to {pack.dates[-1]}")
        if empty := np.setdiff1d(np.arange(first, pack.dates[-1]), pack.dates).tolist():
            lines[-1] += f", with no board on {counted(len(empty), 'day')}, the first {empty[0]}"
    return lines
