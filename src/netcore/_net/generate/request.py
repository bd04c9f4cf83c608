"""What boards to make, checked before any work starts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

from netcore._net.model.grade import CODES, PROVEN, Grade
from netcore._net.model.levels import HARD_LEVELS_FROM, LEVELS, SpanLike, Target
from netcore._net.model.size import FEWEST_TILES, Size
from netcore._net.model.tilings import BY_NAME
from netcore._shared.errors import FormatError, RequestError
from netcore._shared.text import excerpt

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MIN_SIDE = 2
MOST_HOLES = 0.9
MOST_BUDGET = 10**6
DRAWN = "cells-"  # a drawn shape is named by this and its cells, eight to a pair of hex digits
HARD_FROM_AREA = 81  # smaller boards are hard only on request

# The fewest cells at which searches soon found a hard, an expert and a master board, among the
# sizes that were tried. None marks a level that takes most of the budget at any size.
_FEWEST_TILES: dict[str, tuple[int | None, ...]] = {
    "square": (25, 36, 64),
    "hexagonal": (25, 25, None),
    "octagonal": (24, 50, None),
    "triangular": (84, 84, 84),
    "etrat": (24, 54, 84),
    "snubsquare": (54, 54, 96),
    "cube": (27, 48, 90),
    "trihexagonal": (27, 48, 90),
    "rhombitrihexagonal": (24, 54, 72),
}
_FEWEST_ON_A_TORUS = 24, 24, 48
_FEWEST_FOR_MEDIUM = 16


class Shape(NamedTuple):
    """The cells that hold tiles. They hang together."""

    name: str  # as `Request.parse` takes it back
    cells: bytes  # a byte a cell, 0 for a hole


class Request(NamedTuple):
    """What boards to make. An Order says which of them."""

    size: Size
    grades: tuple[Grade, ...]  # easiest first, and only those that can meet the target
    walls: float = 0.0
    shape: Shape | None = None
    holes: float = 0.0  # the share of the shape's cells that become holes, at random
    branching: float = 1.0  # the share of a tree's cables that grow from a random cell
    target: Target = Target()  # false if the grades say all that was asked
    budget: float = 1.0  # it multiplies the steps that a search may take for each board

    @classmethod
    def parse(
        cls,
        size: str | int,
        *,
        grades: Iterable[str] | str | None = None,
        walls: float = 0.0,
        shape: str | ArrayLike | None = None,
        holes: float = 0.0,
        branching: float = 1.0,
        level: Iterable[str] | str | None = None,
        depth: SpanLike | None = None,
        stalls: SpanLike | None = None,
        rating: SpanLike | None = None,
        needs: Iterable[str] | str | None = None,
        budget: float = 1.0,
    ) -> Request:
        """Takes the options of `generate`, but a shape's file must have been read into an array."""
        target = Target.parse(level, depth, stalls, rating, needs)
        parsed = _parse_size(size)
        if grades is not None:
            chosen = _parse_grades(grades)
        else:
            chosen = (
                PROVEN if target or parsed.wrap or parsed.area >= HARD_FROM_AREA else PROVEN[:2]
            )
        request = cls(
            parsed,
            chosen,
            _checked_share("the wall density", walls, 1),
            None if shape is None else _parse_shape(parsed, shape),
            _checked_share("the share of holes", holes, MOST_HOLES),
            _checked_share("the branching", branching, 1),
            budget=_checked_budget(budget),
        )._aimed_at(target)
        for share in request.shares:
            _refuse_the_impossible(share)
        if target.rating.most < (tiles := request.room - request.hole_count):
            raise RequestError(f"no board of {tiles:,} tiles has {target}: each tile counts for 1")
        return request

    @property
    def shares(self) -> list[Request]:
        """A request for each level that was named, or this one alone. They take turns."""
        if len(self.target.levels) < 2:
            return [self]
        targets = [self.target._replace(levels=(level,)) for level in self.target.levels]
        return [self._aimed_at(each) for each in targets if set(each.grades) & set(self.grades)]

    def _aimed_at(self, target: Target) -> Request:
        """A target that only picks grades is dropped, so that it costs nothing.

        One that picks hard boards stays, because on some tilings only a search finds those.
        """
        grades = _grades_meeting(target, self.grades)
        only_hard = grades == (Grade.HARD,)
        if not (target.takes_rating or target.needs or len(target.levels) > 1 or only_hard):
            target = Target()
        return self._replace(grades=grades, target=target)

    @property
    def options(self) -> dict[str, str | float]:
        """The keywords with which `parse` gives this request again, less those at their default."""
        options: dict[str, str | float] = {"size": str(self.size)}
        if not self.target or self.grades != self.target.grades:
            options["grades"] = ",".join(self.grades)
        if self.shape:
            options["shape"] = self.shape.name
        for name in ("walls", "holes", "branching", "budget"):
            if getattr(self, name) != self._field_defaults[name]:
                options[name] = getattr(self, name)
        return options | self.target.options

    @property
    def shallow(self) -> bool:
        """Whether the hard boards that are wanted all have depth 1 or 2."""
        if not self.target:  # the usual case, and each block asks while it holds the GIL
            return False
        return max(self.target.depths(Grade.HARD), default=0) < HARD_LEVELS_FROM[1]

    @property
    def grade_bits(self) -> int:
        """The grades as the kernels take them: a bit for the code of each."""
        return sum(1 << CODES[grade] for grade in self.grades)

    @property
    def room(self) -> int:
        """The number of cells in the shape."""
        return self.size.area - (self.shape.cells.count(0) if self.shape else 0)

    @property
    def hole_count(self) -> int:
        """The number of random holes on every board."""
        return int(self.holes * self.room + 0.5)

    @property
    def has_holes(self) -> bool:
        return self.room - self.hole_count < self.size.area

    @property
    def wall_count(self) -> int:
        """That share of the inner sides that a solution leaves without cable, but for holes."""
        return int(self.walls * _spare_sides(self.size) + 0.5)

    def __str__(self) -> str:
        walls = f" with wall density {self.walls:g}" if self.walls else ""
        shape = f" in the shape {excerpt(self.shape.name)}" if self.shape else ""
        branching = f" with branching {self.branching:g}" if self.branching < 1 else ""
        holes = f" with a share {self.holes:g} of holes" if self.holes else ""
        return f"{' or '.join(self.grades)} {self.size} board{shape}{holes}{walls}{branching}"


def levels_out_of_reach(size: str | int, walls: float = 0.0) -> dict[str, RequestError]:
    """The levels that `generate` cannot be relied on to make at that size, each with the reason."""
    request = Request.parse(size, walls=walls)
    parsed, refusals = request.size, {}
    torus = parsed.wrap and not request.wall_count
    fewest = _FEWEST_TILES.get(parsed.tiling, _FEWEST_TILES["square"])
    fewest = _FEWEST_FOR_MEDIUM, *(_FEWEST_ON_A_TORUS if torus else fewest)
    for level, tiles in zip(LEVELS[1:], fewest, strict=True):
        if tiles is None:
            refusals[level] = RequestError(
                f"{parsed.tiling} boards seldom reach {level} unless they wrap",
                code="level-not-on-tiling",
            )
        elif parsed.area < tiles:
            refusals[level] = RequestError(
                f"a board of level {level} needs {tiles} tiles",
                code="level-needs-more-tiles",
                level=level,
                tiles=tiles,
            )
    # A triangle with three cables cannot turn, so the side rule can start from it.
    if torus and all(len(cell.sides) > 3 for cell in BY_NAME[parsed.tiling].cells):
        refusals["easy"] = RequestError("no border to start from", code="level-needs-a-border")
    return refusals


def _spare_sides(size: Size) -> int:
    return size.area + 1 if size.wrap else (size.width - 1) * (size.height - 1)


def _parse_size(text: str | int) -> Size:
    try:
        return Size.parse(text, shortest=MIN_SIDE)
    except FormatError as error:
        raise RequestError(str(error), code=error.code, **error.fields) from None


def _checked_share(name: str, share: float, most: float) -> float:
    if not isinstance(share, Real):
        raise TypeError(f"{name} must be a number, not {share!r}")
    if not 0 <= float(share) <= most:
        raise RequestError(f"{name} must be from 0 to {most}, not {share}", code="share-range")
    return float(share)


def _parse_shape(size: Size, given: str | ArrayLike) -> Shape:
    import numpy as np

    from netcore._net.model import shapes
    from netcore._net.model.topology import Topology

    if isinstance(given, str):
        if not given.startswith(DRAWN):
            return Shape(given.strip().lower(), shapes.shape(str(size), given).tobytes())
        if not re.fullmatch(f"{DRAWN}[0-9a-f]{{{(size.area + 7) // 8 * 2}}}", given):
            raise RequestError(f"the shape {excerpt(given)} does not spell the cells of {size}")
        bits = np.frombuffer(bytes.fromhex(given.removeprefix(DRAWN)), np.uint8)
        given = np.unpackbits(bits, count=size.area).reshape(size.array_shape)
    cells = shapes.from_picture(Topology.of(size), np.asarray(given, bool))
    return Shape(DRAWN + np.packbits(cells).tobytes().hex(), cells.tobytes())


def _checked_budget(budget: float) -> float:
    if not isinstance(budget, Real):
        raise TypeError(f"the budget must be a number, not {budget!r}")
    if not 0 < float(budget) <= MOST_BUDGET:
        raise RequestError(f"the budget must be above 0 and at most {MOST_BUDGET:,}, not {budget}")
    return float(budget)


def _parse_grades(grades: Iterable[str] | str) -> tuple[Grade, ...]:
    words = re.findall(r"[^\s,;]+", grades) if isinstance(grades, str) else grades
    names = {str(word).strip().lower() for word in words}
    if strangers := sorted(names.difference(PROVEN)):
        level = f", or ask for the level {strangers[0]}" if strangers[0] in LEVELS else ""
        raise RequestError(
            f"cannot make grade {excerpt(strangers[0])}: choose easy, medium or hard{level}"
        )
    if not names:
        raise RequestError("no grade was named: choose easy, medium or hard")
    return tuple(grade for grade in PROVEN if grade in names)


def _grades_meeting(target: Target, grades: tuple[Grade, ...]) -> tuple[Grade, ...]:
    if chosen := tuple(grade for grade in grades if grade in target.grades):
        return chosen
    raise RequestError(f"no {' or '.join(grades)} board has {target}: leave out the grade")


def _refuse_the_impossible(request: Request) -> None:
    """Refuses what can be argued. For the rest, a generator gives up after so many attempts."""
    size, reason, code = request.size, None, "other"
    if request.walls and not size.square:
        raise RequestError(
            f"only square boards have walls, not {size.tiling} ones", code="walls-need-squares"
        )
    if request.room - request.hole_count < FEWEST_TILES:
        reason = f"the holes leave fewer than {FEWEST_TILES} tiles"
        code = "shape-too-small"
    elif request.wall_count == _spare_sides(size) and Grade.EASY not in request.grades:
        reason = "with a wall on every side that has no cable, each board is easy"
        code = "always-easy"
    elif size == Size(2, 2, True, "hexagonal"):
        reason = "a tile has the same neighbour on opposite sides, so half turns solve it again"
    elif size.wrap and not request.wall_count and not request.has_holes:
        if size.square and min(size.width, size.height) == 2:
            reason = "without walls, a wrapping board with a side of 2 never has just one solution"
            code = "never-one-solution"
        elif request.grades == (Grade.EASY,) and size.square:
            reason = "without walls, a wrapping board gives the side rule nowhere to start"
            code = "level-needs-a-border"
    if reason:
        raise RequestError(f"there is no {request}: {reason}", code=code)
