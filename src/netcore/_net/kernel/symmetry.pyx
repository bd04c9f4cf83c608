"""Fingerprints of solutions that turning and mirroring do not change, and a set to keep them in.

A grid has eight images. The fingerprint is a hash of the one that comes first in dictionary order,
among those that are at least as wide as they are high.
"""

from libc.stdint cimport uint8_t, uint64_t

from netcore._net.kernel.tiles cimport EAST, NORTH, SOUTH, WEST
from netcore._shared.splitmix cimport mixed


# The tile at (x, y) of an image is tiles[solution at origin + x * across + y * down].
ctypedef struct Image:
    Py_ssize_t origin
    Py_ssize_t across
    Py_ssize_t down
    uint8_t[16] tiles


cdef uint8_t swapped(uint8_t tile, uint8_t one, uint8_t other) noexcept nogil:
    return tile ^ (one | other) if (tile & one != 0) != (tile & other != 0) else tile


cdef Image image(
    Py_ssize_t width, Py_ssize_t height, bint flip_x, bint flip_y, bint transpose
) noexcept nogil:
    cdef Image made
    cdef uint8_t tile, seen
    made.origin = flip_x * (width - 1) + flip_y * (height - 1) * width
    made.across = -1 if flip_x else 1
    made.down = -width if flip_y else width
    if transpose:
        made.across, made.down = made.down, made.across
    for tile in range(16):
        seen = swapped(tile, EAST, WEST) if flip_x else tile
        seen = swapped(seen, NORTH, SOUTH) if flip_y else seen
        made.tiles[tile] = swapped(swapped(seen, EAST, SOUTH), NORTH, WEST) if transpose else seen
    return made


cdef inline uint8_t tile_at(
    const uint8_t *cells, const Image *view, Py_ssize_t x, Py_ssize_t y
) noexcept nogil:
    return view.tiles[cells[view.origin + x * view.across + y * view.down] >> 4]


cdef inline bint precedes(
    const uint8_t *cells, const Image *one, const Image *other, Py_ssize_t wide, Py_ssize_t high
) noexcept nogil:
    cdef Py_ssize_t x, y
    for y in range(high):
        for x in range(wide):
            if tile_at(cells, one, x, y) != tile_at(cells, other, x, y):
                return tile_at(cells, one, x, y) < tile_at(cells, other, x, y)
    return False


cdef inline uint64_t hashed(
    const uint8_t *cells, const Image *view, Py_ssize_t wide, Py_ssize_t high
) noexcept nogil:
    cdef uint64_t total = mixed(<uint64_t>wide << 32 | <uint64_t>high), word
    cdef Py_ssize_t x, y
    for y in range(high):
        word = 0
        for x in range(wide):
            word = word << 4 | tile_at(cells, view, x, y)
            if x & 15 == 15:
                total, word = mixed(total ^ word), 0
        total = mixed(total ^ word)
    return total if total else 1  # 0 marks an empty slot


def fingerprint(const uint8_t[:, :, ::1] cells not None, uint64_t[::1] prints not None):
    cdef Py_ssize_t height = cells.shape[1], width = cells.shape[2], board
    if len(prints) != len(cells) or not width or not height:
        raise ValueError("there must be one fingerprint for each board")
    cdef Py_ssize_t wide = max(width, height), high = min(width, height)
    cdef Image[8] images
    cdef int count = 8 if width == height else 4, way, first
    cdef const uint8_t *grid
    with nogil:
        for way in range(count):
            images[way] = image(width, height, way & 1, way >> 1 & 1, way >= 4 or height > width)
        for board in range(cells.shape[0]):
            grid, first = &cells[board, 0, 0], 0
            for way in range(1, count):
                if precedes(grid, &images[way], &images[first], wide, high):
                    first = way
            prints[board] = hashed(grid, &images[first], wide, high)


def remember(
    uint64_t[::1] slots not None, const uint64_t[::1] prints not None, uint8_t[::1] fresh
):
    cdef Py_ssize_t size = len(slots), at, slot, probes
    if not size or size & (size - 1) or (fresh is not None and len(fresh) != len(prints)):
        raise ValueError("the slots must be a power of two, and there must be one flag a print")
    cdef bint flagging = fresh is not None
    with nogil:
        for at in range(prints.shape[0]):
            slot, probes = <Py_ssize_t>(prints[at] & <uint64_t>(size - 1)), 0
            while prints[at] and slots[slot] and slots[slot] != prints[at] and probes < size:
                slot, probes = (slot + 1) & (size - 1), probes + 1
            if flagging:
                fresh[at] = not prints[at] or not slots[slot]
            if not slots[slot]:
                slots[slot] = prints[at]
