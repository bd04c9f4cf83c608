"""Boards of the wanted grades as they come, and the choice of a generator for them."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from netcore._net import lanes
from netcore._net.generate.request import Request
from netcore._net.model.block import Block
from netcore._net.model.grade import Grade
from netcore._net.model.tilings import TILINGS
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from netcore._net.model.size import Size

Watch = Callable[[], None]  # long work calls it now and then, and it may raise
Columns = tuple[bytearray, bytearray, bytearray, bytearray]  # cells, walls, par and grades

KEPT_AREA = 150
KEPT_TORUS_SIDE = 5
LANES_PATIENCE = 1 << 25  # in a strand's barren rounds, times area, times width plus height
FEWEST_ROUNDS, MOST_ROUNDS = 500, 1 << 16  # of that patience
SHORT_HARD_AREA = 1000  # beyond it, a board is likelier to be hard if it is proved in full
MENDER_PATIENCE = 1 << 24  # in tiles of work for one board
FEWEST_WHOLE_TREES = 12  # of a strand's; with fewer, the mender is as quick
QUICK_WORD_AREA = 1600  # beyond it, a seed has a head
HEAD = 4  # boards
HEAD_BLOCK = -1
MOST_POLYGONS = 4096  # on other tilings than squares; beyond it, the mender is as quick
STRAND = 64  # lanes
COHORT = 4  # strands in the widest word


class Job(NamedTuple):
    """Some boards of one block. A block is what a generator makes from one start."""

    block: int
    skip: int
    take: int


def first_boards(request: Request, seed: int, count: int, watch: Watch, skip: int = 0) -> Block:
    """Made in the caller's thread. `watch` is called now and then, and may raise."""
    block = HEAD_BLOCK if count <= head(request) else 0
    return make(request, seed, Job(block, skip, count - skip), watch)


def _is_kept(request: Request) -> bool:
    size = request.size
    return (
        size.square
        and request.branching == 1
        and max(size.width, size.height) <= 40
        and size.area <= KEPT_AREA
        and not (request.wall_count or request.has_holes)
        and request.grades != (Grade.HARD,)
        and not (size.wrap and min(size.width, size.height) < KEPT_TORUS_SIDE)
    )


def _uses_lanes(request: Request) -> bool:
    size = request.size
    if request.branching < 1:
        return False
    if not lanes.can_hold(size) or (not size.square and size.area > MOST_POLYGONS):
        return False
    return (size.square and not request.shape) or _trees_fit(size, _ordered(request)[1])


@lru_cache(16)
def _trees_fit(size: Size, shape: bytes | None) -> bool:
    """In the lanes, full tiles may shut a cell out of its tree: a ragged outline loses most."""
    sample = lanes.build().Regrafter(size.graph, 1, shape, 0, 0, 0, 0, 0, lambda: None)
    return sample.whole_trees() >= FEWEST_WHOLE_TREES


def block_size(request: Request) -> int:
    """A few milliseconds of work: little to skip for a start, yet worth a job's overhead."""
    area = request.size.area
    if not _uses_lanes(request):
        return max(1, min(2**18 // area, 256))
    if _is_kept(request):
        return min(2**20 // area, 2**14)
    if request.grades == (Grade.HARD,):
        return max(min(2**17 // area, 2**11), 2 * STRAND)
    word = COHORT * _enough(request)  # what one word gives at the least, as a rule
    return word * max(1, min(2**20 // area, 2**13) // word)


def _enough(request: Request) -> int:
    """Of a strand's boards. Past it, to grow new ones costs less than to mend the rest."""
    return 32 if request.size.area <= KEPT_AREA else 56


def _hard_share(request: Request) -> int:
    """Of a strand's boards, how many may come out hard.

    The larger a board, the surer it is to have a hard spot. So fewer may keep theirs, and the share
    of hard boards stays as on small ones: a few in a hundred, or about one in four on a torus.
    """
    if Grade.MEDIUM not in request.grades:
        return STRAND
    area = request.size.area
    return min(STRAND, 15 + 80_000 // area if request.size.wrap else 2 + 3500 // area)


def _short_proof(request: Request) -> int:
    """Its sweeps, or 0 for a full one: that is for long fronts, and keeps the hard spots."""
    size, grades = request.size, request.grades
    if not size.square or size.wrap or grades == (Grade.EASY,):
        return 0
    if Grade.MEDIUM not in grades and size.area > SHORT_HARD_AREA:
        return 0
    return max(3 * size.area.bit_length() - 10, 6)


def _short_hard_share(request: Request) -> int:
    """A short proof mends most hard spots away, so about one in 16 of these lanes ends up hard."""
    if Grade.MEDIUM not in request.grades:
        return STRAND
    return min(STRAND, max(4500 // request.size.area, 22 + request.size.area.bit_length()))


def head(request: Request) -> int:
    """So many boards come before block 0, one by one: a whole word would keep a player waiting."""
    return HEAD if request.size.area > QUICK_WORD_AREA else 0


def make(request: Request, seed: int, job: Job, watch: Watch) -> Block:
    in_lanes = job.block != HEAD_BLOCK and _uses_lanes(request)
    maker = _make_in_lanes if in_lanes else _make_one_by_one
    made = maker(request, _key(request, seed), job, watch)
    if made is None:
        search = "the level hard, which searches, or " * (request.grades == (Grade.HARD,))
        raise RequestError(
            f"found no {request} in the attempts allowed: there are none, or hardly any; "
            f"try {search}another grade, size, shape or wall density",
            code="not-found",
        )
    cells, walls, par, grades = made
    return Block(request.size, cells, walls if request.wall_count else None, par, grades)


def _make_in_lanes(request: Request, key: int, job: Job, watch: Watch) -> Columns | None:
    size, build = request.size, lanes.build()
    patience = LANES_PATIENCE // (size.area * (size.width + size.height))
    generator: lanes.path_portable.Generator
    if _is_kept(request):
        generator = build.Regrower(size.graph, request.grade_bits, watch)
    else:
        sweeps = _short_proof(request)
        hard_share = _short_hard_share(request) if sweeps else _hard_share(request)
        mending = sweeps, hard_share, _enough(request)
        generator = build.Regrafter(size.graph, *_ordered(request), *mending, watch)
        patience = min(max(patience, FEWEST_ROUNDS), MOST_ROUNDS)
    made = generator.make(key, job.block, job.skip + job.take, patience)
    for column in made or ():
        del column[: len(column) // (job.skip + job.take) * job.skip]
    return made


def _make_one_by_one(request: Request, key: int, job: Job, watch: Watch) -> Columns | None:
    from netcore._net.generate.mender import Mender

    hard_share = STRAND if _is_kept(request) else _hard_share(request)
    mender = Mender(request.size.graph, *_ordered(request), request.branching, hard_share, watch)
    first = job.skip
    if job.block != HEAD_BLOCK:
        first += head(request) + job.block * block_size(request)
    return mender.make(key, first, job.take, MENDER_PATIENCE)


def _ordered(request: Request) -> tuple[int, bytes | None, int, float]:
    """The grades, shape, holes and walls, as the kernels take them."""
    shape = request.shape.cells if request.shape else None
    return request.grade_bits, shape, request.hole_count, request.walls if request.wall_count else 0


def _key(request: Request, seed: int) -> int:
    """Different requests share no boards, even with the same seed."""
    width, height, wrap, tiling = request.size
    asked = width | height << 10 | wrap << 20 | request.grade_bits << 21 | request.wall_count << 24
    asked ^= TILINGS.index(tiling) << 59 ^ request.hole_count << 44
    if request.shape:
        asked ^= crc32(request.shape.cells) << 27
    return (seed ^ asked * 0x9E3779B97F4A7C15) % 2**64
