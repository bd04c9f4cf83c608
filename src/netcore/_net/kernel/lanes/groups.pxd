"""The island and loop rules in lanes. Both only ever prove that an edge is a gap.

Lanes have no room for a union-find, so both rules peel instead. The island rule peels known cables
inwards from the ends, and finds all that the general solver's does. The loop rule peels the squares
between four tiles; it misses loops round a torus, and those that enclose an unknown cable.

Each function gives the lanes in which it changed anything.
"""

from netcore._net.kernel.lanes.grid cimport Cell, Grid, around, put_around
from netcore._net.kernel.lanes.word cimport (
    Four,
    all_of,
    differing,
    four,
    lanes,
    no_lanes,
    three_or_more,
)


cdef inline lanes bar_islands(Cell *cell, lanes tip, Four *known) noexcept nogil:
    """A tip's known cable is a dead end, and two tips cannot be joined."""
    cdef Four before = around(cell, &cell.live)
    cdef Four live = four(
        east=before.east & ~(tip & known.east),
        north=before.north & ~(tip & known.north),
        west=before.west & ~(tip & known.west),
        south=before.south & ~(tip & known.south),
    )
    cdef lanes news = differing(before, live) | tip ^ cell.tip
    put_around(cell, &cell.live, live)
    cell.tip = tip
    known.east |= tip & cell.east.tip
    known.north |= tip & cell.north.tip
    known.west |= tip & cell.west.tip
    known.south |= tip & cell.south.tip
    return news


cdef inline lanes bar_loops(Grid *grid) noexcept nogil:
    cdef int index
    cdef lanes news = no_lanes()
    for index in range(grid.area):
        news |= close_square(grid.inward[index])
    return news


cdef inline lanes close_square(Cell *cell) noexcept nogil:
    """In the square to the cell's south-east, three joined sides make the fourth joined too."""
    cdef Four joined = four(
        east=cell.east.joined.south | cell.east.cable.south & cell.east.known.south,
        north=cell.joined.east | cell.cable.east & cell.known.east,
        west=cell.joined.south | cell.cable.south & cell.known.south,
        south=cell.south.joined.east | cell.south.cable.east & cell.south.known.east,
    )
    cdef lanes closed = three_or_more(joined)
    cell.joined.east |= closed
    cell.joined.south |= closed
    cell.east.joined.south |= closed
    cell.south.joined.east |= closed
    cell.known.east |= closed
    cell.known.south |= closed
    cell.east.known.south |= closed
    cell.south.known.east |= closed
    return closed & ~all_of(joined)
