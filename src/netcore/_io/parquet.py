"""A table as Parquet, through pyarrow, a row group at a time."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from errno import EINVAL
from typing import IO, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from netcore._io import columns, jsontext, rows
from netcore._io.about import About, stored_about
from netcore._io.tables import COLUMNS, TILE_LISTS
from netcore._net.model.batch import Batch, Chunk, evenly, joined
from netcore._shared.errors import FormatError, Refusal, missing_extra
from netcore._shared.table import BOARDS_COLUMN, Rows, Table

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise missing_extra("Parquet", "pyarrow", "parquet") from None

VERSION = 1
KEY = b"netcore"  # of our entry in the file's metadata
GROUP_BYTES = 2 << 20  # of boards: 24,000 of 9x9
PIECE_BYTES = 1 << 19
HEX = np.frombuffer(bytes(range(256)).hex().encode(), np.uint16)

_TYPES = {
    **dict.fromkeys(("id", "grade", "solution", "level", "section", "prompt"), pa.string()),
    "date": pa.date32(),
    **dict.fromkeys(("par", "depth", "stalls"), pa.int32()),
    "rating": pa.int64(),
    **dict.fromkeys(TILE_LISTS, pa.list_(pa.uint8())),
}


def write(
    file: BinaryIO,
    chunks: Iterable[Chunk],
    names: tuple[str, ...],
    about: About,
    encoder: Executor | None = None,
) -> None:
    """Files that are written together share an `encoder`, and have smaller row groups.

    That is for memory: each thread that encodes, and each open file, keeps ten times a group.
    """
    metadata = {KEY: json.dumps({"version": VERSION, "title": about.title, **about.matter})}
    schema = pa.schema([(name, _TYPES[name]) for name in names], metadata)
    lists = [f"{name}.list.element" for name in names if name in TILE_LISTS]
    few = [name for name in names if name not in ("id", "solution", "prompt", *TILE_LISTS)]
    writer = pq.ParquetWriter(
        file,
        schema,
        compression="zstd",
        use_dictionary=few,
        column_encoding=dict.fromkeys(lists, "DELTA_BINARY_PACKED"),  # the quickest
        write_statistics=few,
        write_batch_size=1 << 15,
        write_page_checksum=True,
    )
    try:
        for parts in evenly(chunks, GROUP_BYTES // (4 if encoder else 1)):
            if encoder:
                encoder.submit(_write_group, writer, parts).result()
            else:
                _write_group(writer, parts)
    except BaseException:
        with suppress(OSError):  # on a full disk, closing fails too
            writer.close()
        writer.is_open = False
        raise
    writer.close()


def _write_group(writer: Any, parts: list[Chunk]) -> None:
    writer.write_table(_table(joined(parts), writer.schema))


def _table(chunk: Chunk, schema: Any) -> Any:
    by_size = pa.concat_tables(
        pa.Table.from_arrays([_array(name, batch) for name in schema.names], schema=schema)
        for batch in chunk.batches
    )
    if chunk.order is None:
        return by_size
    return by_size.take(_wrapped(np.argsort(np.argsort(chunk.order, kind="stable"))))


def _array(name: str, batch: Batch) -> Any:
    kind, count = _TYPES[name], len(batch)
    present = batch.par >= 0 if name.startswith("solution") else np.ones(count, bool)
    if name in TILE_LISTS:
        tiles = _wrapped((batch.tiles if name == "tiles" else batch.solutions)[present].ravel())
        ends = pa.py_buffer(_offsets(np.cumsum(present) * batch.size.area))
        return pa.Array.from_buffers(kind, count, [_bits(present), ends], children=[tiles])
    if name in ("id", "solution"):
        return _strings(columns.lines(name, batch), present)
    if name in ("section", "prompt"):
        return pa.array(columns.values(name, batch), kind)
    if name == "date":
        return pa.array(batch.dates, kind)
    codes = columns.codes(name, batch)
    if name not in columns.WORDS:
        return _wrapped(codes.astype(f"i{kind.byte_width}"), codes >= 0)
    words = columns.WORDS[name]
    names = _strings("\n".join([*words, ""]).encode(), np.ones(len(words), bool))
    return names.take(_wrapped(codes, codes >= 0))


def _wrapped(values: NDArray[Any], present: NDArray[np.bool_] | None = None) -> Any:
    """`pa.array` would import pandas where it is installed, which takes longer than most files."""
    buffers = None if present is None else _bits(present), pa.py_buffer(values.ravel())
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def _strings(lines: bytes | bytearray, present: NDArray[np.bool_]) -> Any:
    ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n")) - np.arange(len(present))
    buffers = map(pa.py_buffer, (_offsets(ends), lines.replace(b"\n", b"")))
    return pa.StringArray.from_buffers(len(present), *buffers, _bits(present))


def _bits(present: NDArray[np.bool_]) -> Any:
    return pa.py_buffer(np.packbits(present, bitorder="little"))


def _offsets(ends: NDArray[Any]) -> NDArray[np.int32]:
    return np.append(0, ends).astype(np.int32)


class ParquetFile:
    """Any program's, if it has a column of game IDs. The caller keeps `file` open."""

    def __init__(self, file: IO[bytes]) -> None:
        with _decoding():
            self._file = pq.ParquetFile(file, page_checksum_verification=True, pre_buffer=False)
            schema, self.count = self._file.schema_arrow, max(0, self._file.metadata.num_rows)
            self._names = {name.strip().lower(): name for name in schema.names}
            said = jsontext.loads((schema.metadata or {}).get(KEY, b"{}").decode())
            self.about: About = stored_about("the Parquet file", dict(said), VERSION)
            named = filter(BOARDS_COLUMN.fullmatch, self._names)
            texts = [
                name for name in named if "string" in str(schema.field(self._names[name]).type)
            ]
        if not texts:
            raise FormatError("this Parquet file has no `id` column of game IDs", code="no-board")
        self._names["id"] = self._names.pop("id" if "id" in texts else texts[0])
        self.others = [name for name in self._names if name not in (*COLUMNS, *TILE_LISTS)]
        self.others += ["id"] * (len(self._names) < len(schema.names))

    def rows(self, *, claims: bool) -> Iterator[Rows]:
        """As a text table would have them: the IDs, and with `claims` our other columns too."""
        names = ["id"]
        if claims:
            names = [name for name in self._names if name not in self.others or name == "id"]
        table = Table(rows.SIGNS, names=tuple(names), separator="\t", column=names.index("id"))
        with _decoding():
            for piece in self._pieces(names):
                yield Rows(_tab_separated(piece), table, regular=not claims)

    def records(self, *names: str) -> Iterator[Rows]:
        """As JSON Lines would have those columns."""
        with _decoding():
            for piece in self._pieces(list(names)):
                lines = (json.dumps(row, default=str) for row in piece.to_pylist())
                yield Rows("\n".join([*lines, ""]).encode(), Table(rows.SIGNS))

    def _pieces(self, names: list[str]) -> Iterator[Any]:
        wanted, found = [self._names[name] for name in names], 0
        for number in range(self._file.num_row_groups):
            group = self._file.metadata.row_group(number)
            step = max(1, PIECE_BYTES * group.num_rows // max(PIECE_BYTES, group.total_byte_size))
            for piece in self._file.iter_batches(step, [number], wanted, use_threads=False):
                piece.validate(full=True)
                found += len(piece)
                yield piece.select(wanted).rename_columns(names)
        if found != self.count:
            raise ValueError(f"it claims {self.count:,} rows, and has {found:,}")


def _tab_separated(piece: Any) -> bytes:
    import pyarrow.compute as pc

    def joined_by_tabs(cells: list[Any]) -> bytes:
        lines = pc.binary_join_element_wise(*cells, "\t")
        one = pa.ListArray.from_arrays([0, len(lines)], lines)
        return bytes(pc.binary_join(one, "\n")[0].as_buffer()) + b"\n"

    cells = [_as_text(column).fill_null("-") for column in piece.columns]
    at = piece.schema.names.index("id")  # a row with no ID is a bad row, not a blank one
    cells[at] = pc.if_else(pc.less(pc.binary_length(cells[at]), 2), "none", cells[at])
    text = joined_by_tabs(cells)
    if text.count(b"\n") != len(piece):
        return joined_by_tabs([pc.replace_substring(cell, "\n", " ") for cell in cells])
    return text


def _as_text(column: Any) -> Any:
    if not pa.types.is_nested(column.type):
        return column.cast(pa.string())
    lists = column.cast(pa.list_(pa.uint8()))
    ends = _offsets(2 * np.cumsum(lists.value_lengths().fill_null(0).to_numpy()))
    digits = HEX[lists.flatten().to_numpy()]
    buffers = pa.py_buffer(ends), pa.py_buffer(digits), lists.is_valid().buffers()[1]
    return pa.StringArray.from_buffers(len(lists), *buffers)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (pa.ArrowException, OSError, ValueError, TypeError, KeyError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno not in (None, EINVAL):
            raise
        cause = "".join(filter(str.isprintable, str(error).partition("\n")[0]))[:200]
        raise FormatError(f"the Parquet file is damaged: {cause}", code="damaged") from None
