"""Writes proofs out in bulk, without the GIL.

Nearly every step reads like an earlier one but for the names of its tiles. So Python words each
kind of step once, as a template, and the names are filled in here:

    $b  the board's number    $p  the tile, as [x, y]           $t        its name, as r2c3
    $i  the board's ID        $r  the tiles that it rests on    $0 to $7  its neighbour that way
    $n  the step's number     $N  the same, padded
"""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdio cimport sprintf
from libc.stdlib cimport qsort
from libc.string cimport memchr, memcpy

from netcore._shared.buffers cimport Growing, appended, extended, int32_zeros, zeros
from netcore._net.proof.facts cimport WHAT_IF, Step
from netcore._net.proof.grounds cimport Ground
from netcore._net.proof.prover cimport SOLVED, Prover
from netcore._net.model.neighbours cimport Graph, Point
from netcore._shared.splitmix cimport mixed

cdef enum:
    SLOTS = 1 << 16  # of templates; when half are taken, all are forgotten
    FEW = 8  # grounds, which are sooner sorted here than by the C library

cdef struct Spelling:  # as in r2c3 and [2, 1]
    char name[14]
    char pair[16]
    uint8_t name_length, pair_length


cdef int ascending(const void *one, const void *other) noexcept nogil:
    return (<const int32_t *>one)[0] - (<const int32_t *>other)[0]


@cython.final
cdef class Transcriber:
    """For one thread, one tiling and one form of text."""

    cdef uint64_t[::1] keys
    cdef int32_t[::1] spans  # where each key's template starts and ends in `templates`
    cdef int used
    cdef Growing templates, text, cited, places
    # Of the work in hand.
    cdef Prover prover
    cdef Graph graph
    cdef Spelling *spellings  # of each cell's place
    cdef object words
    cdef const char *game_id
    cdef Py_ssize_t id_length, board, number
    cdef int32_t step_number, step_digits

    def __init__(self):
        self.keys, self.spans = zeros(SLOTS, "Q", 8), int32_zeros(2 * SLOTS)

    def __dealloc__(self):
        PyMem_RawFree(self.places.data)
        PyMem_RawFree(self.templates.data)
        PyMem_RawFree(self.text.data)
        PyMem_RawFree(self.cited.data)

    def write(
        self,
        Prover prover not None,
        const uint8_t[::1] cells not None,
        const uint8_t[::1] walls,
        const long long[:] depths,
        bytes ids not None,
        Py_ssize_t first_number,
        words,
        unsolved,
    ):
        cdef Py_ssize_t area = prover.graph.area, length = area << prover.graph.wide
        cdef Py_ssize_t count = ids.count(b"\n"), board
        cdef const char *ids_end = <const char *>ids + len(ids)
        cdef const uint8_t *board_walls = NULL
        cdef bint walled = walls is not None
        if len(cells) != count * length or len(depths) != count:
            raise ValueError("there must be an ID and a depth for each board")
        if walled and len(walls) != count * area:
            raise ValueError("the walls are not those of the boards")
        summary = zeros(3 * count, "q", 8)
        cdef long long[::1] rows = summary
        self.prover, self.words, self.game_id = prover, words, ids
        if prover.graph is not self.graph:
            self._spell_places(prover.graph)
        self.text.count = 0
        with nogil:
            for board in range(count):
                if walled:
                    board_walls = &walls[board * area]
                prover.depth = depths[board]
                self.board, self.number = board, first_number + board
                id_end = <const char *>memchr(self.game_id, c"\n", ids_end - self.game_id)
                self.id_length = id_end - self.game_id
                prover.prove(&cells[board * length], board_walls)
                rows[3 * board] = self._write_steps()
                rows[3 * board + 1], rows[3 * board + 2] = self.step_number, self.text.count
                self.game_id += self.id_length + 1
                if prover.outcome != SOLVED:
                    with gil:
                        unsolved(board)
        self.prover = self.words = None
        return self.text.data[:self.text.count] if self.text.count else b"", summary

    cdef int _spell_places(self, Graph graph) except -1:
        cdef int cell
        cdef Point at
        cdef Spelling *spelt
        self.places.count = 0
        self.spellings = <Spelling *>extended(&self.places, graph.area, sizeof(Spelling))
        self.graph = graph
        for cell in range(graph.area):
            at, spelt = graph.place(cell), &self.spellings[cell]
            spelt.name_length = sprintf(spelt.name, "r%dc%d", at.y + 1, at.x + 1)
            spelt.pair_length = sprintf(spelt.pair, "[%d, %d]", at.x, at.y)
        return 0

    cdef int _write_steps(self) except -1 nogil:
        """Gives the kinds of step that the proof has, a bit each."""
        cdef const Step *steps = self.prover.facts.steps
        cdef int32_t index, count = 0
        cdef int kinds = 0
        for index in range(self.prover.facts.count):
            count += steps[index].needed
        self.step_number, self.step_digits = 0, digits_of(count)
        for index in range(self.prover.facts.count):
            if steps[index].needed:
                kinds |= 1 << steps[index].kind
                self.step_number += 1
                self._write_step(&steps[index])
        return kinds

    cdef int _write_step(self, const Step *step) except -1 nogil:
        cdef uint64_t key = self._key(step)
        cdef Py_ssize_t slot = mixed(key) % SLOTS
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) % SLOTS
        if step.kind == WHAT_IF:
            return self._write_what_if(step)
        if not self.keys[slot]:
            slot = self._learn(slot, key)
        cdef const char *first = self.templates.data
        return self._fill(step, first + self.spans[2 * slot], first + self.spans[2 * slot + 1])

    cdef int _write_what_if(self, const Step *step) except -1 with gil:
        """Its chain names tiles all over the board, so no other step reads like it."""
        cdef bytes line = self.words(self.board, self.step_number - 1)
        return self._fill(step, line, <const char *>line + len(line))

    cdef Py_ssize_t _learn(self, Py_ssize_t slot, uint64_t key) except -1 with gil:
        cdef bytes line = self.words(self.board, self.step_number - 1)
        if 2 * self.used > SLOTS:
            self.keys[:] = 0
            self.used, self.templates.count, slot = 0, 0, mixed(key) % SLOTS
        self.keys[slot], self.spans[2 * slot] = key, self.templates.count
        memcpy(extended(&self.templates, len(line), 1), <const char *>line, len(line))
        self.spans[2 * slot + 1] = self.templates.count
        self.used += 1
        return slot

    cdef uint64_t _key(self, const Step *step) noexcept nogil:
        """All that a step's words depend on. Never 0."""
        cdef int way, cell = step.tile, holes = 0
        cdef int border = step.gaps & self.graph.border[cell]
        cdef int walls = step.gaps & self.prover.blocked[cell] & ~border
        for way in range(self.graph.ways):
            holes |= (not self.prover.tiles[self.graph.beside(cell, way)]) << way
        holes &= step.gaps & ~(border | walls)
        cdef uint64_t key = 1 << 10 | self.prover.facts.tiles[cell].piece << 4
        key |= step.kind << 1 | step.recalls
        key = (key << 8 | step.options) << 8 | step.barred
        key = (key << 8 | step.cables) << 8 | step.gaps
        return (key << 8 | (border | holes)) << 8 | (walls | holes)

    cdef int _fill(self, const Step *step, const char *start, const char *end) except -1 nogil:
        cdef const char *sign
        cdef char letter
        while True:
            sign = <const char *>memchr(start, c"$", end - start)
            self._put(start, (end if sign == NULL else sign) - start)
            if sign == NULL:
                return 0
            letter, start = sign[1], sign + 2
            if letter == c"i":
                self._put(self.game_id, self.id_length)
            elif letter == c"b":
                self._put_number(self.number, 0)
            elif letter in b"nN":
                self._put_number(self.step_number, self.step_digits * (letter == c"N"))
            elif letter == c"p":
                self._put_pair(step.tile)
            elif letter == c"r":
                self._put_grounds(step)
            elif letter == c"t":
                self._put_name(step.tile)
            else:
                self._put_name(self.graph.beside(step.tile, (letter - c"0") % self.graph.ways))

    cdef int _put_grounds(self, const Step *step) except -1 nogil:
        cdef const Ground *grounds = <const Ground *>self.prover.grounds.cited.data
        cdef int32_t *cells
        cdef int32_t place
        self.cited.count = 0
        for place in range(step.first_ground, step.end_ground):
            if grounds[place].tile != step.tile:
                (<int32_t *>appended(&self.cited, 4))[0] = grounds[place].tile
        cells = <int32_t *>self.cited.data
        if self.cited.count > FEW:
            qsort(cells, self.cited.count, 4, ascending)
        for place in range(1, <int32_t>self.cited.count):
            while place and cells[place - 1] > cells[place]:
                cells[place - 1], cells[place] = cells[place], cells[place - 1]
                place -= 1
        self._put("[", 1)
        for place in range(<int32_t>self.cited.count):
            if not place or cells[place] != cells[place - 1]:
                self._put(", ", 2 if place else 0)
                self._put_pair(cells[place])
        return self._put("]", 1)

    cdef inline int _put_pair(self, int32_t cell) except -1 nogil:
        return self._put_short(self.spellings[cell].pair, self.spellings[cell].pair_length)

    cdef inline int _put_name(self, int32_t cell) except -1 nogil:
        return self._put_short(self.spellings[cell].name, self.spellings[cell].name_length)

    cdef inline int _put_short(self, const char *start, int length) except -1 nogil:
        """A copy of a fixed length is one instruction."""
        memcpy(extended(&self.text, 16, 1), start, 16)
        self.text.count -= 16 - length
        return 0

    cdef inline int _put_number(self, size_t number, int width) except -1 nogil:
        cdef int place, digits = digits_of(number), length = max(digits, width)
        cdef char *out = <char *>extended(&self.text, length, 1)
        for place in range(length):
            out[length - 1 - place] = c"0" + number % 10 if place < digits else c" "
            number //= 10
        return 0

    cdef inline int _put(self, const char *start, Py_ssize_t length) except -1 nogil:
        memcpy(extended(&self.text, length, 1), start, length)
        return 0


cdef inline int digits_of(size_t number) noexcept nogil:
    cdef int digits = 1
    while number >= 10:
        number //= 10
        digits += 1
    return digits
