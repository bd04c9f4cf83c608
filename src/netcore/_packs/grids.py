"""Finds the grids of tiles in a language model's reply, in the forms in which models write them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from netcore._io.drawings import read_tiles
from netcore._net.model.board import Board, size_of
from netcore._net.model.size import Size
from netcore._shared.errors import FormatError
from netcore._shared.text import TIMES

Word = re.Match[str]

LONGEST_WORD = 8  # of English that has only the letters a to f, such as "dead" or "defaced"

_ID = re.compile(rf"(?<![a-z0-9])(?:[a-z]{{1,30}}-)?[0-9]{{1,4}}{TIMES}[0-9]{{1,4}}w?: ?[a-z0-9]++")
_BYTES = set(map(str, range(256)))
_WORD = re.compile(r"(?<![a-z0-9])(?<![a-z]['\u2019])[0-9a-f]++(?![g-z])")
_RUN = re.compile(rf"(?:{_WORD.pattern}(?:[^\w.!?=\u3002]|_|\.(?!\s))*+)++")  # to a sentence's end
_ROW_NAME = (
    r"(?<![a-z0-9])(?:row|line|r|y)[ #=]{0,3}[0-9]{1,3}\b(?: \(\w+\))?(?: ?[=.])?"
    r"|\b\w++ row(?=\W{0,2}:)"
)


class Found(NamedTuple):
    start: int
    end: int
    tiles: bytes  # none if they are another size's


def grids_in(size: Size, text: str) -> list[bytes]:
    """The tiles of each, in order. What lies inside another, like an ID's digits, is no grid."""
    found = [one for find in (_ids, _lists, _digits, _drawings) for one in find(size, text)]
    grids, reached = [], 0
    for start, end, tiles in sorted(found, key=lambda one: one.start):
        if start >= reached:
            grids.append(tiles)
            reached = end
    return grids


def _ids(size: Size, text: str) -> Iterator[Found]:
    for match in _ID.finditer(text):
        with suppress(FormatError):
            board = Board.parse(match[0])
            same = size_of(board)._replace(wrap=size.wrap) == size
            yield Found(*match.span(), board.tiles.tobytes() if same else b"")


def _lists(size: Size, text: str) -> Iterator[Found]:
    """The tiles as decimal numbers in brackets."""
    for match in re.finditer(r"\[[\[\]0-9,\s]++", text):
        inside = match[0].rpartition("]")[0]
        numbers = re.findall(r"[0-9]+", inside)
        if len(numbers) == size.area and _BYTES.issuperset(numbers):
            yield Found(match.start(), match.start() + len(inside), bytes(map(int, numbers)))


def _digits(size: Size, text: str) -> Iterator[Found]:
    """Words of hexadecimal digits. Those of one grid are mostly as long as each other."""
    text = _labels(size).sub(lambda label: "|" * len(label[0]), text)
    for run in _RUN.finditer(text):
        if len(run[0]) >= size.area * size.digits:
            words = list(_WORD.finditer(text, *run.span()))
            groups = (list(group) for _, group in groupby(words, lambda word: len(word[0])))
            grids = [grid for group in groups for grid in _cut_into_grids(size, group)]
            yield from grids or _cut_into_grids(size, words)


def _cut_into_grids(size: Size, words: list[Word]) -> list[Found]:
    """A word at either end may belong to the sentence beside it, like "a" in "a quick check"."""
    text, total = words[0].string, size.area * size.digits
    before, after = max(words[0].start() - 2, 0), words[-1].end()
    for first in range(2 if re.match(r"\w ", text[before : before + 2]) else 1):
        for last in range(2 if re.match(r" \w", text[after : after + 2]) else 1):
            grids, digits, start = [], "", 0
            for word in words[first : len(words) - last]:
                start, digits = start if digits else word.start(), digits + word[0]
                if len(digits) == total:
                    if total > LONGEST_WORD or not digits.isalpha():
                        tiles = bytes.fromhex("0" + "0".join(digits) if size.square else digits)
                        grids.append(Found(start, word.end(), tiles))
                    digits = ""
                elif len(digits) > total:
                    break
            if grids and not digits:
                return grids
    return []


@lru_cache(64)
def _labels(size: Size) -> re.Pattern[str]:
    """What stands in a grid and looks like digits or words, but is no part of it."""
    gap, row_length = r"[^\w\n]*+", size.area * size.digits // size.height
    row_number = rf"^{gap}[0-9]{{1,3}}[* ]*+[.:)|\]](?=(?:{gap}[0-9a-f]){{{row_length}}}{gap}$)"
    labels = [_ROW_NAME, row_number, r"\b0x"]
    if size.square and size.width > 2:  # no solution has a row that counts the columns
        counting = (gap.join(map(str, range(first, first + size.width))) for first in (0, 1))
        labels.append(rf"^{gap}(?:row{gap})?(?:{'|'.join(counting)}){gap}$")
    return re.compile("|".join(labels), re.MULTILINE)


def _drawings(size: Size, text: str) -> Iterator[Found]:
    """A character a tile, as in a file; or as `netcore show` draws, with a frame."""
    if not size.square or text.isascii():
        return
    end = 0
    for drawn, group in groupby(text.split("\n"), lambda line: bool(_drawn_part(line))):
        block = list(group)
        start, end = end, end + sum(map(len, block)) + len(block)
        rows = list(map(_drawn_part, block))
        # A marker may have stood in front of the first row, and left its space behind.
        if drawn and (
            tiles := read_tiles(rows, size) or read_tiles([rows[0].lstrip(), *rows[1:]], size)
        ):
            yield Found(start + block[0].rindex(rows[0]), end - 1, tiles)


def _drawn_part(line: str) -> str:
    """Less a label in front, such as "Row 1:", and any marks of code around it."""
    part = line.rpartition(": ")[2].strip("`*")
    return part if re.fullmatch(r"[\s\u2500-\u25ff·]*+", part) and part.strip() else ""
