"""What the game says about a board: a hint, a warning, or the answer to a check."""

from dataclasses import replace

import numpy as np

from netapp.i18n import _, ngettext
from netapp.net import rules
from netapp.net.board.geometry import geometry_of
from netapp.net.board.scene import Highlight
from netapp.net.play.reasons import Reasoning, Remark, rule_of
from netapp.net.rules import NetState
from netcore import Hint

__all__ = ["Remark", "checked", "hint_pages", "hinted_move", "unfinished_look"]


def unfinished_look(state: NetState) -> Remark | None:
    """Why a board on which every computer is lit is not solved."""
    position = state.position
    dark = (position.tiles != 0) & ~position.lit
    shapes = position.tiles[dark]
    if not shapes.size or not (shapes & (shapes - 1)).all():  # a computer has just one bit
        return None
    tiles = list(map(state.board.topology.place, np.flatnonzero(dark).tolist()))
    if len(tiles) == 1:
        text = _("Every computer is online, but the marked tile is not joined to the server.")
    else:
        text = _("Every computer is online, but the marked tiles are not joined to the server.")
    return Remark(_("Nearly there"), text, Highlight(alarm=tiles), tiles[0], alarming=True)


def checked(moves_ago: int) -> Remark:
    """The answer to Check my locks. It does not say which is wrong."""
    if not moves_ago:
        return Remark(_("All sound"), _("No lock or mark is wrong."), Highlight(), None)
    text = ngettext(
        "A lock or a mark is wrong. You went astray {n} move ago.",
        "A lock or a mark is wrong. You went astray {n} moves ago.",
        moves_ago,
    )
    return Remark(_("There is a mistake"), text, Highlight(), None, alarming=True)


def hint_pages(state: NetState, hint: Hint, reasoning: Reasoning | None = None) -> list[Remark]:
    """Where to look and which rule; then the move with its reason, after any what-if's story.

    `reasoning` holds the hint's steps, for a caller who turns the view or goes on to ask why.
    """
    tile = hint.tile
    if hint.reason == "wrong-lock":
        text = _("The dashed tile is locked in the wrong position.")
        return [Remark(_("A wrong lock"), text, Highlight(alarm=[tile]), tile, alarming=True)]
    if hint.reason == "wrong-mark":
        text = _("A mark on a side of the dashed tile is wrong.")
        return [Remark(_("A wrong mark"), text, Highlight(alarm=[tile]), tile, alarming=True)]
    if hint.reason == "choice":
        return [Remark(*rule_of("choice"), Highlight(focus=[tile], ghosts={tile: hint.goal}), tile)]
    reasoning = reasoning or Reasoning(state, geometry_of(state.board), hint.steps)
    *story, move = reasoning.pages(len(reasoning.steps) - 1, hint.step)
    title, rule = rule_of("what-if" if story else move.reason)
    text = " ".join((_("The ringed tile lies wrong."), rule))
    if story:
        return [Remark(title, text, Highlight(focus=[tile], spotlight=True), tile), *story, move]
    ghosts = {at: way for at, way in move.highlight.ghosts.items() if at in move.highlight.reasons}
    where = replace(move.highlight, ghosts=ghosts, barred={}, loop={}, alarm=())
    return [move._replace(title=title, text=text, highlight=where), move]


def hinted_move(state: NetState, hint: Hint) -> str:
    """The move that plays a hint: a turn, or the undoing of a wrong lock or mark."""
    tile = hint.tile
    if hint.reason == "wrong-mark":
        sides = state.board.topology.sides(state.cell(tile))
        return ";".join(rules.mark(tile, side, None) for side in sides if side & hint.marks)
    if hint.reason == "wrong-lock":
        return rules.toggle_lock(tile)
    return rules.turn(tile, state.positions(tile)[hint.goal])
