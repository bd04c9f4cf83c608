"""The vector word of word.h, and the logic and random bits that work on all its lanes at once."""

from libc.stdint cimport uint64_t

from netcore._net.kernel.random cimport branch, draw

cdef extern from "word.h" nogil:
    # Cython takes it for an integer and passes its operators on to C.
    ctypedef unsigned long long lanes

    enum: STRANDS
    const char *INSTRUCTIONS

    uint64_t get_strand(const lanes *word, int index)
    void set_strand(lanes *word, int index, uint64_t bits)
    lanes in_each_strand(uint64_t bits)
    bint any_lane(lanes word)
    int count_bits(uint64_t bits)
    int lowest_bit(uint64_t bits)
    bint cpu_runs_avx2()
    bint cpu_runs_avx512()


cdef inline lanes no_lanes() noexcept nogil:
    return in_each_strand(0)


cdef inline lanes all_lanes() noexcept nogil:
    return ~in_each_strand(0)


cdef inline lanes choose(lanes condition, lanes chosen, lanes otherwise) noexcept nogil:
    return otherwise ^ (chosen ^ otherwise) & condition


cdef struct Four:  # a word for each side of a cell
    lanes east
    lanes north
    lanes west
    lanes south


cdef inline Four four(lanes east, lanes north, lanes west, lanes south) noexcept nogil:
    cdef Four sides
    sides.east = east
    sides.north = north
    sides.west = west
    sides.south = south
    return sides


cdef inline lanes any_of(Four sides) noexcept nogil:
    return (sides.east | sides.west) | (sides.north | sides.south)


cdef inline lanes all_of(Four sides) noexcept nogil:
    return (sides.east & sides.west) & (sides.north & sides.south)


cdef inline lanes two_or_more(Four sides) noexcept nogil:
    return (
        (sides.east | sides.west) & (sides.north | sides.south)
        | sides.east & sides.west
        | sides.north & sides.south
    )


cdef inline lanes three_or_more(Four sides) noexcept nogil:
    return (
        (sides.east & sides.west) & (sides.north | sides.south)
        | (sides.north & sides.south) & (sides.east | sides.west)
    )


cdef inline lanes differing(Four one, Four other) noexcept nogil:
    return (
        (one.east ^ other.east) | (one.west ^ other.west)
        | (one.north ^ other.north) | (one.south ^ other.south)
    )


cdef inline Four both(Four one, Four other) noexcept nogil:
    return four(
        east=one.east & other.east,
        north=one.north & other.north,
        west=one.west & other.west,
        south=one.south & other.south,
    )


cdef inline Four only(Four one, Four other) noexcept nogil:
    """The sides that the first has and the second has not."""
    return both(one, four(~other.east, ~other.north, ~other.west, ~other.south))


cdef inline Four quarter_turn(Four sides) noexcept nogil:
    """Anticlockwise."""
    return four(east=sides.south, north=sides.east, west=sides.north, south=sides.west)


cdef struct Random:  # xorshift128+, a generator for each strand
    lanes older
    lanes newer


cdef inline Random seeded_random(uint64_t key, uint64_t first_strand) noexcept nogil:
    cdef int index
    cdef uint64_t state
    cdef Random random
    for index in range(STRANDS):
        state = branch(key, first_strand + index)
        set_strand(&random.older, index, draw(&state))
        set_strand(&random.newer, index, draw(&state))
    return random


cdef inline lanes random_lanes(Random *random) noexcept nogil:
    cdef lanes older = random.older ^ random.older << 23
    cdef lanes newer = random.newer
    random.older = newer
    random.newer = older ^ older >> 18 ^ newer ^ newer >> 5
    return random.newer + newer
