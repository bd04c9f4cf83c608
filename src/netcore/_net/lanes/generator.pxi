# The generator: it grows a tree in each lane, and moves single cables until the tree is proved.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.math cimport ceil, ldexp
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from netcore._net.model.grades cimport EASY, HARD, MEDIUM, hardest_of
from netcore._net.lanes.ambiguity cimport look_ambiguous, surely_ambiguous
from netcore._net.lanes.grid cimport Grid, allocate, lay_out
from netcore._net.lanes.grow cimport (
    SHARE_BITS,
    Growth,
    build_walls,
    grow,
    make_holes,
    plant,
    whole_trees,
)
from netcore._net.lanes.mend cimport mark_open_cells, rank_cells, regraft
from netcore._net.lanes.prove cimport (
    LOOP_GAP,
    bar_loops,
    begin_proof,
    leave_out,
    may_hide_a_loop,
    settle_bands,
    sweep_so_often,
    unfinished,
    wake_open_cells,
)
from netcore._net.lanes.records cimport (
    SLACK,
    Records,
    make_records,
    put_turned_tiles,
    put_unsolved_part,
    put_verdicts,
    put_walls,
    read_bytes,
    read_verdict,
    transpose,
)
from netcore._net.lanes.word cimport (
    STRANDS,
    Counter,
    Random,
    any_lane,
    count_bits,
    get_strand,
    lanes,
    lowest_bit,
    no_lanes,
    other_than,
    seeded_random,
    set_strand,
    some_lanes,
)
from netcore._shared.random cimport branch
from netcore._net.solve.solver cimport Solver
from netcore._net.model.neighbours cimport Graph

cdef enum:
    COHORT = 4  # strands that share a shuffled order: as many as the widest word has
    SMALL_COUNT = 150  # of cells
    LAST_SWEEPS = 3
    CELLS_BETWEEN_POLLS = 1 << 16
    MOST_ROUNDS = 60
    CACHED_COUNT = 4096  # beyond it, each sweep waits for memory, and a round saved is worth more
    FULL_SWEEPS = 6  # over every square, before only those that are due; twice as many if not small
    LOOP_SWEEPS = 2  # the few loops that need more are left to the general solver
    LONG_LOOP_GAP = 8

# What each random stream is for. A round adds its number to FOR_ROUND.
cdef enum:
    FOR_HOLES = -3
    FOR_WALLS = -2
    FOR_WHAT_IFS = -1
    FOR_ORDER = 0
    FOR_TURNS = 1
    FOR_GROWTH = 2
    FOR_ROUND = 3


cdef struct Output:
    uint8_t *cells
    uint8_t *walls  # or NULL
    int32_t *par
    uint8_t *grades


@cython.final
cdef class Generator:
    """Makes the boards of a Request, as a Tuning says. `watch` may raise to stop it."""

    cdef Graph graph
    cdef Grid grid
    cdef Records records
    cdef list memory
    cdef bint small  # then a sweep for all lanes costs far less than the solver does for one
    cdef Solver solver
    cdef uint8_t *one_board  # for the solver: a lane's record, its solution and its known sides
    cdef object watch
    cdef int since_poll

    # From the request.
    cdef int wanted  # a bit for each grade that may be kept
    cdef int hardest
    cdef int holes
    cdef bint walled
    cdef uint64_t wall_share
    cdef int branching  # in lanes of 64

    # From the tuning, which describes them.
    cdef int passes, side_sweeps, group_sweeps, what_if_sweeps, hard_share, solver_share, enough

    # The word in hand.
    cdef uint64_t key
    cdef uint64_t first_strand
    cdef lanes *graded  # by grade
    cdef int extra_rounds[STRANDS]  # that each strand has taken, and which count against patience

    def __init__(self, request, tuning, watch):
        cdef const uint8_t *inside = NULL
        self.graph, self.watch = <Graph?>request.size.graph, watch
        if request.shape:
            if len(request.shape.cells) != self.graph.area:
                raise ValueError("a shape has a byte a cell")
            inside = <bytes?>request.shape.cells
        self.memory = lay_out(&self.grid, self.graph, inside)
        self.small = self.grid.count <= SMALL_COUNT
        self.wanted, self.hardest = request.grade_bits, hardest_of(request.grade_bits)
        self.holes, self.walled = request.hole_count, request.wall_count > 0
        self.wall_share = <uint64_t>ceil(ldexp(request.walls, SHARE_BITS))
        self.passes, self.branching = tuning.passes, tuning.branching
        self.side_sweeps, self.group_sweeps, self.what_if_sweeps = tuning.sweeps
        self.hard_share, self.solver_share = tuning.hard_share, tuning.solver_share
        self.enough = tuning.enough
        if not 0 <= self.holes <= self.grid.count - 2:
            raise ValueError("the holes must leave two tiles")
        if self.graph.wide and (self.walled or any(tuning.sweeps)):
            raise ValueError("only squares have walls, or a short proof")
        self.records = make_records(self.memory, &self.grid, self.walled)
        self.graded = <lanes *>allocate(self.memory, 3 * sizeof(lanes))
        if self.hardest == HARD:
            self.solver = Solver(self.graph, float("inf"), watch)
            self.solver.shallow = request.shallow
            self.one_board = <uint8_t *>allocate(self.memory, 4 * self.graph.area + SLACK)

    def whole_trees(self):
        """How many of a strand's trees reach every cell, by a sample that is always the same."""
        self.key = self.first_strand = 0
        cdef lanes whole = no_lanes()
        self._grow_trees(&whole)
        return count_bits(get_strand(&whole, 0))

    def make(self, uint64_t key, uint64_t block, Py_ssize_t count, int patience):
        """A block's first boards as (cells, walls, par, grades); None after `patience` rounds in
        a row that gave no board."""
        sizes = self.records.cell_bytes, self.grid.area * self.walled, 4, 1
        made = [PyByteArray_FromStringAndSize(NULL, count * size + SLACK) for size in sizes]
        cdef Output output = Output(made[0], made[1], <int32_t *><char *>made[2], made[3])
        cdef bint filled
        self.key = branch(key, block)
        with nogil:
            filled = self._fill(output, count, patience)
        for buffer in made:
            del buffer[-SLACK:]
        return tuple(made) if filled else None

    cdef bint _fill(self, Output output, Py_ssize_t count, int patience) except -1 nogil:
        cdef int strand
        cdef int barren = 0
        cdef uint64_t left
        cdef lanes kept
        self.first_strand = 0
        while count:
            self.graded[EASY] = self.graded[MEDIUM] = self.graded[HARD] = no_lanes()
            memset(self.extra_rounds, 0, sizeof(self.extra_rounds))
            self._prove_trees()
            kept = self._turn_tiles()
            for strand in range(STRANDS):
                left = get_strand(&kept, strand)
                barren = 0 if left else barren + 1 + self.extra_rounds[strand]
                if count and barren >= patience:
                    return False
                while left and count:
                    self._read_board(strand, lowest_bit(left), &output)
                    left &= left - 1
                    count -= 1
            self.first_strand += STRANDS
        return True

    cdef inline lanes _turn_tiles(self) noexcept nogil:
        """Make the records. Gives the lanes to keep, none of which starts solved."""
        cdef Counter par
        cdef lanes kept = self._as_wanted()
        if not any_lane(kept):
            return kept
        put_turned_tiles(&self.records, &self.grid, self._random(FOR_TURNS), &par)
        if self.walled:
            put_walls(&self.records, &self.grid)
        put_verdicts(&self.records, &par, self.graded[MEDIUM], self.graded[HARD])
        transpose(&self.records)
        return kept & other_than(&par, 0)

    cdef inline void _read_board(self, int strand, int lane, Output *output) noexcept nogil:
        cdef const lanes *planes = self.records.planes
        read_bytes(planes, strand, lane, output.cells, self.records.cell_bytes)
        output.cells += self.records.cell_bytes
        if self.walled:
            planes += 64 * self.records.walls_at
            read_bytes(planes, strand, lane, output.walls, self.grid.area)
            output.walls += self.grid.area
        read_verdict(&self.records, strand, lane, output.par, output.grades)
        output.par += 1
        output.grades += 1

    cdef int _prove_trees(self) except -1 nogil:
        """Grow a tree in each lane, and fill in `graded` for those that are proved."""
        cdef int round, strand
        cdef Random random = self._random(FOR_WHAT_IFS)
        cdef lanes may_be_hard = some_lanes(&random, self.hard_share)
        cdef lanes for_solver = some_lanes(&random, self.solver_share)
        cdef lanes waiting = no_lanes()
        self._grow_trees(&waiting)
        for round in range(MOST_ROUNDS):
            self._poll()
            if self.side_sweeps or self.group_sweeps:
                self._grade_shortly(waiting, may_be_hard, for_solver)
            else:
                self._grade_fully(waiting, may_be_hard, for_solver)
            waiting &= ~self._proved() & strands_short_of(self._proved(), self.enough)
            if not any_lane(waiting):
                break
            for strand in range(STRANDS):
                self.extra_rounds[strand] += get_strand(&waiting, strand) != 0
            if not round:
                mark_open_cells(&self.grid, no_lanes(), False)
                rank_cells(&self.grid)
            self._mend(waiting, self._random(FOR_ROUND + round))
            if self.small and self.wanted != 1 << HARD:  # it would cost more than all the rest
                for_solver = no_lanes()
        if not self.side_sweeps and self.hardest != EASY and self.wanted != 1 << HARD:
            self._find_easy()
        return 0

    cdef int _grow_trees(self, lanes *whole) except -1 nogil:
        """`whole` gets the lanes whose tree reached every cell in the passes allowed."""
        cdef Growth growth = plant(
            &self.grid, self._cohort_key(FOR_ORDER), self._random(FOR_GROWTH), self.branching
        )
        while growth.count and growth.passes < self.passes:
            self._poll()
            grow(&self.grid, &growth)
        whole[0] = whole_trees(&self.grid)
        if self.holes:
            make_holes(&self.grid, self._random(FOR_HOLES), whole[0], self.holes)
        if self.walled:
            build_walls(&self.grid, self._cohort_key(FOR_WALLS), self.wall_share)
        return 0

    cdef int _grade_shortly(
        self, lanes boards, lanes may_be_hard, lanes for_solver
    ) except -1 nogil:
        """By fixed numbers of sweeps. A place that they do not reach is mended like a stuck one.

        The last lanes of a full proof take many times as long as most. But a board may take a grade
        only if the rules of the one below have come to rest on it, or the general solver says so.
        """
        cdef lanes restless
        begin_proof(&self.grid, boards)
        if self.side_sweeps:
            restless = self._sweep(EASY, self.side_sweeps, &boards)
            boards &= ~restless
        if self.hardest == EASY:
            return 0
        restless = self._sweep(MEDIUM, self.group_sweeps, &boards)
        boards &= may_be_hard
        if self.hardest == MEDIUM or not any_lane(boards):
            return 0
        if self.what_if_sweeps:
            boards &= ~restless & ~may_hide_a_loop(&self.grid, True)
            self._sweep(HARD, self.what_if_sweeps, &boards)
        boards &= for_solver
        if any_lane(boards):
            boards &= ~look_ambiguous(&self.grid)
            self._sweep_on(&boards)
        if any_lane(boards):
            put_unsolved_part(&self.records, &self.grid)
            self._hand_over(boards, boards if self.what_if_sweeps else no_lanes())
        return 0

    cdef inline lanes _sweep(self, int rules, int sweeps, lanes *boards) noexcept nogil:
        """Move the `boards` that get finished to that grade. Gives the lanes still changing."""
        cdef int loop_gap = LOOP_GAP if self.small else LONG_LOOP_GAP
        cdef lanes restless = sweep_so_often(&self.grid, rules, sweeps, loop_gap)
        cdef lanes stuck = unfinished(&self.grid)
        self.graded[rules] |= boards[0] & ~stuck
        boards[0] &= stuck
        return restless

    cdef inline void _sweep_on(self, lanes *boards) noexcept nogil:
        """Finish those boards that lack only a few sweeps, so that the solver need not.

        Mending goes by where a proof stopped, so this waits until every strand has `enough`.
        """
        cdef bint last_round = not any_lane(strands_short_of(self._proved(), self.enough))
        if self.small and last_round and not self.what_if_sweeps and any_lane(boards[0]):
            sweep_so_often(&self.grid, MEDIUM, LAST_SWEEPS, 1)
            self.graded[MEDIUM] |= boards[0] & ~unfinished(&self.grid)
            boards[0] &= ~self.graded[MEDIUM]

    cdef int _grade_fully(self, lanes boards, lanes may_be_hard, lanes for_solver) except -1 nogil:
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
            self._try_what_ifs(stuck & may_be_hard, for_solver)
        return 0

    cdef int _try_what_ifs(self, lanes boards, lanes for_solver) except -1 nogil:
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
        boards = finished & unsure | boards & for_solver
        if any_lane(boards):
            self._hand_over(boards, no_lanes())
        return 0

    cdef int _find_easy(self) except -1 nogil:
        cdef lanes boards = self.graded[MEDIUM]
        begin_proof(&self.grid, boards)
        if self.grid.square:  # with a second way to match every side, the side rule must stop
            boards &= ~look_ambiguous(&self.grid)
            leave_out(&self.grid, ~boards)
        if any_lane(boards):
            self._settle(EASY, no_lanes())
            self.graded[EASY] = boards & ~unfinished(&self.grid)
            self.graded[MEDIUM] &= ~self.graded[EASY]
        return 0

    cdef int _settle(self, int rules, lanes what_if_lanes) except -1 nogil:
        """Go on until no cell is due."""
        cdef int turn = 0
        while settle_bands(&self.grid, turn, rules, what_if_lanes):
            self._poll()
            turn += 1
        return 0

    cdef void _mend(self, lanes boards, Random random) noexcept nogil:
        cdef int _sweep
        # The side rule stops along a front, and what lies beyond that may be sound.
        mark_open_cells(&self.grid, boards, self.hardest == EASY)
        for _sweep in range(2 if self.small else 4 if self.grid.count <= CACHED_COUNT else 6):
            regraft(&self.grid, &random, 2 if self.small else 3)

    cdef inline int _hand_over(self, lanes boards, lanes past_direct) except -1 nogil:
        """Have the general solver grade boards from the records of `put_unsolved_part`.

        In the lanes `past_direct`, the direct rules are known to have stopped; elsewhere, the side
        rule.
        """
        cdef int strand, grade
        cdef uint64_t left, lane
        if self.small and self.grid.square:
            boards &= ~surely_ambiguous(&self.grid, boards)
        if not any_lane(boards):
            return 0
        transpose(&self.records)
        for strand in range(STRANDS):
            left = get_strand(&boards, strand)
            while left:
                lane = left & -left
                left ^= lane
                grade = self._solve_lane(strand, lowest_bit(lane))
                if grade == EASY or grade == MEDIUM:
                    grade = HARD if get_strand(&past_direct, strand) & lane else MEDIUM
                if grade == MEDIUM or grade == HARD:
                    lane |= get_strand(&self.graded[grade], strand)
                    set_strand(&self.graded[grade], strand, lane)
        return 0

    cdef inline int _solve_lane(self, int strand, int lane) except -1 nogil:
        cdef uint8_t *solution = self.one_board + self.records.cell_bytes + SLACK
        cdef uint8_t *known = solution + self.grid.area
        read_bytes(self.records.planes, strand, lane, self.one_board, self.records.cell_bytes)
        self.graph.unpack(self.one_board, solution, False)
        self.graph.unpack(self.one_board, known, True)
        return self.solver.take_over(solution, known)

    cdef inline lanes _proved(self) noexcept nogil:
        return self.graded[EASY] | self.graded[MEDIUM] | self.graded[HARD]

    cdef inline lanes _as_wanted(self) noexcept nogil:
        cdef int grade
        cdef lanes found = no_lanes()
        for grade in range(3):
            if self.wanted >> grade & 1:
                found |= self.graded[grade]
        return found

    cdef inline Random _random(self, int purpose) noexcept nogil:
        return seeded_random(branch(self.key, purpose), self.first_strand)

    cdef inline uint64_t _cohort_key(self, int purpose) noexcept nogil:
        return branch(branch(self.key, purpose), self.first_strand // COHORT)

    cdef inline int _poll(self) except -1 nogil:
        self.since_poll += self.grid.count
        if self.since_poll > CELLS_BETWEEN_POLLS:
            self.since_poll = 0
            with gil:
                self.watch()
        return 0


cdef inline lanes strands_short_of(lanes boards, int enough) noexcept nogil:
    """Every lane of each strand that has fewer of these boards."""
    cdef int strand
    cdef uint64_t short_of
    cdef lanes short_ones = boards
    for strand in range(STRANDS):
        short_of = count_bits(get_strand(&boards, strand)) < enough
        set_strand(&short_ones, strand, -short_of)
    return short_ones
