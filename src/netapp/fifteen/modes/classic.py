"""Classic play: any size, no limit, and the shortest solution to measure up to."""

from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp.fifteen.board.view import WAVE_SECONDS, Board
from netapp.fifteen.play.advice import MOST_CELLS, Ways
from netapp.fifteen.play.guide import Guide
from netapp.fifteen.play.recording import steps_of
from netapp.fifteen.play.replay import ReplayScreen
from netapp.fifteen.play.screen import BoardScreen
from netapp.fifteen.play.sheets import ask_size
from netapp.fifteen.rules import BROUGHT, RULES, SLOTS, chosen_slot
from netapp.fifteen.tunes import sound_of
from netapp.fifteen.words import _, count_moves, fine_time, spaced
from netapp.i18n import decimal
from netapp.store.game import TimedGame
from netapp.store.records import fingerprint
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Figures, Frame, MenuItem
from netapp.ui.screens.play import Play
from netapp.ui.screens.scoreboard import AVERAGES, spelled_time
from netapp.ui.widgets.buttons import Action, Button, Tool
from netapp.ui.widgets.text import paragraph
from netcore import fifteen
from netcore.fifteen import Position, SavedGame, Solution, System

LESSON = "7 12 1 10/14 3 9 5/2 15 0 4/11 6 8 13"  # no tile is home, so every stage is needed


def dealt_screen(app: NetApp) -> "ClassicScreen":
    size, slot = chosen_slot(app.saves, app.settings.fifteen_size)
    return ClassicScreen(app, slot, lambda: slot.deal(fifteen.deal(size).id, SLOTS + size))


def brought_screen(app: NetApp, game: SavedGame) -> "ClassicScreen":
    """For a solvable position from elsewhere, as it was left unless it comes with new moves."""
    start = game.start
    slot = app.saves.slot(f"{SLOTS}board/{fingerprint(start.id)}", RULES)
    origin = fingerprint(f"{game.played} {game.slides}") if game.slides else None
    if not slot.in_play or (origin and origin != slot.game.details.get("origin")):
        moves = map(str, game.slides)
        slot.deal(start.id, BROUGHT + start.size, moves, game.played, origin=origin)
    return ClassicScreen(app, slot, None)


def lesson_screen(app: NetApp, system: System | None = None) -> "ClassicScreen":
    """A board with the coach, who teaches that system or Ahrens'. It is in no table of records."""
    if system:
        slot = app.saves.slot(f"{SLOTS}lesson/{system.size}", RULES)
        return ClassicScreen(app, slot, lambda: slot.deal(fifteen.deal(system.size).id, ""), system)
    slot = app.saves.slot(SLOTS + "lesson", RULES)
    if not slot.in_play:
        slot.deal(Position.parse(LESSON).id, "")
    return ClassicScreen(app, slot, None, System.ahrens())


class ClassicScreen(BoardScreen):
    """`deal` puts a new board into the slot. With a `system`, the screen is a lesson in it."""

    def __init__(
        self, app: NetApp, slot: Slot[Position], deal: Action | None, system: System | None = None
    ) -> None:
        super().__init__(app)
        if deal and not slot.in_play:
            deal()
        self.slot, self._system = slot, system
        self.hue = theme.nth_hue(6 if system else 1)
        self.play = Play(app, self, slot, (lambda play: play.act(deal)) if deal else None)
        self.play.spelled = fine_time
        self.ways = Ways(phone=app.device.is_phone)
        self.guide = Guide(self.ways, self.refresh, self.push, system)
        self._searched: object = None  # the game that the search is for

    @property
    def game(self) -> TimedGame[Position]:
        return self.slot.game

    @property
    def won(self) -> bool:
        return self.play.over

    def titles(self) -> tuple[str, str]:
        if system := self._system:
            is_ahrens = system == System.ahrens(system.size)
            return _("Ahrens' method") if is_ahrens else _("Your system"), _("a lesson")
        return _("Fifteen {size}").format(size=spaced(self.game.state.size)), _("classic")

    def build(self) -> Widget:
        self.play.celebrating = False  # the board that was doing so is gone
        return super().build()

    def make_frame(self) -> Frame:
        self.guide.forget_card()
        tip = self._averages() or _("Press a tile in line with the gap")
        self._tip = paragraph(tip, 14, soft=True, align="center")
        app, play, glow = self.app, self.play, self.hue if self.night else None
        self.board = Board(self.game.state, self.push, settings=app.settings, glow=glow)
        self._hint = Tool("hint", _("Hint"), self.hint)
        self._coach = Tool("coach", _("Coach"), self.coach)
        tools = play.make_tools(self._hint, self._coach)
        figures = None if self.night else self.figures()
        return Frame(app, self.titles(), self.board, tools, figures, self.menu, play.pause)

    def figures(self) -> Figures:
        game, line = self.game, count_moves(self.game.history.count)
        if game.par or self.ways.is_awaited_by(self._par_found):
            line += " · " + _("shortest {moves}").format(moves=game.par or "…")
        return self.play.clock_text(), line

    def show_figures(self) -> None:
        self.frame.show_figures(self.figures())

    def summary(self) -> str:
        game, said = self.game, count_moves(self.game.history.count)
        if game.par:
            said = _("{moves}, shortest {par}").format(moves=said, par=game.par)
        if game.clock.seconds >= 0.01:
            pace = decimal(f"{game.history.count / game.clock.seconds:.2f}")
            said += "\n" + _("{pace} moves a second").format(pace=pace)
        return said

    def menu(self) -> list[MenuItem]:
        app = self.app
        resize = partial(ask_size, app, self.game.state, self._resize)
        sizes: list[MenuItem] = [] if self._system else [("size", _("Board size"), resize)]
        return [
            *self.play.menu(),
            *sizes,
            ("check", _("Check a position"), partial(app.visit, "fifteen/check", None, self.slot)),
            ("share", _("Share this position"), self._share),
            ("records", _("Records"), partial(app.visit, "fifteen/records", self.game.category)),
            *super().menu(),
        ]

    def refresh(self) -> None:
        if self.won != self.night:
            self.rebuild()
            return
        self.show_figures()
        self.play.refresh_tools()
        self._hint.show_on(self.guide.hinting)
        self._coach.show_on(self.guide.coaching)
        self.frame.show_panel(self._result() if self.night else None)
        self.board.show(self.game.state, self.guide.marks())
        self.frame.show_note(self.guide.card() or self._tip)

    def reloaded(self) -> None:
        self.play.follow_pause()
        self.changed()
        self.rebuild()

    def push(self, cell: int) -> None:
        before = self.game.state
        if before.moves_to(cell):
            self.play.move(str(cell))
        if self.game.state != before:
            self.sound(sound_of(before, self.game.state))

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
        if self._system and self.game is not self._searched:
            self.guide.coaching = True  # each board of a lesson begins with the coach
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
        super().enter()
        self._find_shortest()
        if self._system:
            self.coach()

    def leave(self) -> None:
        super().leave()
        self.ways.forget(self._par_found)
        self._searched = None
        self.guide.stop()
        Clock.unschedule(self._waved)

    def key(self, key: Key) -> bool:
        if self.play.key(key):
            return True
        if key == Key("space"):
            self._waved(0)  # fast hands need not wait for the wave
            self.play.new()
            return True
        if not (self.play.running and self.slot.in_play):
            return False
        actions = {Key("h"): self.hint, Key("c"): self.coach, Key("enter"): self.guide.play_next}
        if key in actions:
            actions[key]()
        return key in actions or self.steer(self.game.state, key)

    def _waved(self, _seconds: float) -> None:
        Clock.unschedule(self._waved)
        self.play.celebrated()

    def _averages(self) -> str:
        table, said = self.app.records.table(self.game.category), list[str]()
        for last in AVERAGES if self.game.category else ():
            if (mean := table.average(last, trimmed=True)) is not None:
                words = _("of {count}: {time}") if said else _("Average of {count}: {time}")
                time = spelled_time(mean)
                said.append(words.format(count=last, time=time).replace(" ", "\N{NO-BREAK SPACE}"))
        return " · ".join(said)

    def _result(self) -> Widget:
        def replay() -> None:
            steps = steps_of(game.board, game.history.log, game.move_times)
            self.app.open(ReplayScreen(self.app, steps, self.hue))

        game = self.game
        standing = _("Now try one without the coach") if self._system else None
        buttons = [Button(_("Replay"), replay)] if game.history.log else []
        return self.play.result(*buttons, standing=standing, more=self._averages())

    def _find_shortest(self) -> None:
        game = self.game
        if game is not self._searched:
            self._searched = game
            self.ways.forget(self._par_found)
            if game.par is None and len(game.state.tiles) <= MOST_CELLS:
                self.ways.find(game.history.start, self._par_found)
                self.show_figures()

    def _par_found(self, way: Solution) -> None:
        if way.shortest and self.game is self._searched:
            self.slot.annotate(par=len(way.moves))
        self.refresh()

    def _resize(self, size: str) -> None:
        self.app.change(fifteen_size=size)
        self.app.replace(dealt_screen(self.app))

    def _share(self) -> None:
        if not self.app.device.share(self.game.state.id, _("Fifteen")):
            self.app.toast(_("Copied"))
