"""A stopwatch that a change of the system's time does not move."""

import time
from collections.abc import Callable
from datetime import date


class Clock:
    def __init__(self, seconds: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._banked = seconds
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else self._now() - self._since)

    def start(self) -> None:
        if self._since is None:
            self._since = self._now()

    def stop(self) -> None:
        self.stop_at(self.seconds)

    def stop_at(self, seconds: float) -> None:
        self._banked, self._since = seconds, None


def today() -> date:
    return date.fromtimestamp(time.time())


def as_time(seconds: float) -> str:
    """Whole seconds as 1:24, or 1:02:03 from an hour up."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def as_fine_time(seconds: float) -> str:
    """To a hundredth, as 9.07 or 1:24.50. As on a stopwatch, the rest is cut off."""
    whole, hundredths = divmod(int(seconds * 100 + 1e-6), 100)
    return f"{as_time(whole) if whole >= 60 else whole}.{hundredths:02}"
