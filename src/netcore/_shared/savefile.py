"""The save files of Simon Tatham's Portable Puzzle Collection: the part common to all its games."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from netcore._shared.errors import FormatError
from netcore._shared.text import excerpt, other_game

_RECORD = re.compile(r"\s*([A-Za-z]{1,8})[^\S\n]*:(\d{1,9}):", re.ASCII)
_STATE_KEYS = ("MOVE", "SOLVE", "RESTART")
_FIELD_KEYS = ("SAVEFILE", "VERSION", "GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS")


class SaveLine(NamedTuple):
    key: str
    value: str
    line: int


class SaveFile(NamedTuple):
    game_id: str  # CPARAMS, a colon and DESC
    states: Iterator[SaveLine]  # every MOVE, SOLVE and RESTART, read as they are asked for
    played: int  # how many of those lead to the current position; the rest are redo history


def is_save_file(text: str) -> bool:
    """Whether a text starts as one does. Its first hundred characters are enough."""
    return text.lstrip("\ufeff \t\r\n")[:8].upper() == "SAVEFILE"


def parse(text: str, game: str) -> SaveFile:
    """Reads a save file of `game`, which is "Net" or "Fifteen", and refuses that of any other."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0 \t\r\n")
    fields, found = {}, 1
    for key, value, _ in _records(text):
        if key in _STATE_KEYS:
            found += 1
        elif key in _FIELD_KEYS:
            fields[key] = value

    if "SAVEFILE" not in fields:
        raise bad_save("not a save file: it has no SAVEFILE record")
    if fields.get("VERSION", "1") != "1":
        raise bad_save(f"the save file has version {excerpt(fields['VERSION'])}; we read 1")
    if _field(fields, "GAME").lower() != game.lower():
        raise other_game("this is a save file of", fields["GAME"], game)
    game_id = f"{_field(fields, 'CPARAMS')}:{_field(fields, 'DESC')}"
    count, position = _number(fields, "NSTATES"), _number(fields, "STATEPOS")
    if count != found:
        raise bad_save(f"the save file should hold {count} states, but has {found}")
    if not 1 <= position <= count:
        raise bad_save(f"STATEPOS is {position}, but the save file has {count} states")
    states = (record for record in _records(text) if record.key in _STATE_KEYS)
    return SaveFile(game_id, states, position - 1)


def bad_save(message: str) -> FormatError:
    return FormatError(message, code="bad-save")


def _records(text: str) -> Iterator[SaveLine]:
    at, line = 0, 1
    while at < len(text):
        head = _RECORD.match(text, at)
        if not head:
            rest = text[at:].lstrip()
            line += text.count("\n", at, len(text) - len(rest))
            raise bad_save(f"line {line}: {excerpt(rest)} is not a KEY:length:value record")
        line += text.count("\n", at, head.end())
        key, length = head[1].upper(), int(head[2])
        at = head.end() + length
        value = text[head.end() : at]
        if len(value) < length or "\n" in value or text[at : at + 1].strip():
            raise bad_save(f"line {line}: the {key} record is not {length} characters long")
        yield SaveLine(key, value, line)


def _field(fields: dict[str, str], key: str) -> str:
    if key not in fields:
        raise bad_save(f"the save file has no {key} record")
    return fields[key]


def _number(fields: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", value := _field(fields, key)):
        raise bad_save(f"{key} is {excerpt(value)}, which is not a number")
    return int(value)
