"""One board at a time, of any size, with any walls: grow a tree, and mend it where it is stuck.

The general solver says where. Each such place is changed until a quick local proof gets through it.
That proof trusts what was known around the place, which may have rested on the old tiles, so the
solver then starts afresh. Each pass leaves a small share of the places, and only a pass that
changes nothing counts as the proof.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from netcore._shared.buffers cimport int32_zeros
from netcore._net.model.grades cimport EASY, HARD, MEDIUM, UNKNOWN, hardest_of, is_proven
from netcore._shared.random cimport below, branch, draw, one_of
from netcore._net.solve.solver cimport Solver
from netcore._net.model.neighbours cimport (
    MOST_KINDS,
    Graph,
    Pieces,
    lowest_way,
    several,
    undecided_sides,
)
from netcore._net.generate.tree cimport Tree

cdef enum:
    MOST_PASSES = 60
    SMALLEST_MENDED = 26  # a smaller board is sooner grown anew
    FEWEST_ATTEMPTS = 4  # however large the board
    TRIES_PER_TILE = 40  # changes tried in one pass
    WORK_BETWEEN_POLLS = 1 << 18
    WIDEST_PATCH = 160  # in cells


cdef struct Patch:  # the cells round a change, which are proved again
    int count
    # In the order of a walk from the middle: each cell is beside an earlier one.
    uint8_t earlier[WIDEST_PATCH]
    uint8_t way[WIDEST_PATCH]
    # In reading order.
    uint8_t walked[WIDEST_PATCH]  # its place in the walk
    uint8_t inner[WIDEST_PATCH]  # its forward sides that lead to another cell of the patch


cdef Patch patch_round(tiling, int middle_kind, int span) except *:
    """The cells whose centres lie in a square of that side round a cell of that kind."""
    cdef Patch patch
    middle = tiling.point(tiling.cells[middle_kind].centre)
    walk = [(0, 0, middle_kind)]
    inner = {}
    for earlier, here in enumerate(walk):
        inner[here] = 0
        for bit, (down, across, kind, _) in zip(tiling.cells[here[2]].sides, tiling.links[here[2]]):
            there = here[0] + down, here[1] + across, kind
            apart = tiling.point(tiling.cells[kind].centre, there[0], there[1]) - middle
            if max(abs(apart.real), abs(apart.imag)) < span / 2.0 - 0.001:
                inner[here] |= bit if there > here else 0
                if there not in walk:
                    patch.earlier[len(walk)], patch.way[len(walk)] = earlier, lowest_way(bit)
                    walk.append(there)
    patch.count = len(walk)
    for index, here in enumerate(sorted(walk)):
        patch.walked[index], patch.inner[index] = walk.index(here), inner[here]
    return patch


cdef dict PATCHES = {}  # by tiling and span: the bytes of a Patch for each kind of cell


@cython.final
cdef class Mender:
    """Makes the boards of a Request, of which only `hard_share` in 64 may come out hard."""

    cdef Graph graph
    cdef Pieces pieces
    cdef int area
    cdef int wanted  # a bit for each grade that may be kept
    cdef int hard_share
    cdef int hardest  # for the board in hand
    cdef Solver solver
    cdef Tree tree
    cdef uint8_t[::1] turned
    cdef uint64_t random
    cdef int64_t work  # in tiles handled
    cdef int64_t next_poll
    cdef object watch

    cdef uint8_t[::1] known  # sides, in the local proof
    cdef int32_t[::1] fresh  # cells with a side that the local proof has not used yet
    cdef int fresh_count
    cdef Patch patches[MOST_KINDS]
    cdef int32_t[::1] stuck  # cells where it stopped
    cdef uint8_t[::1] listed  # whether a cell is in `stuck`
    cdef int stuck_count

    def __init__(self, request, int hard_share, watch):
        cdef Graph graph = <Graph?>request.size.graph
        self.graph, self.pieces, self.area = graph, graph.pieces, graph.area
        self.wanted, self.hard_share = request.grade_bits, hard_share
        self.watch = watch
        self.solver = Solver(graph, float("inf"), watch)
        self.solver.shallow = request.shallow
        self.tree = Tree(
            graph,
            request.shape.cells if request.shape else None,
            request.hole_count,
            request.walls if request.wall_count else 0,
            request.branching,
        )
        self.turned = bytearray(self.area)
        self.known = bytearray(self.area)
        self.listed = bytearray(self.area)
        self.fresh = int32_zeros(graph.ways * self.area // 2 + 2 * WIDEST_PATCH + 1)
        self.stuck = int32_zeros(self.area)
        # A wider patch saves passes, which cost more for each tile once they leave the cache.
        span = 9 if self.area > 200_000 else 7
        if (graph.tiling, span) not in PATCHES:
            for kind in range(graph.kinds):
                self.patches[kind] = patch_round(graph.tiling, kind, span)
            PATCHES[graph.tiling, span] = (<char *>self.patches)[:sizeof(self.patches)]
        memcpy(self.patches, <char *>PATCHES[graph.tiling, span], sizeof(self.patches))

    def make(self, uint64_t key, uint64_t first, int count, int64_t patience):
        """Boards from number `first` as (cells, walls, par, grades); None if one of them is not
        found within `patience` tiles of work."""
        cdef Py_ssize_t length = self.area << self.graph.wide
        made = [bytearray(count * size) for size in (length, self.area, 4, 1)]
        cdef uint8_t[::1] cells = made[0], walls = made[1], grades = made[3]
        cdef int32_t[::1] par = memoryview(made[2]).cast("i")
        cdef int board, cell
        cdef int grade = EASY
        with nogil:
            for board in range(count):
                self.random = branch(key, first + board)
                self.hardest = hardest_of(self.wanted)
                if self.hardest == HARD and below(self.random, 64) >= self.hard_share:
                    self.hardest = MEDIUM
                self.solver.hardest = self.hardest
                grade = grades[board] = self._find_tree(patience)
                if grade == UNKNOWN:
                    break
                while not par[board]:
                    par[board] = self._turn_tiles(&cells[board * length])
                for cell in range(self.area):
                    walls[board * self.area + cell] = self.tree.forward_walls(cell)
        return None if grade == UNKNOWN else tuple(made)

    cdef int _find_tree(self, int64_t patience) except -1 nogil:
        cdef int grade
        cdef int attempts = 0
        cdef int64_t last_work = self.work + patience
        while attempts < FEWEST_ATTEMPTS or self.work < last_work:
            self._spend(self.area)
            grade = self._prove_and_mend() if self.tree.grow(&self.random) else UNKNOWN
            if self.wanted >> grade & 1:
                return grade
            attempts += 1
        return UNKNOWN

    cdef int _prove_and_mend(self) except -1 nogil:
        cdef int _pass, grade
        for _pass in range(MOST_PASSES):
            grade = self._prove(self.hardest != EASY)
            if grade == EASY and self.hardest != EASY:
                grade = self._prove(False)
            if is_proven(grade):
                return grade
            if self.area < SMALLEST_MENDED or not self._mend():
                break
        return UNKNOWN

    cdef int _prove(self, bint part_computers) except -1 nogil:
        """Parting neighbouring computers beforehand spares the solver most of its group work."""
        cdef int cell
        cdef uint8_t *known = &self.known[0]
        for cell in range(self.area):
            known[cell] = self._given(cell, part_computers)
        self._spend(self.area)
        return self.solver.take_over(&self.tree.tiles[0], known)

    cdef inline int _given(self, int cell, bint part_computers) noexcept nogil:
        """Sides that need no proof. The side rule finds those towards holes by itself."""
        cdef const uint8_t *tiles = &self.tree.tiles[0]
        cdef const int32_t *across = &self.graph.across[cell * self.graph.ways]
        cdef int way, computers = 0
        for way in range(self.graph.ways if self.graph.wide else 4):
            computers |= (not several(tiles[across[way] >> 3])) << way
        computers *= part_computers & (not several(tiles[cell]))
        return (self.tree.blocked(cell) | computers) & self.graph.sides(cell)

    cdef bint _mend(self) except -1 nogil:
        """Change the tree at the edge of what is known, until the local proof finishes."""
        cdef int index, cell, undecided
        cdef int tries_left = TRIES_PER_TILE * self.area
        self.stuck_count = self.fresh_count = 0
        for cell in range(self.area):
            undecided = undecided_sides(self.solver.rules.agreed(cell))
            self.known[cell] = self.graph.sides(cell) ^ undecided
            self.listed[cell] = False
            if self.known[cell]:
                self._note_if_stuck(cell)
        if not self.stuck_count:  # a torus with nowhere to start
            self._note_if_stuck(below(draw(&self.random), self.area))
        while self.stuck_count and tries_left:
            index = below(draw(&self.random), self.stuck_count)
            cell = self.stuck[index]
            if self.known[cell] == self.graph.sides(cell):
                self.listed[cell] = False
                self.stuck_count -= 1
                self.stuck[index] = self.stuck[self.stuck_count]
                continue
            tries_left -= 1
            self._spend(1)
            if self.tree.regraft_near(&self.random, cell):
                self._forget_around(cell)
                self._prove_locally()
                self._spend(self.patches[self.graph.kind[cell]].count)
        return not self.stuck_count

    cdef void _forget_around(self, int middle) noexcept nogil:
        """Forget the sides inside a patch, and keep those on its rim."""
        cdef const Patch *patch = &self.patches[self.graph.kind[middle]]
        cdef int32_t walk[WIDEST_PATCH]
        cdef int index, cell, inner, given
        walk[0] = middle
        for index in range(1, patch.count):
            walk[index] = self.graph.beside(walk[patch.earlier[index]], patch.way[index])
        for index in range(patch.count):
            cell, inner = walk[patch.walked[index]], patch.inner[index]
            given = self._given(cell, self.hardest != EASY)
            while inner:
                self._set_known(cell, lowest_way(inner), given & inner & -inner != 0)
                inner &= inner - 1
            self.fresh[self.fresh_count] = cell
            self.fresh_count += 1

    cdef inline void _set_known(self, int cell, int way, bint known) noexcept nogil:
        cdef int other = self.graph.beside(cell, way), back = self.graph.way_back(cell, way)
        self.known[cell] = self.known[cell] & ~(1 << way) | known << way
        self.known[other] = self.known[other] & ~(1 << back) | known << back

    cdef void _prove_locally(self) noexcept nogil:
        cdef int cell, kind, tile, piece, known, options, way, learnt
        while self.fresh_count:
            self.fresh_count -= 1
            cell = self.fresh[self.fresh_count]
            kind, tile, known = self.graph.kind[cell], self.tree.tiles[cell], self.known[cell]
            piece = self.pieces.piece[kind][tile]
            options = self.pieces.fitting(piece, known & tile, known & ~tile)
            learnt = self.pieces.sides[kind] & ~known
            learnt &= ~undecided_sides(self.pieces.agreed[piece][options])
            while learnt:
                way = lowest_way(learnt)
                learnt &= learnt - 1
                self._set_known(cell, way, True)
                self.fresh[self.fresh_count] = self.graph.beside(cell, way)
                self.fresh_count += 1
            if self.known[cell]:
                self._note_if_stuck(cell)

    cdef inline void _note_if_stuck(self, int cell) noexcept nogil:
        if self.known[cell] != self.graph.sides(cell) and not self.listed[cell]:
            self.listed[cell] = True
            self.stuck[self.stuck_count] = cell
            self.stuck_count += 1

    cdef int _turn_tiles(self, uint8_t *cells) noexcept nogil:
        """Gives the par."""
        cdef int cell, kind, steps
        for cell in range(self.area):
            kind = self.graph.kind[cell]
            steps = one_of(draw(&self.random), self.pieces.side_count[kind])
            self.turned[cell] = self.pieces.turned[kind][steps][self.tree.tiles[cell]]
        return self.graph.pack(cells, &self.turned[0], &self.tree.tiles[0])

    cdef inline int _spend(self, int work) except -1 nogil:
        self.work += work
        if self.work > self.next_poll:
            self.next_poll = self.work + WORK_BETWEEN_POLLS
            with gil:
                self.watch()
        return 0
