"""The journey: a stage on the board, and the map of the chapters."""

from collections.abc import Iterable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.net import names
from netapp.net.board.scene import Highlight
from netapp.net.modes.chapters import Stage, Standing, chapters, stages, told
from netapp.net.modes.pickers import framed
from netapp.net.play.advice import Remark
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import RULES, NetState
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page, caption
from netapp.ui.screens.play import Play
from netapp.ui.widgets.buttons import Button, Pressable
from netapp.ui.widgets.controls import group
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row, grid
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.progress import Bar, Stars
from netapp.ui.widgets.text import Text, heading, paragraph
from netcore import Position

_ACROSS = 6


def stage_name(stage: Stage) -> str:
    return _("Level {number}").format(number=stage.number)


def slot_of(app: NetApp, stage: Stage) -> Slot[NetState]:
    slot = Slot(app.store, stage.slot, RULES)
    if slot.empty:
        stage.puzzle.deal(slot, names.JOURNEY)
    return slot


def stage_screen(app: NetApp, stage: Stage | None = None) -> NetScreen:
    """The one that is due, unless told. A solved one is begun afresh, for the stars it lacks."""
    stage = stage or Standing(app.records).due or stages()[0]
    slot = slot_of(app, stage)
    if not slot.in_play:
        slot.restart()
    occasion = Occasion(
        titles=lambda: (stage_name(stage), told(stage.chapter)[0]),
        onward=partial(_go_on, app, stage),
        remark=partial(_lesson, stage),
        result=partial(_result, app),
    )
    return NetScreen(app, slot, occasion)


def _lesson(stage: Stage, position: Position) -> Remark | None:
    if not stage.opens_chapter or position.solved:
        return None
    if stage.focus is None or position.locks.flat[stage.focus]:
        return Remark(*told(stage.chapter), Highlight(), None)
    tile = position.board.topology.place(stage.focus)
    return Remark(*told(stage.chapter), Highlight(focus=[tile]), tile)


def _result(app: NetApp, play: Play[NetState]) -> Widget:
    records = app.records.in_slots(play.slot.key)
    if not records or records[-1].game != play.game.id:
        return play.result()
    stars, restarted = records[-1].stars, records[-1].restarted
    third = _("A restart costs the third star") if restarted else _("Make par for a third star")
    standings = _("Use no hint for a second star"), third, _("All three stars")
    return play.result(standing=standings[stars - 1], badge=Stars(stars, 22))


def _go_on(app: NetApp, stage: Stage) -> None:
    if due := Standing(app.records).after(stage.number):
        app.replace(stage_screen(app, due))
    else:
        app.back()
        app.notice(_("The journey is done"), _("You have solved every level. Well played!"))


class JourneyMap(Page):
    """One chapter's stages, and the list of all the chapters."""

    two_columns = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._chosen: str | None = None  # without one, the chapter of the stage that is due

    def title(self) -> str:
        return _("Journey")

    def actions(self) -> Iterable[Widget]:
        return [Row(_tally(Standing(self.app.records), stages()), padding=(0, 0, 14, 0)).snug()]

    def content(self) -> Iterable[Widget]:
        standing = Standing(self.app.records)
        self.chapter = self._chosen or (standing.due or stages()[-1]).chapter
        shown = chapters()[self.chapter]
        cells = [self._cell(standing, stage) for stage in shown]
        lines = (self._line(standing, number, name) for number, name in enumerate(chapters(), 1))
        yield self.columns(
            [self._about(standing, shown), grid(cells, _ACROSS, 6)],
            [None if self.side_by_side else caption(_("Chapters")), group(*lines)],
        )

    def footer(self) -> Widget | None:
        if due := Standing(self.app.records).due:
            text = _("Play level {number}").format(number=due.number)
            return Button(text, partial(self._play, due, follow=True), "primary")
        return None

    def _about(self, standing: Standing, shown: list[Stage]) -> Widget:
        title, idea = told(self.chapter)
        number = _("Chapter {number}").format(number=list(chapters()).index(self.chapter) + 1)
        words = Column(
            Text(number, 13, theme.colours.soft),
            heading(title, 20),
            paragraph(idea, 14, soft=True),
            spacing=2,
        )
        board = framed(self.app, shown[0].puzzle.board, 170 if self.app.navigator.tablet else 96)
        done = Bar(sum(bool(standing.stars(stage)) for stage in shown) / len(shown))
        return Card(Row(board, words, spacing=16), done, padding=14)

    def _cell(self, standing: Standing, stage: Stage) -> Widget:
        due, colours = stage == standing.due, theme.colours
        number = Text(
            str(stage.number), 17, colours.server if due else None, bold=True, align="center"
        )
        face = Column(number, Stars(standing.stars(stage), 11), spacing=3)
        cell = Pressable(partial(self._play, stage), face, name=stage_name(stage), card=True)
        cell.at_least(80 if self.app.navigator.tablet else 58)
        cell.enabled = standing.is_open(stage)
        if due:
            backdrop(cell, colours.server, 18, stroke=2)
        return cell

    def _line(self, standing: Standing, number: int, chapter: str) -> Widget:
        colours, its_stages = theme.colours, chapters()[chapter]
        begun, shown = any(map(standing.is_open, its_stages)), chapter == self.chapter
        place = Text(str(number), 15, colours.soft)
        place.size_hint_x, place.width = None, dp(22)
        title = told(chapter)[0]
        colour = colours.server if shown else colours.ink if begun else colours.soft
        end = _tally(standing, its_stages) if begun else Icon("lock", 18, colours.soft)
        parts = place, Text(title, 16, colour, bold=shown), end
        return Pressable(partial(self._show, chapter), *parts, name=title, padding=(16, 0))

    def _show(self, chapter: str) -> None:
        self._chosen, self.scroller = chapter, None
        self.rebuild()

    def _play(self, stage: Stage, *, follow: bool = False) -> None:
        if follow or not Standing(self.app.records).stars(stage):
            self._chosen = None
        self.app.open(stage_screen(self.app, stage))


def _tally(standing: Standing, some: list[Stage]) -> Row:
    count = Text(f"{standing.stars(*some)} / {3 * len(some)}", 14, theme.colours.soft)
    return Row(Icon("star", 16, theme.colours.glow), count.snug(), spacing=6).snug()
