# Grow, prove, mend, turn and unpack a word's worth of boards at a time.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from netcore._net.kernel.random cimport branch
from netcore._net.kernel.lanes.grid cimport Cell, Grid, around, lay_out
from netcore._net.kernel.lanes.grow cimport grow, plant, prune
from netcore._net.kernel.lanes.prove cimport begin_proof, may_hide_a_loop, prove, put_unsolved_part
from netcore._net.kernel.lanes.sides cimport unfinished
from netcore._net.kernel.lanes.transpose cimport (
    Counter,
    add,
    put_nibble,
    put_trailer,
    read_cells,
    read_record,
    reset,
    transpose,
)
from netcore._net.kernel.lanes.ambiguity cimport look_ambiguous
from netcore._net.kernel.lanes.word cimport (
    STRANDS,
    Random,
    Four,
    all_lanes,
    any_lane,
    choose,
    count_bits,
    four,
    get_strand,
    lanes,
    lowest_bit,
    no_lanes,
    quarter_turn,
    random_lanes,
    seeded_random,
    set_strand,
)
from netcore._net.kernel.solver cimport Solver
from netcore._net.kernel.grades cimport EASY, HARD, MEDIUM

from netcore._net.size import Size

cdef enum:
    COHORT = 4  # strands that share an order of growth: as many as the widest word has
    MOST_ROUNDS = 12
    ENOUGH_PROVED = 26  # of a strand's 64 boards; past it, new boards are cheaper than mending
    WHAT_IF_CELLS = 420  # a strand's allowance with the general solver, if any grade will do
    CELLS_BETWEEN_POLLS = 1 << 16

# What each random stream is for. A round of growth adds its number to FOR_GROWTH.
cdef enum:
    FOR_ORDER = 0
    FOR_TURNS = 1
    FOR_GROWTH = 2


cdef struct Graded:
    lanes easy
    lanes medium
    lanes hard


@cython.final
cdef class Generator:
    """For boards without walls. `wanted` has bit g set for each grade g that may be kept."""

    cdef Grid grid
    cdef object memory
    cdef int wanted
    cdef int growth_passes
    cdef int side_sweeps
    cdef int group_sweeps
    cdef int what_if_boards  # for each strand and round
    cdef Solver solver
    cdef bytearray scratch
    cdef uint8_t *one_board  # in `scratch`: a lane's solution, then its known sides
    cdef object watch

    def __init__(self, int width, int height, bint wrap, int wanted, watch):
        self.memory = lay_out(&self.grid, width, height, wrap)
        self.wanted = wanted
        # Measured: each is where all but a few lanes in a hundred have stopped changing.
        cdef int span = width + height
        self.growth_passes = 3 + span // 6
        self.side_sweeps = 1 if wrap else min(2 + span * 2 // 5, 20)
        self.group_sweeps = 1 + span * 7 // 8 if wrap else max(span * 5 // 8 - 3, 3)
        if wanted == 1 << HARD:
            self.what_if_boards = 64
        else:
            self.what_if_boards = 1 if wrap else max(WHAT_IF_CELLS // self.grid.area, 1)
        self.scratch = bytearray(2 * width * height)
        self.one_board = self.scratch
        self.watch = watch
        if wanted >> HARD:
            self.solver = Solver(Size(width, height, wrap).graph, float("inf"))

    def make(self, uint64_t key, uint64_t block, int count, int patience):
        """A block's first boards as (cells, par, grades); None after `patience` barren strands."""
        cells, par = bytearray(count * self.grid.area), bytearray(4 * count)
        grades = bytearray(count)
        cdef uint8_t *cells_at = cells
        cdef int32_t *par_at = <int32_t *><char *>par
        cdef uint8_t *grades_at = grades
        cdef int made
        with nogil:
            made = self._fill(branch(key, block), count, patience, cells_at, par_at, grades_at)
        return (cells, par, grades) if made == count else None

    cdef int _fill(
        self, uint64_t key, int count, int patience, uint8_t *cells, int32_t *par, uint8_t *grades
    ) except -1 nogil:
        cdef int strand
        cdef int made = 0, barren = 0, since_poll = 0
        cdef uint64_t left
        cdef uint64_t first_strand = 0
        cdef lanes kept
        cdef Graded graded
        while made < count:
            self._prove_trees(key, first_strand, &graded)
            kept = self._turn_and_pack(seeded_random(branch(key, FOR_TURNS), first_strand), graded)
            for strand in range(STRANDS):
                left = get_strand(&kept, strand)
                barren = 0 if left else barren + 1
                if barren == patience:
                    return made
                while left and made < count:
                    read_record(
                        &self.grid, strand, lowest_bit(left),
                        &cells[made * self.grid.area], &par[made], &grades[made],
                    )
                    left &= left - 1
                    made += 1
            first_strand += STRANDS
            since_poll += self.grid.area
            if since_poll > CELLS_BETWEEN_POLLS:
                since_poll = 0
                with gil:
                    self.watch()
        return made

    cdef int _prove_trees(
        self, uint64_t key, uint64_t first_strand, Graded *graded
    ) except -1 nogil:
        """Grow a tree in each lane, and regrow the stuck parts while most of a strand is stuck."""
        cdef int round, strand
        cdef Random random
        cdef lanes waiting = all_lanes()
        cdef lanes proved
        graded.easy = no_lanes()
        graded.medium = no_lanes()
        graded.hard = no_lanes()
        plant(&self.grid, branch(branch(key, FOR_ORDER), first_strand // COHORT))
        for round in range(MOST_ROUNDS):
            if round:
                prune(&self.grid, waiting)
            random = seeded_random(branch(key, FOR_GROWTH + round), first_strand)
            self._grade(waiting & grow(&self.grid, random, self.growth_passes), graded)
            proved = graded.easy | graded.medium | graded.hard
            waiting &= ~proved
            for strand in range(STRANDS):
                if count_bits(get_strand(&proved, strand)) >= ENOUGH_PROVED:
                    set_strand(&waiting, strand, 0)
            if not any_lane(waiting):
                break
        return 0

    cdef int _grade(self, lanes boards, Graded *graded) except -1 nogil:
        """Climb the rules as far as the hardest grade that is wanted.

        A board may take a grade only if the rules of the one below have come to a stop on it.
        """
        cdef lanes restless, stuck
        begin_proof(&self.grid, boards)
        restless = prove(&self.grid, EASY, self.side_sweeps)
        stuck = unfinished(&self.grid)
        graded.easy |= boards & ~stuck
        if not self.wanted >> MEDIUM:
            return 0
        boards = stuck & ~restless
        restless = prove(&self.grid, MEDIUM, self.group_sweeps)
        stuck = unfinished(&self.grid)
        graded.medium |= boards & ~stuck
        boards &= stuck
        if not self.wanted >> HARD:
            return 0
        if self.grid.wrap:
            boards &= ~restless & ~may_hide_a_loop(&self.grid)
            prove(&self.grid, HARD, self.group_sweeps)
            stuck = unfinished(&self.grid)
            graded.hard |= boards & ~stuck
        return self._try_what_ifs(boards & stuck & ~look_ambiguous(&self.grid), graded)

    cdef int _try_what_ifs(self, lanes boards, Graded *graded) except -1 nogil:
        """Hand stuck boards to the general solver, with all that is known of them."""
        cdef int strand, _board, grade
        cdef uint64_t left, lane, medium, hard
        if not any_lane(boards):
            return 0
        put_unsolved_part(&self.grid)
        transpose(&self.grid)
        for strand in range(STRANDS):
            left = get_strand(&boards, strand)
            medium, hard = get_strand(&graded.medium, strand), get_strand(&graded.hard, strand)
            for _board in range(min(count_bits(left), self.what_if_boards)):
                lane = left & -left
                left ^= lane
                grade = self._solve_lane(strand, lowest_bit(lane))
                # On a torus the direct rules are known to have stopped; elsewhere, the side rule.
                if grade <= MEDIUM and not self.grid.wrap:
                    medium |= lane
                elif grade <= HARD:
                    hard |= lane
            set_strand(&graded.medium, strand, medium)
            set_strand(&graded.hard, strand, hard)
        return 0

    cdef int _solve_lane(self, int strand, int lane) except -1 nogil:
        cdef int index
        cdef int area = self.grid.area
        cdef uint8_t *solution = self.one_board
        cdef uint8_t *known = solution + area
        read_cells(&self.grid, strand, lane, solution)
        for index in range(area):
            known[index] = solution[index] >> 4
        return self.solver.take_over(solution, known)

    cdef lanes _turn_and_pack(self, Random random, Graded graded) noexcept nogil:
        """Turn each tile at random and transpose the records. Gives the lanes to keep."""
        cdef int index
        cdef Cell *cell
        cdef Four cable
        cdef lanes quarter, half
        cdef Counter par
        cdef lanes kept = no_lanes()
        if self.wanted >> EASY & 1:
            kept |= graded.easy
        if self.wanted >> MEDIUM & 1:
            kept |= graded.medium
        if self.wanted >> HARD & 1:
            kept |= graded.hard
        if not any_lane(kept):
            return kept
        reset(&par)
        for index in range(self.grid.area):
            cell = &self.grid.cells[index]
            cable = around(cell, &cell.cable)
            quarter = random_lanes(&random)
            half = random_lanes(&random)
            put_nibble(&self.grid, index, 0, turned_by(cable, quarter, half))
            put_nibble(&self.grid, index, 1, cable)
            add(&par, quarter, half & ~quarter & ~cell.straight)
        kept &= put_trailer(&self.grid, &par, graded.medium, graded.hard)
        transpose(&self.grid)
        return kept


cdef inline Four turned_by(Four tile, lanes quarter, lanes half) noexcept nogil:
    tile = choose_tile(quarter, quarter_turn(tile), tile)
    return choose_tile(half, quarter_turn(quarter_turn(tile)), tile)


cdef inline Four choose_tile(lanes condition, Four chosen, Four otherwise) noexcept nogil:
    return four(
        east=choose(condition, chosen.east, otherwise.east),
        north=choose(condition, chosen.north, otherwise.north),
        west=choose(condition, chosen.west, otherwise.west),
        south=choose(condition, chosen.south, otherwise.south),
    )
