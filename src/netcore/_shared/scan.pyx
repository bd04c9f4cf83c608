"""Finds the few lines of a table that need a closer look. The text must end with a line feed."""

from libc.stdint cimport uint8_t
from libc.string cimport memchr


cdef const uint8_t *checked_start(const uint8_t[::1] text) except NULL:
    if not len(text) or text[len(text) - 1] != c"\n":
        raise ValueError("the text must be whole lines")
    return &text[0]


def unpaired_quotes(const uint8_t[::1] text not None):
    """Where each line with an odd number of quotes starts."""
    cdef const uint8_t *start = checked_start(text)
    cdef const uint8_t *line = start
    cdef Py_ssize_t length, at
    cdef uint8_t quotes
    found = []
    while line < start + len(text):
        length = <const uint8_t *>memchr(line, c"\n", start + len(text) - line) - line
        quotes = 0
        for at in range(length):
            quotes += line[at] == c'"'
        if quotes & 1:
            found.append(line - start)
        line += length + 1
    return found


def irregular_lines(const uint8_t[::1] text not None, uint8_t separator, Py_ssize_t column):
    """The number and the start of each line whose first colon is not in that column."""
    cdef const uint8_t *start = checked_start(text)
    cdef const uint8_t *line = start
    cdef const uint8_t *at
    cdef Py_ssize_t number = 0, passed
    cdef bint quoted
    found = []
    while line < start + len(text):
        at, passed, quoted = line, 0, False
        while at[0] != c":" and at[0] != c"\n":
            quoted ^= at[0] == c'"'
            passed += at[0] == separator and not quoted
            at += 1
        if at[0] != c":" or passed != column:
            found.append((number, line - start))
        line = <const uint8_t *>memchr(at, c"\n", start + len(text) - at) + 1
        number += 1
    return found
