"""Spots the commonest ambiguous boards of squares, so that no what-if is spent on them.

On a loop of edges that are cable and gap by turns, the two can change places. Where every tile on
the loop keeps its shape and the rules have decided none of its edges, that is all but always a
second solution. A wrong alarm only passes a board over.

    o---T      o   T          o---+   T      o   +---T
           ->  |   |                  |  ->  |
    T---o      T   o          T---+   o      T   +---o
"""

from netcore._net.kernel.lanes.grid cimport Cell, Edge, Grid
from netcore._net.kernel.lanes.word cimport lanes, no_lanes
from netcore._net.kernel.tiles cimport TO_EAST, TO_SOUTH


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
