"""The colours in which a board is drawn, in play and once it is won."""

from typing import NamedTuple

from netapp.ui import theme
from netapp.ui.theme import Colour, from_hex, mixed

SAND = theme.nth_hue(0)  # the hue of a picture that is given none


class Look(NamedTuple):
    """Its names are those of the shaders' uniforms."""

    tray: Colour  # between the cards and round them
    ground: Colour  # of a card
    hatch: Colour
    rim: Colour  # of an unlit cable
    core: Colour  # within that rim
    ink: Colour  # a lit cable
    lamp: Colour  # a lit computer
    red: Colour  # the server
    alarm: Colour
    hint: Colour
    amber: Colour  # the card of a tile that a hint rests on
    settled: Colour  # its outline
    mark: Colour
    what_if: Colour
    heat: Colour  # where the most time went
    dim: Colour  # a won cable that the light has not reached
    near: Colour  # one that it has, beside the server
    far: Colour
    screen: Colour  # a won computer


def look_of(hue: int | None) -> Look:
    """In light or dark, as the setting has it. With no hue, it suits the menus."""
    day, hue = theme.palette(hue), SAND if hue is None else hue
    night, (near, far) = theme.night(hue), theme.light_of(hue)
    return Look(
        tray=mixed(day.paper, (0, 0, 0, 1), 0.3) if theme.is_dark else day.lines,
        ground=day.card,
        hatch=day.hatch,
        rim=day.rim,
        core=day.core,
        ink=day.ink,
        lamp=from_hex("F5A623") if theme.is_dark else day.glow,
        red=from_hex("E5392F"),
        alarm=day.server,
        hint=day.hint,
        amber=from_hex("6B4406" if theme.is_dark else "FFE3A0"),
        settled=from_hex("F0B040" if theme.is_dark else "C27400"),
        mark=from_hex("4FD6A0" if theme.is_dark else "0B8457"),
        what_if=day.what_if,
        heat=from_hex("E5392F"),
        dim=night.hatch,
        near=near,
        far=far,
        screen=night.ink,
    )
