"""Writes and reads lines of game IDs in bulk.

The loops over a board's digits have no branch and no table, so the compiler turns them into vector
instructions. The reader takes only lines that it is sure of, and leaves the rest to Python.
"""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.unicode cimport PyUnicode_1BYTE_KIND, PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memchr, memcmp, memcpy, memset

from netcore._net.model.tiles cimport EAST, SOUTH
from netcore._net.model.neighbours cimport MOST_KINDS

from netcore._net.model.tilings import BY_NAME

cdef enum:
    MAX_SIDE = 1000
    MAX_GRADES = 8
    MAX_TILINGS = 32
    PAR_DIGITS = 10

ctypedef struct Text:
    const uint8_t *start
    Py_ssize_t length

ctypedef struct Size:
    Py_ssize_t width
    Py_ssize_t height
    Py_ssize_t area
    bint wrap
    int tiling  # its place in TILINGS; 0 is square

ctypedef struct Tiling:
    Text name
    int rank  # by name, so that the codes of sizes sort as sizes do
    int kinds
    bint kind_by_kind
    uint8_t[MOST_KINDS] sides

cdef Tiling[MAX_TILINGS] TILINGS
cdef list NAMES = [f"{name}-".encode() for name in BY_NAME]
cdef int TILING_COUNT = len(NAMES)

for number, (name, tiling) in enumerate(BY_NAME.items()):
    TILINGS[number].rank = sorted(BY_NAME).index(name)
    TILINGS[number].name = borrowed(NAMES[number])
    TILINGS[number].kinds, TILINGS[number].kind_by_kind = len(tiling.cells), tiling.kind_by_kind
    for kind, cell in enumerate(tiling.cells):
        TILINGS[number].sides[kind] = sum(cell.sides)


# Writing

cdef Text borrowed(bytes text):
    cdef Text view
    view.start, view.length = <const uint8_t *><const char *>text, len(text)
    return view


cdef inline uint8_t *put(uint8_t *out, Text text) noexcept nogil:
    memcpy(out, text.start, text.length)
    return out + text.length


cdef inline uint8_t hex_digit(uint8_t value) noexcept nogil:
    return value + (c"a" - 10 if value > 9 else c"0")


cdef inline uint8_t *put_digits(
    uint8_t *out, const uint8_t *cells, Py_ssize_t area, int shift
) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(area):
        out[at] = hex_digit(cells[at] >> shift & 15)
    return out + area


cdef inline uint8_t *put_digit_pairs(
    uint8_t *out, const uint16_t *cells, Py_ssize_t area, int shift
) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(area):
        out[2 * at] = hex_digit(cells[at] >> shift + 4 & 15)
        out[2 * at + 1] = hex_digit(cells[at] >> shift & 15)
    return out + 2 * area


cdef inline uint8_t *put_walled_digits(
    uint8_t *out, const uint8_t *cells, const uint8_t *walls, Py_ssize_t area
) noexcept nogil:
    """Each mark is always written, and stepped over only where there is a wall."""
    cdef Py_ssize_t at
    for at in range(area):
        out[0] = hex_digit(cells[at] & 15)
        out[1] = c"v"
        out += 1 + (walls[at] & EAST != 0)
        out[0] = c"h"
        out += walls[at] & SOUTH != 0
    return out


cdef inline uint8_t *put_number(uint8_t *out, uint32_t number) noexcept nogil:
    cdef uint32_t rest = number // 10
    cdef Py_ssize_t length = 1, at
    while rest:
        rest //= 10
        length += 1
    for at in range(length - 1, -1, -1):
        out[at] = c"0" + number % 10
        number //= 10
    return out + length


cdef inline uint8_t *put_half(
    uint8_t *out, const uint8_t *cells, Py_ssize_t first, Py_ssize_t area, int digits, bint high
) noexcept nogil:
    """The tiles or the solution. A cell has as many bytes as a tile has digits."""
    if digits == 2:
        return put_digit_pairs(out, <const uint16_t *>cells + first, area, 8 * high)
    return put_digits(out, cells + first, area, 4 * high)


cdef inline uint8_t *put_tiles(
    uint8_t *out,
    const uint8_t *cells,
    const uint8_t *walls,
    Py_ssize_t first,
    Py_ssize_t area,
    int digits,
) noexcept nogil:
    if walls == NULL:
        return put_half(out, cells, first, area, digits, False)
    return put_walled_digits(out, cells + first, walls + first, area)


cdef const uint8_t *checked_walls(
    const uint8_t[::1] cells, const uint8_t[::1] walls, Py_ssize_t area, int digits
) except? NULL:
    if len(cells) % (area * digits) or (walls is not None and len(walls) * digits != len(cells)):
        raise ValueError("the buffers do not hold the same whole boards")
    if walls is None or not len(walls):
        return NULL
    return &walls[0]


def write_ids(const uint8_t[::1] cells not None, const uint8_t[::1] walls, size, bytes head):
    cdef Py_ssize_t area = size.checked().area
    cdef int digits = size.digits
    cdef const uint8_t *marks = checked_walls(cells, walls, area, digits)
    cdef Py_ssize_t count = len(cells) // (area * digits), board
    cdef Text opening = borrowed(head)
    longest = len(head) + area * (3 if marks else digits) + 1
    lines = PyByteArray_FromStringAndSize(NULL, count * longest)
    cdef uint8_t *start = <uint8_t *>PyByteArray_AS_STRING(lines)
    cdef uint8_t *out = start
    with nogil:
        for board in range(count):
            out = put_tiles(put(out, opening), &cells[0], marks, board * area, area, digits)
            out[0] = c"\n"
            out += 1
    del lines[out - start:]
    return lines


def write_rows(
    const uint8_t[::1] cells not None,
    const uint8_t[::1] walls,
    const int32_t[::1] par not None,
    const uint8_t[::1] grades not None,
    size,
    bytes head,
    tuple graded,
    bytes before_solution,
    bytes after_solution,
    bytes unsolved,
):
    cdef Py_ssize_t area = size.checked().area
    cdef int digits = size.digits
    cdef const uint8_t *marks = checked_walls(cells, walls, area, digits)
    cdef Py_ssize_t count = len(cells) // (area * digits), board
    if len(par) != count or len(grades) != count or not 0 < len(graded) <= MAX_GRADES:
        raise ValueError("every board needs a par and a grade")

    cdef Text opening = borrowed(head), middle = borrowed(before_solution)
    cdef Text ending = borrowed(after_solution), bare_ending = borrowed(unsolved)
    cdef Text[MAX_GRADES] names
    cdef Py_ssize_t grade
    for grade in range(MAX_GRADES):
        names[grade] = borrowed(graded[min(grade, len(graded) - 1)])
    longest = (
        len(head + before_solution + after_solution + unsolved)
        + max(map(len, graded)) + PAR_DIGITS + area * (4 if marks else 2 * digits)
    )
    lines = PyByteArray_FromStringAndSize(NULL, count * longest)
    cdef uint8_t *start = <uint8_t *>PyByteArray_AS_STRING(lines)
    cdef uint8_t *out = start
    with nogil:
        for board in range(count):
            out = put_tiles(put(out, opening), &cells[0], marks, board * area, area, digits)
            out = put(out, names[grades[board] % MAX_GRADES])
            if par[board] < 0:
                out = put(out, bare_ending)
            else:
                out = put(put_number(out, par[board]), middle)
                out = put(put_half(out, &cells[0], board * area, area, digits, True), ending)
    del lines[out - start:]
    return lines


# Reading. A line always ends with a line feed, at which every forward scan stops.

cdef inline const uint8_t *find(
    const uint8_t *start, const uint8_t *end, uint8_t wanted
) noexcept nogil:
    return <const uint8_t *>memchr(start, wanted, end - start)


cdef inline uint8_t before(const uint8_t *at) noexcept nogil:
    return (at - 1)[0]


cdef inline bint parts_fields(uint8_t character) noexcept nogil:
    return character in b'\n\t,;"'


cdef inline const uint8_t *read_side_backwards(
    const uint8_t *line, const uint8_t *after, Py_ssize_t *side
) noexcept nogil:
    """Gives where the number starts, or NULL if it is no side of a board."""
    cdef Py_ssize_t value = 0, place = 1
    while after > line and c"0" <= before(after) <= c"9" and place <= MAX_SIDE:
        after -= 1
        value += (after[0] - c"0") * place
        place *= 10
    side[0] = value
    return after if 1 <= value <= MAX_SIDE else NULL


cdef inline bint read_size(const uint8_t *line, const uint8_t *colon, Size *size) noexcept nogil:
    size.wrap = colon > line and before(colon) in b"wW"
    cdef const uint8_t *at = read_side_backwards(line, colon - size.wrap, &size.height)
    if at == NULL or at == line or before(at) not in b"xX":
        return False
    at = read_side_backwards(line, at - 1, &size.width)
    if at == NULL:
        return False
    cdef const uint8_t *name = at
    while name > line and not parts_fields(before(name)):
        name -= 1
    size.tiling = 0 if name == at else tiling_named(name, at - name)
    if size.tiling < 0:
        return False
    size.area = size.width * size.height * TILINGS[size.tiling].kinds
    return size.area <= MAX_SIDE * MAX_SIDE


cdef int tiling_named(const uint8_t *name, Py_ssize_t length) noexcept nogil:
    cdef int number
    for number in range(TILING_COUNT):
        if TILINGS[number].name.length == length:
            if not memcmp(TILINGS[number].name.start, name, length):
                return number
    return -1


cdef inline uint8_t hex_value(uint8_t character) noexcept nogil:
    """Above 15 for what is not a hex digit."""
    cdef uint8_t digit = character - c"0", letter = (character | 32) - c"a"
    cdef uint8_t as_letter = letter + 10 if letter < 6 else 255
    return digit if digit < 10 else as_letter


cdef inline bint read_digits(const uint8_t *text, uint8_t *cells, Py_ssize_t area) noexcept nogil:
    cdef uint8_t value, every = 0
    cdef Py_ssize_t at
    for at in range(area):
        value = hex_value(text[at])
        cells[at] = value
        every |= value
    return every < 16 and parts_fields(text[area])


cdef bint read_digit_pairs(const uint8_t *text, uint8_t *cells, Size size) noexcept nogil:
    cdef const Tiling *tiling = &TILINGS[size.tiling]
    cdef uint8_t high, low, every = 0, strays = 0
    cdef Py_ssize_t at, kind, units = size.width * size.height
    cdef Py_ssize_t unit_stride = 1 if tiling.kind_by_kind else tiling.kinds
    cdef Py_ssize_t kind_stride = units if tiling.kind_by_kind else 1
    for at in range(size.area):
        high, low = hex_value(text[2 * at]), hex_value(text[2 * at + 1])
        cells[at] = high << 4 | low
        every |= high | low
    for kind in range(tiling.kinds):
        for at in range(units):
            strays |= cells[at * unit_stride + kind * kind_stride] & ~tiling.sides[kind]
    return every < 16 and not strays and parts_fields(text[2 * size.area])


cdef bint read_walled_digits(
    const uint8_t *text, uint8_t *cells, uint8_t *walls, Size size
) noexcept nogil:
    cdef Py_ssize_t area = size.area, at
    cdef uint8_t value, east, south
    for at in range(area):
        value = hex_value(text[0])
        if value > 15:
            return False
        east = text[1] | 32 == c"v"
        south = text[1 + east] | 32 == c"h"
        text += 1 + east + south
        cells[at], walls[at] = value, east * EAST | south * SOUTH
    if not size.wrap:  # a wall on the border says nothing, and our spelling has none
        for at in range(size.height):
            walls[(at + 1) * size.width - 1] &= SOUTH
        for at in range(area - size.width, area):
            walls[at] &= EAST
    return parts_fields(text[0])


cdef inline bint ends_with(
    const uint8_t *line, const uint8_t *after, const char *word, Py_ssize_t length
) noexcept nogil:
    return after - line >= length and not memcmp(after - length, word, length)


cdef inline const uint8_t *only_colon_in_json(
    const uint8_t *line, const uint8_t *end
) noexcept nogil:
    """The colon of the ID in an object as we write it: "id" comes first, and it has no label."""
    if end - line < 8 or memcmp(line, b'{"id":"', 7) or before(end) != c"}":
        return NULL
    cdef const uint8_t *colon = find(line + 7, end, c":")
    if colon == NULL or find(line + 7, colon, c'"') != NULL:
        return NULL
    cdef const uint8_t *other = find(colon + 1, end, c":")
    while other != NULL:
        if before(other) != c'"':
            return NULL
        if ends_with(line, other, b'"date"', 6) or ends_with(line, other, b'"section"', 9):
            if other[1] != c"n":  # as in null
                return NULL
        other = find(other + 1, end, c":")
    return colon


cdef inline const uint8_t *only_colon_in_row(
    const uint8_t *line, const uint8_t *end, uint8_t separator, Py_ssize_t column
) noexcept nogil:
    """The colon of the ID in a row with no quotes. With a separator, it must be in that column."""
    cdef const uint8_t *colon = find(line, end, c":")
    cdef const uint8_t *at = line
    if colon == NULL or line[0] in b"#/ [\f":
        return NULL
    while separator and at < colon:
        column -= at[0] == separator
        at += 1
    cdef uint8_t colons = 0, quotes = 0
    cdef Py_ssize_t place
    for place in range(colon + 1 - line, end - line):
        colons |= line[place] == c":"
        quotes |= line[place] == c'"'
    if colons or quotes or (separator and column) or find(line, colon, c'"') != NULL:
        return NULL
    return colon


def read_lines(
    str text not None, Py_ssize_t first, Py_ssize_t stop, uint8_t separator=0, Py_ssize_t column=0
):
    cdef Py_ssize_t length = stop - first, filled = 0, count = 0, area
    if PyUnicode_KIND(text) != PyUnicode_1BYTE_KIND or not 0 <= first <= stop <= len(text):
        raise ValueError("the text must have one byte a character, and hold that range")
    # None of these is touched further than it is filled, so their length costs nothing.
    tiles = PyByteArray_FromStringAndSize(NULL, length)
    marks = PyByteArray_FromStringAndSize(NULL, length)
    codes = PyByteArray_FromStringAndSize(NULL, length)  # a line is longer than its code
    cdef uint8_t *cells = <uint8_t *>PyByteArray_AS_STRING(tiles)
    cdef uint8_t *walls = <uint8_t *>PyByteArray_AS_STRING(marks)
    cdef uint32_t *sizes = <uint32_t *>PyByteArray_AS_STRING(codes)
    cdef const uint8_t *start = <const uint8_t *>PyUnicode_DATA(text) + first
    cdef const uint8_t *line = start
    cdef const uint8_t *end
    cdef const uint8_t *colon
    cdef Py_ssize_t walled = 0  # the walls are filled up to here
    cdef Size size
    with nogil:
        while True:
            end = find(line, start + length, c"\n")
            if end == NULL:
                break
            if separator == c"[":
                colon = only_colon_in_json(line, end - 1) if ends_with(line, end, b",", 1) else NULL
            elif line[0] == c"{":
                colon = only_colon_in_json(line, end)
            else:
                colon = only_colon_in_row(line, end, separator, column)
            if colon == NULL or not read_size(line, colon, &size):
                break
            area = size.area
            if end - colon <= (2 * area if size.tiling else area):
                break
            if size.tiling:
                if not read_digit_pairs(colon + 1, cells + filled, size):
                    break
            elif not read_digits(colon + 1, cells + filled, area):
                if not read_walled_digits(colon + 1, cells + filled, walls + filled, size):
                    break
                memset(walls + walled, 0, filled - walled)
                walled = filled + area
            sizes[count] = size.width << 16 | size.height << 6 | size.wrap << 5
            sizes[count] |= TILINGS[size.tiling].rank
            filled += area
            count += 1
            line = end + 1
        if walled:
            memset(walls + walled, 0, filled - walled)
    del tiles[filled:], marks[filled:], codes[4 * count:]
    return line - start, tiles, marks if walled else None, codes
