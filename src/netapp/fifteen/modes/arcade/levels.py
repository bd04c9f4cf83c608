"""The twelve levels: their deals, limits and surprises, and what they are worth."""

from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from netcore import fifteen
from netcore.fifteen import Position

LIVES, MOST_LIVES = 3, 5
LAST_SECONDS = 10  # each of these ticks aloud, and the music hurries
LIFE_SHARE = 0.5  # of the limit: a spare life must be fetched before this much is gone
FOG_SHARE, FOG_LATEST = 0.2, 15  # it comes after this share of the limit, or so many seconds
FOG_WARNING, FOG_SECONDS = 3, 4

POINTS_A_SECOND = 5  # times the level
POINTS_FOR_SHORTEST = 1000
POINTS_A_LIFE = 1000  # for each that is left after the last level

_SEARCH_SECONDS = 0.25  # the player is waiting, so a shuffle that takes longer is passed over


class Surprise(StrEnum):
    """None of them moves a tile, so none can spoil a position."""

    NONE = "none"
    TIME = "time"  # a tile that gives time when it first comes home
    LIFE = "life"  # a tile that gives a life if it comes home early
    FOG = "fog"  # for a moment only the tiles beside the gap show their numbers


class Level(NamedTuple):
    length: int  # of a deal's shortest solution; a full shuffle's averages 52.6
    seconds: int
    seconds_1996: int
    surprise: Surprise = Surprise.NONE
    gift_seconds: int = 0  # never so many that it has more time than the level before


TABLE = (
    Level(10, 300, 300),
    Level(14, 250, 240, Surprise.TIME, 15),
    Level(18, 210, 190, Surprise.FOG),
    Level(22, 180, 150, Surprise.LIFE),
    Level(26, 150, 120, Surprise.TIME, 15),
    Level(30, 125, 95, Surprise.FOG),
    Level(34, 105, 75, Surprise.TIME, 10),
    Level(38, 90, 60, Surprise.LIFE),
    Level(42, 75, 48, Surprise.FOG),
    Level(46, 60, 39, Surprise.TIME, 5),
    Level(50, 50, 33, Surprise.FOG),
    Level(52, 40, 28),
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
