"""Follows the cables of a position in play: which tiles hang together, and where they loop."""

from libc.stdint cimport int32_t, uint8_t

from netcore._net.kernel.tiles cimport opposite, torus_step

import numpy as np

cdef enum:
    NO_SIDE = 4  # sides are numbered as their bits: east, north, west, south


cdef struct Walk:
    int32_t width
    int32_t height
    int32_t area
    const uint8_t *links
    int32_t *group  # the tile that the walk which reached this one began at; -1 until then
    int32_t *depth
    int32_t *bypasses  # cables that lead from this tile's subtree to a tile above it
    uint8_t *way_back
    uint8_t *next_side
    uint8_t *loops


def trace(const uint8_t[:, ::1] links, int32_t first):
    """Each tile's group, its depth in that group, and the sides on which it is part of a loop.

    `links` holds only cables that are met from the other side. The group of tile number `first`
    has that number, and its depths count from there.
    """
    shape = links.shape[0], links.shape[1]
    cdef Walk walk
    walk.width = <int32_t>links.shape[1]
    walk.height = <int32_t>links.shape[0]
    walk.area = walk.width * walk.height
    if not 0 <= first < walk.area:
        raise IndexError(f"there is no tile {first}")
    numbers = np.zeros((3, walk.area), np.int32)
    sides = np.zeros((3, walk.area), np.uint8)
    numbers[0] = -1
    cdef int32_t[:, ::1] wide = numbers
    cdef uint8_t[:, ::1] narrow = sides
    walk.links = &links[0, 0]
    walk.group, walk.depth, walk.bypasses = &wide[0, 0], &wide[1, 0], &wide[2, 0]
    walk.loops, walk.way_back, walk.next_side = &narrow[0, 0], &narrow[1, 0], &narrow[2, 0]
    cdef int32_t root
    with nogil:
        walk_from(&walk, first)
        for root in range(walk.area):
            if walk.group[root] < 0:
                walk_from(&walk, root)
    return numbers[0].reshape(shape), numbers[1].reshape(shape), sides[0].reshape(shape)


cdef void walk_from(Walk *walk, int32_t root) noexcept nogil:
    """Depth first. A cable is on a loop if it leads back up, or if one that does bypasses it."""
    cdef int32_t here = root, there
    cdef uint8_t side
    walk.group[root] = root
    walk.way_back[root] = NO_SIDE
    while here != root or walk.next_side[root] != NO_SIDE:
        side = walk.next_side[here]
        if side == NO_SIDE:
            there = neighbour(walk, here, walk.way_back[here])
            if walk.bypasses[here]:
                mark_loop(walk, here, walk.way_back[here], there)
                walk.bypasses[there] += walk.bypasses[here]
            here = there
            continue
        walk.next_side[here] += 1
        if side == walk.way_back[here] or not walk.links[here] >> side & 1:
            continue
        there = neighbour(walk, here, side)
        if walk.group[there] < 0:
            walk.group[there] = root
            walk.depth[there] = walk.depth[here] + 1
            walk.way_back[there] = <uint8_t>opposite(side)
            here = there
        elif walk.depth[there] <= walk.depth[here]:
            mark_loop(walk, here, side, there)
            walk.bypasses[here] += 1
            walk.bypasses[there] -= 1


cdef inline void mark_loop(Walk *walk, int32_t here, uint8_t side, int32_t there) noexcept nogil:
    walk.loops[here] |= <uint8_t>(1 << side)
    walk.loops[there] |= <uint8_t>(1 << opposite(side))


cdef inline int32_t neighbour(Walk *walk, int32_t tile, uint8_t side) noexcept nogil:
    """Always wraps: a bounded board has no links across its border."""
    return torus_step(tile % walk.width, tile // walk.width, side, walk.width, walk.height)
