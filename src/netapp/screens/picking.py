"""Asking for a file, and saying why something cannot be opened."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import netcore
from netapp.i18n import _
from netapp.platform import PickerMissingError

if TYPE_CHECKING:
    from netapp.app import NetApp


def pick_file(app: NetApp, then: Callable[[Path], None]) -> None:
    def failed(error: OSError) -> None:
        if isinstance(error, PickerMissingError):
            app.notice(_("Open a file"), _("Drop the file on this window to open it."))
        else:
            refuse(app, error)

    app.device.pick_file(_("Open a file"), then, failed)


def refuse(app: NetApp, error: Exception) -> None:
    reason = str(error)
    if isinstance(error, OSError) and error.strerror:
        reason = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, netcore.FormatError):  # the engine speaks English only
        reason = _("It is not a board that the game can read: {reason}").format(reason=reason)
    app.notice(_("That cannot be opened"), reason)
