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

from netcore._io import columns
from netcore._io.about import About, stored_about
from netcore._io.notation import NET
from netcore._io.parts import LABELS, Wanted
from netcore._io.tables import ARRAY_COLUMNS, COLUMNS, TEXT_COLUMNS, TILE_LISTS
from netcore._net.model.batch import Batch, Chunk, evenly, joined
from netcore._shared.errors import FormatError, Refusal, missing_extra
from netcore._shared.records import Header, Reader
from netcore._shared.stream import Text

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise missing_extra("Parquet", "pyarrow", "parquet") from None

VERSION = 2
KEY = b"netcore"  # of our entry in the file's metadata
GROUP_BYTES = 2 << 20  # of boards: 24,000 of 9x9
PIECE_BYTES = 1 << 19
HEX = np.frombuffer(bytes(range(256)).hex().encode(), np.uint16)

_GRIDS = {"tiles": "tiles", "solution_tiles": "solutions", "walls": "walls_on_both_sides"}
_TYPES = {
    **dict.fromkeys(("id", "size", "grade", "solution", "level", "section", "prompt"), pa.string()),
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
        tiles = _wrapped(getattr(batch, _GRIDS[name])[present].ravel())
        ends = pa.py_buffer(_offsets(np.cumsum(present) * batch.size.area))
        return pa.Array.from_buffers(kind, count, [_bits(present), ends], children=[tiles])
    if name in ("id", "solution"):
        return _strings(columns.lines(name, batch), present)
    if name == "size":
        return _strings(f"{batch.size}\n".encode() * count, present)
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
            said = json.loads((schema.metadata or {}).get(KEY, b"{}"))
            self.about: About = stored_about("the Parquet file", dict(said), VERSION)
            texts = [
                name
                for name, spelt in self._names.items()
                if NET.is_name(name) and "string" in str(schema.field(spelt).type)
            ]
        if not texts:
            raise FormatError("this Parquet file has no `id` column of game IDs", code="no-board")
        self._names["id"] = self._names.pop("id" if "id" in texts else texts[0])
        self.others = [name for name in self._names if name not in (*COLUMNS, *ARRAY_COLUMNS)]

    def reader(self, fields: Wanted) -> Reader[str]:
        """Its rows go through the reader of text: as TSV, which is fast, or else as JSON Lines."""
        wanted = {"labels": LABELS, "ours": (*COLUMNS, *ARRAY_COLUMNS), "all": self._names}[fields]
        names = ("id", *(name for name in self._names if name in wanted and name != "id"))
        if fields == "all" or not set(names).isdisjoint(TEXT_COLUMNS):
            return Reader(Text(map(_json_lines, self._pieces(names))), NET, Header())
        return Reader(Text(map(_tab_separated, self._pieces(names))), NET, Header(names, "\t", 0))

    def _pieces(self, names: tuple[str, ...]) -> Iterator[Any]:
        wanted, found = [self._names[name] for name in names], 0
        with _decoding():
            for number in range(self._file.num_row_groups):
                group = self._file.metadata.row_group(number)
                length = max(PIECE_BYTES, group.total_byte_size)
                step = max(1, PIECE_BYTES * group.num_rows // length)
                for piece in self._file.iter_batches(step, [number], wanted, use_threads=False):
                    piece.validate(full=True)
                    found += len(piece)
                    yield piece.select(wanted).rename_columns(names)
            if found != self.count:
                raise ValueError(f"it claims {self.count:,} rows, and has {found:,}")


def _json_lines(piece: Any) -> str:
    with _decoding():
        return "".join(f"{json.dumps(row, default=str)}\n" for row in piece.to_pylist())


def _tab_separated(piece: Any) -> str:
    import pyarrow.compute as pc

    def joined_by_tabs(cells: list[Any]) -> str:
        lines = pc.binary_join_element_wise(*cells, "\t")
        one = pa.ListArray.from_arrays([0, len(lines)], lines)
        return str(pc.binary_join(one, "\n")[0].as_py()) + "\n"

    with _decoding():
        cells = [_as_text(column).fill_null("-") for column in piece.columns]
        # A row with no ID is a bad row, and not a blank one.
        cells[0] = pc.if_else(pc.less(pc.binary_length(cells[0]), 2), "none", cells[0])
        text = joined_by_tabs(cells)
        if text.count("\n") != len(piece) or "\r" in text or '"' in text:
            return joined_by_tabs([pc.replace_substring_regex(c, '[\r\n"]', " ") for c in cells])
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
