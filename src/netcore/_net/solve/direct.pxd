cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t

from netcore._net.model.neighbours cimport Agreement, Graph, Options, Pieces

cdef enum:  # the two rules about groups, with the bits that they have in levels.NEEDS
    LOOP_RULE = 1
    ISLAND_RULE = 2

cdef struct Change:
    int32_t cell
    Options before
    Options after

cdef struct Member:  # a cell's place in its group
    int32_t leader
    int32_t next  # the members form a ring
    # These three are kept for leaders.
    int32_t size
    int32_t free_ends
    int32_t free_end_cells  # their cells, XORed: the cell itself when there is one free end

cdef struct Checkpoint:  # a state to which `undo` can go back
    int changes
    int merges


@cython.final
cdef class DirectRules:
    cdef Graph graph
    cdef Pieces pieces
    cdef int area
    cdef uint16_t[::1] piece
    cdef Options[::1] options
    cdef int32_t[::1] in_play  # every cell but the holes whose sides were all known at the start
    cdef int play_count
    cdef uint8_t[::1] all_sides  # by cell
    cdef uint16_t[::1] hole_piece  # likewise
    cdef int64_t work  # cells looked at so far: a measure of time that needs no clock
    cdef int left_out  # the rules that bar nothing for now; 0 between calls

    # The trail holds every change of options. It is the undo log, and both rules' queue.
    cdef Change[::1] trail
    cdef int changes
    cdef int sides_done
    cdef int joins_done
    cdef bint may_undo  # False until the first checkpoint

    # Groups of tiles that certain cables join: a union-find over the cells in `open_cells`.
    cdef int32_t[::1] open_cells  # those that were unsettled when the groups were formed
    cdef int open_count
    cdef int groups
    cdef Member[::1] member
    cdef int32_t[::1] merged  # leaders in the order that they gave way, with the cable's two cells
    cdef int merges
    cdef int32_t[::1] forest  # scratch for `form_groups`
    cdef tuple memory  # of `trail` and `member`
    cdef bint grouped  # since `start`

    # A wave reads everything before it changes anything, so its bars wait here.
    cdef bint in_wave
    cdef uint16_t[::1] barred  # each cell's sides, at one end
    cdef int32_t[::1] barred_cells
    cdef int bar_count
    cdef uint16_t[::1] joined  # the cables that waves have joined, at both ends

    cdef bint start(self, const uint8_t *tiles, const uint8_t *known, bint solved) noexcept nogil
    cdef bint match_sides(self) noexcept nogil
    cdef bint form_groups(self) noexcept nogil
    cdef bint propagate(self) noexcept nogil
    cdef bint side_wave(self) noexcept nogil
    cdef bint wave(self) noexcept nogil
    cdef bint last_wave(self) noexcept nogil
    cdef bint narrow(self, int cell, Options keep) noexcept nogil
    cdef Checkpoint checkpoint(self) noexcept nogil
    cdef void undo(self, Checkpoint checkpoint) noexcept nogil
    cdef bint all_settled(self) noexcept nogil
    cdef bint drop_settled(self) noexcept nogil
    cdef int needs(self, const uint8_t *tiles, const uint8_t *blocked, int asked) noexcept nogil

    cdef void _list_in_play(self, const uint8_t *tiles, const uint8_t *known) noexcept nogil
    cdef bint _wave_until(self, int stop) noexcept nogil
    cdef bint _match_by_stretches(self) noexcept nogil
    cdef bint _match_sides(self, bint squares, bint one_wave, int last_wave) noexcept nogil
    cdef bint _join_wave(self) noexcept nogil
    cdef bint _join_in_wave(self, int cell, int way) noexcept nogil
    cdef bint _close_barred(self) noexcept nogil
    cdef bint _link_certain_cables(self) noexcept nogil
    cdef void _enrol(self, int cell, int leader) noexcept nogil
    cdef bint _join(self, int cell, int other) noexcept nogil
    cdef void _merge(self, int small, int large, int cable_cells) noexcept nogil
    cdef void _bar_loops(self, int group, int other) noexcept nogil
    cdef void _bar_islands(self, int group) noexcept nogil
    cdef void _bar_islands_at(self, int group, int cell) noexcept nogil
    cdef void _bar(self, int cell, int way) noexcept nogil

    cdef inline Agreement agreed(self, int cell) noexcept nogil:
        return self.pieces.agreed[self.piece[cell]][self.options[cell]]

    cdef inline int leader_of(self, int cell) noexcept nogil:
        # No path is shortened here: that could not be undone. Merging by size keeps them short.
        while self.member[cell].leader != cell:
            cell = self.member[cell].leader
        return cell
