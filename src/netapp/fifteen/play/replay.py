"""A finished game, move by move, beside the shortest way from the same start."""

from functools import partial
from itertools import accumulate

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.view import Board
from netapp.fifteen.play.advice import Ways
from netapp.fifteen.rules import size_of, spaced
from netapp.fifteen.words import _
from netapp.store.clock import as_fine_time
from netapp.store.game import TimedGame
from netapp.store.history import RESTART
from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Frame
from netapp.ui.widgets.buttons import Tool
from netapp.ui.widgets.controls import Slider
from netapp.ui.widgets.text import Text
from netcore.fifteen import Position, Solution

_LEAST_WAIT, _MOST_WAIT = 0.05, 1.5  # seconds between two moves
_UNTIMED_WAIT = 0.3  # for a move that was saved without its time


def timed_moves(game: TimedGame[Position]) -> list[tuple[str, float | None]]:
    """Each tile's move since the last restart, with the clock as it was made."""
    history, moves = game.history, list[tuple[str, float | None]]()
    position = history.start
    for pushed, seconds in zip(history.moves[: history.cursor], game.move_times, strict=False):
        if pushed == RESTART:
            position, moves = history.start, []
        else:
            moves += [(move, seconds) for move in position.moves_to(int(pushed))]
            position = position.slide(int(pushed))
    return moves


class Pair(Widget):
    """Two boards under their captions, side by side or one over the other: whichever is larger."""

    def __init__(self, *boards: Board) -> None:
        super().__init__(size=(0, 0))
        self.boards = boards
        self.captions = [Text("", 15, bold=True, align="center") for _board in boards]
        for widget in (*boards, *self.captions):
            self.add_widget(widget)
        self._rearrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._rearrange, size=self._rearrange)

    def _arrange(self, _seconds: float) -> None:
        position, caption = self.boards[0].position, dp(28)
        between = max(dp(14), self.width / 18)  # or side by side they read as one wide board

        def tile(columns: int, rows: int) -> float:
            width = (self.width - (columns - 1) * between) / columns / position.width
            height = ((self.height - (rows - 1) * between) / rows - caption) / position.height
            return float(min(width, height))

        columns, rows = max((2, 1), (1, 2), key=lambda grid: tile(*grid))
        width = (self.width - (columns - 1) * between) / columns
        height = max(tile(columns, rows) * position.height, 0)
        top = self.center_y + (rows * (height + caption) + (rows - 1) * between) / 2
        for index, (board, label) in enumerate(zip(self.boards, self.captions, strict=True)):
            row, column = divmod(index, columns)
            x = self.x + column * (width + between)
            y = top - row * (height + caption + between) - caption
            label.pos, label.width = (round(x), round(y + dp(6))), round(width)
            board.pos, board.size = (x, y - height), (width, height)


class ReplayScreen(Screen):
    """Both boards make their moves together, at the pace that the player made them."""

    def __init__(self, app: NetApp, game: TimedGame[Position], ways: Ways) -> None:
        super().__init__(app)
        self._start, self._ways, self._moves = game.history.start, ways, timed_moves(game)
        self.own = self._along("".join(move for move, _seconds in self._moves))
        self.best = [self._start]
        self._way: Solution | None = None
        self.step, self.playing = 0, False

    @property
    def last(self) -> int:
        """A short way that is not the shortest may be the longer of the two."""
        return max(len(self.own), len(self.best)) - 1

    def build(self) -> Widget:
        app, settings = self.app, self.app.settings
        self.pair = Pair(*(Board(self._start, settings=settings) for _board in range(2)))
        self.pair.captions[1].colour.rgba = theme.colours.hint
        self._earlier = Tool("back", _("Previous"), partial(self._step_by, -1))
        self._later = Tool("forward", _("Next"), partial(self._step_by, 1))
        self._toggle = Tool("play", _("Watch"), self.toggle)
        self._slider = Slider(range(self.last + 1), self.step, self.seek)
        titles = _("Replay"), spaced(size_of(self._start))
        tools = self._earlier, self._toggle, self._later
        self.frame = Frame(app, titles, self.pair, tools, switches=self._slider, large=True)
        self.refresh()
        return self.frame

    def enter(self) -> None:
        if not self._way:
            self._ways.find(self._start, self._found)

    def leave(self) -> None:
        self._ways.forget(self._found)

    def seen(self, sight: Sight) -> None:
        if sight is not Sight.CLEAR and self.playing:
            self.toggle()

    def refresh(self) -> None:
        own, best = (min(self.step, len(path) - 1) for path in (self.own, self.best))
        self.pair.boards[0].show(self.own[own])
        self.pair.boards[1].show(self.best[best])
        seconds = self._moves[own - 1][1] if own else 0
        time = "" if seconds is None else f" · {as_fine_time(seconds)}"
        self.pair.captions[0].text = _("You") + f" {own} / {len(self.own) - 1}{time}"
        name = _("Shortest") if self._way and self._way.shortest else _("A short way")
        other = f"{name} {best} / {len(self.best) - 1}"
        self.pair.captions[1].text = other if self._way else _("Thinking…")
        self._earlier.enabled, self._later.enabled = self.step > 0, self.step < self.last
        if self._toggle.label.text != (label := _("Stop") if self.playing else _("Watch")):
            self._toggle.icon.show("pause" if self.playing else "play")
            self._toggle.show(label)
        self._slider.show(self.step)

    def seek(self, step: int) -> None:
        self._go(step, playing=False)

    def toggle(self) -> None:
        self._go(0 if self.step == self.last else self.step, playing=not self.playing)

    def key(self, key: Key) -> bool:
        if key.step:
            self._step_by(sum(key.step))
        elif key == Key("space"):
            self.toggle()
        return bool(key.step) or key == Key("space")

    def _step_by(self, steps: int) -> None:
        self.seek(self.step + steps)

    def _go(self, step: int, *, playing: bool) -> None:
        self.step = min(max(step, 0), self.last)
        self.playing = playing and self.step < self.last
        Clock.unschedule(self._tick)
        if self.playing:
            Clock.schedule_once(self._tick, self._wait())
        self.refresh()

    def _tick(self, _seconds: float) -> None:
        self._go(self.step + 1, playing=True)

    def _wait(self) -> float:
        times = [at for _move, at in self._moves[max(self.step - 1, 0) : self.step + 1]]
        if len(times) < 2 or times[0] is None or times[1] is None:
            return _UNTIMED_WAIT
        return min(max(times[1] - times[0], _LEAST_WAIT), _MOST_WAIT)

    def _found(self, way: Solution) -> None:
        self._way, self.best = way, self._along(way.moves)
        self.rebuild()

    def _along(self, moves: str) -> list[Position]:
        return list(accumulate(moves, Position.play, initial=self._start))
