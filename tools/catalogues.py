"""Brings the gettext catalogues up to date with the source, and compiles them.

    python tools/catalogues.py [DOMAIN...]

The compiled files are committed, so that a clone, a wheel and the APK need no build step for them.
"""

import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

APP = Path(__file__).parents[1] / "src" / "netapp"
RUSSIAN = APP / "locale" / "ru" / "LC_MESSAGES"
DOMAINS = ("netapp", "fifteen")
KEYWORDS = {"_": None, "ngettext": (1, 2)}


def messages(domain: str) -> Catalog:
    """What the domain's source asks to have translated."""
    template = Catalog()
    for source in sorted(APP.rglob("*.py")):
        if _domain_of(source) == domain:
            for _line, message, *_notes in extract_from_file("python", source, KEYWORDS):
                template.add(message)
    return template


def _domain_of(source: Path) -> str:
    """A file takes its `_` from `netapp.i18n`, or in Fifteen from its `words.py`."""
    if re.search(r"^from netapp.i18n import .*\b(_|ngettext)\b", source.read_text("utf-8"), re.M):
        return "netapp"
    return "fifteen" if source.is_relative_to(APP / "fifteen") else "netapp"


def read(domain: str) -> Catalog:
    path = RUSSIAN / f"{domain}.po"
    if not path.exists():
        return Catalog("ru", domain, header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def update(domain: str) -> None:
    catalogue = read(domain)
    catalogue.project, catalogue.version = "Net", domain
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "none"
    catalogue.revision_date = catalogue.creation_date
    catalogue.update(messages(domain), no_fuzzy_matching=True, update_creation_date=False)
    with (RUSSIAN / f"{domain}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)
    with (RUSSIAN / f"{domain}.mo").open("wb") as file:
        write_mo(file, catalogue)
    for message in catalogue:
        if not all(message.string if message.pluralizable else [message.string]):
            print(f"{domain}: not translated: {message.id!r}")


if __name__ == "__main__":
    for name in sys.argv[1:] or DOMAINS:
        update(name)
