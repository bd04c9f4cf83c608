"""The shortest way to bring a few tiles home while others stay where they are."""

from array import array

from libc.stdint cimport int32_t, uint8_t

cdef enum:
    MAX_CELLS = 100
    MAX_TILES = 5
    MAX_STATES = MAX_CELLS * MAX_CELLS * MAX_CELLS
    NO_CELL = 255
    START = 254

cdef struct Field:
    # Only the cells that are in play are numbered. A state is the gap's number and then the tiles',
    # as digits in base `cells`.
    int cells, tiles
    uint8_t[MAX_CELLS][4] neighbours
    int32_t[MAX_TILES + 1] weights


def bring_home(int width, list free, int gap, list places, list homes):
    """The cells that the gap visits, keeping to `free`."""
    if len(free) > MAX_CELLS or not len(places) == len(homes) <= MAX_TILES:
        raise ValueError("too many cells or tiles")
    if len(free) ** (len(places) + 1) > MAX_STATES:
        raise ValueError("too many states")
    cdef Field field = lay_out(width, free, len(places))
    number = {cell: i for i, cell in enumerate(free)}
    cdef int32_t start = number[gap], goal = 0, state
    cdef int tile
    for tile in range(field.tiles):
        start += number[places[tile]] * field.weights[tile]
        goal += number[homes[tile]] * field.weights[tile]
    cdef uint8_t[::1] last_gap = array("B", [NO_CELL]) * field.weights[field.tiles]
    cdef int32_t[::1] queue = array("i", [0]) * field.weights[field.tiles]
    with nogil:
        state = search(&field, start, goal, &last_gap[0], &queue[0])
    if state < 0:
        raise ValueError("the tiles cannot be brought home")
    route = []
    while state != start:
        route.append(free[state % field.cells])
        state = moved(&field, state, last_gap[state])
    return bytes(route[::-1])


cdef Field lay_out(int width, list free, int tiles):
    cdef Field field
    cdef int i, way
    field.cells, field.tiles = len(free), tiles
    number = {divmod(cell, width): index for index, cell in enumerate(free)}
    for (y, x), i in number.items():
        for way, place in enumerate([(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]):
            field.neighbours[i][way] = number.get(place, NO_CELL)
    field.weights[0] = field.cells
    for i in range(tiles):
        field.weights[i + 1] = field.weights[i] * field.cells
    return field


cdef int32_t search(
    const Field *field, int32_t start, int32_t goal, uint8_t *last_gap, int32_t *queue
) noexcept nogil:
    cdef int32_t state, after, head = 0, tail = 1
    cdef int gap, way
    queue[0], last_gap[start] = start, START
    while head < tail:
        state, head = queue[head], head + 1
        gap = state % field.cells
        if state - gap == goal:
            return state
        for way in range(4):
            if field.neighbours[gap][way] != NO_CELL:
                after = moved(field, state, field.neighbours[gap][way])
                if last_gap[after] == NO_CELL:
                    last_gap[after], queue[tail], tail = <uint8_t>gap, after, tail + 1
    return -1


cdef inline int32_t moved(const Field *field, int32_t state, int source) noexcept nogil:
    """The state after whatever is on `source` moves into the gap."""
    cdef int tile, gap = state % field.cells
    cdef int32_t rest = state // field.cells
    for tile in range(field.tiles):
        if rest % field.cells == source:
            state += (gap - source) * field.weights[tile]
        rest //= field.cells
    return state + source - gap
