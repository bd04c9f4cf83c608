"""An Excel workbook as the text of a table, through openpyxl."""

import csv
import warnings
from collections.abc import Iterator
from io import StringIO
from itertools import chain, islice
from typing import IO, Any

from netcore._shared.errors import FormatError, missing_extra
from netcore._shared.table import TOP_LINES, Signs
from netcore._shared.text import pasted_runs, too_long

ZIP_MAGIC = b"PK\x03\x04"
MAX_UNPACKED = 512 << 20  # its strings are all held in memory


def is_workbook(file: IO[bytes]) -> bool:
    from zipfile import BadZipFile, ZipFile  # slow to load, and few sources are archives

    try:
        with ZipFile(file) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
    except (BadZipFile, ValueError, RuntimeError, OverflowError):
        return False
    if "xl/workbook.xml" not in sizes:
        return False
    if sum(sizes.values()) > MAX_UNPACKED:
        raise too_long("the unpacked workbook", MAX_UNPACKED)
    return True


def runs(file: IO[bytes], signs: Signs) -> Iterator[bytes]:
    """Like `text.runs`, with tabs between the cells."""
    rows = _rows(file, signs)
    while some := _guarded(islice(rows, TOP_LINES)):
        csv.writer(text := StringIO(), delimiter="\t").writerows(some)
        yield from pasted_runs(text.getvalue())


def _guarded(rows: Iterator[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            return list(rows)
    except ImportError:
        raise missing_extra("Reading .xlsx", "openpyxl", "xlsx") from None
    except Exception as error:  # openpyxl passes on whatever zip, XML or a number raised
        raise FormatError(f"the workbook is damaged: {error}", code="damaged") from None


def _rows(file: IO[bytes], signs: Signs) -> Iterator[tuple[Any, ...]]:
    """Of every sheet that has a board near its top; if none has, of the first."""
    from openpyxl import load_workbook

    def has_boards(sheet: Any) -> bool:
        cells = chain.from_iterable(islice(sheet.values, TOP_LINES))
        return any(isinstance(cell, str) and signs.both(cell) for cell in cells)

    sheets: list[Any] = load_workbook(file, read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs write them wrong, which would hide rows
    for sheet in list(filter(has_boards, sheets)) or sheets[:1]:
        yield from sheet.values
