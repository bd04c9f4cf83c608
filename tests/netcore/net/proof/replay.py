"""Replays a proof in the oracle, letting each step see only the tiles that it names."""

import copy

from tests.netcore.net.oracle import Oracle, positions


class Replay:
    def __init__(self, board):
        self.topology = board.topology
        self.oracle = Oracle(board)
        self.start = self.oracle.start()

    def cell(self, tile):
        return self.topology.cell(*tile)

    def play(self, state, step):
        """The state after the step, which must follow from its grounds and must say something."""
        cell = self.cell(step.tile)
        assert step.tile not in step.rests_on
        assert set(step.positions) <= state[cell]
        ruled_out = self.play_chain(state, step) if step.rule == "what-if" else set()
        own = (state[cell] if step.recalls else self.start[cell]) - ruled_out
        after = self.follows(state, step, own)
        assert after is None or after[cell] <= set(step.positions), step
        return [*state[:cell], set(step.positions), *state[cell + 1 :]]

    def play_chain(self, state, step):
        first, *moves = step.chain
        assert (first.tile, first.reason, len(first.positions)) == (step.tile, "suppose", 1)
        assert [not move.positions for move in moves] == [False] * (len(moves) - 1) + [True]
        state = list(state)
        state[self.cell(first.tile)] = set(first.positions)
        for index, move in enumerate(moves):
            assert move.rule != "what-if", "what-ifs are never nested"
            assert {move.tile, *move.rests_on} <= {step.tile, *step.rests_on}
            later = moves[index + 1 :]
            assert not later or any(move.tile in (m.tile, *m.rests_on) for m in later), "idle move"
            state = self.play(state, move)
        return set(first.positions)

    def follows(self, state, step, own):
        """What the step's rule makes of a board cut down to the named tiles and the holes."""
        cell = self.cell(step.tile)
        holes = {at for at, tile in enumerate(self.oracle.tiles) if not tile}
        seen = {cell, *map(self.cell, step.rests_on)} | holes
        local = [
            state[at] if at in seen else set(positions(tile, self.oracle.rings[at]))
            for at, tile in enumerate(self.oracle.tiles)
        ]
        local[cell] = own
        oracle = copy.copy(self.oracle)
        oracle.links = [
            {side: other for side, other in links.items() if at in seen and other in seen}
            for at, links in enumerate(oracle.links)
        ]
        if step.rule == "loop":
            oracle.pieces = 0  # no group is smaller than that, so none is an island
        return (oracle.direct_rules if step.barred else oracle.side_rule)(local)

    def simpler_rules_are_spent(self, state, step, fixed):
        rules = self.oracle.direct_rules if step.rule == "what-if" else self.oracle.side_rule
        after = rules(state)
        return all(
            len(after[at]) > 1 or at in fixed or after[at] == {0} for at in range(len(after))
        )

    def run(self, steps, *, in_order):
        state, fixed = self.start, set()
        for step in steps:
            assert self.cell(step.tile) not in fixed or not step.positions
            if in_order and step.rule != "side":
                assert self.simpler_rules_are_spent(state, step, fixed), step
            state = self.play(state, step)
            if len(step.positions) == 1:
                fixed.add(self.cell(step.tile))
        return state
