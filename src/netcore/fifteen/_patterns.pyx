"""Numbers the patterns of a group, and fills its table. The scheme is drawn in patterns.pxd."""

from array import array
from math import comb, factorial

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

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
        self.charts = zeros("B", comb(cells, tiles) * MAX_CELLS)
        self.first_site, self.lines = zeros("H", comb(cells, tiles)), zeros("I", self.orders)
        self.site_set, self.site_pocket = zeros("H", MAX_SITES), zeros("H", MAX_SITES)
        self.index.width, self.index.cells, self.index.tiles = width, cells, tiles
        self.index.words = (self.orders + 63) // 64
        self.index.charts, self.index.first_site = &self.charts[0], &self.first_site[0]
        self.number_sites()
        self.number_orders()
        self.tabulate_hops()

    @property
    def words(self):
        """The length of a table."""
        return self.sites * self.index.words

    cdef int number_sites(self) except -1:
        cdef int set, pocket, unseen, rank = 0
        cdef uint8_t *chart
        for set in range(1 << self.index.cells):
            if not set & 255:
                self.index.high_rank[set >> 8] = <uint16_t>rank
            if count_bits(set) != self.index.tiles:
                continue
            self.index.low_rank[set & 255] = <uint16_t>(rank - self.index.high_rank[set >> 8])
            self.first_site[rank], chart = <uint16_t>self.sites, &self.charts[rank * MAX_CELLS]
            number_cells(chart, set, 0, 1)
            unseen = ~set & ((1 << self.index.cells) - 1)
            while unseen:
                if self.sites == MAX_SITES:
                    raise OverflowError("too many sites")
                pocket = flood(&self.index, unseen & -unseen, unseen)
                self.site_set[self.sites] = <uint16_t>set
                self.site_pocket[self.sites] = <uint16_t>pocket
                number_cells(chart, pocket, self.sites - self.first_site[rank], 0)
                unseen, self.sites = unseen ^ pocket, self.sites + 1
            rank += 1
        return 0

    cdef void number_orders(self) noexcept:
        """As in a dictionary, so the lines with one head lie together."""
        cdef int order, tails = 1, tiles = self.index.tiles
        cdef uint32_t line
        for order in range(1, tiles - HEAD_BITS // 3 + 1):
            tails *= order
        for order in range(self.orders):
            line = self.lines[order] = line_of(order, tiles)
            self.index.head_order[line & (1 << HEAD_BITS) - 1] = <uint16_t>(order - order % tails)
            self.index.tail_order[line >> HEAD_BITS] = <uint8_t>(order % tails)

    cdef void tabulate_hops(self) noexcept:
        """The tiles that one passes each move a place the other way."""
        cdef int old, new
        cdef uint32_t span, hopper
        for old in range(self.index.tiles):
            for new in range(self.index.tiles):
                span, hopper = (8 << 3 * max(old, new)) - (1 << 3 * min(old, new)), 7 << 3 * old
                self.index.hops[old][new] = Hop(
                    ~span, hopper, span ^ hopper,
                    1ULL << POINT + 3 * (new - old), 1ULL << POINT + (3 if new < old else -3),
                )

    cdef Pattern pattern(self, const uint8_t *cells) noexcept nogil:
        """The pattern in which the group's first tile is on `cells[0]`, and so on."""
        cdef Pattern pattern = Pattern(0, 0, 0)
        cdef int tile
        for tile in range(self.index.tiles):
            pattern.set |= 1 << cells[tile]
        pattern.rank = <uint16_t>rank_of(&self.index, pattern.set)
        for tile in range(self.index.tiles):
            pattern.line |= tile << 3 * place_of(&self.index, pattern.rank, cells[tile])
        return pattern


cdef class Builder:
    """A breadth-first search from the goal that moves a whole row of orders at a time.

    Every move takes a tile to the other colour of a chessboard, so a site is at an even distance or
    an odd one whatever the order, and one array holds both this wave and the next.
    """

    cdef Layout layout
    cdef uint64_t[::1] table, seen, wave
    cdef uint16_t[::1] reorder  # [old place][new place][order]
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
        cdef int gap = layout.index.cells - 1, bit = bit_of(&layout.index, goal, gap)
        self.wave[bit >> 6] = <uint64_t>1 << (bit & 63)
        self.due[site_of(&layout.index, goal.rank, gap)] = 0
        self.tabulate_reorders()

    cdef int tabulate_reorders(self) except -1:
        cdef const Index *index = &self.layout.index
        cdef int old, new, order, entry = 0, tiles = index.tiles
        self.reorder = zeros("H", tiles * tiles * self.layout.orders)
        for old in range(tiles):
            for new in range(tiles):
                for order in range(self.layout.orders):
                    self.reorder[entry] = <uint16_t>order_of(
                        index, hopped(&index.hops[old][new], self.layout.lines[order])
                    )
                    entry += 1
        return 0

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
        cdef int gap, source, sources, target, old, new
        cdef size_t moved, rank = rank_of(index, set)
        cdef const uint16_t *reorder
        while gaps:
            gap, gaps = lowest_bit(gaps), gaps & (gaps - 1)
            sources = beside(index, 1 << gap) & set
            while sources:
                source, sources = lowest_bit(sources), sources & (sources - 1)
                moved = rank_of(index, set ^ (1 << source | 1 << gap))
                target = site_of(index, moved, source)
                old, new = place_of(index, rank, source), place_of(index, moved, gap)
                self.due[target] = <uint8_t>(self.distance + 1)
                if old == new:
                    add_row(&self.wave[target * index.words], fresh, index.words)
                else:
                    reorder = &self.reorder[(old * index.tiles + new) * self.layout.orders]
                    add_reordered(&self.wave[target * index.words], orders, count, reorder)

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
    uint64_t *row, const uint16_t *orders, int count, const uint16_t *reorder
) noexcept nogil:
    cdef int i, order
    for i in range(count):
        order = reorder[orders[i]]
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


cdef void number_cells(uint8_t *chart, int cells, int number, int rise) noexcept nogil:
    while cells:
        chart[lowest_bit(cells)] = <uint8_t>number
        cells, number = cells & (cells - 1), number + rise


cdef uint32_t line_of(int order, int tiles) noexcept nogil:
    cdef uint8_t[MAX_GROUP] row
    cdef uint32_t line = 0
    cdef int i, j
    for i in reversed(range(tiles)):
        row[i] = <uint8_t>(order % (tiles - i))
        order //= tiles - i
        for j in range(i + 1, tiles):
            row[j] += row[j] >= row[i]
    for i in range(tiles):
        line |= row[i] << 3 * i
    return line
