# The grounds of a step: the fewest and plainest earlier facts from which it follows.
#
# Facts only pile up and each carries its step's number, so a step's grounds can be worked out
# later, from the facts older than it. A trial does that only for the steps that lead somewhere.

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.stdlib cimport realloc

from netcore._net.kernel.proof_state cimport (
    LOOP,
    NOWHERE,
    SUPPOSE,
    Ground,
    Pile,
    Prover,
    Step,
    Tile,
    matching,
    without,
)
from netcore._net.kernel.tiles cimport ALL_SIDES, opposite

cdef enum:  # what a fact costs the reader
    SEEN = 2  # a border, a wall or a hole
    FIXED = 3  # a side of a tile that is fixed
    RECALLED = 12  # something said of a tile that can still turn
    SUPPOSED = 12  # on top, for a move of a trial: it makes the chain longer

cdef enum:  # a walk's mark on a tile; the low two bits are the side back to where it came from
    NEAR_END = 4
    FAR_END = 8


cdef inline void* grown(Pile* pile, size_t size) except NULL nogil:
    """The place of one more item."""
    cdef char* data
    if pile.count == pile.room:
        data = NULL
        if pile.room < (<size_t>1 << 29) // size:
            data = <char*>realloc(pile.data, (2 * pile.room + 256) * size)
        if data == NULL:
            with gil:
                raise MemoryError("the proof of this board is too long to hold")
        pile.data, pile.room = data, 2 * pile.room + 256
    pile.count += 1
    return pile.data + (pile.count - 1) * size


cdef inline int cite(Prover* p, int32_t tile, int32_t step) except -1 nogil:
    (<Ground*>grown(&p.grounds, sizeof(Ground)))[0] = Ground(tile, step)
    return 0


cdef inline int32_t witness(const Prover* p, int32_t at, int side, int32_t index) noexcept nogil:
    """The step to cite, in step `index`, for a known side. Best is the one that fixed the tile
    beyond, as a half-way step may then be left out; but never one that lengthens a chain."""
    cdef int32_t fixed = p.tiles[p.tiles[at].near[side]].fixed
    return fixed if fixed < min(index, p.trial_start) else p.tiles[at].since[side]


cdef inline int cite_sides(Prover* p, int32_t index, uint16_t start) except -1 nogil:
    """Cites the cheapest set of facts that narrows `start` to the step's options.

    Facts 0 to 3 are the tile's sides, and fact 4 is its own previous step.
    """
    cdef Step* step = &p.steps[index]
    cdef const Tile* tile = &p.tiles[step.tile]
    cdef int32_t source[5]
    cdef int32_t about[5]
    cdef uint16_t left[32]
    cdef int cost[32]
    cdef uint8_t facts[32]
    cdef int fact, price, subset, best, subsets = 1
    cdef uint16_t allowed
    left[0], cost[0], facts[0] = start, 0, 0
    for fact in range(5):
        if fact == 4:
            if step.previous == NOWHERE:
                continue
            about[4], source[4], price = step.tile, step.previous, RECALLED
            allowed = <uint16_t>p.steps[step.previous].options
        elif not tile.known >> fact & 1 or tile.since[fact] >= index:
            continue
        else:
            about[fact], price = tile.near[fact], SEEN
            allowed = matching(0xFFFF, fact, tile.cables >> fact & 1)
            if about[fact] != NOWHERE:
                source[fact] = witness(p, step.tile, fact, index)
                if p.steps[source[fact]].tile != about[fact]:
                    continue  # the tile itself decided that side
                price = FIXED if source[fact] == p.tiles[about[fact]].fixed else RECALLED
        if about[fact] != NOWHERE and source[fact] >= p.trial_start:
            price += SUPPOSED
        for subset in range(subsets):
            left[subsets + subset] = left[subset] & allowed
            cost[subsets + subset] = cost[subset] + price
            facts[subsets + subset] = facts[subset] | 1 << fact
        subsets *= 2
    best = subsets - 1
    for subset in range(subsets):
        if left[subset] == step.options and cost[subset] < cost[best]:
            best = subset
    step.cables = facts[best] & tile.cables
    step.gaps = facts[best] & ~tile.cables & ALL_SIDES
    for fact in range(5):
        if facts[best] >> fact & 1 and about[fact] != NOWHERE:
            cite(p, about[fact], source[fact])
            step.recalls |= about[fact] == step.tile  # on a torus one tile wide, by a side too
    return 0


cdef inline int cite_cable(Prover* p, int32_t at, int side, int32_t index) except -1 nogil:
    """Cites the tile beyond a cable, and a step by which that cable is certain."""
    cdef int32_t beyond = p.tiles[at].near[side], step = witness(p, at, side, index)
    if step != p.tiles[beyond].fixed:
        step = witness(p, beyond, opposite(side), index)
    if p.steps[step].tile == p.steps[index].tile:
        p.steps[index].recalls = True
    return cite(p, beyond, step)


cdef inline int cite_way_back(Prover* p, int32_t at, int32_t end, int32_t index) except -1 nogil:
    while at != end:
        cite_cable(p, at, p.marks[at] & 3, index)
        at = p.tiles[at].near[p.marks[at] & 3]
    return 0


cdef inline int cite_cables(Prover* p, int32_t index, int barred_side) except -1 nogil:
    """Cites the path that a cable would make a loop of, or the groups that it would seal off.

    The walk spreads from both ends of that cable. Certain cables form a forest, so the two halves
    meet on the only path, or else run out.
    """
    cdef bint loop = p.steps[index].kind == LOOP, met = False
    cdef int32_t near = p.steps[index].tile, far = p.tiles[near].near[barred_side]
    cdef int32_t done = 0, count = 2, at, beyond
    cdef int32_t* walk = p.walk
    cdef int side
    if near == far:
        return 0
    cite(p, far, NOWHERE)
    walk[0], walk[1], p.marks[near], p.marks[far] = near, far, NEAR_END, FAR_END
    while done < count and not met:
        at = walk[done]
        done += 1
        for side in range(4):
            if not p.tiles[at].cables >> side & 1 or p.tiles[at].since[side] >= index:
                continue
            beyond = p.tiles[at].near[side]
            if not p.marks[beyond]:
                p.marks[beyond] = p.marks[at] & ~3 | opposite(side)
                walk[count] = beyond
                count += 1
                if not loop:
                    cite_cable(p, at, side, index)
            elif (p.marks[beyond] ^ p.marks[at]) & ~3:
                met = True
                cite(p, at, NOWHERE)
                cite_cable(p, at, side, index)
                cite_way_back(p, at, near if p.marks[at] & NEAR_END else far, index)
                cite_way_back(p, beyond, far if p.marks[at] & NEAR_END else near, index)
                break
    for done in range(count):
        p.marks[walk[done]] = 0
    p.work_left -= count
    return 0


cdef inline int find_grounds(Prover* p, int32_t index, uint16_t ruled_out) except -1 nogil:
    """Fills in a step's grounds. `ruled_out` is the option that a what-if removes."""
    cdef Step* step = &p.steps[index]
    cdef int side
    step.first_ground = <int32_t>p.grounds.count
    if step.kind != SUPPOSE:
        cite_sides(p, index, without(p.tiles[step.tile].start, step.barred) & ~ruled_out)
    for side in range(4):
        if step.barred >> side & 1:
            cite_cables(p, index, side)
    step.end_ground = <int32_t>p.grounds.count
    return 0


cdef inline void need_grounds(Prover* p, int32_t index, int32_t first) noexcept nogil:
    """Marks as needed the steps, from `first` on, that a step cites."""
    cdef const Ground* grounds = <const Ground*>p.grounds.data
    cdef int32_t place
    for place in range(p.steps[index].first_ground, p.steps[index].end_ground):
        if first <= grounds[place].step < index:  # a chain's own moves are numbered from `index`
            p.steps[grounds[place].step].needed = True
