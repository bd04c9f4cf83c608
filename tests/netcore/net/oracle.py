"""A plain, slow solver and rater that the kernels are held to. It shares only their Topology.

A state is a list with the set of positions that each tile may still take. Every function that
deduces returns a new state, or None on a contradiction.
"""

from collections import namedtuple
from functools import reduce
from itertools import islice
from operator import and_, ne, or_

STEP = {1: (1, 0), 2: (0, -1), 4: (-1, 0), 8: (0, 1)}
BACK = {1: 4, 2: 8, 4: 1, 8: 2}

Answer = namedtuple("Answer", "grade par solution")
Numbers = namedtuple("Numbers", "depth stalls rating")


def quarter_turn(tile):
    """Anticlockwise."""
    return tile * 2 % 16 + tile // 8


def positions(tile, sides=(1, 2, 4, 8)):
    """After 0, 1, 2... steps anticlockwise, in a cell with those sides."""
    following = dict(zip(sides, (*sides[1:], sides[0]), strict=True))
    found = [tile]
    for _ in sides[1:]:
        found.append(sum(following[side] for side in sides if found[-1] & side))
    return found


def par(tiles, solution, rings=None):
    total = 0
    for cell, (tile, goal) in enumerate(zip(tiles, solution, strict=True)):
        turns = positions(tile, rings[cell]) if rings else positions(tile)
        total += min(min(steps, len(turns) - steps) for steps, p in enumerate(turns) if p == goal)
    return total


class Oracle:
    def __init__(self, board):
        topology = board.topology
        self.tiles = board.tiles.ravel().tolist()
        self.pieces = sum(tile != 0 for tile in self.tiles)
        self.rings = [topology.sides(cell) for cell in range(len(topology))]
        # links[cell][side] is the neighbour, for each side that has no border and no wall.
        self.links = [{} for _ in self.tiles]
        self.backs = [{} for _ in self.tiles]  # and backs[cell][side] is its bit for that side
        neighbours, backs = topology.neighbours.tolist(), topology.backs.tolist()
        for cell, walls in enumerate(board.walls.ravel().tolist()):
            for side in self.rings[cell]:
                way = side.bit_length() - 1
                if not walls & side and neighbours[cell][way] >= 0:
                    self.links[cell][side] = neighbours[cell][way]
                    self.backs[cell][side] = backs[cell][way]

    def start(self):
        return [
            {p for p in positions(tile, ring) if p & sum(links) == p}
            for tile, ring, links in zip(self.tiles, self.rings, self.links, strict=True)
        ]

    def side_rule(self, state, changed=None):
        state = list(state)
        waiting = set(range(len(state)) if changed is None else changed)
        while waiting:
            cell = waiting.pop()
            if not state[cell]:
                return None
            for side, other in self.links[cell].items():
                offered = {bool(p & side) for p in state[cell]}
                kept = {p for p in state[other] if bool(p & self.backs[cell][side]) in offered}
                if kept != state[other]:
                    state[other] = kept
                    waiting.add(other)
        return state

    def sure_cables(self, state):
        """For each cell, the sides that a cable crosses: one end is enough to tell."""
        own = [reduce(and_, options) for options in state]
        return [
            sum(
                s for s, other in links.items() if own[cell] & s or own[other] & self.backs[cell][s]
            )
            for cell, links in enumerate(self.links)
        ]

    def groups(self, state):
        """For each cell, the (members, free ends) of its group; None on a loop or an island."""
        found, sure = [None] * len(state), self.sure_cables(state)
        for first, tile in enumerate(self.tiles):
            if found[first] or not tile:
                continue
            members, waiting, joined_ends = {first}, [first], 0
            while waiting:
                cell = waiting.pop()
                for side, other in self.links[cell].items():
                    if sure[cell] & side:
                        joined_ends += 1
                        if other not in members:
                            members.add(other)
                            waiting.append(other)
            free = sum(self.tiles[cell].bit_count() for cell in members) - joined_ends
            if joined_ends != 2 * (len(members) - 1) or (not free and len(members) < self.pieces):
                return None
            for cell in members:
                found[cell] = members, free
        return found

    def barred_sides(self, state, groups, without=None):
        """Each (cell, side) that the loop rule or the island rule closes."""
        for cell, sure in enumerate(self.sure_cables(state)):
            undecided = reduce(or_, state[cell]) & ~sure
            for side, other in self.links[cell].items():
                if undecided & side:
                    (here, free_here), (there, free_there) = groups[cell], groups[other]
                    island = free_here == free_there == 1 and len(here) + len(there) < self.pieces
                    if without != "loop" if here is there else island and without != "island":
                        yield cell, side

    def direct_rules(self, state, changed=None, without=None):
        while (state := self.side_rule(state, changed)) and (groups := self.groups(state)):
            barred = list(self.barred_sides(state, groups, without))
            if not barred:
                return state
            for cell, side in barred:
                state[cell] = {p for p in state[cell] if not p & side}
            changed = [cell for cell, _ in barred]
        return None

    def suppose(self, state, cell, position):
        """From a state that the direct rules have finished with."""
        return self.direct_rules([*state[:cell], {position}, *state[cell + 1 :]], [cell])

    def what_ifs(self, state):
        progress = True
        while progress:
            progress = False
            for cell in range(len(state)):
                if len(state[cell]) > 1:
                    kept = {p for p in state[cell] if self.suppose(state, cell, p)}
                    if kept != state[cell]:
                        progress = True
                        state = self.direct_rules([*state[:cell], kept, *state[cell + 1 :]])
                        if state is None:
                            return None
        return state

    def solutions(self, state):
        unsettled = [cell for cell, options in enumerate(state) if len(options) > 1]
        if not unsettled:
            yield [min(options) for options in state]
            return
        for position in sorted(state[unsettled[0]]):
            if after := self.suppose(state, unsettled[0], position):
                yield from self.solutions(after)

    def answer(self):
        if sum(tile.bit_count() for tile in self.tiles) != 2 * (self.pieces - 1):
            return Answer("impossible", None, None)
        state = self.start()
        ladder = {"easy": self.side_rule, "medium": self.direct_rules, "hard": self.what_ifs}
        for grade, rules in ladder.items():
            state = rules(state)
            if state is None or self.groups(state) is None:
                return Answer("impossible", None, None)
            if all(len(options) == 1 for options in state):
                return self._with_solution(grade, [min(options) for options in state])
        found = list(islice(self.solutions(state), 2))
        if len(found) == 1:
            return self._with_solution("guess", found[0])
        return Answer("ambiguous" if found else "impossible", None, None)

    def side_wave(self, state):
        """The side rule everywhere at once. It may leave a tile with no position."""
        after = list(state)
        for cell, options in enumerate(state):
            cables, gaps = reduce(and_, options), ~reduce(or_, options)
            for side, other in self.links[cell].items():
                if (cables | gaps) & side:
                    back = self.backs[cell][side]
                    after[other] = {
                        p for p in after[other] if bool(p & back) == bool(cables & side)
                    }
        return after

    def wave(self, state):
        """The three direct rules everywhere at once."""
        after = self.side_wave(state)
        if not all(after) or not (groups := self.groups(state)):
            return None
        for cell, side in self.barred_sides(state, groups):
            after[cell] = {p for p in after[cell] if not p & side}
        return after if all(after) else None

    def stall(self, state):
        """The fewest waves in which a what-if fails, and the state less all that fail so soon."""
        running = [
            (cell, position, [*state[:cell], {position}, *state[cell + 1 :]])
            for cell, options in enumerate(state)
            for position in options
            if len(options) > 1
        ]
        after, waves = list(state), 0
        while after == state:
            assert running, "no what-if fails"
            before, running, waves = running, [], waves + 1
            for cell, position, supposed in before:
                if (following := self.wave(supposed)) is None:
                    after[cell] = after[cell] - {position}
                elif following != supposed:
                    running.append((cell, position, following))
        return waves, after

    def numbers(self):
        """Of a board that is easy, medium or hard."""
        state, depths, rating = self.start(), [], self.pieces
        while open_tiles := sum(len(options) > 1 for options in state):
            weight, after = 1, self.side_wave(state)
            if after == state:
                weight, after = 3, self.wave(state)
            if after == state:
                waves, after = self.stall(state)
                weight = 10 * waves
                depths.append(waves)
            rating += weight * open_tiles // sum(map(ne, state, after))
            state = after
        return Numbers(max(depths, default=0), len(depths), rating)

    def _with_solution(self, grade, solution):
        return Answer(grade, par(self.tiles, solution, self.rings), solution)


def answer(board):
    """The grade, and the par and flat solution where there is exactly one."""
    return Oracle(board).answer()


def numbers(board):
    """The depth, stalls and rating, each None unless the rules finish the board."""
    oracle = Oracle(board)
    if oracle.answer().grade in ("easy", "medium", "hard"):
        return oracle.numbers()
    return Numbers(None, None, None)


def needs(board):
    """The rules without which the direct rules no longer finish a board that they do finish."""
    oracle = Oracle(board)

    def finishes(without):
        state = oracle.direct_rules(oracle.start(), without=without)
        return all(len(options) == 1 for options in state)

    return tuple(rule for rule in ("loop", "island") if finishes(None) and not finishes(rule))
