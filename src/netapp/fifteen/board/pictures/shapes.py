"""What a picture is made of. It is 100 wide and 100 high, with y downwards.

Colours are RRGGBB or RRGGBBAA. Every motion starts from where its part was drawn, so the still
picture is the first frame of the moving one.
"""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import NamedTuple, TypeAlias

Point = tuple[float, float]
_STEPS = 8  # straight pieces between two points of a curve


@dataclass(frozen=True)
class Shape:
    colour: str
    outline: tuple[Point, ...]


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    turn: float = 0  # degrees, clockwise
    wider: float = 0  # as a share of its own width
    taller: float = 0


@dataclass(frozen=True)
class Part:
    """Things that move together. `course` says how far along `reach` they are at each time."""

    things: tuple["Thing", ...]
    reach: Pose
    pivot: Point
    course: str
    seconds: float
    phase: float = 0

    def pose(self, time: float) -> Pose:
        cycle = time / self.seconds + self.phase
        if self.course == "swing":
            share = math.sin(cycle * math.tau) - math.sin(self.phase * math.tau)
        elif self.course == "loop":
            share = cycle % 1 - self.phase
        else:  # a blink, in the last tenth of the cycle
            share = math.sin(max(cycle % 1 - 0.9, 0) * 10 * math.pi)
        return Pose(*(extent * share for extent in self.reach))


Thing: TypeAlias = Shape | Part | Iterable["Thing"]


class Scene(NamedTuple):
    sky: tuple[str, str]  # at the top and at the bottom
    things: tuple[Thing, ...]


def scene(top: str, bottom: str, *things: Thing) -> Scene:
    return Scene((top, bottom), tuple(flat(things)))


def flat(things: Iterable[Thing]) -> Iterator[Shape | Part]:
    for thing in things:
        if isinstance(thing, Shape | Part):
            yield thing
        else:
            yield from flat(thing)


def swing(
    seconds: float, *things: Thing, at: Point = (0, 0), phase: float = 0, **reach: float
) -> Part:
    """To and fro. It turns and grows about `at`."""
    return Part(tuple(flat(things)), Pose(**reach), at, "swing", seconds, phase)


def loop(
    seconds: float, *things: Thing, at: Point = (0, 0), phase: float = 0, **reach: float
) -> Part:
    """All the way, and then again from the start."""
    return Part(tuple(flat(things)), Pose(**reach), at, "loop", seconds, phase)


def blink(seconds: float, at: Point, *things: Thing) -> Part:
    return Part(tuple(flat(things)), Pose(taller=-0.92), at, "blink", seconds, 0.5)


def drift(seconds: float, x: float, *things: Thing, leftwards: bool = False) -> Part:
    """Across the whole picture and round again, from where it is drawn at `x`."""
    phase = (125 - x if leftwards else x + 25) / 150
    return loop(seconds, *things, phase=phase, x=-150 if leftwards else 150)


def placed(x: float, y: float, scale: float, *things: Thing, flip: bool = False) -> list[Thing]:
    """Things that were drawn about (0, 0), put somewhere. `flip` mirrors left and right."""
    across = -scale if flip else scale
    return _mapped(things, lambda u, v: (x + u * across, y + v * scale), -1 if flip else 1)


def both_sides(*things: Thing) -> list[Thing]:
    """With their mirror image about x = 0."""
    once = list(flat(things))
    return [*once, *placed(0, 0, 1, once, flip=True)]


def turned(degrees: float, *things: Thing) -> list[Thing]:
    """Clockwise about (0, 0). A part still stretches along the picture's own axes."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return _mapped(things, lambda x, y: (x * cos - y * sin, x * sin + y * cos))


def _mapped(
    things: Iterable[Thing], to: Callable[[float, float], Point], spin: int = 1
) -> list[Thing]:
    def image(thing: Shape | Part) -> Thing:
        if isinstance(thing, Shape):
            return Shape(thing.colour, tuple(starmap(to, thing.outline)))
        (x, y), (x0, y0) = to(thing.reach.x, thing.reach.y), to(0, 0)
        reach = thing.reach._replace(x=x - x0, y=y - y0, turn=thing.reach.turn * spin)
        inner = tuple(_mapped(thing.things, to, spin))
        return replace(thing, things=inner, reach=reach, pivot=to(*thing.pivot))

    return [image(thing) for thing in flat(things)]


def polygon(colour: str, *xy: float) -> Shape:
    return Shape(colour, tuple(_points(xy)))


def oval(
    colour: str, x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 360
) -> Shape:
    """Degrees run clockwise from the east."""
    return Shape(colour, tuple(_arc(x, y, rx, ry, start, end)))


def disc(colour: str, x: float, y: float, radius: float) -> Shape:
    return oval(colour, x, y, radius, radius)


def box(colour: str, x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    corners = (right, bottom, 0), (left, bottom, 90), (left, top, 180), (right, top, 270)
    arcs = (_arc(cx, cy, radius, radius, turn, turn + 90) for cx, cy, turn in corners)
    return Shape(colour, tuple(point for arc in arcs for point in arc))


def blob(colour: str, *xy: float) -> Shape:
    """A smooth closed curve through the points. One that is given twice is a corner."""
    points = _points(xy)
    return Shape(colour, tuple(_curve([points[-1], *points, *points[:2]])))


def line(colour: str, width: float, *xy: float) -> Shape:
    """A smooth stroke through the points, with round ends."""
    points, half = _points(xy), width / 2
    path = [*_curve([points[0], *points, points[-1]]), points[-1]]
    outline: list[Point] = []
    for side in (path, path[::-1]):
        for (ax, ay), (bx, by) in pairwise(side):
            way = math.atan2(by - ay, bx - ax)
            outline.append((ax + half * math.sin(way), ay - half * math.cos(way)))
        outline += _arc(*side[-1], half, half, math.degrees(way) - 90, math.degrees(way) + 90)
    return Shape(colour, tuple(outline))


def ground(colour: str, *xy: float) -> Shape:
    """All that is under a smooth line from left to right."""
    points = _points(xy)
    skyline = [*_curve([points[0], *points, points[-1]]), points[-1]]
    return Shape(colour, (*skyline, (points[-1][0], 110), (points[0][0], 110)))


def star(colour: str, x: float, y: float, radius: float, points: int = 4) -> Shape:
    inner = 0.3 if points == 4 else 0.5
    spikes = ((math.pi * n / points, radius * (inner if n % 2 else 1)) for n in range(2 * points))
    return Shape(colour, tuple((x + r * math.sin(a), y - r * math.cos(a)) for a, r in spikes))


def scattered(seed: int, count: int, height: float = 100) -> list[tuple[float, float, float]]:
    """Places spread from left to right, each with a number from 0 to 1. Always the same ones."""
    draw = random.Random(seed).random
    return [((n + draw()) * 100 / count, draw() * height, draw()) for n in range(count)]


def _points(xy: tuple[float, ...]) -> list[Point]:
    return list(zip(xy[::2], xy[1::2], strict=True))


def _arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[Point]:
    steps = max(1, round((end - start) / 360 * (16 + 14 * math.sqrt(max(rx, ry)))))
    angles = (math.radians(start + (end - start) * n / steps) for n in range(steps + 1))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


def _curve(points: list[Point]) -> Iterator[Point]:
    """Catmull and Rom's spline, from the second point up to the last but one."""
    for a, b, c, d in zip(points, points[1:], points[2:], points[3:], strict=False):
        for t in (n / _STEPS for n in range(_STEPS if b != c else 0)):
            weights = (
                t * (t * (2 - t) - 1),
                t * t * (3 * t - 5) + 2,
                t * (t * (4 - 3 * t) + 1),
                t * t * (t - 1),
            )
            x, y = (
                sum(w * point[axis] for w, point in zip(weights, (a, b, c, d), strict=True)) / 2
                for axis in (0, 1)
            )
            yield x, y
