"""Spots the commonest ambiguous boards of squares, so that no what-if is spent on them.

On a loop of edges that are cable and gap by turns, the two can change places. Where every tile on
the loop keeps its shape and the rules have decided none of its edges, that is all but always a
second solution. A wrong alarm only passes a board over.

    o---T      o   T          o---+   T      o   +---T
           ->  |   |                  |  ->  |
    T---o      T   o          T---+   o      T   +---o
"""

from netcore._net.lanes.grid cimport Cell, Edge, Grid, cables_of
from netcore._net.lanes.prove cimport unfinished
from netcore._net.lanes.word cimport (
    Four,
    any_lane,
    choose,
    four,
    lanes,
    no_lanes,
    three_or_more,
)
from netcore._net.model.tiles cimport TO_EAST, TO_SOUTH


cdef inline lanes look_ambiguous(const Grid *grid) noexcept nogil:
    """Loops across the seams of a torus are not looked for."""
    cdef int x, y
    cdef const Cell *cell
    cdef lanes found = no_lanes()
    for y in range(grid.height - 1):
        for x in range(grid.width - 1):
            cell = grid.at[y * grid.width + x]
            found |= loop_of_four(cell)
            if x + 2 < grid.width:
                found |= loop_of_six(cell, TO_EAST, TO_SOUTH)
            if y + 2 < grid.height:
                found |= loop_of_six(cell, TO_SOUTH, TO_EAST)
    return found


cdef inline lanes is_rigid(const Cell *cell) noexcept nogil:
    """Only an end or a tee keeps its shape when a cable moves by a quarter turn."""
    return cell.corner | cell.straight


cdef inline lanes alternate(const Edge **edges, int count) noexcept nogil:
    """Lanes where these are all unknown, and cable and gap by turns."""
    cdef int index
    cdef lanes found = ~edges[0].known
    for index in range(1, count):
        found &= ~edges[index].known & (edges[index].cable ^ edges[index - 1].cable)
    return found


cdef inline lanes loop_of_four(const Cell *a) noexcept nogil:
    """Round the cells a b and, below them, c d."""
    cdef const Cell *b = a.side[TO_EAST].beside
    cdef const Cell *c = a.side[TO_SOUTH].beside
    cdef const Cell *d = c.side[TO_EAST].beside
    cdef const Edge *edges[4]
    edges[:] = [
        a.side[TO_EAST].edge, b.side[TO_SOUTH].edge, c.side[TO_EAST].edge, a.side[TO_SOUTH].edge
    ]
    return alternate(edges, 4) & ~(is_rigid(a) | is_rigid(b) | is_rigid(c) | is_rigid(d))


cdef inline lanes loop_of_six(const Cell *a, int ahead, int aside) noexcept nogil:
    """Round the cells a b c and, beside them, d e f."""
    cdef const Cell *b = a.side[ahead].beside
    cdef const Cell *c = b.side[ahead].beside
    cdef const Cell *d = a.side[aside].beside
    cdef const Cell *e = d.side[ahead].beside
    cdef const Cell *f = e.side[ahead].beside
    cdef const Edge *edges[6]
    edges[:] = [
        a.side[ahead].edge, b.side[ahead].edge, c.side[aside].edge,
        e.side[ahead].edge, d.side[ahead].edge, a.side[aside].edge,
    ]
    return alternate(edges, 6) & ~(is_rigid(a) | is_rigid(c) | is_rigid(d) | is_rigid(f))


cdef inline lanes surely_ambiguous(Grid *grid, lanes boards) noexcept nogil:
    """Where flipping every unknown edge gives a second solution. It has no false alarms."""
    cdef int index
    boards &= unfinished(grid)
    for index in range(grid.count):
        boards &= keeps_shape(&grid.cells[index])
    return hang_together(grid, boards) if any_lane(boards) else boards


cdef inline lanes flipped(const Cell *cell, int side) noexcept nogil:
    return cell.side[side].edge.cable ^ ~cell.side[side].edge.known


cdef inline lanes keeps_shape(const Cell *cell) noexcept nogil:
    cdef Four tile = four(flipped(cell, 0), flipped(cell, 1), flipped(cell, 2), flipped(cell, 3))
    cdef lanes across = tile.east ^ tile.west, along = tile.north ^ tile.south
    cdef lanes straight = (tile.east ^ tile.north) & ~(across | along)
    cdef lanes end_or_tee = (across ^ along) & ~(three_or_more(tile) ^ cell.full)
    cdef lanes kept = choose(cell.straight, straight, end_or_tee)
    return choose(cell.corner, across & along, kept) | ~cell.inside


cdef inline lanes hang_together(Grid *grid, lanes boards) noexcept nogil:
    """By the flipped cables, which are as many as a tree has."""
    cdef int index, side
    cdef Cell *cell
    cdef lanes reached
    cdef lanes news = boards, whole = boards
    for index in range(grid.count):
        grid.cells[index].marked = no_lanes() if index else boards
    while any_lane(news):
        news, whole = no_lanes(), boards
        for index in range(1, grid.count):
            cell = &grid.cells[index]
            reached = cell.marked
            for side in range(4):
                reached |= flipped(cell, side) & cell.side[side].beside.marked
            news |= reached ^ cell.marked
            whole &= reached | ~cell.inside
            cell.marked = reached
    return whole
