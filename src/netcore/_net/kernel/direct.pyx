"""The three direct rules (side, loop, island) on any board, with undo.

Methods that return a truth value return False on a contradiction. The state is then good only for
`undo` or `start`. Nothing here allocates after `__init__`, and nothing recurses.
"""

cimport cython
from libc.stdint cimport uint8_t

from netcore._net.kernel.arrays cimport int32_zeros, uint16_zeros
from netcore._net.kernel.tiles cimport (
    ALL_SIDES,
    EAST,
    SOUTH,
    TO_EAST,
    TO_SOUTH,
    border_sides,
    cable_count,
    first_way,
    opposite,
    torus_step,
    turned,
)

cdef Options POSITIONS[16]  # of each tile
cdef Options FITTING[256]  # at cables | gaps << 4: the positions with those cables and those gaps
cdef uint8_t AGREED[65536]  # for a set of options: cables | gaps << 4 that all of them have
cdef Options FACING[256][4]  # for such an agreement: what the neighbour each way may keep


cdef void fill_tables() noexcept:
    cdef int tile, quarters, sides, way, subset
    cdef Options options
    for sides in range(256):
        for tile in range(16):
            if tile & sides == sides & ALL_SIDES and not tile & sides >> 4:
                FITTING[sides] |= 1 << tile
    for sides in range(256):
        for way in range(4):
            FACING[sides][way] = FITTING[(sides >> way & 0x11) << opposite(way)]
    for tile in range(16):
        for subset in range(1, 16):
            options, sides = 0, 255
            for quarters in range(4):
                if subset >> quarters & 1:
                    options |= 1 << turned(tile, quarters)
                    sides &= turned(tile, quarters) | (turned(tile, quarters) ^ ALL_SIDES) << 4
            AGREED[options] = sides
            POSITIONS[tile] |= options
    AGREED[0] = 255  # no neighbour can match this, so the side rule notices an emptied tile


fill_tables()


cdef inline int undecided(Options options) noexcept nogil:
    return ~(AGREED[options] | AGREED[options] >> 4) & ALL_SIDES


cdef inline Options without_cable(int way) noexcept nogil:
    return FITTING[16 << way]


@cython.final
cdef class DirectRules:
    def __init__(self, int width, int height, bint wrap):
        cdef int x, y, way
        cdef int area = width * height
        self.area = area
        self.neighbour = int32_zeros(4 * area)
        self.border = bytearray(area)
        for y in range(height):
            for x in range(width):
                self.border[y * width + x] = 0 if wrap else border_sides(x, y, width, height)
                for way in range(4):
                    self.neighbour[4 * (y * width + x) + way] = torus_step(x, y, way, width, height)
        self.options = uint16_zeros(area)
        # A cell enters the trail at the start, and once for each position that it loses.
        cdef int longest_trail = 5 * area + 1
        self.memory = bytearray(longest_trail * sizeof(Change)), bytearray(area * sizeof(Member))
        self.trail = <Change[:longest_trail:1]><Change *><char *>self.memory[0]
        self.member = <Member[:area:1]><Member *><char *>self.memory[1]
        self.open_cells = int32_zeros(area)
        self.merged = int32_zeros(2 * area)
        self.forest = int32_zeros(area)

    cdef bint start(self, const uint8_t *tiles, const uint8_t *known, int cables) noexcept nogil:
        """Begin a board (the low four bits of `tiles`) with the sides in `known` decided.

        Known sides are gaps if `cables` is 0, as walls are. If it is ALL_SIDES they are as the
        tiles lie now, which is how a generator hands over what it has proved of its solution.
        """
        cdef int cell, tile, certain
        cdef int ends = 0, pieces = 0, changes = 0
        cdef bint possible = True
        cdef Options options
        for cell in range(self.area):
            tile = tiles[cell] & ALL_SIDES
            certain = tile & known[cell] & cables
            options = POSITIONS[tile] & FITTING[certain | (known[cell] ^ certain) << 4]
            self.options[cell] = options
            self.trail[changes].cell = cell
            changes += undecided(options) != known[cell] ^ ALL_SIDES
            possible &= options != 0
            ends += cable_count(tile)
            pieces += tile != 0
        self.changes, self.groups = changes, pieces
        self.sides_done = self.merges = 0
        self.may_undo = False
        return possible and ends == 2 * (pieces - 1)

    cdef bint narrow(self, int cell, Options keep) noexcept nogil:
        """Keep only these options."""
        return self._narrow(cell, keep, &self.changes)

    cdef inline bint _narrow(self, int cell, Options keep, int *changes) noexcept nogil:
        # No branch to mispredict: the entry is always written, and counted only if it is a change.
        cdef Options before = self.options[cell]
        cdef Options after = before & keep
        cdef int entry = changes[0]
        self.options[cell] = after
        self.trail[entry].cell = cell
        self.trail[entry].before = before
        self.trail[entry].after = after
        changes[0] = entry + (after != before)
        return after != 0

    cdef bint match_sides(self) noexcept nogil:
        """The side rule, until nothing changes."""
        cdef int cell, way
        cdef int done = self.sides_done, changes = self.changes
        cdef const Options *facing
        cdef bint possible = True
        while possible and done < changes:
            cell = self.trail[done].cell
            facing = FACING[AGREED[self.options[cell]]]
            for way in range(4):
                possible &= self._narrow(self.neighbour[4 * cell + way], facing[way], &changes)
            done += 1
        self.work += done - self.sides_done
        self.sides_done, self.changes = done, changes
        return possible

    cdef bint propagate(self) noexcept nogil:
        """All three rules, until nothing changes. The groups must have been formed."""
        cdef int cell, laid
        while self.match_sides():
            # Sides go first because they are cheaper, and end most what-ifs by themselves.
            while self.sides_done == self.changes:
                if self.joins_done == self.changes:
                    return True
                cell = self.trail[self.joins_done].cell
                laid = AGREED[self.trail[self.joins_done].after]
                laid &= ~AGREED[self.trail[self.joins_done].before]
                self.joins_done += 1
                # Each cable turns up at both its tiles, so two of the four sides are enough.
                if laid & EAST and not self._join(cell, self.neighbour[4 * cell + TO_EAST]):
                    return False
                if laid & SOUTH and not self._join(cell, self.neighbour[4 * cell + TO_SOUTH]):
                    return False
        return False

    cdef bint form_groups(self) noexcept nogil:
        """After `match_sides`, gather the unsettled cells by what joins them, and bar what follows.

        Settled cells play no further part, so what-ifs cost nothing for the solved part of a board.
        """
        cdef int index, cell, root
        cdef int open_groups = 0
        if not self._link_certain_cables():
            return False
        for index in range(self.open_count):
            cell = self.open_cells[index]
            root = self._root(cell)
            if self.member[root].leader < 0:
                self.member[root].leader = cell
                open_groups += 1
            self._enrol(cell, self.member[root].leader)
        if self.groups > max(open_groups, 1):  # a group without an unsettled cell is an island
            return False
        self.joins_done = self.changes
        for index in range(self.open_count):
            cell = self.open_cells[index]
            if self.member[cell].leader == cell:
                self._bar_loops(cell, cell)
                self._bar_islands(cell)
        return True

    cdef Mark mark(self) noexcept nogil:
        """The present state, which must be fully propagated."""
        cdef Mark mark
        self.may_undo = True
        mark.changes, mark.merges = self.changes, self.merges
        return mark

    cdef void undo(self, Mark mark) noexcept nogil:
        cdef int index
        cdef Member *small
        cdef Member *large
        for index in range(self.changes - 1, mark.changes - 1, -1):
            self.options[self.trail[index].cell] = self.trail[index].before
        for index in range(self.merges - 1, mark.merges - 1, -1):
            small = &self.member[self.merged[2 * index]]
            large = &self.member[small.leader]
            small.leader = self.merged[2 * index]
            small.next, large.next = large.next, small.next
            large.size -= small.size
            large.free_ends -= small.free_ends - 2
            large.free_end_cells ^= small.free_end_cells ^ self.merged[2 * index + 1]
        self.groups += self.merges - mark.merges
        self.changes = self.sides_done = self.joins_done = mark.changes
        self.merges = mark.merges

    cdef bint all_settled(self) noexcept nogil:
        cdef int cell
        for cell in range(self.area):
            if not is_settled(self.options[cell]):
                return False
        return True

    cdef int certain_cables(self, int cell) noexcept nogil:
        return AGREED[self.options[cell]] & ALL_SIDES

    cdef int decided_sides(self, int cell) noexcept nogil:
        return undecided(self.options[cell]) ^ ALL_SIDES

    cdef inline int _root(self, int cell) noexcept nogil:
        # Two steps nearly always do, so the loop's test is easy to predict.
        cdef int root = self.forest[self.forest[cell]]
        while self.forest[root] != root:
            self.forest[root] = self.forest[self.forest[root]]
            root = self.forest[root]
        self.forest[cell] = root
        return root

    cdef inline int _leader_of(self, int cell) noexcept nogil:
        # No path is shortened here: that could not be undone. Merging by size keeps them short.
        while self.member[cell].leader != cell:
            cell = self.member[cell].leader
        return cell

    cdef bint _link_certain_cables(self) noexcept nogil:
        """Fill `forest` with the certain cables, and `open_cells`."""
        cdef int cell, index, here, there
        cdef int open_count = 0, cables = 0
        for cell in range(self.area):
            self.forest[cell] = cell
            self.member[cell].leader = -1
            self.open_cells[open_count] = cell
            open_count += not is_settled(self.options[cell])
            # Listed first, without a branch; `merged` is not in use yet.
            self.merged[cables] = 4 * cell + TO_EAST
            cables += AGREED[self.options[cell]] >> TO_EAST & 1
            self.merged[cables] = 4 * cell + TO_SOUTH
            cables += AGREED[self.options[cell]] >> TO_SOUTH & 1
        self.open_count = open_count
        self.groups -= cables
        for index in range(cables):
            here = self._root(self.merged[index] >> 2)
            there = self._root(self.neighbour[self.merged[index]])
            if here == there:
                return False
            self.forest[max(here, there)] = min(here, there)
        return True

    cdef inline void _enrol(self, int cell, int leader) noexcept nogil:
        cdef Options options = self.options[cell]
        cdef int position = AGREED[options & -options] & ALL_SIDES
        cdef int free_ends = cable_count(position & ~AGREED[options])
        cdef Member *head = &self.member[leader]
        if cell == leader:
            head.next = cell
            head.size = head.free_ends = head.free_end_cells = 0
        self.member[cell].leader = leader
        self.member[cell].next, head.next = head.next, cell
        head.size += 1
        head.free_ends += free_ends
        head.free_end_cells ^= cell * (free_ends & 1)

    cdef bint _join(self, int cell, int other) noexcept nogil:
        """Lay a certain cable between two cells, and bar the cables that this rules out."""
        cdef int small = self._leader_of(cell), large = self._leader_of(other)
        if small == large:
            return False
        if self.member[small].size > self.member[large].size:
            small, large = large, small
        if min(self.member[small].free_ends, self.member[large].free_ends) > 1:
            self._bar_loops(small, large)  # a loop would take a second free end from each
        self._merge(small, large, cell ^ other)
        self._bar_islands(large)
        return self.member[large].free_ends > 0 or self.groups == 1

    cdef inline void _merge(self, int small_leader, int leader, int cable_cells) noexcept nogil:
        cdef Member *small = &self.member[small_leader]
        cdef Member *large = &self.member[leader]
        self.merged[2 * self.merges] = small_leader
        self.merged[2 * self.merges + 1] = cable_cells
        self.merges += 1
        self.groups -= 1
        small.leader = leader
        small.next, large.next = large.next, small.next  # one swap splices two rings, or parts them
        large.size += small.size
        large.free_ends += small.free_ends - 2
        large.free_end_cells ^= small.free_end_cells ^ cable_cells

    cdef inline void _bar_loops(self, int group, int other) noexcept nogil:
        """Bar every undecided side between two groups that are, or are about to be, one."""
        cdef int cell, way, sides
        cdef int previous = group
        while True:
            self.work += 1
            cell = self.member[previous].next
            sides = undecided(self.options[cell])
            if sides or self.may_undo or cell == group:
                previous = cell
            else:  # settled for good, so it need not be looked at again
                self.member[previous].next = self.member[cell].next
            while sides:
                way = first_way(sides)
                sides &= sides - 1
                if self._leader_of(self.neighbour[4 * cell + way]) == other:
                    self.narrow(cell, without_cable(way))
            if cell == group:
                return

    cdef inline void _bar_islands(self, int group) noexcept nogil:
        """Keep a group's last free end from another's, unless the two are the whole board."""
        cdef int way
        cdef int cell = self.member[group].free_end_cells
        if self.member[group].free_ends != 1 or self.groups <= 2:
            return
        for way in range(4):
            if undecided(self.options[cell]) >> way & 1:
                if self.member[self._leader_of(self.neighbour[4 * cell + way])].free_ends == 1:
                    self.narrow(cell, without_cable(way))
