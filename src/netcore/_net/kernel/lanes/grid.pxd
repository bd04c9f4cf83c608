"""A grid whose every cell and edge is a word: the same place on many boards.

A cell holds the edges on its east and south; its other two belong to its neighbours.

           north.south
              +---+
    west.east |   | east
              +---+
              south
"""

from libc.stdint cimport uintptr_t
from libc.string cimport memset

from netcore._net.kernel.lanes.word cimport Four, four, lanes
from netcore._net.kernel.tiles cimport (
    TO_EAST,
    TO_NORTH,
    TO_SOUTH,
    TO_WEST,
    border_sides,
    torus_step,
)


cdef struct Edges:
    lanes east
    lanes south


# Nine cache lines under AVX2. With eight, each field would crowd into a few of the cache's sets.
cdef struct Cell:
    Edges cable  # in the generator the solution; in the sieve the cables that are certain
    Edges known  # proved to be as `cable` says
    Edges live  # a cable, or perhaps one, that is not yet known to lead only to a dead end
    Edges joined  # known cables connect the tiles on the edge's two sides, across it or round it
    lanes tee
    lanes straight
    lanes corner
    lanes tip  # at most one live cable: this is its group's only free end
    lanes matters  # to what is still unknown
    lanes inside  # part of the growing tree
    lanes upright  # with `backward`, the side on which the cell first tries to grow
    lanes backward
    lanes hesitant  # will not grow straight on for now
    Cell *east
    Cell *north
    Cell *west
    Cell *south


cdef struct Grid:
    int width
    int height
    int area
    bint wrap
    Cell *cells  # row by row, then one that stands for everything beyond a border
    Cell *server
    Cell **inward  # every cell, from the farthest from the server to the server
    Cell **outward
    Cell **shuffled  # every cell, in the order of growth
    lanes *planes  # for transpose.pxd


cdef inline Four around(const Cell *cell, const Edges *own) noexcept nogil:
    """One kind of edge on all four sides: `around(cell, &cell.known)`."""
    return four(
        east=own.east,
        north=same_edges(cell, own, cell.north).south,
        west=same_edges(cell, own, cell.west).east,
        south=own.south,
    )


cdef inline void put_around(Cell *cell, Edges *own, Four sides) noexcept nogil:
    own.east = sides.east
    own.south = sides.south
    same_edges(cell, own, cell.north).south = sides.north
    same_edges(cell, own, cell.west).east = sides.west


cdef inline Edges *same_edges(const Cell *cell, const Edges *own, Cell *other) noexcept nogil:
    return <Edges *>(<char *>other + (<const char *>own - <const char *>cell))


cdef inline Cell **sweep_order(const Grid *grid, int sweep) noexcept nogil:
    """Inwards and outwards by turns. One cell seldom touches the next, so the CPU overlaps them."""
    return grid.outward if sweep & 1 else grid.inward


cdef inline int plane_count(int area) noexcept nogil:
    """Eight for each byte of a board and of its trailer, in whole groups of 64."""
    return (area + 3 + 7) // 8 * 64


cdef inline object lay_out(Grid *grid, int width, int height, bint wrap):
    """Fill in a grid. The result owns its memory."""
    cdef int area = width * height
    cdef size_t words = sizeof(Cell) * (area + 1) + sizeof(lanes) * plane_count(area)
    memory = bytearray(64 + words + 3 * sizeof(Cell *) * area)
    cdef char *start = <char *>((<uintptr_t><char *>memory + 63) // 64 * 64)
    grid.width, grid.height, grid.area, grid.wrap = width, height, area, wrap
    grid.cells = <Cell *>start
    grid.planes = <lanes *>(grid.cells + area + 1)
    grid.inward = <Cell **>(start + words)
    grid.outward = grid.inward + area
    grid.shuffled = grid.outward + area
    grid.server = &grid.cells[height // 2 * width + width // 2]
    link_neighbours(grid)
    order_by_distance(grid)
    return memory


cdef inline void link_neighbours(Grid *grid) noexcept nogil:
    cdef int x, y, way
    cdef Cell *beside[4]
    cdef Cell *cell = grid.cells
    for y in range(grid.height):
        for x in range(grid.width):
            for way in range(4):
                beside[way] = &grid.cells[torus_step(x, y, way, grid.width, grid.height)]
                if not grid.wrap and border_sides(x, y, grid.width, grid.height) >> way & 1:
                    beside[way] = beyond(grid)
            cell.east, cell.north = beside[TO_EAST], beside[TO_NORTH]
            cell.west, cell.south = beside[TO_WEST], beside[TO_SOUTH]
            cell += 1
    # No cable grows into what is in the tree already, and its edges are known gaps.
    memset(&beyond(grid).inside, 255, sizeof(lanes))
    memset(&beyond(grid).known, 255, sizeof(Edges))


cdef inline Cell *beyond(const Grid *grid) noexcept nogil:
    return &grid.cells[grid.area]


cdef inline void order_by_distance(Grid *grid) noexcept nogil:
    cdef int distance, x, y, rest
    cdef int placed = 0
    for distance in range(grid.width // 2 + grid.height // 2 + 1):
        for y in range(grid.height):
            rest = distance - max(y - grid.height // 2, grid.height // 2 - y)
            x = grid.width // 2 - rest
            while x <= grid.width // 2 + rest:
                if 0 <= x < grid.width:
                    grid.outward[placed] = &grid.cells[y * grid.width + x]
                    grid.inward[grid.area - 1 - placed] = grid.outward[placed]
                    placed += 1
                x += max(2 * rest, 1)
