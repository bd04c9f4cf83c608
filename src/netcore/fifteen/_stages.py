"""Playing a system: each stage in the fewest moves, or in the steps that a beginner takes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from netcore._shared.errors import RequestError
from netcore.fifteen._notation import spell_route
from netcore.fifteen._placing import Placing
from netcore.fifteen._position import Given, Position, as_position
from netcore.fifteen._system import System, neighbours

Kind = Literal["tile", "row", "column", "group", "block"]
Step = Literal["place", "park", "wind", "turn"]

_WINDING = 2  # moves: a pair that is this near its home is on its way in, and is not parked again
_KEPT_SYSTEMS = 4  # with their tables, which take up to 6.5 MB for a stage


@dataclass(frozen=True)
class Stage:
    """Places one `tile`, a pair in a `row` or a `column`, another `group`, or the last `block`.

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

    Of a pair in a corner, each is `park`ed in turn and then both `wind` in. The last three tiles
    `turn` round their corner. Any other tiles are simply `place`d.
    """

    stage: Stage
    number: int  # of the stage, from 1
    stages: int
    step: Step
    tiles: tuple[int, ...]  # that the step is about; of a pair, the one to park first comes first
    spots: Mapping[int, int]  # the cell that each tile should go to
    moves: str


def stages(position: Given, system: System | str | None = None) -> Iterator[Stage]:
    """Every stage of the system, or of Ahrens', in order. One that is done has no moves."""
    position = as_position(position)
    if not position.solvable:
        raise RequestError(f"{position.id} cannot be solved")
    return _planned(position, system).play(position)


def staged_moves(position: Position, system: System | str | None = None) -> str:
    return "".join(stage.moves for stage in stages(position, system))


def lesson(position: Given, system: System | str | None = None) -> Lesson | None:
    """What to do next by the system, or by Ahrens'. It is None if the position is solved."""
    position = as_position(position)
    free = set(range(len(position.tiles)))
    for number, stage in enumerate(stages(position, system), 1):
        if stage.moves:
            count = len(_planned(position, system).system.stages)
            return Lesson(stage, number, count, *_next_step(position, free, stage))
        free -= {tile - 1 for tile in stage.tiles}
    return None


class _Plan:
    """A system with a table for each stage, which is built when a position first needs it."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._tables: dict[tuple[int, ...], Placing] = {}

    def play(self, position: Position) -> Iterator[Stage]:
        free = set(range(len(position.tiles)))
        for homes in self.system.homes:
            tiles, moves = tuple(home + 1 for home in homes), ""
            if any(position.tiles[home] != home + 1 for home in homes):
                if homes not in self._tables:
                    self._tables[homes] = Placing(position.width, sorted(free), homes)
                moves = _looked_up(self._tables[homes], position, tiles)
            yield Stage(self._kind(homes), tiles, moves)
            position = position.play(moves)
            free.difference_update(homes)

    def _kind(self, homes: tuple[int, ...]) -> Kind:
        if homes == self.system.homes[-1]:
            return "block"
        if len(homes) == 2 and homes[0] in neighbours(homes[1], self.system.width):
            return "row" if abs(homes[0] - homes[1]) == 1 else "column"
        return "tile" if len(homes) == 1 else "group"


def _planned(position: Position, system: System | str | None) -> _Plan:
    if isinstance(system, System) and system.size != position.size:
        raise RequestError(f"the system is for {system.size} boards, not for {position.size}")
    return _plan(system, position.size)


@lru_cache(_KEPT_SYSTEMS)
def _plan(system: System | str | None, size: str) -> _Plan:
    if isinstance(system, System):
        return _Plan(system)
    return _Plan(System.ahrens(size) if system is None else System(system, size))


def _next_step(
    position: Position, free: set[int], stage: Stage
) -> tuple[Step, tuple[int, ...], dict[int, int], str]:
    width, last = position.width, len(position.tiles) - 1
    homes, moves = [tile - 1 for tile in stage.tiles], stage.moves
    corner = {last - width - 1, last - width, last - 1}
    if stage.kind == "block" and corner < set(homes) and len(homes) == len(corner) + 2:
        # A block of six cells is a pair like any other, and then the corner.
        pair = [home for home in homes if home not in corner]
        if moves := _bring(position, free, _at_home(pair)):
            homes = pair
        else:
            homes, free = sorted(corner), free.difference(pair)
            moves = _bring(position, free, _at_home(homes))
    spots = _at_home(homes)
    parking = _parking(homes, free, width)
    if not parking:
        return "turn" if set(homes) == corner else "place", tuple(spots), spots, moves
    if len(moves) > _WINDING:
        for parked in (dict(list(parking.items())[:1]), parking):
            if way := _bring(position, free, parked):
                return "park", tuple(parked), parking, way
    return "wind", tuple(parking), spots, moves


def _parking(homes: list[int], free: set[int], width: int) -> dict[int, int]:
    """Where to park a pair of which one belongs in a corner; nothing for any other tiles.

    The first goes into the corner, and the corner's own tile beside it, out of their line.
    """
    if len(homes) == 2 and len(free) > 4:
        low, high = sorted(homes)
        orders = [(low, high), (high, low)]
        for first, other in orders if high - low == 1 else orders[::-1]:
            beside = free.intersection(neighbours(other, width))
            if first in beside and len(beside) == 2:
                return {first + 1: other, other + 1: (beside - {first}).pop()}
    return {}


def _at_home(cells: Sequence[int]) -> dict[int, int]:
    return {cell + 1: cell for cell in cells}


def _bring(position: Position, free: set[int], spots: dict[int, int]) -> str:
    """The fewest moves that put those tiles on those cells, and keep to the `free` cells."""
    if all(position.tiles[cell] == tile for tile, cell in spots.items()):
        return ""
    table = Placing(position.width, sorted(free), list(spots.values()))
    return _looked_up(table, position, list(spots))


def _looked_up(table: Placing, position: Position, tiles: Sequence[int]) -> str:
    route = table.route(position.gap, [position.tiles.index(tile) for tile in tiles])
    if route is None:
        raise AssertionError("a system that passed its checks has walled in a tile")
    return spell_route([position.gap, *route], position.width)
