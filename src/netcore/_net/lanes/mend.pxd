"""Changes to the trees that a proof could not finish, at the places where it stopped."""

from netcore._net.lanes.grid cimport MOST_SIDES, Cell, Edge, Grid
from netcore._net.lanes.grow cimport runs_straight_on
from netcore._net.lanes.word cimport (
    Random,
    all_lanes,
    any_lane,
    draw_one_of,
    lanes,
    no_lanes,
    random_lanes,
)


cdef inline void mark_open_cells(Grid *grid, lanes boards, bint only_begun) noexcept nogil:
    """Those with a side that is not known; and, if `only_begun`, one that is."""
    cdef int index, side
    cdef Cell *cell
    cdef lanes settled, begun
    for index in range(grid.count):
        cell = &grid.cells[index]
        settled, begun = all_lanes(), no_lanes() if only_begun else all_lanes()
        for side in range(cell.sides):
            settled &= cell.side[side].edge.known
            begun |= cell.side[side].edge.known
        cell.marked = boards & begun & ~settled


cdef inline void rank_cells(Grid *grid) noexcept nogil:
    """Follow the cables from the root, but not into a marked cell. What is reached is `inside`.

    The sooner a cell is reached, the lower its rank: so each ranks above its parent.
    """
    cdef int index, side
    cdef Cell *cell
    cdef Cell *beside
    cdef lanes reached
    cdef bint news = True
    for index in range(grid.edge_count):
        grid.edges[index].inner_first = no_lanes()
    for index in range(grid.count):
        grid.cells[index].inside = no_lanes() if index else all_lanes()
        grid.due[index] = True
    for side in range(grid.cells[0].sides):
        grid.cells[0].side[side].edge.inner_first = all_lanes()
    while news:
        news = False
        for index in range(1, grid.count):
            if not grid.due[index]:
                continue
            cell, reached, grid.due[index] = &grid.cells[index], no_lanes(), False
            for side in range(cell.sides):
                reached |= cell.side[side].edge.cable & cell.side[side].beside.inside
            reached &= ~(cell.inside | cell.marked)
            if any_lane(reached):
                cell.inside |= reached
                news = True
                for side in range(cell.sides):
                    beside = cell.side[side].beside
                    grid.due[beside - grid.cells] = True
                    if beside < cell:
                        cell.side[side].edge.inner_first |= reached & beside.inside


cdef inline void regraft(Grid *grid, Random *source, int coins) noexcept nogil:
    """Hang some of the cells at and beside the marked ones from another neighbour.

    With a parent of lower rank for every cell but the root, the cables always make a tree. A cable
    that would run straight on must win so many `coins`, which offsets a proof's love of straights.
    """
    cdef int index
    cdef Random random = source[0]  # a copy stays in registers
    for index in range(grid.count - 1, 0, -1):
        if grid.square:
            regraft_cell(&grid.cells[index], 4, True, &random, coins)
        else:
            regraft_cell(&grid.cells[index], grid.cells[index].sides, False, &random, coins)
    source[0] = random


cdef inline void regraft_cell(
    Cell *cell, int sides, bint square, Random *random, int coins
) noexcept nogil:
    cdef int _coin, side
    cdef lanes drawn[MOST_SIDES]
    cdef lanes loose = cell.marked
    cdef lanes hesitant = no_lanes()
    draw_one_of(random, 4 if square else <int>MOST_SIDES, drawn)
    for _coin in range(coins):
        hesitant |= random_lanes(random)
    for side in range(sides):
        loose |= cell.side[side].beside.marked
    if any_lane(loose):
        for side in range(sides):
            drawn[side] &= loose & may_adopt(cell, side, square, hesitant)
        change_parent(cell, sides, drawn)


cdef inline lanes ranks_lower(const Cell *cell, int side) noexcept nogil:
    """Where the neighbour on that side does."""
    cdef lanes inner_first = cell.side[side].edge.inner_first
    return inner_first if cell.side[side].beside < cell else ~inner_first


cdef inline lanes may_adopt(const Cell *cell, int side, bint square, lanes hesitant) noexcept nogil:
    cdef const Edge *edge = cell.side[side].edge
    cdef const Cell *parent = cell.side[side].beside
    if square:
        hesitant &= parent.side[side].edge.cable | cell.side[side ^ 2].edge.cable
    else:
        hesitant &= runs_straight_on(parent, cell.back[side]) | runs_straight_on(cell, side)
    return ranks_lower(cell, side) & ~(edge.cable | edge.blocked | parent.full | hesitant)


cdef inline void change_parent(Cell *cell, int sides, const lanes *towards) noexcept nogil:
    cdef int side
    cdef Edge *edge
    cdef lanes moved = no_lanes()
    for side in range(sides):
        moved |= towards[side]
    for side in range(sides):
        edge = cell.side[side].edge
        edge.cable = edge.cable & ~(moved & ranks_lower(cell, side)) | towards[side]
        cell.side[side].beside.full |= towards[side]  # perhaps; the next proof will count
