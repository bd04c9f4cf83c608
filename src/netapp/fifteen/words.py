"""Fifteen's own catalogue of translations, and the phrases that several screens share."""

from collections.abc import Sequence

from netapp.i18n import Catalogue, decimal
from netapp.store.clock import as_fine_time

_own = Catalogue("fifteen")
_, ngettext = _own.gettext, _own.ngettext


def listed(numbers: Sequence[int]) -> str:
    """Such as "10, 11 and 12"."""
    *others, last = map(str, numbers)
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def spaced(size: str) -> str:
    return size.replace("x", " × ")


def fine_time(seconds: float) -> str:
    """Such as "1:24.50", or "9.07 s", whose unit tells it from the figures beside it."""
    time = decimal(as_fine_time(seconds))
    return time if ":" in time else _("{seconds} s").format(seconds=time)


def count_moves(count: int) -> str:
    return ngettext("{n} move", "{n} moves", count)


def count_lives(count: int) -> str:
    return ngettext("{n} life", "{n} lives", count)
