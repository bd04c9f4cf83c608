"""Boards from files and from pasted text."""

from __future__ import annotations

import os
from contextlib import closing
from io import BytesIO

from netcore._formats import sources
from netcore._formats.savedgame import Game
from netcore._net.chunk import joined
from netcore._net.solve import DEFAULT_TIMEOUT
from netcore._packs.pack import Pack, in_memory, on_disk
from netcore._packs.reading import read, refuse
from netcore._shared.errors import FormatError


def load(
    path: str | os.PathLike[str], *, timeout: float = DEFAULT_TIMEOUT, threads: int | None = None
) -> Pack:
    """The boards of a pack, a list, a table, JSON or a save file, told apart by their content.

    A pack of many boards is read as they are asked for. The boards of any other file are solved
    now, within `timeout` seconds each. Raises FormatError, which names the first bad line.
    """
    with sources.from_path(path) as source:
        if source.pack and len(source.pack.counts) > 1:
            return on_disk(source)
        chunks = read(source, lambda part: part.solved(timeout), refuse, threads)
        with closing(chunks):  # a traceback would keep it, and its threads, alive
            return in_memory(joined(chunks), source.about)


def read_game(source: str | bytes | os.PathLike[str]) -> Game:
    """One board to play, with a save file's moves. A list or a pack gives its first board.

    A `str` is pasted text, never a file's name; `bytes` are a file's content; a path is a file.
    Nothing is solved here.
    """
    with _open(source) as opened:
        if opened.game:
            return opened.game
        problems: list[FormatError] = []
        chunks = filter(len, read(opened, lambda part: part.chunk, problems.append, threads=1))
        first = next(chunks, None)
        if first is None:
            raise problems[0] if problems else opened.no_board
        count = sum(opened.pack.counts) if opened.pack else len(first) + sum(map(len, chunks))
        batch, row = first.locate(0)
        return Game(batch.board(row), count=count)


def _open(source: str | bytes | os.PathLike[str]) -> sources.Source:
    if isinstance(source, str):
        return sources.from_pasted(source)
    if isinstance(source, bytes | bytearray):
        return sources.from_stream(BytesIO(source), "")
    return sources.from_path(source)
