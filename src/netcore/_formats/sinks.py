"""Writes boards to a file in any of our formats."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from netcore._formats import tables
from netcore._formats.about import About
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map

if TYPE_CHECKING:
    from netcore._net.board import Board, Grid
    from netcore._net.chunk import Chunk

FORMATS = (*tables.TEXT_FORMATS, "npz", "svg", "png", "pdf")
PIECE_BYTES = 1 << 19

_BY_EXTENSION = {"": "ids", "txt": "ids", "ndjson": "jsonl", **{form: form for form in FORMATS}}


class Look(NamedTuple):
    """How pictures and books are drawn."""

    solved: bool = False
    paper: str = "a4"
    per_page: int | None = None
    language: str | None = None


def format_of(path: str | os.PathLike[str] | None, chosen: str | None = None) -> str:
    """The format that was chosen, or else the one that the extension names."""
    _, extension = os.path.splitext(path or "")  # noqa: PTH122  # pathlib is slow to import
    named = _BY_EXTENSION.get(extension[1:].lower())
    if chosen is None:
        if named is None:
            known = ", ".join(f".{name}" for name in _BY_EXTENSION if name)
            raise RequestError(f"cannot tell the format of {path}: end it with one of {known}")
        return named
    chosen = chosen.lower()
    if chosen not in FORMATS:
        raise RequestError(f"{chosen!r} is not a format: choose one of {', '.join(FORMATS)}")
    if named not in (None, "ids", chosen):
        raise RequestError(f"{path} is named as {named}, but the format asked for is {chosen}")
    return chosen


def write(
    file: BinaryIO,
    form: str,
    chunks: Iterable[Chunk],
    about: About,
    look: Look,
    threads: int | None = None,
) -> None:
    """Every format but `ids` needs boards that are solved."""
    if form in tables.TEXT_FORMATS:
        file.write(tables.header(form))
        parts = (part for chunk in chunks for part in chunk.split(PIECE_BYTES))
        file.writelines(ordered_map(partial(tables.render_chunk, form), parts, threads))
    elif form == "npz":
        from netcore._formats.npz import writer

        writer.write(file, chunks, about)
    elif form == "pdf":
        from netcore._formats.pictures.book import write_book

        runs = (run for chunk in chunks for run in chunk.runs())
        _, paper, per_page, language = look
        write_book(file, runs, title=about.title, paper=paper, per_page=per_page, language=language)
    else:
        file.write(_picture(form, chunks, look.solved))


def _picture(form: str, chunks: Iterable[Chunk], solved: bool) -> bytes:
    filled = (chunk for chunk in chunks if len(chunk))
    chunk = next(filled, None)
    if chunk is None:
        raise RequestError("there is no board to draw")
    if len(chunk) > 1 or next(filled, None):
        raise RequestError(f"{form.upper()} holds one board: pick one, or write a PDF of them all")
    batch, row = chunk.locate(0)
    if solved and batch.par[row] < 0:
        raise RequestError("this board has no single solution to draw")
    return picture(form, batch.board(row), batch.cells[row] >> 4 if solved else None)


def picture(form: str, board: Board, tiles: Grid | None) -> bytes:
    if form == "svg":
        from netcore._formats.pictures.svg import svg

        return svg(board, tiles).encode()
    from netcore._formats.pictures.png import png

    return png(board, tiles)
