"""The bits and ways of a square tile, for the kernels that know only squares."""

cdef enum:
    EAST = 1
    NORTH = 2
    WEST = 4
    SOUTH = 8
    ALL_SIDES = 15

# A way is the number of a side's bit, so that it can index a table.
cdef enum:
    TO_EAST = 0
    TO_NORTH = 1
    TO_WEST = 2
    TO_SOUTH = 3


cdef inline int turned(int tile, int quarters) noexcept nogil:
    """The tile after 0 to 4 anticlockwise quarter turns."""
    return (tile << quarters | tile >> (4 - quarters)) & ALL_SIDES


cdef inline int opposite(int way) noexcept nogil:
    return way ^ 2


cdef inline int first_way(int sides) noexcept nogil:
    return 0x12131210 >> 2 * sides & 3


cdef inline int cable_count(int tile) noexcept nogil:
    return <int>(0x4332322132212110ULL >> 4 * tile) & 15


cdef inline bint is_end(int tile) noexcept nogil:
    return 0x0116 >> tile & 1


cdef inline int turns_between(int tile, int goal) noexcept nogil:
    """The fewest quarter turns, in either direction."""
    return (tile != goal) << (turned(tile, 2) == goal)


cdef inline int torus_step(int x, int y, int way, int width, int height) noexcept nogil:
    """The cell that way from (x, y). A bounded board is a torus with walls along its seams."""
    if way == TO_EAST:
        x = x + 1 if x + 1 < width else 0
    elif way == TO_NORTH:
        y = y - 1 if y else height - 1
    elif way == TO_WEST:
        x = x - 1 if x else width - 1
    else:
        y = y + 1 if y + 1 < height else 0
    return y * width + x


cdef inline int border_sides(int x, int y, int width, int height) noexcept nogil:
    return (x == width - 1) * EAST | (y == 0) * NORTH | (x == 0) * WEST | (y == height - 1) * SOUTH
