"""Ahrens' method: the top rows in turn, then the two that are left by columns, then one block."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from netcore._shared.errors import RequestError
from netcore.fifteen._notation import spell_route
from netcore.fifteen._position import Given, Position, as_position
from netcore.fifteen._stages import bring_home

Kind = Literal["tile", "row", "column", "block"]
_WINDING = 2  # moves: a pair that is this near its home is on its way in, and is not parked again


@dataclass(frozen=True)
class Stage:
    """Places one `tile`, the pair that ends a `row`, a `column` of two, or the last `block`.

    The moves are the fewest that do so and leave alone what earlier stages placed.
    """

    kind: Kind
    tiles: tuple[int, ...]
    moves: str

    @property
    def name(self) -> str:
        *others, last = map(str, self.tiles)
        listed = f"{', '.join(others)} and {last}" if others else last
        if self.kind == "block":
            return f"the last block: {listed}"
        return f"place {listed}{' together' if others else ''}"


@dataclass(frozen=True)
class Lesson:
    """The next step of a stage, as a beginner takes it: longer than the stage's own moves.

    A tile is `place`d by itself. Of a pair, each is `park`ed in turn and then both `wind` in. The
    last three tiles `turn` round their corner.
    """

    stage: Stage
    number: int  # of the stage, from 1
    stages: int
    step: Literal["place", "park", "wind", "turn"]
    tiles: tuple[int, ...]  # that the step is about; of a pair, the one to park first comes first
    spots: Mapping[int, int]  # the cell that each tile should go to
    moves: str


def stages(position: Given) -> Iterator[Stage]:
    """Every stage in order, each worked out when asked for. One that is done has no moves."""
    position = as_position(position)
    if not position.solvable:
        raise RequestError(f"{position.id} cannot be solved")
    return _play(position)


def ahrens_moves(position: Position) -> str:
    return "".join(stage.moves for stage in stages(position))


def _play(position: Position) -> Iterator[Stage]:
    free = list(range(len(position.tiles)))
    for kind, homes in _plan(position.width, position.height):
        moves = _bring(position, free, _at_home(homes))
        yield Stage(kind, tuple(home + 1 for home in homes), moves)
        position = position.play(moves)
        free = [cell for cell in free if cell not in homes]


def lesson(position: Given) -> Lesson | None:
    """What to do next by Ahrens' method, or None if the position is solved."""
    position = as_position(position)
    width, free = position.width, list(range(len(position.tiles)))
    count = len(list(_plan(width, position.height)))
    for number, stage in enumerate(stages(position), 1):
        homes = [tile - 1 for tile in stage.tiles]
        if stage.moves:
            return Lesson(stage, number, count, *_step(position, free, stage.kind, homes))
        free = [cell for cell in free if cell not in homes]
    return None


def _step(
    position: Position, free: list[int], kind: Kind, homes: list[int]
) -> tuple[Literal["place", "park", "wind", "turn"], tuple[int, ...], dict[int, int], str]:
    width = position.width
    if kind == "block" and width > 2:  # its first column is a pair like any other
        column = [homes[0], homes[0] + width]
        if _bring(position, free, _at_home(column)):
            return _step(position, free, "column", column)
        free, homes = ([cell for cell in cells if cell not in column] for cells in (free, homes))
    spots = _at_home(homes)
    moves = _bring(position, free, spots)
    if kind in ("tile", "block"):
        return "place" if kind == "tile" else "turn", tuple(spots), spots, moves
    # The first goes on the other's home, and the other beside it, out of their line.
    first, other = homes if kind == "row" else reversed(homes)
    parking = {first + 1: other, other + 1: other + (width if kind == "row" else 1)}
    if len(moves) > _WINDING:
        for parked in (dict(list(parking.items())[:1]), parking):
            if way := _bring(position, free, parked):
                return "park", tuple(parked), parking, way
    return "wind", tuple(parking), spots, moves


def _at_home(cells: list[int]) -> dict[int, int]:
    return {cell + 1: cell for cell in cells}


def _bring(position: Position, free: list[int], spots: dict[int, int]) -> str:
    """The fewest moves that put those tiles on those cells, and keep to the `free` cells."""
    places, cells = [position.tiles.index(tile) for tile in spots], list(spots.values())
    route = b""
    if places != cells:
        route = bring_home(position.width, free, position.gap, places, cells)
    return spell_route([position.gap, *route], position.width)


def _plan(width: int, height: int) -> Iterator[tuple[Kind, list[int]]]:
    """Each stage's kind, and the cells that it fills."""
    upper, lower = (height - 2) * width, (height - 1) * width  # where the last two rows start
    for row in range(0, upper, width):
        for cell in range(row, row + width - 2):
            yield "tile", [cell]
        yield "row", [row + width - 2, row + width - 1]
    block = max(width - 3, 0)
    for x in range(block):
        yield "column", [upper + x, lower + x]
    yield "block", [*range(upper + block, lower), *range(lower + block, lower + width - 1)]
