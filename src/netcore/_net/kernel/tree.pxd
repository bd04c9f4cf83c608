cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t


@cython.final
cdef class Tree:
    cdef int area
    cdef int server
    cdef int32_t[::1] neighbour  # these two are the solver's
    cdef uint8_t[::1] border
    cdef uint8_t[::1] tiles
    cdef uint8_t[::1] walls  # on both their sides
    cdef uint8_t[::1] way_home  # towards the server
    cdef int32_t[::1] edges  # scratch: a list of 4 * cell + way
    cdef uint8_t[::1] on_path  # scratch for `_hangs_elsewhere`, all 0 between calls

    cdef void grow(self, uint64_t *dice) noexcept nogil
    cdef void build_walls(self, uint64_t *dice, int count) noexcept nogil
    cdef bint regraft_near(self, uint64_t *dice, int cell) noexcept nogil

    cdef bint _declines(self, int cell, int way, uint64_t bits) noexcept nogil
    cdef bint _hangs_elsewhere(self, int cell, int branch) noexcept nogil
    cdef void _mark_path(self, int cell, bint on_path) noexcept nogil
    cdef int _parent(self, int cell) noexcept nogil
    cdef void _flip(self, uint8_t *sides, int cell, int way) noexcept nogil

    cdef inline int beside(self, int cell, int way) noexcept nogil:
        return self.neighbour[4 * cell + way]

    cdef inline int blocked(self, int cell) noexcept nogil:
        return self.border[cell] | self.walls[cell]
