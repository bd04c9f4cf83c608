# What the two generators share: filling a block, the general solver, and turning the tiles.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from netcore._net.model.grades cimport EASY, HARD, MEDIUM, hardest_of
from netcore._net.lanes.ambiguity cimport surely_ambiguous
from netcore._net.lanes.grid cimport Grid, allocate, lay_out
from netcore._net.lanes.prove cimport sweep_so_often, unfinished
from netcore._net.lanes.records cimport (
    SLACK,
    Records,
    make_records,
    put_turned_tiles,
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
)
from netcore._shared.random cimport branch
from netcore._net.solve.solver cimport Solver
from netcore._net.model.neighbours cimport Graph

cdef enum:
    COHORT = 4  # strands that share a shuffled order: as many as the widest word has
    SOLVER_CELLS = 420  # a strand's allowance of stuck boards for the general solver, in a round
    SMALL_COUNT = 150  # of cells
    LAST_SWEEPS = 3
    CELLS_BETWEEN_POLLS = 1 << 14

# What each random stream is for. A round adds its number to FOR_ROUND.
cdef enum:
    FOR_HOLES = -3
    FOR_WALLS = -2
    FOR_WHAT_IFS = -1
    FOR_ORDER = 0
    FOR_TURNS = 1
    FOR_ROUND = 2


cdef struct Output:
    uint8_t *cells
    uint8_t *walls  # or NULL
    int32_t *par
    uint8_t *grades


cdef class Generator:
    """`wanted` has bit g set for each grade g that may be kept. `watch` may raise to stop work."""

    cdef Graph graph
    cdef Grid grid
    cdef Records records
    cdef list memory
    cdef int wanted
    cdef int hardest
    cdef bint walled
    cdef bint small  # then a sweep for all lanes costs far less than the solver does for one
    cdef Solver solver
    cdef int solver_boards
    cdef uint8_t *one_board  # for the solver: a lane's record, its solution and its known sides
    cdef object watch
    cdef int since_poll

    # The word in hand.
    cdef uint64_t key
    cdef uint64_t first_strand
    cdef lanes *graded  # by grade
    cdef int extra_rounds[STRANDS]  # that each strand has taken, and which count against patience

    def __init__(self, Graph graph not None, int wanted, bytes shape, bint walled, watch):
        cdef const uint8_t *inside = NULL
        if shape is not None:
            if len(shape) != graph.area:
                raise ValueError("a shape has a byte a cell")
            inside = shape
        self.graph, self.walled, self.watch = graph, walled, watch
        self.wanted, self.hardest = wanted, hardest_of(wanted)
        self.memory = lay_out(&self.grid, graph, inside)
        self.small = self.grid.count <= SMALL_COUNT
        self.records = make_records(self.memory, &self.grid, walled)
        self.graded = <lanes *>allocate(self.memory, 3 * sizeof(lanes))
        if self.hardest == HARD:
            self.solver = Solver(graph, float("inf"), watch)
            self.solver_boards = 1 if graph.wrap else max(SOLVER_CELLS // self.grid.count, 1)
            self.one_board = <uint8_t *>allocate(self.memory, 4 * graph.area + SLACK)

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

    cdef int _prove_trees(self) except -1 nogil:
        """Grow a tree in each lane, and fill in `graded` for those that are proved."""
        raise NotImplementedError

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

    cdef inline lanes _sweep_on(self, lanes boards, int enough) noexcept nogil:
        """Finish those squares that lack only a few sweeps, and give the others.

        Mending goes by where a proof stopped, so this waits until every strand has `enough`.
        """
        cdef bint last_round = not any_lane(strands_short_of(self._proved(), enough))
        if self.small and last_round and any_lane(boards):
            sweep_so_often(&self.grid, MEDIUM, LAST_SWEEPS, 1)
            self.graded[MEDIUM] |= boards & ~unfinished(&self.grid)
        return boards & ~self.graded[MEDIUM]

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


cdef inline lanes first_lanes(lanes boards, int most) noexcept nogil:
    """At most so many of each strand."""
    cdef int strand, _lane
    cdef uint64_t rest
    cdef lanes beyond = boards
    for strand in range(STRANDS):
        rest = get_strand(&boards, strand)
        for _lane in range(most):
            rest &= rest - 1
        set_strand(&beyond, strand, rest)
    return boards ^ beyond


cdef inline lanes strands_short_of(lanes boards, int enough) noexcept nogil:
    """Every lane of each strand that has fewer of these boards."""
    cdef int strand
    cdef uint64_t short_of
    cdef lanes short_ones = boards
    for strand in range(STRANDS):
        short_of = count_bits(get_strand(&boards, strand)) < enough
        set_strand(&short_ones, strand, -short_of)
    return short_ones
