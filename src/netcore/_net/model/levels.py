"""Levels, and the ranges of difficulty that boards are made to or chosen by. None needs numpy."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import NamedTuple

from netcore._net.model.grade import PROVEN, Grade
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

LEVELS = ("easy", "medium", "hard", "expert", "master")
HARD_LEVELS_FROM = (1, 3, 5)  # the least depth of hard, expert and master
HIGHEST = 10**12  # of any number that can be asked for
MOST_BUDGET = 10**6

SpanLike = int | str | range | Sequence[int | None]

_SPAN = re.compile(r"([0-9]{1,30})?\s*(?:(\.\.\.?|[-–…+])\s*([0-9]{1,30})?)?")


def level_of(grade: Grade, depth: int) -> str:
    """Of a board that is easy, medium or hard."""
    if grade is not Grade.HARD:
        return grade.value
    return LEVELS[1 + sum(depth >= least for least in HARD_LEVELS_FROM)]


class Span(NamedTuple):
    """Whole numbers, both ends included."""

    least: int = 0
    most: int = HIGHEST

    @classmethod
    def parse(cls, name: str, given: SpanLike | None) -> Span:
        """Of 3, (3, 5), (3, None), range(3, 6), "3", "3..5", "3.." or "..5"."""
        if given is None:
            return cls()
        least, most = _ends_of_text(name, given) if isinstance(given, str) else _ends(name, given)
        span = cls(least or 0, HIGHEST if most is None else most)
        if not (0 <= span.least <= HIGHEST and 0 <= span.most <= HIGHEST):
            raise RequestError(
                f"the {name} must be from 0 to {HIGHEST:,}, not {excerpt(str(given))}"
            )
        if span.least > span.most:
            raise RequestError(f"the {name} {span} is an empty range: write the lower number first")
        return span

    def __bool__(self) -> bool:
        """Whether it leaves anything out."""
        return self != Span()

    def __str__(self) -> str:
        if self.least == self.most:
            return str(self.least)
        return f"{self.least}..{'' if self.most == HIGHEST else self.most}"


class Target(NamedTuple):
    """A board must meet all four. It is false if nothing is asked."""

    levels: tuple[str, ...] = ()  # easiest first; none stands for any
    depth: Span = Span()
    stalls: Span = Span()
    rating: Span = Span()
    asked: bool = False  # `0..` leaves out only the boards that have no rating

    @classmethod
    def parse(
        cls,
        level: Iterable[str] | str | None = None,
        depth: SpanLike | None = None,
        stalls: SpanLike | None = None,
        rating: SpanLike | None = None,
    ) -> Target:
        target = cls(
            () if level is None else _parse_levels(level),
            Span.parse("depth", depth),
            Span.parse("number of stalls", stalls),
            Span.parse("rating", rating),
            any(given is not None for given in (level, depth, stalls, rating)),
        )
        if not target.grades:
            raise RequestError(
                f"no board has {target}: easy and medium boards have depth 0 and no stalls, "
                "hard ones depth 1 or 2, expert 3 or 4, and master 5 or more"
            )
        return target

    @property
    def grades(self) -> tuple[Grade, ...]:
        """Those that a board which meets it may have."""
        return tuple(grade for grade in PROVEN if self.depths(grade))

    def depths(self, grade: Grade) -> list[int]:
        """Those that will do for that grade, up to the first of a master, which stands for all."""
        deepest = HARD_LEVELS_FROM[-1]
        if grade is Grade.HARD:
            least, most = max(self.depth.least, 1), self.depth.most if self.stalls.most else 0
        else:
            least, most = max(self.depth.least, self.stalls.least), 0
        return [
            depth
            for depth in range(min(least, deepest), min(most, deepest) + 1)
            if level_of(grade, depth) in (self.levels or LEVELS)
        ]

    @property
    def options(self) -> dict[str, str]:
        """What was asked, by the names and in the words that `parse` takes."""
        spans = {"depth": self.depth, "stalls": self.stalls, "rating": self.rating}
        given = {"level": ",".join(self.levels)} if self.levels else {}
        given |= {name: str(span) for name, span in spans.items() if span}
        return given or ({"rating": str(self.rating)} if self.asked else {})

    def __bool__(self) -> bool:
        return self.asked

    def __str__(self) -> str:
        return " and ".join(f"{name} {words}" for name, words in self.options.items())


def checked_budget(budget: float) -> float:
    """It multiplies the steps that a search may take for each board."""
    if not isinstance(budget, Real):
        raise TypeError(f"the budget must be a number, not {budget!r}")
    if not 0 < float(budget) <= MOST_BUDGET:
        raise RequestError(f"the budget must be above 0 and at most {MOST_BUDGET:,}, not {budget}")
    return float(budget)


def _ends_of_text(name: str, text: str) -> tuple[int | None, int | None]:
    found = _SPAN.fullmatch(text.strip())
    least, dots, most = found.groups("") if found else ("", "", "")
    if not (least or (most and dots.startswith((".", "…")))) or (most and dots == "+"):
        raise RequestError(f"{excerpt(text)} is not a {name}: write 3, 3..5, 3.. or ..5")
    return int(least) if least else None, int(most or least) if most or not dots else None


def _ends(name: str, given: int | Sequence[int | None]) -> tuple[int | None, int | None]:
    try:
        if isinstance(given, range) and given.step == 1:
            return given.start, given.stop - 1
        pair = given if isinstance(given, tuple | list) else (given, given)
        least, most = (None if end is None else operator.index(end) for end in pair)
    except (TypeError, ValueError):
        raise TypeError(
            f"the {name} must be a whole number, or a pair of the least and the most, not {given!r}"
        ) from None
    return least, most


def _parse_levels(levels: Iterable[str] | str) -> tuple[str, ...]:
    words = re.findall(r"[^\s,;]+", levels) if isinstance(levels, str) else levels
    names = {str(word).strip().lower() for word in words}
    choice = f"choose from {', '.join(LEVELS)}"
    if strangers := sorted(names.difference(LEVELS)):
        raise RequestError(f"there is no level {excerpt(strangers[0])}: {choice}")
    if not names:
        raise RequestError(f"no level was named: {choice}")
    return tuple(level for level in LEVELS if level in names)
