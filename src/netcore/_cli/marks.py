"""What both games' `score` prints: a row for each reply, and a summary."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from netcore._cli.console import note
from netcore._io import tables
from netcore._shared.records import Fields
from netcore._shared.replies import MARKS
from netcore._shared.text import encodable, excerpt

Command = TypeVar("Command", bound=Callable[..., Any])


def format_option(*forms: str) -> Callable[[Command], Command]:
    """The first is the default."""
    choice = click.Choice(forms, case_sensitive=False)
    return click.option("--format", "form", type=choice, default=forms[0], show_default=True)


class Rows:
    """Prints records as they come. A table's columns are the fields of its first record."""

    def __init__(self, form: str) -> None:
        self._form, self._separator = form, "," if form == "csv" else "\t"
        self._columns: list[str] = []
        self._seen: set[str] = set()

    def write(self, records: Iterable[Fields]) -> None:
        lines = [line for record in records for line in self._lines(record)]
        sys.stdout.buffer.write(encodable("".join(f"{line}\n" for line in lines)).encode())
        sys.stdout.buffer.flush()

    def _lines(self, record: Fields) -> Iterable[str]:
        if self._form == "jsonl":
            yield json.dumps(record, separators=(",", ":"))
            return
        if not self._columns:
            self._columns, self._seen = list(record), set(record)
            if self._form == "csv":
                yield self._separator.join(map(self._cell, record))
        for name in sorted(record.keys() - self._seen):
            self._seen.add(name)
            note(f"{excerpt(name)} is not in the first record, so only --format jsonl keeps it")
        cells = {name: self._cell(record.get(name)) for name in self._columns}
        if self._form == "tsv":
            cells["id"] = record["id"]  # as `solve` prints it, with no quotes round its commas
        yield self._separator.join(cells.values())

    def _cell(self, value: Any) -> str:
        if value is None:
            return "" if self._form == "csv" else "-"
        if isinstance(value, int | float):
            return json.dumps(value)
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if sys.stdout.isatty() and not text.isprintable():
            text = repr(text)
        return tables.escaped(self._form, text)


def row(score: Any, columns: Iterable[str], fields: Fields) -> Fields:
    """Those parts of a score, then the record's own fields, less the reply itself."""
    ours = {name: getattr(score, name) for name in columns}
    theirs = {f"input_{name}" if name in ours else name: value for name, value in fields.items()}
    del theirs["answer"]
    return ours | theirs


def summarise(heading: str, groups: Iterable[str], tally: Counter[tuple[str, str]]) -> None:
    """`tally` counts each group and mark."""
    rows = {group: [tally[group, mark] for mark in MARKS] for group in groups}
    rows["all"] = list(map(sum, zip(*rows.values(), strict=True)))
    if tally:
        note(" ".join([f"{heading:<8}", *(f"{name:>10}" for name in ("answers", *MARKS))]))
    for group, counts in rows.items():
        if total := sum(counts):
            cells = " ".join(f"{count:>10,}" for count in (total, *counts))
            note(f"{group:<8} {cells}  {counts[0] / total:6.1%} solved")
