"""Work for another thread, so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from threading import Event, Thread
from typing import TypeVar

from kivy.clock import Clock

from netapp.i18n import _
from netapp.ui.app import NetApp
from netapp.ui.screens.errors import report
from netapp.ui.widgets.buttons import Action, Button
from netapp.ui.widgets.progress import Busy

Result = TypeVar("Result")
AT_ONCE = 0.1  # seconds: what is done by then needs no sheet


class Task:
    """One piece of work at a time. The result of one that was replaced or cancelled is dropped."""

    def __init__(self) -> None:
        self._cancel: Event | None = None

    @property
    def busy(self) -> bool:
        return self._cancel is not None

    def start(
        self,
        work: Callable[[Event], Result],
        then: Callable[[Result], object],
        failed: Action = lambda: None,
    ) -> None:
        """`work` is given an event that asks it to stop. `then` is called on the UI thread.

        If the work raises, `failed` is called instead, and the player is told.
        """
        self.cancel()
        cancel = self._cancel = Event()
        outcome = Future[Result]()

        def deliver() -> None:
            if cancel.is_set():
                return
            self._cancel = None
            if error := outcome.exception():
                failed()
                report(error)
            else:
                then(outcome.result())

        def run() -> None:
            fulfil(outcome, work, cancel)
            Clock.schedule_once(lambda _seconds: deliver())

        Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        if self._cancel:
            self._cancel.set()
        self._cancel = None


def fulfil(outcome: Future[Result], work: Callable[[Event], Result], cancel: Event) -> None:
    """Leaves what the work returns, or what it raises, in the future."""
    try:
        outcome.set_result(work(cancel))
    except Exception as error:
        outcome.set_exception(error)


def in_background(
    app: NetApp,
    title: str,
    work: Callable[[Event], Result],
    then: Callable[[Future[Result]], object],
    patience: float = AT_ONCE,
    on_cancel: Action = lambda: None,
) -> None:
    """A task that the player waits for. `then` is called unless its sheet has cancelled it.

    If the work raises and `then` does not catch that, the player is told.
    """
    task, outcome = Task(), Future[Result]()

    def hand_over() -> None:
        try:
            then(outcome)
        except Exception as error:
            if error is not outcome.exception():
                raise
            report(error)

    def finish(_nothing: None) -> None:
        app.close_sheet()
        hand_over()

    def closed() -> None:
        if task.busy:
            task.cancel()
            on_cancel()

    def show_life(_seconds: float) -> bool:
        busy.advance()
        return task.busy

    task.start(partial(fulfil, outcome, work), finish)
    if wait([outcome], patience).done:
        task.cancel()
        hand_over()
        return
    busy = Busy(still=app.settings.reduced_motion)
    app.sheet(title, busy, Button(_("Cancel"), app.close_sheet), on_close=closed)
    Clock.schedule_interval(show_life, 1 / 30)
