"""The arcade's questions and switches."""

from collections.abc import Callable

from kivy.uix.widget import Widget

from netapp.app import NetApp
from netapp.fifteen.arcade import scores
from netapp.fifteen.words import _
from netapp.widgets.buttons import Action, Button
from netapp.widgets.controls import Switch
from netapp.widgets.layout import Row
from netapp.widgets.text import paragraph


def sound_switches(app: NetApp) -> list[Widget]:
    return [
        Switch(_("Music"), app.settings.music, lambda on: app.change(music=on)),
        Switch(_("Sound effects"), app.settings.effects, lambda on: app.change(effects=on)),
    ]


def ask_to_end(app: NetApp, end: Action) -> None:
    text = _("Its score still counts, and its pictures stay in the gallery.")
    _confirm(app, _("End this run?"), text, _("Keep it"), _("End it"), end)


def ask_to_coach(app: NetApp, call: Action) -> None:
    text = _("This run will then stay out of the high scores.")
    _confirm(app, _("Call the coach?"), text, _("Not now"), _("Call"), call)


def ask_name(app: NetApp, then: Callable[[str], object]) -> None:
    from netapp.widgets.field import Field

    def sign() -> None:
        name = scores.tidy_name(field.text)
        app.close_sheet()
        app.change(player_name=name)
        then(name or _("Player"))

    known = scores.tidy_name(app.settings.player_name)
    field = Field(known, sign, placeholder=_("Player"), limit=scores.LONGEST_NAME)
    app.sheet(_("Your name"), field, Button(_("Save"), sign, "primary"))
    field.focus()


def _confirm(app: NetApp, title: str, text: str, no: str, yes: str, action: Action) -> None:
    buttons = Button(no, app.close_sheet), Button(yes, app.closing_sheet(action), "primary")
    app.sheet(title, paragraph(text), Row(*buttons))
