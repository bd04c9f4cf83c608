"""One board at a time, of any size, with any walls: grow a tree, and mend it where it is stuck.

The general solver says where. Each such place is changed until a quick local proof gets through it.
That proof trusts what was known around the place, which may have rested on the old tiles, so the
solver then starts afresh. Each pass leaves a small share of the places, and only a pass that
changes nothing counts as the proof.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from netcore._net.kernel.arrays cimport int32_zeros
from netcore._net.kernel.chance cimport below, branch, draw
from netcore._net.kernel.solver cimport Solver
from netcore._net.kernel.tiles cimport (
    ALL_SIDES,
    EAST,
    EASY,
    HARD,
    MEDIUM,
    SOUTH,
    TO_EAST,
    TO_NORTH,
    TO_SOUTH,
    TO_WEST,
    UNKNOWN,
    is_end,
    opposite,
    turned,
    turns_between,
)
from netcore._net.kernel.tree cimport Tree

cdef enum:
    MOST_PASSES = 60
    SMALLEST_MENDED = 26  # a smaller board is sooner grown anew
    FEWEST_ATTEMPTS = 4  # however large the board
    TRIES_PER_TILE = 40  # changes tried in one pass
    WORK_BETWEEN_POLLS = 1 << 18

cdef uint8_t SIDE_RULE[256]  # at tile << 4 | known sides: the sides that are then known


cdef void fill_side_rule() noexcept:
    cdef int tile, known, quarters, differs
    for tile in range(16):
        for known in range(16):
            SIDE_RULE[tile << 4 | known] = ALL_SIDES
            for quarters in range(1, 4):
                differs = tile ^ turned(tile, quarters)
                if not differs & known:
                    SIDE_RULE[tile << 4 | known] &= ~differs


fill_side_rule()


@cython.final
cdef class Mender:
    """`wanted` has bit g set for each grade g that may be kept."""

    cdef int area
    cdef int wanted
    cdef int hardest
    cdef int wall_count
    cdef Solver solver
    cdef Tree tree
    cdef uint64_t dice
    cdef int64_t work  # in tiles handled
    cdef int64_t next_poll
    cdef object watch

    cdef uint8_t[::1] known  # sides, in the local proof
    cdef int32_t[::1] fresh  # cells with a side that the local proof has not used yet
    cdef int fresh_count
    cdef int span  # the side of the square that is proved again after a change
    cdef int32_t[::1] stuck  # cells where it stopped
    cdef uint8_t[::1] listed  # whether a cell is in `stuck`
    cdef int stuck_count

    def __init__(self, int width, int height, bint wrap, int wanted, int wall_count, watch):
        self.area = width * height
        self.wanted = wanted
        self.hardest = HARD if wanted >> HARD else MEDIUM if wanted >> MEDIUM else EASY
        self.wall_count = wall_count
        self.watch = watch
        self.solver = Solver(width, height, wrap, float("inf"), watch, self.hardest)
        self.tree = Tree(self.solver.rules, height // 2 * width + width // 2)
        self.known = bytearray(self.area)
        self.listed = bytearray(self.area)
        # A wider square saves passes, which cost more for each tile once they leave the cache.
        self.span = 9 if self.area > 200_000 else 7
        self.fresh = int32_zeros(2 * self.area + 2 * self.span * self.span + 1)
        self.stuck = int32_zeros(self.area)

    def make(self, uint64_t key, uint64_t first, int count, int64_t patience):
        """Boards from number `first` as (cells, walls, par, grades); None if one of them is not
        found within `patience` tiles of work."""
        made = [bytearray(count * size) for size in (self.area, self.area, 4, 1)]
        cdef uint8_t[::1] cells = made[0], walls = made[1], grades = made[3]
        cdef int32_t[::1] par = memoryview(made[2]).cast("i")
        cdef int board, cell
        cdef int grade = EASY
        with nogil:
            for board in range(count):
                self.dice = branch(key, first + board)
                grade = grades[board] = self._find_tree(patience)
                if grade == UNKNOWN:
                    break
                while not par[board]:
                    par[board] = self._turn_tiles(&cells[board * self.area])
                for cell in range(self.area):
                    walls[board * self.area + cell] = self.tree.walls[cell] & (EAST | SOUTH)
        return None if grade == UNKNOWN else tuple(made)

    cdef int _find_tree(self, int64_t patience) except -1 nogil:
        cdef int grade
        cdef int attempts = 0
        cdef int64_t last_work = self.work + patience
        while attempts < FEWEST_ATTEMPTS or self.work < last_work:
            self.tree.grow(&self.dice)
            self.tree.build_walls(&self.dice, self.wall_count)
            self._spend(self.area)
            grade = self._prove_and_mend()
            if self.wanted >> grade & 1:
                return grade
            attempts += 1
        return UNKNOWN

    cdef int _prove_and_mend(self) except -1 nogil:
        cdef int _pass, grade
        for _pass in range(MOST_PASSES):
            grade = self._prove(self.hardest > EASY)
            if grade == EASY and self.hardest > EASY:
                grade = self._prove(False)
            if grade <= self.hardest:
                return grade
            if self.area < SMALLEST_MENDED or not self._mend():
                break
        return UNKNOWN

    cdef int _prove(self, bint part_computers) except -1 nogil:
        """Parting neighbouring computers beforehand spares the solver most of its group work."""
        cdef int cell
        for cell in range(self.area):
            self.known[cell] = self._given(cell, part_computers)
        self._spend(self.area)
        return self.solver.take_over(&self.tree.tiles[0], &self.known[0])

    cdef inline int _given(self, int cell, bint part_computers) noexcept nogil:
        cdef int way
        cdef int computers = 0
        for way in range(4):
            computers |= is_end(self.tree.tiles[self.tree.beside(cell, way)]) << way
        computers *= part_computers & is_end(self.tree.tiles[cell])
        return self.tree.blocked(cell) | computers

    cdef bint _mend(self) except -1 nogil:
        """Change the tree at the edge of what is known, until the local proof finishes."""
        cdef int index, cell
        cdef int tries_left = TRIES_PER_TILE * self.area
        self.stuck_count = self.fresh_count = 0
        for cell in range(self.area):
            self.known[cell] = self.solver.rules.decided_sides(cell)
            self.listed[cell] = False
            if self.known[cell]:
                self._note_if_stuck(cell)
        if not self.stuck_count:  # a torus with nowhere to start
            self._note_if_stuck(below(draw(&self.dice), self.area))
        while self.stuck_count and tries_left:
            index = below(draw(&self.dice), self.stuck_count)
            cell = self.stuck[index]
            if self.known[cell] == ALL_SIDES:
                self.listed[cell] = False
                self.stuck_count -= 1
                self.stuck[index] = self.stuck[self.stuck_count]
                continue
            tries_left -= 1
            self._spend(1)
            if self.tree.regraft_near(&self.dice, cell):
                self._forget_around(cell)
                self._prove_locally()
                self._spend(self.span * self.span)
        return not self.stuck_count

    cdef void _forget_around(self, int centre) noexcept nogil:
        """Forget the sides inside a square, and keep those on its rim."""
        cdef int row, column, cell
        cdef int row_start = centre
        for _ in range(self.span // 2):
            row_start = self.tree.beside(self.tree.beside(row_start, TO_NORTH), TO_WEST)
        for row in range(self.span):
            cell = row_start
            for column in range(self.span):
                if column < self.span - 1:
                    self._forget(cell, TO_EAST)
                if row < self.span - 1:
                    self._forget(cell, TO_SOUTH)
                self.fresh[self.fresh_count] = cell
                self.fresh_count += 1
                cell = self.tree.beside(cell, TO_EAST)
            row_start = self.tree.beside(row_start, TO_SOUTH)

    cdef inline void _forget(self, int cell, int way) noexcept nogil:
        cdef int other = self.tree.beside(cell, way)
        cdef int given = self._given(cell, self.hardest > EASY) >> way & 1
        self.known[cell] = self.known[cell] & ~(1 << way) | given << way
        self.known[other] = self.known[other] & ~(1 << opposite(way)) | given << opposite(way)

    cdef void _prove_locally(self) noexcept nogil:
        cdef int cell, way, other, learnt
        while self.fresh_count:
            self.fresh_count -= 1
            cell = self.fresh[self.fresh_count]
            learnt = SIDE_RULE[self.tree.tiles[cell] << 4 | self.known[cell]] & ~self.known[cell]
            self.known[cell] |= learnt
            for way in range(4):
                if learnt >> way & 1:
                    other = self.fresh[self.fresh_count] = self.tree.beside(cell, way)
                    self.known[other] |= 1 << opposite(way)
                    self.fresh_count += 1
            if self.known[cell]:
                self._note_if_stuck(cell)

    cdef inline void _note_if_stuck(self, int cell) noexcept nogil:
        if self.known[cell] != ALL_SIDES and not self.listed[cell]:
            self.listed[cell] = True
            self.stuck[self.stuck_count] = cell
            self.stuck_count += 1

    cdef int _turn_tiles(self, uint8_t *cells) noexcept nogil:
        """Gives the par."""
        cdef int cell, solution, tile
        cdef int par = 0
        for cell in range(self.area):
            solution = self.tree.tiles[cell]
            tile = turned(solution, draw(&self.dice) & 3)
            cells[cell] = tile | solution << 4
            par += turns_between(tile, solution)
        return par

    cdef inline int _spend(self, int work) except -1 nogil:
        self.work += work
        if self.work > self.next_poll:
            self.next_poll = self.work + WORK_BETWEEN_POLLS
            with gil:
                self.watch()
        return 0
