"""The two palettes. Widgets take their colours when they are made; a change rebuilds the screen."""

from typing import NamedTuple

Colour = tuple[float, float, float, float]


class Palette(NamedTuple):
    paper: Colour
    card: Colour
    ink: Colour
    soft: Colour  # secondary text
    lines: Colour
    hatch: Colour
    server: Colour  # also marks and warnings
    hint: Colour
    glow: Colour  # lit screens and the wave; never text


def _palette(colours: str) -> Palette:
    triples = (bytes.fromhex(colour) for colour in colours.split())
    return Palette(*((red / 255, green / 255, blue / 255, 1.0) for red, green, blue in triples))


LIGHT = _palette("F6F1E7 FFFDF8 1C2230 636977 DDD5C4 CFC6B2 D2342A 1F66C9 FFC94D")
DARK = _palette("14171E 1D212B ECE7DA 9BA1B0 2E3442 3A4152 F2594B 7DB1FF F0A92E")

colours = LIGHT  # read it as `theme.colours`: a name that is imported does not follow a change


def use(*, dark: bool) -> None:
    global colours
    colours = DARK if dark else LIGHT


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], alpha


def mixed(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(base, other, strict=True))
    return red, green, blue, alpha
