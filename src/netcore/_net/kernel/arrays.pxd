"""Zeroed work arrays whose memory Python frees, made without importing numpy."""


cdef inline object zeros(Py_ssize_t length, str code, Py_ssize_t item_size):
    return memoryview(bytearray(length * item_size)).cast(code)


cdef inline object int32_zeros(Py_ssize_t length):
    return zeros(length, "i", 4)


cdef inline object uint16_zeros(Py_ssize_t length):
    return zeros(length, "H", 2)
