"""A run on the screen: the countdown, the picture, the coach and the sound."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp.app import NetApp, Screen
from netapp.fifteen.advice import best_way
from netapp.fifteen.arcade import panels, sheets
from netapp.fifteen.arcade.levels import LEVELS
from netapp.fifteen.arcade.run import Event, Phase, Run
from netapp.fifteen.board import Board, Marks
from netapp.fifteen.guide import Guide
from netapp.fifteen.icons import COACH
from netapp.fifteen.pictures.view import PictureView
from netapp.fifteen.rules import cell_pushed
from netapp.fifteen.tunes import EFFECTS, MUSIC
from netapp.fifteen.words import _, grouped
from netapp.keys import Key
from netapp.navigator import Sight
from netapp.play.clock import as_time
from netapp.screens.frame import Frame, MenuItem, Pause
from netapp.screens.tasks import Task
from netapp.sound.player import Player
from netapp.widgets.buttons import Action, Tool
from netapp.widgets.controls import group
from netapp.widgets.layout import Row
from netapp.widgets.text import paragraph
from netcore.fifteen import Position, Solution

LAST_SECONDS = 10  # each of these ticks aloud
_ASLEEP = 10  # seconds between two ticks: the computer has slept, and the player is not charged
_EFFECTS = {Event.TIME_GIVEN: "time", Event.LIFE_GIVEN: "life", Event.WON: "won"}
_ALL_TILES = frozenset(range(1, 16))


class ArcadeScreen(Screen):
    def __init__(self, app: NetApp, run: Run) -> None:
        super().__init__(app)
        self.arcade = run
        self.pause = Pause(app, self._follow_pause, self.can_pause)
        self.pause.paused = self.can_pause()  # no countdown goes on until the player is ready
        self.guide = Guide(self.refresh, self.push)
        self.player = Player(app.device.data_dir() / "sounds", EFFECTS, MUSIC)
        self._search = Task()
        self._picture: PictureView | None = None
        self._ticked_at, self._was_foggy = 0.0, run.foggy

    def titles(self) -> tuple[str, str]:
        standing = self.arcade.standing
        kinds = [
            _("arcade"),
            *[_("1996")] * standing.harsh,
            *[_("practice")] * (not self.arcade.ranked),
        ]
        return _("Fifteen · level {level}").format(level=standing.level), " · ".join(kinds)

    def figures(self) -> dict[str, str]:
        standing = self.arcade.standing
        return {
            _("left"): as_time(self.arcade.seconds_shown),
            _("score"): grouped(standing.score),
            _("lives"): "∞" if standing.immortal else str(standing.lives),
        }

    def build(self) -> Widget:
        self._time_bar = panels.TimeBar()
        self._tip = paragraph("", 14, soft=True, align="center")
        self.guide.forget_card()
        self.board, tools, figures = self.make_board(), self.make_tools(), self.figures()
        self.frame = Frame(
            self.app, self.titles(), self.board, tools, figures, self.menu, self.pause
        )
        self.frame.head.add(Row(self._time_bar, padding=(16, 6, 16, 2)))
        self.refresh()
        self._follow_running()
        return self.frame

    def make_board(self) -> Board | PictureView:
        run = self.arcade
        if self._picture:
            self._picture.animate(False)
        self._picture = PictureView(run.standing.level) if run.position.solved else None
        animated = not self.app.settings.reduced_motion
        return self._picture or Board(
            run.position, self.push, animated=animated, level=run.standing.level
        )

    def make_tools(self) -> Iterable[Widget]:
        self._undo = Tool("undo", _("Undo"), partial(self._act, self.arcade.undo))
        self._restart = Tool("restart", _("Restart"), partial(self._act, self.arcade.restart))
        return self._undo, Tool(COACH, _("Coach"), self.coach), self._restart

    def menu(self) -> list[MenuItem]:
        app = self.app
        return [
            ("settings", _("Sound"), self._show_switches),
            ("help", _("How to play"), partial(app.visit, "fifteen/help")),
        ]

    def can_pause(self) -> bool:
        return self.arcade.phase is Phase.PLAYING

    def refresh(self) -> None:
        self.frame.show_figures(self.figures())
        run = self.arcade
        self._undo.enabled, self._restart.enabled = run.history.can_undo, run.history.count > 0
        self._time_bar.show(run.seconds_left / run.limit)
        if isinstance(self.board, Board):
            self.board.show(run.position, self._marks())
        self._tip.text = panels.tip(run)
        self.frame.show_note(self.guide.card() or self._tip)
        self.frame.show_panel(panels.panel(run, self.onward))

    def seen(self, sight: Sight) -> None:
        self.pause.follow(sight)

    def _follow_pause(self) -> None:
        (self.arcade.resume if self.pause.running else self.arcade.rest)()
        self._follow_running()

    def enter(self) -> None:
        self._find_shortest()

    def leave(self) -> None:
        self.pause.paused = self.can_pause()
        self._search.cancel()
        self.guide.stop()

    def push(self, cell: int) -> None:
        run = self.arcade
        if self.pause.running and run.phase is Phase.PLAYING and run.position.moves_to(cell):
            before, events = _at_home(run.position), run.slide(cell)
            if not events:
                self._sound("home" if _at_home(run.position) > before else "slide")
            self._happened(events)

    def coach(self) -> None:
        """Asks first, if the run would lose its place in the high scores."""
        if not self.arcade.ranked:
            self.guide.toggle_coach(self.arcade.position)
            self.refresh()
            return

        def agree() -> None:
            self.arcade.mark_coached()
            self.frame.bar.subtitle.text = self.titles()[1]
            self.coach()

        sheets.ask_to_coach(self.app, agree)

    def onward(self) -> None:
        """The one button between two boards."""
        run = self.arcade
        if run.phase is Phase.OVER and run.place():
            sheets.ask_name(self.app, self._close)
        elif run.phase is Phase.OVER:
            self._close("")
        elif run.phase is Phase.WON:
            run.go_on()
            self._find_shortest()
            self.rebuild()
        elif self.pause.running:
            run.show_board()
            self._sound("start")
            self._happened([])
            self._follow_running()

    def key(self, key: Key) -> bool:
        if self.pause.key(key):
            return True
        run = self.arcade
        action: Action | None = None
        if run.phase is not Phase.PLAYING:
            action = self.onward if key.name in ("enter", "space") else None
        elif self.pause.running and key.step:
            if (cell := cell_pushed(run.position, key.step)) is not None:
                self.push(cell)
            return True
        elif self.pause.running:
            action = self._keys().get(key)
        if action:
            action()
        return action is not None

    def _keys(self) -> dict[Key, Action]:
        return {
            Key("z"): self._undo.action,
            Key("z", ctrl=True): self._undo.action,
            Key("r"): self._restart.action,
            Key("c"): self.coach,
            Key("space"): self.guide.play_next,
        }

    def _act(self, change: Action) -> None:
        if self.pause.running:
            change()
            self._happened([])

    def _happened(self, events: list[Event]) -> None:
        run = self.arcade
        if events:
            late = "over" if run.phase is Phase.OVER else "late"
            self._sound(_EFFECTS.get(events[-1], late))
            self.app.vibrate()
        if run.phase is Phase.PLAYING:
            self.guide.follow(run.position)
            self.refresh()
        else:
            self.guide.stop()
            self._find_shortest()
            self.rebuild()

    def _marks(self) -> Marks:
        run = self.arcade
        if run.phase is not Phase.PLAYING:
            return Marks(blank=frozenset() if run.phase is Phase.OVER else _ALL_TILES)
        position = run.position
        beside = {
            tile for cell, tile in enumerate(position.tiles) if len(position.moves_to(cell)) == 1
        }
        return replace(
            self.guide.marks(),
            badges={run.gift_tile: panels.BADGES[run.surprise]} if run.gift_tile else {},
            blank=_ALL_TILES - beside if run.foggy else frozenset(),
        )

    def _follow_running(self) -> None:
        """Starts or stops all that goes on by itself: the ticks, the music and the picture."""
        run = self.arcade
        Clock.unschedule(self._tick)
        if run.clock.running:
            self._ticked_at = run.clock.seconds
            Clock.schedule_once(self._tick, run.seconds_left % 1 + 0.01)
        tune = "stroll" if run.standing.level <= LEVELS // 2 else "sprint"
        self.player.music(tune if run.clock.running and self.app.settings.music else None)
        if self._picture:
            self._picture.animate(self.pause.running and not self.app.settings.reduced_motion)

    def _tick(self, _seconds: float) -> None:
        run = self.arcade
        if run.clock.seconds > self._ticked_at + _ASLEEP:
            run.clock.stop_at(self._ticked_at + 1)
            run.save()
            self.pause.toggle()
        elif events := run.check_time():
            self._happened(events)
        else:
            if run.foggy and not self._was_foggy:
                self._sound("fog")
            elif run.seconds_left <= LAST_SECONDS:
                self._sound("tick")
            self._was_foggy = run.foggy
            run.save()
            self.refresh()
            self._follow_running()

    def _sound(self, name: str) -> None:
        if self.app.settings.effects:
            self.player.effect(name)

    def _find_shortest(self) -> None:
        run = self.arcade
        self._search.cancel()

        def found(way: Solution) -> None:
            run.shortest = run.shortest or len(way.moves)

        if not run.shortest:
            self._search.start(partial(best_way, run.history.start, phone=True), found)

    def _show_switches(self) -> None:
        self.app.sheet(_("Sound"), group(*sheets.sound_switches(self.app)))

    def _close(self, name: str) -> None:
        self.arcade.close(name)
        self.app.back()


def _at_home(position: Position) -> int:
    return sum(tile == cell + 1 for cell, tile in enumerate(position.tiles))
