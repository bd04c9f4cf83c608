"""The general solver: the direct rules, then what-ifs, then a complete search."""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from netcore._shared.buffers cimport int32_zeros, uint16_zeros
from netcore._shared.deadline cimport Deadline, has_passed, restart
from netcore._net.solve.direct cimport Checkpoint, DirectRules
from netcore._net.model.grades cimport (
    AMBIGUOUS,
    EASY,
    GUESS,
    HARD,
    IMPOSSIBLE,
    MEDIUM,
    UNKNOWN,
    has_one_solution,
    is_proven,
)
from netcore._net.model.neighbours cimport Graph, Options, certain_cables, several

cdef enum:
    WORK_BETWEEN_POLLS = 1 << 16
    NO_PAR = -1
    FOUND = AMBIGUOUS  # the search stands at a solution, which may not be the only one
    STUCK = GUESS  # deduction does not finish the board; the search will say why

cdef enum:  # what comes of a what-if
    FAILS = 0
    FITS = 1  # every tile that it touches is settled
    TELLS_NOTHING = 2

# One level of the search's stack.
cdef enum:
    PLACE = 0  # in `open_cells`
    UNTRIED = 1
    CHANGES = 2
    MERGES = 3
    LEVEL_SIZE = 4


@cython.final
cdef class Solver:
    """For boards of one size, with the rules of the grades up to `hardest`.

    `watch` is called every millisecond of long work, and may raise.
    """

    def __init__(self, Graph graph not None, double timeout, watch=None, hardest=HARD):
        self.graph = graph
        self.rules = DirectRules(graph)
        self.tiles = bytearray(graph.area)
        self.blocked = bytearray(graph.area)
        self.found = bytearray(graph.area)
        self.harmless = uint16_zeros(graph.area)
        self.choices = int32_zeros(LEVEL_SIZE * (graph.area + 1))
        self.hardest = hardest
        self.deadline = Deadline(timeout, WORK_BETWEEN_POLLS, 0, 0)
        self.watch = watch

    def judge_unknown(
        self, uint8_t[::1] cells, const uint8_t[::1] walls, int32_t[::1] par, uint8_t[::1] grades
    ):
        """Fill in solution, par and grade of each board whose grade is UNKNOWN."""
        cdef Py_ssize_t board
        cdef Py_ssize_t area = self.graph.area, length = area << self.graph.wide
        cdef bint walled = walls is not None
        with nogil:
            for board in range(grades.shape[0]):
                if grades[board] == UNKNOWN:
                    grades[board] = self.judge(
                        &cells[board * length],
                        &walls[board * area] if walled else NULL,
                        &par[board],
                    )

    def further_solutions(self):
        """An ambiguous board's solutions after its first, and None if one takes too long."""
        cdef int outcome = FOUND
        while outcome == FOUND:
            self._note_solution()
            yield bytes(self.found)
            restart(&self.deadline, self.rules.work)
            with nogil:
                outcome = self._next_solution(False)
        if outcome == UNKNOWN:
            yield None

    cdef int judge(self, uint8_t *cells, const uint8_t *walls, int32_t *par) except -1 nogil:
        """The grade. The solution goes into the high halves of `cells`."""
        cdef int grade = IMPOSSIBLE
        self.graph.unpack(cells, &self.tiles[0], False)
        self.graph.wall_off(&self.blocked[0], walls)
        if self.rules.start(&self.tiles[0], &self.blocked[0], False):
            grade = self._deduce(NULL)
        if is_proven(grade):
            self._note_solution()
        elif grade == STUCK:
            grade = self._search()
        if has_one_solution(grade) or (self.any_will_do and grade == AMBIGUOUS):
            par[0] = self.graph.pack(cells, &self.tiles[0], &self.found[0])
        else:
            memset(&self.blocked[0], 0, self.graph.area)
            self.graph.pack(cells, &self.tiles[0], &self.blocked[0])
            par[0] = NO_PAR
        return grade

    cdef int take_over(self, const uint8_t *solution, const uint8_t *known) except -1 nogil:
        """Go on from what a generator has proved. Gives no proven grade if the rules get stuck.

        It gives up on a board that looks ambiguous, so it may miss a hard one.
        """
        self.rules.start(solution, known, True)
        return self._deduce(solution)

    cdef int _deduce(self, const uint8_t *solution) except -1 nogil:
        """Climb the rules up to those of the hardest grade. A known `solution` only saves time."""
        cdef int grade = MEDIUM
        restart(&self.deadline, self.rules.work)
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
        if self.hardest != HARD:
            return STUCK if self.rules.drop_settled() else MEDIUM
        self.promising = False
        while (grade == MEDIUM or grade == HARD) and self.rules.drop_settled():
            grade = self._what_if_round(solution)
        return grade

    cdef inline bint _fails_soon(self, int cell, Options position) noexcept nogil:
        """Whether a what-if fails within two waves, the second of which bars no side.

        Such a one fails as soon in any later state, which is not so if that wave may bar sides. So
        if these finish a board, in any order, then the ladder never needs a deeper one.
        """
        cdef Checkpoint before = self.rules.checkpoint()
        self.rules.narrow(cell, position)
        cdef bint possible = self.rules.wave() and self.rules.last_wave()
        self.rules.undo(before)
        return not possible

    cdef int _what_if_round(self, const uint8_t *solution) except -1 nogil:
        """Try each position of each unsettled tile. HARD if that ruled one out, STUCK if not."""
        cdef int index, cell, result
        cdef int outcome = STUCK
        cdef Options untried, position
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            self.harmless[cell] = 0
            if solution != NULL:
                self.harmless[cell] = self.graph.pieces.alone[self.graph.kind[cell]][solution[cell]]
        for index in range(self.rules.open_count):
            cell = self.rules.open_cells[index]
            while several(self.rules.options[cell]):
                untried = self.rules.options[cell] & ~self.harmless[cell]
                if not untried:
                    break
                position = untried & -untried
                if self.shallow and self.promising:
                    result = FAILS  # or else it is of no use, and need not be followed to its end
                else:
                    result = self._suppose(cell, position)
                    self.promising |= result == FAILS
                if result == FITS and solution != NULL:  # nearly always a second solution
                    return AMBIGUOUS
                if result == FAILS and self.shallow and not self._fails_soon(cell, position):
                    self.harmless[cell] |= position
                elif result == FAILS:
                    outcome = HARD
                    self.rules.narrow(cell, ~position)
                    if not self.rules.propagate():
                        return IMPOSSIBLE
                if self._out_of_time():
                    return UNKNOWN
        return outcome

    cdef inline int _suppose(self, int cell, Options position) noexcept nogil:
        cdef int index, result = FAILS
        cdef Checkpoint before = self.rules.checkpoint()
        self.rules.narrow(cell, position)
        if self.rules.propagate():
            result = FITS
            # Supposing a position that this one forced would show no more than this one did.
            for index in range(before.changes, self.rules.changes):
                cell = self.rules.trail[index].cell
                position = self.rules.options[cell]
                if several(position):
                    result = TELLS_NOTHING
                else:
                    self.harmless[cell] |= position
        self.rules.undo(before)
        return result

    cdef int _search(self) except -1 nogil:
        """The grade, from a search that ends when a second solution turns up."""
        self.top = -LEVEL_SIZE
        cdef int outcome = self._next_solution(True)
        if outcome != FOUND:
            return outcome
        self._note_solution()
        outcome = self._next_solution(False)
        return GUESS if outcome == IMPOSSIBLE else outcome

    cdef int _next_solution(self, bint possible) except -1 nogil:
        """Depth first. To go on past a solution, call it with `possible` false."""
        cdef int place = 0, top = self.top
        cdef Options position
        cdef Checkpoint level
        while not self._out_of_time():
            while possible and place < self.rules.open_count:
                if several(self.rules.options[self.rules.open_cells[place]]):
                    break
                place += 1
            if possible and place == self.rules.open_count:
                self.top = top
                return FOUND
            if possible:
                top += LEVEL_SIZE
                level = self.rules.checkpoint()
                self.choices[top + PLACE] = place
                self.choices[top + UNTRIED] = self.rules.options[self.rules.open_cells[place]]
                self.choices[top + CHANGES] = level.changes
                self.choices[top + MERGES] = level.merges
            while top >= 0 and not self.choices[top + UNTRIED]:
                top -= LEVEL_SIZE
            if top < 0:
                return IMPOSSIBLE
            self.rules.undo(Checkpoint(self.choices[top + CHANGES], self.choices[top + MERGES]))
            place = self.choices[top + PLACE]
            position = self.choices[top + UNTRIED] & -self.choices[top + UNTRIED]
            self.choices[top + UNTRIED] ^= position
            self.rules.narrow(self.rules.open_cells[place], position)
            possible = self.rules.propagate()
        return UNKNOWN

    cdef void _note_solution(self) noexcept nogil:
        cdef int cell
        for cell in range(self.rules.area):
            self.found[cell] = certain_cables(self.rules.agreed(cell))

    cdef inline bint _out_of_time(self) except -1 nogil:
        return has_passed(&self.deadline, self.rules.work, self.watch)
