"""The palettes. Widgets take their colours when they are made, so a change rebuilds the screen.

Menus use `LIGHT` or `DARK`. A board wears a hue, from which come a light palette, a dark one, and
the night in which it glows once it is won. Those are laid out in the Oklch colour space, where
lightness does not depend on the hue, so that every hue keeps the same contrast.
"""

import math
from functools import lru_cache
from typing import NamedTuple

Colour = tuple[float, float, float, float]


class Palette(NamedTuple):
    paper: Colour
    card: Colour
    ink: Colour
    soft: Colour  # secondary text
    lines: Colour
    hatch: Colour
    rim: Colour  # of an unlit cable
    core: Colour  # within that rim
    server: Colour  # also warnings
    hint: Colour
    what_if: Colour
    glow: Colour  # lit screens and stars; never text


def from_hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, 1.0


def _colours(codes: str) -> list[Colour]:
    return [from_hex(code) for code in codes.split()]


LIGHT = Palette(
    *_colours("F6F1E7 FFFDF8 1C2230 636977 DDD5C4 CFC6B2 857A62 EADFC8 D2342A 1F66C9 7A32C0 FFC94D")
)
DARK = Palette(
    *_colours("14171E 1D212B ECE7DA 9BA1B0 2E3442 4A5368 8891A6 343B4C F2594B 7DB1FF C9A0FF F0A92E")
)
_ACCENTS_ON_LIGHT = _colours("B0211A 1955B0 6E2BB0 FFC94D")
_ACCENTS_ON_DARK = _colours("FF9488 8FBDFF D0ACFF FFC94D")

_SAND, _YELLOW, _PINE, _NAVY, _PLUM = 85, 95, 170, 265, 345  # hues, in degrees
_GOLDEN_ANGLE = 137.5

# Read these as `theme.colours`: a name that is imported does not follow a change.
colours = LIGHT
is_dark = False
_worn: tuple[int | None, bool] = None, False


def use(*, dark: bool) -> None:
    global is_dark
    is_dark = dark
    wear(_worn[0], won=_worn[1])


def wear(hue: int | None, *, won: bool = False) -> None:
    """Makes the palette of that hue the one in use. None goes back to the menus' own."""
    global colours, _worn
    _worn = hue, won
    colours = night(hue) if won and hue is not None else palette(hue)


def nth_hue(number: int) -> int:
    """The hue of a chapter or of anything else that is counted. Neighbours lie far apart."""
    return round(_SAND + number * _GOLDEN_ANGLE) % 360


def palette(hue: int | None) -> Palette:
    """The light or the dark palette of a hue, as the setting has it."""
    if hue is None:
        return DARK if is_dark else LIGHT
    return _dark(hue) if is_dark else _light(hue)


@lru_cache(maxsize=64)
def night(hue: int) -> Palette:
    """The palette of a board that is won. Its `paper` is the deep colour."""
    deep = _deep_hue(hue)
    return Palette(
        _oklch(0.25, 0.065, deep),
        _oklch(0.34, 0.06, deep),
        _oklch(0.97, 0.025, _YELLOW),
        _oklch(0.82, 0.04, deep),
        _oklch(0.42, 0.06, deep),
        _oklch(0.48, 0.06, deep),
        _oklch(0.66, 0.06, deep),
        _oklch(0.42, 0.06, deep),
        *_ACCENTS_ON_DARK,
    )


def light_of(hue: int) -> tuple[Colour, Colour]:
    """The colours in which a won network glows: at the server, and farthest from it."""
    far = hue - 15 if hue < 50 else hue - 45 if hue <= 115 else hue + 40
    to_yellow = (_YELLOW - far + 180) % 360 - 180
    return _oklch(0.91, 0.14, far + min(max(to_yellow, -75), 110)), _oklch(0.73, 0.17, far)


@lru_cache(maxsize=64)
def _light(hue: int) -> Palette:
    return Palette(
        _oklch(0.895, 0.038, hue),
        _oklch(0.985, 0.01, hue),
        _oklch(0.29, 0.055, _deep_hue(hue)),
        _oklch(0.45, 0.04, hue),
        _oklch(0.845, 0.046, hue),
        _oklch(0.82, 0.055, hue),
        _oklch(0.5, 0.065, hue),
        _oklch(0.875, 0.05, hue),
        *_ACCENTS_ON_LIGHT,
    )


@lru_cache(maxsize=64)
def _dark(hue: int) -> Palette:
    deep = _deep_hue(hue)
    return Palette(
        _oklch(0.21, 0.03, deep),
        _oklch(0.3, 0.038, deep),
        _oklch(0.94, 0.04, hue),
        _oklch(0.76, 0.04, hue),
        _oklch(0.4, 0.04, deep),
        _oklch(0.49, 0.055, deep),
        _oklch(0.72, 0.06, deep),
        _oklch(0.41, 0.055, deep),
        *_ACCENTS_ON_DARK,
    )


def _deep_hue(hue: int) -> int:
    """Warm hues turn to mud when they are dark, so a cooler one stands in for each."""
    return _PLUM if hue < 50 else _NAVY if hue <= 115 else max(hue, _PINE)


def _oklch(lightness: float, chroma: float, hue: float) -> Colour:
    """Converts to sRGB, by the matrices that define Björn Ottosson's Oklab."""
    a, b = chroma * math.cos(math.radians(hue)), chroma * math.sin(math.radians(hue))
    long = (lightness + 0.3963 * a + 0.2158 * b) ** 3
    medium = (lightness - 0.1056 * a - 0.0639 * b) ** 3
    short = (lightness - 0.0895 * a - 1.2915 * b) ** 3
    linear = (
        4.0767 * long - 3.3077 * medium + 0.2310 * short,
        -1.2684 * long + 2.6097 * medium - 0.3413 * short,
        -0.0042 * long - 0.7034 * medium + 1.7076 * short,
    )
    red, green, blue = (
        max(12.92 * part, 0) if part < 0.0031 else min(1.055 * part ** (1 / 2.4) - 0.055, 1)
        for part in linear
    )
    return red, green, blue, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], alpha


def mixed(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(base, other, strict=True))
    return red, green, blue, alpha
