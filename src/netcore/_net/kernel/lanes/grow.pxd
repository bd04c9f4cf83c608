"""Random trees, grown from the server in every lane at once."""

from libc.stdint cimport uint64_t

from netcore._net.kernel.random cimport below, draw
from netcore._net.kernel.lanes.grid cimport Cell, Grid, around, put_around
from netcore._net.kernel.lanes.word cimport (
    Random,
    Four,
    all_lanes,
    all_of,
    any_lane,
    lanes,
    no_lanes,
    random_lanes,
    three_or_more,
)


cdef inline void plant(Grid *grid, uint64_t key) noexcept nogil:
    """Leave just the server, and shuffle the order of growth so that no direction is ahead."""
    cdef int index, other
    cdef Cell *cell
    for index in range(grid.area):
        cell = &grid.cells[index]
        cell.cable.east = no_lanes()
        cell.cable.south = no_lanes()
        cell.inside = no_lanes()
        other = below(draw(&key), index + 1)
        grid.shuffled[index] = grid.shuffled[other]
        grid.shuffled[other] = cell
    grid.server.inside = all_lanes()


cdef inline lanes grow(Grid *grid, Random random, int passes) noexcept nogil:
    """Grow for at most so many passes. Gives the lanes whose tree has reached every cell.

    In a pass each cell tries its four sides, one a sweep, from a random one. Drawing a side for
    each sweep would leave the last few cells waiting many times as long.
    """
    cdef int number, step
    cdef lanes mirror
    cdef lanes full = no_lanes()
    for number in range(passes):
        draw_sides(grid, &random, number == passes - 1)
        mirror = random_lanes(&random)  # without it, east would always go with south, favouring one diagonal
        sweep(grid, no_lanes(), no_lanes())
        sweep(grid, all_lanes(), mirror)
        sweep(grid, no_lanes(), all_lanes())
        sweep(grid, all_lanes(), ~mirror)
        full = all_lanes()
        for step in range(grid.area):
            full &= grid.cells[step].inside
        if not any_lane(~full):
            break
    return full


cdef inline void draw_sides(Grid *grid, Random *random, bint last_pass) noexcept nogil:
    cdef int index
    cdef Cell *cell
    cdef lanes three_in_four = random_lanes(random)
    three_in_four |= random_lanes(random)
    for index in range(grid.area):
        cell = grid.shuffled[index]
        # Sitting out three passes in eight, a straight cable waits about twice as long as a bend.
        cell.hesitant = no_lanes() if last_pass else three_in_four & random_lanes(random)
        cell.upright = random_lanes(random)
        cell.backward = random_lanes(random)
        three_in_four = cell.upright | cell.backward  # an unrelated cell's bits do as well as new


cdef inline void sweep(Grid *grid, lanes other_axis, lanes other_way) noexcept nogil:
    cdef int step
    for step in range(grid.area):
        reach(grid.shuffled[step], other_axis, other_way)


cdef inline void reach(Cell *cell, lanes other_axis, lanes other_way) noexcept nogil:
    """A cell of the tree with room for a cable takes in one neighbour, if that is still outside."""
    cdef Four cable = around(cell, &cell.cable)
    cdef lanes able = cell.inside & ~three_or_more(cable)
    cdef lanes upright = cell.upright ^ other_axis
    cdef lanes backward = cell.backward ^ other_way
    cdef lanes across = able & ~upright & ~(cell.hesitant & (cable.east | cable.west))
    cdef lanes along = able & upright & ~(cell.hesitant & (cable.north | cable.south))
    cable.east |= take_in(cell.east, across & ~backward)
    cable.west |= take_in(cell.west, across & backward)
    cable.south |= take_in(cell.south, along & ~backward)
    cable.north |= take_in(cell.north, along & backward)
    put_around(cell, &cell.cable, cable)


cdef inline lanes take_in(Cell *neighbour, lanes offer) noexcept nogil:
    cdef lanes taken = offer & ~neighbour.inside
    neighbour.inside |= offer
    return taken


cdef inline void prune(Grid *grid, lanes boards) noexcept nogil:
    """In these lanes, cut off each cell that the proof left open, and all that hangs from it."""
    cdef int step
    cdef Cell *cell
    cdef Four cable
    cdef lanes reached
    cdef lanes news = all_lanes()
    for step in range(grid.area):
        grid.cells[step].inside = no_lanes()
    grid.server.inside = all_lanes()
    while any_lane(news):
        news = no_lanes()
        for step in range(grid.area):
            cell = grid.outward[step]
            cable = around(cell, &cell.cable)
            reached = (all_of(around(cell, &cell.known)) | ~boards) & (
                cable.east & cell.east.inside | cable.west & cell.west.inside
                | cable.north & cell.north.inside | cable.south & cell.south.inside
            )
            news |= reached & ~cell.inside
            cell.inside |= reached
    for step in range(grid.area):
        cell = &grid.cells[step]
        cell.cable.east &= cell.inside & cell.east.inside
        cell.cable.south &= cell.inside & cell.south.inside
