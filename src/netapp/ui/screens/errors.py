"""An error that nobody expected is shown to the player, and the game goes on if it can."""

import logging

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock

from netapp.i18n import _
from netapp.ui import theme

_HOPELESS = 20  # frames in a row with an error


def report(error: BaseException) -> None:
    logging.getLogger(__name__).error("Something went wrong", exc_info=error)
    if app := App.get_running_app():
        navigator = app.navigator
        if navigator.view is None and len(navigator.stack) > 1:  # the top screen cannot be built
            theme.wear(None)
            navigator.go(navigator.stack[:-1])
        else:
            navigator.rebuild()  # it may be showing work that is no longer under way
        said = _("Your game is saved, and you can try again.")
        app.notice(_("Something went wrong"), f"{said} ({type(error).__name__}: {error})")


class Reporter(ExceptionHandler):
    """Reports what a touch, a key or a timer raises. An error in every frame ends the game."""

    def __init__(self) -> None:
        self._first = self._last = -_HOPELESS  # the frames of the latest run of errors

    def handle_exception(self, exception: BaseException) -> int:
        if Clock.frames > self._last + 1:
            self._first = Clock.frames
        self._last = Clock.frames
        if not isinstance(exception, Exception) or self._last - self._first >= _HOPELESS:
            return int(ExceptionManager.RAISE)
        Clock.schedule_once(lambda _seconds: report(exception))
        return int(ExceptionManager.PASS)
