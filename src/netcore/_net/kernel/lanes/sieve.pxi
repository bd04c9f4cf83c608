# Solve the easy and medium boards of a list in lanes, and leave the rest to the general solver.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from netcore._net.kernel.lanes.grid cimport Grid, lay_out
from netcore._net.kernel.lanes.sift cimport begin_sifting, check_and_score, sift
from netcore._net.kernel.lanes.transpose cimport (
    Counter,
    put_trailer,
    read_record,
    transpose,
    write_record,
)
from netcore._net.kernel.lanes.word cimport STRANDS, get_strand, lanes, no_lanes


@cython.final
cdef class Sieve:
    """Not for a torus with a side under 3: there two tiles share two edges."""

    cdef Grid grid
    cdef object memory

    def __init__(self, int width, int height, bint wrap):
        self.memory = lay_out(&self.grid, width, height, wrap)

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
        cdef int board
        cdef Counter turns
        cdef lanes past_easy, solved
        for board in range(count):
            write_record(&self.grid, board >> 6, board & 63, &cells[board * self.grid.area], walls)
            if walls != NULL:
                walls += self.grid.area
        transpose(&self.grid)
        begin_sifting(&self.grid)
        past_easy = sift(&self.grid, False)
        solved = ~sift(&self.grid, True)
        solved &= check_and_score(&self.grid, &turns)
        put_trailer(&self.grid, &turns, past_easy, no_lanes())
        transpose(&self.grid)
        for board in range(count):
            if get_strand(&solved, board >> 6) >> (board & 63) & 1:
                read_record(
                    &self.grid, board >> 6, board & 63,
                    &cells[board * self.grid.area], &par[board], &grades[board],
                )
