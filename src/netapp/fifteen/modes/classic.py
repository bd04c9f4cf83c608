"""Classic play: any size, no limit, and the shortest solution to measure up to."""

from collections.abc import Iterable
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp.fifteen.board.view import WAVE_SECONDS, Board
from netapp.fifteen.play.advice import MOST_CELLS, Ways
from netapp.fifteen.play.guide import Guide
from netapp.fifteen.play.replay import ReplayScreen
from netapp.fifteen.play.sheets import ask_size, show_preferences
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
from netapp.fifteen.tunes import EFFECTS, sound_of
from netapp.fifteen.words import _
from netapp.store.clock import as_fine_time
from netapp.store.game import TimedGame
from netapp.store.records import fingerprint
from netapp.store.slot import Slot
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Frame, MenuItem
from netapp.ui.screens.page import Page
from netapp.ui.screens.play import Play
from netapp.ui.screens.scoreboard import scoreboard, tabs
from netapp.ui.sound.player import Player
from netapp.ui.widgets.buttons import Action, Button, Tool
from netapp.ui.widgets.text import paragraph
from netcore import fifteen
from netcore.fifteen import Position, SavedGame, Solution

LESSON = "7 12 1 10/14 3 9 5/2 15 0 4/11 6 8 13"  # no tile is home, so every stage is needed


def dealt_screen(app: NetApp) -> "ClassicScreen":
    size, slot = chosen_slot(app.store, app.settings.fifteen_size)

    def deal() -> None:
        slot.deal(fifteen.deal(size).id, SLOTS + size)

    if not slot.in_play:
        deal()
    return ClassicScreen(app, slot, deal)


def brought_screen(app: NetApp, game: SavedGame) -> "ClassicScreen":
    """For a solvable position from elsewhere, as it was left unless it comes with new moves."""
    start = game.start
    slot = Slot(app.store, f"{SLOTS}board/{fingerprint(start.id)}", RULES)
    origin = fingerprint(f"{game.played} {game.slides}") if game.slides else None
    if not slot.in_play or (origin and origin != slot.game.details.get("origin")):
        moves = map(str, game.slides)
        slot.deal(start.id, BROUGHT, moves, game.played, origin=origin)
    return ClassicScreen(app, slot, None)


def lesson_screen(app: NetApp) -> "ClassicScreen":
    """One board, from where it was left, with the coach. It goes into no table of records."""
    slot = Slot(app.store, SLOTS + "lesson", RULES)
    if not slot.in_play:
        slot.deal(Position.parse(LESSON).id, "")
    return ClassicScreen(app, slot, None, lesson=True)


class ClassicScreen(Screen):
    def __init__(
        self, app: NetApp, slot: Slot[Position], deal: Action | None, *, lesson: bool = False
    ) -> None:
        super().__init__(app)
        self.slot, self._lesson = slot, lesson
        self.play = Play(app, self, slot, (lambda play: play.act(deal)) if deal else None)
        self.play.spelled = as_fine_time
        self.ways = Ways(phone=app.device.is_phone)
        self.guide = Guide(self.ways, self.refresh, self.push)
        self.player = Player(app.device.data_dir() / "sounds", EFFECTS)
        self._searched: object = None  # the game that the search is for

    @property
    def game(self) -> TimedGame[Position]:
        return self.slot.game

    def titles(self) -> tuple[str, str]:
        if self._lesson:
            return _("Ahrens' method"), _("a lesson")
        size = spaced(size_of(self.game.state))
        return _("Fifteen {size}").format(size=size), _("classic")

    def build(self) -> Widget:
        self.guide.forget_card()
        tip = self._averages() or _("Press a tile in line with the gap")
        self._tip = paragraph(tip, 14, soft=True, align="center")
        app, play = self.app, self.play
        self.board = Board(self.game.state, self.push, settings=app.settings)
        hint, coach = Tool("hint", _("Hint"), self.hint), Tool("coach", _("Coach"), self.coach)
        tools, figures = play.make_tools(hint, coach), self.figures()
        self.frame = Frame(app, self.titles(), self.board, tools, figures, self.menu, play.pause)
        self.refresh()
        return self.frame

    def figures(self) -> dict[str, str]:
        game, figures = self.game, self.play.time_figure()
        if game.solved:  # while it runs, hundredths would keep the screen busy for nothing
            figures = dict.fromkeys(figures, as_fine_time(game.clock.seconds))
        figures[_("moves")] = str(game.history.count)
        if len(game.state.tiles) > MOST_CELLS:
            return figures | {_("moves a second"): self._pace()}
        unknown = "…" if self.ways.is_awaited_by(self._par_found) else "–"
        return figures | {_("shortest"): str(game.par or unknown)}

    def show_figures(self) -> None:
        self.frame.show_figures(self.figures())

    def summary(self) -> str:
        """The figures above have the moves and the shortest."""
        return _("{pace} moves a second").format(pace=self._pace())

    def menu(self) -> list[MenuItem]:
        app = self.app
        return [
            ("size", _("Board size"), partial(ask_size, app, self.game.state, self._resize)),
            ("settings", _("Settings"), partial(show_preferences, self)),
            ("check", _("Check a position"), partial(app.visit, "fifteen/check")),
            ("share", _("Share this position"), self._share),
            ("records", _("Records"), partial(app.visit, "fifteen/records")),
            ("help", _("How to play"), partial(app.visit, "fifteen/help")),
        ]

    def refresh(self) -> None:
        self.show_figures()
        self.play.refresh_tools()
        self.frame.show_panel(self._result() if self.play.over else None)
        self.board.show(self.game.state, self.guide.marks())
        self.frame.show_note(self.guide.card() or (self._tip if self.slot.in_play else None))

    def push(self, cell: int) -> None:
        before = self.game.state
        if before.moves_to(cell):
            self.play.move(str(cell))
        if self.game.state != before and self.app.settings.effects:
            self.player.effect(sound_of(before, self.game.state))

    def hint(self) -> None:
        """A second tap plays the next move."""
        if self.guide.hinting:
            self.guide.play_next()
        elif self.play.running and self.slot.in_play:
            self.slot.mark_helped()
            self.guide.hint(self.game.state)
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
        if self._lesson:
            self.coach()

    def leave(self) -> None:
        self.ways.forget(self._par_found)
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

    def _pace(self) -> str:
        seconds = self.game.clock.seconds
        telling = seconds >= (0.01 if self.game.solved else 1)
        return f"{self.game.history.count / seconds:.2f}" if telling else "–"

    def _averages(self) -> str:
        table = self.app.records.table(self.game.category)
        names = {5: _("Average of 5: {time}"), 12: _("of 12: {time}")}
        means = {last: table.average(last, trimmed=True) for last in names}
        said = (names[last].format(time=as_fine_time(mean)) for last, mean in means.items() if mean)
        return " · ".join(said)

    def _result(self) -> Widget:
        def replay() -> None:
            self.app.open(ReplayScreen(self.app, self.game, self.ways))

        standing = _("Now try one without the coach") if self._lesson else None
        return self.play.result(
            Button(_("Replay"), replay), standing=standing, more=self._averages()
        )

    def _find_shortest(self) -> None:
        game = self.game
        if game is not self._searched:
            self._searched = game
            self.ways.forget(self._par_found)
            if game.par is None and len(game.state.tiles) <= MOST_CELLS:
                self.ways.find(game.history.start, self._par_found)
                self.show_figures()

    def _par_found(self, way: Solution) -> None:
        if way.shortest:
            self.game.details["par"] = len(way.moves)
            self.slot.save()
        self.refresh()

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
        yield from scoreboard(
            self.app.records.table(self.category), _("moves / shortest"), self, fine=True
        )

    def _categories(self) -> dict[str, str]:
        played = {name for name in self.app.records.categories() if name.startswith(SLOTS)}
        usual = {SLOTS + size for size in (*USUAL_SIZES, self._last_size)}
        ordered = sorted(played | usual, key=lambda name: (len(name), name))
        names = {name: spaced(name.removeprefix(SLOTS)) for name in ordered}
        return names | ({BROUGHT: _("Your own")} if BROUGHT in played else {})

    def _choose(self, category: str) -> None:
        self.category = category
        self.rebuild()
