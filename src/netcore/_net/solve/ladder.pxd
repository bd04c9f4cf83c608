cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from netcore._shared.deadline cimport Deadline
from netcore._net.solve.direct cimport DirectRules
from netcore._net.solve.what_ifs cimport WhatIfs
from netcore._net.model.neighbours cimport Graph, Options

cdef enum:
    SIDE_WEIGHT = 1
    INSIGHT_WEIGHT = 3  # of a wave with loop and island
    WHAT_IF_WEIGHT = 10  # for each wave

    ANY_DEPTH = 1 << 30
    # The numbers that a board has in an array of ratings.
    DEPTH = 0
    STALLS = 1
    RATING = 2
    NUMBERS = 3

cdef struct Climb:  # what a board has taken so far
    int grade
    int depth
    int stalls
    int64_t rating
    # These two guide the search for deeper boards.
    int footholds  # the fewest tiles that one of the deepest stalls gave way at
    int64_t open_by_depth  # for each d, the tiles open at the first stall that took d or more

cdef enum:
    MOST_FOOTHOLDS = 12  # of a stall that is remembered

cdef struct Stall:  # what its what-ifs came to
    uint64_t fingerprint
    int depth  # or 0 if none failed within `most_depth`
    int most_depth
    int count
    int32_t cells[MOST_FOOTHOLDS]
    Options failing[MOST_FOOTHOLDS]


@cython.final
cdef class Ladder:
    cdef Graph graph
    cdef DirectRules rules
    cdef WhatIfs what_ifs  # or None, to take them one at a time
    cdef uint8_t[::1] solution  # these two are the board
    cdef uint8_t[::1] blocked
    cdef Climb climb
    cdef int tiles
    cdef int open_tiles
    cdef int laid_out  # the open tiles when the lanes were laid out; 0 if they are not
    cdef Options[::1] failing
    cdef int32_t foothold  # a cell that the stall of `climb.footholds` gave way at

    cdef bytearray memory
    cdef Stall *stalls  # by the low bits of the fingerprint; NULL if none are remembered
    cdef int32_t[::1] last_of  # scratch: for each group's leader, its last open cell

    cdef Deadline deadline
    cdef object watch

    cdef void load(self, const uint8_t *cells, const uint8_t *walls) noexcept nogil
    cdef void remember_stalls(self) except *
    cdef uint64_t fingerprint(self) noexcept nogil
    cdef int needs(self, int asked) noexcept nogil
    cdef bint begin(self) except -1 nogil
    cdef bint finish(self, int most_depth) except -1 nogil

    cdef bint _climb_to_stall(self) except -1 nogil
    cdef int _pay(self, int weight, int since) noexcept nogil
    cdef int _recall_shallowest(self, int most) except -1 nogil
    cdef int _shallowest(self, int most) except -1 nogil
    cdef int _shallowest_one_by_one(self, int most) except -1 nogil
    cdef int _waves_to_fail(self, int cell, Options position, int most) noexcept nogil
    cdef void _rule_out(self, int depth) noexcept nogil
    cdef bint _out_of_time(self) except -1 nogil
