"""The catalogue of the Packs screens, and the phrases that they share."""

from netapp import i18n
from netapp.packs.shelf import Progress

_ = i18n.Catalogue("packs").gettext


def number(count: int) -> str:
    return f"{count:,}".replace(",", "," if i18n.language == "en" else "\N{NO-BREAK SPACE}")


def title_of(progress: Progress) -> str:
    return progress.title if progress.path else _("Starter pack")


def tally(solved: int, count: int) -> str:
    return _("{solved} of {count} solved").format(solved=number(solved), count=number(count))
