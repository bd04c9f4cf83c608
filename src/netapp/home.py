"""The home screen, and what the app opens with."""

from datetime import date
from functools import cache, partial

import numpy as np
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import sources, theme
from netapp.app import NetApp, Screen
from netapp.fifteen import entries as fifteen
from netapp.i18n import _, ngettext
from netapp.keys import Key
from netapp.net import names, opening
from netapp.net.custom import CustomScreen
from netapp.net.painter import picture
from netapp.play.clock import as_time
from netapp.screens.reasons import pick_file
from netapp.widgets.buttons import Action, Pressable, Tool
from netapp.widgets.layout import Column, Row
from netapp.widgets.scroll import Scroller
from netapp.widgets.text import Text, paragraph
from netcore import Position

# What `app.visit` opens. Each is called with the app, and is imported only then.
ROUTES = {
    "help": "netapp.pages:HelpScreen",
    "lesson": "netapp.net.lesson:lesson_screen",
    "packs": "netapp.packs.screen:PacksScreen",
    "records": "netapp.net.bests:NetRecords",
    "settings": "netapp.pages:SettingsScreen",
    "fifteen/arcade": "netapp.fifteen.arcade.lobby:Lobby",
    "fifteen/check": "netapp.fifteen.check:CheckScreen",
    "fifteen/classic": "netapp.fifteen.classic:dealt_screen",
    "fifteen/help": "netapp.fifteen.help:HelpScreen",
    "fifteen/lesson": "netapp.fifteen.classic:lesson_screen",
    "fifteen/records": "netapp.fifteen.classic:FifteenRecords",
}


def begin(app: NetApp, source: str | None = None) -> None:
    """Opens the first screens: home, and over it the named board or the first lesson."""
    app.on_drop = partial(sources.open_source, app)
    app.routes = ROUTES
    home = Home(app)
    app.navigator.stack = [home]  # built only if nothing comes to lie over it
    if source is not None:
        sources.open_argument(app, source)
    elif not app.settings.taught:
        app.visit("lesson")
    home.rebuild()


class Home(Screen):
    def build(self) -> Widget:
        navigator = self.app.navigator
        self._roomy = navigator.tall
        self._gap = 12 if self._roomy else 8
        if navigator.wide:
            columns = [self._boards(), Column(self._modes(), *self._rest(), spacing=self._gap)]
            for column in columns:
                column.pos_hint = {"top": 1}
            page = Column(self._masthead(), Row(*columns, spacing=24), padding=(24, 8))
        else:
            parts = self._masthead(), self._boards(), self._modes(), *self._rest()
            page = Column(*parts, spacing=self._gap, padding=(16, 8))
        scroller = Scroller(page, 1000 if navigator.wide else 560)
        scroller.centred = True
        return scroller

    def key(self, key: Key) -> bool:
        actions: dict[str, Action] = {
            **{str(side): partial(opening.open_size, self.app, side) for side in names.SIZES},
            "d": partial(opening.open_daily, self.app),
            "f1": partial(self.app.visit, "help"),
        }
        if key.ctrl:
            actions = {"v": partial(sources.paste, self.app), "o": self._open_file}
        if key.name in actions:
            actions[key.name]()
        return key.name in actions

    def _masthead(self) -> Widget:
        title = Text("Net", 40 if self._roomy else 32, bold=True)
        motto = paragraph(_("Turn the tiles until every computer is online."), 15, soft=True)
        if self.app.navigator.wide and not self._roomy:
            return Row(title.snug(), motto, spacing=16, padding=(4, 0))
        return Column(title, motto, spacing=0, padding=(4, 0, 4, 8 if self._roomy else 0))

    def _boards(self) -> Widget:
        return Column(*map(self._size_card, names.SIZES), spacing=self._gap)

    def _size_card(self, side: int) -> Widget:
        app, colours = self.app, theme.colours
        slot = opening.size_slot(app, side)
        status = Text(_("New board"), 15, colours.soft)
        if slot.in_play and (slot.game.started or slot.can_restart):
            time = f" · {as_time(slot.game.clock.seconds)}" if app.settings.show_clock else ""
            status = Text(_("Continue") + time, 15, colours.server)
        best = app.records.table(names.size_category(side)).best
        record = _("Best {time}").format(time=as_time(best.seconds)) if best else _("No record yet")
        name = names.size_name(side, side)
        first_line = Row(
            Text(name, 23, bold=True).snug(), Text(record, 13, colours.soft, align="right")
        )
        wide = app.navigator.wide
        size = (112 if wide else 88) if self._roomy else (80 if wide else 60)
        thumbnail = picture(slot.game.state if slot.in_play else _sample(side), size)
        return Pressable(
            partial(opening.open_size, app, side),
            thumbnail,
            Column(first_line, status, spacing=4 if self._roomy else 1),
            name=name,
            spacing=16,
            padding=(10, 10, 16, 10),
            card=True,
        )

    def _modes(self) -> Widget:
        app = self.app
        days, solved = opening.daily_streak(app, date.today())
        daily = Tool(
            "check" if solved else "calendar",
            ngettext("{n} day", "{n} days", days) if days > 1 else _("Daily"),
            partial(opening.open_daily, app),
            card=True,
        )
        daily.name = _("Daily")
        if not solved:
            daily.icon.colour.rgba = theme.colours.server
        custom = Tool("size", _("Custom"), self._open_custom, card=True)
        row = Row(daily, custom, Tool("grid", _("Packs"), partial(app.visit, "packs"), card=True))
        row.spacing = dp(self._gap)
        return self._in_step(row)

    def _in_step(self, row: Row) -> Row:
        """Beside the boards, cards are as tall as theirs."""
        if self.app.navigator.wide:
            for card in row.children:
                card.at_least(132 if self._roomy else 100)
        return row

    def _rest(self) -> list[Widget]:
        app, roomy = self.app, self._roomy
        title = Text(_("Fifteen"), 26 if roomy else 20, bold=True)
        games = Row(
            self._game_card(*fifteen.classic_card(app), partial(app.visit, "fifteen/classic")),
            self._game_card(*fifteen.arcade_card(app), partial(app.visit, "fifteen/arcade")),
            spacing=self._gap,
        )
        links = Row(
            Tool("records", _("Records"), partial(app.visit, "records")),
            Tool("help", _("How to play"), partial(app.visit, "help")),
            Tool("settings", _("Settings"), partial(app.visit, "settings")),
            spacing=0,
            padding=(0, 12 if roomy else 0, 0, 0),
        )
        return [Row(title, padding=(4, 14 if roomy else 2, 4, 0)), self._in_step(games), links]

    def _game_card(self, title: str, subtitle: str, action: Action) -> Widget:
        lines = Column(
            Text(title, 18, bold=True), Text(subtitle, 14, theme.colours.soft), spacing=2
        )
        padding = (16, 24 if self._roomy else 10, 8, 24 if self._roomy else 10)
        return Pressable(action, lines, name=title, padding=padding, card=True)

    def _open_file(self) -> None:
        pick_file(self.app, partial(sources.open_source, self.app))

    def _open_custom(self) -> None:
        self.app.open(CustomScreen(self.app, partial(sources.paste, self.app), self._open_file))


@cache
def _sample(side: int) -> Position:
    """For a card with no board yet: one that is solved but for its lowest rows."""
    pack = opening.Recipe(side, side).make(seed=side)
    upper = np.arange(side)[:, None] <= side * 0.65
    return Position(pack[0], np.where(upper, pack.solutions[0], pack.tiles[0]))
