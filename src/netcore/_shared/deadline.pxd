"""A time limit for one board, which long work polls.

A poll also lets Ctrl+C in, and calls `watch`, which may raise. The limit runs from a board's first
poll, so a quick board is never cut short.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

cdef struct Deadline:
    double timeout
    int64_t interval  # the work between two polls: about a millisecond
    int64_t next_poll
    double moment  # on the monotonic clock, or 0 before the first poll


cdef inline void restart(Deadline *deadline, int64_t work) noexcept nogil:
    deadline.moment, deadline.next_poll = 0, work + deadline.interval


cdef inline bint has_passed(Deadline *deadline, int64_t work, object watch) except -1 nogil:
    if work < deadline.next_poll:
        return False
    deadline.next_poll = work + deadline.interval
    with gil:
        return _poll(deadline, watch)


cdef inline bint _poll(Deadline *deadline, object watch) except -1:
    from time import monotonic

    PyErr_CheckSignals()
    if watch is not None:
        watch()
    if not deadline.moment:
        deadline.moment = monotonic() + deadline.timeout
    return monotonic() > deadline.moment
