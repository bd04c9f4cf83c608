# The generator for small plain squares, whose boards for a seed must never change.

cimport cython

from netcore._net.model.grades cimport EASY, HARD, MEDIUM
from netcore._net.lanes.ambiguity cimport look_ambiguous
from netcore._net.lanes.grow cimport grow, plant
from netcore._net.lanes.mend cimport prune
from netcore._net.lanes.prove cimport (
    LOOP_GAP,
    begin_proof,
    may_hide_a_loop,
    sweep_so_often,
    unfinished,
)
from netcore._net.lanes.records cimport put_unsolved_part
from netcore._net.lanes.word cimport all_lanes, any_lane, lanes, no_lanes
from netcore._net.model.neighbours cimport Graph

cdef enum:
    MOST_REGROWTHS = 12
    ENOUGH_PROVED = 26  # of a strand's 64 boards; past it, new boards are cheaper than mending


@cython.final
cdef class Regrower(Generator):
    """Most of these boards need no mending, and a fixed number of sweeps is enough for them."""

    cdef int growth_passes
    cdef int side_sweeps
    cdef int group_sweeps

    def __init__(self, Graph graph not None, int wanted, watch):
        if graph.wide:
            raise ValueError("only squares are regrown")
        super().__init__(graph, wanted, None, False, watch)
        # Measured: each is where all but a few lanes in a hundred have stopped changing.
        cdef int span = graph.width + graph.height
        self.growth_passes = 3 + span // 6
        self.side_sweeps = 1 if graph.wrap else min(2 + span * 2 // 5, 20)
        self.group_sweeps = 1 + span * 7 // 8 if graph.wrap else max(span * 5 // 8 - 3, 3)

    cdef int _prove_trees(self) except -1 nogil:
        """Regrow the stuck parts while most of a strand is stuck."""
        cdef int round
        cdef lanes waiting = all_lanes()
        plant(&self.grid, self._cohort_key(FOR_ORDER))
        for round in range(MOST_REGROWTHS):
            self._poll()
            if round:
                prune(&self.grid, waiting)
            self._grade(
                waiting & grow(&self.grid, self._random(FOR_ROUND + round), self.growth_passes)
            )
            waiting &= ~self._proved() & strands_short_of(self._proved(), ENOUGH_PROVED)
            if not any_lane(waiting):
                break
        return 0

    cdef int _grade(self, lanes boards) except -1 nogil:
        """Climb the rules as far as the hardest grade that is wanted.

        A board may take a grade only if the rules of the one below have come to a stop on it.
        """
        cdef lanes restless, stuck
        begin_proof(&self.grid, boards)
        restless = sweep_so_often(&self.grid, EASY, self.side_sweeps, LOOP_GAP)
        stuck = unfinished(&self.grid)
        self.graded[EASY] |= boards & ~stuck
        if self.hardest == EASY:
            return 0
        boards = stuck & ~restless
        restless = sweep_so_often(&self.grid, MEDIUM, self.group_sweeps, LOOP_GAP)
        stuck = unfinished(&self.grid)
        self.graded[MEDIUM] |= boards & ~stuck
        boards &= stuck
        if self.hardest == MEDIUM:
            return 0
        if self.grid.wrap:  # with no border to start from, few boards can do without a what-if
            boards &= ~restless & ~may_hide_a_loop(&self.grid, True)
            sweep_so_often(&self.grid, HARD, self.group_sweeps, LOOP_GAP)
            stuck = unfinished(&self.grid)
            self.graded[HARD] |= boards & ~stuck
        boards = first_lanes(boards & stuck & ~look_ambiguous(&self.grid), self.solver_boards)
        if not self.grid.wrap:
            boards = self._sweep_on(boards, ENOUGH_PROVED)
        if any_lane(boards):
            put_unsolved_part(&self.records, &self.grid)
            self._hand_over(boards, boards if self.grid.wrap else no_lanes())
        return 0
