"""The side rule in lanes, in terms of which edges are known."""

from netcore._net.kernel.lanes.grid cimport Cell, Grid, around, put_around
from netcore._net.kernel.lanes.word cimport (
    Four,
    all_lanes,
    differing,
    four,
    lanes,
    no_lanes,
    three_or_more,
    two_or_more,
)


cdef inline void note_shape(Cell *cell, Four tile) noexcept nogil:
    """What a tile is, however it lies; and no group is known yet."""
    cell.tee = three_or_more(tile)
    cell.tip = ~two_or_more(tile)
    cdef lanes two_cables = ~(cell.tip | cell.tee)
    cell.corner = two_cables & (tile.east ^ tile.west)
    cell.straight = two_cables ^ cell.corner
    cell.joined.east = no_lanes()
    cell.joined.south = no_lanes()


cdef inline lanes telling_side_known(const Cell *cell, Four known) noexcept nogil:
    """An end's cable, or a tee's gap."""
    cdef Four cable = around(cell, &cell.cable)
    return (
        known.east & (cable.east ^ cell.tee) | known.west & (cable.west ^ cell.tee)
        | known.north & (cable.north ^ cell.tee) | known.south & (cable.south ^ cell.tee)
    )


cdef inline Four match_sides(const Cell *cell, Four known) noexcept nogil:
    """Any three sides settle a tile, as do its telling side and any side of a straight.
    A corner's side tells only the opposite one."""
    cdef lanes across = known.east | known.west
    cdef lanes along = known.north | known.south
    cdef lanes settled = (
        three_or_more(known)
        | telling_side_known(cell, known) & ~cell.corner
        | (across | along) & cell.straight
    )
    across = settled | across & cell.corner
    along = settled | along & cell.corner
    return four(known.east | across, known.north | along, known.west | across, known.south | along)


cdef inline lanes learn(Cell *cell, Four known) noexcept nogil:
    cdef lanes news = differing(around(cell, &cell.known), known)
    put_around(cell, &cell.known, known)
    return news


cdef inline lanes unfinished(const Grid *grid) noexcept nogil:
    cdef int index
    cdef lanes finished = all_lanes()
    for index in range(grid.area):
        finished &= grid.cells[index].known.east & grid.cells[index].known.south
    return ~finished
