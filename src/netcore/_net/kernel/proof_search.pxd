# The order of a proof: the simplest step there is, and of those the nearest to the last one.
#
# Every tile that is not fixed waits on one tier of the agenda, a linked list each. A tile is looked
# at again only when something about it changes, so the cost follows the area.

from libc.stdint cimport int32_t, uint16_t
from libc.stdlib cimport abs

from netcore._net.kernel.proof_grounds cimport find_grounds, grown, need_grounds
from netcore._net.kernel.proof_state cimport (
    ISLAND,
    LOOP,
    NEVER,
    PAIR,
    SIDE,
    SUPPOSE,
    WHAT_IF,
    Entry,
    Kind,
    Prover,
    Step,
    Tile,
    best_bar,
    news,
    next_awake,
    several,
    take_step,
    without,
)

cdef enum:  # the tiers, simplest first
    SIDE_FIXES
    SIDE_TURNS  # for a hint: fixes a tile that the player has wrong
    SIDE_NARROWS
    DOUBTFUL  # not yet looked at for loops and islands
    PAIR_FIXES, LOOP_FIXES, ISLAND_FIXES
    LOOP_NARROWS, ISLAND_NARROWS, PAIR_NARROWS
    REFUTED  # has a what-if that works
    UNTRIED  # this tier and the next four allow ever longer trials
    TRIED = UNTRIED + 5
    TIERS

cdef enum Outcome:  # steps.py lists them in the same order
    GOING, SOLVED, CONTRADICTION, MISCOUNT, STUCK, TOO_LONG, HINTED

cdef enum:
    FIRST_TRIAL = 48  # steps; each further tier allows eight times as many, and the last any
    SMALL = 200  # with no more tiles than this left, every what-if is tried afresh each time
    NEARBY = 24  # how many of a tier's newest tiles are compared
    NEARBY_TRIALS = 256


cdef inline int32_t newest(const Prover* p, int tier) noexcept nogil:
    """The first tile of a tier. Its list ends, and an empty one begins, past the board's area."""
    return p.agenda[p.area + tier].after


cdef inline void unfile(Prover* p, int32_t at) noexcept nogil:
    cdef Entry* entry = &p.agenda[at]
    p.agenda[entry.before].after = entry.after
    p.agenda[entry.after].before = entry.before
    entry.before = entry.after = at


cdef inline void file(Prover* p, int32_t at, int tier) noexcept nogil:
    cdef Entry* entry = &p.agenda[at]
    unfile(p, at)
    entry.before, entry.after = p.area + tier, newest(p, tier)
    p.agenda[entry.before].after = p.agenda[entry.after].before = at


cdef inline bint shown_wrong(const Prover* p, int32_t at) noexcept nogil:
    return p.shown != NULL and not p.tiles[at].options >> p.shown[at] & 1


cdef inline void file_awake(Prover* p) noexcept nogil:
    cdef int32_t at
    cdef const Tile* tile
    while p.queue_count:
        at = next_awake(p)
        tile = &p.tiles[at]
        if several(tile.options):
            file(p, at, SIDE_NARROWS if news(tile) else DOUBTFUL)
        elif tile.fixed == NEVER:
            file(p, at, SIDE_TURNS if shown_wrong(p, at) else SIDE_FIXES)


cdef inline void file_doubtful(Prover* p) noexcept nogil:
    cdef int32_t at
    cdef int barred = 0
    cdef Kind kind
    while newest(p, DOUBTFUL) < p.area:
        at = p.agenda[p.area + DOUBTFUL].before  # oldest first, which keeps their order
        kind = best_bar(p, at, &barred)
        if kind == SIDE:
            file(p, at, UNTRIED)
        elif not several(without(p.tiles[at].options, barred)):
            file(p, at, PAIR_FIXES + kind - PAIR)
        else:
            file(p, at, LOOP_NARROWS if kind == LOOP else ISLAND_NARROWS + (kind != ISLAND))


cdef inline int distance(const Prover* p, int32_t at) noexcept nogil:
    cdef int across = abs(p.agenda[at].x - p.agenda[p.focus].x)
    cdef int down = abs(p.agenda[at].y - p.agenda[p.focus].y)
    if p.wrap:
        return min(across, p.width - across) + min(down, p.height - down)
    return across + down


cdef inline int32_t choose(const Prover* p, int tier) noexcept nogil:
    """The nearest of a tier's newest tiles; among what-ifs, the one with the shortest chain."""
    cdef int32_t at = newest(p, tier), best = at, score, best_score = NEVER
    cdef int32_t left = NEARBY
    if tier == SIDE_TURNS or tier == REFUTED:
        left = NEARBY_TRIALS if p.shown == NULL else p.area
    while at < p.area and left:
        score = distance(p, at)
        if tier == REFUTED:
            score += min(p.agenda[at].chain, 1 << 18) << 12
            score += several(p.tiles[at].options & ~(1 << p.agenda[at].supposed)) << 11
        if score < best_score:
            best, best_score = at, score
        at = p.agenda[at].after
        left -= 1
    return best


cdef inline Outcome suppose(Prover* p, int32_t at, int position, int32_t limit) noexcept nogil:
    """Starts a trial and follows it breadth first, which finds a near contradiction first."""
    cdef const Tile* tile
    cdef int barred
    cdef Kind kind
    p.trial_start = p.count
    if not take_step(p, at, SUPPOSE, 1 << position, 0):
        return CONTRADICTION
    while p.queue_count:
        if p.count - p.trial_start > limit:
            return TOO_LONG
        at = next_awake(p)
        tile = &p.tiles[at]
        if tile.fixed != NEVER:
            continue
        kind, barred = SIDE, 0
        if several(tile.options) and not news(tile):
            kind = best_bar(p, at, &barred)
            if kind == SIDE:
                continue
        if not take_step(p, at, kind, without(tile.options, barred), barred):
            return CONTRADICTION
    return STUCK


cdef inline void end_trial(Prover* p) noexcept nogil:
    cdef int32_t place
    for place in range(p.trail_count):
        p.tiles[p.trail[place].at] = p.trail[place].tile
    p.count, p.trial_start = p.trial_start, NEVER
    p.trail_count = p.queue_count = 0


cdef inline int32_t trace_chain(Prover* p) except -1 nogil:
    """Marks the moves of a trial that its contradiction needs, and counts them."""
    cdef int32_t index, length = 0
    p.steps[p.count - 1].needed = p.steps[p.trial_start].needed = True
    for index in range(p.count - 1, p.trial_start - 1, -1):
        if p.steps[index].needed:
            find_grounds(p, index, 0)
            need_grounds(p, index, p.trial_start)
            length += 1
    return length


cdef inline int try_tile(Prover* p, int32_t at, int tier) except -1 nogil:
    """Tries each of a tile's options, and files the tile by what came of it."""
    cdef Entry* entry = &p.agenda[at]
    cdef int32_t length, limit = FIRST_TRIAL << 3 * (tier - UNTRIED) if tier + 1 < TRIED else NEVER
    cdef size_t grounds = p.grounds.count
    cdef int position, next_tier = TRIED
    cdef Outcome outcome
    entry.chain = NEVER
    for position in range(16):
        if not p.tiles[at].options >> position & 1:
            continue
        outcome = suppose(p, at, position, limit)
        if outcome == TOO_LONG:
            next_tier = tier + 1
        elif outcome == CONTRADICTION:
            length = trace_chain(p)
            if length < entry.chain:
                entry.chain, entry.supposed = length, position
        end_trial(p)
        p.grounds.count = grounds
    file(p, at, next_tier if entry.chain == NEVER else REFUTED)
    return 0


cdef inline void refile(Prover* p, int first_tier) noexcept nogil:
    """Has the tiles of that tier and the later ones tried again."""
    cdef int tier
    for tier in range(first_tier, <int>TIERS):
        while tier != UNTRIED and newest(p, tier) < p.area:
            file(p, newest(p, tier), UNTRIED)


cdef inline int find_what_if(Prover* p) except -1 nogil:
    """Tries tiles until some are refuted. Returns GOING, or why there are none."""
    cdef bint afresh = p.unfixed <= SMALL
    cdef int tier = UNTRIED, tried = 0
    if afresh:
        refile(p, REFUTED)
    while p.work_left > 0:
        if tier < TRIED and newest(p, tier) < p.area and tried < NEARBY_TRIALS:
            try_tile(p, newest(p, tier), tier)
            tried += tier > UNTRIED and newest(p, REFUTED) < p.area
        elif newest(p, REFUTED) < p.area:
            return GOING
        elif tier < TRIED:
            tier += 1
        elif afresh:
            return STUCK
        else:  # a trial that led nowhere may end differently after steps far from its tile
            refile(p, TRIED)
            afresh, tier = True, UNTRIED
    return TOO_LONG


cdef inline int take_what_if(Prover* p, int32_t at) except -1 nogil:
    """Runs the chosen trial once more, to keep its chain, and rules its position out."""
    cdef int32_t index, first_move = <int32_t>p.moves.count
    cdef int32_t first_ground = <int32_t>p.grounds.count
    cdef uint16_t ruled_out = 1 << p.agenda[at].supposed
    cdef bint going
    suppose(p, at, p.agenda[at].supposed, NEVER)
    trace_chain(p)
    for index in range(p.trial_start, p.count):
        if p.steps[index].needed:
            (<Step*>grown(&p.moves, sizeof(Step)))[0] = p.steps[index]
    end_trial(p)
    index = p.count
    going = take_step(p, at, WHAT_IF, p.tiles[at].options & ~ruled_out, 0)
    find_grounds(p, index, ruled_out)
    p.steps[index].first_ground = first_ground  # it rests on whatever its chain does
    p.steps[index].first_move, p.steps[index].end_move = first_move, <int32_t>p.moves.count
    return going


cdef inline int advance(Prover* p) except -1 nogil:
    """Takes the next step of the proof, and returns an Outcome."""
    cdef int32_t at, index = p.count
    cdef int tier = 0, barred = 0, outcome
    cdef Kind kind = SIDE
    cdef bint going
    file_awake(p)
    while tier < REFUTED and (tier == DOUBTFUL or newest(p, tier) >= p.area):
        if tier == DOUBTFUL:
            file_doubtful(p)
        tier += 1
    if tier == REFUTED:
        outcome = find_what_if(p)
        if outcome != GOING:
            return outcome
    at = choose(p, tier)
    unfile(p, at)
    if tier == REFUTED:
        going = take_what_if(p, at)
    else:
        if tier > DOUBTFUL:
            kind = best_bar(p, at, &barred)
        going = take_step(p, at, kind, without(p.tiles[at].options, barred), barred)
        find_grounds(p, index, 0)
    if not going:
        if p.count - 1 > index:
            find_grounds(p, p.count - 1, 0)
        return CONTRADICTION
    if p.shown == NULL:
        p.focus = at
    if p.tiles[at].fixed == NEVER:
        return GOING
    p.unfixed -= 1
    return HINTED if shown_wrong(p, at) else GOING if p.unfixed else SOLVED
