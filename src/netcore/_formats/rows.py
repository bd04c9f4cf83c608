"""One line of a list or a table, read leniently. The text kernel leaves its odd lines to this.

Nothing here depends on a separator or on the order of columns: a game ID is known by its look.
"""

import re
from contextlib import suppress

from netcore._formats import records
from netcore._net.gameid import respell
from netcore._net.grade import GRADES
from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt

REMARKS = ("#", "//", "sep=")  # the last is a spreadsheet's
_SEPARATORS = re.compile(r"[\t,;|]")
_SIZED = re.compile(r"[0-9] ?[x×] ?[0-9]+[wab0-9. ]{0,20}(:|#|%3a|%23)", re.IGNORECASE)
_ID_LIKE = re.compile(r"[0-9][wab. ]{0,4}(:|#|%3a|%23)|sgtpuzzles:", re.IGNORECASE)
_BLANK = re.compile(r"[\s,;|\"'\-=+:\u200b\x1a\0]*|```[a-zA-Z]*")  # Markdown's rules, fences
_HEADER = re.compile(r"(^|[\t,;|])[\s\"']*(game|board|puzzle)?[ _-]?id[\s\"']*($|[\t,;|])")
_GRADE_FIELD = re.compile(rf"[\t,;|][\"' ]*({'|'.join(GRADES)})[\"' ]*[\t,;|]")
_TILES = re.compile(r"[0-9]w? ?(:|%3a) ?[0-9a-fvh]{4}|\b[0-9a-f][0-9a-fvh]{8}", re.IGNORECASE)
_CONTINUATION = re.compile(r"[\s>]*[0-9a-fvh][0-9a-fvh\s]*", re.IGNORECASE)


def looks_like_id(text: str) -> bool:
    return bool(_ID_LIKE.search(text))


def is_continuation(line: str) -> bool:
    """Whether it could be the rest of an ID that a mail program broke."""
    return bool(_CONTINUATION.fullmatch(line))


def is_data(line: str) -> bool:
    """Whether it holds a board, or is a row that lost its ID. Such a line is never passed over."""
    is_json = line.lstrip().startswith("{")
    return is_json or any(sign.search(line) for sign in (_SIZED, _TILES, _GRADE_FIELD))


def is_remark(line: str) -> bool:
    """A blank row or a comment."""
    line = line.lstrip("\ufeff").strip()
    return bool(_BLANK.fullmatch(line)) or line.lstrip('"').startswith(REMARKS)


def is_header(line: str) -> bool:
    if looks_like_id(line) or is_data(line):
        return False
    words = set(re.findall(r"[a-z]+", line := line[:1000].lower()))
    return bool(_HEADER.search(line)) or len(words & {"id", "grade", "par", "solution"}) >= 3


def game_ids(line: str) -> list[str]:
    """Those on a line, respelt. A blank row, a comment and a header have none."""
    line = line.lstrip("\ufeff").strip()
    if is_remark(line) or is_header(line):
        return []
    if line.startswith(("{", '["', "[{", "[]")):
        return records.game_ids(records.loads(line.removesuffix(",")))
    fields = _SEPARATORS.split(line)
    candidates = list(filter(_SIZED.search, fields)) or list(filter(looks_like_id, fields))[:1]
    if len(candidates) == 1 and re.fullmatch(r"[^,]*:[0-9]+(,[0-9]+){3,}", line):
        candidates = [line]  # Fifteen's commas are no separators; this gets the error that says so
    if not candidates:
        raise FormatError(f"{excerpt(line)} is not a Net game ID, such as 2x2:8c23")
    return list(dict.fromkeys(found for field in candidates for found in _ids_in(field)))


def _ids_in(field: str) -> list[str]:
    """Spaces may be inside one ID, or between IDs and other words."""
    try:
        return [respell(field)[1]]
    except FormatError as whole:
        words = field.split()
        candidates = list(filter(_SIZED.search, words)) or list(filter(looks_like_id, words))[-1:]
        if len(words) == 1 or not candidates:
            raise
        if len(candidates) == 1:
            with suppress(FormatError):  # a label, then an ID with spaces in it
                return [respell("".join(words[words.index(candidates[0]) :]))[1]]
        try:
            return [respell(word)[1] for word in candidates]
        except FormatError:
            if candidates == words[:1] and all(map(is_continuation, words[1:])):
                raise whole from None
            raise
