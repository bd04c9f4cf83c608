"""A screen keeps its state and makes its widgets anew whenever their look has to change."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from netapp.screens.keys import Key
from netapp.widgets.bars import TopBar
from netapp.widgets.layout import Column
from netapp.widgets.scroll import Scroller

if TYPE_CHECKING:
    from netapp.app import NetApp


class Screen:
    def __init__(self, app: NetApp) -> None:
        self.app = app

    def build(self) -> Widget:
        """Called each time it comes to the top, and for a new theme, language or orientation."""
        raise NotImplementedError

    def enter(self) -> None:
        """It has come to the top, and has been built."""

    def leave(self) -> None:
        """It has been closed or covered by another, or the app is stopping."""

    def suspend(self) -> None:
        """The window has been hidden or minimised."""

    def wake(self) -> None:
        """The window is back."""

    def overlaid(self, sheet_open: bool) -> None:
        """A sheet has opened over it, or has closed."""

    def key(self, key: Key) -> bool:
        """Whether the key was used. Those that were not move the focus among the buttons."""
        return False

    def back(self) -> bool:
        """Whether Back was used up here. If not, the screen closes."""
        return False

    def rebuild(self) -> None:
        if self.app.navigator.screen is self:
            self.app.navigator.rebuild()


class Page(Screen):
    """A top bar over a column that scrolls, and that keeps its place when it is rebuilt."""

    widest = 600.0
    scroller: Scroller | None = None

    def title(self) -> str:
        raise NotImplementedError

    def content(self) -> Iterable[Widget | None]:
        raise NotImplementedError

    def actions(self) -> Iterable[Widget]:
        """For the right of the top bar."""
        return ()

    def footer(self) -> Widget | None:
        """Stays in sight under the column."""
        return None

    def build(self) -> Widget:
        column = Column(*self.content(), padding=(16, 4, 16, 24))
        self.scroller = Scroller(column, self.widest, self.scroller.offset if self.scroller else 0)
        page = BoxLayout(orientation="vertical")
        page.add_widget(_in_line_with(column, TopBar(self.title(), self.app.back, *self.actions())))
        page.add_widget(self.scroller)
        if footer := self.footer():
            page.add_widget(_in_line_with(column, Column(footer, padding=(16, 8, 16, 12))))
        return page


def _in_line_with(column: Widget, widget: Widget) -> Widget:
    widget.size_hint_x, widget.width, widget.pos_hint = None, column.width, {"center_x": 0.5}
    column.bind(width=widget.setter("width"))
    return widget
