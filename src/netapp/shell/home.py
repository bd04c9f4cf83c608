"""The home screen, and what the app opens with."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen import entries as fifteen
from netapp.i18n import _
from netapp.net import names
from netapp.net.modes import daily, days, free, journey
from netapp.net.modes.chapters import Standing, stages, told
from netapp.net.modes.pickers import framed
from netapp.net.modes.unfinished import left_games, left_slots, so_far
from netapp.net.rules import NetState
from netapp.shell import sources
from netapp.store.clock import today
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.widgets.buttons import Action, Button, Entry, IconButton, Pressable, Tool
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Card, Column, Row, as_card
from netapp.ui.widgets.progress import Bar
from netapp.ui.widgets.scroll import Scroller
from netapp.ui.widgets.text import Text, paragraph
from netcore import Board

# What `app.visit` opens. Each is called with the app, and is imported only then.
ROUTES = {
    "calendar": "netapp.net.modes.daily:Calendar",
    "custom": "netapp.shell.custom:CustomScreen",
    "daily": "netapp.net.modes.daily:daily_screen",
    "free": "netapp.net.modes.free:FreePlay",
    "help": "netapp.shell.pages:HelpScreen",
    "journey": "netapp.net.modes.journey:JourneyMap",
    "lesson": "netapp.net.play.lesson:lesson_screen",
    "packs": "netapp.net.modes.packs.screen:PacksScreen",
    "records": "netapp.net.modes.bests:Tables",
    "settings": "netapp.shell.pages:SettingsScreen",
    "stage": "netapp.net.modes.journey:stage_screen",
    "unfinished": "netapp.net.modes.unfinished:UnfinishedScreen",
    "fifteen": "netapp.fifteen.entries:Hub",
    "fifteen/arcade": "netapp.fifteen.modes.arcade.lobby:Lobby",
    "fifteen/check": "netapp.fifteen.modes.check:CheckScreen",
    "fifteen/classic": "netapp.fifteen.modes.classic:dealt_screen",
    "fifteen/help": "netapp.fifteen.help:HelpScreen",
    "fifteen/lesson": "netapp.fifteen.modes.classic:lesson_screen",
    "fifteen/records": "netapp.fifteen.modes.classic:FifteenRecords",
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


class _Lead(NamedTuple):
    """One of the cards that Home leads with. It plays a board, and has a button for the others."""

    title: str
    subtitle: str
    board: Board | NetState
    status: Widget
    play: Action
    more: IconButton | None


class Home(Screen):
    def build(self) -> Widget:
        navigator = self.app.navigator
        self._roomy = navigator.tall
        gap = 12 if self._roomy else 8
        leads = [*self._continue(), self._daily(), self._journey()]
        if navigator.tablet:
            page, widest = self._tablet(leads), 1120 if navigator.wide else 760
        else:
            two_beside = navigator.wide and len(leads) == 2  # as tall as the other column
            side = 100 if two_beside else 88 if self._roomy else 68
            cards = [self._row(lead, side) for lead in leads]
            rest = [self._free_play(), self._others(gap), self._fifteen()]
            if navigator.wide:
                right = Column(*rest, spacing=gap if two_beside else 24)
                halves = Row(Column(*cards, spacing=gap), right, spacing=16)
                page, widest = Column(self._masthead(), halves, spacing=gap, padding=(20, 6)), 900
            else:
                parts = self._masthead(), *cards, *rest, self._links() if self._roomy else None
                page, widest = Column(*parts, spacing=gap, padding=(16, 8)), 560
        scroller = Scroller(page, widest)
        scroller.centred = True
        return scroller

    def key(self, key: Key) -> bool:
        app = self.app
        actions: dict[str, Action] = {
            **{str(side): partial(free.open_side, app, side) for side in free.SIDES},
            "d": partial(app.visit, "daily"),
            "j": partial(app.visit, "journey"),
            "f1": partial(app.visit, "help"),
        }
        if key.ctrl:
            actions = {"v": partial(sources.paste, app), "o": partial(sources.open_file, app)}
        if key.name in actions:
            actions[key.name]()
        return key.name in actions

    def _tablet(self, leads: list[_Lead]) -> Widget:
        head = self._masthead()
        if self._roomy:
            links = self._links()
            links.size_hint_x, links.width = None, dp(300)
            head = Row(head, links)
        rest = Column(self._others(12), self._fifteen())
        if self.app.navigator.wide:
            width, height = (pixels // dp(100) * 100 for pixels in self.app.navigator.size)
            side = min(260, width / len(leads) - 50, height - 440)
            posters = Row(*(self._poster(lead, side) for lead in leads), spacing=16)
            free_play = self._free_play()
            rest.bind(height=lambda _rest, height: free_play.at_least(height / dp(1)))
            return Column(head, posters, Row(free_play, rest, spacing=16), spacing=16, padding=24)
        *first, day, stage = leads
        side = 280 if self.app.navigator.width >= dp(700) else 200
        posters = Row(self._poster(day, side), self._poster(stage, side), spacing=16)
        cards = (self._row(lead, 140) for lead in first)
        return Column(head, *cards, posters, self._free_play(), rest, spacing=16, padding=24)

    def _masthead(self) -> Widget:
        """Where height is short, the links take the motto's place."""
        title = Text(_("Net"), 40 if self._roomy else 30, bold=True)
        if not self._roomy:
            links = (IconButton(icon, action, name) for icon, name, action in self._pages())
            return Row(title, *links, spacing=0, padding=(4, 0, 0, 0))
        motto = paragraph(_("Turn the tiles until every computer is online."), 15, soft=True)
        return Column(title, motto, spacing=0, padding=(4, 0, 4, 4))

    def _continue(self) -> Iterator[_Lead]:
        app = self.app
        if screen := next(left_games(app), None):
            others = IconButton("list", partial(app.visit, "unfinished"), _("Unfinished games"))
            yield _Lead(
                _("Continue"),
                screen.titles()[0],
                screen.game.state,
                Text(so_far(screen), 14, theme.colours.server),
                partial(app.open, screen),
                others if len(left_slots(app)) > 1 else None,
            )

    def _daily(self) -> _Lead:
        app, diary, day = self.app, days.Diary(self.app.records), today()
        game, streak = days.slot_of(app.store, day).game, diary.streak(day)
        solved = diary.result(day) is not None
        kind, level, *_wraps = names.facts(game)
        return _Lead(
            _("Daily board"),
            " · ".join([daily.streak_name(streak), level] if streak else [kind, level]),
            game.state,
            daily.week_strip(diary, day),
            partial(app.visit, "calendar" if solved else "daily"),
            IconButton("calendar", partial(app.visit, "calendar"), _("Calendar")),
        )

    def _journey(self) -> _Lead:
        app, standing = self.app, Standing(self.app.records)
        stage = standing.due or stages()[-1]
        where = f"{journey.stage_name(stage)} · {told(stage.chapter)[0]}"
        stars = Text(str(standing.stars(*stages())), 14, theme.colours.soft).snug()
        done = Column(Bar(standing.solved / len(stages())), padding=(0, 0, 6, 0))
        status = Row(done, Icon("star", 16, theme.colours.glow), stars, spacing=4)
        status.at_least(22)
        return _Lead(
            _("Journey"),
            where if standing.due else _("Every level is solved"),
            stage.puzzle.board,
            status,
            partial(app.visit, "stage" if standing.due else "journey"),
            IconButton("map", partial(app.visit, "journey"), _("Chapters")),
        )

    def _words(self, lead: _Lead) -> Widget:
        title = Text(lead.title, 20 if self._roomy else 18, bold=True)
        subtitle = Text(lead.subtitle, 14, theme.colours.soft)
        return Column(title, subtitle, lead.status, spacing=5 if self._roomy else 2)

    def _row(self, lead: _Lead, side: float) -> Widget:
        parts = framed(self.app, lead.board, side), self._words(lead)
        padding = 10, 10, 0 if lead.more else 16, 10
        face = Pressable(lead.play, *parts, name=lead.title, padding=padding, radius=CARD_RADIUS)
        card = Row(face, lead.more, spacing=0, padding=(0, 0, 4 if lead.more else 0, 0))
        as_card(card)
        return card

    def _poster(self, lead: _Lead, side: float) -> Widget:
        shown = Column(framed(self.app, lead.board, side), padding=(0, 20, 0, 8))
        image = Pressable(lead.play, shown, name=lead.title, radius=CARD_RADIUS)
        words = Pressable(lead.play, self._words(lead), name=lead.title, padding=(12, 8))
        words.at_least(100)
        return Card(
            image, Row(words, lead.more, spacing=0, padding=(8, 0, 8, 8)), spacing=0, padding=0
        )

    def _free_play(self) -> Card:
        app, colours, choices = self.app, theme.colours, free.remembered(self.app)
        facts = [names.level_name(choices.level), names.tiling_name(choices.tiling).lower()]
        title = Text(_("Free play"), 20 if self._roomy else 18, bold=True)
        chosen = Text(" · ".join(facts + [_("wraps")] * choices.wrap), 14, colours.soft)
        head = Pressable(
            partial(app.visit, "free"),
            Column(title, chosen, spacing=2 if self._roomy else 0),
            Icon("forward", 20, colours.soft),
            name=_("Free play"),
            padding=(10, 4, 12, 4),
        )
        sides = Row(spacing=3)
        for side in free.SIDES:
            label = Text(str(side), 17, bold=True, align="center")
            fill = theme.mixed(colours.card, colours.lines, 0.45)
            play = partial(free.open_side, app, side)
            sides.add(Pressable(play, label, name=f"{side} × {side}", fill=fill, radius=12))
        return Card(head, sides, spacing=4, padding=6)

    def _others(self, gap: float) -> Widget:
        return Row(
            Button(_("Custom"), partial(self.app.visit, "custom"), icon="size"),
            Button(_("Packs"), partial(self.app.visit, "packs"), icon="folder"),
            spacing=gap,
        )

    def _fifteen(self) -> Widget:
        play, summary = partial(self.app.visit, "fifteen"), fifteen.summary(self.app)
        onward = Icon("forward", 20, theme.colours.soft)
        return Entry(_("Fifteen"), play, summary, lead="grid", end=onward)

    def _links(self) -> Row:
        return Row(*(Tool(*page) for page in self._pages()), spacing=0)

    def _pages(self) -> list[tuple[str, str, Action]]:
        """Each has an icon of its route's name."""
        titles = {"records": _("Records"), "help": _("How to play"), "settings": _("Settings")}
        return [(route, title, partial(self.app.visit, route)) for route, title in titles.items()]
