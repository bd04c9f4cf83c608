"""A board's tiling, width, height and wrap: the part of a game ID before the colon."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from netcore._net.model.neighbours import Graph, Pieces
from netcore._net.model.tilings import BY_NAME
from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt

MAX_SIDE = 1000
MAX_CELLS = MAX_SIDE**2
FEWEST_TILES = 4  # on a board that we make
SQUARE = "square"

_SIZE = re.compile(
    r"(?:([a-z]{1,30})\s*[-–:_ ]\s*)?([0-9]{1,30})(?:\s*[x×х*]\s*([0-9]{1,30}))?\s*(w?)"  # noqa: RUF001
)


class Size(NamedTuple):
    """Width and height count units, which on squares and hexagons are cells."""

    width: int
    height: int
    wrap: bool = False
    tiling: str = SQUARE

    @classmethod
    def parse(cls, text: str | int, shortest: int = 1) -> Size:
        """Of 9, 13x11, 9x9w or hexagonal-7x7w, however it was typed."""
        found = _SIZE.fullmatch(str(text).strip().lower())
        if not found:
            raise FormatError(
                f"{excerpt(str(text))} is not a size: write 9, 9x9, 13x11, 9x9w to wrap, "
                "or hexagonal-7x7",
                code="not-a-size",
            )
        tiling, width, height, wrap = found.groups()
        return cls(int(width), int(height or width), bool(wrap), tiling or SQUARE).checked(shortest)

    def checked(self, shortest: int = 1) -> Size:
        if self.tiling not in BY_NAME:
            raise FormatError(
                f"there is no tiling {excerpt(str(self.tiling))}: choose {', '.join(BY_NAME)}",
                code="unknown-tiling",
                tiling=self.tiling,
            )
        for side in (self.width, self.height):
            if not shortest <= side <= MAX_SIDE:
                raise FormatError(
                    f"a board's sides are from {shortest} to {MAX_SIDE}, not {side}",
                    code="side-range",
                    least=shortest,
                    most=MAX_SIDE,
                )
        if self.area > MAX_CELLS:
            raise FormatError(
                f"a board has at most {MAX_CELLS:,} cells, and {self} has {self.area:,}",
                code="too-many-cells",
                most=MAX_CELLS,
            )
        return self

    @property
    def square(self) -> bool:
        return self.tiling == SQUARE

    @property
    def area(self) -> int:
        """In cells."""
        return self.width * self.height * len(BY_NAME[self.tiling].cells)

    @property
    def array_shape(self) -> tuple[int, ...]:
        """Of an array with an entry a cell."""
        return (self.height, self.width) if self.square else (self.area,)

    @property
    def digits(self) -> int:
        """Hex digits a tile; and so the bytes that hold a tile with its solution."""
        return 1 if self.square else 2

    @property
    def graph(self) -> Graph:
        """The tables that the kernels read."""
        return _graph(self)

    def __str__(self) -> str:
        name = "" if self.square else f"{self.tiling}-"
        return f"{name}{self.width}x{self.height}{'w' if self.wrap else ''}"


@lru_cache(8)  # the largest takes 34 MB
def _graph(size: Size) -> Graph:
    size.checked()
    return Graph(BY_NAME[size.tiling], _pieces(size.tiling), size.width, size.height, size.wrap)


@cache
def _pieces(tiling: str) -> Pieces:
    return Pieces(BY_NAME[tiling])
