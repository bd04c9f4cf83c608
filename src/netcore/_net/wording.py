"""A proof in English. Tiles go by row and column, from 1: r2c3 is (2, 1)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from netcore._net.grade import Grade
from netcore._net.steps import neighbour, obstacle
from netcore._net.tile import Side

if TYPE_CHECKING:
    from netcore._net.board import Board
    from netcore._net.proof import Proof
    from netcore._net.steps import Place, Step

WAYS = {Side.NORTH: "up", Side.SOUTH: "down", Side.WEST: "left", Side.EAST: "right"}
WHERE = {
    Side.NORTH: "above",
    Side.SOUTH: "below",
    Side.WEST: "on the left",
    Side.EAST: "on the right",
}
OBSTACLES = {"border": "the border", "wall": "a wall", "hole": "a hole"}
MOST_NAMED = 6  # a longer list of tiles is cut short

STUCK = {
    Grade.GUESS: "The board has one solution, but it takes a guess to find it.",
    Grade.AMBIGUOUS: "The board has more than one solution.",
    Grade.IMPOSSIBLE: "A search of them shows that the board has no solution.",
    Grade.UNKNOWN: "A search of them ran out of time.",
}


def lines(proof: Proof) -> Iterator[str]:
    width = len(str(len(proof.steps)))
    for number, step in enumerate(proof.steps, 1):
        yield f"{number:>{width}}. {sentence(proof.board, step)}"


def conclusion(proof: Proof) -> str:
    if proof.undecided:
        left = f"{len(proof.undecided):,} tiles ({_names(proof.undecided)})"
        if proof.grade not in STUCK:
            return f"The board is {proof.grade}, but the what-ifs for {left} are too long to trace."
        return f"The proof stops with {left} open. {STUCK[proof.grade]}"
    if proof.grade != Grade.IMPOSSIBLE:
        return f"Solved in {len(proof.steps):,} steps: {proof.grade}, effort {proof.effort:,}."
    return "So the board has no solution." if proof.steps else _miscount(proof.board)


def sentence(board: Board, step: Step) -> str:
    tile = f"{_piece(board, step.tile)} at {_name(step.tile)}"
    facts = _facts(board, step)
    if step.chain:
        start, *middle, end = step.chain
        moves = [f"{_name(move.tile)} would point {_ways(move.positions)}" for move in middle]
        then = _listed([*moves, _contradiction(board, end)], "; ", "; and ")
        also = f" It also {facts}." if facts else ""
        return (
            f"Suppose the {tile} pointed {_ways(start.positions)}. Then {then}.{also}"
            f" So it {_verdict(step)}."
        )
    if len(step.barred) == 1 and not step.positions:
        return f"But {_contradiction(board, step)}."
    if step.barred:
        cannot = f"cannot point {_sides(step.barred, ' or ')}, as that would {_harm(board, step)}"
        also = f"; it {facts}" if facts else ""
        return f"The {tile} {cannot}{also}, so it {_verdict(step)}."
    return f"The {tile} {facts or 'is the same every way round'}, so it {_verdict(step)}."


def _verdict(step: Step) -> str:
    return f"points {_ways(step.positions)}" if step.positions else "has no position left"


def _contradiction(board: Board, step: Step) -> str:
    if step.barred:
        return f"the cable {_sides(step.barred)} from {_name(step.tile)} would {_harm(board, step)}"
    return f"no position would fit {_name(step.tile)}"


def _harm(board: Board, step: Step) -> str:
    """What a cable on the barred sides would do."""
    if step.reason == "two-computers":
        return "cut off two computers together"
    harm = "close a loop" if step.reason == "loop" else "seal off an island"
    return f"{harm} with {_beyond(board, step, step.barred)}"


def _facts(board: Board, step: Step) -> str:
    """What the step uses of its tile's four sides, as the rest of a sentence about that tile."""
    blocked: dict[str | None, Side] = {}
    for side in step.gaps:
        what = obstacle(board, step.tile, side)
        blocked[what] = blocked.get(what, Side(0)) | side
    near = [
        f"{noun} {_listed([WHERE[side] for side in WHERE if side in blocked[what]])}"
        for what, noun in OBSTACLES.items()
        if what in blocked
    ]
    facts = [f"has {_listed(near)}"] if near else []
    if step.cables:
        plural = "cables" if len(step.cables) > 1 else "a cable"
        facts.append(f"meets {plural} from {_beyond(board, step, step.cables)}")
    if None in blocked:
        facts.append(f"gets no cable from {_beyond(board, step, blocked[None], ' or ')}")
    if step.recalls:
        facts.append("was narrowed down before")
    return _listed(facts)


def _miscount(board: Board) -> str:
    values = board.tiles.tobytes()
    tiles = len(values) - values.count(0)
    if not tiles:
        return "The board has no tiles, so it has no solution."
    ends = sum(value.bit_count() * values.count(value) for value in range(16))
    return (
        f"The board has no solution: a network of its tiles without a loop has"
        f" {2 * (tiles - 1):,} cable ends, and they have {ends:,}."
    )


def _piece(board: Board, tile: Place) -> str:
    value = board.tiles.item(tile[::-1])
    if value in (Side.EAST | Side.WEST, Side.NORTH | Side.SOUTH):
        return "straight"
    return ("hole", "computer", "corner", "tee", "cross")[int(value).bit_count()]


def _beyond(board: Board, step: Step, sides: Side, last: str = " and ") -> str:
    tiles = [neighbour(board, step.tile, side) for side in WAYS if side in sides]
    return _listed([_name(tile) for tile in tiles if tile], last=last)


def _ways(positions: Sequence[int]) -> str:
    if positions[0].bit_count() == 1:
        return _sides(sum(positions), " or ")
    return ", or ".join(_sides(position) for position in positions)


def _sides(sides: int, last: str = " and ") -> str:
    return _listed([way for side, way in WAYS.items() if sides & side.value], last=last)


def _name(tile: Place) -> str:
    return f"r{tile[1] + 1}c{tile[0] + 1}"


def _names(tiles: Sequence[Place]) -> str:
    named = [_name(tile) for tile in tiles[:MOST_NAMED]]
    return _listed(named if len(tiles) <= MOST_NAMED else [*named, "more"])


def _listed(items: Sequence[str], between: str = ", ", last: str = " and ") -> str:
    return between.join(items[:-1]) + last + items[-1] if len(items) > 1 else "".join(items)
