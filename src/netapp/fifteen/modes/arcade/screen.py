"""A run on the screen: the countdown, the picture, the coach and the sound."""

from dataclasses import replace
from functools import partial

from kivy.clock import Clock

from netapp.fifteen.board.pictures.easel import PictureView
from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.modes.arcade import panels
from netapp.fifteen.modes.arcade.levels import Surprise
from netapp.fifteen.modes.arcade.run import Event, Run
from netapp.fifteen.modes.arcade.saved import Phase
from netapp.fifteen.play.advice import Ways
from netapp.fifteen.play.guide import Guide
from netapp.fifteen.play.screen import BoardScreen
from netapp.fifteen.tunes import sound_of, tune_of
from netapp.fifteen.words import _, count_lives
from netapp.i18n import number
from netapp.store.clock import as_time
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.confirm import confirm
from netapp.ui.screens.frame import Figures, Frame, Pause
from netapp.ui.widgets.buttons import Action, Tool
from netapp.ui.widgets.layout import Row
from netapp.ui.widgets.text import Text, paragraph

_ASLEEP = 10  # seconds between two ticks: the computer has slept, and the player is not charged
_EFFECTS = {
    Event.GIFT_OFFERED: "warning",
    Event.TIME_GIVEN: "time",
    Event.LIFE_GIVEN: "life",
    Event.WON: "won",
}
_ALL_TILES = frozenset(range(1, 16))


class ArcadeScreen(BoardScreen):
    def __init__(self, app: NetApp, run: Run) -> None:
        super().__init__(app)
        self.arcade, self.slot = run, run.slot
        self.pause = Pause(app, self._follow_pause, self.can_pause)
        self.pause.paused = self.can_pause()  # no countdown goes on until the player is ready
        self.guide = Guide(Ways(phone=app.device.is_phone), self.refresh, self.push)
        self._picture: PictureView | None = None
        self._ticked_at, self._was_foggy = 0.0, False
        self._tune: str | None = None

    @property
    def won(self) -> bool:
        return self.arcade.position.solved

    def titles(self) -> tuple[str, str]:
        standing, kinds = self.arcade.standing, [_("arcade")]
        if standing.hard:
            kinds.append(_("hard"))
        if not self.arcade.ranked:
            kinds.append(_("immortal") if standing.immortal else _("practice"))
        return _("Level {level}").format(level=standing.level), " · ".join(kinds)

    def figures(self) -> Figures:
        standing = self.arcade.standing
        line = number(standing.score)
        if not standing.immortal:
            line = f"{count_lives(standing.lives)} · {line}"
        return as_time(self.arcade.seconds_shown), line

    def build(self) -> Frame:
        self.hue = theme.nth_hue(self.arcade.standing.level)
        super().build()
        self._follow_running()
        return self.frame

    def make_frame(self) -> Frame:
        self.time_bar = panels.TimeBar(self.arcade)
        self._tip = paragraph("", 14, soft=True, align="center")
        self._news = Text("", 16, theme.colours.server, bold=True, align="center", wrap=True)
        self._words = Row()
        self._words.at_least(42)  # two lines, or the board would move as the words change
        level = self.arcade.standing.level
        if self._has_music:
            self.player.prepare(tune_of(level), tune_of(level, hurried=True))
        self.guide.forget_card()
        self.board = self.make_board()
        self._undo = Tool("undo", _("Undo"), partial(self._act, self.arcade.undo))
        self._restart = Tool("restart", _("Restart"), partial(self._act, self.arcade.restart))
        self._coach = Tool("coach", _("Coach"), self.coach)
        tools, figures = (self._undo, self._restart, self._coach), self.figures()
        frame = Frame(self.app, self.titles(), self.board, tools, figures, self.menu, self.pause)
        if not self.night:
            frame.head.add(Row(self.time_bar, padding=(16, 2, 16, 8)))
        return frame

    def make_board(self) -> Board | PictureView:
        run = self.arcade
        if self._picture:
            self._picture.animate(False)
        self._picture = PictureView(run.standing.level) if run.position.solved else None
        return self._picture or Board(
            run.position, self.push, settings=self.app.settings, level=run.standing.level
        )

    def can_pause(self) -> bool:
        return not self.slot.empty and self.arcade.phase is Phase.PLAYING

    def refresh(self) -> None:
        self.frame.show_figures(self.figures())
        run = self.arcade
        self._undo.enabled, self._restart.enabled = run.history.can_undo, self.slot.can_restart
        self._coach.show_on(self.guide.coaching)
        self.time_bar.refresh()
        late = panels.is_running_out(run) and run.phase is Phase.PLAYING
        self.frame.clock.colour.rgba = theme.colours.server if late else theme.colours.ink
        if isinstance(self.board, Board):
            self.board.show(run.position, self._marks())
        self._news.text, self._tip.text = panels.news(run), panels.tip(run)
        if not (said := self._news if self._news.text else self._tip).parent:
            self._words.clear_widgets()
            self._words.add(said)
        self.frame.show_note(self.guide.card() or self._words)
        self.frame.show_panel(panels.panel(run, self.onward))

    def seen(self, sight: Sight) -> None:
        self.pause.follow(sight)

    def reloaded(self) -> None:
        """Another window is playing the run, so this one stops counting down."""
        self.guide.stop()
        self.pause.paused = self.can_pause()
        self.slot.rest()
        self.rebuild()

    def _follow_pause(self) -> None:
        if not self.slot.empty:
            (self.arcade.resume if self.pause.running else self.slot.rest)()
            self._follow_running()

    def leave(self) -> None:
        super().leave()
        if self._picture:
            self._picture.animate(False)
        self.pause.paused = self.can_pause()
        self.guide.stop()

    def push(self, cell: int) -> None:
        run = self.arcade
        if self.pause.running and run.phase is Phase.PLAYING and run.position.moves_to(cell):
            before, events = run.position, run.slide(cell)
            if not events:
                self.sound(sound_of(before, run.position))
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
        confirm(self.app, _("Call the coach?"), text, _("Call"), agree, _("Not now"))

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
            self.sound("start")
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
            return self.steer(run.position, key)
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
            Key("enter"): self.guide.play_next,
        }

    def _act(self, change: Action) -> None:
        if self.pause.running:
            change()
            self._happened([])

    def _happened(self, events: list[Event]) -> None:
        run = self.arcade
        if events:
            late = "over" if run.phase is Phase.OVER else "late"
            self.sound(_EFFECTS.get(events[-1], late))
            self.app.vibrate()
        if run.phase is Phase.PLAYING:
            self.guide.follow(run.position)
            self.refresh()
            if events and events[-1] is not Event.GIFT_OFFERED:
                self._show_gift(events[-1])
        else:
            self.guide.stop()
            self.rebuild()

    def _show_gift(self, event: Event) -> None:
        run = self.arcade
        seconds = _("+{seconds} s").format(seconds=run.seconds_won)
        if isinstance(self.board, Board):
            self.board.announce(run.terms.gift_tile, seconds if event is Event.TIME_GIVEN else "+1")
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
            blank=_ALL_TILES - beside if run.surprise is Surprise.FOG else frozenset(),
        )

    def _follow_running(self) -> None:
        """Starts or stops all that goes on by itself: the ticks, the music and the picture."""
        run = self.arcade
        Clock.unschedule(self._tick)
        if run.clock.running:
            self._ticked_at = run.clock.seconds
            Clock.schedule_once(self._tick, 1.01 - run.clock.seconds % 1)
        plays = run.clock.running and self._has_music
        tune = tune_of(run.standing.level, hurried=run.hurried) if plays else None
        if tune != self._tune:
            self._tune = tune
            self.player.music(tune)
        if self._picture:
            self._picture.animate(self.pause.running and not self.app.settings.reduced_motion)

    def _tick(self, _seconds: float) -> None:
        run = self.arcade
        if run.clock.seconds > self._ticked_at + _ASLEEP:
            run.clock.stop_at(self._ticked_at + 1)
            self.slot.save()
            self.pause.toggle()
            return
        if events := run.check_time():
            self._happened(events)
        else:
            foggy = run.surprise is Surprise.FOG
            if foggy and not self._was_foggy:
                self.sound("fog")
            elif run.hurried:
                self.sound("tick")
            self._was_foggy = foggy
            self.slot.save()
            self.refresh()
        self._follow_running()

    @property
    def _has_music(self) -> bool:
        return self.app.settings.sounds and self.app.settings.music

    def _close(self, name: str) -> None:
        self.arcade.close(name)
        self.app.back()
