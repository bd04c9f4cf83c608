"""Follows the cables of a position in play: which tiles hang together, and where they loop."""

from libc.stdint cimport int32_t, uint8_t

from netcore._net.model.neighbours cimport Graph

import numpy as np

cdef enum:
    NO_WAY = 8


cdef struct Walk:
    const uint8_t *links
    int32_t *group  # the tile that the walk which reached this one began at; -1 until then
    int32_t *depth
    int32_t *bypasses  # cables that lead from this tile's subtree to a tile above it
    uint8_t *way_back
    uint8_t *next_way
    uint8_t *loops


def trace(Graph graph not None, const uint8_t[::1] links not None, int32_t first):
    """Each tile's group, its depth in that group, and the sides on which it is part of a loop.

    `links` holds only cables that are met from the other side. The group of cell `first` has that
    number, and its depths count from there.
    """
    cdef Walk walk
    if len(links) != graph.area or not 0 <= first < graph.area:
        raise IndexError(f"there is no cell {first}, or not one set of links for each")
    numbers = np.zeros((3, graph.area), np.int32)
    sides = np.zeros((3, graph.area), np.uint8)
    numbers[0] = -1
    cdef int32_t[:, ::1] wide = numbers
    cdef uint8_t[:, ::1] narrow = sides
    walk.links = &links[0]
    walk.group, walk.depth, walk.bypasses = &wide[0, 0], &wide[1, 0], &wide[2, 0]
    walk.loops, walk.way_back, walk.next_way = &narrow[0, 0], &narrow[1, 0], &narrow[2, 0]
    cdef int32_t root
    with nogil:
        walk_from(graph, &walk, first)
        for root in range(graph.area):
            if walk.group[root] < 0:
                walk_from(graph, &walk, root)
    return numbers[0], numbers[1], sides[0]


cdef void walk_from(Graph graph, Walk *walk, int32_t root) noexcept nogil:
    """Depth first. A cable is on a loop if it leads back up, or if one that does bypasses it."""
    cdef int32_t here = root, there
    cdef uint8_t way
    walk.group[root] = root
    walk.way_back[root] = NO_WAY
    while here != root or walk.next_way[root] != graph.ways:
        way = walk.next_way[here]
        if way == graph.ways:
            there = graph.beside(here, walk.way_back[here])
            if walk.bypasses[here]:
                mark_loop(graph, walk, here, walk.way_back[here])
                walk.bypasses[there] += walk.bypasses[here]
            here = there
            continue
        walk.next_way[here] += 1
        if way == walk.way_back[here] or not walk.links[here] >> way & 1:
            continue
        there = graph.beside(here, way)
        if walk.group[there] < 0:
            walk.group[there] = root
            walk.depth[there] = walk.depth[here] + 1
            walk.way_back[there] = graph.way_back(here, way)
            here = there
        elif walk.depth[there] <= walk.depth[here]:
            mark_loop(graph, walk, here, way)
            walk.bypasses[here] += 1
            walk.bypasses[there] -= 1


cdef inline void mark_loop(Graph graph, Walk *walk, int32_t cell, int way) noexcept nogil:
    walk.loops[cell] |= 1 << way
    walk.loops[graph.beside(cell, way)] |= 1 << graph.way_back(cell, way)
