"""Sweeps of the rules over a grid. `rules` is the grade whose rules they are."""

from libc.stdint cimport uint16_t

from netcore._net.model.grades cimport EASY, HARD, MEDIUM
from netcore._net.lanes.grid cimport (
    MOST_SIDES,
    Cell,
    Edge,
    Grid,
    Ring,
    cables_of,
    swept,
)
from netcore._net.lanes.grow cimport is_full
from netcore._net.lanes.rules cimport (
    bar_islands,
    bar_loop,
    is_tip,
    match_square,
    note_square,
    rule_out_positions,
    settling_sides,
)
from netcore._net.lanes.word cimport all_lanes, any_lane, lanes, no_lanes

cdef enum:
    BAND = 512  # cells
    RUN = 16  # likewise
    LOOP_GAP = 3  # sweeps


cdef inline void begin_proof(Grid *grid, lanes boards) noexcept nogil:
    """Only what is blocked is known. Lanes other than `boards` start as finished."""
    cdef int index
    cdef Edge *edge
    cdef Cell *cell
    for index in range(grid.edge_count):
        edge = &grid.edges[index]
        edge.known = edge.blocked | ~boards
        edge.live = edge.cable & boards
        edge.joined = no_lanes()
    for index in range(grid.count):
        cell, grid.due[index] = &grid.cells[index], True
        if grid.square:
            note_square(cell, cables_of(cell))
            cell.settling = settling_sides(cell, cables_of(cell))
        else:
            cell.full, cell.tip = is_full(cell), is_tip(cell, cell.sides)


cdef inline void leave_out(Grid *grid, lanes boards) noexcept nogil:
    """Have these lanes count as finished, so that they make no cell due."""
    cdef int index
    for index in range(grid.edge_count):
        grid.edges[index].known |= boards


cdef inline lanes unfinished(const Grid *grid) noexcept nogil:
    cdef int index
    cdef lanes finished = all_lanes()
    for index in range(grid.edge_count):
        finished &= grid.edges[index].known
    return ~finished


cdef inline lanes apply_rules(
    Cell *cell, int sides, bint square, int rules, lanes what_if_lanes
) noexcept nogil:
    """Gives the lanes that changed. A what-if is used only in the `what_if_lanes`."""
    cdef int side
    cdef lanes known[MOST_SIDES]
    cdef lanes news = no_lanes()
    for side in range(sides):
        known[side] = cell.side[side].edge.known
    if rules != EASY:
        news = bar_islands(cell, sides, is_tip(cell, sides), known)
    if rules == HARD or not square:
        rule_out_positions(cell, sides, known, what_if_lanes)
    else:
        match_square(cell, known)
    for side in range(sides):
        news |= known[side] ^ cell.side[side].edge.known
        cell.side[side].edge.known = known[side]
    return news


cdef inline lanes sweep_so_often(Grid *grid, int rules, int sweeps, int loop_gap) noexcept nogil:
    """Over all squares. Gives the lanes that were still changing in the last sweep.

    While most cells change in some lane, it is cheapest not to ask which. Inlined, the sweeps
    before the last do not track changes at all. Loops matter seldom, so that rule has its turn
    once in `loop_gap` sweeps.
    """
    cdef int sweep, index
    for sweep in range(sweeps - 1):
        sweep_squares_once(grid, sweep, rules)
        if rules != EASY and sweep % loop_gap == loop_gap // 2:
            for index in range(grid.ring_count):
                bar_loop(&grid.rings[index], 4)
    return sweep_squares_once(grid, sweeps - 1, rules)


cdef inline lanes sweep_squares_once(const Grid *grid, int sweep, int rules) noexcept nogil:
    cdef int _step
    cdef int stride = 1 if sweep & 1 else -1
    cdef Cell *cell = &grid.cells[swept(grid, sweep, 0)]
    cdef lanes news = no_lanes()
    for _step in range(grid.count):
        news |= apply_rules(cell, 4, True, rules, all_lanes())
        cell += stride
    return news


cdef inline void wake_open_cells(Grid *grid, lanes boards) noexcept nogil:
    """Make just those due that have an unknown side in one of these lanes."""
    cdef int index, side
    cdef lanes settled
    for index in range(grid.count):
        settled = all_lanes()
        for side in range(grid.cells[index].sides):
            settled &= grid.cells[index].side[side].edge.known
        grid.due[index] = any_lane(boards & ~settled)


cdef inline bint settle_bands(Grid *grid, int turn, int rules, lanes what_if_lanes) noexcept nogil:
    """Gives whether a cell may still be due. A change makes a cell and its neighbours due.

    Where the rules stop does not depend on the order of the steps. So no lane's outcome depends on
    another's, and a large grid can be settled a band at a time, while that is in the cache.
    """
    cdef int step, first
    cdef int bands = (grid.count + BAND - 1) // BAND
    cdef bint news = False
    for step in range(bands):
        first = BAND * (step if turn & 1 else bands - 1 - step)
        news |= settle_band(grid, first, min(first + BAND, grid.count), rules, what_if_lanes)
    return news and bands > 1


cdef inline bint settle_band(
    Grid *grid, int first, int stop, int rules, lanes what_if_lanes
) noexcept nogil:
    """Gives whether anything changed."""
    cdef int sweep = 0
    while sweep_due_cells(grid, first, stop, sweep & 1, rules, what_if_lanes):
        sweep += 1
    return sweep > 0


cdef inline bint sweep_due_cells(
    Grid *grid, int first, int stop, bint outwards, int rules, lanes what_if_lanes
) noexcept nogil:
    """Whether a cell is due is hard to predict, so those of a run are listed with no branch."""
    cdef int _step, count
    cdef int left = stop - first
    cdef int index = first if outwards else stop - 1, stride = 1 if outwards else -1
    cdef Cell *run[RUN]
    cdef bint news = False
    while left > 0:
        count = 0
        for _step in range(min(left, <int>RUN)):
            run[count] = &grid.cells[index]
            count += grid.due[index]
            index += stride
        left -= RUN
        # Each call is compiled for its own constants.
        if not grid.square:
            news |= visit(grid, run, count, False, rules, what_if_lanes)
        elif rules == EASY:
            news |= visit(grid, run, count, True, EASY, what_if_lanes)
        elif rules == MEDIUM:
            news |= visit(grid, run, count, True, MEDIUM, what_if_lanes)
        else:
            news |= visit(grid, run, count, True, HARD, what_if_lanes)
    return news


cdef inline bint visit(
    Grid *grid, Cell **run, int count, bint square, int rules, lanes what_if_lanes
) noexcept nogil:
    cdef int step, side
    cdef Cell *cell
    cdef Cell *cells = grid.cells
    cdef uint16_t *due = grid.due
    cdef bint changed
    cdef bint news = False
    for step in range(count):
        cell = run[step]
        if square:
            changed = any_lane(apply_rules(cell, 4, True, rules, what_if_lanes))
        elif cell.sides == 6:
            changed = any_lane(apply_rules(cell, 6, False, rules, what_if_lanes))
        else:
            changed = any_lane(apply_rules(cell, cell.sides, False, rules, what_if_lanes))
        news |= changed
        due[cell - cells] = changed
        for side in range(4 if square else cell.sides):
            due[cell.side[side].beside - cells] |= changed
    return news


cdef inline void bar_loops(Grid *grid) noexcept nogil:
    cdef int index, place
    cdef Ring *ring
    for index in range(grid.ring_count):
        ring = &grid.rings[index]
        if any_lane(bar_loop(ring, 4) if grid.square else bar_loop(ring, ring.length)):
            for place in range(ring.length):
                grid.due[ring.cell[place]] = True


cdef inline lanes may_hide_a_loop(Grid *grid, bint dead_ends_too) noexcept nogil:
    """Lanes where the full loop rule might go on: an unknown gap has known cables at both ends.

    Dead ends join no open tiles, so to count them only raises false alarms.
    """
    cdef int index, side
    cdef Cell *cell
    cdef Edge *edge
    cdef lanes found = no_lanes()
    for index in range(grid.count):
        cell = &grid.cells[index]
        cell.marked = no_lanes()
        for side in range(cell.sides):
            edge = cell.side[side].edge
            cell.marked |= edge.known & (edge.cable if dead_ends_too else edge.live)
        for side in range(cell.sides):
            edge = cell.side[side].edge
            if cell.side[side].beside < cell:
                found |= ~(edge.known | edge.cable) & cell.marked & cell.side[side].beside.marked
    return found
