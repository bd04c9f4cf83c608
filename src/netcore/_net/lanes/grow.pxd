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
    choose,
    draw_one_of,
    lanes,
    no_lanes,
    no_tally,
    other_than,
    random_lanes,
    reset,
    some_lanes,
    tallied,
    three_or_more,
    two_or_more,
)
from netcore._shared.random cimport below, draw

cdef enum:
    SHARE_BITS = 32  # of a wall density


cdef struct Growth:
    Random random
    lanes cornered  # where no end can grow, so that only a branch can
    uint64_t shared  # a scalar stream, which the strands of a cohort have in common
    int branching  # the lanes in 64 in which a cell that is no end offers a cable, at each visit
    int count  # of the cells in `Grid.growing`
    int passes  # so far


cdef inline Growth plant(Grid *grid, uint64_t key, Random random, int branching) noexcept nogil:
    """Leave just the root, and shuffle the order of growth so that no direction is ahead."""
    cdef int index
    cdef Cell *cell
    cdef Growth growth
    for index in range(grid.edge_count):
        grid.edges[index].cable = grid.edges[index].blocked = no_lanes()
    shuffle(grid.order, grid.count, key)
    for index in range(grid.count):
        cell = grid.growing[index] = shuffled_cell(grid, index)
        cell.inside = no_lanes()
        if grid.square:
            cell.eastward = random_lanes(&random)
            cell.northward = random_lanes(&random)
            cell.hesitant = random_lanes(&random)
    grid.cells[0].inside = all_lanes()
    growth.random, growth.shared, growth.branching = random, ~key, branching
    growth.count, growth.passes = grid.count, 0
    growth.cornered = no_lanes()
    return growth


cdef inline void shuffle(int32_t *order, int count, uint64_t key) noexcept nogil:
    cdef int index, other
    for index in range(count):
        other = below(draw(&key), index + 1)
        order[index] = order[other]
        order[other] = index


cdef inline Cell *shuffled_cell(const Grid *grid, int step) noexcept nogil:
    return grid.numbered[grid.order[step]]


cdef inline void grow(Grid *grid, Growth *growth) noexcept nogil:
    """One pass, in which each cell of a tree tries about all of its sides."""
    cdef lanes swap = all_lanes() if growth.passes & 1 else no_lanes()
    if not grid.square:
        grow_polygons(grid, growth)
        survey_polygons(grid, growth)
    else:
        sweep_squares(grid.growing, 1, no_lanes(), swap, growth)
        sweep_squares(grid.growing + growth.count - 1, -1, all_lanes(), swap, growth)
        if 2 * growth.passes >= grid.radius:  # before that, it would drop very few
            drop_grown_cells(grid, growth)
    growth.passes += 1


cdef inline void survey_polygons(const Grid *grid, Growth *growth) noexcept nogil:
    """Note the lanes in which no end can grow, and stop once no tile can in any lane."""
    cdef int index, side
    cdef const Cell *cell
    cdef lanes surrounded, able
    cdef lanes growing = no_lanes(), ends_growing = no_lanes()
    for index in range(grid.count):
        cell, surrounded = &grid.cells[index], all_lanes()
        for side in range(cell.sides):
            surrounded &= cell.side[side].beside.inside
        able = cell.inside & ~surrounded
        if any_lane(able):
            growing |= able & ~is_full(cell)
            ends_growing |= able & is_end(cell)
    growth.cornered = ~ends_growing
    if not any_lane(growing):
        growth.count = 0


cdef inline void drop_grown_cells(Grid *grid, Growth *growth) noexcept nogil:
    """Keep on the list only the squares that have a neighbour left to take in, in any lane."""
    cdef int step, side, kept = 0
    cdef Cell *cell
    cdef lanes surrounded
    for step in range(growth.count):
        cell = grid.growing[kept] = grid.growing[step]
        surrounded = all_lanes()
        for side in range(4):
            surrounded &= cell.side[side].beside.inside
        kept += any_lane(~surrounded)
    growth.count = kept


cdef inline lanes whole_trees(const Grid *grid) noexcept nogil:
    """The lanes whose tree has reached every cell."""
    cdef int index
    cdef lanes whole = all_lanes()
    for index in range(grid.count):
        whole &= grid.cells[index].inside
    return whole


cdef inline lanes may_branch(lanes some, uint64_t salt, const Cell *cell) noexcept nogil:
    """Those lanes, rotated for each cell: that is far cheaper than to draw them anew."""
    cdef int places = <uint64_t>cell.salt * salt >> 58
    return some << places | some >> 1 >> 63 - places


cdef inline lanes take_in(Cell *neighbour, lanes offer) noexcept nogil:
    cdef lanes taken = offer & ~neighbour.inside
    neighbour.inside |= offer
    return taken


cdef inline void grow_polygons(Grid *grid, Growth *growth) noexcept nogil:
    """In each sweep, a cell of the tree with room for a cable offers one on a random side.

    A cornered tree branches more readily with each pass, or a winding one would wait long for its
    last few cells.
    """
    cdef int _sweep, step, side
    cdef Cell *cell
    cdef uint64_t salt
    cdef lanes able, hesitant, some, more, branches, offer
    cdef lanes drawn[MOST_SIDES]
    cdef Random random = growth.random  # a copy stays in registers
    for _sweep in range(MOST_SIDES):
        some, salt = some_lanes(&random, growth.branching), draw(&growth.shared)
        more = some_lanes(&random, 2 * growth.passes)
        # Every cell draws its bits, since the list of growing cells depends on the word's width.
        for step in range(grid.count):
            cell = shuffled_cell(grid, step)
            draw_one_of(&random, MOST_SIDES, drawn)
            hesitant = random_lanes(&random)
            if any_lane(cell.inside):
                able = cell.inside & ~is_full(cell)
                if growth.branching < 64:
                    branches = growth.cornered & may_branch(more, salt, cell)
                    able &= is_end(cell) | branches | may_branch(some, salt, cell)
                for side in range(cell.sides):
                    offer = able & drawn[side] & ~(hesitant & runs_straight_on(cell, side))
                    cell.side[side].edge.cable |= take_in(cell.side[side].beside, offer)
    growth.random = random


cdef inline lanes is_end(const Cell *cell) noexcept nogil:
    cdef int side
    cdef Tally cables = no_tally()
    for side in range(cell.sides):
        cables = tallied(cables, cell.side[side].edge.cable)
    return ~cables.two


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


cdef inline void sweep_squares(
    Cell **cells, int stride, lanes other_way, lanes swap, Growth *growth
) noexcept nogil:
    """Each square offers a cable across and one along. The next sweep tries the other two sides.

    Straight cables go across in one pass and along in the next, so they wait longer than bends,
    and a corner never takes two more cables at once. The sweeps of a pass run in opposite
    directions, or else all lanes would favour the cables that the shared order favours. Where a
    square may not branch, only an end grows, and by just one of its two offers.
    """
    cdef int _step
    cdef Cell *cell
    cdef Four cable
    cdef lanes able, eastward, northward, hesitant, across, along, branches, upright
    cdef lanes some = some_lanes(&growth.random, growth.branching)
    cdef lanes coin = random_lanes(&growth.random)
    cdef uint64_t salt = draw(&growth.shared)
    for _step in range(growth.count):
        cell = cells[0]
        cells += stride
        cable = cables_of(cell)
        branches = may_branch(some, salt, cell)
        able = cell.inside & ~three_or_more(cable) & (branches | ~two_or_more(cable))
        eastward, northward = cell.eastward ^ other_way, cell.northward ^ other_way
        hesitant, upright = cell.hesitant ^ swap, eastward ^ northward ^ coin
        across = ~(hesitant & (cable.east | cable.west | cable.north & cable.south))
        along = ~(~hesitant & (cable.north | cable.south | cable.east & cable.west))
        across = able & choose(branches, across, ~upright)
        along = able & choose(branches, along, upright)
        cable.east |= take_in(cell.side[0].beside, across & eastward)
        cable.north |= take_in(cell.side[1].beside, along & northward)
        cable.west |= take_in(cell.side[2].beside, across & ~eastward)
        cable.south |= take_in(cell.side[3].beside, along & ~northward)
        put_cables(cell, cable)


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
