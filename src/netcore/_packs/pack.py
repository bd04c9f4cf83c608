"""A Pack is many boards with their verdicts, in memory or read from their file as needed."""

from __future__ import annotations

import operator
import os
import weakref
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from functools import cached_property, lru_cache, partial
from io import BytesIO
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netcore._io import sinks, tables
from netcore._io.about import About, checked_title, merged
from netcore._io.columns import WORDS, values
from netcore._io.parts import of_ids
from netcore._io.savedgame import Game
from netcore._io.sources import Source, from_pasted, from_path, from_stream, located
from netcore._net.model.batch import Batch, Chunk, Indices, Value, board_bytes, joined
from netcore._net.model.board import Board, as_board
from netcore._net.model.levels import SpanLike, Target
from netcore._net.model.size import Size
from netcore._net.solve.difficulty import DEPTH, RATING, STALLS, levels_of, rated
from netcore._net.solve.verdict import DEFAULT_TIMEOUT, Verdict, judge, verdict_of
from netcore._packs.distinct import Split, exclusion_marks
from netcore._packs.reading import read
from netcore._packs.selection import Selection
from netcore._render import Look
from netcore._shared.arrays import read_only
from netcore._shared.checks import check_fits
from netcore._shared.errors import FormatError
from netcore._shared.parallel import ordered_map, thread_count

CACHED_CHUNKS = 4
CHECKING_THREADS = 4  # a chunk is read whole when it is first needed


class Pack:
    """An immutable sequence of boards. Its arrays are read-only, and made when first asked for."""

    _source: Source | None = None  # the pack file, if the boards are read from it as needed
    _close: Callable[[], object]  # of that file

    def __init__(self, boards: Iterable[Board | str] = (), *, title: str = "") -> None:
        """Solves the boards, or game IDs, for their grades, par and solutions."""
        if isinstance(boards, str | Board):
            raise TypeError("a Pack takes a list of boards or game IDs; netcore.load reads a file")
        about = About(checked_title(title))
        self._hold(of_ids(as_board(board).id for board in boards).map(judge), about)

    def _hold(self, chunk: Chunk, about: About) -> None:
        sizes, _ = chunk.layout
        self._set_up([chunk].__getitem__, [len(chunk)], sizes, about)

    def _set_up(
        self,
        chunk: Callable[[int], Chunk],
        counts: list[int],
        sizes: dict[Size, int],
        about: About,
    ) -> None:
        self._chunk, self._sizes, self._about = chunk, sizes, about
        self._starts = [0, *accumulate(counts)]

    @property
    def title(self) -> str:
        return self._about.title

    @property
    def author(self) -> str:
        return self._about.author

    @property
    def texts(self) -> dict[str, str]:
        """What the maker wrote for each section, by its name and in the maker's order."""
        return dict(self._about.sections)

    @property
    def _about_part(self) -> About:
        """Some of the boards keep the maker's words, but are no longer one run of the generator."""
        return self._about._replace(origin=None)

    @property
    def seed(self) -> int | None:
        """None unless the boards are one run of the generator, in order."""
        return self._about.origin["seed"] if self._about.origin else None

    @property
    def sizes(self) -> dict[str, int]:
        """How many boards there are of each size, such as "9x9" or "7x7w"."""
        return {str(size): count for size, count in self._sizes.items()}

    @cached_property
    def ids(self) -> list[str]:
        """Each board's game ID."""
        return [each for piece in self._pieces() for each in piece.listed(partial(values, "id"))]

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """The starting positions: (count, height, width) on squares, else (count, cells)."""
        return self._grids(lambda batch: batch.tiles)

    @cached_property
    def solutions(self) -> NDArray[np.uint8]:
        """Like `tiles`; all 0 for a board with no single solution."""
        return self._grids(lambda batch: batch.solutions)

    @cached_property
    def walls(self) -> NDArray[np.uint8]:
        """Like `tiles`, and as in `Board.walls`."""
        return self._grids(lambda batch: batch.walls_on_both_sides)

    @cached_property
    def par(self) -> NDArray[np.int32]:
        """-1 for a board with no single solution."""
        return self._column(lambda batch: batch.par, np.int32)

    @cached_property
    def grades(self) -> NDArray[np.str_]:
        return _named(self._grade_codes, WORDS["grade"])

    @cached_property
    def depths(self) -> NDArray[np.int64]:
        """-1 for a board that has no rating. A pack that does not store them is rated now."""
        return self._ratings[:, DEPTH]

    @cached_property
    def stalls(self) -> NDArray[np.int64]:
        """Like `depths`."""
        return self._ratings[:, STALLS]

    @cached_property
    def ratings(self) -> NDArray[np.int64]:
        """Like `depths`."""
        return self._ratings[:, RATING]

    @cached_property
    def levels(self) -> NDArray[np.str_]:
        """Each one of LEVELS, or "-" for a board that has no rating."""
        return _named(levels_of(self._grade_codes, self._ratings) + 1, ("-", *WORDS["level"]))

    @cached_property
    def sections(self) -> NDArray[np.object_]:
        """The name of each board's section, or "" for a board that is in none."""
        return self._column(lambda batch: batch.sections, np.object_)

    @cached_property
    def dates(self) -> NDArray[np.datetime64]:
        """Each board's day in a calendar, or NaT for a board that has none."""
        return self._column(lambda batch: batch.dates, np.dtype("M8[D]"))

    @property
    def _grade_codes(self) -> NDArray[np.uint8]:
        return self._column(lambda batch: batch.grades, np.uint8)

    @cached_property
    def _ratings(self) -> NDArray[np.int64]:
        return self._column(lambda batch: rated(batch).known_ratings, np.int64, (3,), threads=None)

    def verdict(self, index: int) -> Verdict:
        """What `netcore.solve` would say of that board, as it was stored."""
        return verdict_of(*self._locate(index))

    def by_size(self) -> dict[str, Pack]:
        """A pack for each of `sizes`."""
        if len(self._sizes) == 1:
            return dict.fromkeys(self.sizes, self)
        batches = self._part(slice(None)).batches
        return {str(batch.size): in_memory(Chunk([batch]), self._about_part) for batch in batches}

    def select(
        self,
        *,
        grades: Iterable[str] | str | None = None,
        level: Iterable[str] | str | None = None,
        depth: SpanLike | None = None,
        stalls: SpanLike | None = None,
        rating: SpanLike | None = None,
        needs: Iterable[str] | str | None = None,
        exclude: Pack | str | os.PathLike[str] | None = None,
        distinct: bool = False,
        curve: int | None = None,
        unlike: float | None = None,
        sort: Iterable[str] | str | None = None,
        reverse: bool = False,
        shuffle: int | None = None,
        skip: int = 0,
        take: int | None = None,
        scramble: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        threads: int | None = None,
    ) -> Pack:
        """What `netcore convert` gives with the options of these names, in memory."""
        selection = Selection.parse(
            grades,
            Target.parse(level, depth, stalls, rating, needs),
            distinct=distinct,
            curve=curve,
            unlike=unlike,
            sort=sort,
            reverse=reverse,
            shuffle=shuffle,
            skip=skip,
            take=take,
            scramble=scramble,
            timeout=timeout,
        )
        if exclude is not None:
            other = exclude if isinstance(exclude, Pack) else load(exclude, timeout=timeout)
            selection = selection.excluding([other._column(exclusion_marks, np.uint64, (2,))])
        with closing(ordered_map(selection.filtered, self._pieces(), threads)) as chunks:
            return in_memory(joined(selection.arranged(chunks, threads)), self._about_part)

    def split(self, shares: Mapping[str, float] | str) -> dict[str, Pack]:
        """A pack for each name in, say, {"train": 0.9, "test": 0.1}. Twins stay together."""
        split = Split(shares)
        parts = split.parts(self._part(slice(None)))
        return {
            name: in_memory(part, self._about_part)
            for name, part in zip(split.names, parts, strict=True)
        }

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        title: str | None = None,
        columns: Iterable[str] | str | None = None,
        solved: bool = False,
        paper: str = "a4",
        per_page: int | None = None,
        language: str | None = None,
        style: str | None = None,
        interior: bool = False,
        chapters: str | None = None,
        split: Mapping[str, float] | str | None = None,
    ) -> None:
        """Writes the format that the extension names. A file that is there is replaced at the end.

        `columns` are for a table. `solved` and `style` are for SVG and PNG, which hold one board:
        `{number}` in the path gives each board a file. `split` is as in `Pack.split`, with
        `{split}` in the path. The other options are for a PDF book.
        """
        names = tables.listed(columns)
        form = sinks.format_of(path, format, table=bool(names))
        about = self._about if title is None else self._about._replace(title=checked_title(title))
        look = Look(solved, style, paper, per_page, language or None, interior, chapters)
        sink = sinks.Sink(form, about, look, names)
        if split is None:
            sink.save(os.fspath(path), self._chunks())
        else:
            Split(split).save(sink, os.fspath(path), self._chunks())

    def table(self, columns: Iterable[str] | str | None = None) -> dict[str, list[Any]]:
        """A list for each column, which `pandas.DataFrame` and `polars.DataFrame` take as it is."""
        usual = (*tables.DEFAULT_COLUMNS, *tables.RATED_COLUMNS, *self._about.label_columns)
        names = tables.checked_columns(columns) or usual
        table: dict[str, list[Any]] = {name: [] for name in names}
        with closing(ordered_map(partial(tables.ready_for, names), self._pieces(), None)) as pieces:
            for piece in pieces:
                for name in names:
                    table[name] += piece.listed(partial(values, name))
        return table

    def close(self) -> None:
        """Closes the file from which a large pack is read. Its boards are then out of reach."""
        if self._source:
            self._close()
            self._source, self._chunk = None, _closed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __add__(self, other: Pack) -> Pack:
        """The boards of both, in memory."""
        if not isinstance(other, Pack):
            return NotImplemented
        about = merged([(pack._about, len(pack)) for pack in (self, other)])
        return in_memory(joined(chain(self._chunks(), other._chunks())), about)

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Board]:
        for chunk in self._chunks():
            yield from chunk.boards()

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Board: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Pack: ...
    def __getitem__(self, index: Any) -> Board | Pack:
        """A board; or a pack, for a slice, a list of places or a mask such as `pack.par > 80`."""
        if not isinstance(index, slice) and np.ndim(index) == 0:
            batch, row = self._locate(index)
            return batch.board(row)
        picked = index if isinstance(index, slice) else self._places(index)
        return in_memory(self._part(picked), self._about_part)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{count:,} of {size}" for size, count in self.sizes.items())
        return f"<Pack{f' {self.title!r}' if self.title else ''}: {sizes or 'empty'}>"

    def _repr_html_(self) -> str:
        """A notebook shows this summary, with pictures of a few boards, in place of the text."""
        from netcore._render.notebook import pack_html

        counts = {"Sizes": self.sizes}
        if self.texts:
            counts["Sections"] = Counter(filter(None, self.sections))
        if self._source is None:  # a pack that is read as needed is not read whole for this
            counts["Grades"] = Counter(self.grades.tolist())
        return pack_html(self.title, len(self), counts, self.__getitem__)

    def __reduce__(self) -> tuple[Callable[[Chunk, About], Pack], tuple[Chunk, About]]:
        return in_memory, (self._part(slice(None)), self._about)

    def _chunks(self) -> Iterator[Chunk]:
        return map(self._chunk, range(len(self._starts) - 1))

    def _pieces(self) -> Iterator[Chunk]:
        return (piece for chunk in self._chunks() for piece in chunk.split(sinks.PIECE_BYTES))

    def _locate(self, index: SupportsIndex) -> tuple[Batch, int]:
        place = operator.index(index)
        if not -len(self) <= place < len(self):
            raise IndexError(f"there is no board {place} in a pack of {len(self)}")
        place %= len(self)
        number = bisect_right(self._starts, place) - 1
        row = place - self._starts[number]
        if self._source is None:
            return self._chunk(number).locate(row)
        return self._take(number, np.array([row])).locate(0)

    def _take(self, number: int, rows: Indices) -> Chunk:
        if self._source and self._source.pack and self._source.pack.can_pick(number, len(rows)):
            with located(self._source.name):
                return self._source.pack.pick(number, rows)
        return self._chunk(number).take(rows)

    def _places(self, index: ArrayLike) -> Indices:
        given = np.asarray(index)
        if given.dtype == bool and given.shape == (len(self),):
            return np.flatnonzero(given)
        if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
            raise IndexError("an array index is a list of places, or one bool for each board")
        if given.size and not -len(self) <= given.min() <= given.max() < len(self):
            raise IndexError(f"a place is outside this pack of {len(self)}")
        return given.astype(np.intp) % max(1, len(self))

    def _part(self, picked: slice | Indices) -> Chunk:
        """Reads only the chunks that hold those boards."""
        count = len(range(len(self))[picked] if isinstance(picked, slice) else picked)
        if len(self._starts) == 2:
            return self._chunk(0).take(picked)
        if not count and len(self._sizes) == 1:  # an empty batch keeps the size
            return self._chunk(0).take(slice(0))
        self._check_fits(count, min(map(board_bytes, self._sizes), default=0))
        places = np.arange(*picked.indices(len(self))) if isinstance(picked, slice) else picked
        ascending, back = np.unique(places, return_inverse=True)
        groups = np.split(ascending, np.searchsorted(ascending, self._starts[1:-1]))
        jobs = [(number, group) for number, group in enumerate(groups) if len(group)]
        file = self._source and self._source.pack
        unchecked = sum(number not in file.sound for number, _ in jobs) if file else 0
        parts = ordered_map(
            lambda job: self._take(job[0], job[1] - self._starts[job[0]]),
            jobs,
            min(unchecked // 8 + 1, thread_count(None), CHECKING_THREADS),
        )
        with closing(parts):
            found = joined(parts)
        return found if np.array_equal(ascending, places) else found.take(back)

    def _grids(self, read: Callable[[Batch], NDArray[np.uint8]]) -> NDArray[np.uint8]:
        if len(self._sizes) > 1:
            raise ValueError(
                f"a pack of {len(self._sizes)} sizes has no single array: use its by_size()"
            )
        size = next(iter(self._sizes), Size(0, 0))
        return self._column(read, np.uint8, size.array_shape)

    def _column(
        self,
        read: Callable[[Batch], NDArray[Value]],
        kind: type[Value] | np.dtype[Value],
        sides: tuple[int, ...] = (),
        threads: int | None = 1,
    ) -> NDArray[Value]:
        self._check_fits(len(self), int(np.prod(sides)) * np.dtype(kind).itemsize)
        whole, filled = np.empty((len(self), *sides), kind), 0
        parts = ordered_map(lambda piece: piece.column(read), self._pieces(), threads)
        with closing(parts):
            for part in parts:
                whole[filled : filled + len(part)] = part
                filled += len(part)
        return read_only(whole)

    @staticmethod
    def _check_fits(count: int, size: int) -> None:
        check_fits(count * size, f"{count:,} boards", "take a slice of the pack at a time")


def in_memory(chunk: Chunk, about: About) -> Pack:
    pack = Pack.__new__(Pack)
    pack._hold(chunk, about)
    return pack


def on_disk(source: Source) -> Pack:
    """Takes over the source's file, and closes it when the pack is gone."""
    from multiprocessing.reduction import ForkingPickler

    file, name = source.pack, source.name
    if file is None:
        raise ValueError(f"{name} is not a pack file")

    @lru_cache(CACHED_CHUNKS)
    def chunk(number: int) -> Chunk:
        with located(name):
            return file.chunk(number)

    pack = Pack.__new__(Pack)
    pack._set_up(chunk, file.counts, file.manifest.sizes, source.about)
    pack._source = source
    pack._close = weakref.finalize(pack, source.files.pop_all().close)
    ForkingPickler.register(Pack, _for_worker)
    return pack


def _closed(_number: int) -> Chunk:
    raise ValueError("the pack's file is closed")


def _for_worker(pack: Pack) -> tuple[Callable[..., Pack], tuple[Any, ...]]:
    """Another process opens the file for itself, where an ordinary pickle holds every board."""
    source = pack._source
    if source and source.pack and source.file and source.pack.manifest.checksum is not None:
        path, status = source.file
        with suppress(OSError):
            if os.path.samestat(path.stat(), status):
                return _reopened, (path, source.pack.manifest.checksum, set(source.pack.sound))
    return pack.__reduce__()


def _reopened(path: Path, checksum: int, sound: set[int]) -> Pack:
    with from_path(path) as source:
        if not source.pack or source.pack.manifest.checksum != checksum:
            raise FormatError(f"{path} was replaced while a worker was opening it")
        source.pack.sound = sound
        return on_disk(source)


def _named(codes: NDArray[np.integer[Any]], words: tuple[str, ...]) -> NDArray[np.str_]:
    used = words[: codes.max(initial=0) + 1]  # shorter words take less room
    return read_only(np.array(used)[codes])


def load(
    path: str | os.PathLike[str], *, timeout: float = DEFAULT_TIMEOUT, threads: int | None = None
) -> Pack:
    """The boards of a pack, a list, a table, JSON or a save file, told apart by their content.

    A pack of many boards is read as they are asked for. The boards of any other file are solved
    now, within `timeout` seconds each. Raises FormatError, which names the first bad line.
    """

    def refuse(problem: FormatError) -> None:
        if problem.code != "no-board":  # an empty pack can be saved, so it can be loaded
            raise problem

    with from_path(path) as source:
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
            raise problems[0]
        count = sum(opened.pack.counts) if opened.pack else len(first) + sum(map(len, chunks))
        batch, row = first.locate(0)
        return Game(batch.board(row), count=count)


def _open(source: str | bytes | os.PathLike[str]) -> Source:
    if isinstance(source, str):
        return from_pasted(source)
    if isinstance(source, bytes | bytearray):
        return from_stream(BytesIO(source), "")
    return from_path(source)
