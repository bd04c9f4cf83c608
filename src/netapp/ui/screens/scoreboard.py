"""The cards that show a table of records, for either game."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _, as_date, decimal
from netapp.store.clock import as_fine_time, as_time
from netapp.store.records import Record, Table
from netapp.ui import theme
from netapp.ui.app import Screen
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.frame import MenuItem
from netapp.ui.widgets.bars import Stat
from netapp.ui.widgets.buttons import Button, Entry, Pressable
from netapp.ui.widgets.controls import Choice
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row, divider, gap, stretch
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.text import Text, heading, paragraph

AVERAGES = 5, 12, 50, 100  # games
_LISTED = 10
_TABS_IN_A_ROW = 4
_CHARTED, _CHART_HEIGHT = 20, 72  # games, and dp

Offers = Callable[[Record], list[MenuItem]]


def tabs(names: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> Widget:
    pairs = list(names.items())
    rows = (dict(pairs[n : n + _TABS_IN_A_ROW]) for n in range(0, len(pairs), _TABS_IN_A_ROW))
    return Column(*(Choice(row, chosen, choose) for row in rows), spacing=6)


def scoreboard(
    table: Table,
    count_name: str,
    screen: Screen,
    *,
    ranked: bool = True,
    fine: bool = False,
    offers: Offers = lambda _record: [],
) -> Iterator[Widget]:
    """`count_name` is the heading over moves and par. A tap on a record shows its `offers`.

    A `fine` one is a speed-solver's: times are to a hundredth, and averages are trimmed.
    """
    if not table.records:
        yield nothing_yet()
        return
    spelled = partial(spelled_time, fine=fine)
    tapped = partial(_show_record, screen, offers)
    listing = partial(_listing, count_name, spelled, table if ranked else None, tapped)
    if ranked:
        times = {
            _("best"): table.best.seconds if table.best else None,
            _("average of 5"): table.average(5, trimmed=fine),
            _("average of 12"): table.average(12, trimmed=fine),
        }
        yield _averages(table) if fine else figures({n: spelled(t) for n, t in times.items()})
    if len(charted := [one for one in table.records if one.ranked or not fine]) > 1:
        yield chart(charted, spelled)
    if ranked and table.ranking:
        yield listing(_("Fastest"), table.ranking)
    yield listing(_("Latest"), table.records[::-1])


def spelled_time(seconds: float | None, *, fine: bool = True) -> str:
    """An average is None until there are enough games, and infinite if too many were abandoned."""
    if seconds is None or math.isinf(seconds):
        return "–" if seconds is None else _("DNF")
    return decimal(as_fine_time(seconds)) if fine else as_time(seconds)


def _averages(table: Table) -> Widget:
    def line(name: str, *times: str, soft: bool = False) -> Widget:
        size, grey = 13 if soft else 17, theme.colours.soft
        cells = (Text(t, size, grey if soft else None, bold=not soft, align="right") for t in times)
        first = Text(name, 15)
        first.size_hint_x = 1.8
        return Row(first, *cells, spacing=4)

    last = next((one for one in table.records[::-1] if not (one.helped or one.repeat)), None)
    latest = None if last is None else last.seconds if last.finished else math.inf
    card = Card(line("", _("latest"), _("best"), soft=True), divider(), spacing=10)
    best = table.best.seconds if table.best else None
    card.add(line(_("One game"), spelled_time(latest), spelled_time(best)))
    for count in AVERAGES:
        means = table.average(count, trimmed=True), table.best_average(count, trimmed=True)
        card.add(line(_("Average of {count}").format(count=count), *map(spelled_time, means)))
    return card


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
    key = Text(_("fastest {time}").format(time=spelled(min(times))), 14, colours.server).snug()
    return Card(Row(heading(_("Recent times"), 18), key), bars, spacing=12)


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
    tapped: Callable[[Record, str], object],
    title: str,
    records: list[Record],
) -> Widget:
    def entry(record: Record) -> Widget:
        count = f"{record.moves} / {record.par}" if record.par else str(record.moves)
        rank = str(ranks.rank(record.game) or "–") if ranks else ""
        time = spelled(record.seconds if record.finished else math.inf)
        lines = Column(_line(rank, time, count, as_date(record.day)), spacing=0)
        if record.helped or record.repeat:
            lines.add(_line("", _("helped") if record.helped else _("second go"), soft=True))
        return Pressable(partial(tapped, record, time), lines, name=time, padding=(8, 4))

    def show_more() -> None:
        shown = len(entries.children)
        entries.add(*map(entry, records[shown : max(2 * shown, _LISTED)]))
        if len(entries.children) == len(records):
            card.remove_widget(more)

    names = _line("#" if ranks else "", _("time"), count_name, _("date"), soft=True)
    head = Column(heading(title, 18), names, divider(), spacing=10, padding=(8, 8, 8, 4))
    entries, more = Column(spacing=0), Button(_("Show more"), show_more, "plain")
    card = Card(head, entries, more, spacing=0, padding=8)
    show_more()
    return card


def _show_record(screen: Screen, offers: Offers, record: Record, time: str) -> None:
    def delete() -> None:
        app.records.delete(record)
        screen.rebuild()

    app, facts = screen.app, f"{time} · {as_date(record.day)}"
    ask = partial(confirm, app, _("Delete this record?"), facts, _("Delete"), delete)
    if not (offered := offers(record)):
        ask()
        return
    offered.append(("close", _("Delete"), ask))
    entries = (
        Entry(title, app.closing_sheet(action), lead=icon, card=False)
        for icon, title, action in offered
    )
    app.sheet(facts, *entries)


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
