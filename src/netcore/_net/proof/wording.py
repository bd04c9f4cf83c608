"""A proof in English. Tiles go by row and column, from 1: r2c3 is (2, 1)."""

from __future__ import annotations

from cmath import phase
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import degrees

from netcore._net.model.board import Board
from netcore._net.model.grade import Grade
from netcore._net.model.tilings import BY_NAME
from netcore._net.model.topology import Place
from netcore._net.proof.steps import Step, obstacle

# By eighths of a turn, anticlockwise from the right, in the order in which a sentence lists them.
WAYS = {
    2: ("up", "above"),
    3: ("up-left", "at the upper left"),
    1: ("up-right", "at the upper right"),
    6: ("down", "below"),
    5: ("down-left", "at the lower left"),
    7: ("down-right", "at the lower right"),
    4: ("left", "on the left"),
    0: ("right", "on the right"),
}
OBSTACLES = {"border": "the border", "wall": "a wall", "hole": "a hole"}
MOST_NAMED = 6  # a longer list of tiles is cut short

STUCK = {
    Grade.GUESS: "The board has one solution, but it takes a guess to find it.",
    Grade.AMBIGUOUS: "The board has more than one solution.",
    Grade.IMPOSSIBLE: "A search of them shows that the board has no solution.",
    Grade.UNKNOWN: "A search of them ran out of time.",
}


def solved(steps: int, grade: Grade) -> str:
    return f"Solved in {steps:,} steps: {grade}."


def unfinished(grade: Grade, undecided: Sequence[Place]) -> str:
    named = [_name(tile) for tile in undecided[:MOST_NAMED]]
    more = ["more"] if len(undecided) > MOST_NAMED else []
    left = f"{len(undecided):,} tiles ({_listed([*named, *more])})"
    if grade not in STUCK:
        return f"The board is {grade}, but the steps for {left} take too long to trace."
    return f"The proof stops with {left} open. {STUCK[grade]}"


def miscount(board: Board) -> str:
    values = board.tiles.tobytes()
    tiles = len(values) - values.count(0)
    if not tiles:
        return "The board has no tiles, so it has no solution."
    return (
        f"The board has no solution: a network of its tiles without a loop has"
        f" {2 * (tiles - 1):,} cable ends, and they have {int.from_bytes(values).bit_count():,}."
    )


class Sentence:
    """One step in words. As a `template`, it has $t for its tile and $0 to $7 for those beside."""

    def __init__(self, board: Board, step: Step, *, template: bool = False) -> None:
        self._board, self._step, self._template = board, step, template
        self._cell = board.topology.cell(*step.tile)
        self._ways = _ways(board.tiling, board.topology.kinds.item(self._cell))
        self._name = "$t" if template else _name(step.tile)

    def __str__(self) -> str:
        step, facts, tile = self._step, self._facts(), f"{self._piece()} at {self._name}"
        verdict = f"points {self._positions()}" if step.positions else "has no position left"
        if step.chain:
            start, *moves = (Sentence(self._board, move) for move in step.chain)
            also = f" It also {facts}." if facts else ""
            return (
                f"Suppose the {tile} pointed {start._positions()}. {self._chain(moves)}{also}"
                f" So it {verdict}."
            )
        if step.barred.bit_count() == 1 and not step.positions:
            return f"But {self._move()}."
        if step.barred:
            cannot = (
                f"cannot point {self._sides(step.barred, ' or ')}, as that would {self._harm()}"
            )
            also = f"; it {facts}" if facts else ""
            return f"The {tile} {cannot}{also}, so it {verdict}."
        return f"The {tile} {facts or 'is the same every way round'}, so it {verdict}."

    @staticmethod
    def _chain(moves: list[Sentence]) -> str:
        waves = groupby(moves, lambda move: move._step.wave)
        return " ".join(
            f"{f'Wave {wave}:' if wave else 'Then'} "
            f"{_listed([move._move() for move in together], '; ', '; and ')}."
            for wave, together in waves
        )

    def _move(self) -> str:
        """As a move in a chain."""
        step = self._step
        if step.positions:
            return f"{self._name} would point {self._positions()}"
        if step.barred:
            return f"the cable {self._sides(step.barred)} from {self._name} would {self._harm()}"
        return f"no position would fit {self._name}"

    def _harm(self) -> str:
        """What a cable on the barred sides would do."""
        if self._step.reason == "two-computers":
            return "cut off two computers together"
        harm = "close a loop" if self._step.reason == "loop" else "seal off an island"
        return f"{harm} with {self._beyond(self._step.barred)}"

    def _facts(self) -> str:
        """What the step uses of its tile's sides, as the rest of a sentence about that tile."""
        step, blocked = self._step, dict[str | None, list[int]]()
        for side in self._ways:
            if side & step.gaps.value:
                blocked.setdefault(obstacle(self._board, self._cell, side), []).append(side)
        near = [
            f"{noun} {_listed([self._ways[side][1] for side in blocked[what]])}"
            for what, noun in OBSTACLES.items()
            if what in blocked
        ]
        facts = [f"has {_listed(near)}"] if near else []
        if step.cables:
            plural = "cables" if step.cables.bit_count() > 1 else "a cable"
            facts.append(f"meets {plural} from {self._beyond(step.cables)}")
        if None in blocked:
            facts.append(f"gets no cable from {self._beyond(sum(blocked[None]), ' or ')}")
        if step.recalls:
            facts.append("was narrowed down before")
        return _listed(facts)

    def _piece(self) -> str:
        tile, topology = self._board.tiles.item(self._cell), self._board.topology
        cables, sides = int(tile).bit_count(), len(self._ways)
        if cables == 2 and 2 * len(topology.positions(self._cell, tile)) == sides:
            return "straight"
        if sides == 4 or cables < 2:
            return ("hole", "computer", "corner", "tee", "cross")[cables]
        return "bend" if cables == 2 else "fork"

    def _beyond(self, sides: int, last: str = " and ") -> str:
        topology = self._board.topology
        ways = [side.bit_length() - 1 for side in self._ways if side & int(sides)]
        if self._template:
            return _listed([f"${way}" for way in ways], last=last)
        cells = (topology.neighbours.item(self._cell, way) for way in ways)
        return _listed([_name(topology.place(cell)) for cell in cells], last=last)

    def _positions(self) -> str:
        positions = self._step.positions
        if positions[0].bit_count() == 1:
            return self._sides(sum(positions), " or ")
        return ", or ".join(map(self._sides, positions))

    def _sides(self, sides: int, last: str = " and ") -> str:
        return _listed(
            [way for side, (way, _) in self._ways.items() if side & int(sides)], last=last
        )


@cache
def _ways(tiling: str, kind: int) -> dict[int, tuple[str, str]]:
    """By side: the words for pointing at it, and for lying beyond it."""
    cell = BY_NAME[tiling].cells[kind]
    facing = {
        round(degrees(phase(middle - cell.centre)) / 45) % 8: side
        for side, middle in zip(cell.sides, cell.midpoints, strict=True)
    }
    return {facing[eighth]: words for eighth, words in WAYS.items() if eighth in facing}


def _name(tile: Place) -> str:
    return f"r{tile[1] + 1}c{tile[0] + 1}"


def _listed(items: Sequence[str], between: str = ", ", last: str = " and ") -> str:
    return between.join(items[:-1]) + last + items[-1] if len(items) > 1 else "".join(items)
