"""Rates boards that need no what-if, one to a lane, on any tiling of up to MOST_GROUPS cells.

A tile's options are the turns of its solution that are still alive. A turn dies once it differs
from the solution on a side that is decided. The outcome is that of `Ladder`, wave for wave.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from netcore._net.model.grades cimport EASY, MEDIUM
from netcore._net.solve.ladder cimport DEPTH, INSIGHT_WEIGHT, NUMBERS, RATING, SIDE_WEIGHT, STALLS
from netcore._net.lanes.connections cimport MOST_GROUPS, Connections, Group, Link, allocate
from netcore._net.lanes.word cimport (
    STRANDS,
    Counter,
    add,
    all_lanes,
    any_lane,
    choose,
    count_bits,
    get_strand,
    lanes,
    lowest_bit,
    no_lanes,
    reset,
    set_strand,
)
from netcore._net.model.neighbours cimport MOST_WAYS, Graph, lowest_way

cdef struct End:  # one tile's view of a side
    lanes cable  # in the solution
    lanes decided[2]  # by that tile: before this wave and after it, in turns
    End *other
    int way

cdef struct Tile:
    lanes alive[MOST_WAYS]  # by the steps from the solution
    End *ends  # anticlockwise
    int side_count

cdef struct Side:  # one that is not on the border
    End *end
    Link *link
    Group *near
    Group *far

cdef struct Climber:  # the board in a lane
    Py_ssize_t board
    int64_t rating
    int open_tiles


cdef inline int count_lanes(lanes word) noexcept nogil:
    cdef int strand, count = 0
    for strand in range(STRANDS):
        count += count_bits(get_strand(&word, strand))
    return count


cdef inline int count_in(const Counter *counter, int strand, int lane) noexcept nogil:
    cdef int bit, count = 0
    for bit in range(counter.length):
        count |= (get_strand(&counter.bits[bit], strand) >> lane & 1) << bit
    return count


cdef inline lanes bit_of_each(const uint64_t *row, int bit) noexcept nogil:
    """Of a byte a lane. A product gathers the bits of eight bytes."""
    cdef int strand, eighth
    cdef uint64_t bits, eight
    cdef lanes word = no_lanes()
    for strand in range(STRANDS):
        bits = 0
        for eighth in range(8):
            eight = row[8 * strand + eighth] >> bit & 0x0101010101010101ULL
            bits |= eight * 0x0102040810204080ULL >> 56 << 8 * eighth
        set_strand(&word, strand, bits)
    return word


cdef inline lanes narrow(Tile *tile, int sides, int now, lanes *still_open) noexcept nogil:
    """The side rule at one tile. Gives the lanes in which it changes."""
    cdef lanes cable[MOST_WAYS]
    cdef lanes known[MOST_WAYS]
    cdef lanes undecided[MOST_WAYS]
    cdef lanes differs[MOST_WAYS]
    cdef lanes lost, alive, changed = no_lanes(), any_alive = no_lanes()
    cdef int side, steps
    for side in range(sides):
        cable[side], known[side] = tile.ends[side].cable, tile.ends[side].other.decided[now]
        undecided[side] = no_lanes()
    for steps in range(1, sides):
        lost = no_lanes()
        for side in range(sides):
            differs[side] = cable[side] ^ cable[side + steps - sides * (side + steps >= sides)]
            lost |= differs[side] & known[side]
        changed |= tile.alive[steps] & lost
        tile.alive[steps] = alive = tile.alive[steps] & ~lost
        any_alive |= alive
        for side in range(sides):
            undecided[side] |= differs[side] & alive
    for side in range(sides):
        tile.ends[side].decided[1 - now] = ~undecided[side]
    still_open[0] = any_alive
    return changed


@cython.final
cdef class Climbs:
    cdef Graph graph
    cdef Connections connections  # with a group for each cell
    cdef bint fits  # the graph is small enough, and no cell borders itself
    cdef list memory
    cdef Tile *tiles
    cdef Side *sides
    cdef int side_count
    cdef int now  # which of `decided` holds
    cdef Climber *climbers
    cdef uint8_t *new_tiles  # these two have a byte a lane for each cell
    cdef uint8_t *new_blocked
    cdef uint8_t *one_board

    def __init__(self, Graph graph not None):
        cdef int area = graph.area
        self.graph, self.memory = graph, []
        if area > MOST_GROUPS:
            return
        self.connections = Connections(area)
        self.tiles = <Tile *>self._zeros(area * sizeof(Tile))
        self.sides = <Side *>self._zeros(area * graph.ways * sizeof(Side))
        self.climbers = <Climber *>self._zeros(64 * STRANDS * sizeof(Climber))
        self.new_tiles = <uint8_t *>self._zeros(64 * STRANDS * area)
        self.new_blocked = <uint8_t *>self._zeros(64 * STRANDS * area)
        self.one_board = <uint8_t *>self._zeros(area)
        self._list_ends(<End *>self._zeros(area * graph.ways * sizeof(End)))
        self.fits = self._list_sides() and self.connections.plan()

    cdef void *_zeros(self, size_t size) except NULL:
        return memset(allocate(self.memory, size), 0, size)

    cdef void _list_ends(self, End *ends) noexcept:
        cdef int cell, kind, side, bit
        for cell in range(self.graph.area):
            kind, bit = self.graph.kind[cell], 1 << lowest_way(self.graph.sides(cell))
            self.tiles[cell].ends = ends
            self.tiles[cell].side_count = self.graph.pieces.side_count[kind]
            for side in range(self.tiles[cell].side_count):
                ends[side].way, bit = lowest_way(bit), self.graph.pieces.stepped[kind][bit]
            ends += self.tiles[cell].side_count

    cdef bint _list_sides(self) noexcept:
        cdef int cell, side, beyond
        cdef End *end
        cdef Group *groups = self.connections.groups
        self.connections.reset(self.graph.area)
        for cell in range(self.graph.area):
            for side in range(self.tiles[cell].side_count):
                end = &self.tiles[cell].ends[side]
                beyond = self.graph.beside(cell, end.way)
                end.other = self.tiles[beyond].ends
                while end.other.way != self.graph.way_back(cell, end.way):
                    end.other += 1
                if self.graph.border[cell] >> end.way & 1 or beyond < cell:
                    continue
                if beyond == cell:
                    return False
                self.sides[self.side_count] = Side(
                    end, self.connections.link(cell, beyond), &groups[cell], &groups[beyond]
                )
                self.side_count += 1
        return True

    def rate(
        self,
        const uint8_t[::1] cells not None,
        const uint8_t[::1] walls,
        const uint8_t[::1] grades not None,
        int64_t[::1] ratings not None,
    ):
        """As `Ladder.rate`, which has checked the arrays. Boards that it cannot rate are left."""
        cdef const uint8_t *all_walls = NULL
        if walls is not None:
            all_walls = &walls[0]
        if self.fits:
            with nogil:
                self._rate(&cells[0], all_walls, &grades[0], grades.shape[0], &ratings[0])

    cdef void _rate(
        self,
        const uint8_t *cells,
        const uint8_t *walls,
        const uint8_t *grades,
        Py_ssize_t count,
        int64_t *ratings,
    ) noexcept nogil:
        cdef Py_ssize_t board = 0
        cdef lanes fresh, insight, changed
        cdef lanes busy = no_lanes(), waiting = no_lanes()  # for a wave with loop and island
        cdef Counter changes, open_tiles
        while board < count or any_lane(busy):
            # Loading and insight cost the same for one lane as for all, so each waits for many.
            fresh = insight = no_lanes()
            if board < count and 4 * count_lanes(busy) <= 3 * 64 * STRANDS:
                fresh = self._load(~busy, cells, walls, grades, &board, count)
                busy |= fresh
            if 3 * count_lanes(waiting) >= count_lanes(busy):
                insight = waiting
                self._bar(insight)
            changed = self._wave(&changes, &open_tiles) & busy | fresh
            busy &= changed | ~insight  # a board that stalls after all is left to the Ladder
            busy &= ~self._pay(changed, fresh, insight, &changes, &open_tiles, ratings)
            waiting = busy & ~changed

    cdef inline lanes _load(
        self,
        lanes free,
        const uint8_t *cells,
        const uint8_t *walls,
        const uint8_t *grades,
        Py_ssize_t *next_board,
        Py_ssize_t count,
    ) noexcept nogil:
        """Put the next boards into free lanes, and give those lanes."""
        cdef int strand, lane
        cdef int area = self.graph.area
        cdef Py_ssize_t board = next_board[0]
        cdef uint64_t left
        cdef lanes fresh = free
        for strand in range(STRANDS):
            left = get_strand(&free, strand)
            while left and board < count:
                if grades[board] == EASY or grades[board] == MEDIUM:
                    lane = 64 * strand + lowest_bit(left)
                    left &= left - 1
                    self.graph.unpack(&cells[board * area << self.graph.wide], self.one_board, True)
                    self.climbers[lane].board = board
                    self.climbers[lane].rating = self._stage(self.new_tiles + lane)
                    if walls != NULL:
                        self.graph.wall_off(self.one_board, &walls[board * area])
                        self._stage(self.new_blocked + lane)
                board += 1
            set_strand(&fresh, strand, get_strand(&free, strand) ^ left)
        next_board[0] = board
        self._start(fresh, walls != NULL)
        return fresh

    cdef inline int _stage(self, uint8_t *column) noexcept nogil:
        """Copy `one_board`, and give how many of its cells are not 0."""
        cdef const uint8_t *board = self.one_board
        cdef int cell, filled = 0, area = self.graph.area
        for cell in range(area):
            column[cell * 64 * STRANDS] = board[cell]
            filled += board[cell] != 0
        return filled

    cdef inline void _start(self, lanes fresh, bint walled) noexcept nogil:
        """With just the border and the walls decided. A first wave gives the starting options."""
        cdef int cell, side, steps, sides
        cdef Tile *tile
        cdef End *end
        cdef lanes blocked, differs
        for cell in range(self.graph.area):
            tile, sides = &self.tiles[cell], self.tiles[cell].side_count
            for side in range(sides):
                end = &tile.ends[side]
                end.cable = bit_of_each(<uint64_t *>&self.new_tiles[cell * 64 * STRANDS], end.way)
                blocked = all_lanes() if self.graph.border[cell] >> end.way & 1 else no_lanes()
                if walled:
                    blocked = bit_of_each(
                        <uint64_t *>&self.new_blocked[cell * 64 * STRANDS], end.way
                    )
                end.decided[self.now] = choose(fresh, blocked, end.decided[self.now])
            for steps in range(1, sides):
                differs = no_lanes()
                for side in range(sides):
                    end = &tile.ends[side + steps - sides * (side + steps >= sides)]
                    differs |= tile.ends[side].cable ^ end.cable
                tile.alive[steps] = choose(fresh, differs, tile.alive[steps])

    cdef inline void _bar(self, lanes insight) noexcept nogil:
        """Decide the sides that the loop and island rules close, in lanes whose sides match.

        Holes count as clusters, which does no harm: the side rule alone joins the last two groups.
        """
        cdef int index, place, now = self.now
        cdef Side *side
        cdef Group *group
        cdef End *end
        cdef lanes barred
        self.connections.clear()
        for index in range(self.graph.area):
            group = &self.connections.groups[index]
            for place in range(self.tiles[index].side_count):
                end = &self.tiles[index].ends[place]
                group.two_free_ends |= group.one_free_end & end.cable & ~end.decided[now]
                group.one_free_end |= end.cable & ~end.decided[now]
        for index in range(self.side_count):
            side = &self.sides[index]
            side.link.cable |= side.end.cable & side.end.decided[now]
        self.connections.connect()
        for index in range(self.side_count):
            side = &self.sides[index]
            barred = insight & (side.link.joined | side.near.tip & side.far.tip)
            side.end.decided[now] |= barred
            side.end.other.decided[now] |= barred

    cdef inline lanes _wave(self, Counter *changes, Counter *open_tiles) noexcept nogil:
        """Gives the lanes that change."""
        cdef int cell, now = self.now, area = self.graph.area
        cdef lanes changed, still_open, any_changed = no_lanes()
        cdef lanes last_changed = no_lanes(), last_open = no_lanes()
        reset(changes, 0, area)
        reset(open_tiles, 0, area)
        for cell in range(area):
            if self.tiles[cell].side_count == 4:  # compiled apart, with its loops unrolled
                changed = narrow(&self.tiles[cell], 4, now, &still_open)
            else:
                changed = narrow(&self.tiles[cell], self.tiles[cell].side_count, now, &still_open)
            any_changed |= changed
            if (area - cell) & 1:  # two tiles are counted as quickly as one
                add(changes, changed ^ last_changed, changed & last_changed)
                add(open_tiles, still_open ^ last_open, still_open & last_open)
            last_changed, last_open = changed, still_open
        self.now = 1 - now
        return any_changed

    cdef inline lanes _pay(
        self,
        lanes changed,
        lanes fresh,
        lanes insight,
        const Counter *changes,
        const Counter *open_tiles,
        int64_t *ratings,
    ) noexcept nogil:
        """For a wave. Gives the lanes that it has finished, and writes their boards' numbers."""
        cdef int strand, lane, weight
        cdef uint64_t left, finished
        cdef Climber *climber
        cdef lanes all_finished = no_lanes()
        for strand in range(STRANDS):
            left, finished = get_strand(&changed, strand), 0
            while left:
                lane = lowest_bit(left)
                left &= left - 1
                climber = &self.climbers[64 * strand + lane]
                if not get_strand(&fresh, strand) >> lane & 1:
                    weight = SIDE_WEIGHT
                    if get_strand(&insight, strand) >> lane & 1:
                        weight = INSIGHT_WEIGHT
                    climber.rating += weight * climber.open_tiles // count_in(changes, strand, lane)
                climber.open_tiles = count_in(open_tiles, strand, lane)
                if not climber.open_tiles:
                    finished |= <uint64_t>1 << lane
                    ratings[climber.board * NUMBERS + DEPTH] = 0
                    ratings[climber.board * NUMBERS + STALLS] = 0
                    ratings[climber.board * NUMBERS + RATING] = climber.rating
            set_strand(&all_finished, strand, finished)
        return all_finished
