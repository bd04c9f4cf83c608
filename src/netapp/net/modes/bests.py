"""Net's records: the list of the tables that have been played for, and one of them."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.store.clock import as_time
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, caption
from netapp.ui.screens.scoreboard import nothing_yet, scoreboard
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
        if not families:
            yield nothing_yet()
        for family, entries in families.items():
            yield from (caption(family), group(*entries))

    def footer(self) -> Widget:
        visit = partial(self.app.visit, "fifteen/records")
        return Button(_("Records of Fifteen"), visit, icon="grid")

    def _entry(self, name: names.TableName) -> Widget:
        table = self.app.records.table(name.category)
        best = table.best if name.ranked else None
        time = Text(as_time(best.seconds) if best else "–", 18, theme.colours.ink, bold=True)
        games = ngettext("{n} game", "{n} games", len(table.records))
        show = partial(self.app.open, TableScreen(self.app, name.category))
        return Entry(name.title, show, games, end=time.snug(), card=False)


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
