"""Who borders whom, and how tiles turn, on any tiling: all that a scalar kernel knows of a grid.

    kind     a cell's place in its unit
    way      the number of a side's bit; a cell need not have a side every way
    end      one cell's view of a side: cell << 3 | way
    piece    a tile however it is turned, in one kind of cell
    Options  a set of a piece's positions: bit i for the i-th smallest tile value

A bounded board is a torus with a border along its seams, so every side leads to a cell.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t

ctypedef uint16_t Options  # eight bits would do, but a store of a byte may alias anything in C
ctypedef uint16_t Agreement  # the cables that all options have | the gaps that they all have << 8

cdef enum:
    MOST_KINDS = 8
    MOST_WAYS = 8
    MOST_PIECES = 64
    FINE = 256  # a Point's units to the side of a square

cdef struct Point:  # whole numbers, so that every machine finds the same cell nearest
    int32_t x
    int32_t y


@cython.final
cdef class Pieces:
    # By kind.
    cdef uint8_t sides[MOST_KINDS]
    cdef uint8_t side_count[MOST_KINDS]
    cdef uint8_t forward[MOST_KINDS]  # of each side's two ends, just one is forward
    cdef uint8_t forward_ways[MOST_KINDS][MOST_WAYS]  # the same, as a list
    cdef uint8_t forward_count[MOST_KINDS]
    cdef uint8_t straight_on[MOST_KINDS][MOST_WAYS]  # the opposite side's bit; 0 in a triangle
    cdef uint8_t corner[MOST_KINDS][MOST_WAYS]  # the angle, in degrees, at which a side starts
    # By kind and tile. Bits that are no sides are ignored.
    cdef uint8_t stepped[MOST_KINDS][256]  # the tile after one step anticlockwise
    cdef uint8_t turned[MOST_KINDS][MOST_WAYS][256]  # and after any number
    cdef uint8_t piece[MOST_KINDS][256]
    cdef uint8_t alone[MOST_KINDS][256]  # the Options with just that position
    cdef uint8_t phase[MOST_KINDS][256]  # steps anticlockwise from the piece's first position
    # By piece.
    cdef uint8_t positions[MOST_PIECES]  # how many
    cdef uint8_t cables[MOST_PIECES]  # how many
    cdef uint8_t having[MOST_PIECES][256]  # the Options with a cable on all of these sides
    cdef uint8_t lacking[MOST_PIECES][256]  # and on none of them
    cdef Agreement agreed[MOST_PIECES][256]  # by Options; a way with no side is a gap
    # The side rule: two bits a way, cable | gap << 1, and the Options that can face them.
    cdef uint16_t shown[MOST_PIECES][256]
    cdef uint8_t matching[MOST_WAYS][4][MOST_PIECES]

    cdef void _add_piece(self, int piece, int kind, int first) noexcept

    cdef inline Options fitting(self, int piece, int cables, int gaps) noexcept nogil:
        return self.having[piece][cables] & self.lacking[piece][gaps]

    cdef inline int steps_between(self, int kind, int tile, int goal) noexcept nogil:
        """The fewest, in either direction."""
        cdef int steps = self.phase[kind][goal] - self.phase[kind][tile]
        steps = max(steps, -steps)
        return min(steps, self.positions[self.piece[kind][tile]] - steps)


@cython.final
cdef class Graph:
    cdef readonly object tiling
    cdef readonly int width, height  # in units
    cdef readonly bint wrap
    cdef readonly int area  # in cells
    cdef readonly int ways  # 4, 6 or 8: no side's way is as high
    cdef readonly bint wide  # a tile and its solution take two bytes, not one
    cdef readonly int32_t[::1] across  # at cell * ways + way: that side's other end
    cdef readonly uint8_t[::1] kind
    cdef readonly uint8_t[::1] border  # the sides of each cell that face off a bounded board
    cdef Pieces pieces
    cdef Point span  # of the rows and columns: how far a wrapping board goes before it repeats

    cdef int kinds, kind_stride, unit_stride
    cdef int slide
    cdef bint leans
    cdef int odd_indent[MOST_KINDS]
    cdef Point pitch  # half a column, and a row
    cdef Point offset[MOST_KINDS]

    cpdef int find(self, int row, int half_column, int kind) noexcept nogil
    cdef Point place(self, int cell) noexcept nogil
    cdef Point centre(self, int cell) noexcept nogil
    cdef int nearest_middle(self, const uint8_t *tiles) noexcept nogil
    cdef void wall_off(self, uint8_t *blocked, const uint8_t *walls) noexcept nogil
    cdef void unpack(self, const uint8_t *cells, uint8_t *tiles, bint solution) noexcept nogil
    cdef int pack(self, uint8_t *cells, const uint8_t *tiles, const uint8_t *solved) noexcept nogil
    cdef int _indent(self, int row, int kind) noexcept nogil

    cdef inline int beside(self, int cell, int way) noexcept nogil:
        return self.across[cell * self.ways + way] >> 3

    cdef inline int way_back(self, int cell, int way) noexcept nogil:
        return self.across[cell * self.ways + way] & 7

    cdef inline int sides(self, int cell) noexcept nogil:
        return self.pieces.sides[self.kind[cell]]


cdef inline int bit_count(int bits) noexcept nogil:
    """Of a byte: a tile's cables, or the positions in a set of options."""
    cdef unsigned int spread = <unsigned int>(bits & 255) * 0x08040201U >> 3 & 0x11111111U
    return spread * 0x11111111U >> 28  # with a bit to each hex digit, a product sums them


cdef inline int lowest_way(int sides) noexcept nogil:
    """Of a byte: 0x1D has each run of three bits once, so its shifts tell the powers of 2 apart."""
    return 0x34572610 >> ((sides & -sides) * 0x1D >> 3 & 28) & 7


cdef inline bint several(int bits) noexcept nogil:
    return bits & (bits - 1) != 0


cdef inline int certain_cables(Agreement agreement) noexcept nogil:
    return agreement & 255


cdef inline int undecided_sides(Agreement agreement) noexcept nogil:
    return ~(agreement | agreement >> 8) & 255
