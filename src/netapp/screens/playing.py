"""What every screen with a board has: the bar, the figures, the tools, and pausing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.screens.frame import Cover, Frame
from netapp.screens.keys import Key
from netapp.screens.screen import Screen
from netapp.widgets.bars import Stat, TopBar
from netapp.widgets.buttons import Action, Entry, IconButton, tool_row
from netapp.widgets.layout import Column, Row

if TYPE_CHECKING:
    from netapp.app import NetApp

MenuItem = tuple[str, str, Action]  # icon, title, action


class BoardScreen(Screen):
    """A subclass gives the parts, shows its state in `refresh` and keeps its time by `run`."""

    pausable = True

    def __init__(self, app: NetApp) -> None:
        super().__init__(app)
        self.paused = False
        self._entered = self._hidden = self._under_sheet = False

    def titles(self) -> tuple[str, str]:
        raise NotImplementedError

    def make_board(self) -> Widget:
        raise NotImplementedError

    def figures(self) -> dict[str, str]:
        """Each figure by its name."""
        return {}

    def make_tools(self) -> Iterable[Widget]:
        return ()

    def menu(self) -> list[MenuItem]:
        return []

    def run(self, running: bool) -> None:
        """Time starts or stops: the board is in sight and can be played, or no longer."""

    def can_pause(self) -> bool:
        return self.pausable

    def pauses_when_hidden(self) -> bool:
        return self.can_pause()

    @property
    def running(self) -> bool:
        return self._entered and not (self.paused or self._hidden or self._under_sheet)

    def build(self) -> Widget:
        title, subtitle = self.titles()
        self._pause_button = IconButton("pause", self.toggle_pause, _("Pause"))
        actions = [self._pause_button] if self.pausable else []
        if self.menu():
            actions.append(IconButton("more", self._open_menu, _("More")))
        self.bar = TopBar(title, self.app.back, *actions, subtitle=subtitle)
        self.stats = [Stat(name) for name in self.figures()]
        tall = self.app.navigator.tall
        stats = Row(*self.stats, spacing=4, padding=(12, 16 if tall else 0, 12, 2))
        self.frame = Frame(
            Column(self.bar, stats, spacing=0, padding=(0, 8 if tall else 2, 0, 0)),
            wide=self.app.navigator.wide,
        )
        self.board, self.tools = self.make_board(), tool_row(*self.make_tools())
        self._cover = Cover(self.toggle_pause)
        self._note: Widget | None = None
        self._panel: Widget | None = None
        self.refresh()
        return self.frame

    def refresh(self) -> None:
        """Shows the state. A subclass adds its board, its tools and its note."""
        self.show_figures()
        self._pause_button.enabled = self.paused or self.can_pause()
        self._fill_frame()

    def show_figures(self) -> None:
        for stat, (name, value) in zip(self.stats, self.figures().items(), strict=True):
            stat.name.text, stat.value.text = name, value

    def show_note(self, note: Widget | None) -> None:
        """Between the board and the tools."""
        self._note = note
        self._fill_frame()

    def show_panel(self, panel: Widget | None) -> None:
        """In place of the note and the tools, as for a result."""
        self._panel = panel
        self._fill_frame()

    def toggle_pause(self) -> None:
        if self.paused or self.can_pause():
            self.paused, self._hidden = not self.paused, False
            self.run(self.running)
            self.refresh()

    def key(self, key: Key) -> bool:
        if key.name == "p" or (self.paused and key.name in ("space", "enter")):
            self.toggle_pause()
            return True
        return False

    def enter(self) -> None:
        self._entered, self._hidden = True, False
        self.run(self.running)

    def leave(self) -> None:
        self._entered = False
        self.run(False)

    def suspend(self) -> None:
        self._hidden = True
        self.paused = self.paused or self.pauses_when_hidden()
        self.run(False)
        self.refresh()

    def wake(self) -> None:
        self._hidden = False
        self.run(self.running)

    def overlaid(self, sheet_open: bool) -> None:
        self._under_sheet = sheet_open
        self.run(self.running)
        self._fill_frame()

    def _fill_frame(self) -> None:
        covered = self.paused or (self._under_sheet and self.pauses_when_hidden())
        if self.frame.parts.get("board") is not (self._cover if covered else self.board):
            self._pause_button.icon.show("play" if covered else "pause")
        self.frame.put("board", self._cover if covered else self.board)
        self.frame.put("note", None if covered else self._panel or self._note)
        self.frame.put("foot", None if covered or self._panel else self.tools)

    def _open_menu(self) -> None:
        entries = (
            Entry(title, self.app.closing_sheet(action), lead=icon, card=False)
            for icon, title, action in self.menu()
        )
        self.app.sheet("", *entries)
