"""Fingerprints of solutions that turning, mirroring and shifting do not change, and a set for them.

A solution is a tree, drawn in the plane or round a torus. Its fingerprint hashes that tree from the
ends inwards, each cable by its angle to the next, so it knows nothing of where the tree lies or
which way it faces. One rule then serves the symmetries of every tiling.

A bounded rectangle of squares has a short cut, several times faster: it has only eight images. The
hash is of the first in dictionary order, among those that are at least as wide as they are high.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t

from netcore._shared.buffers cimport int32_zeros, zeros
from netcore._net.model.tiles cimport EAST, NORTH, SOUTH, WEST
from netcore._net.model.neighbours cimport MOST_WAYS, Graph, bit_count, lowest_way
from netcore._shared.splitmix cimport mixed

cdef uint64_t[MOST_WAYS] WEIGHTS  # of a branch, by the steps from the cable that leads inwards
for steps in range(<int>MOST_WAYS):
    WEIGHTS[steps] = mixed(steps + 1) | 1

cdef struct Hashes:
    uint64_t plain
    uint64_t mirrored


@cython.final
cdef class TreeHasher:
    cdef Graph graph
    cdef uint8_t[::1] solution
    cdef uint8_t[::1] left  # a cell's cables to cells that are not yet hashed
    cdef int32_t[::1] ends  # cells with one cable left, in the order in which they came to that
    cdef int32_t[::1] height  # of a cell's tallest branch
    cdef uint64_t[::1] branches  # the Hashes of what hangs from each side of each cell

    def __init__(self, Graph graph not None):
        self.graph = graph
        self.solution, self.left = bytearray(graph.area), bytearray(graph.area)
        self.ends, self.height = int32_zeros(graph.area + 1), int32_zeros(graph.area)
        self.branches = zeros(2 * graph.ways * graph.area, "Q", 8)

    def fingerprint(self, const uint8_t[::1] cells not None, uint64_t[::1] prints, uint64_t salt):
        cdef Py_ssize_t board, length = self.graph.area << self.graph.wide
        if len(cells) != len(prints) * length:
            raise ValueError("there must be one fingerprint for each board")
        with nogil:
            for board in range(prints.shape[0]):
                self.graph.unpack(&cells[board * length], &self.solution[0], True)
                prints[board] = max(<uint64_t>1, mixed(self._tree() ^ salt))

    cdef uint64_t _tree(self) noexcept nogil:
        """Peel the ends off, layer by layer, down to one cell in the middle or to two."""
        cdef int cell, way, parent, back, done = 0, count = 0
        cdef Hashes branch, other
        for cell in range(self.graph.area):
            self.left[cell], self.height[cell] = self.solution[cell], 0
            self.ends[count] = cell
            count += bit_count(self.solution[cell]) == 1
        while done < count:
            cell = self.ends[done]
            done += 1
            if not self.left[cell]:
                return self._round_the_middle(cell)
            way = lowest_way(self.left[cell])
            parent, back = self.graph.beside(cell, way), self.graph.way_back(cell, way)
            branch = self._seen_from(cell, way)
            if self.left[parent] == 1 << back and self.height[parent] == self.height[cell]:
                other = self._seen_from(parent, back)
                return min(branch.plain + other.plain, branch.mirrored + other.mirrored)
            if self.left[parent] >> back & 1:  # as it always is, unless the file was forged
                self._branch(parent, back)[0] = branch
                self.left[parent] ^= 1 << back
                if self.left[parent]:
                    self.height[parent] = self.height[cell] + 1
                self.ends[count] = parent
                count += bit_count(self.left[parent]) == 1
        return 0

    cdef uint64_t _round_the_middle(self, int cell) noexcept nogil:
        cdef uint64_t least = ~<uint64_t>0
        cdef Hashes seen
        cdef int way
        for way in range(self.graph.ways):
            if self.solution[cell] >> way & 1:
                seen = self._seen_from(cell, way)
                least = min(least, seen.plain, seen.mirrored)
        return least

    cdef inline Hashes _seen_from(self, int cell, int way) noexcept nogil:
        """The cell with the branches that are hashed so far, to one who comes in that way."""
        cdef int kind = self.graph.kind[cell], sides = self.graph.sides(cell)
        cdef int count = bit_count(sides), first = bit_count(sides & (1 << way) - 1)
        cdef int side, steps, branches = self.solution[cell] & ~self.left[cell]
        # The corners beside that side tell one polygon from another, and a rhombus's two slants.
        cdef int next_way = lowest_way(self.graph.pieces.stepped[kind][1 << way])
        cdef uint64_t plain = self.graph.pieces.corner[kind][way] << 8 | count
        cdef uint64_t mirrored = self.graph.pieces.corner[kind][next_way] << 8 | count
        while branches:
            side = lowest_way(branches)
            branches &= branches - 1
            steps = bit_count(sides & (1 << side) - 1) - first
            plain += self._branch(cell, side).plain * WEIGHTS[steps + count * (steps < 0)]
            mirrored += self._branch(cell, side).mirrored * WEIGHTS[count * (steps > 0) - steps]
        return Hashes(mixed(plain), mixed(mirrored))

    cdef inline Hashes *_branch(self, int cell, int way) noexcept nogil:
        return <Hashes *>&self.branches[2 * (cell * self.graph.ways + way)]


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


def fingerprint_rectangles(const uint8_t[:, :, ::1] cells not None, uint64_t[::1] prints not None):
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


cdef enum:
    STRETCH = 32  # tiles that are compared at a time, which compiles to a few vector instructions


cdef inline int differences(const uint8_t *image, const uint8_t *other) noexcept nogil:
    cdef uint8_t count = 0
    cdef int at
    for at in range(STRETCH):
        count += (image[at] != other[at]) & (image[at] != 0)
    return count


def is_like_any(
    const uint8_t[::1] solution not None,
    const int16_t[:, ::1] cells not None,
    const int32_t[:, ::1] readings not None,
    const uint8_t[::1] table not None,
    const uint8_t[:, ::1] kept not None,
    Py_ssize_t allowed,
):
    cdef Py_ssize_t length = cells.shape[1], padded = kept.shape[1], walk, row, at, step
    cdef Py_ssize_t made, different
    cdef bint alike = False
    if padded % STRETCH or padded < length or readings.shape[1] != length:
        raise ValueError("the rows must be as long as the walks, and padded")
    cdef uint8_t[::1] image = bytearray(padded)
    with nogil:
        for walk in range(cells.shape[0]):
            made = 0  # most comparisons end early, so the image is made only as far as they get
            for row in range(kept.shape[0]):
                at = different = 0
                while at < padded and different <= allowed:
                    if at == made:
                        made += STRETCH
                        for step in range(at, min(made, length)):
                            image[step] = table[readings[walk, step] + solution[cells[walk, step]]]
                    different += differences(&image[at], &kept[row, at])
                    at += STRETCH
                alike |= different <= allowed
            if alike:
                break
    return alike
