"""Work arrays, made without importing numpy.

Python frees those of zeros. Whoever holds an untouched or a growing one calls PyMem_RawFree.
"""

from cpython.mem cimport PyMem_RawMalloc, PyMem_RawRealloc

cdef enum:
    MOST_GROWN = 1 << 30  # bytes

cdef struct Growing:
    char *data
    size_t count, room  # in items


cdef inline object zeros(Py_ssize_t length, str code, Py_ssize_t item_size):
    return memoryview(bytearray(length * item_size)).cast(code)


cdef inline object int32_zeros(Py_ssize_t length):
    return zeros(length, "i", 4)


cdef inline object uint16_zeros(Py_ssize_t length):
    return zeros(length, "H", 2)


cdef inline void *untouched(size_t size) except NULL:
    """For room that is seldom all used: pages that are never written cost nothing."""
    cdef void *memory = PyMem_RawMalloc(size)
    if memory == NULL:
        raise MemoryError(f"no room for {size >> 20} MB")
    return memory


cdef inline void *extended(Growing *array, size_t count, size_t item_size) except NULL nogil:
    """The place of so many more items."""
    cdef size_t room = 2 * (array.count + count) + 256
    cdef char *data = NULL
    if array.count + count >= array.room:
        if room <= MOST_GROWN // item_size:
            data = <char *>PyMem_RawRealloc(array.data, room * item_size)
        if data == NULL:
            with gil:
                raise MemoryError("the proof of this board is too long to hold")
        array.data, array.room = data, room
    array.count += count
    return array.data + (array.count - count) * item_size


cdef inline void *appended(Growing *array, size_t item_size) except NULL nogil:
    return extended(array, 1, item_size)
