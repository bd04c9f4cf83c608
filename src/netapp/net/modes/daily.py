"""The daily board, its calendar, and a result to share."""

import calendar
from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _, as_date, as_day, as_month, ngettext, weekdays
from netapp.net import names
from netapp.net.modes import days
from netapp.net.modes.days import FIRST_DAY, Diary
from netapp.net.modes.pickers import board_card
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import NetState
from netapp.store.clock import as_time, today
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.page import Page
from netapp.ui.screens.play import Play
from netapp.ui.widgets.bars import Stat
from netapp.ui.widgets.buttons import Button, IconButton, Pressable
from netapp.ui.widgets.layout import Card, Column, Row, grid, stretch
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.progress import Stars
from netapp.ui.widgets.text import Text, paragraph


def daily_screen(app: NetApp, day: date | None = None) -> NetScreen:
    day = day or today()
    occasion = Occasion(lambda: (_("Daily board"), as_day(day)), result=partial(_result, app, day))
    return NetScreen(app, days.slot_of(app.store, day), occasion)


def streak_name(count: int) -> str:
    return ngettext("{n} day in a row", "{n} days in a row", count)


def _share_button(app: NetApp, day: date) -> Widget:
    """For a day that is solved. The text tells nothing of the board."""

    def share() -> None:
        diary, level = Diary(app.records), names.level_of(days.slot_of(app.store, day).game)
        if not app.device.share(_shared_result(diary, day, level), _("Daily board")):
            app.toast(_("Copied"))

    return IconButton("share", share, _("Share the result"), card=True)


def _shared_result(diary: Diary, day: date, level: str) -> str:
    lines = [f"{_('Net')} · {as_date(day)} · {names.level_name(level)}"]
    if record := diary.result(day):
        turns = _("{turns}, par {par}").format(turns=names.turns(record.moves), par=record.par)
        facts = [as_time(record.seconds), turns, *[_("second go")] * record.repeat]
        lines.append(f"{'★' * record.stars:☆<3} {' · '.join(facts)}")
    if diary.on_time(day) and (streak := diary.streak(day)) > 1:
        lines.append(streak_name(streak))
    return "\n".join(lines)


def _result(app: NetApp, day: date, play: Play[NetState]) -> Widget:
    diary = Diary(app.records)
    first = diary.result(day)
    if first is None or first.game != play.game.id:
        return play.result()
    standing = streak_name(diary.streak(day)) if diary.on_time(day) else _("Solved after its day")
    share, stars = _share_button(app, day), Stars(first.stars, 22)
    return play.result(share, standing=standing, badge=stars, more=_reminder(diary))


def _reminder(diary: Diary) -> str:
    return _("Yesterday’s keeps your streak") if diary.hangs_on_yesterday(today()) else ""


def week_strip(diary: Diary, day: date) -> Widget:
    """Monday to Sunday, filled where solved."""
    monday = day - timedelta(day.weekday())
    strip = Row(spacing=3)
    for number, name in enumerate(weekdays()):
        strip.add(_disc(name[0], diary, monday + timedelta(number), 22, 11))
    strip.add(stretch())
    return strip


def _disc(text: str, diary: Diary, day: date, side: float, size: float) -> Widget:
    colours, on_time = theme.colours, diary.on_time(day)
    ink = colours.paper if on_time else colours.ink if day <= today() else colours.soft
    disc = Text(text, size, ink, bold=day == today() or on_time, align="center")
    disc.size_hint_x, disc.size = None, (dp(side), dp(side))
    disc.pos_hint = {"center_x": 0.5, "center_y": 0.5}
    if diary.result(day):
        backdrop(disc, colours.ink if on_time else colours.lines, side / 2)
    if day == today():
        backdrop(disc, colours.server, side / 2, stroke=2)
    return disc


def _tally(diary: Diary) -> Widget:
    counts = {
        _("streak"): diary.streak(today()),
        _("best streak"): diary.longest_streak,
        _("days solved"): len(diary.solved),
    }
    stats = (Stat(name, str(count)) for name, count in counts.items())
    return Card(Row(*stats, spacing=4), padding=(8, 12))


class Calendar(Page):
    two_columns = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._chosen: date | None = None  # without one, the month of today

    @property
    def month(self) -> date:
        return self._chosen or today().replace(day=1)

    def title(self) -> str:
        return _("Daily board")

    def content(self) -> Iterable[Widget]:
        diary = Diary(self.app.records)
        card = self._today_card(diary)
        self._first_month = min(FIRST_DAY, today(), *diary.solved).replace(day=1)
        if today() < FIRST_DAY:
            note = _(
                "The calendar begins on {day}: gentle on Monday, Master by Sunday, in changing "
                "shapes and tilings. Until then there is a 7 × 7 each day, and the streak counts."
            ).format(day=as_day(FIRST_DAY))
        else:
            note = _(
                "Gentle on Monday, Master by Sunday. Any past day can be played, but only a board "
                "that is solved by the end of the next day keeps the streak."
            )
        about = Column(paragraph(note, 14, soft=True), padding=(6, 0))
        if self.side_by_side:
            yield self.columns([card, _tally(diary)], [self._month(diary), about])
        else:
            yield from (card, self._month(diary), _tally(diary), about)

    def footer(self) -> Widget:
        if Diary(self.app.records).result(today()):
            return Button(_("Today’s result"), partial(self._play, today()), icon="check")
        return Button(_("Play today’s board"), partial(self._play, today()), "primary")

    def key(self, key: Key) -> bool:
        way = {"pageup": -1, "pagedown": 1}.get(key.name)
        if way and self._beside(way):
            self._turn(way)
        return bool(way)

    def _today_card(self, diary: Diary) -> Widget:
        game, streak = days.slot_of(self.app.store, today()).game, diary.streak(today())
        share = _share_button(self.app, today()) if diary.result(today()) else None
        status = _reminder(diary) or (streak_name(streak) if streak else "")
        return board_card(self.app, game.state, as_day(today()), names.facts(game), status, share)

    def _month(self, diary: Diary) -> Widget:
        earlier = IconButton("back", partial(self._turn, -1), _("Previous month"))
        later = IconButton("forward", partial(self._turn, 1), _("Next month"))
        earlier.enabled, later.enabled = bool(self._beside(-1)), bool(self._beside(1))
        title = Text(as_month(self.month), 18, bold=True, align="center")
        soft = theme.colours.soft
        names = Row(*(Text(name, 13, soft, align="center") for name in weekdays()), spacing=0)
        cells = [
            self._cell(diary, day) if day.month == self.month.month else stretch()
            for day in calendar.Calendar().itermonthdates(self.month.year, self.month.month)
        ]
        # Seven fingertips need a little more than the page's margins leave on a narrow phone.
        return Column(
            Row(earlier, title, later), names, grid(cells, 7, 0), spacing=2, padding=(-6, 0)
        )

    def _cell(self, diary: Diary, day: date) -> Widget:
        disc = _disc(str(day.day), diary, day, 40, 16)
        cell = Pressable(partial(self._play, day), Column(disc), name=as_day(day))
        cell.at_least(64 if self.app.navigator.tablet else 48)
        cell.enabled = day <= today()
        return cell

    def _beside(self, way: int) -> date | None:
        """The month before or after, if any of its days can be played."""
        month = (self.month + timedelta(31 if way > 0 else -1)).replace(day=1)
        return month if self._first_month <= month <= today() else None

    def _turn(self, way: int) -> None:
        self._chosen = self._beside(way)
        self.rebuild()

    def _play(self, day: date) -> None:
        self.app.open(daily_screen(self.app, day))
