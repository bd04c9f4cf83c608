"""One web page that plays a pack: the files in page/, with the levels JSON among them."""

from __future__ import annotations

import re
from html import escape
from importlib.resources import files

from netcore._render.words import WORDS, language_of


def page(levels: str, title: str, language: str | None = None) -> str:
    """The page for a document of levels. Each `{{name}}` in page.html is a value or a file."""
    language, folder = language or language_of(title), files(__package__) / "page"
    values = {
        "language": language,
        "title": escape(" ".join(title.split()) or WORDS[language].untitled),
        "levels": levels.replace("<", "\\u003c"),  # so that no text can end its <script>
    }

    def filled(found: re.Match[str]) -> str:
        return values.get(found[1]) or (folder / found[1]).read_text("utf-8")

    return re.sub(r"\{\{([\w.]+)\}\}", filled, (folder / "page.html").read_text("utf-8"))
