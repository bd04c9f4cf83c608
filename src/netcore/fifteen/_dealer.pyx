"""Deals solvable positions. Each has a random stream of its own, keyed by its number."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from netcore._shared.splitmix cimport mixed

cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15ULL


def deal(int width, int height, uint64_t seed, uint64_t start, uint8_t[::1] out, int distance):
    """Fills `out` with positions number `start`, `start` + 1 and so on.

    With a `distance` other than 0, which some position must have, each is that far from the goal.
    """
    if not (2 <= width <= 10 and 2 <= height <= 10):
        raise ValueError(f"no such board: {width}x{height}")
    cdef Py_ssize_t i, cells = width * height
    cdef uint64_t stream
    with nogil:
        for i in range(out.shape[0] // cells):
            stream = mixed(mixed(seed + GOLDEN) + start + <uint64_t>i)
            if distance:
                while not walk(&out[i * cells], width, height, distance, &stream):
                    pass
                continue
            shuffle(&out[i * cells], width, height, &stream)
            while is_goal(&out[i * cells], width * height):
                shuffle(&out[i * cells], width, height, &stream)


def spell(bytes prefix not None, const uint8_t[::1] tiles, Py_ssize_t cells):
    """The positions as lines of text: the prefix, then the numbers with commas between."""
    if cells < 1:
        raise ValueError("a position has at least one cell")
    cdef Py_ssize_t row, cell, end = 0, count = tiles.shape[0] // cells, length = len(prefix)
    cdef const char *head = prefix
    cdef bytearray text = bytearray(count * (length + 3 * cells))
    cdef char *out = text
    cdef int tile
    with nogil:
        for row in range(count):
            memcpy(out + end, head, length)
            end += length
            for cell in range(cells):
                tile = tiles[row * cells + cell] % 100
                out[end] = <char>(c"0" + tile // 10)
                end += tile >= 10
                out[end], out[end + 1] = <char>(c"0" + tile % 10), c","
                end += 2
            out[end - 1] = c"\n"
    return out[:end]


cdef void shuffle(uint8_t *tiles, int width, int height, uint64_t *stream) noexcept nogil:
    """Fisher and Yates, then one swap if need be, which pairs each bad position with a good one.

    A move is a swap that takes the gap one step, so a position is solvable when its swaps and the
    gap's steps from home add up to an even number.
    """
    cdef int cell, other = 0, swaps = 0, cells = width * height
    for cell in range(cells):
        other = below(cell + 1, stream)
        tiles[cell] = <uint8_t>((cell + 1) % cells)
        tiles[cell], tiles[other] = tiles[other], tiles[cell]
        swaps += other != cell
    cdef int gap = other  # it was put in last
    if (swaps + (width - 1 - gap % width) + (height - 1 - gap // width)) & 1:
        cell = 2 if gap < 2 else 0
        tiles[cell], tiles[cell + 1] = tiles[cell + 1], tiles[cell]


cdef bint walk(uint8_t *tiles, int width, int height, int moves, uint64_t *stream) noexcept nogil:
    """Makes random moves from the goal, and says whether no shorter way leads back."""
    cdef int[4] sources
    cdef int cell, made, way, source, cells = width * height
    cdef int gap = cells - 1, last_gap = -1, bound = 0
    for cell in range(cells):
        tiles[cell] = <uint8_t>((cell + 1) % cells)
    for made in range(1, moves + 1):
        way = below(list_sources(width, cells, gap, last_gap, sources), stream)
        source = sources[way]
        bound += farther(tiles[source], source, gap, width)
        tiles[gap], tiles[source] = tiles[source], 0
        gap, last_gap = source, gap
        # Every way back is as odd or even as this one, so a shorter one saves two moves. It
        # cannot begin by taking back the last move, since that position has passed this test.
        if solvable_within(tiles, width, cells, gap, last_gap, bound, made - 2):
            return False
    return True


cdef bint solvable_within(
    uint8_t *tiles, int width, int cells, int gap, int last_gap, int bound, int moves
) noexcept nogil:
    """A depth-first search, in which `bound` is the position's Manhattan distance."""
    cdef int[4] sources
    cdef int way, source, after
    cdef bint found = False
    if bound > moves or not bound:
        return bound <= moves
    for way in range(list_sources(width, cells, gap, last_gap, sources)):
        source = sources[way]
        after = bound + farther(tiles[source], source, gap, width)
        tiles[gap], tiles[source] = tiles[source], 0
        found = solvable_within(tiles, width, cells, source, gap, after, moves - 1)
        tiles[source], tiles[gap] = tiles[gap], 0
        if found:
            break
    return found


cdef inline int list_sources(
    int width, int cells, int gap, int last_gap, int *sources
) noexcept nogil:
    """Lists the cells beside the gap, but for the one that it came from, and says how many."""
    cdef int[4] beside = [gap - width, gap + width, gap - 1, gap + 1]
    cdef bint[4] exists = [gap >= width, gap + width < cells, gap % width, (gap + 1) % width]
    cdef int way, count = 0
    for way in range(4):
        if exists[way] and beside[way] != last_gap:
            sources[count], count = beside[way], count + 1
    return count


cdef inline int farther(int tile, int source, int gap, int width) noexcept nogil:
    """1 if that move takes the tile away from its home, and -1 if it brings it nearer."""
    cdef int x = (tile - 1) % width, y = (tile - 1) // width
    return (
        abs(gap % width - x) + abs(gap // width - y)
        - abs(source % width - x) - abs(source // width - y)
    )


cdef bint is_goal(const uint8_t *tiles, int cells) noexcept nogil:
    cdef int cell
    for cell in range(cells - 1):
        if tiles[cell] != cell + 1:
            return False
    return True


cdef inline int below(uint32_t bound, uint64_t *stream) noexcept nogil:
    """Lemire's multiplication, drawn again where it would favour a number."""
    cdef uint64_t product
    while True:
        stream[0] += GOLDEN
        product = (mixed(stream[0]) >> 32) * bound
        if <uint32_t>product >= bound or <uint32_t>product >= (~bound + 1) % bound:
            return <int>(product >> 32)
