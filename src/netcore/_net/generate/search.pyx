"""Finds boards of a given difficulty: it picks them out of others, or anneals the nearest miss.

A step lays one more cable, cuts another on the loop that this closes, and rates the new tree. All
arithmetic is in whole numbers, so that every machine takes the same steps.
"""

cimport cython
from libc.stdint cimport INT64_MAX, INT64_MIN, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from netcore._shared.buffers cimport int32_zeros
from netcore._net.model.grades cimport MEDIUM
from netcore._net.solve.ladder cimport ANY_DEPTH, DEPTH, NUMBERS, RATING, STALLS, Climb, Ladder
from netcore._shared.random cimport below, branch, draw, one_of
from netcore._net.model.neighbours cimport Graph, bit_count, lowest_way

# What a board's score loses, in thousandths of what one wave too few does.
cdef enum:
    WHOLE = 1000
    FOR_A_STALL = 400  # too few or too many
    FOR_A_RULE = 500  # that it should need, and does not
    FOR_RATING = 2000  # that is half, or twice, what is wanted
    # On the way to a deeper board, these show which trees are close to one.
    FOR_SETTLED_TILES = 500  # all of them, before the first stall of some depth
    FOR_SETTLED_SQUARES = 4500  # shared among the depths; only there are open boards the deep ones
    FOR_FOOTHOLDS = 140  # twice as many at the deepest stall
    FOR_EASE = 200  # half the rating
    HEAT = 56  # a step that loses this much is kept half the time

cdef enum:
    DEEPER_AT_A_STEP = 2  # a what-if beyond this is nearly always on a board with two solutions
    KEPT_OPEN = 80  # per cent: squares whose first stall shrinks further are seldom deeper
    WITHIN_REACH = 4  # waves short of the depth, or as far off in another number
    LONGEST_STROLL = 5
    TRIES_AT_A_CHANGE = 64
    UNSEEN = 255
    HIGHEST_RATING_BITS = 48

cdef struct Span:
    int64_t least
    int64_t most

cdef struct Standing:  # a rated tree
    Climb climb
    int64_t score  # 0 where it is as wanted, else less
    int32_t foothold
    int open_tiles  # at the first stall
    uint64_t first_stall  # that stall's fingerprint
    int64_t rating_before  # it


cdef inline int64_t doublings(uint64_t number) noexcept nogil:
    """The logarithm to base 2, in thousandths, and straight between the powers."""
    cdef int power = 0
    while number >> power > 1:
        power += 1
    return (power - 1) * WHOLE + (number * WHOLE >> power)


cdef inline int64_t nearest(Span span, int64_t number) noexcept nogil:
    return min(max(number, span.least), span.most)


cdef inline int64_t apart(int64_t one, int64_t other) noexcept nogil:
    return max(one - other, other - one)


@cython.final
cdef class Search:
    """Collects `count` boards, with a budget of so many steps for each.

    `grades` has the bit of each grade that will do. `depths` tells whether each depth will, and its
    last entry stands for all beyond. The other three are pairs of the least and the most.
    """

    cdef Graph graph
    cdef Ladder ladder
    cdef int grades
    cdef int needs
    cdef uint64_t depths  # a bit for each
    cdef Span depth, stalls, rating
    cdef int64_t for_settled

    cdef readonly int found
    cdef readonly int deepest  # of all the boards that it has rated
    cdef Standing best  # of those too
    cdef int64_t least_miss  # likewise
    cdef public int64_t steps  # since a board was found
    cdef int64_t budget, last_nearer  # the step at which `least_miss` last fell
    cdef int count
    cdef Py_ssize_t stride  # of a board in `cells`
    cdef readonly tuple boards  # cells, walls, par, grades and ratings, as in a Block
    cdef uint8_t[::1] found_cells, found_walls, found_grades
    cdef int32_t[::1] found_par
    cdef int64_t[::1] found_ratings

    cdef uint8_t[::1] cells, walls  # of the nearest miss
    cdef Standing standing
    cdef uint64_t random
    cdef int laid, cut  # the ends of the cables that the last change moved
    cdef uint8_t[::1] way_on  # scratch: for each cell, the way along the tree to where one is laid
    cdef int32_t[::1] queue

    def __init__(
        self,
        Graph graph not None,
        int count,
        int64_t budget,
        grades,
        depths,
        depth,
        stalls,
        rating,
        needs,
        watch,
    ):
        self.graph, self.count, self.budget = graph, count, budget
        self.least_miss = INT64_MAX
        self.ladder = Ladder(graph, float("inf"), watch)
        self.ladder.remember_stalls()
        self.grades, self.needs = grades, needs
        for bit in range(64):
            self.depths |= <uint64_t>depths[min(bit, len(depths) - 1)] << bit
        self.depth.least, self.depth.most = depth
        self.stalls.least, self.stalls.most = stalls
        self.rating.least, self.rating.most = rating
        self.for_settled = FOR_SETTLED_TILES
        if self.depth.least and not graph.wide:
            self.for_settled = max(self.for_settled, FOR_SETTLED_SQUARES // self.depth.least)
        self.stride = graph.area << graph.wide
        sizes = self.stride, graph.area, sizeof(int32_t), 1, NUMBERS * sizeof(int64_t)
        self.boards = tuple([bytearray(count * size) for size in sizes])
        self.found_cells, self.found_walls, par, self.found_grades, ratings = self.boards
        self.found_par = memoryview(par).cast("i")
        self.found_ratings = memoryview(ratings).cast("q")
        self.cells, self.walls = bytearray(self.stride), bytearray(graph.area)
        self.way_on, self.queue = bytearray(graph.area), int32_zeros(graph.area)
        self.standing.score = self.best.score = INT64_MIN

    @property
    def nearest(self):
        """The depth, stalls and rating of the best board so far."""
        return self.best.climb.depth, self.best.climb.stalls, self.best.climb.rating

    @property
    def spent(self):
        """Whether it is time to give up."""
        return self._is_spent()

    cdef inline bint _is_spent(self) noexcept nogil:
        """While it is far off, it may use only a part of the budget without coming nearer."""
        cdef int64_t waves = max(self.least_miss // WHOLE, <int64_t>WITHIN_REACH)
        cdef int64_t part = self.budget
        for _ in range(3):  # it shrinks as the cube, in steps that cannot overflow
            part = part * WITHIN_REACH // waves
        return self.steps >= min(self.budget, self.last_nearer + part)

    def sift(
        self,
        const uint8_t[::1] cells not None,
        const uint8_t[::1] walls,
        const int32_t[::1] par not None,
        const uint8_t[::1] grades not None,
        Py_ssize_t most,
    ):
        """Keep those of a block's boards that are as wanted, and note the nearest miss.

        It rates the first, and then those of a right grade, up to `most` in all.
        """
        cdef Py_ssize_t board, rated = 0, area = self.graph.area, count = len(grades)
        cdef bint walled = walls is not None
        cdef const uint8_t *its_walls = NULL
        cdef Standing standing
        if (len(cells), len(par)) != (count * self.stride, count) or (
            walled and len(walls) != count * area
        ):
            raise ValueError("the arrays must be for the same boards")
        self.standing.score = INT64_MIN
        with nogil:
            for board in range(count):
                if self.found == self.count or rated == most:
                    break
                if rated and not self.grades >> grades[board] & 1:
                    continue
                rated += 1
                if walled:
                    its_walls = &walls[board * area]
                self.ladder.load(&cells[board * self.stride], its_walls)
                if rated > 1 and self.ladder.needs(self.needs) != self.needs:
                    continue  # which is quicker to tell than its rating
                if not self._rate(&standing, NULL):
                    continue
                if standing.score == 0:
                    self._keep(&cells[board * self.stride], its_walls, par[board], standing.climb)
                elif standing.score > self.standing.score:
                    self.standing = standing
                    memcpy(&self.cells[0], &cells[board * self.stride], self.stride)
                    if walled:
                        memcpy(&self.walls[0], its_walls, area)

    def anneal(self, uint64_t key, int64_t patience):
        """Change the nearest miss until it is as wanted.

        It stops short when the budget is spent, or after `patience` steps with no new best.
        """
        cdef int64_t last_gain = self.steps, best = self.standing.score
        if self.found == self.count or best == INT64_MIN:
            return
        self.random = branch(key, 0)
        with nogil:
            self.ladder.load(&self.cells[0], &self.walls[0])
            while best < 0 and self.steps - last_gain < patience and not self._is_spent():
                self.steps += 1
                self._step()
                if self.standing.score > best:
                    best, last_gain = self.standing.score, self.steps
            if best == 0:
                self._keep(&self.cells[0], &self.walls[0], self._scramble(), self.standing.climb)
        self.standing.score = INT64_MIN

    cdef inline int _step(self) except -1 nogil:
        cdef Standing changed
        if not self._change():
            return 0
        cdef int64_t luck = 32 * WHOLE - doublings((draw(&self.random) >> 32) + 1)
        if (
            self._rate(&changed, &self.standing)
            and changed.score >= self.standing.score - HEAT * luck // WHOLE
        ):
            self.standing = changed
        else:
            self._flip(self.laid)
            self._flip(self.cut)
        return 0

    cdef bint _rate(self, Standing *standing, const Standing *before) except -1 nogil:
        """The ladder's board. False if the rules do not finish it, or it is not worth finishing.

        Many changes leave the first stall as it was `before`, and then all that follows is too.
        """
        if not self.ladder.begin():
            return False
        standing.open_tiles = self.ladder.open_tiles
        if before != NULL and before.climb.depth < self.depth.least and not self.graph.wide:
            if 100 * standing.open_tiles < KEPT_OPEN * before.open_tiles:
                return False
        standing.rating_before = self.ladder.climb.rating
        standing.first_stall = self.ladder.fingerprint() if self.ladder.open_tiles else 0
        if before != NULL and standing.first_stall == before.first_stall != 0:
            standing.climb, standing.foothold = before.climb, before.foothold
            standing.climb.rating += standing.rating_before - before.rating_before
        elif self.ladder.finish(
            ANY_DEPTH if before == NULL else before.climb.depth + DEEPER_AT_A_STEP
        ):
            standing.climb, standing.foothold = self.ladder.climb, self.ladder.foothold
        else:
            return False
        cdef int64_t miss = self._miss(&standing.climb)
        if miss < self.least_miss:
            self.least_miss, self.last_nearer = miss, self.steps
        standing.score = -miss - self._unpromising(&standing.climb)
        if self.needs and standing.climb.grade == MEDIUM:
            standing.score -= FOR_A_RULE * bit_count(self.needs ^ self.ladder.needs(self.needs))
        self.deepest = max(self.deepest, standing.climb.depth)
        if standing.score > self.best.score:
            self.best = standing[0]
        return True

    cdef inline int64_t _miss(self, const Climb *climb) noexcept nogil:
        """How far its three numbers are from those that are wanted."""
        cdef int64_t rating = nearest(self.rating, climb.rating)
        cdef int64_t loss = (
            WHOLE * apart(climb.depth, nearest(self.depth, climb.depth))
            + FOR_A_STALL * apart(climb.stalls, nearest(self.stalls, climb.stalls))
        )
        if rating != climb.rating:
            loss += 1 + FOR_RATING * apart(doublings(rating), doublings(climb.rating)) // WHOLE
        return loss

    cdef inline int64_t _unpromising(self, const Climb *climb) noexcept nogil:
        """What it loses besides, for a wrong level and for few signs of a harder board nearby."""
        cdef bint right_level = self.grades >> climb.grade & self.depths >> min(climb.depth, 63) & 1
        cdef int64_t loss = 0 if right_level else WHOLE, tiles = self.ladder.tiles
        if climb.depth < self.depth.least:
            loss += self.for_settled * (self.depth.least * tiles - climb.open_by_depth) // tiles
            loss += FOR_FOOTHOLDS * doublings(climb.footholds) // WHOLE
        if climb.depth < self.depth.least or climb.stalls < self.stalls.least:
            loss += FOR_EASE * (HIGHEST_RATING_BITS * WHOLE - doublings(climb.rating)) // WHOLE
        return loss

    cdef bint _change(self) noexcept nogil:
        """Move one cable of the ladder's board. False if no place was found for it."""
        cdef const uint8_t *tiles = &self.ladder.solution[0]
        cdef int cell, way, other
        for _ in range(TRIES_AT_A_CHANGE):
            cell = self._pick_cell()
            way = one_of(draw(&self.random), self.graph.ways)
            other = self.graph.beside(cell, way)
            if (
                (self.graph.sides(cell) & ~(tiles[cell] | self.ladder.blocked[cell])) >> way & 1
                and tiles[cell] and tiles[other] and other != cell
                and not (self._is_full(cell) and self._is_full(other))
            ):
                self.laid, self.cut = cell << 3 | way, self._pick_cut(cell, other)
                self._flip(self.laid)
                self._flip(self.cut)
                return True
        return False

    cdef inline int _pick_cell(self) noexcept nogil:
        """Anywhere, or half the time a short stroll from where the deepest stall gave way."""
        cdef uint64_t bits = draw(&self.random)
        cdef int way, cell = self.standing.foothold
        if bits & 1 or not self.standing.climb.stalls:
            return below(bits, self.graph.area)
        for _ in range(below(bits, LONGEST_STROLL + 1)):
            way = one_of(draw(&self.random), self.graph.ways)
            if not self.graph.border[cell] >> way & 1:
                cell = self.graph.beside(cell, way)
        return cell

    cdef inline int _pick_cut(self, int cell, int other) noexcept nogil:
        """An end on the path between two tiles. It is at one of them half the time, and always
        at one that has no room for another cable."""
        cdef int at = other, length = 0
        self._find_way(cell, other)
        while at != cell:
            self.queue[length] = at << 3 | self.way_on[at]
            length += 1
            at = self.graph.beside(at, self.way_on[at])
        cdef uint64_t bits = draw(&self.random)
        if self._is_full(other) or (bits & 3 == 0 and not self._is_full(cell)):
            return self.queue[0]
        if self._is_full(cell) or bits & 3 == 1:
            return self.queue[length - 1]
        return self.queue[below(bits, length)]

    cdef inline void _find_way(self, int goal, int start) noexcept nogil:
        """Fill `way_on`, outwards from the goal along the cables, until it is known at `start`."""
        cdef int cell, cables, way, onward
        cdef int done = 0, count = 1
        memset(&self.way_on[0], UNSEEN, self.graph.area)
        self.queue[0] = goal
        while self.way_on[start] == UNSEEN:
            cell = self.queue[done]
            cables = self.ladder.solution[cell] & ~(1 << self.way_on[cell] if done else 0)
            done += 1
            while cables:
                way = lowest_way(cables)
                cables &= cables - 1
                onward = self.queue[count] = self.graph.beside(cell, way)
                self.way_on[onward] = self.graph.way_back(cell, way)
                count += 1

    cdef inline bint _is_full(self, int cell) noexcept nogil:
        """A cable on every side makes a tile that cannot turn; only a triangle may have that."""
        cdef int sides = self.graph.pieces.side_count[self.graph.kind[cell]]
        return bit_count(self.ladder.solution[cell]) >= max(3, sides - 1)

    cdef inline void _flip(self, int end) noexcept nogil:
        cdef int other = self.graph.across[(end >> 3) * self.graph.ways + (end & 7)]
        self.ladder.solution[end >> 3] ^= 1 << (end & 7)
        self.ladder.solution[other >> 3] ^= 1 << (other & 7)

    cdef int _scramble(self) noexcept nogil:
        """Put the ladder's board into `cells`, with its tiles turned. Gives the par."""
        cdef int cell, kind, steps, par = 0
        cdef uint8_t *turned = &self.way_on[0]
        while not par:
            for cell in range(self.graph.area):
                kind = self.graph.kind[cell]
                steps = <uint32_t>draw(&self.random) % self.graph.pieces.side_count[kind]
                turned[cell] = self.graph.pieces.turned[kind][steps][self.ladder.solution[cell]]
            par = self.graph.pack(&self.cells[0], turned, &self.ladder.solution[0])
        return par

    cdef void _keep(
        self, const uint8_t *cells, const uint8_t *walls, int par, Climb climb
    ) noexcept nogil:
        cdef Py_ssize_t board = self.found
        memcpy(&self.found_cells[board * self.stride], cells, self.stride)
        if walls != NULL:
            memcpy(&self.found_walls[board * self.graph.area], walls, self.graph.area)
        self.found_par[board], self.found_grades[board] = par, climb.grade
        self.found_ratings[board * NUMBERS + DEPTH] = climb.depth
        self.found_ratings[board * NUMBERS + STALLS] = climb.stalls
        self.found_ratings[board * NUMBERS + RATING] = climb.rating
        self.found += 1
        self.steps = self.last_nearer = 0
