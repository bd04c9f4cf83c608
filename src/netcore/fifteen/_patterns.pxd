# A pattern is where one group's tiles stand, with the other tiles left blank. Its distance is the
# fewest moves of the group's own tiles that bring them home, so distances of disjoint groups add up
# to a lower bound.
#
#     . 3 . .     set     the cells that the group stands on, as a bit mask
#     1 . 2 .     line    its tiles in reading order, here (3 1 2 4)
#     _ 4 . .     order   the line's rank among all lines
#                 site    the set, and the pocket of other cells that the gap is shut in
#
# A table is a row of bits for each site, with a bit for each order. One bit is enough: a move
# changes the distance by exactly one, so bit 1 of the new distance says which way it went.
# (Clausecker and Reinefeld call these zero-aware pattern databases.)

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "bits.h" nogil:
    int lowest_bit(uint64_t word) noexcept
    void prefetch(const void *address) noexcept

cdef enum:
    MAX_CELLS = 16
    MAX_GROUP = 7
    MAX_ORDERS = 5040
    MAX_WORDS = 79  # a bit for each order
    HEAD_BITS = 9  # a line is ranked in two parts: its first three tiles, and the rest
    TAIL_BITS = 12
    POINT = 18  # a shift by up to this many bits either way is a product, shifted down by this many

cdef struct Pattern:
    uint32_t line  # three bits a tile, the first lowest
    uint16_t set
    uint16_t rank  # of the set, among those of its size

cdef struct Hop:  # what happens to a line when one tile goes to another place in it
    uint32_t still, hopper, passed  # masks
    uint64_t hopper_factor, passed_factor

# Its tables are small on purpose: a search has no room to spare in the processor's cache.
cdef struct Index:
    int width, cells
    int tiles  # in the group
    unsigned words  # in a row of the table
    const uint8_t *charts  # [rank][cell]: its tile's place in the line, or else its pocket's number
    const uint16_t *first_site  # [rank]
    uint16_t[256] high_rank, low_rank  # by byte: a set's rank is their sum
    uint16_t[1 << HEAD_BITS] head_order  # and so is a line's order
    uint8_t[1 << TAIL_BITS] tail_order
    Hop[8][8] hops  # [old place][new place]


cdef class Layout:
    cdef Index index
    cdef readonly int sites, orders
    cdef uint8_t[::1] charts
    cdef uint16_t[::1] first_site, site_set, site_pocket
    cdef uint32_t[::1] lines  # by order

    cdef int number_sites(self) except -1
    cdef void number_orders(self) noexcept
    cdef void tabulate_hops(self) noexcept
    cdef Pattern pattern(self, const uint8_t *cells) noexcept nogil


cdef inline size_t rank_of(const Index *index, size_t set) noexcept nogil:
    return <size_t>index.high_rank[set >> 8] + index.low_rank[set & 255]


cdef inline size_t place_of(const Index *index, size_t rank, size_t cell) noexcept nogil:
    return index.charts[rank * MAX_CELLS + cell]


cdef inline size_t site_of(const Index *index, size_t rank, size_t gap) noexcept nogil:
    return index.first_site[rank] + place_of(index, rank, gap)


cdef inline size_t order_of(const Index *index, size_t line) noexcept nogil:
    cdef size_t head = index.head_order[line & (1 << HEAD_BITS) - 1]
    return head + index.tail_order[line >> HEAD_BITS]


cdef inline uint32_t hopped(const Hop *hop, uint32_t line) noexcept nogil:
    return line & hop.still | <uint32_t>(
        (line & hop.hopper) * hop.hopper_factor + (line & hop.passed) * hop.passed_factor >> POINT
    )


cdef inline int beside(const Index *index, int cells) noexcept nogil:
    """The cells that touch any of these."""
    cdef int x, left = 0
    for x in range(index.cells // index.width):
        left |= 1 << x * index.width
    cdef int sideways = (cells & ~left) >> 1 | (cells << 1) & ~left
    return (sideways | cells >> index.width | cells << index.width) & ((1 << index.cells) - 1)


cdef inline Pattern slid(
    const Index *index, Pattern old, size_t source, size_t gap, size_t both
) noexcept nogil:
    """The pattern after its tile on `source` moves into the gap. `both` is those two as a set."""
    cdef size_t set = old.set ^ both, rank = rank_of(index, set)
    cdef const Hop *hop = &index.hops[place_of(index, old.rank, source)][place_of(index, rank, gap)]
    return Pattern(hopped(hop, old.line), <uint16_t>set, <uint16_t>rank)


cdef inline size_t bit_of(const Index *index, Pattern pattern, size_t gap) noexcept nogil:
    """Which bit of a table is the pattern's."""
    return site_of(index, pattern.rank, gap) * index.words * 64 + order_of(index, pattern.line)
