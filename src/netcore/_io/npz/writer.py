"""Writes a pack as a stream. Its bytes depend on the boards alone, not on how they arrived."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, BinaryIO
from zipfile import ZipFile, ZipInfo

import numpy as np
from numpy.lib.format import write_array_header_1_0
from numpy.typing import NDArray

from netcore._io.about import About, with_labels
from netcore._io.npz import manifest
from netcore._net.model.batch import Batch, Chunk, cell_type, evenly, joined_order
from netcore._net.model.grade import GRADES
from netcore._net.model.size import Size
from netcore._shared.errors import RequestError

# Larger chunks make one board slower to reach; smaller ones make the zip's directory slow to read.
CHUNK_BYTES = 4 << 20


def write(file: BinaryIO, chunks: Iterable[Chunk], about: About) -> None:
    archive = ZipFile(file, "w")
    try:
        counts, grades = [], np.zeros(len(GRADES), np.int64)
        for number, parts in enumerate(evenly(chunks, CHUNK_BYTES)):
            about = with_labels(about, parts)
            counts.append(_write_chunk(archive, number, parts, about))
            for batch in (batch for part in parts for batch in part.batches):
                grades += [np.count_nonzero(batch.grades == place) for place in range(len(GRADES))]
        by_grade = {str(name): int(n) for name, n in zip(GRADES, grades, strict=True) if n}
        checksum = manifest.checksum(archive.infolist())
        text = manifest.dumps(manifest.Manifest(about, counts, by_grade, checksum))
        if 4 * len(text) + 1024 > manifest.MAX_BYTES:
            raise RequestError(
                "too many sizes take turns in this pack: sort it by size, or split it"
            )
        _write_array(archive, manifest.MEMBER, f"<U{len(text)}", (), [np.array(text)])
    except BaseException:
        with suppress(OSError):  # on a full disk, closing fails too
            archive.close()
        raise
    archive.close()


def _write_chunk(
    archive: ZipFile, number: int, parts: list[Chunk], about: About
) -> dict[Size, int]:
    parts = list(filter(len, parts))
    groups: dict[Size, list[Batch]] = {}
    for batch in (batch for part in parts for batch in part.batches):
        groups.setdefault(batch.size, []).append(batch)
    order = joined_order([part.layout for part in parts])
    if order is not None:
        _write_array(archive, manifest.member(number, "order"), "<u4", order.shape, [order])
    return {size: _write_batch(archive, number, groups[size], about) for size in sorted(groups)}


def _write_batch(archive: ZipFile, number: int, parts: list[Batch], about: About) -> int:
    size, count = parts[0].size, sum(map(len, parts))
    grid = (count, *size.array_shape)

    def put(name: str, kind: str, sides: tuple[int, ...], arrays: list[NDArray[Any]]) -> None:
        _write_array(archive, manifest.member(number, size, name), kind, sides, arrays)

    put("cells", cell_type(size).newbyteorder("<").str, grid, [part.cells for part in parts])
    if any(part.walls is not None and part.walls.any() for part in parts):
        walls = [np.zeros_like(p.cells) if p.walls is None else p.walls for p in parts]
        put("walls", "|u1", grid, walls)
    put("par", "<i4", (count,), [part.par for part in parts])
    put("grades", "|u1", (count,), [part.grades for part in parts])
    if all(part.ratings is not None for part in parts):
        put("ratings", "<i8", (count, 3), [part.known_ratings for part in parts])
    if any(part.labels is not None for part in parts):
        places = {section.name: place for place, section in enumerate(about.sections)}
        sections = [np.array([places.get(name, -1) for name in part.sections]) for part in parts]
        put("sections", "<i4", (count,), sections)
        put("dates", "<M8[D]", (count,), [part.dates for part in parts])
    return count


def _write_array(
    archive: ZipFile, name: str, kind: str, sides: tuple[int, ...], parts: Sequence[NDArray[Any]]
) -> None:
    """One `.npy` member, from the parts one after another: joining them first would be a copy."""
    info = ZipInfo(name)
    info.create_system, info.external_attr = 3, 0o644 << 16  # the same bytes on every system
    with archive.open(info, "w") as member:
        write_array_header_1_0(member, {"descr": kind, "fortran_order": False, "shape": sides})
        for part in parts:
            member.write(np.ascontiguousarray(part, kind).reshape(-1).view(np.uint8).data)
