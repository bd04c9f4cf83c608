"""Puts ten million generated boards to the general solver, and one in a hundred to the oracle.

Run it as `python -m tools.soak [SEED]`. It stops at the first disagreement.
"""

import sys

import numpy as np

from netcore._net import stream
from netcore._net.batch import Batch
from netcore._net.grade import GRADES
from netcore._net.request import Request
from netcore._net.solve import judge
from tests.net import oracle

ORACLE_STEP = 100
PLAN = [  # size, grades, walls, count
    ("5x5", None, 0, 3_000_000),
    ("7x7", None, 0, 2_500_000),
    ("9x9", None, 0, 3_000_000),
    ("9x9", "easy,medium", 0, 500_000),
    ("9x9", "hard", 0, 100_000),
    ("5x5w", None, 0, 400_000),
    ("9x9w", None, 0, 200_000),
    ("8x6", None, 0.2, 150_000),
    ("4x6w", None, 0, 50_000),
    ("13x11", None, 0, 90_000),
    ("25x25", None, 0, 10_000),
]


def check(batch, first_index):
    """Gives how many of the boards the oracle saw."""
    fresh = judge(batch, sieve=False)
    for column in ("cells", "par", "grades"):
        if not np.array_equal(getattr(batch, column), getattr(fresh, column)):
            sys.exit(f"the solver disagrees on {column} in the block from board {first_index}")
    sample = range(-first_index % ORACLE_STEP, len(batch), ORACLE_STEP)
    for row in sample:
        solution = (batch.cells[row] >> 4).ravel().tolist()
        if oracle.answer(batch.board(row)) != (GRADES[batch.grades[row]], batch.par[row], solution):
            sys.exit(f"the oracle disagrees on {batch.board(row).id}")
    return len(sample)


def main(seed):
    for size, grades, walls, count in PLAN:
        request = Request.parse(size, grades, walls)
        solved = by_oracle = 0
        for batch in stream.blocks(request, seed, 0, count, Batch.from_block, threads=1):
            by_oracle += check(batch, solved)
            solved += len(batch)
        print(
            f"{request}: the solver agrees on {solved:,}, the oracle on {by_oracle:,}", flush=True
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
