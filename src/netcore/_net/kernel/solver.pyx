"""The general solver: the direct rules, then what-ifs, then a complete search."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t

from netcore._net.kernel.arrays cimport int32_zeros, uint16_zeros
from netcore._net.kernel.direct cimport DirectRules, Mark, Options, is_settled
from netcore._net.kernel.tiles cimport (
    ALL_SIDES,
    AMBIGUOUS,
    EAST,
    EASY,
    GUESS,
    HARD,
    IMPOSSIBLE,
    MEDIUM,
    NORTH,
    SOUTH,
    TO_EAST,
    TO_SOUTH,
    UNKNOWN,
    WEST,
    turns_between,
)

from time import monotonic

cdef enum:
    WORK_BETWEEN_POLLS = 1 << 16  # about a millisecond
    NO_PAR = -1
    STUCK = GUESS  # deduction does not finish the board; the search will say why

# One level of the search's stack.
cdef enum:
    PLACE = 0  # in `open_cells`
    UNTRIED = 1
    CHANGES = 2
    MERGES = 3
    LEVEL_SIZE = 4


@cython.final
cdef class Solver:
    """For boards of one shape, with the rules of the grades up to `hardest`.

    `watch` is called every millisecond of long work, and may raise.
    """

    def __init__(self, int width, int height, bint wrap, double timeout, watch=None, hardest=HARD):
        self.rules = DirectRules(width, height, wrap)
        self.blocked = bytearray(width * height)
        self.found = bytearray(width * height)
        self.harmless = uint16_zeros(width * height)
        self.choices = int32_zeros(LEVEL_SIZE * (width * height + 1))
        self.hardest = hardest
        self.timeout = timeout
        self.watch = watch

    def judge_unknown(
        self, uint8_t[::1] cells, const uint8_t[::1] walls, int32_t[::1] par, uint8_t[::1] grades
    ):
        """Fill in solution, par and grade of each board whose grade is UNKNOWN."""
        cdef Py_ssize_t board
        cdef Py_ssize_t area = self.rules.area
        cdef bint walled = walls is not None
        with nogil:
            for board in range(grades.shape[0]):
                if grades[board] == UNKNOWN:
                    grades[board] = self.judge(
                        &cells[board * area], &walls[board * area] if walled else NULL, &par[board]
                    )

    def first_solution(self):
        """Of the last board, unless that was impossible or unknown."""
        return bytes(self.found)

    cdef int judge(self, uint8_t *cells, const uint8_t *walls, int32_t *par) except -1 nogil:
        """The grade. The solution goes into the high four bits of `cells`."""
        cdef int cell, tile
        cdef int grade = IMPOSSIBLE
        self._block_sides(walls)
        if self.rules.start(cells, &self.blocked[0], 0):
            grade = self._deduce(NULL)
        if grade <= HARD:
            self._note_solution()
        elif grade == STUCK:
            grade = self._search()
        par[0] = 0 if grade <= GUESS else NO_PAR
        for cell in range(self.rules.area):
            tile = cells[cell] = cells[cell] & ALL_SIDES
            if grade <= GUESS:
                cells[cell] |= self.found[cell] << 4
                par[0] += turns_between(tile, self.found[cell])
        return grade

    cdef int take_over(self, const uint8_t *solution, const uint8_t *known) except -1 nogil:
        """Go on from what a generator has proved. Gives a grade above `hardest` if stuck."""
        self.rules.start(solution, known, ALL_SIDES)
        return self._deduce(solution)

    cdef void _block_sides(self, const uint8_t *walls) noexcept nogil:
        cdef int cell
        for cell in range(self.rules.area):
            self.blocked[cell] = self.rules.border[cell]
        if walls == NULL:
            return
        for cell in range(self.rules.area):
            if walls[cell] & EAST:
                self.blocked[cell] |= EAST
                self.blocked[self.rules.neighbour[4 * cell + TO_EAST]] |= WEST
            if walls[cell] & SOUTH:
                self.blocked[cell] |= SOUTH
                self.blocked[self.rules.neighbour[4 * cell + TO_SOUTH]] |= NORTH

    cdef int _deduce(self, const uint8_t *solution) except -1 nogil:
        """Climb the rules up to those of the hardest grade. A known `solution` only saves time."""
        cdef int grade
        self.deadline = 0
        self.next_poll = self.rules.work + WORK_BETWEEN_POLLS
        if not self.rules.match_sides():
            return IMPOSSIBLE
        if self.hardest == EASY:
            return EASY if self.rules.all_settled() else STUCK
        if not self.rules.form_groups():
            return IMPOSSIBLE
        if self.rules.open_count == 0:
            return EASY
        if not self.rules.propagate():
            return IMPOSSIBLE
        grade = MEDIUM
        while self._drop_settled():
            grade = self._what_if_round(solution) if self.hardest == HARD else STUCK
            if grade != HARD:
                break
        return grade

    cdef int _what_if_round(self, const uint8_t *solution) except -1 nogil:
        """Try each position of each unsettled tile. HARD if that ruled one out, STUCK if not."""
        cdef int index, cell
        cdef int outcome = STUCK
        cdef Options untried, position
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            self.harmless[cell] = 0 if solution == NULL else 1 << (solution[cell] & ALL_SIDES)
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            while not is_settled(self.rules.options[cell]):
                untried = self.rules.options[cell] & ~self.harmless[cell]
                if not untried:
                    break
                position = untried & -untried
                if not self._survives(cell, position):
                    outcome = HARD
                    self.rules.narrow(cell, ~position)
                    if not self.rules.propagate():
                        return IMPOSSIBLE
                if self._out_of_time():
                    return UNKNOWN
        return outcome

    cdef inline bint _survives(self, int cell, Options position) noexcept nogil:
        cdef int index
        cdef Mark before = self.rules.mark()
        self.rules.narrow(cell, position)
        cdef bint survives = self.rules.propagate()
        if survives:
            # Supposing a position that this one forced would show no more than this one did.
            for index in range(before.changes, self.rules.changes):
                position = self.rules.trail[index].after
                self.harmless[self.rules.trail[index].cell] |= position * is_settled(position)
        self.rules.undo(before)
        return survives

    cdef bint _drop_settled(self) noexcept nogil:
        """Shorten the list of open cells. False when none is left."""
        cdef int index, cell
        cdef int kept = 0
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[kept] = self.rules.open_cells[index]
            kept += not is_settled(self.rules.options[cell])
        self.rules.open_count = kept
        return kept > 0

    cdef int _search(self) except -1 nogil:
        """Depth first, until a second solution turns up or every choice has been tried."""
        cdef int place = 0, top = -LEVEL_SIZE, solutions = 0
        cdef bint possible = True
        cdef Options position
        cdef Mark mark
        while not self._out_of_time():
            while possible and place < self.rules.open_count:
                if not is_settled(self.rules.options[self.rules.open_cells[place]]):
                    break
                place += 1
            if possible and place == self.rules.open_count:
                if solutions:
                    return AMBIGUOUS
                solutions = 1
                self._note_solution()
            elif possible:
                top += LEVEL_SIZE
                mark = self.rules.mark()
                self.choices[top + PLACE] = place
                self.choices[top + UNTRIED] = self.rules.options[self.rules.open_cells[place]]
                self.choices[top + CHANGES], self.choices[top + MERGES] = mark.changes, mark.merges
            while top >= 0 and not self.choices[top + UNTRIED]:
                top -= LEVEL_SIZE
            if top < 0:
                return GUESS if solutions else IMPOSSIBLE
            mark.changes, mark.merges = self.choices[top + CHANGES], self.choices[top + MERGES]
            self.rules.undo(mark)
            place = self.choices[top + PLACE]
            position = self.choices[top + UNTRIED] & -self.choices[top + UNTRIED]
            self.choices[top + UNTRIED] ^= position
            self.rules.narrow(self.rules.open_cells[place], position)
            possible = self.rules.propagate()
        return UNKNOWN

    cdef void _note_solution(self) noexcept nogil:
        cdef int cell
        for cell in range(self.rules.area):
            self.found[cell] = self.rules.certain_cables(cell)

    cdef inline bint _out_of_time(self) except -1 nogil:
        if self.rules.work < self.next_poll:
            return False
        self.next_poll = self.rules.work + WORK_BETWEEN_POLLS
        with gil:
            PyErr_CheckSignals()
            if self.watch is not None:
                self.watch()
            # The limit runs from the first poll, so a quick board never reads the clock.
            if not self.deadline:
                self.deadline = monotonic() + self.timeout
            return monotonic() > self.deadline
