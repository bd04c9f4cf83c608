# A pattern is where one group's tiles stand, with the other tiles left blank. Its distance is the
# fewest moves of the group's own tiles that bring them home, so distances of disjoint groups add up
# to a lower bound.
#
#     . 3 . .     set     the cells that the group stands on, as a bit mask
#     1 . 2 .     order   the rank of its tiles in reading order, here (3 1 2 4), among all orders
#     _ 4 . .     site    the set, and the pocket of other cells that the gap is shut in
#
# A table is a row of bits for each site, with a bit for each order. One bit is enough: a move
# changes the distance by exactly one, so bit 1 of the new distance says which way it went.
# (Clausecker and Reinefeld call these zero-aware pattern databases.)

from libc.stdint cimport uint8_t, uint16_t, uint64_t

cdef extern from "bits.h" nogil:
    int lowest_bit(uint64_t word) noexcept
    void prefetch(const void *address) noexcept

cdef enum:
    MAX_CELLS = 16
    MAX_GROUP = 7
    MAX_ORDERS = 5040
    MAX_WORDS = 79  # a bit for each order

cdef struct Pattern:
    uint16_t set
    uint16_t order

cdef struct Index:
    int width, cells
    int tiles  # in the group
    int words  # in a row of the table
    const uint16_t *set_rank  # [set]
    const uint16_t *at  # [set rank][cell]: the site if the gap is there, else the tile's place
    const uint16_t *reorder  # [order][old place][new place]


cdef class Layout:
    cdef Index index
    cdef readonly int sites, orders
    cdef uint16_t[::1] set_rank, at, reorder
    cdef uint16_t[::1] site_set, site_pocket

    cdef int number_sites(self) except -1
    cdef void tabulate_orders(self) noexcept
    cdef Pattern pattern(self, const uint8_t *cells) noexcept nogil


cdef inline int cell_entry(const Index *index, int set, int cell) noexcept nogil:
    return index.at[index.set_rank[set] * MAX_CELLS + cell]


cdef inline int beside(const Index *index, int cells) noexcept nogil:
    """The cells that touch any of these."""
    cdef int x, left = 0
    for x in range(index.cells // index.width):
        left |= 1 << x * index.width
    cdef int sideways = (cells & ~left) >> 1 | (cells << 1) & ~left
    return (sideways | cells >> index.width | cells << index.width) & ((1 << index.cells) - 1)


cdef inline Pattern slid(const Index *index, Pattern old, int source, int gap) noexcept nogil:
    """The pattern after its tile on `source` moves into the gap."""
    cdef Pattern new
    new.set = <uint16_t>(old.set ^ (1 << source | 1 << gap))
    cdef int old_place = cell_entry(index, old.set, source)
    cdef int new_place = cell_entry(index, new.set, gap)
    new.order = index.reorder[(old.order * index.tiles + old_place) * index.tiles + new_place]
    return new


cdef inline int word_of(const Index *index, Pattern pattern, int gap) noexcept nogil:
    """Where in a table the pattern's bit is. Within the word it is bit `order % 64`."""
    return cell_entry(index, pattern.set, gap) * index.words + (pattern.order >> 6)
