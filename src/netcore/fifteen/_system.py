"""A system is an order in which to place the tiles. Ahrens' method is one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import perm

from netcore._shared.errors import FormatError, RequestError
from netcore._shared.text import excerpt
from netcore.fifteen._notation import parse_size
from netcore.fifteen._placing import MAX_STATES
from netcore.fifteen._position import Convention

_STAGE_BREAK = re.compile(r"[/|;\r\n]")
_TILE = re.compile(r"[^\s,\"'\u200b\ufeff]+")


class System:
    """Stages for one size of board, written as `1 / 2 / 3 4`. The tiles not named come last.

    It is refused unless it can solve every solvable position of that size. With `goal="first"`
    the numbers are those of a board whose gap ends at the top left.
    """

    def __init__(self, text: str, size: str | int = 4, *, goal: str = "last") -> None:
        self.width, self.height = parse_size(size)
        self.size = f"{self.width}x{self.height}"
        cells, named = self.width * self.height, parse_stages(text)
        self._check_numbers([tile for stage in named for tile in stage])
        rest = tuple(sorted(set(range(1, cells)).difference(*named)))
        self.stages: tuple[tuple[int, ...], ...] = (*named, rest) if rest else tuple(named)
        # The cells that each stage fills, on the engine's board, whose gap ends last.
        self.homes = tuple(
            tuple(tile - 1 for tile in Convention(goal).tiles(stage, cells))
            for stage in self.stages
        )
        self._check_stages()

    @classmethod
    def ahrens(cls, size: str | int = 4) -> System:
        """The top rows in turn, each ending with a pair; then the last two rows by columns."""
        width, height = parse_size(size)
        upper = (height - 2) * width  # the tiles above the last two rows
        stages: list[tuple[int, ...]] = []
        for last in range(width, upper + 1, width):
            stages += [*((tile,) for tile in range(last - width + 1, last - 1)), (last - 1, last)]
        stages += [(tile, tile + width) for tile in range(upper + 1, upper + width - 2)]
        return cls(spell_stages(stages), size)

    def __str__(self) -> str:
        return spell_stages(self.stages[:-1] or self.stages)

    def __repr__(self) -> str:
        return f"System({str(self)!r}, {self.size!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, System):
            return NotImplemented
        return (self.width, self.homes) == (other.width, other.homes)

    def __hash__(self) -> int:
        return hash((self.width, self.homes))

    def _check_numbers(self, tiles: list[int]) -> None:
        size, highest = self.size, self.width * self.height - 1
        for tile in tiles:
            if not 1 <= tile <= highest:
                message = f"the system names {tile}, but a {size} board has tiles 1 to {highest}"
                raise RequestError(message, code="no-such-tile", tile=tile, highest=highest)
            if tiles.count(tile) > 1:
                raise RequestError(f"the system names {tile} twice", code="tile-twice", tile=tile)

    def _check_stages(self) -> None:
        free = set(range(self.width * self.height))
        for number, homes in enumerate(self.homes, 1):
            if perm(len(free), len(homes) + 1) > MAX_STATES:
                most = max(n for n in range(len(homes)) if perm(len(free), n + 1) <= MAX_STATES)
                raise RequestError(
                    f"stage {number} of the system is too large to search: it places "
                    f"{len(homes)} tiles among {len(free)} cells, where {most} is the most",
                    code="stage-too-large",
                    stage=number,
                    most=most,
                )
            free.difference_update(homes)
            self._check_room(free, number)

    def _check_room(self, free: set[int], number: int) -> None:
        """By Wilson's theorem, tiles can take any even order on cells that no one cell cuts in
        two, unless those are a ring. On three cells or fewer, tiles have only one even order.
        """
        beside = {cell: set(neighbours(cell, self.width)) & free for cell in free}
        for cut in [None, *(sorted(free) if len(free) > 3 else ())]:
            if pocket := _smaller_part(free - {cut}, beside):
                pairs = zip(self.homes, self.stages, strict=True)
                homed = {cell: tile for pair in pairs for cell, tile in zip(*pair, strict=True)}
                tile = homed.get(min(pocket), 0)
                raise RequestError(
                    f"stage {number} of the system walls in the home of {tile or 'the gap'}"
                    + (f": place {tile} in that stage, or before it" if tile else ""),
                    code="walled-in",
                    stage=number,
                    tile=tile,
                )
        if len(free) > 4 and all(len(cells) == 2 for cells in beside.values()):
            raise RequestError(
                f"stage {number} of the system leaves a ring, in which no tile can pass another",
                code="ring",
                stage=number,
            )


def parse_stages(text: str) -> list[tuple[int, ...]]:
    """The tiles of each stage that the text names."""
    stages = [_TILE.findall(stage) for stage in _STAGE_BREAK.split(text)]
    for word in (word for stage in stages for word in stage):
        if not re.fullmatch("[0-9]{1,9}", word):
            raise FormatError(
                f"{excerpt(word)} is not a tile's number: write a system such as 1 / 2 / 3 4",
                code="not-a-system",
            )
    return [tuple(sorted(map(int, stage))) for stage in stages if stage]


def spell_stages(stages: Iterable[Iterable[int]]) -> str:
    return " / ".join(" ".join(map(str, stage)) for stage in stages)


def neighbours(cell: int, width: int) -> list[int]:
    """The cells beside it, on a board that goes on without end above and below."""
    sideways = [other for other in (cell - 1, cell + 1) if other // width == cell // width]
    return [cell - width, cell + width, *sideways]


def _smaller_part(cells: set[int], beside: dict[int, set[int]]) -> set[int]:
    """If the cells fall apart, the smaller side. It is empty if they hang together."""
    reached, front = set[int](), {max(cells)}
    while front:
        reached |= front
        front = set[int]().union(*(beside[cell] for cell in front)) & cells - reached
    return min(cells - reached, reached, key=len)
