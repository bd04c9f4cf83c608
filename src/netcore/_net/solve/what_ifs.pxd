cimport cython
from libc.stdint cimport int32_t, uint8_t

from netcore._net.solve.direct cimport DirectRules
from netcore._net.lanes.connections cimport Connections, Group, Link
from netcore._net.lanes.word cimport lanes
from netcore._net.model.neighbours cimport MOST_WAYS, Options

cdef struct Choice:  # a gap, or a cable, at one end of a side
    lanes offered  # by a position of that end's tile
    lanes banned

cdef struct Side:  # one that is undecided
    Choice choices[2][2]  # by end, and then gap or cable
    lanes cable
    lanes gap
    Link *link
    Group *near
    Group *far

cdef struct Claim:  # what a position needs; one with more than four sides makes two claims
    lanes *alive
    Choice *choices[4]

cdef struct Tile:  # one that is open
    int32_t cell
    Options options
    int first_position  # its place in `alive`
    int free_ends
    int side_count
    Side *sides[MOST_WAYS]
    Group *group

cdef struct WhatIf:
    int32_t cell
    Options position


@cython.final
cdef class WhatIfs:
    cdef DirectRules rules
    cdef Connections connections
    cdef list memory
    cdef Tile *tiles
    cdef Side *sides
    cdef Claim *claims
    cdef lanes *alive  # for each position of each tile
    cdef WhatIf *in_lane
    cdef int most_tiles, tile_count, side_count, claim_count
    cdef int32_t[::1] tile_at  # by cell; these two are for laying out
    cdef int32_t[::1] group_at  # by leader

    cdef bint lay_out(self) noexcept nogil
    cdef int shallowest(self, const uint8_t *solution, int most, Options *failing) noexcept nogil

    cdef int _list_tiles(self) noexcept nogil
    cdef void _list_sides(self, Tile *tile, int first_position) noexcept nogil
    cdef int _fill_lanes(self, const uint8_t *solution, int *next_tile) noexcept nogil
    cdef lanes _wave(self, lanes *changed) noexcept nogil
    cdef lanes _offer(self) noexcept nogil
    cdef void _count_free_ends(self, const Tile *tile) noexcept nogil
