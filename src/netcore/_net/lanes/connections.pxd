cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport uint8_t, uint16_t, uintptr_t

from netcore._net.lanes.word cimport lanes

cdef enum:
    MOST_GROUPS = 256

cdef struct Group:  # of the board itself; the cables of a lane join several into a cluster
    lanes one_free_end  # or more
    lanes two_free_ends
    lanes hangs  # from a group that is taken out later
    lanes tip  # its cluster has just one free end

cdef struct Link:  # between two groups
    lanes cable
    lanes joined  # by any path
    Group *earlier  # to be taken out
    Group *later

cdef struct Triangle:
    Link *kept  # these two meet at the group that is taken out
    Link *moved
    Link *across


@cython.final
cdef class Connections:
    cdef list memory
    cdef Group *groups
    cdef Link *links
    cdef Link **order  # the links, as their earlier groups are taken out
    cdef Triangle *triangles
    cdef int group_count, link_count, triangle_count
    cdef int most_links, most_triangles

    # For planning. The first two have a row for each group.
    cdef uint16_t *link_between  # a link's number from 1, or 0
    cdef uint8_t *neighbours
    cdef int listed[MOST_GROUPS]  # the length of a row of `neighbours`
    cdef int degree[MOST_GROUPS]  # of those, the ones that are still in
    cdef bint taken_out[MOST_GROUPS]
    cdef int ordered

    cdef void reset(self, int group_count) noexcept nogil
    cdef Link *link(self, int one, int other) noexcept nogil
    cdef bint plan(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef lanes connect(self) noexcept nogil

    cdef bint _take_out(self, int group) noexcept nogil
    cdef lanes _find_tips(self) noexcept nogil


cdef inline void *allocate(list memory, size_t size) except NULL:
    """Not zeroed, aligned for lanes, and freed with the list."""
    cdef bytearray block = PyByteArray_FromStringAndSize(NULL, size + sizeof(lanes))
    memory.append(block)
    return <void *>(<uintptr_t><char *>block + sizeof(lanes) & ~(sizeof(lanes) - 1))
