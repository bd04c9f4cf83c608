"""A recipe: a TOML file that says which boards a product has. This reads one and checks it."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from difflib import get_close_matches
from itertools import product
from math import lcm
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from netcore._io.about import MAX_TITLE, About, Section
from netcore._io.tables import listed
from netcore._net.model.levels import Target
from netcore._net.model.shapes import SHAPES
from netcore._packs.order import Order
from netcore._packs.unlike import MOST_KEPT
from netcore._shared.checks import checked_seed
from netcore._shared.errors import Refusal, RequestError
from netcore._shared.text import excerpt

MOST_BYTES = 1 << 20
MOST_BOARDS = 100_000
LONGEST = {"title": MAX_TITLE, "author": 200, "name": 100, "text": 2000, "introduction": 20_000}
PROSE = ("text", "introduction")  # the texts that may have several lines


class Kind(NamedTuple):
    """What a key's value may be. A list may hold any of the other types."""

    types: tuple[type, ...]
    wording: str


_TEXT = Kind((str,), "text in quotes")
_WHOLE = Kind((int,), "a whole number")
_NUMBER = Kind((int, float), "a number, such as 0.5")
_WORDS = Kind((str, list), "a word in quotes, or a list of them")
_RANGE = Kind((int, str, list), 'a whole number, or a range such as "3..5"')

RECIPE_KEYS = {
    **dict.fromkeys(("title", "author", "isbn", "introduction"), _TEXT),
    "seed": _WHOLE,
    "unlike": _NUMBER,
    "exclude": Kind((str, list), "a file's name in quotes, or a list of them"),
    "first_day": Kind((date,), "a date without quotes, such as 2027-01-04"),
    "section": Kind((dict, list), "tables that each begin with the line [[section]]"),
}
REQUEST_KEYS = {
    **dict.fromkeys(("level", "grade", "needs"), _WORDS),
    **dict.fromkeys(("depth", "stalls", "rating"), _RANGE),
    **dict.fromkeys(("walls", "holes", "branching", "budget"), _NUMBER),
    "shape": _TEXT,
}
SECTION_KEYS = {
    **dict.fromkeys(("name", "text"), _TEXT),
    **dict.fromkeys(("count", "seed"), _WHOLE),
    "size": Kind((int, str, list), 'a size such as "9x9", or a list of them'),
    **REQUEST_KEYS,
}


class Plan(NamedTuple):
    """One `[[section]]` of a recipe."""

    place: str  # how an error names it
    section: Section
    total: int
    seed: int
    shape: str | None  # a name, a drawing, or the path of a file
    orders: dict[tuple[int, int], Order]  # by the numbers of its sizes and of its levels

    def kind_of(self, number: int) -> tuple[int, int]:
        """The key in `orders` for its board of that number. Sizes and levels both take turns."""
        sizes, levels = (last + 1 for last in max(self.orders))
        return number % sizes, (number + number // lcm(sizes, levels)) % levels


class Recipe(NamedTuple):
    about: About
    plans: tuple[Plan, ...]
    unlike: float | None
    exclude: tuple[Path, ...]
    first_day: date | None

    @property
    def inputs(self) -> list[str]:
        """All that may name a file that a build reads."""
        return [*map(str, self.exclude), *(plan.shape for plan in self.plans if plan.shape)]


def read(path: str | os.PathLike[str]) -> Recipe:
    """Raises RequestError, which names the file, the section and the key."""
    with Path(path).open("rb") as file, within(os.fspath(path)):
        data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise RequestError(f"a recipe has at most {MOST_BYTES >> 20} MB")
        try:
            keys = tomllib.loads(webencodings.decode(data, "utf-8", "strict")[0])
        except UnicodeDecodeError:
            raise RequestError("its text is not UTF-8: save it with that encoding") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise RequestError(f"it is not valid TOML: {error}") from None
        return parse(keys, Path(path).parent)


def parse(given: Mapping[str, Any], folder: Path) -> Recipe:
    """The files that the recipe names are looked for in `folder`."""
    keys = _checked(given, RECIPE_KEYS)
    tables, unlike, first_day = _each(keys, "section"), keys.get("unlike"), keys.get("first_day")
    if not tables:
        raise RequestError("it has no section: begin each with the line [[section]]")
    with within("seed"):
        seed = checked_seed(keys.get("seed", 0))
    plans = tuple(_plan(number, table, seed, folder) for number, table in enumerate(tables, 1))
    total = sum(plan.total for plan in plans)
    if total > MOST_BOARDS:
        raise RequestError(f"a recipe has at most {MOST_BOARDS:,} boards, not {total:,}")
    if unlike is not None and not 0 < unlike <= 1:
        raise RequestError(f"unlike: it is a share above 0 and up to 1, not {unlike:g}")
    if unlike and total > MOST_KEPT:
        raise RequestError(f"unlike: it compares at most {MOST_KEPT:,} boards, not {total:,}")
    if first_day and (date.max - first_day).days < len(plans) * max(plan.total for plan in plans):
        raise RequestError("first_day: the calendar would run past the year 9999")
    about = About(
        keys.get("title", ""),
        author=keys.get("author", ""),
        isbn=_checked_isbn(keys.get("isbn", "")),
        introduction=keys.get("introduction", ""),
        sections=_sections(plans),
        calendar=first_day is not None,
    )
    exclude = tuple(folder / str(name) for name in _each(keys, "exclude"))
    return Recipe(about, plans, unlike, exclude, first_day)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Says where in the recipe a refusal has its cause."""
    try:
        yield
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise RequestError(f"{place}: cannot read {error.filename!r}: {error.strerror}") from None
    except (Refusal, TypeError) as error:
        raise RequestError(f"{place}: {error}", code=getattr(error, "code", "other")) from None


def _plan(number: int, table: object, seed: int, folder: Path) -> Plan:
    if not isinstance(table, dict):
        raise RequestError(f"section: write {RECIPE_KEYS['section'].wording}")
    name = next((value for key, value in table.items() if key.lower() == "name"), None)
    place = f"section {number} ({excerpt(str(name))})" if name else f"section {number}"
    with within(place):
        keys = _checked(table, SECTION_KEYS)
        if missing := [key for key in ("size", "count") if not _each(keys, key)]:
            raise RequestError(f"{missing[0]}: it is missing: write {SECTION_KEYS[missing[0]][1]}")
        if keys["count"] < 1:
            raise RequestError(f"count: it must be 1 or more, not {keys['count']}")
        if "text" in keys and not keys.get("name"):
            raise RequestError("name: a section with a text needs one")
        with within("seed"):
            seed = checked_seed(keys.get("seed", seed))
        # A shape of several lines is drawn in the recipe itself.
        if "shape" in keys and keys["shape"].lower() not in SHAPES and "\n" not in keys["shape"]:
            keys["shape"] = os.fspath(folder / keys["shape"])
        with within("level"):
            levels = Target.parse(listed(map(str, _each(keys, "level"))) or None).levels or [None]
        orders = {
            (across, down): _order(size, keys | {"level": level})
            for (across, size), (down, level) in product(
                enumerate(_each(keys, "size")), enumerate(levels)
            )
        }
    section = Section(keys.get("name", ""), keys.get("text", ""))
    return Plan(place, section, keys["count"], seed, keys.get("shape"), orders)


def _order(size: Any, keys: dict[str, Any]) -> Order:
    """The options are added one at a time, so that a refusal can name the key that brought it."""
    options: dict[str, Any] = {}
    given = [key for key in REQUEST_KEYS if keys.get(key) is not None]
    refusal = None
    for key in ("size", *given):
        if key != "size":
            options["grades" if key == "grade" else key] = keys[key]
        try:
            with within(key):
                order, refusal = Order.parse(size, seed=0, **options), None
        except RequestError as error:  # a later option may yet make the request possible
            refusal = refusal or error
    if refusal:
        raise refusal
    return order


def _checked(given: Mapping[str, Any], kinds: dict[str, Kind]) -> dict[str, Any]:
    """The same keys in lower case, each one known and with a value of its kind."""
    keys: dict[str, Any] = {}
    for written, value in given.items():
        key = written.lower()
        if key not in kinds:
            raise RequestError(f"{excerpt(written)} is not a key here: {_advice(key, kinds)}")
        if key in keys:
            raise RequestError(f"{key}: it is given twice")
        if type(value) not in kinds[key].types:
            raise RequestError(f"{key}: write {kinds[key].wording}, not {excerpt(str(value))}")
        keys[key] = _checked_text(key, value) if key in LONGEST else value
    return keys


def _advice(key: str, kinds: dict[str, Kind]) -> str:
    if key in RECIPE_KEYS:
        return "it belongs above the first [[section]]"
    if key in SECTION_KEYS:
        return "it belongs in a [[section]]"
    close = get_close_matches(key, kinds, 1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(kinds)}"


def _checked_text(key: str, text: str) -> str:
    text = text.strip()
    if len(text) > LONGEST[key]:
        raise RequestError(f"{key}: it has at most {LONGEST[key]:,} characters, not {len(text):,}")
    if re.search(
        r"[\x00-\x08\x0b-\x1f\x7f-\x9f]" if key in PROSE else r"[\x00-\x1f\x7f-\x9f]", text
    ):
        cause = "a control code" if key in PROSE else "a line break or a control code"
        raise RequestError(f"{key}: it cannot hold {cause}")
    return text


def _checked_isbn(isbn: str) -> str:
    """A mistyped one would be printed in every copy, so its check digit is tried."""
    digits = re.sub("[ -]", "", isbn)
    weighted = (int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits))
    if isbn and not (re.fullmatch("[0-9]{13}", digits) and sum(weighted) % 10 == 0):
        raise RequestError(f"isbn: {excerpt(isbn)} is not 13 digits with a right check digit")
    return isbn


def _sections(plans: tuple[Plan, ...]) -> tuple[Section, ...]:
    """Tables with one name make up one section, so that a chapter can mix kinds of boards."""
    texts: dict[str, str] = {}
    for plan in plans:
        name, text = plan.section
        if text and texts.get(name) not in (None, "", text):
            raise RequestError(f"{plan.place}: text: an earlier section of that name has another")
        texts[name] = text or texts.get(name, "")
    return tuple(Section(name, text) for name, text in texts.items() if name)


def _each(keys: dict[str, Any], key: str) -> list[Any]:
    """The values of a key that takes one value or a list."""
    value = keys.get(key, [])
    return value if isinstance(value, list) else [value]
