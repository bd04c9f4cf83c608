"""Which part of a language model's reply is its answer. Each game knows how an answer looks."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from netcore._shared.errors import FormatError

Answer = TypeVar("Answer")

MARKS = SOLVED, WRONG, UNREADABLE = "solved", "wrong", "unreadable"
COLUMNS = ("id", "answer")  # of a table of replies that has no header

# Where a chat template has opened the reasoning itself, the reply has only its closing tag.
_REASONING = re.compile(r"(?s)<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)")
_END_OF_REASONING = re.compile(r"</think(?:ing)?>")
_LINE_BREAK = re.compile(r"\\\\n?|\\newline|\\n|<br ?/?>")  # of LaTeX, of JSON and of HTML
_MARKUP = re.compile(
    r"\\(?:begin|end)\{\w+\}(?:\{[clr| ]+\})?|\\(?!boxed)[a-z]+|</?(?:b|i|em|strong|code)>"
)
_MARKER = re.compile(
    r"(?P<in_a_sentence>(?<=\w )(?<!final ))?(?<![a-z])answer[*_`\"'} ]*+[:\uff1a]"
    r"|\\boxed *\{|<answer>"
)


def answer_in(
    reply: object, find: Callable[[str], list[Answer]], puzzle: Answer | None = None
) -> Answer | None:
    """The first answer after the last marker, or else the last that is not the puzzle repeated.

    `find` lists what could be answers in a text, which it gets in lower case and without markup.
    """
    text = _plain(reply)
    end = len(text)
    for marker in reversed(list(_MARKER.finditer(text))):
        found = find(text[marker.end() : end])
        if marker["in_a_sentence"] is None:
            return found[0] if found else None
        # "To check my answer: ..." takes nothing back, even if it goes on to quote the puzzle.
        if others := [answer for answer in found if answer != puzzle]:
            return others[0]
        end = marker.start()
    found = find(text)
    others = [answer for answer in found if answer != puzzle] or found
    return others[-1] if others else None


def check_fields(fields: dict[str, Any]) -> None:
    """Raises FormatError unless the record has a reply, whole."""
    if "answer" not in fields:
        raise FormatError("a row needs one `id` and an `answer`")
    if extra := list(filter(str.isdigit, fields)):
        raise FormatError(f"it has {extra[-1]} cells, which is too many: quote the answer")


def _plain(reply: Any) -> str:
    """JSON, Parquet and Python may give a list or an array, which is read as it is written."""
    if not isinstance(reply, str):
        value = reply.tolist() if hasattr(reply, "tolist") else reply
        reply = json.dumps(value, ensure_ascii=False, default=str)
    text = _END_OF_REASONING.split(_REASONING.sub("\n", reply.lower()))[-1]
    return _MARKUP.sub(" ", "\n".join(_LINE_BREAK.sub("\n", text).splitlines()))
