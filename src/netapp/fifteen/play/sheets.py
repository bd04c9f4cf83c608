"""Fifteen's sheets: a board's size, and the settings."""

from collections.abc import Callable, Iterator
from functools import partial

from kivy.uix.widget import Widget

from netapp.fifteen.rules import USUAL_SIZES, spaced
from netapp.fifteen.words import _
from netapp.ui.app import NetApp, Screen
from netapp.ui.screens.page import setting_choice, setting_switch
from netapp.ui.widgets.buttons import Button
from netapp.ui.widgets.controls import Stepper, group
from netapp.ui.widgets.layout import Row
from netcore.fifteen import Position

_SIDES = range(2, 11)


def ask_size(app: NetApp, current: Position, then: Callable[[str], object]) -> None:
    width = Stepper(_("Width"), _SIDES, current.width, lambda _side: None)
    height = Stepper(_("Height"), _SIDES, current.height, lambda _side: None)
    usual = (Button(spaced(size), app.closing_sheet(partial(then, size))) for size in USUAL_SIZES)
    done = app.closing_sheet(lambda: then(f"{width.value}x{height.value}"))
    app.sheet(
        _("Board size"),
        Row(*usual, spacing=8),
        group(width, height),
        Button(_("OK"), done, "primary"),
    )


def preferences(app: NetApp) -> Iterator[Widget]:
    """The lines of a `group`."""
    ways = {"press": _("a press"), "drag": _("a drag")}
    if not app.device.is_phone:
        ways["hover"] = _("the mouse")
    yield setting_choice(app, "fifteen_follows", _("Tiles follow"), ways)
    colours = {"none": _("none"), "rows": _("by row"), "fringe": _("by fringe")}
    yield setting_choice(app, "fifteen_colours", _("Colours"), colours)
    yield setting_switch(app, "effects", _("Sound effects"))
    yield setting_switch(app, "music", _("Music"), _("In the arcade"))


def show_preferences(screen: Screen) -> None:
    """Over a board, which is then built anew."""
    screen.app.sheet(_("Settings"), group(*preferences(screen.app)), on_close=screen.rebuild)
