"""Text that is read once, as it arrives, by lines or by JSON values."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedIOBase, BufferedReader, BytesIO, IncrementalNewlineDecoder
from typing import Any

from webencodings import iter_decode

from netcore._shared.text import encodable, too_long

PIECE = 1 << 21  # bytes read at a time
MAX_LINE = 16 << 20  # room for the largest board with its walls and solution


class Text:
    """A cursor. `buffer[at:]` has arrived and is still to be read, and it starts on `line`."""

    def __init__(self, pieces: Iterable[str], line: int = 1) -> None:
        self._pieces = _with_plain_line_ends(pieces)
        self.buffer, self.at, self.line = "", 0, line

    @classmethod
    def of(cls, pasted: str, line: int = 1) -> Text:
        return cls([encodable(pasted)], line)

    @classmethod
    def decoded(cls, stream: BufferedIOBase) -> Text:
        """The bytes are UTF-8, unless a byte order mark says that they are UTF-16."""
        return cls(iter_decode(iter(partial(stream.read1, PIECE), b""), "utf-8")[0])

    def more(self) -> bool:
        """Waits for more text, and says whether there was any.

        The unread text doubles, so that trying it again and again takes linear time. A piece that
        ends a line is enough, though, because its writer may be waiting for our answer.
        """
        parts = [self.buffer[self.at :]]
        wanted = len(parts[0])
        for piece in self._pieces:
            parts.append(piece)
            wanted -= len(piece)
            if wanted <= 0 or piece.endswith("\n"):
                break
        self.buffer, self.at = "".join(filter(None, parts)), 0
        return len(parts) > 1

    def peek(self, length: int) -> str:
        """Up to so many characters of the next line, with its line feed. "" is the end."""
        while (end := self.buffer.find("\n", self.at, self.at + length)) < 0:
            if len(self.buffer) - self.at >= length or not self.more():
                return self.buffer[self.at : self.at + length]
        return self.buffer[self.at : end + 1]

    def next_line(self) -> str:
        """The next line, which is still to be skipped. Joined files may each have their mark."""
        line = self.peek(MAX_LINE + 1)
        if line and not line.endswith("\n"):
            raise too_long("a line", MAX_LINE).within(f"line {self.line}", line=self.line)
        return line[:-1].lstrip("\ufeff")

    def lines_ahead(self, what: str) -> Iterator[str]:
        """The lines from here on, without moving. `what` names them if they pass the limit."""
        offset = 0
        while offset <= MAX_LINE:
            if end := self.buffer.find("\n", self.at + offset) + 1:
                line = self.buffer[self.at + offset : end]
                offset += len(line)
                yield line
            elif len(self.buffer) - self.at > MAX_LINE:
                break
            elif not self.more():
                return
        raise too_long(what, MAX_LINE)

    def move_to(self, end: int) -> None:
        """`end` is a place in the buffer."""
        self.line += self.buffer.count("\n", self.at, end)
        self.at = end

    def skip_lines(self, count: int = 1) -> None:
        """They must have been looked at."""
        for _ in range(count):
            self.at = self.buffer.index("\n", self.at) + 1
        self.line += count

    def skip(self, run: re.Pattern[str]) -> str:
        """Moves past a run of characters, and gives the one after it, or "" at the end."""
        while True:
            if found := run.match(self.buffer, self.at):
                self.move_to(found.end())
            if self.at < len(self.buffer) or not self.more():
                return self.buffer[self.at : self.at + 1]

    def rest(self, what: str) -> str:
        """All that is left, for a format that is read whole."""
        while len(self.buffer) - self.at <= MAX_LINE:
            if not self.more():
                rest, self.buffer = self.buffer, ""
                return rest
        raise too_long(what, MAX_LINE)


def size_of(stream: BufferedIOBase) -> int | None:
    """The number of bytes in a file, or None for a pipe or a terminal."""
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


def _with_plain_line_ends(pieces: Iterable[str]) -> Iterator[str]:
    """Every line ends with a line feed, the last one too. No piece is empty."""
    decoder, piece = IncrementalNewlineDecoder(None, translate=True), "\n"
    for piece in filter(None, map(decoder.decode, pieces)):
        yield piece
    if decoder.decode("", final=True) or not piece.endswith("\n"):
        yield "\n"
