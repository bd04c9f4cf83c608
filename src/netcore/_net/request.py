"""What to generate, checked before any work starts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple

from netcore._net.grade import PROVEN, Grade
from netcore._net.size import MAX_SIDE, Size
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

MIN_SIDE = 2
HARD_FROM_AREA = 81  # smaller boards are hard only on request

_SIZE = re.compile(r"([0-9]{1,30})(?:\s*[x×х*]\s*([0-9]{1,30}))?\s*(w?)")  # noqa: RUF001


class Request(NamedTuple):
    size: Size
    grades: tuple[Grade, ...]  # easiest first
    walls: float

    @classmethod
    def parse(
        cls, size: str | int, grades: Iterable[str] | str | None = None, walls: float = 0.0
    ) -> Request:
        parsed = _parse_size(size)
        if not isinstance(walls, Real):
            raise TypeError(f"the wall density must be a number, not {walls!r}")
        if not 0 <= float(walls) <= 1:
            raise RequestError(f"the wall density must be from 0 to 1, not {walls}")
        if grades is not None:
            chosen = _parse_grades(grades)
        else:
            chosen = PROVEN if parsed.wrap or parsed.area >= HARD_FROM_AREA else PROVEN[:2]
        request = cls(parsed, chosen, float(walls))
        _refuse_the_impossible(request)
        return request

    @property
    def wall_count(self) -> int:
        """On every board: that share of the inner sides that the solution leaves without cable."""
        return int(self.walls * _spare_sides(self.size) + 0.5)

    def __str__(self) -> str:
        walls = f" with wall density {self.walls:g}" if self.walls else ""
        return f"{' or '.join(self.grades)} {self.size} board{walls}"


def _spare_sides(size: Size) -> int:
    return size.area + 1 if size.wrap else (size.width - 1) * (size.height - 1)


def _parse_size(text: str | int) -> Size:
    match = _SIZE.fullmatch(str(text).strip().lower())
    if not match:
        raise RequestError(
            f"{excerpt(str(text))} is not a size: write 9, 9x9, 13x11, or 9x9w to wrap"
        )
    size = Size(int(match[1]), int(match[2] or match[1]), bool(match[3]))
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size[:2]):
        raise RequestError(f"cannot make {size}: each side must be from {MIN_SIDE} to {MAX_SIDE}")
    return size


def _parse_grades(grades: Iterable[str] | str) -> tuple[Grade, ...]:
    words = re.findall(r"[^\s,;]+", grades) if isinstance(grades, str) else grades
    names = {str(word).strip().lower() for word in words}
    if strangers := sorted(names.difference(PROVEN)):
        raise RequestError(
            f"cannot make grade {excerpt(strangers[0])}: choose easy, medium or hard"
        )
    if not names:
        raise RequestError("no grade was named: choose easy, medium or hard")
    return tuple(grade for grade in PROVEN if grade in names)


def _refuse_the_impossible(request: Request) -> None:
    """Only what can be argued. For the rest, the generator gives up after a number of attempts."""
    size, reason = request.size, None
    if request.wall_count == _spare_sides(size) and Grade.EASY not in request.grades:
        reason = "with a wall on every side that has no cable, each board is easy"
    elif size.wrap and not request.wall_count:
        if min(size.width, size.height) == 2:
            reason = "without walls, a wrapping board with a side of 2 never has just one solution"
        elif request.grades == (Grade.EASY,):
            reason = "without walls, a wrapping board gives the side rule nowhere to start"
    if reason:
        raise RequestError(f"there is no {request}: {reason}")
