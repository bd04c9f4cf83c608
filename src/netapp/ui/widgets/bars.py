"""The top bar, the toolbar, a figure, and the card that speaks under a board."""

from collections.abc import Iterable

from kivy.uix.widget import Widget

from netapp.i18n import _
from netapp.ui import theme
from netapp.ui.theme import Colour
from netapp.ui.widgets.buttons import Action, IconButton
from netapp.ui.widgets.layout import Card, Column, Row
from netapp.ui.widgets.paint import backdrop
from netapp.ui.widgets.text import Text, paragraph


class TopBar(Row):
    def __init__(self, title: str, back: Action, *actions: Widget, subtitle: str = "") -> None:
        self.title = Text(title, 18 if subtitle else 20, bold=True)
        self.subtitle = Text(subtitle, 13, theme.colours.soft)
        titles = Column(self.title, self.subtitle if subtitle else None, spacing=0, padding=(4, 0))
        super().__init__(
            IconButton("back", back, _("Back")), titles, *actions, spacing=0, padding=(6, 4)
        )
        self.at_least(60)


class Toolbar(Row):
    """One row of at most `MOST` tools, on a card. Whatever else a screen does goes in its menu."""

    MOST = 5

    def __init__(self, tools: Iterable[Widget]) -> None:
        super().__init__(spacing=3, padding=5)
        backdrop(self, theme.colours.card, 23)
        self.show(tools)

    def show(self, tools: Iterable[Widget]) -> None:
        if (wanted := list(tools)) != self.children[::-1]:
            self.clear_widgets()
            self.add(*wanted)


class Stat(Column):
    """A figure over its name."""

    def __init__(self, name: str, value: str = "", size: float = 28) -> None:
        self.value = Text(value, size, bold=True, align="center")
        self.name = Text(name, 14 if size > 20 else 12, theme.colours.soft, align="center")
        super().__init__(self.value, self.name, spacing=0)


class Note(Card):
    """A coloured title and a sentence, with room at the side for buttons."""

    def __init__(
        self, title: str, text: str, *buttons: Widget, colour: Colour | None = None
    ) -> None:
        self.title = Text(title, 16, colour or theme.colours.hint, bold=True, wrap=True)
        self.body = paragraph(text, 15)
        row = Row(Column(self.title, self.body, spacing=3), *buttons, spacing=4)
        super().__init__(row, padding=(16, 12, 6 if buttons else 16, 12))
