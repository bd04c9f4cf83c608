cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from netcore._net.model.neighbours cimport MOST_KINDS, Graph, Pieces


@cython.final
cdef class Tree:
    cdef Graph graph
    cdef Pieces pieces
    cdef int root
    cdef int room  # the cells of the shape
    cdef int count  # the tiles: `room` less the random holes
    cdef double wall_density
    cdef int branching  # the cables, in BRANCHING_UNITS, that grow from a random cell
    cdef bint may_shut_out  # never in a rectangle of squares: tees all round would make a loop
    cdef uint8_t full[MOST_KINDS][256]  # whether a tile has all the cables that we give one
    cdef uint8_t[::1] closed  # the ways that lead out of the shape, or have no side
    cdef uint8_t[::1] tiles
    cdef uint8_t[::1] walls  # at both their ends
    cdef uint8_t[::1] way_home  # towards the root
    cdef int32_t[::1] ends  # scratch: a list of cell << 3 | way
    cdef uint8_t[::1] on_path  # scratch for `_hangs_elsewhere`, all 0 between calls

    cdef bint grow(self, uint64_t *random) noexcept nogil
    cdef bint regraft_near(self, uint64_t *random, int cell) noexcept nogil

    cdef bint _lay_cables(self, uint64_t *random) noexcept nogil
    cdef bint _shuts_out(self, int cell, int way) noexcept nogil
    cdef void _prune(self, uint64_t *random) noexcept nogil
    cdef void _build_walls(self, uint64_t *random) noexcept nogil
    cdef int _any_way(self, int cell, uint64_t bits) noexcept nogil
    cdef bint _declines(self, int cell, int way, uint64_t bits) noexcept nogil
    cdef bint _hangs_elsewhere(self, int cell, int branch) noexcept nogil
    cdef void _mark_path(self, int cell, bint on_path) noexcept nogil
    cdef int _parent(self, int cell) noexcept nogil
    cdef void _flip(self, uint8_t *sides, int cell, int way) noexcept nogil

    cdef inline bint is_full(self, int cell) noexcept nogil:
        return self.full[self.graph.kind[cell]][self.tiles[cell]]

    cdef inline int blocked(self, int cell) noexcept nogil:
        return self.closed[cell] | self.walls[cell]

    cdef inline int forward_walls(self, int cell) noexcept nogil:
        return self.walls[cell] & self.pieces.forward[self.graph.kind[cell]]
