"""Net's records: a table for each size that has been played, and one for the daily board."""

from collections.abc import Iterable, Mapping
from datetime import date

from kivy.uix.widget import Widget

from netapp import theme
from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.net.opening import daily_streak
from netapp.play.records import Table
from netapp.screens.records import RecordsScreen
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Card, Row
from netapp.widgets.text import Text


class NetRecords(RecordsScreen):
    def categories(self) -> Mapping[str, str]:
        always = *map(names.size_category, names.SIZES), names.DAILY
        others = sorted(self.app.records.categories(), key=lambda name: (len(name), name))
        return {name: shown for name in (*always, *others) if (shown := names.category_name(name))}

    def count_name(self) -> str:
        return _("turns / par")

    def extras(self, table: Table) -> Iterable[Widget]:
        if self.category == names.DAILY:
            days, _today = daily_streak(self.app, date.today())
            words = ngettext("Streak: {n} day", "Streak: {n} days", days)
            yield Card(Row(Icon("calendar", 24, theme.colours.server), Text(words, 17, bold=True)))
