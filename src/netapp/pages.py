"""The settings, the contents of the help, and the records: pages that cover both games."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from netapp import theme
from netapp.fifteen import entries as fifteen
from netapp.i18n import LANGUAGES, _
from netapp.net import help as articles
from netapp.net import names
from netapp.net.lesson import Lesson
from netapp.net.opening import GRADES
from netapp.net.records import NetRecords
from netapp.play.settings import HOLD_MS
from netapp.screens.screen import Page
from netapp.widgets.buttons import Action, Button, Entry
from netapp.widgets.controls import Choice, Stepper, Switch, group
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Row
from netapp.widgets.text import Text


class SettingsScreen(Page):
    def title(self) -> str:
        return _("Settings")

    def content(self) -> Iterable[Widget | None]:
        themes = {"system": _("system"), "light": _("light"), "dark": _("dark")}
        marks = {"off": _("off"), "locked": _("when locked"), "always": _("always")}
        ways = {True: _("clockwise"), False: _("anticlockwise")}
        grades = {grade: names.grade_name(grade) for grade in GRADES}
        phone = self.app.device.is_phone
        yield _caption(_("Boards"))
        yield group(
            self._choice("grade", _("Grade of new boards"), grades),
            self._choice("marks", _("Mark loops and islands"), marks),
            self._switch("show_clock", _("Show the clock"), _("Hidden, it still keeps your time")),
        )
        yield _caption(_("Controls"))
        yield group(
            self._choice("tap_clockwise", _("A tap turns"), ways),
            self._switch("tap_locks", _("Lock mode"), _("A tap locks, and a flick turns")),
            Stepper(
                _("Long press"),
                HOLD_MS,
                self.app.settings.hold_ms,
                self._setter("hold_ms"),
                lambda value: _("{value} ms").format(value=value),
            ),
            self._switch("vibration", _("Vibrate on a lock")) if phone else None,
        )
        yield _caption(_("Look"))
        yield group(
            self._choice("theme", _("Theme"), themes),
            self._choice("language", _("Language"), {"system": _("system"), **LANGUAGES}),
            self._switch("reduced_motion", _("Reduce motion"), _("Tiles turn at once")),
        )

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change(**{name: value})

    def _choice(self, name: str, title: str, options: dict[Any, str]) -> Widget:
        return Choice(options, getattr(self.app.settings, name), self._setter(name), title)

    def _switch(self, name: str, title: str, subtitle: str = "") -> Widget:
        return Switch(title, getattr(self.app.settings, name), self._setter(name), subtitle)


class HelpScreen(Page):
    def title(self) -> str:
        return _("How to play")

    def content(self) -> Iterable[Widget]:
        app = self.app
        yield _link("play", _("Your first board"), _("Learn by playing"), self._teach)
        for icon, title, subtitle, sections in (
            ("check", _("Rules"), _("What a solved board is"), articles.rules),
            ("clockwise", _("Controls"), _("Touch, mouse and keys"), articles.controls),
            ("hint", _("Strategy"), _("How to be sure of a tile"), articles.strategy),
            ("help", _("Questions"), _("Guessing, par and saving"), articles.questions),
            ("info", _("About"), _("The puzzle, and this game"), articles.about),
        ):
            article = articles.Article(app, title, sections)
            yield _link(icon, title, subtitle, partial(app.open, article))
        subtitle = _("The second game, and its theory")
        yield _link("grid", _("Fifteen"), subtitle, partial(fifteen.open_help, app))

    def _teach(self) -> None:
        self.app.open(Lesson(self.app))


class AllRecords(NetRecords):
    def footer(self) -> Widget:
        return Button(_("Records of Fifteen"), partial(fifteen.open_records, self.app), icon="grid")


def _caption(text: str) -> Widget:
    return Row(Text(text, 15, theme.colours.soft, bold=True), padding=(6, 8, 6, 0))


def _link(icon: str, title: str, subtitle: str, action: Action) -> Widget:
    lead, arrow = Icon(icon, 26, theme.colours.server), Icon("forward", 18, theme.colours.soft)
    return Entry(title, action, subtitle, lead=lead, end=arrow)
