"""Writes ID lists, TSV, CSV and JSON Lines. Blocks need no numpy here, so it is never imported."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from netcore._net.model.grade import GRADES
from netcore._net.model.idtext import write_ids, write_rows
from netcore._shared.errors import RequestError

if TYPE_CHECKING:
    from netcore._net.model.batch import Batch, Chunk
    from netcore._net.model.block import Block

DEFAULT_COLUMNS = ("id", "grade", "par", "solution")
RATED_COLUMNS = ("level", "depth", "stalls", "rating")
TEXT_COLUMNS = ("section", "date", "prompt")  # their cells may need quotes
COLUMNS = (*DEFAULT_COLUMNS, *RATED_COLUMNS, *TEXT_COLUMNS)
# A spreadsheet would run a cell that starts with one of these, so an apostrophe goes before it.
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "'")
TILE_LISTS = ("tiles", "solution_tiles", "walls")
ARRAY_COLUMNS = ("size", *TILE_LISTS)  # only Parquet has these
LEVEL_KEYS = (
    *("id", "size", "tiling", "width", "height", "wrap", "server", "tiles", "solution", "walls"),
    *("par", "grade", "level", "depth", "rating", "section"),
)


class Layout(NamedTuple):
    """The text around a row's ID, grade, par and solution, none of which ever needs escaping."""

    opening: str
    graded: str
    before_solution: bytes
    after_solution: bytes
    unsolved: bytes


_LAYOUTS = {
    "tsv": Layout("", "\t{}\t", b"\t", b"\n", b"-\t-\n"),
    "csv": Layout("", ",{},", b",", b"\n", b",\n"),
    "jsonl": Layout(
        '{"id":"', '","grade":"{}","par":', b',"solution":"', b'"}\n', b'null,"solution":null}\n'
    ),
}
TABLE_FORMATS = tuple(_LAYOUTS)
TEXT_FORMATS = ("ids", *TABLE_FORMATS)


def listed(given: Iterable[str] | str | None) -> tuple[str, ...]:
    """The words of an option that takes a list, however they were parted."""
    entries = [given] if isinstance(given, str) else given or ()
    return tuple(
        word for entry in entries for word in re.split(r"[\s,;]+", entry.lower().strip(" ,;"))
    )


def chosen(what: str, given: Iterable[str] | str | None, choices: Iterable[str]) -> tuple[str, ...]:
    words = listed(given)
    if strangers := [word for word in words if word not in choices]:
        raise RequestError(f"the {what} {strangers[0]!r} is not one of {', '.join(choices)}")
    return words


def checked_columns(
    given: Iterable[str] | str | None, choices: Iterable[str] = COLUMNS
) -> tuple[str, ...]:
    columns = chosen("column", given, choices)
    if twice := [name for name in columns if columns.count(name) > 1]:
        raise RequestError(f"the column {twice[0]!r} is named twice")
    return columns


def ready_for(columns: Iterable[str], chunk: Chunk, timeout: float | None = None) -> Chunk:
    """Solved boards, with their ratings if any of those columns needs them."""
    if set(columns).isdisjoint(RATED_COLUMNS):
        return chunk
    from netcore._net.solve.difficulty import rated

    return chunk.map(rated if timeout is None else partial(rated, timeout=timeout))


def header(form: str, columns: tuple[str, ...] = (), *, file: bool = False) -> bytes:
    """Printed TSV has none, so that `cut` and `sort` can take it. A `file` has one for pandas."""
    separator = {"csv": ",", "tsv": "\t" if file else None}.get(form)
    return f"{separator.join(columns or DEFAULT_COLUMNS)}\n".encode() if separator else b""


def render(form: str, boards: Block | Batch) -> bytearray:
    """A line a board."""
    cells, walls = _flat(boards.cells), None if boards.walls is None else _flat(boards.walls)
    size = boards.size
    if form == "ids":
        return write_ids(cells, walls, size, f"{size}:".encode())
    opening, graded, *rest = _LAYOUTS[form]
    par, grades = _flat(boards.par).cast("i"), _flat(boards.grades)
    names = tuple(graded.format(grade).encode() for grade in GRADES)
    head = f"{opening}{size}:".encode()
    return write_rows(cells, walls, par, grades, size, head, names, *rest)


def render_counted(form: str, block: Block) -> tuple[int, bytearray]:
    return len(block.grades), render(form, block)


def render_chunk(form: str, chunk: Chunk, columns: tuple[str, ...] = ()) -> bytes | bytearray:
    if columns not in ((), DEFAULT_COLUMNS):
        return "".join(chunk.listed(partial(_rows, form, columns))).encode()
    if chunk.order is None:
        return render(form, chunk.batches[0]) if len(chunk) else b""
    return b"".join(chunk.listed(lambda batch: bytes(render(form, batch)).splitlines(True)))


def _rows(form: str, names: tuple[str, ...], batch: Batch) -> list[str]:
    from netcore._io.columns import values

    if form == "jsonl":
        row = "{" + ",".join(f'"{name}":%s' for name in names) + "}\n"
    else:
        row = ("\t" if form == "tsv" else ",").join(["%s"] * len(names)) + "\n"
    columns = (_cells(form, name, values(name, batch)) for name in names)
    return [row % cells for cells in zip(*columns, strict=True)]


def _cells(form: str, name: str, column: list[Any]) -> list[Any]:
    if name in TEXT_COLUMNS:
        column = [text and escaped(form, text) for text in column]
    if form == "jsonl":
        column = [f'"{value}"' if type(value) is str else value for value in column]
    if None in column or name in TILE_LISTS:
        missing = {"tsv": "-", "csv": "", "jsonl": "null"}[form]
        column = [spelt(value, missing) for value in column]
    return column


def spelt(value: object, missing: str = "-") -> str:
    """The value as a table's cell has it."""
    return missing if value is None else value.hex() if isinstance(value, bytes) else str(value)


def escaped(form: str, text: str) -> str:
    """A maker's text as a cell. `_cells` adds the quotes of JSON."""
    if form == "jsonl":
        return json.dumps(text)[1:-1]
    if text.startswith(FORMULA_SIGNS):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search('[",;#\t\r\n]', text) else text


def _flat(buffer: Any) -> memoryview:
    view = memoryview(buffer)
    return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())
