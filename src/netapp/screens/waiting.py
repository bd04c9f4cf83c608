"""An errand that the player waits for, behind a sheet that can cancel it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, TypeVar

from kivy.clock import Clock

from netapp.i18n import _
from netapp.screens.errand import Errand
from netapp.widgets.buttons import Button
from netapp.widgets.progress import Busy

if TYPE_CHECKING:
    from netapp.app import NetApp

Result = TypeVar("Result")
AT_ONCE = 0.1  # seconds: what is done by then needs no sheet


def in_background(
    app: "NetApp",
    title: str,
    work: Callable[[threading.Event], Result],
    then: Callable[["Future[Result]"], object],
    patience: float = AT_ONCE,
) -> None:
    """`work` is given the event that cancels it. `then` is called unless it has been cancelled."""
    errand, outcome = Errand(), Future[Result]()

    def attempt(cancel: threading.Event) -> None:
        try:
            outcome.set_result(work(cancel))
        except Exception as error:
            outcome.set_exception(error)

    def finish(_nothing: None) -> None:
        app.close_sheet()
        then(outcome)

    def show_life(_seconds: float) -> bool:
        busy.advance()
        return errand.busy

    errand.start(attempt, finish)
    if wait([outcome], patience).done:
        errand.cancel()
        then(outcome)
        return
    busy = Busy(still=app.settings.reduced_motion)
    app.sheet(title, busy, Button(_("Cancel"), app.close_sheet), on_close=errand.cancel)
    Clock.schedule_interval(show_life, 1 / 30)
