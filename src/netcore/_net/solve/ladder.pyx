"""Rates a board by solving it with the easiest step that helps, again and again.

The solution is known beforehand, which only saves time: a tile's right position cannot fail.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from netcore._shared.buffers cimport int32_zeros, uint16_zeros
from netcore._shared.deadline cimport Deadline, has_passed
from netcore._net.solve.direct cimport ISLAND_RULE, LOOP_RULE, Change, Checkpoint, DirectRules
from netcore._net.model.grades cimport EASY, HARD, MEDIUM, is_proven
from netcore._net.solve.what_ifs cimport WhatIfs
from netcore._net.model.neighbours cimport Graph, Options, several
from netcore._shared.splitmix cimport mixed

from netcore._net.solve.climbs import Climbs

cdef enum:
    FEWEST_FOR_LANES = 64  # boards
    REMEMBERED = 1024  # stalls
    UNRATED = -1
    GOES_ON = -1  # of a what-if that was still changing in its last wave
    WORK_BETWEEN_POLLS = 1 << 17


@cython.final
cdef class Ladder:
    """`watch` is called every millisecond of long work, and may raise."""

    def __init__(self, Graph graph not None, double timeout, watch=None, bint in_lanes=True):
        self.graph, self.watch = graph, watch
        self.deadline = Deadline(timeout, WORK_BETWEEN_POLLS, 0, 0)
        self.rules = DirectRules(graph)
        self.what_ifs = WhatIfs(self.rules) if in_lanes else None
        self.solution, self.blocked = bytearray(graph.area), bytearray(graph.area)
        self.failing = uint16_zeros(graph.area)

    def rate(
        self,
        const uint8_t[::1] cells not None,
        const uint8_t[::1] walls,
        const uint8_t[::1] grades not None,
        int64_t[::1] ratings not None,
    ):
        """Write each solved board's depth, stalls and rating, or -1 where it has none."""
        cdef Py_ssize_t board, count = len(grades), area = self.graph.area
        cdef Py_ssize_t stride = area << self.graph.wide
        cdef bint walled = walls is not None
        if (len(cells), len(ratings)) != (count * stride, count * NUMBERS) or (
            walled and len(walls) != count * area
        ):
            raise ValueError("the arrays must be for the same boards")
        ratings[:] = UNRATED
        if self.what_ifs is not None and count >= FEWEST_FOR_LANES:
            Climbs(self.graph).rate(cells, walls, grades, ratings)
        with nogil:
            for board in range(count):
                if ratings[board * NUMBERS + RATING] != UNRATED or not is_proven(grades[board]):
                    continue
                self.load(&cells[board * stride], &walls[board * area] if walled else NULL)
                if self.begin() and self.finish(ANY_DEPTH):
                    ratings[board * NUMBERS + DEPTH] = self.climb.depth
                    ratings[board * NUMBERS + STALLS] = self.climb.stalls
                    ratings[board * NUMBERS + RATING] = self.climb.rating

    def find_needs(
        self,
        const uint8_t[::1] cells not None,
        const uint8_t[::1] walls,
        const uint8_t[::1] grades not None,
    ):
        """A byte for each solved board, with the bit of each direct rule that it needs."""
        cdef Py_ssize_t board, count = len(grades), area = self.graph.area
        cdef Py_ssize_t stride = area << self.graph.wide
        cdef bint walled = walls is not None
        if len(cells) != count * stride or (walled and len(walls) != count * area):
            raise ValueError("the arrays must be for the same boards")
        found = bytearray(count)
        cdef uint8_t *needs = found
        with nogil:
            for board in range(count):
                if grades[board] == MEDIUM:
                    self.load(&cells[board * stride], &walls[board * area] if walled else NULL)
                    needs[board] = self.needs(LOOP_RULE | ISLAND_RULE)
                    self._out_of_time()  # only to let `watch` in: the direct rules are quick
        return found

    cdef void remember_stalls(self) except *:
        """For boards that differ little from each other, and so have many stalls in common."""
        self.memory = bytearray(REMEMBERED * sizeof(Stall))
        self.stalls, self.last_of = <Stall *><char *>self.memory, int32_zeros(self.graph.area)

    cdef uint64_t fingerprint(self) noexcept nogil:
        """Of a stall's open tiles: what they are, their options, and which are joined."""
        cdef int index, cell
        cdef uint64_t tile, whole = 0
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            self.last_of[self.rules.leader_of(cell)] = cell
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            tile = <uint64_t>self.last_of[self.rules.leader_of(cell)] << 24 | cell
            whole += mixed(tile << 16 | self.solution[cell] << 8 | self.rules.options[cell])
        return whole

    cdef int needs(self, int asked) noexcept nogil:
        """Which of those rules the loaded board needs, if it is medium. This ends a climb."""
        return self.rules.needs(&self.solution[0], &self.blocked[0], asked)

    cdef void load(self, const uint8_t *cells, const uint8_t *walls) noexcept nogil:
        """Take one board of a block. `walls` may be NULL."""
        self.graph.unpack(cells, &self.solution[0], True)
        self.graph.wall_off(&self.blocked[0], walls)

    cdef bint begin(self) except -1 nogil:
        """Climb to the first stall, or to the end. False on a contradiction or a timeout."""
        cdef int cell, open_tiles = 0
        if not self.rules.start(&self.solution[0], &self.blocked[0], False):
            return False
        cdef const Options *options = &self.rules.options[0]
        for cell in range(self.graph.area):
            open_tiles += several(options[cell])
        self.tiles, self.open_tiles, self.laid_out = self.rules.groups, open_tiles, 0
        self.climb = Climb(
            grade=EASY, depth=0, stalls=0, rating=self.tiles, footholds=1, open_by_depth=0
        )
        self.deadline.moment = 0  # but polls go on: a search rates many quick boards
        return self._climb_to_stall()

    cdef bint finish(self, int most_depth) except -1 nogil:
        """Go on from a stall. False if what-ifs of that depth do not, or time runs out."""
        cdef int depth
        while not self._out_of_time():
            if not self.open_tiles:
                return True
            if self.stalls == NULL:
                depth = self._shallowest(most_depth)
            else:
                depth = self._recall_shallowest(most_depth)
            if not depth:
                break
            self._rule_out(depth)
            if not self._climb_to_stall():
                break
        return False

    cdef bint _climb_to_stall(self) except -1 nogil:
        cdef int since
        while self.open_tiles:
            since = self.rules.changes
            if self._out_of_time() or not self.rules.side_wave():
                return False
            if self.rules.changes > since:
                self._pay(SIDE_WEIGHT, since)
                continue
            if not self.rules.wave():
                return False
            if self.rules.changes == since:
                self.rules.drop_settled()
                break
            self._pay(INSIGHT_WEIGHT, since)
            if self.climb.grade == EASY:
                self.climb.grade = MEDIUM
        return True

    cdef inline int _pay(self, int weight, int since) noexcept nogil:
        """For the step that made the trail's entries from there on. Gives the tiles it changed."""
        cdef int index, changed = 0, settled = 0
        cdef const Change *change
        for index in range(since, self.rules.changes):
            change = &self.rules.trail[index]
            changed += change.after == self.rules.options[change.cell]  # just its last entry
            settled += not several(change.after)
        self.climb.rating += <int64_t>weight * self.open_tiles // changed
        self.open_tiles -= settled
        return changed

    cdef inline void _rule_out(self, int depth) noexcept nogil:
        """The positions in `failing`."""
        cdef int index, cell
        cdef int since = self.rules.changes, deeper = depth - self.climb.depth
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            if self.failing[cell]:
                self.rules.narrow(cell, ~self.failing[cell])
        self.climb.open_by_depth += <int64_t>max(deeper, 0) * self.open_tiles
        cdef int changed = self._pay(WHAT_IF_WEIGHT * depth, since)
        if deeper > 0 or (deeper == 0 and changed < self.climb.footholds):
            self.climb.depth, self.climb.footholds = depth, changed
            self.foothold = self.rules.trail[since].cell
        self.climb.grade = HARD
        self.climb.stalls += 1

    cdef inline int _recall_shallowest(self, int most) except -1 nogil:
        """As `_shallowest`, which is asked only about a stall that is not remembered."""
        cdef int index, cell
        cdef uint64_t fingerprint = self.fingerprint()
        cdef Stall *stall = &self.stalls[fingerprint % REMEMBERED]
        if stall.fingerprint == fingerprint and (stall.depth or most <= stall.most_depth):
            for index in range(self.rules.open_count):
                self.failing[self.rules.open_cells[index]] = 0
            for index in range(stall.count):
                self.failing[stall.cells[index]] = stall.failing[index]
            return stall.depth if stall.depth <= most else 0
        stall.depth = self._shallowest(most)
        stall.fingerprint, stall.most_depth, stall.count = fingerprint, most, 0
        for index in range(self.rules.open_count if stall.depth else 0):
            cell = self.rules.open_cells[index]
            if self.failing[cell] and stall.count == MOST_FOOTHOLDS:
                stall.fingerprint = 0
            elif self.failing[cell]:
                stall.cells[stall.count], stall.failing[stall.count] = cell, self.failing[cell]
                stall.count += 1
        return stall.depth

    cdef int _shallowest(self, int most) except -1 nogil:
        """The fewest waves in which a what-if fails, or 0. `failing` gets all that fail so soon."""
        # Laying out takes as long as two waves, so it waits until the board has shrunk.
        if self.what_ifs is not None and not 0 < 3 * self.laid_out <= 5 * self.open_tiles:
            self.laid_out = self.open_tiles if self.what_ifs.lay_out() else 0
        if self.laid_out:
            return self.what_ifs.shallowest(&self.solution[0], most, &self.failing[0])
        return self._shallowest_one_by_one(most)

    cdef int _shallowest_one_by_one(self, int most) except -1 nogil:
        """In rounds of more and more waves, so that few are followed further than is needed."""
        cdef int index, earlier, cell, waves
        cdef int depth = 0, limit = 0, cleared = 0
        cdef bint goes_on = True
        cdef Options wrong, position
        while goes_on and not depth and limit < most:
            goes_on, limit = False, min(2 * limit + 1, most)
            for index in range(self.rules.open_count):
                cell = self.rules.open_cells[index]
                wrong = self.rules.options[cell]
                wrong &= ~self.rules.pieces.alone[self.graph.kind[cell]][self.solution[cell]]
                self.failing[cell] = 0
                while wrong:
                    position = wrong & -wrong
                    wrong ^= position
                    waves = self._waves_to_fail(cell, position, depth or limit)
                    goes_on |= waves == GOES_ON
                    if waves > 0:
                        if waves != depth:
                            depth, cleared, self.failing[cell] = waves, index, 0
                        self.failing[cell] |= position
                if self._out_of_time():
                    return 0
        for earlier in range(cleared):  # what these had took more waves
            self.failing[self.rules.open_cells[earlier]] = 0
        return depth

    cdef inline int _waves_to_fail(self, int cell, Options position, int most) noexcept nogil:
        """Or 0 if it comes to rest, or GOES_ON."""
        cdef int waves, outcome = GOES_ON
        cdef Checkpoint before = self.rules.checkpoint()
        self.rules.narrow(cell, position)
        for waves in range(1, most + 1):
            if not self.rules.wave():
                outcome = waves
                break
            if self.rules.sides_done == self.rules.changes:
                outcome = 0
                break
        self.rules.undo(before)
        return outcome

    cdef inline bint _out_of_time(self) except -1 nogil:
        return has_passed(&self.deadline, self.rules.work, self.watch)
