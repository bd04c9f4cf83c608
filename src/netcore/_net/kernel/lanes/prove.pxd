"""Deduction on boards whose solution is known, where the whole state is one bit an edge.

A sound rule can only find that an edge is as the solution has it, so it is enough to ask which
edges the rules would find.
"""

from netcore._net.kernel.lanes.grid cimport Cell, Grid, around, beyond, sweep_order
from netcore._net.kernel.lanes.groups cimport bar_islands, bar_loops
from netcore._net.kernel.lanes.sides cimport learn, match_sides, note_shape
from netcore._net.kernel.lanes.transpose cimport put_nibble
from netcore._net.kernel.lanes.word cimport (
    Four,
    all_lanes,
    any_of,
    both,
    four,
    lanes,
    no_lanes,
    quarter_turn,
    two_or_more,
)
from netcore._net.kernel.grades cimport EASY, HARD, MEDIUM


cdef inline void begin_proof(Grid *grid, lanes boards) noexcept nogil:
    """Only the border is known. Lanes other than `boards` start as finished, and cost nothing."""
    cdef int index
    cdef Cell *cell
    for index in range(grid.area):
        cell = &grid.cells[index]
        note_shape(cell, around(cell, &cell.cable))
        cell.known.east = all_lanes() if cell.east == beyond(grid) else ~boards
        cell.known.south = all_lanes() if cell.south == beyond(grid) else ~boards
        cell.live = cell.cable


cdef inline lanes prove(Grid *grid, int rules, int sweeps) noexcept nogil:
    """Apply the rules of a grade. Gives the lanes that were still changing in the last sweep.

    To wait for the slowest of many lanes would take half as long again, and would make the outcome
    depend on how many there are. Inlined, the sweeps before the last do not track changes at all.
    """
    cdef int sweep
    for sweep in range(sweeps - 1):
        apply_rules(grid, sweep_order(grid, sweep), rules)
        if rules != EASY and sweep % 3 == 1:  # loops matter seldom, and can wait
            bar_loops(grid)
    return apply_rules(grid, sweep_order(grid, sweeps - 1), rules)


cdef inline lanes apply_rules(const Grid *grid, Cell **order, int rules) noexcept nogil:
    cdef int step
    cdef Cell *cell
    cdef Four known
    cdef lanes news = no_lanes()
    for step in range(grid.area):
        cell = order[step]
        known = around(cell, &cell.known)
        if rules >= MEDIUM:
            news |= bar_islands(cell, ~two_or_more(around(cell, &cell.live)), &known)
        if rules == HARD:
            known = avoid_dead_ends(cell, known)
        news |= learn(cell, match_sides(cell, known))
    return news


cdef inline Four avoid_dead_ends(const Cell *cell, Four known) noexcept nogil:
    """The commonest what-if: a tile cannot lie with every cable towards a tip, as an island.

    A torus has no border to start from, so few of its boards can do without this.
    """
    cdef int _quarter
    cdef lanes possible
    cdef Four cable = around(cell, &cell.cable)
    cdef Four wrong = cable
    cdef Four doubt = four(east=no_lanes(), north=no_lanes(), west=no_lanes(), south=no_lanes())
    cdef Four differs
    for _quarter in range(3):
        wrong = quarter_turn(wrong)
        differs = four(
            east=wrong.east ^ cable.east,
            north=wrong.north ^ cable.north,
            west=wrong.west ^ cable.west,
            south=wrong.south ^ cable.south,
        )
        possible = (
            wrong.east & ~cell.east.tip | wrong.west & ~cell.west.tip
            | wrong.north & ~cell.north.tip | wrong.south & ~cell.south.tip
        ) & ~(
            differs.east & known.east | differs.west & known.west
            | differs.north & known.north | differs.south & known.south
        )
        doubt.east |= possible & differs.east
        doubt.north |= possible & differs.north
        doubt.west |= possible & differs.west
        doubt.south |= possible & differs.south
    return four(east=~doubt.east, north=~doubt.north, west=~doubt.west, south=~doubt.south)


cdef inline lanes may_hide_a_loop(const Grid *grid) noexcept nogil:
    """Lanes where the full loop rule might go on: an unknown gap has known cables at both ends."""
    cdef int index
    cdef const Cell *cell
    cdef lanes found = no_lanes()
    for index in range(grid.area):
        cell = &grid.cells[index]
        found |= has_known_cable(cell) & (
            ~(cell.known.east | cell.cable.east) & has_known_cable(cell.east)
            | ~(cell.known.south | cell.cable.south) & has_known_cable(cell.south)
        )
    return found


cdef inline lanes has_known_cable(const Cell *cell) noexcept nogil:
    return any_of(both(around(cell, &cell.cable), around(cell, &cell.known)))


cdef inline void put_unsolved_part(Grid *grid) noexcept nogil:
    """Into `planes`, as solution and known sides: a smaller puzzle that needs the same reasoning.

    A branch that is a known dead end shrinks to a single computer, and holes take its place.
    """
    cdef int index
    cdef Cell *cell
    for index in range(grid.area):
        cell = &grid.cells[index]
        cell.matters = any_of(around(cell, &cell.live))
    for index in range(grid.area):
        cell = &grid.cells[index]
        put_nibble(grid, index, 0, both(around(cell, &cell.cable), four(
            east=cell.matters | cell.east.matters,
            north=cell.matters | cell.north.matters,
            west=cell.matters | cell.west.matters,
            south=cell.matters | cell.south.matters,
        )))
        put_nibble(grid, index, 1, around(cell, &cell.known))
