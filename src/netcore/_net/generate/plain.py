"""Boards of the wanted grades, as the lanes or the mender make them."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from netcore._net import lanes
from netcore._net.generate.request import Request
from netcore._net.generate.tuning import STRAND, Tuning, hard_share, lane_tuning
from netcore._net.model.block import Block
from netcore._net.model.grade import Grade
from netcore._shared.errors import RequestError

Watch = Callable[[], None]  # long work calls it now and then, and it may raise
Columns = tuple[bytearray, bytearray, bytearray, bytearray]  # cells, walls, par and grades

LANES_PATIENCE = 1 << 25  # in a strand's barren rounds, times area, times width plus height
FEWEST_ROUNDS, MOST_ROUNDS = 500, 1 << 16  # of that patience
MENDER_PATIENCE = 1 << 24  # in tiles of work for one board
QUICK_WORD_AREA = 1600  # beyond it, a seed has a head
HEAD = 4  # boards
HEAD_BLOCK = -1
COHORT = 4  # strands in the widest word


class Job(NamedTuple):
    """Some boards of one block. A block is what a generator makes from one start."""

    block: int
    skip: int
    take: int


def head(request: Request) -> int:
    """So many boards come before block 0, one by one: a whole word would keep a player waiting."""
    return HEAD if request.size.area > QUICK_WORD_AREA else 0


def block_size(request: Request) -> int:
    """A few milliseconds of work: little to skip for a start, yet worth a job's overhead."""
    area, tuning = request.size.area, lane_tuning(request)
    if tuning is None:
        return max(1, min(2**18 // area, 256))
    if request.grades == (Grade.HARD,):
        return max(min(2**17 // area, 2**11), 2 * STRAND)
    word = COHORT * tuning.enough  # what one word gives at the least, as a rule
    return word * max(1, min(2**21 // area, 2**15) // word)


def first_boards(request: Request, seed: int, count: int, watch: Watch, skip: int = 0) -> Block:
    """The first `count` boards of a seed, less the first `skip` of them."""
    block = HEAD_BLOCK if count <= head(request) else 0
    return make(request, seed, Job(block, skip, count - skip), watch)


def make(request: Request, seed: int, job: Job, watch: Watch) -> Block:
    tuning = None if job.block == HEAD_BLOCK else lane_tuning(request)
    key = key_for(request, seed)
    if tuning is None:
        made = _make_one_by_one(request, key, job, watch)
    else:
        made = _make_in_lanes(request, tuning, key, job, watch)
    if made is None:
        only_hard = request.grades == (Grade.HARD,) and not request.target
        search = "the level hard, which searches, or " if only_hard else ""
        raise RequestError(
            f"found no {request} in the attempts allowed: there are none, or hardly any; "
            f"try {search}another grade, size, shape or wall density",
            code="not-found",
        )
    cells, walls, par, grades = made
    return Block(request.size, cells, walls if request.wall_count else None, par, grades)


def key_for(request: Request, *numbers: int) -> int:
    """The start of a random stream. Different requests share no boards, even with the same seed."""
    asked = repr((_keyed_options(request), numbers))
    return int.from_bytes(blake2b(asked.encode(), digest_size=8).digest())


@lru_cache(64)
def _keyed_options(request: Request) -> list[tuple[str, str | float]]:
    return sorted(request._replace(budget=1.0).options.items())


def _make_in_lanes(
    request: Request, tuning: Tuning, key: int, job: Job, watch: Watch
) -> Columns | None:
    size, count = request.size, job.skip + job.take
    patience = LANES_PATIENCE // (size.area * (size.width + size.height))
    patience = min(max(patience, FEWEST_ROUNDS), MOST_ROUNDS)
    made = lanes.build().Generator(request, tuning, watch).make(key, job.block, count, patience)
    for column in made or ():
        del column[: len(column) // count * job.skip]
    return made


def _make_one_by_one(request: Request, key: int, job: Job, watch: Watch) -> Columns | None:
    from netcore._net.generate.mender import Mender

    first = job.skip
    if job.block != HEAD_BLOCK:
        first += head(request) + job.block * block_size(request)
    return Mender(request, hard_share(request), watch).make(key, first, job.take, MENDER_PATIENCE)
