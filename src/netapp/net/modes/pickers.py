"""The parts of a screen that starts a game: a level, a tiling and a shape."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.net.modes.pictures import mosaic
from netapp.net.modes.puzzles import Setup
from netapp.ui import theme
from netapp.ui.screens.reasons import reason_for
from netapp.ui.widgets.buttons import Pressable
from netapp.ui.widgets.controls import Choice
from netapp.ui.widgets.layout import Column, Picture, Row, grid
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.text import Text, paragraph
from netcore import Topology

OnChoice = Callable[[str], object]
_PICTURE = 46  # dp
_REACH = {"cube": 2.3, "trihexagonal": 2.5}  # a pattern of large units needs more cells to show
_SHADES = np.array([0.85, 0.35, 0.6])


def level_picker(setup: Setup, choose: OnChoice) -> Widget:
    """A line for a `group`. A level that is out of reach is greyed, with the reason under it."""
    refused, chosen = setup.out_of_reach(), setup.in_reach().level
    levels = {level: names.level_name(level) for level in netcore.LEVELS}
    lines = [names.level_meaning(chosen), *_why_not(refused)]
    notes = paragraph(" ".join(filter(None, lines)), 13, soft=True)
    title, foot = (Row(text, padding=(8, 0)) for text in (paragraph(_("Level")), notes))
    choice = Choice(levels, chosen, choose, greyed=refused)
    return Column(title, choice, foot, spacing=8, padding=(8, 12, 8, 10))


def _why_not(refused: dict[str, netcore.RequestError]) -> Iterator[str]:
    """Levels that have the same reason share a sentence."""
    for _reason, group in groupby(refused, lambda level: _cause(refused[level])):
        levels = list(group)
        error, named = refused[levels[0]], ", ".join(map(names.level_name, levels)).capitalize()
        if isinstance(tiles := error.fields.get("tiles"), int):
            needs = ngettext(
                "{levels}: only with {n} tile or more.",
                "{levels}: only with {n} tiles or more.",
                tiles,
            )
            yield needs.format(levels=named)
        elif error.code == "level-not-on-tiling":
            yield _("{levels}: on this tiling, only with Wrap.").format(levels=named)
        else:
            yield reason_for(error)


def _cause(error: netcore.RequestError) -> object:
    return error.code, error.fields.get("tiles")


def tiling_picker(chosen: str, choose: OnChoice) -> Widget:
    return _picker(_("Tiling"), netcore.TILINGS, names.tiling_name, _patch, chosen, choose)


def shape_picker(setup: Setup, choose: OnChoice) -> Widget:
    shapes, draw = ("", *netcore.SHAPES), partial(_outline, setup.tiling)
    return _picker(_("Shape"), shapes, names.shape_name, draw, setup.shape, choose)


def _picker(
    title: str,
    options: Sequence[str],
    name_of: Callable[[str], str],
    draw: Callable[[str, int], Texture],
    chosen: str,
    choose: OnChoice,
) -> Widget:
    cells, colours = [], theme.colours
    for option in options:
        colour = colours.server if option == chosen else colours.ink
        shown = Column(Picture(draw(option, round(dp(_PICTURE))), colour))
        cell = Pressable(partial(choose, option), shown, name=name_of(option))
        cell.at_least(_PICTURE + 14)
        if option == chosen:
            backdrop(cell, colour, 14, stroke=2)
        cells.append(cell)
    name = Text(name_of(chosen), 15, colours.soft, align="right")
    head = Row(Text(title).snug(), name, padding=(6, 0))
    return Column(head, grid(cells, (len(cells) + 1) // 2, 2), spacing=8, padding=(10, 12))


@cache
def _patch(tiling: str, side: int) -> Texture:
    """The cells round the middle of a board. Each kind has its own shade."""
    topology = Setup.about((9, 9), tiling).topology
    middle = max(range(len(topology)), key=partial(_prominence, topology))
    near = np.hypot(*(topology.centres - topology.centres[middle]).T) < _REACH.get(tiling, 1.75)
    return mosaic(topology, near * _SHADES[topology.kinds % len(_SHADES)], side)


def _prominence(topology: Topology, cell: int) -> tuple[int, float]:
    return len(topology.sides(cell)), -math.dist(*topology.centres[[cell, topology.server]])


@cache
def _outline(tiling: str, shape: str, side: int) -> Texture:
    setup = Setup.about((11, 11), tiling)
    inside = netcore.shape(setup.size, shape).ravel() if shape else np.ones(len(setup.topology))
    return mosaic(setup.topology, 0.8 * inside, side)
