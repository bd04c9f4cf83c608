"""The order of a proof: the simplest step there is, and of those the nearest to the last one.

Every tile that is not fixed waits on one tier of the agenda, a linked list each. A tile is looked
at again only when something about it changes, so the cost follows the area.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, uint8_t

from netcore._shared.buffers cimport Growing
from netcore._shared.deadline cimport Deadline
from netcore._net.proof.facts cimport Facts
from netcore._net.proof.grounds cimport Grounds
from netcore._net.model.neighbours cimport Graph

cdef enum Outcome:  # steps.py lists them in the same order
    GOING, SOLVED, CONTRADICTION, MISCOUNT, STUCK, TOO_LONG, HINTED, TIMED_OUT

cdef struct Entry:  # a tile's place on the agenda
    int32_t after, before
    int32_t chain  # the length of its shortest what-if
    int16_t x, y  # in sides of a square
    uint8_t supposed  # the option that that what-if supposes


@cython.final
cdef class Prover:
    cdef Graph graph
    cdef Facts facts
    cdef Grounds grounds
    cdef Growing moves  # of Step: the chains of the what-ifs
    cdef Entry *agenda  # an entry a cell, and then the head of each tier
    cdef uint8_t[::1] tiles, blocked
    cdef int32_t unfixed, focus
    cdef readonly int outcome  # of the last board
    cdef bint hinting  # it stops at the first tile that it proves to lie wrongly
    cdef int32_t waves  # the most that a what-if may take for now
    cdef public int32_t depth  # the board's, which none need exceed; below 1 if it has none

    cdef Deadline deadline
    cdef object watch

    cdef int prove(self, const uint8_t *cells, const uint8_t *walls) except -1 nogil

    cdef bint _begin(self, const uint8_t *cells, const uint8_t *walls) noexcept nogil
    cdef int _run(self) except -1 nogil
    cdef int _advance(self) except -1 nogil
    cdef void _prune(self, int outcome) noexcept nogil
    cdef bint _out_of_time(self) except -1 nogil

    cdef int32_t _newest(self, int tier) noexcept nogil
    cdef bint _is_empty(self, int tier) noexcept nogil
    cdef void _unfile(self, int32_t cell) noexcept nogil
    cdef void _file(self, int32_t cell, int tier) noexcept nogil
    cdef void _file_awake(self) noexcept nogil
    cdef void _file_doubtful(self) noexcept nogil
    cdef void _try_again(self, int first_tier, int last_tier) noexcept nogil
    cdef int32_t _choose(self, int tier) noexcept nogil
    cdef bint _lies_wrongly(self, int32_t cell) noexcept nogil

    cdef int _find_what_if(self) except -1 nogil
    cdef int _try_tile(self, int32_t cell) except -1 nogil
    cdef int _take_what_if(self, int32_t cell) except -1 nogil
    cdef Outcome _suppose(self, int32_t cell, int position, int32_t limit) noexcept nogil
    cdef Outcome _follow_in_waves(self, int32_t limit, bint hurry) noexcept nogil
    cdef bint _hurry_closed_tiles(self) noexcept nogil
    cdef int32_t _trace_chain(self) except -1 nogil
