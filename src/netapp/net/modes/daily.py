"""The two daily boards: playing one, sharing its result, and the calendar."""

import calendar
from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _, as_day, as_month, ngettext, weekdays
from netapp.net import names
from netapp.net.modes.days import FIRST_DAY, GRACE, Daily, Diary, dailies_of, days_of
from netapp.net.modes.pictures import prize, thumbnail
from netapp.net.modes.puzzles import shipped
from netapp.net.modes.sharing import hue_of, share
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import NetState
from netapp.store.clock import as_time, today
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.page import Page
from netapp.ui.screens.play import Play
from netapp.ui.screens.scoreboard import figures
from netapp.ui.widgets.buttons import Button, Entry, IconButton, Pressable
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Column, Row, gap, grid, stretch
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.progress import Bar, Stars
from netapp.ui.widgets.text import Text, paragraph


def daily_screen(app: NetApp, daily: Daily | None = None) -> NetScreen:
    """Today's first unsolved board, unless another is given."""
    daily = daily or _next_of(Diary(app.records), today()) or dailies_of(today())[0]
    occasion = Occasion(
        lambda: (names.daily_name(daily.size), as_day(daily.day)),
        onward=partial(_go_on, app, daily),
        result=partial(_result, daily),
        hue=hue_of(daily),
    )
    return NetScreen(app, daily.slot(app.saves), occasion)


def streak_rescue(app: NetApp, diary: Diary) -> Widget | None:
    """A button that opens yesterday's board, for as long as that would save the streak."""
    if not diary.hangs_on_yesterday(today()):
        return None
    small, large = dailies_of(today() - GRACE)
    begun = large.slot(app.saves).game.started and not small.slot(app.saves).game.started
    colours, title = theme.colours, _("Save your streak")
    words = Column(
        Text(title, 16, colours.paper, bold=True),
        Text(_("Solve yesterday’s board today."), 14, colours.paper, wrap=True),
        spacing=1,
    )
    return Pressable(
        partial(app.visit, "daily", large if begun else small),
        words,
        Icon("forward", 20, colours.paper),
        name=title,
        padding=(18, 10),
        radius=CARD_RADIUS,
        fill=colours.ink,
    )


def week_strip(diary: Diary) -> Widget:
    """Monday to Sunday of this week, filled where a board was solved."""
    colours, strip = theme.colours, Row(spacing=4)
    for number, name in enumerate(weekdays()):
        day = today() + timedelta(number - today().weekday())
        kept = day in diary.on_time
        label = Text(name, 12, colours.paper if kept else colours.soft, bold=kept, align="center")
        pill = Row(label)
        pill.at_least(24)
        if day in diary.solved:
            backdrop(pill, colours.ink if kept else colours.lines, 12)
        if day == today():
            backdrop(pill, colours.server, 12, stroke=2)
        strip.add(pill)
    return strip


def _next_of(diary: Diary, day: date) -> Daily | None:
    return next((daily for daily in dailies_of(day) if not diary.stars(daily)), None)


def _following(diary: Diary, daily: Daily) -> Daily | None:
    """After yesterday's board has saved the streak, today's is what keeps it going."""
    is_yesterday = daily.day == today() - GRACE and today() not in diary.solved
    return _next_of(diary, today()) if is_yesterday else None


def _go_on(app: NetApp, daily: Daily) -> None:
    if following := _following(Diary(app.records), daily):
        app.replace(daily_screen(app, following))
    else:
        app.back()


def _result(daily: Daily, play: Play[NetState]) -> Widget:
    app = play.app
    diary, records = Diary(app.records), app.records.in_slots(play.slot.key)
    onward = _("Today’s board") if _following(diary, daily) else _("Done")
    if not records or records[-1].game != play.game.id:
        return play.result(onward=onward)
    standing = _("Solved after its day")
    if daily.day in diary.on_time and daily.day >= today() - GRACE:
        standing = names.streak_name(diary.streak(today()))
    more = ""
    if diary.hangs_on_yesterday(today()):
        more = _("Yesterday’s board would save your streak")
    elif not diary.days_left(daily.day):
        more = _("This month’s picture is yours, in the calendar")
    button = Button(_("Share"), partial(share, app, daily, play.game, records[-1]))
    return play.result(button, standing=standing, stars=records[-1].stars, onward=onward, more=more)


class Calendar(Page):
    two_columns = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._chosen: date | None = None  # without one, the month of today

    @property
    def month(self) -> date:
        return self._chosen or today().replace(day=1)

    def title(self) -> str:
        return _("Daily boards")

    def content(self) -> Iterable[Widget]:
        diary = Diary(self.app.records)
        self._first_month = min(FIRST_DAY, today(), *diary.solved).replace(day=1)
        counts = {
            _("streak"): diary.streak(today()),
            _("best streak"): diary.longest_streak,
            ngettext("day solved", "days solved", len(diary.solved)): len(diary.solved),
        }
        tally = figures({name: str(count) for name, count in counts.items()})
        note = _(
            "The small board is always gentle. The large one rises from Monday to a Master on "
            "Sunday. Either keeps the streak, if you solve it by the end of the next day."
        )
        about = Column(paragraph(note, 14, soft=True), padding=(6, 0))
        rescue = streak_rescue(self.app, diary)
        yield self.columns([rescue, self._month(diary)], [self._picture(diary), tally, about])

    def footer(self) -> Widget | None:
        if daily := _next_of(Diary(self.app.records), today()):
            play = partial(self.app.visit, "daily", daily)
            small = daily.size == "small"
            text = _("Play today’s small board") if small else _("Play today’s large board")
            return Button(text, play, "primary")
        return None

    def key(self, key: Key) -> bool:
        way = {"pageup": -1, "pagedown": 1}.get(key.name)
        if way and self._beside(way):
            self._turn(way)
        return bool(way)

    def _month(self, diary: Diary) -> Widget:
        earlier = IconButton("back", partial(self._turn, -1), _("Previous month"))
        later = IconButton("forward", partial(self._turn, 1), _("Next month"))
        earlier.enabled, later.enabled = bool(self._beside(-1)), bool(self._beside(1))
        title = Text(as_month(self.month), 18, bold=True, align="center")
        soft = theme.colours.soft
        heads = Row(*(Text(name, 13, soft, align="center") for name in weekdays()), spacing=0)
        cells = [
            self._cell(diary, day) if day.month == self.month.month else stretch()
            for day in calendar.Calendar().itermonthdates(self.month.year, self.month.month)
        ]
        # Seven fingertips need a little more than the page's margins leave on a narrow phone.
        return Column(
            Row(earlier, title, later), heads, grid(cells, 7, 0), spacing=2, padding=(-6, 0)
        )

    def _cell(self, diary: Diary, day: date) -> Widget:
        """It has the small board's stars over the large one's, on a card if it was on time."""
        colours, kept = theme.colours, day in diary.on_time
        number = Text(str(day.day), 15, bold=kept or day == today(), align="center")
        stars = (Stars(diary.stars(daily), 11) for daily in dailies_of(day))
        face = Column(number, *(stars if day in diary.solved else [gap(22)]), spacing=0)
        face.at_least(50)
        face.padding = 0, dp(4)
        if day in diary.solved:
            backdrop(face, colours.card if kept else colours.lines, 12, stroke=0 if kept else 1)
        if day == today():
            backdrop(face, colours.server, 12, stroke=2)
        cell = Pressable(partial(self._show_day, day), face, name=as_day(day), padding=2)
        cell.enabled = min(FIRST_DAY, today()) <= day <= today() or day in diary.solved
        return cell

    def _picture(self, diary: Diary) -> Widget:
        left, hue = diary.days_left(self.month), theme.nth_hue(self.month.month)
        colours = (theme.palette if left else theme.night)(hue)
        _name, puzzle = shipped("months")[self.month.month - 1]
        if left:
            text = ngettext(
                "Solve {n} more day to win this month’s picture. Past days count too.",
                "Solve {n} more days to win this month’s picture. Past days count too.",
                left,
            )
            done = Bar(1 - left / len(days_of(self.month)), colours.lines)
            words = Column(Text(text, 15, colours.ink, wrap=True), done)
            card = Row(prize(puzzle, 88, hue, won=False), words, spacing=16, padding=16)
        else:
            name = Text(as_month(self.month), 18, colours.ink, bold=True, align="center")
            card = Column(prize(puzzle, 220, hue, won=True), name, padding=20)
        backdrop(card, colours.paper, CARD_RADIUS)
        return card

    def _show_day(self, day: date) -> None:
        diary = Diary(self.app.records)
        self.app.sheet(as_day(day), *(self._entry(diary, daily) for daily in dailies_of(day)))

    def _entry(self, diary: Diary, daily: Daily) -> Widget:
        game, result = daily.slot(self.app.saves).game, diary.first_result(daily)
        facts = [*names.facts(game), *([as_time(result.seconds)] if result else [])]
        return Entry(
            names.daily_name(daily.size),
            self.app.closing_sheet(partial(self.app.visit, "daily", daily)),
            " · ".join(facts),
            lead=thumbnail(game.state, 72),
            end=Stars(diary.stars(daily), 16) if result else None,
        )

    def _beside(self, way: int) -> date | None:
        """The month before or after, if any of its days can be played."""
        month = (self.month + timedelta(31 if way > 0 else -1)).replace(day=1)
        return month if self._first_month <= month <= today() else None

    def _turn(self, way: int) -> None:
        self._chosen = self._beside(way)
        self.rebuild()
