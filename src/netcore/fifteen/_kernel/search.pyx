"""IDA* over the additive tables of patterns.pxd.

A square board is also looked at in the mirror of its diagonal, which keeps the goal and so gives a
second bound from the same tables.

Nearly all the time would go on waiting for memory, so the search takes several nodes off its stack
at once, asks for every word that their children need, and only then reads them. Each node
therefore carries its own path.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from netcore.fifteen._kernel.patterns cimport (
    MAX_CELLS, MAX_GROUP, Index, Layout, Pattern, beside, lowest_bit, prefetch, slid, word_of
)

cdef enum:
    VIEWS = 2
    GROUPS = 3
    PATH_WORDS = 5
    MAX_LENGTH = 32 * PATH_WORDS  # the longest of all, on 2x8, is 140
    BATCH = 16
    STACK = 4 * BATCH * (MAX_LENGTH + 1)  # it is sorted by depth, with one batch's children at each
    NO_CELL = 255

cdef struct Node:
    uint64_t tiles  # a nibble a cell
    uint64_t[PATH_WORDS] path  # two bits a move: which of the gap's neighbours it went to
    Pattern[VIEWS][GROUPS] patterns
    uint8_t[VIEWS][GROUPS] distances
    uint8_t[VIEWS] bounds  # the sum of a view's distances
    uint8_t gap, last_gap, depth

cdef struct Child:
    const Node *parent
    const uint64_t *words[VIEWS]
    Pattern[VIEWS] patterns
    uint8_t[VIEWS] groups
    uint8_t way, source

cdef struct Group:
    Index index
    const uint64_t *table
    Pattern goal


cdef class Search:
    """The search for one solvable position's shortest solution, run a slice at a time."""

    cdef object tables  # kept alive for the pointers below
    cdef Group[GROUPS] groups
    cdef uint8_t[VIEWS][MAX_CELLS] group_of  # by tile
    cdef uint8_t[VIEWS][MAX_CELLS] seen_at  # by cell
    cdef uint8_t[MAX_CELLS][4] neighbours
    cdef uint8_t[MAX_CELLS][MAX_CELLS][4] onward  # [gap][last gap]: the ways but back, then NO_CELL
    cdef Node root
    cdef Node *stack
    cdef int height, limit
    cdef readonly uint64_t nodes

    def __init__(self, const uint8_t[::1] tiles, tables):
        """`tables` has a (layout, homes, table) for each group; together they hold every tile."""
        if not 1 <= len(tables) <= GROUPS:
            raise ValueError(f"there must be 1 to {GROUPS} groups")
        self.tables = tables
        self.stack = <Node *>malloc(STACK * sizeof(Node))
        if not self.stack:
            raise MemoryError
        cdef Layout first = tables[0][0]
        if sorted(tiles) != list(range(first.index.cells)):
            raise ValueError("the position does not fit the tables")
        self.map_board(&first.index)
        for cell, tile in enumerate(tiles):
            self.root.tiles |= <uint64_t>tile << 4 * <int>cell
        self.root.gap = self.root.last_gap = list(tiles).index(0)
        for group, (layout, homes, table) in enumerate(tables):
            self.add_group(group, layout, homes, table, list(tiles))
        self.limit = max(self.root.bounds[0], self.root.bounds[1]) - 2

    def __dealloc__(self):
        free(self.stack)

    cdef void map_board(self, const Index *index) noexcept:
        cdef int cell, last, way, count, others, width = index.width
        cdef bint square = width * width == index.cells
        memset(self.onward, NO_CELL, sizeof(self.onward))
        for cell in range(index.cells):
            self.seen_at[0][cell] = self.seen_at[1][cell] = <uint8_t>cell
            if square:
                self.seen_at[1][cell] = <uint8_t>(cell % width * width + cell // width)
            for last in range(index.cells):
                others, way, count = beside(index, 1 << cell), 0, 0
                while others:
                    self.neighbours[cell][way] = <uint8_t>lowest_bit(others)
                    if lowest_bit(others) != last:
                        self.onward[cell][last][count] = <uint8_t>way
                        count += 1
                    others, way = others & (others - 1), way + 1

    cdef int add_group(
        self, int group, Layout layout, const uint8_t[::1] homes, const uint64_t[::1] table, tiles
    ) except -1:
        cdef uint8_t[MAX_GROUP] cells
        cdef int view, i, tile, distance
        cdef Pattern pattern
        if homes.shape[0] != layout.index.tiles or table.shape[0] != layout.words:
            raise ValueError("the group or the table does not fit the layout")
        self.groups[group].index, self.groups[group].table = layout.index, &table[0]
        self.groups[group].goal = layout.pattern(&homes[0])
        for view in range(VIEWS):
            for i in range(layout.index.tiles):
                tile = self.seen_at[view][homes[i]] + 1
                self.group_of[view][tile] = <uint8_t>group
                cells[i] = self.seen_at[view][<int>tiles.index(tile)]
            pattern = layout.pattern(cells)
            distance = descend(&self.groups[group], pattern, self.seen_at[view][self.root.gap])
            if distance < 0:
                raise ValueError("a table leads nowhere from this position")
            self.root.patterns[view][group] = pattern
            self.root.distances[view][group] = <uint8_t>distance
            self.root.bounds[view] += <uint8_t>distance
        return 0

    def run(self, uint64_t nodes):
        """Looks at about that many nodes. Gives the cells that the gap visits, or else None."""
        cdef const Node *goal = &self.root if not self.root.bounds[0] else NULL
        cdef uint64_t stop = self.nodes + nodes
        with nogil:
            while not goal and self.nodes < stop and self.limit <= MAX_LENGTH:
                if self.height:
                    goal = self.expand()
                else:  # every solution has the parity of the bound
                    self.stack[0], self.height, self.limit = self.root, 1, self.limit + 2
        if self.limit > MAX_LENGTH:
            raise ValueError("the position has no solution")
        return self.route(goal) if goal else None

    cdef bytes route(self, const Node *goal):
        cdef int step, gap = self.root.gap
        cells = bytearray()
        for step in range(goal.depth):
            gap = self.neighbours[gap][goal.path[step >> 5] >> 2 * (step & 31) & 3]
            cells.append(gap)
        return bytes(cells)

    cdef const Node *expand(self) noexcept nogil:
        """Replaces the top nodes with their children that are within the limit."""
        cdef Node[BATCH] parents
        cdef Child[4 * BATCH] children
        cdef int i, count = 0, taken = min(self.height, <int>BATCH)
        self.height -= taken
        for i in range(taken):
            parents[i] = self.stack[self.height + i]
            count += self.propose(&parents[i], &children[count])
        self.nodes += count
        for i in range(count):
            if self.admit(&children[i]) and not self.stack[self.height - 1].bounds[0]:
                return &self.stack[self.height - 1]
        return NULL

    cdef inline int propose(self, const Node *parent, Child *children) noexcept nogil:
        cdef const uint8_t *ways = self.onward[parent.gap][parent.last_gap]
        cdef const Group *group
        cdef Child *child
        cdef int view, tile, source, word, count = 0
        while count < 4 and ways[count] != NO_CELL:
            child = &children[count]
            child.parent, child.way = parent, ways[count]
            child.source = self.neighbours[parent.gap][child.way]
            tile = parent.tiles >> 4 * child.source & 15
            for view in range(VIEWS):
                child.groups[view] = self.group_of[view][tile]
                group = &self.groups[child.groups[view]]
                source = self.seen_at[view][child.source]
                child.patterns[view] = slid(
                    &group.index,
                    parent.patterns[view][child.groups[view]],
                    source,
                    self.seen_at[view][parent.gap],
                )
                word = word_of(&group.index, child.patterns[view], source)
                child.words[view] = &group.table[word]
                prefetch(child.words[view])
            count += 1
        return count

    cdef inline bint admit(self, const Child *child) noexcept nogil:
        cdef const Node *parent = child.parent
        cdef int[VIEWS] change
        cdef int view, bound = 0
        for view in range(VIEWS):
            change[view] = change_of(
                parent.distances[view][child.groups[view]],
                child.words[view][0] >> (child.patterns[view].order & 63),
            )
            bound = max(bound, parent.bounds[view] + change[view])
        if parent.depth + 1 + bound > self.limit:
            return False
        cdef Node *node = &self.stack[self.height]
        cdef uint64_t tile = parent.tiles >> 4 * child.source & 15
        self.height += 1
        node[0] = parent[0]
        node.tiles ^= tile << 4 * child.source | tile << 4 * parent.gap
        node.path[parent.depth >> 5] |= <uint64_t>child.way << 2 * (parent.depth & 31)
        node.gap, node.last_gap, node.depth = child.source, parent.gap, parent.depth + 1
        for view in range(VIEWS):
            node.patterns[view][child.groups[view]] = child.patterns[view]
            node.distances[view][child.groups[view]] += <uint8_t>change[view]
            node.bounds[view] += <uint8_t>change[view]
        return True


cdef inline int change_of(int distance, uint64_t bit) noexcept nogil:
    """+1 or -1: whichever gives the distance that bit 1."""
    return 1 - 2 * <int>((bit ^ <uint64_t>((distance + 1) >> 1)) & 1)


cdef int descend(const Group *group, Pattern pattern, int gap) noexcept nogil:
    """The pattern's whole distance, found by walking downhill to the goal; -1 if that fails."""
    cdef const Index *index = &group.index
    cdef int cell, walked, distance = 2 * bit_of(group, pattern, gap)  # right modulo 4
    for cell in range(index.cells):
        if (pattern.set ^ group.goal.set) >> cell & 1:
            distance ^= (cell % index.width + cell // index.width) & 1
    for walked in range(MAX_LENGTH):
        if pattern.set == group.goal.set and (
            word_of(index, pattern, gap) == word_of(index, group.goal, index.cells - 1)
            and pattern.order == group.goal.order
        ):
            return walked
        gap = step_down(group, &pattern, gap, distance)
        if gap < 0:
            break
        distance = (distance + 3) & 3
    return -1


cdef int step_down(const Group *group, Pattern *pattern, int gap, int distance) noexcept nogil:
    """Makes a move, from anywhere in the gap's pocket, that leads nearer. Gives the new gap."""
    cdef const Index *index = &group.index
    cdef int cell, source, sources, pocket = word_of(index, pattern[0], gap)
    cdef Pattern moved
    for cell in range(index.cells):
        if pattern.set >> cell & 1 or word_of(index, pattern[0], cell) != pocket:
            continue
        sources = beside(index, 1 << cell) & pattern.set
        while sources:
            source, sources = lowest_bit(sources), sources & (sources - 1)
            moved = slid(index, pattern[0], source, cell)
            if change_of(distance, bit_of(group, moved, source)) < 0:
                pattern[0] = moved
                return source
    return -1


cdef inline int bit_of(const Group *group, Pattern pattern, int gap) noexcept nogil:
    return group.table[word_of(&group.index, pattern, gap)] >> (pattern.order & 63) & 1
