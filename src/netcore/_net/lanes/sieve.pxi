# Solve the easy and medium boards of a list in lanes, and leave the rest to the general solver.

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from netcore._net.lanes.grid cimport Grid, allocate, lay_out
from netcore._net.lanes.records cimport (
    SLACK,
    Records,
    make_records,
    put_verdicts,
    read_bytes,
    read_verdict,
    transpose,
    write_squares,
)
from netcore._net.lanes.sift cimport begin_sifting, check_and_score, sift
from netcore._net.lanes.word cimport STRANDS, Counter, get_strand, lanes, no_lanes
from netcore._net.model.neighbours cimport Graph


@cython.final
cdef class Sieve:
    """For squares; but not a torus with a side under 3, where two tiles share two edges."""

    cdef Grid grid
    cdef Records records
    cdef list memory
    cdef uint8_t *one_board

    def __init__(self, Graph graph not None):
        if graph.wide:
            raise ValueError("only squares are sifted")
        self.memory = lay_out(&self.grid, graph, NULL)
        self.records = make_records(self.memory, &self.grid, False)
        self.one_board = <uint8_t *>allocate(self.memory, graph.area + SLACK)

    def judge_direct(
        self, uint8_t[::1] cells, const uint8_t[::1] walls, int32_t[::1] par, uint8_t[::1] grades
    ):
        """Fill in solution, par and grade of the boards that it finishes."""
        cdef Py_ssize_t first = 0
        cdef Py_ssize_t area = self.grid.area
        cdef bint walled = walls is not None
        with nogil:
            while first < grades.shape[0]:
                self._judge_word(
                    <int>min(grades.shape[0] - first, 64 * <int>STRANDS),
                    &cells[first * area],
                    &walls[first * area] if walled else NULL,
                    &par[first],
                    &grades[first],
                )
                first += 64 * STRANDS

    cdef void _judge_word(
        self, int count, uint8_t *cells, const uint8_t *walls, int32_t *par, uint8_t *grades
    ) noexcept nogil:
        cdef int board, strand, lane
        cdef int area = self.grid.area
        cdef Counter turns
        cdef lanes past_easy, solved
        for board in range(count):
            write_squares(&self.records, board >> 6, board & 63, &cells[board * area], walls)
            if walls != NULL:
                walls += area
        transpose(&self.records)
        begin_sifting(&self.grid, &self.records)
        past_easy = sift(&self.grid, False)
        solved = ~sift(&self.grid, True)
        solved &= check_and_score(&self.grid, &self.records, &turns)
        put_verdicts(&self.records, &turns, past_easy, no_lanes())
        transpose(&self.records)
        for board in range(count):
            strand, lane = board >> 6, board & 63
            if get_strand(&solved, strand) >> lane & 1:
                read_bytes(self.records.planes, strand, lane, self.one_board, area)
                memcpy(&cells[board * area], self.one_board, area)
                read_verdict(&self.records, strand, lane, &par[board], &grades[board])
