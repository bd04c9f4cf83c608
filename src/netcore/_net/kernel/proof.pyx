"""Solves a board as a person would, and keeps the reason for every step.

proof_state.pxd has the rules, proof_grounds.pxd finds what a step rests on, and proof_search.pxd
chooses the next step. Here a board goes in and the steps come out.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t
from libc.stdlib cimport calloc, free, malloc

from netcore._net.kernel.proof_grounds cimport find_grounds, need_grounds
from netcore._net.kernel.proof_search cimport (
    CONTRADICTION,
    GOING,
    HINTED,
    MISCOUNT,
    TIERS,
    advance,
)
from netcore._net.kernel.proof_state cimport (
    NEVER,
    NOWHERE,
    SIDE,
    Entry,
    Ground,
    Prover,
    Saved,
    Step,
    Tile,
    record,
    several,
    wake,
    without,
)
from netcore._net.kernel.tiles cimport (
    ALL_SIDES,
    EAST,
    SOUTH,
    TO_EAST,
    TO_SOUTH,
    border_sides,
    cable_count,
    opposite,
    torus_step,
    turned,
)

# What-ifs on a board made to defeat them take quadratic time, so they stop after this many moves.
# It is a count, not a time, so that a proof is the same on every machine.
cdef enum:
    WORK = 20_000_000
    WORK_PER_TILE = 100


cdef class Workspace:
    """The memory for proving boards of one shape, one after another."""

    cdef Prover p

    def __cinit__(self, int width, int height, bint wrap):
        cdef Prover* p = &self.p
        cdef size_t area = <size_t>width * height
        p.width, p.height, p.area, p.wrap = width, height, <int32_t>area, wrap
        p.tiles = <Tile*>malloc(area * sizeof(Tile))
        p.steps = <Step*>malloc((3 * area + 2) * sizeof(Step))
        p.trail = <Saved*>malloc(area * sizeof(Saved))
        p.queue = <int32_t*>malloc(area * sizeof(int32_t))
        p.walk = <int32_t*>malloc(area * sizeof(int32_t))
        p.marks = <uint8_t*>calloc(area, 1)
        p.agenda = <Entry*>malloc((area + TIERS) * sizeof(Entry))
        if not (p.tiles and p.steps and p.trail and p.queue and p.walk and p.marks and p.agenda):
            raise MemoryError(f"no room to prove a {width}x{height} board")

    def __dealloc__(self):
        free(self.p.tiles)
        free(self.p.steps)
        free(self.p.trail)
        free(self.p.queue)
        free(self.p.walk)
        free(self.p.marks)
        free(self.p.agenda)
        free(self.p.grounds.data)
        free(self.p.moves.data)


def prove(
    const uint8_t[:, ::1] tiles,
    const uint8_t[:, ::1] walls,
    bint wrap,
    const uint8_t[:, ::1] locks=None,
    int focus=0,
):
    """The outcome, the effort, and the tables of steps, of what-if moves and of grounds.

    With `locks` it looks for a hint: locked tiles are given, and it stops at the first tile that
    it proves to be wrong in `tiles`, keeping near tile number `focus`.
    """
    cdef Workspace space = Workspace(tiles.shape[1], tiles.shape[0], wrap)
    cdef Prover* p = &space.p
    cdef const uint8_t* given = NULL
    cdef int32_t effort
    cdef int outcome
    if locks is not None:
        given, p.shown = &locks[0, 0], &tiles[0, 0]
    with nogil:
        outcome = run(p, &tiles[0, 0], &walls[0, 0], given, focus)
        effort = prune(p, outcome)
    return (
        outcome,
        effort,
        PyBytes_FromStringAndSize(<char*>p.steps, p.count * sizeof(Step)),
        PyBytes_FromStringAndSize(p.moves.data, p.moves.count * sizeof(Step)),
        PyBytes_FromStringAndSize(p.grounds.data, p.grounds.count * sizeof(Ground)),
    )


def measure(
    const uint8_t[:, :, ::1] cells, const uint8_t[:, :, ::1] walls, bint wrap, int32_t[::1] efforts
):
    """Fills in the effort of each board. `walls` may be None."""
    cdef Workspace space = Workspace(cells.shape[2], cells.shape[1], wrap)
    cdef const uint8_t* board_walls = NULL
    cdef bint walled = walls is not None
    cdef Py_ssize_t board
    with nogil:
        for board in range(cells.shape[0]):
            if walled:
                board_walls = &walls[board, 0, 0]
            efforts[board] = prune(
                &space.p, run(&space.p, &cells[board, 0, 0], board_walls, NULL, 0)
            )


cdef int run(
    Prover* p, const uint8_t* cells, const uint8_t* walls, const uint8_t* locks, int32_t focus
) except -1 nogil:
    cdef int outcome = GOING
    cdef int32_t at
    p.count = p.trail_count = p.queue_first = p.queue_count = 0
    p.grounds.count = p.moves.count = 0
    p.trial_start, p.focus = NEVER, focus
    p.work_left = WORK + <int64_t>WORK_PER_TILE * p.area
    if not lay_tiles(p, cells, locks):
        return MISCOUNT
    lay_sides(p, walls)
    for at in range(p.area - 1, -1, -1):  # the agenda is newest first, and a reader starts top left
        if not p.tiles[at].options:
            record(p, at, SIDE, 0, 0)
            find_grounds(p, 0, 0)
            return CONTRADICTION
        wake(p, at)
    while outcome == GOING:
        outcome = advance(p)
    return outcome


cdef bint lay_tiles(Prover* p, const uint8_t* cells, const uint8_t* locks) noexcept nogil:
    """False unless the tiles have just the cable ends for one network without a loop."""
    cdef int32_t at, ends = 0
    cdef int piece, turns, side
    cdef Tile* tile
    p.total = 0
    for at in range(p.area + TIERS):
        p.agenda[at] = Entry(at, at, 0, <int16_t>(at % p.width), <int16_t>(at // p.width), 0)
    for at in range(p.area):
        tile, piece = &p.tiles[at], cells[at] & ALL_SIDES
        tile.start = 1 << piece
        if locks == NULL or not locks[at]:
            for turns in range(1, 4):
                tile.start |= 1 << turned(piece, turns)
        tile.loose = cable_count(piece)
        tile.parent = tile.open_tile = tile.after = tile.before = at
        tile.size, tile.free_ends = 1, tile.loose
        tile.latest, tile.fixed = NOWHERE, NEVER if piece else NOWHERE
        tile.cables = tile.saved = tile.queued = 0
        tile.known = ALL_SIDES  # until lay_sides opens them
        for side in range(4):
            tile.near[side] = tile.since[side] = NOWHERE
        p.total += piece != 0
        ends += tile.loose
    p.unfixed = p.total
    return ends == 2 * (p.total - 1)


cdef void lay_sides(Prover* p, const uint8_t* walls) noexcept nogil:
    cdef int32_t at, x, y
    cdef int wall
    for y in range(p.height):
        for x in range(p.width):
            at = y * p.width + x
            wall = 0 if walls == NULL else walls[at]
            if not p.wrap:
                wall |= border_sides(x, y, p.width, p.height)
            if not wall & EAST:
                open_side(p, at, TO_EAST, torus_step(x, y, TO_EAST, p.width, p.height))
            if not wall & SOUTH:
                open_side(p, at, TO_SOUTH, torus_step(x, y, TO_SOUTH, p.width, p.height))
    for at in range(p.area):
        p.tiles[at].options = without(p.tiles[at].start, p.tiles[at].known)


cdef inline void open_side(Prover* p, int32_t at, int side, int32_t beyond) noexcept nogil:
    if p.tiles[at].loose and p.tiles[beyond].loose:
        p.tiles[at].near[side], p.tiles[beyond].near[opposite(side)] = beyond, at
        p.tiles[at].known &= ~(1 << side)
        p.tiles[beyond].known &= ~(1 << opposite(side))


cdef int32_t prune(Prover* p, int outcome) noexcept nogil:
    """Marks the steps that the conclusion needs, and returns their number with their chains'."""
    cdef bint only_last = outcome == CONTRADICTION or outcome == HINTED
    cdef int32_t index, effort = 0
    cdef Step* step
    for index in range(p.count - 1, -1, -1):
        step = &p.steps[index]
        if index == p.count - 1 if only_last else not several(<uint16_t>step.options):
            step.needed = True
        if step.needed:
            need_grounds(p, index, 0)
            effort += 1 + step.end_move - step.first_move
    return effort
