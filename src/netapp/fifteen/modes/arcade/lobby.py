"""Before and after a run: starting, the switches, the high scores, and the way to the gallery."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.modes.arcade import scores
from netapp.fifteen.modes.arcade.gallery import Gallery
from netapp.fifteen.modes.arcade.levels import LEVELS
from netapp.fifteen.modes.arcade.run import Run
from netapp.fifteen.modes.arcade.saved import Phase
from netapp.fifteen.modes.arcade.scores import League
from netapp.fifteen.modes.arcade.screen import ArcadeScreen
from netapp.fifteen.play import sheets
from netapp.fifteen.words import _
from netapp.i18n import as_date, number
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.page import Page
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.buttons import Button, Entry, IconButton
from netapp.ui.widgets.controls import Choice, Switch, group
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row, grid
from netapp.ui.widgets.text import Text, heading, paragraph
from netcore import fifteen
from netcore.fifteen import Position


class Lobby(Page):
    two_columns = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._league = League.HARD if app.settings.arcade_hard else League.USUAL
        self._played = ""  # the run that was last opened from here

    def enter(self) -> None:
        """A deal needs the solver's tables, which take a phone some seconds the first time."""
        Task().start(lambda _cancel: fifteen.solve(Position.goal(), small_tables=True), bool)

    def title(self) -> str:
        return _("Arcade")

    def actions(self) -> Iterable[Widget]:
        return [
            IconButton("settings", partial(sheets.show_preferences, self), _("Settings")),
            IconButton("help", lambda: self.app.visit("fifteen/help"), _("How to play")),
        ]

    def content(self) -> Iterable[Widget]:
        app, settings = self.app, self.app.settings
        found = _("{count} of {levels} pictures").format(
            count=len(scores.gallery(app.store)), levels=LEVELS
        )
        onward = Icon("forward", 20, theme.colours.soft)
        gallery = Entry(
            _("Gallery"), lambda: app.open(Gallery(app)), found, lead=Icon("picture"), end=onward
        )
        switches = group(
            Switch(
                _("Hard"),
                settings.arcade_hard,
                lambda on: app.change(arcade_hard=on),
                _("In new runs, the last levels are under 30 seconds"),
            ),
            Switch(
                _("Immortal"),
                settings.immortal,
                lambda on: app.change(immortal=on),
                _("In new runs, time never ends a level"),
            ),
        )
        left = [self._run_card(Run.load(app.saves)), gallery, switches]
        yield self.columns(left, [self._high_scores()])

    def _run_card(self, run: Run | None) -> Widget:
        if not run:
            reached = scores.reached(self.app.store)
            return Card(
                heading(_("Twelve pictures, three lives"), 20),
                paragraph(_("Put each picture together before its time runs out."), soft=True),
                Row(
                    Button(_("From a level"), self._ask_level) if reached > 1 else None,
                    Button(_("New run"), self._begin, "primary"),
                ),
                spacing=10,
            )
        over = run.phase is Phase.OVER
        buttons = Row(
            None if over else Button(_("End the run"), lambda: self._ask_to_end(run)),
            Button(_("Continue"), lambda: self._open(run), "primary"),
        )
        score = _("Score: {score}").format(score=number(run.standing.score))
        title = _("The run is over") if over else run.summary()
        return Card(heading(title, 20), paragraph(score, soft=True), buttons, spacing=10)

    def _high_scores(self) -> Widget:
        def choose(league: League) -> None:
            self._league = league
            self.rebuild()

        table, mock = scores.table(self.app.store, self._league), self._league is League.IMMORTAL
        names = {League.USUAL: _("Usual"), League.HARD: _("Hard"), League.IMMORTAL: _("Immortals")}
        card = Card(heading(_("High scores"), 18), Choice(names, self._league, choose), spacing=10)
        if mock:
            text = _("A mock table of winners. Nobody here could lose, so the latest comes first.")
            card.add(paragraph(text, 14, soft=True))
        card.add(*(self._line(place, score) for place, score in enumerate(table, 1)))
        if not table:
            card.add(paragraph(_("No name here yet."), soft=True, align="center"))
        return card

    def _line(self, place: int, score: scores.Score) -> Widget:
        colours = theme.colours
        colour = colours.server if score.run == self._played else colours.ink
        rank = Text("∞" if self._league is League.IMMORTAL else str(place), 16, colours.soft)
        rank.size_hint_x, rank.width = None, dp(22)
        level = _("Finished") if score.finished else _("Level {level}").format(level=score.level)
        day = as_date(date.fromisoformat(score.day))
        who = Column(
            Text(score.name, 16, colour, bold=True),
            Text(f"{level} · {day}", 13, colours.soft),
            spacing=0,
        )
        star = Icon("star", 20, colours.glow) if score.finished else None
        points = Text(number(score.points), 18, colour, bold=True).snug()
        return Row(rank, who, star, points, spacing=8)

    def _begin(self, level: int = 1) -> None:
        saves, settings = self.app.saves, self.app.settings
        hard, immortal = settings.arcade_hard, settings.immortal
        self._open(Run.begin(saves, hard=hard, immortal=immortal, level=level))

    def _ask_level(self) -> None:
        app, buttons = self.app, []
        for level in range(1, LEVELS + 1):
            buttons.append(Button(str(level), app.closing_sheet(partial(self._begin, level))))
            buttons[-1].enabled = level <= scores.reached(app.store)
        text = _("Go on from any level that you have reached. Only a run from the first is ranked.")
        app.sheet(_("From a level"), paragraph(text, 15, soft=True), grid(buttons, 4))

    def _open(self, run: Run) -> None:
        self._played, self._league = run.standing.id, run.league or self._league
        self.app.open(ArcadeScreen(self.app, run))

    def _ask_to_end(self, run: Run) -> None:
        def end() -> None:
            run.give_up()
            if run.place():
                self._open(run)
            else:
                run.close("")
                self.rebuild()

        text = _("Its score still counts, and its pictures stay in the gallery.")
        confirm(self.app, _("End this run?"), text, _("End it"), end, _("Keep it"))
