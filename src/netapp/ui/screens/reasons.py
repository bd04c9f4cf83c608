"""Why something cannot be opened or made, in the player's language, by the engine's codes."""

import errno
from collections.abc import Callable
from pathlib import Path
from typing import Any

import netcore
from netapp import i18n
from netapp.i18n import _
from netapp.platform import PickerMissingError
from netapp.ui.app import NetApp

_LISTED = 8  # numbers
# For these our sentence says what to do, and the engine's English says just where the fault lies.
_BROAD = "other", "damaged", "bad-json", "bad-save", "unknown-format"


def pick_file(app: NetApp, then: Callable[[Path], None]) -> None:
    def failed(error: OSError) -> None:
        if isinstance(error, PickerMissingError):
            app.notice(_("Open a file"), _("Drop the file on this window to open it."))
        else:
            refuse(app, error)

    app.device.pick_file(_("Open a file"), then, failed)


def save_file(app: NetApp, title: str, name: str, content: bytes) -> None:
    """Asks the player where to save it, and says how that went."""

    def saved(where: str) -> None:
        app.notice(title, _("Saved as {name}").format(name=where))

    def failed(error: OSError) -> None:
        advice = _("Check that there is room for it, or choose another place.")
        app.notice(_("The file was not saved"), advice + _cause(error))

    app.device.save_file(title, name, content, saved, failed)


def share_picture(app: NetApp, title: str, name: str, png: bytes, text: str) -> None:
    """Where there is no share sheet, the text is copied and the picture is saved as a file."""
    if not app.device.share_picture(png, name, text, title):
        app.device.copy(text)
        app.toast(_("The text is copied"))
        save_file(app, title, name, png)


def refuse(app: NetApp, error: Exception) -> None:
    app.notice(_("That cannot be opened"), reason_for(error))


def reason_for(error: Exception) -> str:
    if isinstance(error, OSError):
        return _about_file(error)
    refused = isinstance(error, netcore.FormatError | netcore.RequestError)
    code: str = getattr(error, "code", "other") if refused else "other"
    fields: dict[str, Any] = getattr(error, "fields", {})
    if code == "other-game":
        return _other_game(fields["game"])
    known = sentences()
    said = [known.get(code, known["other"]).format(**fields), *_misfits(fields)]
    if i18n.language == "en" and (code in _BROAD or code not in known):
        said.append(f"({error})")
    elif fields.get("line", 1) != 1:
        said.append(_("See line {line}.").format(line=fields["line"]))
    return " ".join(said)


def sentences() -> dict[str, str]:
    """For each code. What stands in braces is one of its fields."""
    return {
        "other": _("The game cannot use this."),
        # Files
        "unknown-format": _("The game reads game IDs, save files and packs, but not this."),
        "damaged": _("The file is damaged. Get a new copy of it."),
        "newer-format": _("It was made by a later release. Update the game to open it."),
        "bad-json": _("This JSON is damaged, or holds no puzzle."),
        "bad-save": _("This save file is damaged or cut short."),
        "too-long": _("It has a line of over {most} MB, which no board needs."),
        "out-of-memory": _("It is too large for this device."),
        "missing-extra": _("To open this, the game needs {library}, which is not installed."),
        "no-board": _("There is no board in it."),
        "no-board-in-row": _("A row of this table has no board."),
        "date": _("A date in it is not written as YYYY-MM-DD."),
        # Boards of Net
        "not-an-id": _(
            "There is no game ID in it. One looks like 4x4:48225b3556d73a64: the size, a colon, "
            "and the tiles."
        ),
        "seed": _(
            "This is a seed for Simon Tatham's generator, not a board. Open it in his game, and "
            "copy the ID from Game > Specific."
        ),
        "link-without-board": _(
            "This link holds no board. Copy the task, a string of digits and letters, from the "
            "page's source."
        ),
        "not-a-size": _("It does not begin with a size, such as 9x9 or hexagonal-7x7."),
        "unknown-tiling": _("The game knows no tiling called {tiling}."),
        "side-range": _("A board's sides must be from {least} to {most}."),
        "too-many-cells": _("A board can have at most {most} cells."),
        "tile-count": _(
            "A {size} board has {wanted} cells, but this ID has {found}. Copy all of it again."
        ),
        "bad-tile": _("Tile {tile} of this ID is neither a digit nor a letter from a to f."),
        "no-such-side": _("Tile {tile} of this ID has a cable where its cell has no side."),
        "walls-need-squares": _("Only boards of squares have walls."),
        "uneven-rows": _("The rows must be of one length, but row {row} differs."),
        "no-solution": _("This board has no solution: no way of turning joins every tile."),
        "too-large-to-play": _(
            "The game plays boards with sides of up to {side}, and of up to {cells} cells."
        ),
        # Positions of Fifteen
        "not-a-position": _(
            "This is not a position. Write its numbers row by row, with / between the rows and 0 "
            "for the gap."
        ),
        "ambiguous-number": _(
            "{number} is ambiguous, for a spreadsheet drops a 0 in front. "
            "Write 0{number} or {number}0."
        ),
        "wrong-numbers": _("A position must have each number from 0 to {highest} once."),
        # Making boards
        "level-needs-a-border": _("A wrapping board has no edge to start from, so is never easy."),
        "level-needs-more-tiles": _("This level needs a larger board."),
        "level-not-on-tiling": _("On this tiling, this level needs a wrapping board."),
        "never-one-solution": _(
            "A wrapping board with a side of 2 always has several solutions. Add some walls."
        ),
        "always-easy": _("With so many walls, every board is easy."),
        "not-found": _(
            "No such board was found. Try another size, level, shape or share of walls."
        ),
        "shape-too-small": _("This shape needs a larger board."),
        "shape-in-pieces": _("At this size the shape falls into pieces. Try a larger board."),
    }


def _other_game(game: str) -> str:
    if game == "Net":
        return _("This is a board of Net. Paste it under Custom.")
    if game == "Fifteen":
        return _("This is a position of Fifteen, not a board of Net.")
    return _("This is a game of {game}, which has other rules and is not played here.").format(
        game=game
    )


def _about_file(error: OSError) -> str:
    about_path: dict[type, str] = {
        FileNotFoundError: _("No such file: {path}"),
        PermissionError: _("The game is not allowed to read {path}"),
        IsADirectoryError: _("This is a folder, not a file: {path}"),
    }
    if error.filename and type(error) in about_path:
        return about_path[type(error)].format(path=error.filename)
    if error.errno == errno.ENOSPC:
        return _("There is no room for a copy of the file.")
    return _("The file cannot be read.") + _cause(error)


def _cause(error: OSError) -> str:
    in_english = error.strerror or str(error) if i18n.language == "en" else ""
    cause = in_english or errno.errorcode.get(error.errno or 0)
    return f" ({cause})" if cause else ""


def _misfits(fields: dict[str, Any]) -> list[str]:
    """The tiles that keep a position of Fifteen from having each number once."""
    faults = {
        "repeated": _("Repeated: {tiles}."),
        "too_large": _("Too large: {tiles}."),
        "missing": _("Missing: {tiles}."),
    }
    return [
        sentence.format(tiles=", ".join(map(str, tiles[:_LISTED])) + ", …" * (len(tiles) > _LISTED))
        for fault, sentence in faults.items()
        if (tiles := fields.get(fault))
    ]
