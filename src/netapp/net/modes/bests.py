"""Net's records: the totals with a list of the tables, and one of those tables."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from netapp.i18n import _, ngettext, number
from netapp.net import names
from netapp.net.modes.chapters import JourneyProgress
from netapp.net.modes.days import Diary
from netapp.store.clock import as_time
from netapp.store.records import Record
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, caption
from netapp.ui.screens.scoreboard import chart, figures, nothing_yet, scoreboard
from netapp.ui.widgets.buttons import Button, Entry
from netapp.ui.widgets.controls import group
from netapp.ui.widgets.text import Text


class Tables(Page):
    def title(self) -> str:
        return _("Records")

    def content(self) -> Iterable[Widget]:
        known = filter(None, map(names.table_name, self.app.records.categories()))
        families: dict[str, list[Widget]] = {}
        for table in sorted(known):
            families.setdefault(table.family, []).append(self._entry(table))
        records = self.app.records.in_slots("net/*")
        games = [record for record in records if record.slot != names.LESSON]
        yield from self._overview(games) if games else [nothing_yet()]
        for family, entries in families.items():
            yield from (caption(family), group(*entries))

    def footer(self) -> Widget:
        visit = partial(self.app.visit, "fifteen/records")
        return Button(_("Records of Fifteen"), visit, icon="grid")

    def _overview(self, games: list[Record]) -> Iterable[Widget]:
        minutes = round(sum(game.seconds for game in games) / 60)
        played = _("{hours} h {minutes} min") if minutes >= 60 else _("{minutes} min")
        boards, turns = len({game.board for game in games}), sum(game.moves for game in games)
        stars = JourneyProgress(self.app.records).total_stars
        yield figures(
            {
                ngettext("board solved", "boards solved", boards): number(boards),
                _("time played"): played.format(hours=minutes // 60, minutes=minutes % 60),
                ngettext("turn", "turns", turns): number(turns),
            },
            {
                ngettext("journey star", "journey stars", stars): number(stars),
                _("without a hint"): number(len({one.board for one in games if not one.helped})),
                _("best streak"): number(Diary(self.app.records).longest_streak),
            },
        )
        yield chart(games)

    def _entry(self, name: names.TableName) -> Widget:
        table = self.app.records.table(name.category)
        best = table.best if name.ranked else None
        time = Text(as_time(best.seconds), 18, bold=True).snug() if best else None
        games = ngettext("{n} game", "{n} games", len(table.records))
        show = partial(self.app.open, TableScreen(self.app, name.category))
        return Entry(name.title, show, games, end=time, card=False)


class TableScreen(Page):
    def __init__(self, app: NetApp, category: str) -> None:
        super().__init__(app)
        self.category = category

    def title(self) -> str:
        return _("Records")

    def content(self) -> Iterable[Widget]:
        if name := names.table_name(self.category):
            yield caption(f"{name.family} · {name.title}")
            table = self.app.records.table(self.category)
            yield from scoreboard(table, _("turns / par"), self, ranked=name.ranked)
