cimport cython
from libc.stdint cimport int32_t, uint8_t

from netcore._shared.deadline cimport Deadline
from netcore._net.solve.direct cimport DirectRules
from netcore._net.model.neighbours cimport Graph, Options


@cython.final
cdef class Solver:
    cdef Graph graph
    cdef DirectRules rules
    cdef uint8_t[::1] tiles
    cdef uint8_t[::1] blocked  # the border and the walls, on both their sides
    cdef uint8_t[::1] found  # the first solution of the last board
    cdef Options[::1] harmless  # positions that a what-if is known not to rule out

    cdef int32_t[::1] choices  # the complete search's stack
    cdef int top  # where its last level starts
    cdef public bint any_will_do  # an ambiguous board gets its first solution, with that one's par
    cdef int hardest  # EASY serves `take_over` only: it forms no groups for the search
    cdef bint shallow  # then `take_over` finishes only boards that surely have depth 2 or less
    cdef bint promising  # a what-if has failed on this board
    cdef Deadline deadline
    cdef object watch

    cdef int judge(self, uint8_t *cells, const uint8_t *walls, int32_t *par) except -1 nogil
    cdef int take_over(self, const uint8_t *solution, const uint8_t *known) except -1 nogil

    cdef int _deduce(self, const uint8_t *solution) except -1 nogil
    cdef int _what_if_round(self, const uint8_t *solution) except -1 nogil
    cdef bint _fails_soon(self, int cell, Options position) noexcept nogil
    cdef int _suppose(self, int cell, Options position) noexcept nogil
    cdef int _search(self) except -1 nogil
    cdef int _next_solution(self, bint possible) except -1 nogil
    cdef void _note_solution(self) noexcept nogil
    cdef bint _out_of_time(self) except -1 nogil
