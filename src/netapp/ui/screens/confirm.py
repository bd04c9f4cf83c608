"""The sheet that asks before something that cannot be undone."""

from netapp.i18n import _
from netapp.ui.app import NetApp
from netapp.ui.widgets.buttons import Action, Button
from netapp.ui.widgets.layout import Row
from netapp.ui.widgets.text import paragraph


def confirm(app: NetApp, title: str, text: str, yes: str, action: Action, no: str = "") -> None:
    """`yes` and `no` are the labels of its buttons, and `no` is Cancel unless it is given."""
    refuse = Button(no or _("Cancel"), app.close_sheet)
    app.sheet(
        title, paragraph(text), Row(refuse, Button(yes, app.closing_sheet(action), "primary"))
    )
