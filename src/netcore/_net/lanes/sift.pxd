"""The direct rules on boards of squares whose solution is not known.

An edge gets its value when it becomes known, and keeps it. No contradiction is looked for on the
way: the rules cannot go wrong on a board that has a solution, so it is enough to check the outcome.
"""

from netcore._net.lanes.grid cimport Cell, Edge, Grid, cables_of, put_cables, swept
from netcore._net.lanes.prove cimport unfinished
from netcore._net.lanes.records cimport Records, get_square, put_square
from netcore._net.lanes.rules cimport (
    bar_islands,
    bar_loop,
    match_square,
    note_square,
    settling_sides,
)
from netcore._net.lanes.word cimport (
    Counter,
    Four,
    Tally,
    add,
    all_lanes,
    all_of,
    any_lane,
    any_of,
    both,
    choose,
    differing,
    four,
    lanes,
    no_lanes,
    no_tally,
    only,
    other_than,
    quarter_turn,
    reset,
    tallied,
)
from netcore._net.model.tiles cimport TO_EAST, TO_SOUTH


cdef inline void begin_sifting(Grid *grid, const Records *records) noexcept nogil:
    """From the tiles and walls in the records."""
    cdef int index
    cdef Cell *cell
    cdef Edge *edge
    for index in range(grid.edge_count):
        edge = &grid.edges[index]
        edge.known = edge.cable = edge.joined = no_lanes()
        edge.live = all_lanes()
    for index in range(grid.count):
        cell = &grid.cells[index]
        note_square(cell, get_square(records, cell, 0))
        cell.side[TO_EAST].edge.known |= get_square(records, cell, 1).east
        cell.side[TO_SOUTH].edge.known |= get_square(records, cell, 1).south


cdef inline lanes sift(Grid *grid, bint with_groups) noexcept nogil:
    """Apply the side rule, or all three, until nothing changes. Gives the unfinished lanes."""
    cdef int step, side
    cdef int sweep = 0
    cdef Cell *cell
    cdef lanes known[4]
    cdef lanes news = all_lanes()
    while any_lane(news):
        news = no_lanes()
        for step in range(grid.count):
            cell = &grid.cells[swept(grid, sweep, step)]
            for side in range(4):
                known[side] = cell.side[side].edge.known
            if with_groups:
                news |= bar_islands(cell, 4, has_one_free_end(cell), known)
            lay_cables(cell, known)
            for side in range(4):
                news |= known[side] ^ cell.side[side].edge.known
                cell.side[side].edge.known = known[side]
        for step in range(grid.ring_count if with_groups else 0):
            news |= bar_loop(&grid.rings[step], 4)
        sweep += 1
    return unfinished(grid)


cdef inline lanes has_one_free_end(const Cell *cell) noexcept nogil:
    """At most: the tile is a tip."""
    cdef int side
    cdef Tally dead_ends = no_tally()
    for side in range(4):
        dead_ends = tallied(dead_ends, cell.side[side].edge.cable & ~cell.side[side].edge.live)
    return cell.tip | dead_ends.one & ~cell.full | dead_ends.two


cdef inline void lay_cables(Cell *cell, lanes *known) noexcept nogil:
    """The side rule, with the value of each side that it decides."""
    cdef Four cable = cables_of(cell)
    cdef Four given = four(known[0], known[1], known[2], known[3])
    cdef Four gap = only(given, cable)
    cdef lanes lies_across = cable.east | cable.west | gap.north | gap.south
    cell.settling = settling_sides(cell, cable)
    # The other sides of a tee with its gap known are cables, and so is the last side of an end.
    cdef lanes end_or_tee = ~(cell.full ^ any_of(both(given, cell.settling)))
    cdef lanes across = choose(cell.straight, lies_across, end_or_tee)
    cdef lanes along = across ^ cell.straight
    match_square(cell, known)
    cable.east |= (known[0] ^ given.east) & choose(cell.corner, gap.west, across)
    cable.north |= (known[1] ^ given.north) & choose(cell.corner, gap.south, along)
    cable.west |= (known[2] ^ given.west) & choose(cell.corner, gap.east, across)
    cable.south |= (known[3] ^ given.south) & choose(cell.corner, gap.north, along)
    put_cables(cell, cable)


cdef inline lanes check_and_score(Grid *grid, Records *records, Counter *par) noexcept nogil:
    """Put the cables in the records, and count par. Gives the lanes where they are the solution.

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
    reset(par, 0, 2 * grid.count)
    reset(&cables, 0, 2 * grid.count)
    for index in range(grid.count):
        cell = &grid.cells[index]
        tile, cable = get_square(records, cell, 0), cables_of(cell)
        moved = differing(tile, cable)
        quarter = ~(differing(quarter_turn(tile), cable) & differing(tile, quarter_turn(cable)))
        half = moved & ~differing(quarter_turn(quarter_turn(tile)), cable)
        wrong |= moved & ~(quarter | half) | all_of(tile)
        wrong |= cable.east & cell.side[TO_EAST].edge.live
        wrong |= cable.south & cell.side[TO_SOUTH].edge.live
        add(par, quarter, half)
        add(&cables, cable.east ^ cable.south, cable.east & cable.south)
        put_square(records, cell, 1, cable)
    return ~(wrong | other_than(&cables, grid.count - 1))
