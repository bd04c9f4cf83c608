"""Practice in looking ahead: study a position, and then solve it without its numbers."""

from functools import partial

from kivy.uix.widget import Widget

from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.play.recording import steps_of
from netapp.fifteen.play.replay import ReplayScreen
from netapp.fifteen.play.screen import BoardScreen
from netapp.fifteen.rules import RULES, SLOTS
from netapp.fifteen.tunes import sound_of
from netapp.fifteen.words import _, count_moves
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Frame
from netapp.ui.widgets.bars import Note
from netapp.ui.widgets.buttons import Button, Tool
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import Text, paragraph
from netcore import fifteen

NEAREST, FARTHEST = 4, 12  # moves from the goal
_KEY = SLOTS + "ahead"


class AheadScreen(BoardScreen):
    """The game's par is its distance, and the go is over once that many moves are made."""

    hue = theme.nth_hue(5)

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self.slot = app.saves.slot(_KEY, RULES)
        if self.slot.empty or self.over:
            self._deal()

    @property
    def distance(self) -> int:
        return min(max(self.slot.game.par or NEAREST, NEAREST), FARTHEST)

    @property
    def won(self) -> bool:
        return self.slot.game.solved

    @property
    def over(self) -> bool:
        game = self.slot.game
        return self.won or game.history.count >= self.distance or "given_up" in game.details

    def make_frame(self) -> Frame:
        app, glow = self.app, self.hue if self.night else None
        self.board = Board(self.slot.game.state, self.push, settings=app.settings, glow=glow)
        self._another = Tool("plus", _("Another"), self.onward)
        self._give_up = Tool("close", _("Give up"), self.give_up)
        titles = _("Looking ahead"), count_moves(self.distance)
        return Frame(app, titles, self.board, (self._another, self._give_up), ("", ""), self.menu)

    def refresh(self) -> None:
        game = self.slot.game
        best = max((record.par or 0 for record in self.app.records.in_slots(_KEY)), default=0)
        record = _("your best: {count}").format(count=best) if best else ""
        self.frame.show_figures((f"{game.history.count} / {self.distance}", record))
        self._another.enabled, self._give_up.enabled = not game.started, game.started
        hidden = frozenset(game.state.tiles if game.started and not self.over else ())
        self.board.show(game.state, Marks(blank=hidden))
        title = _("Find the way: {moves}").format(moves=count_moves(self.distance))
        text = _("Plan all of it first. The numbers are hidden at your first move.")
        if game.started:
            text = _("Now follow your plan from memory. There is no hurry, and no move to spare.")
        self.frame.show_note(Note(title, text))
        self.frame.show_panel(self._result() if self.over else None)

    def push(self, cell: int) -> None:
        before = self.slot.game.state
        if self.over or not before.moves_to(cell):
            return
        self.slot.play(str(cell))
        self.slot.rest()  # there is no hurry, so the clock never runs
        # The sound of a tile that comes home would give its number away.
        self.sound(sound_of(before, self.slot.game.state) if self.won else "slide")
        (self.rebuild if self.won else self.refresh)()

    def give_up(self) -> None:
        self.slot.annotate(given_up=True)
        self.refresh()

    def onward(self) -> None:
        if not self.slot.catch_up() and (self.over or not self.slot.game.started):
            self._deal()
            self.rebuild()

    def key(self, key: Key) -> bool:
        if key.name in ("space", "enter", "n"):
            self.onward()
            return True
        return self.steer(self.slot.game.state, key)

    @property
    def _next_distance(self) -> int:
        """A success adds a move, and a miss takes one away."""
        if self.slot.empty:
            return NEAREST
        change = 1 if self.won else -1 if self.over else 0
        return min(max(self.distance + change, NEAREST), FARTHEST)

    def _deal(self) -> None:
        distance = self._next_distance
        self.slot.replace(fifteen.deal(distance=distance).id, "", par=distance)

    def _result(self) -> Widget:
        game = self.slot.game
        steps = steps_of(game.board, game.history.log, [None] * len(game.history.log))
        replay = Button(
            _("Replay"), partial(self.app.open, ReplayScreen(self.app, steps, self.hue))
        )
        onward = Button(_("Next"), self.onward, "primary")
        onward.size_hint_x = 1.7
        title = _("You saw it all!") if self.won else _("Not this time")
        text = _("The next one takes {moves}.").format(moves=count_moves(self._next_distance))
        return Column(
            Text(title, 24, bold=True, align="center"),
            paragraph(text, 15, soft=True, align="center"),
            Row(replay, onward, spacing=8, padding=(0, 12, 0, 0)),
            spacing=2,
        )
