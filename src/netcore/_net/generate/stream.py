"""The numbered boards of a request and a seed, made in blocks.

A board depends on the request, the seed and its number, and on nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from zlib import crc32

from netcore._net import lanes
from netcore._net.generate.request import Request
from netcore._net.model.grade import GRADES, Grade
from netcore._net.model.tilings import TILINGS
from netcore._shared.errors import CancelledError, RequestError
from netcore._shared.parallel import ordered_map, stop_if_abandoned, thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from threading import Event

    from netcore._net.model.size import Size

T = TypeVar("T")
Columns = tuple[bytearray, bytearray, bytearray, bytearray]  # cells, walls, par and grades

# Goes up in each release that changes which boards a seed gives. Every constant below, and those
# of the kernels, has a say in that; the tests pin the outcome with hashes.
STREAM = 2

# Plain squares of up to so many tiles give the boards of stream 1, by whatever made them then.
KEPT_AREA = 150
KEPT_TORUS_SIDE = 5  # or more
KEPT_LANES_SIDE = 40  # or less; thinner boards were the mender's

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


class Block(NamedTuple):
    """What a generator hands over: a Batch as flat bytes, which can be printed without numpy."""

    size: Size
    cells: bytearray  # `size.digits` bytes a tile: its starting position, then its solution
    walls: bytearray | None  # a byte a tile: EAST and SOUTH bits only, as in a game ID
    par: bytearray  # a native int32 a board
    grades: bytearray  # a code a board
    ratings: bytearray | None = None  # depth, stalls and rating, a native int64 each


class Job(NamedTuple):
    block: int
    skip: int
    take: int


def blocks(
    request: Request,
    seed: int,
    start: int,
    count: int,
    finish: Callable[[Block], T],
    *,
    threads: int | None = None,
    executor: Executor | None = None,
    cancel: Event | None = None,
) -> Generator[T, None, None]:
    """Boards `start` to `start + count`, in order. `finish` runs in the worker that made them.

    The caller has checked the numbers.
    """
    all_jobs = partial(_all_jobs, request, start, start + count, cancel)
    threads = thread_count(threads)
    if executor is None and len(list(islice(all_jobs(), 2))) < 2:
        threads = 1  # one job needs no pool
    # An event cannot be sent to another process, so there it is heeded only between blocks.
    work = partial(_run, request, seed, finish, cancel if executor is None else None)
    return ordered_map(work, all_jobs(), threads, executor)


def first_boards(
    request: Request, seed: int, count: int, watch: Callable[[], None], skip: int = 0
) -> Block:
    """Made in the caller's thread. `watch` is called now and then, and may raise."""
    block = HEAD_BLOCK if count <= _head(request) else 0
    return _make(request, seed, Job(block, skip, count - skip), watch)


def _is_kept(request: Request) -> bool:
    size = request.size
    return (
        size.square
        and size.area <= KEPT_AREA
        and not (request.wall_count or request.has_holes)
        and request.grades != (Grade.HARD,)
        and not (size.wrap and min(size.width, size.height) < KEPT_TORUS_SIDE)
    )


def _uses_lanes(request: Request) -> bool:
    size = request.size
    if _is_kept(request):
        return max(size.width, size.height) <= KEPT_LANES_SIDE
    if not lanes.can_hold(size) or (not size.square and size.area > MOST_POLYGONS):
        return False
    return (size.square and not request.shape) or _trees_fit(size, _ordered(request)[1])


@lru_cache(16)
def _trees_fit(size: Size, shape: bytes | None) -> bool:
    """In the lanes, full tiles may shut a cell out of its tree: a ragged outline loses most."""
    sample = lanes.build().Regrafter(size.graph, 1, shape, 0, 0, 0, 0, 0, lambda: None)
    return sample.whole_trees() >= FEWEST_WHOLE_TREES


def _block_size(request: Request) -> int:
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


def _head(request: Request) -> int:
    """So many boards come before block 0, one by one: a whole word would keep a player waiting."""
    return HEAD if request.size.area > QUICK_WORD_AREA else 0


def _all_jobs(request: Request, start: int, stop: int, cancel: Event | None) -> Iterator[Job]:
    head = _head(request)
    if start < min(head, stop):
        heed(cancel)
        yield Job(HEAD_BLOCK, start, min(head, stop) - start)
    if stop > head:
        yield from jobs(_block_size(request), max(start - head, 0), stop - head, cancel)


def jobs(size: int, start: int, stop: int, cancel: Event | None) -> Iterator[Job]:
    while start < stop:
        heed(cancel)
        block, skip = divmod(start, size)
        count = min(size - skip, stop - start)
        yield Job(block, skip, count)
        start += count


def heed(cancel: Event | None) -> None:
    stop_if_abandoned()
    if cancel is not None and cancel.is_set():
        raise CancelledError("generation was cancelled")


def _run(
    request: Request, seed: int, finish: Callable[[Block], T], cancel: Event | None, job: Job
) -> T:
    return finish(_make(request, seed, job, partial(heed, cancel)))


def _make(request: Request, seed: int, job: Job, watch: Callable[[], None]) -> Block:
    in_lanes = job.block != HEAD_BLOCK and _uses_lanes(request)
    make = _make_in_lanes if in_lanes else _make_one_by_one
    made = make(request, _key(request, seed), job, watch)
    if made is None:
        search = "the level hard, which searches, or " * (request.grades == (Grade.HARD,))
        raise RequestError(
            f"found no {request} in the attempts allowed: there are none, or hardly any; "
            f"try {search}another grade, size, shape or wall density",
            code="not-found",
        )
    cells, walls, par, grades = made
    return Block(request.size, cells, walls if request.wall_count else None, par, grades)


def _make_in_lanes(
    request: Request, key: int, job: Job, watch: Callable[[], None]
) -> Columns | None:
    size, build = request.size, lanes.build()
    patience = LANES_PATIENCE // (size.area * (size.width + size.height))
    generator: lanes.path_portable.Generator
    if _is_kept(request):
        generator = build.Regrower(size.graph, _wanted(request), watch)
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


def _make_one_by_one(
    request: Request, key: int, job: Job, watch: Callable[[], None]
) -> Columns | None:
    from netcore._net.generate.mender import Mender

    hard_share = STRAND if _is_kept(request) else _hard_share(request)
    mender = Mender(request.size.graph, *_ordered(request), hard_share, watch)
    first = job.skip
    if job.block != HEAD_BLOCK:
        first += _head(request) + job.block * _block_size(request)
    return mender.make(key, first, job.take, MENDER_PATIENCE)


def _ordered(request: Request) -> tuple[int, bytes | None, int, float]:
    """The grades, shape, holes and walls, as the kernels take them."""
    shape = request.shape.cells if request.shape else None
    return _wanted(request), shape, request.hole_count, request.walls if request.wall_count else 0


def _wanted(request: Request) -> int:
    return sum(1 << GRADES.index(grade) for grade in request.grades)


def _key(request: Request, seed: int) -> int:
    """Different requests share no boards, even with the same seed."""
    width, height, wrap, tiling = request.size
    asked = width | height << 10 | wrap << 20 | _wanted(request) << 21 | request.wall_count << 24
    asked ^= TILINGS.index(tiling) << 59 ^ request.hole_count << 44
    if request.shape:
        asked ^= crc32(request.shape.cells) << 27
    return (seed ^ asked * 0x9E3779B97F4A7C15) % 2**64
