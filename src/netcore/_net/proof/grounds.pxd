"""The grounds of a step: the fewest and plainest earlier facts from which it follows.

Facts only pile up and each carries its step's number, so a step's grounds can be worked out later,
from the facts before its horizon. A trial does that only for the steps that lead somewhere.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t

from netcore._shared.buffers cimport Growing
from netcore._net.proof.facts cimport Facts
from netcore._net.model.neighbours cimport Graph, Options

cdef struct Ground:  # a tile that a step rests on
    int32_t tile
    int32_t step  # the one that said what matters of it, or NOWHERE
    int32_t cable  # its side that is part of the loop or the island, or 0


@cython.final
cdef class Grounds:
    cdef Facts facts
    cdef Graph graph
    cdef Growing cited  # of Ground; a step has a range of them
    cdef int32_t[::1] walk  # the tiles that a walk along cables has reached
    cdef uint8_t[::1] reached  # how it reached each; zero between walks

    cdef int find(self, int32_t index, Options ruled_out) except -1 nogil
    cdef void need(self, int32_t index, int32_t first) noexcept nogil

    cdef int _cite(self, int32_t tile, int32_t step, int cable) except -1 nogil
    cdef int32_t _witness(self, int32_t cell, int way, int32_t index) noexcept nogil
    cdef int _cite_sides(self, int32_t index, Options start) except -1 nogil
    cdef int _cite_cables(self, int32_t index, int barred_way) except -1 nogil
    cdef int _cite_cable(self, int32_t cell, int way, int32_t index) except -1 nogil
    cdef int _cite_way_back(self, int32_t cell, int32_t end, int32_t index) except -1 nogil
