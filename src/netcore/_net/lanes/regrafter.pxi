# The generator for any tiling, shape, holes, walls and grade.

cimport cython
from libc.math cimport ceil, ldexp
from libc.stdint cimport uint64_t

from netcore._net.model.grades cimport EASY, HARD, MEDIUM
from netcore._net.lanes.ambiguity cimport look_ambiguous
from netcore._net.lanes.grow cimport (
    SHARE_BITS,
    build_walls,
    grow,
    make_holes,
    plant,
    unblock,
)
from netcore._net.lanes.mend cimport mark_open_cells, rank_cells, regraft
from netcore._net.lanes.prove cimport (
    LOOP_GAP,
    bar_loops,
    begin_proof,
    leave_out,
    may_hide_a_loop,
    settle,
    sweep_so_often,
    unfinished,
    wake_open_cells,
)
from netcore._net.lanes.records cimport put_unsolved_part
from netcore._net.lanes.word cimport (
    STRANDS,
    Random,
    any_lane,
    count_bits,
    get_strand,
    lanes,
    no_lanes,
    some_lanes,
)
from netcore._net.model.neighbours cimport Graph

cdef enum:
    MOST_ROUNDS = 60
    CACHED_COUNT = 4096  # beyond it, each sweep waits for memory, and a round saved is worth more
    FULL_SWEEPS = 6  # over every square, before only those that are due; twice as many if not small
    LOOP_SWEEPS = 2  # the few loops that need more are left to the general solver
    SHORT_LOOP_GAP = 8
    HARD_SOLVER_BOARDS = 8  # of a strand in a round, when no other grade is wanted


@cython.final
cdef class Regrafter(Generator):
    """Grows each tree once, and then moves single cables until it can be proved.

    `shape` has a byte a cell, 0 for a hole, and hangs together. `holes` more fall at random.
    A proof of squares may be cut short after some `sweeps`; with 0 it goes on until the rules stop.
    `hard_share` lanes in 64 may come out hard. A strand is mended until `enough` boards are proved.
    """

    cdef int holes
    cdef uint64_t wall_share
    cdef int sweeps
    cdef int hard_share
    cdef int enough

    def __init__(
        self, Graph graph not None, int wanted, bytes shape, int holes, double wall_density,
        int sweeps, int hard_share, int enough, watch,
    ):
        super().__init__(graph, wanted, shape, wall_density > 0, watch)
        if not 0 <= holes <= self.grid.count - 2 or (self.walled and graph.wide):
            raise ValueError("holes must leave two tiles, and only squares have walls")
        if sweeps and (graph.wide or self.hardest == EASY):
            raise ValueError("a short proof is of squares, by all the direct rules")
        self.holes, self.sweeps = holes, sweeps
        self.hard_share, self.enough = hard_share, enough
        self.wall_share = <uint64_t>ceil(ldexp(wall_density, SHARE_BITS))

    def whole_trees(self):
        """How many of a strand's trees reach every cell, by a sample that is always the same."""
        self.key = self.first_strand = 0
        cdef lanes whole = self._grow_trees()
        return count_bits(get_strand(&whole, 0))

    cdef int _prove_trees(self) except -1 nogil:
        cdef int round, strand
        cdef Random random = self._random(FOR_WHAT_IFS)
        cdef lanes may_be_hard = some_lanes(&random, self.hard_share)
        cdef lanes waiting = self._grow_trees()
        for round in range(MOST_ROUNDS):
            self._poll()
            if self.sweeps:
                self._grade_shortly(waiting, may_be_hard)
            else:
                self._grade_fully(waiting, may_be_hard, self._solver_boards_in(round))
            waiting &= ~self._proved() & strands_short_of(self._proved(), self.enough)
            if not any_lane(waiting):
                break
            for strand in range(STRANDS):
                self.extra_rounds[strand] += get_strand(&waiting, strand) != 0
            if not round:
                mark_open_cells(&self.grid, no_lanes(), False)
                rank_cells(&self.grid)
            self._mend(waiting, self._random(FOR_ROUND + 1 + round))
        if self.hardest != EASY and self.wanted != 1 << HARD:
            self._find_easy()
        return 0

    cdef lanes _grow_trees(self) noexcept nogil:
        """Gives the lanes in which no cell was shut out by full tiles."""
        plant(&self.grid, self._cohort_key(FOR_ORDER))
        cdef lanes whole = grow(&self.grid, self._random(FOR_ROUND), 8 + 2 * self.grid.radius)
        unblock(&self.grid)
        if self.holes:
            make_holes(&self.grid, self._random(FOR_HOLES), whole, self.holes)
        if self.walled:
            build_walls(&self.grid, self._cohort_key(FOR_WALLS), self.wall_share)
        return whole

    cdef inline int _solver_boards_in(self, int round) noexcept nogil:
        """Of a strand. On a small grid they would take longer than all the rest of a round."""
        if self.wanted == 1 << HARD:
            return HARD_SOLVER_BOARDS
        return 0 if round and self.small else self.solver_boards

    cdef int _grade_shortly(self, lanes boards, lanes may_be_hard) except -1 nogil:
        """By a fixed number of sweeps. A place that they do not reach is mended like a stuck one.

        The last lanes of a full proof take many times as long as most. But only the general solver
        can tell here that a board is hard.
        """
        begin_proof(&self.grid, boards)
        sweep_so_often(&self.grid, MEDIUM, self.sweeps, SHORT_LOOP_GAP)
        cdef lanes stuck = unfinished(&self.grid)
        self.graded[MEDIUM] |= boards & ~stuck
        boards = stuck & may_be_hard if self.hardest == HARD else no_lanes()
        if any_lane(boards):
            boards = self._sweep_on(boards & ~look_ambiguous(&self.grid), self.enough)
        if any_lane(boards):
            put_unsolved_part(&self.records, &self.grid)
            self._hand_over(boards, no_lanes())
        return 0

    cdef int _grade_fully(self, lanes boards, lanes may_be_hard, int solver_boards) except -1 nogil:
        """By the rules of the hardest grade that is wanted. An easy board may pass for medium."""
        cdef int _sweep
        cdef int rules = EASY if self.hardest == EASY else MEDIUM
        begin_proof(&self.grid, boards)
        if rules == MEDIUM and self.grid.square:
            sweep_so_often(&self.grid, MEDIUM, FULL_SWEEPS * (1 if self.small else 2), LOOP_GAP)
        self._settle(rules, no_lanes())
        for _sweep in range(LOOP_SWEEPS if rules == MEDIUM else 0):
            bar_loops(&self.grid)
            self._settle(MEDIUM, no_lanes())
        cdef lanes stuck = unfinished(&self.grid)
        self.graded[rules] |= boards & ~stuck
        if self.hardest == HARD and any_lane(stuck & may_be_hard):
            self._try_what_ifs(stuck & may_be_hard, solver_boards)
        return 0

    cdef int _try_what_ifs(self, lanes boards, int solver_boards) except -1 nogil:
        """The commonest in lanes, and any with the general solver for a few of the boards left.

        That also has the last word where a loop that the lanes miss might have done as well.
        """
        cdef lanes unsure = may_hide_a_loop(&self.grid, False)
        put_unsolved_part(&self.records, &self.grid)
        wake_open_cells(&self.grid, boards)
        self._settle(HARD, boards)
        cdef lanes finished = boards & ~unfinished(&self.grid)
        self.graded[HARD] |= finished & ~unsure
        boards &= ~finished
        if self.grid.square:
            boards &= ~look_ambiguous(&self.grid)
        boards = finished & unsure | first_lanes(boards, solver_boards)
        if any_lane(boards):
            self._hand_over(boards, no_lanes())
        return 0

    cdef void _find_easy(self) noexcept nogil:
        cdef lanes boards = self.graded[MEDIUM]
        begin_proof(&self.grid, boards)
        if self.grid.square:  # with a second way to match every side, the side rule must stop
            boards &= ~look_ambiguous(&self.grid)
            leave_out(&self.grid, ~boards)
        if any_lane(boards):
            self._settle(EASY, no_lanes())
            self.graded[EASY] = boards & ~unfinished(&self.grid)
            self.graded[MEDIUM] &= ~self.graded[EASY]

    cdef void _settle(self, int rules, lanes what_if_lanes) noexcept nogil:
        settle(&self.grid, rules, what_if_lanes)  # which is long, and so is inlined only here

    cdef void _mend(self, lanes boards, Random random) noexcept nogil:
        cdef int _sweep
        # The side rule stops along a front, and what lies beyond that may be sound.
        mark_open_cells(&self.grid, boards, self.hardest == EASY)
        for _sweep in range(2 if self.small else 4 if self.grid.count <= CACHED_COUNT else 6):
            regraft(&self.grid, &random, 2 if self.small else 3)
