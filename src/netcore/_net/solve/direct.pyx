"""The three direct rules (side, loop, island) on any board, with undo.

Methods that return a truth value return False on a contradiction. The state is then good only for
`undo` or `start`. Nothing here allocates after `__init__`, and nothing recurses.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy

from netcore._shared.buffers cimport int32_zeros, uint16_zeros
from netcore._net.model.neighbours cimport (
    Graph,
    Options,
    bit_count,
    certain_cables,
    lowest_way,
    several,
    undecided_sides,
)

cdef enum:  # entries of the trail
    STRETCH = 256
    LONG_QUEUE = 16 * STRETCH  # more than a stretch can add at once


cdef inline bint narrow_to(
    Options *options, Change *trail, int *changes, int cell, Options keep
) noexcept nogil:
    # No branch to mispredict: the entry is always written, and counted only if it is a change.
    cdef Options before = options[cell]
    cdef Options after = before & keep
    cdef Change *entry = &trail[changes[0]]
    options[cell] = after
    entry.cell, entry.before, entry.after = cell, before, after
    changes[0] += after != before
    return after != 0


cdef inline int root_of(int32_t *forest, int cell) noexcept nogil:
    # Two steps nearly always do, so the loop's test is easy to predict.
    cdef int root = forest[forest[cell]]
    while forest[root] != root:
        forest[root] = forest[forest[root]]
        root = forest[root]
    forest[cell] = root
    return root


@cython.final
cdef class DirectRules:
    def __init__(self, Graph graph not None):
        cdef int cell, area = graph.area
        self.graph, self.pieces, self.area = graph, graph.pieces, area
        self.piece = uint16_zeros(area)
        self.options = uint16_zeros(area)
        self.in_play = int32_zeros(area + 1)
        self.all_sides, self.hole_piece = bytearray(area), uint16_zeros(area)
        for cell in range(area):
            self.all_sides[cell] = graph.sides(cell)
            self.hole_piece[cell] = graph.pieces.piece[graph.kind[cell]][0]
        # A cell enters the trail at the start, and once for each position that it loses.
        cdef int longest_trail = (graph.ways + 1) * area + 1
        self.memory = bytearray(longest_trail * sizeof(Change)), bytearray(area * sizeof(Member))
        self.trail = <Change[:longest_trail:1]><Change *><char *>self.memory[0]
        self.member = <Member[:area:1]><Member *><char *>self.memory[1]
        self.open_cells = int32_zeros(area)
        self.merged = int32_zeros(2 * area)
        self.forest = int32_zeros(area)
        self.barred, self.joined = uint16_zeros(area), uint16_zeros(area)
        self.barred_cells = int32_zeros(area + 1)

    cdef bint start(self, const uint8_t *tiles, const uint8_t *known, bint solved) noexcept nogil:
        """Begin a board with the sides in `known` decided, at both their ends.

        They are gaps, as walls are. But if the tiles are `solved` they are as the tiles lie, which
        is how a generator hands over what it has proved of its solution.
        """
        cdef int index, cell, kind, tile, piece, cables
        cdef int ends = 0, count = 0, changes = 0
        cdef bint possible = True
        cdef Options options
        self._list_in_play(tiles, known)
        for index in range(self.play_count):
            cell = self.in_play[index]
            kind = self.graph.kind[cell]
            tile = tiles[cell] & self.pieces.sides[kind]
            piece = self.pieces.piece[kind][tile]
            cables = tile & known[cell] & -solved
            options = self.pieces.fitting(piece, cables, known[cell] ^ cables)
            self.trail[changes].cell, self.trail[changes].after = cell, options
            changes += (
                undecided_sides(self.pieces.agreed[piece][options]) | known[cell]
                != self.pieces.sides[kind]
            )
            self.piece[cell], self.options[cell] = piece, options
            possible &= options != 0
            ends += self.pieces.cables[piece]
            count += tile != 0
        self.changes, self.groups = changes, count
        self.sides_done = self.merges = 0
        self.may_undo = self.grouped = False
        return possible and ends == 2 * (count - 1)

    cdef inline void _list_in_play(self, const uint8_t *tiles, const uint8_t *known) noexcept nogil:
        """Most of what the lanes hand over is holes, which are set all at once."""
        cdef int cell, count = 0, area = self.area
        cdef int32_t *in_play = &self.in_play[0]
        cdef Options *options = &self.options[0]
        cdef const uint8_t *all_sides = &self.all_sides[0]
        for cell in range(area):
            in_play[count] = cell
            count += tiles[cell] | known[cell] ^ all_sides[cell] != 0
        self.play_count = count
        if count < area:
            memcpy(&self.piece[0], &self.hole_piece[0], area * sizeof(uint16_t))
            for cell in range(area):
                options[cell] = 1

    cdef bint narrow(self, int cell, Options keep) noexcept nogil:
        """Keep only these options."""
        return narrow_to(&self.options[0], &self.trail[0], &self.changes, cell, keep)

    cdef bint match_sides(self) noexcept nogil:
        """The side rule, until nothing changes."""
        if self.changes - self.sides_done > LONG_QUEUE:
            return self._match_by_stretches()
        if self.graph.wide:
            return self._match_sides(False, False, 0)
        return self._match_sides(True, False, 0)

    cdef bint side_wave(self) noexcept nogil:
        """The side rule everywhere at once, each tile reading the state before."""
        return self._wave_until(self.changes)

    cdef bint _wave_until(self, int stop) noexcept nogil:
        if self.graph.wide:
            return self._match_sides(False, True, stop)
        return self._match_sides(True, True, stop)

    cdef bint _match_by_stretches(self) noexcept nogil:
        """Follow up each stretch of the queue while its part of the board is in the cache."""
        cdef int first = self.sides_done, stop = self.changes, followed = self.changes
        while first < stop:
            self.sides_done, first = first, min(first + STRETCH, stop)
            if not self._wave_until(first):
                return False
            self.sides_done = followed
            if not self.match_sides():
                return False
            followed = self.changes
        return True

    cdef inline bint _match_sides(self, bint squares, bint one_wave, int last_wave) noexcept nogil:
        """Compiled for each use: on squares the ways and each way back are constants."""
        cdef int cell, way, end, back, shown
        cdef int ways = 4 if squares else self.graph.ways
        cdef int done = self.sides_done, changes = self.changes
        cdef const int32_t *across = &self.graph.across[0]
        cdef const uint16_t *piece = &self.piece[0]
        cdef Options *options = &self.options[0]
        cdef Change *trail = &self.trail[0]
        cdef Options keep
        cdef bint possible = True
        while done < last_wave if one_wave else possible and done < changes:
            cell = trail[done].cell
            shown = self.pieces.shown[piece[cell]][trail[done].after if one_wave else options[cell]]
            for way in range(ways):
                end = across[cell * ways + way]
                back = way ^ 2 if squares else end & 7
                keep = self.pieces.matching[back][shown >> 2 * way & 3][piece[end >> 3]]
                possible &= narrow_to(options, trail, &changes, end >> 3, keep)
            done += 1
        self.work += done - self.sides_done
        self.sides_done, self.changes = done, changes
        return possible

    cdef bint propagate(self) noexcept nogil:
        """All three rules, until nothing changes. The groups must have been formed."""
        cdef int laid, other
        cdef Change change
        while self.match_sides():
            # Sides go first because they are cheaper, and end most what-ifs by themselves.
            while self.sides_done == self.changes:
                if self.joins_done == self.changes:
                    return True
                change = self.trail[self.joins_done]
                self.joins_done += 1
                # Each cable turns up at both its ends, so the forward one is enough.
                laid = self.pieces.forward[self.graph.kind[change.cell]]
                laid &= self.pieces.agreed[self.piece[change.cell]][change.after]
                laid &= ~self.pieces.agreed[self.piece[change.cell]][change.before]
                while laid:
                    other = self.graph.beside(change.cell, lowest_way(laid))
                    if not self._join(change.cell, other):
                        return False
                    laid &= laid - 1
        return False

    cdef bint wave(self) noexcept nogil:
        """All three rules everywhere at once. Before a board's first, the sides must match."""
        self.in_wave = True
        cdef bint possible = self._join_wave() if self.grouped else self.form_groups()
        self.in_wave = False
        possible &= self.side_wave()
        return self._close_barred() and possible

    cdef bint last_wave(self) noexcept nogil:
        """A wave that bars no side. Only `undo` may follow it."""
        self.left_out = LOOP_RULE | ISLAND_RULE
        cdef bint possible = self._join_wave()
        self.left_out = 0
        return self.side_wave() and possible

    cdef inline bint _join_wave(self) noexcept nogil:
        """Join the new cables, each as soon as one end has it. Islands wait for the last."""
        cdef int index, laid, end, group
        cdef int count = 0
        cdef int32_t *ends = &self.forest[0]  # which has done its work
        cdef Change change
        for index in range(self.joins_done, self.changes):
            change = self.trail[index]
            laid = certain_cables(self.pieces.agreed[self.piece[change.cell]][change.after])
            laid &= ~self.pieces.agreed[self.piece[change.cell]][change.before]
            while laid & ~self.joined[change.cell]:
                end = change.cell << 3 | lowest_way(laid & ~self.joined[change.cell])
                if not self._join_in_wave(end >> 3, end & 7):
                    return False
                ends[count] = end
                count += 1
        self.joins_done = self.changes
        for index in range(count):
            end = ends[index]
            group = self.leader_of(end >> 3)
            if self.member[group].free_ends == 1:
                # A tile that has yet to hear of its last cable has undecided sides too.
                self._bar_islands_at(group, self.graph.beside(end >> 3, end & 7))
                if self.member[group].free_end_cells < self.area:  # else a tile has too many
                    self._bar_islands(group)
        return True

    cdef inline bint _join_in_wave(self, int cell, int way) noexcept nogil:
        cdef int other = self.graph.beside(cell, way)
        cdef int small = self.leader_of(cell), large = self.leader_of(other)
        if small == large:
            return False
        self.joined[cell] |= 1 << way
        self.joined[other] |= 1 << self.graph.way_back(cell, way)
        if self.member[small].size > self.member[large].size:
            small, large = large, small
        if (
            self.sides_done < self.changes
            or min(self.member[small].free_ends, self.member[large].free_ends) > 1
        ):
            self._bar_loops(small, large)
        self._merge(small, large, cell ^ other)
        return self.member[large].free_ends > 0 or self.groups == 1

    cdef inline bint _close_barred(self) noexcept nogil:
        """At both ends of each side."""
        cdef int index, cell, sides, way, other, back
        cdef bint possible = True
        for index in range(self.bar_count):
            cell = self.barred_cells[index]
            sides, self.barred[cell] = self.barred[cell] & ~self.joined[cell], 0
            possible &= self.narrow(cell, self.pieces.lacking[self.piece[cell]][sides])
            while sides:
                way = lowest_way(sides)
                sides &= sides - 1
                other, back = self.graph.beside(cell, way), self.graph.way_back(cell, way)
                possible &= self.narrow(other, self.pieces.lacking[self.piece[other]][1 << back])
        self.bar_count = 0
        return possible

    cdef bint form_groups(self) noexcept nogil:
        """After `match_sides`, gather the unsettled cells by what joins them, and bar what follows.

        Settled cells play no further part, so what-ifs cost nothing for the solved part of a board.
        """
        cdef int index, cell, root
        cdef int open_groups = 0
        cdef bint thin = min(self.graph.width, self.graph.height) == 1  # a tile may border itself
        cdef int32_t *forest = &self.forest[0]
        if not self._link_certain_cables():
            return False
        for index in range(self.open_count):
            cell = self.open_cells[index]
            root = root_of(forest, cell)
            if self.member[root].leader < 0:
                self.member[root].leader = cell
                open_groups += 1
            self._enrol(cell, self.member[root].leader)
        if self.groups > max(open_groups, 1):  # a group without an unsettled cell is an island
            return False
        self.joins_done, self.grouped = self.changes, True
        for index in range(self.open_count):
            cell = self.open_cells[index]
            if self.member[cell].leader == cell:
                if self.member[cell].size > 1 or thin:
                    self._bar_loops(cell, cell)
                self._bar_islands(cell)
        return True

    cdef Checkpoint checkpoint(self) noexcept nogil:
        """The present state, which must be fully propagated."""
        self.may_undo = True
        return Checkpoint(self.changes, self.merges)

    cdef void undo(self, Checkpoint checkpoint) noexcept nogil:
        cdef int index
        cdef Member *small
        cdef Member *large
        for index in range(self.changes - 1, checkpoint.changes - 1, -1):
            self.options[self.trail[index].cell] = self.trail[index].before
            self.joined[self.trail[index].cell] = 0
        for index in range(self.merges - 1, checkpoint.merges - 1, -1):
            small = &self.member[self.merged[2 * index]]
            large = &self.member[small.leader]
            small.leader = self.merged[2 * index]
            small.next, large.next = large.next, small.next
            large.size -= small.size
            large.free_ends -= small.free_ends - 2
            large.free_end_cells ^= small.free_end_cells ^ self.merged[2 * index + 1]
        self.groups += self.merges - checkpoint.merges
        self.changes = self.sides_done = self.joins_done = checkpoint.changes
        self.merges = checkpoint.merges

    cdef bint all_settled(self) noexcept nogil:
        cdef int cell
        for cell in range(self.area):
            if several(self.options[cell]):
                return False
        return True

    cdef bint drop_settled(self) noexcept nogil:
        """Shorten the list of open cells. False when none is left."""
        cdef int index, cell
        cdef int kept = 0
        for index in range(self.open_count):
            cell = self.open_cells[kept] = self.open_cells[index]
            kept += several(self.options[cell])
        self.open_count = kept
        return kept > 0

    cdef int needs(self, const uint8_t *tiles, const uint8_t *blocked, int asked) noexcept nogil:
        """Which of the `asked` rules the other two cannot finish a medium board without."""
        cdef int rule, needed = 0
        for rule in range(LOOP_RULE, ISLAND_RULE + 1):
            if asked & rule:
                self.left_out = rule
                self.start(tiles, blocked, False)
                if self.match_sides() and self.form_groups() and self.propagate():
                    needed |= rule if self.drop_settled() else 0
        self.left_out = 0
        return needed

    cdef bint _link_certain_cables(self) noexcept nogil:
        """Fill `forest` with the certain cables, and `open_cells`."""
        cdef int place, cell, kind, way, index, here, there, certain
        cdef int open_count = 0, cables = 0
        cdef int32_t *forest = &self.forest[0]
        cdef int32_t *ends = &self.merged[0]  # which is not in use yet
        for place in range(self.play_count):
            cell = self.in_play[place]
            forest[cell] = cell
            self.member[cell].leader = -1
            self.open_cells[open_count] = cell
            open_count += several(self.options[cell])
            # Listed first, without a branch.
            kind, certain = self.graph.kind[cell], self.agreed(cell)
            for index in range(self.pieces.forward_count[kind] if self.graph.wide else 2):
                way = self.pieces.forward_ways[kind][index]
                ends[cables] = cell << 3 | way
                cables += certain >> way & 1
        self.open_count = open_count
        self.groups -= cables
        for index in range(cables):
            cell, way = ends[index] >> 3, ends[index] & 7
            here, there = root_of(forest, cell), root_of(forest, self.graph.beside(cell, way))
            if here == there:
                return False
            forest[max(here, there)] = min(here, there)
        return True

    cdef inline void _enrol(self, int cell, int leader) noexcept nogil:
        cdef int laid = bit_count(certain_cables(self.agreed(cell)))
        cdef int free_ends = self.pieces.cables[self.piece[cell]] - laid
        cdef Member *head = &self.member[leader]
        if cell == leader:
            head.next = cell
            head.size = head.free_ends = head.free_end_cells = 0
        self.member[cell].leader, self.joined[cell] = leader, 0
        self.member[cell].next, head.next = head.next, cell
        head.size += 1
        head.free_ends += free_ends
        head.free_end_cells ^= cell * (free_ends & 1)

    cdef bint _join(self, int cell, int other) noexcept nogil:
        """Lay a certain cable between two cells, and bar the cables that this rules out."""
        cdef int small = self.leader_of(cell), large = self.leader_of(other)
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
        while not self.left_out & LOOP_RULE:
            self.work += 1
            cell = self.member[previous].next
            sides = undecided_sides(self.agreed(cell))
            if sides or self.may_undo or cell == group:
                previous = cell
            else:  # settled for good, so it need not be looked at again
                self.member[previous].next = self.member[cell].next
            while sides:
                way = lowest_way(sides)
                sides &= sides - 1
                if self.leader_of(self.graph.beside(cell, way)) == other:
                    self._bar(cell, way)
            if cell == group:
                return

    cdef inline void _bar_islands(self, int group) noexcept nogil:
        """Keep a group's last free end from another's, unless the two are the whole board."""
        self._bar_islands_at(group, self.member[group].free_end_cells)

    cdef inline void _bar_islands_at(self, int group, int cell) noexcept nogil:
        cdef int way, other
        if self.member[group].free_ends != 1 or self.groups <= 2 or self.left_out & ISLAND_RULE:
            return
        for way in range(self.graph.ways):
            if undecided_sides(self.agreed(cell)) >> way & 1:
                other = self.leader_of(self.graph.beside(cell, way))
                if self.member[other].free_ends == 1 and (other != group or not self.left_out):
                    self._bar(cell, way)

    cdef inline void _bar(self, int cell, int way) noexcept nogil:
        if self.in_wave:
            self.barred_cells[self.bar_count] = cell
            self.bar_count += not self.barred[cell]
            self.barred[cell] |= 1 << way
        else:
            self.narrow(cell, self.pieces.lacking[self.piece[cell]][1 << way])
