"""Asking for a file, and saying why something cannot be opened."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import netcore
from netapp.i18n import _
from netapp.platform import PickerMissingError
from netapp.screens.reasons import reason_for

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
    general = _("The game reads game IDs, save files and packs, but not this: {reason}")
    in_our_words = not isinstance(error, OSError | netcore.FormatError)
    reason = str(error) if in_our_words else reason_for(error, general)
    app.notice(_("That cannot be opened"), reason)
