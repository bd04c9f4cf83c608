"""The rules, one step at a time. They read the same tables as the solver's."""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, uint8_t

from netcore._shared.buffers cimport untouched
from netcore._net.model.neighbours cimport Graph, Options, certain_cables, lowest_way, several


@cython.final
cdef class Facts:
    """For boards of one size, one after another."""

    def __cinit__(self, Graph graph not None):
        cdef size_t area = graph.area
        self.graph, self.pieces = graph, graph.pieces
        self.tiles = <Tile *>untouched(area * sizeof(Tile))
        # Each step narrows its tile, and two more may tell of a contradiction.
        self.steps = <Step *>untouched(((graph.ways - 1) * area + 2) * sizeof(Step))
        self.trail = <Saved *>untouched(area * sizeof(Saved))
        self.queue = <int32_t *>untouched(area * sizeof(int32_t))

    def __dealloc__(self):
        PyMem_RawFree(self.tiles)
        PyMem_RawFree(self.steps)
        PyMem_RawFree(self.trail)
        PyMem_RawFree(self.queue)

    cdef bint lay_out(self, const uint8_t *tiles, const uint8_t *blocked) noexcept nogil:
        """Begin a board. False unless it has just the cable ends for one network without a loop."""
        cdef int32_t cell, ends = 0
        cdef int way
        cdef Tile *tile
        self.total = self.count = self.wave = self.work = 0
        self.trail_count = self.queue_first = self.queue_count = 0
        self.trial_start = NEVER
        for cell in range(self.graph.area):
            tile = &self.tiles[cell]
            tile.piece = self.pieces.piece[self.graph.kind[cell]][tiles[cell]]
            tile.known = blocked[cell] | ~self.graph.sides(cell)
            for way in range(self.graph.ways):
                tile.since[way] = NOWHERE
                tile.known |= (not (tiles[cell] and tiles[self.graph.beside(cell, way)])) << way
            tile.start = self.pieces.lacking[tile.piece][0]
            tile.options = self.pieces.lacking[tile.piece][tile.known]
            tile.loose = self.pieces.cables[tile.piece]
            tile.parent = tile.open_tile = tile.after = tile.before = cell
            tile.size, tile.free_ends = 1, tile.loose
            tile.latest, tile.fixed = NOWHERE, NEVER if tile.loose else NOWHERE
            tile.cables = tile.saved = tile.queued = 0
            self.total += tile.loose != 0
            ends += tile.loose
        return ends == 2 * (self.total - 1)

    cdef void give(
        self, const uint8_t *tiles, const uint8_t *locks, const uint8_t *cables
    ) noexcept nogil:
        """Take a player's locked tiles and marked cables as known. Some solution has them all."""
        cdef int32_t cell
        cdef int way
        cdef Tile *tile
        for cell in range(self.graph.area):
            tile = &self.tiles[cell]
            if locks[cell]:
                tile.start = self.pieces.alone[self.graph.kind[cell]][tiles[cell]]
                tile.options &= tile.start
        for cell in range(self.graph.area):
            tile = &self.tiles[cell]
            for way in range(self.graph.ways):
                if (cables[cell] & ~tile.known) >> way & 1 and self._objection(cell, way) == SIDE:
                    self._decide(cell, way, True, NOWHERE)
                    self._join(cell, self.graph.beside(cell, way))

    cdef void record(self, int32_t cell, Kind kind, Options options, int barred) noexcept nogil:
        """Narrow a tile, as yet unknown to its neighbours."""
        cdef Tile *tile = self._edit(cell)
        self.steps[self.count] = Step(
            tile=cell,
            kind=kind,
            options=options,
            barred=barred,
            cables=0,
            gaps=0,
            decided=0,
            recalls=False,
            previous=tile.latest,
            wave=self.wave,
            horizon=self.count,
            first_ground=0,
            end_ground=0,
            first_move=0,
            end_move=0,
            needed=False,
        )
        tile.options, tile.latest = options, self.count
        if options and not several(options):
            tile.fixed = self.count
        self.count += 1
        self.work += 1

    cdef bint announce(self, int32_t index) noexcept nogil:
        """Tell the neighbours what a step decides. False if that ends in a step with no options."""
        cdef Step *step = &self.steps[index]
        cdef int32_t beyond, cell = step.tile
        cdef int agreed = self.pieces.agreed[self.tiles[cell].piece][step.options]
        cdef int way, sides = (agreed | agreed >> 8) & 255
        cdef bint cable
        cdef Kind kind
        # On a torus one tile wide, deciding one of its sides makes another known.
        while sides & ~self.tiles[cell].known:
            way = lowest_way(sides & ~self.tiles[cell].known)
            cable, beyond = certain_cables(agreed) >> way & 1, self.graph.beside(cell, way)
            kind = self._objection(cell, way) if cable and self._takes_cable(cell, way) else SIDE
            if kind != SIDE:
                self.record(cell, kind, 0, 1 << way)
                return False
            self._decide(cell, way, cable, index)
            step.decided |= 1 << way
            if not self.tiles[beyond].options:
                self.record(beyond, SIDE, 0, 0)
                return False
            self.wake(beyond)
            if cable:
                self._join(cell, beyond)
        self.wake(cell)  # if it can still turn, another rule may have more to say
        return True

    cdef Kind best_bar(self, int32_t cell, int *barred, bint in_waves) noexcept nogil:
        """The loop or island that tells most about a tile, and its sides; SIDE if there is none.

        One that fixes the tile comes first. Neighbouring computers are barred all in one step.
        Where the neighbour refuses a cable anyway, the side rule is left to say so. But that takes
        a wave longer, so `in_waves` it is the tile's own options that count.
        """
        cdef Kind kind, best = SIDE
        cdef int way, rank, pairs = 0, best_rank = 0, sides = ~self.tiles[cell].known & 255
        while sides:
            way = lowest_way(sides)
            sides &= sides - 1
            if in_waves and self.without(cell, 1 << way) == self.tiles[cell].options:
                continue
            kind = self._objection(cell, way) if in_waves or self._takes_cable(cell, way) else SIDE
            if kind == PAIR:
                pairs |= 1 << way
            elif kind != SIDE:
                rank = 1 + (kind == LOOP) + 2 * (not several(self.without(cell, 1 << way)))
                if rank > best_rank:
                    best, best_rank, barred[0] = kind, rank, 1 << way
        if pairs and (best == SIDE or not several(self.without(cell, pairs))):
            best, barred[0] = PAIR, pairs
        return best

    cdef void wake(self, int32_t cell) noexcept nogil:
        cdef int32_t place = self.queue_first + self.queue_count
        if not self.tiles[cell].queued and self.tiles[cell].fixed == NEVER:
            self._edit(cell).queued = True
            self.queue[place - self.graph.area if place >= self.graph.area else place] = cell
            self.queue_count += 1

    cdef int32_t next_awake(self) noexcept nogil:
        cdef int32_t cell = self.queue[self.queue_first]
        self.queue_first = 0 if self.queue_first + 1 == self.graph.area else self.queue_first + 1
        self.queue_count -= 1
        self.tiles[cell].queued = False
        return cell

    cdef void end_trial(self) noexcept nogil:
        cdef int32_t place
        for place in range(self.trail_count):
            self.tiles[self.trail[place].cell] = self.trail[place].tile
        self.count, self.trial_start = self.trial_start, NEVER
        self.trail_count = self.queue_count = self.wave = 0

    cdef inline Tile *_edit(self, int32_t cell) noexcept nogil:
        """The tile, to be changed. A trial first copies it, which is all that undoing needs."""
        cdef Tile *tile = &self.tiles[cell]
        if self.trial_start != NEVER and not tile.saved:
            self.trail[self.trail_count].cell = cell
            self.trail[self.trail_count].tile = tile[0]
            self.trail_count += 1
            tile.saved = True
        return tile

    cdef inline void _decide(self, int32_t cell, int way, bint cable, int32_t step) noexcept nogil:
        """The side rule, at both ends of a side."""
        cdef Tile *tile
        for _ in range(2):
            tile = self._edit(cell)
            tile.known |= 1 << way
            tile.cables |= cable << way
            tile.since[way] = step
            tile.options &= self.pieces.matching[way][1 if cable else 2][tile.piece]
            cell, way = self.graph.beside(cell, way), self.graph.way_back(cell, way)

    cdef inline bint _takes_cable(self, int32_t cell, int way) noexcept nogil:
        """Whether the neighbour could."""
        cdef const Tile *beyond = &self.tiles[self.graph.beside(cell, way)]
        cdef int back = self.graph.way_back(cell, way)
        return beyond.options & self.pieces.having[beyond.piece][1 << back] != 0

    cdef inline Kind _objection(self, int32_t cell, int way) noexcept nogil:
        """The rule that forbids a cable on that side, or SIDE if none does."""
        cdef const Tile *here = &self.tiles[self._root(cell)]
        cdef const Tile *there = &self.tiles[self._root(self.graph.beside(cell, way))]
        if here == there:
            return LOOP
        if here.free_ends == 1 and there.free_ends == 1 and here.size + there.size < self.total:
            return PAIR if here.size + there.size == 2 else ISLAND
        return SIDE

    cdef inline int32_t _root(self, int32_t cell) noexcept nogil:
        while self.tiles[cell].parent != cell:
            cell = self.tiles[cell].parent
        return cell

    cdef void _join(self, int32_t cell, int32_t beyond) noexcept nogil:
        """Lay a cable between two groups. Only the one with fewer free ends is walked."""
        cdef int32_t large = self._root(cell), small = self._root(beyond), last
        cdef Tile *group
        cdef int way
        if self.tiles[large].free_ends < self.tiles[small].free_ends:
            self._wake_facing(large, small)
        else:
            self._wake_facing(small, large)
        if self.tiles[large].size < self.tiles[small].size:
            large, small = small, large
        group = self._edit(large)
        self._edit(small).parent = large
        group.size += self.tiles[small].size
        group.free_ends += self.tiles[small].free_ends
        last = self.tiles[cell].after
        self._link(cell, self.tiles[beyond].after)
        self._link(beyond, last)
        self._use_end(cell, group)
        self._use_end(beyond, group)
        if group.free_ends == 1:  # its last end may now be barred from making an island
            last = group.open_tile
            self.wake(last)
            for way in range(self.graph.ways):
                if not self.tiles[last].known >> way & 1:
                    self.wake(self.graph.beside(last, way))

    cdef inline void _wake_facing(self, int32_t group, int32_t other) noexcept nogil:
        """Wake both tiles at each open side between two groups: joined, these would be loops."""
        cdef int32_t first = self.tiles[group].open_tile, cell = first, beyond
        cdef int sides
        while True:
            sides = ~self.tiles[cell].known & 255
            while sides:
                beyond = self.graph.beside(cell, lowest_way(sides))
                sides &= sides - 1
                if self._root(beyond) == other:
                    self.wake(cell)
                    self.wake(beyond)
            self.work += 1
            cell = self.tiles[cell].after
            if cell == first:
                return

    cdef inline void _link(self, int32_t first, int32_t second) noexcept nogil:
        self._edit(first).after = second
        self._edit(second).before = first

    cdef inline void _use_end(self, int32_t cell, Tile *group) noexcept nogil:
        cdef Tile *tile = self._edit(cell)
        tile.loose -= 1
        group.free_ends -= 1
        if not tile.loose:
            self._link(tile.before, tile.after)
        group.open_tile = cell if tile.loose else tile.after
