"""The sheet on which a board's size is chosen."""

from collections.abc import Callable
from functools import partial

from netapp.app import NetApp
from netapp.fifteen.rules import USUAL_SIZES, spaced
from netapp.fifteen.words import _
from netapp.widgets.buttons import Button
from netapp.widgets.controls import Stepper, group
from netapp.widgets.layout import Row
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
