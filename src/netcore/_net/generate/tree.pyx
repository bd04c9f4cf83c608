"""One random tree over a shape, with its holes and walls, that can be changed a cable at a time."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from netcore._shared.buffers cimport int32_zeros
from netcore._shared.random cimport below, draw, one_of
from netcore._net.model.neighbours cimport Graph, bit_count, lowest_way, several

cdef enum:
    BRANCHING_UNITS = 1024
    LONGEST_CLIMB = 32  # keeps the cost of a change apart from the size of the board
    LARGEST_POCKET = 16  # so many cells are very seldom shut out together


@cython.final
cdef class Tree:
    """`shape` has a byte a cell, 0 for a hole, and hangs together. `holes` more fall at random."""

    def __init__(
        self, Graph graph not None, bytes shape, int holes, double wall_density, double branching
    ):
        cdef int cell, way, kind, tile, sides
        cdef const uint8_t *inside = NULL
        if shape is not None:
            inside = shape
        self.graph, self.pieces = graph, graph.pieces
        self.room = graph.area if shape is None else len(shape) - shape.count(0)
        self.count = self.room - holes
        if not 2 <= self.count <= self.room or (shape is not None and len(shape) != graph.area):
            raise ValueError("a shape has a byte a cell, and room for two tiles beside the holes")
        self.root = graph.nearest_middle(inside)
        self.wall_density, self.branching = wall_density, <int>(branching * BRANCHING_UNITS)
        self.may_shut_out = graph.wide or shape is not None
        self.closed = bytearray(graph.area)
        self.tiles = bytearray(graph.area)
        self.walls = bytearray(graph.area)
        self.way_home = bytearray(graph.area)
        self.on_path = bytearray(graph.area)
        self.ends = int32_zeros(graph.ways * graph.area // 2 + 1)
        for cell in range(graph.area):
            self.closed[cell] = graph.border[cell] | ~graph.sides(cell)
            for way in range(0 if inside == NULL else graph.ways):
                if not inside[cell] or not inside[graph.beside(cell, way)]:
                    self.closed[cell] |= 1 << way
        # A cable on every side makes a tile that cannot turn. But triangles must branch somehow.
        for kind in range(graph.kinds):
            sides = self.pieces.side_count[kind]
            for tile in range(256):
                self.full[kind][tile] = bit_count(tile) >= max(3, sides - 1)

    cdef bint grow(self, uint64_t *random) noexcept nogil:
        """A new tree, with its holes and walls. False if full tiles shut a cell out of it."""
        memset(&self.tiles[0], 0, self.graph.area)
        memset(&self.walls[0], 0, self.graph.area)
        if not self._lay_cables(random):
            return False
        if self.count < self.room:
            self._prune(random)
        if self.wall_density:
            self._build_walls(random)
        return True

    cdef bint _lay_cables(self, uint64_t *random) noexcept nogil:
        """Each along a random side between the tree and a cell outside it."""
        cdef int way, index, parent, end, outside
        cdef int ways = self.graph.ways, cell = self.root, waiting = 0
        cdef const int32_t *across = &self.graph.across[0]
        cdef int32_t *ends = &self.ends[0]
        cdef uint8_t *tiles = &self.tiles[0]
        cdef uint64_t bits, state = random[0]
        for _ in range(self.room - 1):
            outside = ~self.closed[cell]
            for way in range(ways):
                ends[waiting] = cell << 3 | way
                waiting += (not tiles[across[cell * ways + way] >> 3]) & outside >> way
            while True:
                if not waiting:
                    random[0] = state
                    return False
                bits = draw(&state)
                index = below(bits, waiting)
                if <int>((bits >> 1) % BRANCHING_UNITS) >= self.branching:
                    index = waiting - 1
                    while index and ends[index - 1] >> 3 == ends[index] >> 3:
                        index -= 1
                    index += below(bits, waiting - index)
                parent, way = ends[index] >> 3, ends[index] & 7
                if self._declines(parent, way, bits):
                    continue
                waiting -= 1
                ends[index] = ends[waiting]
                end = across[parent * ways + way]
                if not tiles[end >> 3] | self.is_full(parent):
                    if not (self.may_shut_out and self._shuts_out(parent, way)):
                        break
            cell = end >> 3
            self.way_home[cell] = end & 7
            tiles[parent] |= 1 << way
            tiles[cell] = 1 << (end & 7)
        random[0] = state
        return True

    cdef bint _shuts_out(self, int parent, int way) noexcept nogil:
        """Whether that cable would fill its tile, and so close the only door to a pocket."""
        cdef int tile = self.tiles[parent] | 1 << way
        cdef int spare = ~(tile | self.closed[parent]) & 255
        if not spare or not self.full[self.graph.kind[parent]][tile]:
            return False
        cdef int32_t pocket[LARGEST_POCKET]
        cdef int done = 0, count = 1, side, beyond, index
        cdef int newcomer = self.graph.beside(parent, way)
        pocket[0] = self.graph.beside(parent, lowest_way(spare))
        if self.tiles[pocket[0]] or pocket[0] == newcomer:
            return False
        while done < count:
            for side in range(self.graph.ways):
                beyond = self.graph.beside(pocket[done], side)
                if self.closed[pocket[done]] >> side & 1:
                    continue
                if beyond == parent or self.is_full(beyond):
                    continue
                if self.tiles[beyond] or beyond == newcomer or count == LARGEST_POCKET:
                    return False
                pocket[count], index = beyond, 0
                while pocket[index] != beyond:
                    index += 1
                count += index == count
            done += 1
        return True

    cdef void _prune(self, uint64_t *random) noexcept nogil:
        """Make holes of random ends, one by one, so that the rest always hangs together."""
        cdef int cell, index, parent
        cdef int leaves = 0
        for cell in range(self.graph.area):
            self.ends[leaves] = cell
            leaves += bit_count(self.tiles[cell]) == 1 and cell != self.root
        for _ in range(self.room - self.count):
            index = below(draw(random), leaves)
            cell = self.ends[index]
            parent = self._parent(cell)
            self._flip(&self.tiles[0], cell, self.way_home[cell])
            if several(self.tiles[parent]) or parent == self.root:
                leaves -= 1
                self.ends[index] = self.ends[leaves]
            else:
                self.ends[index] = parent

    cdef void _build_walls(self, uint64_t *random) noexcept nogil:
        """On exactly that share of the sides between tiles that have no cable."""
        cdef int cell, kind, way, index
        cdef int spare = 0
        for cell in range(self.graph.area):
            kind = self.graph.kind[cell]
            for index in range(self.pieces.forward_count[kind] if self.tiles[cell] else 0):
                way = self.pieces.forward_ways[kind][index]
                self.ends[spare] = cell << 3 | way
                if self.tiles[self.graph.beside(cell, way)]:
                    spare += not (self.tiles[cell] | self.closed[cell]) >> way & 1
        # Rounded in whole numbers: a fused multiply-add would differ from machine to machine.
        for _ in range((<int64_t>(self.wall_density * (2 * spare)) + 1) // 2):
            index = below(draw(random), spare)
            self._flip(&self.walls[0], self.ends[index] >> 3, self.ends[index] & 7)
            spare -= 1
            self.ends[index] = self.ends[spare]

    cdef bint regraft_near(self, uint64_t *random, int cell) noexcept nogil:
        """Try once to hang the cell, or one beside it, from another parent."""
        cdef uint64_t bits = draw(random)
        if bits >> 3 & 1:
            cell = self.graph.beside(cell, self._any_way(cell, bits >> 4))
        cdef int way = self._any_way(cell, bits >> 1)
        cdef int parent = self.graph.beside(cell, way)
        if (
            cell == self.root
            or not (self.tiles[cell] and self.tiles[parent])
            or (self.tiles[cell] | self.closed[cell]) >> way & 1
            or self.is_full(parent)
            or self._declines(parent, self.graph.way_back(cell, way), bits)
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

    cdef inline int _any_way(self, int cell, uint64_t bits) noexcept nogil:
        cdef int sides = self.graph.sides(cell)
        for _ in range(one_of(bits, self.pieces.side_count[self.graph.kind[cell]])):
            sides &= sides - 1
        return lowest_way(sides)

    cdef inline bint _declines(self, int cell, int way, uint64_t bits) noexcept nogil:
        """A cable that would run straight on is taken half as readily."""
        cdef int behind = self.pieces.straight_on[self.graph.kind[cell]][way]
        return (self.tiles[cell] & behind != 0) & bits

    cdef bint _hangs_elsewhere(self, int cell, int branch) noexcept nogil:
        """Whether the cell is surely no part of the branch: their ways home meet above it."""
        cdef int above = branch
        cdef bint elsewhere = not several(self.tiles[branch])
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
        return cell if cell == self.root else self.graph.beside(cell, self.way_home[cell])

    cdef inline void _flip(self, uint8_t *sides, int cell, int way) noexcept nogil:
        sides[cell] ^= 1 << way
        sides[self.graph.beside(cell, way)] ^= 1 << self.graph.way_back(cell, way)
