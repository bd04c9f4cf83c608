"""The parts of a screen that starts a game: a level, a tiling, a shape, and the board itself."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.net.board.painter import picture
from netapp.net.modes.puzzles import ANY, Recipe
from netapp.net.rules import NetState
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.reasons import reason_for
from netapp.ui.widgets.buttons import Pressable
from netapp.ui.widgets.controls import Choice
from netapp.ui.widgets.layout import Card, Column, Picture, Row, grid
from netapp.ui.widgets.paint import Floats, backdrop, pixel_centres, texture_of
from netapp.ui.widgets.text import Text, heading, paragraph
from netcore import Topology

OnChoice = Callable[[str], object]
_PICTURE = 46  # dp
_REACH = {"cube": 2.3, "trihexagonal": 2.5}  # a pattern of large units needs more cells to show
_SHADES = np.array([0.85, 0.35, 0.6])


def board_card(
    app: NetApp,
    state: NetState | None,
    title: str,
    facts: list[str],
    status: str = "",
    button: Widget | None = None,
) -> Widget:
    """A board beside its words; on a tablet, a large one over them."""
    lines = Column(
        heading(title, 20),
        paragraph(" · ".join(facts), 14, soft=True),
        Text(status, 15, theme.colours.server, bold=True) if status else None,
        spacing=2,
    )
    if app.navigator.tablet:
        side = 340 if app.navigator.tall else 240
        return Card(framed(app, state, side), Row(lines, button), spacing=16, padding=20)
    return Card(Row(framed(app, state, 96), Row(lines, button), spacing=16), padding=12)


def framed(app: NetApp, board: netcore.Board | NetState | None, side: float) -> Widget:
    """Its picture in a square, whatever its outline."""
    square = AnchorLayout(size_hint=(None, None), size=(dp(side), dp(side)))
    square.pos_hint = {"center_x": 0.5, "center_y": 0.5}
    if board is not None:
        square.add_widget(picture(board, side, look=app.settings.look))
    return square


def level_picker(recipe: Recipe, choose: OnChoice, *, with_any: bool = False) -> Widget:
    """A line for a `group`. A level that is out of reach is greyed, with the reason under it."""
    refused, chosen = recipe.out_of_reach(), recipe.in_reach().level
    rows = [netcore.LEVELS] if not with_any else [(ANY, *netcore.LEVELS[:2]), netcore.LEVELS[2:]]
    choices = (
        Choice({level: names.level_name(level) for level in row}, chosen, choose, greyed=refused)
        for row in rows
    )
    lines = [names.level_meaning(chosen), *_why_not(refused)]
    notes = paragraph(" ".join(filter(None, lines)), 13, soft=True)
    title, foot = (Row(text, padding=(8, 0)) for text in (paragraph(_("Level")), notes))
    return Column(title, *choices, foot, spacing=8, padding=(8, 12, 8, 10))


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


def shape_picker(recipe: Recipe, choose: OnChoice) -> Widget:
    shapes, draw = ("", *netcore.SHAPES), partial(_outline, recipe.tiling)
    return _picker(_("Shape"), shapes, names.shape_name, draw, recipe.shape, choose)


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
    topology = Recipe.about(9, tiling).topology
    middle = max(range(len(topology)), key=partial(_prominence, topology))
    near = np.hypot(*(topology.centres - topology.centres[middle]).T) < _REACH.get(tiling, 1.75)
    return _mosaic(topology, near * _SHADES[topology.kinds % len(_SHADES)], side)


def _prominence(topology: Topology, cell: int) -> tuple[int, float]:
    return len(topology.sides(cell)), -math.dist(*topology.centres[[cell, topology.server]])


@cache
def _outline(tiling: str, shape: str, side: int) -> Texture:
    recipe = Recipe.about(11, tiling)
    inside = netcore.shape(recipe.size, shape).ravel() if shape else np.ones(len(recipe.topology))
    return _mosaic(recipe.topology, 0.8 * inside, side)


def _mosaic(topology: Topology, shades: Floats, side: int) -> Texture:
    """The cells that have a shade, a little apart, fitted to a square of pixels."""
    polygons = {int(cell): topology.polygon(int(cell)) for cell in np.flatnonzero(shades)}
    corners = np.concatenate(list(polygons.values()))
    low, high = corners.min(0), corners.max(0)
    scale = side / (high - low).max()
    x, y = pixel_centres(side)
    pixels = np.full((side, side, 4), (255, 255, 255, 0), np.uint8)
    for cell, polygon in polygons.items():
        points = (polygon - (low + high) / 2) * scale + side / 2
        (left, top), (right, bottom) = points.min(0).astype(int), points.max(0).astype(int) + 1
        edges = np.roll(points, -1, 0) - points
        dx, dy = (edges / np.hypot(*edges.T)[:, None]).T[..., None, None]
        px, py = points.T[..., None, None]
        inwards = ((x[:, left:right] - px) * dy - (y[top:bottom] - py) * dx).min(0)
        covered = np.clip(inwards + 0.5 - 0.05 * scale, 0, 1) * shades[cell] * 255
        pixels[top:bottom, left:right, 3] += covered.astype(np.uint8)
    return texture_of(pixels)
