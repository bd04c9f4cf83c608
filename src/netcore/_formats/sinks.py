"""Writes boards to a file in any of our formats."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO

from netcore._formats import pictures, tables
from netcore._formats.about import About
from netcore._formats.pictures import Look
from netcore._shared.errors import RequestError
from netcore._shared.parallel import ordered_map

if TYPE_CHECKING:
    from netcore._net.chunk import Chunk

FORMATS = (*tables.TEXT_FORMATS, "npz", "svg", "png", "pdf")
PIECE_BYTES = 1 << 19

_BY_EXTENSION = {"": "ids", "txt": "ids", "ndjson": "jsonl", **{form: form for form in FORMATS}}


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


def save(
    path: str,
    form: str,
    chunks: Iterable[Chunk],
    about: About,
    look: Look,
    threads: int | None = None,
) -> None:
    """Each file appears whole or not at all. A path with `{number}` takes a picture a board."""
    from pathlib import Path

    from netcore._shared.atomic import replacing

    if not pictures.is_numbered(path):
        with replacing(path) as file:
            write(file, form, chunks, about, look, threads)
        return
    look = look.checked(form, path)
    for number, image in enumerate(_images(form, chunks, about, look), 1):
        target = Path(pictures.numbered(path, number))
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as file:
            file.write(image)


def write(
    file: BinaryIO,
    form: str,
    chunks: Iterable[Chunk],
    about: About,
    look: Look,
    threads: int | None = None,
) -> None:
    """Every format but `ids` needs boards that are solved."""
    look = look.checked(form)
    if form in tables.TEXT_FORMATS:
        file.write(tables.header(form))
        parts = (part for chunk in chunks for part in chunk.split(PIECE_BYTES))
        file.writelines(ordered_map(partial(tables.render_chunk, form), parts, threads))
    elif form == "npz":
        from netcore._formats.npz import writer

        writer.write(file, chunks, about)
    elif form == "pdf":
        from netcore._formats.pictures.book import write_book

        write_book(file, (run for chunk in chunks for run in chunk.runs()), about.title, look)
    else:
        image, *more = islice(_images(form, chunks, about, look), 2)
        if more:
            raise pictures.too_many_for(form)
        file.write(image)


def _images(form: str, chunks: Iterable[Chunk], about: About, look: Look) -> Iterator[bytes]:
    from netcore._formats.pictures.images import image

    number = 0
    for batch in (run for chunk in chunks for run in chunk.runs()):
        for row in range(len(batch)):
            number += 1
            if look.solved and batch.par[row] < 0:
                raise RequestError(f"board {number} has no single solution to draw")
            tiles = batch[row : row + 1].solutions[0] if look.solved else None
            yield image(form, batch.board(row), tiles, look.style, about.title)
    if not number:
        raise RequestError("there is no board to draw")
