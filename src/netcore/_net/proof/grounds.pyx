"""Finds what a step rests on."""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int16_t, int32_t, uint8_t

from netcore._shared.buffers cimport appended, int32_zeros
from netcore._net.proof.facts cimport LOOP, NOWHERE, SUPPOSE, Facts, Step, Tile
from netcore._net.model.neighbours cimport MOST_WAYS, Options, lowest_way

cdef enum:  # what a fact costs the reader
    SEEN = 2  # a border, a wall, a hole or a player's mark
    FIXED = 3  # a side of a tile that is fixed
    RECALLED = 12  # something said of a tile that can still turn
    SUPPOSED = 12  # on top, for a move of a trial: it makes the chain longer

cdef enum:
    PREVIOUS = MOST_WAYS  # the facts about a tile are its sides, and then its own previous step
    MOST_SUBSETS = 2 << PREVIOUS

cdef enum:  # a walk's mark on a tile
    WAY_BACK = 7  # to where it came from
    NEAR_END = 8
    FAR_END = 16


@cython.final
cdef class Grounds:
    def __cinit__(self, Facts facts not None):
        self.facts, self.graph = facts, facts.graph
        self.walk, self.reached = int32_zeros(self.graph.area), bytearray(self.graph.area)

    def __dealloc__(self):
        PyMem_RawFree(self.cited.data)

    cdef int find(self, int32_t index, Options ruled_out) except -1 nogil:
        """Fill in a step's grounds. `ruled_out` is the option that a what-if removes."""
        cdef Step *step = &self.facts.steps[index]
        cdef const Tile *tile = &self.facts.tiles[step.tile]
        cdef Options start = tile.start & self.graph.pieces.lacking[tile.piece][step.barred]
        cdef int way
        step.first_ground = <int32_t>self.cited.count
        if step.kind != SUPPOSE:
            self._cite_sides(index, start & ~ruled_out)
        for way in range(self.graph.ways if step.barred else 0):
            if step.barred >> way & 1:
                self._cite_cables(index, way)
        step.end_ground = <int32_t>self.cited.count
        return 0

    cdef void need(self, int32_t index, int32_t first) noexcept nogil:
        """Mark as needed the steps, from `first` on, that a step cites."""
        cdef const Ground *cited = <const Ground *>self.cited.data
        cdef Step *steps = self.facts.steps
        cdef int32_t place
        for place in range(steps[index].first_ground, steps[index].end_ground):
            if first <= cited[place].step < index:  # a chain's own moves are numbered from `index`
                steps[cited[place].step].needed = True

    cdef inline int _cite(self, int32_t tile, int32_t step, int cable) except -1 nogil:
        (<Ground *>appended(&self.cited, sizeof(Ground)))[0] = Ground(tile, step, cable)
        return 0

    cdef inline int32_t _witness(self, int32_t cell, int way, int32_t index) noexcept nogil:
        """The step to cite, in step `index`, for a known side. Best is the one that fixed the tile
        beyond, as a half-way step may then be left out; but never one that lengthens a chain."""
        cdef int32_t since = self.facts.tiles[cell].since[way]
        cdef int32_t fixed = self.facts.tiles[self.graph.beside(cell, way)].fixed
        return fixed if since != NOWHERE and fixed < min(index, self.facts.trial_start) else since

    cdef int _cite_sides(self, int32_t index, Options start) except -1 nogil:
        """Cite the cheapest set of facts that narrows `start` to the step's options."""
        cdef Step *step = &self.facts.steps[index]
        cdef const Tile *tile = &self.facts.tiles[step.tile]
        cdef int32_t source[PREVIOUS + 1]
        cdef int32_t about[PREVIOUS + 1]
        cdef uint8_t left[MOST_SUBSETS]
        cdef int16_t cost[MOST_SUBSETS]
        cdef int16_t used[MOST_SUBSETS]
        cdef int fact, price, shown, allowed, subset, best, subsets = 1
        cdef int facts = tile.known & self.graph.sides(step.tile)
        facts |= (step.previous != NOWHERE) << PREVIOUS
        left[0], cost[0], used[0] = start, 0, 0
        while facts:
            fact = lowest_way(facts) if facts & 255 else PREVIOUS
            facts &= facts - 1
            if fact == PREVIOUS:
                about[fact], source[fact], price = step.tile, step.previous, RECALLED
                allowed = self.facts.steps[step.previous].options
            elif tile.since[fact] >= step.horizon:
                continue
            else:
                about[fact] = self.graph.beside(step.tile, fact)
                source[fact], price = self._witness(step.tile, fact, index), SEEN
                shown = 1 if tile.cables >> fact & 1 else 2
                allowed = self.graph.pieces.matching[fact][shown][tile.piece]
                if source[fact] != NOWHERE:
                    if self.facts.steps[source[fact]].tile != about[fact]:
                        continue  # the tile itself decided that side
                    fixed = self.facts.tiles[about[fact]].fixed
                    price = FIXED if source[fact] == fixed else RECALLED
            price += SUPPOSED * (source[fact] >= self.facts.trial_start)
            for subset in range(subsets):
                left[subsets + subset] = left[subset] & allowed
                cost[subsets + subset] = cost[subset] + price
                used[subsets + subset] = used[subset] | 1 << fact
            subsets *= 2
        # Without a branch: the least of cost | subset, among those that leave the step's options.
        best = cost[subsets - 1] << 16 | subsets - 1
        for subset in range(subsets):
            best = min(best, (left[subset] != step.options) << 30 | cost[subset] << 16 | subset)
        best &= 0xFFFF
        step.cables = used[best] & tile.cables
        step.gaps = used[best] & ~tile.cables & 255
        facts = used[best]
        while facts:
            fact = lowest_way(facts) if facts & 255 else PREVIOUS
            facts &= facts - 1
            if source[fact] != NOWHERE:
                self._cite(about[fact], source[fact], 0)
                step.recalls |= about[fact] == step.tile  # on a torus one tile wide, by a side too
        return 0

    cdef int _cite_cables(self, int32_t index, int barred_way) except -1 nogil:
        """Cite the path that a cable would make a loop of, or the groups that it would seal off.

        The walk spreads from both ends of that cable. Certain cables form a forest, so the two
        halves meet on the only path, or else run out.
        """
        cdef const Step *step = &self.facts.steps[index]
        cdef const Tile *tile
        cdef bint met = False
        cdef int32_t near = step.tile, far = self.graph.beside(near, barred_way)
        cdef int32_t done = 0, count = 2, cell, beyond
        cdef int way, half
        if near == far:
            return 0
        self._cite(far, NOWHERE, 0)
        self.walk[0], self.walk[1] = near, far
        self.reached[near], self.reached[far] = NEAR_END, FAR_END
        while done < count and not met:
            cell = self.walk[done]
            tile, half = &self.facts.tiles[cell], self.reached[cell] & ~WAY_BACK
            done += 1
            for way in range(self.graph.ways):
                if not tile.cables >> way & 1 or tile.since[way] >= step.horizon:
                    continue
                beyond = self.graph.beside(cell, way)
                if not self.reached[beyond]:
                    self.reached[beyond] = half | self.graph.way_back(cell, way)
                    self.walk[count] = beyond
                    count += 1
                    if step.kind != LOOP:
                        self._cite_cable(cell, way, index)
                elif not self.reached[beyond] & half:
                    met = True
                    self._cite(cell, NOWHERE, 0)
                    self._cite_cable(cell, way, index)
                    self._cite_way_back(cell, near if half == NEAR_END else far, index)
                    self._cite_way_back(beyond, far if half == NEAR_END else near, index)
                    break
        for done in range(count):
            self.reached[self.walk[done]] = 0
        self.facts.work += count
        return 0

    cdef int _cite_cable(self, int32_t cell, int way, int32_t index) except -1 nogil:
        """Cite the tile beyond a cable, and a step by which that cable is certain."""
        cdef int32_t beyond = self.graph.beside(cell, way), step = self._witness(cell, way, index)
        cdef int back = self.graph.way_back(cell, way)
        if step != self.facts.tiles[beyond].fixed:
            step = self._witness(beyond, back, index)
        if step != NOWHERE and self.facts.steps[step].tile == self.facts.steps[index].tile:
            self.facts.steps[index].recalls = True
        return self._cite(beyond, step, 1 << back)

    cdef int _cite_way_back(self, int32_t cell, int32_t end, int32_t index) except -1 nogil:
        while cell != end:
            self._cite_cable(cell, self.reached[cell] & WAY_BACK, index)
            cell = self.graph.beside(cell, self.reached[cell] & WAY_BACK)
        return 0
