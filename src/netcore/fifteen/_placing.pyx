"""The shortest ways to bring a few tiles to their spots, while the gap keeps to the free cells.

A state is where those tiles and the gap stand; the other tiles count as alike. One breadth-first
search backwards from the spots finds the next move from every state, so that each later route is
only looked up.
"""

from array import array
from math import perm

from libc.stdint cimport uint8_t, uint32_t

MAX_STATES = 6_500_000  # five tiles among 16 cells, four among 25, or all nine among 10

cdef enum:
    MAX_CELLS = 100
    MAX_PIECES = 10  # the tiles and the gap: any more would have too many states
    NO_CELL = 255
    UNREACHED = 255
    PLACED = 254

cdef struct State:
    uint32_t[MAX_PIECES] cells  # by their number among the free ones: each tile's, then the gap's


cdef class Placing:
    cdef list free
    cdef uint32_t cells, tiles
    cdef uint8_t[MAX_CELLS][4] neighbours
    cdef uint8_t[::1] next_gap  # by a state's rank

    def __init__(self, int width, free, spots):
        cdef uint32_t cell, way, count = 0
        if len(free) > MAX_CELLS or not 0 < perm(len(free), len(spots) + 1) <= MAX_STATES:
            raise ValueError("too many cells or tiles")
        self.free, self.cells, self.tiles = list(free), len(free), len(spots)
        number = {divmod(place, width): index for index, place in enumerate(free)}
        for (y, x), cell in number.items():
            for way, place in enumerate([(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]):
                self.neighbours[cell][way] = number.get(place, NO_CELL)
        self.next_gap = array("B", [UNREACHED]) * perm(self.cells, self.tiles + 1)
        cdef uint32_t[::1] queue = array("I", [0]) * len(self.next_gap)
        cdef State state
        for gap in free:
            if gap not in spots:
                state = self.state(gap, spots)
                queue[count] = self.rank(&state)
                self.next_gap[queue[count]] = PLACED
                count += 1
        with nogil:
            self.spread(&queue[0], count)

    def route(self, int gap, places):
        """The cells that the gap visits, or None if no way leads to the spots."""
        cdef State state = self.state(gap, places)
        cdef uint8_t source
        visited = []
        while (source := self.next_gap[self.rank(&state)]) < PLACED:
            visited.append(self.free[source])
            self.slide(&state, source)
        return bytes(visited) if source == PLACED else None

    cdef State state(self, gap, places) except *:
        cdef State state
        cdef int piece
        if len({*places, gap}) <= len(places) or len(places) != <Py_ssize_t>self.tiles:
            raise ValueError("each tile and the gap need a cell of their own")
        for piece, place in enumerate([*places, gap]):
            state.cells[piece] = self.free.index(place)
        return state

    cdef void spread(self, uint32_t *queue, uint32_t tail) noexcept nogil:
        cdef uint8_t *next_gap = &self.next_gap[0]
        cdef uint32_t gap, way, rank, head = 0
        cdef State state
        while head < tail:
            self.unrank(queue[head], &state)
            gap, head = state.cells[self.tiles], head + 1
            for way in range(4):
                if self.neighbours[gap][way] != NO_CELL:
                    self.slide(&state, self.neighbours[gap][way])
                    rank = self.rank(&state)
                    self.slide(&state, gap)
                    if next_gap[rank] == UNREACHED:
                        next_gap[rank], queue[tail], tail = <uint8_t>gap, rank, tail + 1

    cdef inline void slide(self, State *state, uint32_t source) noexcept nogil:
        """Moves whatever is on `source` into the gap."""
        cdef uint32_t tile, gap = state.cells[self.tiles]
        for tile in range(self.tiles):
            if state.cells[tile] == source:
                state.cells[tile] = gap
        state.cells[self.tiles] = source

    cdef inline uint32_t rank(self, const State *state) noexcept nogil:
        """The Lehmer code: a piece's digit is its cell's number among those still unused."""
        cdef uint32_t piece, earlier, digit, rank = 0
        for piece in range(self.tiles + 1u):
            digit = state.cells[piece]
            for earlier in range(piece):
                digit -= state.cells[earlier] < state.cells[piece]
            rank = rank * (self.cells - piece) + digit
        return rank

    cdef inline void unrank(self, uint32_t rank, State *state) noexcept nogil:
        cdef int piece, later, last = self.tiles
        for piece in range(last, -1, -1):
            state.cells[piece] = rank % (self.cells - piece)
            rank //= self.cells - piece
            for later in range(piece + 1, last + 1):
                state.cells[later] += state.cells[later] >= state.cells[piece]
