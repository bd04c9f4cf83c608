"""The direct rules on boards whose solution is not known.

An edge gets its value when it becomes known, and keeps it. No contradiction is looked for on the
way: the rules cannot go wrong on a board that has a solution, so it is enough to check the outcome.
"""

from netcore._net.kernel.lanes.grid cimport Cell, Grid, around, beyond, put_around, sweep_order
from netcore._net.kernel.lanes.groups cimport bar_islands, bar_loops
from netcore._net.kernel.lanes.sides cimport (
    learn,
    match_sides,
    note_shape,
    telling_side_known,
    unfinished,
)
from netcore._net.kernel.lanes.transpose cimport (
    PAR_BITS,
    Counter,
    add,
    get_nibble,
    put_nibble,
    reset,
)
from netcore._net.kernel.lanes.word cimport (
    Four,
    all_lanes,
    all_of,
    any_lane,
    any_of,
    choose,
    differing,
    four,
    lanes,
    no_lanes,
    only,
    quarter_turn,
    two_or_more,
)


cdef inline void begin_sifting(Grid *grid) noexcept nogil:
    """From the tiles and walls in `planes`."""
    cdef int index
    cdef Cell *cell
    cdef Four walls
    for index in range(grid.area):
        cell = &grid.cells[index]
        note_shape(cell, get_nibble(grid, index, 0))
        walls = get_nibble(grid, index, 1)
        cell.known.east = all_lanes() if cell.east == beyond(grid) else walls.east
        cell.known.south = all_lanes() if cell.south == beyond(grid) else walls.south
        cell.cable.east = no_lanes()
        cell.cable.south = no_lanes()
        cell.live.east = all_lanes()
        cell.live.south = all_lanes()


cdef inline lanes sift(Grid *grid, bint with_groups) noexcept nogil:
    """Apply the side rule, or all three, until nothing changes. Gives the unfinished lanes."""
    cdef int step
    cdef int sweep = 0
    cdef Cell *cell
    cdef Cell **order
    cdef Four known
    cdef lanes news = all_lanes()
    while any_lane(news):
        news = no_lanes()
        order = sweep_order(grid, sweep)
        for step in range(grid.area):
            cell = order[step]
            known = around(cell, &cell.known)
            if with_groups:
                news |= bar_islands(cell, is_tip(cell), &known)
            news |= learn(cell, lay_cables(cell, known))
        if with_groups:
            news |= bar_loops(grid)
        sweep += 1
    return unfinished(grid)


cdef inline lanes is_tip(const Cell *cell) noexcept nogil:
    cdef Four dead_ends = only(around(cell, &cell.cable), around(cell, &cell.live))
    return cell.tip | any_of(dead_ends) & ~cell.tee | two_or_more(dead_ends)


cdef inline Four lay_cables(Cell *cell, Four known) noexcept nogil:
    """The side rule, with the value of each side that it decides. Gives the known sides."""
    cdef Four cable = around(cell, &cell.cable)
    cdef Four gap = only(known, cable)
    cdef Four decided = match_sides(cell, known)
    cdef Four fresh = only(decided, known)
    cdef lanes lies_across = cable.east | cable.west | gap.north | gap.south
    # The other sides of a tee with its gap known are cables, and so is the last side of an end.
    cdef lanes end_or_tee = ~(cell.tee ^ telling_side_known(cell, known))
    cdef lanes across = choose(cell.straight, lies_across, end_or_tee)
    cdef lanes along = across ^ cell.straight
    cable.east |= fresh.east & choose(cell.corner, gap.west, across)
    cable.north |= fresh.north & choose(cell.corner, gap.south, along)
    cable.west |= fresh.west & choose(cell.corner, gap.east, across)
    cable.south |= fresh.south & choose(cell.corner, gap.north, along)
    put_around(cell, &cell.cable, cable)
    return decided


cdef inline lanes check_and_score(Grid *grid, Counter *par) noexcept nogil:
    """Put the cables in `planes`, and count par. Gives the lanes where they are the solution.

    They are if each tile can be turned so, peeling has shown that there is no loop, and there is
    one cable fewer than there are tiles. The rules here take a cross for a tee, so they prove
    nothing of a board that has one.
    """
    cdef int index
    cdef Cell *cell
    cdef Four tile, cable
    cdef lanes moved, quarter, half
    cdef lanes wrong = no_lanes()
    cdef Counter cables
    reset(par)
    reset(&cables)
    for index in range(grid.area):
        cell = &grid.cells[index]
        tile = get_nibble(grid, index, 0)
        cable = around(cell, &cell.cable)
        moved = differing(tile, cable)
        quarter = ~(differing(quarter_turn(tile), cable) & differing(tile, quarter_turn(cable)))
        half = moved & ~differing(quarter_turn(quarter_turn(tile)), cable)
        wrong |= moved & ~(quarter | half) | all_of(tile)
        wrong |= cable.east & cell.live.east | cable.south & cell.live.south
        add(par, quarter, half)
        add(&cables, cable.east ^ cable.south, cable.east & cable.south)
        put_nibble(grid, index, 1, cable)
    for index in range(PAR_BITS):
        wrong |= ~cables.bits[index] if (grid.area - 1) >> index & 1 else cables.bits[index]
    return ~wrong
