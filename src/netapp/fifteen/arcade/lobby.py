"""Before and after a run: starting, the switches, the high scores, and the way to the gallery."""

from collections.abc import Iterable
from datetime import date

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp import theme
from netapp.app import NetApp
from netapp.fifteen.arcade import scores, sheets
from netapp.fifteen.arcade.gallery import Gallery
from netapp.fifteen.arcade.levels import LEVELS
from netapp.fifteen.arcade.run import Phase, Run
from netapp.fifteen.arcade.screen import ArcadeScreen
from netapp.fifteen.icons import PICTURE
from netapp.fifteen.words import _, grouped
from netapp.screens.page import Page
from netapp.widgets.buttons import Button, Entry, IconButton
from netapp.widgets.controls import Choice, Switch, group
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Card, Column, Row
from netapp.widgets.text import Text, heading, paragraph


class Lobby(Page):
    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._harsh_table = app.settings.arcade_1996
        self._played = ""  # the run that was last opened from here

    def title(self) -> str:
        return _("Arcade")

    def actions(self) -> Iterable[Widget]:
        return [IconButton("help", lambda: self.app.visit("fifteen/help"), _("How to play"))]

    def content(self) -> Iterable[Widget]:
        app, settings = self.app, self.app.settings
        yield self._run_card(Run.load(app.store))
        found = _("{count} of {levels} pictures").format(
            count=len(scores.gallery(app.store)), levels=LEVELS
        )
        onward = Icon("forward", 20, theme.colours.soft)
        yield Entry(
            _("Gallery"), lambda: app.open(Gallery(app)), found, lead=Icon(PICTURE), end=onward
        )
        yield self._high_scores()
        yield group(
            Switch(
                _("Limits of 1996"),
                settings.arcade_1996,
                lambda on: app.change(arcade_1996=on),
                _("New runs end below 30 seconds"),
            ),
            Switch(
                _("Immortal"),
                settings.immortal,
                lambda on: app.change(immortal=on),
                _("New runs take no lives, and are not ranked"),
            ),
            *sheets.sound_switches(app),
        )

    def _run_card(self, run: Run | None) -> Widget:
        if not run:
            return Card(
                heading(_("Twelve pictures, three lives"), 20),
                paragraph(_("Put each picture together before its time runs out."), soft=True),
                Button(_("New run"), self._begin, "primary"),
                spacing=10,
            )
        over = run.phase is Phase.OVER
        buttons = Row(
            None if over else Button(_("End the run"), lambda: self._ask_to_end(run)),
            Button(_("Continue"), lambda: self._open(run), "primary"),
        )
        score = _("Score: {score}").format(score=grouped(run.standing.score))
        title = _("The run is over") if over else run.summary()
        return Card(heading(title, 20), paragraph(score, soft=True), buttons, spacing=10)

    def _high_scores(self) -> Widget:
        def choose(harsh: bool) -> None:
            self._harsh_table = harsh
            self.rebuild()

        table = scores.table(self.app.store, self._harsh_table)
        tabs = Choice({False: _("Usual"), True: _("1996")}, self._harsh_table, choose)
        card = Card(heading(_("High scores"), 18), tabs, spacing=10)
        card.add(*(self._line(place, score) for place, score in enumerate(table, 1)))
        if not table:
            card.add(paragraph(_("No name here yet."), soft=True, align="center"))
        return card

    def _line(self, place: int, score: scores.Score) -> Widget:
        colours = theme.colours
        colour = colours.server if score.run == self._played else colours.ink
        number = Text(str(place), 16, colours.soft)
        number.size_hint_x, number.width = None, dp(22)
        level = _("Level {level}").format(level=score.level)
        day = date.fromisoformat(score.day).strftime(_("%Y-%m-%d"))
        who = Column(
            Text(score.name, 16, colour, bold=True),
            Text(f"{level} · {day}", 13, colours.soft),
            spacing=0,
        )
        return Row(
            number, who, Text(grouped(score.points), 18, colour, bold=True).snug(), spacing=8
        )

    def _begin(self) -> None:
        settings = self.app.settings
        self._open(
            Run.begin(self.app.store, harsh=settings.arcade_1996, immortal=settings.immortal)
        )

    def _open(self, run: Run) -> None:
        self._played, self._harsh_table = run.standing.id, run.standing.harsh
        self.app.open(ArcadeScreen(self.app, run))

    def _ask_to_end(self, run: Run) -> None:
        def end() -> None:
            run.give_up()
            if run.place():
                self._open(run)
            else:
                run.close("")
                self.rebuild()

        sheets.ask_to_end(self.app, end)
