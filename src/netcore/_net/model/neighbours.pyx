"""Fills the tables of topology.pxd from a tiling's description."""

cimport cython
from libc.math cimport M_PI, atan2
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t

from netcore._shared.buffers cimport int32_zeros


@cython.final
cdef class Pieces:
    """One tiling's tiles, with their positions."""

    def __init__(self, tiling):
        cdef int kind, tile, bit, following, steps, moved
        cdef int count = 0
        if len(tiling.cells) > MOST_KINDS:
            raise ValueError(f"a unit has at most {MOST_KINDS} cells")
        for kind, (sides, corners) in enumerate(tiling.cells):
            self.sides[kind], self.side_count[kind] = sum(sides), len(sides)
            for place, bit in enumerate(sides):
                if tiling.links[kind][place][:3] > (0, 0, kind):
                    self.forward[kind] |= bit
                    self.forward_ways[kind][self.forward_count[kind]] = lowest_way(bit)
                    self.forward_count[kind] += 1
                if len(sides) % 2 == 0:
                    opposite = sides[(place + len(sides) // 2) % len(sides)]
                    self.straight_on[kind][lowest_way(bit)] = opposite
                self.corner[kind][lowest_way(bit)] = degrees_at(corners, place)
                following = sides[(place + 1) % len(sides)]
                for tile in range(256):
                    self.stepped[kind][tile] |= following if tile & bit else 0
            for tile in range(256):
                moved = tile & self.sides[kind]
                for steps in range(<int>MOST_WAYS):
                    self.turned[kind][steps][tile], moved = moved, self.stepped[kind][moved]
                if tile & ~self.sides[kind]:
                    self.piece[kind][tile] = self.piece[kind][tile & self.sides[kind]]
                    self.alone[kind][tile] = self.alone[kind][tile & self.sides[kind]]
                    self.phase[kind][tile] = self.phase[kind][tile & self.sides[kind]]
                elif not self.alone[kind][tile]:
                    if count == MOST_PIECES:
                        raise ValueError(f"a tiling has at most {MOST_PIECES} pieces")
                    self._add_piece(count, kind, tile)
                    count += 1

    cdef void _add_piece(self, int piece, int kind, int first) noexcept:
        cdef int tile = first, count = 0, alone = 1, bits, way, agreed, cable, gap
        while not count or tile != first:
            self.piece[kind][tile], self.phase[kind][tile] = piece, count
            self.alone[kind][tile] = True
            tile = self.stepped[kind][tile]
            count += 1
        self.positions[piece], self.cables[piece] = count, bit_count(first)
        for bits in range(256):
            self.agreed[piece][bits] = 0xFFFF  # stays for no options, which no neighbour can match
        for tile in range(first, 256):
            if self.alone[kind][tile] and self.piece[kind][tile] == piece:
                self.alone[kind][tile] = alone
                for bits in range(256):
                    self.having[piece][bits] |= alone if tile & bits == bits else 0
                    self.lacking[piece][bits] |= 0 if tile & bits else alone
                    if bits & alone:
                        self.agreed[piece][bits] &= tile | (tile ^ 255) << 8
                alone <<= 1
        for way in range(<int>MOST_WAYS):
            for bits in range(256):
                agreed = self.agreed[piece][bits] >> way
                self.shown[piece][bits] |= (agreed & 1 | agreed >> 7 & 2) << 2 * way
            for bits in range(4):
                cable, gap = (bits & 1) << way, bits >> 1 << way
                self.matching[way][bits][piece] = self.fitting(piece, cable, gap)


cdef int degrees_at(tuple corners, int place) except -1:
    here, after, *_others, before = corners[place:] + corners[:place]
    turn = (before - here) / (after - here)
    return round(atan2(turn.imag, turn.real) * 180 / M_PI)


@cython.final
cdef class Graph:
    """The cells of one size, in the order of a game ID."""

    def __init__(self, tiling, Pieces pieces not None, int width, int height, bint wrap):
        cdef int kind, way, row, column, half_column, cell, other, down, across, other_kind, back
        self.tiling, self.pieces = tiling, pieces
        self.width, self.height, self.wrap = width, height, wrap
        self.kinds = len(tiling.cells)
        self.area = width * height * self.kinds
        self.ways = max([max(unit_cell.sides) for unit_cell in tiling.cells]).bit_length()
        self.wide = self.kinds > 1 or self.ways > 4 or tiling.slide is not None
        self.kind_stride = width * height if tiling.kind_by_kind else 1
        self.unit_stride = 1 if tiling.kind_by_kind else self.kinds
        self.leans = wrap and tiling.leans
        self.slide = height if self.leans else tiling.slide[height % 2] if tiling.slide else 0
        self.pitch = fine(tiling.point(0, 1, 1))
        self.span = Point(2 * width * self.pitch.x, height * self.pitch.y)
        for kind in range(self.kinds):
            self.odd_indent[kind] = -1 if kind in tiling.outdented else 1 if tiling.slide else 0
            self.offset[kind] = fine(tiling.point(tiling.cells[kind].centre))

        self.across = int32_zeros(self.area * self.ways)
        self.kind, self.border = bytearray(self.area), bytearray(self.area)
        for kind in range(self.kinds):
            links = dict(zip(tiling.cells[kind].sides, tiling.links[kind]))
            for way in range(self.ways):
                # A way with no side leads back to itself.
                down, across, other_kind, back = links.get(1 << way, (0, 0, kind, 1 << way))
                for row in range(height):
                    for column in range(width):
                        cell = (row * width + column) * self.unit_stride + kind * self.kind_stride
                        half_column = 2 * column + self._indent(row, kind)
                        other = self.find(row + down, half_column + across, other_kind)
                        if other < 0:
                            other = ~other
                            self.border[cell] |= (not wrap) << way
                        self.across[cell * self.ways + way] = other << 3 | lowest_way(back)
                        self.kind[cell] = kind

    cpdef int find(self, int row, int half_column, int kind) noexcept nogil:
        """The cell of that kind in the unit there. Beyond a seam, ~ the cell that it repeats."""
        cdef bint inside = 0 <= row < self.height
        cdef int laps, column
        if not inside:
            laps = (row - (self.height - 1) * (row < 0)) // self.height
            row, half_column = row - laps * self.height, half_column - laps * self.slide
        column = (half_column - self._indent(row, kind)) // 2
        if not 0 <= column < self.width:
            inside, column = False, (column % self.width + self.width) % self.width
        cdef int cell = (row * self.width + column) * self.unit_stride + kind * self.kind_stride
        return cell if inside else ~cell

    def layout(self):
        """The slide of the copy below, and each kind's indent by row, in half columns."""
        rows = range(self.height)
        return self.slide, [[self._indent(row, kind) for kind in range(self.kinds)] for row in rows]

    def server(self, const uint8_t[::1] tiles=None):
        """The cell of the tile that is nearest to the middle."""
        if tiles is None:
            return self.nearest_middle(NULL)
        if len(tiles) != self.area:
            raise ValueError("there must be a tile for each cell")
        return self.nearest_middle(&tiles[0])

    def first_misfit(self, const uint8_t[::1] tiles not None):
        """The first cell whose tile has a cable where it has no side, or -1."""
        cdef int cell
        for cell in range(min(self.area, len(tiles))):
            if tiles[cell] & ~self.sides(cell):
                return cell
        return -1

    cdef inline int _indent(self, int row, int kind) noexcept nogil:
        return row if self.leans else (row & 1) * self.odd_indent[kind]

    cdef Point place(self, int cell) noexcept nogil:
        """As people name a cell: y is its row of units, and x counts cells along that row."""
        cdef int unit = (cell - self.kind[cell] * self.kind_stride) // self.unit_stride
        return Point(unit % self.width * self.kinds + self.kind[cell], unit // self.width)

    cdef Point centre(self, int cell) noexcept nogil:
        cdef int kind = self.kind[cell]
        cdef Point place = self.place(cell)
        cdef int row = place.y, half_column = place.x // self.kinds * 2 + self._indent(row, kind)
        cdef Point offset = self.offset[kind]
        return Point(half_column * self.pitch.x + offset.x, row * self.pitch.y + offset.y)

    cdef int nearest_middle(self, const uint8_t *tiles) noexcept nogil:
        """On squares, by steps from (width // 2, height // 2). NULL stands for no holes."""
        cdef int cell, best = self.height // 2 * self.width + self.width // 2
        cdef int64_t x, y, distance, least = INT64_MAX
        cdef Point at
        cdef Point low = self.centre(best)
        cdef Point high = low
        if not self.wide and (tiles == NULL or tiles[best]):
            return best
        for cell in range(self.area if self.wide else 0):
            at = self.centre(cell)
            low = Point(min(low.x, at.x), min(low.y, at.y))
            high = Point(max(high.x, at.x), max(high.y, at.y))
        for cell in range(self.area):
            at = self.centre(cell)
            x, y = 2 * at.x - low.x - high.x, 2 * at.y - low.y - high.y
            distance = x * x + y * y if self.wide else max(x, -x) + max(y, -y)
            if distance < least and (tiles == NULL or tiles[cell]):
                best, least = cell, distance
        return best

    cdef void wall_off(self, uint8_t *blocked, const uint8_t *walls) noexcept nogil:
        """Write the border, and both ends of each wall, of which `walls` has one, or is NULL."""
        cdef int cell, sides, end
        for cell in range(self.area):
            blocked[cell] = self.border[cell]
        for cell in range(0 if walls == NULL else self.area):
            sides = walls[cell] & self.sides(cell)
            blocked[cell] |= sides
            while sides:
                end = self.across[cell * self.ways + lowest_way(sides)]
                blocked[end >> 3] |= 1 << (end & 7)
                sides &= sides - 1

    cdef void unpack(self, const uint8_t *cells, uint8_t *tiles, bint solution) noexcept nogil:
        """One board's tiles or its solution: the low or the high halves of its cells."""
        cdef int cell, area = self.area
        if self.wide:
            for cell in range(area):
                tiles[cell] = (<const uint16_t *>cells)[cell] >> 8 * solution & self.sides(cell)
        else:
            for cell in range(area):
                tiles[cell] = cells[cell] >> 4 * solution & 15

    cdef int pack(self, uint8_t *cells, const uint8_t *tiles, const uint8_t *solved) noexcept nogil:
        """The way back from `unpack`. Gives the par."""
        cdef int cell, area = self.area, par = 0
        for cell in range(area):
            par += self.pieces.steps_between(self.kind[cell], tiles[cell], solved[cell])
        if self.wide:
            for cell in range(area):
                (<uint16_t *>cells)[cell] = tiles[cell] | solved[cell] << 8
        else:
            for cell in range(area):
                cells[cell] = tiles[cell] | solved[cell] << 4
        return par


cdef Point fine(point):
    return Point(round(point.real * FINE), round(point.imag * FINE))
