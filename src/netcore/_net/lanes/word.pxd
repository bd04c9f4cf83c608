"""The vector word of word.h, and logic, counting and random bits for all its lanes at once."""

from libc.stdint cimport uint64_t

from netcore._shared.random cimport branch, draw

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


cdef struct Tally:  # the lanes that were in at least one of some words, and in at least two
    lanes one
    lanes two


cdef inline Tally no_tally() noexcept nogil:
    cdef Tally tally
    tally.one = no_lanes()
    tally.two = no_lanes()
    return tally


cdef inline Tally tallied(Tally tally, lanes word) noexcept nogil:
    tally.two |= tally.one & word
    tally.one |= word
    return tally


cdef struct Four:  # a word for each side of a square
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


cdef enum:
    COUNTER_BITS = 24

cdef struct Counter:  # a number for each lane, lowest bit first
    int length
    lanes bits[COUNTER_BITS]


cdef inline void reset(Counter *counter, int value, int most) noexcept nogil:
    cdef int bit
    counter.length = 2
    while most >> counter.length:
        counter.length += 1
    for bit in range(COUNTER_BITS):
        counter.bits[bit] = all_lanes() if value >> bit & 1 else no_lanes()


cdef inline void add(Counter *counter, lanes one, lanes two) noexcept nogil:
    """No lane may be in both."""
    cdef int bit
    cdef lanes carry = counter.bits[0] & one | two
    counter.bits[0] ^= one
    for bit in range(1, counter.length):
        counter.bits[bit] ^= carry
        carry &= ~counter.bits[bit]


cdef inline lanes other_than(const Counter *counter, int value) noexcept nogil:
    cdef int bit
    cdef lanes other = no_lanes()
    for bit in range(counter.length):
        other |= ~counter.bits[bit] if value >> bit & 1 else counter.bits[bit]
    return other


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


cdef inline lanes some_lanes(Random *random, int in_64) noexcept nogil:
    """About so many lanes of each strand."""
    cdef int bit
    cdef lanes coin
    cdef lanes chosen = no_lanes()
    for bit in range(6):
        coin = random_lanes(random)
        chosen = chosen | coin if in_64 >> bit & 1 else chosen & coin
    return chosen if in_64 < 64 else all_lanes()


cdef inline void draw_one_of(Random *random, int count, lanes *drawn) noexcept nogil:
    """Deal the lanes out among 2, 4 or 8 words."""
    cdef int index
    cdef int dealt = 1
    cdef lanes coin
    drawn[0] = all_lanes()
    while dealt < count:
        coin = random_lanes(random)
        for index in range(dealt):
            drawn[dealt + index] = drawn[index] & coin
            drawn[index] &= ~coin
        dealt *= 2
