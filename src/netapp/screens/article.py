"""Pages of help: sections of text, each with a picture that the game draws itself."""

from kivy.uix.widget import Widget

from netapp.widgets.layout import Card, Column, Row
from netapp.widgets.text import heading, paragraph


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
