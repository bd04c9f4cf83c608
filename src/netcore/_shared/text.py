"""Text that people paste, and how a message quotes it."""

import re

from netcore._shared.errors import FormatError

# Between a size's sides. The Cyrillic letter looks like ours; the last is a × misencoded.
TIMES = "[x×\u0445\ufffd]"

_UNSEEN = r"[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]+"
_ENCLOSING = "=\"'`<>()[]*_.,;!“”«»\u2018’\ufffd"
_LOOKALIKE_LINK = re.compile(
    r"\b(netslide|sixteen)((\.html?|/)?(#|%23|\?id=)|:[0-9])", re.IGNORECASE
)


def too_long(what: str, most: int) -> FormatError:
    megabytes = most >> 20
    return FormatError(f"{what} is longer than {megabytes} MB", code="too-long", most=megabytes)


def bare_id(pasted: str, game: str) -> str:
    """A game ID in lower case, less what a link, a chat or a mail put in and around it."""
    text = re.sub(_UNSEEN, "", re.sub(r"\n[> ]+", "", pasted)).strip(_ENCLOSING).lower()
    if re.match(r"[^#:]*(://|/|\.html?|\?)", text):
        text = _linked(text, game)
    if "%" in text:
        from urllib.parse import unquote

        text = re.sub(_UNSEEN, "", unquote(text)).lower()
    if text.startswith("sgtpuzzles:"):
        named, _, text = text.removeprefix("sgtpuzzles:").partition(":")
        if named != game.lower():
            raise other_game("this is a link to", named.title(), game)
    text = re.sub(rf"(?<=[0-9]){TIMES}(?=[0-9])", "x", text[:80], count=1) + text[80:]
    if re.match(r"\d[\w.]{0,40}#", text):
        raise FormatError(
            f"{excerpt(text)} is a seed for Simon Tatham's generator, not a board: "
            "open it in his game, where Game > Specific... shows the full game ID",
            code="seed",
        )
    if re.match(r"\d[\dxwab.]{0,40}m[\dwab.]{0,40}:", text):  # how many moves shuffled it
        lookalike = "Sixteen" if "," in text else "Netslide"
        raise other_game(f"{excerpt(text)} is a game of", lookalike, game)
    return text


def links_to_lookalike(text: str) -> bool:
    """Netslide's IDs are spelt like Net's, and Sixteen's like Fifteen's."""
    return bool(_LOOKALIKE_LINK.search(text))


def other_game(opening: str, found: str, wanted: str) -> FormatError:
    """`opening` ends with a preposition: "this is a link to"."""
    name = found if re.fullmatch(r"\w{1,20}", found) else excerpt(found)
    message = f"{opening} {name}, not {opening.split()[-1]} {wanted}"
    return FormatError(message, code="other-game", game=name)


def encodable(text: str) -> str:
    """With U+FFFD for each lone surrogate, which a name or an argument that is not UTF-8 has."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def excerpt(text: str) -> str:
    """The start of someone's text, quoted so that it is safe to print in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _linked(link: str, game: str) -> str:
    """What a web address holds after `#` or `?id=`."""
    if lookalike := _LOOKALIKE_LINK.search(link):
        raise other_game("this is a link to", lookalike[1].title(), game)
    query = re.search(r"[?&]id=([^&#]*(:|%3a)[^&#]*)", link)
    if query and not re.search("#.*(:|%3a)", link):
        return query[1]
    if "puzzle-pipes.com" in link and "#" not in link:
        raise FormatError(
            "a link to puzzle-pipes.com holds no board: copy the task, a string of hex digits, "
            "from the page's source",
            code="link-without-board",
        )
    return link.partition("#")[2] or link
