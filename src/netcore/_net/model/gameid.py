"""Game IDs, `WxH:digits` or `tiling-WxH:digits`, in every spelling that people have."""

import re

from netcore._net.model.size import SQUARE, Size
from netcore._net.model.tilings import BY_NAME
from netcore._shared.errors import FormatError
from netcore._shared.text import bare_id, excerpt, other_game, too_long

MAX_ID = 4 << 20  # the largest board with every wall, and line breaks

# After the size come his generator's parameters: w wraps, b is a wall density, a allows ambiguity.
_HEAD = re.compile(
    r"(?:([a-z]{1,30})[-–])?0*([0-9]+)(?:x0*([0-9]+))?((?:[wa]|b[0-9.]*+(?:e-[0-9]+)?){0,3}):"
)
BARE_ID = re.compile(r"[a-z-]*+[0-9]++x[0-9]++w?:[0-9a-fvh]*+")  # there is nothing to strip from it
_STRAY = re.compile(r"^[vh]|[^0-9a-fvh]")
_UNUSUAL_MARKS = re.compile(r"(?:hv|vv|hh)")


def respell(pasted: str) -> tuple[Size, str]:
    """A game ID's size, and the ID, checked, in the spelling that the text kernel reads."""
    if len(pasted) > MAX_ID:
        raise too_long("this text, which would be one game ID,", MAX_ID)
    text = pasted if BARE_ID.fullmatch(pasted) else bare_id(pasted, "Net")
    head = _HEAD.match(text)
    if not head:
        raise not_an_id(pasted)
    width, height = int(head[2][:30]), int((head[3] or head[2])[:30])
    size = Size(width, height, "w" in head[4], head[1] or SQUARE).checked()
    body = text[head.end() :]
    if stray := _STRAY.search(body):
        if re.fullmatch(r"[0-9]+,[0-9,]+", body):
            raise other_game(f"{excerpt(text)} is a game of", "Fifteen", "Net")
        place = _digits(body[: stray.start()]) // size.digits + 1
        raise FormatError(
            f"tile {place} is {stray[0]!r}, which is not a hex digit", code="bad-tile", tile=place
        )
    if (digits := _digits(body)) != size.area * size.digits:
        each = "" if size.square else " of two digits"
        raise FormatError(
            f"a {size} board has {size.area} tiles{each}, "
            f"but this ID has {digits / size.digits:.10g}",
            code="tile-count",
            size=str(size),
            wanted=size.area,
            found=digits // size.digits,
        )
    if not size.square:
        if digits != len(body):
            raise no_walls(size)
        check_sides(size, bytes.fromhex(body))
    elif _UNUSUAL_MARKS.search(body):
        body = re.sub(r"[vh]{2,}", lambda marks: "".join(sorted(set(marks[0]), reverse=True)), body)
    return size, f"{size}:{body}"


def check_sides(size: Size, tiles: bytes) -> None:
    """Refuses a tile with a bit that is none of its cell's sides."""
    if (cell := size.graph.first_misfit(tiles)) >= 0:
        sides = BY_NAME[size.tiling].cells[memoryview(size.graph.kind)[cell]].sides
        raise FormatError(
            f"tile {cell + 1} is {tiles[cell]} (hex {tiles[cell]:02x}), which has a cable where "
            f"its cell has no side: the bits of its sides are {', '.join(map(str, sides))}",
            code="no-such-side",
            tile=cell + 1,
        )


def not_an_id(text: str) -> FormatError:
    message = f"{excerpt(text.strip())} is not a Net game ID, such as 2x2:8c23"
    return FormatError(message, code="not-an-id")


def no_walls(size: Size) -> FormatError:
    return FormatError(
        f"only square boards have walls, and this one is {size.tiling}", code="walls-need-squares"
    )


def size_of_code(code: int) -> Size:
    """Of a line that the text kernel has read."""
    return Size(code >> 16, code >> 6 & 1023, bool(code & 32), sorted(BY_NAME)[code & 31])


def _digits(body: str) -> int:
    return len(body) - body.count("v") - body.count("h")
