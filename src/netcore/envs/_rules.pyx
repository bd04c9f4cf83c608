"""The step of both environments: one move in each of many games, in one call.

The games' grids are the observations themselves, with a row of bytes for each game:

    Net        | tiles | walls | lit |     each of the three has a byte for every cell
    Fifteen    | tiles |

All that lasts from step to step is in the caller's arrays, so environments can be copied.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs
from libc.string cimport memset

from netcore._net.model.neighbours cimport Graph, bit_count, lowest_way

import numpy as np


cdef struct Episode:
    int32_t steps
    int32_t anchor  # the cell of Net's server, or of Fifteen's gap
    int32_t remaining  # Net's dark tiles, or Fifteen's Manhattan distance: 0 once it is solved
    int32_t remaining_at_start

EPISODE_FIELDS = sizeof(Episode) // sizeof(int32_t)


cdef class Rules:
    """What the two games share: counting steps, rewarding them, and ending an episode."""

    cdef readonly int actions
    cdef int row_bytes

    cdef void begin(self, uint8_t *grid, Episode *episode) noexcept nogil:
        """Work out `anchor` and `remaining` for a board that has just been put in the grid."""

    cdef void move(self, uint8_t *grid, Episode *episode, int action) noexcept nogil:
        """Change the grid, and keep `anchor` and `remaining` true."""

    def start(self, uint8_t[:, ::1] grids, int32_t[:, ::1] episodes, const Py_ssize_t[::1] games):
        """Begins an episode in each of those games, whose grids hold new boards."""
        self.check_shapes(grids, episodes)
        cdef Episode *episode
        cdef Py_ssize_t game
        for game in games:
            if not 0 <= game < len(grids):
                raise IndexError(f"there is no game {game}")
            episode = <Episode *>&episodes[game, 0]
            self.begin(&grids[game, 0], episode)
            episode.steps, episode.remaining_at_start = 0, max(episode.remaining, 1)

    def step(
        self,
        uint8_t[:, ::1] grids,
        int32_t[:, ::1] episodes,
        const int64_t[::1] actions,
        int32_t max_steps,
        double shaping,
    ):
        """Plays an action in each game. Gives the rewards, and which are solved and cut off.

        If an action is out of range, it raises IndexError with that game's number, and plays none.
        """
        self.check_shapes(grids, episodes)
        cdef Py_ssize_t game, count = len(grids)
        if len(actions) != count:
            raise ValueError("there must be an action for each game")
        for game in range(count):
            if not 0 <= actions[game] < self.actions:
                raise IndexError(game)
        rewards, endings = np.empty(count), np.empty((2, count), np.uint8)
        cdef double[::1] reward = rewards
        cdef uint8_t[:, ::1] ended = endings
        cdef Episode *episode
        cdef int32_t before
        cdef bint solved
        with nogil:
            for game in range(count):
                episode = <Episode *>&episodes[game, 0]
                before = episode.remaining
                self.move(&grids[game, 0], episode, <int>actions[game])
                episode.steps += 1
                solved = episode.remaining == 0
                reward[game] = (
                    solved + shaping * (before - episode.remaining) / episode.remaining_at_start
                )
                ended[0, game] = solved
                ended[1, game] = episode.steps >= max_steps and not solved
        flags = endings.view(np.bool_)
        return rewards, flags[0], flags[1]

    cdef check_shapes(self, uint8_t[:, ::1] grids, int32_t[:, ::1] episodes):
        if grids.shape[1] != self.row_bytes or episodes.shape[0] != grids.shape[0]:
            raise ValueError("there must be a grid of this size and an episode for each game")
        if episodes.shape[1] * sizeof(int32_t) != sizeof(Episode):
            raise ValueError(f"an episode has {EPISODE_FIELDS} fields")


@cython.final
cdef class NetRules(Rules):
    """An action is a cell, whose tile turns one step clockwise."""

    cdef object size
    cdef Graph graph
    cdef int32_t[::1] stack  # of the cells that were lit, and whose cables are still to follow

    def __init__(self, size):
        self.size, self.graph = size, size.graph
        self.actions, self.row_bytes = self.graph.area, 3 * self.graph.area
        self.stack = np.empty(self.graph.area, np.int32)

    def __reduce__(self):
        return NetRules, (self.size,)

    cdef void begin(self, uint8_t *grid, Episode *episode) noexcept nogil:
        cdef int cell, tiles = 0, cables = 0
        for cell in range(self.graph.area):
            tiles += grid[cell] != 0
            cables += bit_count(grid[cell])
        # With just the cables of a tree, a board that is all lit has no loose end and no loop.
        # Any other board has no solution, so something must always remain.
        episode.remaining = tiles + (cables != 2 * (tiles - 1))
        episode.anchor = self.graph.nearest_middle(grid)
        memset(grid + 2 * self.graph.area, 0, self.graph.area)
        if tiles:
            episode.remaining -= self.light(grid, episode.anchor)

    cdef void move(self, uint8_t *grid, Episode *episode, int cell) noexcept nogil:
        cdef int other, area = self.graph.area, kind = self.graph.kind[cell]
        cdef int clockwise = self.graph.pieces.side_count[kind] - 1
        cdef int were_lit = 0
        cdef uint8_t *lit = grid + 2 * area
        grid[cell] = self.graph.pieces.turned[kind][clockwise][grid[cell]]
        if lit[cell]:  # others may have hung on it
            for other in range(area):
                were_lit += lit[other]
            memset(lit, 0, area)
            episode.remaining += were_lit - self.light(grid, episode.anchor)
        elif self.meets_light(grid, cell):
            episode.remaining -= self.light(grid, cell)

    cdef inline int open_cables(self, const uint8_t *grid, int cell) noexcept nogil:
        return grid[cell] & ~(grid[self.graph.area + cell] | self.graph.border[cell])

    cdef inline bint meets_light(self, const uint8_t *grid, int cell) noexcept nogil:
        cdef const uint8_t *lit = grid + 2 * self.graph.area
        cdef int way, beyond, met = 0, cables = self.open_cables(grid, cell)
        for way in range(self.graph.ways):  # no branch to mispredict: every side leads to a cell
            beyond = self.graph.beside(cell, way)
            met |= cables >> way & grid[beyond] >> self.graph.way_back(cell, way) & lit[beyond]
        return met

    cdef int light(self, uint8_t *grid, int first) noexcept nogil:
        """Light a dark cell and the dark ones that are joined to it, and count them."""
        cdef uint8_t *lit = grid + 2 * self.graph.area
        cdef int32_t *stack = &self.stack[0]
        cdef int cell, cables, way, beyond, waiting = 1, count = 0
        stack[0], lit[first] = first, 1
        while waiting:
            waiting -= 1
            count += 1
            cell = stack[waiting]
            cables = self.open_cables(grid, cell)
            while cables:
                way = lowest_way(cables)
                cables &= cables - 1
                beyond = self.graph.beside(cell, way)
                if grid[beyond] >> self.graph.way_back(cell, way) & ~lit[beyond] & 1:
                    stack[waiting], lit[beyond] = beyond, 1
                    waiting += 1
        return count


@cython.final
cdef class FifteenRules(Rules):
    """Actions 0 to 3 move a tile up, down, left and right. With no tile to move, nothing does."""

    cdef int width, height

    def __init__(self, int width, int height):
        self.width, self.height = width, height
        self.actions, self.row_bytes = 4, width * height

    def __reduce__(self):
        return FifteenRules, (self.width, self.height)

    def masks(self, const int32_t[:, ::1] episodes):
        """For each game and action, 1 if a tile can go that way."""
        masks = np.empty((len(episodes), 4), np.int8)
        cdef signed char[:, ::1] mask = masks
        cdef Py_ssize_t game
        cdef int action, gap
        for game in range(len(episodes)):
            gap = (<Episode *>&episodes[game, 0]).anchor
            for action in range(4):
                mask[game, action] = self.moving(gap, action) >= 0
        return masks

    cdef void begin(self, uint8_t *grid, Episode *episode) noexcept nogil:
        cdef int cell
        episode.remaining = 0
        for cell in range(self.row_bytes):
            if grid[cell]:
                episode.remaining += self.steps_home(grid[cell], cell)
            else:
                episode.anchor = cell

    cdef void move(self, uint8_t *grid, Episode *episode, int action) noexcept nogil:
        cdef int gap = episode.anchor, cell = self.moving(gap, action)
        if cell >= 0:
            grid[gap], grid[cell], episode.anchor = grid[cell], 0, cell
            episode.remaining += self.steps_home(grid[gap], gap) - self.steps_home(grid[gap], cell)

    cdef inline int moving(self, int gap, int action) noexcept nogil:
        """The cell whose tile the action moves, or -1."""
        cdef int x = gap % self.width + (action == 2) - (action == 3)
        cdef int y = gap // self.width + (action == 0) - (action == 1)
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else -1

    cdef inline int steps_home(self, int tile, int cell) noexcept nogil:
        cdef int home = tile - 1, width = self.width
        return abs(home % width - cell % width) + abs(home // width - cell // width)
