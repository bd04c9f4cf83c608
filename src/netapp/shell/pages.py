"""The settings and the contents of the help: pages that cover both games."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from netapp.i18n import LANGUAGES, _
from netapp.net.play.help import contents
from netapp.net.play.preferences import preferences
from netapp.shell.credits import Credits
from netapp.shell.progress import choose_progress, export_progress
from netapp.ui.screens.page import Page, caption, link, setting_choice, setting_switch
from netapp.ui.widgets.controls import group


class SettingsScreen(Page):
    def title(self) -> str:
        return _("Settings")

    def content(self) -> Iterable[Widget | None]:
        choice, switch = partial(setting_choice, self.app), partial(setting_switch, self.app)
        themes = {"system": _("system"), "light": _("light"), "dark": _("dark")}
        yield from preferences(self.app)
        yield caption(_("Look"))
        yield group(
            choice("theme", _("Theme"), themes),
            choice("language", _("Language"), {"system": _("system"), **LANGUAGES}),
            switch("reduced_motion", _("Reduce motion"), _("Tiles turn at once")),
        )
        yield caption(_("Your progress"))
        export, take_in = partial(export_progress, self.app), partial(choose_progress, self.app)
        yield link("share", _("Export progress"), _("To a file, for another device"), export)
        yield link("folder", _("Import progress"), _("It is added to what is here"), take_in)


class HelpScreen(Page):
    def title(self) -> str:
        return _("How to play")

    def content(self) -> Iterable[Widget]:
        yield from contents(self.app)
        subtitle = _("The second game, and its theory")
        yield link("grid", _("Fifteen"), subtitle, partial(self.app.visit, "fifteen/help"))
        about = _("It collects nothing about you")
        yield link(
            "info", _("Privacy and credits"), about, partial(self.app.open, Credits(self.app))
        )
