"""Ahrens' method: the top rows in turn, then the two that are left by columns, then one block."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from netcore._shared.errors import RequestError
from netcore.fifteen._kernel.stages import bring_home
from netcore.fifteen._notation import spell_route
from netcore.fifteen._position import Given, Position, as_position

Kind = Literal["tile", "row", "column", "block"]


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
        places = [position.tiles.index(home + 1) for home in homes]
        route = b""
        if places != homes:
            route = bring_home(position.width, free, position.gap, places, homes)
        moves = spell_route([position.gap, *route], position.width)
        yield Stage(kind, tuple(home + 1 for home in homes), moves)
        position = position.play(moves)
        free = [cell for cell in free if cell not in homes]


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
