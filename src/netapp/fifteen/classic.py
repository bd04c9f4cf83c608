"""Classic play: any size, no limit, and the shortest solution to measure up to."""

from collections.abc import Iterable
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp.app import NetApp, Screen
from netapp.fifteen.advice import best_way
from netapp.fifteen.board import WAVE_SECONDS, Board
from netapp.fifteen.guide import Guide
from netapp.fifteen.icons import COACH
from netapp.fifteen.rules import (
    BROUGHT,
    RULES,
    SLOTS,
    USUAL_SIZES,
    cell_pushed,
    chosen_slot,
    size_of,
    spaced,
)
from netapp.fifteen.sizes import ask_size
from netapp.fifteen.words import _, count_moves
from netapp.keys import Key
from netapp.navigator import Sight
from netapp.play.game import TimedGame
from netapp.play.records import fingerprint
from netapp.play.slot import Slot
from netapp.screens.frame import Frame, MenuItem
from netapp.screens.page import Page
from netapp.screens.play import Play
from netapp.screens.scoreboard import scoreboard, tabs
from netapp.screens.tasks import Task
from netapp.widgets.buttons import Action, Tool
from netapp.widgets.text import paragraph
from netcore import fifteen
from netcore.fifteen import Game, Position, Solution


def dealt_screen(app: NetApp) -> "ClassicScreen":
    size, slot = chosen_slot(app.store, app.settings.fifteen_size)

    def deal() -> None:
        slot.deal(fifteen.deal(size).id, SLOTS + size)

    if not slot.in_play:
        deal()
    return ClassicScreen(app, slot, deal)


def brought_screen(app: NetApp, game: Game) -> "ClassicScreen":
    """For a solvable position from elsewhere, as it was left unless it comes with new moves."""
    start = game.start
    slot = Slot(app.store, f"{SLOTS}board/{fingerprint(start.id)}", RULES)
    origin = fingerprint(f"{game.played} {game.slides}") if game.slides else None
    if not slot.in_play or (origin and origin != slot.game.details.get("origin")):
        moves = map(str, game.slides)
        slot.deal(start.id, BROUGHT, moves, game.played, origin=origin)
    return ClassicScreen(app, slot, None)


class ClassicScreen(Screen):
    def __init__(self, app: NetApp, slot: Slot[Position], deal: Action | None) -> None:
        super().__init__(app)
        self.slot = slot
        self.play = Play(app, self, slot, (lambda play: play.act(deal)) if deal else None)
        self.guide = Guide(self.refresh, self.push)
        self._search = Task()
        self._searched: object = None  # the game that the search is for

    @property
    def game(self) -> TimedGame[Position]:
        return self.slot.game

    def titles(self) -> tuple[str, str]:
        size = spaced(size_of(self.game.state))
        return _("Fifteen {size}").format(size=size), _("classic")

    def build(self) -> Widget:
        self.guide.forget_card()
        self._tip = paragraph(
            _("Tap or swipe a tile in line with the gap"), 14, soft=True, align="center"
        )
        app, play = self.app, self.play
        self.board = Board(self.game.state, self.push, animated=not app.settings.reduced_motion)
        hint, coach = Tool("hint", _("Hint"), self.hint), Tool(COACH, _("Coach"), self.coach)
        tools, figures = play.make_tools(hint, coach), self.figures()
        self.frame = Frame(app, self.titles(), self.board, tools, figures, self.menu, play.pause)
        self.refresh()
        return self.frame

    def figures(self) -> dict[str, str]:
        unknown = "…" if self._search.busy else "–"
        return self.play.time_figure() | {
            _("moves"): str(self.game.history.count),
            _("shortest"): str(self.game.par or unknown),
        }

    def show_figures(self) -> None:
        self.frame.show_figures(self.figures())

    def summary(self) -> str:
        moves = count_moves(self.game.history.count)
        if self.game.par:
            return _("{moves}, shortest {par}").format(moves=moves, par=self.game.par)
        return moves

    def menu(self) -> list[MenuItem]:
        app = self.app
        return [
            ("size", _("Board size"), partial(ask_size, app, self.game.state, self._resize)),
            ("check", _("Check a position"), partial(app.visit, "fifteen/check")),
            ("share", _("Share this position"), self._share),
            ("records", _("Records"), partial(app.visit, "fifteen/records")),
            ("help", _("How to play"), partial(app.visit, "fifteen/help")),
        ]

    def refresh(self) -> None:
        self.show_figures()
        self.play.refresh_tools()
        self.frame.show_panel(self.play.result() if self.play.over else None)
        self.board.show(self.game.state, self.guide.marks())
        self.frame.show_note(self.guide.card() or (self._tip if self.slot.in_play else None))

    def push(self, cell: int) -> None:
        if self.game.state.moves_to(cell):
            self.play.move(str(cell))

    def hint(self) -> None:
        """A second tap plays the next move."""
        if self.guide.hinting:
            self.guide.play_next()
        elif self.play.running and self.slot.in_play:
            self.slot.mark_helped()
            self.guide.hint(self.game.state, phone=self.app.device.is_phone)
            self.refresh()

    def coach(self) -> None:
        if self.play.running and self.slot.in_play:
            self.slot.mark_helped()
            self.guide.toggle_coach(self.game.state)
            self.refresh()

    def changed(self) -> None:
        if self.guide.coaching:
            self.slot.mark_helped()  # the coach may have come along to a new board
        self.guide.follow(self.game.state)
        self._find_shortest()

    def celebrate(self) -> None:
        if self.app.settings.reduced_motion:
            self.play.celebrated()
        else:
            self.board.wave()
            Clock.schedule_once(self._waved, WAVE_SECONDS)

    def seen(self, sight: Sight) -> None:
        self.play.pause.follow(sight)

    def enter(self) -> None:
        self._find_shortest()

    def leave(self) -> None:
        self._search.cancel()
        self._searched = None
        self.guide.stop()
        Clock.unschedule(self._waved)

    def key(self, key: Key) -> bool:
        if self.play.key(key):
            return True
        if not (self.play.running and self.slot.in_play):
            return False
        if key.step and (cell := cell_pushed(self.game.state, key.step)) is not None:
            self.push(cell)
        elif key == Key("h"):
            self.hint()
        elif key == Key("c"):
            self.coach()
        elif key == Key("space"):
            self.guide.play_next()
        return bool(key.step) or key in (Key("h"), Key("c"), Key("space"))

    def _waved(self, _seconds: float) -> None:
        self.play.celebrated()

    def _find_shortest(self) -> None:
        game = self.game
        if game is self._searched:
            return
        self._searched = game
        self._search.cancel()

        def found(way: Solution) -> None:
            if way.shortest:
                game.details["par"] = len(way.moves)
                self.slot.save()
            self.refresh()

        if game.par is None:
            work = partial(best_way, game.history.start, phone=self.app.device.is_phone)
            self._search.start(work, found)
            self.show_figures()

    def _resize(self, size: str) -> None:
        self.app.change(fifteen_size=size)
        self.slot.rest()  # the new screen may read this very slot
        self.app.replace(dealt_screen(self.app))

    def _share(self) -> None:
        if not self.app.device.share(self.game.state.id, _("Fifteen")):
            self.app.toast(_("Copied"))


class FifteenRecords(Page):
    """A table for each size that has been solved."""

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._last_size = chosen_slot(app.store, app.settings.fifteen_size)[0]
        self.category = SLOTS + self._last_size

    def title(self) -> str:
        return _("Fifteen: records")

    def content(self) -> Iterable[Widget]:
        yield tabs(self._categories(), self.category, self._choose)
        yield from scoreboard(self.app.records.table(self.category), _("moves / shortest"), self)

    def _categories(self) -> dict[str, str]:
        played = {name for name in self.app.records.categories() if name.startswith(SLOTS)}
        usual = {SLOTS + size for size in (*USUAL_SIZES, self._last_size)}
        ordered = sorted(played | usual, key=lambda name: (len(name), name))
        names = {name: spaced(name.removeprefix(SLOTS)) for name in ordered}
        return names | ({BROUGHT: _("Your own")} if BROUGHT in played else {})

    def _choose(self, category: str) -> None:
        self.category = category
        self.rebuild()
