"""Numbers the patterns of a group, and fills its table. The scheme is drawn in patterns.pxd."""

from array import array
from math import comb, factorial

from libc.stdint cimport uint8_t, uint16_t, uint64_t

cdef enum:
    MAX_SITES = 65536
    SITES_A_STEP = 2048


cdef class Layout:
    """The numbering for groups of that many tiles on a board of that size."""

    def __init__(self, int width, int height, int tiles):
        cdef int cells = width * height
        if not (2 <= width <= height <= 8 and cells <= MAX_CELLS):
            raise ValueError(f"no tables for {width}x{height}")
        if not 1 <= tiles <= min(MAX_GROUP, cells - 1):
            raise ValueError(f"no tables for groups of {tiles}")
        self.orders = factorial(tiles)
        self.set_rank = zeros("H", 1 << cells)
        self.at = zeros("H", comb(cells, tiles) * MAX_CELLS)
        self.reorder = zeros("H", self.orders * tiles * tiles)
        self.site_set, self.site_pocket = zeros("H", MAX_SITES), zeros("H", MAX_SITES)
        self.index = Index(
            width, cells, tiles, (self.orders + 63) // 64,
            &self.set_rank[0], &self.at[0], &self.reorder[0],
        )
        self.number_sites()
        self.tabulate_orders()

    @property
    def words(self):
        """The length of a table."""
        return self.sites * self.index.words

    cdef int number_sites(self) except -1:
        cdef int set, cell, pocket, unseen, place, rank = 0
        for set in range(1 << self.index.cells):
            if count_bits(set) != self.index.tiles:
                continue
            self.set_rank[set] = <uint16_t>rank
            unseen, place = ~set & ((1 << self.index.cells) - 1), 0
            for cell in range(self.index.cells):
                if set >> cell & 1:
                    self.at[rank * MAX_CELLS + cell] = <uint16_t>place
                    place += 1
            while unseen:
                if self.sites == MAX_SITES:
                    raise OverflowError("too many sites")
                pocket = flood(&self.index, unseen & -unseen, unseen)
                unseen ^= pocket
                self.site_set[self.sites] = <uint16_t>set
                self.site_pocket[self.sites] = <uint16_t>pocket
                while pocket:
                    self.at[rank * MAX_CELLS + lowest_bit(pocket)] = <uint16_t>self.sites
                    pocket &= pocket - 1
                self.sites += 1
            rank += 1
        return 0

    cdef void tabulate_orders(self) noexcept:
        """A tile that moves past several others makes that many swaps of neighbours."""
        cdef int order, old, new, tiles = self.index.tiles
        cdef uint8_t[MAX_GROUP] row
        cdef uint16_t *reorder = &self.reorder[0]
        cdef int square = tiles * tiles
        for order in range(self.orders):
            unrank(order, row, tiles)
            for old in range(tiles):
                reorder[order * square + old * tiles + old] = <uint16_t>order
            for old in range(tiles - 1):
                row[old], row[old + 1] = row[old + 1], row[old]
                reorder[order * square + old * tiles + old + 1] = <uint16_t>rank_of(row, tiles)
                row[old], row[old + 1] = row[old + 1], row[old]
        cdef int moved
        for order in range(self.orders):
            for old in range(tiles):
                moved = order
                for new in range(old + 1, tiles):
                    moved = reorder[moved * square + (new - 1) * tiles + new]
                    reorder[order * square + old * tiles + new] = <uint16_t>moved
                    reorder[moved * square + new * tiles + old] = <uint16_t>order

    cdef Pattern pattern(self, const uint8_t *cells) noexcept nogil:
        """The pattern in which the group's first tile is on `cells[0]`, and so on."""
        cdef uint8_t[MAX_GROUP] row
        cdef int tile, set = 0
        for tile in range(self.index.tiles):
            set |= 1 << cells[tile]
        for tile in range(self.index.tiles):
            row[cell_entry(&self.index, set, cells[tile])] = <uint8_t>tile
        return Pattern(<uint16_t>set, <uint16_t>rank_of(row, self.index.tiles))


cdef class Builder:
    """A breadth-first search from the goal that moves a whole row of orders at a time.

    Every move takes a tile to the other colour of a chessboard, so a site is at an even distance or
    an odd one whatever the order, and one array holds both this wave and the next.
    """

    cdef Layout layout
    cdef uint64_t[::1] table, seen, wave
    cdef uint8_t[::1] due  # per site: the distance at which its row of `wave` is to be looked at
    cdef int distance, site
    cdef bint growing
    cdef readonly uint64_t reached

    def __init__(self, Layout layout not None, const uint8_t[::1] homes, uint64_t[::1] table):
        """Fills `table`, which must be all zeros, for the tiles that belong on `homes`."""
        if homes.shape[0] != layout.index.tiles or table.shape[0] != layout.words:
            raise ValueError("the group or the table does not fit the layout")
        self.layout, self.table = layout, table
        self.seen, self.wave = zeros("Q", layout.words), zeros("Q", layout.words)
        self.due = array("B", [255]) * layout.sites
        cdef Pattern goal = layout.pattern(&homes[0])
        cdef int gap = layout.index.cells - 1
        self.wave[word_of(&layout.index, goal, gap)] = <uint64_t>1 << (goal.order & 63)
        self.due[cell_entry(&layout.index, goal.set, gap)] = 0

    def step(self):
        """Works for some milliseconds, and says whether there is more to do."""
        cdef int stop = min(self.site + SITES_A_STEP, self.layout.sites)
        with nogil:
            while self.site < stop:
                if self.due[self.site] == self.distance:
                    self.spread(self.site)
                self.site += 1
        if self.site < self.layout.sites:
            return True
        more, self.growing = self.growing, False
        self.site, self.distance = 0, self.distance + 1
        return more

    cdef void spread(self, int site) noexcept nogil:
        cdef const Index *index = &self.layout.index
        cdef uint64_t[MAX_WORDS] fresh
        cdef uint16_t[MAX_ORDERS] orders
        cdef int count = self.settle(site, fresh, orders)
        if not count:
            return
        self.growing = True
        self.reached += count
        cdef int set = self.layout.site_set[site], gaps = self.layout.site_pocket[site]
        cdef int gap, source, sources, moved, target, old, new
        while gaps:
            gap, gaps = lowest_bit(gaps), gaps & (gaps - 1)
            sources = beside(index, 1 << gap) & set
            while sources:
                source, sources = lowest_bit(sources), sources & (sources - 1)
                moved = set ^ (1 << source | 1 << gap)
                target = cell_entry(index, moved, source)
                old, new = cell_entry(index, set, source), cell_entry(index, moved, gap)
                self.due[target] = <uint8_t>(self.distance + 1)
                if old == new:
                    add_row(&self.wave[target * index.words], fresh, index.words)
                else:
                    add_reordered(&self.wave[target * index.words], orders, count, index, old, new)

    cdef int settle(self, int site, uint64_t *fresh, uint16_t *orders) noexcept nogil:
        """Records the site's newly reached orders, and gives them as bits and as a list."""
        cdef int word, count = 0, words = self.layout.index.words
        cdef uint64_t bits
        cdef uint64_t *wave = &self.wave[site * words]
        cdef uint64_t *seen = &self.seen[site * words]
        for word in range(words):
            fresh[word] = wave[word] & ~seen[word]
            seen[word] |= wave[word]
        if self.distance & 2:
            add_row(&self.table[site * words], fresh, words)
        for word in range(words):
            bits = fresh[word]
            while bits:
                orders[count] = <uint16_t>(word * 64 + lowest_bit(bits))
                count += 1
                bits &= bits - 1
        return count


cdef inline void add_row(uint64_t *row, const uint64_t *bits, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        row[word] |= bits[word]


cdef inline void add_reordered(
    uint64_t *row, const uint16_t *orders, int count, const Index *index, int old, int new
) noexcept nogil:
    cdef const uint16_t *reorder = index.reorder + old * index.tiles + new
    cdef int i, order, stride = index.tiles * index.tiles
    for i in range(count):
        order = reorder[orders[i] * stride]
        row[order >> 6] |= <uint64_t>1 << (order & 63)


cdef object zeros(str kind, Py_ssize_t count):
    return array(kind, [0]) * count


cdef inline int count_bits(int bits) noexcept nogil:
    bits -= bits >> 1 & 0x5555
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333)
    bits = (bits + (bits >> 4)) & 0x0F0F
    return (bits + (bits >> 8)) & 31


cdef int flood(const Index *index, int pocket, int free) noexcept nogil:
    cdef int before = 0
    while pocket != before:
        before = pocket
        pocket |= beside(index, pocket) & free
    return pocket


cdef int rank_of(const uint8_t *row, int tiles) noexcept nogil:
    """The row's place among all orders, sorted as in a dictionary."""
    cdef int i, rank = 0, unused = (1 << tiles) - 1
    for i in range(tiles):
        rank = rank * (tiles - i) + count_bits(unused & ((1 << row[i]) - 1))
        unused ^= 1 << row[i]
    return rank


cdef void unrank(int rank, uint8_t *row, int tiles) noexcept nogil:
    cdef int i, j
    for i in reversed(range(tiles)):
        row[i] = <uint8_t>(rank % (tiles - i))
        rank //= tiles - i
        for j in range(i + 1, tiles):
            row[j] += row[j] >= row[i]
