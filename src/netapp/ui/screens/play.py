"""A game in a slot, against the clock: undo, redo, restart, a new board, and the result."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, Protocol

from kivy.clock import Clock
from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.store.clock import as_time
from netapp.store.game import TimedGame
from netapp.store.history import RESTART, State
from netapp.store.slot import Slot
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Pause
from netapp.ui.widgets.buttons import Action, Button, IconButton, RepeatingTool, Tool
from netapp.ui.widgets.icons import Icon
from netapp.ui.widgets.layout import Card, Column, Row
from netapp.ui.widgets.text import Text

IDLE_SECONDS = 600  # of the clock without a move: the player has walked away, so it pauses


class Host(Protocol):
    """The screen that shows the game."""

    def changed(self) -> None:
        """There has been a move, an undo, a redo or a restart. `refresh` comes next."""

    def refresh(self) -> None: ...

    def rebuild(self) -> None:
        """Another board has come into the slot."""

    def show_figures(self) -> None:
        """The clock has come to its next second."""

    def celebrate(self) -> None:
        """The board has just been solved. The result waits for `Play.celebrated`."""

    def summary(self) -> str:
        """The moves and what they are held against, in a few words."""


class Play(Generic[State]):
    """The slot must hold a game. `deal` gets a new board and hands it to `act`, now or later.

    `onward` leaves a solved board. Without it, a new one is dealt or the screen closes.
    """

    def __init__(
        self,
        app: NetApp,
        host: Host,
        slot: Slot[State],
        deal: Callable[[Play[State]], object] | None = None,
        onward: Action | None = None,
        *,
        pausable: bool = True,
    ) -> None:
        self.app, self.host, self.slot = app, host, slot
        self._deal, self._onward = deal, onward
        self.pause = Pause(
            app,
            self.follow_pause,
            allowed=lambda: pausable and slot.in_play,
            at_stake=lambda: pausable and slot.in_play and slot.game.started,
        )
        self.celebrating = False
        self.checkpoint = RESTART  # the move at which a held Undo stops
        self.review: Action | None = None  # offered with the result
        self.spelled = as_time  # how the result writes a time
        self._last_move_at = 0.0

    @property
    def game(self) -> TimedGame[State]:
        return self.slot.game

    @property
    def running(self) -> bool:
        return self.pause.running

    @property
    def over(self) -> bool:
        """Whether it is time to show the result."""
        return not (self.slot.in_play or self.celebrating)

    def time_figure(self) -> dict[str, str]:
        shown = self.app.settings.show_clock
        return {_("time"): as_time(self.game.clock.seconds)} if shown else {}

    def make_tools(self, *own: Widget) -> list[Widget]:
        """Undo and Redo, the screen's `own` tools, then Restart and New. Once for each build."""
        self.celebrating = False  # the board that was doing so is gone
        self._undo = RepeatingTool("undo", _("Undo"), self.undo, self._undo_on)
        self._redo = Tool("redo", _("Redo"), self.redo)
        self._restart = Tool("restart", _("Restart"), self.restart)
        new = [Tool("plus", _("New"), self.new)] if self._deal else []
        return [self._undo, self._redo, *own, self._restart, *new]

    def refresh_tools(self) -> None:
        self._undo.enabled, self._redo.enabled = self.slot.can_undo, self.slot.can_redo
        self._restart.enabled = self.slot.can_restart

    def move(self, move: str) -> None:
        if self.slot.in_play:
            self.act(lambda: self.slot.play(move))

    def undo(self) -> None:
        if self.slot.can_undo:
            self.act(self.slot.undo)

    def _undo_on(self) -> bool:
        """While Undo is held: whether there was a move to take back short of a checkpoint."""
        history = self.game.history
        more = history.can_undo and history.moves[history.cursor - 1] != self.checkpoint
        if more:
            self.undo()
        return more

    def redo(self) -> None:
        if self.slot.can_redo:
            self.act(self.slot.redo)

    def restart(self) -> None:
        self.act(self.slot.restart)

    def new(self) -> None:
        if self._deal and self.running:
            self._deal(self)

    def onward(self) -> None:
        (self._onward or (self.new if self._deal else self.app.back))()

    def act(self, change: Action) -> None:
        """Makes a change to the slot, and shows it."""
        if not self.running:
            return
        before, was_in_play = self.game, self.slot.in_play
        change()
        self.follow_pause()
        self.host.changed()
        self.celebrating = was_in_play and self.game is before and self.game.solved
        if self.game is not before:
            self.host.rebuild()
            if was_in_play and before.started and self.game.place > before.place:
                self.app.toast(_("Undo brings the last board back"))
            return
        self.host.refresh()
        if self.celebrating:
            self.host.celebrate()

    def celebrated(self) -> None:
        if self.celebrating:
            self.celebrating = False
            self.host.refresh()

    def follow_pause(self) -> None:
        """Starts or stops the clock."""
        (self.slot.resume if self.running else self.slot.rest)()
        self._last_move_at = self.game.clock.seconds
        self._await_next_second()

    def key(self, key: Key) -> bool:
        if self.pause.key(key):
            return True
        actions: dict[str, Action] = {"z": self.redo if key.shift else self.undo, "y": self.redo}
        if not key.ctrl:
            actions |= {"r": self.restart, "n": self.new if self.slot.in_play else self.onward}
        if self.over:
            actions["enter"] = self.onward
        if self.pause.paused or key.name not in actions:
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
            self.pause.toggle()
        self.slot.save()
        self.host.show_figures()
        self._await_next_second()

    def result(
        self,
        *buttons: Widget,
        standing: str | None = None,
        badge: Widget | None = None,
        more: str = "",
    ) -> Widget:
        """`standing` is said in place of the game's rank, and `more` under it.

        `buttons` go between Again and Next.
        """
        game, colours = self.game, theme.colours
        best = standing is None and self.app.records.table(game.category).rank(game.id) == 1
        if standing is None or not game.started or game.revealed:
            standing = self._standing()
        clean = game.started and not (game.helped or game.repeat or game.history.restarted)
        perfect = clean and game.par is not None and game.history.count <= game.par
        title = _("The solution") if game.revealed else _("Perfect!") if perfect else _("Solved!")
        colour = colours.server if best else colours.soft
        result = f"{self.spelled(game.clock.seconds)} · {self.host.summary()}"
        words = Column(
            Text(title, 22, bold=True),
            None if game.revealed or not game.started else Text(result, 15),
            Text(standing, 15, colour, bold=best, wrap=True) if standing else None,
            Text(more, 15, colours.soft) if more else None,
            spacing=2,
        )
        plain = Icon("star", 40, colours.glow) if best else Icon("check", 36, colours.soft)
        onward = _("Next") if self._onward or self._deal else _("Done")
        review = Button(_("Review"), self.review) if self.review and game.started else None
        again: Widget | None = Button(_("Again"), self.restart) if game.started else None
        if review and buttons and self.app.navigator.wide:  # the panel is too narrow for four words
            again = IconButton("restart", self.restart, _("Again"), card=True)
        row = Row(again, review, *buttons, Button(onward, self.onward, "primary"), spacing=8)
        return Card(Row(words, badge or plain, padding=(4, 0)), row, spacing=10, padding=14)

    def _standing(self) -> str:
        table = self.app.records.table(self.game.category)
        rank = table.rank(self.game.id)
        if not self.game.started:
            return _("It was solved when it came")
        if self.game.revealed:
            return _("It is not in your records")
        if self.game.helped:
            return _("With a hint, so not ranked")
        if rank is None:
            return _("A second go, so not ranked")
        if rank == 1:
            return _("A new best time")
        best = self.spelled(table.ranking[0].seconds)
        return _("Place {rank} · your best is {best}").format(rank=rank, best=best)
