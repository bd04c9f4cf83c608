"""The rules in lanes, for boards whose solution is known.

A sound rule can only find that an edge is as the solution has it, so the whole state of a proof is
one bit an edge: known or not. `known` is that bit for each side of the cell in hand.

Lanes have no room for a union-find, so the island and loop rules peel instead. The island rule
peels known cables inwards from the ends, and finds all that the general solver's does. The loop
rule peels rings; it misses loops round a torus, and those that enclose a hole or an unknown cable.
"""

from netcore._net.lanes.grid cimport MOST_SIDES, Cell, Edge, Ring
from netcore._net.lanes.word cimport (
    Four,
    Tally,
    any_of,
    both,
    four,
    lanes,
    no_lanes,
    no_tally,
    tallied,
    three_or_more,
    two_or_more,
)


cdef inline void rule_out_positions(
    const Cell *cell, int sides, lanes *known, lanes what_if_lanes
) noexcept nogil:
    """The side rule: a side is known once no position that is still possible differs there.

    Some lanes may add the commonest what-if: a tile cannot lie with every cable towards a tip.
    """
    cdef int steps, side
    cdef lanes possible, ruled_out
    cdef lanes cable[2 * MOST_SIDES]  # twice round, so that a position is a slice
    cdef lanes leads_on[MOST_SIDES]
    cdef lanes doubt[MOST_SIDES]
    for side in range(sides):
        cable[side] = cable[sides + side] = cell.side[side].edge.cable
        leads_on[side] = ~(what_if_lanes & cell.side[side].beside.tip)
        doubt[side] = no_lanes()
    for steps in range(1, sides):
        possible = ruled_out = no_lanes()
        for side in range(sides):
            possible |= cable[steps + side] & leads_on[side]
            ruled_out |= (cable[steps + side] ^ cable[side]) & known[side]
        possible &= ~ruled_out
        for side in range(sides):
            doubt[side] |= (cable[steps + side] ^ cable[side]) & possible
    for side in range(sides):
        known[side] = ~doubt[side]


cdef inline void note_square(Cell *cell, Four tile) noexcept nogil:
    """What a square tile is, however it lies."""
    cell.full = three_or_more(tile)
    cell.tip = ~two_or_more(tile)
    cdef lanes two_cables = ~(cell.tip | cell.full)
    cell.corner = two_cables & (tile.east ^ tile.west)
    cell.straight = two_cables ^ cell.corner


cdef inline Four settling_sides(const Cell *square, Four cable) noexcept nogil:
    """An end's cable, a tee's gap, and any side of a straight."""
    return four(
        east=(cable.east ^ square.full) & ~square.corner | square.straight,
        north=(cable.north ^ square.full) & ~square.corner | square.straight,
        west=(cable.west ^ square.full) & ~square.corner | square.straight,
        south=(cable.south ^ square.full) & ~square.corner | square.straight,
    )


cdef inline void match_square(const Cell *cell, lanes *known) noexcept nogil:
    """The side rule again, in a third of the steps: a settling side or any three settle a square,
    and a corner's side tells the opposite one."""
    cdef Four given = four(known[0], known[1], known[2], known[3])
    cdef lanes settled = three_or_more(given) | any_of(both(given, cell.settling))
    cdef lanes across = settled | (given.east | given.west) & cell.corner
    cdef lanes along = settled | (given.north | given.south) & cell.corner
    known[0] |= across
    known[1] |= along
    known[2] |= across
    known[3] |= along


cdef inline lanes is_tip(const Cell *cell, int sides) noexcept nogil:
    cdef int side
    cdef Tally live = no_tally()
    for side in range(sides):
        live = tallied(live, cell.side[side].edge.live)
    return ~live.two


cdef inline lanes bar_islands(Cell *cell, int sides, lanes tip, lanes *known) noexcept nogil:
    """A tip's known cable is a dead end, and two tips cannot be joined.

    Gives the lanes with a new tip or dead end.
    """
    cdef int side
    cdef lanes dead_end
    cdef lanes news = tip ^ cell.tip
    cell.tip = tip
    for side in range(sides):
        dead_end = tip & known[side]
        news |= dead_end & cell.side[side].edge.live
        cell.side[side].edge.live &= ~dead_end
        known[side] |= tip & cell.side[side].beside.tip
    return news


cdef inline lanes bar_loop(const Ring *ring, int length) noexcept nogil:
    """If all of a ring's edges but one are joined, so is that one, and it can have no cable.

    Gives the lanes in which that was not known.
    """
    cdef int index
    cdef Edge *edge
    cdef Tally apart = no_tally()
    cdef lanes news = no_lanes()
    for index in range(length):
        edge = ring.edge[index]
        apart = tallied(apart, ~(edge.joined | edge.cable & edge.known))
    for index in range(length):
        edge = ring.edge[index]
        news |= ~apart.two & ~edge.known
        edge.joined |= ~apart.two
        edge.known |= ~apart.two
    return news
