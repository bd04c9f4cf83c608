"""Things that are in more than one picture."""

import math

from netapp.fifteen.board.pictures.shapes import (
    Thing,
    box,
    disc,
    drift,
    ground,
    line,
    loop,
    oval,
    placed,
    polygon,
    scattered,
    star,
    swing,
)

INK, WHITE, RED, GOLD = "1C2230", "FFFDF8", "D2342A", "FFC94D"


def cloud(x: float, y: float, size: float = 1, colour: str = WHITE) -> Thing:
    puffs = box(colour, -12, -2, 24, 6, 3), disc(colour, -4, -2, 4.5), disc(colour, 2.5, -2.5, 5.8)
    return drift(50 / size, x, placed(x, y, size, puffs))


def bird(x: float, y: float, size: float = 1, colour: str = INK) -> Thing:
    wings = (
        line(colour, 0.8, 0, 0, -2, -1.9, -4.5, -1.4),
        line(colour, 0.8, 0, 0, 2, -1.9, 4.5, -1.4),
    )
    return drift(18, x, placed(x, y, size, swing(0.8, wings, taller=0.7, phase=x % 2 / 2)))


def sea(colour: str, y: float, seconds: float, height: float = 1.4, shift: float = 0) -> Thing:
    """Waves that roll on by exactly one crest, so the loop has no seam."""
    crests = ((x, y + height * math.sin((x + shift) * math.tau / 25)) for x in range(-30, 135, 5))
    return loop(abs(seconds), ground(colour, *sum(crests, ())), x=math.copysign(25, seconds))


def stars(seed: int, count: int, height: float) -> list[Thing]:
    return [
        swing(1.2 + 2 * k, star("FFF3C4", x, y, 0.9 + 1.5 * k), at=(x, y), wider=0.5, taller=0.5)
        for x, y, k in scattered(seed, count, height)
    ]


def glowing(colour: str, x: float, y: float, radius: float, halo: str = "FFFFFF26") -> list[Thing]:
    """A sun or a moon."""
    rings = disc(halo, x, y, radius * 1.75), disc(halo, x, y, radius * 1.35)
    return [swing(4, rings, at=(x, y), wider=0.07, taller=0.07), disc(colour, x, y, radius)]


def fir(x: float, y: float, size: float, colour: str) -> list[Thing]:
    tiers = (
        polygon(colour, -6 + n * 1.4, -2 - n * 4, 6 - n * 1.4, -2 - n * 4, 0, -10 - n * 3.5)
        for n in range(3)
    )
    return placed(x, y, size, box("5B4636", -0.8, -3, 1.6, 3), tiers)


def tree(x: float, y: float, size: float, colour: str) -> list[Thing]:
    crown = swing(3, oval(colour, 0, -8, 4, 5.5), turn=4, phase=x % 2 / 2)
    return placed(x, y, size, box("6B4A32", -0.6, -4, 1.2, 4), crown)


def eye(x: float, y: float, radius: float) -> list[Thing]:
    return [
        disc(INK, x, y, radius),
        disc(WHITE, x + radius * 0.3, y - radius * 0.35, radius * 0.33),
    ]
