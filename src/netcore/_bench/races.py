"""What is measured against the peer. Most counts are about two seconds of work on a recent core."""

from __future__ import annotations

from typing import NamedTuple

from netcore._bench.processes import OURS


class Race(NamedTuple):
    name: str
    request: str  # the arguments of `netcore generate`
    boards: int
    peer_size: str  # in sgt-net's notation; it has no grades, so it makes any board
    peer_boards: int

    def command(self, boards: int, threads: int = 1) -> list[str]:
        options = ("--seed", "1", "--count", str(boards), "--threads", str(threads))
        return [*OURS, "generate", *self.request.split(), *options]

    def peer_arguments(self, boards: int) -> list[str]:
        return ["--generate", str(boards), f"{self.peer_size}#1"]  # seeded, as ours is


DIRECT = Race("9x9 easy,medium", "9x9 --grade easy,medium", 10_000_000, "9x9", 5_000)
DEFAULT = Race("9x9", "9x9", 5_000_000, "9x9", 5_000)
RACES = (
    Race("5x5", "5x5", 40_000_000, "5x5", 20_000),
    Race("7x7", "7x7", 20_000_000, "7x7", 10_000),
    DIRECT,
    DEFAULT,
    Race("9x9 hard", "9x9 --grade hard", 120_000, "9x9", 5_000),
    Race("9x9 wrapping", "9x9w", 2_500_000, "9x9w", 3_000),
    Race("9x9 walls 0.2", "9x9 --walls 0.2", 150_000, "9x9b0.2", 5_000),
    Race("4x4 wrapping", "4x4w", 60_000, "4x4w", 20_000),
    Race("25x25", "25x25", 100_000, "25x25", 800),
    # The peer's time for one such board varies tenfold, so it needs a longer run.
    Race("100x100", "100x100", 900, "100x100", 30),
    Race("one 9x9 board", "9x9", 1, "9x9", 1),
)

SOLVED_BOARDS = 2_000_000
AREA_SIDES = (9, 25, 100, 316, 1000)
AREA_TILES = 3_000_000  # on all the boards of one size, and forty times that where lanes make them


def area_race(side: int) -> Race:
    boards = AREA_TILES * (40 if side <= 25 else 1) // side**2
    return Race(f"{side}x{side}", str(side), boards, "", 0)
