"""Text as people save and paste it, turned into clean UTF-8 with plain line ends."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain

from netcore._shared.errors import FormatError

CHUNK = 1 << 19
MAX_LINE = 16 << 20  # room for the largest board with its walls and solution, or as JSON
MAX_DOCUMENT = 16 << 20  # for a format that is read whole, such as a save file
TITLE_LINES = 20  # how far down a header, or the first board, may follow a title

_MARKS = {  # UTF-32's little-endian mark starts like UTF-16's, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNSEEN = r"[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]+"
_ENCLOSING = "\"'`<>()[]*_.,;!“”«»\u2018’"


def chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    """The stream's text in runs of whole lines, each run as soon as it has arrived."""
    held: list[bytes] = []
    for piece in _plain_line_ends(_as_utf8(iter(partial(stream.read1, CHUNK), b""))):
        end = piece.rfind(b"\n") + 1
        if end:
            yield b"".join([*held, memoryview(piece)[:end]])
            held.clear()
        held.append(piece[end:])
        if sum(map(len, held)) > MAX_LINE:
            raise FormatError(f"a line is longer than {MAX_LINE >> 20} MB")
    if any(held):
        yield b"".join([*held, b"\n"])


def to_str(data: bytes) -> str:
    """What is not UTF-8 is taken for Windows' Western code page, which has `×`."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def document(runs: Iterable[bytes]) -> str:
    """The whole of a text that came from `chunks`."""
    whole = bytearray()
    for run in runs:
        whole += run
        if len(whole) > MAX_DOCUMENT:
            raise FormatError(f"a save file or a JSON document is at most {MAX_DOCUMENT >> 20} MB")
    return to_str(bytes(whole))


def bare_id(pasted: str, game: str) -> str:
    """A game ID in lower case, less what a link, a chat or a mail put in and around it."""
    text = re.sub(_UNSEEN, "", re.sub(r"\n[> ]+", "", pasted)).strip(_ENCLOSING).lower()
    if "#" in text and re.match(r"[^#:]*(://|/|\.html?)", text):
        text = text.partition("#")[2]
    if "%" in text:
        from urllib.parse import unquote

        text = re.sub(_UNSEEN, "", unquote(text)).lower()
    if text.startswith("sgtpuzzles:"):
        named, _, text = text.removeprefix("sgtpuzzles:").partition(":")
        if named != game.lower():
            raise FormatError(f"this is a link to {excerpt(named)}, not to {game}")
    text = text.replace("×", "x")
    if re.match(r"\d[\w.]{0,40}#", text):
        raise FormatError(
            f"{excerpt(text)} is a seed for Simon Tatham's generator, not a board: "
            "open it in his game, where Game > Specific... shows the full game ID"
        )
    return text


def is_worded_like_a_title(line: str) -> bool:
    """Words that start with a capital, or end with a colon."""
    words = line.strip("\"' \t,;").split()
    return bool(words) and (words[-1].endswith(":") or (len(words) > 1 and words[0][0].isupper()))


def encodable(text: str) -> str:
    """With U+FFFD for each lone surrogate, which a name or an argument that is not UTF-8 has."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def excerpt(text: str) -> str:
    """The start of someone's text, quoted so that it is safe to print in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _as_utf8(pieces: Iterator[bytes]) -> Iterator[bytes]:
    head = b""
    for piece in pieces:
        head += piece
        if len(head) >= 4 or b"\n" in head:
            break
    if encoding := _wide_encoding(head):
        return map(str.encode, codecs.iterdecode(chain([head], pieces), encoding, "replace"))
    return chain([head.removeprefix(codecs.BOM_UTF8)], pieces)


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    zeros = [byte == 0 for byte in head[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def _plain_line_ends(pieces: Iterator[bytes]) -> Iterator[bytes]:
    after_return = False  # a CRLF may be split between two pieces
    for piece in filter(None, pieces):
        rest = piece.removeprefix(b"\n") if after_return else piece
        after_return = piece.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest
