"""Tells a source's format by its content, never by its name."""

from __future__ import annotations

import os
import re
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from io import BufferedReader, BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, Any, cast

from netcore._formats import lines, records, rows, savedgame
from netcore._formats.about import About
from netcore._formats.npz.reader import ALTERED, MAGIC, PackFile
from netcore._net.gameid import respell
from netcore._shared import savefile, text
from netcore._shared.errors import FormatError

READABLE = "a pack, a list or table of game IDs, JSON, or a save file"

_BINARY = re.compile(rb"\A(%PDF|<\?xml|<svg|<!doctype|<html)|[\x00-\x08\x0e-\x19]", re.IGNORECASE)
_JSON = re.compile(rb'\s*(\{|\[\s*(["{\]]|$))')


@dataclass
class Source:
    """Boards to be read once: a pack, or else pieces of text. Leaving a `with` closes its file."""

    name: str
    pack: PackFile | None = None
    pieces: Iterable[bytes | memoryview] = ()
    game: savedgame.Game | None = None  # a save file's moves; its board is in `pieces` too
    count: int | None = None  # exact for a pack, a guess for a file of text
    live: bool = False  # its writer may wait for an answer before it writes more
    files: ExitStack = field(default_factory=ExitStack)

    @property
    def about(self) -> About:
        return self.pack.manifest.about if self.pack else About()

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        self.files.close()


def from_path(path: str | os.PathLike[str], *, even_if_altered: bool = False) -> Source:
    with ExitStack() as files:
        stream = files.enter_context(Path(path).open("rb"))
        source = from_stream(stream, os.fspath(path), even_if_altered=even_if_altered)
        source.files.enter_context(files.pop_all())
    return source


def from_stream(stream: IO[bytes], name: str, *, even_if_altered: bool = False) -> Source:
    size = _size(stream)
    buffered = stream if isinstance(stream, BufferedReader) else BufferedReader(cast(Any, stream))
    with located(name):
        if buffered.peek(len(MAGIC)).startswith(MAGIC):
            return _from_pack(buffered, name, even_if_altered)
        return _from_text(text.chunks(buffered), name, size)


def from_pasted(pasted: str) -> Source:
    """One game ID, whatever was put inside it, or else the text of any file that we read."""
    try:
        return Source("", pieces=[f"{respell(pasted)[1]}\n".encode()], count=1)
    except FormatError:
        return from_stream(BytesIO(pasted.encode(errors="replace")), "")


@contextmanager
def located(name: str) -> Iterator[None]:
    """Puts the source's name in front of an error."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{name}: {error}" if name else str(error)) from None


def _size(stream: IO[bytes]) -> int | None:
    """None for a pipe or a terminal."""
    if isinstance(stream, BytesIO):
        return len(stream.getvalue())
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_size
    return None


def _from_pack(file: IO[bytes], name: str, even_if_altered: bool) -> Source:
    with ExitStack() as files:
        if not file.seekable():  # a zip is read from its end
            from tempfile import TemporaryFile

            piped, file = file, files.enter_context(TemporaryFile())
            shutil.copyfileobj(piped, file)
        pack = PackFile(file)
        if pack.altered and not even_if_altered:
            raise FormatError(ALTERED)
        return Source(name, pack, count=sum(pack.counts), files=files.pop_all())


def _from_text(runs: Iterator[bytes], name: str, size: int | None) -> Source:
    first = b""
    for run in runs:
        first += run
        if not run.isspace() or len(first) > text.CHUNK:
            break
    runs = chain([first], runs)
    if _is_binary(first):
        raise FormatError(f"not a file that we read, which are {READABLE}")
    if savefile.is_save_file(text.to_str(first.lstrip()[:100])):
        game = savedgame.parse(text.document(runs))
        return Source(name, pieces=[f"{game.board.id}\n".encode()], game=game, count=1)
    if _is_one_json_value(first):
        ids = records.game_ids(records.loads(text.document(runs)))
        listed = "".join(f"{game_id}\n" for game_id in ids).encode()
        return Source(name, pieces=lines.pieces([listed], live=False), count=len(ids))
    count = size * first.count(b"\n") // len(first) if size and first else None
    return Source(
        name, pieces=lines.pieces(runs, live=size is None), count=count, live=size is None
    )


def _is_binary(first: bytes) -> bool:
    """A list with a stray control character is still a list."""
    top = first[:1000]
    return bool(_BINARY.search(top)) and not (
        b"\0" not in top[:8] and any(map(_holds_board, top.split(b"\n")[: lines.TITLE_LINES]))
    )


def _holds_board(line: bytes) -> bool:
    try:
        return bool(rows.game_ids(text.to_str(line)))
    except FormatError:
        return False


def _is_one_json_value(first: bytes) -> bool:
    """JSON Lines close every value on the line that opened it."""
    if not _JSON.match(first):
        return False
    opening, _, rest = first.lstrip().partition(b"\n")
    if opening.startswith(b"["):
        return True
    return not opening.rstrip(b", \t").endswith(b"}") and not rest.lstrip().startswith(b"{")
