"""A finished solve, move by move, beside the shortest way from the same start."""

from collections.abc import Sequence
from functools import partial
from threading import Event

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.play.advice import best_way
from netapp.fifteen.play.recording import Step, along, as_text, wasted
from netapp.fifteen.play.screen import BoardScreen
from netapp.fifteen.words import _, count_moves, fine_time, spaced
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.navigator import Sight
from netapp.ui.screens.frame import Frame
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.buttons import Tool
from netapp.ui.widgets.controls import Slider
from netapp.ui.widgets.layout import Column, Row
from netapp.ui.widgets.text import Text, paragraph
from netcore.fifteen import Solution

_LEAST_WAIT, _MOST_WAIT = 0.05, 1.5  # seconds between two moves
_UNTIMED_WAIT = 0.3  # for a move that was saved without its time


def copy_solve(app: NetApp, steps: Sequence[Step]) -> None:
    app.device.copy(as_text(steps))
    app.toast(_("Copied"))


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


class Ticks(Widget):
    """A red stroke at each of those shares of its width."""

    def __init__(self, shares: Sequence[float]) -> None:
        super().__init__(size_hint_y=None, height=dp(10))
        self._shares = shares
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*theme.colours.server)
            for share in self._shares:
                x = round(self.x + share * self.width - dp(1))
                Rectangle(pos=(x, self.y - dp(12)), size=(round(dp(2)), self.height))


class ReplayScreen(BoardScreen):
    """Both boards make their moves together, at the pace that the player made them."""

    def __init__(self, app: NetApp, steps: Sequence[Step], hue: int = BoardScreen.hue) -> None:
        super().__init__(app)
        self.steps, self.hue, self._start = steps, hue, steps[0].position
        self.best = [self._start]
        self.wasted: list[int] | None = None  # until they are found
        self.step, self.playing = 0, False
        self._way: Solution | None = None
        self._search = Task()

    @property
    def last(self) -> int:
        """A short way that is not the shortest may be the longer of the two."""
        return max(len(self.steps), len(self.best)) - 1

    def make_frame(self) -> Frame:
        app, settings = self.app, self.app.settings
        self.pair = Pair(*(Board(self._start, settings=settings) for _board in range(2)))
        self.pair.captions[1].colour.rgba = theme.colours.hint
        self._earlier = Tool("back", _("Previous"), partial(self._step_by, -1))
        self._later = Tool("forward", _("Next"), partial(self._step_by, 1))
        self._toggle = Tool("play", _("Watch"), self.toggle)
        skip = Tool("target", _("Wasted"), self._skip_to_wasted)
        skip.enabled = bool(self.wasted)
        copy = Tool("copy", _("Copy"), partial(copy_solve, app, self.steps))
        self._slider = Slider(range(self.last + 1), self.step, self.seek)
        timeline = Column(
            paragraph(self._about_wasted(), 14, soft=True, align="center"),
            Row(Ticks([step / self.last for step in self.wasted or ()]), padding=(27, 0)),
            self._slider,
            spacing=0,
        )
        titles = _("Replay"), spaced(self._start.size)
        tools = skip, self._earlier, self._toggle, self._later, copy
        return Frame(app, titles, self.pair, tools, above_tools=timeline)

    def enter(self) -> None:
        if self.wasted is None:
            work = partial(best_way, self._start, phone=self.app.device.is_phone)
            self._search.start(work, self._found_way)

    def leave(self) -> None:
        super().leave()
        self._search.cancel()

    def seen(self, sight: Sight) -> None:
        if sight is not Sight.CLEAR and self.playing:
            self.toggle()

    def refresh(self) -> None:
        own, best = (min(self.step, len(path) - 1) for path in (self.steps, self.best))
        position, _move, seconds = self.steps[own]
        is_wasted = self.step in (self.wasted or ())
        moved = position.tiles[self.steps[own - 1].position.gap] if is_wasted else 0
        self.pair.boards[0].show(position, Marks(wasted=moved))
        self.pair.boards[1].show(self.best[best])
        done, total = (
            sum(bool(s.move) for s in part) for part in (self.steps[: own + 1], self.steps)
        )
        time = "" if seconds is None else f" · {fine_time(seconds)}"
        self.pair.captions[0].text = _("You") + f" {done} / {total}{time}"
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
        elif key == Key("c", ctrl=True):
            copy_solve(self.app, self.steps)
        return bool(key.step) or key in (Key("space"), Key("c", ctrl=True))

    def _about_wasted(self) -> str:
        if self.wasted is None:
            return _("Looking for wasted moves…")
        moves = count_moves(len(self.wasted))
        if not (self._way and self._way.shortest):
            return _("In red: {moves} that went round in a circle").format(moves=moves)
        said = _("Wasted, in red: {moves}")
        return said.format(moves=moves) if self.wasted else _("Not a move was wasted")

    def _skip_to_wasted(self) -> None:
        if self.wasted:
            self.seek(next((step for step in self.wasted if step > self.step), self.wasted[0]))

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
        times = [step.seconds for step in self.steps[self.step : self.step + 2]]
        if len(times) < 2 or not times[0] or not times[1]:
            return _UNTIMED_WAIT
        return min(max(times[1] - times[0], _LEAST_WAIT), _MOST_WAIT)

    def _found_way(self, way: Solution) -> None:
        def judge(cancel: Event) -> list[int]:
            shortest = partial(best_way, cancel=cancel, phone=self.app.device.is_phone)
            return wasted(self.steps, shortest if way.shortest else None)

        self._way, self.best = way, along(self._start, way.moves)
        self._search.start(judge, self._found_wasted)
        self.rebuild()

    def _found_wasted(self, steps: list[int]) -> None:
        self.wasted = steps
        self.rebuild()
