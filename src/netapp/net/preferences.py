"""The settings of Net's board and its controls, as they stand on the Settings page."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from netapp.app import NetApp
from netapp.net.words import _
from netapp.play.settings import HOLD_MS
from netapp.screens.page import caption, setter, setting_choice, setting_switch
from netapp.widgets.controls import Stepper, group


def preferences(app: NetApp) -> Iterable[Widget]:
    choice, switch = partial(setting_choice, app), partial(setting_switch, app)
    marks = {"off": _("off"), "locked": _("when locked"), "always": _("always")}
    ways = {True: _("clockwise"), False: _("anticlockwise")}
    yield caption(_("Boards"))
    yield group(
        choice("marks", _("Mark loops and islands"), marks),
        switch("show_clock", _("Show the clock"), _("Hidden, it still keeps your time")),
    )
    yield caption(_("Controls"))
    yield group(
        choice("tap_clockwise", _("A tap turns"), ways),
        switch("tap_locks", _("Lock mode"), _("A tap locks, and a flick turns")),
        Stepper(
            _("Long press"),
            HOLD_MS,
            app.settings.hold_ms,
            setter(app, "hold_ms"),
            lambda value: _("{value} ms").format(value=value),
        ),
        switch("vibration", _("Vibrate on a lock")) if app.device.is_phone else None,
    )
