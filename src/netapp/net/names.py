"""What boards and their grades are called."""

import re

from netapp.i18n import _, ngettext
from netcore import Board

SIZES = 5, 7, 9
DAILY = "net/daily"


def category(board: Board) -> str:
    """The table of records for boards of this shape."""
    return f"net/{board.width}x{board.height}{'w' if board.wrap else ''}"


def size_category(side: int) -> str:
    return f"net/{side}x{side}"


def category_name(name: str) -> str | None:
    """None if it is not one of Net's tables."""
    if name == DAILY:
        return _("Daily")
    if not (match := re.fullmatch(r"net/(\d+)x(\d+)(w?)", name)):
        return None
    size = size_name(int(match[1]), int(match[2]))
    return _("{size} wrap").format(size=size) if match[3] else size


def size_name(width: int, height: int) -> str:
    return f"{width} × {height}"


def grade_name(grade: object) -> str:
    names = {
        "any": _("any"),
        "easy": _("easy"),
        "medium": _("medium"),
        "hard": _("hard"),
        "guess": _("needs a guess"),
        "ambiguous": _("several solutions"),
    }
    return names.get(str(grade), _("not graded"))


def turns(count: int) -> str:
    return ngettext("{n} turn", "{n} turns", count)
