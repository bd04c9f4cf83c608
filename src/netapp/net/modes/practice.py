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
from netapp.net.rules import NetState, Tile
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


_ready: dict[str, netcore.Drill] = {}  # by exercise, the position that it will pose next


def _prepare(search: Task, name: str) -> None:
    if name not in _ready:
        search.start(EXERCISES[name].find, partial(_ready.__setitem__, name))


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

    def enter(self) -> None:
        _prepare(Task(), "what-if-3")  # the only search that is long enough to notice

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
    """A round of positions. In each, the player turns the ringed tile and is told why.

    The other open tiles turn too, for trying things out, but only the ringed one is judged.
    """

    def __init__(self, app: NetApp, name: str) -> None:
        super().__init__(app)
        self.name, self.exercise = name, EXERCISES[name]
        self.results: list[bool] = []  # for each position so far, whether the first try was right
        self._hue = _hue_of(name)
        self._search = Task()
        self._pose()

    def _pose(self) -> None:
        self.drill = _ready.pop(self.name) if self.name in _ready else self.exercise.find()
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
        _prepare(self._search, self.name)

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
            self._turn(self.drill.hint.tile, steps)
        elif key.name == "enter":
            self._main_button()[1]()
        return bool(steps) or key.name == "enter"

    def _touch(self, at: Point, steps: int) -> None:
        tile = self.board.viewport.tile_at(at)
        if tile and NetState(self.position).locked(tile):
            self.board.shake(tile)
        elif tile:
            self._turn(tile, steps if self.app.settings.tap_clockwise else -steps)

    def _turn(self, tile: Tile, steps: int) -> None:
        if not self._answered:
            self.position, self._pages = self.position.turn(*tile, steps), []
            self._refresh(spin=(tile, steps))

    def _question(self) -> Remark:
        """Its footnote explains the signs, which the player may not have met yet."""
        tile, position = self.drill.hint.tile, self.drill.position
        signs = {
            _("Hatched tiles are settled."): position.locks.any(),
            _("A green dot is a sure cable."): position.marked_cables.any(),
            _("A green cross is a sure gap."): position.marked_gaps.any(),
            _("A bar between tiles is a wall."): position.board.walls.any(),
            names.idea("hexagonal")[1]: position.board.tiling == "hexagonal",
        }
        footnote = " ".join(text for text, shows in signs.items() if shows)
        rule = names.technique_rule(self.exercise.technique)
        title = _("Turn the ringed tile to its place")
        return Remark(title, rule, Highlight([tile]), tile, footnote=footnote)

    def _refresh(self, spin: tuple[Tile, int] | None = None) -> None:
        state, pages = NetState(self.position), [*self._pages, self._question()]
        self.board.show(state, texels(state, pages[0].highlight), spin)
        main = Button(*self._main_button(), "primary")
        main.size_hint_x = 1.7
        give_up = None if self._answered else Button(_("Show me"), self._show_answer)
        card = RemarkCard(pages[0], among=pages)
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
            self._explain(_("Correct"))
            return
        self._missed = True
        technique, sides = self.drill.objections[cables]
        if technique in ("island", "loop", "what-if"):  # these take the proof's own pictures
            self._explain(_("Not that way"), alarming=True)
            return
        side = sides & -sides  # one fault is enough
        why = Highlight(focus=[tile], barred={tile: side})
        text = _objection(technique, has_cable=bool(side & cables))
        self._pages = [Remark(_("Not that way"), text, why, tile, alarming=True)]
        self._refresh()

    def _show_answer(self) -> None:
        self._missed = True
        self._explain(_("The answer"))

    def _explain(self, verdict: str, *, alarming: bool = False) -> None:
        _where, *pages = advice.hint_pages(NetState(self.position), self.drill.hint)
        # The prover takes a cable across the border for any other, so the drill adds its point.
        point = names.technique_rule("wrap") if self.exercise.technique == "wrap" else ""
        first, *rest = (page._replace(footnote=point) for page in pages)
        title = f"{verdict} · {first.title}" if rest else verdict
        self._pages = [first._replace(title=title, alarming=alarming), *rest]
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
        _prepare(Task(), following)
        go_on = app.closing_sheet(lambda: app.replace(DrillScreen(app, following)))
        buttons = Row(
            Button(_("Done"), app.closing_sheet(app.back)),
            Button(_("Again") if following == self.name else _("Next drill"), go_on, "primary"),
        )
        title = _("{score} right at the first try").format(score=_score(right))
        app.sheet(title, Column(Bar(right / ROUND), padding=(0, 4, 0, 8)), buttons)


def _objection(technique: str, *, has_cable: bool) -> str:
    """Why a position is plainly wrong, at the side that is crossed out."""
    if technique == "edge":
        text = _("At the red cross, its cable would run into the edge or a wall.")
    elif technique == "two-computers":
        text = _("At the red cross it would join another computer, and both would be cut off.")
    elif has_cable:
        text = _("At the red cross, its cable would meet nothing.")
    else:
        text = _("At the red cross, a cable arrives that it does not meet.")
    across = _("That side’s neighbour is at the far end of the board.")
    return text + " " + (across if technique == "wrap" else _("Try again."))
