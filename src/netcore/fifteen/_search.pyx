"""IDA* over the additive tables of patterns.pxd.

A view parts the tiles into groups, whose distances add up to a lower bound. There are two views,
and the higher bound counts. A group may see the board in a mirror, so one table serves both.
Most paths to a position are not the first to get there, so recent positions are remembered.

Nearly all the time would go on waiting for memory, so the search takes several nodes off its stack
at once, asks for every word that their children need, and only then reads them. Each node
therefore carries its own path. Half of the children fail in the view that was tighter for their
parent, so the other view is asked only about the rest.
"""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from netcore.fifteen._patterns cimport (
    MAX_CELLS, MAX_GROUP, Index, Layout, Pattern, beside, bit_of, lowest_bit, prefetch, slid
)

cdef enum:
    VIEWS = 2
    GROUPS = 3  # in a view, at most
    STEPS = 4 * MAX_CELLS  # a step of the gap: 4 times its cell, plus which neighbour it goes to
    FIRST = STEPS  # stands for the step before the first
    PATH_WORDS = 5
    MAX_LENGTH = 32 * PATH_WORDS  # the longest of all, on 2x8, is 140
    BATCH = 32
    STACK = 4 * BATCH * (MAX_LENGTH + 1)  # it is sorted by depth, with one batch's children at each
    LEAST_MEMORY = 512

# No field that the search writes is a byte: the compiler must assume that a byte may be anything.

cdef struct Step:
    uint32_t source  # the cell that the tile leaves
    uint32_t choices  # how many steps can follow, other than going back
    uint16_t[4] onward
    uint64_t nibbles, mirrored_nibbles  # a 1 on each of the two cells

cdef struct SeenStep:  # a step, in a group's mirror
    uint8_t source, gap
    uint16_t both

cdef struct Group:
    const Index *index
    const uint64_t *table
    Pattern goal
    size_t number  # among those of both views
    SeenStep[STEPS] steps

cdef struct Node:
    uint64_t tiles  # a nibble a cell
    uint64_t mirrored  # the same, in the mirror of the diagonal
    uint64_t[PATH_WORDS] path  # two bits a step
    Pattern[VIEWS * GROUPS] patterns
    uint16_t[VIEWS * GROUPS] distances
    int16_t[VIEWS] slack  # how many more of its moves may lead away from the goal
    uint16_t tighter  # the view with less of that
    uint16_t step, depth

cdef struct Lookup:  # one that is under way
    const uint64_t *word
    Pattern pattern
    uint32_t bit, group

cdef struct Child:
    const Node *parent
    uint32_t step, tile
    Lookup first, second  # in the parent's tighter view, and in the other
    uint64_t tiles, mirrored, key


cdef class Search:
    """The search for one solvable position's shortest solution, run a slice at a time."""

    cdef object kept  # alive, for the pointers below
    cdef Group[VIEWS * GROUPS] groups
    cdef const Group *group_of[VIEWS][MAX_CELLS]  # by tile
    cdef Step[STEPS + 1] steps
    cdef uint64_t[MAX_CELLS] mirrored_tile
    cdef uint64_t goal
    cdef uint64_t *memory
    cdef int memory_shift
    cdef Node root
    cdef int[VIEWS] root_bounds
    cdef Node *stack
    cdef int height
    cdef readonly int limit  # it rises by two when no solution is within it
    cdef readonly uint64_t nodes

    def __init__(self, const uint8_t[::1] tiles, views, uint64_t[::1] memory, int limit=0):
        """A view has a (layout, homes, table, mirror) for each group, and holds every tile.

        `memory` is zeros, a power of two of them, in which to remember positions. A `limit`, which
        must have the parity of the solutions, skips the lower ones: any way within it may be found.
        """
        if not (len(views) == VIEWS and all([1 <= len(view) <= GROUPS for view in views])):
            raise ValueError(f"there must be {VIEWS} views of 1 to {GROUPS} groups")
        if memory.shape[0] < LEAST_MEMORY or memory.shape[0] & (memory.shape[0] - 1):
            raise ValueError(f"the memory must be a power of two, {LEAST_MEMORY} or more")
        cdef Layout first = views[0][0][0]
        if sorted(tiles) != list(range(first.index.cells)):
            raise ValueError("the position does not fit the tables")
        self.kept = views, memory
        self.memory, self.memory_shift = &memory[0], 64 - lowest_bit(memory.shape[0] // 2)
        self.stack = <Node *>malloc(STACK * sizeof(Node))
        if not self.stack:
            raise MemoryError
        places = [0] * len(tiles)
        for cell, tile in enumerate(tiles):
            places[tile] = cell
        self.map_board(&first.index, places)
        for view, groups in enumerate(views):
            held = []
            for number, (layout, homes, table, mirror) in enumerate(groups, view * GROUPS):
                held += self.add_group(number, layout, homes, table, mirror, places)
            if sorted(held) != list(range(1, len(places))):
                raise ValueError("a view must hold each tile once")
        self.begin(max(self.root_bounds[0], self.root_bounds[1], limit))

    def __dealloc__(self):
        free(self.stack)

    cdef int map_board(self, const Index *index, list places) except -1:
        cdef int[MAX_CELLS] image
        cdef int cell, tile, others, step, width = index.width, cells = index.cells
        for cell in range(cells):
            image[cell] = cell % width * width + cell // width if width * width == cells else cell
        for tile in range(1, cells):
            cell, self.mirrored_tile[tile] = places[tile], image[tile - 1] + 1
            self.goal |= <uint64_t>tile << 4 * (tile - 1)
            self.root.tiles |= <uint64_t>tile << 4 * cell
            self.root.mirrored |= self.mirrored_tile[tile] << 4 * image[cell]
        for cell in range(cells):
            others, step = beside(index, 1 << cell), 4 * cell
            while others:
                tile = lowest_bit(others)
                self.map_step(index, &self.steps[step], tile, 1 << cell)
                self.steps[step].nibbles = 1ULL << 4 * cell | 1ULL << 4 * tile
                self.steps[step].mirrored_nibbles = (
                    1ULL << 4 * image[cell] | 1ULL << 4 * image[tile]
                )
                others, step = others & (others - 1), step + 1
        self.map_step(index, &self.steps[FIRST], places[0], 0)
        self.root.step = FIRST
        return 0

    cdef void map_step(self, const Index *index, Step *step, int source, int back) noexcept:
        cdef int others = beside(index, 1 << source), onward = 4 * source
        step.source = source
        while others:
            if others & -others != back:
                step.onward[step.choices] = <uint16_t>onward
                step.choices += 1
            others, onward = others & (others - 1), onward + 1

    cdef list add_group(
        self,
        int number,
        Layout layout,
        const uint8_t[::1] homes,
        const uint64_t[::1] table,
        bytes mirror,
        list places,
    ):
        """Gives its tiles. `mirror` is where the table sees each cell."""
        cdef Group *group = &self.groups[number]
        cdef uint8_t[MAX_GROUP] cells
        cdef uint8_t source, gap
        cdef int i, distance
        if homes.shape[0] != layout.index.tiles or table.shape[0] != layout.words:
            raise ValueError("the group or the table does not fit the layout")
        if not len(mirror) == layout.index.cells == len(places):
            raise ValueError("the mirror or the layout does not fit the position")
        group.index, group.table, group.number = &layout.index, &table[0], number
        group.goal = layout.pattern(&homes[0])
        for i in range(4 * layout.index.cells):
            source, gap = mirror[self.steps[i].source], mirror[i // 4]
            group.steps[i] = SeenStep(source, gap, 1 << source | 1 << gap)
        tiles = [mirror.index(homes[i]) + 1 for i in range(layout.index.tiles)]
        for i in range(layout.index.tiles):
            cells[i] = mirror[places[tiles[i]]]
            self.group_of[number // GROUPS][<int>tiles[i]] = group
        self.root.patterns[number] = layout.pattern(cells)
        distance = descend(group, self.root.patterns[number], mirror[places[0]])
        if distance < 0:
            raise ValueError("a table leads nowhere from this position")
        self.root.distances[number] = <uint16_t>distance
        self.root_bounds[number // GROUPS] += distance
        return tiles

    cdef void begin(self, int limit) noexcept nogil:
        cdef int view
        for view in range(VIEWS):
            self.root.slack[view] = <int16_t>((limit - self.root_bounds[view]) // 2)
        self.stack[0], self.height, self.limit = self.root, 1, limit

    def run(self, uint64_t nodes):
        """Looks at about that many nodes. Gives the cells that the gap visits, or else None."""
        cdef const Node *goal = &self.root if self.root.tiles == self.goal else NULL
        cdef uint64_t stop = self.nodes + nodes
        with nogil:
            while not goal and self.nodes < stop and self.limit <= MAX_LENGTH:
                goal = self.expand()
                if not self.height:  # every solution has the parity of the bound
                    self.begin(self.limit + 2)
        if self.limit > MAX_LENGTH:
            raise ValueError("the position has no solution")
        return self.route(goal) if goal else None

    cdef bytes route(self, const Node *goal):
        cdef int move, gap = self.steps[FIRST].source
        cells = []
        for move in range(goal.depth):
            gap = self.steps[4 * gap + (goal.path[move >> 5] >> 2 * (move & 31) & 3)].source
            cells.append(gap)
        return bytes(cells)

    cdef const Node *expand(self) noexcept nogil:
        """Replaces the top nodes with their children that are within the limit."""
        cdef Node[BATCH] parents
        cdef Child[4 * BATCH] children
        cdef Child *hopeful[4 * BATCH]
        cdef Child *child
        cdef Py_ssize_t i, count = 0, kept = 0, taken = min(self.height, <int>BATCH)
        self.height -= taken
        for i in range(taken):
            parents[i] = self.stack[self.height + i]
            count += self.propose(&parents[i], &children[count])
        self.nodes += count
        for i in range(count):
            child = &children[i]
            child.tile = child.parent.tiles >> 4 * self.steps[child.step].source & 15
            self.ask(child, child.parent.tighter, &child.first)
        for i in range(count):
            child = hopeful[kept] = &children[i]
            kept += child.parent.slack[child.parent.tighter] >= leads_away(child, &child.first)
        for i in range(kept):
            self.ask(hopeful[i], hopeful[i].parent.tighter ^ 1, &hopeful[i].second)
            self.ask_memory(hopeful[i])
        for i in range(kept):
            if self.admit(hopeful[i]) and hopeful[i].tiles == self.goal:
                return &self.stack[self.height - 1]
        return NULL

    cdef inline Py_ssize_t propose(self, const Node *parent, Child *children) noexcept nogil:
        """Writes four, to save a branch, and says how many of them count."""
        cdef const Step *step = &self.steps[parent.step]
        cdef int way
        for way in range(4):
            children[way].parent, children[way].step = parent, step.onward[way]
        return step.choices

    cdef inline void ask(self, const Child *child, size_t view, Lookup *lookup) noexcept nogil:
        cdef const Group *group = self.group_of[view][child.tile]
        cdef const SeenStep *step = &group.steps[child.step]
        cdef Pattern pattern = slid(
            group.index, child.parent.patterns[group.number], step.source, step.gap, step.both
        )
        cdef size_t bit = bit_of(group.index, pattern, step.source)
        lookup.word, lookup.pattern = &group.table[bit >> 6], pattern
        lookup.bit, lookup.group = <uint32_t>bit, <uint32_t>group.number
        prefetch(lookup.word)

    cdef inline void ask_memory(self, Child *child) noexcept nogil:
        """A position is as far from the goal as its mirror image, so the two share a key."""
        cdef const Step *step = &self.steps[child.step]
        cdef uint64_t image = self.mirrored_tile[child.tile]
        child.tiles = child.parent.tiles ^ child.tile * step.nibbles
        child.mirrored = child.parent.mirrored ^ image * step.mirrored_nibbles
        child.key = min(child.tiles, child.mirrored) * 0x9E3779B97F4A7C15ULL  # odd: one to one
        prefetch(&self.memory[2 * (child.key >> self.memory_shift)])

    cdef inline bint admit(self, const Child *child) noexcept nogil:
        cdef const Node *parent = child.parent
        cdef size_t tighter = parent.tighter, depth = parent.depth
        cdef int first = leads_away(child, &child.first), second = leads_away(child, &child.second)
        if parent.slack[tighter ^ 1] < second or self.was_met(child.key, self.limit - depth):
            return False
        cdef Node *node = &self.stack[self.height]
        node[0] = parent[0]
        take(node, &child.first, tighter, first)
        take(node, &child.second, tighter ^ 1, second)
        node.tighter = node.slack[1] < node.slack[0]
        node.tiles, node.mirrored = child.tiles, child.mirrored
        node.path[depth >> 5] |= <uint64_t>(child.step & 3) << 2 * (depth & 31)
        node.step, node.depth = <uint16_t>child.step, <uint16_t>(depth + 1)
        self.height += 1
        return True

    cdef inline bint was_met(self, uint64_t key, uint64_t left) noexcept nogil:
        """Whether the position has been admitted before, with at least as many moves left.

        Its place in the memory stands for the top byte of its key, which makes room for `left`.
        A place holds two: the one with the most moves left, and the latest.
        """
        cdef uint64_t *place = &self.memory[2 * (key >> self.memory_shift)]
        cdef uint64_t entry = key << 8 | left
        if min(place[0] - entry, place[1] - entry) < 256 - left:
            return True
        place[left < (place[0] & 255)] = entry
        return False


cdef inline int leads_away(const Child *child, const Lookup *lookup) noexcept nogil:
    return is_farther(child.parent.distances[lookup.group], lookup.word[0] >> (lookup.bit & 63))


cdef inline int is_farther(unsigned distance, uint64_t bit) noexcept nogil:
    """Whether a neighbour that has that for bit 1 of its distance is one farther, or one nearer."""
    return (<unsigned>bit ^ (distance - 1) >> 1) & 1


cdef inline void take(Node *node, const Lookup *lookup, size_t view, int away) noexcept nogil:
    node.patterns[lookup.group] = lookup.pattern
    node.distances[lookup.group] += <uint16_t>(2 * away - 1)
    node.slack[view] -= <int16_t>away


cdef int descend(const Group *group, Pattern pattern, int gap) noexcept nogil:
    """The pattern's whole distance, found by walking downhill to the goal; -1 if that fails."""
    cdef const Index *index = group.index
    cdef int cell, walked, distance = 2 * read(group, pattern, gap)  # right modulo 4
    for cell in range(index.cells):
        if (pattern.set ^ group.goal.set) >> cell & 1:
            distance ^= (cell % index.width + cell // index.width) & 1
    for walked in range(MAX_LENGTH):
        if bit_of(index, pattern, gap) == bit_of(index, group.goal, index.cells - 1):
            return walked
        gap = step_down(group, &pattern, gap, distance)
        if gap < 0:
            break
        distance = (distance + 3) & 3
    return -1


cdef int step_down(const Group *group, Pattern *pattern, int gap, int distance) noexcept nogil:
    """Makes a move, from anywhere in the gap's pocket, that leads nearer. Gives the new gap."""
    cdef const Index *index = group.index
    cdef int cell, source, sources
    cdef unsigned here = bit_of(index, pattern[0], gap)
    cdef Pattern moved
    for cell in range(index.cells):
        if pattern.set >> cell & 1 or bit_of(index, pattern[0], cell) != here:
            continue
        sources = beside(index, 1 << cell) & pattern.set
        while sources:
            source, sources = lowest_bit(sources), sources & (sources - 1)
            moved = slid(index, pattern[0], source, cell, 1 << source | 1 << cell)
            if not is_farther(distance, read(group, moved, source)):
                pattern[0] = moved
                return source
    return -1


cdef inline int read(const Group *group, Pattern pattern, int gap) noexcept nogil:
    cdef unsigned bit = bit_of(group.index, pattern, gap)
    return group.table[bit >> 6] >> (bit & 63) & 1
