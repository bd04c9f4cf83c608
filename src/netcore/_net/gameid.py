"""Game IDs, `WxH:digits`, in every spelling that people have."""

import re

from netcore._net.size import MAX_SIDE, Size
from netcore._shared.errors import FormatError
from netcore._shared.text import bare_id, excerpt

MAX_ID = 4 << 20  # the largest board with every wall, and line breaks

# After the size come his generator's parameters: w wraps, b is a wall density, a allows ambiguity.
_HEAD = re.compile(r"([0-9]+)(?:x([0-9]+))?((?:[wa]|b[0-9.]*+(?:e-[0-9]+)?){0,3}):")
_STRAY = re.compile(r"^[vh]|[^0-9a-fvh]")
_UNUSUAL_MARKS = re.compile(r"(?:hv|vv|hh)")


class ShortIdError(FormatError):
    """An ID has too few tiles, so the rest may be on the next line."""


def respell(pasted: str) -> tuple[Size, str]:
    """A game ID's size, and the ID, checked, in the spelling that the text kernel reads."""
    if len(pasted) > MAX_ID:
        raise FormatError(f"longer than {MAX_ID >> 20} MB, which no game ID is")
    text = bare_id(pasted, "Net")
    head = _HEAD.match(text)
    if not head:
        raise FormatError(f"{excerpt(pasted.strip())} is not a Net game ID, such as 2x2:8c23")
    size = Size(_side(head[1]), _side(head[2] or head[1]), "w" in head[3])
    body = text[head.end() :]
    if stray := _STRAY.search(body):
        if re.fullmatch(r"[0-9]+,[0-9,]+", body):
            raise FormatError(f"{excerpt(text)} is a game of Fifteen, not of Net")
        place = _tiles(body[: stray.start()]) + 1
        raise FormatError(f"tile {place} is {stray[0]!r}, which is not a hex digit")
    if (tiles := _tiles(body)) != size.area:
        kind = ShortIdError if tiles < size.area else FormatError
        raise kind(f"a {size} board has {size.area} tiles, but this ID has {tiles}")
    if _UNUSUAL_MARKS.search(body):
        body = re.sub(r"[vh]{2,}", lambda marks: "".join(sorted(set(marks[0]), reverse=True)), body)
    return size, f"{size}:{body}"


def _side(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > 9 or not 1 <= int(digits) <= MAX_SIDE:
        raise FormatError(f"a board's sides are from 1 to {MAX_SIDE}, not {excerpt(digits)}")
    return int(digits)


def _tiles(body: str) -> int:
    return len(body) - body.count("v") - body.count("h")
