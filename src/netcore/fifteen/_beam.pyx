"""A beam search: of all positions at one depth, only the cheapest few thousand go on.

A position costs what each tile costs on its cell, and more for each two tiles that stand in the
wrong order in the row or column that both belong in. Only the goal costs nothing.
"""

from array import array

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

cdef enum:
    MAX_CELLS = 100
    MAX_BREADTH = 1 << 14  # with two bits for the way, a link to a parent has sixteen
    SPREAD = 2048  # positions that cost this much more than the cheapest count as equal
    MEMORY = 1 << 18
    NO_CELL = 255

cdef struct Entry:
    uint64_t key
    int32_t cost
    uint16_t link  # 4 times its parent's number, plus which of the gap's neighbours moved
    uint8_t gap, last_gap


cdef class Beam:
    """The search from one position, run a depth at a time."""

    cdef int width, cells, breadth, count, start, best_depth, best_number
    cdef uint8_t[MAX_CELLS][4] neighbours
    cdef uint8_t[MAX_CELLS + 1] rows, columns  # by cell + 1, and so by tile for its home
    cdef const int32_t[::1] costs, conflicts
    cdef uint8_t[::1] boards, next_boards, entries, offspring
    cdef uint32_t[::1] memory  # of positions met, which forgets when two want one place
    cdef list links  # an array for each depth
    cdef uint8_t[MAX_CELLS] best_board
    cdef readonly int best_cost

    def __init__(
        self,
        const uint8_t[::1] tiles,
        int width,
        int breadth,
        const int32_t[::1] costs,
        const int32_t[::1] conflicts,
    ):
        """`costs` is by tile and cell. A conflict costs the `conflicts` of its two tiles."""
        cdef int cell, cells = tiles.shape[0]
        if not (2 <= width < cells <= MAX_CELLS and cells % width == 0):
            raise ValueError("the position does not fit the width")
        if sorted(tiles) != list(range(cells)) or not 1 <= breadth <= MAX_BREADTH:
            raise ValueError("the tiles or the breadth are out of range")
        if costs.shape[0] != cells * cells or conflicts.shape[0] != cells:
            raise ValueError("the costs do not fit the position")
        self.width, self.cells, self.breadth = width, cells, breadth
        self.costs, self.conflicts, self.links = costs, conflicts, []
        self.boards, self.next_boards = bytearray(breadth * cells), bytearray(breadth * cells)
        self.entries = bytearray(breadth * sizeof(Entry))
        self.offspring = bytearray(4 * breadth * sizeof(Entry))
        self.memory = array("I", [0]) * MEMORY
        self.map_board()
        memcpy(&self.boards[0], &tiles[0], cells)
        memcpy(self.best_board, &tiles[0], cells)
        self.start = list(tiles).index(0)
        cdef uint64_t key = 0
        cdef int crossed = 0
        for cell in range(cells):
            if tiles[cell]:
                key ^= mark(tiles[cell], cell)
                self.best_cost += costs[tiles[cell] * cells + cell]
                crossed += self.in_row(&tiles[0], tiles[cell], cell)
                crossed += self.in_column(&tiles[0], tiles[cell], cell)
        self.best_cost += crossed // 2  # each was counted from both ends
        (<Entry *>&self.entries[0])[0] = Entry(key, self.best_cost, 0, self.start, self.start)
        self.count = 1

    @property
    def best_tiles(self):
        return self.best_board[:self.cells]

    @property
    def idle(self):
        """How many depths have brought nothing cheaper."""
        return len(self.links) - self.best_depth

    cdef void map_board(self) noexcept:
        cdef int cell, x, y, width = self.width
        self.rows[0] = self.columns[0] = NO_CELL  # the gap belongs nowhere
        for cell in range(self.cells):
            y, x = cell // width, cell % width
            self.rows[cell + 1], self.columns[cell + 1] = <uint8_t>y, <uint8_t>x
            self.neighbours[cell][0] = cell - width if y else NO_CELL
            self.neighbours[cell][1] = cell + width if cell + width < self.cells else NO_CELL
            self.neighbours[cell][2] = cell - 1 if x else NO_CELL
            self.neighbours[cell][3] = cell + 1 if x + 1 < width else NO_CELL

    def step(self):
        """Goes one move deeper, and says whether any position is left."""
        links = array("H", [0]) * self.breadth
        cdef uint16_t[::1] view = links
        cdef const Entry *entries = <Entry *>&self.entries[0]
        cdef int number
        self.links.append(links)
        cdef int depth = len(self.links)
        with nogil:
            self.choose(self.multiply())
            for number in range(self.count):
                view[number] = entries[number].link
                if entries[number].cost < self.best_cost:
                    self.best_cost = entries[number].cost
                    self.best_depth, self.best_number = depth, number
                    memcpy(self.best_board, &self.next_boards[number * self.cells], self.cells)
        self.boards, self.next_boards = self.next_boards, self.boards
        return self.count > 0

    def route(self):
        """The cells that the gap visits on the way to the cheapest position so far."""
        cdef int way, number = self.best_number, gap = self.start
        ways, cells = [], []
        for links in reversed(self.links[:self.best_depth]):
            number, way = divmod(links[number], 4)
            ways.append(way)
        for way in reversed(ways):
            gap = self.neighbours[gap][way]
            cells.append(gap)
        return bytes(cells)

    cdef int multiply(self) noexcept nogil:
        """Fills `offspring` with all that one move leads to, and says how many."""
        cdef const Entry *entries = <Entry *>&self.entries[0]
        cdef Entry *offspring = <Entry *>&self.offspring[0]
        cdef const uint8_t *board
        cdef const int32_t *costs
        cdef int number, way, gap, source, tile, cost, count = 0
        for number in range(self.count):
            board, gap = &self.boards[number * self.cells], entries[number].gap
            for way in range(4):
                source = self.neighbours[gap][way]
                if source == NO_CELL or source == entries[number].last_gap:
                    continue
                tile = board[source]
                costs = &self.costs[tile * self.cells]
                cost = entries[number].cost + costs[gap] - costs[source]
                if way < 2:
                    cost += self.in_row(board, tile, gap) - self.in_row(board, tile, source)
                else:
                    cost += self.in_column(board, tile, gap) - self.in_column(board, tile, source)
                offspring[count] = Entry(
                    entries[number].key ^ mark(tile, source) ^ mark(tile, gap),
                    cost, <uint16_t>(4 * number + way), <uint8_t>source, <uint8_t>gap,
                )
                count += 1
        return self.drop_repeats(offspring, count)

    cdef int drop_repeats(self, Entry *offspring, int count) noexcept nogil:
        cdef uint32_t *place
        cdef int number, kept = 0
        for number in range(count):
            place = &self.memory[offspring[number].key % MEMORY]
            offspring[kept] = offspring[number]
            kept += place[0] != offspring[number].key >> 32
            place[0] = <uint32_t>(offspring[number].key >> 32)
        return kept

    cdef void choose(self, int count) noexcept nogil:
        """Makes the cheapest of the offspring the new entries, with their boards."""
        cdef const Entry *offspring = <Entry *>&self.offspring[0]
        cdef Entry *entries = <Entry *>&self.entries[0]
        cdef int[SPREAD] tally
        cdef uint8_t *board
        cdef int number, over, least = offspring[0].cost, dearest = 0, room = self.breadth
        for number in range(count):
            least = min(least, offspring[number].cost)
        memset(tally, 0, sizeof(tally))
        for number in range(count):
            tally[min(offspring[number].cost - least, SPREAD - 1)] += 1
        while dearest < SPREAD - 1 and tally[dearest] <= room:
            room, dearest = room - tally[dearest], dearest + 1
        self.count = 0
        for number in range(count):
            over = min(offspring[number].cost - least, SPREAD - 1)
            if over > dearest or (over == dearest and not room):
                continue
            room -= over == dearest
            entries[self.count] = offspring[number]
            board = &self.next_boards[self.count * self.cells]
            memcpy(board, &self.boards[offspring[number].link // 4 * self.cells], self.cells)
            board[offspring[number].last_gap] = board[offspring[number].gap]
            board[offspring[number].gap] = 0
            self.count += 1

    cdef inline int in_row(self, const uint8_t *board, int tile, int cell) noexcept nogil:
        """What the tile's conflicts with the others in that cell's row would cost."""
        cdef int row = self.rows[tile], other, cost = 0
        if self.rows[cell + 1] == row:
            for other in range(row * self.width, (row + 1) * self.width):
                cost += self.conflict(self.rows, tile, cell, board[other], other)
        return cost

    cdef inline int in_column(self, const uint8_t *board, int tile, int cell) noexcept nogil:
        cdef int other = self.columns[tile], cost = 0
        if self.columns[cell + 1] == other:
            while other < self.cells:
                cost += self.conflict(self.columns, tile, cell, board[other], other)
                other += self.width
        return cost

    cdef inline int conflict(
        self, const uint8_t *lines, int tile, int cell, int other, int other_cell
    ) noexcept nogil:
        cdef bint crossed = (tile - other) * (cell - other_cell) < 0
        return (crossed & (lines[other] == lines[tile])) * (
            self.conflicts[tile] + self.conflicts[other]
        )


cdef inline uint64_t mark(int tile, int cell) noexcept nogil:
    """Bits that look random. A position's key is the exclusive or of its tiles' marks."""
    cdef uint64_t bits = <uint64_t>(tile * MAX_CELLS + cell) * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93ULL
    return bits ^ bits >> 32
