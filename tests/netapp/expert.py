"""A player who solves any board by touch alone, with marks and what-ifs and no hint from the game.

The engine's prover stands in for the player's thinking.
"""

from functools import reduce
from operator import and_, or_

import numpy as np

import netcore


class Expert:
    def __init__(self, driver):
        self.driver, self.screen = driver, driver.screen
        self.scrolls = 0

    def play(self):
        """Yields a word at each moment that is worth a look."""
        board = self.screen.state.board
        for step in netcore.explain(board).steps:
            if self.screen.game.solved:
                return
            if step.chain:
                yield from self.try_out(step.chain)
            if len(step.positions) == 1:
                self.set(step.tile, step.positions[0])
                yield "locked"
            else:
                always, ever = reduce(and_, step.positions), reduce(or_, step.positions)
                closed = self.screen.viewport.geometry.outer_sides[board.topology.cell(*step.tile)]
                self.mark(step.tile, (always | ~ever) & ~int(closed), always)
                yield "marked"

    def try_out(self, chain):
        self.driver.press("What if")
        for step in chain:
            if len(step.positions) == 1 and not self.screen.state.locked(step.tile):
                self.set(step.tile, step.positions[0])
        yield "supposed"
        self.driver.press("Go back")
        yield "gone back"

    def set(self, tile, cables):
        """Taps it round, and locks it in lock mode, as a long press would take a test too long."""
        while self.screen.state.cables(tile) != cables:
            before = self.screen.state
            self.driver.tap(self.reach(tile))
            assert self.screen.state.cables(tile) != before.cables(tile)
        if not self.screen.game.solved:
            self.driver.press("Lock")
            self.driver.tap(self.reach(tile))
            self.driver.press("Lock")
            assert self.screen.state.locked(tile)

    def mark(self, tile, sides, cables):
        topology, cell = self.screen.state.board.topology, self.screen.state.cell(tile)
        arms = (topology.midpoints(cell) - topology.centres[cell]) * (1, -1)
        middle = np.array(self.reach(tile))
        self.driver.press("Marks")
        for side, arm in zip(topology.sides(cell), arms, strict=True):
            if side & sides and self.screen.state.marked(tile, side) is None:
                for _stroke in range(1 if side & cables else 2):
                    self.driver.drag(middle, middle + 1.7 * arm * self.screen.viewport.scale)
                assert self.screen.state.marked(tile, side) == bool(side & cables)
        self.driver.press("Marks")

    def reach(self, tile):
        """Drags the board until the tile is well in view, and gives its point."""
        board = self.screen.board
        while self.screen.viewport.zoomed_in:
            off = np.subtract(board.point_of(tile), board.center)
            room = np.array(self.screen.viewport.frame[2:]) / 2 - 1.7 * self.screen.viewport.scale
            if (abs(off) < room).all():
                break
            self.scrolls += 1
            way = np.clip(off, -room, room)
            before = board.point_of(tile)
            self.driver.drag(board.center + way, board.center)
            if board.point_of(tile) == before:  # it is at the board's edge
                break
        return board.point_of(tile)
