"""Reads a pack a chunk at a time. Nothing is allocated on the file's word before it is checked."""

from __future__ import annotations

import os
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from errno import EINVAL
from functools import lru_cache, partial
from io import BytesIO, RawIOBase, UnsupportedOperation
from math import prod
from threading import Lock
from tokenize import TokenError
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from netcore._io.npz import manifest
from netcore._io.npz.manifest import damaged, member
from netcore._net.model.batch import NO_PAR, Batch, Chunk, Indices, Order, cell_type, grouped
from netcore._net.model.grade import CODES, GRADES, PROVEN, UNIQUE
from netcore._net.model.size import Size
from netcore._net.model.tilings import Side
from netcore._shared.errors import FormatError

MAX_HEADER_BYTES = 4096
BYTES_A_SEEK = 1 << 14  # reading one board alone takes as long as reading and checking so many
ALTERED = "the pack was altered: its arrays do not match the checksum in its manifest"

Reader = Callable[[str, str, tuple[int, ...]], NDArray[Any]]  # of a name, a type and a shape

_IS_UNIQUE, _IS_PROVEN = (np.isin(np.arange(256), [CODES[g] for g in s]) for s in (UNIQUE, PROVEN))
_HEADER_ERRORS = (ValueError, TypeError, SyntaxError, TokenError, RecursionError)
_ZIP_ERRORS = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, struct.error)


class PackFile:
    """The caller keeps `file` open. Threads and forked processes may share a PackFile."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file_size, self._at = file.seek(0, os.SEEK_END), _reader_at(file)
        self._lock = Lock()  # zipfile counts its open members without one
        self.sound: set[int] = set()  # the chunks whose arrays passed their checksums
        with _unzipping("it is cut short, or its directory is broken"):
            self._archive = ZipFile(cast(IO[bytes], _OwnOffset(self._at, self._file_size)))
        self._members = {info.filename: info for info in self._archive.infolist()}
        self._is_plain = all(info.compress_type == ZIP_STORED for info in self._members.values())
        self.manifest = manifest.loads(self._manifest_text())
        self.counts = [sum(chunk.values()) for chunk in self.manifest.chunks]
        for number, chunk in enumerate(self.manifest.chunks):
            for size, count in chunk.items():
                self._entry(member(number, size, "cells"), count * size.area * size.digits)
        self.altered = self.manifest.checksum not in (
            None,
            manifest.checksum(self._members.values()),
        )

    def __iter__(self) -> Iterator[Chunk]:
        return map(self.chunk, range(len(self.counts)))

    def chunk(self, number: int) -> Chunk:
        counts = self.manifest.chunks[number]
        batches = [self._batch(number, size, self._array) for size in counts]
        chunk = Chunk(batches, self._order(number) if len(batches) > 1 else None)
        self.sound.add(number)
        return chunk

    def can_pick(self, number: int, count: int) -> bool:
        """Whether so many boards of that chunk are best read alone."""
        sizes = self.manifest.chunks[number]
        whole = sum(size.area * size.digits * boards for size, boards in sizes.items())
        return self._is_plain and 0 < count * BYTES_A_SEEK <= whole

    def pick(self, number: int, places: Indices) -> Chunk:
        """The first time, the chunk's arrays are read whole for their checksums."""
        sizes, known = list(self.manifest.chunks[number]), number in self.sound

        def batch(size: Size, rows: Indices) -> Batch:
            read = partial(self._rows, rows) if known else lambda *array: self._array(*array)[rows]
            return self._batch(number, size, read)

        if len(sizes) == 1:
            picked = Chunk([batch(sizes[0], places)])
        else:
            order = self._order(number)
            kept, groups, picked_order = grouped(order[places])
            batches = [
                batch(sizes[which], np.searchsorted(np.flatnonzero(order == which), places[group]))
                for which, group in zip(kept, groups, strict=True)
            ]
            picked = Chunk(batches, picked_order)
        if len(picked.batches) == len(sizes):
            self.sound.add(number)
        return picked

    def _order(self, number: int) -> Order:
        counts, name = list(self.manifest.chunks[number].values()), member(number, "order")
        order = self._array(name, "<u4", (self.counts[number],))
        if order.max() >= len(counts) or np.bincount(order.astype(np.intp)).tolist() != counts:
            raise damaged(f"{name} does not match the counts of its chunk")
        return order

    def _batch(self, number: int, size: Size, read: Reader) -> Batch:
        count = self.manifest.chunks[number][size]

        def array(name: str, kind: str, *sides: int) -> NDArray[Any]:
            return read(member(number, size, name), kind, (count, *sides))

        def has(name: str) -> bool:
            return member(number, size, name) in self._members

        batch = Batch(
            size,
            array("cells", cell_type(size).newbyteorder("<").str, *size.array_shape),
            array("walls", "|u1", *size.array_shape) if has("walls") else None,
            array("par", "<i4"),
            array("grades", "|u1"),
            array("ratings", "<i8", 3) if has("ratings") else None,
        )
        if not _is_in_range(batch):
            raise damaged(
                f"chunk {number} has a tile, grade, par, wall or rating that no board can have"
            )
        if not has("sections"):
            return batch
        names = np.array([*(section.name for section in self.manifest.about.sections), ""], object)
        places, dates = array("sections", "<i4"), array("dates", "<M8[D]")
        if not -1 <= places.min() <= places.max() < len(names) - 1:
            raise damaged(f"chunk {number} names a section that its manifest does not list")
        if ((dates < np.datetime64(date.min)) | (dates > np.datetime64(date.max))).any():
            raise damaged(f"chunk {number} has a date outside the years 1 to 9999")
        return batch.labelled(names[places], dates)

    def _manifest_text(self) -> str:
        if manifest.MEMBER not in self._members:
            raise FormatError("not a pack: this zip file has no manifest", code="unknown-format")
        if self._members[manifest.MEMBER].file_size > manifest.MAX_BYTES:
            raise damaged(f"its manifest is over {manifest.MAX_BYTES >> 20} MB")
        kind, _, data = self._read(self._entry(manifest.MEMBER, None))
        if not kind.startswith("<U"):
            raise damaged("its manifest is not a string")
        return str(data, "utf-32-le", "replace").rstrip("\0")

    def _array(self, name: str, kind: str, sides: tuple[int, ...]) -> NDArray[Any]:
        size = prod(sides) * np.dtype(kind).itemsize
        found_kind, found_sides, data = self._read(self._entry(name, size))
        if (found_kind, found_sides, len(data)) != (kind, sides, size):
            raise damaged(f"{name} is not the {np.dtype(kind)} array of shape {sides} it should be")
        return _native(data, kind, sides)

    def _rows(self, rows: Indices, name: str, kind: str, sides: tuple[int, ...]) -> NDArray[Any]:
        """Some of an array, straight from the file."""
        info, size = self._members[name], prod(sides[1:]) * np.dtype(kind).itemsize
        with _unzipping("it has changed since it was opened"):
            # A member's header has 30 bytes, and ends with the lengths of two fields that follow.
            fields = sum(struct.unpack("<26xHH", self._at(30, info.header_offset)))
            start = info.header_offset + 30 + fields + info.file_size - sides[0] * size
            data = b"".join([self._at(size, start + row * size) for row in rows.tolist()])
            return _native(data, kind, (len(rows), *sides[1:]))

    def _entry(self, name: str, size: int | None) -> ZipInfo:
        info = self._members.get(name)
        if info is None:
            raise damaged(f"{name} is missing")
        if size is not None and not size < info.file_size <= size + MAX_HEADER_BYTES:
            raise damaged(f"{name} has {info.file_size:,} bytes, but its manifest claims {size:,}")
        if not 0 <= info.header_offset <= self._file_size - info.compress_size:
            raise damaged(f"{name} lies outside the file")
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(f"{name} is compressed in a way that numpy does not use")
        return info

    def _read(self, info: ZipInfo) -> tuple[str, tuple[int, ...], memoryview]:
        cause = f"{info.filename} fails its checksum"
        with _unzipping(cause):
            with self._lock:
                file = self._archive.open(info)
            try:
                data = file.read(info.file_size)  # threads check their members side by side
            finally:
                with self._lock:
                    file.close()
        # The header's text follows ten bytes, of which the last two are its length.
        top = data[: min(10 + int.from_bytes(data[8:10], "little"), MAX_HEADER_BYTES)]
        if header := _header(top):
            return *header, memoryview(data)[len(top) :]
        raise damaged(f"{info.filename} is not a plain numpy array")


@lru_cache(64)  # most chunks have the same ones, and numpy is slow to parse them
def _header(top: bytes) -> tuple[str, tuple[int, ...]] | None:
    """The type and shape of a plain array."""
    with suppress(*_HEADER_ERRORS):
        if npy.read_magic(file := BytesIO(top)) == (1, 0):
            sides, column_major, kind = npy.read_array_header_1_0(file)
            if not (column_major or kind.hasobject):
                return kind.str, sides
    return None


def _native(data: bytes | memoryview, kind: str, sides: tuple[int, ...]) -> NDArray[Any]:
    array = np.frombuffer(data, kind).reshape(sides)
    return np.require(array, np.dtype(kind).newbyteorder("="), "A")


def _reader_at(file: IO[bytes]) -> Callable[[int, int], bytes]:
    """Reads a length at an offset. It spares the system's offset, which forked processes share."""
    with suppress(UnsupportedOperation):  # it is in memory
        if hasattr(os, "pread"):  # as it is wherever there is `fork`
            file.flush()
            return partial(os.pread, file.fileno())
    lock = Lock()

    def read(size: int, offset: int) -> bytes:
        with lock:
            file.seek(offset)
            return file.read(size)

    return read


class _OwnOffset(RawIOBase):
    def __init__(self, read_at: Callable[[int, int], bytes], size: int) -> None:
        self._read_at, self._size, self._offset = read_at, size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        offset += (0, self._offset, self._size)[whence]
        if offset < 0:
            raise OSError(EINVAL, os.strerror(EINVAL))
        self._offset = offset
        return offset

    def read(self, size: int = -1) -> bytes:
        left = max(0, self._size - self._offset)
        data = self._read_at(left if size < 0 else min(size, left), self._offset) if left else b""
        self._offset += len(data)
        return data


@contextmanager
def _unzipping(cause: str) -> Iterator[None]:
    try:
        yield
    except (*_ZIP_ERRORS, zlib.error):
        raise damaged(cause) from None
    except OSError as error:
        if error.errno != EINVAL:  # that one comes of seeking to a wild offset
            raise
        raise damaged(cause) from None


def _is_in_range(batch: Batch) -> bool:
    return bool(
        batch.grades.max() < len(GRADES)
        and NO_PAR <= batch.par.min() <= batch.par.max() <= 2 * batch.size.digits * batch.size.area
        and np.array_equal(batch.par != NO_PAR, _IS_UNIQUE[batch.grades])
        and (batch.ratings is None or _are_ratings(batch.ratings, batch.grades))
        and (
            batch.walls is None
            or (batch.size.square and _are_inner_walls(batch.walls, batch.size.wrap))
        )
        and (batch.size.square or _fit_their_cells(batch))
    )


def _are_ratings(ratings: NDArray[np.int64], grades: NDArray[np.uint8]) -> bool:
    depth, stalls, rating = ratings.T
    unrated = (depth & stalls & rating) == -1
    in_range = ((depth | stalls) >> 31 == 0) & (rating >= 0)
    return bool((unrated | (in_range & _IS_PROVEN[grades])).all())


def _fit_their_cells(batch: Batch) -> bool:
    used = np.bitwise_or.reduce(batch.tiles | batch.solutions, axis=0)
    return batch.size.graph.first_misfit(used.tobytes()) < 0


def _are_inner_walls(walls: NDArray[np.uint8], wrap: bool) -> bool:
    used = np.bitwise_or.reduce(walls, axis=0)
    allowed = np.full_like(used, Side.EAST | Side.SOUTH)
    if not wrap:
        allowed[:, -1] &= np.uint8(Side.SOUTH)
        allowed[-1, :] &= np.uint8(Side.EAST)
    return not (used & ~allowed).any()
