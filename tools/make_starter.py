"""Makes the game's starter pack: 100 boards that rise from easy 5x5 to hard wrapping ones.

python tools/make_starter.py [FILE]
"""

import sys
from pathlib import Path

import netcore

STARTER = Path(__file__).parents[1] / "src" / "netapp" / "net" / "modes" / "packs" / "starter.npz"
SEED = 2004
EACH = 10  # boards a stage
CHOICE = 20  # candidates for each of them

STAGES = [  # size, grade, wall density
    ("5x5", "easy", 0.0),
    ("5x5", "medium", 0.0),
    ("7x7", "easy", 0.0),
    ("7x7", "medium", 0.0),
    ("9x9", "medium", 0.0),
    ("7x7", "hard", 0.0),
    ("9x9", "hard", 0.0),
    ("5x5w", "medium", 0.15),  # a few walls give a foothold on the first boards without a border
    ("7x7w", "medium", 0.05),
    ("7x7w", "hard", 0.0),
]


def stage(size: str, grade: str, walls: float) -> list[netcore.Board]:
    """Boards spread evenly over the range of effort, least first."""
    boards = netcore.generate(
        size, EACH * CHOICE, seed=SEED, grades=grade, walls=walls, distinct=True
    )
    return sorted(boards, key=lambda board: netcore.explain(board).effort)[::CHOICE]


if __name__ == "__main__":
    pack = netcore.Pack((board for one in STAGES for board in stage(*one)), title="Starter pack")
    pack.save(sys.argv[1] if sys.argv[1:] else STARTER)
