"""Fifteen's own catalogue of translations."""

from netapp.i18n import Catalogue

_own = Catalogue("fifteen")
_, ngettext = _own.gettext, _own.ngettext


def listed(numbers: tuple[int, ...] | list[int]) -> str:
    """Such as "10, 11 and 12"."""
    *others, last = map(str, numbers)
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def grouped(number: int) -> str:
    """With a narrow space after the thousands."""
    return f"{number:,}".replace(",", "\N{THIN SPACE}")


def count_moves(count: int) -> str:
    return ngettext("{n} move", "{n} moves", count)


def count_lives(count: int) -> str:
    return ngettext("{n} life", "{n} lives", count)
