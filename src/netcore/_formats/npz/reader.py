"""Reads a pack a chunk at a time. Nothing is allocated on the file's word before it is checked."""

from __future__ import annotations

import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EINVAL
from io import BytesIO, RawIOBase, UnsupportedOperation
from math import prod
from threading import Lock
from tokenize import TokenError
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from netcore._formats.npz import manifest
from netcore._formats.npz.manifest import damaged, member
from netcore._net.batch import NO_PAR, Batch, cell_type
from netcore._net.chunk import Chunk
from netcore._net.grade import GRADES, Grade
from netcore._net.size import Size
from netcore._net.tile import Side
from netcore._shared.errors import FormatError

MAX_HEADER_BYTES = 4096
ALTERED = "the pack was altered: its arrays do not match the checksum in its manifest"

_HEADER_ERRORS = (ValueError, TypeError, SyntaxError, TokenError, RecursionError)
_ZIP_ERRORS = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, struct.error)


class PackFile:
    """The caller keeps `file` open. Threads and forked processes may share a PackFile."""

    def __init__(self, file: IO[bytes]) -> None:
        with suppress(UnsupportedOperation):  # it is in memory
            if hasattr(os, "pread"):  # as it is wherever there is `fork`
                file.flush()
                file = cast(IO[bytes], _OwnOffset(file.fileno()))
        self._lock = Lock()
        with _unzipping("it is cut short, or its directory is broken"):
            self._archive = ZipFile(file)
        self._members = {info.filename: info for info in self._archive.infolist()}
        self._file_size = file.seek(0, 2)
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
        batches = [self._batch(number, size, count) for size, count in counts.items()]
        if len(batches) == 1:
            return Chunk(batches)
        order = self._array(member(number, "order"), "<u4", (self.counts[number],))
        if order.max() >= len(counts) or np.bincount(order.astype(np.intp)).tolist() != list(
            counts.values()
        ):
            raise damaged(f"{member(number, 'order')} does not match the counts of its chunk")
        return Chunk(batches, order)

    def _batch(self, number: int, size: Size, count: int) -> Batch:
        grid = (count, *size.array_shape)
        cells = self._array(
            member(number, size, "cells"), cell_type(size).newbyteorder("<").str, grid
        )
        par = self._array(member(number, size, "par"), "<i4", (count,))
        grades = self._array(member(number, size, "grades"), "|u1", (count,))
        walls = None
        if (name := member(number, size, "walls")) in self._members:
            walls = self._array(name, "|u1", grid)
        batch = Batch(size, cells, walls, par, grades)
        if not _is_in_range(batch):
            raise damaged(
                f"chunk {number} has a tile, a grade, a par or a wall that no board can have"
            )
        return batch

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
        array = np.frombuffer(data, kind).reshape(sides)
        return np.require(array, np.dtype(kind).newbyteorder("="), "A")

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
        with self._lock, _unzipping(cause), self._archive.open(info) as file:
            data = file.read(info.file_size)
        top = BytesIO(data[:MAX_HEADER_BYTES])
        with suppress(*_HEADER_ERRORS):
            if npy.read_magic(top) == (1, 0):
                sides, column_major, kind = npy.read_array_header_1_0(top)
                if not (column_major or kind.hasobject):
                    return kind.str, sides, memoryview(data)[top.tell() :]
        raise damaged(f"{info.filename} is not a plain numpy array")


class _OwnOffset(RawIOBase):
    """Reads an open file without the system's offset, which forked processes share."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._offset = descriptor, 0
        self._size = os.fstat(descriptor).st_size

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
        data = os.pread(self._descriptor, left if size < 0 else min(size, left), self._offset)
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
    has_solution = batch.grades <= GRADES.index(Grade.GUESS)
    return bool(
        batch.grades.max() < len(GRADES)
        and NO_PAR <= batch.par.min() <= batch.par.max() <= 2 * batch.size.digits * batch.size.area
        and np.array_equal(batch.par != NO_PAR, has_solution)
        and (
            batch.walls is None
            or (batch.size.square and _are_inner_walls(batch.walls, batch.size.wrap))
        )
        and (batch.size.square or _fit_their_cells(batch))
    )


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
