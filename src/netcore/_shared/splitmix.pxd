"""The scrambler behind both games' random numbers, and the fingerprints of solutions."""

from libc.stdint cimport uint64_t


cdef inline uint64_t mixed(uint64_t bits) noexcept nogil:
    """SplitMix64's finaliser: one to one, and every bit moves every other."""
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31
