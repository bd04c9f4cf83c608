"""Seeded random numbers (SplitMix64), the same on every machine."""

from libc.stdint cimport uint32_t, uint64_t

from netcore._shared.splitmix cimport mixed


cdef inline uint64_t draw(uint64_t *state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return mixed(state[0])


cdef inline uint64_t branch(uint64_t key, uint64_t index) noexcept nogil:
    """The key of an independent stream for each index."""
    key ^= draw(&index)
    return draw(&key)


cdef inline int below(uint64_t bits, uint32_t limit) noexcept nogil:
    """A number under `limit`, from the high half of `bits`; the low half stays unused."""
    return <int>((bits >> 32) * limit >> 32)


cdef inline int one_of(uint64_t bits, uint32_t count) noexcept nogil:
    """A number under a small `count`, from the low half of `bits`."""
    return <uint32_t>bits % count if count & (count - 1) else bits & (count - 1)
