"""Levels, and the ranges of difficulty that boards are made to or chosen by. None needs numpy."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from netcore._net.model.grade import PROVEN, Grade
from netcore._shared.errors import RequestError
from netcore._shared.text import excerpt

LEVELS = ("easy", "medium", "hard", "expert", "master")
HARD_LEVELS_FROM = (1, 3, 5)  # the least depth of hard, expert and master
NEEDS = ("loop", "island")  # the rules that a medium board may need; each has the bit of its place
HIGHEST = 10**12  # of any number that can be asked for

SpanLike = int | str | range | Sequence[int | None]

_SPAN = re.compile(r"([0-9]{1,30})?\s*(?:(\.\.\.?|[-–…+])\s*([0-9]{1,30})?)?")


def level_of(grade: Grade, depth: int) -> str:
    """The level of a board that is easy, medium or hard."""
    if grade is not Grade.HARD:
        return grade.value
    return LEVELS[1 + sum(depth >= least for least in HARD_LEVELS_FROM)]


class Span(NamedTuple):
    """Whole numbers, both ends included."""

    least: int = 0
    most: int = HIGHEST

    @classmethod
    def parse(cls, name: str, given: SpanLike | None) -> Span:
        """Reads 3, (3, 5), (3, None), range(3, 6), "3", "3..5", "3.." or "..5"."""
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
    """The difficulty that boards are made to or chosen by. It is false if nothing is asked."""

    levels: tuple[str, ...] = ()  # easiest first; none stands for any
    depth: Span = Span()
    stalls: Span = Span()
    rating: Span = Span()
    needs: tuple[str, ...] = ()  # a board must need every one of these rules
    asked: bool = False  # `0..` leaves out only the boards that have no rating

    @classmethod
    def parse(
        cls,
        level: Iterable[str] | str | None = None,
        depth: SpanLike | None = None,
        stalls: SpanLike | None = None,
        rating: SpanLike | None = None,
        needs: Iterable[str] | str | None = None,
    ) -> Target:
        target = cls(
            () if level is None else parse_names("level", level, LEVELS),
            Span.parse("depth", depth),
            Span.parse("number of stalls", stalls),
            Span.parse("rating", rating),
            () if needs is None else parse_names("rule", needs, NEEDS),
            any(given is not None for given in (level, depth, stalls, rating, needs)),
        )
        if target.needs and not target.grades:
            raise RequestError(
                f"no board has {target}: only a medium board needs a direct rule to finish it"
            )
        if not target.grades:
            raise RequestError(
                f"no board has {target}: easy and medium boards have depth 0 and no stalls, "
                "hard ones depth 1 or 2, expert 3 or 4, and master 5 or more"
            )
        return target

    @property
    def grades(self) -> tuple[Grade, ...]:
        """The grades that a board which meets the target may have."""
        return tuple(grade for grade in PROVEN if self.depths(grade))

    def depths(self, grade: Grade) -> list[int]:
        """The depths that will do for that grade. A master's least stands for all beyond it."""
        if self.needs and grade is not Grade.MEDIUM:
            return []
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
    def needs_bits(self) -> int:
        """The rules in `needs`, as the kernels take them."""
        return sum(1 << NEEDS.index(rule) for rule in self.needs)

    @property
    def takes_rating(self) -> bool:
        """Whether a board of one of its `grades` must be rated to tell if it meets the target."""
        if Grade.HARD not in self.grades:
            return bool(self.rating)
        every_depth = self.depths(Grade.HARD) == Target().depths(Grade.HARD)
        spans = (self.depth, self.stalls)
        any_hard = every_depth and all(span.least <= 1 and span.most == HIGHEST for span in spans)
        return bool(self.rating) or not any_hard

    @property
    def options(self) -> dict[str, str]:
        """What was asked, by the names and in the words that `parse` takes."""
        spans = {"depth": self.depth, "stalls": self.stalls, "rating": self.rating}
        given = {"level": ",".join(self.levels)} if self.levels else {}
        given |= {name: str(span) for name, span in spans.items() if span}
        given |= {"needs": ",".join(self.needs)} if self.needs else {}
        return given or ({"rating": str(self.rating)} if self.asked else {})

    def __bool__(self) -> bool:
        return self.asked

    def __str__(self) -> str:
        return " and ".join(f"{name} {words}" for name, words in self.options.items())


def parse_names(what: str, given: Iterable[str] | str, known: Sequence[str]) -> tuple[str, ...]:
    """Reads a list such as "Hard, easy". The names come back in the order of `known`."""
    words = re.findall(r"[^\s,;]+", given) if isinstance(given, str) else given
    names = {str(word).strip().lower() for word in words}
    choice = f"choose from {', '.join(known)}"
    if strangers := sorted(names.difference(known)):
        raise RequestError(f"there is no {what} {excerpt(strangers[0])}: {choice}")
    if not names:
        raise RequestError(f"no {what} was named: {choice}")
    return tuple(name for name in known if name in names)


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
