"""What a pack says of itself, beside its boards."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from netcore._shared.errors import FormatError, RequestError
from netcore._shared.text import encodable

if TYPE_CHECKING:
    from netcore._net.model.batch import Chunk

MAX_TITLE = 1000
FRONT_MATTER = ("author", "isbn", "introduction")


class Section(NamedTuple):
    """A world of a game, a chapter of a book or a weekday. A board names its own in its label."""

    name: str
    text: str = ""


class About(NamedTuple):
    title: str = ""
    # The keywords of `generate` that make these boards again, and the number of its "stream".
    # It is None once boards were filtered, sorted or mixed.
    origin: dict[str, Any] | None = None
    author: str = ""
    isbn: str = ""
    introduction: str = ""
    sections: tuple[Section, ...] = ()
    calendar: bool = False  # whether boards have dates

    @property
    def label_columns(self) -> tuple[str, ...]:
        """What a table of these boards has beside its usual columns."""
        wanted = {"section": self.sections, "date": self.calendar}
        return tuple(name for name, present in wanted.items() if present)

    @property
    def matter(self) -> dict[str, Any]:
        """What a recipe gave beside the title, as JSON. `stored_matter` reads it back."""
        fields = {name: getattr(self, name) for name in (*FRONT_MATTER, "calendar")}
        fields["sections"] = [section._asdict() for section in self.sections]
        return {name: value for name, value in fields.items() if value}


def checked_title(title: str) -> str:
    if not isinstance(title, str):
        raise TypeError(f"a title is a str, not {type(title).__name__}")
    if len(title) > MAX_TITLE:
        raise RequestError(f"a title has at most {MAX_TITLE} characters, not {len(title)}")
    return encodable(title)


def stored_about(what: str, fields: dict[str, Any], newest: int) -> About:
    """Of a file that may give its `version` and `title`. Another program's need not."""
    version, title = fields.get("version", newest), fields.get("title") or ""
    if re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version)):  # as another program may have saved it
        version = int(float(version))
    if type(version) is not int or version < 1 or not isinstance(title, str):
        raise FormatError(f"{what} is damaged: its version or title is wrong", code="damaged")
    if version > newest:
        raise FormatError(
            f"{what} has format version {version}, and we read up to {newest}: upgrade netcore",
            code="newer-format",
        )
    return stored_matter(what, About(encodable(title[:MAX_TITLE])), fields)


def stored_matter(what: str, about: About, fields: dict[str, Any]) -> About:
    def words(record: Any, key: str) -> str:
        value = (record.get(key) or "") if isinstance(record, dict) else None
        if not isinstance(value, str):
            raise FormatError(f'{what} is damaged: its "{key}" is not text', code="damaged")
        return encodable(value)

    listed = fields.get("sections") or []
    if not isinstance(listed, list):
        raise FormatError(f'{what} is damaged: its "sections" is not a list', code="damaged")
    author, isbn, introduction = (words(fields, key) for key in FRONT_MATTER)
    sections = tuple(Section(words(entry, "name"), words(entry, "text")) for entry in listed)
    calendar = bool(fields.get("calendar"))
    return About(about.title, about.origin, author, isbn, introduction, sections, calendar)


def merged(parts: list[tuple[About, int]]) -> About:
    """Of packs with those counts, one after another. Shards in order have a single run's origin."""

    def if_shared(name: str) -> str:
        values: set[str] = {getattr(about, name) for about, _ in parts}
        return values.pop() if len(values) == 1 else ""

    first, start = parts[0][0].origin, 0
    for about, count in parts:
        expected = first and first | {"start": first.get("start", 0) + start}
        if {"start": 0} | (about.origin or {}) != expected:
            first = None
        start += count
    sections = {section.name: section for about, _ in parts for section in about.sections}
    author, isbn, introduction = map(if_shared, FRONT_MATTER)
    calendar = any(about.calendar for about, _ in parts)
    return About(
        if_shared("title"), first, author, isbn, introduction, (*sections.values(),), calendar
    )


def with_labels(about: About, chunks: Iterable[Chunk]) -> About:
    """Boards from a table bring sections and dates that nothing has announced."""
    sections, calendar = {section.name: section for section in about.sections}, about.calendar
    for chunk in chunks:
        if chunk.has_labels:
            for name in filter(None, chunk.column(lambda batch: batch.sections)):
                sections.setdefault(name, Section(name))
            calendar = calendar or any(chunk.column(lambda batch: batch.dates).tolist())
    return about._replace(sections=tuple(sections.values()), calendar=calendar)
