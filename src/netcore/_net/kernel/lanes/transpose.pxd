"""Between lanes and packed bytes.

A board's record is a byte a tile, then a trailer of three bytes: par (two) and grade. In
`Grid.planes`, bit b of byte n of every lane's record is the word at 8 * n + b. Transposing each
square of 64 words by 64 lanes puts eight bytes of one record side by side, and the other way round.
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from netcore._net.kernel.lanes.grid cimport Grid, plane_count
from netcore._net.kernel.lanes.word cimport (
    Four,
    four,
    get_strand,
    in_each_strand,
    lanes,
    no_lanes,
    set_strand,
)

cdef enum:
    PAR_BITS = 12  # enough for twice the largest area that lanes are used for


cdef inline void transpose(Grid *grid) noexcept nogil:
    cdef int square, index
    for square in range(0, plane_count(grid.area), 64):
        for index in range(8):
            transpose_eight(
                &grid.planes[square + 8 * index], 1,
                0x5555555555555555ULL, 0x3333333333333333ULL, 0x0F0F0F0F0F0F0F0FULL,
            )
        for index in range(8):
            transpose_eight(
                &grid.planes[square + index], 8,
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


cdef inline Four get_nibble(const Grid *grid, int cell, int half) noexcept nogil:
    cdef const lanes *bits = &grid.planes[8 * cell + 4 * half]
    return four(east=bits[0], north=bits[1], west=bits[2], south=bits[3])


cdef inline void put_nibble(Grid *grid, int cell, int half, Four sides) noexcept nogil:
    cdef lanes *bits = &grid.planes[8 * cell + 4 * half]
    bits[0] = sides.east
    bits[1] = sides.north
    bits[2] = sides.west
    bits[3] = sides.south


cdef struct Counter:  # a number for each lane, lowest bit first
    lanes bits[PAR_BITS]


cdef inline void reset(Counter *counter) noexcept nogil:
    cdef int bit
    for bit in range(PAR_BITS):
        counter.bits[bit] = no_lanes()


cdef inline void add(Counter *counter, lanes one, lanes two) noexcept nogil:
    """No lane may be in both."""
    cdef int bit
    cdef lanes carry = counter.bits[0] & one | two
    counter.bits[0] ^= one
    for bit in range(1, PAR_BITS):
        counter.bits[bit] ^= carry
        carry &= ~counter.bits[bit]


cdef inline lanes put_trailer(Grid *grid, Counter *par, lanes medium, lanes hard) noexcept nogil:
    """Gives the lanes whose par is not 0."""
    cdef int bit
    cdef lanes *trailer = &grid.planes[8 * grid.area]
    cdef lanes unsolved = no_lanes()
    for bit in range(24):
        trailer[bit] = no_lanes()
    for bit in range(PAR_BITS):
        trailer[bit] = par.bits[bit]
        unsolved |= par.bits[bit]
    trailer[16] = medium
    trailer[17] = hard
    return unsolved


cdef inline uint8_t record_byte(const Grid *grid, int strand, int lane, int index) noexcept nogil:
    return <uint8_t>(get_strand(&grid.planes[index // 8 * 64 + lane], strand) >> index % 8 * 8)


cdef inline void read_cells(const Grid *grid, int strand, int lane, uint8_t *cells) noexcept nogil:
    cdef int index
    cdef int area = grid.area
    cdef uint64_t eight
    cdef const lanes *word = &grid.planes[lane]
    for index in range(area >> 3):
        eight = get_strand(&word[64 * index], strand)
        memcpy(&cells[8 * index], &eight, 8)
    for index in range(area & ~7, area):
        cells[index] = record_byte(grid, strand, lane, index)


cdef inline void read_record(
    const Grid *grid, int strand, int lane, uint8_t *cells, int32_t *par, uint8_t *grade
) noexcept nogil:
    cdef int area = grid.area
    read_cells(grid, strand, lane, cells)
    par[0] = record_byte(grid, strand, lane, area) | record_byte(grid, strand, lane, area + 1) << 8
    grade[0] = record_byte(grid, strand, lane, area + 2)


cdef inline void write_record(
    Grid *grid, int strand, int lane, const uint8_t *tiles, const uint8_t *walls
) noexcept nogil:
    """The tiles in the low halves of the bytes, and the walls, if any, in the high halves."""
    cdef int index
    cdef uint64_t eight
    for index in range(0, grid.area, 8):
        eight = low_halves(&tiles[index], grid.area - index)
        if walls != NULL:
            eight |= low_halves(&walls[index], grid.area - index) << 4
        set_strand(&grid.planes[8 * index + lane], strand, eight)


cdef inline uint64_t low_halves(const uint8_t *source, int available) noexcept nogil:
    cdef int index
    cdef uint64_t eight = 0
    if available >= 8:
        memcpy(&eight, source, 8)
    else:
        for index in range(available):
            eight |= <uint64_t>source[index] << 8 * index
    return eight & 0x0F0F0F0F0F0F0F0FULL
