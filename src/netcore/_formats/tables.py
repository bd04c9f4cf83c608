"""Writes ID lists, TSV, CSV and JSON Lines. Blocks need no numpy here, so it is never imported."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from netcore._net.grade import GRADES
from netcore._net.kernel.text import write_ids, write_rows

if TYPE_CHECKING:
    from netcore._net.batch import Batch
    from netcore._net.block import Block
    from netcore._net.chunk import Chunk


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
TEXT_FORMATS = ("ids", *_LAYOUTS)


def header(form: str) -> bytes:
    """TSV has none, so that it is the same as the output of `netcore solve`."""
    return b"id,grade,par,solution\n" if form == "csv" else b""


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


def render_chunk(form: str, chunk: Chunk) -> bytes | bytearray:
    if chunk.order is None:
        return render(form, chunk.batches[0]) if len(chunk) else b""
    lines = [iter(bytes(render(form, batch)).splitlines(keepends=True)) for batch in chunk.batches]
    return b"".join([next(lines[number]) for number in chunk.order.tolist()])


def _flat(buffer: Any) -> memoryview:
    view = memoryview(buffer)
    return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())
