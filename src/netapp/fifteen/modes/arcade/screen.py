"""A run on the screen: the countdown, the picture, the coach and the sound."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp.fifteen.board.pictures.easel import PictureView
from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.modes.arcade import panels
from netapp.fifteen.modes.arcade.levels import FOG_WARNING
from netapp.fifteen.modes.arcade.run import Event, Phase, Run
from netapp.fifteen.play import sheets
from netapp.fifteen.play.advice import Ways
from netapp.fifteen.play.guide import Guide
from netapp.fifteen.rules import cell_pushed
from netapp.fifteen.tunes import EFFECTS, MUSIC, sound_of, tune_of
from netapp.fifteen.words import _, grouped
from netapp.store.clock import as_time
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Frame, MenuItem, Pause
from netapp.ui.sound.player import Player
from netapp.ui.widgets.buttons import Action, Tool
from netapp.ui.widgets.layout import Row
from netapp.ui.widgets.text import Text, paragraph

_ASLEEP = 10  # seconds between two ticks: the computer has slept, and the player is not charged
_EFFECTS = {Event.TIME_GIVEN: "time", Event.LIFE_GIVEN: "life", Event.WON: "won"}
_ALL_TILES = frozenset(range(1, 16))


class ArcadeScreen(Screen):
    def __init__(self, app: NetApp, run: Run) -> None:
        super().__init__(app)
        self.arcade = run
        self.pause = Pause(app, self._follow_pause, self.can_pause)
        self.pause.paused = self.can_pause()  # no countdown goes on until the player is ready
        self.guide = Guide(Ways(phone=app.device.is_phone), self.refresh, self.push)
        self.player = Player(app.device.data_dir() / "sounds", EFFECTS, MUSIC)
        self._picture: PictureView | None = None
        self._ticked_at, self._was_foggy = 0.0, run.foggy

    def titles(self) -> tuple[str, str]:
        standing = self.arcade.standing
        kinds = [
            _("arcade"),
            *[_("1996")] * standing.harsh,
            *[_("immortal") if standing.immortal else _("practice")] * (not self.arcade.ranked),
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
        self.time_bar = panels.TimeBar(self.arcade)
        self._tip = paragraph("", 14, soft=True, align="center")
        self._news = Text("", 17, bold=True, align="center", wrap=True)
        level = self.arcade.standing.level
        if self.app.settings.music:
            self.player.prepare(tune_of(level), tune_of(level, hurried=True))
        self.guide.forget_card()
        self.board, tools, figures = self.make_board(), self.make_tools(), self.figures()
        self.frame = Frame(
            self.app, self.titles(), self.board, tools, figures, self.menu, self.pause
        )
        self.frame.head.add(Row(self.time_bar, padding=(16, 0)))
        self.refresh()
        self._follow_running()
        return self.frame

    def make_board(self) -> Board | PictureView:
        run = self.arcade
        if self._picture:
            self._picture.animate(False)
        self._picture = PictureView(run.standing.level) if run.position.solved else None
        return self._picture or Board(
            run.position, self.push, settings=self.app.settings, level=run.standing.level
        )

    def make_tools(self) -> Iterable[Widget]:
        self._undo = Tool("undo", _("Undo"), partial(self._act, self.arcade.undo))
        self._restart = Tool("restart", _("Restart"), partial(self._act, self.arcade.restart))
        return self._undo, Tool("coach", _("Coach"), self.coach), self._restart

    def menu(self) -> list[MenuItem]:
        app = self.app
        return [
            ("settings", _("Settings"), partial(sheets.show_preferences, self)),
            ("help", _("How to play"), partial(app.visit, "fifteen/help")),
        ]

    def can_pause(self) -> bool:
        return self.arcade.phase is Phase.PLAYING

    def refresh(self) -> None:
        self.frame.show_figures(self.figures())
        run = self.arcade
        self._undo.enabled, self._restart.enabled = run.history.can_undo, run.history.count > 0
        self.time_bar.refresh()
        late = panels.is_running_out(run) and run.phase is Phase.PLAYING
        self.frame.stats[0].value.colour.rgba = theme.colours.server if late else theme.colours.ink
        if isinstance(self.board, Board):
            self.board.show(run.position, self._marks())
        words, is_news = panels.tip(run)
        line = self._news if is_news else self._tip
        line.text = words
        self._news.colour.rgba = theme.colours.hint if run.gift_is_news else theme.colours.server
        self.frame.show_note(self.guide.card() or line)
        self.frame.show_panel(panels.panel(run, self.onward))

    def seen(self, sight: Sight) -> None:
        self.pause.follow(sight)

    def _follow_pause(self) -> None:
        (self.arcade.resume if self.pause.running else self.arcade.rest)()
        self._follow_running()

    def leave(self) -> None:
        self.pause.paused = self.can_pause()
        self.guide.stop()

    def push(self, cell: int) -> None:
        run = self.arcade
        if self.pause.running and run.phase is Phase.PLAYING and run.position.moves_to(cell):
            before, events = run.position, run.slide(cell)
            if not events:
                self._sound(sound_of(before, run.position))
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

        text = _("This run will then stay out of the high scores.")
        panels.confirm(self.app, _("Call the coach?"), text, _("Not now"), _("Call"), agree)

    def onward(self) -> None:
        """The one button between two boards."""
        run = self.arcade
        if run.phase is Phase.OVER and run.place():
            panels.ask_name(self.app, self._close)
        elif run.phase is Phase.OVER:
            self._close("")
        elif run.phase is Phase.WON:
            run.go_on()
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
            if events:
                self._show_gift(events[-1])
        else:
            self.guide.stop()
            self.rebuild()

    def _show_gift(self, event: Event) -> None:
        run = self.arcade
        seconds = _("+{seconds} s").format(seconds=run.seconds_won)
        if isinstance(self.board, Board):
            self.board.announce(run.deal.gift_tile, seconds if event is Event.TIME_GIVEN else "+1")
        self._follow_running()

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
            misty=_ALL_TILES - beside if 0 < run.fog_in <= FOG_WARNING else frozenset(),
        )

    def _follow_running(self) -> None:
        """Starts or stops all that goes on by itself: the ticks, the music and the picture."""
        run = self.arcade
        Clock.unschedule(self._tick)
        if run.clock.running:
            self._ticked_at = run.clock.seconds
            Clock.schedule_once(self._tick, 1.01 - run.clock.seconds % 1)
        tune = tune_of(run.standing.level, hurried=run.hurried)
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
            elif 0 < run.fog_in <= FOG_WARNING:
                self._sound("warning")
            elif run.hurried:
                self._sound("tick")
            self._was_foggy = run.foggy
            run.save()
            self.refresh()
            self._follow_running()

    def _sound(self, name: str) -> None:
        if self.app.settings.effects:
            self.player.effect(name)

    def _close(self, name: str) -> None:
        self.arcade.close(name)
        self.app.back()
