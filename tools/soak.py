"""Puts 100 million generated boards to the general solver, and a few of each kind to the oracle.

Run it as `python -m tools.soak [SEED [SHARE]]`, where a SHARE of 0.01 makes a million.
It stops at the first disagreement.
"""

import sys
from math import ceil

import numpy as np

from netcore._net.generate import stream
from netcore._net.generate.request import Request
from netcore._net.model.batch import Batch
from netcore._net.model.grade import CODES, GRADES
from netcore._net.model.tilings import TILINGS
from netcore._net.solve.difficulty import meeting
from netcore._net.solve.verdict import judge
from tests.netcore.net import oracle

ORACLE_TILES = 5000  # of each request, in whole boards
PLAN = [  # count, size, options
    (50, "hexagonal-9x9", {"level": "expert"}),
    (200, "9x9", {"level": "master"}),
    (2_000, "9x9", {"level": "expert"}),
    (300_000, "9x9", {"level": "hard"}),
    (300_000, "9x9", {"grades": "hard"}),
    (50_000, "9x9", {"needs": "loop"}),
    (50_000, "9x9", {"needs": "island"}),
    (2_000_000, "9x9", {"branching": 0}),
    (100_000, "9x9w", {"branching": 0}),
    *((20_000, f"{tiling}-4x4", {"branching": 0.3}) for tiling in TILINGS[1:]),
    (3_000_000, "50x3", {}),
    (3_000_000, "9x9w", {}),
    (10_000_000, "9x9", {"level": "easy"}),
    (15_000_000, "9x9", {}),
    (10_000_000, "9x9", {"grades": "easy,medium"}),
    (3_000_000, "9x9", {"walls": 0.2}),
    (4_000_000, "4x4w", {}),
    (300_000, "25x25", {}),
    (40_000, "40x40", {}),
    (40_000, "41x41", {}),
    (30_000, "50x50", {}),
    (5_000, "100x100", {}),
    (300, "130x130", {}),
    (2_000_000, "hexagonal-7x7", {}),
    (1_000_000, "13x13", {}),
    (50_000, "25x25", {"grades": "easy"}),
    (5_000, "40x40", {"grades": "hard"}),
    (30_000, "25x25w", {}),
    (500_000, "11x11", {"shape": "heart", "walls": 0.1}),
    (2_000_000, "8x8", {"holes": 0.2}),
    *((200_000, f"{tiling}-4x4", {"holes": 0.1}) for tiling in TILINGS[1:]),
    *((50_000, f"{tiling}-4x4w", {}) for tiling in TILINGS[1:]),
    (2_000_000, "5x5w", {}),
    (1_000_000, "13x11", {}),
    (12_000_000, "7x7", {}),
    (26_100_000, "5x5", {}),
]


def check_with_solver(request, batch, first):
    fresh = judge(batch, 500, sieve=False)
    for column in ("cells", "par", "grades"):
        if not np.array_equal(getattr(batch, column), getattr(fresh, column)):
            sys.exit(f"{request}: the solver disagrees on {column} in the block from board {first}")
    if not np.isin(batch.grades, [CODES[grade] for grade in request.grades]).all():
        sys.exit(f"{request}: another grade is in the block from board {first}")
    if not meeting(request.target, fresh, 500).all():
        sys.exit(f"{request}: a board lacks {request.target} in the block from board {first}")


def check_with_oracle(batch):
    for row, solution in enumerate(batch.solutions):
        claimed = GRADES[batch.grades[row]], batch.par[row], solution.ravel().tolist()
        if oracle.answer(batch.board(row)) != claimed:
            sys.exit(f"the oracle disagrees on {batch.board(row).id}")


def main(seed="1", share="1"):
    total = 0
    for count, size, options in PLAN:
        request, solved = Request.parse(size, **options), 0
        sample = ORACLE_TILES // request.size.area if request.size.area < 1000 else 0
        count = ceil(count * float(share))
        for batch in stream.blocks(
            request, int(seed), range(count), Batch.from_block, stream.Workers(1)
        ):
            check_with_solver(request, batch, solved)
            check_with_oracle(batch[: max(sample - solved, 0)])
            solved += len(batch)
        total, sample = total + solved, min(sample, solved)
        print(f"{size} {options}: the solver agrees on {solved:,}, the oracle on {sample}")
        sys.stdout.flush()
    print(f"{total:,} boards in all")


if __name__ == "__main__":
    main(*sys.argv[1:])
