"""The settings of Net's board and its controls, as they stand on the Settings page."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.store.settings import HOLD_MS
from netapp.ui.app import NetApp
from netapp.ui.screens.page import caption, setter, setting_choice, setting_switch
from netapp.ui.widgets.controls import Stepper, group


def preferences(app: NetApp) -> Iterable[Widget]:
    choice, switch = partial(setting_choice, app), partial(setting_switch, app)
    when = {"off": _("off"), "locked": _("when locked"), "always": _("always")}
    ways = {True: _("clockwise"), False: _("anticlockwise")}
    yield caption(_("Boards"))
    yield group(
        choice("faults", _("Show loops and islands"), when),
        switch("show_clock", _("Show the clock"), _("Hidden, it still keeps your time")),
        switch("sounds", _("Sounds")),
    )
    yield caption(_("Controls"))
    yield group(
        choice("tap_clockwise", _("A tap turns"), ways),
        switch("point_to_turn", _("Point to turn"), _("Stroke a tile the way that it should face")),
        Stepper(
            _("Long press"),
            HOLD_MS,
            app.settings.hold_ms,
            setter(app, "hold_ms"),
            lambda value: _("{value} ms").format(value=value),
        ),
        switch("vibration", _("Vibration")) if app.device.is_phone else None,
    )
    yield caption(_("Help with the chores"))
    yield group(
        switch("thinking_tools", _("Marks and What if"), _("On every board, not just hard ones")),
        switch("lock_on_leaving", _("Lock on leaving"), _("A turned tile locks when you move on")),
        switch(
            "turn_forced",
            _("Turn forced tiles"),
            _("When locks and marks leave a neighbour one position"),
        ),
        switch("tint_groups", _("Tint groups"), _("Joined tiles share a colour")),
    )
