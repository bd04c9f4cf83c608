"""A board's width, height and wrap: the part of a game ID before the colon."""

from typing import NamedTuple

MAX_SIDE = 1000


class Size(NamedTuple):
    width: int
    height: int
    wrap: bool = False

    @property
    def area(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}{'w' if self.wrap else ''}"
