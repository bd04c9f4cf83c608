"""What a pack says of itself, beside its boards."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from netcore._shared.errors import FormatError, RequestError
from netcore._shared.text import encodable

MAX_TITLE = 1000
TARGET_OPTIONS = ("level", "depth", "stalls", "rating")


class Origin(NamedTuple):
    """All that it takes to make the same boards again."""

    size: str
    grades: tuple[str, ...]
    walls: float
    distinct: bool
    seed: int
    start: int
    stream: int
    shape: str | None = None  # its name; for one that was drawn, with a checksum
    holes: float = 0.0
    # Of boards made to order, in the words of the options.
    level: str | None = None
    depth: str | None = None
    stalls: str | None = None
    rating: str | None = None


class About(NamedTuple):
    title: str = ""
    origin: Origin | None = None  # None once boards were filtered, sorted or mixed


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
    return About(encodable(title[:MAX_TITLE]))


def merged(parts: list[tuple[About, int]]) -> About:
    """Of packs with those counts, one after another. Shards in order have a single run's origin."""
    titles = {about.title for about, _ in parts}
    first, start = parts[0][0].origin, 0
    for about, count in parts:
        if first and about.origin != first._replace(start=first.start + start):
            first = None
        start += count
    return About(titles.pop() if len(titles) == 1 else "", first)
