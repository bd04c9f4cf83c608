"""Work that may be slow, done off the UI thread behind a sheet that can cancel it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, TypeVar

from kivy.clock import Clock

from netapp.i18n import _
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
    cancel, future = threading.Event(), Future[Result]()

    def run() -> None:
        try:
            future.set_result(work(cancel))
        except Exception as error:
            future.set_exception(error)

    def poll(_seconds: float) -> bool:
        if future.done() and not cancel.is_set():
            app.close_sheet()
            then(future)
        busy.advance()
        return not cancel.is_set()

    threading.Thread(target=run, daemon=True).start()
    if wait([future], patience).done:
        then(future)
        return
    busy = Busy(still=app.settings.reduced_motion)
    app.sheet(title, busy, Button(_("Cancel"), app.close_sheet), on_close=cancel.set)
    Clock.schedule_interval(poll, 1 / 30)
