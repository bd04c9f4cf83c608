# What a proof knows about a board, and how one step adds to it.
#
# The solver only needs an answer. A proof needs the reasons too, so here every decided side
# remembers the step that decided it, and a step's grounds can be looked up afterwards.
#
# A tile's options are a set of tile values, a bit each:   bit 6 set = it may lie as north + west
# A side is a number, as a way is in tiles.pxd: 0 east, 1 north, 2 west, 3 south.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t

from netcore._net.kernel.tiles cimport opposite

cdef enum:
    NOWHERE = -1  # no tile, or no step
    NEVER = 0x7FFFFFFF  # later than any step

cdef enum Kind:  # why a step holds; steps.py lists them in the same order
    SIDE, PAIR, LOOP, ISLAND, WHAT_IF, SUPPOSE

cdef struct Tile:
    int32_t near[4]  # NOWHERE at a border, a wall or a hole
    int32_t since[4]  # the step that decided each known side
    int32_t latest  # its latest step
    int32_t fixed  # the step that left it one position
    # Tiles that certain cables join are a group. Its root holds the last three of these.
    int32_t parent, size, free_ends, open_tile
    int32_t after, before  # the ring of a group's tiles that still have a free end
    uint16_t start, options
    uint8_t known, cables  # sets of sides
    uint8_t loose  # its own free ends
    uint8_t saved, queued  # during a trial

cdef struct Step:  # all int32, so that numpy can read a table of them
    int32_t tile, kind, options
    int32_t barred  # the sides on which a loop or an island forbids a cable
    int32_t cables, gaps  # the known sides that it uses
    int32_t recalls, previous  # whether it uses the same tile's step before it, and which that is
    int32_t first_ground, end_ground
    int32_t first_move, end_move  # a what-if's chain
    int32_t needed

cdef struct Ground:  # a tile that a step rests on, and the step that said what matters of it
    int32_t tile, step

cdef struct Saved:
    int32_t at
    Tile tile

cdef struct Entry:  # a tile's place on the agenda
    int32_t after, before
    int32_t chain  # the length of its shortest what-if
    int16_t x, y
    uint8_t supposed

cdef struct Pile:  # an array that grows
    char* data
    size_t count, room

cdef struct Prover:
    int32_t width, height, area
    bint wrap
    int32_t total, unfixed  # tiles, holes aside
    Tile* tiles
    Step* steps  # each narrows its tile, so there are at most three a tile
    int32_t count
    Pile grounds, moves
    int32_t trial_start  # the first step of the trial under way, or NEVER
    Saved* trail  # the tiles that the trial changed, as they were
    int32_t trail_count
    int32_t* queue  # the tiles to look at again, as a ring
    int32_t queue_first, queue_count
    int32_t* walk  # the tiles that a walk along cables has reached
    uint8_t* marks  # how it reached each; zero between walks
    Entry* agenda
    int32_t focus
    const uint8_t* shown  # for a hint, the tiles as the player has them; else NULL
    int64_t work_left


cdef inline uint16_t having(int side) noexcept nogil:
    """The options with a cable on that side."""
    return 0xAAAA if side == 0 else 0xCCCC if side == 1 else 0xF0F0 if side == 2 else 0xFF00


cdef inline uint16_t without(uint16_t options, int sides) noexcept nogil:
    cdef int side
    for side in range(4):
        if sides >> side & 1:
            options &= ~having(side)
    return options


cdef inline uint16_t matching(uint16_t options, int side, bint cable) noexcept nogil:
    return options & (having(side) if cable else ~having(side))


cdef inline bint several(uint16_t options) noexcept nogil:
    return options & (options - 1) != 0


cdef inline int news(const Tile* tile) noexcept nogil:
    """The sides on which all its options agree, and of which no step has yet spoken."""
    cdef int side, agreed = 0
    for side in range(4):
        if not tile.options & having(side) or not tile.options & ~having(side):
            agreed |= 1 << side
    return agreed & ~tile.known


cdef inline Tile* edit(Prover* p, int32_t at) noexcept nogil:
    """The tile, to be changed. A trial first copies it, which is all that undoing needs."""
    cdef Tile* tile = &p.tiles[at]
    if p.trial_start != NEVER and not tile.saved:
        p.trail[p.trail_count].at = at
        p.trail[p.trail_count].tile = tile[0]
        p.trail_count += 1
        tile.saved = True
    return tile


cdef inline void wake(Prover* p, int32_t at) noexcept nogil:
    cdef int32_t place = p.queue_first + p.queue_count
    if not p.tiles[at].queued and p.tiles[at].fixed == NEVER:
        edit(p, at).queued = True
        p.queue[place - p.area if place >= p.area else place] = at
        p.queue_count += 1


cdef inline int32_t next_awake(Prover* p) noexcept nogil:
    cdef int32_t at = p.queue[p.queue_first]
    p.queue_first = 0 if p.queue_first + 1 == p.area else p.queue_first + 1
    p.queue_count -= 1
    p.tiles[at].queued = False
    return at


cdef inline int32_t root(const Prover* p, int32_t at) noexcept nogil:
    while p.tiles[at].parent != at:
        at = p.tiles[at].parent
    return at


cdef inline Kind objection(const Prover* p, int32_t at, int side) noexcept nogil:
    """The rule that forbids a cable on that side, or SIDE if none does."""
    cdef const Tile* here = &p.tiles[root(p, at)]
    cdef const Tile* there = &p.tiles[root(p, p.tiles[at].near[side])]
    if here == there:
        return LOOP
    if here.free_ends == 1 and there.free_ends == 1 and here.size + there.size < p.total:
        return PAIR if here.size + there.size == 2 else ISLAND
    return SIDE


cdef inline void wake_facing(Prover* p, int32_t group, int32_t other) noexcept nogil:
    """Wakes both tiles at each open side between two groups: joined, these would be loops."""
    cdef int32_t first = p.tiles[group].open_tile, at = first, beyond
    cdef int side
    while True:
        for side in range(4):
            beyond = p.tiles[at].near[side]
            if not p.tiles[at].known >> side & 1 and root(p, beyond) == other:
                wake(p, at)
                wake(p, beyond)
        p.work_left -= 1
        at = p.tiles[at].after
        if at == first:
            return


cdef inline void link(Prover* p, int32_t first, int32_t second) noexcept nogil:
    edit(p, first).after = second
    edit(p, second).before = first


cdef inline void use_end(Prover* p, int32_t at, Tile* group) noexcept nogil:
    cdef Tile* tile = edit(p, at)
    tile.loose -= 1
    group.free_ends -= 1
    if not tile.loose:
        link(p, tile.before, tile.after)
    group.open_tile = at if tile.loose else tile.after


cdef inline void join(Prover* p, int32_t at, int32_t beyond) noexcept nogil:
    """Lays a cable between two groups. Only the one with fewer free ends is walked."""
    cdef int32_t large = root(p, at), small = root(p, beyond), last
    cdef Tile* group
    cdef int side
    if p.tiles[large].free_ends < p.tiles[small].free_ends:
        wake_facing(p, large, small)
    else:
        wake_facing(p, small, large)
    if p.tiles[large].size < p.tiles[small].size:
        large, small = small, large
    group = edit(p, large)
    edit(p, small).parent = large
    group.size += p.tiles[small].size
    group.free_ends += p.tiles[small].free_ends
    last = p.tiles[at].after
    link(p, at, p.tiles[beyond].after)
    link(p, beyond, last)
    use_end(p, at, group)
    use_end(p, beyond, group)
    if group.free_ends == 1:  # its last end may now be barred from making an island
        last = group.open_tile
        wake(p, last)
        for side in range(4):
            if not p.tiles[last].known >> side & 1:
                wake(p, p.tiles[last].near[side])


cdef inline void record(
    Prover* p, int32_t at, Kind kind, uint16_t options, int barred
) noexcept nogil:
    cdef Tile* tile = edit(p, at)
    cdef Step* step = &p.steps[p.count]
    step[0] = Step(at, kind, options, barred, 0, 0, False, tile.latest, 0, 0, 0, 0, False)
    tile.options = options
    tile.latest = p.count
    if options and not several(options):
        tile.fixed = p.count
    p.count += 1
    p.work_left -= 1


cdef inline void decide(Prover* p, int32_t at, int side, bint cable) noexcept nogil:
    cdef Tile* tile = edit(p, at)
    tile.known |= 1 << side
    tile.cables |= cable << side
    tile.since[side] = p.count - 1
    tile.options = matching(tile.options, side, cable)


cdef inline bint take_step(
    Prover* p, int32_t at, Kind kind, uint16_t options, int barred
) noexcept nogil:
    """Narrows a tile and tells its neighbours. False if that ends in a step with no options."""
    cdef Tile* tile = &p.tiles[at]
    cdef int32_t beyond
    cdef int side
    cdef bint cable
    record(p, at, kind, options, barred)
    if not options:
        return False
    for side in range(4):
        cable = options & having(side) != 0
        if tile.known >> side & 1 or (cable and options & ~having(side)):
            continue
        beyond = tile.near[side]
        if cable and p.tiles[beyond].options & having(opposite(side)):
            kind = objection(p, at, side)
            if kind != SIDE:
                record(p, at, kind, 0, 1 << side)
                return False
        decide(p, at, side, cable)
        decide(p, beyond, opposite(side), cable)
        if not p.tiles[beyond].options:
            record(p, beyond, SIDE, 0, 0)
            return False
        wake(p, beyond)
        if cable:
            join(p, at, beyond)
    wake(p, at)  # if it can still turn, another rule may have more to say
    return True


cdef inline Kind best_bar(const Prover* p, int32_t at, int* barred) noexcept nogil:
    """The loop or island that tells most about a tile, and its sides; SIDE if there is none.

    One that fixes the tile comes first. Neighbouring computers are barred all in one step.
    """
    cdef const Tile* tile = &p.tiles[at]
    cdef Kind kind, best = SIDE
    cdef int side, pairs = 0, rank, best_rank = 0
    for side in range(4):
        if tile.known >> side & 1 or not p.tiles[tile.near[side]].options & having(opposite(side)):
            continue
        kind = objection(p, at, side)
        if kind == PAIR:
            pairs |= 1 << side
        elif kind != SIDE:
            rank = 1 + (kind == LOOP) + 2 * (not several(without(tile.options, 1 << side)))
            if rank > best_rank:
                best, best_rank, barred[0] = kind, rank, 1 << side
    if pairs and (best == SIDE or not several(without(tile.options, pairs))):
        best, barred[0] = PAIR, pairs
    return best
