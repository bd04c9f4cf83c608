"""The journey: the gallery of its pictures, a chapter's boards, and one of them in play."""

from collections.abc import Iterable
from functools import partial

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.net.board.scene import Highlight
from netapp.net.modes.chapters import (
    JourneyProgress,
    Stage,
    chapter_text,
    chapters,
    stages,
)
from netapp.net.modes.pictures import Deferred, prize, thumbnail
from netapp.net.play.advice import Remark
from netapp.net.play.screen import NetScreen, Occasion
from netapp.net.rules import RULES, NetState
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.screens.page import Page
from netapp.ui.screens.play import Play
from netapp.ui.widgets.buttons import Button, Pressable
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import CARD_RADIUS, Column, Row, grid
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.progress import Stars
from netapp.ui.widgets.text import Text, paragraph

_CARD_WIDTH = 170  # dp, about, of a chapter in the gallery


def hue_of(chapter: str) -> int:
    return theme.nth_hue(list(chapters()).index(chapter))


def chapter_colours(chapter: str, progress: JourneyProgress) -> theme.Palette:
    """A chapter whose picture is won keeps the deep colour of that win."""
    return (theme.night if progress.has_picture(chapter) else theme.palette)(hue_of(chapter))


def chapter_picture(chapter: str, progress: JourneyProgress, side: float) -> Widget:
    last = chapters()[chapter][-1].puzzle
    return prize(last, side, hue_of(chapter), won=progress.has_picture(chapter))


def star_count(count: object, colours: theme.Palette, size: float = 14) -> Row:
    figure = Text(str(count), size, colours.soft).snug()
    return Row(Icon("star", size + 2, colours.glow), figure, spacing=5).snug()


def stage_screen(app: NetApp, stage: Stage | None = None) -> NetScreen:
    """The stage that is due, unless one is given. A solved one is begun afresh, for more stars."""
    stage = stage or JourneyProgress(app.records).due or stages()[0]
    slot = app.saves.slot(stage.slot, RULES)
    if not slot.in_play:
        stage.puzzle.deal(slot, names.JOURNEY)
    occasion = Occasion(
        titles=lambda: (stage.name, ""),
        onward=partial(_go_on, app, stage),
        remark=partial(_idea, stage),
        result=partial(_result, stage),
        hue=hue_of(stage.chapter),
    )
    return NetScreen(app, slot, occasion)


def _idea(stage: Stage, position: netcore.Position) -> Remark | None:
    if stage.number > 1 or position.solved:
        return None
    return Remark(*chapter_text(stage.chapter), Highlight(), None)


def _result(stage: Stage, play: Play[NetState]) -> Widget:
    progress, records = JourneyProgress(play.app.records), play.app.records.in_slots(stage.slot)
    following, onward = progress.after(stage), ""
    if following and following.chapter != stage.chapter:
        onward = _("Next: {chapter}").format(chapter=chapter_text(following.chapter)[0])
    if not records or records[-1].game != play.game.id:
        return play.result(onward=onward)
    record, title, chapter = records[-1], "", chapters()[stage.chapter]
    if len(records) == 1 and progress.solved(*chapter) == len(chapter):
        title = _("Chapter complete")
    elif len(records) == 1 and stage.ends_chapter:
        title = _("The picture is yours")
    second = _("Use no hint for a second star")
    if not play.game.details.get("hinted"):
        second = _("With help, a board gives one star")
    third = _("A restart costs a star") if record.restarted else _("Make par for a third star")
    standing = (second, third, _("All three stars"))[record.stars - 1]
    return play.result(title=title, standing=standing, stars=record.stars, onward=onward)


def _go_on(app: NetApp, stage: Stage) -> None:
    following = JourneyProgress(app.records).after(stage)
    if following and following != stage:
        app.replace(stage_screen(app, following))
        return
    app.back()
    if following is None:
        app.notice(_("The journey is done"), _("You have solved every board. Well played!"))


def _play_button(app: NetApp, stage: Stage | None) -> Widget | None:
    if stage is None:
        return None
    text = _("Play {board}").format(board=stage.name)
    return Button(text, lambda: app.open(stage_screen(app, stage)), "primary")


class Gallery(Page):
    """Every chapter, as the picture that it has given or the outline of the one that it will."""

    widest = 1100

    def title(self) -> str:
        return _("Journey")

    def actions(self) -> Iterable[Widget]:
        stars = star_count(JourneyProgress(self.app.records).total_stars, theme.colours, 16)
        return [Row(stars, padding=(0, 0, 14, 0)).snug()]

    def content(self) -> Iterable[Widget]:
        progress = JourneyProgress(self.app.records)
        if stars := progress.earlier_stars:
            note = ngettext(
                "Your {n} star from the earlier journey counts here, and has opened boards.",
                "Your {n} stars from the earlier journey count here, and have opened boards.",
                stars,
            )
            yield paragraph(note, 14, soft=True, align="center")
        room = min(self.app.navigator.width / dp(1), self.widest) - 20
        across = max(int(room // _CARD_WIDTH), 2)
        side = room // across - 48
        yield grid([self._card(progress, chapter, side) for chapter in chapters()], across, 12)

    def footer(self) -> Widget | None:
        return _play_button(self.app, JourneyProgress(self.app.records).due)

    def _centre(self, card: Widget, _seconds: float) -> None:
        if scroller := self.scroller:
            scroller.scroll_by(scroller.center_y - card.center_y - scroller.offset)

    def _card(self, progress: JourneyProgress, chapter: str, side: float) -> Widget:
        colours, its_stages = chapter_colours(chapter, progress), chapters()[chapter]
        title, due, stars = chapter_text(chapter)[0], progress.due, progress.stars(*its_stages)
        status: Widget = Text(names.level_name(its_stages[-1].puzzle.level), 14, colours.soft)
        if stars:
            tally = _("{part} of {whole}").format(part=stars, whole=3 * len(its_stages))
            status = Row(star_count(tally, colours))
        in_view = abs(its_stages[0].place - (due.place if due else 0)) < 4 * len(its_stages)
        still = Deferred(partial(chapter_picture, chapter, progress, side), side, first=in_view)
        words = Column(Text(title, 16, colours.ink, bold=True), status, spacing=2)
        card = Pressable(
            lambda: self.app.open(ChapterScreen(self.app, chapter)),
            Column(still, words, spacing=12),
            name=title,
            padding=(14, 18, 14, 14),
            radius=CARD_RADIUS,
            fill=colours.paper,
        )
        if due and due.chapter == chapter:
            backdrop(card, theme.colours.server, CARD_RADIUS, stroke=2)
            if self.scroller is None:  # it opens at this card, and later keeps the player's place
                card.bind(pos=Clock.create_trigger(partial(self._centre, card)))
        return card


class ChapterScreen(Page):
    two_columns = True

    def __init__(self, app: NetApp, chapter: str) -> None:
        super().__init__(app)
        self.chapter, self._stages = chapter, chapters()[chapter]

    def title(self) -> str:
        return chapter_text(self.chapter)[0]

    def content(self) -> Iterable[Widget]:
        progress, navigator = JourneyProgress(self.app.records), self.app.navigator
        colours = chapter_colours(self.chapter, progress)
        idea = Text(chapter_text(self.chapter)[1], 16, colours.ink, align="center", wrap=True)
        side = 340 if navigator.tablet else 260 if navigator.tall else 140
        poster = Column(chapter_picture(self.chapter, progress, side), idea, spacing=16, padding=20)
        backdrop(poster, colours.paper, CARD_RADIUS)
        due = self._due(progress)
        cells = [self._cell(progress, stage, due=stage == due) for stage in self._stages]
        note = None
        if not progress.has_picture(self.chapter):
            text = _("Know this already? The last board wins the picture and opens the rest.")
            note = paragraph(text, 14, soft=True, align="center")
        yield self.columns([poster], [grid(cells, 4), note])

    def footer(self) -> Widget | None:
        play = _play_button(self.app, self._due(JourneyProgress(self.app.records)))
        if self.chapter not in netcore.TECHNIQUES:
            return play
        practise = Button(_("Practice"), partial(self.app.visit, "drill", self.chapter))
        practise.size_hint_x = 0.55
        return Row(practise, play, spacing=8)

    def _due(self, progress: JourneyProgress) -> Stage | None:
        if progress.due in self._stages:
            return progress.due
        return next((stage for stage in self._stages if not progress.solved(stage)), None)

    def _cell(self, progress: JourneyProgress, stage: Stage, *, due: bool) -> Widget:
        """Where there is height for it, a cell shows its board: solved, once it has been."""
        colours, is_open, navigator = theme.colours, progress.is_open(stage), self.app.navigator
        still = None
        if navigator.tall:
            side = 88 if navigator.tablet else 68
            shown = stage.puzzle.solved if progress.solved(stage) else stage.puzzle.board
            still = Deferred(partial(thumbnail, shown, side), side)
        number = Text(str(stage.number), 16 if still else 20, bold=True, align="center")
        under = Stars(progress.stars(stage), 15) if is_open else Icon("lock", 15, colours.ink)
        cell = Pressable(
            lambda: self.app.open(stage_screen(self.app, stage)),
            Column(still, number, under, spacing=3),
            name=stage.name,
            padding=(0, 10),
            card=True,
        )
        cell.enabled = is_open
        if due:
            backdrop(cell, colours.server, CARD_RADIUS, stroke=2)
        return cell
