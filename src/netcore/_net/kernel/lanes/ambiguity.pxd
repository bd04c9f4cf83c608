"""Spots the commonest ambiguous boards, so that no what-if is spent on them.

In a ring of edges that are cable and gap by turns, the two can change places. Where every tile on
the ring keeps its shape and the rules have decided none of its edges, that is all but always a
second solution. A wrong alarm only passes a board over.

    o---T      o   T          o---+   T      o   +---T
           ->  |   |                  |  ->  |
    T---o      T   o          T---+   o      T   +---o
"""

from netcore._net.kernel.lanes.grid cimport Cell, Edges, Grid
from netcore._net.kernel.lanes.word cimport lanes, no_lanes


cdef inline lanes look_ambiguous(const Grid *grid) noexcept nogil:
    """Rings across the seams of a torus are not looked for."""
    cdef int x, y
    cdef const Cell *cell
    cdef lanes found = no_lanes()
    for y in range(grid.height - 1):
        for x in range(grid.width - 1):
            cell = &grid.cells[y * grid.width + x]
            found |= square_ring(cell)
            if x + 2 < grid.width:
                found |= long_ring(cell, False)
            if y + 2 < grid.height:
                found |= long_ring(cell, True)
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


cdef inline lanes long_ring(const Cell *a, bint down) noexcept nogil:
    """Round the cells a b c and, beside them, d e f: eastwards, or else southwards."""
    cdef bint aside = not down
    cdef const Cell *b = ahead(a, down)
    cdef const Cell *c = ahead(b, down)
    cdef const Cell *d = ahead(a, aside)
    cdef const Cell *e = ahead(d, down)
    return (
        turns_ring(a) & turns_ring(c) & turns_ring(d) & turns_ring(ahead(e, down))
        & ~(edge(&a.known, down) | edge(&b.known, down) | edge(&c.known, aside))
        & ~(edge(&e.known, down) | edge(&d.known, down) | edge(&a.known, aside))
        & (edge(&a.cable, down) ^ edge(&b.cable, down))
        & (edge(&b.cable, down) ^ edge(&c.cable, aside))
        & (edge(&c.cable, aside) ^ edge(&e.cable, down))
        & (edge(&e.cable, down) ^ edge(&d.cable, down))
        & (edge(&d.cable, down) ^ edge(&a.cable, aside))
    )


cdef inline const Cell *ahead(const Cell *cell, bint down) noexcept nogil:
    if down:
        return cell.south
    return cell.east


cdef inline lanes edge(const Edges *edges, bint down) noexcept nogil:
    return edges.south if down else edges.east
