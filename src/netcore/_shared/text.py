"""Text as people save and paste it, turned into clean UTF-8 with plain line ends."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedIOBase, BufferedReader, BytesIO
from itertools import chain
from typing import Any

from netcore._shared.errors import FormatError

CHUNK = 1 << 19
SAMPLE = 1 << 14  # the bytes by which a text's encoding is told
MAX_LINE = 16 << 20  # room for the largest board with its walls and solution, or as JSON
MAX_DOCUMENT = 16 << 20  # for a format that is read whole, such as a save file
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# Between a size's sides. The Cyrillic letter looks like ours; the last is a × misencoded.
TIMES = "[x×\u0445\ufffd]"

_UNSEEN = r"[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]+"
_ENCLOSING = "\"'`<>()[]*_.,;!“”«»\u2018’\ufffd"
_LOOKALIKE_LINK = re.compile(
    r"\b(netslide|sixteen)((\.html?|/)?(#|%23|\?id=)|:[0-9])", re.IGNORECASE
)


def size_of(stream: BufferedIOBase) -> int | None:
    """None for a pipe or a terminal."""
    if isinstance(stream, BytesIO):
        return stream.getbuffer().nbytes
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_size
    return None


def peeked(stream: Any, length: int) -> tuple[BufferedReader | BytesIO, bytes]:
    """The stream, buffered if it was not, and its first bytes, which are still to be read."""
    if isinstance(stream, BytesIO):
        return stream, stream.getvalue()[:length]
    buffered = stream if isinstance(stream, BufferedReader) else BufferedReader(stream)
    return buffered, buffered.peek(length)[:length]


def runs(stream: BufferedIOBase) -> Iterator[bytes]:
    """The stream's text in runs of whole lines, each run as soon as it has arrived."""
    pieces = iter(partial(stream.read1 if size_of(stream) is None else stream.read, CHUNK), b"")
    head = b""
    for piece in pieces:
        head += piece
        if len(head) >= CHUNK or b"\n" in piece:
            break
    encoding, whole = _encoding(head), chain([head], pieces)
    if encoding == "utf-8":  # as it is wanted; two more copies would slow a list by a third
        return _whole_lines(whole)
    return _whole_lines(map(str.encode, codecs.iterdecode(whole, encoding, "replace")))


def pasted_runs(pasted: str) -> Iterator[bytes]:
    """Like `runs`, of what is text already."""
    starts = range(0, len(pasted), CHUNK)
    return _whole_lines(encodable(pasted[at : at + CHUNK]).encode() for at in starts)


def to_str(run: bytes | bytearray | memoryview) -> str:
    """A run is UTF-8, but for any stray bytes that its file had."""
    return str(run, "utf-8", "replace")


def document(lines: Iterable[bytes]) -> str:
    """The whole of a text that came in runs."""
    whole = bytearray()
    for run in lines:
        whole += run
        if len(whole) > MAX_DOCUMENT:
            raise too_long("a save file or a JSON document", MAX_DOCUMENT)
    return to_str(whole)


def unwrapped(text: str) -> str:
    """Less a chat's fences, and comments."""
    return re.sub(r"(?m)^(```[a-z]*|//.*)$", "", text)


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


def _encoding(head: bytes) -> str:
    if head.isascii() and b"\0" not in head:
        return "utf-8"
    from chardet import detect  # a tenth of a second, which plain files are spared

    # It names no encoding for bytes that are not text. The reader then says that it finds no board.
    sample = head[: min(len(head), SAMPLE) // 4 * 4]  # a wide encoding must have whole characters
    named = detect(sample, include_encodings=ENCODINGS)["encoding"] or "ascii"
    return "utf-8" if named == "ascii" else named


def _whole_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    held, after_return = bytearray(), False
    for raw in filter(None, pieces):
        piece = raw.removeprefix(b"\n") if after_return else raw  # a CRLF may have been split
        after_return = raw.endswith(b"\r")
        if b"\r" in piece:
            piece = piece.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        end = piece.rfind(b"\n") + 1
        if len(held) + (piece.index(b"\n") if end else len(piece)) > MAX_LINE:
            raise too_long("a line", MAX_LINE)
        if end:
            yield b"".join([held, memoryview(piece)[:end]]).removeprefix(codecs.BOM_UTF8)
            held.clear()
        held += piece[end:]
    if held:
        yield bytes(held + b"\n").removeprefix(codecs.BOM_UTF8)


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
