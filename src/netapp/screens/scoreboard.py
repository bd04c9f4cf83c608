"""The cards that show a table of records, for either game."""

from collections.abc import Callable, Iterator, Mapping

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.i18n import _, as_date
from netapp.play.clock import as_time
from netapp.play.records import Record, Table
from netapp.widgets.bars import Stat
from netapp.widgets.controls import Choice
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Card, Column, Row, divider
from netapp.widgets.text import Text, heading, paragraph

_LISTED = 10
_TABS_IN_A_ROW = 4


def tabs(names: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> Widget:
    pairs = list(names.items())
    rows = (dict(pairs[n : n + _TABS_IN_A_ROW]) for n in range(0, len(pairs), _TABS_IN_A_ROW))
    return Column(*(Choice(row, chosen, choose) for row in rows), spacing=6)


def scoreboard(table: Table, count_name: str) -> Iterator[Widget]:
    """`count_name` is the heading over moves and par."""
    if not table.records:
        yield _nothing_yet()
        return
    times = {
        _("best"): table.best.seconds if table.best else None,
        _("average of 5"): table.average(5),
        _("average of 12"): table.average(12),
    }
    stats = (Stat(name, "–" if t is None else as_time(t)) for name, t in times.items())
    yield Card(Row(*stats, spacing=4), padding=(8, 16))
    if table.ranking:
        yield _listing(_("Fastest"), count_name, table, table.ranking[:_LISTED])
    yield _listing(_("Latest"), count_name, table, table.records[: -_LISTED - 1 : -1])


def _nothing_yet() -> Widget:
    return Card(
        Icon("records", 48, theme.colours.hatch),
        Text(_("No record yet"), 20, bold=True, align="center"),
        paragraph(_("Solve a board, and its time will be here."), soft=True, align="center"),
        padding=(24, 40),
    )


def _listing(title: str, count_name: str, table: Table, records: list[Record]) -> Widget:
    names = _line("#", _("time"), count_name, _("date"), soft=True)
    card = Card(heading(title, 18), names, divider(), spacing=10)
    for record in records:
        count = f"{record.moves} / {record.par}" if record.par else str(record.moves)
        day = as_date(record.day)
        rank = table.rank(record.game)
        line = _line(str(rank or "–"), as_time(record.seconds), count, day)
        why = _("helped") if record.helped else _("second go")
        card.add(line if rank else Column(line, _line("", why, soft=True), spacing=0))
    return card


def _line(rank: str, time: str, *rest: str, soft: bool = False) -> Row:
    grey, size = theme.colours.soft, 13 if soft else 16
    first = Text(rank, size, grey)
    first.size_hint_x, first.width = None, dp(28)
    second = Text(time, size, grey if soft else None, bold=not soft)
    second.size_hint_x = 0.7
    row = Row(first, second, spacing=4)
    if rest:
        count, day = rest
        row.add(Text(count, size, grey if soft else None, align="center"))
        row.add(Text(day, min(size, 14), grey, align="right"))
    return row
