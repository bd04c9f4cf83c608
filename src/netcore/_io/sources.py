"""Opens a file of Net's boards in any format, and gives its records in parts for the threads."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING

from netcore._io import parts
from netcore._io.about import About, stored_about
from netcore._io.notation import NET
from netcore._io.parts import Part, Wanted
from netcore._net.model.gameid import respell
from netcore._shared import workbook
from netcore._shared.atomic import open_replaceable
from netcore._shared.errors import FormatError
from netcore._shared.records import Reader
from netcore._shared.stream import Text, peeked, size_of
from netcore._shared.text import encodable

if TYPE_CHECKING:
    from netcore._io.npz.reader import PackFile
    from netcore._io.parquet import ParquetFile
    from netcore._io.savedgame import Game

__all__ = ["Part", "Source", "Wanted", "from_pasted", "from_path", "from_stream", "located"]

PARQUET_MAGIC = b"PAR1"


@dataclass
class Source:
    """An open file, of which one of `pack`, `parquet` and `reader` is set. It is read once."""

    name: str
    pack: PackFile | None = None
    parquet: ParquetFile | None = None
    reader: Reader[str] | None = None
    about: About = About()  # noqa: RUF009
    game: Game | None = None  # a save file's moves; `reader` has its board
    count: int | None = None  # exact for a pack, a guess for a file of text
    live: bool = False  # whether its writer may wait for an answer before it writes more
    mention: Callable[[FormatError], None] = lambda _: None  # is told of each title and total
    file: tuple[Path, os.stat_result] | None = None  # where it was opened, and what was there
    files: ExitStack = field(default_factory=ExitStack)

    @property
    def unit(self) -> str:
        """What a record's `line` counts."""
        return self.reader.unit if self.reader else "row" if self.parquet else "board"

    @property
    def no_board(self) -> FormatError:
        """What to say if it turns out to hold none."""
        return named(self.name, FormatError("there is no board in it", code="no-board"))

    def parts(self, columns: Iterable[str] = (), fields: Wanted = "labels") -> Iterator[Part]:
        """`columns` are those of a table that has no header."""
        with located(self.name):
            if self.pack:
                yield from parts.stored(self.pack)
            elif self.parquet:
                yield from parts.read(self.parquet.reader(fields))
            elif self.reader:
                self.reader.assume(columns)
                yield from parts.read(self.reader, live=self.live)

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        self.files.close()


def from_path(path: str | os.PathLike[str], *, even_if_altered: bool = False) -> Source:
    with ExitStack() as files:
        stream = files.enter_context(open_replaceable(path))
        source = from_stream(stream, os.fspath(path), even_if_altered=even_if_altered)
        source.file = Path(path).absolute(), os.fstat(stream.fileno())
        source.files.enter_context(files.pop_all())
    return source


def from_stream(stream: IO[bytes], name: str, *, even_if_altered: bool = False) -> Source:
    """The content tells the format. Only a file that was cut to nothing is known by its name."""

    def starts(magic: bytes, extension: str) -> bool:
        return head == magic or (magic.startswith(head) and name.lower().endswith(extension))

    with located(name), ExitStack() as files:
        readable, head = peeked(stream, len(PARQUET_MAGIC))
        if starts(workbook.ZIP_MAGIC, ".npz"):
            source = _from_zip(_seekable(readable, files), name, even_if_altered)
        elif starts(PARQUET_MAGIC, ".parquet"):
            from netcore._io.parquet import ParquetFile

            table = ParquetFile(_seekable(readable, files))
            source = Source(name, parquet=table, about=table.about, count=table.count)
        else:
            source = _from_text(Text.decoded(readable), name, size_of(readable))
        source.files = files.pop_all()
    return source


def from_pasted(pasted: str, name: str = "") -> Source:
    """One game ID, whatever line breaks were put in it, or else the text of any file."""
    try:
        text = Text.of(respell(pasted)[1])
    except FormatError:
        text = Text.of(pasted)
    with located(name):
        return _from_text(text, name, len(pasted))


@contextmanager
def located(name: str) -> Iterator[None]:
    """Puts the source's name in front of an error."""
    try:
        yield
    except FormatError as error:
        raise named(name, error) from None


def named(name: str, error: FormatError) -> FormatError:
    return error.within(encodable(name), source=name) if name else error


def _seekable(file: IO[bytes], files: ExitStack) -> IO[bytes]:
    """Zip and Parquet are read from their end."""
    if file.seekable():
        return file
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    copy = files.enter_context(TemporaryFile())  # noqa: SIM115
    copyfileobj(file, copy)
    return copy


def _from_zip(file: IO[bytes], name: str, even_if_altered: bool) -> Source:
    from netcore._io.npz.reader import ALTERED, PackFile

    try:
        pack = PackFile(file)
    except FormatError:
        if not workbook.is_workbook(file):
            raise
        return Source(name, reader=Reader(Text(workbook.sheets(file, NET.resembles)), NET))
    if pack.altered and not even_if_altered:
        raise FormatError(ALTERED, code="damaged")
    return Source(name, pack, about=pack.manifest.about, count=sum(pack.counts))


def _from_text(text: Text, name: str, size: int | None) -> Source:
    """`size` is the text's length, or None if it comes through a pipe."""
    reader = Reader(text, NET)
    if reader.save_file is not None:
        from netcore._io import savedgame

        game = savedgame.parse(reader.save_file)
        return Source(name, reader=Reader(Text.of(game.board.id), NET), game=game, count=1)
    source = Source(name, reader=reader, live=size is None and reader.unit == "line")
    if reader.unit == "level":
        from netcore._io.levels import VERSION

        source.about = stored_about("the levels file", reader.document, VERSION)
    elif size and text.buffer and not re.match(r"\s*[\[{]\s", text.buffer[:100]):
        sample = text.buffer[: 1 << 15]
        source.count = max(1, size * sample.count("\n") // len(sample))
    return source
