"""The twelve levels: their limits, their surprises, and what they are worth."""

from enum import Enum
from typing import NamedTuple

LEVELS = 12
LIVES, MOST_LIVES = 3, 5
LIMITS = (300, 250, 210, 180, 150, 125, 105, 90, 75, 60, 50, 40)
LIMITS_1996 = (300, 240, 190, 150, 120, 95, 75, 60, 48, 39, 33, 28)

GIFT_SECONDS = 15
LIFE_SHARE = 0.5  # of the limit: a spare life must be fetched before this much is gone
FOG_SHARE, FOG_SECONDS = 0.2, 4

POINTS_A_SECOND = 5  # times the level
POINTS_FOR_SHORTEST = 1000
POINTS_A_LIFE = 1000  # for each that is left after the last level


class Surprise(Enum):
    """None of them moves a tile, so none can spoil a position."""

    NONE = "none"
    TIME = "time"  # a tile that gives time when it first comes home
    LIFE = "life"  # a tile that gives a life if it comes home early
    FOG = "fog"  # for a moment only the tiles beside the gap show their numbers


_SURPRISES = {
    **dict.fromkeys((2, 5, 7, 10, 12), Surprise.TIME),
    **dict.fromkeys((4, 8), Surprise.LIFE),
    **dict.fromkeys((3, 6, 9, 11), Surprise.FOG),
}


def surprise_of(level: int) -> Surprise:
    return _SURPRISES.get(level, Surprise.NONE)


class Award(NamedTuple):
    time: int
    moves: int
    lives: int


def award(level: int, seconds_left: int, moves: int, shortest: int, lives: int) -> Award:
    return Award(
        seconds_left * POINTS_A_SECOND * level,
        round(POINTS_FOR_SHORTEST * shortest / max(moves, shortest)),
        POINTS_A_LIFE * lives * (level == LEVELS),
    )
