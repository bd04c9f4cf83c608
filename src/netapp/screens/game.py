"""A game in a slot, against the clock: undo, redo, restart, a new board, and the result."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp import theme
from netapp.i18n import _
from netapp.play.clock import as_time
from netapp.play.game import Game
from netapp.play.history import State
from netapp.play.slot import Slot
from netapp.screens.keys import Key
from netapp.screens.playing import BoardScreen
from netapp.widgets.buttons import Action, Button, Tool
from netapp.widgets.icons import Icon
from netapp.widgets.layout import Card, Column, Row
from netapp.widgets.text import Text

if TYPE_CHECKING:
    from netapp.app import NetApp

IDLE_SECONDS = 600  # of the clock without a move: the player has walked away, so it pauses


class GameScreen(BoardScreen, Generic[State]):
    """The slot must hold a game. `new` deals into it, and `onward` leaves a solved one."""

    hint: Action | None = None  # a subclass that defines it as a method gets the tool and the key

    def __init__(
        self, app: NetApp, slot: Slot[State], new: Action | None, onward: Action | None = None
    ) -> None:
        super().__init__(app)
        self.slot, self._new, self._onward = slot, new, onward
        self.celebrating = False  # the result waits for `celebrated`
        self._last_move_at = 0.0

    def count_figures(self) -> dict[str, str]:
        """The figures after the time: moves, and what they are held against."""
        raise NotImplementedError

    def summary(self) -> str:
        """The same in a few words, for the result."""
        raise NotImplementedError

    def celebrate(self) -> None:
        """The board has just been solved. To show the result later, call `celebrated` then."""
        self.celebrated()

    def changed(self) -> None:
        """There has been a move, an undo, a redo or a restart. `refresh` comes next."""

    @property
    def game(self) -> Game[State]:
        return self.slot.game

    def figures(self) -> dict[str, str]:
        shown = self.app.settings.show_clock
        time = {_("time"): as_time(self.game.clock.seconds)} if shown else {}
        return time | self.count_figures()

    def make_tools(self) -> Iterable[Widget]:
        self._undo = Tool("undo", _("Undo"), self.undo)
        self._redo = Tool("redo", _("Redo"), self.redo)
        self._restart = Tool("restart", _("Restart"), self.restart)
        yield from (self._undo, self._redo)
        if self.hint:
            self.hint_tool = Tool("hint", _("Hint"), self.hint)
            yield self.hint_tool
        yield self._restart
        if self._new:
            yield Tool("plus", _("New"), self.new)

    def refresh(self) -> None:
        super().refresh()
        slot = self.slot
        self._undo.enabled, self._redo.enabled = slot.can_undo, slot.can_redo
        self._restart.enabled = slot.can_restart
        self.show_panel(None if slot.in_play or self.celebrating else self.result())

    def play(self, move: str) -> None:
        if self.slot.in_play:
            self.act(lambda: self.slot.play(move))

    def undo(self) -> None:
        if self.slot.can_undo:
            self.act(self.slot.undo)

    def redo(self) -> None:
        if self.slot.can_redo:
            self.act(self.slot.redo)

    def restart(self) -> None:
        self.act(self.slot.restart)

    def new(self) -> None:
        if self._new:
            self.act(self._new)

    def onward(self) -> None:
        (self._onward or (self.new if self._new else self.app.back))()

    def act(self, change: Action) -> None:
        """Makes a change to the slot, and shows it."""
        if not self.running:
            return
        before, was_in_play = self.game, self.slot.in_play
        change()
        self.run(self.running)
        self.changed()
        self.celebrating = was_in_play and self.game is before and self.game.solved
        if self.game is not before:
            self.rebuild()
            if was_in_play and before.started and self.game.place > before.place:
                self.app.toast(_("Undo brings the last board back"))
            return
        self.refresh()
        if self.celebrating:
            self.celebrate()

    def celebrated(self) -> None:
        if self.celebrating:
            self.celebrating = False
            self.refresh()

    def build(self) -> Widget:
        self.celebrating = False
        return super().build()

    def can_pause(self) -> bool:
        return self.pausable and self.slot.in_play

    def pauses_when_hidden(self) -> bool:
        return self.can_pause() and self.game.started

    def run(self, running: bool) -> None:
        (self.slot.resume if running else self.slot.rest)()
        self._last_move_at = self.game.clock.seconds
        self._await_next_second()

    def key(self, key: Key) -> bool:
        if super().key(key):
            return True
        actions: dict[str, Action] = {"z": self.redo if key.shift else self.undo, "y": self.redo}
        if not key.ctrl:
            actions |= {"r": self.restart, "n": self.new if self.slot.in_play else self.onward}
        if self.hint and self.slot.in_play and not key.ctrl:
            actions["h"] = self.hint
        if not (self.slot.in_play or self.celebrating):
            actions["enter"] = self.onward
        if self.paused or key.name not in actions:
            return False
        actions[key.name]()
        return True

    def _await_next_second(self) -> None:
        Clock.unschedule(self._tick)
        if self.game.clock.running:
            Clock.schedule_once(self._tick, 1.01 - self.game.clock.seconds % 1)

    def _tick(self, _seconds: float) -> None:
        clock, limit = self.game.clock, self._last_move_at + IDLE_SECONDS
        if clock.seconds > limit:  # far past it, if the computer has slept with its clock running
            clock.stop_at(limit)
            self.toggle_pause()
        self.slot.save()
        self.show_figures()
        self._await_next_second()

    def result(self) -> Widget:
        game, colours = self.game, theme.colours
        table = self.app.records.table(game.category)
        rank = table.rank(game.id)
        if not game.started:
            standing = _("It was solved when it came")
        elif game.helped:
            standing = _("With a hint, so not ranked")
        elif rank is None:
            standing = _("A second go, so not ranked")
        elif rank == 1:
            standing = _("A new best time")
        else:
            best = as_time(table.ranking[0].seconds)
            standing = _("Place {rank} · your best is {best}").format(rank=rank, best=best)
        perfect = game.history.count == game.par and not game.helped
        words = Column(
            Text(_("Perfect!") if perfect else _("Solved!"), 22, bold=True),
            Text(f"{as_time(game.clock.seconds)} · {self.summary()}", 15),
            Text(standing, 15, colours.server if rank == 1 else colours.soft, bold=rank == 1),
            spacing=2,
        )
        badge = Icon("star", 40, colours.glow) if rank == 1 else Icon("check", 36, colours.soft)
        onward = _("Next") if self._onward or self._new else _("Done")
        buttons = Row(Button(_("Again"), self.restart), Button(onward, self.onward, "primary"))
        return Card(Row(words, badge, padding=(4, 0)), buttons, spacing=10, padding=14)
