"""A page that scrolls under a top bar, and the parts that help and settings are made of."""

from collections.abc import Callable, Iterable
from typing import Any

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from netapp.ui import theme
from netapp.ui.app import NetApp, Screen
from netapp.ui.widgets.bars import TopBar
from netapp.ui.widgets.buttons import Action, Entry
from netapp.ui.widgets.controls import Choice, Switch
from netapp.ui.widgets.icons import Glyph, Icon
from netapp.ui.widgets.layout import Card, Column, Row
from netapp.ui.widgets.scroll import Scroller
from netapp.ui.widgets.text import Text, heading, paragraph


class Page(Screen):
    """A top bar over a column that scrolls, and that keeps its place when it is rebuilt."""

    widest = 600.0
    two_columns = False  # whether its content makes use of `columns`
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

    @property
    def side_by_side(self) -> bool:
        navigator = self.app.navigator
        return self.two_columns and navigator.wide and navigator.width >= dp(700)

    def columns(self, left: list[Widget | None], right: list[Widget | None]) -> Widget:
        """Side by side where there is room, and else one under the other."""
        if not self.side_by_side:
            return Column(*left, *right)
        halves = Column(*left), Column(*right)
        for half in halves:
            half.pos_hint = {"top": 1}
        return Row(*halves, spacing=20)

    def build(self) -> Widget:
        column = Column(*self.content(), padding=(16, 4, 16, 24))
        widest = 960 if self.side_by_side else self.widest
        self.scroller = Scroller(column, widest, self.scroller.offset if self.scroller else 0)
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


def caption(text: str) -> Widget:
    """Over a card, or a run of them."""
    return Row(Text(text, 15, theme.colours.soft, bold=True), padding=(6, 8, 6, 0))


def link(icon: str | Glyph, title: str, subtitle: str, action: Action) -> Widget:
    """A card that leads to another screen."""
    lead, arrow = Icon(icon, 26, theme.colours.server), Icon("forward", 18, theme.colours.soft)
    return Entry(title, action, subtitle, lead=lead, end=arrow)


def section(title: str, *texts: str, picture: Widget | None = None) -> Card:
    """The picture goes between the title and the paragraphs."""
    shown = Column(picture, padding=(0, 4)) if picture else None
    return Card(heading(title, 18), shown, *(paragraph(text) for text in texts), spacing=10)


def table(title: str, *rows: tuple[str, str]) -> Card:
    """Terms, and what each of them means."""
    lines = []
    for term, meaning in rows:
        first, second = heading(term, 15), paragraph(meaning, 15)
        first.size_hint_x = 0.8
        first.pos_hint = second.pos_hint = {"top": 1}
        lines.append(Row(first, second))
    return Card(heading(title, 18), *lines, spacing=10)


def setter(app: NetApp, setting: str) -> Callable[[object], None]:
    return lambda value: app.change(**{setting: value})


def setting_choice(app: NetApp, setting: str, title: str, options: dict[Any, str]) -> Widget:
    return Choice(options, getattr(app.settings, setting), setter(app, setting), title)


def setting_switch(app: NetApp, setting: str, title: str, subtitle: str = "") -> Widget:
    return Switch(title, getattr(app.settings, setting), setter(app, setting), subtitle)
