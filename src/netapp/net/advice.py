"""Hints and warnings, as sentences and as marks on the board."""

from typing import NamedTuple

import numpy as np

from netapp.net.rules import Tile
from netapp.net.scene import Highlight
from netapp.net.words import _
from netcore import Hint, Position, Step


class Remark(NamedTuple):
    title: str
    text: str
    highlight: Highlight
    tile: Tile  # to be brought into view


def remarks(hint: Hint) -> list[Remark]:
    """One, or for a what-if one for each of its moves and one for what it proves."""
    step = hint.step
    if step and step.chain:
        pages = [_what_if(step.chain, number) for number in range(len(step.chain))]
        text = _("Ruling that out leaves this tile one position.")
        pages.append(
            (text, Highlight(focus=[hint.tile], shaded={step.tile} - {hint.tile}), hint.tile)
        )
        title = _("What if? {number} of {count}")
        return [
            Remark(title.format(number=number, count=len(pages)), *page)
            for number, page in enumerate(pages, 1)
        ]
    if hint.reason == "wrong-lock":
        highlight = Highlight(alarm=[hint.tile])
    else:
        barred = {step.tile: step.barred} if step else {}
        highlight = Highlight(focus=[hint.tile], shaded=hint.because, barred=barred)
    return [Remark(*_reason(hint.reason, len(hint.because)), highlight, hint.tile)]


def unfinished_look(position: Position) -> Remark | None:
    """Why a board on which every computer is lit is not solved."""
    dark = (position.tiles != 0) & ~position.lit
    shapes = position.tiles[dark]
    if not shapes.size or not (shapes & (shapes - 1)).all():  # a computer has just one bit
        return None
    tiles = [(int(x), int(y)) for y, x in np.argwhere(dark)]
    if len(tiles) == 1:
        text = _("Every computer is online, but the marked tile is not joined to the server.")
    else:
        text = _("Every computer is online, but the marked tiles are not joined to the server.")
    return Remark(_("Nearly there"), text, Highlight(alarm=tiles), tiles[0])


def _reason(reason: str, marked: int) -> tuple[str, str]:
    one = marked == 1
    return {
        "wrong-lock": (_("A wrong lock"), _("This tile is locked in the wrong position.")),
        "border": (
            _("The edge"),
            _("No cable can point off the board, which leaves this tile one position."),
        ),
        "wall": (_("A wall"), _("No cable can cross a wall, which leaves this tile one position.")),
        "hole": (
            _("A hole"),
            _("No cable can point at an empty square, which leaves this tile one position."),
        ),
        "cable": (
            _("Meet the cable"),
            _("This tile has to meet the cable of its shaded neighbour.")
            if one
            else _("This tile has to meet the cables of its shaded neighbours."),
        ),
        "no-cable": (
            _("Nothing to meet"),
            _("The shaded neighbour has no cable for this tile, which leaves one position.")
            if one
            else _("The shaded neighbours have no cable for this tile, which leaves one position."),
        ),
        "neighbours": (
            _("The neighbours"),
            _("Only one position meets the shaded tiles’ cables and avoids their bare sides."),
        ),
        "corner": (
            _("Either way"),
            _("A shaded corner can still turn, but either way only one position fits here."),
        ),
        "loop": (
            _("No loops"),
            _("A cable at the cross would close a loop through the shaded tiles."),
        ),
        "two-computers": (
            _("No islands"),
            _("Joined to each other, these two computers would be cut off from the rest."),
        ),
        "island": (
            _("No islands"),
            _("A cable at the cross would cut the shaded tiles off from the rest."),
        ),
        "choice": (
            _("A free choice"),
            _("No rule decides here, but turning this tile leads to a solution."),
        ),
    }[reason]


def _what_if(chain: tuple[Step, ...], number: int) -> tuple[str, Highlight, Tile]:
    step, so_far = chain[number], chain[: number + 1]
    ghosts = {move.tile: move.positions[0] for move in so_far if len(move.positions) == 1}
    last = number == len(chain) - 1
    highlight = Highlight(
        focus=[chain[0].tile if last else step.tile],
        shaded=step.rests_on,
        alarm=[step.tile] if last else [],
        ghosts=ghosts,
        barred={step.tile: step.barred},
    )
    if number == 0:
        text = _("Suppose that this tile lay as it is shown in blue, and see what follows.")
    else:
        text = _contradiction(step) if last else _consequence(step)
    return text, highlight, step.tile


def _consequence(step: Step) -> str:
    fixed = len(step.positions) == 1
    if step.rule == "loop":
        return _("Then a cable at the cross would close a loop, so there is none.")
    if step.rule == "island":
        return _("Then a cable at the cross would make an island, so there is none.")
    if fixed:
        return _("Then this tile has to lie like this, to fit what is beside it.")
    return _("Then this tile has fewer positions left.")


def _contradiction(step: Step) -> str:
    if step.reason == "dead-end":
        return _("Now nothing fits the dashed tile, so the first one cannot lie that way.")
    if step.reason == "loop":
        return _("Now there is a loop, so the first tile cannot lie that way.")
    return _("Now there is an island, so the first tile cannot lie that way.")
