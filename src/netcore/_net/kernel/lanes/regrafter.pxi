# The generator for any tiling, shape, holes, walls and grade.

cimport cython
from libc.math cimport ceil, ldexp
from libc.stdint cimport uint64_t

from netcore._net.kernel.grades cimport EASY, HARD, MEDIUM
from netcore._net.kernel.lanes.ambiguity cimport look_ambiguous
from netcore._net.kernel.lanes.grow cimport (
    SHARE_BITS,
    build_walls,
    grow,
    make_holes,
    plant,
    unblock,
)
from netcore._net.kernel.lanes.mend cimport mark_open_cells, rank_cells, regraft
from netcore._net.kernel.lanes.prove cimport (
    BAND,
    bar_loops,
    begin_proof,
    may_hide_a_loop,
    settle,
    sweep_so_often,
    unfinished,
    wake_open_cells,
)
from netcore._net.kernel.lanes.records cimport put_unsolved_part
from netcore._net.kernel.lanes.word cimport (
    Random,
    any_lane,
    by_chance,
    count_bits,
    get_strand,
    lanes,
    no_lanes,
)
from netcore._net.kernel.topology cimport Graph

cdef enum:
    MOST_ROUNDS = 60
    REGRAFT_SWEEPS = 2  # in a round
    FULL_SWEEPS = 6  # over every square, before only those that are due
    LOOP_SWEEPS = 2  # the few loops that need more are left to the general solver


@cython.final
cdef class Regrafter(Generator):
    """Grows each tree once, and then moves single cables until its grade is one that is wanted.

    `shape` has a byte a cell, 0 for a hole, and hangs together. `holes` more fall at random.
    `daring` lanes in 64 may come out hard. A strand is mended until it has `enough` boards.
    """

    cdef int holes
    cdef uint64_t wall_share
    cdef int daring
    cdef int enough

    def __init__(
        self, Graph graph not None, int wanted, bytes shape, int holes, double wall_density,
        int daring, int enough, watch,
    ):
        super().__init__(graph, wanted, shape, wall_density > 0, watch)
        if not 0 <= holes <= self.grid.count - 2 or (self.walled and graph.wide):
            raise ValueError("holes must leave two tiles, and only squares have walls")
        self.holes, self.daring, self.enough = holes, daring, enough
        self.wall_share = <uint64_t>ceil(ldexp(wall_density, SHARE_BITS))

    def whole_trees(self):
        """How many of a strand's trees reach every cell, by a sample that is always the same."""
        self.key = self.first_strand = 0
        cdef lanes whole = self._grow_trees()
        return count_bits(get_strand(&whole, 0))

    cdef int _prove_trees(self) except -1 nogil:
        cdef int round
        cdef Random random = self._random(FOR_DARING)
        cdef lanes daring = by_chance(&random, self.daring)
        cdef lanes waiting = self._grow_trees()
        cdef lanes done
        for round in range(MOST_ROUNDS):
            self._poll()
            self._grade(waiting, daring)
            done = self._as_wanted() if self.wanted == 1 << HARD else self._proved()
            waiting &= ~done & strands_short_of(done, self.enough)
            if not any_lane(waiting):
                break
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

    cdef int _grade(self, lanes boards, lanes daring) except -1 nogil:
        """By the rules of the hardest grade that is wanted. An easy board may pass for medium."""
        cdef int _sweep
        cdef int rules = EASY if self.hardest == EASY else MEDIUM
        begin_proof(&self.grid, boards)
        if rules == MEDIUM and self.grid.square and self.grid.count <= 2 * BAND:
            sweep_so_often(&self.grid, MEDIUM, FULL_SWEEPS)
        self._settle(rules, no_lanes())
        for _sweep in range(LOOP_SWEEPS if rules == MEDIUM else 0):
            bar_loops(&self.grid)
            self._settle(MEDIUM, no_lanes())
        cdef lanes stuck = unfinished(&self.grid)
        self.graded[rules] |= boards & ~stuck
        if self.hardest == HARD and any_lane(stuck & daring):
            self._try_what_ifs(stuck & daring)
        return 0

    cdef int _try_what_ifs(self, lanes boards) except -1 nogil:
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
        boards = finished & unsure | first_lanes(boards, self.solver_boards)
        if any_lane(boards):
            self._hand_over(boards, no_lanes())
        return 0

    cdef void _find_easy(self) noexcept nogil:
        cdef lanes boards = self.graded[MEDIUM]
        begin_proof(&self.grid, boards)
        self._settle(EASY, no_lanes())
        self.graded[MEDIUM] = unfinished(&self.grid)
        self.graded[EASY] = boards & ~self.graded[MEDIUM]

    cdef void _settle(self, int rules, lanes daring) noexcept nogil:
        settle(&self.grid, rules, daring)  # which is long, and so is inlined only here

    cdef void _mend(self, lanes boards, Random random) noexcept nogil:
        """Change a stuck board where it is stuck, and one that is too easy all over."""
        cdef int sweep
        cdef lanes too_easy = boards & self.graded[MEDIUM]
        self.graded[MEDIUM] &= ~boards
        # The side rule stops along a front, and what lies beyond that may be sound.
        mark_open_cells(&self.grid, boards, self.hardest == EASY)
        for sweep in range(REGRAFT_SWEEPS):
            regraft(&self.grid, &random, no_lanes() if sweep else too_easy)
