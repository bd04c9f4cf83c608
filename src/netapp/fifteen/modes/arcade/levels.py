"""The twelve levels: their deals, limits and surprises, and what they are worth."""

import random
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from netcore import fifteen
from netcore.fifteen import Position

LIVES, MOST_LIVES = 3, 5
LAST_SECONDS = 10  # each of these ticks aloud, and the music hurries
GIFT_SECONDS = 10

POINTS_A_SECOND = 10  # times the level
POINTS_FOR_SHORTEST = 1000
POINTS_A_LIFE = 1000  # for each that is left after the last level

_SEARCH_SECONDS = 0.25  # the player is waiting, so a shuffle that takes longer is passed over


class Surprise(StrEnum):
    """None of them moves a tile, so none can spoil a position."""

    NONE = "none"
    TIME = "time"  # a tile that gives time if it comes home soon
    LIFE = "life"  # a tile that gives a life if it comes home soon
    FOG = "fog"  # for a moment only the tiles beside the gap show their numbers


_CHANCES = {Surprise.NONE: 25, Surprise.TIME: 35, Surprise.LIFE: 12, Surprise.FOG: 28}  # per cent
_LASTS = {Surprise.NONE: 0, Surprise.TIME: 15, Surprise.LIFE: 12, Surprise.FOG: 4}  # seconds
_EARLIEST = 3  # seconds into a level


class Level(NamedTuple):
    length: int  # of a deal's shortest solution; a full shuffle's averages 52.6
    seconds: int
    hard_seconds: int


# Ahrens' method, played without a slip, takes 39 moves on the first level and 95 on the last.
TABLE = (
    Level(18, 60, 45),
    Level(22, 58, 43),
    Level(25, 56, 41),
    Level(28, 54, 39),
    Level(31, 52, 37),
    Level(34, 50, 35),
    Level(37, 48, 33),
    Level(40, 46, 31),
    Level(43, 44, 29),
    Level(46, 42, 28),
    Level(49, 41, 27),
    Level(52, 40, 26),
)
LEVELS = len(TABLE)


def deal(length: int) -> Position:
    """A shuffle, played along a shortest way until just so many moves of that are left."""
    while True:
        shuffle = fifteen.deal()
        with suppress(TimeoutError):
            way = fifteen.solve(shuffle, small_tables=True, timeout=_SEARCH_SECONDS)
            if way and len(way.moves) >= length:
                return shuffle.play(way.moves[:-length])


def draw_surprise(limit: int) -> tuple[Surprise, int, int]:
    """A surprise, with the seconds on the clock at which it comes and goes."""
    (surprise,) = random.choices(list(_CHANCES), list(_CHANCES.values()))
    due = random.randint(_EARLIEST, limit // 3)
    return surprise, due, due + _LASTS[surprise]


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
