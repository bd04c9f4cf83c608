"""Work for another thread, so that no frame waits for it."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import TypeVar

from kivy.clock import Clock

from netcore import CancelledError

Result = TypeVar("Result")


class Errand:
    """One piece of work at a time. The result of one that was replaced or cancelled is dropped."""

    def __init__(self) -> None:
        self._cancel: Event | None = None

    @property
    def busy(self) -> bool:
        return self._cancel is not None

    def start(self, work: Callable[[Event], Result], then: Callable[[Result], object]) -> None:
        """`work` is given an event that asks it to stop. `then` is called on the UI thread."""
        self.cancel()
        cancel = self._cancel = Event()

        def deliver(result: Result) -> None:
            if not cancel.is_set():
                self._cancel = None
                then(result)

        def run() -> None:
            with suppress(CancelledError):
                result = work(cancel)
                Clock.schedule_once(lambda _seconds: deliver(result))

        Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()
        self._cancel = None
