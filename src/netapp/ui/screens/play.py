"""A game in a slot, against the clock: undo, redo, restart, a new board, and the result."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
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
from netapp.ui.screens.frame import MenuItem, Pause
from netapp.ui.widgets.bars import Toolbar
from netapp.ui.widgets.buttons import Action, Button, RepeatingTool, Tool
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.progress import Podium
from netapp.ui.widgets.text import Text

IDLE_SECONDS = 600  # of the clock without a move: the player has walked away, so it pauses


class PlayHost(Protocol):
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
        host: PlayHost,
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
        self.suggestion: tuple[str, Action] | None = None  # a line of the result that leads on
        self.spelled = as_time  # how the result writes a time
        self.gives_stars = False  # whether a result shows those of its record, unless told others
        self.on_star: Callable[[int], object] = lambda _number: None  # as each one lands
        self._last_move_at = 0.0
        self._redo_fits = True
        self._just_won = False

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

    def clock_text(self) -> str:
        return as_time(self.game.clock.seconds) if self.app.settings.show_clock else ""

    def make_tools(self, *own: Widget) -> list[Widget]:
        """Makes Undo and Redo, once for each build, and returns `tools` with the screen's own."""
        self.celebrating = False  # the board that was doing so is gone
        self._undo = RepeatingTool("undo", _("Undo"), self.undo, self._undo_on)
        self._redo = Tool("redo", _("Redo"), self.redo)
        return self.tools(*own)

    def tools(self, *own: Widget) -> list[Widget]:
        """Undo, Redo if there is room for it, and the screen's `own` tools."""
        self._redo_fits = len(own) + 2 <= Toolbar.MOST
        return [self._undo, self._redo, *own] if self._redo_fits else [self._undo, *own]

    def refresh_tools(self) -> None:
        self._undo.enabled, self._redo.enabled = self.slot.can_undo, self.slot.can_redo

    def menu(self) -> list[MenuItem]:
        """The first items of the screen's menu: those of Redo, Restart and New that can act."""
        items: list[MenuItem] = []
        if self.slot.can_redo and not self._redo_fits:
            items.append(("redo", _("Redo"), self.redo))
        if self.slot.can_restart:
            items.append(("restart", _("Restart"), self.restart))
        if self._deal:
            items.append(("plus", _("New board"), self.new))
        return [] if self.celebrating or self.pause.paused else items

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
        if self._deal and self.running and not self.celebrating:
            self._deal(self)

    def onward(self) -> None:
        (self._onward or (self.new if self._deal else self.app.back))()

    def act(self, change: Action) -> None:
        """Makes a change to the slot, and shows it. Nothing changes while a win is shown."""
        if not self.running or self.celebrating:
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
            self.app.navigator.drop_toast()  # a tip would lie over the result
            self.host.celebrate()

    def celebrated(self) -> None:
        if self.celebrating:
            self.celebrating, self._just_won = False, True
            self.host.refresh()
            self._just_won = False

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
        if not self.celebrating:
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
        title: str = "",
        standing: str | None = None,
        stars: int | None = None,
        onward: str = "",
        more: str = "",
        badge: Widget | None = None,
    ) -> Widget:
        """The panel for a solved board: its `stars`, a `title`, the figures, and the way on.

        `standing` is said in place of the game's rank, and `more` under it. `buttons` go before
        the one that leads on, whose label is `onward`.
        """
        game, colours = self.game, theme.colours
        best = standing is None and self.app.records.table(game.category).rank(game.id) == 1
        if standing is None or not game.started or game.revealed:
            standing = self._standing()
        clean = game.started and not (game.helped or game.repeat or game.history.restarted)
        perfect = clean and game.par is not None and game.history.count <= game.par
        usual = _("The solution") if game.revealed else _("Perfect!") if perfect else _("Solved!")
        figures = f"{self.spelled(game.clock.seconds)} · {self.host.summary()}"
        roomy = self.app.navigator.tall
        if stars is None and self.gives_stars:
            records = self.app.records.in_slots(self.slot.key)
            stars = next((record.stars for record in records if record.game == game.id), None)
        if stars is not None:
            landing = self._just_won and not self.app.settings.reduced_motion
            badge = Podium(stars, 60 if roomy else 40, self.on_star if landing else None)
        line = partial(Text, size=15, colour=colours.soft, align="center", wrap=True)
        words = Column(
            Text(title or usual, 26 if roomy else 22, bold=True, align="center"),
            None if game.revealed or not game.started else line(figures),
            line(standing, colour=colours.ink if best else colours.soft, bold=best),
            line(more) if more else None,
            spacing=2,
        )
        if self.review and game.started and not buttons:
            buttons = (Button(_("Review"), self.review),)
        onward = onward or (_("Next") if self._onward or self._deal else _("Done"))
        way_on = Button(onward, self.onward, "primary")
        way_on.size_hint_x = 1.7
        row = Row(
            *buttons,
            way_on,
            spacing=8,
            padding=(0, 0 if self.suggestion else 14 if roomy else 6, 0, 0),
        )
        advice = Button(*self.suggestion, "plain", icon="coach") if self.suggestion else None
        return Column(badge, words, advice, row, spacing=10 if roomy else 6)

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
