"""The cards that show a table of records, for either game."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _, as_date
from netapp.store.clock import as_fine_time, as_time
from netapp.store.records import Record, Table
from netapp.ui import theme
from netapp.ui.app import Screen
from netapp.ui.screens.confirm import confirm
from netapp.ui.widgets.bars import Stat
from netapp.ui.widgets.buttons import Pressable
from netapp.ui.widgets.controls import Choice
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row, divider, gap, stretch
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.text import Text, heading, paragraph

_LISTED = 10
_TABS_IN_A_ROW = 4
_CHARTED, _CHART_HEIGHT = 20, 72  # games, and dp


def tabs(names: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> Widget:
    pairs = list(names.items())
    rows = (dict(pairs[n : n + _TABS_IN_A_ROW]) for n in range(0, len(pairs), _TABS_IN_A_ROW))
    return Column(*(Choice(row, chosen, choose) for row in rows), spacing=6)


def scoreboard(
    table: Table,
    count_name: str,
    screen: Screen | None = None,
    *,
    ranked: bool = True,
    fine: bool = False,
) -> Iterator[Widget]:
    """`count_name` is the heading over moves and par. On a `screen`, a record can be deleted.

    A `fine` one is a speed-solver's: times are to a hundredth, and averages are trimmed.
    """
    if not table.records:
        yield nothing_yet()
        return
    spelled = as_fine_time if fine else as_time
    listing = partial(_listing, count_name, spelled, table if ranked else None, screen)
    if ranked:
        times = {
            _("best"): table.best.seconds if table.best else None,
            _("average of 5"): table.average(5, trimmed=fine),
            _("average of 12"): table.average(12, trimmed=fine),
        }
        yield figures({name: "–" if t is None else spelled(t) for name, t in times.items()})
    if len(table.records) > 1:
        yield chart(table.records, spelled)
    if ranked and table.ranking:
        yield listing(_("Fastest"), table.ranking[:_LISTED])
    yield listing(_("Latest"), table.records[: -_LISTED - 1 : -1])
    if screen:
        yield paragraph(_("Tap a record to delete it."), 14, soft=True, align="center")


def figures(*rows: Mapping[str, str]) -> Widget:
    """A card of large figures, each over its name."""
    lines = (
        Row(*(Stat(name, value, 24) for name, value in row.items()), spacing=4) for row in rows
    )
    return Card(*lines, spacing=14, padding=(8, 16))


def chart(records: list[Record], spelled: Callable[[float], str] = as_time) -> Widget:
    """The times of the latest games, as bars from left to right. The fastest is coloured."""
    times = [record.seconds for record in records if record.finished][-_CHARTED:] or [0]
    colours, longest = theme.colours, max(times)
    bars = Row(spacing=4)
    bars.at_least(_CHART_HEIGHT)
    for seconds in times:
        bar = gap(max(_CHART_HEIGHT * seconds / (longest or 1), 4))
        backdrop(bar, colours.server if seconds == min(times) else colours.hatch, 3)
        bars.add(bar)
    bars.add(*(stretch() for _spare in range(_CHARTED - len(times))))
    span = Text(f"{spelled(min(times))} – {spelled(longest)}", 14, colours.soft).snug()
    return Card(Row(heading(_("Recent times"), 18), span), bars, spacing=12)


def nothing_yet() -> Widget:
    return Card(
        Icon("records", 48, theme.colours.hatch),
        Text(_("No record yet"), 20, bold=True, align="center"),
        paragraph(_("Solve a board, and its time will be here."), soft=True, align="center"),
        padding=(24, 40),
    )


def _listing(
    count_name: str,
    spelled: Callable[[float], str],
    ranks: Table | None,
    screen: Screen | None,
    title: str,
    records: list[Record],
) -> Widget:
    names = _line("#" if ranks else "", _("time"), count_name, _("date"), soft=True)
    head = Column(heading(title, 18), names, divider(), spacing=10, padding=(8, 8, 8, 4))
    card = Card(head, spacing=0, padding=8)
    for record in records:
        count = f"{record.moves} / {record.par}" if record.par else str(record.moves)
        rank = str(ranks.rank(record.game) or "–") if ranks else ""
        time = spelled(record.seconds)
        lines = Column(_line(rank, time, count, as_date(record.day)), spacing=0)
        if not record.ranked:
            lines.add(_line("", _("helped") if record.helped else _("second go"), soft=True))
        if screen:
            ask = partial(_ask_to_delete, screen, record, time)
            card.add(Pressable(ask, lines, name=time, padding=(8, 4)))
        else:
            card.add(Row(lines, padding=(8, 6)))
    return card


def _ask_to_delete(screen: Screen, record: Record, time: str) -> None:
    def delete() -> None:
        screen.app.records.delete(record)
        screen.rebuild()

    facts = f"{time} · {as_date(record.day)}"
    confirm(screen.app, _("Delete this record?"), facts, _("Delete"), delete)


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
