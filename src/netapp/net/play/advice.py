"""Hints, warnings and tips, as sentences and as highlights on the board."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from netapp.i18n import _, ngettext
from netapp.net import rules
from netapp.net.board.scene import Highlight
from netapp.net.board.viewport import Viewport
from netapp.net.rules import RULES, NetState, Tile
from netapp.store.settings import Settings
from netcore import Hint, Position, Step


class Remark(NamedTuple):
    title: str
    text: str
    highlight: Highlight
    tile: Tile | None  # to be brought into view
    alarming: bool = False
    position: Position | None = None  # shown in place of the game's own


def tip(mode: str, state: NetState, settings: Settings, viewport: Viewport, gone_back: bool) -> str:
    """What a finger does just now."""
    if mode == "mark" and viewport.pans:
        return _("Stroke across a side to mark it · two fingers scroll")
    if mode == "mark":
        return _("Stroke across a side: once for a cable, again for none")
    if state.what_if:
        if state.what_if.first:
            return _("Follow it up · Go back if it fails")
        return _("Set a tile as you suppose it, and follow it up")
    if gone_back:
        return _("Red dashes show the position that failed")
    if mode == "lock":
        return _("Tap to lock · drag to scroll") if viewport.pans else _("Tap or drag to lock")
    if settings.point_to_turn and viewport.pans:
        return _("Stroke to point a tile · two fingers scroll")
    if settings.point_to_turn:
        return _("Tap to turn · stroke to point a tile · hold to lock")
    if viewport.wrap:
        return _("The edges join · drag to scroll · hold to lock")
    if viewport.pans:
        return _("Tap to turn · drag to scroll · hold to lock")
    return _("Tap to turn · flick left to turn back · hold to lock")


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


def hint_pages(state: NetState, hint: Hint) -> list[Remark]:
    """Where to look; which rule; then the move with its reason, after the waves of any what-if."""
    tile, step = hint.tile, hint.step
    if hint.reason == "wrong-lock":
        text = _("This tile is locked in the wrong position.")
        return [Remark(_("A wrong lock"), text, Highlight(alarm=[tile]), tile, alarming=True)]
    if hint.reason == "wrong-mark":
        text = _("A mark on a side of this tile is wrong.")
        return [Remark(_("A wrong mark"), text, Highlight(alarm=[tile]), tile, alarming=True)]
    title, rule, reason = _reason(hint.reason, step)
    reasons = _reasons(state, hint)
    why = Highlight(focus=[tile], reasons=reasons)
    move = replace(why, barred={step.tile: step.barred} if step else {})
    if hint.marks:
        where = _("Some sides of the ringed tile can be worked out now.")
        if step and step.rule == "side":
            reason = _("Every position that still fits agrees on these sides.")
        text = reason + " " + _("Mark them: a dot is a cable, and a cross is none.")
        marked = RULES.apply(state, hinted_move(state, hint)).position
        last = Remark(title, text, why, tile, position=marked)
    else:
        where = _("The ringed tile can be worked out now.")
        right = state.cables(tile) == hint.goal
        ending = _("It lies right already: lock it.") if right else _("It must lie as in the ring.")
        last = Remark(title, f"{reason} {ending}", replace(move, ghosts={tile: hint.goal}), tile)
    return [
        Remark(_("Where to look"), where, Highlight(focus=[tile]), tile),
        Remark(title, rule, _with_route(state, why, step) if step else why, tile),
        *(step_pages(state, step) if step and step.chain else ()),
        last,
    ]


def hinted_move(state: NetState, hint: Hint) -> str:
    """What Play it does."""
    tile = hint.tile
    if hint.marks:
        sides = (side for side in state.board.topology.sides(state.cell(tile)) if side & hint.marks)
        return ";".join(rules.mark(tile, side, bool(hint.goal & side)) for side in sides)
    steps = state.positions(tile)[hint.goal]
    turn = [rules.turn(tile, steps)] if steps and not state.locked(tile) else []
    return ";".join([*turn, rules.toggle_lock(tile)])


def waves(step: Step) -> list[list[Step]]:
    """Of a what-if: the supposition, what follows from it wave by wave, and the contradiction."""
    found = [list(wave) for _number, wave in groupby(step.chain[:-1], lambda move: move.wave)]
    return [*found, [step.chain[-1]]] if step.chain else []


def step_pages(state: NetState, step: Step) -> list[Remark]:
    """A step of a proof: one page, or for a what-if one for each wave."""
    if not step.chain:
        title, _rule, reason = _reason(step.reason, step)
        why = Highlight(focus=[step.tile], reasons=step.rests_on, barred={step.tile: step.barred})
        return [Remark(title, reason, _with_route(state, why, step), step.tile)]
    pages, first, found = [], step.chain[0].tile, waves(step)
    ghosts: dict[Tile, int] = {}
    for number, wave in enumerate(found, 1):
        ghosts = ghosts | {m.tile: m.positions[0] for m in wave if len(m.positions) == 1}
        tiles, barred = [move.tile for move in wave], {move.tile: move.barred for move in wave}
        highlight = Highlight(focus=[first], ghosts=ghosts, barred=barred)
        if number == len(found):
            text = _contradiction(wave[0])
            highlight = _with_route(state, highlight, wave[0])
            highlight = highlight if wave[0].route else replace(highlight, alarm=tiles)
        elif number == 1:
            text = _("Suppose that the ringed tile lay as shown in blue, and see what follows.")
        else:
            routes = (tile for move in wave for tile, _sides in move.route)
            text, highlight = _consequence(wave), replace(highlight, reasons=[*tiles, *routes])
        title = _("What if? {number} of {count}").format(number=number, count=len(found))
        pages.append(Remark(title, text, highlight, tiles[-1]))
    return pages


def _reasons(state: NetState, hint: Hint) -> list[Tile]:
    step = hint.step
    if step and step.reason == "two-computers":
        topology, cell = state.board.topology, state.cell(step.tile)
        ways = (side.bit_length() - 1 for side in topology.sides(cell) if side & int(step.barred))
        pair = step.tile, *(topology.place(topology.neighbours[cell, way]) for way in ways)
        return [tile for tile in pair if tile != hint.tile]
    return [] if step and step.chain else list(hint.because)


def _with_route(state: NetState, highlight: Highlight, step: Step) -> Highlight:
    """With the step's loop or island drawn whole: its tiles are shown so that they take part."""
    ghosts, route = dict(highlight.ghosts), dict(step.route)
    for tile, sides in route.items():
        shown = ghosts.get(tile, state.cables(tile))
        if shown & sides != sides:
            fitting = (way for way in state.positions(tile) if way & sides == sides)
            ghosts[tile] = next(fitting, shown | sides)
    if step.rule == "loop":
        return replace(highlight, ghosts=ghosts, loop=route)
    return replace(highlight, ghosts=ghosts, island=list(route))


def _reason(reason: str, step: Step | None) -> tuple[str, str, str]:
    """Its title, its rule, and how that applies to the tile."""
    fit = _("Neighbours agree: a cable meets a cable, and a bare side a bare side.")
    several = step is not None and int(step.barred).bit_count() > 1
    return {
        "border": (
            _("The edge"),
            _("No cable points off the board."),
            _("The edge leaves this tile one position."),
        ),
        "wall": (
            _("A wall"),
            _("No cable crosses a wall."),
            _("The wall leaves this tile one position."),
        ),
        "hole": (
            _("The edge"),
            _("No cable points at a place without a tile."),
            _("The edge leaves this tile one position."),
        ),
        "shape": (
            _("Any way round"),
            _("A tile with a cable on every side is the same however it lies."),
            _("This tile has just one position."),
        ),
        "cable": (_("Meet the cable"), fit, _("This tile has to meet each cable sent to it.")),
        "no-cable": (_("Nothing to meet"), fit, _("This tile cannot point at a bare side.")),
        "neighbours": (
            _("The neighbours"),
            fit,
            _("Only one position meets the cables and avoids the bare sides."),
        ),
        "corner": (
            _("Either way"),
            _("A tile that can still turn may have a side that is the same either way."),
            _("However the dotted tile turns, only one position fits here."),
        ),
        "loop": (
            _("No loops"),
            _("No cable may close a loop."),
            _("A cable at the cross would close a loop through the dotted tiles."),
        ),
        "two-computers": (
            _("No islands"),
            _("Two computers are never joined to each other."),
            _("At each cross, a cable would cut two computers off from the rest.")
            if several
            else _("Joined at the cross, two computers would be cut off from the rest."),
        ),
        "island": (
            _("No islands"),
            _("No group may be sealed off from the rest."),
            _("A cable at the cross would cut the dotted tiles off from the rest."),
        ),
        "what-if": (
            _("What if?"),
            _("No rule decides at once. Suppose a position, and follow it until it fails."),
            _("That position is ruled out."),
        ),
        "choice": (
            _("A free choice"),
            _("No rule decides here."),
            _("This choice leads to a solution."),
        ),
    }[reason]


def _consequence(wave: list[Step]) -> str:
    rules_used = {move.rule for move in wave if move.barred}
    if "loop" in rules_used:
        return _("Then a cable at the cross would close a loop, so there is none.")
    if "island" in rules_used:
        return _("Then a cable at the cross would make an island, so there is none.")
    if any(len(move.positions) > 1 for move in wave):
        return _("Then what is dotted has fewer positions left. Blue shows where just one is.")
    if len(wave) == 1:
        return _("Then the dotted tile has to lie like this, to fit what is beside it.")
    return _("Then the dotted tiles have to lie like this, to fit what is beside them.")


def _contradiction(step: Step) -> str:
    if step.rule == "loop":
        return _("Now there is a loop, so the ringed tile cannot lie that way.")
    if step.rule == "island":
        return _("Now there is an island, so the ringed tile cannot lie that way.")
    return _("Now nothing fits the dashed tile, so the ringed one cannot lie that way.")
