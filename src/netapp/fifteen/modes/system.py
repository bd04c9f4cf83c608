"""A system of one's own: tap tiles to make its stages, and see how long its solutions are."""

from functools import partial
from statistics import fmean
from threading import Event
from typing import Any

from netapp.fifteen.board.view import Board, Marks
from netapp.fifteen.modes.classic import lesson_screen
from netapp.fifteen.play.screen import BoardScreen
from netapp.fifteen.play.sheets import ask_text
from netapp.fifteen.rules import SLOTS
from netapp.fifteen.words import _, spaced
from netapp.i18n import decimal, number
from netapp.store.documents import Document, checked
from netapp.ui import theme
from netapp.ui.app import NetApp
from netapp.ui.keys import Key
from netapp.ui.screens.frame import Frame, MenuItem
from netapp.ui.screens.tasks import Task
from netapp.ui.widgets.bars import Stat
from netapp.ui.widgets.buttons import Tool
from netapp.ui.widgets.layout import Card, Row
from netapp.ui.widgets.text import Text, paragraph
from netcore import RequestError, fifteen
from netcore.fifteen import Position, System

DEALS = 1000  # the same for every system, which makes a difference of half a move a real one
# The published mean lengths of shortest solutions: over all positions of 3x3 (Reinefeld, 1993) and
# of 4x4 (Korf and Schultze, 2005), and over fifty random ones of 5x5 (Korf and Felner, 2002).
SHORTEST = {"3x3": 22.0, "4x4": 52.6, "5x5": 100.8}
_PAUSE = 0.3  # seconds without a tap before a system is measured, as its tables can take seconds

Stages = list[list[int]]  # the last one is open, and takes the next tile that is tapped


def _systems(stored: Any) -> dict[str, Stages]:
    systems = {}
    for size, stages in stored.items():
        highest = len(Position.goal(size).tiles) - 1
        systems[size] = [[checked(tile, int, 1, highest) for tile in stage] for stage in stages]
    return systems


_SYSTEMS = Document(SLOTS + "systems", _systems, merge=lambda ours, theirs: theirs | ours)


def written(stages: Stages) -> str:
    return " / ".join(" ".join(map(str, sorted(stage))) for stage in stages if stage)


def mean_length(system: System, cancel: Event) -> float:
    deals = fifteen.deal_many(system.size, DEALS, seed=1)
    ways = fifteen.solve_many(deals, system=system, cancel=cancel, threads=1)
    return fmean(len(way.moves) for way in ways if way)


def refusal(error: Exception) -> str:
    sentences = {
        "no-such-tile": _("This board has tiles 1 to {highest}, and no {tile}."),
        "tile-twice": _("Tile {tile} is named twice."),
        "stage-too-large": _("Stage {stage} is too large to search. Its limit in tiles is {most}."),
        "walled-in": _("Stage {stage} walls in the home of {tile}. Place {tile} by then."),
        "ring": _("Stage {stage} leaves a ring, in which no tile can pass another."),
    }
    code, fields = getattr(error, "code", ""), getattr(error, "fields", {})
    if code == "walled-in" and not fields["tile"]:
        return _("Stage {stage} walls in the gap's corner.").format(**fields)
    return sentences.get(code, _("Write only numbers, with / between the stages.")).format(**fields)


class SystemScreen(BoardScreen):
    """Each size keeps one system, which is saved at every change, finished or not."""

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self._measuring = Task()
        self.means: dict[System, float] = {}
        size = app.settings.system_size or app.settings.fifteen_size
        self._load(size if size in SHORTEST else "4x4")

    def make_frame(self) -> Frame:
        self.board = Board(Position.goal(self.size), self.push, settings=self.tapping)
        self._undo = Tool("undo", _("Undo"), self.undo)
        self._end = Tool("check", _("End stage"), self.end_stage)
        self._learn = Tool("coach", _("Coach"), self.learn)
        self._share = Tool("share", _("Share"), self.share)
        self._written = Text("", 16, bold=True, align="center", wrap=True)
        self._own, self._ahrens = Stat(_("yours"), size=22), Stat(_("Ahrens'"), size=22)
        shortest = Stat(_("shortest"), decimal(f"{SHORTEST[self.size]:.1f}"), 22)
        self._advice = paragraph("", 14, align="center")
        advice = Row(self._advice)
        advice.at_least(40)  # or the board would move under the finger as the advice changes
        figures = Row(self._own, self._ahrens, shortest, spacing=4)
        tools = self._undo, self._end, self._learn, self._share
        titles = _("Your system"), spaced(self.size)
        frame = Frame(self.app, titles, self.board, tools, menu=self.menu)
        frame.show_note(Card(self._written, figures, advice, spacing=6, padding=(12, 10)))
        return frame

    def menu(self) -> list[MenuItem]:
        return [
            ("paste", _("Type or paste a system"), self._ask_text),
            ("coach", _("Start from Ahrens' method"), partial(self._take, self._usual)),
            ("restart", _("Start from nothing"), partial(self._change, [[]])),
            *(
                ("size", _("A system for {size}").format(size=spaced(s)), partial(self._resize, s))
                for s in SHORTEST
                if s != self.size
            ),
        ]

    def refresh(self) -> None:
        stages = dict.fromkeys(self.board.position.tiles, 0)
        stages |= {tile: n for n, stage in enumerate(self.stages, 1) for tile in stage}
        self.board.show(self.board.position, Marks(tuple(self.stages[-1]), stages=stages))
        self._undo.enabled, self._end.enabled = bool(self._earlier), bool(self.stages[-1])
        self._learn.enabled = self._share.enabled = self.system is not None
        apart = written(self.stages).replace(" ", "  ")  # or 1 2 would read as twelve
        self._written.text = apart or _("No stage yet")
        for stat, system in (self._own, self.system), (self._ahrens, self._usual):
            mean = self.means.get(system) if system else None
            stat.value.text = decimal(f"{mean:.1f}") if mean else "…" if system else "–"
        self._advice.text, colour = self._advised()
        self._advice.colour.rgba = colour

    def enter(self) -> None:
        self._measure()

    def leave(self) -> None:
        super().leave()
        self._measuring.cancel()

    def push(self, cell: int) -> None:
        """Puts a tile into the open stage, or takes it out of the stage that has it."""
        if tile := self.board.position.tiles[cell]:
            *closed, last = ([t for t in stage if t != tile] for stage in self.stages)
            is_new = not any(tile in stage for stage in self.stages)
            self._change([*filter(None, closed), [*last, tile] if is_new else last])

    def end_stage(self) -> None:
        if self.stages[-1]:
            self._change([*self.stages, []])

    def undo(self) -> None:
        if self._earlier:
            self._save(self._earlier.pop())

    def learn(self) -> None:
        self.app.open(lesson_screen(self.app, self.system))

    def share(self) -> None:
        if not self.app.device.share(str(self.system), _("Your system")):
            self.app.toast(_("Copied"))

    def key(self, key: Key) -> bool:
        actions = {"z": self.undo, "enter": self.end_stage, "v": self._ask_text}
        if key.name in actions:
            actions[key.name]()
        return key.name in actions

    def _advised(self) -> tuple[str, theme.Colour]:
        colours, fault = theme.colours, self._fault
        if self.system:
            said = _("Mean moves in {count} deals. The tiles left over are the last stage.")
            return said.format(count=number(DEALS)), colours.soft
        named = sum(map(bool, self.stages))
        if not fault or fault.fields.get("stage") == named + 1:  # too many tiles are left over
            said = _("Tap the tiles of stage {stage}, and then End stage.")
            return said.format(stage=len(self.stages)), colours.ink
        return refusal(fault), colours.server

    def _load(self, size: str) -> None:
        self.size, self._usual = size, System.ahrens(size)
        self._earlier: list[Stages] = []
        self._show((_SYSTEMS.read(self.app.store) or {}).get(size) or [[]])

    def _show(self, stages: Stages) -> None:
        self.stages = stages
        self.system: System | None = None
        self._fault: RequestError | None = None
        try:
            self.system = System(written(stages), self.size) if any(stages) else None
        except RequestError as error:
            self._fault = error

    def _change(self, stages: Stages) -> None:
        self._earlier.append(self.stages)
        self._save(stages)

    def _save(self, stages: Stages) -> None:
        store = self.app.store
        _SYSTEMS.write(store, (_SYSTEMS.read(store) or {}) | {self.size: stages})
        self.app.change(system_size=self.size)
        self._show(stages)
        self._measure()

    def _measure(self) -> None:
        """Measures Ahrens' system and then the player's, unless that has been done."""

        def work(cancel: Event) -> float:
            cancel.wait(_PAUSE)
            return mean_length(due[0], cancel)

        def measured(mean: float) -> None:
            self.means[due[0]] = mean
            self._measure()

        self._measuring.cancel()
        if due := [one for one in (self._usual, self.system) if one and one not in self.means]:
            self._measuring.start(work, measured)
        self.refresh()

    def _take(self, system: System) -> None:
        self._change([*map(list, system.stages[:-1]), []])

    def _resize(self, size: str) -> None:
        self._load(size)
        self.rebuild()
        self._measure()

    def _ask_text(self) -> None:
        advice = _("Name the tiles of each stage, with / between the stages.")
        read, example = partial(System, size=self.size), str(self._usual)
        ask_text(self.app, _("Your system"), advice, example, read, self._take, refusal)
