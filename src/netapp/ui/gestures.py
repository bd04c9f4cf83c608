"""Tells taps, flicks, long presses, drags and pinches apart. Pixels, with y upwards."""

import math
from collections import deque
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

Point = tuple[float, float]
Direction = Literal["left", "right", "up", "down"]

# Where a drag pans, anything longer or slower than this is a pan and never a flick.
FLICK_SLOPS = 3
FLICK_SECONDS = 0.2
AFTER_A_PAN = 0.35  # seconds in which another quick stroke goes on scrolling, and is no flick
_FLING_SECONDS = 0.1  # the end of a pan, which gives its speed


@dataclass(frozen=True)
class Tap:
    at: Point


@dataclass(frozen=True)
class Flick:
    at: Point  # where it began
    direction: Direction
    by: Point = field(default=(0, 0), compare=False)


@dataclass(frozen=True)
class Hold:
    at: Point


@dataclass(frozen=True)
class Stroke:
    """Where a drag draws: a finger has set off from here."""

    at: Point


@dataclass(frozen=True)
class Sweep:
    """The finger has moved on after a `Hold` or a `Stroke`."""

    start: Point
    end: Point


@dataclass(frozen=True)
class Pan:
    by: Point


@dataclass(frozen=True)
class Fling:
    """A pan has ended with the finger still moving."""

    speed: Point  # in pixels a second


@dataclass(frozen=True)
class Zoom:
    around: Point
    factor: float


Gesture = Tap | Flick | Hold | Stroke | Sweep | Pan | Fling | Zoom


class _Phase(Enum):
    RESTING = auto()  # may yet be a tap or a hold
    MOVING = auto()  # may yet be a flick
    HELD = auto()  # a wobble does not sweep yet
    SWEEPING = auto()
    PANNING = auto()  # stays so until the last finger lifts: nothing more is played


class Gestures:
    """Is told what each finger does, and answers with the gestures that this completes."""

    def __init__(self, slop: float) -> None:
        self.slop = slop  # a wobble up to this far is still a tap
        self.pans = False  # one finger does; two always do
        self.draws = False  # a drag is a stroke, and never a flick or a pan
        self.flicks: Collection[Direction] = ("left", "right", "up", "down")
        self._fingers: dict[Hashable, Point] = {}
        self._phase = _Phase.PANNING
        self._origin: Point = (0, 0)
        self._began = 0.0
        self._panned_at = -math.inf
        self._trail: deque[tuple[float, Point]] = deque(maxlen=32)  # of a lone finger

    @property
    def resting_at(self) -> Point | None:
        """Where a lone finger waits that may still become a hold."""
        return self._origin if self._fingers and self._phase is _Phase.RESTING else None

    def down(self, finger: Hashable, at: Point, time: float, *, catches: bool = False) -> None:
        """A finger that `catches` a coasting board can only pan."""
        self._phase = _Phase.PANNING if self._fingers or catches else _Phase.RESTING
        self._fingers[finger] = self._origin = at
        self._began = time
        self._trail.clear()
        if len(self._fingers) == 1:
            self._trail.append((time, at))

    def hold(self) -> list[Gesture]:
        """To be called once the finger has rested for long enough."""
        if self.resting_at is None:
            return []
        self._phase = _Phase.HELD
        return [Hold(self._origin)]

    def move(self, finger: Hashable, to: Point, time: float) -> list[Gesture]:
        before = self._fingers.get(finger)
        if before is None or before == to:
            return []
        self._fingers[finger] = to
        if len(self._fingers) > 1:
            return self._pinch(finger, before, to)
        if self._trail:
            self._trail.append((time, to))
        if self._phase is _Phase.SWEEPING:
            return [Sweep(before, to)]
        if self._phase is _Phase.PANNING:
            return [Pan(_between(before, to))] if self.pans else []
        if self._phase is not _Phase.MOVING and math.dist(self._origin, to) <= self.slop:
            return []
        if self._phase is _Phase.HELD or self.draws:
            opening: list[Gesture] = [] if self._phase is _Phase.HELD else [Stroke(self._origin)]
            self._phase = _Phase.SWEEPING
            return [*opening, Sweep(self._origin, to)]
        self._phase = _Phase.MOVING
        if self.pans and not self._flick(to, time):
            self._phase = _Phase.PANNING
            return [Pan(_between(self._origin, to))]
        return []

    def up(self, finger: Hashable, at: Point, time: float) -> list[Gesture]:
        gestures = self.move(finger, at, time)
        if self._fingers.pop(finger, None) is None:
            return []
        if self._phase is _Phase.RESTING:
            return [Tap(self._origin)]
        if self._phase is _Phase.MOVING:
            if flick := self._flick(at, time):
                return [flick]
            return [Pan(_between(self._origin, at))] if self.pans else []
        if self._phase is _Phase.PANNING and self.pans:
            self._panned_at = time
            gestures += self._fling(time)
        return gestures

    def cancel(self) -> None:
        self._fingers.clear()

    def _flick(self, to: Point, time: float) -> Flick | None:
        dx, dy = _between(self._origin, to)
        length = math.hypot(dx, dy)
        too_much = length > FLICK_SLOPS * self.slop or time - self._began > FLICK_SECONDS
        scrolling = self._began - self._panned_at < AFTER_A_PAN
        if length <= self.slop or (self.pans and (too_much or scrolling)):
            return None
        direction: Direction
        if abs(dx) > abs(dy):
            direction = "right" if dx > 0 else "left"
        else:
            direction = "up" if dy > 0 else "down"
        return Flick(self._origin, direction, (dx, dy)) if direction in self.flicks else None

    def _fling(self, time: float) -> list[Gesture]:
        recent = [(then, at) for then, at in self._trail if time - then <= _FLING_SECONDS]
        if len(recent) < 2 or time - recent[0][0] < 0.01:
            return []
        seconds, (dx, dy) = time - recent[0][0], _between(recent[0][1], recent[-1][1])
        return [Fling((dx / seconds, dy / seconds))] if math.hypot(dx, dy) > self.slop else []

    def _pinch(self, finger: Hashable, before: Point, to: Point) -> list[Gesture]:
        # Following and zooming about the midpoint keeps both fingers on their tiles.
        still = next(at for other, at in self._fingers.items() if other != finger)
        old, new = (max(math.dist(still, at), self.slop) for at in (before, to))
        dx, dy = _between(before, to)
        middle = (still[0] + to[0]) / 2, (still[1] + to[1]) / 2
        return [Pan((dx / 2, dy / 2)), Zoom(middle, new / old)]


def _between(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]
