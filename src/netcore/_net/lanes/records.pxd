"""Between lanes and packed bytes.

A board's record is its cells as a Batch has them, then perhaps its walls, then par (three bytes)
and grade. In `planes`, bit b of byte n of every lane's record is the word at 8 * n + b. Transposing
each square of 64 words by 64 lanes puts eight bytes of one record side by side, and back again.
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from netcore._net.lanes.grid cimport MOST_SIDES, Cell, Grid, allocate, cables_of, outside
from netcore._net.lanes.word cimport (
    COUNTER_BITS,
    Counter,
    Four,
    Random,
    add,
    all_lanes,
    choose,
    draw_one_of,
    four,
    get_strand,
    in_each_strand,
    lanes,
    no_lanes,
    quarter_turn,
    random_lanes,
    reset,
    set_strand,
)

cdef enum:
    SLACK = 8  # bytes past a board's end that reading it may overwrite
    DRAWS = 10  # of a step for a triangle or a hexagon: one lane in a million draws none

cdef struct Records:
    lanes *planes
    int cell_bytes
    int walls_at  # in eights of bytes
    int length  # likewise


cdef inline Records make_records(list memory, const Grid *grid, bint walled) except *:
    cdef Records records
    records.cell_bytes = grid.area if grid.square else 2 * grid.area
    records.walls_at = (records.cell_bytes + 7) // 8
    cdef int used = 8 * records.walls_at + grid.area if walled else records.cell_bytes
    records.length = (used + 4 + 7) // 8
    records.planes = <lanes *>allocate(memory, 64 * records.length * sizeof(lanes))
    return records


cdef inline void transpose(Records *records) noexcept nogil:
    cdef int square, index
    for square in range(0, 64 * records.length, 64):
        for index in range(8):
            transpose_eight(
                &records.planes[square + 8 * index], 1,
                0x5555555555555555ULL, 0x3333333333333333ULL, 0x0F0F0F0F0F0F0F0FULL,
            )
        for index in range(8):
            transpose_eight(
                &records.planes[square + index], 8,
                0x00FF00FF00FF00FFULL, 0x0000FFFF0000FFFFULL, 0x00000000FFFFFFFFULL,
            )


cdef inline void transpose_eight(
    lanes *planes, int step, uint64_t ones, uint64_t twos, uint64_t fours
) noexcept nogil:
    """Eight words `step` apart, as squares of 8 by 8 pieces of `step` bits. Fits the registers."""
    cdef int index
    cdef lanes[8] words
    for index in range(8):
        words[index] = planes[index * step]
    for index in range(4):
        trade(&words[2 * index], &words[2 * index + 1], step, ones)
    for index in range(4):
        trade(&words[index + (index & 2)], &words[index + (index & 2) + 2], 2 * step, twos)
    for index in range(4):
        trade(&words[index], &words[index + 4], 4 * step, fours)
    for index in range(8):
        planes[index * step] = words[index]


cdef inline void trade(lanes *one, lanes *other, int shift, uint64_t mask) noexcept nogil:
    cdef lanes moved = (one[0] >> shift ^ other[0]) & in_each_strand(mask)
    one[0] ^= moved << shift
    other[0] ^= moved


# From lanes into planes.

cdef inline void clear(Records *records, const Grid *grid) noexcept nogil:
    """Only where the cells will not fill every plane."""
    if not grid.square or grid.count < grid.area or records.length > records.walls_at + 1:
        memset(records.planes, 0, 64 * records.length * sizeof(lanes))


cdef inline Four get_square(const Records *records, const Cell *cell, int half) noexcept nogil:
    cdef const lanes *bits = &records.planes[8 * cell.number + 4 * half]
    return four(east=bits[0], north=bits[1], west=bits[2], south=bits[3])


cdef inline void put_square(
    Records *records, const Cell *cell, int half, Four sides
) noexcept nogil:
    cdef lanes *bits = &records.planes[8 * cell.number + 4 * half]
    bits[0] = sides.east
    bits[1] = sides.north
    bits[2] = sides.west
    bits[3] = sides.south


cdef inline void put_side(
    Records *records, bint square, const Cell *cell, int side, lanes low, lanes high
) noexcept nogil:
    cdef int half = 4 if square else 8
    cdef lanes *bits = &records.planes[2 * half * cell.number + cell.way[side]]
    bits[0] = low
    bits[half] = high


cdef inline void put_unsolved_part(Records *records, Grid *grid) noexcept nogil:
    """As solution and known sides: a smaller puzzle that needs the same reasoning.

    A branch that is a known dead end shrinks to a single computer, and holes take its place.
    """
    clear(records, grid)
    if grid.square:
        put_live_branches(records, grid, True)
    else:
        put_live_branches(records, grid, False)


cdef inline void put_live_branches(Records *records, Grid *grid, bint square) noexcept nogil:
    cdef int index, side
    cdef Cell *cell
    cdef lanes live
    for index in range(grid.count):
        cell, live = &grid.cells[index], no_lanes()
        for side in range(4 if square else cell.sides):
            live |= cell.side[side].edge.live
        cell.marked = live
    for index in range(grid.count):
        cell = &grid.cells[index]
        for side in range(4 if square else cell.sides):
            live = cell.side[side].edge.cable & (cell.marked | cell.side[side].beside.marked)
            put_side(records, square, cell, side, live, cell.side[side].edge.known)


cdef inline void put_turned_tiles(
    Records *records, const Grid *grid, Random random, Counter *par
) noexcept nogil:
    """Each tile at random, beside its solution."""
    cdef int index
    clear(records, grid)
    reset(par, 0, grid.count * (2 if grid.square else MOST_SIDES // 2))
    if grid.square:
        for index in range(grid.count):
            turn_square(records, grid.numbered[index], &random, par)
    else:
        for index in range(grid.count):
            turn_polygon(records, grid.numbered[index], &random, par)


cdef inline void turn_square(
    Records *records, const Cell *cell, Random *random, Counter *par
) noexcept nogil:
    cdef Four cable = cables_of(cell)
    cdef lanes quarter = random_lanes(random) & cell.inside
    cdef lanes half = random_lanes(random) & cell.inside
    cdef Four tile = choose_square(quarter, quarter_turn(cable), cable)
    put_square(records, cell, 0, choose_square(half, quarter_turn(quarter_turn(tile)), tile))
    put_square(records, cell, 1, cable)
    add(par, quarter, half & ~quarter & ~cell.straight)


cdef inline Four choose_square(lanes condition, Four chosen, Four otherwise) noexcept nogil:
    return four(
        east=choose(condition, chosen.east, otherwise.east),
        north=choose(condition, chosen.north, otherwise.north),
        west=choose(condition, chosen.west, otherwise.west),
        south=choose(condition, chosen.south, otherwise.south),
    )


cdef inline void turn_polygon(
    Records *records, const Cell *cell, Random *random, Counter *par
) noexcept nogil:
    cdef int side, steps
    cdef int sides = cell.sides
    cdef lanes cable[2 * MOST_SIDES]  # twice round, so that a position is a slice
    cdef lanes tile[MOST_SIDES]
    cdef lanes drawn[MOST_SIDES]
    cdef lanes one_way, other_way
    cdef lanes further = all_lanes()
    draw_steps(random, sides, drawn)
    for side in range(sides):
        cable[side] = cable[sides + side] = cell.side[side].edge.cable
    for side in range(sides):
        tile[side] = no_lanes()
        for steps in range(sides):
            tile[side] |= drawn[steps] & cable[steps + side]
        put_side(records, False, cell, side, tile[side], cable[side])
    for steps in range(sides // 2):
        one_way = other_way = no_lanes()
        for side in range(sides):
            one_way |= tile[side] ^ cable[side + steps]
            other_way |= tile[side] ^ cable[side + sides - steps]
        further &= one_way & other_way
        add(par, further, no_lanes())


cdef inline void draw_steps(Random *random, int sides, lanes *drawn) noexcept nogil:
    """Deal the lanes out evenly among so many words, drawing again for those that fall beyond."""
    cdef int _draw, steps
    cdef lanes again[MOST_SIDES]
    cdef lanes left = all_lanes()
    for steps in range(sides):
        drawn[steps] = no_lanes()
    for _draw in range(DRAWS if sides % 3 == 0 else 1):
        if sides > 4:
            draw_one_of(random, 8, again)
        else:
            draw_one_of(random, 4, again)
        for steps in range(sides):
            drawn[steps] |= left & again[steps]
            left &= ~again[steps]
    drawn[0] |= left


cdef inline void put_walls(Records *records, const Grid *grid) noexcept nogil:
    """Those on the east and south of each square, as in a game ID."""
    cdef int index, side
    cdef const Cell *cell
    for index in range(grid.count):
        cell = &grid.cells[index]
        for side in range(0, 4, 3):  # east and south
            if cell.side[side].beside != outside(grid):
                records.planes[64 * records.walls_at + 8 * cell.number + side] = (
                    cell.side[side].edge.blocked & cell.inside & cell.side[side].beside.inside
                )


cdef inline void put_verdicts(
    Records *records, const Counter *par, lanes medium, lanes hard
) noexcept nogil:
    cdef int bit
    cdef lanes *trailer = &records.planes[64 * records.length - 32]
    for bit in range(32):
        trailer[bit] = par.bits[bit] if bit < COUNTER_BITS else no_lanes()
    trailer[COUNTER_BITS] = medium
    trailer[COUNTER_BITS + 1] = hard


# Between transposed planes and bytes.

cdef inline void read_bytes(
    const lanes *planes, int strand, int lane, uint8_t *target, int count
) noexcept nogil:
    """In whole eights: hence SLACK."""
    cdef int index
    cdef uint64_t eight
    for index in range(0, count, 8):
        eight = get_strand(&planes[8 * index + lane], strand)
        memcpy(&target[index], &eight, 8)


cdef inline void read_verdict(
    const Records *records, int strand, int lane, int32_t *par, uint8_t *grade
) noexcept nogil:
    cdef uint64_t last = get_strand(&records.planes[64 * (records.length - 1) + lane], strand)
    par[0] = <int32_t>(last >> 32 & 0xFFFFFF)
    grade[0] = <uint8_t>(last >> 56)


cdef inline void write_squares(
    Records *records, int strand, int lane, const uint8_t *tiles, const uint8_t *walls
) noexcept nogil:
    """The tiles in the low halves of the bytes, and the walls, if any, in the high halves."""
    cdef int index
    cdef uint64_t eight
    for index in range(0, records.cell_bytes, 8):
        eight = low_halves(&tiles[index], records.cell_bytes - index)
        if walls != NULL:
            eight |= low_halves(&walls[index], records.cell_bytes - index) << 4
        set_strand(&records.planes[8 * index + lane], strand, eight)


cdef inline uint64_t low_halves(const uint8_t *source, int available) noexcept nogil:
    cdef int index
    cdef uint64_t eight = 0
    if available >= 8:
        memcpy(&eight, source, 8)
    else:
        for index in range(available):
            eight |= <uint64_t>source[index] << 8 * index
    return eight & 0x0F0F0F0F0F0F0F0FULL
