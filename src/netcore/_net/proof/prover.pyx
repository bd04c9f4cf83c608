"""Chooses the steps of a proof. facts.pyx has the rules, and grounds.pyx their reasons."""

cimport cython
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs

from netcore._shared.buffers cimport appended, untouched
from netcore._shared.deadline cimport Deadline, has_passed, restart
from netcore._net.proof.facts cimport (
    ISLAND,
    LOOP,
    NEVER,
    PAIR,
    SIDE,
    SUPPOSE,
    WHAT_IF,
    Facts,
    Kind,
    Step,
)
from netcore._net.proof.grounds cimport Ground, Grounds
from netcore._net.model.neighbours cimport FINE, Graph, Options, Point, several

cdef enum:  # the tiers, simplest first
    SIDE_FIXES
    SIDE_TURNS  # for a hint: fixes a tile that the player has wrong
    SIDE_NARROWS
    DOUBTFUL  # not yet looked at for loops and islands
    PAIR_FIXES, LOOP_FIXES, ISLAND_FIXES
    LOOP_NARROWS, ISLAND_NARROWS, PAIR_NARROWS
    REFUTED  # has a what-if that works
    UNTRIED
    CUT_SHORT  # a trial of it may yet fail, with more waves
    TRIED
    TIERS

cdef enum:
    SMALL = 200  # with no more tiles than this left, every what-if is tried afresh each time
    NEARBY = 24  # how many of a tier's newest tiles are compared
    NEARBY_TRIALS = 256
    NEARBY_HINTS = 4096  # a hint looks farther for the step that is nearest to the player
    # What-ifs on a board made to defeat them take quadratic time, so they stop after so much work.
    # It is a count, so that such a proof stops at the same place on every machine.
    WORK = 20_000_000
    WORK_PER_TILE = 100
    WORK_BETWEEN_POLLS = 1 << 14


@cython.final
cdef class Prover:
    """For boards of one size. `watch` is called every few milliseconds, and may raise."""

    def __cinit__(self, Graph graph not None, double timeout, watch):
        cdef int32_t cell
        cdef Point centre
        self.graph, self.watch = graph, watch
        self.deadline = Deadline(timeout, WORK_BETWEEN_POLLS, 0, 0)
        self.facts = Facts(graph)
        self.grounds = Grounds(self.facts)
        self.tiles, self.blocked = bytearray(graph.area), bytearray(graph.area)
        self.agenda = <Entry *>untouched((graph.area + TIERS) * sizeof(Entry))
        for cell in range(graph.area):
            centre = graph.centre(cell)
            self.agenda[cell].x, self.agenda[cell].y = centre.x // FINE, centre.y // FINE

    def __dealloc__(self):
        PyMem_RawFree(self.agenda)
        PyMem_RawFree(self.moves.data)

    def prove_one(
        self,
        const uint8_t[::1] cells not None,
        const uint8_t[::1] walls not None,
        const uint8_t[::1] locks=None,
        const uint8_t[::1] cables=None,
        int focus=0,
    ):
        cdef bint hinting = locks is not None
        cdef Py_ssize_t area = self.graph.area
        if len(cells) != area << self.graph.wide or len(walls) != area or not 0 <= focus < area:
            raise ValueError("the arrays do not hold one board")
        if hinting and not len(locks) == len(cables) == area:
            raise ValueError("there must be a lock and marks for each cell")
        with nogil:
            if self._begin(&cells[0], &walls[0]):
                if hinting:
                    self.facts.give(&self.tiles[0], &locks[0], &cables[0])
                self.hinting, self.focus = hinting, focus
                self._run()

    def tables(self):
        return (
            (<char *>self.facts.steps)[:self.facts.count * sizeof(Step)],
            self.moves.data[:self.moves.count * sizeof(Step)] if self.moves.count else b"",
            self.grounds.cited.data[:self.grounds.cited.count * sizeof(Ground)]
            if self.grounds.cited.count else b"",
        )

    cdef int prove(self, const uint8_t *cells, const uint8_t *walls) except -1 nogil:
        """An Outcome. The steps that it needs are marked in `facts`. `walls` may be NULL."""
        return self._run() if self._begin(cells, walls) else MISCOUNT

    cdef bint _begin(self, const uint8_t *cells, const uint8_t *walls) noexcept nogil:
        cdef int32_t place
        self.graph.unpack(cells, &self.tiles[0], False)
        self.graph.wall_off(&self.blocked[0], walls)
        for place in range(self.graph.area + TIERS):
            self.agenda[place].after = self.agenda[place].before = place
        self.grounds.cited.count = self.moves.count = 0
        self.outcome, self.focus = MISCOUNT, 0
        self.hinting, self.waves = False, 1
        restart(&self.deadline, 0)
        return self.facts.lay_out(&self.tiles[0], &self.blocked[0])

    cdef int _run(self) except -1 nogil:
        cdef int outcome = GOING
        cdef int32_t cell
        self.unfixed = self.facts.total
        # The agenda is newest first, and a reader starts at the top left.
        for cell in range(self.graph.area - 1, -1, -1):
            if not self.facts.tiles[cell].options:
                self.facts.record(cell, SIDE, 0, 0)
                self.grounds.find(0, 0)
                outcome = CONTRADICTION
                break
            self.facts.wake(cell)
        while outcome == GOING:
            outcome = TIMED_OUT if self._out_of_time() else self._advance()
        self._prune(outcome)
        self.outcome = outcome
        return outcome

    cdef int _advance(self) except -1 nogil:
        """Take the next step, and give an Outcome."""
        cdef int32_t cell, index = self.facts.count
        cdef int tier = 0, barred = 0, outcome
        cdef Kind kind = SIDE
        cdef bint going
        self._file_awake()
        while tier < REFUTED and (tier == DOUBTFUL or self._is_empty(tier)):
            if tier == DOUBTFUL:
                self._file_doubtful()
            tier += 1
        if tier == REFUTED:
            outcome = self._find_what_if()
            if outcome != GOING:
                return outcome
        cell = self._choose(tier)
        self._unfile(cell)
        if tier == REFUTED:
            going = self._take_what_if(cell)
        else:
            if tier > DOUBTFUL:
                kind = self.facts.best_bar(cell, &barred, False)
            going = self.facts.take(cell, kind, self.facts.without(cell, barred), barred)
            self.grounds.find(index, 0)
        if not going:
            if self.facts.count - 1 > index:
                self.grounds.find(self.facts.count - 1, 0)
            return CONTRADICTION
        if not self.hinting:
            self.focus = cell
        if self.facts.tiles[cell].fixed == NEVER:
            return GOING
        self.unfixed -= 1
        return HINTED if self._lies_wrongly(cell) else GOING if self.unfixed else SOLVED

    cdef void _prune(self, int outcome) noexcept nogil:
        """Mark the steps that the conclusion needs."""
        cdef bint only_last = outcome == CONTRADICTION or outcome == HINTED
        cdef int32_t index, last = self.facts.count - 1
        cdef Step *step
        for index in range(last, -1, -1):
            step = &self.facts.steps[index]
            if index == last if only_last else not several(step.options):
                step.needed = True
            if step.needed:
                self.grounds.need(index, 0)

    cdef inline bint _out_of_time(self) except -1 nogil:
        return has_passed(&self.deadline, self.facts.work, self.watch)

    # The agenda

    cdef inline int32_t _newest(self, int tier) noexcept nogil:
        return self.agenda[self.graph.area + tier].after

    cdef inline bint _is_empty(self, int tier) noexcept nogil:
        return self._newest(tier) >= self.graph.area

    cdef inline void _unfile(self, int32_t cell) noexcept nogil:
        cdef Entry *entry = &self.agenda[cell]
        self.agenda[entry.before].after = entry.after
        self.agenda[entry.after].before = entry.before
        entry.before = entry.after = cell

    cdef inline void _file(self, int32_t cell, int tier) noexcept nogil:
        cdef Entry *entry = &self.agenda[cell]
        self._unfile(cell)
        entry.before, entry.after = self.graph.area + tier, self._newest(tier)
        self.agenda[entry.before].after = self.agenda[entry.after].before = cell

    cdef void _file_awake(self) noexcept nogil:
        cdef int32_t cell
        while self.facts.queue_count:
            cell = self.facts.next_awake()
            if several(self.facts.tiles[cell].options):
                self._file(cell, SIDE_NARROWS if self.facts.news(cell) else DOUBTFUL)
            elif self.facts.tiles[cell].fixed == NEVER:
                self._file(cell, SIDE_TURNS if self._lies_wrongly(cell) else SIDE_FIXES)

    cdef void _file_doubtful(self) noexcept nogil:
        cdef int32_t cell
        cdef int barred = 0
        cdef Kind kind
        while not self._is_empty(DOUBTFUL):
            cell = self.agenda[self.graph.area + DOUBTFUL].before  # oldest first keeps their order
            kind = self.facts.best_bar(cell, &barred, False)
            if kind == SIDE:
                self._file(cell, UNTRIED)
            elif not several(self.facts.without(cell, barred)):
                self._file(cell, PAIR_FIXES + kind - PAIR)
            elif kind == LOOP:
                self._file(cell, LOOP_NARROWS)
            else:
                self._file(cell, ISLAND_NARROWS if kind == ISLAND else PAIR_NARROWS)

    cdef void _try_again(self, int first_tier, int last_tier) noexcept nogil:
        cdef int tier
        for tier in range(first_tier, last_tier + 1):
            while tier != UNTRIED and not self._is_empty(tier):
                self._file(self._newest(tier), UNTRIED)

    cdef int32_t _choose(self, int tier) noexcept nogil:
        """The nearest of a tier's newest tiles; among what-ifs, the one with the shortest chain."""
        cdef int32_t cell = self._newest(tier), best = cell, score, best_score = NEVER
        cdef int32_t across, down, left = NEARBY
        cdef const Entry *entry
        if tier == SIDE_TURNS or tier == REFUTED:
            left = self.graph.area if self.hinting else NEARBY_TRIALS
        elif self.hinting and tier > DOUBTFUL:
            left = NEARBY_HINTS
        while cell < self.graph.area and left:
            entry = &self.agenda[cell]
            across = abs(entry.x - self.agenda[self.focus].x)
            down = abs(entry.y - self.agenda[self.focus].y)
            if self.graph.wrap:
                across = min(across, abs(self.graph.span.x // FINE - across))
                down = min(down, abs(self.graph.span.y // FINE - down))
            score = across + down
            if tier == REFUTED:
                score += min(entry.chain, 1 << 18) << 12
                score += several(self.facts.tiles[cell].options & ~entry.supposed) << 11
            if score < best_score:
                best, best_score = cell, score
            cell = entry.after
            left -= 1
        return best

    cdef inline bint _lies_wrongly(self, int32_t cell) noexcept nogil:
        cdef Options now = self.graph.pieces.alone[self.graph.kind[cell]][self.tiles[cell]]
        return self.hinting and not self.facts.tiles[cell].options & now

    # What-ifs

    cdef int _find_what_if(self) except -1 nogil:
        """Try tiles until some are refuted, and give GOING or why there are none.

        A wave more is allowed only once every tile has been tried.
        With many tiles left, trying all again for each what-if would take quadratic time. There,
        any will do that is no deeper than one which the proof has already needed.
        """
        cdef bint afresh = self.unfixed <= SMALL
        cdef int tried = 0
        if afresh:
            self._try_again(REFUTED, TRIED)
            self.waves = 1
        while self.facts.work < WORK + <int64_t>WORK_PER_TILE * self.graph.area:
            if self._out_of_time():
                return TIMED_OUT
            if not self._is_empty(UNTRIED) and tried < NEARBY_TRIALS:
                self._try_tile(self._newest(UNTRIED))
                tried += not self._is_empty(REFUTED)
            elif not self._is_empty(REFUTED):
                return GOING
            elif not afresh:
                self._try_again(UNTRIED, TRIED)
                afresh = True
            elif self._is_empty(CUT_SHORT):
                return STUCK
            else:
                self._try_again(CUT_SHORT, CUT_SHORT)
                self.waves += 1
        return TOO_LONG

    cdef int _try_tile(self, int32_t cell) except -1 nogil:
        """Try each of a tile's options, and file the tile by what came of it."""
        cdef Entry *entry = &self.agenda[cell]
        cdef size_t grounds = self.grounds.cited.count
        cdef int position, untried = self.facts.tiles[cell].options, next_tier = TRIED
        cdef int32_t length
        cdef Outcome outcome
        entry.chain = NEVER
        while untried:
            position = untried & -untried
            untried ^= position
            outcome = self._suppose(cell, position, self.waves)
            if outcome == TOO_LONG:
                next_tier = CUT_SHORT
            elif outcome == CONTRADICTION:
                length = self._trace_chain()
                if length < entry.chain:
                    entry.chain, entry.supposed = length, position
            self.facts.end_trial()
            self.grounds.cited.count = grounds
        self._file(cell, next_tier if entry.chain == NEVER else REFUTED)
        return 0

    cdef int _take_what_if(self, int32_t cell) except -1 nogil:
        """Run the chosen trial once more, to keep its chain, and rule its position out."""
        cdef int32_t index, first_move = <int32_t>self.moves.count
        cdef int32_t first_ground = <int32_t>self.grounds.cited.count
        cdef Options ruled_out = self.agenda[cell].supposed
        cdef Step *steps = self.facts.steps
        self._suppose(cell, ruled_out, NEVER)
        self._trace_chain()
        for index in range(self.facts.trial_start, self.facts.count):
            if steps[index].needed:
                (<Step *>appended(&self.moves, sizeof(Step)))[0] = steps[index]
        self.facts.end_trial()
        index = self.facts.count
        going = self.facts.take(cell, WHAT_IF, self.facts.tiles[cell].options & ~ruled_out, 0)
        self.grounds.find(index, ruled_out)
        steps[index].first_ground = first_ground  # it rests on whatever its chain does
        steps[index].first_move, steps[index].end_move = first_move, <int32_t>self.moves.count
        return going

    cdef Outcome _suppose(self, int32_t cell, int position, int32_t limit) noexcept nogil:
        """Start a trial, and follow it for at most so many waves."""
        self.facts.trial_start = self.facts.count
        self.facts.record(cell, SUPPOSE, position, 0)
        if not 0 < self.depth <= limit:
            return self._follow_in_waves(limit, False)
        cdef Outcome outcome = self._follow_in_waves(self.depth, False)
        if outcome != TOO_LONG:
            return outcome
        self.facts.end_trial()
        self.facts.trial_start = self.facts.count
        self.facts.record(cell, SUPPOSE, position, 0)
        return self._follow_in_waves(limit, True)

    cdef Outcome _follow_in_waves(self, int32_t limit, bint hurry) noexcept nogil:
        """A wave announces all the steps of the wave before, and only then records its own."""
        cdef int32_t index, cell, horizon = self.facts.trial_start
        cdef int barred = 0
        cdef Kind kind
        while horizon < self.facts.count:
            if self.facts.wave == limit:
                return TOO_LONG
            self.facts.wave += 1
            for index in range(horizon, self.facts.count):
                if not self.facts.announce(index):
                    return CONTRADICTION
            if hurry and not self._hurry_closed_tiles():
                return CONTRADICTION
            horizon = self.facts.count
            while self.facts.queue_count:
                cell = self.facts.next_awake()
                if self.facts.tiles[cell].fixed != NEVER:
                    continue
                kind = self.facts.best_bar(cell, &barred, True)
                if kind == SIDE and (
                    self.facts.news(cell) or not several(self.facts.tiles[cell].options)
                ):
                    self.facts.record(cell, SIDE, self.facts.tiles[cell].options, 0)
                    self.facts.steps[self.facts.count - 1].horizon = horizon
                while kind != SIDE:
                    self.facts.record(cell, kind, self.facts.without(cell, barred), barred)
                    self.facts.steps[self.facts.count - 1].horizon = horizon
                    if not self.facts.tiles[cell].options:
                        return CONTRADICTION
                    kind = self.facts.best_bar(cell, &barred, True)
        return STUCK

    cdef bint _hurry_closed_tiles(self) noexcept nogil:
        """Keep more knowledge from costing a wave, so that no what-if outgrows the board's depth.

        A tile that has just got its last cable has no free end, so the loop and island rules pass
        it over, where they would have barred its sides. The side rule closes those too, but a wave
        later. So at the board's depth, such a tile speaks at once.
        """
        cdef int32_t place, cell
        for place in range(self.facts.queue_count):
            cell = self.facts.queue[(self.facts.queue_first + place) % self.graph.area]
            if self.facts.tiles[cell].fixed == NEVER and not self.facts.tiles[cell].loose:
                if not self.facts.take(cell, SIDE, self.facts.tiles[cell].options, 0):
                    return False
        return True

    cdef int32_t _trace_chain(self) except -1 nogil:
        """Mark the moves of a trial that its contradiction needs, and count them."""
        cdef int32_t index, length = 0, first = self.facts.trial_start, last = self.facts.count - 1
        self.facts.steps[first].needed = self.facts.steps[last].needed = True
        for index in range(last, first - 1, -1):
            if self.facts.steps[index].needed:
                self.grounds.find(index, 0)
                self.grounds.need(index, first)
                length += 1
        return length
