"""A grid whose every cell and edge is made of words: the same place on many boards.

It has any tiling and shape. Sides are counted anticlockwise from 0, which on squares makes them
east, north, west and south. The two cells beside an edge share it.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uintptr_t
from libc.string cimport memset

from netcore._net.lanes.word cimport Four, four, lanes
from netcore._net.model.neighbours cimport Graph
from netcore._shared.splitmix cimport mixed

cdef enum:
    MOST_SIDES = 8
    LONGEST_RING = 6  # six triangles meet at a corner
    CACHE_LINE = 64

# In both structs, the fields that one stage uses share cache lines.
cdef struct Edge:
    lanes known  # proved to be as `cable` says
    lanes live  # a cable, or perhaps one, that is not yet known to lead only to a dead end
    lanes cable  # in a generator the solution; in the sieve the cables that are certain
    lanes joined  # known cables connect the tiles on its two sides, across it or round it
    lanes blocked  # by the border, a wall or a hole
    lanes inner_first  # the cell that comes first in `Grid.cells` has the lower rank in the tree

cdef struct Side:
    Edge *edge
    Cell *beside

cdef struct Cell:
    Four settling  # on a square, the sides that are enough to tell how the tile lies
    lanes corner
    lanes tip  # at most one live cable: this is its group's only free end
    Side side[MOST_SIDES]
    lanes inside  # part of the tree
    lanes hesitant  # a square grows straight along in the even passes, and not straight across
    lanes eastward  # with `northward`, the sides on which a square tries first in each pass
    lanes northward
    lanes full  # no room for another cable: on a square, a tee
    lanes straight
    lanes marked  # scratch
    int32_t number  # its place in a game ID
    int32_t sides
    uint32_t salt  # random bits, which never change
    uint8_t way[MOST_SIDES]  # each side's bit in a tile
    uint8_t back[MOST_SIDES]  # and which of the neighbour's sides it is

cdef struct Ring:  # the edges that meet at one corner: the shortest loop that cables could make
    int32_t length
    Edge *edge[LONGEST_RING]
    int32_t cell[LONGEST_RING]

cdef struct Grid:
    int width
    int height
    int area  # in cells, with those outside the shape
    bint square
    bint wrap
    int count  # of the cells in the shape
    int radius  # the most steps from the root to one of them
    int edge_count
    int ring_count
    Cell *cells  # from the root outwards; then one that stands for everything outside the shape
    Edge *edges  # and after them one of the border for each side
    Ring *rings  # inwards
    Cell **at  # by number
    Cell **numbered  # the same, less those outside the shape
    Cell **growing  # scratch: a list of cells
    int32_t *order  # scratch: a shuffle of cells or of edges
    uint16_t *due  # by place in `cells`: whether a rule might find something new there


cdef inline Four cables_of(const Cell *square) noexcept nogil:
    cdef const Side *side = &square.side[0]
    return four(side[0].edge.cable, side[1].edge.cable, side[2].edge.cable, side[3].edge.cable)


cdef inline void put_cables(Cell *square, Four cable) noexcept nogil:
    square.side[0].edge.cable = cable.east
    square.side[1].edge.cable = cable.north
    square.side[2].edge.cable = cable.west
    square.side[3].edge.cable = cable.south


cdef inline Cell *outside(const Grid *grid) noexcept nogil:
    return &grid.cells[grid.count]


cdef inline int swept(const Grid *grid, int sweep, int step) noexcept nogil:
    """Inwards and outwards by turns. One cell seldom touches the next, so the CPU overlaps them."""
    return step if sweep & 1 else grid.count - 1 - step


cdef inline void *allocate(list memory, size_t size) except NULL:
    """Zeros, from the start of a cache line, that last as long as the list."""
    block = bytearray(size + CACHE_LINE)
    memory.append(block)
    return <void *>((<uintptr_t><char *>block + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)


cdef inline list lay_out(Grid *grid, Graph graph, const uint8_t *shape):
    """Fill in a grid. The result owns its memory. A `shape` of NULL has every cell."""
    cdef list memory = []
    cdef int area = graph.area, most_edges = area * graph.ways // 2
    grid.width, grid.height, grid.area = graph.width, graph.height, area
    grid.square, grid.wrap = not graph.wide, graph.wrap
    grid.cells = <Cell *>allocate(memory, (area + 1) * sizeof(Cell))
    grid.edges = <Edge *>allocate(memory, (most_edges + MOST_SIDES) * sizeof(Edge))
    grid.rings = <Ring *>allocate(memory, most_edges * sizeof(Ring))
    grid.at = <Cell **>allocate(memory, area * sizeof(Cell *))
    grid.numbered = <Cell **>allocate(memory, area * sizeof(Cell *))
    grid.growing = <Cell **>allocate(memory, (area + 1) * sizeof(Cell *))
    grid.order = <int32_t *>allocate(memory, (most_edges + area) * sizeof(int32_t))
    grid.due = <uint16_t *>allocate(memory, (area + 1) * sizeof(uint16_t))
    place_cells(grid, graph, shape, <int32_t *>allocate(memory, area * sizeof(int32_t)))
    link_cells(grid, graph)
    share_edges(grid)
    find_rings(grid)
    return memory


cdef inline void place_cells(
    Grid *grid, Graph graph, const uint8_t *shape, int32_t *layer
) noexcept:
    """By steps from the root, and then by number. `layer` is those steps, plus one."""
    cdef int number, other, way, steps, index
    cdef int done = 0, listed = 0
    cdef int32_t *queue = grid.order
    cdef int32_t *next_place = grid.order + grid.area  # by steps
    queue[0] = graph.nearest_middle(shape)
    layer[queue[0]] = grid.count = 1
    while done < grid.count:
        number = queue[done]
        if done == 0 or layer[number] > layer[queue[done - 1]]:
            grid.radius = layer[number] - 1
            next_place[grid.radius] = done
        done += 1
        for way in range(graph.ways):
            other = graph.beside(number, way)
            if not (graph.border[number] >> way & 1 or layer[other]):
                if shape == NULL or shape[other]:
                    layer[other] = layer[number] + 1
                    queue[grid.count] = other
                    grid.count += 1
    for number in range(grid.area):
        grid.at[number], steps = outside(grid), layer[number] - 1
        if steps >= 0:
            index, next_place[steps] = next_place[steps], next_place[steps] + 1
            grid.cells[index].number, grid.cells[index].salt = number, <uint32_t>mixed(number + 1)
            grid.at[number] = grid.numbered[listed] = &grid.cells[index]
            listed += 1


cdef inline void link_cells(Grid *grid, Graph graph) noexcept:
    cdef int index, way, other
    cdef Cell *cell
    for index in range(grid.count):
        cell = &grid.cells[index]
        for way in range(graph.ways):
            if graph.sides(cell.number) >> way & 1:
                other = graph.beside(cell.number, way)
                cell.way[cell.sides] = way
                cell.back[cell.sides] = sides_before(graph, other, graph.way_back(cell.number, way))
                cell.side[cell.sides].beside = grid.at[other]
                if graph.border[cell.number] >> way & 1:
                    cell.side[cell.sides].beside = outside(grid)
                cell.sides += 1


cdef inline int sides_before(Graph graph, int number, int way) noexcept:
    cdef int earlier, count = 0
    for earlier in range(way):
        count += graph.sides(number) >> earlier & 1
    return count


cdef inline void share_edges(Grid *grid) noexcept:
    cdef int index, side
    cdef Cell *cell
    cdef Cell *beside
    cdef Edge *border
    grid.edge_count = 0
    for index in range(grid.count):
        cell = &grid.cells[index]
        for side in range(cell.sides):
            beside = cell.side[side].beside
            if cell < beside < outside(grid):
                cell.side[side].edge = &grid.edges[grid.edge_count]
                beside.side[cell.back[side]].edge = cell.side[side].edge
                grid.edge_count += 1
    # No cable grows into what is in the tree already, and the border's edges are known gaps.
    memset(&outside(grid).inside, 255, sizeof(lanes))
    for side in range(MOST_SIDES):
        border = &grid.edges[grid.edge_count + side]
        memset(&border.known, 255, sizeof(lanes))
        memset(&border.blocked, 255, sizeof(lanes))
        outside(grid).side[side] = Side(border, outside(grid))
        for index in range(grid.count):
            if grid.cells[index].side[side].beside == outside(grid):
                grid.cells[index].side[side].edge = border


cdef inline void find_rings(Grid *grid) noexcept:
    cdef int index, side
    grid.ring_count = 0
    for index in range(grid.count - 1, -1, -1):
        for side in range(grid.cells[index].sides):
            grid.ring_count += walk_round(grid, index, side, &grid.rings[grid.ring_count])


cdef inline bint walk_round(const Grid *grid, int first, int first_side, Ring *ring) noexcept:
    """False if the border cuts the ring, or it is to be found from a lower side or cell."""
    cdef int index = first, side = first_side
    cdef const Cell *cell
    ring.length = 0
    while ring.length == 0 or index != first or side != first_side:
        if index == grid.count or side < first_side or side == first_side and index < first:
            return False
        cell = &grid.cells[index]
        ring.edge[ring.length], ring.cell[ring.length] = cell.side[side].edge, index
        ring.length += 1
        index = <int>(cell.side[side].beside - grid.cells)
        side = (cell.back[side] + 1) % max(grid.cells[index].sides, 1)
    return True
