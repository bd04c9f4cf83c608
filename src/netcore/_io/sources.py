"""Tells a source's format by its content."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from netcore._io import jsontext, levels, lines, rows, savedgame
from netcore._io.about import About
from netcore._io.npz.reader import ALTERED, PackFile
from netcore._net.model.batch import Chunk
from netcore._net.model.gameid import respell
from netcore._shared import savefile, table, text, workbook
from netcore._shared.errors import FormatError
from netcore._shared.workbook import ZIP_MAGIC

if TYPE_CHECKING:
    from netcore._io.parquet import ParquetFile

READABLE = "a pack, a list or table of game IDs, a workbook, Parquet, JSON, or a save file"
PARQUET_MAGIC = b"PAR1"
SNIFFED = 1 << 14
MANY_LINES = 100

_OTHER_FORMAT = re.compile(r"%PDF|<\?xml|<svg|<!doctype|<html", re.IGNORECASE)
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19]")
_START_OF_ID = re.compile(
    rf"[0-9]{text.TIMES}[0-9][\w.]{{0,12}}[:#%]|[0-9]w?:[0-9a-f]{{4}}", re.IGNORECASE
)
_JSON = re.compile(r'\{|\[\s*(["{\]]|$)')


@dataclass
class Source:
    """Boards to be read once: a pack, or else pieces of text. Leaving a `with` closes its file."""

    name: str
    pack: PackFile | None = None
    pieces: Iterable[table.Rows | Chunk] = ()
    about: About = About()  # noqa: RUF009
    unit: str = "line"  # what a problem's place is counted in
    parquet: ParquetFile | None = None  # its other columns; the IDs are in `pieces`
    document: Any = None  # JSON that was read whole; its IDs are in `pieces`
    game: savedgame.Game | None = None  # a save file's moves; its board is in `pieces` too
    count: int | None = None  # exact for a pack, a guess for a file of text
    whole: bool = True  # whether `pack` or `pieces` is all that it holds
    live: bool = False  # its writer may wait for an answer before it writes more
    mention: Callable[[FormatError], None] | None = None  # is told of each title and heading
    file: tuple[Path, os.stat_result] | None = None  # where it was opened, and what was there
    files: ExitStack = field(default_factory=ExitStack)

    @property
    def no_board(self) -> FormatError:
        """What to say if it turns out to hold none."""
        return named(self.name, FormatError("there is no board in it", code="no-board"))

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        self.files.close()


def from_path(path: str | os.PathLike[str], *, even_if_altered: bool = False) -> Source:
    with ExitStack() as files:
        stream = files.enter_context(Path(path).open("rb"))
        source = from_stream(stream, os.fspath(path), even_if_altered=even_if_altered)
        source.file = Path(path).absolute(), os.fstat(stream.fileno())
        source.files.enter_context(files.pop_all())
    return source


def from_stream(stream: IO[bytes], name: str, *, even_if_altered: bool = False) -> Source:
    with located(name):
        readable, head = text.peeked(stream, len(ZIP_MAGIC))
        if _starts(head, ZIP_MAGIC, name, ".npz"):
            return _from_zip(readable, name, even_if_altered)
        if _starts(head, PARQUET_MAGIC, name, ".parquet"):
            return _from_parquet(readable, name)
        return _from_text(text.runs(readable), name, text.size_of(readable))


def from_pasted(pasted: str, name: str = "") -> Source:
    """One game ID, whatever was put inside it, or else the text of any file that we read."""
    try:
        return Source(name, pieces=[lines.listed([respell(pasted)[1]])], count=1)
    except FormatError:
        with located(name):
            return _from_text(text.pasted_runs(pasted), name, len(pasted))


@contextmanager
def located(name: str) -> Iterator[None]:
    """Puts the source's name in front of an error."""
    try:
        yield
    except FormatError as error:
        raise named(name, error) from None


def named(name: str, error: FormatError) -> FormatError:
    return error.within(text.encodable(name), source=name) if name else error


def _starts(head: bytes, magic: bytes, name: str, extension: str) -> bool:
    """A file that was cut to nothing is known by its name."""
    return head == magic or (magic.startswith(head) and name.lower().endswith(extension))


def _seekable(file: IO[bytes], files: ExitStack) -> IO[bytes]:
    """Zip and Parquet are read from their end."""
    if file.seekable():
        return file
    from tempfile import TemporaryFile

    copy = files.enter_context(TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    return copy


def _from_parquet(file: IO[bytes], name: str) -> Source:
    from netcore._io.parquet import ParquetFile

    with ExitStack() as files:
        opened = ParquetFile(_seekable(file, files))
        return Source(
            name,
            pieces=opened.rows(claims=False),
            about=opened.about,
            unit="row",
            parquet=opened,
            count=opened.count,
            whole=not opened.others,
            files=files.pop_all(),
        )


def _from_zip(file: IO[bytes], name: str, even_if_altered: bool) -> Source:
    with ExitStack() as files:
        file = _seekable(file, files)
        try:
            pack = PackFile(file)
        except FormatError:
            if not workbook.is_workbook(file):
                raise
            sheets = table.read(workbook.runs(file, rows.SIGNS), rows.SIGNS)
            pieces = lines.pieces(sheets, live=False)
            return Source(name, pieces=pieces, whole=False, files=files.pop_all())
        if pack.altered and not even_if_altered:
            raise FormatError(ALTERED, code="damaged")
        about, count = pack.manifest.about, sum(pack.counts)
        return Source(name, pack, about=about, unit="board", count=count, files=files.pop_all())


def _from_text(runs: Iterator[bytes], name: str, size: int | None) -> Source:
    first = table.opening(runs, rows.SIGNS)
    start = text.unwrapped(text.to_str(first.lstrip()[:SNIFFED])).lstrip()
    runs = chain([first] if first else [], runs)
    if savefile.is_save_file(start):
        game = savedgame.parse(text.unwrapped(text.document(runs)))
        return Source(name, pieces=[lines.listed([game.board.id])], game=game, count=1, whole=False)
    if levels.is_levels(start):
        about, records, whole = levels.read(runs)
        each = (table.Rows(run, table.Table(rows.SIGNS)) for run in records)
        pieces = lines.pieces(each, live=False)
        return Source(name, pieces=pieces, about=about, unit="level", whole=whole)
    if _is_one_json_value(start if "\n" in start else text.to_str(first).lstrip()):
        value = jsontext.loads(text.unwrapped(text.document(runs)))
        ids = jsontext.game_ids(value)
        pieces = lines.pieces([lines.listed(ids)], live=False)
        whole = not jsontext.other_keys(value)
        return Source(name, pieces=pieces, document=value, count=len(ids), whole=whole)
    if _is_foreign(start):
        raise FormatError(f"not a file that we read: expected {READABLE}", code="unknown-format")
    count = size * first.count(b"\n") // len(first) if size and first else None
    pieces = lines.pieces(table.read(runs, rows.SIGNS), live=size is None)
    return Source(name, pieces=pieces, count=count, live=size is None)


def _is_foreign(top: str) -> bool:
    """Such a file gets one error, not one a line. A list with a stray control code is a list."""
    if _OTHER_FORMAT.match(top):
        return True
    if _START_OF_ID.search(top):
        return False
    written = [line for line in top.split("\n") if not table.is_remark(line)]
    if len(written) < MANY_LINES and not _CONTROL_CODE.search(top):
        return False
    words = re.findall(r"[^\s,;|]+", top)
    return not any(rows.is_task(word) or rows.is_drawn(word) for word in words)


def _is_one_json_value(top: str) -> bool:
    """JSON Lines close every value on the line that opened it."""
    if not _JSON.match(top):
        return False
    opening, _, rest = top.partition("\n")
    if opening.startswith("["):
        return True
    return not opening.rstrip(", \t").endswith("}") and not rest.lstrip().startswith("{")
