"""Net's records: a table for each size that has been played, and one for the daily board."""

from collections.abc import Iterable, Mapping
from datetime import date

from kivy.uix.widget import Widget

from netapp import theme
from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.net.opening import daily_streak
from netapp.screens.page import Page
from netapp.screens.scoreboard import scoreboard, tabs
from netapp.widgets.buttons import Button
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Card, Row
from netapp.widgets.text import Text


class NetRecords(Page):
    category = names.size_category(names.SIZES[0])

    def title(self) -> str:
        return _("Records")

    def categories(self) -> Mapping[str, str]:
        always = *map(names.size_category, names.SIZES), names.DAILY
        others = sorted(self.app.records.categories(), key=lambda name: (len(name), name))
        return {name: shown for name in (*always, *others) if (shown := names.category_name(name))}

    def content(self) -> Iterable[Widget]:
        table = self.app.records.table(self.category)
        yield tabs(self.categories(), self.category, self._choose)
        if self.category == names.DAILY and table.records:
            days, _today = daily_streak(self.app, date.today())
            words = ngettext("Streak: {n} day", "Streak: {n} days", days)
            yield Card(Row(Icon("calendar", 24, theme.colours.server), Text(words, 17, bold=True)))
        yield from scoreboard(table, _("turns / par"))

    def footer(self) -> Widget:
        visit = self.app.visit
        return Button(_("Records of Fifteen"), lambda: visit("fifteen/records"), icon="grid")

    def _choose(self, category: str) -> None:
        self.category = category
        self.rebuild()
