"""Spots the commonest ambiguous boards, so that no what-if is spent on them.

In a ring of edges that are cable and gap by turns, the two can change places. Where every tile on
the ring keeps its shape and the rules have decided none of its edges, that is all but always a
second solution. A wrong alarm only passes a board over.

    o---T      o   T          o---+   T      o   +---T
           ->  |   |                  |  ->  |
    T---o      T   o          T---+   o      T   +---o
"""

from netcore._net.kernel.lanes.grid cimport Cell, Grid
from netcore._net.kernel.lanes.word cimport lanes, no_lanes


cdef inline lanes have_twins(const Grid *grid) noexcept nogil:
    """Rings across the seams of a torus are not looked for."""
    cdef int x, y
    cdef const Cell *cell
    cdef lanes found = no_lanes()
    for y in range(grid.height - 1):
        for x in range(grid.width - 1):
            cell = &grid.cells[y * grid.width + x]
            found |= square_ring(cell)
            if x + 2 < grid.width:
                found |= wide_ring(cell)
            if y + 2 < grid.height:
                found |= tall_ring(cell)
    return found


cdef inline lanes turns_ring(const Cell *cell) noexcept nogil:
    """An end or a tee keeps its shape when a cable moves by a quarter turn."""
    return ~(cell.corner | cell.straight)


cdef inline lanes square_ring(const Cell *a) noexcept nogil:
    cdef const Cell *b = a.east
    cdef const Cell *c = a.south
    return (
        turns_ring(a) & turns_ring(b) & turns_ring(c) & turns_ring(c.east)
        & ~(a.known.east | b.known.south | c.known.east | a.known.south)
        & (a.cable.east ^ b.cable.south)
        & (b.cable.south ^ c.cable.east)
        & (c.cable.east ^ a.cable.south)
    )


cdef inline lanes wide_ring(const Cell *a) noexcept nogil:
    cdef const Cell *b = a.east
    cdef const Cell *c = b.east
    cdef const Cell *d = a.south
    cdef const Cell *e = d.east
    return (
        turns_ring(a) & turns_ring(c) & turns_ring(d) & turns_ring(e.east)
        & ~(a.known.east | b.known.east | c.known.south)
        & ~(e.known.east | d.known.east | a.known.south)
        & (a.cable.east ^ b.cable.east)
        & (b.cable.east ^ c.cable.south)
        & (c.cable.south ^ e.cable.east)
        & (e.cable.east ^ d.cable.east)
        & (d.cable.east ^ a.cable.south)
    )


cdef inline lanes tall_ring(const Cell *a) noexcept nogil:
    cdef const Cell *b = a.south
    cdef const Cell *c = b.south
    cdef const Cell *d = a.east
    cdef const Cell *e = d.south
    return (
        turns_ring(a) & turns_ring(c) & turns_ring(d) & turns_ring(e.south)
        & ~(a.known.south | b.known.south | c.known.east)
        & ~(e.known.south | d.known.south | a.known.east)
        & (a.cable.south ^ b.cable.south)
        & (b.cable.south ^ c.cable.east)
        & (c.cable.east ^ e.cable.south)
        & (e.cable.south ^ d.cable.south)
        & (d.cable.south ^ a.cable.east)
    )
