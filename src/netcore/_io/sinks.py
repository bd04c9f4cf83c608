"""Writes boards in any of our formats. A new one is a function here, and a line in FORMATS.

Every command loads this file, so each format imports what it needs when it is used.
"""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeVar

from netcore import _render as pictures
from netcore._io import tables
from netcore._io.about import About
from netcore._render import Look, Matter
from netcore._shared.errors import RequestError
from netcore._shared.parallel import feed_all, ordered_map

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from netcore._net.model.batch import Chunk

Result = TypeVar("Result")

PIECE_BYTES = 1 << 19


class Sink(NamedTuple):
    """A format with its options. Every format but `ids` needs boards that are solved."""

    form: str
    about: About = About()
    look: Look = Look()
    columns: tuple[str, ...] = ()  # none stands for the format's own
    threads: int | None = None
    timeout: float | None = None  # for rating each board, if that is needed
    first_number: int = 1  # in place of `{number}`
    encoder: Executor | None = None  # the one thread that encodes for all the files of a split
    named: bool = False  # whether it writes a file, and not stdout
    tell: Callable[[str], None] | None = None  # takes news for the maker, such as a spine's width

    def checked(self, path: str | None = None) -> Sink:
        """Refuses what the format cannot do, before any work is done for it."""
        kind = FORMATS[self.form]
        if self.columns and not kind.choices:
            with_choices = ", ".join(name for name, other in FORMATS.items() if other.choices)
            raise RequestError(f"columns are for a table ({with_choices}), not for {self.form}")
        columns = tables.checked_columns(self.columns, kind.choices)
        if kind.choices and not columns and self.about.label_columns:
            columns = (*kind.columns, *self.about.label_columns)
        return self._replace(look=self.look.checked(self.form, path), columns=columns)

    @property
    def written_columns(self) -> tuple[str, ...]:
        return self.columns or FORMATS[self.form].columns

    def save(self, path: str, chunks: Iterable[Chunk]) -> None:
        """Each file appears whole or not at all. A path with `{number}` takes a picture a board."""
        from pathlib import Path

        from netcore._shared.atomic import replacing

        sink = self.checked(path)._replace(named=True)
        if not pictures.is_numbered(path):
            with replacing(path) as file:
                sink.write(file, chunks)
            return
        for number, image in enumerate(_images(sink, chunks), self.first_number):
            target = Path(pictures.numbered(path, number))
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(target) as file:
                file.write(image)

    def save_all(self, paths: Sequence[str], groups: Iterable[Sequence[Chunk]]) -> None:
        """Each group has a chunk for each path. All the files appear, or none does."""
        from concurrent.futures import ThreadPoolExecutor

        from netcore._shared.atomic import replacing_all

        if pictures.is_numbered(paths[0]):
            raise RequestError("a split cannot go with {number}: split into packs, and draw those")
        with replacing_all(paths) as files, ThreadPoolExecutor(1) as encoder:
            sink = self.checked(paths[0])._replace(threads=1, encoder=encoder, named=True)
            feed_all([partial(sink.write, file) for file in files], groups)

    def write(self, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
        kind = FORMATS[self.form]
        kind.write(self.checked(), file, _puzzles(chunks) if kind.played else chunks)

    def each(self, finish: Callable[[Chunk], Result], chunks: Iterable[Chunk]) -> Iterator[Result]:
        """`finish` of small pieces on all threads, rated first if the columns need it."""

        def work(chunk: Chunk) -> Result:
            return finish(tables.ready_for(self.written_columns, chunk, self.timeout))

        pieces = (piece for chunk in chunks for piece in chunk.split(PIECE_BYTES))
        return ordered_map(work, pieces, self.threads)


def _puzzles(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    from netcore._net.model.grade import GRADES, Grade

    before = 0
    for chunk in filter(len, chunks):
        impossible = chunk.column(lambda batch: batch.grades == GRADES.index(Grade.IMPOSSIBLE))
        if impossible.any():
            number = before + impossible.argmax() + 1
            raise RequestError(f"board {number:,} has no solution, so nobody could win it")
        if (solved := chunk.column(lambda batch: batch.starts_solved)).any():
            raise RequestError(
                f"board {before + solved.argmax() + 1:,} is solved from the start, so it is no "
                "puzzle: turn its tiles with `netcore convert --scramble SEED`"
            )
        before += len(chunk)
        yield chunk


def _write_text(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    render = partial(tables.render_chunk, sink.form, columns=sink.columns)
    file.write(tables.header(sink.form, sink.columns, file=sink.named))
    file.writelines(sink.each(render, chunks))


def _write_levels(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    from netcore._io import levels

    levels.write(file, sink.each(levels.render, chunks), sink.about)


def _write_page(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    from netcore._render.web import page

    levels = io.BytesIO()
    _write_levels(sink, levels, _fit_for_a_page(chunks))
    file.write(page(levels.getvalue().decode(), sink.about.title, sink.look.language).encode())


def _fit_for_a_page(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    count = 0
    for chunk in chunks:
        count += len(chunk)
        for batch in filter(len, chunk.batches):
            pictures.check_page_size(batch.size, count)
        yield chunk
    if not count:
        raise RequestError("a web page needs at least one board")


def _write_parquet(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    from netcore._io import parquet

    rated = sink.each(lambda chunk: chunk, chunks)
    parquet.write(file, rated, sink.written_columns, sink.about, sink.encoder)


def _write_pack(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    from netcore._io.npz import writer

    writer.write(file, chunks, sink.about)


def _write_book(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    from netcore._render.book import write_book

    about, runs = sink.about, (run for chunk in chunks for run in chunk.runs())
    matter = Matter(about.title, about.author, about.isbn, about.introduction, about.sections)
    report = write_book(file, runs, matter, sink.look)
    if report and sink.tell:
        sink.tell(report)


def _write_image(sink: Sink, file: BinaryIO, chunks: Iterable[Chunk]) -> None:
    image, *more = islice(_images(sink, chunks), 2)
    if more:
        raise pictures.too_many_for(sink.form)
    file.write(image)


def _images(sink: Sink, chunks: Iterable[Chunk]) -> Iterator[bytes]:
    from netcore._render.images import image

    number = 0
    for batch in (run for chunk in chunks for run in chunk.runs()):
        for row in range(len(batch)):
            number += 1
            if sink.look.solved and batch.par[row] < 0:
                raise RequestError(f"board {number} has no single solution to draw")
            tiles = batch[row : row + 1].solutions[0] if sink.look.solved else None
            yield image(sink.form, batch.board(row), tiles, sink.look.style, sink.about.title)
    if not number:
        raise RequestError("there is no board to draw")


class Format(NamedTuple):
    write: Callable[[Sink, BinaryIO, Iterable[Chunk]], None]
    columns: tuple[str, ...] = ()  # what it says of each board, in the names of columns.py
    choices: tuple[str, ...] = ()  # the columns that may be asked for instead
    binary: bool = False
    played: bool = False  # whether it is a finished product, whose boards people will solve


_TABLE = Format(_write_text, tables.DEFAULT_COLUMNS, tables.COLUMNS)

# By name, which is also the extension.
FORMATS = {
    "ids": Format(_write_text),
    "tsv": _TABLE,
    "csv": _TABLE,
    "jsonl": _TABLE,
    "json": Format(_write_levels, tables.LEVEL_KEYS, played=True),
    "html": Format(_write_page, tables.LEVEL_KEYS, played=True),
    "parquet": Format(
        _write_parquet,
        (*tables.DEFAULT_COLUMNS, "depth", "stalls", "rating", *tables.ARRAY_COLUMNS),
        (*tables.COLUMNS, *tables.ARRAY_COLUMNS),
        binary=True,
    ),
    "npz": Format(_write_pack, binary=True),
    "svg": Format(_write_image),
    "png": Format(_write_image, binary=True),
    "pdf": Format(_write_book, binary=True, played=True),
}
_BY_EXTENSION = {
    "": "ids",
    "txt": "ids",
    "ndjson": "jsonl",
    "htm": "html",
    **{form: form for form in FORMATS},
}


def format_of(
    path: str | os.PathLike[str] | None, chosen: str | None = None, *, table: bool = False
) -> str:
    """The format that was chosen, or else the one that the extension names.

    Plain text is a list of IDs, unless a `table` is wanted.
    """
    _, extension = os.path.splitext(path or "")  # noqa: PTH122  # pathlib is slow to import
    named = _BY_EXTENSION.get(extension[1:].lower())
    if chosen is None:
        if named is None:
            known = ", ".join(f".{name}" for name in _BY_EXTENSION if name)
            raise RequestError(f"cannot tell the format of {path}: end it with one of {known}")
        return "tsv" if table and named == "ids" else named
    chosen = chosen.lower()
    if chosen not in FORMATS:
        raise RequestError(f"{chosen!r} is not a format: choose one of {', '.join(FORMATS)}")
    if named not in (None, "ids", "json", chosen):  # JSON Lines are often named .json
        raise RequestError(f"{path} is named as {named}, but the format asked for is {chosen}")
    return chosen
