"""Tells a source's format by its content."""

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
SNIFFED = 1 << 14
MANY_LINES = 100

_OTHER_FORMAT = re.compile(r"%PDF|<\?xml|<svg|<!doctype|<html", re.IGNORECASE)
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19]")
_START_OF_ID = re.compile(r"[0-9][x×][0-9][\w.]{0,12}[:#%]|[0-9]w?:[0-9a-f]{4}", re.IGNORECASE)
_JSON = re.compile(r'\{|\[\s*(["{\]]|$)')
_WRAPPING = re.compile(r"^(```[a-z]*|//.*)$", re.MULTILINE)  # a chat's fences, and comments


@dataclass
class Source:
    """Boards to be read once: a pack, or else pieces of text. Leaving a `with` closes its file."""

    name: str
    pack: PackFile | None = None
    pieces: Iterable[bytes | memoryview] = ()
    game: savedgame.Game | None = None  # a save file's moves; its board is in `pieces` too
    count: int | None = None  # exact for a pack, a guess for a file of text
    live: bool = False  # its writer may wait for an answer before it writes more
    top: lines.Top = field(default_factory=lines.Top)
    files: ExitStack = field(default_factory=ExitStack)

    @property
    def about(self) -> About:
        return self.pack.manifest.about if self.pack else About()

    @property
    def no_board(self) -> str:
        """What to say if it turns out to hold none."""
        return _named(self.name, "there is no board in it")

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
        head = buffered.peek(len(MAGIC))[: len(MAGIC)]
        cut_to_nothing = MAGIC.startswith(head) and name.lower().endswith(".npz")
        if head == MAGIC or cut_to_nothing:
            return _from_pack(buffered, name, even_if_altered)
        return _from_text(text.chunks(buffered), name, size)


def from_pasted(pasted: str, name: str = "") -> Source:
    """One game ID, whatever was put inside it, or else the text of any file that we read."""
    try:
        return Source(name, pieces=[f"{respell(pasted)[1]}\n".encode()], count=1)
    except FormatError:
        return from_stream(BytesIO(pasted.encode(errors="replace")), name)


@contextmanager
def located(name: str) -> Iterator[None]:
    """Puts the source's name in front of an error."""
    try:
        yield
    except FormatError as error:
        raise FormatError(_named(name, str(error))) from None


def _named(name: str, message: str) -> str:
    return f"{name}: {message}" if name else message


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
        if len(first) > text.CHUNK or not lines.is_all_top(first):
            break
    start = _WRAPPING.sub("", text.to_str(first.lstrip()[:SNIFFED])).lstrip()
    if savefile.is_save_file(start):
        game = savedgame.parse(_WRAPPING.sub("", text.document(chain([first], runs))))
        return Source(name, pieces=[f"{game.board.id}\n".encode()], game=game, count=1)
    if _is_one_json_value(start):
        document = _WRAPPING.sub("", text.document(chain([first], runs)))
        ids = records.game_ids(records.loads(document))
        listed = "".join(f"{game_id}\n" for game_id in ids).encode()
        return Source(name, pieces=lines.pieces([listed], live=False), count=len(ids))
    if _is_foreign(start):
        raise FormatError(f"not a file that we read: expected {READABLE}")
    count = size * first.count(b"\n") // len(first) if size and first else None
    top, first = lines.take_top(first)
    pieces = lines.pieces(chain([first], runs), live=size is None)
    return Source(name, pieces=pieces, count=count, live=size is None, top=top)


def _is_foreign(top: str) -> bool:
    """Such a file gets one error, not one a line. A list with a stray control code is a list."""
    if _OTHER_FORMAT.match(top):
        return True
    rows_at_top = [line for line in top.split("\n") if line and not line.startswith(rows.REMARKS)]
    if len(rows_at_top) < MANY_LINES and not _CONTROL_CODE.search(top):
        return False
    return not _START_OF_ID.search(top)


def _is_one_json_value(top: str) -> bool:
    """JSON Lines close every value on the line that opened it."""
    if not _JSON.match(top):
        return False
    opening, _, rest = top.partition("\n")
    if opening.startswith("["):
        return True
    return not opening.rstrip(", \t").endswith("}") and not rest.lstrip().startswith("{")
