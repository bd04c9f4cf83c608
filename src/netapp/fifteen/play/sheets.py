"""Fifteen's sheets: a board's size, a line of text, and the settings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from kivy.uix.widget import Widget

from netapp.fifteen.rules import USUAL_SIZES
from netapp.fifteen.words import _, spaced
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.screens.page import setting_choice, setting_switch
from netapp.ui.screens.reasons import reason_for
from netapp.ui.widgets.buttons import Button
from netapp.ui.widgets.controls import Stepper, group
from netapp.ui.widgets.layout import Row
from netapp.ui.widgets.text import paragraph
from netcore import FormatError, RequestError
from netcore.fifteen import Position

_SIDES = range(2, 11)

Value = TypeVar("Value")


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


def ask_text(
    app: NetApp,
    title: str,
    advice: str,
    example: str,
    read: Callable[[str], Value],
    then: Callable[[Value], object],
    reason: Callable[[Exception], str] = reason_for,
) -> None:
    """The sheet stays open, and gives the `reason`, for as long as `read` refuses the text."""
    from netapp.ui.widgets.field import Field

    def enter(text: str) -> None:
        try:
            value = read(text)
        except (FormatError, RequestError) as error:
            said.text, said.colour.rgba = reason(error), theme.colours.server
        else:
            app.close_sheet()
            then(value)

    said = paragraph(advice, 15, soft=True)
    field = Field("", lambda: enter(field.text), placeholder=example, limit=500)
    paste = Button(_("Paste"), lambda: enter(app.device.paste()))
    done = Button(_("OK"), lambda: enter(field.text), "primary")
    app.sheet(title, said, field, Row(paste, done))
    field.focus()


def preferences(app: NetApp) -> Iterator[Widget]:
    """The lines of a `group`."""
    ways = {"press": _("a press"), "drag": _("a drag")}
    if not app.device.is_phone:
        ways["hover"] = _("the mouse")
    yield setting_choice(app, "fifteen_follows", _("Tiles follow"), ways)
    colours = {"none": _("none"), "rows": _("by row"), "fringe": _("by fringe")}
    yield setting_choice(app, "fifteen_colours", _("Colours"), colours)
    yield setting_switch(app, "sounds", _("Sounds"))
    yield setting_switch(app, "music", _("Music"), _("In the arcade, if sounds are on"))


def show_preferences(screen: Screen) -> None:
    """Over a board, which is then built anew."""
    screen.app.sheet(_("Settings"), group(*preferences(screen.app)), on_close=screen.rebuild)
