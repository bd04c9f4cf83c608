"""Random trees, grown from the root in every lane at once; then their holes and walls."""

from libc.stdint cimport int32_t, uint64_t

from netcore._net.lanes.grid cimport MOST_SIDES, Cell, Edge, Grid, cables_of, put_cables
from netcore._net.lanes.word cimport (
    Counter,
    Four,
    Random,
    Tally,
    add,
    all_lanes,
    any_lane,
    some_lanes,
    draw_one_of,
    lanes,
    no_lanes,
    no_tally,
    other_than,
    random_lanes,
    reset,
    tallied,
    three_or_more,
)
from netcore._shared.random cimport below, draw

cdef enum:
    SHARE_BITS = 32  # of a wall density


cdef inline void plant(Grid *grid, uint64_t key) noexcept nogil:
    """Leave just the root, and shuffle the order of growth so that no direction is ahead."""
    cdef int index
    for index in range(grid.edge_count):
        grid.edges[index].cable = no_lanes()
    for index in range(grid.count):
        grid.cells[index].inside = no_lanes()
    grid.cells[0].inside = all_lanes()
    shuffle(grid.order, grid.count, key)


cdef inline void shuffle(int32_t *order, int count, uint64_t key) noexcept nogil:
    cdef int index, other
    for index in range(count):
        other = below(draw(&key), index + 1)
        order[index] = order[other]
        order[other] = index


cdef inline Cell *shuffled_cell(const Grid *grid, int step) noexcept nogil:
    return grid.numbered[grid.order[step]]


cdef inline lanes grow(Grid *grid, Random random, int passes) noexcept nogil:
    """Grow for at most so many passes. Gives the lanes whose tree has reached every cell."""
    cdef int number, index
    cdef lanes whole = no_lanes()
    for number in range(passes):
        if grid.square:
            grow_squares(grid, &random, number == passes - 1)
        else:
            grow_polygons(grid, &random)
        whole = all_lanes()
        for index in range(grid.count):
            whole &= grid.cells[index].inside
        if not any_lane(~whole):
            break
    return whole


cdef inline lanes take_in(Cell *neighbour, lanes offer) noexcept nogil:
    cdef lanes taken = offer & ~neighbour.inside
    neighbour.inside |= offer
    return taken


cdef inline void grow_polygons(Grid *grid, Random *random) noexcept nogil:
    """In each sweep, a cell of the tree with room for a cable offers one on a random side."""
    cdef int _sweep, step, side
    cdef Cell *cell
    cdef lanes able, hesitant, offer
    cdef lanes drawn[MOST_SIDES]
    for _sweep in range(MOST_SIDES):
        for step in range(grid.count):
            cell = shuffled_cell(grid, step)
            draw_one_of(random, MOST_SIDES, drawn)
            hesitant = random_lanes(random)
            if any_lane(cell.inside):
                able = cell.inside & ~is_full(cell)
                for side in range(cell.sides):
                    offer = able & drawn[side] & ~(hesitant & runs_straight_on(cell, side))
                    cell.side[side].edge.cable |= take_in(cell.side[side].beside, offer)


cdef inline lanes is_full(const Cell *cell) noexcept nogil:
    """A cable on every side makes a tile that cannot turn. But triangles must branch somehow."""
    cdef int side
    cdef Tally gaps = no_tally()
    for side in range(cell.sides):
        gaps = tallied(gaps, ~cell.side[side].edge.cable)
    return ~gaps.one if cell.sides == 3 else ~gaps.two


cdef inline lanes runs_straight_on(const Cell *cell, int side) noexcept nogil:
    """Where a cable on that side would. It is taken half as readily."""
    cdef int half = cell.sides >> 1
    if cell.sides & 1:
        return no_lanes()
    return cell.side[side + half if side < half else side - half].edge.cable


cdef inline void grow_squares(Grid *grid, Random *random, bint last_pass) noexcept nogil:
    """Each cell tries its four sides, one a sweep, from a random one.

    That takes a third of the sweeps that it takes to draw a side for each.
    """
    cdef int growing = draw_sides(grid, random, last_pass)
    cdef lanes mirror = random_lanes(random)  # or else east would always go with south
    sweep_squares(grid.growing, growing, no_lanes(), no_lanes())
    sweep_squares(grid.growing, growing, all_lanes(), mirror)
    sweep_squares(grid.growing, growing, no_lanes(), all_lanes())
    sweep_squares(grid.growing, growing, all_lanes(), ~mirror)


cdef inline int draw_sides(Grid *grid, Random *source, bint last_pass) noexcept nogil:
    """Also lists the cells that have a neighbour left to take in, and gives their number."""
    cdef int step
    cdef int growing = 0
    cdef Cell *cell
    cdef Random random = source[0]  # a copy stays in registers
    cdef lanes three_in_four = random_lanes(&random)
    three_in_four |= random_lanes(&random)
    for step in range(grid.count):
        cell = grid.growing[growing] = shuffled_cell(grid, step)
        growing += any_lane(~(
            cell.side[0].beside.inside & cell.side[1].beside.inside
            & cell.side[2].beside.inside & cell.side[3].beside.inside
        ))
        # Sitting out three passes in eight, a straight cable waits about twice as long as a bend.
        cell.hesitant = no_lanes() if last_pass else three_in_four & random_lanes(&random)
        cell.upright = random_lanes(&random)
        cell.backward = random_lanes(&random)
        three_in_four = cell.upright | cell.backward  # an unrelated cell's bits do as well as new
    source[0] = random
    return growing


cdef inline void sweep_squares(
    Cell **cells, int count, lanes other_axis, lanes other_way
) noexcept nogil:
    cdef int step
    cdef Cell *cell
    cdef Four cable
    cdef lanes able, upright, backward, across, along
    for step in range(count):
        cell = cells[step]
        cable = cables_of(cell)
        able = cell.inside & ~three_or_more(cable)
        upright = cell.upright ^ other_axis
        backward = cell.backward ^ other_way
        across = able & ~upright & ~(cell.hesitant & (cable.east | cable.west))
        along = able & upright & ~(cell.hesitant & (cable.north | cable.south))
        cable.east |= take_in(cell.side[0].beside, across & ~backward)
        cable.north |= take_in(cell.side[1].beside, along & backward)
        cable.west |= take_in(cell.side[2].beside, across & backward)
        cable.south |= take_in(cell.side[3].beside, along & ~backward)
        put_cables(cell, cable)


cdef inline void unblock(Grid *grid) noexcept nogil:
    cdef int index
    for index in range(grid.edge_count):
        grid.edges[index].blocked = no_lanes()


cdef inline void make_holes(Grid *grid, Random random, lanes boards, int holes) noexcept nogil:
    """Take away so many random ends, one by one, so that the rest always hangs together."""
    cdef int step, side
    cdef Cell *cell
    cdef Tally cables
    cdef Counter made
    cdef lanes taken
    # A few sweeps for the first holes, or else the start of the order would get them all.
    cdef int in_64 = min(1 + 64 * holes // grid.count, 16)
    reset(&made, 0, holes)
    while any_lane(boards):
        for step in range(grid.count):
            cell = shuffled_cell(grid, step)
            cables = no_tally()
            for side in range(cell.sides):
                cables = tallied(cables, cell.side[side].edge.cable)
            taken = boards & cables.one & ~cables.two & some_lanes(&random, in_64)
            if cell != grid.cells and any_lane(taken):
                cell.inside &= ~taken
                for side in range(cell.sides):
                    cell.side[side].edge.cable &= ~taken
                    cell.side[side].edge.blocked |= taken
                add(&made, taken, no_lanes())
                boards &= other_than(&made, holes)


cdef inline void build_walls(Grid *grid, uint64_t key, uint64_t share) noexcept nogil:
    """On exactly that share, out of 2 ** SHARE_BITS, of the edges between tiles with no cable.

    Along a shuffled order, each such edge adds the share to its lane's sum, which starts at a half.
    It gets a wall if the sum carries over.
    """
    cdef int step, bit
    cdef Edge *edge
    cdef lanes spare, carry, term, before
    cdef lanes total[SHARE_BITS]
    for bit in range(SHARE_BITS):
        total[bit] = all_lanes() if bit == SHARE_BITS - 1 else no_lanes()
    shuffle(grid.order, grid.edge_count, key)
    for step in range(grid.edge_count):
        edge = &grid.edges[grid.order[step]]
        carry = spare = ~(edge.cable | edge.blocked)  # the carry adds the 1 left out below
        for bit in range(SHARE_BITS):
            term, before = spare if (share - 1) >> bit & 1 else no_lanes(), total[bit]
            total[bit] = before ^ term ^ carry
            carry = before & term | carry & (before | term)
        edge.blocked |= carry
