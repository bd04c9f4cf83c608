"""What a proof knows about a board, and how one step adds to it.

The solver only needs an answer. A proof needs the reasons too, so here every decided side remembers
the step that decided it. A step is first recorded, and then announced to the tile's neighbours.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from netcore._net.model.neighbours cimport MOST_WAYS, Graph, Options, Pieces, undecided_sides

cdef enum:
    NOWHERE = -1  # no tile, or no step
    NEVER = 0x7FFFFFFF  # later than any step

cdef enum Kind:  # why a step holds; steps.py lists them in the same order
    SIDE, PAIR, LOOP, ISLAND, WHAT_IF, SUPPOSE

cdef struct Tile:
    int32_t since[MOST_WAYS]  # the step that decided each known side; NOWHERE if it was given
    int32_t latest  # its latest step
    int32_t fixed  # the step that left it one position
    # Tiles that certain cables join are a group. Its root holds the last three of these.
    int32_t parent, size, free_ends, open_tile
    int32_t after, before  # the ring of a group's tiles that still have a free end
    uint8_t piece, start, options
    uint8_t known, cables  # sets of sides
    uint8_t loose  # its own free ends
    uint8_t saved, queued  # during a trial

cdef struct Step:  # all int32, so that numpy can read a table of them
    int32_t tile, kind, options
    int32_t barred  # the sides on which a loop or an island forbids a cable
    int32_t cables, gaps  # the known sides that it uses
    int32_t decided  # the sides that it makes known
    int32_t recalls, previous  # whether it uses the same tile's step before it, and which that is
    int32_t wave, horizon  # in a what-if; it rests only on steps before the horizon
    int32_t first_ground, end_ground
    int32_t first_move, end_move  # a what-if's chain
    int32_t needed

cdef struct Saved:
    int32_t cell
    Tile tile


@cython.final
cdef class Facts:
    cdef Graph graph
    cdef Pieces pieces
    cdef int32_t total  # tiles, holes aside
    cdef Tile *tiles
    cdef Step *steps
    cdef int32_t count
    cdef int32_t wave  # of the steps that are recorded now
    cdef int64_t work  # a measure of time that needs no clock

    cdef int32_t trial_start  # the first step of the trial under way, or NEVER
    cdef Saved *trail  # the tiles that the trial changed, as they were
    cdef int32_t trail_count
    cdef int32_t *queue  # the tiles to look at again, as a ring
    cdef int32_t queue_first, queue_count

    cdef bint lay_out(self, const uint8_t *tiles, const uint8_t *blocked) noexcept nogil
    cdef void give(
        self, const uint8_t *tiles, const uint8_t *locks, const uint8_t *cables
    ) noexcept nogil
    cdef void record(self, int32_t cell, Kind kind, Options options, int barred) noexcept nogil
    cdef bint announce(self, int32_t index) noexcept nogil
    cdef Kind best_bar(self, int32_t cell, int *barred, bint in_waves) noexcept nogil
    cdef void wake(self, int32_t cell) noexcept nogil
    cdef int32_t next_awake(self) noexcept nogil
    cdef void end_trial(self) noexcept nogil

    cdef Tile *_edit(self, int32_t cell) noexcept nogil
    cdef void _decide(self, int32_t cell, int way, bint cable, int32_t step) noexcept nogil
    cdef bint _takes_cable(self, int32_t cell, int way) noexcept nogil
    cdef Kind _objection(self, int32_t cell, int way) noexcept nogil
    cdef int32_t _root(self, int32_t cell) noexcept nogil
    cdef void _join(self, int32_t cell, int32_t beyond) noexcept nogil
    cdef void _wake_facing(self, int32_t group, int32_t other) noexcept nogil
    cdef void _link(self, int32_t first, int32_t second) noexcept nogil
    cdef void _use_end(self, int32_t cell, Tile *group) noexcept nogil

    cdef inline Options without(self, int32_t cell, int sides) noexcept nogil:
        """Its options that have no cable on those sides."""
        return self.tiles[cell].options & self.pieces.lacking[self.tiles[cell].piece][sides]

    cdef inline int news(self, int32_t cell) noexcept nogil:
        """The sides on which all its options agree, and of which no step has yet spoken."""
        cdef const Tile *tile = &self.tiles[cell]
        return ~(undecided_sides(self.pieces.agreed[tile.piece][tile.options]) | tile.known) & 255

    cdef inline bint take(self, int cell, Kind kind, Options options, int barred) noexcept nogil:
        """A whole step. False if it ends in one with no options."""
        self.record(cell, kind, options, barred)
        return options != 0 and self.announce(self.count - 1)
