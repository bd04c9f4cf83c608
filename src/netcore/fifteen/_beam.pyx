"""A beam search: of all positions at one depth, only the cheapest `breadth` go on.

A position costs what each tile costs on its cell, and more for each two tiles that stand in the
wrong order in the row or column that both belong in. Only the goal costs nothing.

Each position makes four offers, which are the costs after each move. A step takes the cheapest
offers and keeps their order. One bit an offer is then enough to retrace the way, so a beam that
is a million wide keeps half a megabyte for each move.
"""

from array import array

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from netcore._shared.splitmix cimport mixed

cdef extern from "bits.h" nogil:
    int lowest_bit(uint64_t word) noexcept
    void prefetch(const void *address) noexcept

cdef enum:
    MAX_CELLS = 100
    MAX_BREADTH = 1 << 22
    CHUNK = 16  # boards are copied this many bytes at a time
    SPREAD = 4096  # offers that cost this much more than the cheapest count as equal
    MEMORY = 8  # places for the keys of positions met, for each position of the breadth
    AHEAD = 16  # how many positions before its use a place in that memory is asked for
    NO_CELL = 255
    NO_OFFER = 1 << 30

cdef struct Entry:
    uint64_t key
    int32_t[4] offers  # by which of the gap's neighbours moves
    uint32_t gap

cdef struct Taken:
    uint64_t key
    uint32_t offer  # 4 times its entry's number, plus the way

cdef struct Geometry:
    int width, cells
    uint8_t[MAX_CELLS][4] neighbours  # above, below, left and right
    uint8_t[MAX_CELLS] rows, columns  # by cell
    uint8_t[MAX_CELLS] home_rows, home_columns  # by tile
    int32_t[MAX_CELLS][MAX_CELLS] costs  # by tile and cell
    uint64_t[MAX_CELLS][MAX_CELLS] marks  # a key is the exclusive or of these, by tile and cell
    # What a conflict costs, by rows or columns, by whether the tile is the first of the two in
    # that line, by the tile, and by the other. It is 0 where they are not in conflict.
    uint8_t[2][2][MAX_CELLS][MAX_CELLS] conflicts


cdef class Beam:
    """The search from one position, run a depth at a time."""

    cdef Geometry board
    cdef size_t stride
    cdef int breadth, count, start, least_offer, best_depth, best_number
    cdef uint8_t[::1] tiles, next_tiles, entries, next_entries, taken
    cdef uint32_t[::1] memory  # of positions met, which forgets when two want one place
    cdef list trail  # for each depth, a bit for each offer: whether it was taken
    cdef uint8_t[MAX_CELLS] best_board
    cdef readonly int best_cost

    def __init__(
        self,
        const uint8_t[::1] tiles,
        const uint8_t[::1] goal,
        int width,
        int breadth,
        const int32_t[::1] costs,
        uint8_t conflict,
    ):
        """`costs` is by tile and cell. `conflict` is the cost of two tiles in the wrong order."""
        cdef int cell, cells = tiles.shape[0]
        if not (2 <= width < cells <= MAX_CELLS and cells % width == 0):
            raise ValueError("the position does not fit the width")
        if not (sorted(tiles) == sorted(goal) == list(range(cells)) and 0 < breadth <= MAX_BREADTH):
            raise ValueError("the tiles or the breadth are out of range")
        if costs.shape[0] != cells * cells:
            raise ValueError("the costs do not fit the position")
        map_board(&self.board, width, cells, &goal[0], &costs[0], conflict)
        self.breadth, self.trail = breadth, []
        self.stride = (cells + CHUNK - 1) // CHUNK * CHUNK
        self.tiles, self.next_tiles = [bytearray(breadth * self.stride) for _ in range(2)]
        self.entries, self.next_entries = [bytearray(breadth * sizeof(Entry)) for _ in range(2)]
        self.taken = bytearray((breadth + AHEAD) * sizeof(Taken))
        self.memory = array("I", [0]) * (MEMORY * breadth + 1024)
        memcpy(&self.tiles[0], &tiles[0], cells)
        memcpy(self.best_board, &tiles[0], cells)
        self.start = list(tiles).index(0)
        cdef Entry *first = <Entry *>&self.entries[0]
        cdef int crossed = 0
        for cell in range(cells):
            if tiles[cell]:
                first.key ^= self.board.marks[tiles[cell]][cell]
                self.best_cost += costs[tiles[cell] * cells + cell]
                crossed += in_row(&self.board, &tiles[0], tiles[cell], cell)
                crossed += in_column(&self.board, &tiles[0], tiles[cell], cell)
        self.best_cost += crossed // 2  # each was counted from both ends
        first.gap, self.count = self.start, 1
        self.least_offer = make_offers(&self.board, first, &tiles[0], self.best_cost, NO_CELL)

    @property
    def best_tiles(self):
        return self.best_board[:self.board.cells]

    @property
    def idle(self):
        """How many depths have brought nothing cheaper."""
        return len(self.trail) - self.best_depth

    def step(self):
        """Goes one move deeper, and says whether any position is left."""
        cdef uint64_t[::1] bits = array("Q", [0]) * (self.count // 16 + 1)
        self.trail.append(bits)
        cdef int depth = len(self.trail)
        with nogil:
            self.advance(self.drop_repeats(self.take_cheapest()), &bits[0], depth)
        self.tiles, self.next_tiles = self.next_tiles, self.tiles
        self.entries, self.next_entries = self.next_entries, self.entries
        return self.count > 0

    def route(self):
        """The cells that the gap visits on the way to the cheapest position so far."""
        cdef int way, number = self.best_number, gap = self.start
        ways, cells = [], []
        for bits in reversed(self.trail[:self.best_depth]):
            number, way = divmod(place_of_bit(bits, number), 4)
            ways.append(way)
        for way in reversed(ways):
            gap = self.board.neighbours[gap][way]
            cells.append(gap)
        return bytes(cells)

    cdef int take_cheapest(self) noexcept nogil:
        """Lists the cheapest offers in `taken`, and says how many."""
        cdef const Entry *entries = <Entry *>&self.entries[0]
        cdef Taken *taken = <Taken *>&self.taken[0]
        cdef int[4][SPREAD + 1] tally  # one for each way, so that no count waits for the last
        cdef int number, way, over, tied, dearest = 0, count = 0
        cdef int room = self.breadth, least = self.least_offer
        memset(tally, 0, sizeof(tally))
        for number in range(self.count):
            for way in range(4):
                tally[way][excess(entries[number].offers[way], least)] += 1
        while dearest < SPREAD - 1:
            tied = tally[0][dearest] + tally[1][dearest] + tally[2][dearest] + tally[3][dearest]
            if tied > room:
                break
            room, dearest = room - tied, dearest + 1
        for number in range(self.count):
            for way in range(4):  # no branch to mispredict: it is always written, and may count
                over = excess(entries[number].offers[way], least)
                tied = (over == dearest) & (room > 0)
                taken[count].offer = 4 * number + way
                count, room = count + ((over < dearest) | tied), room - tied
        return count

    cdef int drop_repeats(self, int count) noexcept nogil:
        """Keeps those of `taken` that lead to a position not met before, and says how many."""
        cdef const Entry *entries = <Entry *>&self.entries[0]
        cdef const uint8_t *tiles = &self.tiles[0]
        cdef Taken *taken = <Taken *>&self.taken[0]
        cdef uint32_t *memory = &self.memory[0]
        cdef uint64_t places = self.memory.shape[0]
        cdef const uint64_t *marks
        cdef uint32_t *place
        cdef size_t parent, gap, source
        cdef int number, kept = 0
        for number in range(count):
            parent = taken[number].offer // 4
            gap = entries[parent].gap
            source = self.board.neighbours[gap][taken[number].offer % 4]
            marks = self.board.marks[tiles[parent * self.stride + source]]
            taken[number].key = entries[parent].key ^ marks[source] ^ marks[gap]
        for number in range(count):
            prefetch(&memory[(taken[number + AHEAD].key >> 32) * places >> 32])
            place = &memory[(taken[number].key >> 32) * places >> 32]
            taken[kept] = taken[number]
            kept += place[0] != <uint32_t>taken[number].key
            place[0] = <uint32_t>taken[number].key
        return kept

    cdef void advance(self, int count, uint64_t *bits, int depth) noexcept nogil:
        """Makes the moves of `taken`, which gives the next entries and their tiles."""
        cdef const Taken *taken = <Taken *>&self.taken[0]
        cdef const Entry *entries = <Entry *>&self.entries[0]
        cdef Entry *entry = <Entry *>&self.next_entries[0]
        cdef const uint8_t *old_tiles = &self.tiles[0]
        cdef const uint8_t *before
        cdef uint8_t *tiles = &self.next_tiles[0]
        cdef size_t offer, gap, chunk, stride = self.stride
        cdef int number, cost, least = NO_OFFER
        for number in range(count):
            offer = taken[number].offer
            bits[offer // 64] |= 1ULL << offer % 64
            gap, cost = entries[offer // 4].gap, entries[offer // 4].offers[offer % 4]
            before = old_tiles + offer // 4 * stride
            for chunk in range(stride // CHUNK):
                memcpy(tiles + chunk * CHUNK, before + chunk * CHUNK, CHUNK)
            entry.key, entry.gap = taken[number].key, self.board.neighbours[gap][offer % 4]
            tiles[gap] = before[entry.gap]
            tiles[entry.gap] = 0
            least = min(least, make_offers(&self.board, entry, tiles, cost, <int>gap))
            if cost < self.best_cost:
                self.best_cost, self.best_depth, self.best_number = cost, depth, number
                memcpy(self.best_board, tiles, self.board.cells)
            entry, tiles = entry + 1, tiles + stride
        self.count, self.least_offer = count, least


cdef inline int excess(int offer, int least) noexcept nogil:
    """How much dearer than the cheapest it is. Only a move that cannot be made gets SPREAD."""
    return min(offer - least, SPREAD - 1) + (offer == NO_OFFER)


cdef inline int make_offers(
    const Geometry *board, Entry *entry, const uint8_t *tiles, int cost, int last_gap
) noexcept nogil:
    """Fills in the entry's offers, and gives the least."""
    cdef int way, source, tile, offer, gap = entry.gap, least = NO_OFFER
    for way in range(4):
        source, offer = board.neighbours[gap][way], NO_OFFER
        if source != NO_CELL and source != last_gap:
            tile = tiles[source]
            offer = cost + board.costs[tile][gap] - board.costs[tile][source]
            if way < 2:
                offer += in_row(board, tiles, tile, gap) - in_row(board, tiles, tile, source)
            else:
                offer += in_column(board, tiles, tile, gap) - in_column(board, tiles, tile, source)
        entry.offers[way], least = offer, min(least, offer)
    return least


cdef inline int in_row(
    const Geometry *board, const uint8_t *tiles, int tile, int cell
) noexcept nogil:
    """What the tile's conflicts with the others in that cell's row would cost."""
    cdef int row = board.home_rows[tile], other, cost = 0
    if board.rows[cell] == row:
        for other in range(row * board.width, (row + 1) * board.width):
            cost += board.conflicts[0][cell < other][tile][tiles[other]]
    return cost


cdef inline int in_column(
    const Geometry *board, const uint8_t *tiles, int tile, int cell
) noexcept nogil:
    cdef int other = board.home_columns[tile], cost = 0
    if board.columns[cell] == other:
        while other < board.cells:
            cost += board.conflicts[1][cell < other][tile][tiles[other]]
            other += board.width
    return cost


cdef void map_board(
    Geometry *board, int width, int cells, const uint8_t *goal, const int32_t *costs,
    uint8_t conflict,
) noexcept:
    cdef int cell, earlier, x, y, tile, other, line
    board.width, board.cells = width, cells
    for cell in range(cells):
        y, x = cell // width, cell % width
        board.rows[cell], board.columns[cell] = <uint8_t>y, <uint8_t>x
        board.neighbours[cell][0] = cell - width if y else NO_CELL
        board.neighbours[cell][1] = cell + width if cell + width < cells else NO_CELL
        board.neighbours[cell][2] = cell - 1 if x else NO_CELL
        board.neighbours[cell][3] = cell + 1 if x + 1 < width else NO_CELL
        board.home_rows[goal[cell]], board.home_columns[goal[cell]] = <uint8_t>y, <uint8_t>x
    for tile in range(1, cells):
        for cell in range(cells):
            board.costs[tile][cell] = costs[tile * cells + cell]
            board.marks[tile][cell] = mixed(tile * MAX_CELLS + cell)
    for cell in range(cells):
        for earlier in range(cell):
            tile, other = goal[cell], goal[earlier]
            line = board.columns[cell] == board.columns[earlier]
            if tile and other and (line or board.rows[cell] == board.rows[earlier]):
                board.conflicts[line][1][tile][other] = conflict
                board.conflicts[line][0][other][tile] = conflict


cdef int place_of_bit(const uint64_t[::1] words, int number) except -1:
    """Where the set bit is that has `number` set bits before it."""
    cdef uint64_t word
    cdef int place
    for place in range(words.shape[0]):
        word = words[place]
        while word:
            if not number:
                return 64 * place + lowest_bit(word)
            word, number = word & (word - 1), number - 1
    raise ValueError("there are not so many bits")
