"""One random tree over a grid, with its walls, that can be changed a cable at a time."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from netcore._net.kernel.arrays cimport int32_zeros
from netcore._net.kernel.chance cimport below, draw
from netcore._net.kernel.direct cimport DirectRules
from netcore._net.kernel.tiles cimport cable_count, opposite

cdef enum:
    LONGEST_CLIMB = 32  # keeps the cost of a change apart from the size of the board


@cython.final
cdef class Tree:
    def __init__(self, DirectRules rules, int server):
        self.area = rules.area
        self.server = server
        self.neighbour = rules.neighbour
        self.border = rules.border
        self.tiles = bytearray(self.area)
        self.walls = bytearray(self.area)
        self.way_home = bytearray(self.area)
        self.on_path = bytearray(self.area)
        self.edges = int32_zeros(2 * self.area + 1)

    cdef void grow(self, uint64_t *dice) noexcept nogil:
        """Lay cables along random edges from the tree to a cell outside it.

        No cell can be shut out by tiles that are full: tees all round it would make a loop.
        """
        cdef int cell, way, index, parent
        cdef int waiting = 0
        cdef uint64_t bits
        for cell in range(self.area):
            self.tiles[cell] = self.walls[cell] = 0
        cell = self.server
        for _ in range(self.area - 1):
            for way in range(4):
                self.edges[waiting] = 4 * cell + way
                waiting += (self.tiles[self.beside(cell, way)] | self.border[cell] >> way & 1) == 0
            while True:
                bits = draw(dice)
                index = below(bits, waiting)
                parent, way = self.edges[index] >> 2, self.edges[index] & 3
                if self._declines(parent, way, bits):
                    continue
                waiting -= 1
                self.edges[index] = self.edges[waiting]
                cell = self.beside(parent, way)
                if not self.tiles[cell] | (cable_count(self.tiles[parent]) == 3):
                    break
            self._flip(&self.tiles[0], parent, way)
            self.way_home[cell] = opposite(way)

    cdef void build_walls(self, uint64_t *dice, int count) noexcept nogil:
        """On exactly so many of the edges without a cable."""
        cdef int cell, way, index
        cdef int spare = 0
        if not count:
            return
        for cell in range(self.area):
            for way in range(0, 4, 3):  # east and south
                self.edges[spare] = 4 * cell + way
                spare += not (self.tiles[cell] | self.border[cell]) >> way & 1
        for _ in range(count):
            index = below(draw(dice), spare)
            self._flip(&self.walls[0], self.edges[index] >> 2, self.edges[index] & 3)
            spare -= 1
            self.edges[index] = self.edges[spare]

    cdef bint regraft_near(self, uint64_t *dice, int cell) noexcept nogil:
        """Try once to hang the cell, or one beside it, from another parent."""
        cdef uint64_t bits = draw(dice)
        cdef int way = bits >> 1 & 3
        if bits >> 3 & 1:
            cell = self.beside(cell, bits >> 4 & 3)
        cdef int parent = self.beside(cell, way)
        if (
            cell == self.server
            or (self.tiles[cell] | self.border[cell]) >> way & 1
            or cable_count(self.tiles[parent]) == 3
            or self._declines(parent, opposite(way), bits)
            or not self._hangs_elsewhere(parent, cell)
        ):
            return False
        if self.walls[cell] >> way & 1:  # the wall goes where the cable was
            self._flip(&self.walls[0], cell, way)
            self._flip(&self.walls[0], cell, self.way_home[cell])
        self._flip(&self.tiles[0], cell, self.way_home[cell])
        self._flip(&self.tiles[0], cell, way)
        self.way_home[cell] = way
        return True

    cdef inline bint _declines(self, int cell, int way, uint64_t bits) noexcept nogil:
        """A cable that would run straight on is taken half as readily."""
        return self.tiles[cell] >> opposite(way) & bits & 1

    cdef bint _hangs_elsewhere(self, int cell, int branch) noexcept nogil:
        """Whether the cell is surely no part of the branch: their ways home meet above it."""
        cdef int above = branch
        cdef bint elsewhere = cable_count(self.tiles[branch]) == 1
        if elsewhere:
            return True
        self._mark_path(cell, True)
        if not self.on_path[branch]:
            for _ in range(LONGEST_CLIMB):
                above = self._parent(above)
                elsewhere = self.on_path[above]
                if elsewhere:
                    break
        self._mark_path(cell, False)
        return elsewhere

    cdef inline void _mark_path(self, int cell, bint on_path) noexcept nogil:
        for _ in range(LONGEST_CLIMB):
            self.on_path[cell] = on_path
            cell = self._parent(cell)

    cdef inline int _parent(self, int cell) noexcept nogil:
        return cell if cell == self.server else self.beside(cell, self.way_home[cell])

    cdef inline void _flip(self, uint8_t *sides, int cell, int way) noexcept nogil:
        sides[cell] ^= 1 << way
        sides[self.beside(cell, way)] ^= 1 << opposite(way)
