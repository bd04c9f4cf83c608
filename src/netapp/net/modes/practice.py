"""Practice: a short drill for each technique, on positions that are made on the spot."""

from collections.abc import Iterable
from functools import partial
from random import choice
from threading import Event
from typing import Any, NamedTuple

from kivy.metrics import dp
from kivy.uix.widget import Widget

import netcore
from netapp.i18n import _, ngettext
from netapp.net import names
from netapp.net.board.geometry import geometry_of
from netapp.net.board.painter import picture
from netapp.net.board.scene import Highlight, texels
from netapp.net.board.view import BoardView
from netapp.net.board.viewport import Viewport
from netapp.net.modes.pictures import boxed
from netapp.net.play import advice
from netapp.net.play.advice import Remark
from netapp.net.play.panels import RemarkCard
from netapp.net.rules import NetState
from netapp.store.documents import Document, checked
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.gestures import Flick, Gesture, Point, Tap
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Frame
from netapp.ui.screens.page import Page
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.buttons import Action, Button, Entry
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.progress import Bar
from netapp.ui.widgets.text import Text, paragraph

ROUND = 5  # positions


class Exercise(NamedTuple):
    """What a drill is about, and the boards that are searched for its positions."""

    technique: str
    sizes: tuple[str, ...]
    request: dict[str, Any]
    emblem: str = ""  # the ID of a tiny board that stands for it; without one, its depth does
    batch: int = 20  # boards that are made at a time; few where each takes a search

    @property
    def depth(self) -> int:
        return int(self.request.get("depth", 1))

    @property
    def subtitle(self) -> str:
        steps = ngettext("{n} step ahead", "{n} steps ahead", self.depth)
        return steps if self.technique == "what-if" else _("Practice")

    def find(self, cancel: Event | None = None) -> netcore.Drill:
        while True:
            size = choice(self.sizes)
            boards = netcore.generate(size, self.batch, threads=1, cancel=cancel, **self.request)
            if drill := next(netcore.drills(self.technique, boards, depth=self.depth), None):
                return drill


_ISLAND = {"level": "medium", "needs": "island"}
EXERCISES = {
    "edge": Exercise("edge", ("3x4", "4x5", "hexagonal-3x4"), {"level": "easy"}, "2x2:9c22"),
    "cable": Exercise("cable", ("4x5", "5x6"), {"level": "easy"}, "2x2:1c16"),
    "two-computers": Exercise("two-computers", ("5x6",), _ISLAND, "2x1:14"),
    "island": Exercise("island", ("5x7",), _ISLAND, "2x2:9420"),
    "loop": Exercise("loop", ("5x7",), {"level": "medium", "needs": "loop"}, "2x2:9c36"),
    "wrap": Exercise("wrap", ("4x5w",), {"level": "easy", "walls": 0.3}, "2x2w:5c12"),
    "what-if": Exercise("what-if", ("5x6",), {"depth": 1, "stalls": 1}, batch=1),
    "what-if-2": Exercise("what-if", ("6x7",), {"depth": 2, "stalls": 1}, batch=1),
    "what-if-3": Exercise("what-if", ("7x8",), {"depth": 3, "stalls": 1}, batch=1),
}

BESTS = Document(
    "net/practice",  # for each exercise, the most that were right at the first try in one round
    lambda bests: {name: checked(best, int) for name, best in bests.items()},
    merge=lambda ours, theirs: {n: max(ours.get(n, 0), theirs.get(n, 0)) for n in ours | theirs},
)


def _hue_of(name: str) -> int:
    return theme.nth_hue(list(EXERCISES).index(name))


def _score(right: int) -> str:
    return _("{part} of {whole}").format(part=right, whole=ROUND)


class Practice(Page):
    two_columns = True

    def title(self) -> str:
        return _("Practice")

    def content(self) -> Iterable[Widget]:
        note = _("In each position, one technique is the only way forward.")
        yield Row(paragraph(note, 15, soft=True), padding=(6, 0))
        bests = BESTS.read(self.app.store) or {}
        entries: list[Widget | None] = [self._entry(name, bests.get(name)) for name in EXERCISES]
        yield self.columns(entries[:5], entries[5:])

    def _entry(self, name: str, best: int | None) -> Widget:
        exercise = EXERCISES[name]
        title, about = names.technique_name(exercise.technique), ""
        if exercise.technique == "what-if":
            title = f"{title} {exercise.subtitle}"
        if exercise.depth == 1:
            about = names.technique_rule(exercise.technique)
        end: Widget = Icon("forward", 18, theme.colours.soft)
        if best == ROUND:
            end = Icon("star", 24, theme.colours.glow)
        elif best is not None:
            end = Text(_score(best), 14, theme.colours.soft).snug()
        colours = theme.palette(_hue_of(name))
        emblem: Widget = Text(str(exercise.depth), 26, colours.ink, bold=True, align="center")
        if exercise.emblem:
            board = netcore.Board.parse(exercise.emblem)
            emblem = picture(board, 48, colours.paper, hue=_hue_of(name))
        lead = boxed(emblem, 60)
        backdrop(lead, colours.paper, 14)
        return Entry(title, partial(self.app.visit, "drill", name), about, lead=lead, end=end)


class DrillScreen(Screen):
    """A round of positions. In each, the player turns the ringed tile and is told why."""

    def __init__(self, app: NetApp, name: str) -> None:
        super().__init__(app)
        self.name, self.exercise = name, EXERCISES[name]
        self.results: list[bool] = []  # for each position so far, whether the first try was right
        self._hue = _hue_of(name)
        self._search = Task()
        self._coming: netcore.Drill | None = None
        self._pose()

    def _pose(self) -> None:
        self.drill, self._coming = self._coming or self.exercise.find(), None
        self.position, self._missed = self.drill.position, False
        self._pages: list[Remark] = []  # of the verdict that is being read, from the one that shows
        self._answered = False

    def build(self) -> Widget:
        theme.wear(self._hue)
        viewport = Viewport(geometry_of(self.position.board), dp(1))
        state, settings = NetState(self.position), self.app.settings
        self.board = BoardView(self, state, viewport, settings, lambda: None, hue=self._hue)
        self.board.gestures.pans, self.board.gestures.flicks = False, ["left"]
        titles = names.technique_name(self.exercise.technique), self.exercise.subtitle
        self.frame = Frame(self.app, titles, self.board, [], (_score(len(self.results) + 1), ""))
        self._refresh()
        return self.frame

    def enter(self) -> None:
        self._search.start(self.exercise.find, partial(setattr, self, "_coming"))

    def leave(self) -> None:
        theme.wear(None)
        self._search.cancel()

    def gesture(self, gesture: Gesture) -> None:
        if isinstance(gesture, Tap | Flick):
            self._touch(gesture.at, 1 if isinstance(gesture, Tap) else -1)

    def click(self, button: str, at: Point) -> None:
        if button == "right":
            self._touch(at, -1)

    def key(self, key: Key) -> bool:
        if steps := {"space": 1, "e": 1, "q": -1}.get(key.name):
            self._turn(steps)
        elif key.name == "enter":
            self._main_button()[1]()
        return bool(steps) or key.name == "enter"

    def _touch(self, at: Point, steps: int) -> None:
        tile = self.board.viewport.tile_at(at)
        if tile == self.drill.hint.tile:
            self._turn(steps if self.app.settings.tap_clockwise else -steps)
        elif tile:
            self.board.shake(tile)

    def _turn(self, steps: int) -> None:
        if not self._answered:
            self.position, self._pages = self.position.turn(*self.drill.hint.tile, steps), []
            self._refresh(spin=steps)

    def _refresh(self, spin: int = 0) -> None:
        tile, state = self.drill.hint.tile, NetState(self.position)
        question = names.technique_rule(self.exercise.technique)
        remark = Remark(_("Turn the ringed tile to its place"), question, Highlight([tile]), tile)
        remark = self._pages[0] if self._pages else remark
        self.board.show(state, texels(state, remark.highlight), (tile, spin) if spin else None)
        main = Button(*self._main_button(), "primary")
        main.size_hint_x = 1.7
        give_up = None if self._answered else Button(_("Show me"), self._show_answer)
        card = RemarkCard(remark, among=self._pages)
        self.frame.show_panel(Column(card, Row(give_up, main, spacing=8), spacing=8))

    def _main_button(self) -> tuple[str, Action]:
        if not self._answered:
            return _("Check"), self._check
        if len(self._pages) > 1:
            return _("Go on"), self._turn_page
        return _("Next") if len(self.results) + 1 < ROUND else _("Finish"), self._next

    def _check(self) -> None:
        tile, cables = self.drill.hint.tile, NetState(self.position).cables(self.drill.hint.tile)
        if cables == self.drill.hint.goal:
            self._explain(_("Right"))
            return
        self._missed = True
        technique, sides = self.drill.objections[cables]
        if technique in ("island", "loop", "what-if"):  # these take the proof's own pictures
            self._explain(_("Not that way"), alarming=True)
            return
        why = Highlight(focus=[tile], barred={tile: sides})
        text = _objection(technique, has_cable=bool(sides & cables))
        self._pages = [Remark(_("Not that way"), text, why, tile, alarming=True)]
        self._refresh()

    def _show_answer(self) -> None:
        self._missed = True
        self._explain(_("The answer"))

    def _explain(self, verdict: str, *, alarming: bool = False) -> None:
        _where, *pages = advice.hint_pages(NetState(self.position), self.drill.hint)
        self._pages = [
            page._replace(title=f"{verdict} · {page.title}", alarming=alarming, footnote="")
            for page in pages
        ]
        self._answered = True
        self._refresh()

    def _turn_page(self) -> None:
        del self._pages[0]
        self._refresh()

    def _next(self) -> None:
        if len(self.results) + 1 == ROUND:
            self._finish(sum(self.results) + (not self._missed))
            return
        self.results.append(not self._missed)
        self._pose()
        self.rebuild()
        self.enter()

    def _finish(self, right: int) -> None:
        app, bests = self.app, BESTS.read(self.app.store) or {}
        BESTS.write(app.store, bests | {self.name: max(right, bests.get(self.name, 0))})
        harder = list(EXERCISES)[list(EXERCISES).index(self.name) + 1 :]
        following = harder[0] if harder and right >= ROUND - 1 else self.name
        go_on = app.closing_sheet(lambda: app.replace(DrillScreen(app, following)))
        buttons = Row(
            Button(_("Done"), app.closing_sheet(app.back)),
            Button(_("Again") if following == self.name else _("Next drill"), go_on, "primary"),
        )
        title = _("{score} right at the first try").format(score=_score(right))
        app.sheet(title, Column(Bar(right / ROUND), padding=(0, 4, 0, 8)), buttons)


def _objection(technique: str, *, has_cable: bool) -> str:
    """Why a position is plainly wrong, at the sides that are crossed out."""
    if technique == "edge":
        return _("At the cross, a cable would run into the edge or a wall. Try again.")
    if technique == "two-computers":
        return _("At the cross it would join another computer, and both would be cut off.")
    if has_cable:
        text = _("At the cross, its cable would meet nothing.")
    else:
        text = _("At the cross, a cable arrives that it does not meet.")
    across = _("That side’s neighbour is at the far end of the board.")
    return f"{text} {across if technique == 'wrap' else _('Try again.')}"
