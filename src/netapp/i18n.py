"""Translation, from the gettext catalogues in `locale/`. Fifteen has one of its own."""

import gettext
from datetime import date
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
LANGUAGES = {"en": "English", "ru": "Русский"}

language = "en"


def use(code: str) -> None:
    global language
    language = code if code in LANGUAGES else "en"


class Catalogue:
    """Follows the language in use, so translate when a screen is built and never on import."""

    def __init__(self, domain: str) -> None:
        self._domain = domain

    def gettext(self, message: str) -> str:
        return _translations(self._domain, language).gettext(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        """With `{n}` filled in."""
        form = _translations(self._domain, language).ngettext(singular, plural, count)
        return form.replace("{n}", str(count))


@cache
def _translations(domain: str, code: str) -> gettext.NullTranslations:
    return gettext.translation(domain, LOCALE, [code], fallback=True)


_own = Catalogue("netapp")
_, ngettext = _own.gettext, _own.ngettext


def as_date(day: date) -> str:
    year, month, date_in_month = day.isoformat().split("-")
    return _("{year}-{month}-{day}").format(year=year, month=month, day=date_in_month)


def as_day(day: date) -> str:
    """Such as "3 January"."""
    days = _(
        "{day} January|{day} February|{day} March|{day} April|{day} May|{day} June|{day} July|"
        "{day} August|{day} September|{day} October|{day} November|{day} December"
    )
    return days.split("|")[day.month - 1].format(day=day.day)


def as_month(day: date) -> str:
    months = _(
        "January|February|March|April|May|June|July|August|September|October|November|December"
    )
    return f"{months.split('|')[day.month - 1]} {day.year}"


def weekdays() -> list[str]:
    return _("Mo|Tu|We|Th|Fr|Sa|Su").split("|")


def decimal(text: str) -> str:
    """A number or a time such as 9.07, with the decimal mark of the language."""
    return text if language == "en" else text.replace(".", ",")


def number(count: int) -> str:
    """With its digits in groups of three."""
    return f"{count:,}".replace(",", "," if language == "en" else "\N{NO-BREAK SPACE}")
