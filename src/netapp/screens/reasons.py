"""Why something cannot be read, in the player's language. The engine speaks English only."""

import re
from collections.abc import Callable
from pathlib import Path

import netcore
from netapp.app import NetApp
from netapp.i18n import _
from netapp.platform import PickerMissingError


def pick_file(app: NetApp, then: Callable[[Path], None]) -> None:
    def failed(error: OSError) -> None:
        if isinstance(error, PickerMissingError):
            app.notice(_("Open a file"), _("Drop the file on this window to open it."))
        else:
            refuse(app, error)

    app.device.pick_file(_("Open a file"), then, failed)


def refuse(app: NetApp, error: Exception) -> None:
    general = _("The game reads game IDs, save files and packs, but not this: {reason}")
    in_our_words = not isinstance(error, OSError | netcore.FormatError)
    reason = str(error) if in_our_words else reason_for(error, general)
    app.notice(_("That cannot be opened"), reason)


def reason_for(error: Exception, otherwise: str) -> str:
    """A common fault is told in our own words. The rest fill the `{reason}` of `otherwise`."""
    if isinstance(error, OSError):
        return _about_file(error)
    said = str(error)
    sentences = [
        sentence.format(**found.groupdict())
        for pattern, sentence in _common_faults().items()
        if (found := re.search(pattern, said))
    ][:1] + _misfits(said)
    if not sentences:
        return otherwise.format(reason=said)
    if (line := re.search(r"\bline (\d+): ", said)) and line[1] != "1":
        sentences.append(_("See line {line}.").format(line=line[1]))
    return " ".join(sentences)


def _about_file(error: OSError) -> str:
    sentences: dict[type, str] = {
        FileNotFoundError: _("No such file: {path}"),
        PermissionError: _("The game is not allowed to read {path}"),
        IsADirectoryError: _("This is a folder, not a file: {path}"),
    }
    if error.filename and type(error) in sentences:
        return sentences[type(error)].format(path=error.filename)
    return _("The file cannot be read: {reason}").format(reason=error.strerror or error)


def _common_faults() -> dict[str, str]:
    return {
        r"a (?P<size>\d+x\d+)w? board has (?P<needed>\d+) \w+, but \w+ ID has (?P<found>\d+)": _(
            "A {size} board has {needed} cells, but this ID has {found}. Copy all of it again."
        ),
        r"tile (?P<place>\d+) is (?P<letter>.+), which is not a hex digit": _(
            "Tile {place} of this ID is {letter}, but a tile is a digit or a letter from a to f."
        ),
        "is a seed for": _(
            "This is a seed for Simon Tatham's generator, not a board. Open it in his game, and "
            "copy the ID from Game > Specific."
        ),
        "is not a Net game ID": _(
            "There is no game ID in it. One looks like 4x4:48225b3556d73a64: the size, a colon, "
            "and the tiles."
        ),
        "is a game of Net, not": _("This is a board of Net. Paste it under Custom."),
        r"row (?P<row>\d+) has (?P<found>\d+) numbers, but row 1 has (?P<needed>\d+)": _(
            "The rows must be of one length: row {row} has {found}, but row 1 has {needed}."
        ),
        r"(?P<word>'[^']*') is neither a tile's number": _(
            "{word} is not a tile's number. Write 0 for the gap."
        ),
        "there is no position in": _("There are no numbers in it."),
        r"(the board is|there is no) (?P<size>\d+x\d+)": _(
            "This board is {size}, but Fifteen's sides are from 2 to 10. Put / between the rows."
        ),
        r"(is|are) (repeated|not from|missing)": _("A position must have each number once."),
    }


def _misfits(said: str) -> list[str]:
    """The tiles that keep a position of Fifteen from having each number once."""
    sentences = {
        "repeated": _("Repeated: {tiles}."),
        "not from": _("Too large: {tiles}."),
        "missing": _("Missing: {tiles}."),
    }
    faults = re.findall(r"((?:\d|the gap)[^:;']*) (?:is|are) (repeated|not from|missing)", said)
    return [sentences[fault].format(tiles=_numbers(tiles)) for tiles, fault in faults]


def _numbers(listed: str) -> str:
    return ", ".join("…" if more else tile for tile, more in re.findall(r"(\d+)( more)?", listed))
