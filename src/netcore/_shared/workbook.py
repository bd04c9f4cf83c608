"""An Excel workbook as the text of a table, through openpyxl."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from itertools import chain, islice
from typing import IO, Any

from netcore._shared.errors import FormatError, missing_extra
from netcore._shared.text import too_long

ZIP_MAGIC = b"PK\x03\x04"
NEW_SHEET = "\f"  # it starts each sheet but the first, which may have a title and a header
ROWS_AT_A_TIME = 1000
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


def sheets(file: IO[bytes], is_board: Callable[[str], bool]) -> Iterator[str]:
    """TSV of every sheet that has a board near its top, or else of the first."""
    import csv

    def has_boards(sheet: Any) -> bool:
        cells = chain.from_iterable(islice(sheet.values, ROWS_AT_A_TIME))
        return any(isinstance(cell, str) and is_board(cell) for cell in cells)

    with _decoding():
        from openpyxl import load_workbook

        every: list[Any] = load_workbook(file, read_only=True, data_only=True).worksheets
        for sheet in every:
            sheet.reset_dimensions()  # some programs write them wrong, which would hide rows
        chosen = [sheet.values for sheet in list(filter(has_boards, every)) or every[:1]]
    for number, rows in enumerate(chosen):
        yield NEW_SHEET if number else ""
        while True:
            with _decoding():
                some = list(islice(rows, ROWS_AT_A_TIME))
            if not some:
                break
            csv.writer(text := StringIO(), delimiter="\t").writerows(some)
            yield text.getvalue()


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            yield
    except ImportError:
        raise missing_extra("Reading .xlsx", "openpyxl", "xlsx") from None
    except Exception as error:  # openpyxl passes on whatever zip, XML or a number raised
        raise FormatError(f"the workbook is damaged: {error}", code="damaged") from None
