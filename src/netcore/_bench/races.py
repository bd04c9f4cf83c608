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
        many = ("--count", str(boards), "--threads", str(threads)) if boards > 1 else ()
        return [*OURS, "generate", *self.request.split(), "--seed", "1", *many]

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
    Race("9x9 walls 0.2", "9x9 --walls 0.2", 5_000_000, "9x9b0.2", 5_000),
    Race("4x4 wrapping", "4x4w", 3_000_000, "4x4w", 20_000),
    Race("25x25", "25x25", 200_000, "25x25", 800),
    Race("40x40", "40x40", 40_000, "40x40", 150),
    Race("41x41", "41x41", 40_000, "41x41", 150),
    Race("50x50", "50x50", 18_000, "50x50", 100),
    # The peer's time for one such board varies tenfold, so it needs a longer run.
    Race("100x100", "100x100", 1_120, "100x100", 30),
    # It has only squares, so the other tilings are set against its 9x9.
    Race("hexagonal-7x7", "hexagonal-7x7", 3_000_000, "9x9", 5_000),
    Race("hexagonal-10x10", "hexagonal-10x10", 1_000_000, "9x9", 5_000),
    Race("hexagonal-20x20", "hexagonal-20x20", 100_000, "9x9", 5_000),
    Race("hexagonal-10x10w", "hexagonal-10x10w", 200_000, "9x9", 5_000),
    Race("octagonal-7x7", "octagonal-7x7", 300_000, "9x9", 5_000),
    Race("9x9 depth 3 or more", "9x9 --depth 3..", 800, "9x9", 5_000),
    Race("9x9 depth 5 or more", "9x9 --depth 5..", 60, "9x9", 5_000),
    # So does a search's, and these are few: expect this row to move by half.
    Race("9x9 depth 8 or more", "9x9 --depth 8..", 8, "9x9", 5_000),
    Race("one 9x9 board", "9x9", 1, "9x9", 1),
)

READERS = ("solve", "boards.txt"), ("rate", "boards.txt"), ("verify", "boards.npz")
SOLVED_BOARDS = 2_000_000
AREA_TILINGS = ("square", "hexagonal")
AREA_SIDES = (9, 25, 100, 316, 1000)
AREA_TILES = 3_000_000  # on all the boards of one size, and more where they come quickly


def area_race(side: int, tiling: str = "square") -> Race:
    boards = AREA_TILES * (40 if side <= 25 else 3 if side <= 100 else 1) // side**2
    name = f"{tiling}-{side}x{side}".removeprefix("square-")
    return Race(name, name, boards if tiling == "square" else -(-boards // 3), "", 0)
