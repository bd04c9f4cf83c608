"""The what-ifs of one stall, one to a lane, all taking their waves together.

Only the open tiles take part. They are laid out as flat lists, so that a wave is a few loops with
no branch in them, on any tiling. The outcome is that of `DirectRules.wave`, wave for wave.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from netcore._shared.buffers cimport int32_zeros
from netcore._net.solve.direct cimport DirectRules
from netcore._net.lanes.connections cimport MOST_GROUPS, Connections, allocate
from netcore._net.lanes.word cimport (
    STRANDS,
    any_lane,
    get_strand,
    in_each_strand,
    lanes,
    lowest_bit,
    no_lanes,
    set_strand,
)
from netcore._net.model.neighbours cimport (
    MOST_WAYS,
    Options,
    bit_count,
    certain_cables,
    lowest_way,
    undecided_sides,
)

cdef enum:
    GAP = 0
    CABLE = 1


cdef inline lanes every_lane_if(bint condition) noexcept nogil:
    return in_each_strand(-<uint64_t>(condition != 0))


cdef inline lanes only_lane(int lane) noexcept nogil:
    cdef lanes word = no_lanes()
    set_strand(&word, lane >> 6, <uint64_t>1 << (lane & 63))
    return word


@cython.final
cdef class WhatIfs:
    """For the stalls of those rules, whose `open_cells` must be just the open ones."""

    def __init__(self, DirectRules rules not None):
        # The cost grows as the square of the open tiles; past this many, one at a time is quicker.
        self.most_tiles = min(rules.area, MOST_GROUPS)
        cdef int ends = self.most_tiles * rules.graph.ways
        self.rules, self.connections, self.memory = rules, Connections(self.most_tiles), []
        self.tiles = <Tile *>allocate(self.memory, self.most_tiles * sizeof(Tile))
        self.sides = <Side *>allocate(self.memory, ends // 2 * sizeof(Side))
        self.claims = <Claim *>allocate(self.memory, 2 * ends * sizeof(Claim))
        self.alive = <lanes *>allocate(self.memory, ends * sizeof(lanes))
        self.in_lane = <WhatIf *>allocate(self.memory, 64 * STRANDS * sizeof(WhatIf))
        self.tile_at, self.group_at = int32_zeros(rules.area), int32_zeros(rules.area)

    cdef bint lay_out(self) noexcept nogil:
        """For this stall, and any later one of the same board. False if it is too large."""
        cdef int index
        cdef int positions = 0
        if self.rules.open_count > self.most_tiles:
            return False
        self.connections.reset(self._list_tiles())
        self.side_count = self.claim_count = 0
        for index in range(self.tile_count):
            self._list_sides(&self.tiles[index], positions)
            positions += bit_count(self.tiles[index].options)
        return self.connections.plan()

    cdef inline int _list_tiles(self) noexcept nogil:
        """Gives the number of their groups."""
        cdef int index, cell, leader
        cdef int groups = 0
        cdef Tile *tile
        self.tile_count = self.rules.open_count
        for index in range(self.tile_count):
            self.group_at[self.rules.leader_of(self.rules.open_cells[index])] = -1
        for index in range(self.tile_count):
            cell, tile = self.rules.open_cells[index], &self.tiles[index]
            leader = self.rules.leader_of(cell)
            if self.group_at[leader] < 0:
                self.group_at[leader] = groups
                groups += 1
            self.tile_at[cell] = index
            tile.cell, tile.options = cell, self.rules.options[cell]
            tile.group = &self.connections.groups[self.group_at[leader]]
            tile.free_ends = self.rules.pieces.cables[self.rules.piece[cell]]
            tile.free_ends -= bit_count(certain_cables(self.rules.agreed(cell)))
        return groups

    cdef inline void _list_sides(self, Tile *tile, int first_position) noexcept nogil:
        """Its sides that no earlier tile has listed, and the claims of its positions."""
        cdef Choice *choices[MOST_WAYS]
        cdef Options with_cable[MOST_WAYS]
        cdef int way, back, count = 0
        cdef int undecided = undecided_sides(self.rules.agreed(tile.cell))
        cdef Tile *other
        cdef Side *side
        while undecided:
            way = lowest_way(undecided)
            undecided &= undecided - 1
            other = &self.tiles[self.tile_at[self.rules.graph.beside(tile.cell, way)]]
            if other > tile:
                side = &self.sides[self.side_count]
                self.side_count += 1
                side.near, side.far = tile.group, other.group
                side.link = self.connections.link(
                    side.near - self.connections.groups, side.far - self.connections.groups
                )
                # By way for now. The list is closed up below, when it is that tile's turn.
                back = self.rules.graph.way_back(tile.cell, way)
                tile.sides[way] = other.sides[back] = side
            side = tile.sides[count] = tile.sides[way]
            choices[count] = side.choices[other < tile]
            with_cable[count] = self.rules.pieces.having[self.rules.piece[tile.cell]][1 << way]
            count += 1
        tile.side_count, tile.first_position = count, first_position

        cdef int first, place, index
        cdef lanes *alive = &self.alive[first_position]
        cdef Options options = tile.options
        cdef Claim *claim
        while options:
            for first in range(0, count, 4):
                claim = &self.claims[self.claim_count]
                self.claim_count += 1
                claim.alive = alive
                for place in range(4):
                    index = min(first + place, count - 1)
                    claim.choices[place] = choices[index] + (
                        with_cable[index] & options & -options != 0
                    )
            options &= options - 1
            alive += 1

    cdef int shallowest(self, const uint8_t *solution, int most, Options *failing) noexcept nogil:
        """The fewest waves in which a what-if fails, or 0 if that is over `most`.

        Each open cell's entry of `failing` gets its positions that fail so soon.
        """
        cdef int next_tile = 0, depth = 0, waves, count, index, lane
        cdef uint64_t bits
        cdef lanes failed, changed
        while next_tile < self.tile_count:
            count = self._fill_lanes(solution, &next_tile)
            if not count:
                break
            self._offer()
            failed, waves = self._wave(&changed), 1
            while any_lane(changed) and not any_lane(failed) and waves < (depth or most):
                failed, waves = self._wave(&changed), waves + 1
            if not any_lane(failed):
                continue
            for index in range(self.tile_count if waves != depth else 0):
                failing[self.tiles[index].cell] = 0
            depth = waves
            for index in range(STRANDS):
                bits = get_strand(&failed, index)
                while bits:
                    lane = 64 * index + lowest_bit(bits)
                    failing[self.in_lane[lane].cell] |= self.in_lane[lane].position
                    bits &= bits - 1
        return depth

    cdef inline int _fill_lanes(self, const uint8_t *solution, int *next_tile) noexcept nogil:
        """With the wrong positions of as many more tiles as fit. Gives how many lanes that takes.

        The other lanes suppose nothing, so they neither change nor fail.
        """
        cdef int index, count = 0
        cdef Tile *tile
        cdef Options listed, position, options, wrong
        cdef lanes *alive
        cdef lanes *word
        cdef lanes lane, supposing
        for index in range(self.tile_count):
            tile = &self.tiles[index]
            options, wrong = self.rules.options[tile.cell], 0
            if index == next_tile[0] and count + bit_count(options) - 1 <= 64 * STRANDS:
                next_tile[0] += 1
                wrong = options & ~self.rules.pieces.alone[self.rules.graph.kind[tile.cell]][
                    solution[tile.cell]
                ]
            listed, supposing = tile.options, no_lanes()
            word = alive = &self.alive[tile.first_position]
            while listed:
                position = listed & -listed
                listed ^= position
                word[0] = no_lanes()
                if position & wrong:
                    word[0] = lane = only_lane(count)
                    supposing |= lane
                    self.in_lane[count] = WhatIf(tile.cell, position)
                    count += 1
                word += 1
            listed = tile.options
            while listed:
                alive[0] |= every_lane_if(listed & -listed & options) & ~supposing
                listed &= listed - 1
                alive += 1
        return count

    cdef inline lanes _wave(self, lanes *changed) noexcept nogil:
        """Gives the lanes that fail in it."""
        cdef int index
        cdef Side *side
        cdef Claim *claim
        cdef lanes barred, lost, failed = no_lanes(), any_lost = no_lanes()
        self.connections.clear()
        for index in range(self.side_count):
            side = &self.sides[index]
            failed |= side.link.cable & side.cable  # two cables between two groups are a loop
            side.link.cable |= side.cable
        for index in range(self.tile_count):
            self._count_free_ends(&self.tiles[index])
        failed |= self.connections.connect()
        for index in range(self.side_count):
            side = &self.sides[index]
            barred = side.gap | (side.link.joined | side.near.tip & side.far.tip) & ~side.cable
            side.choices[0][CABLE].banned = side.choices[1][CABLE].banned = barred
            side.choices[0][GAP].banned = side.choices[1][GAP].banned = side.cable
        for index in range(self.claim_count):
            claim = &self.claims[index]
            lost = claim.alive[0] & (
                claim.choices[0].banned | claim.choices[1].banned
                | claim.choices[2].banned | claim.choices[3].banned
            )
            claim.alive[0] ^= lost
            any_lost |= lost
        changed[0] = any_lost
        self.rules.work += self.claim_count
        return failed | self._offer()

    cdef inline lanes _offer(self) noexcept nogil:
        """Read each side's `cable` and `gap` off the positions. Gives the lanes with a dead end."""
        cdef int index, place
        cdef Choice *near
        cdef Choice *far
        cdef lanes alive, failed = no_lanes()
        for index in range(self.side_count):
            near, far = self.sides[index].choices[0], self.sides[index].choices[1]
            near[GAP].offered = near[CABLE].offered = no_lanes()
            far[GAP].offered = far[CABLE].offered = no_lanes()
        for index in range(self.claim_count):
            alive = self.claims[index].alive[0]
            for place in range(4):
                self.claims[index].choices[place].offered |= alive
        for index in range(self.side_count):
            near, far = self.sides[index].choices[0], self.sides[index].choices[1]
            self.sides[index].cable = ~(near[GAP].offered & far[GAP].offered)
            self.sides[index].gap = ~(near[CABLE].offered & far[CABLE].offered)
            failed |= ~(near[GAP].offered | near[CABLE].offered)
            failed |= ~(far[GAP].offered | far[CABLE].offered)
        return failed

    cdef inline void _count_free_ends(self, const Tile *tile) noexcept nogil:
        """Count down in binary, by one for each cable, and add what is left to its group."""
        cdef int index
        cdef lanes borrow
        cdef lanes ones = every_lane_if(tile.free_ends & 1)
        cdef lanes twos = every_lane_if(tile.free_ends & 2)
        cdef lanes fours = every_lane_if(tile.free_ends & 4)
        for index in range(tile.side_count):
            borrow = tile.sides[index].cable
            ones ^= borrow
            borrow &= ones
            twos ^= borrow
            fours ^= borrow & twos
        tile.group.two_free_ends |= twos | fours | ones & tile.group.one_free_end
        tile.group.one_free_end |= ones | twos | fours
